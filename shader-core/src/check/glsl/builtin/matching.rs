//! Matching a call against the signatures of a built-in function, and building what it stands for.

use spirv::{Op, StorageClass};

use super::signature::{Action, Call, Form, Mode, Param, Signature};
use super::{Rows, atomic, barrier, numeric, texture};
use crate::check::build::by_scalar;
use crate::check::glsl::Checker;
use crate::check::overload::{Choice, Viable, choose};
use crate::source::Span;
use crate::tree::{ExprFlags, ExprId};
use crate::types::{Length, Scalar, Shape, Type, TypeId};

pub(crate) enum Fit {
    Exact,
    Converted,
    None,
}

/// A signature with its generic type.
type Instance = (&'static Signature, Shape);

/// When several fit equally well, the earliest wins.
const PREFERRED: [Scalar; 15] = {
    use Scalar::*;
    [F32, I32, U32, F64, I64, U64, F16, I16, U16, I8, U8, BF16, F8E4M3, F8E5M2, Bool]
};

const NO_GENERIC: Shape = Shape { scalar: Scalar::F32, columns: 1, rows: 1 };

impl Checker<'_> {
    /// A sequence must be open.
    pub(crate) fn call_built_in(&mut self, rows: Rows, arguments: &mut Vec<ExprId>, span: Span) -> ExprId {
        let (name, first) = (rows[0].0, &rows[0].1);
        let instance = if first.action.checks_arguments() {
            Some((first, NO_GENERIC))
        } else {
            self.exact_instance(rows, arguments).or_else(|| self.converted_instance(rows, arguments))
        };
        let Some((signature, generic)) = instance else { return self.report_signatures(rows, arguments, span) };
        if !self.has(signature.feature) {
            self.report_not_enabled(signature.feature, span, &format!("`{name}`"));
            return self.b.error();
        } else if !self.require_stage(signature.stages, span, name) {
            return self.b.error();
        }
        let mut position = 0;
        while position < signature.parameters.len() {
            let argument =
                self.pass_to_built_in(arguments.as_slice()[position], signature.parameters[position], generic);
            if self.b.is_error(argument) {
                return argument;
            }
            arguments.as_mut_slice()[position] = argument;
            position += 1;
        }
        let result = self.instantiate(signature.result, generic);
        let call = self.perform(signature.action, generic.scalar, &mut Call { name, arguments, result, span });
        // Sizes, bit patterns and the like keep all their bits, whatever the precision of the arguments.
        let has_own_type =
            matches!(signature.result, Form::Exact(_) | Form::Like(_)) && !signature.action.checks_arguments();
        if has_own_type || signature.is_highp { self.b.with_precision(call, ExprFlags::FULL_PRECISION) } else { call }
    }

    pub(crate) fn built_in_fit(&self, rows: Rows, arguments: &[ExprId]) -> Fit {
        let is_enabled = |instance: Instance| self.has(instance.0.feature) && instance.0.stages.contains(self.stage);
        if rows[0].1.action.checks_arguments() {
            if is_enabled((&rows[0].1, NO_GENERIC)) { Fit::Converted } else { Fit::None }
        } else if self.exact_instance(rows, arguments).is_some_and(is_enabled) {
            Fit::Exact
        } else if self.converted_instance(rows, arguments).is_some_and(is_enabled) {
            Fit::Converted
        } else {
            Fit::None
        }
    }

    fn exact_instance(&self, mut rows: Rows, arguments: &[ExprId]) -> Option<Instance> {
        while let [(_, signature), rest @ ..] = rows {
            if let Some(generic) = self.generic_of(signature, arguments)
                && self.admits(signature, generic.scalar)
            {
                let mut position = 0;
                while position < arguments.len()
                    && matches!(
                        self.argument_cost(arguments[position], signature.parameters[position], generic),
                        Some(0)
                    )
                {
                    position += 1;
                }
                if position == arguments.len() {
                    return Some((signature, generic));
                }
            }
            rows = rest;
        }
        None
    }

    fn converted_instance(&self, rows: Rows, arguments: &[ExprId]) -> Option<Instance> {
        let mut viable = Vec::new();
        for (_, signature) in rows {
            let Some(size) = self.generic_of(signature, arguments) else { continue };
            let scalars = if signature.family.is_empty() { &PREFERRED[..1] } else { &PREFERRED };
            for &scalar in scalars {
                if !self.admits(signature, scalar) {
                    continue;
                }
                let generic = Shape { scalar, ..size };
                let pairs = arguments.iter().zip(signature.parameters);
                if let Some(costs) =
                    pairs.map(|(&argument, &parameter)| self.argument_cost(argument, parameter, generic)).collect()
                {
                    viable.push(Viable { candidate: (signature, generic), costs });
                }
            }
        }
        match choose(&viable) {
            Choice::Best(instance) => Some(instance),
            Choice::Ambiguous(rivals) => rivals.first().copied(),
            Choice::NoneFits => None,
        }
    }

    #[inline]
    fn admits(&self, signature: &Signature, scalar: Scalar) -> bool {
        signature.family.is_empty() || signature.family.has_scalar(scalar) && self.has_arithmetic(scalar)
    }

    /// The type of the first argument that has the generic type, if its size and the number of arguments fit.
    fn generic_of(&self, signature: &Signature, arguments: &[ExprId]) -> Option<Shape> {
        if signature.parameters.len() != arguments.len() {
            return None;
        }
        let mut position = 0;
        while position < arguments.len() {
            if matches!(signature.parameters[position].0, Form::Generic) {
                let shape = self.b.shape(arguments[position])?;
                return if signature.family.has_size(shape) { Some(shape) } else { None };
            }
            position += 1;
        }
        Some(NO_GENERIC)
    }

    fn argument_cost(&self, argument: ExprId, Param(form, mode): Param, generic: Shape) -> Option<u32> {
        let (given, types) = (self.b.ty(argument), &self.b.module.types);
        let expected = match form {
            Form::Handle(handle) => return (types.get(given) == handle.ty()).then_some(0),
            Form::Triangle => {
                let (element, length) = (TypeId::vector(Scalar::F32, 3), Length::Fixed(3));
                return (types.get(given) == Type::Array { element, length, stride: 0 }).then_some(0);
            }
            _ => numeric_type(form, generic),
        };
        match mode {
            Mode::Out => self.conversion_cost(expected, given),
            Mode::Pointer => (given == expected).then_some(0),
            _ => self.conversion_cost(given, expected),
        }
    }

    fn instantiate(&mut self, form: Form, generic: Shape) -> TypeId {
        match form {
            Form::Handle(handle) => self.b.module.types.intern(handle.ty()),
            Form::Triangle => self.b.module.types.array(TypeId::vector(Scalar::F32, 3), Length::Fixed(3)),
            _ => numeric_type(form, generic),
        }
    }

    fn pass_to_built_in(&mut self, argument: ExprId, Param(form, mode): Param, generic: Shape) -> ExprId {
        match mode {
            Mode::Pointer => return argument,
            Mode::Out if self.check_writable(argument) => return argument,
            Mode::Out => return self.b.error(),
            _ => {}
        }
        let (value, expected) = (self.read_tolerantly(argument), self.instantiate(form, generic));
        let value = self.coerce(value, expected);
        match mode {
            Mode::In => value,
            Mode::Splat => self.b.splat(value, generic.ty()),
            _ if self.b.as_constant(value).is_none() => {
                self.fail(self.span_of(value), "this argument must be a constant expression")
            }
            Mode::Committed => self.b.convert(value, Scalar::U32),
            Mode::Located(classes) => self.located_variable(value, classes),
            _ => value,
        }
    }

    pub(super) fn variable_at(&mut self, location: u32, classes: [StorageClass; 2]) -> Option<ExprId> {
        let globals = &self.b.module.globals;
        let found = globals
            .ids()
            .find(|&id| classes.contains(&globals[id].storage) && globals[id].qualifiers.location == Some(location));
        found.map(|global| self.b.global(global))
    }

    fn located_variable(&mut self, location: ExprId, classes: [StorageClass; 2]) -> ExprId {
        let Some(number) = self.value_in_range(location, "a location", 0, u32::MAX) else { return self.b.error() };
        self.variable_at(number, classes).unwrap_or_else(|| {
            let word = match classes[0] {
                StorageClass::RayPayloadKHR => "rayPayloadEXT",
                StorageClass::CallableDataKHR => "callableDataEXT",
                _ => "hitObjectAttributeEXT",
            };
            self.fail(self.span_of(location), format!("no `{word}` is declared with `layout(location = {number})`"))
        })
    }

    fn perform(&mut self, action: Action, scalar: Scalar, call: &mut Call) -> ExprId {
        let ty = call.result;
        match action {
            Action::Math(ops) => return self.b.math(by_scalar(scalar, ops), ty, call.arguments),
            Action::Pure(op) => return self.b.op(op, ty, call.arguments),
            Action::Effect(op) => return self.b.effect(op, ty, call.arguments),
            Action::Vendor(set, opcode) => {
                return self.b.foreign(self.session.names.intern(set), opcode, ty, call.arguments);
            }
            Action::Operator(op) => return self.b.componentwise(op, call.arguments[0], call.arguments[1]),
            Action::Custom(handler) => return handler(self, call),
            Action::Texture(sampling) => return texture::sample(self, call, sampling),
            Action::Atomic(ops) => return atomic::on_memory(self, call, ops),
            Action::ImageAtomic(ops) => return atomic::on_image(self, call, ops),
            _ => self.fix_order(call.arguments),
        }
        match action {
            Action::Derivative(op) => numeric::derivative(self, call, op),
            Action::Group(op) => self.group(op, scalar, None, call),
            Action::Reduce([float, signed, unsigned, logical], operation) => {
                let op = if scalar.is_bool() { logical } else { by_scalar(scalar, [float, signed, unsigned]) };
                self.group(op, scalar, Some(operation), call)
            }
            Action::QuadSwap(direction) => {
                call.arguments.push(self.b.u32(direction));
                self.group(Op::GroupNonUniformQuadSwap, scalar, None, call)
            }
            Action::Clock(scope) => {
                let scope = self.b.u32(scope);
                self.b.effect(Op::ReadClockKHR, ty, &[scope])
            }
            Action::Extended(op) => numeric::extended(self, call, op),
            Action::Barrier(execution, memory, semantics) => barrier::fixed(self, execution, memory, semantics),
            Action::Counter(op) => atomic::on_counter(self, call, op),
            Action::Special(handler) => handler(self, call),
            _ => self.b.error(),
        }
    }

    #[cold]
    fn report_signatures(&mut self, rows: Rows, arguments: &[ExprId], span: Span) -> ExprId {
        if let Some(&stored) = arguments
            .iter()
            .find(|&&argument| self.b.shape(argument).is_some_and(|shape| !self.has_arithmetic(shape.scalar)))
            && !self.require_arithmetic(self.b.ty(stored), span)
        {
            return self.b.error();
        }
        let candidates: Vec<String> =
            rows.iter().map(|(name, signature)| self.signature_text(name, signature)).collect();
        let message = format!("the call `{}` matches no declaration", self.call_text(rows[0].0, arguments));
        let report = self.error(span, message);
        for candidate in candidates {
            report.note(candidate);
        }
        self.b.error()
    }

    fn signature_text(&mut self, name: &str, signature: &Signature) -> String {
        let mut parameters = Vec::new();
        for &Param(form, mode) in signature.parameters {
            let ty = match form {
                Form::Generic | Form::Transposed => "T".to_owned(),
                Form::Component => "T's scalar".to_owned(),
                Form::Like(scalar) => format!("as many {}s", scalar.in_glsl().0),
                _ => {
                    let ty = self.instantiate(form, NO_GENERIC);
                    self.type_name(ty)
                }
            };
            parameters.push(if matches!(mode, Mode::Out) { format!("out {ty}") } else { ty });
        }
        let mut text = format!("candidate: `{name}({})`", parameters.join(", "));
        if !signature.family.is_empty() {
            let scalars = PREFERRED.into_iter().filter(|&scalar| self.admits(signature, scalar));
            let scalars: Vec<&str> = scalars.map(|scalar| scalar.in_glsl().0).collect();
            text += &format!(", where T is {} of {}", signature.family.describe_sizes(), scalars.join(", "));
        }
        text
    }

    /// The error for a function that checks its own arguments, with what it would take.
    #[cold]
    pub(super) fn report_arguments(&mut self, call: &Call, expected: &str) -> ExprId {
        let message = format!("the call `{}` matches no declaration", self.call_text(call.name, call.arguments));
        self.error(call.span, message).note(expected);
        self.b.error()
    }

    /// Reads and converts the arguments from `first` on, if they are as many as `types` and convert to them.
    pub(super) fn take_arguments(&mut self, call: &mut Call, first: usize, types: &[TypeId]) -> bool {
        let given = call.arguments.get(first..).unwrap_or_default();
        if given.len() != types.len()
            || given.iter().zip(types).any(|(&argument, &ty)| self.conversion_cost(self.b.ty(argument), ty).is_none())
        {
            return false;
        }
        for (argument, &ty) in call.arguments.iter_mut().skip(first).zip(types) {
            let value = self.read_tolerantly(*argument);
            *argument = self.coerce(value, ty);
        }
        true
    }

    /// The error for a call whose first argument fits, and whose others should have these types.
    #[cold]
    pub(super) fn report_expected(&mut self, call: &Call, others: &[TypeId]) -> ExprId {
        let mut types = vec![self.type_name_of(call.arguments[0])];
        types.extend(others.iter().map(|&ty| self.type_name(ty)));
        self.report_arguments(call, &format!("candidate: `{}({})`", call.name, types.join(", ")))
    }
}

#[inline]
fn numeric_type(form: Form, generic: Shape) -> TypeId {
    match form {
        Form::Generic => generic.ty(),
        Form::Component => TypeId::scalar(generic.scalar),
        Form::Like(scalar) => generic.of(scalar),
        Form::Transposed => TypeId::matrix(generic.scalar, generic.rows, generic.columns),
        Form::Exact(ty) => ty,
        Form::Handle(_) | Form::Triangle => TypeId::ERROR,
    }
}
