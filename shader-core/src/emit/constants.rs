//! Declaring constants and specialization constants.

use spirv::{Decoration, Op};

use super::{Emitter, Word, limits};
use crate::arena::List;
use crate::fold;
use crate::ir::{Contents, Function, Inst, Operand, widening};
use crate::types::{ConstId, Constant, ConstantKind, Scalar, TypeId};

impl Emitter<'_> {
    #[inline(always)]
    pub(super) fn constant_id(&mut self, constant: ConstId) -> Word {
        let (ids, at) = (self.constant_ids.as_slice(), constant.index());
        if at < ids.len() && ids[at] != 0 { ids[at] } else { self.declare_with_parts(constant) }
    }

    pub(super) fn uint(&mut self, value: u32) -> Word {
        let constant = self.module.constants.u32(value);
        self.constant_id(constant)
    }

    /// The optimiser can make a negative index constant, which SPIR-V forbids even where it is never reached. As an
    /// unsigned number it is allowed, and just as far out of bounds.
    pub(super) fn index_id(&mut self, index: ConstId) -> Word {
        if let ConstantKind::Scalar(0x80..) = self.module.constants[index].kind
            && let Some(value @ ..0) = self.module.constants.integer(index)
        {
            return self.uint(value.max(i32::MIN.into()) as u32);
        }
        self.constant_id(index)
    }

    /// A chain of specialization constants may be as long as the source, so this does not recurse.
    fn declare_with_parts(&mut self, root: ConstId) -> Word {
        if self.constant_ids.len() <= root.index() {
            self.constant_ids.resize(self.module.constants.len() + 16, 0);
        }
        let (mut waiting, mut constant, mut done) = (Vec::new(), root, 0);
        loop {
            let parts = match self.module.constants[constant].kind {
                ConstantKind::Composite(parts) | ConstantKind::SpecOp(_, parts) => parts,
                _ => List::EMPTY,
            };
            if done < parts.len() {
                let part = self.module.constants[parts][done];
                done += 1;
                match self.module.constants[part].kind {
                    _ if self.constant_ids.as_slice()[part.index()] != 0 => {}
                    ConstantKind::Literal(_) => {}
                    ConstantKind::Composite(_) | ConstantKind::SpecOp(..) => {
                        waiting.push((constant, done));
                        (constant, done) = (part, 0);
                    }
                    _ => _ = self.declare_constant(part),
                }
                continue;
            }
            let id = self.declare_constant(constant);
            let Some(outer) = waiting.pop() else { return id };
            (constant, done) = outer;
        }
    }

    /// Its parts are declared.
    fn declare_constant(&mut self, constant: ConstId) -> Word {
        let Constant { ty, kind, specialized } = self.module.constants[constant];
        let type_id = self.type_id(ty);
        let id = self.new_id();
        self.constant_ids.as_mut_slice()[constant.index()] = id;
        if self.narrow_types.has(Contents::NARROW) {
            self.require_arithmetic(ty);
        }
        match kind {
            ConstantKind::Scalar(bits) => self.scalar_constant(ty, [type_id, id], bits, false),
            ConstantKind::Literal(word) => self.scalar_constant(TypeId::U32, [type_id, id], word as u64, false),
            ConstantKind::Spec { id: number, default } => {
                self.scalar_constant(ty, [type_id, id], default, true);
                self.decorate_with(id, Decoration::SpecId, number);
            }
            ConstantKind::Null => {
                if self.contents(ty).has(Contents::REFERENCE) {
                    self.session.reports.error(self.span, "SPIR-V has no constant that holds a buffer reference");
                }
                self.declarations.put(Op::ConstantNull, &[type_id, id]);
            }
            ConstantKind::Composite(parts) => {
                let op = if specialized { Op::SpecConstantComposite } else { Op::ConstantComposite };
                self.constant_of_parts(op, &[type_id, id], parts);
            }
            ConstantKind::SpecOp(op, parts) => {
                self.constant_of_parts(Op::SpecConstantOp, &[type_id, id, op as u32], parts)
            }
        }
        id
    }

    fn scalar_constant(&mut self, ty: TypeId, [type_id, id]: [Word; 2], bits: u64, is_spec: bool) {
        let scalar = match ty.shape() {
            Some(shape) => shape.scalar,
            None => Scalar::U32,
        };
        let op = if is_spec { Op::SpecConstant } else { Op::Constant };
        match scalar {
            Scalar::Bool => {
                let ops = [[Op::ConstantFalse, Op::ConstantTrue], [Op::SpecConstantFalse, Op::SpecConstantTrue]];
                self.declarations.put(ops[is_spec as usize][(bits != 0) as usize], &[type_id, id]);
            }
            Scalar::I64 | Scalar::U64 | Scalar::F64 => {
                self.declarations.put(op, &[type_id, id, bits as u32, (bits >> 32) as u32])
            }
            Scalar::I8 => self.declarations.put(op, &[type_id, id, bits as i8 as u32]),
            Scalar::I16 => self.declarations.put(op, &[type_id, id, bits as i16 as u32]),
            _ => self.declarations.put(op, &[type_id, id, bits as u32]),
        }
    }

    fn constant_of_parts(&mut self, op: Op, head: &[u32], parts: List<ConstId>) {
        self.check(parts.len(), &limits::COMPOSITE_PARTS);
        let start = self.declarations.begin(op as u32, head);
        let mut rest = &self.module.constants[parts];
        while let &[part, ref tail @ ..] = rest {
            self.declarations.push(match self.module.constants[part].kind {
                ConstantKind::Literal(word) => word,
                _ => self.constant_ids.as_slice()[part.index()],
            });
            rest = tail;
        }
        self.declarations.end(start);
    }

    /// Emits a store of an 8- or 16-bit constant as that of a converted 32-bit one, if that saves a capability.
    pub(super) fn store_by_narrowing(&mut self, function: &Function, store: &Inst) -> bool {
        let &[pointer, Operand::Constant(constant), ref rest @ ..] = &function.operands[store.operands] else {
            return false;
        };
        let Constant { ty, specialized: false, .. } = self.module.constants[constant] else { return false };
        let Some(shape) = ty.shape().filter(|shape| !shape.is_matrix() && self.is_only_stored(ty)) else {
            return false;
        };
        let (scalar, op) = widening(shape.scalar);
        let Some(wide) = fold::op(&self.module.types, &mut self.module.constants, op, shape.of(scalar), &[constant])
        else {
            return false;
        };
        let conversion = [self.type_id(ty), self.new_id(), self.constant_id(wide)];
        self.frame.code.put(op, &conversion);
        let head = [self.operand(function, pointer), conversion[1]];
        let words: Vec<Word> = rest.iter().map(|&operand| self.operand(function, operand)).collect();
        self.frame.code.put_list(Op::Store as u32, &head, &words);
        self.require_for_op(function, Op::Store, store, &function.operands[store.operands]);
        true
    }

    pub(super) fn undefined_id(&mut self, ty: TypeId) -> Word {
        // Repeats are harmless, so the search is cut short.
        if let Some(known) = self.undefined.iter().rev().take(64).find(|known| known.0 == ty) {
            return known.1;
        }
        let operands = [self.type_id(ty), self.new_id()];
        self.require_arithmetic(ty);
        self.declarations.put(Op::Undef, &operands);
        self.undefined.push((ty, operands[1]));
        operands[1]
    }

    /// Names the specialization constants that are declared, each by the first name that it got.
    pub(super) fn name_constants(&mut self) {
        let mut is_named = Vec::new();
        for position in 0..self.module.named_constants.len() {
            let named = self.module.named_constants[position];
            let id = self.constant_ids[named.value.index()];
            if id != 0 && self.module.constants[named.value].specialized {
                is_named.resize(self.constant_ids.len(), false);
                if !std::mem::replace(&mut is_named[named.value.index()], true) {
                    self.name(id, named.name);
                }
            }
        }
    }
}
