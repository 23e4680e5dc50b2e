//! Instructions on the subgroup.

use spirv::{GroupOperation, Op, Scope};

use super::signature::Call;
use crate::check::glsl::Checker;
use crate::dialect::Feature;
use crate::tree::{ExprFlags, ExprId};
use crate::types::Scalar;

impl Checker<'_> {
    pub(super) fn group(
        &mut self,
        op: Op,
        scalar: Scalar,
        operation: Option<GroupOperation>,
        call: &mut Call,
    ) -> ExprId {
        if call.name.starts_with("subgroup") {
            self.require_subgroup_type(scalar, call);
        }
        match (op, &call.arguments[..]) {
            (Op::GroupNonUniformRotateKHR, &[_, _, cluster]) => self.check_cluster(cluster),
            (_, &[_, cluster]) if operation == Some(GroupOperation::ClusteredReduce) => self.check_cluster(cluster),
            (Op::GroupNonUniformBroadcast | Op::GroupNonUniformQuadBroadcast, &[_, id])
                if self.b.as_constant(id).is_none() && self.options.spirv_version() < crate::SpirvVersion::V1_5 =>
            {
                let span = self.span_of(id);
                self.error(span, "before SPIR-V 1.5, this must be a constant expression")
                    .help("use the target `vulkan1.2`");
            }
            _ => {}
        }
        let precision = call.arguments.first().map_or(ExprFlags::NONE, |&value| self.b.flags(value));
        let mut operands = vec![self.b.u32(Scope::Subgroup as u32)];
        operands.extend(operation.map(|operation| self.b.literal(operation as u32)));
        operands.extend_from_slice(call.arguments);
        let result = self.b.effect(op, call.result, &operands);
        self.b.with_precision(result, precision)
    }

    fn require_subgroup_type(&mut self, scalar: Scalar, call: &Call) {
        let feature = match scalar {
            Scalar::I8 | Scalar::U8 => Feature::SubgroupInt8,
            Scalar::I16 | Scalar::U16 => Feature::SubgroupInt16,
            Scalar::I64 | Scalar::U64 => Feature::SubgroupInt64,
            Scalar::F16 => Feature::SubgroupFloat16,
            _ => return,
        };
        if !self.has(feature) {
            self.report_not_enabled(feature, call.span, &format!("`{}` on `{}`", call.name, scalar.in_glsl().0));
        }
    }

    fn check_cluster(&mut self, size: ExprId) {
        if self.b.as_integer(size).is_some_and(|size| !(size as u32).is_power_of_two()) {
            self.error(self.span_of(size), "the size of a cluster must be a power of two");
        }
    }
}

/// Unlike the others, this instruction takes no scope.
pub(super) fn partition(checker: &mut Checker, call: &mut Call) -> ExprId {
    if let Some(shape) = checker.b.shape(call.arguments[0]) {
        checker.require_subgroup_type(shape.scalar, call);
    }
    checker.b.effect(Op::GroupNonUniformPartitionEXT, call.result, call.arguments)
}
