//! Which modules a build makes, and under which options.

use shader_build::Build;
use shader_tests::Scratch;

use crate::{build_in, compiled, compute, errors, generated, holds, names};

#[test]
fn shaders_become_modules_and_other_files_are_left_alone() {
    let scratch = Scratch::new("modules");
    for name in ["a.comp", "b.comp.glsl", "2d/type.comp", "fn/my shader é.comp"] {
        scratch.write(format!("shaders/{name}"), compute("", 1));
    }
    scratch.write("shaders/pragma.glsl", compute("#pragma shader_stage(compute)", 1));
    for name in ["common.glsl", "common.h", "a.comp.spv", "a.comp~", ".#a.comp", "README.md", "old/x/c.comp"] {
        scratch.write(format!("shaders/{name}"), "not a shader");
    }
    assert_eq!(
        compiled(&build_in(&scratch).exclude("old/**")),
        ["2d/type.comp", "a.comp", "b.comp.glsl", "fn/my shader é.comp", "pragma.glsl"]
    );
    for module in ["_2d", "type_comp", "a_comp", "r#fn", "my_shader_comp"] {
        assert!(generated(&scratch).contains(&format!("pub mod {module} {{")), "{module}");
    }
}

#[test]
fn the_narrowest_options_win_in_whatever_order_they_are_given() {
    let scratch = Scratch::new("levels");
    for name in ["a.comp", "rt/b.comp", "rt/c.comp"] {
        scratch.write(format!("shaders/{name}"), compute("", "N"));
    }
    let build = build_in(&scratch)
        .shader("own", "rt/b.comp", |o| o.define("N", 4001))
        .shader("inherits", "rt/b.comp", |o| o)
        .files("rt/**", |o| o.define("N", 2001))
        .files("**/c.comp", |o| o.define("N", 3001))
        .define("N", 1001);
    compiled(&build);
    for (name, value) in [("a.comp", 1001), ("rt/b.comp", 2001), ("rt/c.comp", 3001), ("own", 4001), ("inherits", 2001)]
    {
        assert!(holds(&scratch, &format!("{name}.spv"), value), "{name}");
    }
}

#[test]
fn one_file_gives_hundreds_of_modules_that_share_their_struct() {
    let scratch = Scratch::new("permutations");
    scratch.write("shaders/k.comp", compute("", "N").replace("uint value;", "uint value; vec3 other;"));
    let add = |build: Build, n| build.shader(&format!("kernels/k{n}"), "k.comp", |o| o.define("N", n));
    assert_eq!(compiled(&(1000..1300).fold(build_in(&scratch).exclude("k.comp"), add)).len(), 300);
    assert!(holds(&scratch, "kernels/k1299.spv", 1299));
    assert_eq!(generated(&scratch).matches("pub struct Data").count(), 1);
}

#[test]
fn two_shaders_of_one_stage_are_named_after_their_files() {
    let scratch = Scratch::new("pipeline");
    let files = ["trace.rgen", "sky.rmiss", "shadow.rmiss"];
    for name in files {
        scratch
            .write(format!("shaders/{name}"), "#version 460\n#extension GL_EXT_ray_tracing : require\nvoid main() {}");
    }
    let build = build_in(&scratch).exclude("*").target("vulkan1.2").pipeline("rays", files).table(true);
    for build in [build.clone().words_only(true), build] {
        compiled(&build);
        for constant in ["RGEN", "SKY_RMISS", "SHADOW_RMISS"] {
            assert!(generated(&scratch).contains(&format!("(\"rays::{constant}\", self::rays::{constant})")));
        }
    }
}

#[test]
fn a_module_built_elsewhere_is_embedded_as_it_is() {
    let scratch = Scratch::new("precompiled");
    scratch.write("shaders/a.comp", compute("", 1001));
    compiled(&build_in(&scratch));
    let bytes = std::fs::read(scratch.path().join("spv/a.comp.spv")).unwrap();
    scratch.write("shaders/foreign.spv", &bytes);
    assert_eq!(compiled(&build_in(&scratch).exclude("a.comp").shader("foreign", "foreign.spv", |o| o)), ["foreign"]);
    assert!(std::fs::read(scratch.path().join("spv/foreign.spv")).unwrap() == bytes);
    assert!(generated(&scratch).contains("pub struct Data"));
}

#[test]
fn words_only_generates_no_types() {
    let scratch = Scratch::new("words-only");
    scratch.write("shaders/a.comp", compute("", 1));
    compiled(&build_in(&scratch).words_only(true));
    let text = generated(&scratch);
    assert!(text.contains("pub const COMP") && !text.contains("struct") && !text.contains("LAYOUT"), "{text}");
}

#[test]
fn nothing_is_written_outside_the_output_folder_unasked() {
    let scratch = Scratch::new("outputs");
    scratch.write("shaders/a.comp", compute("", 1));
    let build = Build::new().dir(scratch.path().join("shaders")).out_dir(scratch.path().join("out"));
    let outside = || names(scratch.path()).into_iter().filter(|name| !name.starts_with("out/")).collect::<Vec<_>>();
    compiled(&build);
    assert_eq!(outside(), ["shaders/a.comp"]);

    let file = build.out_file(scratch.path().join("src/gpu.rs")).try_compile().unwrap().file;
    assert_eq!(outside(), ["shaders/a.comp", "src/gpu.rs"]);
    assert!(!std::fs::read_to_string(file).unwrap().contains("include_bytes!"));
}

#[test]
fn every_error_arrives_in_one_run_and_only_once() {
    let scratch = Scratch::new("errors");
    scratch.write("shaders/common.h", "int shared_mistake = in_header;");
    scratch.write("shaders/a.comp", compute("#include \"common.h\"", "in_a"));
    scratch.write("shaders/post/b.comp", compute("#include \"../common.h\"", "in_b"));
    let mut found = errors(&build_in(&scratch).shader("again", "a.comp", |o| o));
    found.sort();
    assert_eq!(found, ["in_a", "in_b", "in_header"].map(|name| format!("`{name}` is not declared")));
}

#[test]
fn a_mistake_in_the_options_is_one_error_for_any_number_of_files() {
    let scratch = Scratch::new("options");
    for name in ["a", "b", "c"] {
        scratch.write(format!("shaders/{name}.comp"), compute("", 1));
    }
    let build = || build_in(&scratch);
    for (build, message) in [
        (build().optimize("fast"), "unknown `optimize` value `fast`"),
        (build().spirv("1.6"), "`vulkan1.1` cannot load SPIR-V 1.6: that needs the target `vulkan1.3`"),
        (build().types("uint", "u32; fn f() {}"), "`u32; fn f() {}` is not well-formed Rust"),
        (build().variants("A", 0..64).variants("B", 0..65), "64 × 65 variants are more than the limit of 4096"),
        (build().variants("A", 0..0), "`A` has no values"),
        (build().variants("A", [1, 1]), "`A` has the value `1` twice"),
        (build().variants("A", [1]).variants("A", [2]), "`A` is in `variants` twice"),
        (build().variants("A", [1]).exclude_variants([("A", 1)]), "every variant is excluded"),
        (build().variants("A", [1]).exclude_variants([("B", 1)]), "unknown define of `variants` `B`"),
    ] {
        assert_eq!(errors(&build), [format!("in build.rs: {message}")]);
    }
}

#[test]
fn variants_at_the_limit_compile_and_equal_modules_are_stored_once() {
    let scratch = Scratch::new("variants");
    scratch.write("shaders/a.comp", compute("", "A"));
    let build = Build::new().dir(scratch.path().join("shaders")).out_dir(scratch.path().join("out"));
    compiled(&build.variants("A", [1, 2]).variants("B", 0..2048));
    assert_eq!(generated(&scratch).matches("/// The pipeline with ").count(), 4096);
    assert_eq!(names(&scratch.path().join("out")).iter().filter(|name| name.ends_with(".spv")).count(), 2);
}

#[cfg(unix)]
#[test]
fn a_link_back_to_a_folder_is_not_followed_for_ever() {
    let scratch = Scratch::new("links");
    scratch.write("shaders/post/a.comp", compute("", 1));
    std::os::unix::fs::symlink("..", scratch.path().join("shaders/post/up")).unwrap();
    std::os::unix::fs::symlink("nowhere", scratch.path().join("shaders/dangling.comp")).unwrap();
    assert_eq!(compiled(&build_in(&scratch)), ["post/a.comp"]);
}
