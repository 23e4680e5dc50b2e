//! nalgebra, whose types are generic and aligned as their numbers.

use nalgebra::{Matrix3, Matrix4, Matrix4x3, Point3, SMatrix, Vector2, Vector3, Vector4};
use shader_embed::bytemuck::bytes_of;

use crate::{columns, numbers, plain_frame, plain_push, plain_tight, plain_vertex};

shader_embed::shader! {
    mod m {
        vert: "shaders/everything.vert",
        types: {
            vec2: Vector2<f32>,
            vec3: Vector3<f32>,
            vec4: Vector4<f32>,
            ivec2: Vector2<i32>,
            uvec3: Vector3<u32>,
            dvec2: nalgebra::Vector2<f64>,
            mat3: Matrix3<f32>,
            mat4: SMatrix<f32, 4, 4>,
            Frame.normals: Matrix4x3<f32>,
            Light.position: Point3<f32>,
        },
    }
}

#[test]
fn a_std140_block() {
    let normals: Matrix4x3<f32> = Matrix3::from(columns(21.0)).insert_row(3, 0.0);
    let frame = m::Frame::new(
        Matrix4::from(columns(1.0)),
        numbers(17.0).into(),
        20.0,
        normals,
        numbers(30.0).into(),
        Vector2::new(-1, 2),
        [40.0, 43.0].map(|first| numbers(first).into()),
        [50.0, 60.0].map(|first| m::Light::new(Point3::from(numbers(first)), numbers(first + 3.0).into())),
        Vector2::repeat(0.5),
    );
    assert_eq!(bytes_of(&frame), bytes_of(&plain_frame()));
    assert_eq!(frame.view_proj.column(1)[0], 5.0);
}

#[test]
fn a_scalar_block() {
    let tight = m::Tight::new(1.0, numbers(2.0).into(), Matrix3::from(columns(6.0)), Vector3::new(7, 8, 9));
    assert_eq!(bytes_of(&tight), bytes_of(&plain_tight()));
    assert_eq!(tight.color.sum(), 14.0);
}

#[test]
fn a_push_block_and_a_vertex() {
    assert_eq!(bytes_of(&m::Push { model: Matrix4::from(columns(1.0)), alpha: 17.0 }), bytes_of(&plain_push()));
    let vertex = m::Vertex::new(numbers(1.0).into(), Vector4::new(4.0, 5.0, 6.0, 7.0), numbers(8.0).into());
    assert_eq!(bytes_of(&vertex), bytes_of(&plain_vertex()));
}
