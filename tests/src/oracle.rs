//! The outside tools that judge our output: SPIRV-Tools, glslc and a Vulkan driver.
//!
//! A function here gives `None` when its tool is missing, and says so once. Under `scripts/test` it panics instead.

use std::collections::BTreeSet;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{Mutex, OnceLock, PoisonError};

use headless::Gpu;
use shader_core::{Language, Optimize, Options, Shader, Target};

use crate::Scratch;

/// Notes that `checks` are skipped for want of an oracle, or fails where oracles are required.
pub fn skip(checks: &str, reason: &str) {
    assert!(std::env::var_os("SHADER_ORACLES_REQUIRED").is_none(), "cannot run {checks}: {reason}");
    announce(checks, reason);
}

/// Notes that `checks` are skipped because an oracle is too old, or fails where current ones are required.
pub fn skip_as_outdated(checks: &str, reason: &str) {
    let required = std::env::var_os("SHADER_ORACLES_REQUIRED").is_some_and(|level| level == "current");
    assert!(!required, "cannot run {checks}: {reason}");
    announce(checks, reason);
}

fn announce(checks: &str, reason: &str) {
    static SAID: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
    let note = format!("\nSKIPPED {checks}: {reason}\n");
    if SAID.lock().unwrap_or_else(PoisonError::into_inner).insert(note.clone()) {
        // Unlike `eprintln!`, this gets past the harness's capture.
        std::io::stderr().write_all(note.as_bytes()).ok();
    }
}

/// A command that runs a program from `target/oracles`, else from `PATH`.
pub fn tool(name: &str) -> Option<Command> {
    let installed = std::env::var_os("SHADER_ORACLES").map(|folder| Path::new(&folder).join("bin"));
    let search_path = std::env::var_os("PATH").unwrap_or_default();
    let file = format!("{name}{}", std::env::consts::EXE_SUFFIX);
    let folders = installed.into_iter().chain(std::env::split_paths(&search_path));
    let found = folders.map(|folder| folder.join(&file)).find(|path| path.is_file());
    if found.is_none() {
        skip(&format!("the checks that use {name}"), "it is not installed; `scripts/test` gets it");
    }
    found.map(Command::new)
}

/// The Vulkan device that all tests of this process share.
pub fn gpu() -> Option<&'static Gpu> {
    static GPU: OnceLock<headless::Result<Gpu>> = OnceLock::new();
    match GPU.get_or_init(Gpu::new) {
        Ok(gpu) => {
            if !gpu.validates() {
                skip("the checks of the Vulkan validation layer", "it is not installed; `scripts/test` gets it");
            }
            Some(gpu)
        }
        Err(error @ headless::Error::NoDriver(_)) => {
            skip("the tests that run shaders", &error.to_string());
            None
        }
        Err(error) => panic!("{error}"),
    }
}

/// Panics unless spirv-val accepts the module, with any layout that Vulkan has.
#[track_caller]
pub fn validate(words: &[u32], target: Target) {
    if let Some(error) = validation_error(words, target) {
        panic!("invalid SPIR-V: {error}\n{}", disassemble(words).unwrap_or_default());
    }
}

/// What spirv-val has against the module.
pub fn validation_error(words: &[u32], target: Target) -> Option<String> {
    let mut command = tool("spirv-val")?;
    command.args(["--target-env", environment(words, target), "--scalar-block-layout", "-"]);
    let error = pipe(command, words).err()?;
    if is_outdated_validator() && UNKNOWN_TO_THE_VALIDATOR.iter().any(|phrase| error.contains(phrase)) {
        skip_as_outdated("the validation of modules with recent features", "spirv-val is older than 2025");
        return None;
    }
    Some(error)
}

/// How spirv-val speaks of a target, instruction or enumerant that came after its release.
const UNKNOWN_TO_THE_VALIDATOR: [&str; 4] =
    ["Unrecognized target env", "Invalid opcode", "Invalid capability operand", "Invalid execution mode operand"];

fn is_outdated_validator() -> bool {
    let version = tool("spirv-val").and_then(|mut command| command.arg("--version").output().ok());
    let text = version.map(|output| String::from_utf8_lossy(&output.stdout).into_owned()).unwrap_or_default();
    let year = text.split_once(" v").and_then(|(_, version)| version.get(..4)?.parse::<u32>().ok());
    year.is_some_and(|year| year < 2025)
}

/// The first of spirv-val's environments that has both the target's rules and the module's version of SPIR-V.
fn environment(words: &[u32], target: Target) -> &'static str {
    let minor_version = words.get(1).map_or(0, |version| version >> 8 & 0xff);
    match (target, minor_version) {
        (Target::Vulkan1_0, 1..=3) => "vulkan1.1",
        (Target::Vulkan1_0 | Target::Vulkan1_1, 4) => "vulkan1.1spv1.4",
        (Target::Vulkan1_0 | Target::Vulkan1_1, 5) => "vulkan1.2",
        (Target::Vulkan1_0 | Target::Vulkan1_1 | Target::Vulkan1_2, 6) => "vulkan1.3",
        _ => target.name(),
    }
}

/// The module as spirv-dis shows it, with names for ids.
pub fn disassemble(words: &[u32]) -> Option<String> {
    let mut command = tool("spirv-dis")?;
    command.args(["--no-color", "--no-indent", "-"]);
    Some(pipe(command, words).unwrap_or_else(|error| error))
}

/// Whether glslc stands in for our compiler, to show that a test itself is right.
pub fn uses_glslc() -> bool {
    std::env::var_os("SHADER_TESTS_GLSLC").is_some()
}

/// The folder in which a test leaves what an oracle found fault with.
pub fn failed_shaders() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("target").join("failed-shaders")
}

/// glslc's module for a shader, or its errors. Options that glslc lacks are left out.
pub fn glslc(shader: &Shader) -> Option<Result<Vec<u32>, String>> {
    let bytes = run_glslc(shader, "-c")?;
    Some(bytes.map(|bytes| bytes.as_chunks().0.iter().map(|&word| u32::from_ne_bytes(word)).collect()))
}

/// The shader after glslc's preprocessor.
pub(crate) fn glslc_preprocess(shader: &Shader) -> Option<Result<String, String>> {
    Some(run_glslc(shader, "-E")?.map(|bytes| String::from_utf8_lossy(&bytes).into_owned()))
}

fn run_glslc(shader: &Shader, mode: &str) -> Option<Result<Vec<u8>, String>> {
    let mut command = tool("glslc")?;
    let scratch = Scratch::new("glslc");
    let name = shader.path.file_name().unwrap_or_default();
    let path: PathBuf = shader.text.as_ref().map_or_else(|| shader.path.clone(), |text| scratch.write(name, text));
    let output =
        command.args(glslc_flags(&shader.options)).args([mode, "-o", "-"]).arg(path).output().expect("glslc runs");
    Some(if output.status.success() { Ok(output.stdout) } else { Err(String::from_utf8_lossy(&output.stderr).into()) })
}

fn glslc_flags(options: &Options) -> Vec<String> {
    let mut flags = vec![format!("--target-env={}", options.target.name())];
    // Without this, glslc's preprocessor refuses extensions that need a recent SPIR-V.
    flags.push(format!("--target-spv=spv{}", options.spirv.unwrap_or(options.target.spirv()).name()));
    flags.extend(options.stage.map(|stage| format!("-fshader-stage={}", stage.key())));
    flags.extend(options.entry.iter().map(|entry| format!("-fentry-point={entry}")));
    flags.extend(options.defines.iter().map(|(name, value)| format!("-D{name}={value}")));
    flags.extend(options.include_dirs.iter().map(|folder| format!("-I{}", folder.display())));
    let switches = [
        (options.language == Some(Language::Hlsl), "-xhlsl"),
        (options.hlsl.enable_16bit, "-fhlsl-16bit-types"),
        (options.optimize == Optimize::Performance, "-O"),
        (options.optimize == Optimize::Size, "-Os"),
        (options.auto_bind_resources, "-fauto-bind-uniforms"),
        (options.auto_map_locations, "-fauto-map-locations"),
        (options.invert_y, "-finvert-y"),
    ];
    flags.extend(switches.iter().filter(|(on, _)| *on).map(|(_, flag)| flag.to_string()));
    flags
}

/// Feeds a module to a tool, and gives its output or its complaint.
fn pipe(mut command: Command, words: &[u32]) -> Result<String, String> {
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().expect("the tool starts");
    let bytes: Vec<u8> = words.iter().flat_map(|word| word.to_ne_bytes()).collect();
    // The tools read all their input before they write. One that exits early explains itself below.
    child.stdin.take().expect("a pipe").write_all(&bytes).ok();
    let output = child.wait_with_output().expect("the tool ends");
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    if output.status.success() { Ok(text(&output.stdout)) } else { Err(text(&output.stderr) + &text(&output.stdout)) }
}
