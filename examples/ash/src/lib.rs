//! The still life that `scene-glsl` and `scene-hlsl` draw. Nothing here knows of shaders.

use std::f32::consts::{PI, TAU};

use glam::camera::rh::{proj, view};
use glam::{Mat4, Vec3, vec3};
use headless::{Image, Job, Result, Shape, vk};

pub const WIDTH: u32 = 560;
pub const HEIGHT: u32 = 320;
pub const EYE: [f32; 3] = [0.0, 2.4, 5.2];

/// The direction towards each light, and its colour.
pub const LIGHTS: [([f32; 3], [f32; 3]); 2] =
    [([-0.5, 0.8, 0.5], [1.1, 1.0, 0.85]), ([0.9, 0.3, -0.4], [0.2, 0.3, 0.55])];

/// A position, a normal and texture coordinates.
pub type Point = ([f32; 3], [f32; 3], [f32; 2]);

pub struct Object {
    /// Three for each triangle.
    pub points: Vec<Point>,
    /// From its own space to the world's, column after column.
    pub model: [[f32; 4]; 4],
    pub color: [f32; 3],
    pub shininess: f32,
}

pub fn view_projection() -> [[f32; 4]; 4] {
    let projection = proj::vulkan::perspective(0.55, WIDTH as f32 / HEIGHT as f32, 0.1, 50.0);
    (projection * view::look_at_mat4(EYE.into(), vec3(0.0, 0.7, 0.0), Vec3::Y)).to_cols_array_2d()
}

pub fn objects() -> [Object; 3] {
    let around =
        |turn: f32, tilt: f32| vec3((TAU * turn).cos() * tilt.cos(), tilt.sin(), (TAU * turn).sin() * tilt.cos());
    let floor = surface([6.0, 6.0], |u, v| (vec3(12.0 * u - 6.0, 0.0, 12.0 * v - 9.0), Vec3::Y));
    let ring = surface([10.0, 4.0], |u, v| (0.75 * around(u, 0.0) + 0.3 * around(u, TAU * v), around(u, TAU * v)));
    let ball = surface([8.0, 4.0], |u, v| (0.75 * around(u, PI * (v - 0.5)), around(u, PI * (v - 0.5))));
    let place = |x, y, tilt| (Mat4::from_translation(vec3(x, y, 0.0)) * Mat4::from_rotation_x(tilt)).to_cols_array_2d();
    [
        Object { points: floor, model: place(0.0, 0.0, 0.0), color: [0.4, 0.42, 0.46], shininess: 0.0 },
        Object { points: ring, model: place(-1.0, 0.9, 0.9), color: [0.95, 0.3, 0.06], shininess: 0.5 },
        Object { points: ball, model: place(1.2, 0.75, 0.3), color: [0.08, 0.42, 0.85], shininess: 1.0 },
    ]
}

/// The triangles of a surface with this position and normal at each point of the unit square.
fn surface(repeats: [f32; 2], at: impl Fn(f32, f32) -> (Vec3, Vec3)) -> Vec<Point> {
    const STEPS: u16 = 48;
    let cells = (0..STEPS).flat_map(|x| (0..STEPS).map(move |y| (x, y)));
    let corners = cells.flat_map(|(x, y)| [(x, y), (x + 1, y), (x, y + 1), (x, y + 1), (x + 1, y), (x + 1, y + 1)]);
    let point = |(x, y): (u16, u16)| {
        let [u, v] = [x, y].map(|step| f32::from(step) / f32::from(STEPS));
        let (position, normal) = at(u, v);
        (position.into(), normal.into(), [u * repeats[0], v * repeats[1]])
    };
    corners.map(point).collect()
}

/// Two by two squares, with mip levels.
pub fn checkers<'job>(job: &'job Job<'_>) -> Result<Image<'job>> {
    let shape = Shape { levels: 7, ..Shape::flat(vk::Format::R8G8B8A8_UNORM, 64, 64) };
    let level = |level| {
        let side = shape.level_size(level)[0];
        (0..side * side).flat_map(move |at| match (at % side < side / 2) == (at / side < side / 2) {
            _ if side == 1 => [190; 4],
            true => [255; 4],
            false => [125; 4],
        })
    };
    job.image(shape, &Vec::from_iter((0..shape.levels).flat_map(level)))
}

/// A colour and a depth attachment, with four samples in each pixel.
pub fn attachments<'job>(job: &'job Job<'_>) -> Result<(Image<'job>, Image<'job>)> {
    let shape = |format| Shape { samples: 4, ..Shape::flat(format, WIDTH, HEIGHT) };
    let color = job.cleared_image(shape(vk::Format::R8G8B8A8_SRGB), [0.02, 0.025, 0.04, 1.0])?;
    Ok((color, job.cleared_image(shape(vk::Format::D32_SFLOAT), [1.0; 4])?))
}
