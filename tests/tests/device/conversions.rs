//! Conversions between types and between shapes.

use crate::run::{Result, Run};
use crate::sheet::*;

const SCALARS: [Type; 12] = [BOOL, I8, U8, I16, U16, I32, U32, I64, U64, F16, F32, F64];

/// The values of `from` whose conversion to `to` is defined, and does not depend on a rounding mode.
fn convertible(from: Type, to: Type) -> Operand {
    let (least, greatest) = to.scalar.limits();
    match (from.scalar, to.scalar) {
        (Scalar::Bool, _) => from.any(),
        (_, Scalar::Bool) => from.within(-1, 1),
        (Scalar::Float(narrow), Scalar::Float(wide)) if narrow < wide => from.between(-1000.0, 1000.0),
        (Scalar::Float(_), Scalar::Float(_)) => from.within(-500, 500),
        (Scalar::Float(16), _) => from.within(least.max(-500), greatest.min(500)),
        // Three quarters of the range stay inside it when they are rounded.
        (Scalar::Float(_), _) => from.between(least as f64 * 0.75, greatest as f64 * 0.75),
        (_, Scalar::Float(16)) => from.within(-2048, 2048),
        _ => from.any(),
    }
}

pub fn explicit(run: &Run) -> Result {
    let mut sheet = Sheet::new(run);
    let pairs = SCALARS.into_iter().flat_map(|from| SCALARS.map(|to| (from, to))).filter(|(from, to)| from != to);
    for ((from, to), length) in pairs.zip([1, 2, 1, 3, 1].into_iter().cycle()) {
        let (from, to) = (from.vector(length), to.vector(length));
        sheet.each(to, ("$R(a)", "($R)a"), [convertible(from, to)], |[a]| a);
    }
    sheet.check()
}

pub fn implicit(run: &Run) -> Result {
    let mut sheet = Sheet::new(run);
    let widenings =
        [(I8, I32), (I8, U16), (U8, I16), (I16, U32), (U16, I32), (I32, U32), (I32, I64), (I32, U64), (U32, U64)];
    for (narrow, wide) in widenings {
        let widen = move |a: Number| wide.scalar.convert(a).int();
        sheet.each(wide.vector(2), "a", [narrow.vector(2).any()], |[a]| a);
        sheet.each(wide, "a / b", [narrow.any(), wide.within(1, 9)], move |[a, b]| widen(a) / b.int());
        sheet.each(BOOL, "a < b", [wide.any(), narrow.any()], move |[a, b]| a.int() < widen(b));
        sheet.each(wide, "c ? a : b", [narrow.any(), wide.any(), BOOL.any()], |[a, b, c]| [b, a][c.int() as usize]);
    }
    for (exact, float) in [(I32, F32), (U32, F32), (I32, F64), (I16, F32), (F16, F32), (F32, F64), (I64, F64)] {
        let operands = [exact.within(-99, 99), float.vector(2).any()];
        sheet.floats(float.vector(2), "a * b", operands, |[a, b]| a * b);
        sheet.floats(float.vector(2), "r = b; r -= a;", operands, |[a, b]| b - a);
    }
    sheet.floats(F32.vector(2), "step(b, a)", [F32.vector(2).any(), I32.vector(2).within(-4, 4)], |[a, b]| a >= b);
    // The operation has the operands' type, whatever is done with its result.
    sheet.ints(F32, "a / b", [I32.within(-99, 99), I32.within(1, 9)], |[a, b]| a / b);
    sheet.ints(U64, "a * b", [U32.any(); 2], |[a, b]| a * b % (1 << 32));
    sheet.floats(I32, ("", "r = a; r *= b;"), [I32.within(-99, 99), F32.any()], |[a, b]| a * b);
    sheet.floats(I32, ("", "r = 5; if (a) r = 7;"), [F32.within(-1, 1)], |[a]| if a == 0.0 { 5.0 } else { 7.0 });
    sheet.check()
}

pub fn swizzles_and_constructors(run: &Run) -> Result {
    let mut sheet = Sheet::new(run);
    let [vec2, vec3, vec4] = [2, 3, 4].map(|length| F32.vector(length));
    let (four, lane) = ([vec4.any(), vec4.any()], I32.within(0, 2));
    sheet.whole(vec4, "a.wzzx", [vec4.any()], |[a]| [a[3], a[2], a[2], a[0]]);
    sheet.whole(vec2, "a.bgra.yzw.zx", [vec4.any()], |[a]| [a[3], a[1]]);
    sheet.whole(vec3, "a.xxx", [F32.any()], |[a]| [a[0]; 3]);
    sheet.whole(vec4, "r = a; r.wx = b.yz;", four, |[a, b]| [b[2], a[1], a[2], b[1]]);
    sheet.whole(vec4, "r = a; r.yxw = r.xyz;", [vec4.any()], |[a]| [a[1], a[0], a[2], a[2]]);
    sheet.whole(vec4, "r = a; r.wzy.xz -= b.xy;", four, |[a, b]| [a[0], a[1] - b[1], a[2], a[3] - b[0]]);
    sheet.whole(vec4, "r = a; r.zx++;", [vec4.any()], |[a]| [a[0] + 1.0, a[1], a[2] + 1.0, a[3]]);
    sheet.whole(F32, "a.wzy[b]", [vec4.any(), lane], |[a, b]| [a[3 - b[0] as usize]]);
    sheet.whole(vec4, "r = a; r.wzy[b] = 9.0;", [vec4.any(), lane], |[mut a, b]| {
        a[3 - b[0] as usize] = 9.0;
        a
    });
    let mixed = [I32.vector(2).within(-9, 9), BOOL.any(), F32.any()];
    sheet.whole(vec4, "$R(c, a, b)", mixed, |[a, b, c]| [c[0], a[0], a[1], b[0]]);
    sheet.whole(I32.vector(3), ("$R(a)", "($R)a"), [vec4.any()], |[a]| [a[0], a[1], a[2]]);
    sheet.whole(vec3, ("$R(a)", "($R)a"), [U32.within(0, 99)], |[a]| [a[0]; 3]);
    sheet.whole(F32, ("$R(a)", "($R)a"), [I32.vector(3).within(-9, 9)], |[a]| [a[0]]);
    sheet.whole(vec3, ("$R(a, b)", ""), [vec2.any(), vec3.any()], |[a, b]| [a[0], a[1], b[0]]);

    sheet.declarations = "struct Inner { int n; vec2 v; };\nstruct Outer { float x; Inner inner[2]; };".into();
    let (built, parts) = ("Outer(a, Inner[](Inner(b, c), Inner(7, c.yx)))", [F32.any(), I32.within(-9, 9), vec2.any()]);
    let read = "r = vec4(o.x, o.inner[0].n, o.inner[1].v);";
    let text = (format!("Outer o = {built}; {read}"), format!("Outer o = {{ a, b, c, 7, c.yx }}; {read}"));
    sheet.whole(vec4, text, parts, |[a, b, c]| [a[0], b[0], c[1], c[0]]);
    sheet.whole(vec4, ("", format!("Outer o = (Outer)a; {read}")), [F32.any()], |[a]| [a[0], a[0].trunc(), a[0], a[0]]);
    let same = "Inner(0, c) == Inner(b, vec2(a, 0))";
    let bits = [I32.within(0, 1), I32.within(0, 1), I32.vector(2).within(0, 1)];
    sheet.whole(BOOL, (same, ""), bits, |[a, b, c]| [b[0] == 0.0 && c == [a[0], 0.0]]);
    sheet.whole(BOOL, ("int[](a, b) != int[](c.x, c.y)", ""), bits, |[a, b, c]| [c != [a[0], b[0]]]);
    sheet.check()
}
