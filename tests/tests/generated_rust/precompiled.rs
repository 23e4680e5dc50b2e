//! A module that is read back from its words gives the items that the compiler gave.

use std::path::Path;

use rspirv::binary::Assemble;
use rspirv::dr::Operand;
use shader_core::bindings::Options;
use shader_core::reflect::{Interface, Type};
use shader_core::{Compiler, Module, Shader, Target};
use shader_tests::Rng;

use crate::toolchain::{Crate, succeed};
use crate::{generate, random_blocks, to_text};

fn options() -> shader_core::Options {
    let mut options = shader_core::Options::default();
    (options.target, options.keep_unused) = (Target::Vulkan1_3, true);
    options
}

#[track_caller]
fn read_back(words: &[u32]) -> Module {
    let bytes: Vec<u8> = words.iter().flat_map(|word| word.to_le_bytes()).collect();
    let outcome = Compiler::new().compile(&[Shader::from_file("a.spv", options())], &|_: &Path| Ok(bytes.clone()));
    outcome.value.unwrap_or_else(|| panic!("{}", outcome.diagnostics[0])).remove(0)
}

/// The generated code without its comments, which only source has.
fn code(module: Module) -> Vec<String> {
    let text = to_text(generate(&[module], &Options::default()));
    text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with("///")).map(str::to_owned).collect()
}

#[track_caller]
fn assert_same_items(name: &str, text: &str) {
    let mut compiled = shader_tests::compile(name, text, options());
    compiled.interface.constants.clear();
    let (read, compiled) = (code(read_back(&compiled.words)), code(compiled));
    let only_in =
        |one: &[String], other: &[String]| -> Vec<_> { one.iter().filter(|it| !other.contains(it)).cloned().collect() };
    let (added, lost) = (only_in(&read, &compiled), only_in(&compiled, &read));
    assert!(added.is_empty() && lost.is_empty(), "{text}\ngave {lost:#?}\nbut its words give {added:#?}");
    assert_eq!(read.len(), compiled.len());
}

const SHADERS: [(&str, &str); 5] = [
    (
        "a.vert",
        "layout(location = 0) in dvec4 wide;
        layout(location = 2) in mat3x2 transform;
        layout(location = 5, component = 2) in uint ids[2];
        layout(location = 0) out Data { vec2 uv; flat int layer; } data;
        struct Light { vec3 color; float powers[2]; };
        layout(set = 1, binding = 2) uniform Camera { layout(row_major) mat3x4 view; bool flip; Light sun; } camera;
        layout(binding = 0) readonly buffer Lights { uint count; Light lights[]; };
        layout(push_constant) uniform Push { layout(offset = 4) float scale; double time; } push;
        void main() {
            data.uv = transform * vec3(wide) * push.scale;
            data.layer = int(ids[1]);
            gl_Position = camera.view * lights[count].color;
        }",
    ),
    (
        "a.frag",
        "#extension GL_EXT_ray_query : require
        #extension GL_EXT_nonuniform_qualifier : require
        layout(constant_id = 0) const int COUNT = 5;
        layout(binding = 0) uniform sampler filtering;
        layout(binding = 1) uniform sampler2D shadows[4];
        layout(binding = 1) uniform samplerCube cubes[2];
        layout(binding = 2) uniform texture2D bindless[];
        layout(binding = 3, rgba8) uniform image2D stored[COUNT];
        layout(binding = 4) uniform samplerBuffer texels;
        layout(binding = 5, r32f) uniform imageBuffer storedTexels;
        layout(binding = 6, input_attachment_index = 0) uniform subpassInput attachment;
        layout(binding = 7) uniform accelerationStructureEXT world;
        layout(binding = 8) uniform Material { vec4 color; } materials[3];
        layout(location = 1) flat in int which;
        layout(location = 0) out vec4 first;
        layout(location = 0, index = 1) out vec4 second;
        void main() { first = second = texture(sampler2D(bindless[which], filtering), vec2(0)); }",
    ),
    (
        "a.comp",
        "#extension GL_EXT_buffer_reference : require
        #extension GL_EXT_shader_explicit_arithmetic_types : require
        layout(local_size_x_id = 7, local_size_x = 32, local_size_y = 2) in;
        layout(constant_id = 0) const bool FAST = true;
        layout(constant_id = 1) const double SCALE = 0.5;
        layout(constant_id = 2) const int16_t BIAS = int16_t(-2);
        layout(constant_id = 3) const uint TAPS = 3;
        layout(buffer_reference) buffer Node;
        layout(buffer_reference) buffer Node { Node next; int value; };
        layout(binding = 0) buffer Stamped { uint64_t time; uint count; uint values[]; } stamped;
        layout(binding = 1) uniform Kernel { Node head; vec4 taps[TAPS * 2]; } kernel;
        void main() { stamped.count = kernel.head.next.value; }",
    ),
    (
        "a.tese",
        "layout(triangles) in;
        layout(location = 0) in vec3 corners[];
        layout(location = 1) patch in float bulge;
        layout(location = 3) out vec3 normal;
        void main() { normal = corners[1] * bulge; }",
    ),
    (
        "a.rchit",
        "#extension GL_EXT_ray_tracing : require
        layout(shaderRecordEXT) buffer Record { vec3 color; uint mesh; } record;
        layout(location = 0) rayPayloadInEXT vec3 payload;
        void main() { payload = record.color; }",
    ),
];

#[test]
fn each_kind_of_item() {
    for (name, text) in SHADERS {
        assert_same_items(name, &format!("#version 460\n{text}"));
    }
}

/// The names, offsets, strides and types in a type.
fn outline(interface: &Interface, ty: &Type) -> String {
    match ty {
        Type::Struct(index) => {
            let definition = &interface.structs[*index];
            let members = definition.members.iter();
            let members = members.map(|it| format!("{}: {} at {}", it.name, outline(interface, &it.ty), it.offset));
            format!("{} {:?}", definition.name, members.collect::<Vec<_>>())
        }
        Type::Array { element, length, stride, .. } => {
            format!("{length:?} by {stride} of {}", outline(interface, element))
        }
        // In memory they are one.
        _ => format!("{ty:?}").replace("Bool", "U32"),
    }
}

/// Not their sizes: where several rules give the same offsets, SPIR-V does not tell which set the padding at the end.
#[test]
fn random_blocks_have_the_same_members() {
    let blocks = |module: &Module| -> Vec<_> {
        let Interface { resources, push_constants, .. } = &module.interface;
        let blocks = resources.iter().filter_map(|it| it.block).chain(push_constants.iter().map(|it| it.block));
        blocks.map(|block| outline(&module.interface, &Type::Struct(block))).collect()
    };
    let mut rng = Rng::new(5);
    for _ in 0..24 {
        let text = format!("#version 460\n{}", random_blocks::glsl(&mut rng));
        let compiled = shader_tests::compile("a.comp", &text, options());
        let read = read_back(&compiled.words);
        assert_eq!((blocks(&read), blocks(&read).len()), (blocks(&compiled), 7), "{text}");
        assert_eq!(generate(&[read], &Options::default()).errors, [], "{text}");
    }
}

const NAMED: &str = "#version 450
layout(set = 2, binding = 1) uniform Camera { vec4 a; float b; } camera;
layout(push_constant) uniform Push { float c; } push;
layout(constant_id = 4) const int COUNT = 1;
layout(location = 3) in vec4 position;
void main() { gl_Position = position; }";

/// The text generated for [`NAMED`] after `edit`.
fn edited(edit: impl FnOnce(&mut rspirv::dr::Module)) -> String {
    let mut module = rspirv::dr::load_words(shader_tests::compile("a.vert", NAMED, options()).words).unwrap();
    edit(&mut module);
    to_text(generate(&[read_back(&module.assemble())], &Options::default()))
}

#[test]
fn without_names_items_are_called_after_their_numbers() {
    let main = "include!(\"shaders.rs\");
        fn main() {
            let block = m::Set2Binding1 { member1: 1.0, ..Default::default() };
            print!(\"{:?}\", (block.member1, m::bindings::SET2_BINDING1.set, m::inputs::LOCATION3.location));
            print!(\"{:?}\", (m::SpecConstants::DEFAULT.constant_4, m::Push::OFFSET, m::push_constants::PUSH.size));
        }";
    assert_eq!(Crate::new(&edited(|module| module.debug_names.clear()), main).run(), "(1.0, 2, 3)(1, 0, 4)");
}

#[test]
fn any_name_stays_text() {
    const NAME: &str = "9\"; compile_error!(\"code\"); \\ */ {}\r\n```\npanic!();\n``` [link] <b> \u{202e} 日本";
    let text = edited(|module| {
        let operands = module.debug_names.iter_mut().chain(&mut module.entry_points).flat_map(|it| &mut it.operands);
        operands.filter(|it| matches!(it, Operand::LiteralString(_))).for_each(|it| *it = NAME.into());
    });
    let main = "include!(\"shaders.rs\");
        fn main() { print!(\"{}{}\", m::VERT.entry().to_str().unwrap(), m::LAYOUT.sets[0].bindings[0].name); }";
    let user = Crate::new(&text, main);
    assert_eq!(user.run(), NAME.repeat(2));
    assert!(succeed(user.command("rustdoc", "2024").arg("--test").output().unwrap()).contains("running 0 tests"));
}
