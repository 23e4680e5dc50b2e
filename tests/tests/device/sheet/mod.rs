//! Tables of computations, each with its twin in Rust.
//!
//! A row has a result type, shader text, operands and a Rust closure. The text is an expression, or statements that set
//! `r`. It sees the operands as `a`, `b`, … and the number of the invocation as `id`; `$R` stands for the type of the
//! result and `$A` for that of the first operand. Each row is tried with its operands in a buffer, with all of them as
//! literals, and with one as a simple literal.

mod number;
mod operand;
mod program;
mod row;

use std::array::from_fn;

use headless::{Binding, Descriptor, Draw, Shape, vk};
pub use number::{Number, Scalar, Type};
pub use operand::{INVOCATION, Operand};
use program::Program;
use row::{Arguments, Row, Trial};
use shader_core::Stage;
use shader_tests::{Rng, oracle};

use crate::run::{Module, Result, Run, numbered};

pub const BOOL: Type = Type::of(Scalar::Bool);
pub const I8: Type = Type::of(Scalar::Signed(8));
pub const I16: Type = Type::of(Scalar::Signed(16));
pub const I32: Type = Type::of(Scalar::Signed(32));
pub const I64: Type = Type::of(Scalar::Signed(64));
pub const U8: Type = Type::of(Scalar::Unsigned(8));
pub const U16: Type = Type::of(Scalar::Unsigned(16));
pub const U32: Type = Type::of(Scalar::Unsigned(32));
pub const U64: Type = Type::of(Scalar::Unsigned(64));
pub const F16: Type = Type::of(Scalar::Float(16));
pub const F32: Type = Type::of(Scalar::Float(32));
pub const F64: Type = Type::of(Scalar::Float(64));

/// The invocations of a fragment shader are the pixels of a square of this side.
pub const SIDE: usize = 4;

/// The driver's time grows faster than the size of a shader.
const TRIALS_IN_A_SHADER: usize = 48;

/// Text for both languages, or a pair of GLSL and HLSL. An empty one leaves the row out.
pub trait Text {
    fn texts(&self) -> [&str; 2];
}

impl Text for &str {
    fn texts(&self) -> [&str; 2] {
        [self, self]
    }
}

impl Text for String {
    fn texts(&self) -> [&str; 2] {
        [self, self]
    }
}

impl<G: AsRef<str>, H: AsRef<str>> Text for (G, H) {
    fn texts(&self) -> [&str; 2] {
        [self.0.as_ref(), self.1.as_ref()]
    }
}

/// What a closure gives for one component. `None`, or a float that is not finite, rules the arguments out.
pub trait Component {
    fn number(self) -> Option<Number>;
}

impl Component for Number {
    fn number(self) -> Option<Number> {
        self.float().is_finite().then_some(self)
    }
}

impl Component for i128 {
    fn number(self) -> Option<Number> {
        Some(Number::Int(self))
    }
}

impl Component for bool {
    fn number(self) -> Option<Number> {
        i128::from(self).number()
    }
}

impl Component for f64 {
    fn number(self) -> Option<Number> {
        Number::Float(self).number()
    }
}

impl<T: Component> Component for Option<T> {
    fn number(self) -> Option<Number> {
        self?.number()
    }
}

pub struct Sheet<'run> {
    run: &'run Run,
    /// Compute or fragment. A fragment shader has its coordinates as `pixel`.
    pub stage: Stage,
    pub invocations: usize,
    /// What the rows need declared.
    pub declarations: String,
    /// What they need bound, outside set 0.
    pub bindings: Vec<Binding<'run>>,
    /// Whether rows added from now on must give the very bits.
    pub is_exact: bool,
    rows: Vec<Row>,
}

impl<'run> Sheet<'run> {
    pub fn new(run: &'run Run) -> Self {
        let (declarations, bindings, rows) = Default::default();
        Self { run, stage: Stage::Compute, invocations: SIDE * SIDE, declarations, bindings, is_exact: true, rows }
    }

    /// A row that works on each component by itself. A scalar operand goes to all of them.
    pub fn each<const N: usize, C: Component>(
        &mut self,
        result: Type,
        text: impl Text,
        operands: [Operand; N],
        twin: impl Fn([Number; N]) -> C + 'static,
    ) {
        self.add(result, text, &operands, move |id, all| {
            (0..result.components())
                .map(|at| twin(from_fn(|operand| component(&all[id][operand], at))).number())
                .collect()
        });
    }

    /// [`each`](Self::each) for integers. The result wraps.
    pub fn ints<const N: usize, C: Component>(
        &mut self,
        result: Type,
        text: impl Text,
        operands: [Operand; N],
        twin: impl Fn([i128; N]) -> C + 'static,
    ) {
        self.each(result, text, operands, move |numbers| twin(numbers.map(Number::int)));
    }

    /// [`each`](Self::each) for floats. The result is rounded.
    pub fn floats<const N: usize, C: Component>(
        &mut self,
        result: Type,
        text: impl Text,
        operands: [Operand; N],
        twin: impl Fn([f64; N]) -> C + 'static,
    ) {
        self.each(result, text, operands, move |numbers| twin(numbers.map(Number::float)));
    }

    /// A row that works on whole vectors and matrices, whose components it gets as floats.
    pub fn whole<const N: usize, I: IntoIterator<Item: Component>>(
        &mut self,
        result: Type,
        text: impl Text,
        operands: [Operand; N],
        twin: impl Fn([Vec<f64>; N]) -> I + 'static,
    ) {
        self.whole_numbers(result, text, operands, move |all| {
            twin(all.map(|it| it.iter().map(|it| it.float()).collect()))
        });
    }

    /// [`whole`](Self::whole), with no digit of an integer lost.
    pub fn whole_numbers<const N: usize, I: IntoIterator<Item: Component>>(
        &mut self,
        result: Type,
        text: impl Text,
        operands: [Operand; N],
        twin: impl Fn([Vec<Number>; N]) -> I + 'static,
    ) {
        self.add(result, text, &operands, move |id, all| {
            twin(from_fn(|operand| all[id][operand].clone())).into_iter().map(Component::number).collect()
        });
    }

    /// A row whose twin gets the number of the invocation, and one component of each operand from every invocation.
    pub fn across<const N: usize, C: Component>(
        &mut self,
        result: Type,
        text: impl Text,
        operands: [Operand; N],
        twin: impl Fn(usize, [Vec<Number>; N]) -> C + 'static,
    ) {
        self.add(result, text, &operands, move |id, all| {
            let gather = |at| from_fn(|operand| all.iter().map(|one| component(&one[operand], at)).collect());
            (0..result.components()).map(|at| twin(id, gather(at)).number()).collect()
        });
    }

    fn add(
        &mut self,
        result: Type,
        text: impl Text,
        operands: &[Operand],
        reference: impl Fn(usize, &[Arguments]) -> Option<Vec<Number>> + 'static,
    ) {
        let ([glsl, hlsl], language) = (text.texts(), self.run.language);
        let text = self.run.pick(glsl, hlsl);
        let has_bytes = operands.iter().map(|it| it.ty).chain([result]).any(|ty| ty.scalar.bits() == 8);
        if text.is_empty() || has_bytes && !self.run.is_glsl() {
            return;
        }
        let text = text.replace("$R", &result.name(language));
        let text = text.replace("$A", &operands.first().map_or(result, |it| it.ty).name(language));
        let statements = if text.ends_with([';', '}']) { text } else { format!("r = {text};") };
        let (operands, reference) = (operands.to_vec(), Box::new(reference));
        self.rows.push(Row { result, statements, operands, reference, is_exact: self.is_exact });
    }

    /// Runs all the rows.
    pub fn check(self) -> Result {
        assert!(!self.rows.is_empty(), "a sheet without rows");
        let mut rng = Rng::new(self.rows.len() as u64);
        let mut trials: Vec<_> = self.rows.iter().flat_map(|row| row.trials(&mut rng, self.invocations)).collect();
        // glslc folds some operations on narrow and wide numbers wrongly.
        trials.retain(|trial| !oracle::uses_glslc() || trial.literals.is_empty() || trial.literals.contains(&false));
        let mut report = String::new();
        for (number, trials) in trials.chunks(TRIALS_IN_A_SHADER).enumerate() {
            match self.check_trials(number, trials) {
                Err(error) if !error.is::<headless::Error>() => report += &format!("{error}\n"),
                other => other?,
            }
        }
        if report.is_empty() { Ok(()) } else { Err(report.into()) }
    }

    fn check_trials(&self, number: usize, trials: &[Trial<'_>]) -> Result {
        let (run, program) = (self.run, Program::new(trials, self.run.language, self.invocations));
        let mut options = run.options(self.stage);
        options.hlsl.enable_16bit = program.uses_16_bits();
        options.defines.push(("INVOCATIONS".into(), self.invocations.to_string()));
        run.with_generated(number, &self.source(&program), options, |module| {
            let buffers =
                program.contents().map(|bytes| run.job.buffer(&bytes)).collect::<headless::Result<Vec<_>>>()?;
            let own = numbered(0, buffers.iter().copied().map(Descriptor::Storage));
            self.launch(module, &[&own[..], &self.bindings].concat())?;
            let mistakes = program.mistakes(&Vec::from_iter(buffers.iter().map(|buffer| buffer.read())));
            if mistakes.is_empty() { Ok(()) } else { Err(mistakes.into()) }
        })
    }

    fn source(&self, program: &Program<'_>) -> String {
        let head = self.run.pick("#version 460\n#include \"extensions.h\"\n", "#include \"glsl_names.h\"\n");
        let main = match self.stage {
            Stage::Compute => self.run.pick(
                "layout(local_size_x = INVOCATIONS) in;\nvoid main() {\n    uint id = gl_LocalInvocationIndex;".into(),
                "[numthreads(INVOCATIONS, 1, 1)]\nvoid main(uint id : SV_GroupIndex) {".into(),
            ),
            _ => format!(
                "{}\n    uint id = uint(pixel.x) + {SIDE}u * uint(pixel.y);",
                self.run.pick(
                    "void main() {\n    vec2 pixel = gl_FragCoord.xy;",
                    "void main(float4 position : SV_Position) {\n    float2 pixel = position.xy;",
                )
            ),
        };
        format!("{head}{}{}\n{main}\n{}}}\n", program.declarations(), self.declarations, program.body)
    }

    fn launch(&self, module: &Module, bindings: &[Binding<'_>]) -> Result {
        let job = &self.run.job;
        let resources = job.resources(bindings, &[])?;
        if self.stage == Stage::Compute {
            return Ok(job.dispatch(&module.shader(), &resources, [1; 3])?);
        }
        let cover = self.run.pipeline("cover", &["vert"])?;
        let colors = &[job.cleared_image(Shape::flat(vk::Format::R32_SFLOAT, SIDE as u32, SIDE as u32), [0.0; 4])?];
        let shaders = &[cover[0].shader(), module.shader()];
        Ok(job.draw(&Draw { shaders, colors, vertices: 0..3, ..Draw::default() }, &resources)?)
    }
}

fn component(numbers: &[Number], at: usize) -> Number {
    numbers[at % numbers.len()]
}
