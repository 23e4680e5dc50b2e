//! Where the paths in a macro start.

use crate::Workspace;

#[test]
fn a_path_from_the_rust_file_is_answered_with_the_one_from_the_manifest() {
    let workspace = Workspace::new("from_rust_file", 2024);
    workspace.write("shaders/a.comp", "#version 450\nvoid main() {}");
    workspace.write("src/main.rs", r#"fn main() { _ = gpu::include_shader!("../shaders/a.comp"); }"#);
    workspace.build().assert_error("help: did you mean `shaders/a.comp`?");
}
