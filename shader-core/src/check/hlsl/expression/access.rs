//! Members, swizzles and subscripts.

use spirv::Dim;

use crate::Language;
use crate::check::hlsl::Checker;
use crate::check::hlsl::declare::Field;
use crate::check::hlsl::names::{Entity, Wanted};
use crate::check::hlsl::part::Step;
use crate::check::hlsl::ty::{Kind, Object, Ty};
use crate::check::hlsl::value::{Proxy, Value};
use crate::check::swizzle::parse_swizzle;
use crate::source::Span;
use crate::syntax::hlsl::{Access, Base, Class, Numeric, Operator, Path, Rank};
use crate::syntax::{self, Name};
use crate::tree::{ExprId, Swizzle};
use crate::types::Length;

impl Checker<'_> {
    pub(super) fn member_value(&mut self, base: Value, name: Name) -> Value {
        if let Some(shape) = self.arithmetic(base.ty) {
            return self.swizzle(base, shape, name);
        }
        let base = self.contents_of(base);
        match (self.kind(base.ty), self.text(name.symbol)) {
            (Kind::Record(_), _) => {
                let entity = self.find_member(base, name, Wanted::Anything);
                self.member_entity_value(base, entity, name)
            }
            (Kind::Object(Object { class: Class::Texture(texture), .. }), text)
                if text == "mips" && texture.has_levels() || text == "sample" && texture.multisampled =>
            {
                self.proxy(Ty::INCOMPLETE, Proxy::Layers { image: base, layer: None }, name.span)
            }
            (
                Kind::Array(_, Length::Fixed(count))
                | Kind::Object(Object { class: Class::InputPatch | Class::OutputPatch, number: count, .. }),
                "Length",
            ) => Value::tree(Ty::UINT, self.b.u32(count), name.span),
            _ if base.ty.is_error() => base,
            (_, text) => self.wrong(name.span, format!("`{}` has no member `{text}`", self.describe(base.ty))),
        }
    }

    /// What `name` means in the struct that `object` is.
    pub(super) fn find_member(&mut self, object: Value, name: Name, wanted: Wanted) -> Entity {
        let Some(scope) = self.record(object.ty).map(|record| record.scope) else { return Entity::Error };
        self.member_of(scope, name.symbol, wanted).unwrap_or_else(|| {
            self.unknown_member(scope, &self.describe(object.ty), name);
            Entity::Error
        })
    }

    /// What `object.Base::name` or `object.name<T>` means.
    pub(super) fn qualified_member(&mut self, object: Value, path: &Path) -> Entity {
        let object = self.contents_of(object);
        match self.record(object.ty).map(|record| record.scope) {
            Some(scope) if path.is_qualified() => {
                self.within(scope, u32::MAX, |checker| checker.resolve_path(path, Wanted::Anything))
            }
            Some(_) => {
                let entity = self.find_member(object, path.last.name, Wanted::Anything);
                self.apply_arguments(entity, path.last)
            }
            None if object.ty.is_error() => Entity::Error,
            None => {
                self.error(path.last.name.span, format!("`{}` has no such member", self.describe(object.ty)));
                Entity::Error
            }
        }
    }

    pub(super) fn member_entity_value(&mut self, object: Value, entity: Entity, name: Name) -> Value {
        let Entity::Field(id, index) = entity else {
            let value = self.entity_value(entity, name);
            return self.after(object, value);
        };
        let (object, record) = (self.contents_of(object), &self.types.records[id]);
        let (owner, field) = (record.ty, record.fields[index as usize]);
        if self.distance_to_base(object.ty, owner).is_none() {
            return self.wrong(
                name.span,
                format!("`{}` has no member `{}`", self.describe(object.ty), self.text(name.symbol)),
            );
        }
        let object = self.as_ancestor(object, owner);
        self.field_value(object, field)
    }

    pub(super) fn field_value(&mut self, object: Value, field: Field) -> Value {
        let stored = self.part_type(object.ty, field.position);
        let member = self.part_value(object, field.position, stored);
        match field.bits {
            Some(bits) => self.project(member, Step::Bits(bits), field.ty),
            None if stored.is(field.ty) => member,
            None => self.project(member, Step::Spread(field.ty), field.ty),
        }
    }

    /// The member at `position` in the tree, or the element there.
    pub(crate) fn part_value(&mut self, whole: Value, position: u32, ty: Ty) -> Value {
        match self.as_proxy(whole) {
            Some(Proxy::Block(place)) => {
                Value::tree(ty, self.b.part(place, position), self.b.span).writable(whole.is_writable)
            }
            Some(Proxy::Parts(parts)) => {
                self.variable_value(self.resources.parts[parts][position as usize], self.b.span)
            }
            Some(Proxy::Outputs { node, index: Some(index) }) if self.child(node, position).is_some() => {
                self.output_value(self.child(node, position).unwrap_or(node), index)
            }
            _ => self.project(whole, Step::Part(position), ty),
        }
    }

    fn swizzle(&mut self, base: Value, shape: Numeric, name: Name) -> Value {
        let text = self.session.names.bytes(name.symbol);
        let parsed = match shape.is_matrix() {
            true => matrix_swizzle(text, shape).ok_or("elements are called `_m00` or `_11`, by row and then column"),
            false => parse_swizzle(text, shape.count(), Language::Hlsl),
        };
        let mut swizzle = match parsed {
            Ok(swizzle) => swizzle,
            Err(problem) => {
                let message = format!("`{}` has no component `{}`", self.describe(base.ty), self.text(name.symbol));
                self.error(name.span, message).note(problem);
                return Value::error(name.span);
            }
        };
        let all = swizzle.as_slice();
        let repeats = base.is_writable && (1..all.len()).any(|at| all[..at].contains(&all[at]));
        // A literal keeps its freedom to take any type, unless it needs more bits than it would keep.
        let base = if base.concrete_type().is(shape.of(shape.base.concrete())) { base } else { self.concrete(base) };
        let (base, ty) = (base.writable(base.is_writable && !repeats), self.arithmetic(base.ty).unwrap_or(shape).base);
        let ty = Ty::sized(ty, swizzle.len);
        if !shape.is_grid() {
            if shape.is_matrix() {
                swizzle.components = swizzle.components.map(|element| element / 4 + element % 4);
            }
            return self.project(base, Step::Swizzle(swizzle), ty);
        }
        if let [element] = *swizzle.as_slice() {
            let row = self.project(base, Step::Part((element / 4).into()), Ty::vector(shape.base, shape.columns));
            return self.project(row, Step::Part((element % 4).into()), ty);
        }
        self.project(base, Step::Elements(swizzle), ty)
    }

    pub(super) fn subscript(&mut self, base: syntax::ExprId, index: syntax::ExprId) -> Value {
        let (base, index) = (self.expression(base), self.expression(index));
        self.index(base, index, self.b.span)
    }

    pub(crate) fn index(&mut self, base: Value, index: Value, span: Span) -> Value {
        if base.ty.is_error() || index.ty.is_error() {
            return Value::error(span);
        }
        if let Some(shape) = base.ty.numeric().filter(|shape| shape.rank != Rank::Scalar) {
            let (count, ty) = match shape.is_matrix() {
                true => (shape.rows, Ty::vector(shape.base, shape.columns)),
                false => (shape.columns, Ty::scalar(shape.base)),
            };
            let position = self.position(index, Length::Fixed(count.into()));
            if count == 1 {
                return self.after(Value::tree(Ty::UINT, position, span), Value { ty, origin: None, ..base });
            }
            return self.project(base, Step::Index(position), ty);
        }
        match (self.kind(base.ty), self.as_proxy(base)) {
            (Kind::Array(element, length), _) => self.array_element(base, element, length, index),
            (Kind::Object(object), _) if !matches!(object.class, Class::ConstantBuffer | Class::TextureBuffer) => {
                self.object_element(base, object, index, span)
            }
            (_, Some(Proxy::Heap { of_samplers, index: None })) => {
                let index = Some(self.convert(index, Ty::UINT));
                self.proxy(Ty::INCOMPLETE, Proxy::Heap { of_samplers, index }, span)
            }
            (_, Some(Proxy::Layers { image, layer: None })) => {
                let layer = Some(self.convert(index, Ty::UINT));
                self.proxy(Ty::INCOMPLETE, Proxy::Layers { image, layer }, span)
            }
            (_, Some(Proxy::Layers { image, layer })) => self.texel(image, index, layer, span),
            _ => self.overloaded(Operator::Index, &[base, index]).unwrap_or_else(|| self.not_indexable(base)),
        }
    }

    fn not_indexable(&mut self, base: Value) -> Value {
        self.wrong(base.span, format!("a `{}` cannot be indexed", self.describe(base.ty)))
    }

    /// An index as an integer, which if it is constant is less than `length`.
    fn position(&mut self, index: Value, length: Length) -> ExprId {
        let integer = self.arithmetic(index.concrete_type()).filter(|shape| shape.base.is_integer());
        let position = self.convert(index, integer.map_or(Ty::UINT, |shape| Ty::scalar(shape.base)));
        match (self.b.as_integer(position), length) {
            (Some(at), Length::Fixed(count)) if at < 0 || at >= count.into() => {
                self.wrong_expr(index.span, outside(at, count))
            }
            (Some(at), _) if !(0..=i32::MAX.into()).contains(&at) => {
                self.wrong_expr(index.span, format!("the index {at} is outside any array"))
            }
            _ => position,
        }
    }

    fn array_element(&mut self, array: Value, element: Ty, length: Length, index: Value) -> Value {
        let position = self.position(index, Length::Open);
        let constant =
            self.b.as_integer(position).zip(if let Length::Fixed(count) = length { Some(count) } else { None });
        // DXC lets it pass, and generic code may never run it.
        if let Some((at, count)) = constant.filter(|&(at, count)| at >= count.into()) {
            self.warning(index.span, outside(at, count));
        }
        match (self.as_proxy(array), constant) {
            (Some(Proxy::Descriptor { id, index: outer }), _) => self.descriptor_element(id, outer, array, position),
            (Some(Proxy::Outputs { node, index: None }), _) => self.output_value(node, position),
            (_, Some((at, count))) if at < count.into() => self.part_value(array, at as u32, element),
            _ => self.project(array, Step::Index(position), element),
        }
    }

    fn object_element(&mut self, base: Value, object: Object, index: Value, span: Span) -> Value {
        match object.class {
            Class::Texture(texture) if !matches!(texture.dim, Dim::DimCube | Dim::DimSubpassData) => {
                self.texel(base, index, None, span)
            }
            Class::Structured(access @ (Access::Read | Access::Write | Access::Ordered)) => {
                let (elements, position) = (self.buffer_elements(base), self.position(index, Length::Open));
                let element = self.b.index(elements, position);
                self.computed(object.element, element).writable(access != Access::Read)
            }
            Class::InputPatch | Class::OutputPatch => {
                let position = self.position(index, Length::Fixed(object.number));
                self.project(base, Step::Index(position), object.element)
            }
            _ => self.not_indexable(base),
        }
    }

    fn texel(&mut self, image: Value, index: Value, layer: Option<ExprId>, span: Span) -> Value {
        let Some(Object { class: Class::Texture(texture), element, .. }) = self.object(image.ty) else {
            return Value::error(span);
        };
        let coordinate = self.convert(index, Ty::sized(Base::Uint, texture.coordinates()));
        self.proxy(element, Proxy::Texel { image, coordinate, layer }, span).writable(texture.is_writable())
    }
}

fn outside(index: i128, count: u32) -> String {
    format!("the index {index} is outside the range from 0 to {}", count - 1)
}

/// `_m00_m11` or `_11_22`, with each element as four times its row plus its column.
fn matrix_swizzle(mut text: &[u8], shape: Numeric) -> Option<Swizzle> {
    let mut swizzle = Swizzle { len: 0, components: [0; 4] };
    while !text.is_empty() {
        let (first, row, column, rest) = match text {
            [b'_', b'm', row, column, rest @ ..] => (b'0', row, column, rest),
            [b'_', row, column, rest @ ..] => (b'1', row, column, rest),
            _ => return None,
        };
        let row = row.checked_sub(first).filter(|&row| row < shape.rows)?;
        let column = column.checked_sub(first).filter(|&column| column < shape.columns)?;
        *swizzle.components.get_mut(usize::from(swizzle.len))? = row * 4 + column;
        (swizzle.len, text) = (swizzle.len + 1, rest);
    }
    Some(swizzle).filter(|swizzle| swizzle.len > 0)
}
