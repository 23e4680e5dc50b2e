//! Variables and their parts, and reading and writing them.

use spirv::Op;

use super::{Builder, INHERITED, precision_of, settle_precision};
use crate::tree::{Expr, ExprFlags, ExprId, ExprKind, GlobalId, LocalId, Swizzle};
use crate::types::{ConstantKind, Scalar, Traits, Type, TypeId};

/// The flags that pass from a composite to its parts.
const OF_BASE: ExprFlags = INHERITED.with(ExprFlags::PLACE);

impl Builder {
    pub(crate) fn local(&mut self, id: LocalId) -> ExprId {
        let local = self.body.locals[id];
        self.variable(ExprKind::Local(id), local.ty, local.traits)
    }

    pub(crate) fn global(&mut self, id: GlobalId) -> ExprId {
        let global = &self.module.globals[id];
        self.variable(ExprKind::Global(id), global.ty, global.qualifiers.traits)
    }

    #[inline(always)]
    fn variable(&mut self, kind: ExprKind, ty: TypeId, traits: Traits) -> ExprId {
        self.push(kind, ty, settle_precision(ty, precision_of(traits).with(ExprFlags::PLACE)))
    }

    /// The place that a reference or pointer points to.
    pub(crate) fn deref(&mut self, pointer: ExprId) -> ExprId {
        let pointer = self.value(pointer);
        let ty = match self.module.types.get(self.ty(pointer)) {
            Type::Reference(block) => self.module.types.intern(Type::Struct(block)),
            Type::Pointer(_, pointee) => pointee,
            _ => return self.error(),
        };
        self.push(ExprKind::Deref(pointer), ty, self.flags(pointer).only(ExprFlags::EFFECT).with(ExprFlags::PLACE))
    }

    /// What is in `expr` if it is a place, and otherwise `expr`.
    #[inline]
    pub(crate) fn value(&mut self, expr: ExprId) -> ExprId {
        let Expr { ty, flags, span, .. } = self.body.exprs[expr];
        if !flags.has(ExprFlags::PLACE) {
            return expr;
        }
        self.body.exprs.push(Expr { kind: ExprKind::Load(expr), ty, flags: flags.only(INHERITED), span })
    }

    /// Stores a value of the place's own type, and gives that value.
    pub(crate) fn assign(&mut self, place: ExprId, value: ExprId) -> ExprId {
        if self.is_error(place) || self.is_error(value) {
            return self.error();
        }
        self.mark_written(place);
        let flags = self.flags(place).only(INHERITED).with(ExprFlags::EFFECT);
        self.push(ExprKind::Assign(place, value), self.ty(value), flags)
    }

    /// Notes that a place is assigned or used as a pointer.
    pub(crate) fn mark_written(&mut self, place: ExprId) {
        if let ExprKind::Local(local) = self.body.exprs[self.body.root_of(place)].kind {
            self.body.locals[local].written = true;
        }
    }

    /// The component, column, element or member at a position that is in range.
    pub(crate) fn part(&mut self, base: ExprId, position: u32) -> ExprId {
        let Expr { kind, ty: base_ty, flags, .. } = self.body.exprs[base];
        let (ty, mut flags) = (self.module.types.part(base_ty, position), flags.only(OF_BASE));
        if let Type::Struct(id) = self.module.types.get(base_ty) {
            let traits = self.module.types.structs[id].members[position as usize].qualifiers.traits;
            flags =
                settle_precision(ty, flags.only(ExprFlags::PLACE.with(ExprFlags::EFFECT)).with(precision_of(traits)));
        }
        match kind {
            ExprKind::Error => base,
            ExprKind::Swizzle(vector, swizzle) => self.part(vector, swizzle.components[position as usize].into()),
            ExprKind::Constant(constant) => {
                let constants = &mut self.module.constants;
                let part = match constants[constant].kind {
                    ConstantKind::Composite(parts) => constants[parts][(position as usize).min(parts.len() - 1)],
                    ConstantKind::Null => constants.zero(ty),
                    _ => {
                        let operands = [constant, constants.literal(position)];
                        constants.spec_op(ty, Op::CompositeExtract, &operands)
                    }
                };
                self.push(ExprKind::Constant(part), ty, flags)
            }
            _ => self.push(ExprKind::Part(base, position), ty, flags),
        }
    }

    /// The part of an array, matrix or vector that the value `index` selects.
    pub(crate) fn index(&mut self, base: ExprId, index: ExprId) -> ExprId {
        if self.is_error(base) || self.is_error(index) {
            return self.error();
        }
        let Expr { kind, ty, flags, .. } = self.body.exprs[base];
        if let Some(position) = self.as_integer(index) {
            // Only a place can do without knowing that the part exists.
            let count = self.module.types.part_count(ty).or(flags.has(ExprFlags::PLACE).then_some(i32::MAX as u32));
            if count.is_some_and(|count| (0..count.into()).contains(&position)) {
                return self.part(base, position as u32);
            }
        }
        if let ExprKind::Swizzle(vector, swizzle) = kind {
            let components: Vec<ExprId> =
                swizzle.as_slice().iter().map(|&component| self.u32(component.into())).collect();
            let table = self.construct(TypeId::vector(Scalar::U32, swizzle.len), &components);
            let component = self.index(table, index);
            return self.index(vector, component);
        }
        let flags = flags.only(OF_BASE).with(self.flags(index).only(ExprFlags::EFFECT));
        self.push(ExprKind::Index(base, index), self.module.types.part(ty, 0), flags)
    }

    /// Components of a vector, or copies of a scalar. It is a place if `base` is one, unless it copies a scalar.
    pub(crate) fn swizzle(&mut self, base: ExprId, mut swizzle: Swizzle) -> ExprId {
        let Expr { kind, ty, flags, .. } = self.body.exprs[base];
        let Some(shape) = ty.shape() else { return self.error() };
        let ty = TypeId::vector(shape.scalar, swizzle.len);
        if shape.is_scalar() && swizzle.len == 1 {
            return base;
        } else if shape.is_scalar() {
            let value = self.value(base);
            return self.splat(value, ty);
        } else if swizzle.len == 1 {
            return self.part(base, swizzle.components[0].into());
        } else if swizzle.len == shape.rows && swizzle.as_slice() == &[0, 1, 2, 3][..shape.rows as usize] {
            return base;
        }
        match kind {
            ExprKind::Swizzle(vector, inner) => {
                swizzle.components = swizzle.components.map(|component| inner.components[component as usize]);
                self.swizzle(vector, swizzle)
            }
            ExprKind::Constant(_) => {
                let parts: Vec<ExprId> =
                    swizzle.as_slice().iter().map(|&component| self.part(base, component.into())).collect();
                self.construct(ty, &parts)
            }
            _ => self.push(ExprKind::Swizzle(base, swizzle), ty, flags.only(OF_BASE)),
        }
    }

    /// `count` consecutive components of a vector, from `first` on.
    pub(crate) fn components(&mut self, vector: ExprId, first: u8, count: u8) -> ExprId {
        self.swizzle(vector, Swizzle { len: count, components: [0, 1, 2, 3].map(|offset| (first + offset).min(3)) })
    }

    /// Whether `expr` is a place that no code has to run to find.
    pub(crate) fn is_fixed_place(&self, mut expr: ExprId) -> bool {
        loop {
            match self.body.exprs[expr].kind {
                ExprKind::Local(_) | ExprKind::Global(_) => return true,
                ExprKind::Part(base, _) => expr = base,
                _ => return false,
            }
        }
    }

    pub(crate) fn traits_along(&self, place: ExprId) -> Traits {
        self.body.traits_along(&self.module.types, &self.module.globals, place)
    }
}
