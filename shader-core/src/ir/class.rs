//! The families of core instructions that have operands or rules in common.

use spirv::{ImageOperands, Op};

use crate::types::Scalar;

use super::Operand;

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

/// What to call the operand of an instruction that has to be a constant and is not.
pub(crate) fn variable_operand(op: Op, operands: &[Operand]) -> Option<&'static str> {
    let OpClass::Texel { mask_at } = OpClass::of(op) else { return None };
    let is_variable = |position: usize| !matches!(operands.get(position), Some(Operand::Constant(_)) | None);
    if matches!(op, Op::ImageGather | Op::ImageSparseGather) && is_variable(2) {
        return Some("component");
    }
    let &Operand::Literal(mask) = operands.get(mask_at as usize)? else { return None };
    let has = |operand: ImageOperands| usize::from(mask & operand.bits() != 0);
    let offset =
        mask_at as usize + 1 + has(ImageOperands::BIAS) + has(ImageOperands::LOD) + 2 * has(ImageOperands::GRAD);
    (has(ImageOperands::CONST_OFFSET | ImageOperands::CONST_OFFSETS) == 1 && is_variable(offset)).then_some("offset")
}

/// The 32-bit type that holds every value of a narrow one, and the instruction that converts between the two.
pub(crate) fn widening(narrow: Scalar) -> (Scalar, Op) {
    match narrow {
        _ if narrow.is_float() => (Scalar::F32, Op::FConvert),
        _ if narrow.is_signed() => (Scalar::I32, Op::SConvert),
        _ => (Scalar::U32, Op::UConvert),
    }
}
