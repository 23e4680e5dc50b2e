//! Random declarations must get the offsets, bindings and locations that glslc gives them.

use std::fmt::Write;

use shader_core::{Options, Shader, Target};
use shader_tests::{Rng, compile, glslc};

use crate::outline::outline;
use crate::{interface_of, options};

#[track_caller]
fn assert_like_glslc(name: &str, text: &str, options: Options) {
    let ours = compile(name, text, options.clone());
    assert_eq!(outline(&ours.interface), outline(&interface_of(&ours.words)), "{text}");
    if let Some(theirs) = glslc(&Shader::from_text(name, text, options)) {
        let theirs = interface_of(&theirs.unwrap_or_else(|errors| panic!("{errors}\n{text}")));
        let (ours, theirs) = (outline(&ours.interface), outline(&theirs));
        let differences: Vec<_> = ours.symmetric_difference(&theirs).collect();
        assert!(differences.is_empty(), "{differences:#?}\n{text}");
    }
}

fn random_members(rng: &mut Rng, structs: usize, in_block: bool) -> String {
    const TYPES: [&str; 18] = [
        "float",
        "vec2",
        "vec3",
        "vec4",
        "bool",
        "bvec3",
        "uint8_t",
        "u8vec3",
        "float16_t",
        "f16vec3",
        "double",
        "dvec3",
        "mat2",
        "mat3",
        "mat4x2",
        "mat2x3",
        "f16mat3x2",
        "dmat3x4",
    ];
    let mut text = String::new();
    for member in 0..rng.range(1..=5) {
        let ty =
            if structs > 0 && rng.one_in(3) { format!("S{}", rng.below(structs)) } else { (*rng.pick(&TYPES)).into() };
        let qualifiers = ["", "", "", "layout(row_major)", "layout(column_major)", "layout(align = 32)"];
        let qualifier = if in_block { rng.pick(&qualifiers) } else { "" };
        write!(text, "{qualifier} {ty} m{member}{}; ", rng.pick(&["", "", "", "[1]", "[3]", "[2][3]", "[N]"])).unwrap();
    }
    text
}

#[test]
fn random_blocks_are_laid_out_alike() {
    let mut rng = Rng::new(140);
    for _ in 0..8 {
        let mut text = "#version 460\n#extension GL_EXT_scalar_block_layout : require\n\
                        #extension GL_EXT_shader_explicit_arithmetic_types : require\n\
                        layout(constant_id = 0) const int N = 2;\n"
            .to_owned();
        for position in 0..5 {
            writeln!(text, "struct S{position} {{ {}}};", random_members(&mut rng, position, false)).unwrap();
        }
        let mut code = String::new();
        for block in 0..30 {
            let (layout, order) = (rng.pick(&["std140", "std430", "scalar"]), rng.pick(&["row_major", "column_major"]));
            let members = random_members(&mut rng, 5, true);
            let head = format!("layout({layout}, {order}, binding = {block}) buffer B{block}");
            writeln!(text, "{head} {{ {members} uint end; }} b{block};").unwrap();
            write!(code, "b{block}.end = 1; ").unwrap();
        }
        writeln!(text, "void main() {{ {code}}}").unwrap();
        assert_like_glslc("blocks.comp", &text, options(|options| options.target = Target::Vulkan1_2));
    }
}

#[test]
fn random_declarations_are_numbered_alike() {
    const RESOURCES: [(&str, &str); 5] = [
        ("uniform sampler2D r#;", "texture(r#, vec2(0))"),
        ("uniform sampler2D r#[3];", "texture(r#[1], vec2(0))"),
        ("layout(rgba8) uniform image2D r#;", "imageLoad(r#, ivec2(0))"),
        ("uniform U# { vec4 r#; };", "r#"),
        ("buffer B# { vec4 v; } r#[2];", "r#[0].v"),
    ];
    const INPUTS: [(&str, &str); 5] = [
        ("in vec2 i#;", "i#.x"),
        ("in mat3 i#[2];", "i#[0][0].x"),
        ("flat in dvec3 i#;", "float(i#.x)"),
        ("in Pair i#[2];", "i#[1].a.x"),
        ("in I# { vec4 a; Pair b; } i#;", "i#.a"),
    ];
    let mut rng = Rng::new(7);
    for _ in 0..8 {
        let mut text = "#version 450\nstruct Pair { vec3 a; mat2 b; };\nout vec4 color;\n".to_owned();
        let mut terms = Vec::new();
        for position in 0..24 {
            let (declaration, value) = *rng.pick(if position % 3 == 0 { &INPUTS } else { &RESOURCES });
            let qualifiers = ["", "", "", "layout(set = 0)", "layout(set = 1)", "layout(binding = #)"];
            let qualifier = if position % 3 == 0 { "" } else { rng.pick(&qualifiers) };
            text += &format!("{qualifier} {declaration}\n").replace('#', &position.to_string());
            if !rng.one_in(4) {
                terms.insert(rng.below(terms.len() + 1), value.replace('#', &position.to_string()));
            }
        }
        writeln!(text, "void main() {{ color = vec4(0) + {}; }}", terms.join(" + ")).unwrap();
        let options = options(|options| (options.auto_bind_resources, options.auto_map_locations) = (true, true));
        assert_like_glslc("numbers.frag", &text, options);
    }
}
