//! Vertex input, push-constant ranges and specialization, for a pipeline of two stages.

use headless::{Draw, Primitives, Result, Shader, Shape, vk};
use shader_embed::bytemuck::pod_read_unaligned;

shader_embed::shader! {
    mod points {
        vert: glsl! {
            #version 450
            layout(location = 0) in float column;
            layout(location = 1) in vec4 color;
            layout(location = 3) in mat2 mixer;
            layout(location = 5) in uint row;
            layout(location = 0) out vec4 mixed;
            layout(push_constant) uniform Placement { vec2 pixel_size; } placement;
            layout(constant_id = 0) const float GAIN = 1.0;

            void main() {
                gl_Position = vec4((vec2(column, row) + 0.5) * placement.pixel_size - 1.0, 0.0, 1.0);
                gl_PointSize = 1.0;
                mixed = vec4(mixer * color.rg, GAIN * color.b, color.a);
            }
        },
        frag: glsl! {
            #version 450
            layout(location = 0) in vec4 mixed;
            layout(location = 0) out vec4 pixel;
            layout(push_constant) uniform Shift { layout(offset = 16) vec4 amount; } shift;
            // The same id as in the other stage, for something else.
            layout(constant_id = 0) const bool NEGATE = false;

            void main() { pixel = (NEGATE ? -mixed : mixed) + shift.amount; }
        },
        vertex_formats: { color: "unorm8x4", mixer: "instance", row: "u16, instance" },
    }
}

#[test]
fn each_stage_gets_its_own_inputs_range_and_constants() -> Result<()> {
    let Some(job) = shader_tests::gpu().map(|gpu| gpu.job()) else { return Ok(()) };
    let vertices = [points::Vertex::new(0.0, [255, 0, 51, 255]), points::Vertex::new(1.0, [51, 255, 0, 0])];
    let instances =
        [points::Instance::new([[1.0, 2.0], [3.0, 4.0]], 1), points::Instance::new([[5.0, 6.0], [7.0, 8.0]], 0)];
    let (shift, constants) = ([100.0, 200.0, 300.0, 400.0], points::SpecConstants { gain: 10.0, negate: true.into() });

    let mut resources = job.resources_for(points::LAYOUT)?;
    resources.push(points::push_constants::PLACEMENT, &points::Placement::new([1.0; 2]));
    resources.push(points::push_constants::SHIFT, &points::Shift::new(shift));
    let colors = &[job.cleared_image(Shape::flat(vk::Format::R32G32B32A32_SFLOAT, 2, 2), [0.0; 4])?];
    let draw = Draw {
        shaders: &[points::VERT, points::FRAG].map(|shader| Shader::specialized(shader, &constants)),
        colors,
        vertex_layout: points::VERTEX_BUFFERS,
        vertex_buffers: &[job.buffer_of(&vertices)?, job.buffer_of(&instances)?],
        primitives: Primitives::Points,
        vertices: 0..2,
        instances: Some(0..2),
        ..Draw::default()
    };
    job.draw(&draw, &resources)?;

    let pixels: [[[f32; 4]; 2]; 2] = pod_read_unaligned(&job.read_image(colors[0])?);
    for (instance, vertex) in instances.iter().flat_map(|instance| vertices.map(|vertex| (instance, vertex))) {
        let ([r, g, b, a], [x, y]) = (vertex.color.map(|it| f32::from(it) / 255.0), instance.mixer);
        let mixed = [x[0] * r + y[0] * g, x[1] * r + y[1] * g, constants.gain * b, a];
        let found = pixels[usize::from(instance.row)][vertex.column as usize];
        assert!((0..4).all(|at| (found[at] - (shift[at] - mixed[at])).abs() < 1e-3), "{found:?} for {mixed:?}");
    }
    Ok(())
}
