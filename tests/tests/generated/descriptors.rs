//! `bindings`, `LAYOUT` and the `bindings` option.

use shader_embed::{BindingFlags, DescriptorKind as Kind, Layout, Stages};

use crate::validate;

shader_embed::shader! {
    target: "vulkan1.2",

    mod kinds {
        frag: glsl! {
            #version 460
            #extension GL_EXT_ray_query : require
            #extension GL_EXT_nonuniform_qualifier : require
            layout(binding = 0) uniform sampler s;
            layout(binding = 1) uniform sampler2D combined;
            layout(binding = 2) uniform texture2D sampled;
            layout(binding = 3, rgba8) uniform image2D stored;
            layout(binding = 4) uniform samplerBuffer texels;
            layout(binding = 5, r32f) uniform imageBuffer storedTexels;
            layout(binding = 6) uniform U { int u; };
            layout(binding = 7) buffer B { int b; };
            layout(binding = 8, input_attachment_index = 0) uniform subpassInput attachment;
            layout(binding = 9) uniform accelerationStructureEXT world;

            layout(constant_id = 0) const int COUNT = 5;
            layout(set = 2, binding = 0) uniform sampler2D shadows[4];
            layout(set = 2, binding = 1) uniform Material { vec4 color; } materials[COUNT];
            layout(set = 2, binding = 2) uniform texture2D bindless[];
            void main() {}
        },
    }

    mod aliased {
        vert: glsl! {
            #version 450
            layout(binding = 0) readonly buffer Floats { float floats[]; };
            layout(binding = 2) uniform Unused { int unused; };
            void main() { gl_Position = vec4(floats[0]); }
        },
        frag: glsl! {
            #version 450
            layout(binding = 0) readonly buffer Words { uint words[]; };
            layout(binding = 1) uniform sampler2D flats[2];
            layout(binding = 1) uniform samplerCube cubes[8];
            layout(binding = 2) uniform sampler2D used;
            layout(binding = 3) uniform texture2D image;
            layout(binding = 3) uniform sampler filtering;
            layout(location = 0) out vec4 color;
            void main() {
                color = words[0] * texture(flats[1], vec2(0)) + texture(cubes[7], vec3(1)) + texture(used, vec2(0));
                color += texture(sampler2D(image, filtering), vec2(0));
            }
        },
    }

    pub mod engine {
        bindings: {
            frame: dynamic,
            set 0: { stages: [vert, frag] },
            textures: { count: 1024, partially_bound, update_after_bind, variable_count },
            set 2: push_descriptor,
            drawData: { stages: all },
        },
        comp: glsl! {
            #version 450
            #extension GL_EXT_nonuniform_qualifier : require
            layout(set = 0, binding = 0) uniform Frame { float time; } frame;
            layout(set = 0, binding = 1) buffer Lights { vec4 lights[]; };
            layout(set = 1, binding = 0) uniform sampler2D textures[];
            layout(set = 2, binding = 0) buffer Draw { int id; } drawData;
            void main() {}
        },
    }

    pub mod client {
        bindings: { set 0: { from: engine }, set 1: { from: engine } },
        frag: glsl! {
            #version 450
            layout(set = 0, binding = 0) uniform Frame { float time; } perFrame;
            layout(set = 3, binding = 0) uniform sampler2D own;
            void main() {}
        },
    }
}

fn rows(layout: Layout, set: u32) -> Vec<(u32, Kind, u32)> {
    layout.set(set).bindings.iter().map(|binding| (binding.binding, binding.kind, binding.count)).collect()
}

#[test]
fn the_modules_are_valid() {
    validate(&[kinds::FRAG, aliased::VERT, aliased::FRAG, engine::COMP, client::FRAG]);
}

#[test]
fn every_kind_is_listed_though_none_is_used() {
    let raw: Vec<_> = kinds::LAYOUT.set(0).bindings.iter().map(|binding| binding.kind.as_raw()).collect();
    assert_eq!(raw, [0, 1, 2, 3, 4, 5, 6, 7, 10, 1_000_150_000]);
    assert_eq!(kinds::bindings::STORED_TEXELS.stages, Stages::FRAGMENT);
}

#[test]
fn arrays_have_counts() {
    use kinds::bindings::{BINDLESS, MATERIALS, SHADOWS};
    assert_eq!([SHADOWS, MATERIALS, BINDLESS].map(|it| (it.count, it.unbounded)), [(4, false), (5, false), (0, true)]);
}

#[test]
fn a_set_in_a_gap_is_empty() {
    assert_eq!(kinds::LAYOUT.sets.iter().map(|set| set.set).collect::<Vec<_>>(), [0, 2]);
    assert_eq!((kinds::LAYOUT.set_count(), rows(kinds::LAYOUT, 1)), (3, vec![]));
}

#[test]
fn variables_that_alias_a_binding_give_one_descriptor() {
    let combined = Kind::CombinedImageSampler;
    assert_eq!(
        rows(aliased::LAYOUT, 0),
        [(0, Kind::StorageBuffer, 1), (1, combined, 8), (2, combined, 1), (3, combined, 1)]
    );
    for binding in [aliased::bindings::FLOATS, aliased::bindings::WORDS] {
        assert_eq!((binding.binding, binding.stages), (0, Stages::VERTEX | Stages::FRAGMENT));
    }
    assert_eq!([aliased::bindings::IMAGE.kind, aliased::bindings::FILTERING.kind], [combined; 2]);
}

#[test]
fn an_unused_resource_that_collides_keeps_its_constant_and_stays_out_of_the_layout() {
    assert_eq!((aliased::bindings::UNUSED.binding, aliased::bindings::UNUSED.kind), (2, Kind::UniformBuffer));
    assert_eq!(aliased::LAYOUT.set(0).binding(2), Some(aliased::bindings::USED));
    assert_eq!(aliased::bindings::USED.stages, Stages::FRAGMENT);
}

#[test]
fn the_option_says_what_source_cannot() {
    use engine::bindings::{DRAW_DATA, FRAME, LIGHTS, TEXTURES};
    assert_eq!(FRAME.kind, Kind::UniformBufferDynamic);
    assert_eq!(LIGHTS.stages, Stages::VERTEX | Stages::FRAGMENT | Stages::COMPUTE);
    let flags = BindingFlags::PARTIALLY_BOUND | BindingFlags::UPDATE_AFTER_BIND | BindingFlags::VARIABLE_COUNT;
    assert_eq!((TEXTURES.count, TEXTURES.flags), (1024, flags));
    assert_eq!(DRAW_DATA.stages, Stages::ALL);
    assert_eq!(engine::LAYOUT.sets.iter().map(|set| set.push_descriptor).collect::<Vec<_>>(), [false, false, true]);
}

#[test]
fn a_set_from_another_module_is_that_set() {
    assert_eq!(client::LAYOUT.sets[..2], engine::LAYOUT.sets[..2]);
    assert_eq!(rows(client::LAYOUT, 3), [(0, Kind::CombinedImageSampler, 1)]);
    assert_eq!(client::bindings::PER_FRAME.kind, Kind::UniformBufferDynamic);
}
