//! The table of built-in functions, one signature a row, and the words that its rows are written in.

mod amd;
mod arithmetic;
mod invocations;
mod memory;
mod rays;

use spirv::Op;

use super::signature::Action::{self, *};
use super::signature::Mode::*;
use super::signature::Sizes::*;
use super::signature::{Family, Form, Handle, Handler, Param, Signature};
use super::{barrier, numeric};
use crate::check::glsl::stages::Stages;
use crate::dialect::Feature::{self, *};
use crate::symbol::NameTable;
use crate::types::Scalar::{self, BF16, F8E4M3, F8E5M2, F16, F32, F64, I8, I16, I32, I64, U8, U16, U32, U64};
use crate::types::TypeId;

/// Rows of one name are neighbours.
type Row = (&'static str, Signature);

pub(super) static FUNCTIONS: NameTable<Signature, 1024> = NameTable::new(&ALL_ROWS);

const PARTS: [&[Row]; 5] = [arithmetic::ROWS, memory::ROWS, invocations::ROWS, rays::ROWS, amd::ROWS];
const ROW_COUNT: usize = PARTS[0].len() + PARTS[1].len() + PARTS[2].len() + PARTS[3].len() + PARTS[4].len();
static ALL_ROWS: [Row; ROW_COUNT] = {
    let (mut rows, mut done, mut parts) = ([PARTS[0][0]; ROW_COUNT], 0, PARTS.as_slice());
    while let [part, rest @ ..] = parts {
        rows.split_at_mut(done).1.split_at_mut(part.len()).0.copy_from_slice(part);
        (done, parts) = (done + part.len(), rest);
    }
    rows
};

const NARROW_FLOAT: Family = Family::of(&[F16, F32]);
const FLOAT: Family = Family::of(&[F16, F32, F64]);
const SIGNED: Family = Family::of(&[I8, I16, I32, I64]);
const WORD: Family = Family::of(&[I32, U32]);
const INTEGER: Family = SIGNED.or(Family::of(&[U8, U16, U32, U64]));
const NUMBER: Family = FLOAT.or(INTEGER);
const LOGICAL: Family = Family::of(&[Scalar::Bool]);
const ANY: Family = NUMBER.or(LOGICAL);

/// The generic type, and its scalar.
const T: Param = Param(Form::Generic, In);
const S: Param = Param(Form::Component, In);
const SPLAT: Param = S.mode(Splat);
const BOOLS: Param = like(Scalar::Bool);
const VOID: Param = Param(Form::Exact(TypeId::VOID), In);
const BOOL: Param = exact(Scalar::Bool, 1);
const INT: Param = exact(I32, 1);
const UINT: Param = exact(U32, 1);
const UVEC2: Param = exact(U32, 2);
const UVEC4: Param = exact(U32, 4);
const FLOAT32: Param = exact(F32, 1);
const VEC2: Param = exact(F32, 2);
const VEC3: Param = exact(F32, 3);
const VEC4: Param = exact(F32, 4);

/// The stages that can have derivatives.
const DERIVING: Stages = Stages::FRAG.with(Stages::WORKGROUP);

const fn exact(scalar: Scalar, size: u8) -> Param {
    Param(Form::Exact(TypeId::vector(scalar, size)), In)
}

const fn like(scalar: Scalar) -> Param {
    Param(Form::Like(scalar), In)
}

const fn generic(family: Family, result: Param, parameters: &'static [Param], action: Action) -> Signature {
    Signature { family, result: result.0, parameters, action, feature: Always, stages: Stages::ALL, is_highp: false }
}

const fn plain(result: Param, parameters: &'static [Param], action: Action) -> Signature {
    generic(Family::of(&[]), result, parameters, action)
}

const fn custom(handler: Handler) -> Signature {
    plain(VOID, &[], Custom(handler))
}
