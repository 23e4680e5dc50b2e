//! What instructions need.

use spirv::{
    Capability, Dim, GlslStd450Op, GroupOperation, ImageFormat, ImageOperands, Op, RayFlags, Scope, StorageClass,
};

use crate::emit::Emitter;
use crate::ir::{Function, Inst, InstFlags, OpClass, Operand};
use crate::types::{Scalar, Shape, Type, TypeId};
use crate::{SpirvVersion, fold};

impl Emitter<'_> {
    pub(in crate::emit) fn require_for_math(&mut self, op: GlslStd450Op) {
        use GlslStd450Op::*;
        if matches!(op, InterpolateAtCentroid | InterpolateAtSample | InterpolateAtOffset) {
            self.require(Capability::InterpolationFunction);
        }
    }

    #[inline]
    pub(in crate::emit) fn require_for_op(&mut self, function: &Function, op: Op, inst: &Inst, operands: &[Operand]) {
        if inst.flags.has(InstFlags::VOLATILE) && operands.len() > 2 {
            // Under the Vulkan memory model, the last operand of such an access is its scope.
            self.require_for_scope(operands.last());
        }
        match (op, operands) {
            (Op::AccessChain, [Operand::Global(global), indices @ ..]) => self.require_for_access(*global, indices),
            (Op::Load, &[pointer, ..]) if self.is_mesh => self.check_mesh_load(function, pointer),
            (Op::ImageTexelPointer, [image, ..]) => {
                let pointer = self.module.type_of(function, *image);
                self.check_atomic_image(pointer);
            }
            (Op::Dot, _) if inst.ty == TypeId::scalar(Scalar::BF16) => self.require(Capability::BFloat16DotProductKHR),
            // Nearly every instruction is among these.
            _ if op as u32 <= Op::SampledImage as u32
                || op as u32 > Op::ImageQuerySamples as u32 && op as u32 <= Op::Fwidth as u32 => {}
            _ => self.require_for_rare_op(function, op, operands),
        }
    }

    fn require_for_rare_op(&mut self, function: &Function, op: Op, operands: &[Operand]) {
        use {Op::*, spirv::Capability};
        let class = OpClass::of(op);
        if matches!(class, OpClass::Atomic | OpClass::Barrier) {
            self.check_synchronization(op, operands);
        }
        match class {
            OpClass::Texel { mask_at } => self.require_for_texel(function, op, operands, mask_at as usize),
            OpClass::Atomic => self.require_for_atomic(function, op, operands),
            OpClass::Barrier => self.require_for_scope(operands.get((op == ControlBarrier) as usize)),
            _ => {}
        }
        if let Some(capability) = subgroup_capability(op, operands) {
            return self.require_subgroup(capability);
        }
        match op {
            TerminateInvocation if self.version < SpirvVersion::V1_6 => {
                self.requirements.add_extension("SPV_KHR_terminate_invocation")
            }
            IsHelperInvocationEXT => self.requirements.add_extension("SPV_EXT_demote_to_helper_invocation"),
            SDot | UDot | SUDot | SDotAccSat | UDotAccSat | SUDotAccSat => {
                let capability = match self.module.type_of(function, operands[0]).shape() {
                    Some(Shape { rows: 1, .. }) => Capability::DotProductInput4x8BitPacked,
                    Some(Shape { rows: 4, scalar: Scalar::I8 | Scalar::U8, .. }) => Capability::DotProductInput4x8Bit,
                    _ => Capability::DotProductInputAll,
                };
                self.require(capability);
            }
            TraceRayKHR | TraceRayMotionNV => self.require_for_ray_flags(operands.get(1)),
            RayQueryInitializeKHR
            | HitObjectTraceRayEXT
            | HitObjectTraceReorderExecuteEXT
            | HitObjectTraceRayMotionEXT
            | HitObjectTraceMotionReorderExecuteEXT => self.require_for_ray_flags(operands.get(2)),
            ConvertUToAccelerationStructureKHR if !self.requirements.has(Capability::RayQueryKHR) => {
                self.require(Capability::RayTracingKHR)
            }
            CooperativeMatrixLoadKHR => self.require_for_matrix_layout(operands.get(1)),
            CooperativeMatrixStoreKHR => self.require_for_matrix_layout(operands.get(2)),
            _ => {}
        }
        if let Some(capability) = plain_capability(op) {
            self.require(capability);
        }
    }

    /// The value of a constant integer, or its default if it can be specialized.
    pub(in crate::emit) fn constant_word(&mut self, operand: Option<&Operand>) -> Option<u32> {
        let &Operand::Constant(constant) = operand? else { return None };
        let value = fold::default_value(&self.module.types, &mut self.module.constants, constant);
        self.module.constants.integer(value).map(|value| value as u32)
    }

    fn require_for_scope(&mut self, scope: Option<&Operand>) {
        if self.module.vulkan_memory_model && self.constant_word(scope) == Some(Scope::Device as u32) {
            self.require(Capability::VulkanMemoryModelDeviceScope);
        }
    }

    fn require_for_ray_flags(&mut self, flags: Option<&Operand>) {
        let flags = RayFlags::from_bits_truncate(self.constant_word(flags).unwrap_or(0));
        if flags.intersects(RayFlags::SKIP_TRIANGLES_KHR | RayFlags::SKIP_AAB_BS_KHR) {
            self.require(Capability::RayTraversalPrimitiveCullingKHR);
        }
        if flags.contains(RayFlags::FORCE_OPACITY_MICROMAP2_STATE_EXT) {
            self.require(Capability::RayTracingOpacityMicromapEXT);
        }
    }

    fn require_for_matrix_layout(&mut self, layout: Option<&Operand>) {
        use spirv::CooperativeMatrixLayout::{self, *};
        let layout = self.constant_word(layout).and_then(CooperativeMatrixLayout::from_u32);
        if matches!(layout, Some(RowBlockedInterleavedARM | ColumnBlockedInterleavedARM)) {
            self.require(Capability::CooperativeMatrixLayoutsARM);
        }
    }

    fn require_for_texel(&mut self, function: &Function, op: Op, operands: &[Operand], mask_at: usize) {
        if let Some(&Operand::Literal(mask)) = operands.get(mask_at) {
            let mask = ImageOperands::from_bits_truncate(mask);
            if mask.intersects(ImageOperands::OFFSET | ImageOperands::CONST_OFFSETS) {
                self.require(Capability::ImageGatherExtended);
            }
            if mask.contains(ImageOperands::MIN_LOD) {
                self.require(Capability::MinLod);
            }
            match op {
                _ if !mask.intersects(ImageOperands::BIAS | ImageOperands::LOD) => {}
                Op::ImageGather | Op::ImageSparseGather => self.require(Capability::ImageGatherBiasLodAMD),
                Op::ImageRead | Op::ImageSparseRead | Op::ImageWrite => self.require(Capability::ImageReadWriteLodAMD),
                _ => {}
            }
        }
        let without_format = match op {
            Op::ImageRead | Op::ImageSparseRead => Capability::StorageImageReadWithoutFormat,
            Op::ImageWrite => Capability::StorageImageWriteWithoutFormat,
            _ => return,
        };
        let ty = self.module.type_of(function, operands[0]);
        if matches!(self.module.types.get(ty), Type::Image(image) if image.format == ImageFormat::Unknown && image.dim != Dim::DimSubpassData)
        {
            self.require(without_format);
        }
    }

    fn require_for_atomic(&mut self, function: &Function, op: Op, operands: &[Operand]) {
        use Capability::*;
        self.require_for_scope(operands.get(1));
        let pointer = self.module.type_of(function, operands[0]);
        let Type::Pointer(storage, pointee) = self.module.types.get(pointer) else { return };
        if storage == StorageClass::AtomicCounter
            && !matches!(op, Op::AtomicLoad | Op::AtomicIIncrement | Op::AtomicIDecrement)
        {
            self.require(AtomicStorageOps);
        }
        let Some(Shape { scalar, .. }) = pointee.shape() else { return };
        let by_width = match op {
            Op::AtomicFAddEXT => {
                self.requirements.add_extension("SPV_EXT_shader_atomic_float_add");
                [AtomicFloat16AddEXT, AtomicFloat32AddEXT, AtomicFloat64AddEXT]
            }
            Op::AtomicFMinEXT | Op::AtomicFMaxEXT => {
                [AtomicFloat16MinMaxEXT, AtomicFloat32MinMaxEXT, AtomicFloat64MinMaxEXT]
            }
            _ if matches!(scalar, Scalar::I64 | Scalar::U64) => return self.require(Int64Atomics),
            _ => return,
        };
        self.require(by_width[scalar.size() as usize / 4]);
    }
}

fn subgroup_capability(op: Op, operands: &[Operand]) -> Option<Capability> {
    use {Op::*, spirv::Capability};
    Some(match op {
        GroupNonUniformElect => Capability::GroupNonUniform,
        GroupNonUniformAll | GroupNonUniformAny | GroupNonUniformAllEqual => Capability::GroupNonUniformVote,
        GroupNonUniformShuffle | GroupNonUniformShuffleXor => Capability::GroupNonUniformShuffle,
        GroupNonUniformShuffleUp | GroupNonUniformShuffleDown => Capability::GroupNonUniformShuffleRelative,
        GroupNonUniformQuadBroadcast | GroupNonUniformQuadSwap => Capability::GroupNonUniformQuad,
        GroupNonUniformQuadAllKHR | GroupNonUniformQuadAnyKHR => Capability::QuadControlKHR,
        GroupNonUniformRotateKHR => Capability::GroupNonUniformRotateKHR,
        GroupNonUniformPartitionEXT => Capability::GroupNonUniformPartitionedEXT,
        _ if lies_between(op, GroupNonUniformBroadcast, GroupNonUniformBallotFindMSB) => {
            Capability::GroupNonUniformBallot
        }
        _ if lies_between(op, GroupNonUniformIAdd, GroupNonUniformLogicalXor) => {
            const CLUSTERED: u32 = GroupOperation::ClusteredReduce as u32;
            match operands.get(1) {
                Some(Operand::Literal(CLUSTERED)) => Capability::GroupNonUniformClustered,
                Some(Operand::Literal(CLUSTERED..)) => Capability::GroupNonUniformPartitionedEXT,
                _ => Capability::GroupNonUniformArithmetic,
            }
        }
        _ => return None,
    })
}

/// The capability of an instruction whatever its operands, unless their types or the stage bring it.
fn plain_capability(op: Op) -> Option<Capability> {
    use {Op::*, spirv::Capability};
    Some(match op {
        ImageQuerySizeLod | ImageQuerySize | ImageQueryLod | ImageQueryLevels | ImageQuerySamples => {
            Capability::ImageQuery
        }
        DPdxFine | DPdyFine | FwidthFine | DPdxCoarse | DPdyCoarse | FwidthCoarse => Capability::DerivativeControl,
        EmitStreamVertex | EndStreamPrimitive => Capability::GeometryStreams,
        ImageSparseRead => Capability::SparseResidency,
        _ if lies_between(op, ImageSparseSampleImplicitLod, ImageSparseTexelsResident) => Capability::SparseResidency,
        SubgroupBallotKHR | SubgroupFirstInvocationKHR | SubgroupReadInvocationKHR => Capability::SubgroupBallotKHR,
        SubgroupAllKHR | SubgroupAnyKHR | SubgroupAllEqualKHR => Capability::SubgroupVoteKHR,
        SDot | UDot | SUDot | SDotAccSat | UDotAccSat | SUDotAccSat => Capability::DotProduct,
        ReadClockKHR => Capability::ShaderClockKHR,
        DemoteToHelperInvocation | IsHelperInvocationEXT => Capability::DemoteToHelperInvocation,
        AssumeTrueKHR | ExpectKHR => Capability::ExpectAssumeKHR,
        RayQueryGetIntersectionTriangleVertexPositionsKHR => Capability::RayQueryPositionFetchKHR,
        ReorderThreadWithHintEXT => Capability::ShaderInvocationReorderEXT,
        TraceRayKHR | ExecuteCallableKHR | IgnoreIntersectionKHR | TerminateRayKHR => Capability::RayTracingKHR,
        TraceNV | ExecuteCallableNV | IgnoreIntersectionNV | TerminateRayNV => Capability::RayTracingNV,
        TraceRayMotionNV
        | HitObjectTraceRayMotionEXT
        | HitObjectRecordMissMotionEXT
        | HitObjectTraceMotionReorderExecuteEXT => Capability::RayTracingMotionBlurNV,
        FragmentMaskFetchAMD | FragmentFetchAMD => Capability::FragmentMaskAMD,
        _ if lies_between(op, GroupIAdd, GroupSMax)
            || lies_between(op, GroupIAddNonUniformAMD, GroupSMaxNonUniformAMD) =>
        {
            Capability::Groups
        }
        _ => return None,
    })
}

fn lies_between(op: Op, first: Op, last: Op) -> bool {
    first as u32 <= op as u32 && op as u32 <= last as u32
}
