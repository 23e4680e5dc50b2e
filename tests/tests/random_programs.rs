//! A random program computes the same values in both languages, at every level, and when glslc compiles it.

use std::path::Path;

use headless::{Binding, Descriptor, Gpu, vk};
use shader_core::{Compiler, DebugInfo, Language, Options, Shader, Target};
use shader_tests::oracle::validation_error;
use shader_tests::random_program::{BUFFER_WORDS, GROUPS, Program, SCRATCH_BYTES};
use shader_tests::{LEVELS, Rng, glslc, gpu, read_file};

#[test]
fn a_few_programs_agree() {
    check_all(0..8);
}

#[test]
#[ignore = "it takes a long time; `SHADER_TESTS_PROGRAMS=FIRST..END` chooses the seeds"]
fn many_programs_agree() {
    let seeds = std::env::var("SHADER_TESTS_PROGRAMS").unwrap_or_else(|_| "0..1000".to_owned());
    let (first, end) = seeds.split_once("..").expect("a range of seeds");
    check_all(first.parse().expect("a number")..end.parse().expect("a number"));
}

fn check_all(seeds: std::ops::Range<u64>) {
    let count = seeds.end - seeds.start;
    let failed: Vec<u64> =
        seeds.filter(|&seed| check(seed).inspect_err(|why| eprintln!("seed {seed}: {why}")).is_err()).collect();
    assert!(failed.is_empty(), "{} of {count} programs fail: {failed:?}", failed.len());
}

fn check(seed: u64) -> Result<(), String> {
    let program = Program::new(seed);
    let mut options = Options::default();
    options.target = [Target::Vulkan1_0, Target::Vulkan1_2][seed as usize % 2];
    options.debug = [DebugInfo::None, DebugInfo::Names, DebugInfo::Source][seed as usize % 3];
    let mut expected = None;
    for (language, name) in [(Language::Glsl, "comp"), (Language::Hlsl, "comp.hlsl")] {
        let (name, text) = (format!("random{seed}.{name}"), program.text(language));
        let fail = |what: &str, why: String| format!("{what} of {}: {why}", save(&name, &text));
        if language == Language::Glsl
            && let Some(words) = glslc(&Shader::from_text(&name, &text, options.clone()))
        {
            expected = words.and_then(|words| run(&words, seed)).map_err(|why| fail("glslc's module", why))?;
        }
        for level in LEVELS {
            let mut options = options.clone();
            options.optimize = level;
            let results = compile(&name, &text, options).and_then(|words| run(&words, seed));
            let results = results.map_err(|why| fail(&format!("{level:?}"), why))?;
            if results.is_some_and(|results| *expected.get_or_insert_with(|| results.clone()) != results) {
                return Err(fail(&format!("{level:?}"), "the results differ from those before".to_owned()));
            }
        }
    }
    Ok(())
}

fn compile(name: &str, text: &str, options: Options) -> Result<Vec<u32>, String> {
    let target = options.target;
    let outcome = Compiler::new().compile(&[Shader::from_text(name, text, options)], &read_file);
    let errors = || outcome.diagnostics.iter().map(|diagnostic| format!("{diagnostic}\n")).collect::<String>();
    let words = outcome.value.as_ref().ok_or_else(errors)?[0].words.clone();
    validation_error(&words, target).map_or(Ok(words), Err)
}

/// What the two buffers hold afterwards, if there is a device.
fn run(words: &[u32], seed: u64) -> Result<Option<Vec<u8>>, String> {
    gpu().map(|gpu| dispatch(gpu, words, seed).map_err(|error| error.to_string())).transpose()
}

fn dispatch(gpu: &Gpu, words: &[u32], seed: u64) -> headless::Result<Vec<u8>> {
    let (job, mut rng) = (gpu.job(), Rng::new(!seed));
    // Small numbers make comparisons go both ways.
    let mut word = || (rng.bits() as u32 >> rng.pick(&[0, 24, 29, 30])).to_ne_bytes();
    let [first, second] = [(); 2].map(|()| (0..BUFFER_WORDS).flat_map(|_| word()).collect::<Vec<u8>>());
    let buffers = [job.buffer(&first)?, job.buffer(&second)?, job.buffer(&vec![0; SCRATCH_BYTES])?];
    let bind = |(binding, buffer)| Binding { set: 0, binding, descriptor: Descriptor::Storage(buffer) };
    let bindings: Vec<Binding<'_>> = [0, 0, 1].into_iter().zip(buffers).map(bind).collect();
    let shader = headless::Shader::new(vk::ShaderStageFlags::COMPUTE, words).specialize(0, &word());
    job.dispatch(&shader, &job.resources(&bindings, &[])?, [GROUPS as u32, 1, 1])?;
    Ok([buffers[0].read(), buffers[1].read()].concat())
}

/// Leaves a program where it can be looked at, and gives its path.
fn save(name: &str, text: &str) -> String {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("random-programs");
    std::fs::create_dir_all(&folder).and_then(|()| std::fs::write(folder.join(name), text)).expect("a writable folder");
    folder.join(name).display().to_string()
}
