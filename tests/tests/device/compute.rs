//! What a compute shader gets from its dispatch and its pipeline.

use headless::{Binding, Descriptor, Shader, Shape, vk};
use shader_embed::bytemuck::{bytes_of, cast_slice};

use crate::run::{Result, Run, expect, numbered};

/// The `count` results of a shader that has them at binding 0.
fn results(
    run: &Run,
    shader: &Shader<'_>,
    count: usize,
    groups: [u32; 3],
    more: (&[Binding<'_>], &[u8]),
) -> Result<Vec<[i32; 4]>> {
    let results = run.job.buffer_of(&vec![[0; 4]; count])?;
    let bindings = [&numbered(0, [Descriptor::Storage(results)]), more.0].concat();
    run.job.dispatch(shader, &run.job.resources(&bindings, more.1)?, groups)?;
    Ok(results.values())
}

pub fn workgroups(run: &Run) -> Result {
    let modules = run.pipeline("compute", &["comp_workgroups"])?;
    let found = results(run, &modules[0].shader(), 12 * 4 * 2, [3, 2, 1], (&[], &[]))?;
    expect("result", &found, |at| {
        let (x, y, z) = (at as i32 % 12, at as i32 / 12 % 4, at as i32 / 48);
        let own = x % 4 + 4 * (y % 2) + 8 * z;
        let sum = (0..=own).map(|other| other * other + x / 4).sum();
        [100 * (x / 4) + 10 * (y / 2), 100 * (x % 4) + 10 * (y % 2) + z, found.len() as i32, sum]
    })
}

pub fn specialization(run: &Run) -> Result {
    let modules = run.pipeline("compute", &["comp_specialization"])?;
    for (count, flip, scale) in [(3, 1, 0.5_f32), (6, 0, -2.0)] {
        let shader = modules[0].shader().specialize(0, bytes_of(&count)).specialize(1, bytes_of(&flip));
        let shader = shader.specialize(2, bytes_of(&scale)).specialize(4, bytes_of(&3));
        let expected = [2 * count * (1 - 2 * flip), ((count * count) as f32 * scale) as i32, 9 % 4, count << 2];
        expect("result", &results(run, &shader, 1, [1; 3], (&[], &[]))?, |_| expected)?;
    }
    Ok(())
}

pub fn addresses(run: &Run) -> Result {
    let modules = run.pipeline("compute", &["comp_addresses"])?;
    let words = run.job.buffer_of(&[0; 8])?;
    // The list ends at a real address, since lavapipe follows a null one even after the loop has stopped.
    let (nodes, mut head) = ([(4, 2.0), (1, 3.0), (7, 1.0_f32)], words.address());
    for (value, weight) in nodes.into_iter().rev() {
        head = run.job.buffer(&[bytes_of(&head), bytes_of(&value), bytes_of(&[0.0, 0.0, weight])].concat())?.address();
    }
    let found = results(run, &modules[0].shader(), 1, [1; 3], (&[], cast_slice(&[head, words.address()])))?;
    let sum = nodes.iter().fold(0, |sum, &(value, weight)| 10 * sum + value * weight as i32);
    expect("result", &found, |_| [sum, 3, nodes[0].0, 0])?;
    expect("word", &words.values()[..4], |at| nodes.get(at).map_or(-1, |node| node.0))
}

pub fn descriptor_arrays(run: &Run) -> Result {
    let (modules, job) = (run.pipeline("compute", &["comp_descriptor_arrays"])?, &run.job);
    let sampler = Descriptor::Sampler(job.sampler(vk::Filter::NEAREST, None)?);
    let mut bindings = vec![Binding { set: 0, binding: 4, descriptor: sampler }];
    for which in 0..4 {
        let table = job.buffer_of(&Vec::from_iter((0..8 + which).map(|at| 100 * which + at)))?;
        let image = job.cleared_image(Shape::flat(vk::Format::R32_SFLOAT, 1, 1), [20.0 + which as f32; 4])?;
        let all =
            [Descriptor::Storage(table), Descriptor::Uniform(job.buffer_of(&[-which; 4])?), Descriptor::Texture(image)];
        bindings.extend((1..).zip(all).map(|(binding, descriptor)| Binding { set: 0, binding, descriptor }));
    }
    expect("result", &results(run, &modules[0].shader(), 8, [1; 3], (&bindings, &[]))?, |own| {
        let which = own as i32 * 3 % 4;
        [100 * which + own as i32, 8 + 3, -which, 20 + which]
    })
}
