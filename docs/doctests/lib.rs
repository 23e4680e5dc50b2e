//! Each page as the documentation of a module, which makes its Rust examples doctests.
//!
//! Their paths start at `docs/`, and `OUT_DIR` holds the `shaders.rs` of `docs/shaders`.

macro_rules! pages {
    ($($module:ident: $path:literal,)*) => {
        $(
            #[cfg(doctest)]
            #[doc = include_str!($path)]
            mod $module {}
        )*

        #[cfg(test)]
        const PAGES: &[(&str, &str)] = &[$(($path, include_str!($path))),*];
    };
}

include!(concat!(env!("OUT_DIR"), "/pages.rs"));

#[test]
fn no_example_is_left_out() {
    assert!(!PAGES.is_empty());
    for (path, text) in PAGES {
        let mut labels = text.lines().filter_map(|line| line.trim_start().strip_prefix("```"));
        // rustdoc does not know `rs`.
        let skipped = labels.find(|label| label.contains("ignore") || *label == "rs");
        assert_eq!(skipped, None, "{path} has an example that is not compiled");
    }
}

#[test]
fn the_shader_in_the_readme_is_the_one_that_its_example_compiles() {
    let (_, rest) = include_str!("../../README.md").split_once("// shaders/scene.vert").unwrap();
    let (shown, _) = rest.split_once("```").unwrap();
    assert!(shown.split_whitespace().eq(include_str!("../shaders/scene.vert").split_whitespace()));
}
