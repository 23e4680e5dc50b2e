//! Initial values, with braces or without.

use crate::arena::List;
use crate::check::glsl::Checker;
use crate::check::glsl::facts::Holds;
use crate::dialect::Feature;
use crate::source::Span;
use crate::syntax;
use crate::tree::ExprId;
use crate::types::{Length, Type, TypeId};

impl Checker<'_> {
    /// The value that `written` gives a variable of type `ty`, whose open dimensions it also sizes.
    pub(super) fn initial_value(&mut self, written: syntax::ExprId, ty: &mut TypeId) -> ExprId {
        let span = self.ast.exprs[written].span;
        let value = match self.ast.exprs[written].kind {
            _ if ty.shape().is_none() && self.holds(*ty).has(Holds::OPAQUE) => {
                self.fail(span, format!("`{}` cannot have an initial value", self.type_name(*ty)))
            }
            syntax::ExprKind::Braces(items) => self.braces(items, *ty, span),
            _ => {
                let value = self.value(written);
                let sized = self.with_lengths_of(*ty, self.b.ty(value));
                self.coerce(value, sized)
            }
        };
        if !self.b.is_error(value) {
            *ty = self.b.ty(value);
        } else if self.holds(*ty).has(Holds::OPEN_ARRAY) {
            *ty = TypeId::ERROR;
        }
        value
    }

    /// `ty` with each dimension that it leaves open taken from `model`.
    pub(crate) fn with_lengths_of(&mut self, ty: TypeId, model: TypeId) -> TypeId {
        if ty.shape().is_some() {
            return ty;
        }
        match (self.b.module.types.get(ty), self.b.module.types.get(model)) {
            (Type::Array { element, length, .. }, Type::Array { element: model, length: given, .. }) => {
                let element = self.with_lengths_of(element, model);
                self.b.module.types.array(element, if length == Length::Open { given } else { length })
            }
            _ => ty,
        }
    }

    fn braces(&mut self, items: List<syntax::ExprId>, mut ty: TypeId, span: Span) -> ExprId {
        self.b.span = span;
        if ty == TypeId::ERROR {
            return self.b.error();
        } else if items.is_empty() {
            if self.holds(ty).has(Holds::OPEN_ARRAY) {
                return self.fail(span, "`{}` cannot give an array its size");
            }
            self.require(Feature::NullInitializer, span, "`{}` as an initial value");
            return self.b.zero(ty);
        }
        self.require(Feature::Pack420, span, "an initial value in braces");
        let (kind, given) = (self.b.module.types.get(ty), items.len() as u32);
        match self.b.module.types.part_count(ty) {
            Some(count) if count != given => {
                return self.fail(span, format!("`{}` has {count} parts, but {given} are given", self.type_name(ty)));
            }
            None if !self.is_open_array(ty) => {
                return self.fail(span, format!("`{}` cannot be initialized with braces", self.type_name(ty)));
            }
            _ => {}
        }
        let mut parts = Vec::with_capacity(items.len());
        for (position, &item) in self.ast.arguments[items].iter().enumerate() {
            if matches!(self.ast.exprs[item].kind, syntax::ExprKind::Braces(inner) if inner.is_empty()) {
                return self.fail(self.ast.exprs[item].span, "`{}` can only be the whole of an initial value");
            }
            let mut part = self.b.module.types.part(ty, position as u32);
            parts.push(self.initial_value(item, &mut part));
            if part == TypeId::ERROR {
                return self.b.error();
            } else if position == 0 && matches!(kind, Type::Array { .. }) {
                ty = self.b.module.types.array(part, Length::Fixed(given));
            }
        }
        self.b.span = span;
        self.b.construct(ty, &parts)
    }
}
