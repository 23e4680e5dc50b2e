//! `GL_EXT_spirv_intrinsics`: instructions, types, decorations and modes given in SPIR-V's own numbers.

use rustc_hash::FxHashMap;
use spirv::{BuiltIn, Decoration, StorageClass};

use super::{Checker, Entity};
use crate::arena::List;
use crate::source::Span;
use crate::symbol::Symbol;
use crate::syntax;
use crate::syntax::glsl::{Qualifier, QualifierKind, SpirvArgument, SpirvWord};
use crate::tree::{Decorated, ExprId, ExprKind};
use crate::types::{ConstantKind, ForeignOperand, ForeignType, Qualifiers, Type, TypeId};

#[derive(Clone, Copy)]
pub(super) struct Instruction {
    /// Empty for the core.
    pub(super) set: Symbol,
    pub(super) opcode: u32,
}

/// What `spirv_type` has declared.
#[derive(Default)]
pub(super) struct ForeignTypes {
    known: FxHashMap<ForeignType, TypeId>,
    /// How deeply other types lie inside each, by its index.
    pub(super) depths: Vec<u32>,
}

/// What the values after the first stand for.
#[derive(Clone, Copy, PartialEq)]
enum Values {
    Literals,
    Constants,
    ConstantsOrVariables,
}

impl Values {
    fn of(word: SpirvWord) -> Self {
        match word {
            SpirvWord::ExecutionModeId => Self::Constants,
            SpirvWord::DecorateId => Self::ConstantsOrVariables,
            _ => Self::Literals,
        }
    }
}

/// The arguments of one `spirv_…` word, less its requirements.
struct Arguments {
    set: Symbol,
    id: Option<u32>,
    operands: Vec<ForeignOperand>,
}

impl Checker<'_> {
    pub(super) fn instruction_of(&mut self, qualifiers: List<Qualifier>) -> Option<Instruction> {
        let mut instruction = None;
        for qualifier in &self.syntax.qualifiers[qualifiers] {
            if let QualifierKind::Spirv(SpirvWord::Instruction, written) = qualifier.kind {
                let arguments = self.spirv_arguments(written, Values::Literals);
                instruction = Some(Instruction { set: arguments.set, opcode: self.opcode(&arguments, qualifier.span) });
            }
        }
        instruction
    }

    pub(super) fn foreign_type(&mut self, written: List<SpirvArgument>, span: Span) -> TypeId {
        let arguments = self.spirv_arguments(written, Values::Literals);
        if arguments.set != Symbol::EMPTY {
            self.error(span, "a type from an extended instruction set is not supported");
        }
        let foreign = ForeignType { opcode: self.opcode(&arguments, span), operands: arguments.operands };
        if let Some(&known) = self.foreign_types.known.get(&foreign) {
            return known;
        }
        let depth_of = |operand: &ForeignOperand| match *operand {
            ForeignOperand::Type(ty) => self.facts(ty).depth + 1,
            _ => 0,
        };
        let depth = foreign.operands.iter().map(depth_of).max().unwrap_or(0);
        if depth > self.depth_limit {
            self.too_deep = Some(span);
            return TypeId::ERROR;
        }
        let types = &mut self.b.module.types;
        let id = types.foreign.push(foreign.clone());
        let ty = types.intern(Type::Foreign(id));
        self.foreign_types.known.insert(foreign, ty);
        self.foreign_types.depths.push(depth);
        ty
    }

    pub(super) fn foreign_modes(&mut self, qualifiers: List<Qualifier>) {
        for qualifier in &self.syntax.qualifiers[qualifiers] {
            if let QualifierKind::Spirv(word @ (SpirvWord::ExecutionMode | SpirvWord::ExecutionModeId), written) =
                qualifier.kind
                && let Some(mode) = self.numbered(written, Values::of(word), qualifier.span)
            {
                self.b.module.foreign.execution_modes.push(mode);
            }
        }
    }

    pub(super) fn foreign_storage_class(&mut self, written: List<SpirvArgument>, span: Span) -> u32 {
        self.numbered(written, Values::Literals, span).map_or(0, |numbered| numbered.0)
    }

    /// Adds the decorations among `qualifiers`. A built-in that the compiler knows becomes an ordinary one.
    pub(super) fn foreign_decorations(&mut self, qualifiers: List<Qualifier>, target: Decorated) {
        for qualifier in &self.syntax.qualifiers[qualifiers] {
            let QualifierKind::Spirv(
                word @ (SpirvWord::Decorate | SpirvWord::DecorateId | SpirvWord::DecorateString),
                written,
            ) = qualifier.kind
            else {
                continue;
            };
            let Some((decoration, operands)) = self.numbered(written, Values::of(word), qualifier.span) else {
                continue;
            };
            let built_in = match operands[..] {
                [ForeignOperand::Literal(number)] if decoration == Decoration::BuiltIn as u32 => {
                    BuiltIn::from_u32(number)
                }
                _ => None,
            };
            if built_in.is_some() {
                self.qualifiers_of(target).built_in = built_in;
            } else if word == SpirvWord::DecorateId && matches!(target, Decorated::Member(..)) {
                self.error(qualifier.span, "`spirv_decorate_id` cannot qualify a member");
            } else {
                self.b.module.foreign.decorate(target, decoration, operands);
            }
        }
    }

    fn qualifiers_of(&mut self, target: Decorated) -> &mut Qualifiers {
        match target {
            Decorated::Global(global) => &mut self.b.module.globals[global].qualifiers,
            Decorated::Member(id, position) => {
                &mut self.b.module.types.structs[id].members[position as usize].qualifiers
            }
        }
    }

    /// The word that the constant `value` stands for in an instruction.
    pub(super) fn literal_word(&mut self, value: ExprId) -> Option<u32> {
        let constant = self.b.as_constant(value).map(|constant| self.b.module.constants[constant].kind);
        match (constant, self.b.shape(value)) {
            (Some(ConstantKind::Scalar(bits)), Some(shape)) if shape.scalar.size() <= 4 => Some(bits as u32),
            _ if self.b.is_error(value) => None,
            _ => {
                self.error(
                    self.span_of(value),
                    "a literal operand must be a constant of at most 32 bits, not specialized",
                );
                None
            }
        }
    }

    fn opcode(&mut self, arguments: &Arguments, span: Span) -> u32 {
        let opcode = arguments.id.filter(|&id| arguments.set != Symbol::EMPTY || id <= u16::MAX.into());
        opcode.unwrap_or_else(|| {
            if self.b.overflow.is_none() {
                self.error(span, "expected the number of an instruction, as in `id = 12`");
            }
            0
        })
    }

    /// The number that comes first, and the operands after it.
    fn numbered(
        &mut self,
        written: List<SpirvArgument>,
        values: Values,
        span: Span,
    ) -> Option<(u32, Vec<ForeignOperand>)> {
        let mut operands = self.spirv_arguments(written, values).operands;
        let Some(&ForeignOperand::Literal(number)) = operands.first() else {
            self.error(span, "expected a number as the first argument");
            return None;
        };
        operands.remove(0);
        Some((number, operands))
    }

    fn spirv_arguments(&mut self, written: List<SpirvArgument>, values: Values) -> Arguments {
        let mut arguments = Arguments { set: Symbol::EMPTY, id: None, operands: Vec::new() };
        for argument in &self.syntax.spirv_arguments[written] {
            let operand = match *argument {
                SpirvArgument::Named(name, values) => {
                    for &value in &self.ast.arguments[values] {
                        self.named_argument(name, value, &mut arguments);
                    }
                    None
                }
                SpirvArgument::Value(value) if arguments.operands.is_empty() => self.foreign_operand(value, false),
                SpirvArgument::Value(value) if values == Values::ConstantsOrVariables => {
                    self.variable_operand(value).or_else(|| self.foreign_operand(value, true))
                }
                SpirvArgument::Value(value) => self.foreign_operand(value, values == Values::Constants),
                SpirvArgument::Id(value) => self.foreign_operand(value, true),
                SpirvArgument::Type(ty) => Some(ForeignOperand::Type(self.resolve_type(&ty))),
            };
            arguments.operands.extend(operand);
        }
        arguments
    }

    fn named_argument(&mut self, name: syntax::Name, value: syntax::ExprId, arguments: &mut Arguments) {
        let Some(operand) = self.foreign_operand(value, false) else { return };
        match (self.session.names.text(name.symbol), operand) {
            ("set", ForeignOperand::String(set)) => arguments.set = set,
            ("id", ForeignOperand::Literal(id)) => arguments.id = Some(id),
            ("extensions", ForeignOperand::String(extension)) => self.b.require_extension(extension, name.span),
            ("capabilities", ForeignOperand::Literal(capability)) => self.b.require_capability(capability, name.span),
            _ => {
                _ = self.error(
                    name.span,
                    "expected `set` or `extensions` with text, or `id` or `capabilities` with numbers",
                )
            }
        }
    }

    fn variable_operand(&mut self, written: syntax::ExprId) -> Option<ForeignOperand> {
        let syntax::Expr { kind: syntax::ExprKind::Name(name), span, .. } = self.ast.exprs[written] else {
            return None;
        };
        let Entity::Global(id) = self.lookup(name)? else { return None };
        let (global, types) = (&self.b.module.globals[id], &self.b.module.types);
        let is_loose = matches!(global.storage, StorageClass::UniformConstant | StorageClass::AtomicCounter)
            && !matches!(
                types.get(types.innermost(global.ty)),
                Type::Image(_)
                    | Type::SampledImage(_)
                    | Type::Sampler { .. }
                    | Type::AccelerationStructure
                    | Type::Foreign(_)
            );
        if is_loose && self.options.target.is_vulkan() {
            self.error(span, "a decoration cannot name a uniform that is moved into a block");
        }
        Some(ForeignOperand::Variable(id.index()))
    }

    fn foreign_operand(&mut self, written: syntax::ExprId, as_id: bool) -> Option<ForeignOperand> {
        if let syntax::ExprKind::Name(name) = self.ast.exprs[written].kind
            && let Some(Entity::Type(ty)) = self.lookup(name)
        {
            return Some(ForeignOperand::Type(ty));
        }
        let value = self.value(written);
        match self.b.body.exprs[value].kind {
            ExprKind::String(text) => Some(ForeignOperand::String(text)),
            ExprKind::Constant(constant) if as_id => Some(ForeignOperand::Constant(constant)),
            _ => self.literal_word(value).map(ForeignOperand::Literal),
        }
    }
}
