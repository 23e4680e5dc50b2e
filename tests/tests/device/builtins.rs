//! The built-in functions on numbers and vectors.

use crate::run::{Result, Run};
use crate::sheet::*;

type Unary = fn(f64) -> f64;

/// `name(arguments)` in each language that has a name for it.
fn call([glsl, hlsl]: [&str; 2], arguments: &str) -> (String, String) {
    let call = |name: &str| if name.is_empty() { String::new() } else { format!("{name}({arguments})") };
    (call(glsl), call(hlsl))
}

pub fn elementary(run: &Run) -> Result {
    let functions: [([&str; 2], f64, f64, Unary); 22] = [
        (["radians"; 2], -360.0, 360.0, f64::to_radians),
        (["degrees"; 2], -6.0, 6.0, f64::to_degrees),
        (["sin"; 2], -3.0, 3.0, f64::sin),
        (["cos"; 2], -3.0, 3.0, f64::cos),
        (["tan"; 2], -1.2, 1.2, f64::tan),
        (["asin"; 2], -0.9, 0.9, f64::asin),
        (["acos"; 2], -0.9, 0.9, f64::acos),
        (["atan"; 2], -9.0, 9.0, f64::atan),
        (["sinh"; 2], -3.0, 3.0, f64::sinh),
        (["cosh"; 2], -3.0, 3.0, f64::cosh),
        (["tanh"; 2], -3.0, 3.0, f64::tanh),
        (["asinh", ""], -3.0, 3.0, f64::asinh),
        (["acosh", ""], 1.1, 9.0, f64::acosh),
        (["atanh", ""], -0.9, 0.9, f64::atanh),
        (["exp"; 2], -3.0, 3.0, f64::exp),
        (["exp2"; 2], -3.0, 3.0, f64::exp2),
        (["log"; 2], 0.1, 99.0, f64::ln),
        (["log2"; 2], 0.1, 99.0, f64::log2),
        (["", "log10"], 0.1, 99.0, f64::log10),
        (["sqrt"; 2], 0.0, 99.0, f64::sqrt),
        (["inversesqrt", "rsqrt"], 0.1, 99.0, |a| a.sqrt().recip()),
        (["", "rcp"], 0.1, 99.0, f64::recip),
    ];
    let mut sheet = Sheet::new(run);
    sheet.is_exact = false;
    for ty in [F32, F32.vector(3), F16.vector(2)] {
        for (names, low, high, twin) in functions {
            sheet.floats(ty, call(names, "a"), [ty.between(low, high)], move |[a]| twin(a));
        }
        sheet.floats(ty, "pow(a, b)", [ty.between(0.1, 4.0), ty.between(-2.0, 2.0)], |[a, b]| a.powf(b));
        sheet.floats(ty, call(["atan", "atan2"], "a, b"), [ty.any(); 2], |[a, b]| (a * b != 0.0).then(|| a.atan2(b)));
        sheet.floats(ty, ("", "$R s, k; sincos(a, s, k); r = s + k + k;"), [ty.any()], |[a]| a.sin() + 2.0 * a.cos());
    }
    let positive = [F64.vector(2).between(0.1, 99.0)];
    sheet.floats(F64.vector(2), ("sqrt(a)", ""), positive, |[a]| a.sqrt());
    sheet.floats(F64.vector(2), ("inversesqrt(a)", "rcp(a * a)"), positive, {
        let power = run.pick(-0.5, -2.0);
        move |[a]| a.powf(power)
    });
    sheet.check()
}

pub fn common(run: &Run) -> Result {
    let mut sheet = Sheet::new(run);
    // HLSL has few of them for doubles.
    let types = [F32, F32.vector(3), F16.vector(2), F64.vector(2)];
    for &ty in run.pick(&types[..], &types[..3]) {
        sheet.is_exact = true;
        roundings(&mut sheet, ty);
        exponents(&mut sheet, ty);
        let (any, scalar) = (ty.any(), ty.vector(1).any());
        sheet.floats(ty, "step(a, b)", [scalar, any], |[a, b]| b >= a);
        sheet.floats(ty, call(["fma", "mad"], "a, b, c"), [any; 3], |[a, b, c]| a * b + c);
        sheet.floats(ty, call(["mix", "lerp"], "a, b, c"), [any, any, scalar], |[a, b, c]| a + (b - a) * c);
        sheet.floats(ty, "clamp(a, b, c)", [any, scalar, scalar], |[a, b, c]| (b <= c).then(|| a.clamp(b, c)));
        sheet.is_exact = false;
        sheet.floats(ty, "smoothstep(a, b, c)", [scalar, scalar, any], |[a, b, c]| {
            let t = ((c - a) / (b - a)).clamp(0.0, 1.0);
            (a < b).then_some(t * t * (3.0 - 2.0 * t))
        });
        // A quotient that is all but whole may round either way.
        sheet.floats(ty, ("mod(a, b)", ""), [any, scalar], |[a, b]| (a % b != 0.0).then(|| a - b * (a / b).floor()));
        sheet.floats(ty, ("", "fmod(a, b)"), [any; 2], |[a, b]| (a % b != 0.0).then_some(a % b));
    }
    sheet.is_exact = true;
    sheet.floats(F64, "fma(a, b, c)", [F64.any(); 3], |[a, b, c]| a * b + c);
    sheet.ints(I32.vector(2), ("", "mad(a, b, c)"), [I32.vector(2).any(); 3], |[a, b, c]| a * b + c);
    sheet.check()
}

fn roundings(sheet: &mut Sheet<'_>, ty: Type) {
    let off_ties: Unary = |a| if a.fract().abs() == 0.5 { f64::NAN } else { a.round() };
    // On some processors without AVX-512, lavapipe rounds the ties of doubles towards zero.
    let to_even: Unary = if ty.scalar.bits() == 64 { off_ties } else { f64::round_ties_even };
    let functions: [([&str; 2], Unary); 8] = [
        (["abs"; 2], f64::abs),
        (["floor"; 2], f64::floor),
        (["ceil"; 2], f64::ceil),
        (["trunc"; 2], f64::trunc),
        (["roundEven", "round"], to_even),
        (["round", ""], off_ties),
        (["fract", "frac"], |a| a - a.floor()),
        (["", "saturate"], |a| a.clamp(0.0, 1.0)),
    ];
    for (names, twin) in functions {
        sheet.floats(ty, call(names, "a"), [ty.any()], move |[a]| twin(a));
    }
    sheet.floats(ty, "$R(sign(a))", [ty.within(-1, 1)], |[a]| if a == 0.0 { 0.0 } else { a.signum() });
    sheet.floats(ty, "$R whole; r = modf(a, whole); r -= whole;", [ty.any()], |[a]| a.fract() - a.trunc());
}

fn exponents(sheet: &mut Sheet<'_>, ty: Type) {
    let (ints, positive) = (ty.holding(I32), [ty.between(0.01, 999.0)]);
    let exponent = |a: f64| a.log2().floor() + 1.0;
    let ivec = ints.name(shader_core::Language::Glsl);
    let fraction = (format!("{ivec} e; r = frexp(a, e);"), "$R e; r = frexp(a, e);");
    sheet.floats(ty, fraction, positive, move |[a]| a / exponent(a).exp2());
    sheet.floats(ints, ("frexp(a, r);", "$A e; frexp(a, e); r = $R(e);"), positive, move |[a]| exponent(a));
    sheet.floats(ty, ("ldexp(a, b)", "ldexp(a, $R(b))"), [ty.any(), ints.within(-5, 5)], |[a, b]| a * b.exp2());
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// `a * p + b * q`
fn blend(a: &[f64], p: f64, b: &[f64], q: f64) -> Vec<f64> {
    a.iter().zip(b).map(|(a, b)| a * p + b * q).collect()
}

pub fn geometric(run: &Run) -> Result {
    let mut sheet = Sheet::new(run);
    sheet.is_exact = false;
    let types = [F32.vector(2), F32.vector(3), F32.vector(4), F16.vector(3), F32, F64.vector(3)];
    for &ty in run.pick(&types[..], &types[..4]) {
        let (any, scalar, short) = (ty.any(), ty.vector(1), ty.within(-1, 1));
        sheet.whole(scalar, "dot(a, b)", [any; 2], |[a, b]| [dot(&a, &b)]);
        sheet.whole(scalar, "length(a)", [any], |[a]| [dot(&a, &a).sqrt()]);
        sheet.whole(scalar, "distance(a, b)", [any; 2], |[a, b]| {
            [(dot(&a, &a) - 2.0 * dot(&a, &b) + dot(&b, &b)).sqrt()]
        });
        sheet.whole(ty, "normalize(a)", [any], |[a]| blend(&a, dot(&a, &a).sqrt().recip(), &a, 0.0));
        sheet.whole(ty, "reflect(a, b)", [any, short], |[a, b]| blend(&a, 1.0, &b, -2.0 * dot(&a, &b)));
        sheet.whole(ty, "faceforward(a, b, c)", [any; 3], |[a, b, c]| {
            blend(&a, if dot(&b, &c) < 0.0 { 1.0 } else { -1.0 }, &a, 0.0)
        });
        sheet.whole(ty, "refract(a, b, c)", [short, short, scalar.within(0, 2)], |[a, b, c]| {
            let (eta, cosine) = (c[0], dot(&a, &b));
            match 1.0 - eta * eta * (1.0 - cosine * cosine) {
                ..-0.1 => vec![0.0; a.len()],
                k @ 0.1.. => blend(&a, eta, &b, -eta * cosine - k.sqrt()),
                _ => vec![f64::NAN],
            }
        });
        if ty.length == 3 {
            sheet.whole(ty, "cross(a, b)", [any; 2], |[a, b]| {
                [(1, 2), (2, 0), (0, 1)].map(|(i, j)| a[i] * b[j] - a[j] * b[i])
            });
        }
    }
    let vec4 = F32.vector(4);
    sheet.whole(I32, ("", "dot(a, b)"), [I32.vector(3).within(-9, 9); 2], |[a, b]| [dot(&a, &b)]);
    let halves = F16.vector(2).any();
    sheet.whole(F32, ("", "dot2add(a, b, c)"), [halves, halves, F32.any()], |[a, b, c]| [dot(&a, &b) + c[0]]);
    sheet.whole(vec4, ("", "dst(a, b)"), [vec4.any(); 2], |[a, b]| [1.0, a[1] * b[1], a[2], b[3]]);
    sheet.whole(vec4, ("", "lit(a.x, a.y, 1.0)"), [F32.vector(2).any()], |[a]| {
        [1.0, a[0].max(0.0), if a[0] < 0.0 || a[1] < 0.0 { 0.0 } else { a[1] }, 1.0]
    });
    sheet.check()
}

pub fn bits(run: &Run) -> Result {
    let mut sheet = Sheet::new(run);
    for ty in [I32, U32, I32.vector(2), U32.vector(3)] {
        let (any, ints) = ([ty.any()], ty.holding(I32));
        sheet.ints(ints, call(["bitCount", "countbits"], "a"), any, |[a]| i128::from((a as u32).count_ones()));
        sheet.ints(ty, call(["bitfieldReverse", "reversebits"], "a"), any, |[a]| i128::from((a as u32).reverse_bits()));
        sheet.ints(ints, call(["findLSB", "firstbitlow"], "a"), any, |[a]| {
            if a == 0 { -1 } else { a.trailing_zeros() as i128 }
        });
        sheet.ints(ints, call(["findMSB", "firstbithigh"], "a"), any, |[a]| 127 - a.max(!a).leading_zeros() as i128);

        let field = I32.within(0, 32);
        sheet.ints(ty, ("bitfieldExtract(a, b, c)", ""), [ty.any(), field, field], move |[a, offset, count]| {
            let field = a >> offset & ((1 << count) - 1);
            let is_negative = ty.scalar == I32.scalar && count > 0 && field >> (count - 1) == 1;
            (offset + count <= 32).then_some(if is_negative { field - (1 << count) } else { field })
        });
        sheet.ints(
            ty,
            ("bitfieldInsert(a, b, c, d)", ""),
            [ty.any(), ty.any(), field, field],
            |[a, b, offset, count]| {
                let mask = ((1 << count) - 1) << offset;
                (offset + count <= 32).then_some(a & !mask | b << offset & mask)
            },
        );
        let (multiply, two) = (if ty.scalar == I32.scalar { "imulExtended" } else { "umulExtended" }, [ty.any(); 2]);
        sheet.ints(ty, (format!("$R low; {multiply}(a, b, r, low);"), ""), two, |[a, b]| (a * b) >> 32);
        sheet.ints(ty, (format!("$R high; {multiply}(a, b, high, r);"), ""), two, |[a, b]| a * b);
        if ty.scalar == U32.scalar {
            sheet.ints(ty, ("$R k; r = uaddCarry(a, b, k); r += 8u * k;", ""), two, |[a, b]| {
                a + b + 8 * ((a + b) >> 32)
            });
            sheet.ints(ty, ("$R k; r = usubBorrow(a, b, k); r += 8u * k;", ""), two, |[a, b]| {
                a - b + 8 * i128::from(a < b)
            });
        }
    }
    sheet.ints(U32, ("", "countbits(a)"), [U64.any()], |[a]| i128::from(a.count_ones()));
    sheet.ints(U32, ("", "countbits(a)"), [U16.any()], |[a]| i128::from(a.count_ones()));
    sheet.check()
}
