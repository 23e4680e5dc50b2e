//! Has SPIRV-Tools judge each module that has not been seen before.

use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::{LazyLock, Mutex};

use shader_core::Target;

use crate::Result;
use crate::inline_spirv::has_inline_spirv;
use crate::spirv_tools::SpirvTools;

/// The validator's time grows faster than the module, and would count against the compiler.
const MOST_WORDS: usize = 50_000;

/// Panics if the module is invalid. Says whether it is new.
///
/// With `SHADER_FUZZ_MODULES` set, the module is saved in that folder instead, as a seed for the `spv` target.
pub(crate) fn once(words: &[u32], target: Target, source: &str) -> bool {
    static SEEN: Mutex<BTreeSet<u64>> = Mutex::new(BTreeSet::new());
    let mut hasher = DefaultHasher::new();
    (words, target).hash(&mut hasher);
    if !SEEN.lock().expect("no earlier panic").insert(hasher.finish()) {
        return false;
    }
    if let Some(folder) = std::env::var_os("SHADER_FUZZ_MODULES") {
        let file = Path::new(&folder).join(format!("{:016x}", hasher.finish()));
        std::fs::write(file, bytes_of(words)).expect("a folder to write");
    } else if words.len() <= MOST_WORDS
        && !has_inline_spirv(source)
        && let Err(message) = validate(words, target)
    {
        panic!("invalid SPIR-V: {message}");
    }
    true
}

fn validate(words: &[u32], target: Target) -> Result {
    static LIBRARY: LazyLock<Option<SpirvTools>> = LazyLock::new(SpirvTools::find);
    let has_spirv_1_4 = target == Target::Vulkan1_1 && words[1] == 0x1_0400;
    let environment = if has_spirv_1_4 { "vulkan1.1spv1.4" } else { target.name() };
    match &*LIBRARY {
        Some(library) => library.validate(words, environment),
        None => run_validator(words, environment),
    }
}

fn run_validator(words: &[u32], environment: &str) -> Result {
    let mut command = Command::new("spirv-val");
    command.args(["--target-env", environment, "--scalar-block-layout", "-"]);
    let mut child = command.stdin(Stdio::piped()).stderr(Stdio::piped()).spawn().expect("spirv-val on PATH");
    child.stdin.take().expect("a pipe").write_all(&bytes_of(words)).expect("spirv-val reads the module");
    let output = child.wait_with_output().expect("spirv-val ends");
    if output.status.success() { Ok(()) } else { Err(String::from_utf8_lossy(&output.stderr).into_owned()) }
}

fn bytes_of(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}
