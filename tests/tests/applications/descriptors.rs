//! The `bindings` option and the ash glue make set layouts that the validation layer and the device agree with.

use headless::{Descriptor, Job, Resources, Result, Shape, vk};
use shader_embed::Shader;
use shader_embed::ash_0_38::LayoutExt;
use shader_tests::gpu;

shader_embed::shader! {
    target: "vulkan1.2",

    mod dynamic {
        comp: glsl! {
            #version 450
            layout(set = 0, binding = 4) uniform Factor { int factor; };
            layout(set = 0, binding = 1) buffer Value { int value; };
            layout(set = 2, binding = 0) uniform Bias { int bias; };
            void main() { value = value * factor + bias; }
        },
        bindings: { Factor: { dynamic }, Value: { dynamic } },
    }

    mod bindless {
        comp: glsl! {
            #version 450
            #extension GL_EXT_nonuniform_qualifier : require
            layout(local_size_x = 3) in;
            layout(binding = 0) buffer Results { float results[]; };
            layout(binding = 1) uniform sampler fixed_sampler;
            layout(binding = 2) uniform texture2D textures[];
            void main() {
                uint own = gl_LocalInvocationIndex;
                results[own] = textureLod(nonuniformEXT(sampler2D(textures[100 * own], fixed_sampler)), vec2(0.5), 0).x;
            }
        },
        bindings: { textures: { count: 256, partially_bound, update_after_bind, variable_count } },
    }

    mod pushed {
        comp: glsl! {
            #version 450
            layout(set = 0, binding = 0) buffer Sum { int sum; };
            layout(set = 1, binding = 3) uniform Term { int value; } terms[2];
            void main() { sum = terms[0].value - terms[1].value; }
        },
        bindings: { set 1: { push_descriptor } },
    }

    mod producer {
        comp: glsl! {
            #version 450
            layout(binding = 0) uniform Seed { int seed; };
            layout(binding = 1) buffer State { int state; };
            void main() { state = seed; }
        },
        bindings: { set 0: { stages: [all] } },
    }

    mod consumer {
        comp: hlsl! {
            RWStructuredBuffer<int> state : register(u1);
            RWStructuredBuffer<int> square : register(u0, space1);
            [numthreads(1, 1, 1)] void main() { square[0] = state[0] * state[0]; }
        },
        bindings: { set 0: { from: producer } },
    }
}

fn run(job: &Job<'_>, shader: Shader, resources: &Resources<'_>) -> Result<()> {
    job.dispatch(&shader.into(), resources, [1; 3])
}

#[test]
fn dynamic_buffers_move_and_a_gap_between_sets_is_filled() -> Result<()> {
    /// In integers: the largest alignment that a device may ask of an offset.
    const STEP: usize = 64;
    let Some(job) = gpu().map(|gpu| gpu.job()) else { return Ok(()) };
    let numbers = Vec::from_iter(0..4 * STEP as i32);
    let values = job.buffer_of(&numbers)?;
    let mut resources = job.resources_for(dynamic::LAYOUT)?;
    resources
        .set(dynamic::bindings::FACTOR, Descriptor::Window(job.buffer_of(&numbers)?, size_of::<dynamic::Factor>()));
    resources.set(dynamic::bindings::VALUE, Descriptor::Window(values, size_of::<dynamic::Value>()));
    resources.set(dynamic::bindings::BIAS, Descriptor::Uniform(job.buffer_of(&[dynamic::Bias::new(5)])?));
    resources.set_offset(dynamic::bindings::FACTOR, 4 * STEP as u32);
    resources.set_offset(dynamic::bindings::VALUE, 4 * 3 * STEP as u32);
    run(&job, dynamic::COMP, &resources)?;
    assert_eq!(values.values::<i32>()[3 * STEP], numbers[3 * STEP] * numbers[STEP] + 5);
    Ok(())
}

#[test]
fn a_bindless_array_may_have_holes_and_a_sampler_may_be_immutable() -> Result<()> {
    let Some(job) = gpu().map(|gpu| gpu.job()) else { return Ok(()) };
    let (samplers, results) = ([job.sampler(vk::Filter::LINEAR, None)?.raw()], job.buffer_of(&[0.0_f32; 3])?);
    let mut sets = bindless::LAYOUT.set_layout_infos();
    sets[0].set_immutable_samplers(bindless::bindings::FIXED_SAMPLER, &samplers);
    assert_eq!(sets[0].binding_mut(bindless::bindings::TEXTURES).descriptor_count, 256);
    let mut resources = job.resources_with(sets, &[])?;
    resources.set(bindless::bindings::RESULTS, Descriptor::Storage(results));
    for own in 0..3 {
        let texels = [0.0, 2.0 * own as f32].map(f32::to_ne_bytes).concat();
        let image = job.image(Shape::flat(vk::Format::R32_SFLOAT, 2, 1), &texels)?;
        resources.set_element(bindless::bindings::TEXTURES, 100 * own, Descriptor::Texture(image));
    }
    run(&job, bindless::COMP, &resources)?;
    assert_eq!(results.values::<f32>(), [0.0, 1.0, 2.0]);
    Ok(())
}

#[test]
fn push_descriptors_need_no_room_in_a_pool() -> Result<()> {
    let pool = pushed::LAYOUT.pool_info(3);
    let sizes = Vec::from_iter(pool.sizes.iter().map(|size| (size.ty, size.descriptor_count)));
    assert_eq!((pool.max_sets, sizes), (3, vec![(vk::DescriptorType::STORAGE_BUFFER, 3)]));

    let Some(job) = gpu().map(|gpu| gpu.job()) else { return Ok(()) };
    let (mut resources, sum) = (job.resources_for(pushed::LAYOUT)?, job.buffer_of(&[0])?);
    resources.set(pushed::bindings::SUM, Descriptor::Storage(sum));
    for (element, value) in [(0, 50), (1, 8)] {
        let term = job.buffer_of(&[pushed::Term::new(value)])?;
        resources.set_element(pushed::bindings::TERMS, element, Descriptor::Uniform(term));
    }
    run(&job, pushed::COMP, &resources)?;
    assert_eq!(sum.values::<i32>(), [42]);
    Ok(())
}

#[test]
fn one_set_serves_pipelines_that_declare_different_parts_of_it() -> Result<()> {
    let Some(job) = gpu().map(|gpu| gpu.job()) else { return Ok(()) };
    let mut first = job.resources_for(producer::LAYOUT)?;
    first.set(producer::bindings::SEED, Descriptor::Uniform(job.buffer_of(&[producer::Seed::new(12)])?));
    first.set(producer::bindings::STATE, Descriptor::Storage(job.buffer_of(&[0])?));
    run(&job, producer::COMP, &first)?;

    let (mut second, square) = (job.resources_for(consumer::LAYOUT)?, job.buffer_of(&[0])?);
    second.share_set(0, &first);
    second.set(consumer::bindings::SQUARE, Descriptor::Storage(square));
    run(&job, consumer::COMP, &second)?;
    assert_eq!(square.values::<i32>(), [144]);
    Ok(())
}
