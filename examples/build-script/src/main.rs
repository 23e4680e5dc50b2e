//! Three passes from a folder of shaders, which `build.rs` compiles. Editing a header rebuilds those that include it.

use headless::{Descriptor, Gpu, Result, Shape, vk};
use shaders::julia_comp::{self, constants::SIZE};
use shaders::post::{sepia, vignette_comp};

mod shaders {
    include!(concat!(env!("OUT_DIR"), "/shaders.rs"));
}

fn main() -> Result<()> {
    let gpu = Gpu::new()?;
    let job = gpu.job();
    let canvas = job.cleared_image(Shape::flat(vk::Format::R8G8B8A8_UNORM, SIZE, SIZE), [0.0; 4])?;

    // The first pass's layout has all that the others need.
    let mut resources = job.resources_for(julia_comp::LAYOUT)?;
    resources.set(julia_comp::bindings::CANVAS, Descriptor::StorageImage(canvas));
    resources.push(julia_comp::push_constants::JULIA, &julia_comp::Julia { seed: [-0.8, 0.156], rounds: 200 });
    let [width, height, _] = julia_comp::WORKGROUP_SIZE;
    for pass in [julia_comp::COMP, sepia::COMP, vignette_comp::COMP] {
        job.dispatch(&pass.into(), &resources, [SIZE / width, SIZE / height, 1])?;
    }

    job.save_png(canvas, "julia.png")?;
    println!("wrote julia.png");
    Ok(())
}
