//! Generated code is quiet in the strictest crate, and a shader's comments stay text in it.

use std::process::Command;

use shader_core::bindings::Options;

use crate::toolchain::{Crate, succeed};
use crate::{compile, entries, generate, to_text};

const VERT: &str = "
#extension GL_EXT_scalar_block_layout : require
#extension GL_EXT_buffer_reference : require
/// See [Missing], <b>this & that, https://example.invalid/page and a[i] * b_c * `d.
///
///     panic!(\"an indented doctest\");
///
/// ```
/// panic!(\"a fenced doctest\");
/// ```
/// # Safety
/// - a list
/// 1. another \u{202e} */ \" \\ {braces}
layout(binding = 0) uniform Camera {
    /* ```
    panic!();
    ``` */
    mat3 Basis[2]; // [Missing] ````
    /// ~~~
    float gen;
} camera;
struct Wide { double d; float f; };
layout(buffer_reference, scalar) buffer Node { Wide wide[2]; float next; uint rest[]; };
layout(push_constant) uniform Push { layout(offset = 4) float a; Node node; };
layout(constant_id = 0) const float E = 2.718281828;
const float PI = 3.141592653589, BIG = 1000000000.0;
const uint MASK = 4294967295u;
layout(location = 0) in vec3 /* ` */ inPosition;
void main() { gl_Position = vec4(camera.Basis[0] * inPosition, E); }
";

const STRICT: &str = "//! A strict crate.
#![no_std]
#![forbid(unsafe_code)]
#![deny(warnings, missing_docs, missing_debug_implementations, unreachable_pub, unused, rust_2018_idioms)]
#![deny(trivial_casts, trivial_numeric_casts, unused_qualifications, unused_results, rust_2024_compatibility)]
// This would be a second one if anything brought in `std`.
#[cfg(not(doc))]
#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! { loop { core::hint::spin_loop(); } }
/// Shown.
pub mod shaders { include!(\"shaders.rs\"); }
mod unused { include!(\"shaders.rs\"); }
";

fn strict_crate() -> Crate {
    let mut options = Options::default();
    options.types = entries(&[("vec3", "[f32; 3]")]);
    options.derive = entries(&[("Node", "Debug"), ("Vertex", "PartialOrd")]);
    Crate::new(&to_text(generate(&compile(&[("a.vert", VERT)], &[]), &options)), STRICT)
}

#[test]
fn rustc_and_clippy_have_nothing_to_say_in_either_edition() {
    let (user, library) = (strict_crate(), ["--crate-type=lib", "--emit=metadata"]);
    let has_clippy = Command::new("clippy-driver").arg("--version").output().is_ok_and(|it| it.status.success());
    if !has_clippy {
        shader_tests::oracle::skip("clippy on generated code", "clippy is not installed");
    }
    for edition in ["2021", "2024"] {
        succeed(user.command("rustc", edition).args(library).output().unwrap());
        if has_clippy {
            let lints = ["-Dclippy::all", "-Dclippy::pedantic", "-Dclippy::nursery"];
            succeed(user.command("clippy-driver", edition).args(library).args(lints).output().unwrap());
        }
    }
}

#[test]
fn comments_make_no_doctests_links_or_markup() {
    let user = strict_crate();
    assert!(succeed(user.command("rustdoc", "2024").arg("--test").output().unwrap()).contains("running 0 tests"));
    succeed(user.command("rustdoc", "2024").args(["--crate-type=lib", "-Dwarnings"]).output().unwrap());
    let page = std::fs::read_to_string(user.0.path().join("doc/user/shaders/m/struct.Camera.html")).unwrap();
    for text in
        ["See [Missing], &lt;b&gt;this &amp; that", "a[i] * b_c * `d.", "uniform Camera {", "Offset 96, size 4."]
    {
        assert!(page.contains(text), "the page of `Camera` lacks {text}");
    }
}
