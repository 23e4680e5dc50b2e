//! Small random edits of a shader. Most keep it close enough to the language to get past the parser.

use std::ops::Range;

use crate::Rng;

/// Words of one line can stand for one another.
const FAMILIES: [&str; 16] = [
    "float int uint bool double half float16_t int64_t uint64_t int16_t uint16_t uint8_t void \
     vec2 vec3 vec4 ivec2 ivec3 uvec2 uvec4 bvec2 bvec3 dvec3 f16vec2 mat2 mat3 mat4 mat2x3 dmat2",
    "float int uint bool double half min16float int64_t uint16_t void float1 float2 float3 float4 int2 int3 uint2 \
     uint4 bool2 bool3 half2 double3 float2x2 float3x3 float4x4 float2x3 float1x3 float3x1 int2x2 bool2x2",
    "sampler2D sampler1D sampler3D samplerCube sampler2DArray sampler2DShadow samplerCubeShadow sampler2DMS \
     samplerBuffer isampler2D usampler3D texture2D sampler samplerShadow image2D uimage2D iimage3D imageBuffer \
     image2DMS imageCube subpassInput atomic_uint accelerationStructureEXT rayQueryEXT",
    "Texture1D Texture2D Texture3D TextureCube Texture2DArray Texture2DMS TextureCubeArray Buffer RWBuffer RWTexture2D \
     RWTexture3D StructuredBuffer RWStructuredBuffer AppendStructuredBuffer ConstantBuffer ByteAddressBuffer \
     RWByteAddressBuffer SamplerState SamplerComparisonState SubpassInput",
    QUALIFIERS,
    "std140 std430 scalar push_constant row_major column_major buffer_reference r32f r32ui rgba8 r32i",
    "location binding set offset component index align constant_id xfb_offset local_size_x input_attachment_index",
    "0 1 2 3 4 5 8 16 31 32 64 255 65536 -1 0u 1u 2147483647 4294967295u 0.0 1.0 0.5 1e38 1.0lf 1l true false",
    "+ - * / % << >> & | ^ && || ^^ < > <= >= == != , =",
    "= += -= *= /= %= <<= >>= &= |= ^=",
    "++ -- ! ~ - +",
    "break continue return discard",
    "if while switch",
    "x y z w xy yx xx xyz zyx xyzw",
    "vert tesc tese geom frag comp task mesh rgen rint rahit rchit rmiss rcall",
    "vulkan1.0 vulkan1.1 vulkan1.2 vulkan1.3 vulkan1.4 opengl4.5",
];
const QUALIFIERS: &str = "const in out inout uniform buffer shared flat patch centroid sample precise invariant \
    mediump readonly writeonly coherent volatile nonuniformEXT static groupshared nointerpolation row_major";
const SUFFIXES: &str = "[0] [1] [2] [] [2][2] .x .xy .yx .xxx .length() ++ ()";
const STATEMENTS: &str = "break; continue; return; discard; if(true) for(;;) while(false) default: { }";

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Name,
    Number,
    Mark,
}

/// `text` after one edit of a token or a line.
pub fn edit_tokens(text: &str, rng: &mut Rng) -> String {
    edit_with(text, text, rng)
}

/// The same, where a token or a line that is put in comes from `donor`.
pub fn edit_with(text: &str, donor: &str, rng: &mut Rng) -> String {
    let (tokens, given) = (tokens(text), tokens(donor));
    if tokens.is_empty() || given.is_empty() {
        return format!("{text}\n{}", word_of(STATEMENTS, rng));
    }
    let (kind, place) = rng.pick(&tokens).clone();
    let token = &text[place.clone()];
    let alike: Vec<&str> = given.iter().filter(|other| other.0 == kind).map(|other| &donor[other.1.clone()]).collect();
    let families: Vec<&str> = FAMILIES.into_iter().filter(|family| family.split(' ').any(|w| w == token)).collect();
    let line = line_around(text, place.start);
    let other = rng.pick(&given).1.clone();
    let (replaced, replacement) = match rng.below(12) {
        0 => (place, String::new()),
        1 => (place, format!("{token} {}", &donor[other])),
        2 => (line, String::new()),
        3 => (line.start..line.start, format!("{}\n", &donor[line_around(donor, other.start)])),
        4 => (line.start..line.start, format!("{} ", word_of(STATEMENTS, rng))),
        5 if kind == Kind::Name => (place, format!("{} {token}", word_of(QUALIFIERS, rng))),
        6 if kind == Kind::Name => (place, format!("{token}{}", word_of(SUFFIXES, rng))),
        5..=10 if !families.is_empty() => (place, word_of(rng.pick::<&str>(&families), rng).to_owned()),
        _ if alike.is_empty() => (place, donor[other].to_owned()),
        _ => (place, (*rng.pick(&alike)).to_owned()),
    };
    format!("{}{replacement}{}", &text[..replaced.start], &text[replaced.end..])
}

fn word_of<'a>(words: &'a str, rng: &mut Rng) -> &'a str {
    rng.pick::<&str>(&words.split(' ').collect::<Vec<_>>())
}

fn line_around(text: &str, at: usize) -> Range<usize> {
    text[..at].rfind('\n').map_or(0, |end| end + 1)..text[at..].find('\n').map_or(text.len(), |end| at + end)
}

/// The tokens outside `//` comments, and those of the comments that set options.
fn tokens(text: &str) -> Vec<(Kind, Range<usize>)> {
    let (mut tokens, mut at) = (Vec::new(), 0);
    while let Some(first) = text[at..].chars().next() {
        let rest = &text[at..];
        let run = |holds: fn(char) -> bool| rest.find(|c| !holds(c)).unwrap_or(rest.len());
        let (kind, length) = match first {
            _ if rest.starts_with("//@ options:") => (None, "//@ options:".len()),
            _ if rest.starts_with("//") => (None, run(|c| c != '\n')),
            _ if first.is_whitespace() => (None, first.len_utf8()),
            _ if first.is_ascii_digit() || rest.starts_with("vulkan1.") => {
                let kind = if first.is_ascii_digit() { Kind::Number } else { Kind::Name };
                (Some(kind), run(|c| c.is_ascii_alphanumeric() || c == '.'))
            }
            'a'..='z' | 'A'..='Z' | '_' => (Some(Kind::Name), run(|c| c.is_ascii_alphanumeric() || c == '_')),
            _ => (Some(Kind::Mark), run(|c| "+-*/%<>=!&|^".contains(c)).max(first.len_utf8())),
        };
        tokens.extend(kind.map(|kind| (kind, at..at + length)));
        at += length;
    }
    tokens
}
