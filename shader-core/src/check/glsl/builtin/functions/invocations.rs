//! Functions that concern other invocations or the pipeline.

use spirv::{GroupOperation, Scope};

use super::*;
use crate::check::glsl::builtin::barrier::{ALL_MEMORY, BUFFERS, COUNTERS, IMAGES, SHARED};
use crate::check::glsl::builtin::{interpolation, subgroup};

const FIXED_INT: Param = INT.mode(Constant);
const FIXED_UINT: Param = UINT.mode(Constant);

/// The types that a subgroup can reduce in some way, and its instruction for floats, signed and unsigned integers and
/// `bool`s.
type Reduction = (Family, [Op; 4]);

const ADD: Reduction = arithmetic(Op::GroupNonUniformFAdd, Op::GroupNonUniformIAdd, Op::GroupNonUniformIAdd);
const MUL: Reduction = arithmetic(Op::GroupNonUniformFMul, Op::GroupNonUniformIMul, Op::GroupNonUniformIMul);
const MIN: Reduction = arithmetic(Op::GroupNonUniformFMin, Op::GroupNonUniformSMin, Op::GroupNonUniformUMin);
const MAX: Reduction = arithmetic(Op::GroupNonUniformFMax, Op::GroupNonUniformSMax, Op::GroupNonUniformUMax);
const AND: Reduction = bitwise(Op::GroupNonUniformBitwiseAnd, Op::GroupNonUniformLogicalAnd);
const OR: Reduction = bitwise(Op::GroupNonUniformBitwiseOr, Op::GroupNonUniformLogicalOr);
const XOR: Reduction = bitwise(Op::GroupNonUniformBitwiseXor, Op::GroupNonUniformLogicalXor);

const fn arithmetic(float: Op, signed: Op, unsigned: Op) -> Reduction {
    (NUMBER, [float, signed, unsigned, Op::Nop])
}

const fn bitwise(integer: Op, logical: Op) -> Reduction {
    (INTEGER.or(LOGICAL), [Op::Nop, integer, integer, logical])
}

const fn reduction((family, ops): Reduction, operation: GroupOperation) -> Signature {
    match operation {
        GroupOperation::ClusteredReduce => {
            generic(family, T, &[T, FIXED_UINT], Reduce(ops, operation)).needs(SubgroupClustered)
        }
        GroupOperation::Reduce | GroupOperation::InclusiveScan | GroupOperation::ExclusiveScan => {
            generic(family, T, &[T], Reduce(ops, operation)).needs(SubgroupArithmetic)
        }
        _ => generic(family, T, &[T, UVEC4], Reduce(ops, operation)).needs(SubgroupPartitioned),
    }
}

const fn fence(scope: Scope, semantics: u32) -> Signature {
    plain(VOID, &[], Barrier(None, scope as u32, semantics)).needs(Images)
}

const fn interpolation(parameters: &'static [Param]) -> Signature {
    generic(NARROW_FLOAT, T, parameters, Special(interpolation::at_position))
        .needs(SampleInterpolation)
        .stages(Stages::FRAG)
}

#[rustfmt::skip]
pub(super) const ROWS: &[Row] = &[
    // Fragments
    ("dFdx", generic(NARROW_FLOAT, T, &[T], Derivative(Op::DPdx)).stages(DERIVING)),
    ("dFdxFine", generic(NARROW_FLOAT, T, &[T], Derivative(Op::DPdxFine)).stages(DERIVING).needs(DerivativeControl)),
    ("dFdxCoarse", generic(NARROW_FLOAT, T, &[T], Derivative(Op::DPdxCoarse)).stages(DERIVING).needs(DerivativeControl)),
    ("dFdy", generic(NARROW_FLOAT, T, &[T], Derivative(Op::DPdy)).stages(DERIVING)),
    ("dFdyFine", generic(NARROW_FLOAT, T, &[T], Derivative(Op::DPdyFine)).stages(DERIVING).needs(DerivativeControl)),
    ("dFdyCoarse", generic(NARROW_FLOAT, T, &[T], Derivative(Op::DPdyCoarse)).stages(DERIVING).needs(DerivativeControl)),
    ("fwidth", generic(NARROW_FLOAT, T, &[T], Derivative(Op::Fwidth)).stages(DERIVING)),
    ("fwidthFine", generic(NARROW_FLOAT, T, &[T], Derivative(Op::FwidthFine)).stages(DERIVING).needs(DerivativeControl)),
    ("fwidthCoarse", generic(NARROW_FLOAT, T, &[T], Derivative(Op::FwidthCoarse)).stages(DERIVING).needs(DerivativeControl)),
    ("interpolateAtCentroid", interpolation(&[T.mode(Pointer)])),
    ("interpolateAtSample", interpolation(&[T.mode(Pointer), INT])),
    ("interpolateAtOffset", interpolation(&[T.mode(Pointer), VEC2])),
    ("helperInvocationEXT", plain(BOOL, &[], Effect(Op::IsHelperInvocationEXT)).needs(Demote).stages(Stages::FRAG)),
    ("beginInvocationInterlockARB", plain(VOID, &[], Special(barrier::interlock)).needs(Interlock).stages(Stages::FRAG)),
    ("endInvocationInterlockARB", plain(VOID, &[], Special(barrier::interlock)).needs(Interlock).stages(Stages::FRAG)),
    // Primitives
    ("EmitVertex", plain(VOID, &[], Effect(Op::EmitVertex)).stages(Stages::GEOM)),
    ("EndPrimitive", plain(VOID, &[], Effect(Op::EndPrimitive)).stages(Stages::GEOM)),
    ("EmitStreamVertex", plain(VOID, &[FIXED_INT], Effect(Op::EmitStreamVertex)).needs(Desktop).stages(Stages::GEOM)),
    ("EndStreamPrimitive", plain(VOID, &[FIXED_INT], Effect(Op::EndStreamPrimitive)).needs(Desktop).stages(Stages::GEOM)),
    ("SetMeshOutputsEXT", plain(VOID, &[UINT, UINT], Effect(Op::SetMeshOutputsEXT)).needs(Mesh).stages(Stages::MESH)),
    ("EmitMeshTasksEXT", plain(VOID, &[UINT, UINT, UINT], Special(barrier::emit_mesh_tasks)).needs(Mesh).stages(Stages::TASK)),
    // Barriers
    ("barrier", plain(VOID, &[], Special(barrier::control)).stages(Stages::WORKGROUP.with(Stages::TESC))),
    ("controlBarrier", plain(VOID, &[FIXED_INT; 4], Special(barrier::explicit)).needs(MemoryScopes)),
    ("memoryBarrier", fence(Scope::Device, ALL_MEMORY)),
    ("memoryBarrier", plain(VOID, &[FIXED_INT; 3], Special(barrier::explicit)).needs(MemoryScopes)),
    ("memoryBarrierAtomicCounter", fence(Scope::Device, COUNTERS)),
    ("memoryBarrierBuffer", fence(Scope::Device, BUFFERS)),
    ("memoryBarrierImage", fence(Scope::Device, IMAGES)),
    ("memoryBarrierShared", fence(Scope::Device, SHARED).stages(Stages::WORKGROUP)),
    ("groupMemoryBarrier", fence(Scope::Workgroup, ALL_MEMORY).stages(Stages::WORKGROUP)),
    ("subgroupBarrier", plain(VOID, &[], Barrier(Some(Scope::Subgroup as u32), Scope::Subgroup as u32, ALL_MEMORY)).needs(SubgroupBasic)),
    ("subgroupMemoryBarrier", fence(Scope::Subgroup, ALL_MEMORY).needs(SubgroupBasic)),
    ("subgroupMemoryBarrierBuffer", fence(Scope::Subgroup, BUFFERS).needs(SubgroupBasic)),
    ("subgroupMemoryBarrierImage", fence(Scope::Subgroup, IMAGES).needs(SubgroupBasic)),
    ("subgroupMemoryBarrierShared", fence(Scope::Subgroup, SHARED).needs(SubgroupBasic).stages(Stages::WORKGROUP)),
    // Subgroups
    ("subgroupElect", plain(BOOL, &[], Group(Op::GroupNonUniformElect)).needs(SubgroupBasic)),
    ("subgroupAll", plain(BOOL, &[BOOL], Group(Op::GroupNonUniformAll)).needs(SubgroupVote)),
    ("subgroupAny", plain(BOOL, &[BOOL], Group(Op::GroupNonUniformAny)).needs(SubgroupVote)),
    ("subgroupAllEqual", generic(ANY, BOOL, &[T], Group(Op::GroupNonUniformAllEqual)).needs(SubgroupVote)),
    ("subgroupBroadcast", generic(ANY, T, &[T, UINT], Group(Op::GroupNonUniformBroadcast)).needs(SubgroupBallot)),
    ("subgroupBroadcastFirst", generic(ANY, T, &[T], Group(Op::GroupNonUniformBroadcastFirst)).needs(SubgroupBallot)),
    ("subgroupBallot", plain(UVEC4, &[BOOL], Group(Op::GroupNonUniformBallot)).needs(SubgroupBallot)),
    ("subgroupInverseBallot", plain(BOOL, &[UVEC4], Group(Op::GroupNonUniformInverseBallot)).needs(SubgroupBallot)),
    ("subgroupBallotBitExtract", plain(BOOL, &[UVEC4, UINT], Group(Op::GroupNonUniformBallotBitExtract)).needs(SubgroupBallot)),
    ("subgroupBallotBitCount", plain(UINT, &[UVEC4], Reduce([Op::GroupNonUniformBallotBitCount; 4], GroupOperation::Reduce)).needs(SubgroupBallot)),
    ("subgroupBallotInclusiveBitCount", plain(UINT, &[UVEC4], Reduce([Op::GroupNonUniformBallotBitCount; 4], GroupOperation::InclusiveScan)).needs(SubgroupBallot)),
    ("subgroupBallotExclusiveBitCount", plain(UINT, &[UVEC4], Reduce([Op::GroupNonUniformBallotBitCount; 4], GroupOperation::ExclusiveScan)).needs(SubgroupBallot)),
    ("subgroupBallotFindLSB", plain(UINT, &[UVEC4], Group(Op::GroupNonUniformBallotFindLSB)).needs(SubgroupBallot)),
    ("subgroupBallotFindMSB", plain(UINT, &[UVEC4], Group(Op::GroupNonUniformBallotFindMSB)).needs(SubgroupBallot)),
    ("subgroupShuffle", generic(ANY, T, &[T, UINT], Group(Op::GroupNonUniformShuffle)).needs(SubgroupShuffle)),
    ("subgroupShuffleXor", generic(ANY, T, &[T, UINT], Group(Op::GroupNonUniformShuffleXor)).needs(SubgroupShuffle)),
    ("subgroupShuffleUp", generic(ANY, T, &[T, UINT], Group(Op::GroupNonUniformShuffleUp)).needs(SubgroupShuffleRelative)),
    ("subgroupShuffleDown", generic(ANY, T, &[T, UINT], Group(Op::GroupNonUniformShuffleDown)).needs(SubgroupShuffleRelative)),
    ("subgroupQuadBroadcast", generic(ANY, T, &[T, UINT], Group(Op::GroupNonUniformQuadBroadcast)).needs(SubgroupQuad)),
    ("subgroupQuadSwapHorizontal", generic(ANY, T, &[T], QuadSwap(0)).needs(SubgroupQuad)),
    ("subgroupQuadSwapVertical", generic(ANY, T, &[T], QuadSwap(1)).needs(SubgroupQuad)),
    ("subgroupQuadSwapDiagonal", generic(ANY, T, &[T], QuadSwap(2)).needs(SubgroupQuad)),
    ("subgroupRotate", generic(ANY, T, &[T, UINT], Group(Op::GroupNonUniformRotateKHR)).needs(SubgroupRotate)),
    ("subgroupClusteredRotate", generic(ANY, T, &[T, UINT, FIXED_UINT], Group(Op::GroupNonUniformRotateKHR)).needs(SubgroupRotate)),
    ("subgroupQuadAll", plain(BOOL, &[BOOL], Effect(Op::GroupNonUniformQuadAllKHR)).needs(QuadControl)),
    ("subgroupQuadAny", plain(BOOL, &[BOOL], Effect(Op::GroupNonUniformQuadAnyKHR)).needs(QuadControl)),
    ("subgroupAdd", reduction(ADD, GroupOperation::Reduce)),
    ("subgroupMul", reduction(MUL, GroupOperation::Reduce)),
    ("subgroupMin", reduction(MIN, GroupOperation::Reduce)),
    ("subgroupMax", reduction(MAX, GroupOperation::Reduce)),
    ("subgroupAnd", reduction(AND, GroupOperation::Reduce)),
    ("subgroupOr", reduction(OR, GroupOperation::Reduce)),
    ("subgroupXor", reduction(XOR, GroupOperation::Reduce)),
    ("subgroupInclusiveAdd", reduction(ADD, GroupOperation::InclusiveScan)),
    ("subgroupInclusiveMul", reduction(MUL, GroupOperation::InclusiveScan)),
    ("subgroupInclusiveMin", reduction(MIN, GroupOperation::InclusiveScan)),
    ("subgroupInclusiveMax", reduction(MAX, GroupOperation::InclusiveScan)),
    ("subgroupInclusiveAnd", reduction(AND, GroupOperation::InclusiveScan)),
    ("subgroupInclusiveOr", reduction(OR, GroupOperation::InclusiveScan)),
    ("subgroupInclusiveXor", reduction(XOR, GroupOperation::InclusiveScan)),
    ("subgroupExclusiveAdd", reduction(ADD, GroupOperation::ExclusiveScan)),
    ("subgroupExclusiveMul", reduction(MUL, GroupOperation::ExclusiveScan)),
    ("subgroupExclusiveMin", reduction(MIN, GroupOperation::ExclusiveScan)),
    ("subgroupExclusiveMax", reduction(MAX, GroupOperation::ExclusiveScan)),
    ("subgroupExclusiveAnd", reduction(AND, GroupOperation::ExclusiveScan)),
    ("subgroupExclusiveOr", reduction(OR, GroupOperation::ExclusiveScan)),
    ("subgroupExclusiveXor", reduction(XOR, GroupOperation::ExclusiveScan)),
    ("subgroupClusteredAdd", reduction(ADD, GroupOperation::ClusteredReduce)),
    ("subgroupClusteredMul", reduction(MUL, GroupOperation::ClusteredReduce)),
    ("subgroupClusteredMin", reduction(MIN, GroupOperation::ClusteredReduce)),
    ("subgroupClusteredMax", reduction(MAX, GroupOperation::ClusteredReduce)),
    ("subgroupClusteredAnd", reduction(AND, GroupOperation::ClusteredReduce)),
    ("subgroupClusteredOr", reduction(OR, GroupOperation::ClusteredReduce)),
    ("subgroupClusteredXor", reduction(XOR, GroupOperation::ClusteredReduce)),
    ("subgroupPartitionNV", generic(ANY, UVEC4, &[T], Special(subgroup::partition)).needs(SubgroupPartitioned)),
    ("subgroupPartitionedAddNV", reduction(ADD, GroupOperation::PartitionedReduceEXT)),
    ("subgroupPartitionedMulNV", reduction(MUL, GroupOperation::PartitionedReduceEXT)),
    ("subgroupPartitionedMinNV", reduction(MIN, GroupOperation::PartitionedReduceEXT)),
    ("subgroupPartitionedMaxNV", reduction(MAX, GroupOperation::PartitionedReduceEXT)),
    ("subgroupPartitionedAndNV", reduction(AND, GroupOperation::PartitionedReduceEXT)),
    ("subgroupPartitionedOrNV", reduction(OR, GroupOperation::PartitionedReduceEXT)),
    ("subgroupPartitionedXorNV", reduction(XOR, GroupOperation::PartitionedReduceEXT)),
    ("subgroupPartitionedInclusiveAddNV", reduction(ADD, GroupOperation::PartitionedInclusiveScanEXT)),
    ("subgroupPartitionedInclusiveMulNV", reduction(MUL, GroupOperation::PartitionedInclusiveScanEXT)),
    ("subgroupPartitionedInclusiveMinNV", reduction(MIN, GroupOperation::PartitionedInclusiveScanEXT)),
    ("subgroupPartitionedInclusiveMaxNV", reduction(MAX, GroupOperation::PartitionedInclusiveScanEXT)),
    ("subgroupPartitionedInclusiveAndNV", reduction(AND, GroupOperation::PartitionedInclusiveScanEXT)),
    ("subgroupPartitionedInclusiveOrNV", reduction(OR, GroupOperation::PartitionedInclusiveScanEXT)),
    ("subgroupPartitionedInclusiveXorNV", reduction(XOR, GroupOperation::PartitionedInclusiveScanEXT)),
    ("subgroupPartitionedExclusiveAddNV", reduction(ADD, GroupOperation::PartitionedExclusiveScanEXT)),
    ("subgroupPartitionedExclusiveMulNV", reduction(MUL, GroupOperation::PartitionedExclusiveScanEXT)),
    ("subgroupPartitionedExclusiveMinNV", reduction(MIN, GroupOperation::PartitionedExclusiveScanEXT)),
    ("subgroupPartitionedExclusiveMaxNV", reduction(MAX, GroupOperation::PartitionedExclusiveScanEXT)),
    ("subgroupPartitionedExclusiveAndNV", reduction(AND, GroupOperation::PartitionedExclusiveScanEXT)),
    ("subgroupPartitionedExclusiveOrNV", reduction(OR, GroupOperation::PartitionedExclusiveScanEXT)),
    ("subgroupPartitionedExclusiveXorNV", reduction(XOR, GroupOperation::PartitionedExclusiveScanEXT)),
    ("anyInvocation", plain(BOOL, &[BOOL], Effect(Op::SubgroupAnyKHR)).needs(Glsl460)),
    ("allInvocations", plain(BOOL, &[BOOL], Effect(Op::SubgroupAllKHR)).needs(Glsl460)),
    ("allInvocationsEqual", plain(BOOL, &[BOOL], Effect(Op::SubgroupAllEqualKHR)).needs(Glsl460)),
    ("anyInvocationARB", plain(BOOL, &[BOOL], Effect(Op::SubgroupAnyKHR)).needs(ArbGroupVote)),
    ("allInvocationsARB", plain(BOOL, &[BOOL], Effect(Op::SubgroupAllKHR)).needs(ArbGroupVote)),
    ("allInvocationsEqualARB", plain(BOOL, &[BOOL], Effect(Op::SubgroupAllEqualKHR)).needs(ArbGroupVote)),
    ("ballotARB", plain(exact(U64, 1), &[BOOL], Special(numeric::arb_ballot)).needs(ArbBallot)),
    ("readInvocationARB", generic(WORD.or(Family::of(&[F32])), T, &[T, UINT], Effect(Op::SubgroupReadInvocationKHR)).needs(ArbBallot)),
    ("readFirstInvocationARB", generic(WORD.or(Family::of(&[F32])), T, &[T], Effect(Op::SubgroupFirstInvocationKHR)).needs(ArbBallot)),
    // Clocks and debugging
    ("clockARB", plain(exact(U64, 1), &[], Clock(Scope::Subgroup as u32)).needs(ShaderClock)),
    ("clock2x32ARB", plain(UVEC2, &[], Clock(Scope::Subgroup as u32)).needs(ShaderClock)),
    ("clockRealtimeEXT", plain(exact(U64, 1), &[], Clock(Scope::Device as u32)).needs(RealtimeClock)),
    ("clockRealtime2x32EXT", plain(UVEC2, &[], Clock(Scope::Device as u32)).needs(RealtimeClock)),
    ("debugPrintfEXT", custom(numeric::debug_printf).needs(DebugPrintf)),
];
