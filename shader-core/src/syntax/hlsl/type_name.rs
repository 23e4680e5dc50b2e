//! The names of the built-in types. They are not keywords: a declaration may hide them.

use spirv::Dim;

use crate::symbol::NameTable;

/// The type of a component. Of two operands, the one that comes later here decides the type of the result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Base {
    Bool,
    /// An integer without a suffix, which takes the type of what it meets.
    LiteralInt,
    Min12Int,
    Min16Int,
    Int16,
    Min16Uint,
    Uint16,
    Int,
    Uint,
    Int64,
    Uint64,
    LiteralFloat,
    Min10Float,
    Min16Float,
    Float16,
    /// `half` while it is 32 bits wide.
    Half,
    Float,
    Double,
}

/// `float`, `float1` and `float1x1` are three types.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rank {
    Scalar,
    Vector,
    Matrix,
}

/// A scalar, a vector, which has one row, or a matrix.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Numeric {
    pub(crate) base: Base,
    pub(crate) rank: Rank,
    pub(crate) rows: u8,
    pub(crate) columns: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Access {
    Read,
    Write,
    /// Written in the order of the primitives.
    Ordered,
    Append,
    Consume,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Texture {
    pub(crate) dim: Dim,
    pub(crate) arrayed: bool,
    pub(crate) multisampled: bool,
    pub(crate) access: Access,
    /// Whether its descriptor has a sampler too.
    pub(crate) combined: bool,
}

/// A family of built-in objects.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Class {
    /// Typed buffers and subpass inputs too.
    Texture(Texture),
    Sampler,
    ComparisonSampler,
    Structured(Access),
    Bytes(Access),
    ConstantBuffer,
    TextureBuffer,
    AccelerationStructure,
    RayQuery,
    InputPatch,
    OutputPatch,
    PointStream,
    LineStream,
    TriangleStream,
    BufferPointer,
}

/// The templates that spell out a type of SPIR-V.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Inline {
    Sized,
    Opaque,
    Constant,
    Literal,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BuiltInType {
    Void,
    String,
    Numeric(Numeric),
    Vector,
    Matrix,
    Object(Class),
    RayDesc,
    TriangleAttributes,
    Inline(Inline),
}

impl BuiltInType {
    pub(crate) fn from_name(name: &str) -> Option<Self> {
        if let Some(&known) = TYPE_NAMES.get_str(name) {
            return Some(known);
        }
        let (stem, rank, rows, columns) = match *name.as_bytes() {
            [.., rows @ b'1'..=b'4', b'x', columns @ b'1'..=b'4'] => (name.len() - 3, Rank::Matrix, rows, columns),
            [.., columns @ b'1'..=b'4'] => (name.len() - 1, Rank::Vector, b'1', columns),
            _ => return None,
        };
        let Self::Numeric(Numeric { base, .. }) = *TYPE_NAMES.get_str(&name[..stem])? else { return None };
        Some(Self::Numeric(Numeric { base, rank, rows: rows - b'0', columns: columns - b'0' }))
    }

    pub(crate) fn is_template(self) -> bool {
        match self {
            Self::Object(class) => !matches!(
                class,
                Class::Sampler | Class::ComparisonSampler | Class::Bytes(_) | Class::AccelerationStructure
            ),
            _ => matches!(self, Self::Vector | Self::Matrix | Self::Inline(_)),
        }
    }

    /// Whether its name is in the namespace `vk`.
    pub(crate) fn is_vulkan(self) -> bool {
        matches!(
            self,
            Self::Inline(_) | Self::Object(Class::BufferPointer | Class::Texture(Texture { combined: true, .. }))
        )
    }

    /// Its usual name, unless it is a vector or a matrix.
    pub(crate) fn name(self) -> &'static str {
        TYPE_NAMES.rows.iter().find(|row| row.1 == self).map_or("", |row| row.0)
    }

    pub(crate) fn names() -> impl Iterator<Item = &'static str> {
        TYPE_NAMES.rows.iter().filter(|row| !row.1.is_vulkan()).map(|row| row.0)
    }
}

const fn scalar(base: Base) -> BuiltInType {
    BuiltInType::Numeric(Numeric { base, rank: Rank::Scalar, rows: 1, columns: 1 })
}

const PLAIN: u8 = 0;
const ARRAY: u8 = 1;
const SAMPLES: u8 = 2;
const COMBINED: u8 = 4;

const fn texture(dim: Dim, form: u8, access: Access) -> BuiltInType {
    let (arrayed, multisampled) = (form & ARRAY != 0, form & SAMPLES != 0);
    BuiltInType::Object(Class::Texture(Texture { dim, arrayed, multisampled, access, combined: form & COMBINED != 0 }))
}

static TYPE_NAMES: NameTable<BuiltInType, 256> = {
    use Access::*;
    use BuiltInType::Object;
    use Dim::*;
    NameTable::new(&[
        ("void", BuiltInType::Void),
        ("string", BuiltInType::String),
        ("vector", BuiltInType::Vector),
        ("matrix", BuiltInType::Matrix),
        ("bool", scalar(Base::Bool)),
        ("int", scalar(Base::Int)),
        ("uint", scalar(Base::Uint)),
        ("dword", scalar(Base::Uint)),
        ("half", scalar(Base::Half)),
        ("float", scalar(Base::Float)),
        ("double", scalar(Base::Double)),
        ("min10float", scalar(Base::Min10Float)),
        ("min16float", scalar(Base::Min16Float)),
        ("min12int", scalar(Base::Min12Int)),
        ("min16int", scalar(Base::Min16Int)),
        ("min16uint", scalar(Base::Min16Uint)),
        ("int16_t", scalar(Base::Int16)),
        ("uint16_t", scalar(Base::Uint16)),
        ("int32_t", scalar(Base::Int)),
        ("uint32_t", scalar(Base::Uint)),
        ("int64_t", scalar(Base::Int64)),
        ("uint64_t", scalar(Base::Uint64)),
        ("float16_t", scalar(Base::Float16)),
        ("float32_t", scalar(Base::Float)),
        ("float64_t", scalar(Base::Double)),
        ("int8_t4_packed", scalar(Base::Uint)),
        ("uint8_t4_packed", scalar(Base::Uint)),
        ("RAY_FLAG", scalar(Base::Uint)),
        ("COMMITTED_STATUS", scalar(Base::Uint)),
        ("CANDIDATE_TYPE", scalar(Base::Uint)),
        ("Buffer", texture(DimBuffer, PLAIN, Read)),
        ("Texture1D", texture(Dim1D, PLAIN, Read)),
        ("Texture1DArray", texture(Dim1D, ARRAY, Read)),
        ("Texture2D", texture(Dim2D, PLAIN, Read)),
        ("Texture2DArray", texture(Dim2D, ARRAY, Read)),
        ("Texture2DMS", texture(Dim2D, SAMPLES, Read)),
        ("Texture2DMSArray", texture(Dim2D, SAMPLES | ARRAY, Read)),
        ("Texture3D", texture(Dim3D, PLAIN, Read)),
        ("TextureCube", texture(DimCube, PLAIN, Read)),
        ("TextureCubeArray", texture(DimCube, ARRAY, Read)),
        ("RWBuffer", texture(DimBuffer, PLAIN, Write)),
        ("RWTexture1D", texture(Dim1D, PLAIN, Write)),
        ("RWTexture1DArray", texture(Dim1D, ARRAY, Write)),
        ("RWTexture2D", texture(Dim2D, PLAIN, Write)),
        ("RWTexture2DArray", texture(Dim2D, ARRAY, Write)),
        ("RWTexture2DMS", texture(Dim2D, SAMPLES, Write)),
        ("RWTexture2DMSArray", texture(Dim2D, SAMPLES | ARRAY, Write)),
        ("RWTexture3D", texture(Dim3D, PLAIN, Write)),
        ("RasterizerOrderedBuffer", texture(DimBuffer, PLAIN, Ordered)),
        ("RasterizerOrderedTexture1D", texture(Dim1D, PLAIN, Ordered)),
        ("RasterizerOrderedTexture1DArray", texture(Dim1D, ARRAY, Ordered)),
        ("RasterizerOrderedTexture2D", texture(Dim2D, PLAIN, Ordered)),
        ("RasterizerOrderedTexture2DArray", texture(Dim2D, ARRAY, Ordered)),
        ("RasterizerOrderedTexture3D", texture(Dim3D, PLAIN, Ordered)),
        ("SubpassInput", texture(DimSubpassData, PLAIN, Read)),
        ("SubpassInputMS", texture(DimSubpassData, SAMPLES, Read)),
        ("SampledTexture1D", texture(Dim1D, COMBINED, Read)),
        ("SampledTexture1DArray", texture(Dim1D, COMBINED | ARRAY, Read)),
        ("SampledTexture2D", texture(Dim2D, COMBINED, Read)),
        ("SampledTexture2DArray", texture(Dim2D, COMBINED | ARRAY, Read)),
        ("SampledTexture2DMS", texture(Dim2D, COMBINED | SAMPLES, Read)),
        ("SampledTexture2DMSArray", texture(Dim2D, COMBINED | SAMPLES | ARRAY, Read)),
        ("SampledTexture3D", texture(Dim3D, COMBINED, Read)),
        ("SampledTextureCube", texture(DimCube, COMBINED, Read)),
        ("SampledTextureCubeArray", texture(DimCube, COMBINED | ARRAY, Read)),
        ("SamplerState", Object(Class::Sampler)),
        ("sampler", Object(Class::Sampler)),
        ("sampler1D", Object(Class::Sampler)),
        ("sampler2D", Object(Class::Sampler)),
        ("sampler3D", Object(Class::Sampler)),
        ("samplerCUBE", Object(Class::Sampler)),
        ("SamplerComparisonState", Object(Class::ComparisonSampler)),
        ("StructuredBuffer", Object(Class::Structured(Read))),
        ("RWStructuredBuffer", Object(Class::Structured(Write))),
        ("RasterizerOrderedStructuredBuffer", Object(Class::Structured(Ordered))),
        ("AppendStructuredBuffer", Object(Class::Structured(Append))),
        ("ConsumeStructuredBuffer", Object(Class::Structured(Consume))),
        ("ByteAddressBuffer", Object(Class::Bytes(Read))),
        ("RWByteAddressBuffer", Object(Class::Bytes(Write))),
        ("RasterizerOrderedByteAddressBuffer", Object(Class::Bytes(Ordered))),
        ("ConstantBuffer", Object(Class::ConstantBuffer)),
        ("TextureBuffer", Object(Class::TextureBuffer)),
        ("RaytracingAccelerationStructure", Object(Class::AccelerationStructure)),
        ("RayQuery", Object(Class::RayQuery)),
        ("InputPatch", Object(Class::InputPatch)),
        ("OutputPatch", Object(Class::OutputPatch)),
        ("PointStream", Object(Class::PointStream)),
        ("LineStream", Object(Class::LineStream)),
        ("TriangleStream", Object(Class::TriangleStream)),
        ("BufferPointer", Object(Class::BufferPointer)),
        ("SpirvType", BuiltInType::Inline(Inline::Sized)),
        ("SpirvOpaqueType", BuiltInType::Inline(Inline::Opaque)),
        ("integral_constant", BuiltInType::Inline(Inline::Constant)),
        ("Literal", BuiltInType::Inline(Inline::Literal)),
        ("RayDesc", BuiltInType::RayDesc),
        ("BuiltInTriangleIntersectionAttributes", BuiltInType::TriangleAttributes),
    ])
};
