//! One shader compiled under each combination of three defines, all at build time.

use headless::{Descriptor, Gpu, Result};
use window::{Combine, Variant, Width};

shader_embed::shader! {
    mod window {
        comp: "shaders/window.comp",
        variants: {
            COMBINE: [SUM, MAX],
            WIDTH: [2, 3],
            WEIGHTED: [false, true],
            exclude: [{ COMBINE: MAX, WEIGHTED: true }],
        },
    }
}

const VALUES: [i32; 10] = [3, 1, 4, 1, 5, 9, 2, 6, 5, 3];
const WEIGHTS: [i32; 3] = [100, 10, 1];

fn main() -> Result<()> {
    // An excluded combination has no name, and a lookup does not find it.
    assert_eq!(Variant::new(Combine::Max, Width::_2, true), None);

    let gpu = Gpu::new()?;
    let job = gpu.job();
    for &variant in Variant::ALL {
        let results = job.buffer_of(&[0; window::WORKGROUP_SIZE[0] as usize])?;
        // What all combinations agree on is in `window` itself. What differs is in a module for each.
        let mut resources = job.resources_for(variant.layout())?;
        resources.set(window::bindings::VALUES, Descriptor::Storage(job.buffer_of(&VALUES)?));
        resources.set(window::bindings::RESULTS, Descriptor::Storage(results));
        match variant {
            Variant::CombineSumWidth2Weighted => {
                use window::combine_sum_width_2_weighted::{Weights, push_constants};
                resources.push(push_constants::WEIGHTS, &Weights { weights: [WEIGHTS[0], WEIGHTS[1]] });
            }
            Variant::CombineSumWidth3Weighted => {
                use window::combine_sum_width_3_weighted::{Weights, push_constants};
                resources.push(push_constants::WEIGHTS, &Weights { weights: WEIGHTS });
            }
            _ => {}
        }
        job.dispatch(&variant.comp().into(), &resources, [1; 3])?;

        let results: Vec<i32> = results.values();
        assert_eq!(results, Vec::from_iter((0..results.len()).map(|start| expected(variant, &VALUES[start..]))));
        println!("{:<28} {results:?}", format!("{variant:?}"));
    }
    Ok(())
}

fn expected(variant: Variant, values: &[i32]) -> i32 {
    let width = if variant.width() == Width::_2 { 2 } else { 3 };
    let terms =
        values[..width].iter().zip(WEIGHTS).map(|(value, weight)| value * if variant.weighted() { weight } else { 1 });
    match variant.combine() {
        Combine::Sum => terms.sum(),
        Combine::Max => terms.fold(0, i32::max),
    }
}
