//! Each mistake in an option is one error that names its cause.

use shader_core::bindings::{OptionName, Options};

use crate::toolchain::Crate;
use crate::{compile, entries, generate, to_text, to_text_despite_errors};

const VERT: &str = "
#extension GL_EXT_scalar_block_layout : require
#extension GL_EXT_nonuniform_qualifier : require
struct Light { vec2 spot; float power; uint kind; };
layout(binding = 0) uniform Camera { vec3 eye; float exposure; Light light; vec2 path[2]; } camera;
layout(binding = 1, scalar) uniform Tight { float a; vec4 color; } tight;
layout(binding = 2) uniform sampler2D shadows[4];
layout(set = 1, binding = 0) uniform sampler2D textures[];
layout(location = 0) in vec4 inColor;
layout(location = 1) in uint inId;
layout(location = 1, component = 1) in uint inLayer;
void main() { gl_Position = inColor; }
";

fn options(list: OptionName, pairs: &[(&str, &str)]) -> Options {
    let mut options = Options::default();
    *match list {
        OptionName::Derive => &mut options.derive,
        OptionName::Types => &mut options.types,
        OptionName::Rename => &mut options.rename,
        OptionName::VertexFormats => &mut options.vertex_formats,
        _ => &mut options.bindings,
    } = entries(pairs);
    options
}

type Entries = &'static [(&'static str, &'static str)];

/// Each with the list, its entries, and the error for the last of them.
const WRONG_ENTRIES: &[(OptionName, Entries, &str)] = {
    use OptionName::{Bindings, Derive, Rename, Types, VertexFormats};
    &[
        (Derive, &[("Lihgt", "Hash")], "no such struct\nhelp: did you mean `Light`?"),
        (Types, &[("mat4", "M"), ("Camera.eyes", "V")], "`types` names `Camera.eyes`, but"),
        (Types, &[("Light", "opaque")], "expected a Rust type"),
        (Rename, &[("Camera", "3d")], "`3d` is not a name"),
        (Rename, &[("Camra", "View")], "did you mean `Camera`?"),
        (VertexFormats, &[("inColour", "unorm8x4")], "no such vertex input\nhelp: did you mean `inColor`?"),
        (VertexFormats, &[("inColor", "unorm8x5")], "unknown vertex format `unorm8x5`"),
        (VertexFormats, &[("inColor", "u8x4")], "`u8x4` gives unsigned integers, but `inColor` takes floats"),
        (VertexFormats, &[("inId", "u8")], "`inId` takes only a part of location 1"),
        (VertexFormats, &[("inColor", "instance, buffer: Vertex")], "only one is `instance`"),
        (Bindings, &[("shadows", "dynamic")], "`shadows` is not a uniform or storage buffer"),
        (Bindings, &[("shadows", "count: 2")], "declares 4 descriptors for `shadows`"),
        (Bindings, &[("textures", "count: many")], "expected a number of descriptors"),
        (Bindings, &[("textures", "partialy_bound")], "did you mean `partially_bound`?"),
        (Bindings, &[("camera", "variable_count")], "must have the highest binding of set 0"),
        (Bindings, &[("camera", "dynamic"), ("shadows", "update_after_bind")], "with the dynamic buffer `camera`"),
        (Bindings, &[("set 0", "push_descriptor"), ("camera", "dynamic")], "`camera` is a push descriptor"),
        (Bindings, &[("set 0", "push_descriptor"), ("set 1", "push_descriptor")], "only one set may be"),
        (Bindings, &[("set 0", "stages: [vertx]")], "unknown stage `vertx`"),
        (Bindings, &[("set 5", "push_descriptor")], "no such resource or descriptor set"),
    ]
};

#[test]
fn a_wrong_entry_is_blamed_and_the_items_still_compile() {
    let (modules, mut text) = (compile(&[("a.vert", VERT)], &[]), String::new());
    for (at, &(list, pairs, expected)) in WRONG_ENTRIES.iter().enumerate() {
        let generated = generate(&modules, &options(list, pairs));
        let errors: Vec<_> = generated.errors.iter().chain(&generated.unmatched).collect();
        assert!(errors.len() == 1 && errors[0].to_string().contains(expected), "{pairs:?} gave {errors:#?}");
        assert_eq!(errors[0].entry, Some((list, pairs.len() - 1)), "{expected}");
        text += &format!("mod case{at} {{ {} }}", to_text_despite_errors(generated));
    }
    assert_eq!(Crate::new("", &text).errors(), [""; 0]);
}

#[test]
fn input_attachments_and_mutable_descriptors_refuse_what_vulkan_forbids() {
    let text = "#extension GL_EXT_nonuniform_qualifier : require
        layout(binding = 0, input_attachment_index = 0) uniform subpassInput albedo;
        layout(binding = 1) uniform A { int x; } first[];
        layout(binding = 1) buffer B { int x; } second[];
        void main() { int at = int(gl_FragCoord.x); second[at].x = first[at].x; }";
    let modules = compile(&[("a.frag", text)], &[]);
    for (pair, expected) in [
        (("albedo", "stages: [vert, frag]"), "only the `frag` stage can see"),
        (("first", "dynamic"), "has a mutable descriptor, so it cannot be `dynamic`"),
        (("set 0", "push_descriptor"), "cannot be a push descriptor"),
    ] {
        let errors = generate(&modules, &options(OptionName::Bindings, &[pair])).errors;
        assert!(errors.len() == 1 && errors[0].message.contains(expected), "{pair:?} gave {errors:#?}");
    }
}

const USER_TYPES: &str = "
macro_rules! pod {
    ($(#[$repr:meta])* $name:ident $fields:tt) => {
        #[derive(Clone, Copy)] #[repr(C)] $(#[$repr])* pub struct $name $fields
        unsafe impl embed::bytemuck::Zeroable for $name {}
        unsafe impl embed::bytemuck::Pod for $name {}
    };
}
pod!(#[repr(align(16))] Simd { v: [f32; 4] });
pod!(Swapped { spot: [f32; 2], kind: u32, power: f32 });
pod!(Narrow { spot: [f32; 2], power: f32, kind: u16, rest: u16 });
pod!(Long { spot: [f32; 2], power: f32, kind: u32, rest: u32 });
mod other { pub const LAYOUT: embed::Layout = embed::Layout::new(&[], &[]); }
include!(\"shaders.rs\");
";

#[track_caller]
fn first_build_error(list: OptionName, pair: (&str, &str)) -> String {
    let text = to_text(generate(&compile(&[("a.vert", VERT)], &[]), &options(list, &[pair])));
    Crate::new(&text, USER_TYPES).errors().into_iter().next().expect("the build fails")
}

#[test]
fn a_type_that_does_not_fit_fails_the_build_and_names_the_field() {
    for (pair, expected) in [
        (("vec3", "Simd"), "`Camera.eye` takes 12 bytes in the shader, but `Simd` takes 16"),
        (("Camera.path", "[f32; 4]"), "`Camera.path` takes 32 bytes in the shader, but `[f32; 4]` takes 16"),
        (("Tight.color", "Simd"), "`Tight.color` is at offset 4 in the shader, but `Simd` is aligned to 16 bytes"),
        (("Light", "Swapped"), "`Light.power` is at offset 8 in the shader, but at 12 in `Swapped`"),
        (("Light", "Narrow"), "`Light.kind` takes 4 bytes in the shader, but `Narrow::kind` takes 2"),
        (("Light", "opaque Long"), "`Light` takes 16 bytes in the shader, but `Long` takes 20"),
        (("Light.kind", "char"), "Pod"),
    ] {
        let error = first_build_error(OptionName::Types, pair);
        assert!(error.contains(expected), "{pair:?} gave {error}");
    }
}

#[test]
fn a_shared_set_must_serve_the_shaders() {
    let error = first_build_error(OptionName::Bindings, ("set 1", "from: other"));
    assert!(error.contains("`textures` is at set 1, binding 0, but the shared set has nothing there"), "{error}");
}

#[test]
fn nesting_that_rustc_cannot_take_is_refused() {
    let nested = |depth: usize| {
        let structs: String = (1..depth).map(|at| format!("struct S{at} {{ S{} inner; }};\n", at - 1)).collect();
        let block = format!("layout(binding = 0) uniform U {{ S{} outer; }};", depth - 1);
        let text = format!("struct S0 {{ float x[2]; }};\n{structs}{block}\nvoid main() {{}}");
        generate(&compile(&[("a.comp", &text)], &[]), &Options::default())
    };
    assert_eq!(Crate::new("", &to_text(nested(50))).errors(), [""; 0]);
    assert!(nested(60).errors[0].message.contains("too deep"));
}
