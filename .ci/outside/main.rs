//! A user's program, which meets each kind of generated item.

#![forbid(unsafe_code)]
#![deny(warnings)]

use shader_embed::{DescriptorKind, Format, Stage, include_shader};

static LIT: &[u32] = include_shader!("shaders/scene.hlsl", stage: frag, entry: "PSMain", define: { SHADOWS: 1 });

shader_embed::shader! {
    target: "vulkan1.3",

    /// Attributes and doc comments pass through.
    pub mod scene {
        vert: "shaders/scene.vert",
        frag: { path: "shaders/scene.hlsl", entry: "PSMain" },
        define: { MAX_SHADOWS: 8 },
    }

    mod double {
        comp: glsl! {
            #version 450
            layout(local_size_x = 64) in;
            layout(binding = 0) buffer Data { uint values[]; } data;
            void main() { data.values[gl_GlobalInvocationID.x] *= 2; }
        },
    }
}

mod shaders {
    include!(concat!(env!("OUT_DIR"), "/shaders.rs"));
}

fn main() {
    assert_eq!([LIT[0], scene::VERT.words()[0], shaders::scene_frag::FRAG.words()[0]], [0x0723_0203; 3]);
    assert_eq!((scene::FRAG.stage(), scene::FRAG.entry()), (Stage::Fragment, c"PSMain"));

    let camera = scene::Camera::new([[0.0; 4]; 4], [1.0, 2.0, 3.0], 4.0);
    assert_eq!(shader_embed::bytemuck::cast::<_, [f32; 20]>(camera)[16..], [1.0, 2.0, 3.0, 4.0]);
    assert_eq!(size_of::<shaders::scene::Camera>(), size_of_val(&camera));
    assert_eq!((scene::bindings::CAMERA.binding, scene::bindings::CAMERA.kind), (1, DescriptorKind::UniformBuffer));
    assert_eq!((scene::inputs::IN_UV.location, scene::inputs::IN_UV.format), (1, Format::R32G32_SFLOAT));
    assert_eq!((size_of::<scene::Vertex>(), scene::Vertex::ATTRIBUTES.len()), (20, 2));
    assert_eq!((scene::Push::OFFSET, size_of::<scene::Push>()), (16, 16));
    assert_eq!(scene::SpecConstants::default(), scene::SpecConstants { samples: 4 });
    assert_eq!((scene::constants::MAX_LIGHTS, scene::LAYOUT.sets.len()), (8_u32, 2));
    assert_eq!(double::WORKGROUP_SIZE, [64, 1, 1]);
    println!("{camera:?}");
}
