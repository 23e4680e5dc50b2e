//! glam, whose `Vec4` and `Mat4` are aligned to 16 bytes and whose `Mat3A` has std140's gaps.

use glam::{DVec2, IVec2, Mat3, Mat3A, Mat4, UVec3, Vec2, Vec3, Vec4};
use shader_embed::bytemuck::bytes_of;

use crate::{columns, numbers, plain, plain_frame, plain_push, plain_tight, plain_vertex};

shader_embed::shader! {
    types: { vec2: Vec2, vec3: Vec3, vec4: Vec4, ivec2: IVec2, uvec3: UVec3, dvec2: DVec2, mat3: Mat3A, mat4: Mat4 },

    mod m {
        vert: "shaders/everything.vert",
        types: { Tight.color: plain, Tight.basis: glam::Mat3 },
    }
}

fn vector<V: From<[f32; N]>, const N: usize>(first: f32) -> V {
    numbers(first).into()
}

#[test]
fn a_std140_block() {
    let mut frame = m::Frame::new(
        Mat4::from_cols_array_2d(&columns(1.0)),
        vector::<_, 3>(17.0),
        20.0,
        Mat3A::from_cols_array_2d(&columns(21.0)),
        vector::<_, 2>(30.0),
        IVec2::new(-1, 2),
        [40.0, 43.0].map(vector::<_, 3>),
        [50.0, 60.0].map(|first| m::Light::new(vector::<_, 3>(first), vector::<_, 4>(first + 3.0))),
        DVec2::splat(0.5),
    );
    // `==` passes over the gaps, where a `Mat3A` keeps what it likes.
    assert_eq!(shader_embed::bytemuck::pod_read_unaligned::<plain::Frame>(bytes_of(&frame)), plain_frame());

    // The fields can be borrowed.
    frame.view_proj *= Mat4::ZERO;
    frame.lights[1].color += Vec4::ONE;
    assert_eq!((frame.view_proj, frame.lights[1].color.x), (Mat4::ZERO, 64.0));
}

#[test]
fn a_scalar_block_with_a_field_that_opts_out() {
    let tight = m::Tight::new(1.0, numbers(2.0), Mat3::from_cols_array_2d(&columns(6.0)), UVec3::new(7, 8, 9));
    assert_eq!(bytes_of(&tight), bytes_of(&plain_tight()));
}

#[test]
fn alignment_stretches_neither_a_push_range_nor_a_vertex() {
    let push = m::Push { model: Mat4::from_cols_array_2d(&columns(1.0)), alpha: 17.0 };
    assert_eq!(bytes_of(&push), bytes_of(&plain_push()));
    let vertex = m::Vertex::new(Vec3::new(1.0, 2.0, 3.0), Vec4::new(4.0, 5.0, 6.0, 7.0), Vec2::new(8.0, 9.0));
    assert_eq!(bytes_of(&vertex), bytes_of(&plain_vertex()));
    assert_eq!(m::Vertex::ATTRIBUTES, plain::Vertex::ATTRIBUTES);
    assert!(format!("{vertex:?}").contains("in_tangent: Vec4(4.0, 5.0, 6.0, 7.0)"));
}
