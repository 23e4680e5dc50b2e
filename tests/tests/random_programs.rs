//! A random program computes the same values in both languages, at every level, and when glslc compiles it.

use std::ops::Range;
use std::panic::catch_unwind;
use std::path::Path;

use headless::{Binding, Descriptor, Gpu, vk};
use shader_core::{Compiler, DebugInfo, Language, Options, Shader, Target};
use shader_tests::oracle::validation_error;
use shader_tests::random_program::{BUFFER_WORDS, GROUPS, Program, SCRATCH_BYTES, interpret};
use shader_tests::{LEVELS, Rng, glslc, gpu, read_file};

#[derive(Clone, Copy, PartialEq)]
enum Machine {
    Interpreter,
    /// The interpreter too, and the two must agree.
    Device,
}

#[test]
fn a_few_programs_agree_on_the_device() {
    check_all(0..2, Machine::Device);
}

#[test]
fn some_programs_agree() {
    check_all(2..24, Machine::Interpreter);
}

#[test]
#[ignore = "it takes a long time; `SHADER_TESTS_PROGRAMS=FIRST..END` chooses the seeds"]
fn many_programs_agree() {
    check_all(chosen_seeds(), Machine::Interpreter);
}

#[test]
#[ignore = "it takes seconds for each program"]
fn many_programs_agree_on_the_device() {
    check_all(chosen_seeds(), Machine::Device);
}

fn chosen_seeds() -> Range<u64> {
    let seeds = std::env::var("SHADER_TESTS_PROGRAMS").unwrap_or_else(|_| "0..200".to_owned());
    let (first, end) = seeds.split_once("..").expect("a range of seeds");
    first.parse().expect("a number")..end.parse().expect("a number")
}

fn check_all(seeds: Range<u64>, machine: Machine) {
    let count = seeds.end - seeds.start;
    let fails = |&seed: &u64| check(seed, machine).inspect_err(|why| eprintln!("seed {seed}: {why}")).is_err();
    let failed: Vec<u64> = seeds.filter(fails).collect();
    assert!(failed.is_empty(), "{} of {count} programs fail: {failed:?}", failed.len());
}

fn check(seed: u64, machine: Machine) -> Result<(), String> {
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
            // glslc's copy of an array of `bool` from a buffer is not always valid.
            && !words.as_ref().is_ok_and(|words| validation_error(words, options.target).is_some())
        {
            let results = words.and_then(|words| run(&words, seed, machine));
            expected = Some(results.map_err(|why| fail("glslc's module", why))?);
        }
        for level in LEVELS {
            let mut options = options.clone();
            options.optimize = level;
            let results = compile(&name, &text, options).and_then(|words| run(&words, seed, machine));
            let results = results.map_err(|why| fail(&format!("{level:?}"), why))?;
            if *expected.get_or_insert_with(|| results.clone()) != results {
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

/// What the two buffers hold afterwards.
fn run(words: &[u32], seed: u64, machine: Machine) -> Result<Vec<u32>, String> {
    let mut rng = Rng::new(!seed);
    // Small numbers make comparisons go both ways.
    let mut word = || rng.bits() as u32 >> rng.pick(&[0, 24, 29, 30]);
    let (input, specialized): (Vec<u32>, u32) = ((0..2 * BUFFER_WORDS).map(|_| word()).collect(), word());
    let results = catch_unwind(|| interpret(words, &input, specialized)).map_err(|_| "the interpreter gave up")?;
    if machine == Machine::Device
        && let Some(gpu) = gpu()
        && dispatch(gpu, words, &input, specialized).map_err(|error| error.to_string())? != bytes(&results)
    {
        return Err("the device and the interpreter disagree".to_owned());
    }
    Ok(results)
}

fn bytes(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_ne_bytes()).collect()
}

fn dispatch(gpu: &Gpu, words: &[u32], input: &[u32], specialized: u32) -> headless::Result<Vec<u8>> {
    let (job, (first, second)) = (gpu.job(), input.split_at(BUFFER_WORDS));
    let buffers = [job.buffer(&bytes(first))?, job.buffer(&bytes(second))?, job.buffer(&vec![0; SCRATCH_BYTES])?];
    let bind = |(binding, buffer)| Binding { set: 0, binding, descriptor: Descriptor::Storage(buffer) };
    let bindings: Vec<Binding<'_>> = [0, 0, 1].into_iter().zip(buffers).map(bind).collect();
    let shader = headless::Shader::new(vk::ShaderStageFlags::COMPUTE, words).specialize(0, &specialized.to_ne_bytes());
    job.dispatch(&shader, &job.resources(&bindings, &[])?, [GROUPS as u32, 1, 1])?;
    Ok([buffers[0].read(), buffers[1].read()].concat())
}

/// Leaves a program where it can be looked at, and gives its path.
fn save(name: &str, text: &str) -> String {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("random-programs");
    std::fs::create_dir_all(&folder).and_then(|()| std::fs::write(folder.join(name), text)).expect("a writable folder");
    folder.join(name).display().to_string()
}
