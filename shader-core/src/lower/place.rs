//! Places: memory that an expression names. No instruction is made for one until it is used.

use spirv::{BuiltIn, Op, StorageClass};

use super::Lowerer;
use super::memory_model::MEMORY_QUALIFIERS;
use crate::Stage;
use crate::ir::{InstFlags, Kind, Operand};
use crate::source::Span;
use crate::symbol::Symbol;
use crate::tree::{ExprId, ExprKind, Global, GlobalId, LocalId, Swizzle};
use crate::types::{ConstId, Qualifiers, Scalar, Traits, Type, TypeId};

/// What `buffer_reference_align` is unless the source says otherwise.
const DEFAULT_REFERENCE_ALIGN: u32 = 16;

#[derive(Clone, Copy, Debug)]
pub(super) enum Access {
    /// Something that needs no memory, such as a parameter that is only read.
    Value(Operand),
    Place(Place),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Place {
    /// The pointer that it starts from.
    pub(super) root: Operand,
    /// What the root points to.
    pub(super) root_type: TypeId,
    pub(super) storage: StorageClass,
    /// Where its indices lie in [`Lowerer::paths`].
    pub(super) path_start: u32,
    pub(super) path_len: u32,
    /// The type as it is stored, before any swizzle.
    pub(super) ty: TypeId,
    /// Those of the variable and of each member on the way.
    pub(super) traits: Traits,
    /// Behind a buffer reference, a power of two that divides the address.
    pub(super) align: u32,
    /// Whether it is the position that `invert_y` mirrors, or a part of it.
    pub(super) mirrored: bool,
    pub(super) swizzle: Option<Swizzle>,
}

impl Place {
    #[inline(always)]
    pub(super) fn new(root: Operand, storage: StorageClass, ty: TypeId, traits: Traits) -> Self {
        Self {
            root,
            root_type: ty,
            storage,
            path_start: 0,
            path_len: 0,
            ty,
            traits,
            align: 1,
            mirrored: false,
            swizzle: None,
        }
    }

    #[inline(always)]
    pub(super) fn path(&self) -> std::ops::Range<usize> {
        self.path_start as usize..(self.path_start + self.path_len) as usize
    }

    /// Whether no other invocation can see it.
    #[inline(always)]
    pub(super) fn is_private(&self) -> bool {
        matches!(self.storage, StorageClass::Function | StorageClass::Private)
    }

    #[inline(always)]
    fn advance(&mut self, bytes: u32) {
        self.align = 1 << (self.align | bytes).trailing_zeros();
    }
}

impl Lowerer<'_> {
    /// Evaluates an expression as far as can be done without reading it.
    pub(super) fn access(&mut self, id: ExprId) -> Access {
        let expr = &self.body.exprs[id];
        match expr.kind {
            ExprKind::Local(local) => self.local(local),
            ExprKind::Global(global) => Access::Place(self.global_place(global)),
            ExprKind::Deref(pointer) => {
                let held = self.body.traits_of_holders(&self.module.types, &self.module.globals, pointer);
                let pointer = self.value(pointer);
                let place = self.dereference(pointer);
                Access::Place(Place { traits: place.traits.with(held.only(MEMORY_QUALIFIERS)), ..place })
            }
            ExprKind::Part(base, position) => {
                let base = self.whole_access(base);
                self.span = expr.span;
                self.part_of(base, position)
            }
            ExprKind::Index(base, index) => self.index(base, index, expr.span),
            ExprKind::Swizzle(base, swizzle) => match self.whole_access(base) {
                Access::Place(place) => Access::Place(Place { swizzle: Some(swizzle), ..place }),
                Access::Value(vector) => {
                    self.span = expr.span;
                    Access::Value(self.shuffle(vector, swizzle, expr.ty, super::expression::result_flags(expr)))
                }
            },
            ExprKind::Sequence(items) => self.sequence(&self.body.operands[items]),
            ExprKind::Reuse(item) => self.reuse(item),
            _ => Access::Value(self.value(id)),
        }
    }

    /// Like [`Self::access`], for a base that parts are taken from.
    #[inline]
    fn whole_access(&mut self, id: ExprId) -> Access {
        match self.access(id) {
            access @ Access::Place(Place { swizzle: Some(_), .. }) => {
                Access::Value(self.read(access, &self.body.exprs[id]))
            }
            access => access,
        }
    }

    pub(super) fn local(&mut self, id: LocalId) -> Access {
        if let Some(known) = self.locals.as_slice()[id.index()] {
            return known;
        }
        let access = Access::Place(self.variable(&self.body.locals[id], None));
        self.locals.as_mut_slice()[id.index()] = Some(access);
        access
    }

    pub(super) fn global_place(&mut self, id: GlobalId) -> Place {
        let global = &self.module.globals[id];
        let mut place = Place::new(Operand::Global(id), global.storage, global.ty, global.qualifiers.traits);
        if self.options.invert_y && global.qualifiers.built_in == Some(BuiltIn::Position) {
            place.mirrored = self.mirrors(&place);
        }
        if matches!(place.storage, StorageClass::Private) {
            self.holds(place.ty);
        }
        place
    }

    /// The stage whose input or output a place is.
    pub(super) fn stage_of(&self, place: &Place) -> Option<Stage> {
        let Operand::Global(global) = place.root else { return None };
        Some(self.entry_points.get(self.module.globals[global].entry_point.unwrap_or(0) as usize)?.stage)
    }

    fn dereference(&mut self, pointer: Operand) -> Place {
        let pointer_type = self.type_of(pointer);
        let types = &mut self.module.types;
        match types.get(pointer_type) {
            Type::Reference(block) => {
                let declared = &types.structs[block];
                let align = declared.reference_align.unwrap_or(DEFAULT_REFERENCE_ALIGN);
                let twin = Type::Struct(declared.reference_twin.unwrap_or(block));
                let place = Place::new(pointer, StorageClass::PhysicalStorageBuffer, types.intern(twin), Traits::NONE);
                Place { align, ..place }
            }
            Type::Pointer(storage, pointee) => {
                let pointee = self.laid_out(storage, pointee);
                Place::new(pointer, storage, pointee, self.qualifiers_of(pointer))
            }
            _ => Place::new(pointer, StorageClass::Function, TypeId::ERROR, Traits::NONE),
        }
    }

    /// The type that buffers of this block have. A pointer that is held as a value names the block as declared.
    fn laid_out(&self, storage: StorageClass, block: TypeId) -> TypeId {
        let types = &self.module.types;
        let Type::Struct(declared) = types.get(block) else { return block };
        let twins = self.buffer_twins.get_or_init(|| {
            // Backwards, so that the first buffer's twin is the one that stays.
            let twins = self.module.globals.items().iter().rev().filter_map(|global| {
                let twin = types.innermost(global.ty);
                let Type::Struct(id) = types.get(twin) else { return None };
                Some(((global.storage, types.structs[id].twin_of?), twin))
            });
            twins.collect()
        });
        twins.get(&(storage, declared)).copied().unwrap_or(block)
    }

    fn part_of(&mut self, base: Access, position: u32) -> Access {
        match base {
            Access::Place(place) => Access::Place(self.part(&place, position)),
            Access::Value(composite) => {
                let ty = self.type_of(composite);
                Access::Value(self.extract(composite, position, self.module.types.part(ty, position)))
            }
        }
    }

    pub(super) fn part(&mut self, base: &Place, position: u32) -> Place {
        let index = self.uint(position);
        let Type::Struct(id) = self.module.types.get(base.ty) else { return self.element(base, index) };
        let mut place = self.extended(base, index);
        let member = &self.module.types.structs[id].members.as_slice()[position as usize];
        place.ty = member.ty;
        place.traits.insert(member.qualifiers.traits);
        if let Some(offset) = member.qualifiers.offset {
            place.advance(offset);
        }
        if self.options.invert_y && member.qualifiers.built_in == Some(BuiltIn::Position) {
            place.mirrored = self.mirrors(&place);
        }
        place
    }

    /// An element, column or component.
    pub(super) fn element(&mut self, base: &Place, index: Operand) -> Place {
        let mut place = self.extended(base, index);
        place.ty = self.module.types.part(base.ty, 0);
        if matches!(base.storage, StorageClass::PhysicalStorageBuffer) {
            // The scalar is all that columns and rows are sure to be aligned to.
            let step = match self.module.types.get(base.ty) {
                Type::Array { stride, .. } => stride,
                _ => self.facts(base.ty).contents.widest_scalar(),
            };
            place.advance(step.wrapping_mul(self.constant_integer(index).map_or(1, |index| index as u32)));
        }
        place
    }

    #[inline]
    fn extended(&mut self, base: &Place, index: Operand) -> Place {
        let mut place = *base;
        if (base.path_start + base.path_len) as usize != self.paths.len() {
            place.path_start = self.paths.len() as u32;
            if base.path_len != 0 {
                self.paths.extend_from_within(base.path());
            }
        }
        self.paths.push(index);
        place.path_len += 1;
        place
    }

    fn index(&mut self, base: ExprId, index: ExprId, span: Span) -> Access {
        let base = self.whole_access(base);
        let index = self.value(index);
        self.span = span;
        let index = self.widened(index);
        let composite = match base {
            Access::Place(place) => return Access::Place(self.element(&place, index)),
            Access::Value(composite) => composite,
        };
        let ty = self.type_of(composite);
        let count = self.module.types.part_count(ty).unwrap_or(0);
        if let Some(position) = self.constant_integer(index).filter(|&position| (0..count.into()).contains(&position)) {
            return self.part_of(base, position as u32);
        }
        if let Type::Vector(scalar, _) = self.module.types.get(ty) {
            return Access::Value(self.add_op(Op::VectorExtractDynamic, TypeId::scalar(scalar), &[composite, index]));
        }
        let place = match composite {
            Operand::Constant(constant) => self.table(constant),
            _ => self.spill(composite),
        };
        Access::Place(self.element(&place, index))
    }

    /// SPIR-V takes every index as signed, which would make large 8- and 16-bit ones negative.
    fn widened(&mut self, index: Operand) -> Operand {
        let Some(shape) = self.type_of(index).shape().filter(|shape| shape.scalar.size() < 4) else { return index };
        match (self.constant_integer(index), shape.scalar) {
            (Some(value), _) => Operand::Constant(self.module.constants.i32(value as i32)),
            (None, Scalar::I8 | Scalar::I16) => self.add_op(Op::SConvert, TypeId::I32, &[index]),
            (None, _) => self.add_op(Op::UConvert, TypeId::U32, &[index]),
        }
    }

    /// The one variable that holds `constant` for all who index it.
    fn table(&mut self, constant: ConstId) -> Place {
        if self.tables.len() <= constant.index() {
            self.tables.resize(self.module.constants.len(), None);
        }
        if self.constant_names.is_empty() {
            self.constant_names.extend(self.module.named_constants.iter().rev().map(|named| (named.value, *named)));
        }
        let global = *self.tables[constant.index()].get_or_insert_with(|| {
            let named = self.constant_names.get(&constant);
            let (name, span) = named.map_or((Symbol::EMPTY, self.span), |named| (named.name, named.span));
            let qualifiers = Qualifiers { traits: Traits::READ_ONLY, ..Qualifiers::default() };
            let table = Global::new(name, span, self.module.constants[constant].ty, StorageClass::Private, qualifiers);
            self.module.globals.push(Global { initializer: Some(constant), used: true, ..table })
        });
        self.global_place(global)
    }

    pub(super) fn spill(&mut self, value: Operand) -> Place {
        let ty = self.type_of(value);
        let place = self.temporary(ty);
        self.store(&place, value);
        place
    }

    /// A place that can be pointed to: the one that `id` names, or a copy of its value.
    pub(super) fn addressable(&mut self, id: ExprId) -> Place {
        match self.whole_access(id) {
            Access::Place(place) => place,
            Access::Value(value) => self.spill(value),
        }
    }

    #[inline]
    pub(super) fn pointer(&mut self, place: &Place) -> Operand {
        if place.path_len == 0 {
            return place.root;
        }
        let ty = self.pointer_type(place.storage, place.ty);
        let base = self.stack.len();
        self.stack.push(place.root);
        self.stack.extend_from_slice(&self.paths.as_slice()[place.path()]);
        self.add_from_stack(Kind::Op(Op::AccessChain), ty, InstFlags::NONE, base)
    }

    pub(super) fn array_stride(&mut self, array: ExprId) -> Operand {
        let ty = self.addressable(array).ty;
        self.uint(if let Type::Array { stride, .. } = self.module.types.get(ty) { stride } else { 0 })
    }

    pub(super) fn array_length(&mut self, array: ExprId, span: Span) -> Operand {
        let ExprKind::Part(block, member) = self.body.exprs[array].kind else {
            self.session.reports.error(span, "only the last member of a buffer has a length that is found at run time");
            return Operand::Undefined(TypeId::U32);
        };
        let block = self.addressable(block);
        self.span = span;
        if block.storage == StorageClass::PhysicalStorageBuffer {
            self.session.reports.error(span, "an array behind a buffer reference has no known length");
        }
        let pointer = self.pointer(&block);
        self.add_op(Op::ArrayLength, TypeId::U32, &[pointer, Operand::Literal(member)])
    }
}
