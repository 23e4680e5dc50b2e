//! What the source gives by SPIR-V's own numbers and names. Whether those are valid together is up to the source.

mod instruction;
mod types;
mod variable;

pub(super) use types::InlineType;

use spirv::ExecutionMode;

use super::Checker;
use super::attribute::{Attr, Attributes};
use super::expression::Call;
use super::value::Value;
use crate::source::Span;
use crate::types::{ConstantKind, ForeignOperand};

/// How an attribute or a function passes on the arguments after its number.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Operands {
    Literals,
    Ids,
    Strings,
}

impl Checker<'_> {
    /// Makes the module declare the capabilities, the extensions and the execution modes among `attributes`.
    pub(super) fn require(&mut self, attributes: Attributes) {
        if attributes.is_empty() || self.entry.stage.is_none() {
            return;
        }
        self.require_anyway(attributes);
        for position in 0..attributes.len() {
            let known = self.attributes[attributes.at(position)];
            if known.attr == Attr::ExecutionMode {
                self.add_numbered_mode(known.number, Vec::new(), known.span);
            }
        }
    }

    /// Declares the capabilities and the extensions even where no entry point is being built.
    fn require_anyway(&mut self, attributes: Attributes) {
        for known in &self.attributes[attributes] {
            match known.attr {
                Attr::Capability => self.b.require_capability(known.number, known.span),
                Attr::Extension => self.b.require_extension(known.text, known.span),
                _ => {}
            }
        }
    }

    /// A constant argument as an operand: a literal or an id, as `kind` says.
    pub(super) fn constant_operand(&mut self, argument: Value, kind: Operands) -> Option<ForeignOperand> {
        let value = self.read(argument);
        let constant = self.b.as_constant(value);
        match constant.map(|constant| self.b.module.constants[constant].kind) {
            Some(_) if kind == Operands::Ids => return constant.map(ForeignOperand::Constant),
            Some(ConstantKind::Scalar(bits)) if bits <= u32::MAX.into() => {
                return Some(ForeignOperand::Literal(bits as u32));
            }
            _ if self.b.is_error(value) => {}
            _ if kind == Operands::Ids => _ = self.error(argument.span, "this operand must be a constant"),
            _ => _ = self.error(argument.span, "a literal operand must be a constant of at most 32 bits"),
        }
        None
    }

    /// `vk::ext_execution_mode` or `vk::ext_execution_mode_id`.
    pub(super) fn execution_mode(&mut self, kind: Operands, call: Call) -> Option<Value> {
        let (&number, rest) = call.arguments.split_first()?;
        let number = self.constant_operand(number, Operands::Literals);
        let operands = rest.iter().map(|&argument| self.constant_operand(argument, kind)).collect();
        if let (Some(ForeignOperand::Literal(number)), Some(operands), Some(_)) = (number, operands, self.entry.stage) {
            self.add_numbered_mode(number, operands, call.span);
        }
        self.done()
    }

    fn add_numbered_mode(&mut self, number: u32, operands: Vec<ForeignOperand>, span: Span) {
        if !self.b.admits_search(self.entry.mode_count() + self.b.module.foreign.execution_modes.len(), span) {
            return;
        }
        match (ExecutionMode::from_u32(number), &operands[..]) {
            (Some(ExecutionMode::LocalSize | ExecutionMode::LocalSizeId), _) => {
                self.error(span, "the size of a workgroup comes from `[numthreads(…)]`")
                    .note("that takes specialization constants too");
            }
            (Some(mode), []) => self.entry.add_mode(mode, None),
            (Some(mode), &[ForeignOperand::Literal(operand)]) => self.entry.add_repeatable_mode(mode, operand),
            _ if self.entry.is_one_of_several => {
                self.error(span, "this execution mode needs a module with one entry point");
            }
            _ => {
                let (modes, mode) = (&mut self.b.module.foreign.execution_modes, (number, operands));
                if !modes.contains(&mode) {
                    modes.push(mode);
                }
            }
        }
    }
}
