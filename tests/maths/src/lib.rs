//! One shader with plain types, glam's and nalgebra's: the same values make the same bytes.

#![cfg(test)]
#![forbid(unsafe_code)]

mod with_glam;
mod with_nalgebra;

shader_embed::shader! {
    mod plain { vert: "shaders/everything.vert" }
}

/// So many numbers, counting up.
fn numbers<const N: usize>(first: f32) -> [f32; N] {
    std::array::from_fn(|at| first + at as f32)
}

fn columns<const COLUMNS: usize, const ROWS: usize>(first: f32) -> [[f32; ROWS]; COLUMNS] {
    std::array::from_fn(|at| numbers(first + (at * ROWS) as f32))
}

fn plain_frame() -> plain::Frame {
    let lights = [50.0, 60.0].map(|first| plain::Light::new(numbers(first), numbers(first + 3.0)));
    let path = [numbers(40.0), numbers(43.0)];
    plain::Frame::new(columns(1.0), numbers(17.0), 20.0, columns(21.0), numbers(30.0), [-1, 2], path, lights, [0.5; 2])
}

fn plain_tight() -> plain::Tight {
    plain::Tight::new(1.0, numbers(2.0), columns(6.0), [7, 8, 9])
}

fn plain_push() -> plain::Push {
    plain::Push::new(columns(1.0), 17.0)
}

fn plain_vertex() -> plain::Vertex {
    plain::Vertex::new(numbers(1.0), numbers(4.0), numbers(8.0))
}
