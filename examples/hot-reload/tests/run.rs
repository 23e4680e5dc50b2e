//! Runs the example as a user would.

use shader_tests::Example;

const PROGRAM: &str = env!("CARGO_BIN_EXE_hot-reload");

#[test]
#[cfg(feature = "reload")]
fn two_edits_are_refused_and_the_third_is_drawn() {
    let Some(example) = Example::run(PROGRAM) else { return };
    let parts: Vec<_> = example.printed.split("\n# ").collect();
    assert!(parts[1].contains("--> ") && parts[1].contains("rings.comp:8:"), "{}", parts[1]);
    assert!(parts[2].contains("`Rings.spacing` was `f32` at offset 8"), "{}", parts[2]);
    assert_eq!(Vec::from_iter(parts.iter().map(|part| part.contains("wrote rings.png"))), [true, false, false, true]);
    let [red, _, blue, _] = example.picture("rings.png").at(128, 128);
    assert!(red < 30 && blue == 255, "the centre has the new colour");
}

#[test]
fn with_no_driver_it_says_what_to_install() {
    Example::expect_advice_without_driver(PROGRAM);
}
