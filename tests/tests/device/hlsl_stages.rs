//! What HLSL spells in its own way in the stages that draw. Each test draws on 8 by 8 pixels.

use headless::{Binding, Descriptor, Draw, Gpu, Image, Primitives, Shape, vk};
use shader_embed::bytemuck::cast_slice;

use crate::graphics::{BLANK, SQUARE, STANDARD_POSITIONS, expect_pixels, texels};
use crate::run::{Result, Run, expect, expect_near, numbered, shaders};

/// Draws one triangle with parts of `pixels.hlsl`.
fn draw(run: &Run, parts: [&str; 2], color: Image<'_>, bindings: &[Binding<'_>], more: Draw<'_>) -> Result {
    let modules = run.pipeline("pixels", &parts)?;
    let draw = Draw { shaders: &shaders(&modules), colors: &[color], vertices: 0..3, ..more };
    Ok(run.job.draw(&draw, &run.job.resources(bindings, cast_slice(&[0.75_f32, 0.5, 3.0]))?)?)
}

pub fn ordered_views(run: &Run) -> Result {
    run.gpu.require(vk::EXT_FRAGMENT_SHADER_INTERLOCK_NAME)?;
    let job = &run.job;
    let image = job.image(Shape::flat(vk::Format::R32_UINT, 8, 8), &[0; 256])?;
    let (elements, bytes) = (job.buffer_of(&[0_u32; 64])?, job.buffer_of(&[0_u32; 64])?);
    let views =
        numbered(0, [Descriptor::StorageImage(image), Descriptor::Storage(elements), Descriptor::Storage(bytes)]);
    let layers = Draw { instances: Some(1..7), ..Draw::default() };
    draw(run, ["vert", "frag_ordered"], job.cleared_image(SQUARE, BLANK)?, &views, layers)?;
    expect("texel", &texels(job, image)?, |_| 123456)?;
    expect("element", &elements.values(), |at| 123456 + 111111 * at as u32)?;
    expect("word", &bytes.values(), |at| if at % 2 == 0 { 135 } else { 246 })
}

pub fn evaluated_inputs(run: &Run) -> Result {
    let (job, samples) = (&run.job, Shape { samples: 4, ..SQUARE });
    let results = job.buffer_of(&[BLANK; 64 * 3])?;
    let bindings = numbered(0, [Descriptor::Storage(results)]);
    draw(run, ["vert", "frag_evaluated"], job.cleared_image(samples, BLANK)?, &bindings, Draw::default())?;
    expect_near("result", &results.values(), |at| {
        let (x, y) = ((at / 3 % 8) as f32, (at / 24) as f32);
        let [right, down] = STANDARD_POSITIONS[at / 3 % 4];
        match at % 3 {
            0 => [x, y, x + 0.25, y + 0.875],
            1 => [x + right, y + down, y + down, 7.0],
            _ => [2.0 * (x + 0.25), 3.0 * (y + 0.875), -(x + right), -(y + down)],
        }
    })
}

pub fn helper_lanes(run: &Run) -> Result {
    let color = run.job.cleared_image(SQUARE, BLANK)?;
    draw(run, ["vert_corner", "frag_helpers"], color, &[], Draw::default())?;
    let is_outside = |x: u32, y: u32| x + y >= 7;
    expect_pixels(&run.job, color, |[x, y, _]| match (x as u32, y as u32) {
        (x, y) if is_outside(x, y) => BLANK,
        (x, y) => [0.0, is_outside(x ^ 1, y).into(), is_outside(x, y ^ 1).into(), 0.0],
    })
}

pub fn stencil_references(run: &Run) -> Result {
    run.gpu.require(vk::EXT_SHADER_STENCIL_EXPORT_NAME)?;
    let (job, shape) = (&run.job, Shape::flat(vk::Format::S8_UINT, 8, 8));
    let stencil = job.image(shape, &[0; 64])?;
    let with_stencil = Draw { depth: Some(stencil), ..Draw::default() };
    draw(run, ["vert", "frag_stencil"], job.cleared_image(SQUARE, BLANK)?, &[], with_stencil)?;
    expect("stencil", &texels(job, stencil)?, |at| 3 * at as u8 + 1)
}

pub fn draw_numbers(run: &Run) -> Result {
    let (modules, job) = (run.pipeline("pixels", &["vert_numbers", "frag_numbers"])?, &run.job);
    let (shaders, colors) = (&shaders(&modules), &[job.cleared_image(SQUARE, BLANK)?]);
    let draw = Draw { shaders, colors, vertices: 7..10, instances: Some(4..6), ..Draw::default() };
    job.draw(&draw, &job.resources(&[], &[])?)?;
    expect_pixels(job, colors[0], |_| [7.0, 4.0, 4.0, 0.0])
}

pub fn direct3d_draw_numbers(run: &Run) -> Result {
    let modules = run.pipeline_with("pixels", &["vert_from_zero", "frag_numbers"], |options| {
        (options.hlsl.dx_vertex_id, options.hlsl.dx_instance_id) = (true, true);
    })?;
    let (job, shaders) = (&run.job, &shaders(&modules));
    let colors = &[job.cleared_image(SQUARE, BLANK)?];
    let draw = Draw { shaders, colors, vertices: 7..10, instances: Some(4..6), ..Draw::default() };
    job.draw(&draw, &job.resources(&[], &[])?)?;
    expect_pixels(job, colors[0], |_| [7.0, 1.0, 0.0, 0.0])
}

pub fn glslang_forms(run: &Run) -> Result {
    let job = &run.job;
    let two_levels = Shape { levels: 2, ..Shape::flat(vk::Format::R32_SFLOAT, 2, 1) };
    let (heights, color) =
        (job.image(two_levels, cast_slice(&[10.0_f32, 20.0, 99.0]))?, job.cleared_image(SQUARE, BLANK)?);
    let bindings = [
        Binding { set: 1, binding: 4, descriptor: Descriptor::Texture(heights) },
        Binding { set: 0, binding: 2, descriptor: Descriptor::Sampler(job.sampler(vk::Filter::NEAREST, None)?) },
    ];
    draw(run, ["vert_glslang", "frag_glslang"], color, &bindings, Draw::default())?;
    expect_pixels(job, color, |_| [60.0; 4])
}

pub fn mesh_parts(run: &Run) -> Result {
    // On a device that has run a geometry shader, lavapipe loses primitives of meshes.
    let gpu = Gpu::new()?;
    let (modules, job) = (run.recent_pipeline("mesh_parts", &["mesh", "frag"])?, &gpu.job());
    gpu.require(vk::EXT_MESH_SHADER_NAME)?;
    let colors = &[job.cleared_image(SQUARE, BLANK)?];
    let draw = Draw { shaders: &shaders(&modules), colors, primitives: Primitives::Meshes([1; 3]), ..Draw::default() };
    job.draw(&draw, &job.resources(&[], &[])?)?;
    expect_pixels(job, colors[0], |[x, y, _]| if x == 7.0 || y == 0.0 { BLANK } else { [101.0, 10.0, 1234.0, 5678.0] })
}

pub fn factors(run: &Run) -> Result {
    const RAW: [f32; 4] = [0.5, 7.25, 3.5, 90.0];
    let job = &run.job;
    for (part, least, greatest) in [("tesc_integer", 1.0, 64.0), ("tesc_even", 2.0, 64.0), ("tesc_odd", 1.0, 63.0)] {
        let (modules, results) =
            (run.pipeline("factors", &["vert", part, "tese", "frag"])?, job.buffer_of(&[RAW; 17])?);
        let (shaders, colors) = (&shaders(&modules), &[job.cleared_image(SQUARE, BLANK)?]);
        let draw = Draw { shaders, colors, primitives: Primitives::Patches(1), vertices: 0..1, ..Draw::default() };
        job.draw(&draw, &job.resources(&numbered(0, [Descriptor::Storage(results)]), &[])?)?;

        let round = |factor: f32| if part == "tesc_integer" { factor.ceil() } else { factor }.clamp(least, greatest);
        let [a, b, c, d] = RAW.map(round);
        let reductions: [fn(&[f32]) -> f32; 3] = [
            |edges| edges.iter().sum::<f32>() / edges.len() as f32,
            |edges| edges.iter().copied().fold(0.0, f32::max),
            |edges| edges.iter().copied().fold(64.0, f32::min),
        ];
        let inside = |u: f32, v: f32| [round(u), round(v), u, v];
        let mut expected = vec![RAW];
        for reduce in reductions {
            let (triangle, quad) = (0.5 * reduce(&[a, b, c]), 0.5 * reduce(&[a, b, c, d]));
            expected.extend([[a, b, c, 0.0], inside(triangle, triangle), [a, b, c, d], inside(quad, quad)]);
            expected.push(inside(0.5 * reduce(&[b, d]), 0.25 * reduce(&[a, c])));
        }
        expected.push([b, 4.0, a, 64.0]);
        expect_near(part, &results.values(), |at| expected[at])?;
    }
    Ok(())
}

pub fn conservative_depths(run: &Run) -> Result {
    let job = &run.job;
    let depth = job.cleared_image(Shape { format: vk::Format::D32_SFLOAT, ..SQUARE }, [0.75; 4])?;
    let with_depth = Draw { depth: Some(depth), ..Draw::default() };
    draw(run, ["vert", "frag_deeper"], job.cleared_image(SQUARE, BLANK)?, &[], with_depth)?;
    expect("depth", &texels(job, depth)?, |at| (((at % 8) as f32 + 0.5) / 8.0).min(0.75))
}

pub fn point_sizes(run: &Run) -> Result {
    let (color, points) =
        (run.job.cleared_image(SQUARE, BLANK)?, Draw { primitives: Primitives::Points, ..Draw::default() });
    draw(run, ["vert_point", "frag_position"], color, &[], points)?;
    let is_inside = |at: f32| (2.0..6.0).contains(&at);
    expect_pixels(
        &run.job,
        color,
        |[x, y, _]| if is_inside(x) && is_inside(y) { [x + 0.5, y + 0.5, 0.0, 1.0] } else { BLANK },
    )
}

pub fn direct3d_positions(run: &Run) -> Result {
    let job = &run.job;
    for (invert_y, dx_position_w) in [(true, false), (false, true)] {
        let modules = run.pipeline_with("pixels", &["vert_distant", "frag_position"], |options| {
            (options.invert_y, options.hlsl.dx_position_w) = (invert_y, dx_position_w);
        })?;
        let colors = &[job.cleared_image(SQUARE, BLANK)?];
        let draw = Draw { shaders: &shaders(&modules), colors, vertices: 0..3, ..Draw::default() };
        job.draw(&draw, &job.resources(&[], &[])?)?;
        expect_pixels(job, colors[0], |[x, y, _]| match x + if invert_y { 7.0 - y } else { y } {
            7.0.. => BLANK,
            _ => [x + 0.5, y + 0.5, 0.0, if dx_position_w { 4.0 } else { 0.25 }],
        })?;
    }
    Ok(())
}

pub fn multisampled_views(run: &Run) -> Result {
    let (writer, job) = (run.pipeline("pixels", &["comp_samples"])?, &run.job);
    let (samples, color) =
        (job.cleared_image(Shape { samples: 4, ..SQUARE }, BLANK)?, job.cleared_image(SQUARE, BLANK)?);
    job.dispatch(&writer[0].shader(), &job.resources(&numbered(0, [Descriptor::StorageImage(samples)]), &[])?, [1; 3])?;
    let (bindings, inputs) = (numbered(0, [Descriptor::InputAttachment(samples)]), &[samples]);
    draw(run, ["vert", "frag_samples"], color, &bindings, Draw { inputs, ..Draw::default() })?;
    expect_pixels(job, color, |[x, y, _]| match x % 4.0 {
        0.0 => [2.0 * x, 2.0 * y, 0.0, 96.0],
        sample => [x, y, sample, 48.0],
    })
}
