//! The blocks behind buffers and buffer pointers, and the handles that stand for buffers in variables.

use spirv::StorageClass;

use crate::check::hlsl::Checker;
use crate::check::hlsl::ty::{Object, Ty};
use crate::source::Span;
use crate::symbol::Symbol;
use crate::syntax::hlsl::{Access, Class, Modifiers, Numeric};
use crate::types::{Layout, Length, Struct, StructId, Traits, Type, TypeId};
use crate::{BindingClass, HlslLayout};

/// Unlike GLSL's scalar layout, DXC's pads a struct to its alignment, and so is that of Direct3D's structured buffers.
const SCALAR: Layout = Layout::DxStructured;

/// A second variable that goes wherever its buffer is passed.
pub(super) enum Companion {
    Counter,
    WideView,
}

impl Object {
    pub(crate) fn storage(self) -> StorageClass {
        match self.class {
            Class::ConstantBuffer => StorageClass::Uniform,
            Class::TextureBuffer | Class::Structured(_) | Class::Bytes(_) => StorageClass::StorageBuffer,
            _ => StorageClass::UniformConstant,
        }
    }

    pub(crate) fn access(self) -> Access {
        match self.class {
            Class::Texture(texture) => texture.access,
            Class::Structured(access) | Class::Bytes(access) => access,
            _ => Access::Read,
        }
    }

    pub(crate) fn register_class(self) -> BindingClass {
        match self.class {
            Class::ConstantBuffer => BindingClass::UniformBuffer,
            Class::Sampler | Class::ComparisonSampler => BindingClass::Sampler,
            _ if self.access() == Access::Read => BindingClass::Texture,
            _ => BindingClass::UnorderedAccess,
        }
    }
}

impl Checker<'_> {
    pub(super) fn constant_layout(&self) -> Layout {
        match self.options.hlsl.layout {
            None => Layout::RelaxedStd140,
            Some(HlslLayout::Dx) => Layout::DxConstant,
            Some(HlslLayout::Gl) => Layout::Std140,
            Some(HlslLayout::Scalar) => SCALAR,
        }
    }

    pub(super) fn storage_layout(&self) -> Layout {
        match self.options.hlsl.layout {
            None => Layout::RelaxedStd430,
            Some(HlslLayout::Dx) => Layout::DxStructured,
            Some(HlslLayout::Gl) => Layout::Std430,
            Some(HlslLayout::Scalar) => SCALAR,
        }
    }

    pub(super) fn layout_of(&self, object: Object) -> Layout {
        match (object.class, self.options.hlsl.layout) {
            (Class::ConstantBuffer, _) | (Class::TextureBuffer, Some(HlslLayout::Dx)) => self.constant_layout(),
            _ => self.storage_layout(),
        }
    }

    /// The type in which a member is stored. Under Direct3D's packing, two kinds of matrix must be arrays: one whose
    /// registers each hold one number, and one whose last row leaves room, which no member may take in SPIR-V's matrix.
    pub(crate) fn stored_member_type(&mut self, ty: Ty, modifiers: Modifiers) -> Ty {
        let is_packed = |shape: &Numeric| self.options.hlsl.layout == Some(HlslLayout::Dx) && shape.is_matrix();
        let is_spread = self.innermost(ty).numeric().filter(is_packed).is_some_and(|shape| {
            let leaves_room = !(u32::from(shape.columns) * shape.base.scalar().size()).is_multiple_of(16);
            match self.is_row_major(modifiers) {
                true => shape.rows > 1 && leaves_room && (shape.base.is_float() || !shape.is_grid()),
                false => shape.rows == 1 && shape.columns > 1,
            }
        });
        if is_spread { self.spread(ty) } else { ty }
    }

    /// `ty` with an array in place of its matrix: of the rows, or of the numbers in its only row or column.
    pub(crate) fn spread(&mut self, ty: Ty) -> Ty {
        let Some(shape) = self.innermost(ty).numeric() else { return ty };
        let (size, count) = if shape.is_grid() { (shape.columns, shape.rows) } else { (1, shape.count()) };
        let array = self.array_type(Ty::sized(shape.base, size), Length::Fixed(count.into()));
        self.with_innermost(ty, array)
    }

    /// The block that a buffer of this type is, or that a pointer of this type points to.
    pub(crate) fn block(&mut self, object: Object) -> StructId {
        if let Some(&known) = self.resources.blocks.get(&object) {
            return known;
        }
        let layout = self.layout_of(object);
        let is_read_only = object.storage() == StorageClass::StorageBuffer && object.access() == Access::Read;
        let traits = if is_read_only { Traits::READ_ONLY } else { Traits::NONE };
        let modifiers = if object.row_major { Modifiers::ROW_MAJOR } else { Modifiers::COLUMN_MAJOR };
        let block = match object.class {
            Class::Structured(_) | Class::Bytes(_) => {
                let element = if let Class::Bytes(_) = object.class { Ty::UINT } else { object.element };
                let elements = self.array_type(element, Length::Open);
                self.block_around("data", elements, modifiers, layout, traits)
            }
            _ if self.record(object.element).is_some() => self.block_like(object.element, layout, traits),
            _ => self.block_around("value", object.element, modifiers, layout, traits),
        };
        if object.class == Class::BufferPointer {
            self.b.module.types.structs[block].reference_align = Some(object.number.max(1));
            self.resources.pointer_blocks.push((object, block));
        }
        self.resources.blocks.insert(object, block);
        block
    }

    /// A nameless block with one member.
    fn block_around(&mut self, name: &str, ty: Ty, modifiers: Modifiers, layout: Layout, traits: Traits) -> StructId {
        let (name, span) =
            (self.intern(name), self.record(self.innermost(ty)).map_or(Span::NONE, |record| record.name.span));
        let mut member = self.member(name, span, ty, modifiers, None);
        member.qualifiers.traits.insert(traits);
        let block = Struct { is_block: true, layout: Some(layout), ..Struct::new(Symbol::EMPTY, span, vec![member]) };
        self.b.module.types.structs.push(block)
    }

    /// A block with the name and the members of a struct.
    pub(super) fn block_like(&mut self, record: Ty, layout: Layout, traits: Traits) -> StructId {
        let mut block = match self.record(record) {
            Some(record) => self.b.module.types.structs[record.lowered].clone(),
            None => Struct::new(Symbol::EMPTY, Span::NONE, Vec::new()),
        };
        for member in &mut block.members {
            member.qualifiers.traits.insert(traits);
        }
        self.b.module.types.structs.push(Struct { is_block: true, layout: Some(layout), ..block })
    }

    /// Gives the block behind a pointer what it lacks if the pointer was named before the struct was complete.
    pub(crate) fn complete_pointer_block(&mut self, object: Object, block: StructId) {
        if let Some(record) = self.record(object.element) {
            let members = self.b.module.types.structs[record.lowered].members.clone();
            self.b.module.types.structs[block].members = members;
        }
        if object.number == 0 {
            let align = self.packed_extent(object.element).map_or(4, |extent| extent.1);
            self.b.module.types.structs[block].reference_align = Some(align);
        }
    }

    pub(crate) fn complete_pointer_blocks(&mut self) {
        for (object, block) in std::mem::take(&mut self.resources.pointer_blocks) {
            self.complete_pointer_block(object, block);
        }
    }

    pub(super) fn counter_block(&mut self) -> TypeId {
        let block = match self.resources.counter_block {
            Some(known) => known,
            None => self.block_around("count", Ty::INT, Modifiers::NONE, self.storage_layout(), Traits::NONE),
        };
        self.resources.counter_block = Some(block);
        self.b.module.types.intern(Type::Struct(block))
    }

    /// What the second part of such a buffer's handle points to, if that is a pair.
    pub(super) fn companion(&self, object: Object) -> Option<Companion> {
        match object.class {
            Class::Structured(Access::Append | Access::Consume) => Some(Companion::Counter),
            Class::Structured(Access::Write | Access::Ordered) if self.shader.names_counters => {
                Some(Companion::Counter)
            }
            Class::Bytes(Access::Write | Access::Ordered) if self.names_wide_atomics() => Some(Companion::WideView),
            _ => None,
        }
    }

    pub(crate) fn buffer_handle(&mut self, object: Object) -> TypeId {
        let block = Type::Struct(self.block(object));
        let block = self.b.module.types.intern(block);
        let pointer = self.pointer_to(block);
        let companion = match self.companion(object) {
            None => return pointer,
            Some(Companion::Counter) => self.counter_block(),
            Some(Companion::WideView) => self.wide_block(),
        };
        let parts = [pointer, self.pointer_to(companion)];
        self.b.module.types.pair(parts)
    }

    pub(super) fn pointer_to(&mut self, block: TypeId) -> TypeId {
        self.b.module.types.intern(Type::Pointer(StorageClass::StorageBuffer, block))
    }
}
