//! The time from saving a file to having new words for both stages of the lit scene, polling at 60 frames a second.

use std::path::Path;
use std::time::{Duration, Instant};
use std::{fs, thread};

use shader_tests::Scratch;

shader_embed::shader! {
    reload: true,

    mod glsl {
        vert: "../ash/shaders/scene.vert",
        frag: "../ash/shaders/scene.frag",
    }

    mod hlsl {
        vert: { path: "../ash/shaders/scene.hlsl", entry: "VSMain" },
        frag: { path: "../ash/shaders/scene.hlsl", entry: "PSMain" },
    }
}

const SAVES: u32 = 40;
const FRAME: Duration = Duration::from_micros(16_667);
const LIMIT: Duration = Duration::from_millis(100);

fn main() {
    let (originals, copy) = (Path::new(env!("CARGO_MANIFEST_DIR")).join("../ash/shaders"), Scratch::new("latency"));
    for file in fs::read_dir(&originals).unwrap().map(|entry| entry.unwrap()) {
        copy.write(Path::new("ash/shaders").join(file.file_name()), fs::read(file.path()).unwrap());
    }
    let folder = copy.path().join("hot-reload");
    fs::create_dir(&folder).unwrap();

    for (file, watcher) in [("scene.frag", glsl::watch()), ("scene.hlsl", hlsl::watch())] {
        let (mut watcher, text) =
            (watcher.in_folder(folder.to_str().unwrap()), fs::read_to_string(originals.join(file)).unwrap());
        let (mut latencies, mut stalls) = (Vec::new(), Vec::new());
        for save in 0..SAVES {
            let saved = Instant::now();
            copy.write(Path::new("ash/shaders").join(file), text.replace("60.0", &format!("{}.5", 10 + save)));
            // Saves fall evenly over a frame.
            thread::sleep(FRAME * save / SAVES);
            stalls.push(loop {
                let polled = Instant::now();
                match watcher.poll() {
                    Some(result) => {
                        break result.map(|_| polled.elapsed()).unwrap_or_else(|refusal| panic!("{refusal}"));
                    }
                    None => assert!(saved.elapsed() < 100 * LIMIT, "the save went unnoticed"),
                }
                thread::sleep(FRAME);
            });
            latencies.push(saved.elapsed());
        }
        let idle = Instant::now();
        assert!((0..1000).all(|_| watcher.poll().is_none()));
        let idle = idle.elapsed() / 1000;

        latencies.sort_unstable();
        stalls.sort_unstable();
        let (median, worst, stall) =
            (latencies[latencies.len() / 2], latencies[latencies.len() - 1], stalls[stalls.len() / 2]);
        println!(
            "{file}: save to words {median:.1?} (worst {worst:.1?}), of which compiling {stall:.1?}; idle poll {idle:.1?}"
        );
        assert!(median < LIMIT, "it takes more than {LIMIT:?}");
    }
}
