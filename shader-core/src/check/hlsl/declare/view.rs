//! Memory seen with another type, for the atomics that SPIR-V has only on other types than HLSL declares.
//!
//! A view is a second variable at a buffer's binding. `groupshared` memory can have none, so it is stored as integers.

use std::cell::OnceCell;

use rustc_hash::{FxHashMap, FxHashSet};
use spirv::{Decoration, StorageClass};

use crate::check::hlsl::Checker;
use crate::check::hlsl::part::Step;
use crate::check::hlsl::ty::{Object, Ty};
use crate::check::hlsl::value::Value;
use crate::symbol::Symbol;
use crate::syntax;
use crate::syntax::hlsl::{Access, Base, Class};
use crate::tree::{Decorated, ExprId, ExprKind, Global, GlobalId};
use crate::types::{Qualifiers, Scalar, Type, TypeId};

const WIDE_ATOMICS: [&str; 9] = [
    "InterlockedAdd64",
    "InterlockedAnd64",
    "InterlockedOr64",
    "InterlockedXor64",
    "InterlockedMin64",
    "InterlockedMax64",
    "InterlockedExchange64",
    "InterlockedCompareExchange64",
    "InterlockedCompareStore64",
];
const FLOAT_COMPARISONS: [&str; 2] = ["InterlockedCompareExchangeFloatBitwise", "InterlockedCompareStoreFloatBitwise"];

#[derive(Default)]
pub(crate) struct Views {
    of_buffers: FxHashMap<GlobalId, GlobalId>,
    without_floats: FxHashMap<TypeId, TypeId>,
    names_wide_atomics: OnceCell<bool>,
    /// The names of the variables that [`FLOAT_COMPARISONS`] are called on.
    compared: OnceCell<FxHashSet<Symbol>>,
}

impl Views {
    pub(super) fn of(&self, buffer: GlobalId) -> Option<GlobalId> {
        self.of_buffers.get(&buffer).copied()
    }
}

impl Checker<'_> {
    fn symbols_among(&self, names: &[&str]) -> Vec<Symbol> {
        names.iter().filter_map(|name| self.session.names.find(name)).collect()
    }

    /// Handles get their types before any body is checked, so this goes by the syntax.
    pub(super) fn names_wide_atomics(&self) -> bool {
        *self.resources.views.names_wide_atomics.get_or_init(|| {
            let methods = self.symbols_among(&WIDE_ATOMICS);
            let is_one = |kind| matches!(kind, syntax::ExprKind::Member(_, name) if methods.contains(&name.symbol));
            !methods.is_empty() && self.ast.exprs.items().iter().any(|expr| is_one(expr.kind))
        })
    }

    /// Whether a `groupshared` variable is stored as the bits of its floats.
    pub(super) fn is_stored_as_bits(&self, name: Symbol, ty: Ty) -> bool {
        let holds_floats =
            self.innermost(ty).numeric().is_some_and(|shape| shape.base.scalar() == Scalar::F32 && !shape.is_grid());
        holds_floats && self.resources.views.compared.get_or_init(|| self.compared_variables()).contains(&name)
    }

    fn compared_variables(&self) -> FxHashSet<Symbol> {
        use syntax::ExprKind::*;
        let (functions, exprs) = (self.symbols_among(&FLOAT_COMPARISONS), &self.ast.exprs);
        if functions.is_empty() {
            return FxHashSet::default();
        }
        let variable = |expr: &syntax::Expr| {
            let Call(callee, arguments) = expr.kind else { return None };
            let is_comparison = matches!(exprs[callee].kind, Name(name) if functions.contains(&name));
            let mut target = *self.ast.arguments[arguments].first().filter(|_| is_comparison)?;
            loop {
                match exprs[target].kind {
                    Index(whole, _) | Member(whole, _) => target = whole,
                    Name(name) => return Some(name),
                    _ => return None,
                }
            }
        };
        exprs.items().iter().filter_map(variable).collect()
    }

    /// The `uint`s that hold the bits of a scalar, a vector or an array of them.
    pub(crate) fn bits_type(&mut self, ty: Ty) -> Ty {
        let Some(shape) = self.innermost(ty).numeric() else { return ty };
        self.with_innermost(ty, shape.of(Base::Uint))
    }

    pub(super) fn wide_block(&mut self) -> TypeId {
        let block = self.block(Object::new(Class::Structured(Access::Write), Ty::UINT64));
        self.b.module.types.intern(Type::Struct(block))
    }

    /// The view of a byte address buffer, or of an array of them, as 64-bit integers.
    pub(super) fn wide_view(&mut self, buffer: GlobalId) -> GlobalId {
        let (block, types) = (self.wide_block(), &mut self.b.module.types);
        let ty = match types.get(self.b.module.globals[buffer].ty) {
            Type::Array { length, .. } => types.array(block, length),
            _ => block,
        };
        self.view(buffer, ty)
    }

    fn view(&mut self, buffer: GlobalId, ty: TypeId) -> GlobalId {
        if let Some(&known) = self.resources.views.of_buffers.get(&buffer) {
            return known;
        }
        let Global { name, span, storage, qualifiers: Qualifiers { traits, .. }, .. } = self.b.module.globals[buffer];
        let (name, module) = (self.intern(&format!("{}.view", self.text(name))), &mut self.b.module);
        let view = Global::new(name, span, ty, storage, Qualifiers { traits, ..Qualifiers::default() });
        let view = module.globals.push(Global { view_of: Some(buffer), ..view });
        for global in [buffer, view] {
            module.foreign.decorate(Decorated::Global(global), Decoration::Aliased as u32, Vec::new());
        }
        self.resources.views.of_buffers.insert(buffer, view);
        view
    }

    /// A float in a global buffer as one that is stored as its bits. Any other `value` is given back as it is.
    pub(crate) fn through_integer_view(&mut self, value: Value) -> Value {
        let place = self.as_place(value).filter(|&place| value.is_writable && self.b.ty(place) == TypeId::F32);
        match place.and_then(|place| self.place_in_view(place)).filter(|&bits| self.b.ty(bits) == TypeId::U32) {
            Some(bits) => self.as_floats(bits, value),
            None => value,
        }
    }

    /// A value like `floats` whose bits are at the place `bits`.
    pub(crate) fn as_floats(&mut self, bits: ExprId, floats: Value) -> Value {
        let bits = Value::tree(self.bits_type(floats.ty), bits, floats.span).writable(floats.is_writable);
        Value { span: floats.span, ..self.project(bits, Step::Floats, floats.ty) }
    }

    fn place_in_view(&mut self, place: ExprId) -> Option<ExprId> {
        let whole = self.b.body.base_of(place).and_then(|whole| self.place_in_view(whole));
        Some(match self.b.body.exprs[place].kind {
            ExprKind::Global(buffer) if self.b.module.globals[buffer].storage == StorageClass::StorageBuffer => {
                let ty = self.without_floats(self.b.ty(place));
                let view = self.view(buffer, ty);
                self.b.global(view)
            }
            ExprKind::Part(_, position) => self.b.part(whole?, position),
            ExprKind::Index(_, index) => self.b.index(whole?, index),
            ExprKind::Swizzle(_, swizzle) => self.b.swizzle(whole?, swizzle),
            _ => return None,
        })
    }

    /// A type with the layout of `ty`, and integers for its floats outside matrices.
    fn without_floats(&mut self, ty: TypeId) -> TypeId {
        if let Some(&known) = self.resources.views.without_floats.get(&ty) {
            return known;
        }
        let changed = match (self.b.module.types.get(ty), ty.shape()) {
            (_, Some(shape)) if shape.scalar == Scalar::F32 && !shape.is_matrix() => shape.of(Scalar::U32),
            (Type::Array { element, length, .. }, _) => {
                let element = self.without_floats(element);
                self.b.module.types.array(element, length)
            }
            (Type::Struct(id), _) => {
                let mut copy = self.b.module.types.structs[id].clone();
                for member in &mut copy.members {
                    member.ty = self.without_floats(member.ty);
                }
                let copy = self.b.module.types.structs.push(copy);
                self.b.module.types.intern(Type::Struct(copy))
            }
            _ => ty,
        };
        self.resources.views.without_floats.insert(ty, changed);
        changed
    }
}
