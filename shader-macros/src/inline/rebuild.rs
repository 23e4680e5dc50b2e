//! Shader text from tokens alone, for when the text as written is not to be had.

use std::ops::Range;

use super::directives;
use super::lexeme::{Kind, Lexeme};

#[derive(Default)]
pub(super) struct Rebuilt {
    pub(super) text: String,
    /// The bytes of `text` that each lexeme became.
    pub(super) ranges: Vec<Range<usize>>,
    /// Whether the end of some directive was guessed.
    pub(super) is_guess: bool,
}

/// A shader, with each directive and each statement on a line of its own.
pub(super) fn rebuild(lexemes: &[Lexeme]) -> Rebuilt {
    let mut rebuilt = Rebuilt::default();
    let mut rest = lexemes;
    while let Some(first) = rest.first() {
        let length = if first.text == "#" {
            let extent = directives::extent(rest);
            rebuilt.is_guess |= extent.is_guess;
            extent.length
        } else {
            let ends_line = |pair: &[Lexeme]| matches!(pair[0].text.as_str(), ";" | "{") || pair[1].text == "#";
            rest.windows(2).position(ends_line).map_or(rest.len(), |last| last + 1)
        };
        rebuilt.write_line(&rest[..length]);
        rebuilt.text.push('\n');
        rest = &rest[length..];
    }
    rebuilt
}

/// The lexemes on one line.
pub(super) fn join(lexemes: &[Lexeme]) -> String {
    let mut rebuilt = Rebuilt::default();
    rebuilt.write_line(lexemes);
    rebuilt.text
}

impl Rebuilt {
    fn write_line(&mut self, line: &[Lexeme]) {
        for (index, lexeme) in line.iter().enumerate() {
            if index > 0 && !is_glued(line, index) {
                self.text.push(' ');
            }
            self.ranges.push(self.text.len()..self.text.len() + lexeme.text.len());
            self.text += &lexeme.text;
        }
    }
}

/// Whether no space comes before the lexeme at `index`.
fn is_glued(line: &[Lexeme], index: usize) -> bool {
    let (before, this) = (&line[index - 1], &line[index]);
    let directive = if line[0].text == "#" { line[1].text.as_str() } else { "" };
    match directive {
        "define" if index == 3 => return directives::has_parameters(line, index),
        "include" if index > 2 => return true,
        _ => {}
    }
    if let Some(touches) = before.touches(this) {
        return touches;
    }
    if before.is_punctuation() && this.is_punctuation() {
        return before.kind == Kind::Joined;
    }
    // Rust splits `1.e-3` into five tokens.
    let is_exponent_sign = |sign: usize| {
        matches!(&line[..=sign], [.., digits, dot, e, sign] if digits.kind == Kind::Literal
            && dot.text == "."
            && e.text.eq_ignore_ascii_case("e")
            && matches!(sign.text.as_str(), "+" | "-"))
    };
    matches!(before.text.as_str(), "#" | "." | "(" | "[")
        || matches!(this.text.as_str(), "." | ")" | "]" | "," | ";")
        || before.kind == Kind::Word && matches!(this.text.as_str(), "(" | "[")
        || is_exponent_sign(index)
        || is_exponent_sign(index - 1)
}

#[cfg(test)]
mod tests {
    use super::super::lexeme::lex;
    use super::*;

    /// Checks that `text` comes back from its tokens, both with their positions and without.
    #[track_caller]
    fn round_trip(text: &str) {
        for with_positions in [true, false] {
            let lexemes = lex(text, with_positions);
            let rebuilt = rebuild(&lexemes);
            assert_eq!(rebuilt.text.trim_end(), text, "with positions: {with_positions}");
            assert!(lexemes.iter().zip(rebuilt.ranges).all(|(lexeme, range)| rebuilt.text[range] == lexeme.text));
        }
    }

    #[test]
    fn numbers_and_operators_stay_whole() {
        round_trip("x += 1.e-3 + 2.f * .5 - 1.E+2;\ny <<= a - - b.e - 3;");
    }

    #[test]
    fn directives_of_a_fixed_form() {
        round_trip("#version 310 es\n#extension GL_A : require\n#include <a/b-c.glsl>\n#include \"d.h\"\nint a;");
        round_trip("#version 450\nT a;\n#ifdef A\nT b;\n#else\nT c;\n#endif\n#undef A\n#line 3 4\nT d;");
    }

    #[test]
    fn conditions_and_pragmas() {
        round_trip("#if defined A && defined(B) || C > 2\nT a;\n#elif 1\n#error it can not be\n#endif");
        round_trip("#pragma once\nT a;\n#pragma shader_stage(compute)\nT b;\n#pragma STDGL invariant(all)\nT c;");
    }

    #[test]
    fn replacements() {
        round_trip("#define A 1 + 2\n#define B (A * 2)\n#define C vec3(1).x\nfloat f;");
        round_trip("#define F(a, b) (a) * (b)\nfloat f;\n#define G (A)\nvoid g();");
        round_trip("#define T float\nT f();\n#define U int\nlayout(a) in;\n#define N 4\n[numthreads(N)] void g();");
        round_trip("#define FLAG\nfloat f();\n#define OTHER\nlayout(a) in;\n#define LAST");
    }

    #[test]
    fn positions_settle_what_cannot_be_guessed() {
        let text = "#define INPUT layout(location = 0) in\nINPUT vec2 uv;\n";
        let rebuilt = rebuild(&lex(text, true));
        assert_eq!((rebuilt.text.as_str(), rebuilt.is_guess), (text, false));
        assert!(rebuild(&lex(text, false)).is_guess);
    }

    #[test]
    fn every_prefix_is_taken() {
        let lexemes = lex("#version 450 #define F(a) [a] #include <a> #if (1) #error x #pragma STDGL # #", false);
        for length in 0..lexemes.len() {
            assert_eq!(rebuild(&lexemes[..length]).ranges.len(), length);
        }
    }
}
