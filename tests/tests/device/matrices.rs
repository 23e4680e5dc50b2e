//! Matrices of each shape. A matrix is a list of vectors here: GLSL's columns, and HLSL's rows.

use crate::run::{Result, Run};
use crate::sheet::*;

pub fn shapes() -> impl Iterator<Item = (usize, usize)> {
    (2..=4).flat_map(|vectors| (2..=4).map(move |length| (vectors, length)))
}

/// Each vector of `weights` gives one of the result, as a weighted sum of the `vectors` of this length.
fn combine(vectors: &[f64], length: usize, weights: &[f64]) -> Vec<f64> {
    let sum =
        |weights: &[f64], at: usize| vectors.chunks(length).zip(weights).map(|(it, weight)| it[at] * weight).sum();
    weights.chunks(vectors.len() / length).flat_map(|weights| (0..length).map(move |at| sum(weights, at))).collect()
}

fn transpose(matrix: &[f64], length: usize) -> Vec<f64> {
    (0..length).flat_map(|at| matrix.chunks(length).map(move |vector| vector[at])).collect()
}

pub fn products(run: &Run) -> Result {
    let mut sheet = Sheet::new(run);
    let others = [F64.matrix(2, 3), F16.matrix(3, 2), run.pick(F64.matrix(3, 3), I32.matrix(2, 3))];
    let types = shapes().map(|(vectors, length)| F32.matrix(vectors, length)).chain(others);
    for (ty, count) in types.zip([2, 3, 4, 2].into_iter().cycle()) {
        let (Type { vectors, length, .. }, any) = (ty, ty.within(-4, 4));
        let (inner, outer, factor) = (ty.vector(length), ty.vector(vectors), ty.matrix(count, vectors));
        let by = move |[a, b]: [Vec<f64>; 2]| combine(&a, length, &b);
        sheet.whole(inner, ("a * b", "mul(b, a)"), [any, outer.within(-4, 4)], by);
        sheet.whole(ty.matrix(count, length), ("a * b", "mul(b, a)"), [any, factor.within(-4, 4)], by);
        sheet.whole(outer, ("b * a", "mul(a, b)"), [any, inner.within(-4, 4)], move |[a, b]| {
            combine(&transpose(&a, length), vectors, &b)
        });
        sheet.whole(ty.matrix(length, vectors), "transpose(a)", [any], move |[a]| transpose(&a, length));
        sheet.whole(ty, ("outerProduct(a, b)", ""), [inner.any(), outer.any()], by);
    }
    let (mat2, vec2) = (F32.matrix(2, 2), F32.vector(2));
    sheet.whole(mat2, ("r = a; r *= b;", ""), [mat2.any(); 2], |[a, b]| combine(&a, 2, &b));
    sheet.whole(vec2, ("r = a; r *= b;", ""), [vec2.any(), mat2.any()], |[a, b]| combine(&transpose(&b, 2), 2, &a));
    sheet.whole(F32, ("", "mul(a, b)"), [vec2.any(); 2], |[a, b]| combine(&a, 1, &b));
    sheet.floats(mat2, ("", "mul(a, b)"), [F32.any(), mat2.any()], |[a, b]| a * b);
    sheet.check()
}

pub fn elements(run: &Run) -> Result {
    let mut sheet = Sheet::new(run);
    for ty in [F32.matrix(2, 3), F32.matrix(3, 2), F64.matrix(2, 2)] {
        let (any, scalar) = (ty.any(), ty.vector(1).any());
        sheet.floats(ty, "a + b", [any; 2], |[a, b]| a + b);
        sheet.floats(ty, "a - b", [scalar, any], |[a, b]| a - b);
        sheet.floats(ty, "r = -a; r *= b; r++;", [any, scalar], |[a, b]| 1.0 - a * b);
        sheet.floats(ty, ("matrixCompMult(a, b)", "a * b"), [any; 2], |[a, b]| a * b);
        sheet.whole(BOOL, ("a == a * b", "all(a == a * b)"), [any, ty.vector(1).within(0, 1)], |[a, b]| {
            [a.iter().all(|a| *a == a * b[0])]
        });
        sheet.is_exact = false;
        sheet.floats(ty, "a / b", [any, ty.within(1, 4)], |[a, b]| a / b);
        sheet.is_exact = true;
        subscripts(&mut sheet, ty);
    }
    constructors(&mut sheet);
    hlsl_elements(&mut sheet);
    sheet.check()
}

fn subscripts(sheet: &mut Sheet<'_>, ty: Type) {
    let Type { vectors, length, .. } = ty;
    let [vector, lane] = [vectors, length].map(|count| I32.within(0, count as i128 - 1));
    let at = move |b: &[f64], c: &[f64]| b[0] as usize * length + c[0] as usize;
    sheet.whole(ty.vector(length), "a[b]", [ty.any(), vector], move |[a, b]| a[at(&b, &[0.0])..][..length].to_vec());
    sheet.whole(ty.vector(1), "a[b][c]", [ty.any(), vector, lane], move |[a, b, c]| [a[at(&b, &c)]]);
    sheet.whole(ty, "r = a; r[b][c] = 9; r[1].yx = r[0].xy;", [ty.any(), vector, lane], move |[mut a, b, c]| {
        a[at(&b, &c)] = 9.0;
        (a[length + 1], a[length]) = (a[0], a[1]);
        a
    });
}

fn constructors(sheet: &mut Sheet<'_>) {
    let (mat2, mat2x3, mat3, vec3) = (F32.matrix(2, 2), F32.matrix(2, 3), F32.matrix(3, 3), F32.vector(3));
    sheet.whole(mat2x3, ("$R(a)", ""), [F32.any()], |[a]| [a[0], 0.0, 0.0, 0.0, a[0], 0.0]);
    sheet.floats(mat2x3, ("", "($R)a"), [F32.any()], |[a]| a);
    sheet.whole(mat2x3, "$R(a, b)", [vec3.any(); 2], |[a, b]| [a, b].concat());
    let uneven = [F32.vector(2).any(), I32.vector(3).within(-9, 9)];
    sheet.whole(mat2x3, "$R(a, b, 7)", uneven, |[a, b]| [a, b, vec![7.0]].concat());
    sheet.whole(mat2, ("$R(a)", "($R)a"), [mat3.any()], |[a]| [a[0], a[1], a[3], a[4]]);
    sheet.whole(mat3, ("$R(a)", ""), [mat2.any()], |[a]| [a[0], a[1], 0.0, a[2], a[3], 0.0, 0.0, 0.0, 1.0]);
    sheet.floats(F32.vector(4), ("$R(a)", "($R)a"), [mat2.any()], |[a]| a);
    sheet.floats(mat2, ("$R(a)", "($R)a"), [F32.vector(4).any()], |[a]| a);
    sheet.floats(F64.matrix(2, 3), "a", [mat2x3.any()], |[a]| a);
}

/// What only HLSL's matrices can do.
fn hlsl_elements(sheet: &mut Sheet<'_>) {
    let (floats, ints) = (F32.matrix(2, 3), I32.matrix(2, 3));
    sheet.whole(F32.vector(3), ("", "a._m10_m02_m11"), [floats.any()], |[a]| [a[3], a[2], a[4]]);
    sheet
        .whole(floats, ("", "r = a; r._13_21 = a._11_12;"), [floats.any()], |[a]| [a[0], a[1], a[0], a[1], a[4], a[5]]);
    sheet.floats(floats, ("", "max(abs(a), floor(b))"), [floats.any(); 2], |[a, b]| a.abs().max(b.floor()));
    sheet.floats(floats.holding(BOOL), ("", "a < b"), [floats.any(); 2], |[a, b]| a < b);
    sheet.floats(floats, ("", "select(a < b, a, -b)"), [floats.any(); 2], |[a, b]| if a < b { a } else { -b });
    sheet.floats(ints, ("", "($R)a"), [floats.any()], |[a]| a);
    sheet.ints(ints, ("", "(a * b) ^ (a >> 2)"), [ints.any(); 2], |[a, b]| (a * b) ^ (a >> 2));
    let thin = "float1x3 across = float1x3(a); float3x1 down = float3x1(b); r = mul(across, down)[0][0];";
    sheet.whole(F32, ("", thin), [F32.vector(3).any(); 2], |[a, b]| combine(&a, 1, &b));
}

fn minor(matrix: &[f64], side: usize, (vector, lane): (usize, usize)) -> f64 {
    let kept = matrix.iter().enumerate().filter(|(at, _)| at / side != vector && at % side != lane);
    let sign = if (vector + lane) % 2 == 0 { 1.0 } else { -1.0 };
    sign * determinant(&Vec::from_iter(kept.map(|(_, &it)| it)), side - 1)
}

fn determinant(matrix: &[f64], side: usize) -> f64 {
    if side == 0 { 1.0 } else { (0..side).map(|lane| matrix[lane] * minor(matrix, side, (0, lane))).sum() }
}

pub fn inverses(run: &Run) -> Result {
    let mut sheet = Sheet::new(run);
    sheet.is_exact = false;
    let types = [F32.matrix(2, 2), F32.matrix(3, 3), F32.matrix(4, 4), F16.matrix(2, 2), F64.matrix(3, 3)];
    for &ty in run.pick(&types[..], &types[..4]) {
        let side = ty.length;
        sheet.whole(ty.vector(1), "determinant(a)", [ty.any()], move |[a]| [determinant(&a, side)]);
        sheet.whole(ty, ("inverse(a)", ""), [ty.any()], move |[a]| {
            Vec::from_iter((0..a.len()).map(|at| minor(&a, side, (at % side, at / side)) / determinant(&a, side)))
        });
    }
    sheet.check()
}
