//! What HLSL has and GLSL lacks.

use headless::{Binding, Descriptor, Shape, vk};
use shader_embed::bytemuck::cast_slice;

use crate::graphics::{BLANK, SQUARE, STANDARD_POSITIONS};
use crate::run::{Result, Run, expect_near, numbered};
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

/// Runs a part of `lookups.hlsl`, whose 4 results are at binding 0, with `others` at the bindings that they name.
fn look_up(run: &Run, part: &str, others: &[(u32, Descriptor<'_>)]) -> Result<Vec<[f32; 4]>> {
    let (modules, results) = (run.recent_pipeline("lookups", &[part])?, run.job.buffer_of(&[BLANK; 4])?);
    let mut bindings = numbered(0, [Descriptor::Storage(results)]);
    bindings.extend(others.iter().map(|&(binding, descriptor)| Binding { set: 0, binding, descriptor }));
    run.job.dispatch(&modules[0].shader(), &run.job.resources(&bindings, &[])?, [1; 3])?;
    Ok(results.values())
}

pub fn heaps(run: &Run) -> Result {
    let job = &run.job;
    let image = |texels: [f32; 2]| job.image(Shape::flat(vk::Format::R32_SFLOAT, 2, 1), cast_slice(&texels));
    let heaps = [
        (1, Descriptor::Texture(image([0.0, 8.0])?)),
        (1, Descriptor::Texture(image([100.0, 140.0])?)),
        (2, Descriptor::Sampler(job.sampler(vk::Filter::NEAREST, None)?)),
        (2, Descriptor::Sampler(job.sampler(vk::Filter::LINEAR, None)?)),
    ];
    expect_near("result", &look_up(run, "comp_heaps", &heaps)?, |at| [[0.0, 2.0, 100.0, 110.0][at], 110.0, 8.0, 0.0])
}

pub fn combined_textures(run: &Run) -> Result {
    let job = &run.job;
    let combined = |texels: [f32; 2], filter| -> Result<(u32, Descriptor<'_>)> {
        let image = job.image(Shape::flat(vk::Format::R32_SFLOAT, 2, 1), cast_slice(&texels))?;
        Ok((1, Descriptor::Combined(image, job.sampler(filter, None)?)))
    };
    let images = [combined([4.0, 8.0], vk::Filter::NEAREST)?, combined([100.0, 140.0], vk::Filter::LINEAR)?];
    expect_near("result", &look_up(run, "comp_combined", &images)?, |at| {
        let texel = [4.0, 8.0, 100.0, 140.0][at];
        [[4.0, 110.0][at / 2], texel, 140.0, 21.0 + texel]
    })
}

pub fn varying_offsets(run: &Run) -> Result {
    let job = &run.job;
    // Each texel holds its place among all: 2 layers of 8 by 8, then 2 of 4 by 4.
    let counting = Vec::from_iter((0..160).map(|at| at as f32));
    let flat = Shape::flat(vk::Format::R32_SFLOAT, 8, 8);
    let layers = Shape { kind: vk::ImageViewType::TYPE_2D_ARRAY, layers: 2, levels: 2, ..flat };
    let row = Shape { kind: vk::ImageViewType::TYPE_1D, size: [8, 1, 1], ..flat };
    let resources = [
        (1, Descriptor::Texture(job.image(layers, cast_slice(&counting))?)),
        (2, Descriptor::Texture(job.image(row, cast_slice(&counting[..8]))?)),
        (3, Descriptor::Sampler(job.sampler(vk::Filter::NEAREST, None)?)),
    ];
    expect_near("result", &look_up(run, "comp_offsets", &resources)?, |at| {
        let (x, y) = (at as f32 - 2.0, 1.0 - at as f32);
        let (fine, coarse) = (64.0 + 8.0 * (5.0 + y) + 5.0 + x, 144.0 + 4.0 * (2.0 + y) + 2.0 + x);
        [fine, if at % 2 == 0 { fine } else { coarse }, coarse, 5.0 + x]
    })
}

pub fn sample_positions(run: &Run) -> Result {
    let image = Descriptor::Texture(run.job.cleared_image(Shape { samples: 4, ..SQUARE }, BLANK)?);
    expect_near("position", &look_up(run, "comp_positions", &[(1, image)])?, |at| {
        [STANDARD_POSITIONS[at][0] - 0.5, STANDARD_POSITIONS[at][1] - 0.5, 0.0, 0.0]
    })
}
