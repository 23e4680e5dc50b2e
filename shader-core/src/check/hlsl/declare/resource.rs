//! Global resources. An array of arrays of resources is one array, which is all that Vulkan has.

use rustc_hash::FxHashMap;
use spirv::{Dim, StorageClass};

use super::block::Companion;
use super::heap::{Heaps, heap_qualifiers};
use super::uniform::OpenBlock;
use super::view::Views;
use super::{Declared, Storage, Variable, VariableId};
use crate::BindingClass;
use crate::arena::{Arena, Id};
use crate::check::hlsl::Checker;
use crate::check::hlsl::attribute::{Attr, Attributes};
use crate::check::hlsl::image::base_of_format;
use crate::check::hlsl::ty::{Kind, Object, Ty};
use crate::check::hlsl::value::{Proxy, Value};
use crate::source::Span;
use crate::syntax::hlsl::{Access, Class, Modifiers};
use crate::syntax::{BinaryOp, Name};
use crate::tree::{ExprFlags, ExprId, ExprKind, Global, GlobalId};
use crate::types::{ConstId, Length, Qualifiers, Scalar, StructId, Traits, Type, TypeId};

pub(crate) type DescriptorId = Id<Descriptor>;

#[derive(Clone, Copy)]
pub(crate) struct Descriptor {
    pub(super) ty: Ty,
    pub(super) object: Object,
    pub(crate) global: GlobalId,
    /// Made when it is first needed, so that a buffer that does not count takes one binding.
    pub(super) counter: Option<GlobalId>,
}

#[derive(Default)]
pub(crate) struct Resources {
    pub(crate) descriptors: Arena<Descriptor>,
    pub(crate) parts: Arena<Vec<VariableId>>,
    pub(super) heaps: Heaps,
    pub(super) views: Views,
    pub(super) blocks: FxHashMap<Object, StructId>,
    pub(super) pointer_blocks: Vec<(Object, StructId)>,
    pub(super) counter_block: Option<StructId>,
    pub(super) open_buffer: Option<OpenBlock>,
    pub(super) globals_block: Option<OpenBlock>,
    /// The set and the binding that an attribute gives `$Globals`.
    pub(super) globals_binding: Option<(Option<u32>, u32)>,
    pub(super) push_constants: Option<Span>,
    /// The initializers of `const` uniforms, which DXC goes by where it needs a constant.
    pub(super) defaults: FxHashMap<VariableId, ConstId>,
    pub(super) constant_ids: FxHashMap<u32, Span>,
}

impl Checker<'_> {
    /// `ty` with the image format that an attribute gives it.
    #[inline]
    pub(super) fn with_format(&mut self, ty: Ty, attributes: Attributes) -> Ty {
        let Some(known) = self.attribute(attributes, Attr::Format) else { return ty };
        let object = self.object(self.innermost(ty)).filter(|object| matches!(object.class, Class::Texture(_)));
        let (Some(object), Some(format)) = (object, self.image_format(known)) else {
            if object.is_none() && !ty.is_error() {
                self.error(known.span, "only a texture or a typed buffer has an image format");
            }
            return ty;
        };
        let formatted = Object { format: Some(format), ..object };
        if base_of_format(format).is_some_and(|stored| stored != formatted.texel()) {
            let (format, element) = (self.text(known.text), self.describe(object.element));
            self.error(known.span, format!("the format `{format}` does not hold texels of type `{element}`"));
        }
        let formatted = self.object_type(formatted);
        self.with_innermost(ty, formatted)
    }

    pub(super) fn resource_variable(&mut self, declared: Declared) -> Option<VariableId> {
        if let Some(object) = self.object(self.innermost(declared.ty)) {
            self.check_register(declared.syntax.annotations.register, object, declared.name.span);
        }
        self.resource_part(declared, &mut 0)
    }

    /// The resources in a struct take consecutive registers, of which `taken` are gone.
    fn resource_part(&mut self, declared: Declared, taken: &mut u32) -> Option<VariableId> {
        let Declared { name, ty, .. } = declared;
        if !self.contents(ty).has_resources {
            return Some(self.block_member(declared, None));
        }
        if let Some(object) = self.object(self.innermost(ty)) {
            let id = self.declare_descriptor(declared, object, *taken)?;
            *taken = taken.saturating_add(self.contents(ty).leaves as u32);
            return Some(self.variables.push(Variable::new(name, ty, Storage::Descriptor(id))));
        }
        self.expect_sized(ty, name.span).then_some(())?;
        // DXC numbers the whole shader as Direct3D would once it has such a struct.
        self.b.module.spaces_out_arrays = true;
        let mut parts = Vec::new();
        for position in 0..self.part_count(ty, name.span)? {
            let field = self.field_at(ty, position);
            let suffix = field.map_or(position.to_string(), |field| self.text(field.name.symbol).to_owned());
            let modifiers = field.map_or(declared.modifiers, |field| field.modifiers);
            let name = Name { symbol: self.intern(&format!("{}.{suffix}", self.text(name.symbol))), ..name };
            self.spend(self.text(name.symbol).len() as u64, name.span).then_some(())?;
            parts.push(
                self.resource_part(Declared { name, ty: self.part_type(ty, position), modifiers, ..declared }, taken)?,
            );
        }
        let parts = self.resources.parts.push(parts);
        Some(self.variables.push(Variable::new(name, ty, Storage::Parts(parts))))
    }

    fn declare_descriptor(&mut self, declared: Declared, object: Object, offset: u32) -> Option<DescriptorId> {
        let Declared { name, ty, modifiers, attributes, syntax } = declared;
        if self.contents(ty).leaves > i32::MAX as u64 {
            self.error(name.span, "this array of resources has too many elements");
            return None;
        }
        let mut qualifiers = self.binding(attributes, syntax.annotations.register, object);
        qualifiers.binding = qualifiers.binding.map(|binding| binding.saturating_add(offset));
        qualifiers.input_attachment = self.input_attachment(declared, object);
        for (applies, traits) in [
            (modifiers.has(Modifiers::GLOBALLY_COHERENT), Traits::COHERENT),
            (self.attribute(attributes, Attr::NonWritable).is_some(), Traits::READ_ONLY),
            (self.attribute(attributes, Attr::NonReadable).is_some(), Traits::WRITE_ONLY),
        ] {
            if applies && object.access() != Access::Read {
                qualifiers.traits.insert(traits);
            }
        }
        let id = self.add_descriptor(Name { span: syntax.span, ..name }, ty, object, qualifiers);
        let counter_binding = self.attribute(attributes, Attr::CounterBinding);
        match (object.class, counter_binding) {
            (Class::Structured(Access::Append | Access::Consume), _)
            | (Class::Structured(Access::Write | Access::Ordered), Some(_)) => {
                let counter = self.counter(id);
                if let Some(known) = counter_binding {
                    let qualifiers = &mut self.b.module.globals[counter].qualifiers;
                    (qualifiers.binding, qualifiers.binding_class) = (Some(known.number), None);
                }
            }
            (_, Some(known)) => {
                _ = self.error(known.span, "only a structured buffer that can be written has a counter")
            }
            (_, None) => {}
        }
        Some(id)
    }

    fn input_attachment(&mut self, declared: Declared, object: Object) -> Option<u32> {
        let is_input = matches!(object.class, Class::Texture(texture) if texture.dim == Dim::DimSubpassData);
        match (self.attribute(declared.attributes, Attr::InputAttachment), is_input) {
            (Some(known), true) => return Some(known.number),
            (Some(known), false) => {
                self.warning(known.span, "only a `SubpassInput` is an input attachment, so this has no effect");
            }
            (None, true) => {
                self.warning(declared.name.span, "without an attachment's index, this can only read depth or stencil")
                    .help("add `[[vk::input_attachment_index(…)]]`");
            }
            (None, false) => {}
        }
        None
    }

    pub(super) fn add_descriptor(
        &mut self,
        name: Name,
        ty: Ty,
        object: Object,
        mut qualifiers: Qualifiers,
    ) -> DescriptorId {
        let element = match object.storage() {
            StorageClass::UniformConstant => self.lower(self.innermost(ty)),
            _ => {
                let block = self.block(object);
                self.b.module.types.intern(Type::Struct(block))
            }
        };
        qualifiers.traits.insert(self.precision(ty));
        if object.access() == Access::Ordered {
            qualifiers.traits.insert(Traits::COHERENT);
        }
        let lowered = self.flat_array(ty, element);
        let global =
            self.b.module.globals.push(Global::new(name.symbol, name.span, lowered, object.storage(), qualifiers));
        self.resources.descriptors.push(Descriptor { ty, object, global, counter: None })
    }

    /// One array with an `element` for each resource in `ty`, or `element` itself if `ty` is no array.
    fn flat_array(&mut self, ty: Ty, element: TypeId) -> TypeId {
        match self.kind(ty) {
            Kind::Array(_, Length::Open) => self.b.module.types.array(element, Length::Open),
            Kind::Array(..) => {
                let length = Length::Fixed(self.contents(ty).leaves as u32);
                self.b.module.types.array(element, length)
            }
            _ => element,
        }
    }

    fn counter(&mut self, id: DescriptorId) -> GlobalId {
        let Descriptor { ty, global, counter, .. } = self.resources.descriptors[id];
        if let Some(known) = counter {
            return known;
        }
        let Global { name, span, qualifiers: Qualifiers { set, traits, .. }, .. } = self.b.module.globals[global];
        let (name, block) = (self.intern(&format!("{}.counter", self.text(name))), self.counter_block());
        let qualifiers = match traits.has(Traits::SHARED_BINDING) {
            true => heap_qualifiers(BindingClass::UnorderedAccess, self.options.hlsl.counter_heap_binding),
            false => {
                let binding_class = self.options.hlsl.auto_shift.then_some(BindingClass::UnorderedAccess);
                Qualifiers { set, binding_class, ..Qualifiers::default() }
            }
        };
        let counter = Global::new(name, span, self.flat_array(ty, block), StorageClass::StorageBuffer, qualifiers);
        *self.resources.descriptors[id].counter.insert(self.b.module.globals.push(counter))
    }

    /// The part of type `ty` that `index` leads to in a global resource.
    pub(crate) fn descriptor_value(&mut self, id: DescriptorId, index: Option<ExprId>, ty: Ty, span: Span) -> Value {
        let Descriptor { object, global, .. } = self.resources.descriptors[id];
        self.entry.has_ordered_views |= object.access() == Access::Ordered && self.entry.stage.is_some();
        match object.class {
            Class::Structured(_) | Class::Bytes(_) => self.proxy(ty, Proxy::Descriptor { id, index }, span),
            _ if self.object(ty).is_none() => self.proxy(ty, Proxy::Descriptor { id, index }, span),
            Class::ConstantBuffer | Class::TextureBuffer => {
                let place = self.element_of(global, index);
                self.proxy(ty, Proxy::Block(place), span)
            }
            _ => Value::tree(ty, self.element_of(global, index), span),
        }
    }

    fn element_of(&mut self, global: GlobalId, index: Option<ExprId>) -> ExprId {
        let whole = self.b.global(global);
        index.map_or(whole, |index| self.b.index(whole, index))
    }

    /// The element at `index` of the array `array`, which is at `outer` in a global resource.
    pub(crate) fn descriptor_element(
        &mut self,
        id: DescriptorId,
        outer: Option<ExprId>,
        array: Value,
        index: ExprId,
    ) -> Value {
        let Kind::Array(element, length) = self.kind(array.ty) else { return Value::error(array.span) };
        let index = match (outer, length) {
            (Some(outer), Length::Fixed(count)) => {
                let (outer, index) = (self.b.convert(outer, Scalar::U32), self.b.convert(index, Scalar::U32));
                let count = self.b.u32(count);
                let first = self.b.componentwise(BinaryOp::Multiply, outer, count);
                self.b.componentwise(BinaryOp::Add, first, index)
            }
            _ => index,
        };
        self.descriptor_value(id, Some(index), element, self.b.span)
    }

    /// The handle of a global buffer, or a copy of an array of resources.
    pub(crate) fn read_descriptor(&mut self, id: DescriptorId, index: Option<ExprId>, value: Value) -> ExprId {
        if !self.expect_sized(value.ty, value.span) {
            return self.b.error();
        }
        if self.entry.stage.is_none() {
            return self.undefined(value.ty);
        }
        let (mark, mut parts) = (self.b.begin(), Vec::new());
        let index = index.map(|index| self.b.share(index));
        if let Some(object) = self.object(value.ty) {
            let buffer = self.resources.descriptors[id].global;
            let companion = self.companion(object).map(|companion| match companion {
                Companion::Counter => self.counter(id),
                Companion::WideView => self.wide_view(buffer),
            });
            for global in std::iter::once(buffer).chain(companion) {
                let place = self.element_of(global, index);
                let ty = self.pointer_to(self.b.ty(place));
                parts.push(self.b.push(ExprKind::AddressOf(place), ty, ExprFlags::NONE));
            }
        } else {
            // Finding out which of them are used costs the later steps this much more than a number does.
            const WEIGHT: u64 = 30;
            let count = self.part_count(value.ty, value.span).unwrap_or(0);
            if !self.spend(WEIGHT * u64::from(count), value.span) {
                let error = self.b.error();
                return self.b.finish(mark, error);
            }
            for position in 0..count {
                let position = self.b.u32(position);
                let element = self.descriptor_element(id, index, value, position);
                parts.push(self.read(element));
            }
        }
        let ty = self.lower(value.ty);
        let whole =
            if matches!(parts[..], [only] if self.b.ty(only) == ty) { parts[0] } else { self.b.construct(ty, &parts) };
        self.b.finish(mark, whole)
    }

    /// The place of the elements of a structured or byte address buffer.
    pub(crate) fn buffer_elements(&mut self, buffer: Value) -> ExprId {
        let block = match self.as_proxy(buffer) {
            Some(Proxy::Descriptor { id, index }) => self.element_of(self.resources.descriptors[id].global, index),
            _ => self.through_handle(buffer, 0),
        };
        self.b.part(block, 0)
    }

    /// The place of a writable byte address buffer as an array of 64-bit integers.
    pub(crate) fn wide_elements(&mut self, buffer: Value) -> ExprId {
        let block = match self.as_proxy(buffer) {
            Some(Proxy::Descriptor { id, index }) if self.entry.stage.is_some() => {
                let view = self.wide_view(self.resources.descriptors[id].global);
                self.element_of(view, index)
            }
            _ => self.through_handle(buffer, 1),
        };
        self.b.part(block, 0)
    }

    /// The place of the counter of a buffer whose [companion](Self::companion) is one.
    pub(crate) fn buffer_counter(&mut self, buffer: Value) -> ExprId {
        let block = match self.as_proxy(buffer) {
            Some(Proxy::Descriptor { id, index }) if self.entry.stage.is_some() => {
                let counter = self.counter(id);
                self.element_of(counter, index)
            }
            _ => self.through_handle(buffer, 1),
        };
        self.b.part(block, 0)
    }

    fn through_handle(&mut self, buffer: Value, part: u32) -> ExprId {
        let mut handle = self.read(buffer);
        if self.object(buffer.ty).is_some_and(|object| self.companion(object).is_some()) {
            handle = self.b.part(handle, part);
        }
        self.b.deref(handle)
    }
}
