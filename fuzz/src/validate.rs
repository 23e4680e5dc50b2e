//! Has spirv-val judge each module that has not been seen before.

use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::Mutex;

use shader_core::Target;

/// What starts inline SPIR-V, with which a shader can ask for any instruction, valid or not.
const INLINE_SPIRV: [&str; 3] = ["spirv_", "vk::ext_", "vk::Spirv"];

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
    let bytes: Vec<u8> = words.iter().flat_map(|word| word.to_le_bytes()).collect();
    if let Some(folder) = std::env::var_os("SHADER_FUZZ_MODULES") {
        std::fs::write(Path::new(&folder).join(format!("{:016x}", hasher.finish())), bytes).expect("a folder to write");
    } else if !INLINE_SPIRV.iter().any(|start| source.contains(start)) {
        let has_spirv_1_4 = target == Target::Vulkan1_1 && words[1] == 0x1_0400;
        run_validator(&bytes, if has_spirv_1_4 { "vulkan1.1spv1.4" } else { target.name() });
    }
    true
}

fn run_validator(bytes: &[u8], environment: &str) {
    let mut command = Command::new("spirv-val");
    command.args(["--target-env", environment, "--scalar-block-layout", "-"]);
    let mut child = command.stdin(Stdio::piped()).stderr(Stdio::piped()).spawn().expect("spirv-val on PATH");
    child.stdin.take().expect("a pipe").write_all(bytes).expect("spirv-val reads the module");
    let output = child.wait_with_output().expect("spirv-val ends");
    assert!(output.status.success(), "invalid SPIR-V: {}", String::from_utf8_lossy(&output.stderr));
}
