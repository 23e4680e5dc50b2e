//! Generates what the cases under `tests/mistakes/build_script` include.

use shader_build::Build;

fn main() {
    let folder = |name: &str| Build::new().dir(format!("build_script/{name}")).out_file(format!("{name}.rs"));
    let valid = |name: &str| Build::new().dir("build_script/valid").out_file(format!("{name}.rs"));

    folder("several_files").compile();
    folder("shared_header").compile();
    folder("name_clash").compile();
    folder("no_such_folder").compile();
    folder("needs_define").shader("tile_8", "tile.comp", |o| o.define("TILE", 8)).compile();
    valid("wrong_value").target("vulkan13").compile();
    valid("missing_file").pipeline("scene", ["scene.vert", "falt.frag"]).compile();
    valid("mismatch").pipeline("scene", ["scene.vert", "flat.frag"]).compile();
    valid("unmatched").rename("Camra", "View").files("post/**", |o| o.optimize("size")).compile();
    valid("too_many_variants").variants("A", 0..100).variants("B", 0..100).compile();
    Build::new().out_file("nothing.rs").compile();
}
