//! The options of vulkano-shaders and of other shader macros, which people bring along when they move.

use shader_core::Stage;

/// What to write here for an option that another macro calls `name`.
pub(super) fn counterpart(name: &str) -> Option<String> {
    let help = match name {
        "ty" | "kind" => {
            "the stage is the key of a shader, as in `mod blur { comp: \"blur.comp\" }`, or in `include_shader!` `stage: comp`"
        }
        "src" => "write `comp: { source: r\"…\" }` or `comp: glsl! { … }`",
        "bytes" => "write `comp: \"blur.spv\"`, with the feature `precompiled`",
        "shaders" => "write the stages of each pipeline in a `mod` of their own; equal structs are shared",
        "root_path_env" => "write the path as `concat!(env!(\"OUT_DIR\"), \"/blur.comp\")`",
        "vulkan_version" => "write `target: \"vulkan1.2\"`",
        "spirv_version" => "write `spirv: \"1.5\"`",
        "custom_derives" => "write `derive: [serde::Serialize]`",
        "linalg_type" => "write `types: { vec3: glam::Vec3, mat4: glam::Mat4 }`",
        "generate_structs" => "for only the words, use `include_shader!`",
        "dump" => "`shadec --rust` prints the module, and `cargo doc` shows it",
        _ => return Stage::from_name(name).map(|stage| format!("write `stage: {}`", stage.key())),
    };
    Some(help.to_owned())
}
