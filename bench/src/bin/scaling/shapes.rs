//! Shaders that have any number of one thing.

use shader_core::Language;

/// With these, one text is a shader of either language. `o` is a buffer of floats.
const GLSL_START: &str = "#version 460\nlayout(binding = 0) buffer Out { float o[]; };\n#define STATIC\n";
const HLSL_START: &str = "RWStructuredBuffer<float> o;\n#define STATIC static\n";

/// The repeated parts have a number in place of `@`, and the next in place of `$`.
pub struct Shape {
    pub name: &'static str,
    /// What comes before the entry point: once, repeated, and once.
    outside: [&'static str; 3],
    /// The same for its body, which starts with a float `x` and ends by storing it.
    inside: [&'static str; 3],
}

const NOTHING: [&str; 3] = [""; 3];

pub const SHAPES: [Shape; 8] = [
    Shape { name: "statements", outside: NOTHING, inside: ["", "x = x * o[@] + 1;\n", ""] },
    Shape { name: "locals", outside: NOTHING, inside: ["float v0 = x;\n", "float v$ = v@ * x; o[@] = v$;\n", ""] },
    Shape {
        name: "functions",
        outside: ["", "float f@(float a) { return a * o[@]; }\n", ""],
        inside: ["", "x = f@(x);\n", ""],
    },
    Shape { name: "macros", outside: ["", "#define M@(a) (a * @.5)\n", ""], inside: ["", "x += M@(x);\n", ""] },
    Shape { name: "branches", outside: NOTHING, inside: ["", "if (x > @) { o[@] = x; x -= 1; }\n", ""] },
    Shape {
        name: "locals-in-branches",
        outside: NOTHING,
        inside: ["", "float v@ = x; if (x > @) { o[@] = x; v@ += 1; } x *= v@;\n", ""],
    },
    Shape { name: "loops", outside: NOTHING, inside: ["", "while (x > @) x *= 0.5;\n", ""] },
    Shape {
        name: "table-entries",
        outside: ["STATIC const float table[] = {\n", "@.5,\n", "};\n"],
        inside: ["x = table[int(x)];\n", "", ""],
    },
];

impl Shape {
    pub fn text(&self, language: Language, count: usize) -> String {
        let spell = |[first, repeated, last]: [&str; 3]| {
            let numbered = |n: usize| repeated.replace('@', &n.to_string()).replace('$', &(n + 1).to_string());
            format!("{first}{}{last}", (0..count).map(numbered).collect::<String>())
        };
        let (start, attribute) =
            if language == Language::Hlsl { (HLSL_START, "[numthreads(1, 1, 1)] ") } else { (GLSL_START, "") };
        let (outside, inside) = (spell(self.outside), spell(self.inside));
        format!("{start}{outside}{attribute}void main() {{\nfloat x = o[1];\n{inside}o[0] = x;\n}}\n")
    }
}
