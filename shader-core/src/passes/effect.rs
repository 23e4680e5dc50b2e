//! What an instruction does besides giving its result, and so what may be done to it.

use spirv::{GlslStd450Op, Op};

use crate::ir::{Inst, InstFlags, Kind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Effect {
    /// Its result follows from its operands, and it is defined and cheap whatever they are.
    Cheap,
    /// Its result follows from its operands, but it must not run where the source does not run it.
    Pure,
    /// Its result depends on the neighbours that run it too.
    Derivative,
    /// It changes nothing, but may give another result each time.
    Observes,
    /// Anything.
    Acts,
}

/// Whatever is not known to be harmless acts, so a new instruction is safe before it is listed here.
pub(super) fn effect(inst: &Inst) -> Effect {
    match inst.kind {
        _ if inst.flags.has(InstFlags::VOLATILE) => Effect::Acts,
        Kind::Op(op) => of_op(op),
        Kind::Math(op) => of_math(op),
        _ => Effect::Acts,
    }
}

fn of_op(op: Op) -> Effect {
    use Op::*;
    let within = |first: Op, last: Op| first as u32 <= op as u32 && op as u32 <= last as u32;
    match op {
        UDiv | SDiv | UMod | SRem | SMod | FRem | FMod | MatrixTimesMatrix | VectorExtractDynamic => Effect::Pure,
        VectorInsertDynamic | CopyObject | CopyLogical | Bitcast | ConvertPtrToU | ConvertUToPtr => Effect::Pure,
        AccessChain | InBoundsAccessChain | ArrayLength | ImageTexelPointer | SampledImage | Image => Effect::Pure,
        SDot | UDot | SUDot | SDotAccSat | UDotAccSat | SUDotAccSat => Effect::Pure,
        ConvertFToU | ConvertFToS | ConvertUToAccelerationStructureKHR => Effect::Pure,
        _ if within(VectorShuffle, Transpose) || within(ConvertFToU, QuantizeToF16) => Effect::Cheap,
        _ if within(SNegate, SMulExtended) || within(Any, FUnordGreaterThanEqual) => Effect::Cheap,
        _ if within(ShiftRightLogical, BitCount) => Effect::Cheap,

        // Sampled images do not change while a shader runs.
        ImageSampleExplicitLod | ImageSampleDrefExplicitLod | ImageSampleProjExplicitLod => Effect::Pure,
        ImageSampleProjDrefExplicitLod | ImageFetch | ImageSparseFetch | ImageSparseTexelsResident => Effect::Pure,
        ImageSparseSampleExplicitLod | ImageSparseSampleDrefExplicitLod => Effect::Pure,
        ImageQuerySizeLod | ImageQuerySize | ImageQueryLevels | ImageQuerySamples => Effect::Pure,
        // A gather takes derivatives when it has a bias.
        _ if within(ImageSampleImplicitLod, ImageDrefGather) || within(DPdx, FwidthCoarse) => Effect::Derivative,
        _ if within(ImageSparseSampleImplicitLod, ImageSparseDrefGather) => Effect::Derivative,
        ImageQueryLod => Effect::Derivative,

        Load | ImageRead | ImageSparseRead | IsHelperInvocationEXT => Effect::Observes,
        _ if within(GroupNonUniformElect, GroupNonUniformQuadSwap) => Effect::Observes,
        _ if within(RayQueryGetRayTMinKHR, RayQueryGetIntersectionWorldToObjectKHR) => Effect::Observes,
        RayQueryGetIntersectionTypeKHR => Effect::Observes,
        _ => Effect::Acts,
    }
}

fn of_math(op: GlslStd450Op) -> Effect {
    use GlslStd450Op::*;
    match op {
        Modf | Frexp => Effect::Acts,
        InterpolateAtCentroid | InterpolateAtSample | InterpolateAtOffset => Effect::Derivative,
        FAbs | SAbs | FSign | SSign | Floor | Ceil | Trunc | Fract | Step | Fma | FMix => Effect::Cheap,
        FMin | UMin | SMin | NMin | FMax | UMax | SMax | NMax | FClamp | UClamp | SClamp | NClamp => Effect::Cheap,
        _ => Effect::Pure,
    }
}
