use spirv::{GlslStd450Op as Math, Op};

use super::lanes::Lanes;
use super::*;
use crate::types::{Length, Scalar};

const VEC2: TypeId = TypeId::vector(Scalar::F32, 2);
const VEC3: TypeId = TypeId::vector(Scalar::F32, 3);
const VEC4: TypeId = TypeId::vector(Scalar::F32, 4);

#[derive(Default)]
struct Folder {
    types: Types,
    constants: Constants,
}

impl Folder {
    fn floats(&mut self, ty: TypeId, values: &[f64]) -> ConstId {
        let values = std::array::from_fn(|at| values.get(at).copied().unwrap_or(0.0));
        Lanes::from_floats(ty, &values).unwrap().write(&mut self.constants)
    }

    fn op(&mut self, instruction: Op, ty: TypeId, operands: &[ConstId]) -> ConstId {
        op(&self.types, &mut self.constants, instruction, ty, operands).unwrap()
    }

    fn math(&mut self, instruction: Math, ty: TypeId, operands: &[ConstId]) -> ConstId {
        math(&self.types, &mut self.constants, instruction, ty, operands).unwrap()
    }

    fn values(&self, id: ConstId) -> Vec<f64> {
        let lanes = Lanes::read(&self.constants, id).unwrap();
        lanes.floats()[..lanes.len()].to_vec()
    }

    fn bits(&self, id: ConstId) -> Vec<u64> {
        let lanes = Lanes::read(&self.constants, id).unwrap();
        lanes.bits[..lanes.len()].to_vec()
    }
}

#[test]
fn narrow_floats_round_to_nearest_even() {
    for (scalar, infinity) in [(Scalar::F16, 0x7c00), (Scalar::BF16, 0x7f80)] {
        for bits in 0..infinity - 1 {
            let (value, next) = (float_value(scalar, bits), float_value(scalar, bits + 1));
            let tie = (value + next) / 2.0;
            assert_eq!(float_bits(scalar, -value), bits | 0x8000);
            assert_eq!(float_bits(scalar, tie), bits + bits % 2);
            assert_eq!(float_bits(scalar, tie.next_down()), bits);
            assert_eq!(float_bits(scalar, tie.next_up()), bits + 1);
        }
        assert_eq!(float_bits(scalar, 1e300), infinity);
        assert_eq!(float_bits(scalar, f64::INFINITY), infinity);
    }
    assert_eq!([1.0, 65519.0, 65520.0].map(|value| float_bits(Scalar::F16, value)), [0x3c00, 0x7bff, 0x7c00]);
    assert_eq!(float_value(Scalar::BF16, 0x4049), f32::from_bits(0x4049_0000).into());
    assert_eq!(float_bits(Scalar::F32, -f64::NAN), 0x7fc0_0000);
}

#[test]
fn integer_instructions() {
    use Scalar::*;
    let rows: &[(Op, Scalar, &[i64], i128)] = &[
        (Op::IAdd, I8, &[127, 1], -128),
        (Op::IMul, U16, &[300, 300], 24464),
        (Op::SDiv, I32, &[-7, 2], -3),
        (Op::SDiv, I64, &[i64::MIN, -1], i64::MIN as i128),
        (Op::UDiv, I32, &[-2, 2], i32::MAX as i128),
        (Op::UDiv, U8, &[1, 0], 255),
        (Op::SRem, I32, &[-7, 3], -1),
        (Op::SMod, I32, &[-7, 3], 2),
        (Op::SMod, I32, &[7, -3], -2),
        (Op::SMod, I64, &[i64::MIN, -1], 0),
        (Op::ShiftRightArithmetic, I16, &[-16, 2], -4),
        (Op::ShiftRightLogical, I16, &[-16, 12], 15),
        (Op::ShiftLeftLogical, U64, &[1, 65], 2),
        (Op::BitReverse, U8, &[3], 0xc0),
        (Op::BitCount, I32, &[-1], 32),
        (Op::BitFieldSExtract, I32, &[0xf0, 4, 4], -1),
        (Op::BitFieldSExtract, I32, &[0x70, 4, 4], 7),
        (Op::BitFieldSExtract, I32, &[-1, 4, 0], 0),
        (Op::BitFieldUExtract, U32, &[-1, 0, 32], u32::MAX as i128),
        (Op::BitFieldInsert, U32, &[0xffff, 0x15, 4, 4], 0xff5f),
    ];
    let mut folder = Folder::default();
    for &(instruction, scalar, operands, expected) in rows {
        let operands: Vec<_> = operands.iter().map(|&value| folder.constants.scalar(scalar, value as u64)).collect();
        let result = folder.op(instruction, TypeId::scalar(scalar), &operands);
        assert_eq!(folder.constants.integer(result), Some(expected), "{instruction:?}");
    }
    for (instruction, operand, expected) in
        [(Math::FindSMsb, -1, -1), (Math::FindSMsb, -9, 3), (Math::FindUMsb, -1, 31), (Math::FindILsb, 12, 2)]
    {
        let operand = folder.constants.i32(operand);
        assert_eq!(folder.math(instruction, TypeId::I32, &[operand]), folder.constants.i32(expected));
    }
}

#[test]
fn wide_integers_are_rounded_once() {
    let mut folder = Folder::default();
    for value in [(1u64 << 60) + (1 << 36) + 1, (1 << 60) + (1 << 36), u64::MAX] {
        let operand = folder.constants.scalar(Scalar::U64, value);
        let result = folder.op(Op::ConvertUToF, TypeId::F32, &[operand]);
        assert_eq!(folder.bits(result), [u64::from((value as f32).to_bits())]);
    }
}

#[test]
fn float_functions() {
    let rows: &[(Math, &[f64], f64)] = &[
        (Math::Fract, &[-1.25], 0.75),
        (Math::RoundEven, &[2.5], 2.0),
        (Math::Pow, &[2.0, 10.0], 1024.0),
        (Math::Atan2, &[1.0, 0.0], std::f32::consts::FRAC_PI_2 as f64),
        (Math::SmoothStep, &[1.0, 3.0, 1.5], 0.15625),
        (Math::FMix, &[2.0, 4.0, 0.25], 2.5),
        (Math::Step, &[1.0, 1.0], 1.0),
        (Math::NClamp, &[f64::NAN, 1.0, 2.0], 1.0),
    ];
    let mut folder = Folder::default();
    for &(instruction, operands, expected) in rows {
        let operands: Vec<_> = operands.iter().map(|&value| folder.floats(TypeId::F32, &[value])).collect();
        let result = folder.math(instruction, TypeId::F32, &operands);
        assert_eq!(folder.values(result), [expected], "{instruction:?}");
    }
    let (x, y) = (folder.floats(VEC3, &[1.0, -1.0, 7.0]), folder.floats(VEC3, &[0.1, 3.0, -4.0]));
    let result = folder.op(Op::FMod, VEC3, &[x, y]);
    assert_eq!(folder.values(result), [0.0, 2.0, -1.0]);

    let double = TypeId::scalar(Scalar::F64);
    let (least, exponent) = (folder.floats(double, &[5e-324]), folder.constants.i32(1075));
    let result = folder.math(Math::Ldexp, double, &[least, exponent]);
    assert_eq!(folder.values(result), [2.0]);
}

#[test]
fn instructions_with_two_results() {
    let mut folder = Folder::default();
    let (integers, mixed) = (folder.types.pair([TypeId::I32; 2]), folder.types.pair([TypeId::F32, TypeId::I32]));
    let operands = [folder.constants.i32(-3), folder.constants.i32(i32::MAX)];
    let halves = [folder.constants.i32(i32::MIN + 3), folder.constants.i32(-2)];
    assert_eq!(folder.op(Op::SMulExtended, integers, &operands), folder.constants.composite(integers, &halves));
    let operand = folder.floats(TypeId::F32, &[-12.0]);
    let parts = [folder.floats(TypeId::F32, &[-0.75]), folder.constants.i32(4)];
    assert_eq!(folder.math(Math::FrexpStruct, mixed, &[operand]), folder.constants.composite(mixed, &parts));
}

#[test]
fn matrices_of_unequal_sides() {
    let mut folder = Folder::default();
    let matrix = |columns, rows| TypeId::matrix(Scalar::F32, columns, rows);
    let m = folder.floats(matrix(2, 3), &[1.0, 2.0, 3.0, 4.0, 5.0, 6.0]);
    let (two, three) = (folder.floats(VEC2, &[1.0, 10.0]), folder.floats(VEC3, &[1.0, 10.0, 100.0]));
    let transposed = folder.op(Op::Transpose, matrix(3, 2), &[m]);
    assert_eq!(folder.values(transposed), [1.0, 4.0, 2.0, 5.0, 3.0, 6.0]);
    let rows: [(Op, TypeId, [ConstId; 2], &[f64]); 5] = [
        (Op::MatrixTimesVector, VEC3, [m, two], &[41.0, 52.0, 63.0]),
        (Op::VectorTimesMatrix, VEC2, [three, m], &[321.0, 654.0]),
        (Op::MatrixTimesMatrix, matrix(2, 2), [transposed, m], &[14.0, 32.0, 32.0, 77.0]),
        (Op::OuterProduct, matrix(2, 3), [three, two], &[1.0, 10.0, 100.0, 10.0, 100.0, 1000.0]),
        (Op::Dot, TypeId::F32, [three, three], &[10101.0]),
    ];
    for (instruction, ty, operands, expected) in rows {
        let result = folder.op(instruction, ty, &operands);
        assert_eq!(folder.values(result), expected, "{instruction:?}");
    }
    let m = folder.floats(matrix(3, 3), &[1.0, 2.0, 3.0, 0.0, 1.0, 4.0, 5.0, 6.0, 0.0]);
    let inverse = folder.math(Math::MatrixInverse, matrix(3, 3), &[m]);
    assert_eq!(folder.values(inverse), [-24.0, 18.0, 5.0, 20.0, -15.0, -4.0, -5.0, 4.0, 1.0]);
}

#[test]
fn packing_puts_the_first_component_lowest() {
    let mut folder = Folder::default();
    let vector = folder.floats(VEC4, &[-2.0, 0.0, 0.25, 1.0]);
    let word = folder.math(Math::PackSnorm4x8, TypeId::U32, &[vector]);
    assert_eq!(folder.bits(word), [0x7f20_0081]);
    let bytes = folder.op(Op::Bitcast, TypeId::vector(Scalar::U8, 4), &[word]);
    assert_eq!(folder.bits(bytes), [0x81, 0, 0x20, 0x7f]);
    assert_eq!(folder.op(Op::Bitcast, TypeId::U32, &[bytes]), word);
    let format = folder.constants.literal(0);
    assert_eq!(folder.op(Op::SDot, TypeId::I32, &[word, word, format]), folder.constants.i32(2 * 127 * 127 + 32 * 32));
    let word = folder.constants.u32(0xc000_3c00);
    let halves = folder.math(Math::UnpackHalf2x16, VEC2, &[word]);
    assert_eq!(folder.values(halves), [1.0, -2.0]);
}

#[test]
fn composites_are_built_and_taken_apart() {
    let mut folder = Folder::default();
    let (pair, seven) = (folder.floats(VEC2, &[1.0, 2.0]), folder.floats(TypeId::F32, &[7.0]));
    let joined = folder.op(Op::CompositeConstruct, VEC3, &[pair, seven]);
    let [zero, one, four] = [0, 1, 4].map(|word| folder.constants.literal(word));
    let shuffled = folder.op(Op::VectorShuffle, VEC2, &[pair, joined, four, zero]);
    assert_eq!(folder.values(shuffled), [7.0, 1.0]);

    let array = folder.types.array(VEC2, Length::Fixed(5));
    let null = folder.constants.zero(array);
    let changed = folder.op(Op::CompositeInsert, array, &[seven, null, four, one]);
    let element = folder.op(Op::CompositeExtract, VEC2, &[changed, four]);
    assert_eq!(folder.values(element), [0.0, 7.0]);
}

#[test]
fn defaults_of_long_chains_that_share_their_parts() {
    let mut folder = Folder::default();
    let start = folder.constants.spec(Scalar::U32, 0, 5);
    let end = (0..50_000).fold(start, |value, _| folder.constants.spec_op(TypeId::U32, Op::BitwiseOr, &[value, value]));
    assert_eq!(default_value(&folder.types, &mut folder.constants, end), folder.constants.u32(5));
}
