//! `layout(descriptor_heap)`: arrays of resources that have no binding, and all lie over one heap.

use spirv::{Dim, StorageClass};

use crate::check::glsl::Checker;
use crate::source::Span;
use crate::tree::Global;
use crate::types::{Image, Traits, Type};

impl Checker<'_> {
    /// Checks a variable or block that has `descriptor_heap` or `descriptor_stride`.
    pub(super) fn check_heap_declaration(&mut self, global: &Global, span: Span) {
        let (qualifiers, types) = (&global.qualifiers, &self.b.module.types);
        let is_buffer = matches!(global.storage, StorageClass::Uniform | StorageClass::StorageBuffer);
        let message = match types.get(types.innermost(global.ty)) {
            _ if !qualifiers.traits.has(Traits::DESCRIPTOR_HEAP) => "`descriptor_stride` needs `descriptor_heap`",
            _ if !self.options.target.is_vulkan() => "OpenGL does not have descriptor heaps",
            _ if qualifiers.set.is_some() || qualifiers.binding.is_some() => {
                "a resource in a descriptor heap has no set or binding"
            }
            Type::SampledImage(_) => "a descriptor heap has no combined samplers: declare textures and samplers apart",
            Type::Image(Image { dim: Dim::DimSubpassData, .. }) => {
                "a subpass input cannot be declared in a descriptor heap"
            }
            Type::Struct(_) if !is_buffer => NO_DESCRIPTOR,
            Type::Struct(_) | Type::Image(_) | Type::Sampler { .. } | Type::AccelerationStructure => {
                match types.get(global.ty) {
                    Type::Array { .. } => return,
                    _ => "a declaration with `descriptor_heap` must be an array",
                }
            }
            Type::Error => return,
            _ => NO_DESCRIPTOR,
        };
        self.error(span, message);
    }
}

const NO_DESCRIPTOR: &str =
    "only textures, images, samplers, acceleration structures and buffers lie in a descriptor heap";
