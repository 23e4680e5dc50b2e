//! The instructions on 32-bit numbers that random programs lead to. What depends on an undefined value is undefined.

use rspirv::spirv::{GlslStd450Op, Op};

use super::value::Value;

pub(super) fn core(op: Op, operands: &[&Value]) -> Value {
    let fold =
        |op: Op, list: &Value| list.parts().iter().cloned().reduce(|sum, it| core(op, &[&sum, &it])).expect("parts");
    match (op, operands) {
        (Op::Any, &[vector]) => fold(Op::LogicalOr, vector),
        (Op::All, &[vector]) => fold(Op::LogicalAnd, vector),
        (Op::Dot | Op::MatrixTimesVector, _) => fold(Op::FAdd, &core(Op::FMul, operands)),
        (Op::Transpose, &[matrix]) => {
            let row = |at: usize| Value::List(matrix.parts().iter().map(|column| column.parts()[at].clone()).collect());
            Value::List((0..matrix.parts()[0].parts().len()).map(row).collect())
        }
        _ => componentwise(operands, &|scalars| match (op, scalars) {
            (Op::Select, &[Some(condition), yes, no]) => [no, yes][condition as usize],
            (Op::LogicalAnd, _) if scalars.contains(&Some(0)) => Some(0),
            (Op::LogicalOr, _) if scalars.contains(&Some(1)) => Some(1),
            (Op::Select, _) => None,
            _ => scalar(op, scalars[0]?, scalars[scalars.len() - 1]?),
        }),
    }
}

pub(super) fn math(number: u32, operands: &[&Value]) -> Value {
    use GlslStd450Op::*;
    let op = GlslStd450Op::from_u32(number).expect("an instruction of GLSL.std.450");
    componentwise(operands, &|scalars| {
        let (a, b) = (scalars[0]?, scalars[scalars.len() - 1]?);
        let (x, y) = (f32::from_bits(a), f32::from_bits(b));
        Some(match op {
            UMin => a.min(b),
            UMax => a.max(b),
            SMin => (a as i32).min(b as i32) as u32,
            SMax => (a as i32).max(b as i32) as u32,
            FMin | NMin => x.min(y).to_bits(),
            FMax | NMax => x.max(y).to_bits(),
            FClamp | NClamp => x.clamp(f32::from_bits(scalars[1]?), y).to_bits(),
            FAbs => x.abs().to_bits(),
            Floor => x.floor().to_bits(),
            _ => panic!("{op:?} is not interpreted"),
        })
    })
}

type OnScalars<'a> = &'a dyn Fn(&[Option<u32>]) -> Option<u32>;

/// A scalar beside a composite goes with each of its parts.
fn componentwise(operands: &[&Value], compute: OnScalars<'_>) -> Value {
    let Some(whole) = operands.iter().find(|operand| matches!(operand, Value::List(_))) else {
        let scalars: Vec<_> =
            operands.iter().map(|it| if let Value::Word(word) = it { Some(*word) } else { None }).collect();
        return compute(&scalars).map_or(Value::Undefined, Value::Word);
    };
    let part = |at: usize| {
        let parts: Vec<&Value> = operands.iter().map(|&it| it.parts().get(at).unwrap_or(it)).collect();
        componentwise(&parts, compute)
    };
    Value::List((0..whole.parts().len()).map(part).collect())
}

/// The one operand of a unary instruction is both `a` and `b`.
fn scalar(op: Op, a: u32, b: u32) -> Option<u32> {
    use Op::*;
    let (i, j, x, y) = (a as i32, b as i32, f32::from_bits(a), f32::from_bits(b));
    Some(match op {
        IAdd => a.wrapping_add(b),
        ISub => a.wrapping_sub(b),
        IMul => a.wrapping_mul(b),
        UDiv => a / b,
        UMod => a % b,
        SDiv => (i / j) as u32,
        SMod | SRem => u32::try_from(i).ok()? % u32::try_from(j).ok()?,
        SNegate => a.wrapping_neg(),
        Not => !a,
        BitwiseAnd | LogicalAnd => a & b,
        BitwiseOr | LogicalOr => a | b,
        BitwiseXor => a ^ b,
        ShiftLeftLogical => a.checked_shl(b)?,
        ShiftRightLogical => a.checked_shr(b)?,
        ShiftRightArithmetic => i.checked_shr(b)? as u32,
        FAdd => (x + y).to_bits(),
        FSub => (x - y).to_bits(),
        FMul | VectorTimesScalar => (x * y).to_bits(),
        FNegate => (-x).to_bits(),
        ConvertFToS => x as i32 as u32,
        ConvertSToF => (i as f32).to_bits(),
        ConvertUToF => (a as f32).to_bits(),
        _ => u32::from(match op {
            LogicalNot => a == 0,
            IEqual | LogicalEqual => a == b,
            INotEqual | LogicalNotEqual => a != b,
            ULessThan => a < b,
            ULessThanEqual => a <= b,
            UGreaterThan => a > b,
            UGreaterThanEqual => a >= b,
            SLessThan => i < j,
            SLessThanEqual => i <= j,
            SGreaterThan => i > j,
            SGreaterThanEqual => i >= j,
            FOrdEqual => x == y,
            FOrdNotEqual | FUnordNotEqual => x != y,
            FOrdLessThan => x < y,
            FOrdLessThanEqual => x <= y,
            FOrdGreaterThan => x > y,
            FOrdGreaterThanEqual => x >= y,
            _ => panic!("{op:?} is not interpreted"),
        }),
    })
}
