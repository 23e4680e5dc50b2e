//! AMD's functions of numbers and of invocations.

use spirv::GroupOperation::{self, ExclusiveScan, InclusiveScan};

use super::*;
use crate::check::glsl::builtin::interpolation;

const GCN: &str = "SPV_AMD_gcn_shader";
const BALLOT: &str = "SPV_AMD_shader_ballot";

const TRINARY: Family = NARROW_FLOAT.or(WORD).or(Family::of(&[I16, U16]));
const REDUCIBLE: Family = TRINARY.or(Family::of(&[F64, I64, U64]));
const SWIZZLED: Family = WORD.or(Family::of(&[F32]));

const MIN: [Op; 3] = [Op::GroupFMin, Op::GroupSMin, Op::GroupUMin];
const MAX: [Op; 3] = [Op::GroupFMax, Op::GroupSMax, Op::GroupUMax];
const ADD: [Op; 3] = [Op::GroupFAdd, Op::GroupIAdd, Op::GroupIAdd];
const NON_UNIFORM_MIN: [Op; 3] = [Op::GroupFMinNonUniformAMD, Op::GroupSMinNonUniformAMD, Op::GroupUMinNonUniformAMD];
const NON_UNIFORM_MAX: [Op; 3] = [Op::GroupFMaxNonUniformAMD, Op::GroupSMaxNonUniformAMD, Op::GroupUMaxNonUniformAMD];
const NON_UNIFORM_ADD: [Op; 3] = [Op::GroupFAddNonUniformAMD, Op::GroupIAddNonUniformAMD, Op::GroupIAddNonUniformAMD];

const fn reduction([float, signed, unsigned]: [Op; 3], operation: GroupOperation) -> Signature {
    generic(REDUCIBLE, T, &[T], Reduce([float, signed, unsigned, Op::Nop], operation)).needs(AmdBallot)
}

#[rustfmt::skip]
pub(super) const ROWS: &[Row] = &[
    ("min3", generic(TRINARY, T, &[T, T, T], Special(numeric::one_of_three)).needs(TrinaryMinMax)),
    ("mid3", generic(TRINARY, T, &[T, T, T], Special(numeric::one_of_three)).needs(TrinaryMinMax)),
    ("max3", generic(TRINARY, T, &[T, T, T], Special(numeric::one_of_three)).needs(TrinaryMinMax)),
    ("cubeFaceIndexAMD", plain(FLOAT32, &[VEC3], Vendor(GCN, 1)).needs(Gcn)),
    ("cubeFaceCoordAMD", plain(VEC2, &[VEC3], Vendor(GCN, 2)).needs(Gcn)),
    ("timeAMD", plain(exact(U64, 1), &[], Vendor(GCN, 3)).needs(Gcn)),
    ("swizzleInvocationsAMD", generic(SWIZZLED, T, &[T, UVEC4.mode(Constant)], Vendor(BALLOT, 1)).needs(AmdBallot)),
    ("swizzleInvocationsMaskedAMD", generic(SWIZZLED, T, &[T, exact(U32, 3).mode(Constant)], Vendor(BALLOT, 2)).needs(AmdBallot)),
    ("writeInvocationAMD", generic(SWIZZLED, T, &[T, T, UINT], Vendor(BALLOT, 3)).needs(AmdBallot)),
    ("mbcntAMD", plain(UINT, &[exact(U64, 1)], Vendor(BALLOT, 4)).needs(AmdBallot)),
    ("interpolateAtVertexAMD", generic(NARROW_FLOAT, T, &[T.mode(Pointer), UINT.mode(Constant)], Special(interpolation::at_vertex)).needs(ExplicitVertex).stages(Stages::FRAG)),
    ("minInvocationsAMD", reduction(MIN, GroupOperation::Reduce)),
    ("minInvocationsInclusiveScanAMD", reduction(MIN, InclusiveScan)),
    ("minInvocationsExclusiveScanAMD", reduction(MIN, ExclusiveScan)),
    ("minInvocationsNonUniformAMD", reduction(NON_UNIFORM_MIN, GroupOperation::Reduce)),
    ("minInvocationsInclusiveScanNonUniformAMD", reduction(NON_UNIFORM_MIN, InclusiveScan)),
    ("minInvocationsExclusiveScanNonUniformAMD", reduction(NON_UNIFORM_MIN, ExclusiveScan)),
    ("maxInvocationsAMD", reduction(MAX, GroupOperation::Reduce)),
    ("maxInvocationsInclusiveScanAMD", reduction(MAX, InclusiveScan)),
    ("maxInvocationsExclusiveScanAMD", reduction(MAX, ExclusiveScan)),
    ("maxInvocationsNonUniformAMD", reduction(NON_UNIFORM_MAX, GroupOperation::Reduce)),
    ("maxInvocationsInclusiveScanNonUniformAMD", reduction(NON_UNIFORM_MAX, InclusiveScan)),
    ("maxInvocationsExclusiveScanNonUniformAMD", reduction(NON_UNIFORM_MAX, ExclusiveScan)),
    ("addInvocationsAMD", reduction(ADD, GroupOperation::Reduce)),
    ("addInvocationsInclusiveScanAMD", reduction(ADD, InclusiveScan)),
    ("addInvocationsExclusiveScanAMD", reduction(ADD, ExclusiveScan)),
    ("addInvocationsNonUniformAMD", reduction(NON_UNIFORM_ADD, GroupOperation::Reduce)),
    ("addInvocationsInclusiveScanNonUniformAMD", reduction(NON_UNIFORM_ADD, InclusiveScan)),
    ("addInvocationsExclusiveScanNonUniformAMD", reduction(NON_UNIFORM_ADD, ExclusiveScan)),
];
