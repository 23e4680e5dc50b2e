//! Ray tracing, in a pipeline of every stage and with queries. Ray `n` runs along z through column `n` of a scene.

use headless::{Buffer, Descriptor, Instance, Rays, Record, Resources, vk};

use crate::run::{Result, Run, expect_near, numbered, shaders};

const RAYS: usize = 6;
/// The custom index that shaders let rays pass through.
const GLASS: u32 = 13;
/// The rays of the shaders see only the low four bits of a mask; their shadow rays see all.
const HIDDEN: u8 = 0x10;

#[derive(Clone, Copy)]
struct Thing {
    is_box: bool,
    column: usize,
    distance: f32,
    custom_index: u32,
    mask: u8,
}

const fn triangle(column: usize, distance: f32, custom_index: u32, mask: u8) -> Thing {
    Thing { is_box: false, column, distance, custom_index, mask }
}

const THINGS: [Thing; 8] = [
    triangle(0, 9.0, 20, 1),
    triangle(0, 4.0, 21, 2),
    triangle(1, 2.0, GLASS, 1),
    triangle(1, 6.0, 22, 1),
    triangle(2, 3.0, 23, HIDDEN),
    Thing { is_box: true, ..triangle(3, 7.0, 24, 1) },
    triangle(5, 5.0, 25, 4),
    triangle(4, 60.0, 26, 1),
];

/// The scene at binding 0, and a buffer for two vectors from each ray at binding 1.
fn resources(run: &Run) -> Result<(Resources<'_>, Buffer<'_>)> {
    // Rays meet primitive 1 of each.
    let aside = [[0.0, 5.0, 0.0], [1.0, 5.0, 0.0], [0.0, 6.0, 0.0]];
    let triangles = run.job.triangles(&[aside, [[0.0; 3], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0]]])?;
    let boxes = run.job.boxes(&[[[0.0, 5.0, 0.0], [0.9, 6.0, 1.0]], [[0.0; 3], [0.9, 1.0, 1.0]]])?;
    let instances = THINGS.map(|Thing { is_box, column, distance, custom_index, mask }| Instance {
        object: if is_box { boxes } else { triangles },
        transform: [[1.0, 0.0, 0.0, column as f32], [0.0, 1.0, 0.0, 0.0], [0.0, 0.0, 1.0, distance]],
        custom_index,
        mask,
        hit_group: is_box.into(),
    });
    let hits = run.job.buffer_of(&[[-1.0_f32; 8]; RAYS])?;
    let bindings = numbered(0, [Descriptor::Scene(run.job.scene(&instances)?), Descriptor::Storage(hits)]);
    Ok((run.job.resources(&bindings, &[])?, hits))
}

/// What a ray hits, and the custom index, instance, primitive and distance that it learns.
fn closest(ray: usize) -> Option<(Thing, [f32; 4])> {
    let is_seen = |it: &Thing| it.column == ray && it.mask != HIDDEN && it.custom_index != GLASS && it.distance < 50.0;
    let seen = THINGS.into_iter().enumerate().filter(|(_, thing)| is_seen(thing));
    let (instance, thing) = seen.min_by(|a, b| a.1.distance.total_cmp(&b.1.distance))?;
    let distance = thing.distance + if thing.is_box { 0.5 } else { 0.0 };
    Some((thing, [thing.custom_index as f32, instance as f32, 1.0, distance]))
}

pub fn pipeline(run: &Run) -> Result {
    const BONUS: f32 = 1000.0;
    let parts = ["rgen", "rmiss", "rmiss_shadow", "rchit_triangle", "rahit", "rchit_box", "rint", "rcall"];
    let (modules, (resources, hits)) = (run.recent_pipeline("rays", &parts)?, resources(run)?);
    let plain = |shaders| Record { shaders, data: &[] };
    let rays = Rays {
        shaders: &shaders(&modules),
        generation: plain(&[0]),
        misses: &[plain(&[1]), plain(&[2])],
        hits: &[plain(&[3, 4]), plain(&[5, 6])],
        callables: &[Record { shaders: &[7], data: &BONUS.to_ne_bytes() }],
        size: [3, 2, 1],
    };
    run.job.trace(&rays, &resources)?;
    expect_near("ray", &hits.values(), |ray| {
        let (column, hit) = (ray as f32, closest(ray));
        let [custom_index, instance, primitive, distance] = hit.map_or([0.0; 4], |hit| hit.1);
        let is_lit = !THINGS.iter().any(|it| it.column == ray && it.distance < distance);
        let [x, y, z, w] = match hit {
            None => [column + 0.25, 1.0, 0.5, 50.0],
            Some((thing, _)) if thing.is_box => [0.25, 0.5, -column, 9.0],
            Some(_) => [0.25, 0.5, column + 1.0, is_lit.into()],
        };
        [custom_index + BONUS, instance, primitive, distance, x, y, z, w]
    })
}

/// A ray that meets two triangles runs the any-hit shader once, up to the call that accepts the hit.
pub fn ended_searches(run: &Run) -> Result {
    let modules = run.recent_pipeline("rays", &["rgen", "rahit_first", "rchit_first", "rint", "rcall", "rmiss"])?;
    let (resources, hits) = resources(run)?;
    let plain = |shaders| Record { shaders, data: &[] };
    let rays = Rays {
        shaders: &shaders(&modules),
        generation: plain(&[0]),
        misses: &[plain(&[5])],
        hits: &[plain(&[2, 1]), plain(&[3])],
        callables: &[Record { shaders: &[4], data: &[0; 4] }],
        size: [2, 1, 1],
    };
    run.job.trace(&rays, &resources)?;
    expect_near("ray", &hits.values()[..2], |_| [0.0, 1.0, 0.0, 7.0, 0.0, 0.0, 0.0, 0.0])
}

pub fn queries(run: &Run) -> Result {
    let modules = run.recent_pipeline("rays", &["comp"])?;
    run.gpu.require(vk::KHR_RAY_QUERY_NAME)?;
    let (resources, hits) = resources(run)?;
    run.job.dispatch(&modules[0].shader(), &resources, [1; 3])?;
    expect_near("ray", &hits.values(), |ray| match closest(ray) {
        None => [0.0; 8],
        Some((thing, [a, b, c, d])) => [a, b, c, d, 0.25, 0.5, -(ray as f32), 1.0 + f32::from(thing.is_box)],
    })
}
