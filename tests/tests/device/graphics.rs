//! The stages that draw. Each test draws on 8 by 8 pixels.

use headless::{Descriptor, Draw, Gpu, Image, Job, Primitives, Shape, vk};
use shader_embed::bytemuck::{Pod, cast_slice, pod_read_unaligned};
use shader_embed::{Format, InputRate, VertexAttribute, VertexBuffer};

use crate::run::{Result, Run, expect, expect_near, numbered, shaders};

pub const SQUARE: Shape = Shape::flat(vk::Format::R32G32B32A32_SFLOAT, 8, 8);
const TWO_LAYERS: Shape = Shape { kind: vk::ImageViewType::TYPE_2D_ARRAY, layers: 2, ..SQUARE };
pub const BLANK: [f32; 4] = [-1.0; 4];
pub const STANDARD_POSITIONS: [[f32; 2]; 4] = [[0.375, 0.125], [0.875, 0.375], [0.125, 0.625], [0.625, 0.875]];

pub fn texels<T: Pod>(job: &Job<'_>, image: Image<'_>) -> Result<Vec<T>> {
    Ok(job.read_image(image)?.chunks(size_of::<T>()).map(pod_read_unaligned).collect())
}

/// Compares each pixel with what `expected` gives for its column, row and layer.
pub fn expect_pixels(job: &Job<'_>, image: Image<'_>, expected: impl Fn([f32; 3]) -> [f32; 4]) -> Result {
    expect_near("pixel", &texels(job, image)?, |at| expected([at % 8, at / 8 % 8, at / 64].map(|it| it as f32)))
}

pub fn interpolation(run: &Run) -> Result {
    const ATTRIBUTES: &[VertexAttribute] = &[
        VertexAttribute::new(0, 0, Format::R32G32B32A32_SFLOAT, 0),
        VertexAttribute::new(1, 0, Format::R32_SFLOAT, 16),
    ];
    // The position on the screen, w and a value. The first is not drawn.
    let vertices =
        [[0.0_f32; 5], [-1.0, -1.0, 0.25, 1.0, 10.0], [1.0, -1.0, 0.5, 2.0, 20.0], [-1.0, 1.0, 1.0, 4.0, 50.0]];
    let (modules, job) = (run.pipeline("interpolation", &["vert", "frag"])?, &run.job);
    let colors =
        &[job.cleared_image(SQUARE, BLANK)?, job.cleared_image(SQUARE, BLANK)?, job.cleared_image(SQUARE, BLANK)?];
    let draw = Draw {
        shaders: &shaders(&modules),
        colors,
        vertex_layout: &[VertexBuffer::new(0, 20, InputRate::Vertex, ATTRIBUTES)],
        vertex_buffers: &[job.buffer_of(&vertices)?],
        vertices: 1..4,
        instances: Some(6..7),
        ..Draw::default()
    };
    job.draw(&draw, &job.resources(&[], &[])?)?;

    let blend = |[x, y, _]: [f32; 3], value: fn([f32; 5]) -> f32| {
        let (u, v) = ((x + 0.5) / 8.0, (y + 0.5) / 8.0);
        (1.0 - u - v) * value(vertices[1]) + u * value(vertices[2]) + v * value(vertices[3])
    };
    let corrected = |at| blend(at, |it| it[4] / it[3]) / blend(at, |it| 1.0 / it[3]);
    let expect_covered = |image, expected: &dyn Fn([f32; 3]) -> [f32; 4]| {
        expect_pixels(job, image, |at| if at[0] + at[1] < 7.0 { expected(at) } else { BLANK })
    };
    expect_covered(colors[0], &|at| [corrected(at), blend(at, |it| it[4]), 1.0, 6.0])?;
    expect_covered(colors[1], &|at| [9.0, corrected(at), 2.0 * corrected(at), -corrected(at)])?;
    expect_covered(colors[2], &|at| [at[0] + 0.5, at[1] + 0.5, blend(at, |it| it[2]), blend(at, |it| 1.0 / it[3])])
}

/// Clipping, discarding and depth, with an input attachment.
pub fn fragment_tests(run: &Run) -> Result {
    let (modules, job) = (run.pipeline("fragments", &["vert", "frag_tests"])?, &run.job);
    let below = job.image(SQUARE, cast_slice(&Vec::from_iter((0..64).map(|at| [at as f32, 2.0, 0.0, 0.0]))))?;
    let depth = job.cleared_image(Shape { format: vk::Format::D32_SFLOAT, ..SQUARE }, [0.8; 4])?;
    let (colors, survivors) = (&[job.cleared_image(SQUARE, BLANK)?], job.buffer_of(&[0])?);
    let resources =
        job.resources(&numbered(0, [Descriptor::InputAttachment(below), Descriptor::Storage(survivors)]), &[])?;
    let shaders = &shaders(&modules);
    job.draw(
        &Draw { shaders, colors, depth: Some(depth), inputs: &[below], vertices: 0..3, ..Draw::default() },
        &resources,
    )?;

    let survives = |at: usize| at / 8 != 7 && at % 8 != 5 && at % 8 != at / 8;
    let is_drawn = |at: usize| survives(at) && at % 8 != 7;
    expect("count", &survivors.values(), |_| (0..64).filter(|&at| survives(at)).count() as u32)?;
    expect("depth", &texels(job, depth)?, |at| if is_drawn(at) { (at % 8) as f32 / 8.0 } else { 0.8 })?;
    // The triangle runs clockwise, so it faces the back.
    expect_near("pixel", &texels(job, colors[0])?, |at| if is_drawn(at) { [at as f32, 2.0, 3.0, 0.0] } else { BLANK })
}

pub fn samples(run: &Run) -> Result {
    let (modules, job) = (run.pipeline("fragments", &["vert", "frag_samples"])?, &run.job);
    let colors = &[job.cleared_image(Shape { samples: 4, ..SQUARE }, BLANK)?];
    job.draw(
        &Draw { shaders: &shaders(&modules), colors, vertices: 0..3, ..Draw::default() },
        &job.resources(&[], &[])?,
    )?;

    let (reader, results) = (run.pipeline("fragments", &["comp_samples"])?, job.buffer_of(&[BLANK; 4])?);
    let image = run
        .pick(Descriptor::Combined(colors[0], job.sampler(vk::Filter::NEAREST, None)?), Descriptor::Texture(colors[0]));
    job.dispatch(
        &reader[0].shader(),
        &job.resources(&numbered(0, [image, Descriptor::Storage(results)]), &[])?,
        [1; 3],
    )?;
    expect_near("sample", &results.values(), |at| match STANDARD_POSITIONS[at] {
        _ if at == 2 => [-1.0, -1.0, -1.0, 12.0],
        [x, y] => [at as f32, x, y, 12.0],
    })
}

pub fn views(run: &Run) -> Result {
    let (modules, job) = (run.pipeline("fragments", &["vert", "frag_views"])?, &run.job);
    let colors = &[job.cleared_image(TWO_LAYERS, BLANK)?];
    let draw = Draw { shaders: &shaders(&modules), colors, views: 2, vertices: 0..3, ..Draw::default() };
    job.draw(&draw, &job.resources(&[], &[])?)?;
    expect_pixels(job, colors[0], |[x, y, view]| if y == 7.0 { BLANK } else { [view, x + 0.5, y + 0.5, 0.0] })
}

pub fn tessellation(run: &Run) -> Result {
    let (modules, job) = (run.pipeline("tessellation", &["vert", "tesc", "tese", "frag"])?, &run.job);
    let (colors, points) = (&[job.cleared_image(SQUARE, BLANK)?], job.buffer_of(&[BLANK; 15])?);
    let draw = Draw {
        shaders: &shaders(&modules),
        colors,
        primitives: Primitives::Patches(4),
        vertices: 0..4,
        ..Draw::default()
    };
    job.draw(&draw, &job.resources(&numbered(0, [Descriptor::Storage(points)]), &[])?)?;

    let mixed = [0, 1, 2, 3].map(|at| ((1 << at) + (10 << ((at + 1) % 4))) as f32);
    let mix = |a: f32, b: f32, t: f32| a + (b - a) * t;
    expect_near("point", &points.values(), |at| {
        let (u, v) = ((at % 5) as f32 / 4.0, (at / 5) as f32 / 2.0);
        [u, v, mix(mix(mixed[0], mixed[1], u), mix(mixed[2], mixed[3], u), v), mixed.iter().sum::<f32>() + 4.0]
    })?;
    expect_pixels(job, colors[0], |[x, y, _]| [(x + 0.5) / 8.0, (y + 0.5) / 8.0, 0.0, 0.0])
}

pub fn geometry(run: &Run) -> Result {
    let (modules, job) = (run.pipeline("geometry", &["vert", "geom", "frag"])?, &run.job);
    let colors = &[job.cleared_image(TWO_LAYERS, BLANK)?];
    let draw =
        Draw { shaders: &shaders(&modules), colors, primitives: Primitives::Points, vertices: 0..8, ..Draw::default() };
    job.draw(&draw, &job.resources(&[], &[])?)?;
    expect_pixels(job, colors[0], |[x, y, layer]| match y {
        3.0 | 4.0 => BLANK,
        _ => [x, layer, f32::from(y > 4.0), layer],
    })
}

pub fn meshes(run: &Run) -> Result {
    // On a device that has run a geometry shader, lavapipe loses primitives of meshes.
    let gpu = Gpu::new()?;
    let (modules, job) = (run.recent_pipeline("meshes", &["task", "mesh", "frag"])?, &gpu.job());
    gpu.require(vk::EXT_MESH_SHADER_NAME)?;
    let colors = &[job.cleared_image(SQUARE, BLANK)?];
    let draw =
        Draw { shaders: &shaders(&modules), colors, primitives: Primitives::Meshes([2, 1, 1]), ..Draw::default() };
    job.draw(&draw, &job.resources(&[], &[])?)?;
    expect_pixels(job, colors[0], |[x, y, _]| if x == 5.0 { BLANK } else { [x, y + 0.5, 1.5 * x, 0.0] })
}
