//! Runs the example as a user would.

use shader_tests::Example;

const PROGRAM: &str = env!("CARGO_BIN_EXE_build-script");

#[test]
fn each_pass_leaves_its_mark() {
    let Some(example) = Example::run(PROGRAM) else { return };
    let picture = example.picture("julia.png");
    let ([red, _, blue, _], [corner, ..]) = (picture.at(128, 40), picture.at(0, 0));
    assert!(blue > red && corner < 5, "the rainbow starts at cyan, and the vignette darkens the corners");
    let [red, green, blue, _] = picture.at(128, 215);
    assert!(red > green && green > blue, "the lower half is sepia");
}

#[test]
fn with_no_driver_it_says_what_to_install() {
    Example::expect_advice_without_driver(PROGRAM);
}
