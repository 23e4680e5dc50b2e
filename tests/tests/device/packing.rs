//! Reinterpreting bits, and packing several numbers into one.

use crate::run::{Result, Run};
use crate::sheet::*;

/// The components of `from`, with the first in the lowest bits, as those of `to`.
fn recast(numbers: &[Number], from: Type, to: Type) -> Vec<Number> {
    let bytes = numbers.iter().flat_map(|&it| from.scalar.encode(it).to_le_bytes().into_iter().take(size(from)));
    let bits = |bytes: &[u8]| bytes.iter().rev().fold(0, |bits, &byte| bits << 8 | u64::from(byte));
    Vec::from_iter(bytes).chunks(size(to)).map(|bytes| to.scalar.decode(bits(bytes))).collect()
}

fn size(ty: Type) -> usize {
    ty.scalar.bits() as usize / 8
}

/// Rows that turn `plain` into `packed` and back. Going back starts from what was packed, so that no NaN comes up.
fn both_ways(sheet: &mut Sheet<'_>, plain: Operand, packed: Type, glsl: [&str; 2], hlsl: [&str; 2]) {
    let text = |pattern: fn([&str; 2]) -> String| {
        let [glsl, hlsl] = [glsl, hlsl].map(|names| if names[0].is_empty() { String::new() } else { pattern(names) });
        (glsl, hlsl)
    };
    sheet.whole_numbers(packed, text(|[pack, _]| format!("{pack}(a)")), [plain], move |[a]| {
        recast(&a, plain.ty, packed)
    });
    let there_and_back = text(|[pack, unpack]| format!("{unpack}(b ? {pack}(a) : {pack}(-a))"));
    sheet.each(plain.ty, there_and_back, [plain, BOOL.any()], |[a, b]| match (a, b.int()) {
        (_, 1) => a,
        (Number::Int(a), _) => Number::Int(-a),
        (Number::Float(a), _) => Number::Float(-a),
    });
}

const NONE: [&str; 2] = ["", ""];

pub fn bit_casts(run: &Run) -> Result {
    let mut sheet = Sheet::new(run);
    let long = |ty: Type| ty.between(-1000.0, 1000.0);
    both_ways(&mut sheet, long(F32), I32, ["floatBitsToInt", "intBitsToFloat"], ["asint", "asfloat"]);
    both_ways(
        &mut sheet,
        long(F32.vector(3)),
        U32.vector(3),
        ["floatBitsToUint", "uintBitsToFloat"],
        ["asuint", "asfloat"],
    );
    both_ways(&mut sheet, long(F16), I16, ["float16BitsToInt16", "int16BitsToFloat16"], ["asint16", "asfloat16"]);
    let names = ["float16BitsToUint16", "uint16BitsToFloat16"];
    both_ways(&mut sheet, long(F16.vector(2)), U16.vector(2), names, ["asuint16", "asfloat16"]);
    both_ways(&mut sheet, long(F64), I64, ["doubleBitsToInt64", "int64BitsToDouble"], NONE);
    both_ways(&mut sheet, long(F64.vector(2)), U64.vector(2), ["doubleBitsToUint64", "uint64BitsToDouble"], NONE);
    both_ways(&mut sheet, long(F64), U32.vector(2), ["unpackDouble2x32", "packDouble2x32"], NONE);
    both_ways(&mut sheet, long(F16.vector(2)), U32, ["packFloat2x16", "unpackFloat2x16"], NONE);
    both_ways(&mut sheet, I32.vector(2).any(), U32.vector(2), NONE, ["asuint", "asint"]);
    sheet.whole_numbers(U32.vector(2), ("", "asuint(a, r.x, r.y);"), [long(F64)], |[a]| recast(&a, F64, U32));
    let (low, high) = (U32.any(), U32.within(0x3f00_0000, 0x4100_0000));
    sheet.ints(F64, ("", "asdouble(a, b)"), [low, high], |[a, b]| f64::from_bits((a | b << 32) as u64));
    sheet.check()
}

pub fn normalized(run: &Run) -> Result {
    let mut sheet = Sheet::new(run);
    for (name, part) in [("Unorm4x8", U8), ("Snorm4x8", I8), ("Unorm2x16", U16), ("Snorm2x16", I16)] {
        let (floats, (least, greatest)) = (F32.vector(4 / size(part)), part.scalar.limits());
        let (floor, scale) = (least.signum() as f64, greatest as f64);
        sheet.is_exact = true;
        sheet.whole(U32, (format!("pack{name}(a)"), ""), [floats.within(-2, 2)], move |[a]| {
            let scaled = a.iter().map(|it| it.clamp(floor, 1.0) * scale);
            // A tie may round either way.
            let parts = scaled.map(|it| (it.fract().abs() != 0.5).then_some(Number::Int(it.round() as i128)));
            [parts.collect::<Option<Vec<_>>>().map(|parts| recast(&parts, part, U32)[0])]
        });
        sheet.is_exact = false;
        sheet.whole_numbers(floats, (format!("unpack{name}(a)"), ""), [U32.any()], move |[a]| {
            Vec::from_iter(recast(&a, U32, part).iter().map(|it| (it.float() / scale).max(-1.0)))
        });
    }
    sheet.is_exact = true;
    let (vec2, short) = (F32.vector(2), F32.vector(2).within(-500, 500));
    let pack = ("packHalf2x16(a)", "uint2 halves = f32tof16(a); r = halves.x | halves.y << 16;");
    sheet.whole_numbers(U32, pack, [short], |[a]| recast(&a, F16, U32));
    let unpack = ("unpackHalf2x16(a)", "f16tof32(uint2(a, a >> 16))");
    sheet.whole_numbers(vec2, unpack, [U32.any()], |[a]| {
        // A subnormal may become zero.
        recast(&a, U32, F16).into_iter().map(|it| (it.float() == 0.0 || it.float().abs() > 1e-4).then_some(it))
    });
    sheet.whole(I32.vector(4), ("", "D3DCOLORtoUBYTE4(a)"), [F32.vector(4).within(0, 1)], |[a]| {
        [2, 1, 0, 3].map(|at| a[at] * 255.002)
    });
    sheet.check()
}

pub fn integers(run: &Run) -> Result {
    let mut sheet = Sheet::new(run);
    let glsl = [
        (I32, I64, ["packInt2x32", "unpackInt2x32"]),
        (U32, U64, ["packUint2x32", "unpackUint2x32"]),
        (I16, I32, ["packInt2x16", "unpackInt2x16"]),
        (U16, U64, ["packUint4x16", "unpackUint4x16"]),
        (U8, U16, ["pack16", "unpack8"]),
        (I8, I32, ["pack32", "unpack8"]),
        (U16, U32, ["pack32", "unpack16"]),
        (I16, I64, ["pack64", "unpack16"]),
        (U32, U64, ["pack64", "unpack32"]),
    ];
    for (part, whole, names) in glsl {
        both_ways(&mut sheet, part.vector(size(whole) / size(part)).any(), whole, names, NONE);
    }
    for (sign, byte, word, half) in [("s", I8, I32, I16), ("u", U8, U32, U16)] {
        let (hlsl, (least, greatest)) = (|text: String| ("", text), byte.scalar.limits());
        sheet.whole_numbers(U32, hlsl(format!("pack_{sign}8(a)")), [word.vector(4).any()], move |[a]| {
            recast(&a, byte, U32)
        });
        sheet.whole_numbers(
            U32,
            hlsl(format!("pack_clamp_{sign}8(a)")),
            [I32.vector(4).within(-300, 300)],
            move |[a]| {
                recast(&Vec::from_iter(a.iter().map(|it| Number::Int(it.int().clamp(least, greatest)))), byte, U32)
            },
        );
        for wide in [word, half] {
            let text = hlsl(format!("unpack_{sign}8{sign}{}(a)", wide.scalar.bits()));
            sheet.whole_numbers(wide.vector(4), text, [U32.any()], move |[a]| recast(&a, U32, byte));
        }
        let text = hlsl(format!("dot4add_{}8packed(a, b, c)", sign.replace('s', "i")));
        sheet.whole_numbers(word, text, [U32.any(), U32.any(), word.within(-999, 999)], move |[a, b, c]| {
            let pairs = recast(&a, U32, byte).into_iter().zip(recast(&b, U32, byte));
            [c[0].int() + pairs.map(|(a, b)| a.int() * b.int()).sum::<i128>()]
        });
    }
    sheet.check()
}
