//! `vk::SpirvType`, `vk::SpirvOpaqueType`, and the types that stand for their operands.

use spirv::Op;

use crate::check::hlsl::Checker;
use crate::check::hlsl::attribute::{Attr, Attributes};
use crate::check::hlsl::template::Argument;
use crate::check::hlsl::ty::{Kind, Ty};
use crate::source::Span;
use crate::syntax::hlsl::{BuiltInType, Inline, Rank};
use crate::types::{ConstId, ForeignOperand, ForeignType, Shape, Type, TypeId};

pub(crate) struct InlineType {
    pub(crate) template: Inline,
    pub(crate) arguments: Vec<Argument>,
    /// One more than that of the deepest type among the arguments.
    pub(crate) depth: u32,
    /// What it stands for among the operands of another, if that is not itself.
    pub(crate) operand: Option<OperandType>,
    /// That of a scalar or a vector that the compiler knows.
    shape: Option<Shape>,
}

#[derive(Clone, Copy)]
pub(crate) enum OperandType {
    Id(ConstId),
    Literal(ConstId),
}

impl Checker<'_> {
    pub(crate) fn inline_type(&mut self, template: Inline, arguments: Vec<Argument>, span: Span) -> Ty {
        if let Some(&known) = self.types.inline_index.get(&(template, arguments.clone())) {
            return known;
        }
        let depth_of =
            |argument: &Argument| if let Argument::Type(ty) = *argument { self.contents(ty).depth } else { 0 };
        let depth = arguments.iter().map(depth_of).max().unwrap_or(0) + 1;
        if !self.has_room(depth, span) {
            return Ty::ERROR;
        }
        let Some((lowered, operand)) = self.read_inline_type(template, &arguments, span) else {
            let expected = match template {
                Inline::Sized => "an opcode, a size, an alignment, and types as operands",
                Inline::Opaque => "an opcode, and types as operands",
                Inline::Constant => "an integer or `bool` type, and a value",
                Inline::Literal => "a `vk::integral_constant`",
            };
            return self.wrong_type(span, format!("`vk::{}` takes {expected}", BuiltInType::Inline(template).name()));
        };
        let id = self.types.inline.push(InlineType {
            template,
            arguments: arguments.clone(),
            depth,
            operand,
            shape: lowered.shape(),
        });
        let ty = self.add_type(Kind::Inline(id), lowered);
        self.types.inline_index.insert((template, arguments), ty);
        ty
    }

    fn read_inline_type(
        &mut self,
        template: Inline,
        arguments: &[Argument],
        span: Span,
    ) -> Option<(TypeId, Option<OperandType>)> {
        use Argument::{Type, Value};
        Some(match (template, arguments) {
            (Inline::Constant, &[Type(ty), Value(value)]) => {
                let shape = self.arithmetic(ty).filter(|shape| shape.rank == Rank::Scalar && !shape.base.is_float())?;
                let scalar = shape.base.scalar();
                let bits = if scalar.is_bool() { u64::from(value != 0) } else { value as u64 };
                (TypeId::VOID, Some(OperandType::Id(self.b.module.constants.scalar(scalar, bits))))
            }
            (Inline::Literal, &[Type(ty)]) => {
                let OperandType::Id(constant) = self.operand_type(ty)? else { return None };
                (TypeId::VOID, Some(OperandType::Literal(constant)))
            }
            (Inline::Opaque, &[Value(opcode), ref operands @ ..]) => (self.declared_type(opcode, operands)?, None),
            (Inline::Sized, &[Value(opcode), Value(size), Value(_), ref operands @ ..]) => {
                let lowered = self.declared_type(opcode, operands)?;
                if let Some(real) = lowered.shape().map(|shape| shape.scalar.size() * u32::from(shape.rows))
                    && ![0, real.into()].contains(&size)
                {
                    self.warning(span, format!("the size of this type in a buffer is {real}, not {size}"));
                }
                (lowered, None)
            }
            _ => return None,
        })
    }

    pub(crate) fn operand_type(&self, ty: Ty) -> Option<OperandType> {
        if let Kind::Inline(id) = self.kind(ty) { self.types.inline[id].operand } else { None }
    }

    pub(crate) fn inline_shape(&self, ty: Ty) -> Option<Shape> {
        if let Kind::Inline(id) = self.kind(ty) { self.types.inline[id].shape } else { None }
    }

    /// The type that an instruction declares. One that the compiler knows gets its layout and its capabilities.
    fn declared_type(&mut self, opcode: i128, arguments: &[Argument]) -> Option<TypeId> {
        let (opcode, mut operands) = (u16::try_from(opcode).ok()?.into(), Vec::new());
        for &argument in arguments {
            let Argument::Type(ty) = argument else { return None };
            match self.operand_type(ty) {
                Some(OperandType::Id(constant)) => operands.push(ForeignOperand::Constant(constant)),
                Some(OperandType::Literal(constant)) => {
                    let constants = &self.b.module.constants;
                    let value = constants.integer(constant)?;
                    operands.push(ForeignOperand::Literal(value as u32));
                    if constants[constant].ty.shape()?.scalar.bits() == 64 {
                        operands.push(ForeignOperand::Literal((value >> 32) as u32));
                    }
                }
                None if ty.is(Ty::STRING) => return None,
                None => operands.push(ForeignOperand::Type(self.lower(ty))),
            }
        }
        let foreign = ForeignType { opcode, operands };
        if let Some(known) = known_type(&foreign) {
            return Some(known);
        }
        let types = &mut self.b.module.types;
        let id = types.foreign.push(foreign);
        Some(types.intern(Type::Foreign(id)))
    }

    /// Makes a module that has the type of an alias declare the capabilities and the extensions of that alias.
    pub(crate) fn require_with_type(&mut self, ty: Ty, attributes: Attributes) {
        if attributes.is_empty() {
            return;
        }
        let lowered = self.lower(self.innermost(ty));
        for known in &self.attributes[attributes] {
            let need = match known.attr {
                Attr::Capability => ForeignOperand::Literal(known.number),
                Attr::Extension => ForeignOperand::String(known.text),
                _ => continue,
            };
            self.b.module.foreign.type_needs.entry(lowered).or_default().push(need);
            // The emitter looks for each among those that the module already declares.
            self.type_requirements.insert(need);
            self.b.count(self.type_requirements.len(), known.span);
        }
    }
}

fn known_type(foreign: &ForeignType) -> Option<TypeId> {
    let Some((component, size)) = foreign.repeated(Op::TypeVector) else {
        return foreign.plain_scalar().map(TypeId::scalar);
    };
    component.shape().filter(|shape| shape.is_scalar()).map(|shape| TypeId::vector(shape.scalar, size))
}
