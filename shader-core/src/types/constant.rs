//! Values known at compile time or at specialization time. Equal constants have equal [`ConstId`]s.

use spirv::Op;

use super::{Scalar, TypeId};
use crate::arena::{Arena, Id, List};
use crate::hash_index::{HashIndex, mix};

pub(crate) type ConstId = Id<Constant>;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Constant {
    pub(crate) ty: TypeId,
    pub(crate) kind: ConstantKind,
    /// Whether it depends on a specialization constant.
    pub(crate) specialized: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum ConstantKind {
    /// The bits of a number, zero-extended; 0 or 1 for a `bool`.
    Scalar(u64),
    /// One constant for each part. A cooperative matrix has one for all.
    Composite(List<ConstId>),
    /// An array, struct or reference that is all zero. Scalars, vectors and matrices are always spelled out.
    Null,
    /// A specialization constant, with the bits of its default.
    Spec { id: u32, default: u64 },
    /// An instruction that `OpSpecConstantOp` allows in shaders.
    SpecOp(Op, List<ConstId>),
    /// A literal operand of a [`ConstantKind::SpecOp`].
    Literal(u32),
}

/// The constants of one shader. Each comes after those that it is made of.
#[derive(Debug)]
pub(crate) struct Constants {
    items: Arena<Constant>,
    parts: Arena<ConstId>,
    index: HashIndex,
}

impl Default for Constants {
    fn default() -> Self {
        Self { items: Arena::with_capacity(32), parts: Arena::with_capacity(32), index: HashIndex::with_capacity(32) }
    }
}

impl std::ops::Index<ConstId> for Constants {
    type Output = Constant;
    #[inline(always)]
    fn index(&self, id: ConstId) -> &Constant {
        &self.items[id]
    }
}

impl std::ops::Index<List<ConstId>> for Constants {
    type Output = [ConstId];
    #[inline(always)]
    fn index(&self, list: List<ConstId>) -> &[ConstId] {
        &self.parts[list]
    }
}

impl Constants {
    pub(crate) fn len(&self) -> usize {
        self.items.len()
    }

    /// The number with these bits. Those above the type's width are dropped.
    pub(crate) fn scalar(&mut self, scalar: Scalar, bits: u64) -> ConstId {
        let (ty, bits) = (TypeId::scalar(scalar), bits & (u64::MAX >> (64 - scalar.bits())));
        let hash = mix(ty.0, bits);
        match self.find(hash, ty, |kind| matches!(kind, ConstantKind::Scalar(known) if known == bits)) {
            Some(known) => known,
            None => self.add(hash, Constant { ty, kind: ConstantKind::Scalar(bits), specialized: false }),
        }
    }

    pub(crate) fn bool(&mut self, value: bool) -> ConstId {
        self.scalar(Scalar::Bool, value.into())
    }

    pub(crate) fn u32(&mut self, value: u32) -> ConstId {
        self.scalar(Scalar::U32, value.into())
    }

    pub(crate) fn i32(&mut self, value: i32) -> ConstId {
        self.scalar(Scalar::I32, value as u64)
    }

    pub(crate) fn composite(&mut self, ty: TypeId, parts: &[ConstId]) -> ConstId {
        let hash = hash_parts(ty.0, parts);
        let same = |kind| matches!(kind, ConstantKind::Composite(known) if self.parts[known] == *parts);
        self.find(hash, ty, same).unwrap_or_else(|| {
            let specialized = parts.iter().any(|&part| self.items[part].specialized);
            let kind = ConstantKind::Composite(self.parts.push_list(parts));
            self.add(hash, Constant { ty, kind, specialized })
        })
    }

    /// The scalar, vector or matrix of type `ty` whose every component is `component`.
    pub(crate) fn splat(&mut self, ty: TypeId, component: ConstId) -> ConstId {
        match ty.shape() {
            Some(shape) if shape.is_matrix() => {
                let column = self.splat(shape.column(), component);
                self.composite(ty, &[column; 4][..shape.columns as usize])
            }
            Some(shape) if shape.is_vector() => self.composite(ty, &[component; 4][..shape.rows as usize]),
            _ => component,
        }
    }

    /// The value of any type whose bits are all zero.
    pub(crate) fn zero(&mut self, ty: TypeId) -> ConstId {
        if let Some(shape) = ty.shape() {
            let component = self.scalar(shape.scalar, 0);
            return self.splat(ty, component);
        }
        let hash = mix(ty.0, 0);
        self.find(hash, ty, |kind| matches!(kind, ConstantKind::Null))
            .unwrap_or_else(|| self.add(hash, Constant { ty, kind: ConstantKind::Null, specialized: false }))
    }

    /// A new specialization constant.
    pub(crate) fn spec(&mut self, scalar: Scalar, id: u32, default: u64) -> ConstId {
        self.items.push(Constant {
            ty: TypeId::scalar(scalar),
            kind: ConstantKind::Spec { id, default },
            specialized: true,
        })
    }

    pub(crate) fn spec_op(&mut self, ty: TypeId, op: Op, operands: &[ConstId]) -> ConstId {
        let hash = hash_parts(mix(ty.0, op as u64), operands);
        let same =
            |kind| matches!(kind, ConstantKind::SpecOp(known, list) if known == op && self.parts[list] == *operands);
        self.find(hash, ty, same).unwrap_or_else(|| {
            let kind = ConstantKind::SpecOp(op, self.parts.push_list(operands));
            self.add(hash, Constant { ty, kind, specialized: true })
        })
    }

    pub(crate) fn literal(&mut self, word: u32) -> ConstId {
        let (ty, hash) = (TypeId::VOID, mix(TypeId::VOID.0, word.into()));
        self.find(hash, ty, |kind| matches!(kind, ConstantKind::Literal(known) if known == word))
            .unwrap_or_else(|| self.add(hash, Constant { ty, kind: ConstantKind::Literal(word), specialized: false }))
    }

    /// The value of an integer or `bool` that no specialization can change.
    pub(crate) fn integer(&self, id: ConstId) -> Option<i128> {
        let Constant { ty, kind: ConstantKind::Scalar(bits), .. } = self.items[id] else { return None };
        let scalar = ty.shape()?.scalar;
        let unused = 64 - scalar.bits();
        match scalar {
            _ if scalar.is_float() => None,
            _ if scalar.is_signed() => Some(((bits << unused) as i64 >> unused).into()),
            _ => Some(bits.into()),
        }
    }

    #[inline(always)]
    fn find(&self, hash: u32, ty: TypeId, is_same: impl Fn(ConstantKind) -> bool) -> Option<ConstId> {
        let items = self.items.items();
        let position = self.index.find(hash, |position| items[position].ty == ty && is_same(items[position].kind))?;
        Some(Id::new(position))
    }

    fn add(&mut self, hash: u32, constant: Constant) -> ConstId {
        self.index.insert(hash, self.items.len());
        self.items.push(constant)
    }
}

fn hash_parts(seed: u32, parts: &[ConstId]) -> u32 {
    parts.iter().fold(seed, |hash, part| mix(hash, part.index() as u64))
}
