//! Functions of textures, images and buffers.

use super::*;
use crate::check::glsl::builtin::texture::Sampling;
use crate::check::glsl::builtin::{cooperative, image};

const COUNTER: Param = Param(Form::Handle(Handle::AtomicCounter), Pointer);

const fn sampling(name: &'static str, feature: Feature) -> Row {
    (name, plain(VOID, &[], Texture(Sampling::of(name))).needs(feature))
}

/// An atomic instruction that floats do not have.
const fn integers(op: Op) -> [Op; 3] {
    [Op::Nop, op, op]
}

#[rustfmt::skip]
pub(super) const ROWS: &[Row] = &[
    // Textures
    sampling("texture", Always),
    sampling("textureProj", Always),
    sampling("textureLod", Always),
    sampling("textureOffset", Always),
    sampling("texelFetch", Always),
    sampling("texelFetchOffset", Always),
    sampling("textureProjOffset", Always),
    sampling("textureLodOffset", Always),
    sampling("textureProjLod", Always),
    sampling("textureProjLodOffset", Always),
    sampling("textureGrad", Always),
    sampling("textureGradOffset", Always),
    sampling("textureProjGrad", Always),
    sampling("textureProjGradOffset", Always),
    sampling("textureGather", TextureGather),
    sampling("textureGatherOffset", TextureGather),
    sampling("textureGatherOffsets", Shader5),
    sampling("sparseTextureARB", Sparse),
    sampling("sparseTextureLodARB", Sparse),
    sampling("sparseTextureOffsetARB", Sparse),
    sampling("sparseTexelFetchARB", Sparse),
    sampling("sparseTexelFetchOffsetARB", Sparse),
    sampling("sparseTextureLodOffsetARB", Sparse),
    sampling("sparseTextureGradARB", Sparse),
    sampling("sparseTextureGradOffsetARB", Sparse),
    sampling("sparseTextureGatherARB", Sparse),
    sampling("sparseTextureGatherOffsetARB", Sparse),
    sampling("sparseTextureGatherOffsetsARB", Sparse),
    sampling("textureClampARB", SparseClamp),
    sampling("textureOffsetClampARB", SparseClamp),
    sampling("textureGradClampARB", SparseClamp),
    sampling("textureGradOffsetClampARB", SparseClamp),
    sampling("sparseTextureClampARB", SparseClamp),
    sampling("sparseTextureOffsetClampARB", SparseClamp),
    sampling("sparseTextureGradClampARB", SparseClamp),
    sampling("sparseTextureGradOffsetClampARB", SparseClamp),
    ("sparseTexelsResidentARB", plain(BOOL, &[INT], Effect(Op::ImageSparseTexelsResident)).needs(Sparse)),
    ("textureSize", custom(image::size)),
    ("textureQueryLevels", custom(image::levels).needs(TextureQueryLevels)),
    ("textureSamples", custom(image::samples).needs(TextureSamples)),
    ("textureQueryLod", custom(image::level_of_detail).needs(TextureQueryLod).stages(DERIVING)),
    ("textureQueryLOD", custom(image::level_of_detail).needs(TextureQueryLod).stages(DERIVING)),
    // Images
    ("imageLoad", custom(image::load).needs(Images)),
    ("imageStore", custom(image::store).needs(Images)),
    ("imageSize", custom(image::size).needs(Images)),
    ("imageSamples", custom(image::samples).needs(TextureSamples)),
    ("sparseImageLoadARB", custom(image::load).needs(Sparse)),
    ("subpassLoad", custom(image::subpass_load).stages(Stages::FRAG)),
    // Atomics
    ("atomicAdd", plain(VOID, &[], Atomic([Op::AtomicFAddEXT, Op::AtomicIAdd, Op::AtomicIAdd])).needs(StorageBuffers)),
    ("atomicMin", plain(VOID, &[], Atomic([Op::AtomicFMinEXT, Op::AtomicSMin, Op::AtomicUMin])).needs(StorageBuffers)),
    ("atomicMax", plain(VOID, &[], Atomic([Op::AtomicFMaxEXT, Op::AtomicSMax, Op::AtomicUMax])).needs(StorageBuffers)),
    ("atomicAnd", plain(VOID, &[], Atomic(integers(Op::AtomicAnd))).needs(StorageBuffers)),
    ("atomicOr", plain(VOID, &[], Atomic(integers(Op::AtomicOr))).needs(StorageBuffers)),
    ("atomicXor", plain(VOID, &[], Atomic(integers(Op::AtomicXor))).needs(StorageBuffers)),
    ("atomicExchange", plain(VOID, &[], Atomic([Op::AtomicExchange; 3])).needs(StorageBuffers)),
    ("atomicCompSwap", plain(VOID, &[], Atomic(integers(Op::AtomicCompareExchange))).needs(StorageBuffers)),
    ("atomicLoad", plain(VOID, &[], Atomic([Op::AtomicLoad; 3])).needs(MemoryScopes)),
    ("atomicStore", plain(VOID, &[], Atomic([Op::AtomicStore; 3])).needs(MemoryScopes)),
    ("imageAtomicAdd", plain(VOID, &[], ImageAtomic([Op::AtomicFAddEXT, Op::AtomicIAdd, Op::AtomicIAdd])).needs(ImageAtomics)),
    ("imageAtomicMin", plain(VOID, &[], ImageAtomic([Op::AtomicFMinEXT, Op::AtomicSMin, Op::AtomicUMin])).needs(ImageAtomics)),
    ("imageAtomicMax", plain(VOID, &[], ImageAtomic([Op::AtomicFMaxEXT, Op::AtomicSMax, Op::AtomicUMax])).needs(ImageAtomics)),
    ("imageAtomicAnd", plain(VOID, &[], ImageAtomic(integers(Op::AtomicAnd))).needs(ImageAtomics)),
    ("imageAtomicOr", plain(VOID, &[], ImageAtomic(integers(Op::AtomicOr))).needs(ImageAtomics)),
    ("imageAtomicXor", plain(VOID, &[], ImageAtomic(integers(Op::AtomicXor))).needs(ImageAtomics)),
    ("imageAtomicExchange", plain(VOID, &[], ImageAtomic([Op::AtomicExchange; 3])).needs(ImageAtomics)),
    ("imageAtomicCompSwap", plain(VOID, &[], ImageAtomic(integers(Op::AtomicCompareExchange))).needs(ImageAtomics)),
    ("imageAtomicLoad", plain(VOID, &[], ImageAtomic([Op::AtomicLoad; 3])).needs(MemoryScopes)),
    ("imageAtomicStore", plain(VOID, &[], ImageAtomic([Op::AtomicStore; 3])).needs(MemoryScopes)),
    ("atomicCounter", plain(UINT, &[COUNTER], Counter(Op::AtomicLoad)).needs(AtomicCounters)),
    ("atomicCounterIncrement", plain(UINT, &[COUNTER], Counter(Op::AtomicIIncrement)).needs(AtomicCounters)),
    ("atomicCounterDecrement", plain(UINT, &[COUNTER], Counter(Op::AtomicIDecrement)).needs(AtomicCounters)),
    ("atomicCounterAdd", plain(UINT, &[COUNTER, UINT], Counter(Op::AtomicIAdd)).needs(Glsl460)),
    ("atomicCounterSubtract", plain(UINT, &[COUNTER, UINT], Counter(Op::AtomicISub)).needs(Glsl460)),
    ("atomicCounterMin", plain(UINT, &[COUNTER, UINT], Counter(Op::AtomicUMin)).needs(Glsl460)),
    ("atomicCounterMax", plain(UINT, &[COUNTER, UINT], Counter(Op::AtomicUMax)).needs(Glsl460)),
    ("atomicCounterAnd", plain(UINT, &[COUNTER, UINT], Counter(Op::AtomicAnd)).needs(Glsl460)),
    ("atomicCounterOr", plain(UINT, &[COUNTER, UINT], Counter(Op::AtomicOr)).needs(Glsl460)),
    ("atomicCounterXor", plain(UINT, &[COUNTER, UINT], Counter(Op::AtomicXor)).needs(Glsl460)),
    ("atomicCounterExchange", plain(UINT, &[COUNTER, UINT], Counter(Op::AtomicExchange)).needs(Glsl460)),
    ("atomicCounterCompSwap", plain(UINT, &[COUNTER, UINT, UINT], Counter(Op::AtomicCompareExchange)).needs(Glsl460)),
    ("atomicCounterAddARB", plain(UINT, &[COUNTER, UINT], Counter(Op::AtomicIAdd)).needs(ArbAtomicCounterOps)),
    ("atomicCounterSubtractARB", plain(UINT, &[COUNTER, UINT], Counter(Op::AtomicISub)).needs(ArbAtomicCounterOps)),
    ("atomicCounterMinARB", plain(UINT, &[COUNTER, UINT], Counter(Op::AtomicUMin)).needs(ArbAtomicCounterOps)),
    ("atomicCounterMaxARB", plain(UINT, &[COUNTER, UINT], Counter(Op::AtomicUMax)).needs(ArbAtomicCounterOps)),
    ("atomicCounterAndARB", plain(UINT, &[COUNTER, UINT], Counter(Op::AtomicAnd)).needs(ArbAtomicCounterOps)),
    ("atomicCounterOrARB", plain(UINT, &[COUNTER, UINT], Counter(Op::AtomicOr)).needs(ArbAtomicCounterOps)),
    ("atomicCounterXorARB", plain(UINT, &[COUNTER, UINT], Counter(Op::AtomicXor)).needs(ArbAtomicCounterOps)),
    ("atomicCounterExchangeARB", plain(UINT, &[COUNTER, UINT], Counter(Op::AtomicExchange)).needs(ArbAtomicCounterOps)),
    ("atomicCounterCompSwapARB", plain(UINT, &[COUNTER, UINT, UINT], Counter(Op::AtomicCompareExchange)).needs(ArbAtomicCounterOps)),
    // Cooperative matrices
    ("coopMatLoad", custom(cooperative::transfer).needs(CooperativeMatrix)),
    ("coopMatStore", custom(cooperative::transfer).needs(CooperativeMatrix)),
    ("coopMatMulAdd", custom(cooperative::multiply_add).needs(CooperativeMatrix)),
];
