//! The names and decorations of a module's ids.

use rspirv::dr::Instruction;
use rspirv::dr::Operand::{self, IdRef, LiteralBit32, LiteralString};
use rustc_hash::FxHashMap;
use spirv::{Decoration, Op};

use crate::symbol::{Names, Symbol};
use crate::types::{Qualifiers, Traits};

/// What is said about an id or a member.
#[derive(Clone, Copy, Default)]
pub(super) struct Annotation {
    name: Option<Symbol>,
    pub(super) qualifiers: Qualifiers,
    pub(super) spec_id: Option<u32>,
    pub(super) array_stride: Option<u32>,
    /// `Block` or `BufferBlock`.
    pub(super) block: Option<Decoration>,
}

impl Annotation {
    pub(super) fn name(&self) -> Symbol {
        self.name.unwrap_or(Symbol::EMPTY)
    }

    fn decorate(&mut self, operands: &[Operand]) {
        let [Operand::Decoration(decoration), rest @ ..] = operands else { return };
        let number = if let [LiteralBit32(number)] = *rest { Some(number) } else { None };
        let (small, qualifiers) = (number.map(|number| number.min(255) as u8), &mut self.qualifiers);
        match (decoration, rest) {
            (Decoration::BuiltIn, &[Operand::BuiltIn(built_in)]) => qualifiers.built_in = Some(built_in),
            (Decoration::Block | Decoration::BufferBlock, _) => self.block = Some(*decoration),
            (Decoration::SpecId, _) => self.spec_id = number,
            (Decoration::ArrayStride, _) => self.array_stride = number,
            (Decoration::MatrixStride, _) => qualifiers.matrix_stride = number,
            (Decoration::Offset, _) => qualifiers.offset = number,
            (Decoration::DescriptorSet, _) => qualifiers.set = number,
            (Decoration::Binding, _) => qualifiers.binding = number,
            (Decoration::Location, _) => qualifiers.location = number,
            (Decoration::Component, _) => qualifiers.component = small,
            (Decoration::Index, _) => qualifiers.index = small,
            (Decoration::RowMajor, _) => qualifiers.traits.insert(Traits::ROW_MAJOR),
            (Decoration::Patch, _) => qualifiers.traits.insert(Traits::PATCH),
            (Decoration::PerPrimitiveEXT, _) => qualifiers.traits.insert(Traits::PER_PRIMITIVE),
            (Decoration::PerVertexKHR, _) => qualifiers.traits.insert(Traits::PER_VERTEX),
            _ => {}
        }
    }
}

/// By the id, and the position of the member if it is one.
pub(super) struct Annotations(FxHashMap<(u32, Option<u32>), Annotation>);

impl Annotations {
    pub(super) fn read(instructions: &[Instruction], names: &mut Names) -> Self {
        let mut all: FxHashMap<_, Annotation> = FxHashMap::default();
        for instruction in instructions {
            match (instruction.class.opcode, instruction.operands.as_slice()) {
                (Op::Name, [IdRef(id), LiteralString(name)]) => {
                    all.entry((*id, None)).or_default().name = Some(names.intern(name));
                }
                (Op::MemberName, [IdRef(id), LiteralBit32(member), LiteralString(name)]) => {
                    all.entry((*id, Some(*member))).or_default().name = Some(names.intern(name));
                }
                (Op::Decorate, [IdRef(id), rest @ ..]) => all.entry((*id, None)).or_default().decorate(rest),
                (Op::MemberDecorate, [IdRef(id), LiteralBit32(member), rest @ ..]) => {
                    all.entry((*id, Some(*member))).or_default().decorate(rest);
                }
                _ => {}
            }
        }
        Self(all)
    }

    pub(super) fn of(&self, id: u32) -> Annotation {
        self.0.get(&(id, None)).copied().unwrap_or_default()
    }

    pub(super) fn of_member(&self, id: u32, position: u32) -> Annotation {
        self.0.get(&(id, Some(position))).copied().unwrap_or_default()
    }
}
