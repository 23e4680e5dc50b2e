//! Types that double at each level must not make the work double.

use std::fmt::Write;

use shader_core::{Shader, Target};
use shader_tests::{compile, compile_with, read_file};

use crate::options;

/// A shader in which `S{levels}` holds `leaf` two to the `levels` times.
fn doubling(leaf: &str, levels: u32, declaration: &str) -> String {
    let mut text = format!("#version 450\nstruct S0 {{ {leaf} v; }};\n");
    for level in 0..levels {
        writeln!(text, "struct S{} {{ S{level} a; S{level} b; }};", level + 1).unwrap();
    }
    text + declaration + "\nvoid main() {}\n"
}

#[test]
fn a_struct_is_laid_out_once() {
    let text = doubling("float", 28, "layout(binding = 0) buffer B { S28 tree; };");
    let interface = compile("a.comp", &text, options(|_| {})).interface;
    assert_eq!((interface.structs.len(), interface.structs[0].size), (30, 1 << 30));
}

#[test]
fn what_is_too_large_is_an_error() {
    let cases = [
        ("float", "layout(binding = 0) buffer B { S40 tree; };", Target::Vulkan1_1, "smaller than 4 GiB"),
        ("float", "layout(location = 0) out S40 tree;", Target::Vulkan1_1, "past the last location"),
        ("float", "layout(location = 0, xfb_offset = 0) out S40 tree;", Target::Vulkan1_1, "past the stride"),
        ("float", "uniform S40 tree;", Target::Vulkan1_1, "smaller than 4 GiB"),
        ("sampler2D", "uniform S40 tree;", Target::Vulkan1_1, "at most 4096"),
        ("float", "layout(location = 0) uniform S40 tree;", Target::OpenGl4_5, "past the last location"),
    ];
    for (leaf, declaration, target, expected) in cases {
        let options = options(|options| (options.target, options.relaxed) = (target, target != Target::OpenGl4_5));
        let outcome =
            compile_with(&[Shader::from_text("a.vert", doubling(leaf, 40, declaration), options)], &read_file);
        let messages: Vec<_> = outcome.diagnostics.iter().map(|diagnostic| &diagnostic.message).collect();
        assert!(outcome.value.is_none() && messages.iter().any(|message| message.contains(expected)), "{messages:#?}");
    }
}
