//! Telling the shaders that answer for their own validity.

/// How the words start that give instructions, types, decorations and modes by their numbers.
const STARTS: [&str; 5] = ["spirv_", "ext_", "SpirvType", "SpirvOpaqueType", "spvexecutionmode"];

/// Whether `text` may use inline SPIR-V, with which a shader can ask for anything, valid or not.
pub fn has_inline_spirv(text: &str) -> bool {
    let starts_word = |at: usize| !text[..at].ends_with(|before: char| before.is_ascii_alphabetic());
    STARTS.iter().any(|start| text.match_indices(start).any(|(at, _)| starts_word(at)))
}
