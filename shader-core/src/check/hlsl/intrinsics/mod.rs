//! The built-in functions, and the methods of the built-in objects.
//!
//! Each family builds its code as steps of one open sequence, and gives `None` for arguments that it cannot take.

mod atomic;
mod bits;
mod buffer;
mod bytes;
mod componentwise;
mod linear;
mod pointer;
mod query;
mod ray;
mod sample;
mod stage;
mod table;
mod tessellation;
mod texture;
mod wave;

pub(super) use ray::ALL as RAY_STAGES;
pub(super) use table::{GLOBAL, Intrinsic, VULKAN};

use super::Checker;
use super::expression::{Call, common_shape};
use super::resolve::TypeOrValue;
use super::ty::Ty;
use super::value::{Form, Value};
use crate::diagnostics::nearest;
use crate::syntax::hlsl::{Base, Class, Numeric};
use crate::tree::ExprId;
use crate::{SpirvVersion, Stage, Target};

/// Those that are suggested for a mistyped one.
const COMMON_METHODS: &str = "Sample SampleBias SampleCmp SampleCmpLevel SampleCmpLevelZero SampleGrad SampleLevel Gather \
    GatherCmp GatherRed GatherGreen GatherBlue GatherAlpha GetDimensions Load Load2 Load3 Load4 Store Store2 Store3 Store4 \
    Append Consume IncrementCounter DecrementCounter RestartStrip SubpassLoad TraceRayInline Proceed";

/// What a built-in function gives for the arguments that it can take.
type Built = Option<Value>;

impl Checker<'_> {
    pub(crate) fn call_intrinsic(&mut self, intrinsic: &Intrinsic, call: Call) -> Value {
        let outputs = match intrinsic {
            Intrinsic::Atomic(_) => 0..1,
            Intrinsic::Split(_) | Intrinsic::Bits(bits::BitFunction::As(_)) => 1..2,
            Intrinsic::Factors(_) => 2..5,
            _ => 0..0,
        };
        let is_output = |position| outputs.contains(&position);
        // The way to the target is known only until it is pinned.
        let rerouted;
        let call = match (intrinsic, call.arguments) {
            (Intrinsic::Atomic(atomic::Atomic::Compare { of_floats: true, .. }), &[target, ref rest @ ..]) => {
                rerouted = [&[self.through_integer_view(target)], rest].concat();
                Call { arguments: &rerouted, ..call }
            }
            _ => call,
        };
        self.in_sequence(None, call, &is_output, &mut |checker, _, call| match *intrinsic {
            Intrinsic::Constant(_) | Intrinsic::Heap { .. } => None,
            Intrinsic::Pointer(function) => checker.pointer_function(function, call),
            _ if call.template_arguments.is_some() => None,
            Intrinsic::Each(arity, domain, each) => checker.componentwise(arity, domain, each, call),
            Intrinsic::Split(split) => checker.split(split, call),
            Intrinsic::Linear(function) => checker.linear(function, call),
            Intrinsic::Bits(function) => checker.bits(function, call),
            Intrinsic::Atomic(atomic) => checker.interlocked(atomic, call.arguments),
            Intrinsic::Wave(function) => checker.wave(function, call),
            Intrinsic::Ray(function) => checker.ray(function, call),
            Intrinsic::Factors(factors) => checker.process_factors(factors, call),
            Intrinsic::ExecutionMode(operands) => checker.execution_mode(operands, call),
            Intrinsic::Stage(function) => checker.stage_function(function, call),
        })
    }

    pub(crate) fn call_method(&mut self, receiver: Value, call: Call) -> Value {
        let name = self.text(call.name.symbol).to_owned();
        let Some(object) = self.object(receiver.ty) else {
            return self.wrong(call.name.span, format!("`{}` has no method `{name}`", self.describe(receiver.ty)));
        };
        // These give places, so that naming one member does not read them all.
        match (object.class, &*name, call.arguments, call.template_arguments) {
            (Class::BufferPointer, "Get", [], None) => return self.pointee(receiver),
            (Class::Structured(_), "Load", &[index], None) => {
                return self.index(receiver, index, call.span).writable(false);
            }
            _ => {}
        }
        let takes_level = matches!(object.class, Class::Texture(texture)
            if texture.has_levels() && call.arguments.len() > texture.coordinates().into());
        let is_output = |position| name == "GetDimensions" && (position > 0 || !takes_level);
        self.in_sequence(Some(receiver), call, &is_output, &mut |checker, receiver, call| match object.class {
            Class::Bytes(access) => checker.byte_method(receiver?, access, &name, call),
            _ if call.template_arguments.is_some() => None,
            Class::Texture(texture) => checker.texture_method(receiver?, texture, &name, call),
            Class::Structured(access) => checker.structured_method(receiver?, access, &name, call),
            Class::RayQuery => checker.query_method(receiver?, object.number, &name, call),
            _ if object.is_stream() => checker.stream_method(receiver?, object.element, &name, call),
            _ => None,
        })
    }

    /// `is_output` tells the arguments that are written. It is not asked about the last one.
    fn in_sequence(
        &mut self,
        receiver: Option<Value>,
        call: Call,
        is_output: &dyn Fn(usize) -> bool,
        build: &mut dyn FnMut(&mut Self, Option<Value>, Call) -> Built,
    ) -> Value {
        let mark = self.b.begin();
        let receiver = receiver.map(|receiver| self.pin(receiver));
        // Once the effects have happened in order, the arguments may be read in any order, or not at all.
        let last_effect = call.arguments.iter().rposition(|&argument| self.has_effect(argument));
        let pinned: Option<Vec<Value>> = last_effect.map(|last| {
            let fix = |(position, &argument)| match position < last && !is_output(position) {
                true => self.snapshot(argument),
                false => self.pin(argument),
            };
            call.arguments.iter().enumerate().map(fix).collect()
        });
        let built = build(self, receiver, Call { arguments: pinned.as_deref().unwrap_or(call.arguments), ..call });
        let value = built.unwrap_or_else(|| {
            let (name, arguments) = (self.text(call.name.symbol), self.describe_arguments(call.arguments));
            let message = match receiver {
                Some(receiver) => {
                    format!("`{}` has no method `{name}` that takes {arguments}", self.describe(receiver.ty))
                }
                None => format!("`{name}` cannot take {arguments}"),
            };
            let near = receiver.and_then(|_| {
                nearest(name, COMMON_METHODS.split(' '))
                    .filter(|_| !COMMON_METHODS.split(' ').any(|known| known == name))
            });
            self.error(call.name.span, message).suggest(near);
            Value::error(call.span)
        });
        let result = self.read(value);
        let sequence = self.b.finish(mark, result);
        self.computed(value.concrete_type(), sequence)
    }

    fn built(&mut self, ty: Ty, expr: ExprId) -> Built {
        Some(self.computed(ty, expr))
    }

    /// The result of a function that returns nothing.
    pub(super) fn done(&mut self) -> Built {
        let nothing = self.nothing();
        self.built(Ty::VOID, nothing)
    }

    fn refuse(&mut self, call: Call, problem: &str) -> Built {
        Some(self.wrong(call.span, format!("`{}` {problem}", self.text(call.name.symbol))))
    }

    /// The type in which all the arguments meet.
    fn meeting_shape(&self, arguments: &[Value]) -> Option<Numeric> {
        let (first, rest) = arguments.split_first()?;
        let shape = rest
            .iter()
            .try_fold(self.arithmetic(first.ty)?, |shape, next| common_shape(shape, self.arithmetic(next.ty)?))?;
        let wide = arguments
            .iter()
            .filter(|one| matches!(one.form, Form::Int(_)))
            .filter_map(|one| one.concrete_type().numeric());
        let base = if shape.base.is(Base::LiteralInt) {
            wide.fold(Base::Int, |base, one| base.common(one.base))
        } else {
            shape.base
        };
        Some(Numeric { base: base.concrete(), ..shape })
    }

    fn convert_all(&mut self, arguments: &[Value], ty: Ty) -> Vec<ExprId> {
        arguments.iter().map(|&argument| self.convert(argument, ty)).collect()
    }

    /// Writes an `out` argument, as steps of the open sequence.
    fn write_out(&mut self, target: Value, ty: Ty, value: ExprId) {
        if self.expect_writable(target, "write a result to") {
            let (target, value) = (self.pin(target), Value::tree(ty, value, target.span));
            let new = self.convert(value, target.ty);
            self.write(target, new);
        }
    }

    /// The type that is the first template argument, if one is written.
    fn type_argument(&mut self, call: Call) -> Option<Ty> {
        let &written = self.ast.arguments[call.template_arguments?].first()?;
        Some(match self.aside(|checker| checker.type_or_value(written)) {
            TypeOrValue::Type(ty, _) => ty,
            TypeOrValue::Value(value) if value.ty.is_error() => Ty::ERROR,
            TypeOrValue::Value(value) => self.wrong_type(value.span, "expected a type, found a value".to_owned()),
        })
    }

    /// Whether the code is built for one of `stages`. If it is for another, that is reported.
    pub(crate) fn expect_stage(&mut self, what: &str, stages: &[Stage]) -> bool {
        let Some(stage) = self.entry.stage else { return false };
        if !stages.contains(&stage) {
            let allowed: Vec<String> = stages.iter().map(Stage::to_string).collect();
            self.error(self.b.span, format!("`{what}` cannot be used in the {stage} stage"))
                .note(format!("it is for these stages: {}", allowed.join(", ")));
        }
        stages.contains(&stage)
    }

    fn expect_stage_of(&mut self, call: Call, stages: &[Stage]) -> bool {
        let name = self.text(call.name.symbol).to_owned();
        self.expect_stage(&name, stages)
    }

    /// Reports `what` if it is reached and the module's SPIR-V is older than `version`.
    pub(crate) fn expect_spirv(&mut self, what: &str, version: SpirvVersion) {
        if self.entry.stage.is_some() && self.options.spirv_version() < version {
            let message =
                format!("{what} needs SPIR-V {}, and this is {}", version.name(), self.options.spirv_version().name());
            self.error(self.b.span, message)
                .help(format!("choose the target `{}`", Target::oldest_with(version).name()));
        }
    }
}
