//! The names of the built-in functions and constants.

use spirv::{BuiltIn, GlslStd450Op, GroupOperation, Op};

use super::atomic::Atomic;
use super::bits::BitFunction;
use super::componentwise::{Domain, Each, Split};
use super::linear::Linear;
use super::pointer::PointerFunction;
use super::ray::{self, Ray};
use super::stage::{self, Memory, StageFunction};
use super::tessellation::{Factors, Reduction};
use super::wave::Wave;
use crate::check::hlsl::inline_spirv::Operands;
use crate::check::hlsl::ty::Ty;
use crate::symbol::NameTable;
use crate::syntax::BinaryOp;
use crate::syntax::hlsl::Base;

pub(crate) enum Intrinsic {
    Constant(u32),
    Heap {
        of_samplers: bool,
    },
    /// With its number of arguments.
    Each(u8, Domain, Each),
    Split(Split),
    Linear(Linear),
    Bits(BitFunction),
    Atomic(Atomic),
    Wave(Wave),
    Ray(Ray),
    Factors(Factors),
    Stage(StageFunction),
    Pointer(PointerFunction),
    ExecutionMode(Operands),
}

const fn float(arity: u8, op: GlslStd450Op) -> Intrinsic {
    Intrinsic::Each(arity, Domain::Float, Each::Math([op; 3]))
}

const fn elementary(arity: u8, op: GlslStd450Op) -> Intrinsic {
    Intrinsic::Each(arity, Domain::NarrowFloat, Each::Math([op; 3]))
}

const fn derivative(op: Op) -> Intrinsic {
    Intrinsic::Each(1, Domain::NarrowFloat, Each::Derivative(op))
}

const fn barrier(memory: Memory, waits: bool) -> Intrinsic {
    Intrinsic::Stage(StageFunction::Barrier { memory, waits })
}

const fn ray_value(built_in: BuiltIn, ty: Ty, stages: &'static [crate::Stage]) -> Intrinsic {
    Intrinsic::Ray(Ray::Value(built_in, ty, stages))
}

const fn reduce(ops: [Op; 3]) -> Intrinsic {
    Intrinsic::Wave(Wave::Arithmetic(ops, GroupOperation::Reduce))
}

const fn prefix(ops: [Op; 3]) -> Intrinsic {
    Intrinsic::Wave(Wave::Arithmetic(ops, GroupOperation::ExclusiveScan))
}

const fn multi_prefix(ops: [Op; 3]) -> Intrinsic {
    Intrinsic::Wave(Wave::Arithmetic(ops, super::wave::PARTITIONED_SCAN))
}

// For floats, signed integers and unsigned integers. Floats have no bitwise operations.
const SUM: [Op; 3] = [Op::GroupNonUniformFAdd, Op::GroupNonUniformIAdd, Op::GroupNonUniformIAdd];
const PRODUCT: [Op; 3] = [Op::GroupNonUniformFMul, Op::GroupNonUniformIMul, Op::GroupNonUniformIMul];
const AND: [Op; 3] = [Op::Nop, Op::GroupNonUniformBitwiseAnd, Op::GroupNonUniformBitwiseAnd];
const OR: [Op; 3] = [Op::Nop, Op::GroupNonUniformBitwiseOr, Op::GroupNonUniformBitwiseOr];
const XOR: [Op; 3] = [Op::Nop, Op::GroupNonUniformBitwiseXor, Op::GroupNonUniformBitwiseXor];

const FLOAT3: Ty = Ty::vector(Base::Float, 3);
const UINT3: Ty = Ty::vector(Base::Uint, 3);
const FLOAT3X4: Ty = Ty::matrix(Base::Float, 3, 4);
const FLOAT4X3: Ty = Ty::matrix(Base::Float, 4, 3);

pub(crate) static GLOBAL: NameTable<Intrinsic, 512> = {
    use BitFunction as B;
    use GlslStd450Op as M;
    use Intrinsic as I;
    use StageFunction as S;
    NameTable::new(&[
        ("abs", I::Each(1, Domain::Number, Each::Abs)),
        ("acos", elementary(1, M::Acos)),
        ("and", I::Each(2, Domain::Bool, Each::Operator(BinaryOp::And))),
        ("asin", elementary(1, M::Asin)),
        ("atan", elementary(1, M::Atan)),
        ("atan2", elementary(2, M::Atan2)),
        ("ceil", float(1, M::Ceil)),
        ("clamp", I::Each(3, Domain::Number, Each::Math([M::FClamp, M::SClamp, M::UClamp]))),
        ("cos", elementary(1, M::Cos)),
        ("cosh", elementary(1, M::Cosh)),
        ("ddx", derivative(Op::DPdx)),
        ("ddx_coarse", derivative(Op::DPdxCoarse)),
        ("ddx_fine", derivative(Op::DPdxFine)),
        ("ddy", derivative(Op::DPdy)),
        ("ddy_coarse", derivative(Op::DPdyCoarse)),
        ("ddy_fine", derivative(Op::DPdyFine)),
        ("degrees", elementary(1, M::Degrees)),
        ("exp", elementary(1, M::Exp)),
        ("exp2", elementary(1, M::Exp2)),
        ("floor", float(1, M::Floor)),
        ("fma", float(3, M::Fma)),
        ("fmod", I::Each(2, Domain::Float, Each::Operator(BinaryOp::Remainder))),
        ("frac", float(1, M::Fract)),
        ("fwidth", derivative(Op::Fwidth)),
        ("isfinite", I::Each(1, Domain::Float, Each::IsFinite)),
        ("isinf", I::Each(1, Domain::Float, Each::Test(Op::IsInf))),
        ("isnan", I::Each(1, Domain::Float, Each::Test(Op::IsNan))),
        ("isnormal", I::Each(1, Domain::Float, Each::IsNormal)),
        ("ldexp", I::Each(2, Domain::NarrowFloat, Each::Ldexp)),
        ("lerp", float(3, M::FMix)),
        ("log", elementary(1, M::Log)),
        ("log10", I::Each(1, Domain::NarrowFloat, Each::Log10)),
        ("log2", elementary(1, M::Log2)),
        ("mad", I::Each(3, Domain::Number, Each::Mad)),
        ("max", I::Each(2, Domain::Number, Each::Math([M::NMax, M::SMax, M::UMax]))),
        ("min", I::Each(2, Domain::Number, Each::Math([M::NMin, M::SMin, M::UMin]))),
        ("or", I::Each(2, Domain::Bool, Each::Operator(BinaryOp::Or))),
        ("pow", elementary(2, M::Pow)),
        ("radians", elementary(1, M::Radians)),
        ("rcp", I::Each(1, Domain::Float, Each::Reciprocal)),
        ("round", float(1, M::RoundEven)),
        ("rsqrt", float(1, M::InverseSqrt)),
        ("saturate", I::Each(1, Domain::Float, Each::Saturate)),
        ("sign", I::Each(1, Domain::Number, Each::Sign)),
        ("sin", elementary(1, M::Sin)),
        ("sinh", elementary(1, M::Sinh)),
        ("smoothstep", float(3, M::SmoothStep)),
        ("sqrt", float(1, M::Sqrt)),
        ("step", float(2, M::Step)),
        ("tan", elementary(1, M::Tan)),
        ("tanh", elementary(1, M::Tanh)),
        ("trunc", float(1, M::Trunc)),
        ("frexp", I::Split(Split::Frexp)),
        ("modf", I::Split(Split::Modf)),
        ("sincos", I::Split(Split::SinCos)),
        // Vectors and matrices.
        ("all", I::Linear(Linear::Reduce(Op::All))),
        ("any", I::Linear(Linear::Reduce(Op::Any))),
        ("cross", I::Linear(Linear::Cross)),
        ("determinant", I::Linear(Linear::Determinant)),
        ("distance", I::Linear(Linear::Measure(2, M::Distance))),
        ("dot", I::Linear(Linear::Dot)),
        ("dot2add", I::Linear(Linear::Dot2Add)),
        ("dst", I::Linear(Linear::Dst)),
        ("faceforward", I::Linear(Linear::Direction(3, M::FaceForward))),
        ("length", I::Linear(Linear::Measure(1, M::Length))),
        ("lit", I::Linear(Linear::Lit)),
        ("mul", I::Linear(Linear::Mul)),
        ("normalize", I::Linear(Linear::Direction(1, M::Normalize))),
        ("reflect", I::Linear(Linear::Direction(2, M::Reflect))),
        ("refract", I::Linear(Linear::Refract)),
        ("select", I::Linear(Linear::Select)),
        ("transpose", I::Linear(Linear::Transpose)),
        // Bits.
        ("asdouble", I::Bits(B::AsDouble)),
        ("asfloat", I::Bits(B::As(Base::Float))),
        ("asfloat16", I::Bits(B::As(Base::Float16))),
        ("asint", I::Bits(B::As(Base::Int))),
        ("asint16", I::Bits(B::As(Base::Int16))),
        ("asuint", I::Bits(B::As(Base::Uint))),
        ("asuint16", I::Bits(B::As(Base::Uint16))),
        ("countbits", I::Bits(B::Count)),
        ("firstbithigh", I::Bits(B::Highest)),
        ("firstbitlow", I::Bits(B::Lowest)),
        ("reversebits", I::Bits(B::Reverse)),
        ("f16tof32", I::Bits(B::FromHalf)),
        ("f32tof16", I::Bits(B::ToHalf)),
        ("D3DCOLORtoUBYTE4", I::Bits(B::ColorToBytes)),
        ("AddUint64", I::Bits(B::AddWide)),
        ("msad4", I::Bits(B::Msad)),
        ("dot4add_i8packed", I::Bits(B::DotPacked(Base::Int))),
        ("dot4add_u8packed", I::Bits(B::DotPacked(Base::Uint))),
        ("pack_s8", I::Bits(B::Pack(None))),
        ("pack_u8", I::Bits(B::Pack(None))),
        ("pack_clamp_s8", I::Bits(B::Pack(Some(-128)))),
        ("pack_clamp_u8", I::Bits(B::Pack(Some(0)))),
        ("unpack_s8s16", I::Bits(B::Unpack(Base::Int16))),
        ("unpack_s8s32", I::Bits(B::Unpack(Base::Int))),
        ("unpack_u8u16", I::Bits(B::Unpack(Base::Uint16))),
        ("unpack_u8u32", I::Bits(B::Unpack(Base::Uint))),
        // Atomics. A byte address buffer has these as methods.
        ("InterlockedAdd", I::Atomic(Atomic::Change(Op::AtomicIAdd, Op::AtomicIAdd))),
        ("InterlockedAnd", I::Atomic(Atomic::Change(Op::AtomicAnd, Op::AtomicAnd))),
        ("InterlockedOr", I::Atomic(Atomic::Change(Op::AtomicOr, Op::AtomicOr))),
        ("InterlockedXor", I::Atomic(Atomic::Change(Op::AtomicXor, Op::AtomicXor))),
        ("InterlockedMin", I::Atomic(Atomic::Change(Op::AtomicSMin, Op::AtomicUMin))),
        ("InterlockedMax", I::Atomic(Atomic::Change(Op::AtomicSMax, Op::AtomicUMax))),
        ("InterlockedExchange", I::Atomic(Atomic::Change(Op::AtomicExchange, Op::AtomicExchange))),
        ("InterlockedCompareExchange", I::Atomic(Atomic::Compare { gives_original: true, of_floats: false })),
        ("InterlockedCompareStore", I::Atomic(Atomic::Compare { gives_original: false, of_floats: false })),
        (
            "InterlockedCompareExchangeFloatBitwise",
            I::Atomic(Atomic::Compare { gives_original: true, of_floats: true }),
        ),
        ("InterlockedCompareStoreFloatBitwise", I::Atomic(Atomic::Compare { gives_original: false, of_floats: true })),
        // Waves and quads.
        ("WaveIsFirstLane", I::Wave(Wave::IsFirst)),
        ("WaveGetLaneCount", I::Wave(Wave::Value(BuiltIn::SubgroupSize))),
        ("WaveGetLaneIndex", I::Wave(Wave::Value(BuiltIn::SubgroupLocalInvocationId))),
        ("GetGroupWaveCount", I::Wave(Wave::Value(BuiltIn::NumSubgroups))),
        ("GetGroupWaveIndex", I::Wave(Wave::Value(BuiltIn::SubgroupId))),
        ("WaveActiveAnyTrue", I::Wave(Wave::Vote(Op::GroupNonUniformAny))),
        ("WaveActiveAllTrue", I::Wave(Wave::Vote(Op::GroupNonUniformAll))),
        ("WaveActiveBallot", I::Wave(Wave::Ballot)),
        ("WaveActiveAllEqual", I::Wave(Wave::AllEqual)),
        // glslang's name for it on a `bool`.
        ("WaveActiveAllEqualBool", I::Wave(Wave::AllEqual)),
        ("WaveActiveCountBits", I::Wave(Wave::CountBits(GroupOperation::Reduce))),
        ("WavePrefixCountBits", I::Wave(Wave::CountBits(GroupOperation::ExclusiveScan))),
        ("WaveMultiPrefixCountBits", I::Wave(Wave::CountBitsAmong)),
        ("WaveActiveSum", reduce(SUM)),
        ("WaveActiveProduct", reduce(PRODUCT)),
        ("WaveActiveBitAnd", reduce(AND)),
        ("WaveActiveBitOr", reduce(OR)),
        ("WaveActiveBitXor", reduce(XOR)),
        ("WaveActiveMin", reduce([Op::GroupNonUniformFMin, Op::GroupNonUniformSMin, Op::GroupNonUniformUMin])),
        ("WaveActiveMax", reduce([Op::GroupNonUniformFMax, Op::GroupNonUniformSMax, Op::GroupNonUniformUMax])),
        ("WavePrefixSum", prefix(SUM)),
        ("WavePrefixProduct", prefix(PRODUCT)),
        ("WaveMultiPrefixSum", multi_prefix(SUM)),
        ("WaveMultiPrefixProduct", multi_prefix(PRODUCT)),
        ("WaveMultiPrefixBitAnd", multi_prefix(AND)),
        ("WaveMultiPrefixBitOr", multi_prefix(OR)),
        ("WaveMultiPrefixBitXor", multi_prefix(XOR)),
        ("WaveMatch", I::Wave(Wave::Match)),
        ("WaveReadLaneFirst", I::Wave(Wave::ReadFirst)),
        ("WaveReadLaneAt", I::Wave(Wave::ReadAt)),
        ("QuadReadLaneAt", I::Wave(Wave::QuadReadAt)),
        ("QuadReadAcrossX", I::Wave(Wave::QuadSwap(0))),
        ("QuadReadAcrossY", I::Wave(Wave::QuadSwap(1))),
        ("QuadReadAcrossDiagonal", I::Wave(Wave::QuadSwap(2))),
        ("QuadAny", I::Wave(Wave::QuadVote(BinaryOp::Or))),
        ("QuadAll", I::Wave(Wave::QuadVote(BinaryOp::And))),
        // What talks to the pipeline.
        ("AllMemoryBarrier", barrier(Memory::All, false)),
        ("AllMemoryBarrierWithGroupSync", barrier(Memory::All, true)),
        ("DeviceMemoryBarrier", barrier(Memory::Device, false)),
        ("DeviceMemoryBarrierWithGroupSync", barrier(Memory::Device, true)),
        ("GroupMemoryBarrier", barrier(Memory::Group, false)),
        ("GroupMemoryBarrierWithGroupSync", barrier(Memory::Group, true)),
        ("Barrier", I::Stage(S::BarrierWithFlags)),
        ("UAV_MEMORY", I::Constant(stage::UAV_MEMORY)),
        ("GROUP_SHARED_MEMORY", I::Constant(stage::GROUP_SHARED_MEMORY)),
        ("ALL_MEMORY", I::Constant(0xf)),
        ("GROUP_SYNC", I::Constant(stage::GROUP_SYNC)),
        ("GROUP_SCOPE", I::Constant(0x2)),
        ("DEVICE_SCOPE", I::Constant(stage::DEVICE_SCOPE)),
        ("CheckAccessFullyMapped", I::Stage(S::IsMapped)),
        ("clip", I::Stage(S::Clip)),
        ("DebugBreak", I::Stage(S::DebugBreak)),
        ("DispatchMesh", I::Stage(S::DispatchMesh)),
        ("EvaluateAttributeAtSample", I::Stage(S::Interpolate(M::InterpolateAtSample))),
        ("EvaluateAttributeCentroid", I::Stage(S::Interpolate(M::InterpolateAtCentroid))),
        ("EvaluateAttributeSnapped", I::Stage(S::Interpolate(M::InterpolateAtOffset))),
        ("GetAttributeAtVertex", I::Stage(S::AtVertex)),
        ("IsHelperLane", I::Stage(S::IsHelper)),
        ("NonUniformResourceIndex", I::Stage(S::NonUniform)),
        ("printf", I::Stage(S::Printf)),
        ("SetMeshOutputCounts", I::Stage(S::SetMeshOutputs)),
        ("ResourceDescriptorHeap", I::Heap { of_samplers: false }),
        ("SamplerDescriptorHeap", I::Heap { of_samplers: true }),
        // Tessellation factors.
        ("ProcessIsolineTessFactors", I::Factors(Factors::Isoline)),
        ("ProcessTriTessFactorsAvg", I::Factors(Factors::Triangle(Reduction::Average))),
        ("ProcessTriTessFactorsMax", I::Factors(Factors::Triangle(Reduction::Greatest))),
        ("ProcessTriTessFactorsMin", I::Factors(Factors::Triangle(Reduction::Least))),
        ("ProcessQuadTessFactorsAvg", I::Factors(Factors::Quad(Reduction::Average))),
        ("ProcessQuadTessFactorsMax", I::Factors(Factors::Quad(Reduction::Greatest))),
        ("ProcessQuadTessFactorsMin", I::Factors(Factors::Quad(Reduction::Least))),
        ("Process2DQuadTessFactorsAvg", I::Factors(Factors::QuadByAxis(Reduction::Average))),
        ("Process2DQuadTessFactorsMax", I::Factors(Factors::QuadByAxis(Reduction::Greatest))),
        ("Process2DQuadTessFactorsMin", I::Factors(Factors::QuadByAxis(Reduction::Least))),
        // Rays.
        ("TraceRay", I::Ray(Ray::Trace)),
        ("CallShader", I::Ray(Ray::CallShader)),
        ("ReportHit", I::Ray(Ray::ReportHit)),
        ("IgnoreHit", I::Ray(Ray::End(Op::IgnoreIntersectionKHR))),
        ("AcceptHitAndEndSearch", I::Ray(Ray::End(Op::TerminateRayKHR))),
        ("DispatchRaysIndex", ray_value(BuiltIn::LaunchIdKHR, UINT3, ray::ALL)),
        ("DispatchRaysDimensions", ray_value(BuiltIn::LaunchSizeKHR, UINT3, ray::ALL)),
        ("WorldRayOrigin", ray_value(BuiltIn::WorldRayOriginKHR, FLOAT3, ray::WITH_RAY)),
        ("WorldRayDirection", ray_value(BuiltIn::WorldRayDirectionKHR, FLOAT3, ray::WITH_RAY)),
        ("RayTMin", ray_value(BuiltIn::RayTminKHR, Ty::FLOAT, ray::WITH_RAY)),
        ("RayTCurrent", ray_value(BuiltIn::RayTmaxKHR, Ty::FLOAT, ray::WITH_RAY)),
        ("RayFlags", ray_value(BuiltIn::IncomingRayFlagsKHR, Ty::UINT, ray::WITH_RAY)),
        ("InstanceIndex", ray_value(BuiltIn::InstanceId, Ty::UINT, ray::WITH_OBJECT)),
        ("InstanceID", ray_value(BuiltIn::InstanceCustomIndexKHR, Ty::UINT, ray::WITH_OBJECT)),
        ("GeometryIndex", ray_value(BuiltIn::RayGeometryIndexKHR, Ty::UINT, ray::WITH_OBJECT)),
        ("PrimitiveIndex", ray_value(BuiltIn::PrimitiveId, Ty::UINT, ray::WITH_OBJECT)),
        ("ObjectRayOrigin", ray_value(BuiltIn::ObjectRayOriginKHR, FLOAT3, ray::WITH_OBJECT)),
        ("ObjectRayDirection", ray_value(BuiltIn::ObjectRayDirectionKHR, FLOAT3, ray::WITH_OBJECT)),
        ("ObjectToWorld", ray_value(BuiltIn::ObjectToWorldKHR, FLOAT3X4, ray::WITH_OBJECT)),
        ("ObjectToWorld3x4", ray_value(BuiltIn::ObjectToWorldKHR, FLOAT3X4, ray::WITH_OBJECT)),
        ("ObjectToWorld4x3", ray_value(BuiltIn::ObjectToWorldKHR, FLOAT4X3, ray::WITH_OBJECT)),
        ("WorldToObject", ray_value(BuiltIn::WorldToObjectKHR, FLOAT3X4, ray::WITH_OBJECT)),
        ("WorldToObject3x4", ray_value(BuiltIn::WorldToObjectKHR, FLOAT3X4, ray::WITH_OBJECT)),
        ("WorldToObject4x3", ray_value(BuiltIn::WorldToObjectKHR, FLOAT4X3, ray::WITH_OBJECT)),
        ("HitKind", ray_value(BuiltIn::HitKindKHR, Ty::UINT, ray::WITH_HIT)),
        ("RAY_FLAG_NONE", I::Constant(0)),
        ("RAY_FLAG_FORCE_OPAQUE", I::Constant(0x1)),
        ("RAY_FLAG_FORCE_NON_OPAQUE", I::Constant(0x2)),
        ("RAY_FLAG_ACCEPT_FIRST_HIT_AND_END_SEARCH", I::Constant(0x4)),
        ("RAY_FLAG_SKIP_CLOSEST_HIT_SHADER", I::Constant(0x8)),
        ("RAY_FLAG_CULL_BACK_FACING_TRIANGLES", I::Constant(0x10)),
        ("RAY_FLAG_CULL_FRONT_FACING_TRIANGLES", I::Constant(0x20)),
        ("RAY_FLAG_CULL_OPAQUE", I::Constant(0x40)),
        ("RAY_FLAG_CULL_NON_OPAQUE", I::Constant(0x80)),
        ("RAY_FLAG_SKIP_TRIANGLES", I::Constant(0x100)),
        ("RAY_FLAG_SKIP_PROCEDURAL_PRIMITIVES", I::Constant(0x200)),
        ("COMMITTED_NOTHING", I::Constant(0)),
        ("COMMITTED_TRIANGLE_HIT", I::Constant(1)),
        ("COMMITTED_PROCEDURAL_PRIMITIVE_HIT", I::Constant(2)),
        ("CANDIDATE_NON_OPAQUE_TRIANGLE", I::Constant(0)),
        ("CANDIDATE_PROCEDURAL_PRIMITIVE", I::Constant(1)),
        ("HIT_KIND_TRIANGLE_FRONT_FACE", I::Constant(0xfe)),
        ("HIT_KIND_TRIANGLE_BACK_FACE", I::Constant(0xff)),
    ])
};

/// The names in the namespace `vk`.
pub(crate) static VULKAN: NameTable<Intrinsic, 32> = NameTable::new(&[
    ("CrossDeviceScope", Intrinsic::Constant(0)),
    ("DeviceScope", Intrinsic::Constant(1)),
    ("WorkgroupScope", Intrinsic::Constant(2)),
    ("SubgroupScope", Intrinsic::Constant(3)),
    ("InvocationScope", Intrinsic::Constant(4)),
    ("QueueFamilyScope", Intrinsic::Constant(5)),
    ("ReadClock", Intrinsic::Stage(StageFunction::ReadClock)),
    ("ext_execution_mode", Intrinsic::ExecutionMode(Operands::Literals)),
    ("ext_execution_mode_id", Intrinsic::ExecutionMode(Operands::Ids)),
    ("RawBufferLoad", Intrinsic::Pointer(PointerFunction::Load)),
    ("RawBufferStore", Intrinsic::Pointer(PointerFunction::Store)),
    ("static_pointer_cast", Intrinsic::Pointer(PointerFunction::StaticCast)),
    ("reinterpret_pointer_cast", Intrinsic::Pointer(PointerFunction::ReinterpretCast)),
]);
