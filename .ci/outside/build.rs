fn main() {
    shader_build::Build::new().dir("shaders").pipeline("scene", ["scene.vert", "scene.frag"]).compile();
}
