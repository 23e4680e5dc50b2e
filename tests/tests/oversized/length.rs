//! Plain code at great length: just under the limits on size, and past each with the lines that cost the most.

use crate::case::{Case, End, in_main};

const INSTRUCTIONS: End = End::Error("more than 1500000 instructions");
const OPERATIONS: End = End::Error("more than 5000000 operations");
const TOKENS: End = End::Error("more than 4000000 tokens");

/// Six instructions in eight tokens.
const LINE: &str = "x=x*x+x;\n";

/// `line` where it can use a matrix `m` and a constant one `c`.
fn with_matrices(line: &str, count: usize) -> String {
    let constant = "STATIC const float4x4 c = float4x4(1, 2, 3, 4, 5, 16, 7, 8, 9, 1, 2, 3, 4, 5, 6, 17);";
    format!("{constant}\n{}", in_main(&format!("float4x4 m = c; {} x = m[0][0];", line.repeat(count))))
}

pub fn cases() -> Vec<Case> {
    vec![
        Case::new("length/most_instructions", End::Module, || in_main(&LINE.repeat(1_499_000 / 6))),
        Case::new("length/too_many_instructions", INSTRUCTIONS, || in_main(&LINE.repeat(1_501_000 / 6))),
        Case::new("glsl/length/most_instructions_inlined", End::Module, || {
            let function = format!("float f(float x) {{ {} return x; }}", LINE.repeat(100_000));
            format!("{function}\n{}", in_main(&"x = f(x);".repeat(100)))
        }),
        Case::new("length/most_loops", End::Module, || in_main(&"while(x>0)x--;\n".repeat(99_000))),
        Case::new("glsl/length/most_folded_by_the_optimiser", End::Module, || {
            with_matrices("m=inverse(inverse(inverse(inverse(inverse(inverse(m))))));\n", 180_000)
        }),
        Case::new("length/too_many_tokens", TOKENS, || in_main(&LINE.repeat(690_000))),
        Case::new("length/too_many_operations", OPERATIONS, || with_matrices("m++;\n", 1_300_000)),
        Case::new("length/too_many_folded", OPERATIONS, || with_matrices("m=c*c*c*c*c*c*c*c;\n", 200_000)),
    ]
}
