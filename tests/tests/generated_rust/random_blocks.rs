//! Drawing a shader of random nested blocks.

use shader_tests::Rng;

/// Each scalar with the prefix of its vectors, and its size.
const SCALARS: [(&str, &str, u32); 11] = [
    ("float", "", 4),
    ("float", "", 4),
    ("double", "d", 8),
    ("float16_t", "f16", 2),
    ("int", "i", 4),
    ("uint", "u", 4),
    ("bool", "b", 4),
    ("int8_t", "i8", 1),
    ("uint16_t", "u16", 2),
    ("int64_t", "i64", 8),
    ("uint8_t", "u8", 1),
];

/// The first so many of [`SCALARS`] have matrices.
const FLOATS: usize = 4;

const LAYOUTS: [&str; 3] = ["std140", "std430", "scalar"];

/// A compute shader with blocks `B0`, `B1`, … at those bindings, the same members under each layout, and a push block.
pub fn glsl(rng: &mut Rng) -> String {
    let mut text = "#extension GL_EXT_scalar_block_layout : require\n".to_owned();
    text += "#extension GL_EXT_shader_explicit_arithmetic_types : require\n";
    let structs = rng.range(1..=4);
    for at in 0..structs {
        text += &format!("struct S{at} {{ {} }};\n", members(rng, at, false));
    }
    let mut binding = 0;
    for _ in 0..2 {
        let mut members = members(rng, structs, true);
        if rng.one_in(3) {
            members += &format!("{} tail[]{};", element(rng, structs), if rng.one_in(4) { "[2]" } else { "" });
        }
        let order = *rng.pick(&["column_major", "column_major", "row_major"]);
        for layout in LAYOUTS {
            text += &format!(
                "layout(binding = {binding}, {layout}, {order}) buffer B{binding} {{ {members} }} b{binding};\n"
            );
            binding += 1;
        }
    }
    let (first, _, size) = *rng.pick(&SCALARS);
    let (layout, offset, members) = (rng.pick(&LAYOUTS), size * rng.below(6) as u32, members(rng, structs, false));
    text += &format!(
        "layout(push_constant, {layout}) uniform P {{ layout(offset = {offset}) {first} first; {members} }} p;\n"
    );
    text + "void main() { bool used = p.first == p.first; }\n"
}

fn members(rng: &mut Rng, structs: usize, in_block: bool) -> String {
    let mut text = String::new();
    for at in 0..rng.range(1..=5) {
        let ty = element(rng, structs);
        if in_block && rng.one_in(8) {
            text += &format!("layout(align = {}) ", 4 << rng.below(5));
        }
        if in_block && (ty.contains("mat") || ty.starts_with('S')) && rng.one_in(3) {
            text += *rng.pick(&["layout(row_major) ", "layout(column_major) "]);
        }
        text += &format!("{ty} m{at}{}; ", dimensions(rng));
    }
    text
}

fn element(rng: &mut Rng, structs: usize) -> String {
    match rng.below(8) {
        0 | 1 if structs > 0 => format!("S{}", rng.below(structs)),
        2 => format!("{}mat{}x{}", rng.pick(&SCALARS[..FLOATS]).1, rng.range(2..=4), rng.range(2..=4)),
        3..=5 => format!("{}vec{}", rng.pick(&SCALARS).1, rng.range(2..=4)),
        _ => rng.pick(&SCALARS).0.to_owned(),
    }
}

/// Likewise, the first [`FLOATS`] have matrices.
const HLSL_SCALARS: [&str; 9] = ["float", "float", "double", "half", "int", "uint", "bool", "uint16_t", "int64_t"];

/// A compute shader with two constant buffers, a structured buffer and a push block, named as [`glsl`] names them.
pub fn hlsl(rng: &mut Rng) -> String {
    let structs = rng.range(1..=3);
    let mut text: String = (0..structs).map(|at| format!("struct S{at} {{ {} }};\n", hlsl_members(rng, at))).collect();
    for name in ["B0", "B1", "Item", "P"] {
        text += &format!("struct {name} {{ {} }};\n", hlsl_members(rng, structs));
    }
    text += "ConstantBuffer<B0> b0;\nConstantBuffer<B1> b1;\nRWStructuredBuffer<Item> b2;\n";
    text + "[[vk::push_constant]] P p;\n[numthreads(1, 1, 1)] void main() {}\n"
}

fn hlsl_members(rng: &mut Rng, structs: usize) -> String {
    let member = |rng: &mut Rng, at: usize| {
        let ty = match rng.below(8) {
            0 | 1 if structs > 0 => format!("S{}", rng.below(structs)),
            // DX packing would put a member after a shorter last row, which spirv-val takes for an overlap.
            2 if rng.one_in(3) => format!("row_major float{}x4", rng.range(2..=4)),
            2 => format!("{}{}x{}", rng.pick(&HLSL_SCALARS[..FLOATS]), rng.range(2..=4), rng.range(2..=4)),
            3..=5 => format!("{}{}", rng.pick(&HLSL_SCALARS), rng.range(2..=4)),
            _ => (*rng.pick(&HLSL_SCALARS)).to_owned(),
        };
        format!("{ty} m{at}{}; ", dimensions(rng))
    };
    (0..rng.range(1..=5)).map(|at| member(rng, at)).collect()
}

fn dimensions(rng: &mut Rng) -> String {
    (0..*rng.pick(&[0, 0, 0, 0, 1, 1, 2])).map(|_| format!("[{}]", rng.range(1..=3))).collect()
}
