//! Matrices of each shape in buffers, lying by rows and by columns.

use std::fmt::Write;

use headless::Descriptor;
use shader_core::Stage;

use crate::matrices::shapes;
use crate::run::{Result, Run, expect, numbered};
use crate::sheet::F32;

/// The floats that each matrix has to itself in a block.
const ROOM: usize = 16;

/// Ways to copy `$from` to `$to`, which have `$vectors` of `$length`. `zero` keeps the subscripts from being constants.
const COPIES: [&str; 3] = [
    "$to = $from;",
    "for (int i = zero; i < $vectors; i++) $to[i] = $from[i];",
    "for (int i = zero; i < $vectors; i++) for (int j = zero; j < $length; j++) $to[i][j] = $from[i][j];",
];

#[derive(Clone, Copy)]
struct Layout {
    /// Whether the vectors that a subscript gives lie in one piece: GLSL's `column_major`, and HLSL's `row_major`.
    by_vectors: bool,
    /// Whether a piece always takes four floats.
    is_uniform: bool,
}

impl Layout {
    fn position(self, (vectors, length): (usize, usize), (vector, lane): (usize, usize)) -> usize {
        let (piece, within, size) = if self.by_vectors { (vector, lane, length) } else { (lane, vector, vectors) };
        piece * if size == 2 && !self.is_uniform { 2 } else { 4 } + within
    }

    /// A member for each shape, [`ROOM`] floats apart.
    fn members(self, run: &Run) -> String {
        let majorness = if self.by_vectors == run.is_glsl() { "column_major" } else { "row_major" };
        let member = |(at, (vectors, length))| {
            let (ty, offset) = (F32.matrix(vectors, length).name(run.language), 4 * ROOM * at);
            let glsl = format!("layout({majorness}, offset = {offset})");
            format!("    {} {ty} m{at};\n", run.pick(glsl, format!("[[vk::offset({offset})]] {majorness}")))
        };
        shapes().enumerate().map(member).collect()
    }
}

pub fn loads_and_stores(run: &Run) -> Result {
    for (is_uniform, from_vectors, to_vectors) in
        [(true, true, false), (true, false, true), (false, false, false), (false, true, false)]
    {
        let from = Layout { by_vectors: from_vectors, is_uniform };
        check_copies(run, from, Layout { by_vectors: to_vectors, is_uniform: false })?;
    }
    Ok(())
}

fn check_copies(run: &Run, from: Layout, to: Layout) -> Result {
    let floats = ROOM * shapes().count();
    let source = run.job.buffer_of(&Vec::from_iter((0..floats).map(|at| at as f32)))?;
    let mut expected = vec![-1.0; floats];
    let mut elements = Vec::new();
    for (start, shape) in (0..).step_by(ROOM).zip(shapes()) {
        for element in (0..shape.0).flat_map(|vector| (0..shape.1).map(move |lane| (vector, lane))) {
            elements.push((start + from.position(shape, element)) as f32);
            expected[start + to.position(shape, element)] = elements[elements.len() - 1];
        }
    }
    run.with_generated(0, &shader(run, from, to), run.options(Stage::Compute), |module| {
        let fresh = |count| run.job.buffer_of(&vec![-1.0_f32; count]);
        let (flat, copies) = (fresh(elements.len())?, [fresh(floats)?, fresh(floats)?, fresh(floats)?]);
        let source = if from.is_uniform { Descriptor::Uniform(source) } else { Descriptor::Storage(source) };
        let descriptors = [source, Descriptor::Storage(flat)].into_iter().chain(copies.map(Descriptor::Storage));
        run.job.dispatch(&module.shader(), &run.job.resources(&numbered(0, descriptors), &[])?, [1; 3])?;
        expect("element", &flat.values(), |at| elements[at])?;
        COPIES
            .iter()
            .zip(copies)
            .try_for_each(|(way, copy)| expect(&format!("after `{way}`, float"), &copy.values(), |at| expected[at]))
    })
}

fn shader(run: &Run, from: Layout, to: Layout) -> String {
    let block = |name: &str, binding: usize, layout: Layout| match (run.is_glsl(), layout.members(run)) {
        (true, members) => {
            let storage = if layout.is_uniform { "uniform" } else { "buffer" };
            format!("layout(binding = {binding}) {storage} B{binding} {{\n{members}}} {name};\n")
        }
        (false, members) => {
            let kind = if layout.is_uniform { "ConstantBuffer" } else { "RWStructuredBuffer" };
            format!("struct B{binding} {{\n{members}}};\n[[vk::binding({binding})]] {kind}<B{binding}> {name};\n")
        }
    };
    let member = |name: &str, layout: Layout, at: usize| {
        format!("{name}{}.m{at}", if run.is_glsl() || layout.is_uniform { "" } else { "[0]" })
    };
    let mut text = run.pick("#version 450\n", "").to_owned() + &block("source", 0, from);
    (0..COPIES.len()).for_each(|way| text += &block(&format!("copy{way}"), 2 + way, to));
    text += run.pick(
        "layout(binding = 1) buffer Flat { float elements[]; };\nvoid main() {\n    int zero = int(gl_LocalInvocationIndex);\n",
        "[[vk::binding(1)]] RWStructuredBuffer<float> elements;\n[numthreads(1, 1, 1)]\n\
         void main(uint index : SV_GroupIndex) {\n    int zero = index;\n",
    );
    let mut count = 0..;
    for (at, (vectors, length)) in shapes().enumerate() {
        let (source, ty) = (member("source", from, at), F32.matrix(vectors, length));
        for (way, copy) in COPIES.iter().enumerate() {
            let copy = copy.replace("$to", &member(&format!("copy{way}"), to, at));
            let copy = copy.replace("$vectors", &vectors.to_string()).replace("$length", &length.to_string());
            writeln!(text, "    {{ {} }}", copy.replace("$from", &source)).unwrap();
        }
        writeln!(text, "    {} loaded{at} = {source};", ty.name(run.language)).unwrap();
        for (component, place) in (0..ty.components()).zip(&mut count) {
            writeln!(text, "    elements[{place}] = loaded{at}{};", ty.subscripts(component)).unwrap();
        }
    }
    text + "}\n"
}
