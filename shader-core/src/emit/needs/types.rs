//! What types and storage classes need.

use spirv::{Capability, Dim, ImageFormat, StorageClass};

use crate::SpirvVersion;
use crate::emit::Emitter;
use crate::ir::Contents;
use crate::types::{Image, Scalar, Type, TypeId};

impl Emitter<'_> {
    pub(in crate::emit) fn require_for_scalar(&mut self, scalar: Scalar) {
        self.has_storage_floats |= scalar.is_storage_float();
        match scalar {
            Scalar::I64 | Scalar::U64 => self.require(Capability::Int64),
            Scalar::F64 => self.require(Capability::Float64),
            Scalar::BF16 => self.require(Capability::BFloat16TypeKHR),
            Scalar::F8E4M3 | Scalar::F8E5M2 => self.require(Capability::Float8EXT),
            _ => self.narrow_types.insert(Contents::of(scalar).only(Contents::NARROW)),
        }
    }

    pub(in crate::emit) fn require_for_cooperative_matrix(&mut self, scalar: Scalar) {
        self.require(Capability::CooperativeMatrixKHR);
        self.require_arithmetic_on(Contents::of(scalar));
        if scalar == Scalar::BF16 {
            self.require(Capability::BFloat16CooperativeMatrixKHR);
        } else if scalar.is_float8() {
            self.require(Capability::Float8CooperativeMatrixEXT);
        }
    }

    pub(in crate::emit) fn require_for_acceleration_structure(&mut self) {
        if !self.module.entry_points.iter().any(|entry| entry.stage.is_ray_tracing()) {
            self.require(Capability::RayQueryKHR);
        }
    }

    pub(in crate::emit) fn require_for_image(&mut self, image: Image) {
        use Capability::*;
        use ImageFormat::*;
        match image.dim {
            Dim::DimSubpassData => return self.require(InputAttachment),
            Dim::Dim1D => self.require(if image.storage { Image1D } else { Sampled1D }),
            Dim::DimRect => self.require(if image.storage { ImageRect } else { SampledRect }),
            Dim::DimBuffer => self.require(if image.storage { ImageBuffer } else { SampledBuffer }),
            Dim::DimCube if image.arrayed => {
                self.require(if image.storage { ImageCubeArray } else { SampledCubeArray })
            }
            _ => {}
        }
        if image.storage && image.multisampled {
            self.require(StorageImageMultisample);
            if image.arrayed {
                self.require(ImageMSArray);
            }
        }
        match image.format {
            R64ui | R64i => self.require(Int64ImageEXT),
            _ if matches!(image.texel, Scalar::I64 | Scalar::U64) => self.require(Int64ImageEXT),
            Unknown | Rgba32f | Rgba16f | R32f | Rgba8 | Rgba8Snorm | Rgba32i | Rgba16i | Rgba8i | R32i | Rgba32ui
            | Rgba16ui | Rgba8ui | R32ui => {}
            _ => self.require(StorageImageExtendedFormats),
        }
    }

    pub(in crate::emit) fn require_for_storage(&mut self, storage: StorageClass) {
        match storage {
            StorageClass::StorageBuffer if self.version < SpirvVersion::V1_3 => {
                self.requirements.add_extension("SPV_KHR_storage_buffer_storage_class");
            }
            StorageClass::AtomicCounter => self.require(Capability::AtomicStorage),
            StorageClass::PhysicalStorageBuffer => self.require(Capability::PhysicalStorageBufferAddresses),
            StorageClass::HitObjectAttributeEXT => self.require(Capability::ShaderInvocationReorderEXT),
            _ => {}
        }
    }

    /// `ty` is that of a descriptor that differs between invocations, or of a pointer to or into one.
    pub(in crate::emit) fn require_for_non_uniform(&mut self, ty: TypeId) {
        use Capability::*;
        let capability = match self.module.types.get(ty) {
            Type::Pointer(StorageClass::Uniform, _) => UniformBufferArrayNonUniformIndexing,
            Type::Pointer(StorageClass::StorageBuffer, _) => StorageBufferArrayNonUniformIndexing,
            Type::Pointer(StorageClass::UniformConstant, descriptor) => {
                return self.require_for_non_uniform(descriptor);
            }
            Type::Sampler { .. } => SampledImageArrayNonUniformIndexing,
            Type::Image(image) | Type::SampledImage(image) => match (image.dim, image.storage) {
                (Dim::DimSubpassData, _) => InputAttachmentArrayNonUniformIndexing,
                (Dim::DimBuffer, true) => StorageTexelBufferArrayNonUniformIndexing,
                (Dim::DimBuffer, false) => UniformTexelBufferArrayNonUniformIndexing,
                (_, true) => StorageImageArrayNonUniformIndexing,
                (_, false) => SampledImageArrayNonUniformIndexing,
            },
            _ => return,
        };
        self.require(capability);
    }

    /// `descriptor` is chosen from an array at run time. Like glslang and DXC, we leave out the four such
    /// capabilities of SPIR-V 1.0, which applications rarely enable and no driver asks for.
    pub(super) fn require_for_dynamic_index(&mut self, descriptor: TypeId) {
        let (Type::Image(image) | Type::SampledImage(image)) = self.module.types.get(descriptor) else { return };
        match (image.dim, image.storage) {
            (Dim::DimSubpassData, _) => self.require(Capability::InputAttachmentArrayDynamicIndexing),
            (Dim::DimBuffer, true) => self.require(Capability::StorageTexelBufferArrayDynamicIndexing),
            (Dim::DimBuffer, false) => self.require(Capability::UniformTexelBufferArrayDynamicIndexing),
            _ => {}
        }
    }
}
