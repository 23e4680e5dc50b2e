//! Instructions, built-ins, capabilities and extensions that the source gives by SPIR-V's own numbers and names.

use spirv::BuiltIn;

use super::Checker;
use super::attribute::{Attr, Attributes, Known};
use super::declare::{Callable, CallableId, Declared, Storage, Variable};
use super::ty::Ty;
use super::value::Value;
use crate::tree::ExprId;
use crate::types::ConstantKind;

impl Checker<'_> {
    /// Makes the module declare the capabilities and the extensions among `attributes`.
    pub(super) fn require(&mut self, attributes: Attributes) {
        let foreign = &mut self.b.module.foreign;
        for known in self.attributes[attributes].iter().filter(|_| self.entry.stage.is_some()) {
            match known.attr {
                Attr::Capability if !foreign.capabilities.contains(&known.number) => {
                    foreign.capabilities.push(known.number)
                }
                Attr::Extension if !foreign.extensions.contains(&known.text) => foreign.extensions.push(known.text),
                _ => {}
            }
        }
    }

    pub(super) fn built_in_by_number(&mut self, declared: Declared, known: Known) -> Option<Variable> {
        let Some(built_in) = BuiltIn::from_u32(known.number) else {
            self.error(known.span, format!("SPIR-V has no built-in {}", known.number));
            return None;
        };
        self.expect_storable(declared.ty, declared.name.span).then_some(())?;
        let requirements = self.requirements.push(declared.attributes);
        Some(Variable::new(declared.name, declared.ty, Storage::BuiltIn(built_in, requirements)))
    }

    /// The call of a function that stands for the instruction in `known`.
    pub(super) fn call_instruction(&mut self, id: CallableId, known: Known, arguments: &[Value]) -> Value {
        let (&Callable { result, attributes, .. }, mut operands) = (self.callable(id), Vec::new());
        self.require(attributes);
        for (position, &argument) in arguments.iter().enumerate() {
            let parameter = self.callable(id).parameters[position];
            if self.attribute(parameter.attributes, Attr::ByLiteral).is_some() {
                operands.push(self.literal_operand(argument, parameter.ty));
            } else if self.attribute(parameter.attributes, Attr::ByReference).is_some() || parameter.is_output() {
                operands.push(self.pointer_operand(argument, parameter.ty));
            } else {
                operands.push(self.convert(argument, parameter.ty));
            }
        }
        let lowered = self.lower(result);
        let instruction = self.b.foreign(known.text, known.number, lowered, &operands);
        self.computed(result, instruction)
    }

    fn literal_operand(&mut self, argument: Value, ty: Ty) -> ExprId {
        let value = self.convert(argument, ty);
        match self.b.as_constant(value).map(|constant| self.b.module.constants[constant].kind) {
            Some(ConstantKind::Scalar(bits)) if bits <= u32::MAX.into() => self.b.literal(bits as u32),
            _ if self.b.is_error(value) => value,
            _ => self.wrong_expr(argument.span, "a literal operand must be a constant of at most 32 bits"),
        }
    }

    fn pointer_operand(&mut self, argument: Value, ty: Ty) -> ExprId {
        match self.as_place(argument).filter(|_| argument.ty.is(ty)) {
            Some(place) => {
                self.b.mark_written(place);
                place
            }
            None => self
                .wrong_expr(argument.span, format!("this operand must be a variable of type `{}`", self.describe(ty))),
        }
    }
}
