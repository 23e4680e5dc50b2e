//! The operators, on every width of number.

use std::cmp::Ordering;

use crate::run::{Result, Run};
use crate::sheet::*;

pub fn integers_8(run: &Run) -> Result {
    // HLSL has bytes only packed four to a word, which `packing` covers. Its smallest integers are these.
    if !run.is_glsl() {
        let mut sheet = Sheet::new(run);
        let small = [I32.vector(2).within(-100, 100); 2];
        sheet.ints(I32.vector(2), "min16int2 x = min16int2(a), y = min16int2(b); r = x * y - x;", small, |[a, b]| {
            a * b - a
        });
        sheet.ints(U32, "min16uint x = min16uint(a); r = x >> 2;", [U32.within(0, 60000)], |[a]| a >> 2);
        return sheet.check();
    }
    integers(run, [I8, U8.vector(2), I8.vector(4), U8])
}

pub fn integers_16(run: &Run) -> Result {
    integers(run, [I16, U16.vector(3), I16.vector(2), U16])
}

pub fn integers_32(run: &Run) -> Result {
    integers(run, [I32, U32.vector(4), I32.vector(3), U32])
}

pub fn integers_64(run: &Run) -> Result {
    integers(run, [I64, U64.vector(3), I64.vector(2), U64])
}

type IntegerOperator = fn(i128, i128) -> i128;

fn integers(run: &Run, types: [Type; 4]) -> Result {
    let mut sheet = Sheet::new(run);
    for ty in types {
        let total: [(&str, IntegerOperator); 6] = [
            ("+", |a, b| a + b),
            ("-", |a, b| a - b),
            ("*", i128::wrapping_mul),
            ("&", |a, b| a & b),
            ("|", |a, b| a | b),
            ("^", |a, b| a ^ b),
        ];
        for (operator, twin) in total {
            sheet.ints(ty, format!("a {operator} b"), [ty.any(); 2], move |[a, b]| twin(a, b));
        }
        sheet.ints(ty, "-a", [ty.any()], |[a]| -a);
        sheet.ints(ty, "~a", [ty.any()], |[a]| !a);
        sheet.ints(ty, "r = a; r++; r *= b; --r; r ^= a;", [ty.any(); 2], |[a, b]| {
            (a + 1).wrapping_mul(b).wrapping_sub(1) ^ a
        });
        divisions(&mut sheet, ty);
        shifts(&mut sheet, ty);
        orderings(&mut sheet, ty, ty.any());
        if ty.length > 1 {
            sheet.ints(ty, "a - b", [ty.vector(1).any(), ty.any()], |[a, b]| a - b);
            sheet.ints(ty, "r = a; r *= b;", [ty.any(), ty.vector(1).any()], |[a, b]| a.wrapping_mul(b));
        }
        if let Scalar::Signed(_) = ty.scalar {
            sheet.ints(ty, "abs(a)", [ty.any()], |[a]| a.abs());
            sheet.ints(ty, ("sign(a)", "$R(sign(a))"), [ty.any()], |[a]| a.signum());
        }
    }
    sheet.check()
}

fn divisions(sheet: &mut Sheet<'_>, ty: Type) {
    let is_defined = move |a, b| b != 0 && (a, b) != (ty.scalar.limits().0, -1);
    sheet.ints(ty, "a / b", [ty.any(); 2], move |[a, b]| is_defined(a, b).then(|| a / b));
    // Vulkan leaves the remainder of negative numbers undefined.
    let natural = ty.within(0, i128::MAX);
    sheet.ints(ty, "a % b", [natural; 2], |[a, b]| a.checked_rem(b));
    sheet.ints(ty, "r = a; r %= b;", [natural, ty.within(1, 9)], |[a, b]| a % b);
}

fn shifts(sheet: &mut Sheet<'_>, ty: Type) {
    let last = i128::from(ty.scalar.bits()) - 1;
    sheet.ints(ty, "a << b", [ty.any(), ty.within(0, last)], |[a, b]| a << b);
    sheet.ints(ty, "a >> b", [ty.any(), ty.within(0, last)], |[a, b]| a >> b);
    // The count has no say in the type of the result.
    sheet.ints(ty, ("a >> b", "$R(a >> b)"), [ty.any(), U32.within(0, last)], |[a, b]| a >> b);
    if last >= 31 {
        sheet.ints(ty, ("", "a << b"), [ty.any(); 2], move |[a, b]| a << (b & last));
    }
}

/// Comparisons, and the functions that choose by them.
fn orderings(sheet: &mut Sheet<'_>, ty: Type, operand: Operand) {
    type Relation = fn(Ordering) -> bool;
    let relations: [(&str, &str, Relation); 6] = [
        ("<", "lessThan", Ordering::is_lt),
        ("<=", "lessThanEqual", Ordering::is_le),
        (">", "greaterThan", Ordering::is_gt),
        (">=", "greaterThanEqual", Ordering::is_ge),
        ("==", "equal", Ordering::is_eq),
        ("!=", "notEqual", Ordering::is_ne),
    ];
    for (operator, function, holds) in relations {
        let infix = format!("a {operator} b");
        let glsl = if ty.length == 1 { infix.clone() } else { format!("{function}(a, b)") };
        sheet.each(ty.holding(BOOL), (glsl, infix), [operand; 2], move |[a, b]| a.partial_cmp(&b).map(holds));
    }
    sheet.each(ty, "min(a, b)", [operand; 2], |[a, b]| if b < a { b } else { a });
    sheet.each(ty, "max(a, b)", [operand, ty.vector(1).any()], |[a, b]| if b > a { b } else { a });
    let clamp = |[a, low, high]: [Number; 3]| match () {
        () if low > high => None,
        () if a < low => Some(low),
        () => Some(if a > high { high } else { a }),
    };
    sheet.each(ty, "clamp(a, b, c)", [operand; 3], clamp);
    let choose = |[a, b, c]: [Number; 3]| if c.int() == 1 { b } else { a };
    sheet.each(ty, ("mix(a, b, c)", "select(c, b, a)"), [operand, operand, ty.holding(BOOL).any()], choose);
    sheet.each(ty, "c ? b : a", [operand, operand, BOOL.any()], choose);
    if ty.length > 1 {
        sheet.whole(BOOL, ("a == b", "all(a == b)"), [ty.within(0, 1); 2], |[a, b]| [a == b]);
        sheet.whole(BOOL, ("a != b", "any(a != b)"), [ty.within(0, 1); 2], |[a, b]| [a != b]);
    }
}

pub fn floats(run: &Run) -> Result {
    let mut sheet = Sheet::new(run);
    for ty in [F16, F16.vector(2), F32, F32.vector(4), F64, F64.vector(3)] {
        let (long, scalar) = (ty.between(-100.0, 100.0), ty.vector(1).any());
        sheet.is_exact = true;
        sheet.floats(ty, "a + b", [long; 2], |[a, b]| a + b);
        sheet.floats(ty, "a - b", [long; 2], |[a, b]| a - b);
        sheet.floats(ty, "a * b", [long; 2], |[a, b]| a * b);
        sheet.floats(ty, "-a", [long], |[a]| -a);
        sheet.floats(ty, "r = a; r++; r *= b; r -= a; --r;", [ty.any(), scalar], |[a, b]| (a + 1.0) * b - a - 1.0);
        sheet.floats(ty, "a * b - a", [scalar, ty.any()], |[a, b]| a * b - a);
        orderings(&mut sheet, ty, ty.within(-1, 1));
        sheet.is_exact = false;
        sheet.floats(ty, "a / b", [long, ty.any()], |[a, b]| a / b);
        sheet.floats(ty, "a / b", [scalar, ty.any()], |[a, b]| a / b);
        // A quotient that is all but whole may round either way.
        sheet.floats(ty, ("", "a % b"), [ty.any(); 2], |[a, b]| (a % b != 0.0).then_some(a % b));
    }
    sheet.is_exact = true;
    not_a_number(&mut sheet);
    sheet.check()
}

fn not_a_number(sheet: &mut Sheet<'_>) {
    let row = |test: &str| {
        let text =
            |cast: &str| format!("float x = {cast}(a == 0 ? 0x7fc00000u : a == 1 ? 0x7f800000u : 0u); r = {test};");
        (text("uintBitsToFloat"), text("asfloat"))
    };
    let operands = [I32.within(0, 2), F32.within(1, 2)];
    sheet.ints(BOOL, row("isnan(x)"), operands, |[a, _]| a == 0);
    sheet.ints(BOOL, row("isinf(x)"), operands, |[a, _]| a == 1);
    sheet.ints(BOOL, row("x < b"), operands, |[a, _]| a == 2);
    sheet.ints(BOOL, row("x == b"), operands, |_| false);
}

pub fn booleans(run: &Run) -> Result {
    let mut sheet = Sheet::new(run);
    let (pair, vector) = ([BOOL.any(); 2], BOOL.vector(3));
    sheet.ints(BOOL, "a && b", pair, |[a, b]| a & b);
    sheet.ints(BOOL, "a || b", pair, |[a, b]| a | b);
    sheet.ints(BOOL, ("a ^^ b", "a != b"), pair, |[a, b]| a ^ b);
    sheet.ints(BOOL, "!a == b", pair, |[a, b]| a != b);
    sheet.ints(vector, ("not(a)", "!a"), [vector.any()], |[a]| a == 0);
    sheet.ints(vector, ("equal(a, b)", "a == b"), [vector.any(); 2], |[a, b]| a == b);
    sheet.ints(vector, ("", "and(a, b)"), [vector.any(); 2], |[a, b]| a & b);
    sheet.ints(vector, ("", "or(a, b)"), [vector.any(); 2], |[a, b]| a | b);
    sheet.ints(I32, ("", "a + b + a"), pair, |[a, b]| a + b + a);
    sheet.whole(BOOL, "any(a)", [vector.any()], |[a]| [a.contains(&1.0)]);
    sheet.whole(BOOL, "all(a)", [vector.any()], |[a]| [!a.contains(&0.0)]);
    sheet.whole(BOOL, ("", "all(a)"), [F32.vector(2).within(0, 1)], |[a]| [!a.contains(&0.0)]);
    sheet.whole(BOOL, ("", "any(a)"), [I32.matrix(2, 2).within(0, 1)], |[a]| [a.contains(&1.0)]);
    sheet.check()
}
