//! Each kind of item, on a small pipeline.

use shader_embed::bytemuck::{self, Pod};
use shader_embed::{DescriptorKind, Format, Stage, Stages};

use crate::{assert_layout, validate};

shader_embed::shader! {
    /// Doc comments pass through.
    pub mod scene {
        vert: glsl! {
            #version 450
            layout(location = 0) in vec3 inPosition;
            layout(location = 1) in vec2 inUv;
            layout(location = 0) out vec2 uv;
            layout(set = 0, binding = 1) uniform Camera { mat4 viewProj; vec3 eye; float exposure; } camera;
            layout(push_constant) uniform Push { layout(offset = 16) vec4 tint; } push;
            layout(constant_id = 3) const int SAMPLES = 4;
            const uint MAX_LIGHTS = 8;
            void main() { uv = inUv; gl_Position = camera.viewProj * vec4(inPosition, SAMPLES) + push.tint; }
        },
        frag: glsl! {
            #version 450
            layout(location = 0) in vec2 uv;
            layout(location = 2) out vec4 outColor;
            layout(set = 0, binding = 1) uniform Camera { mat4 viewProj; vec3 eye; float exposure; } camera;
            void main() { outColor = vec4(uv, camera.exposure, 1); }
        },
    }
}

#[test]
fn shaders_give_words_bytes_stage_and_entry() {
    const WORDS: &[u32] = scene::VERT.words();
    validate(&[scene::VERT, scene::FRAG]);
    assert_eq!(WORDS[0], 0x0723_0203);
    assert_eq!(scene::VERT.bytes(), bytemuck::cast_slice::<u32, u8>(WORDS));
    assert_eq!((scene::VERT.stage(), scene::FRAG.stage()), (Stage::Vertex, Stage::Fragment));
    assert_eq!(scene::VERT.entry(), c"main");
    assert_ne!(scene::VERT, scene::FRAG);
}

#[test]
fn a_block_is_a_plain_struct() {
    fn has_traits<T: Pod + Default + std::fmt::Debug + PartialEq + Copy + Send + Sync>(_: T) {}
    const CAMERA: scene::Camera = scene::Camera::new([[1.0; 4]; 4], [2.0; 3], 3.0);
    has_traits(CAMERA);
    assert_eq!(CAMERA, scene::Camera { view_proj: [[1.0; 4]; 4], eye: [2.0; 3], exposure: 3.0 });
    assert_ne!(CAMERA, scene::Camera { exposure: 4.0, ..CAMERA });
    assert_layout!(scene::Camera, 80, view_proj: 0, eye: 64, exposure: 76);
}

#[test]
fn bindings_and_locations_have_vulkans_numbers() {
    let camera = scene::bindings::CAMERA;
    assert_eq!((camera.set, camera.binding, camera.count, camera.kind), (0, 1, 1, DescriptorKind::UniformBuffer));
    assert_eq!(camera.stages, Stages::VERTEX | Stages::FRAGMENT);
    assert_eq!((camera.kind.as_raw(), camera.stages.as_raw()), (6, 0x11));
    assert_eq!(format!("{:?}", camera.stages), "VERTEX | FRAGMENT");
    assert_eq!(scene::LAYOUT.bindings().collect::<Vec<_>>(), [&camera]);

    assert_eq!((scene::inputs::IN_UV.location, scene::inputs::IN_UV.format), (1, Format::R32G32_SFLOAT));
    assert_eq!((scene::outputs::OUT_COLOR.location, scene::outputs::OUT_COLOR.format.as_raw()), (2, 109));
}

#[test]
fn the_other_items_are_there() {
    let vertex = scene::Vertex { in_position: [0.0; 3], in_uv: [0.0; 2] };
    assert_eq!((size_of_val(&vertex), scene::Vertex::ATTRIBUTES.len()), (20, 2));
    assert_eq!((scene::Push::OFFSET, size_of::<scene::Push>()), (16, 16));
    assert_eq!(scene::SpecConstants::default(), scene::SpecConstants { samples: 4 });
    assert_eq!(scene::SpecConstants::ENTRIES[0].id, 3);
    assert_eq!(scene::constants::MAX_LIGHTS, 8u32);
}
