//! The families of core instructions that have operands or rules in common.

use spirv::Op;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum OpClass {
    /// It changes the width or the kind of a number.
    Conversion,
    /// It samples, gathers, reads or writes. Its image operands start at this position.
    Texel {
        mask_at: u8,
    },
    /// It makes an opaque value or a pointer that is meant for immediate use.
    Handle,
    /// Its operands start with a pointer, a scope and semantics.
    Atomic,
    Barrier,
    /// It loads or stores a cooperative matrix.
    MatrixTransfer,
    /// It ends the invocation.
    Stop,
    Other,
}

impl OpClass {
    #[inline]
    pub(crate) const fn of(op: Op) -> Self {
        use Op::*;
        match op {
            ConvertFToU | ConvertFToS | ConvertSToF | ConvertUToF | UConvert | SConvert | FConvert => Self::Conversion,
            ImageSampleImplicitLod
            | ImageSampleExplicitLod
            | ImageSampleProjImplicitLod
            | ImageSampleProjExplicitLod
            | ImageFetch
            | ImageRead
            | ImageSparseSampleImplicitLod
            | ImageSparseSampleExplicitLod
            | ImageSparseFetch
            | ImageSparseRead => Self::Texel { mask_at: 2 },
            ImageSampleDrefImplicitLod
            | ImageSampleDrefExplicitLod
            | ImageSampleProjDrefImplicitLod
            | ImageSampleProjDrefExplicitLod
            | ImageGather
            | ImageDrefGather
            | ImageWrite
            | ImageSparseSampleDrefImplicitLod
            | ImageSparseSampleDrefExplicitLod
            | ImageSparseGather
            | ImageSparseDrefGather => Self::Texel { mask_at: 3 },
            SampledImage | Image | ImageTexelPointer | ConvertUToAccelerationStructureKHR => Self::Handle,
            AtomicLoad
            | AtomicStore
            | AtomicExchange
            | AtomicCompareExchange
            | AtomicIIncrement
            | AtomicIDecrement
            | AtomicIAdd
            | AtomicISub
            | AtomicSMin
            | AtomicUMin
            | AtomicSMax
            | AtomicUMax
            | AtomicAnd
            | AtomicOr
            | AtomicXor
            | AtomicFAddEXT
            | AtomicFMinEXT
            | AtomicFMaxEXT => Self::Atomic,
            ControlBarrier | MemoryBarrier => Self::Barrier,
            CooperativeMatrixLoadKHR | CooperativeMatrixStoreKHR => Self::MatrixTransfer,
            Kill | TerminateInvocation | Unreachable | IgnoreIntersectionKHR | TerminateRayKHR | EmitMeshTasksEXT => {
                Self::Stop
            }
            _ => Self::Other,
        }
    }
}
