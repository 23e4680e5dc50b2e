//! Takes up edits to a shader while it runs.
//!
//! With `--watch` it follows `shaders/rings.comp` and draws `rings.png` anew at each save. Without, it plays the
//! user's part itself, on a copy of that file.

use std::time::{Duration, Instant};
use std::{env, fs, thread};

use headless::{Descriptor, Gpu, Shape, vk};
use shader_embed::Shader;
use shader_embed::reload::Watcher;

shader_embed::shader! {
    mod rings {
        comp: "shaders/rings.comp",
        reload: true,
    }
}

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const SIZE: u32 = 256;

fn main() -> Result<()> {
    let gpu = Gpu::new()?;
    draw(&gpu, rings::COMP)?;
    if env::args().nth(1).is_none_or(|argument| argument != "--watch") {
        return demonstrate(&gpu);
    }
    println!("edit shaders/rings.comp, and stop with Ctrl-C");
    let mut watcher = rings::watch();
    loop {
        frame(&gpu, &mut watcher)?;
    }
}

/// What a render loop does each time round. It says whether there was news.
fn frame(gpu: &Gpu, watcher: &mut Watcher<1>) -> Result<bool> {
    thread::sleep(Duration::from_millis(16));
    match watcher.poll() {
        Some(Ok([comp])) => draw(gpu, comp)?,
        Some(Err(refusal)) => println!("{refusal}"),
        None => return Ok(false),
    }
    Ok(true)
}

/// The generated items hold for new words too, or the watcher would have refused them.
fn draw(gpu: &Gpu, shader: Shader) -> Result<()> {
    let job = gpu.job();
    let canvas = job.cleared_image(Shape::flat(vk::Format::R8G8B8A8_UNORM, SIZE, SIZE), [0.0; 4])?;
    let mut resources = job.resources_for(rings::LAYOUT)?;
    resources.set(rings::bindings::CANVAS, Descriptor::StorageImage(canvas));
    resources.push(rings::push_constants::RINGS, &rings::Rings { centre: [128.0; 2], spacing: 24.0 });
    job.dispatch(&shader.into(), &resources, [SIZE / rings::WORKGROUP_SIZE[0], SIZE / rings::WORKGROUP_SIZE[1], 1])?;
    job.save_png(canvas, "rings.png")?;
    println!("wrote rings.png");
    Ok(())
}

fn demonstrate(gpu: &Gpu) -> Result<()> {
    let copy = tempfile::tempdir()?;
    fs::create_dir(copy.path().join("shaders"))?;
    let mut watcher = rings::watch().in_folder(&copy.path().to_string_lossy());
    let edits = [("0.5 * cos", "0.5 * cosine"), ("float spacing", "int spacing"), ("1.0, 0.4, 0.1", "0.1, 0.5, 1.0")];
    for (old, new) in edits {
        println!("\n# `{old}` becomes `{new}`");
        fs::write(copy.path().join("shaders/rings.comp"), include_str!("../shaders/rings.comp").replace(old, new))?;
        let saved = Instant::now();
        while !frame(gpu, &mut watcher)? {
            if saved.elapsed() > Duration::from_secs(2) {
                println!("nothing happens without the feature `reload`");
                return Ok(());
            }
        }
    }
    Ok(())
}
