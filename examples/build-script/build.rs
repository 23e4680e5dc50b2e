fn main() {
    shader_build::Build::new()
        .dir("shaders")
        .target("vulkan1.2")
        .export_defines(["SIZE"])
        .files("post/**", |options| options.optimize("performance"))
        .shader("post/sepia", "post/tint.comp", |options| options.define("TINT", "vec3(1.1, 0.9, 0.6)"))
        .exclude("post/tint.comp")
        .compile();
}
