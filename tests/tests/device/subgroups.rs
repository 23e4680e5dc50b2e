//! Subgroup operations, which HLSL calls wave operations. The workgroup is one subgroup.

use crate::run::{Result, Run};
use crate::sheet::*;

fn one_subgroup(run: &Run) -> Sheet<'_> {
    let mut sheet = Sheet::new(run);
    sheet.invocations = run.gpu.subgroup_size() as usize;
    sheet
}

type Operation = fn(f64, f64) -> f64;

fn reduce(numbers: &[Number], operation: Operation) -> Option<f64> {
    numbers.iter().map(|it| it.float()).reduce(operation)
}

pub fn arithmetic(run: &Run) -> Result {
    let mut sheet = one_subgroup(run);
    let operations: [(&str, &str, Operation); 7] = [
        ("Add", "Sum", |a, b| a + b),
        ("Mul", "Product", |a, b| a * b),
        ("Min", "Min", f64::min),
        ("Max", "Max", f64::max),
        ("And", "BitAnd", |a, b| (a as i64 & b as i64) as f64),
        ("Or", "BitOr", |a, b| (a as i64 | b as i64) as f64),
        ("Xor", "BitXor", |a, b| (a as i64 ^ b as i64) as f64),
    ];
    for ty in [I32, U32.vector(2), F32, I64, U16, F64] {
        sheet.is_exact = !ty.is_float();
        for &(glsl, hlsl, operation) in &operations[..if ty.is_float() { 4 } else { 7 }] {
            // Only a large number tells a signed comparison from an unsigned one.
            let operand = [if glsl == "Mul" {
                ty.within(-2, 2)
            } else {
                ty.within(-99, if ty.is_float() { 99 } else { 1 << 32 })
            }];
            let is_signed_bitwise = hlsl.starts_with("Bit") && matches!(ty.scalar, Scalar::Signed(_));
            let active = if is_signed_bitwise { String::new() } else { format!("WaveActive{hlsl}(a)") };
            sheet.across(ty, (format!("subgroup{glsl}(a)"), active), operand, move |_, [a]| reduce(&a, operation));
            if ty.scalar.bits() != 32 {
                continue;
            }
            let text = (format!("subgroupInclusive{glsl}(a)"), "");
            sheet.across(ty, text, operand, move |id, [a]| reduce(&a[..=id], operation));
            let text = (format!("subgroupClustered{glsl}(a, 4)"), "");
            sheet.across(ty, text, operand, move |id, [a]| reduce(&a[id & !3..][..4], operation));
            if let Some(identity) = ["Add", "Mul"].iter().position(|&it| it == glsl) {
                let text = (format!("subgroupExclusive{glsl}(a)"), format!("WavePrefix{hlsl}(a)"));
                sheet.across(ty, text, operand, move |id, [a]| reduce(&a[..id], operation).unwrap_or(identity as f64));
            }
        }
    }
    let odd = |_, [a]: [Vec<Number>; 1]| a.iter().fold(0, |odd, it| odd ^ it.int());
    sheet.is_exact = true;
    sheet.across(BOOL, ("subgroupXor(a)", ""), [BOOL.any()], odd);
    sheet.check()
}

pub fn shuffles(run: &Run) -> Result {
    let mut sheet = one_subgroup(run);
    let size = sheet.invocations;
    type Source = fn(usize, usize) -> usize;
    let moves: [(&str, &str, Source); 11] = [
        ("subgroupBroadcast(a, 3)", "WaveReadLaneAt(a, 3)", |_, _| 3),
        ("subgroupBroadcastFirst(a)", "WaveReadLaneFirst(a)", |_, _| 0),
        ("subgroupShuffle(a, id * 3u % INVOCATIONS)", "WaveReadLaneAt(a, id * 3 % INVOCATIONS)", |id, size| {
            id * 3 % size
        }),
        ("subgroupShuffleXor(a, 3)", "", |id, _| id ^ 3),
        ("r = subgroupShuffleUp(a, 2); if (id < 2u) r = a;", "", |id, _| if id < 2 { id } else { id - 2 }),
        ("r = subgroupShuffleDown(a, 1); if (id == INVOCATIONS - 1) r = a;", "", |id, size| (id + 1).min(size - 1)),
        ("subgroupRotate(a, 3)", "", |id, size| (id + 3) % size),
        ("subgroupQuadBroadcast(a, 2)", "QuadReadLaneAt(a, 2)", |id, _| id & !3 | 2),
        ("subgroupQuadSwapHorizontal(a)", "QuadReadAcrossX(a)", |id, _| id ^ 1),
        ("subgroupQuadSwapVertical(a)", "QuadReadAcrossY(a)", |id, _| id ^ 2),
        ("subgroupQuadSwapDiagonal(a)", "QuadReadAcrossDiagonal(a)", |id, _| id ^ 3),
    ];
    for ty in [I32, F32.vector(2), U64, BOOL] {
        for (glsl, hlsl, source) in moves {
            sheet.across(ty, (glsl, hlsl), [ty.any()], move |id, [a]| a[source(id, size)]);
        }
    }
    sheet.check()
}

/// A bit for each of the first 32 invocations that holds true.
fn ballot(votes: &[Number]) -> u32 {
    votes.iter().take(32).rev().fold(0, |bits, vote| bits << 1 | vote.int() as u32)
}

pub fn votes(run: &Run) -> Result {
    let mut sheet = one_subgroup(run);
    let size = sheet.invocations as u32;
    type Twin = fn(u32, u32, u32) -> u32;
    // The twins get the number of the invocation, the ballot and the size of the subgroup.
    let rows: [(&str, &str, Twin); 14] = [
        ("gl_SubgroupInvocationID", "WaveGetLaneIndex()", |id, _, _| id),
        ("gl_SubgroupSize", "WaveGetLaneCount()", |_, _, size| size),
        ("gl_SubgroupLtMask.x | gl_SubgroupEqMask.x << 1", "", |id, _, _| ((1 << id) - 1) | 2 << id),
        ("subgroupElect()", "WaveIsFirstLane()", |id, _, _| (id == 0).into()),
        ("subgroupAny(a && id == 2u)", "WaveActiveAnyTrue(a && id == 2)", |_, bits, _| bits >> 2 & 1),
        ("subgroupAll(a || id != 2u)", "WaveActiveAllTrue(a || id != 2)", |_, bits, _| bits >> 2 & 1),
        (
            "subgroupAllEqual(a && id == 2u ? 1.5 : 2.5)",
            "WaveActiveAllEqual(a && id == 2 ? 1.5 : 2.5)",
            |_, bits, _| !bits >> 2 & 1,
        ),
        ("subgroupBallot(a).x", "WaveActiveBallot(a).x", |_, bits, _| bits),
        ("subgroupBallotBitCount(subgroupBallot(a))", "WaveActiveCountBits(a)", |_, bits, _| bits.count_ones()),
        ("subgroupBallotExclusiveBitCount(subgroupBallot(a))", "WavePrefixCountBits(a)", |id, bits, _| {
            (bits % (1 << id)).count_ones()
        }),
        ("subgroupBallotInclusiveBitCount(subgroupBallot(a))", "", |id, bits, _| (bits << (31 - id)).count_ones()),
        ("subgroupBallotFindLSB(subgroupBallot(a || id == 3u))", "", |_, bits, _| (bits | 8).trailing_zeros()),
        ("subgroupBallotFindMSB(subgroupBallot(a || id == 1u))", "", |_, bits, _| (bits | 2).ilog2()),
        (
            "subgroupBallotBitExtract(subgroupBallot(a), id ^ 1u) != subgroupInverseBallot(uvec4(5))",
            "",
            |id, bits, _| (bits >> (id ^ 1) ^ 5 >> id) & 1,
        ),
    ];
    for (glsl, hlsl, twin) in rows {
        let text = |text: &str| if text.is_empty() { String::new() } else { format!("uint({text})") };
        let twin = move |id, [a]: [Vec<Number>; 1]| i128::from(twin(id as u32, ballot(&a), size));
        sheet.across(U32, (text(glsl), text(hlsl)), [BOOL.any()], twin);
    }
    sheet.check()
}

/// An operation sees only the invocations that reach it together, so an optimiser may neither move nor merge it.
pub fn divergence(run: &Run) -> Result {
    let mut sheet = one_subgroup(run);
    let [sum, first] = run.pick(["subgroupAdd", "subgroupBroadcastFirst"], ["WaveActiveSum", "WaveReadLaneFirst"]);
    sheet.declarations = format!("int total(int x) {{ return {sum}(x); }}");
    type Twin = fn(i128, &dyn Fn(&dyn Fn(i128) -> bool) -> i128) -> i128;
    // The twins get `a`, and the sum of `b` over the invocations whose `a` passes a test.
    let rows: [(String, Twin); 6] = [
        (format!("if (a < 2) r = {sum}(b); else r = {sum}(b);"), |a, sum| sum(&|other| (other < 2) == (a < 2))),
        (format!("r = {sum}(b); if (a == 1) r += 100 * {sum}(b);"), |a, sum| {
            sum(&|_| true) + if a == 1 { 100 * sum(&|other| other == 1) } else { 0 }
        }),
        (
            "int everyone = total(b); r = 0; if (a > 0) r = everyone;".into(),
            |a, sum| if a > 0 { sum(&|_| true) } else { 0 },
        ),
        ("a == 3 ? total(b) : -1".into(), |a, sum| if a == 3 { sum(&|other| other == 3) } else { -1 }),
        ("r = 0; for (int i = 0; i < a; i++) r += total(b);".into(), |a, sum| {
            (0..a).map(|i| sum(&|other| other > i)).sum()
        }),
        (
            format!("r = 0; for (bool done = false; !done;) if ({first}(a) == a) {{ r = {sum}(b); done = true; }}"),
            |a, sum| sum(&|other| other == a),
        ),
    ];
    for (text, twin) in rows {
        sheet.across(I32, text, [I32.within(0, 3), I32.within(1, 9)], move |id, [a, b]| {
            twin(a[id].int(), &|test| a.iter().zip(&b).filter(|(a, _)| test(a.int())).map(|(_, b)| b.int()).sum())
        });
    }
    sheet.check()
}
