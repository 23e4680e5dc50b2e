//! The `types` option. The types of glam and nalgebra are tried in `tests/maths`.

use bytemuck::{Pod, Zeroable};
use shader_embed::Padded;

use crate::{assert_layout, floats, is_same_type, validate};

#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct V3(f32, f32, f32);

#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C, align(16))]
pub struct V4([f32; 4]);

#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Half(u16);

/// Neither `Debug` nor `PartialEq`, and its own idea of the gap.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Light {
    position: [f32; 4],
    color: [f32; 3],
    range: f32,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Corner {
    in_position: [f32; 2],
}

mod sealed {
    #[derive(Clone, Copy, Debug, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
    #[repr(C)]
    pub struct Bounds([f32; 8]);
}

shader_embed::shader! {
    types: { vec3: V3, vec4: super::user_types::V4, float16_t: self::Half, dmat2: crate::user_types::V4 },

    mod m {
        types: { Light: Light, Box: opaque sealed::Bounds, Odd.b: plain, Odd.c: [u32; 4] },
        vertex_formats: { inColor: unorm8x4 },
        vert: glsl! {
            #version 450
            #extension GL_EXT_scalar_block_layout : require
            #extension GL_EXT_shader_explicit_arithmetic_types : require
            struct Light { vec3 position; vec3 color; float range; };
            struct Box { vec3 low; vec3 high; };
            layout(binding = 0) uniform Scene { vec3 eye; float time; vec4 fog; vec3 path[2]; f16vec2 jitter; } scene;
            layout(binding = 1) uniform World { Light sun; Box bounds; Light lamps[2]; } world;
            layout(binding = 2, scalar) uniform Odd { float a; vec4 b; vec4 c; } odd;
            layout(push_constant) uniform Push { vec4 tint; float alpha; } push;
            layout(location = 0) in vec3 inPosition;
            layout(location = 1) in vec4 inTangent;
            layout(location = 2) in vec4 inColor;
            void main() { gl_Position = scene.fog; }
        },
    }

    mod own_vertex {
        types: { Vertex: Corner },
        vert: glsl! {
            #version 450
            layout(location = 3) in vec2 inPosition;
            void main() { gl_Position = inPosition.xyxy; }
        },
    }
}

#[test]
fn the_modules_are_valid() {
    validate(&[m::VERT, own_vertex::VERT]);
}

#[test]
fn vectors_and_scalars_become_the_users_types() {
    const SCENE: m::Scene = m::Scene::new(V3(1., 2., 3.), 4., V4([5.; 4]), [V3(6., 7., 8.); 2], [Half(0); 2]);
    let _: [Padded<V3, 4>; 2] = SCENE.path;
    assert_eq!(floats(&SCENE)[..16], [1., 2., 3., 4., 5., 5., 5., 5., 6., 7., 8., 0., 6., 7., 8., 0.]);
}

#[test]
fn a_struct_becomes_the_users_struct_which_need_only_be_pod() {
    assert!(is_same_type::<m::Light, Light>() && is_same_type::<m::Box, sealed::Bounds>());
    let mut world = m::World::new(Light::zeroed(), Zeroable::zeroed(), [Light::zeroed(); 2]);
    assert_eq!(world, m::World::default());
    world.lamps[1].range = 1.0;
    assert_ne!(world, m::World::default());
    assert!(format!("{world:?}").starts_with("World { sun: .., bounds: Bounds("));
}

#[test]
fn a_field_can_opt_out_or_have_its_own_type() {
    assert_eq!(bytemuck::bytes_of(&m::Odd { a: 0.0, b: [0f32; 4], c: [0u32; 4] }).len(), 36);
}

#[test]
fn an_aligned_type_does_not_stretch_a_push_range_or_a_vertex() {
    assert_eq!(floats(&m::Push { tint: V4([1.0; 4]), alpha: 2.0 }), [1., 1., 1., 1., 2.]);
    let vertex = m::Vertex { in_position: V3(0., 0., 0.), in_tangent: V4([1.0; 4]), in_color: [0u8; 4] };
    assert_eq!({ vertex.in_tangent }, V4([1.0; 4]));
    assert_layout!(m::Vertex, 32, in_position: 0, in_tangent: 12, in_color: 28);
}

#[test]
fn the_users_vertex_has_its_attributes_in_the_list_of_buffers() {
    assert!(is_same_type::<own_vertex::Vertex, Corner>());
    let buffer = own_vertex::VERTEX_BUFFERS[0];
    assert_eq!((buffer.stride, buffer.attributes[0].location), (8, 3));
}
