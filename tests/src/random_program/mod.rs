//! Random compute shaders whose every result is defined, and that mean the same in GLSL and in HLSL.
//!
//! One text serves both languages, after a prelude of macros. Floats only ever hold small whole numbers, so that no
//! rounding can differ, and effects are kept to statements, so that no order of evaluation can.

mod expression;
mod interpreter;
mod statement;
mod ty;

pub use interpreter::interpret;

use shader_core::Language;

use crate::Rng;
use ty::{Number, Ty};

/// The workgroups to dispatch. Each runs one invocation on words of its own.
pub const GROUPS: usize = 16;
/// The size of each of the two buffers at binding 0, which hold the input and then the results.
pub const BUFFER_WORDS: usize = GROUPS * 16;
/// Enough for the buffer at binding 1, which the program uses as scratch memory.
pub const SCRATCH_BYTES: usize = GROUPS << 16;

/// The loop iterations that one call may take. Some drivers cut an invocation short after 65,535.
const MAX_COST: usize = 2000;

/// A program. Specialization constant 0 is an `int` that may have any value.
pub struct Program(String);

impl Program {
    /// The program for this seed.
    pub fn new(seed: u64) -> Self {
        let mut generator = Generator::new(Rng::new(seed));
        generator.declarations();
        for number in 0..generator.rng.range(0..=5) {
            generator.function(format!("f{number}"));
        }
        generator.main();
        Self(generator.text)
    }

    /// Its source text.
    pub fn text(&self, language: Language) -> String {
        let prelude =
            if language == Language::Hlsl { include_str!("prelude.hlsl") } else { include_str!("prelude.glsl") };
        format!("{prelude}\n{}", self.0)
    }
}

#[derive(Clone)]
struct Variable {
    name: String,
    ty: Ty,
    is_global: bool,
    is_writable: bool,
}

#[derive(Clone)]
struct Function {
    name: String,
    result: Option<Ty>,
    /// Each with its qualifier.
    parameters: Vec<(&'static str, Ty)>,
    /// Whether it changes nothing that its caller can see.
    is_pure: bool,
    cost: usize,
}

/// What holds at the statement that is being written.
#[derive(Clone, Copy, Default)]
struct Context {
    depth: usize,
    /// How often it may run in one call.
    weight: usize,
    may_break: bool,
    may_continue: bool,
}

struct Generator {
    rng: Rng,
    text: String,
    structs: Vec<Vec<Ty>>,
    functions: Vec<Function>,
    /// Those in scope.
    variables: Vec<Variable>,
    names_used: usize,
    /// The function that is being written.
    current: Function,
    context: Context,
}

impl Generator {
    fn new(rng: Rng) -> Self {
        let current = Function { name: String::new(), result: None, parameters: Vec::new(), is_pure: false, cost: 0 };
        let (text, context) = (String::new(), Context::default());
        Self { rng, text, structs: vec![], functions: vec![], variables: vec![], names_used: 0, current, context }
    }

    fn line(&mut self, line: impl AsRef<str>) {
        self.text += &format!("{}{}\n", "    ".repeat(self.context.depth), line.as_ref());
    }

    fn fresh_name(&mut self) -> String {
        self.names_used += 1;
        format!("v{}", self.names_used)
    }

    fn add_global(&mut self, name: &str, ty: Ty, is_writable: bool) {
        self.variables.push(Variable { name: name.to_owned(), ty, is_global: true, is_writable });
    }

    fn add_local(&mut self, name: &str, ty: Ty, is_writable: bool) {
        self.variables.push(Variable { name: name.to_owned(), ty, is_global: false, is_writable });
    }

    fn declarations(&mut self) {
        self.line("GLOBAL uint group;\nGLOBAL uint digest;\nvoid emit(uint word) { digest = digest * 31u + word; }");
        for number in 0..self.rng.range(1..=3) {
            // The first struct also lies in a buffer.
            let members: Vec<Ty> = (0..self.rng.range(1..=4)).map(|_| self.any_type(number > 0)).collect();
            let declared: Vec<String> = (0..).zip(&members).map(|(at, ty)| ty.declare(&format!("m{at}"))).collect();
            let copies: String = (0..members.len()).map(|at| format!("s.m{at} = m{at}; ")).collect();
            self.line(format!("struct S{number} {{ {}; }};", declared.join("; ")));
            self.line(format!(
                "S{number} make_S{number}({}) {{ S{number} s; {copies}return s; }}",
                declared.join(", ")
            ));
            self.structs.push(members);
        }
        self.line("RECORDS(S0)");
        self.add_global("records[group]", Ty::Struct(0), true);
        for _ in 0..self.rng.range(0..=4) {
            let is_shared = self.rng.one_in(4);
            let (name, ty) = (self.fresh_name(), self.any_type(!is_shared));
            self.line(format!("{} {};", if is_shared { "SHARED" } else { "GLOBAL" }, ty.declare(&name)));
            self.add_global(&name, ty, true);
        }
        let (name, ty) = (self.fresh_name(), Ty::Array(Box::new(Ty::INT), 4));
        let entries: Vec<String> = (0..4).map(|_| self.literal(Number::Int, 0)).collect();
        self.line(format!("GLOBAL const {} = {{{}}};", ty.declare(&name), entries.join(", ")));
        self.add_global(&name, ty, false);
        // Behind a call it makes no `OpSpecConstantOp`, some of which the validation layer folds into invalid code.
        self.line("int special() { return specialized; }");
        self.add_global("special()", Ty::INT, false);
    }

    fn function(&mut self, name: String) {
        let is_pure = self.rng.one_in(2);
        let result = (is_pure || self.rng.one_in(2)).then(|| self.value_type(true));
        let qualifiers: &[&str] = if is_pure { &[""] } else { &["", "", "inout ", "out "] };
        let parameters: Vec<_> =
            (0..self.rng.range(0..=3)).map(|_| (*self.rng.pick(qualifiers), self.any_type(true))).collect();
        let names: Vec<String> = parameters.iter().map(|_| self.fresh_name()).collect();
        let declared: Vec<String> =
            parameters.iter().zip(&names).map(|((how, ty), name)| format!("{how}{}", ty.declare(name))).collect();
        self.line(format!(
            "{} {name}({}) {{",
            result.as_ref().map_or("void".to_owned(), Ty::name),
            declared.join(", ")
        ));
        self.current = Function { name, result, parameters: parameters.clone(), is_pure, cost: 1 };
        self.context = Context { depth: 1, weight: 1, ..Context::default() };
        let outer = self.variables.len();
        for ((how, ty), name) in parameters.into_iter().zip(names) {
            if how == "out " {
                self.assign(&name, &ty);
            }
            self.add_local(&name, ty, true);
        }
        let count = self.rng.range(0..=6);
        self.statements(count);
        self.leave_function();
        self.variables.truncate(outer);
        self.context.depth = 0;
        self.line("}");
        self.functions.push(self.current.clone());
    }

    fn main(&mut self) {
        self.current =
            Function { name: "run".to_owned(), result: None, parameters: Vec::new(), is_pure: false, cost: 1 };
        self.line("void run() {");
        self.context = Context { depth: 1, weight: 1, ..Context::default() };
        let globals = self.variables.clone();
        let count = self.rng.range(4..=12);
        self.statements(count);
        self.context.depth = 0;
        self.line("}\nMAIN {");
        self.context.depth = 1;
        self.line("group = GROUP_ID; digest = 0u;");
        // Until all globals have values, no function may run and none may be read.
        self.functions.clear();
        self.variables.clear();
        for global in globals.iter().filter(|global| global.is_writable) {
            self.assign(&global.name, &global.ty);
        }
        self.line("run();");
        globals.iter().for_each(|global| self.emit(&global.name, &global.ty));
        self.line("WORD(BUFFER(0u), 0u) ^= digest;");
        self.text += "}\n";
    }
}
