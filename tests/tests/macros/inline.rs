//! Shaders written in the Rust file mean what they would in a file of their own.

use shader_embed::{include_shader, shader};

use crate::assert_compiles_as;

const EXPECTED: &str = "#version 450
    layout(local_size_x = 16) in;
    layout(binding = 0) buffer Data { float values[]; } data;
    void main() { data.values[0x1u] = (data.values[010] - -0.001) * 2.0 + 0.5; }";

#[test]
fn text_that_rust_would_split_or_drop() {
    let words = include_shader!(
        glsl! {
            #version 450
            #define SIZE (4 << 2) // it's a "comment
            #define AT(i) data.values[i]
            /** Another. */
            layout(local_size_x = SIZE) in;
            layout(binding = 0) buffer Data { float values[]; } data;
            #if SIZE > 16
            #error not reached
            #endif
            void main() { AT(0x1u) = (AT(010) - -1.e-3) * 2.f + .5; }
        },
        stage: comp,
    );
    assert_compiles_as(words, "a.comp", EXPECTED, |_| {});
}

#[test]
fn a_string_takes_what_rust_refuses() {
    let words = include_shader!(
        source: r"
            #version 450
            #pragma shader_stage(compute)
            #define JOIN(a, b) \
                a ## b
            layout(local_size_x = JOIN(1, 6)) in;
            layout(binding = 0) buffer Data { float values[]; } data;
            void main() { data.values[0x1u] = (data.values[010] - -0.001) * 2.0 + 0.5; }
        "
    );
    assert_compiles_as(words, "a.comp", EXPECTED, |_| {});
}

#[test]
fn arguments_of_a_declarative_macro_are_filled_in() {
    macro_rules! kernel {
        ($name:ident, $size:literal, $element:ty, $factor:expr, $($rest:tt)*) => {
            shader! {
                mod $name {
                    comp: glsl! {
                        #version 450
                        #define SIZE $size
                        layout(local_size_x = SIZE) in;
                        layout(binding = 0) buffer Data { $element values[]; } data;
                        void main() { data.values[0x1u] = (data.values[010] - -1.e-3) * $factor $($rest)*; }
                    },
                }
            }
        };
    }
    kernel!(made, 16, float, 2.0, + 0.5);
    assert_compiles_as(made::COMP.words(), "a.comp", EXPECTED, |_| {});
}

#[test]
fn an_expression_argument_keeps_its_precedence() {
    macro_rules! doubled {
        ($value:expr) => {{
            shader! {
                mod doubled {
                    comp: glsl! {
                        #version 450
                        const int RESULT = $value * 2;
                        void main() {}
                    },
                }
            }
            doubled::constants::RESULT
        }};
    }
    assert_eq!([doubled!(1 + 2), doubled!(-3), doubled!(max(4, 5))], [6, -6, 10]);
}

#[test]
fn lines_are_those_of_the_rust_file_and_includes_start_at_the_manifest() {
    const FIRST_LINE: u32 = line!();
    shader! {
        mod placed {
            comp: glsl! {
                #version 450
                #include "tests/macros/shaders/inner/value.h"
                const uint LINE = __LINE__;
                const uint FOUND = VALUE;
                void main() {}
            },
        }
    }
    assert_eq!((placed::constants::LINE, placed::constants::FOUND), (FIRST_LINE + 6, 2001));
}
