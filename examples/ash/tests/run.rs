//! Runs each example as a user would.

use shader_tests::{Example, Picture};

const SCENE_GLSL: &str = env!("CARGO_BIN_EXE_scene-glsl");
const SCENE_HLSL: &str = env!("CARGO_BIN_EXE_scene-hlsl");
const COMPUTE: &str = env!("CARGO_BIN_EXE_compute");
const PERMUTATIONS: &str = env!("CARGO_BIN_EXE_permutations");

#[test]
fn both_languages_draw_the_picture_in_the_docs() {
    let (Some(glsl), Some(hlsl)) = (Example::run(SCENE_GLSL), Example::run(SCENE_HLSL)) else { return };
    let glsl = glsl.picture("scene-glsl.png");
    assert_eq!(glsl.difference(&hlsl.picture("scene-hlsl.png"), 1), 0.0);
    // Another driver may filter and cover edges a little otherwise.
    assert!(glsl.difference(&Picture::open("../../docs/scene.png".as_ref()), 16) < 0.01);
}

#[test]
fn particles_agree_with_rust() {
    let Some(example) = Example::run(COMPUTE) else { return };
    assert!(example.printed.starts_with("1000 particles agree"), "{}", example.printed);
}

#[test]
fn each_permutation_runs() {
    let Some(example) = Example::run(PERMUTATIONS) else { return };
    assert_eq!(example.printed.lines().count(), 2 * 2 * 2 - 2, "{}", example.printed);
}

#[test]
fn with_no_driver_they_say_what_to_install() {
    [SCENE_GLSL, SCENE_HLSL, COMPUTE, PERMUTATIONS].into_iter().for_each(Example::expect_advice_without_driver);
}
