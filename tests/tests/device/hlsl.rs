//! What HLSL has and GLSL lacks.

use headless::Descriptor;

use crate::run::{Result, Run, numbered};
use crate::sheet::*;

type Twin = fn(i128, i128) -> i128;

fn rows(sheet: &mut Sheet<'_>, rows: &[(&str, Twin)]) {
    for &(text, twin) in rows {
        sheet.ints(I32, text, [I32.within(1, 9); 2], move |[a, b]| twin(a, b));
    }
}

#[rustfmt::skip]
pub fn objects(run: &Run) -> Result {
    let mut sheet = Sheet::new(run);
    sheet.declarations = "#include \"objects.hlsl\"".into();
    rows(&mut sheet, &[
        ("Counter c = { a }; c.step(b); r = c.twice() + Counter::start(); r += 1000 * c.count;", |a, b| 1001 * (a + b + 2) + 100),
        ("Counter c[2] = { a, b }; c[a % 2].step(); r = 100 * c[0].count + c[1].count;", |a, b| 100 * (a + 1 - a % 2) + b + a % 2),
        ("Tagged t = { a, b }; r = t.both(); r += 1000 * ((Counter)t).count;", |a, b| 1010 * (a + 2) + b),
        ("Fraction x = { a, b }, y = { 1, 2 }; Fraction z = x + y; r = 100 * z[0] + z[1] + z(1000);", |a, b| 1100 * (2 * a + b) + 2 * b),
        ("Fraction x = { a, b }, y = { 3, 2 }; r = larger(x, y).under + 10 * larger(a, b);",
            |a, b| 10 * a.max(b) + if 2 * a < 3 * b { 2 } else { b }),
        ("Ring<int2, 3> ring = { a, 1, b, 2, 0, 3 }; r = 10 * ring.at(a).x + ring.at(b).y;", |a, b| 10 * [a, b, 0][a as usize % 3] + b % 3 + 1),
        ("power<3>(a) - power<0>(b)", |a, _| a.pow(3) - 1),
        ("Fields f = (Fields)0; f.low = a; f.middle = -b; f.high = 1; f.middle -= 10; f.next = b; r = f.low + 10 * f.middle + 1000 * (f.high + f.next);",
            |a, b| a % 8 + 10 * ((38 - b) % 32 - 16) + 1000 * (1 + b)),
        ("Turn t = a < b ? Turn::Left : Turn::Right; switch (t) { case Turn::Left: r = (int)Turn::Ahead; break; default: r = (int)t; }",
            |a, b| if a < b { 0 } else { 5 }),
        ("outer::inner::based(a) + outer::BASE + sizeof(float3)", |a, _| 7 * a + 7 + 12),
        ("int first = ticket(); for (int i = 0; i < a; i++) ticket(); r = ticket() - first + 100 * (first >= 40);", |a, _| a + 101),
        ("which(a) + 10 * which(a + 1u) + 100 * which(a * 0.5f) + 1000 * which(int2(a, b))", |_, _| 4321),
    ]);
    sheet.check()
}

#[rustfmt::skip]
pub fn buffer_objects(run: &Run) -> Result {
    let (mut sheet, job) = (Sheet::new(run), &run.job);
    sheet.declarations = "#include \"buffer_objects.hlsl\"".into();
    let (counting, zeros) = (job.buffer_of(&Vec::from_iter(0..32))?, |count| job.buffer_of(&vec![0; count]));
    let storage = [counting, zeros(8 * sheet.invocations)?, zeros(sheet.invocations)?, zeros(1)?].map(Descriptor::Storage);
    sheet.bindings = numbered(1, storage.into_iter().chain([Descriptor::Uniform(counting)]));
    rows(&mut sheet, &[
        ("dot(counting.Load3(4 * a), uint3(1, 100, 10000)) + first_word(counting, b)", |a, b| 10101 * a + 20100 + b),
        ("counting.Load<uint64_t>(8 * a) >> 32", |a, _| 2 * a + 1),
        ("counting.Load<uint16_t2>(4 * a).x + counting.Load<uint16_t>(4 * b + 2)", |a, _| a),
        ("asint(counting.Load<Item>(4 * a).place.y)", |a, _| a + 2),
        ("Item item = { a, 1, 2, b }; scratch.Store<Item>(32 * id, item); r = scratch.Load(32 * id) + 10 * scratch.Load<float>(32 * id + 12);",
            |a, b| a + 10 * b),
        ("scratch.Store2(32 * id, uint2(a << 16, b)); scratch.Store<uint16_t>(32 * id, 7); r = dot(scratch.Load2(32 * id), uint2(1, 10));",
            |a, b| (a << 16) + 7 + 10 * b),
        ("late.y + 100 * spaced[a % 2]", |a, _| 11 + 400 * (a % 2)),
    ]);
    // Which invocation gets which element is open, so each of these ends in a sum over all, with the counter at 0.
    let wait = "AllMemoryBarrierWithGroupSync();";
    let total = format!("{wait} r = 0; for (int i = 0; i < INVOCATIONS; i++) r += counted[i]; {wait}");
    for text in [
        format!("counted[counted.IncrementCounter()] = a; {total} counted.DecrementCounter(); {wait}"),
        format!("appended.Append(a); {wait} int taken = consumed.Consume(); {wait} counted[id] = taken; {total}"),
    ] {
        sheet.across(I32, text, [I32.within(0, 99)], |_, [a]| a.iter().map(|it| it.int()).sum::<i128>());
    }
    sheet.check()
}
