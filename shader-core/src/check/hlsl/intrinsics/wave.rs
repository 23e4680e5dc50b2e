//! The functions of waves and quads.

use spirv::{BuiltIn, ExecutionMode, GroupOperation, Op, Scope};

use super::Built;
use super::componentwise::Domain;
use crate::check::build::by_scalar;
use crate::check::hlsl::Checker;
use crate::check::hlsl::expression::Call;
use crate::check::hlsl::ty::Ty;
use crate::check::hlsl::value::Value;
use crate::syntax::BinaryOp;
use crate::syntax::hlsl::{Base, Numeric};
use crate::tree::ExprId;
use crate::types::{Scalar, TypeId};
use crate::{SpirvVersion, Stage};

pub(super) const PARTITIONED_SCAN: GroupOperation = GroupOperation::PartitionedExclusiveScanNV;
const MASK: Ty = Ty::vector(Base::Uint, 4);
const MASK_TYPE: TypeId = TypeId::vector(Scalar::U32, 4);

#[derive(Clone, Copy)]
pub(crate) enum Wave {
    Value(BuiltIn),
    IsFirst,
    Vote(Op),
    Ballot,
    AllEqual,
    CountBits(GroupOperation),
    CountBitsAmong,
    /// The instructions for floats, signed integers and unsigned integers.
    Arithmetic([Op; 3], GroupOperation),
    Match,
    ReadFirst,
    ReadAt,
    QuadReadAt,
    QuadSwap(u32),
    QuadVote(BinaryOp),
}

impl Checker<'_> {
    pub(super) fn wave(&mut self, function: Wave, call: Call) -> Built {
        self.expect_spirv(&format!("`{}`", self.text(call.name.symbol)), SpirvVersion::V1_3);
        if self.entry.stage.is_some() && self.entry.includes_helper_lanes {
            self.entry.add_mode(ExecutionMode::MaximallyReconvergesKHR, None);
            self.entry.add_mode(ExecutionMode::RequireFullQuadsKHR, None);
        }
        let (ty, result) = match (function, call.arguments) {
            (Wave::Value(built_in), []) => {
                let is_of_group = matches!(built_in, BuiltIn::NumSubgroups | BuiltIn::SubgroupId);
                if is_of_group {
                    self.expect_stage_of(call, &[Stage::Compute, Stage::Task, Stage::Mesh]);
                }
                (Ty::UINT, self.built_in_input(built_in, Ty::UINT))
            }
            (Wave::IsFirst, []) => (Ty::BOOL, self.in_wave(Op::GroupNonUniformElect, TypeId::BOOL, &[])),
            (Wave::Vote(op), &[truth]) => {
                let truth = self.convert(truth, Ty::BOOL);
                (Ty::BOOL, self.in_wave(op, TypeId::BOOL, &[truth]))
            }
            (Wave::Ballot, &[truth]) => (MASK, self.ballot(truth)),
            (Wave::CountBits(operation), &[truth]) => {
                let ballot = self.ballot(truth);
                (Ty::UINT, self.count_lanes(operation, ballot))
            }
            (Wave::CountBitsAmong, &[truth, lanes]) => {
                let (ballot, lanes) = (self.ballot(truth), self.convert(lanes, MASK));
                let among = self.b.componentwise(BinaryOp::BitAnd, ballot, lanes);
                (Ty::UINT, self.count_lanes(GroupOperation::ExclusiveScan, among))
            }
            (Wave::AllEqual | Wave::Match, &[value]) => return self.compare_lanes(function, value),
            (Wave::Arithmetic(ops, PARTITIONED_SCAN), &[value, lanes]) => {
                return self.across_lanes(ops, PARTITIONED_SCAN, value, Some(lanes));
            }
            (Wave::Arithmetic(ops, operation), &[value]) if operation != PARTITIONED_SCAN => {
                return self.across_lanes(ops, operation, value, None);
            }
            (Wave::ReadFirst, &[value]) => {
                return self.move_between_lanes(Op::GroupNonUniformBroadcastFirst, value, None);
            }
            (Wave::ReadAt | Wave::QuadReadAt, &[value, lane]) => {
                let (op, lane) = self.read_from(lane, matches!(function, Wave::QuadReadAt));
                return self.move_between_lanes(op, value, Some(lane));
            }
            (Wave::QuadSwap(direction), &[value]) => {
                let direction = self.b.u32(direction);
                return self.move_between_lanes(Op::GroupNonUniformQuadSwap, value, Some(direction));
            }
            (Wave::QuadVote(op), &[truth]) => {
                let mut vote = self.convert(truth, Ty::BOOL);
                for direction in [0, 1] {
                    let (own, direction) = (self.b.share(vote), self.b.u32(direction));
                    let other = self.in_wave(Op::GroupNonUniformQuadSwap, TypeId::BOOL, &[own, direction]);
                    vote = self.b.componentwise(op, own, other);
                }
                (Ty::BOOL, vote)
            }
            _ => return None,
        };
        self.built(ty, result)
    }

    fn in_wave(&mut self, op: Op, ty: TypeId, operands: &[ExprId]) -> ExprId {
        let scope = self.b.u32(Scope::Subgroup as u32);
        self.b.effect(op, ty, &[&[scope], operands].concat())
    }

    fn ballot(&mut self, truth: Value) -> ExprId {
        let truth = self.convert(truth, Ty::BOOL);
        self.in_wave(Op::GroupNonUniformBallot, MASK_TYPE, &[truth])
    }

    fn count_lanes(&mut self, operation: GroupOperation, lanes: ExprId) -> ExprId {
        let operation = self.b.literal(operation as u32);
        self.in_wave(Op::GroupNonUniformBallotBitCount, TypeId::U32, &[operation, lanes])
    }

    /// `WaveActiveAllEqual` and `WaveMatch`, whose instructions would compare a vector as a whole.
    fn compare_lanes(&mut self, function: Wave, value: Value) -> Built {
        let shape = self.meeting_shape(&[value])?;
        let value = self.convert(value, shape.ty());
        let scalars = self.scalars_of(value).into_iter();
        if let Wave::Match = function {
            let masks: Vec<ExprId> =
                scalars.map(|one| self.b.effect(Op::GroupNonUniformPartitionNV, MASK_TYPE, &[one])).collect();
            let common = masks.into_iter().reduce(|a, b| self.b.componentwise(BinaryOp::BitAnd, a, b))?;
            return self.built(MASK, common);
        }
        let verdicts: Vec<ExprId> =
            scalars.map(|one| self.in_wave(Op::GroupNonUniformAllEqual, TypeId::BOOL, &[one])).collect();
        let verdicts = self.compose(Numeric { base: Base::Bool, ..shape }, &verdicts);
        self.built(shape.of(Base::Bool), verdicts)
    }

    fn across_lanes(&mut self, ops: [Op; 3], operation: GroupOperation, value: Value, lanes: Option<Value>) -> Built {
        let shape = Domain::Number.admit(self.meeting_shape(&[value])?);
        let op = Some(by_scalar(shape.base.scalar(), ops)).filter(|&op| op != Op::Nop)?;
        let (value, lanes) = (self.convert(value, shape.ty()), lanes.map(|lanes| self.operand(lanes, MASK)));
        let operation = self.b.literal(operation as u32);
        let result = self.by_rows(shape.ty(), &[value], &mut |checker, row| {
            checker.in_wave(op, shape.line(), &[&[operation], row, lanes.as_slice()].concat())
        });
        self.built(shape.ty(), result)
    }

    /// The instruction that reads a lane, and its operand. A broadcast needs the same lane for all that take part.
    fn read_from(&mut self, lane: Value, is_in_quad: bool) -> (Op, ExprId) {
        let lane = self.operand(lane, Ty::UINT);
        match (self.b.as_integer(lane), is_in_quad) {
            (Some(_), true) => (Op::GroupNonUniformQuadBroadcast, lane),
            (None, true) if self.options.spirv_version() >= SpirvVersion::V1_5 => {
                (Op::GroupNonUniformQuadBroadcast, lane)
            }
            (None, true) => {
                let (own, mask) = (self.built_in_input(BuiltIn::SubgroupLocalInvocationId, Ty::UINT), self.b.u32(!3));
                let first = self.b.componentwise(BinaryOp::BitAnd, own, mask);
                let lane = self.b.componentwise(BinaryOp::BitOr, first, lane);
                (Op::GroupNonUniformShuffle, self.b.share(lane))
            }
            (_, false) => (Op::GroupNonUniformShuffle, lane),
        }
    }

    fn move_between_lanes(&mut self, op: Op, value: Value, lane: Option<ExprId>) -> Built {
        let shape = self.meeting_shape(&[value])?;
        let value = self.convert(value, shape.ty());
        let result = self.by_rows(shape.ty(), &[value], &mut |checker, row| {
            checker.in_wave(op, shape.line(), &[row, lane.as_slice()].concat())
        });
        self.built(shape.ty(), result)
    }
}
