//! Embedding words, nesting modules and keeping items between builds.

use shader_core::bindings::{self, Items, Module, Options, Rust, constant_name, module_name};
use shader_core::{Compiler, Optimize, Shader};

use crate::toolchain::Crate;
use crate::{compile, generate};

const COMP: &str = "layout(binding = 0) buffer B { uint x; };\nvoid main() { x = 0x5c220a0du; }";

#[test]
fn words_come_from_a_byte_string_or_a_file() {
    let modules = compile(&[("a.comp", COMP)], &[]);
    let mut from_file = bindings::Shader::new(&modules[0]);
    (from_file.name, from_file.words_file) = (Some("OTHER".to_owned()), Some("a folder/é.spv".to_owned()));
    let items = bindings::generate(&[bindings::Shader::new(&modules[0]), from_file], &Options::default()).items;
    assert_eq!(items.shader_names(), ["COMP", "OTHER"]);

    let mut folder = Module::new("post", Items::default());
    folder.children.push(Module::new(module_name("blur.comp"), items.clone()));
    let text = Rust::new(&[folder, Module::new("top", items)]).to_text("super::renamed");
    let main = "use embed as renamed;
        mod shaders { include!(\"shaders.rs\"); }
        fn main() {
            let _: shaders::top::B = shaders::post::blur_comp::B::new(1);
            println!(\"{:?}\\n{:?}\", shaders::top::COMP.words(), shaders::post::blur_comp::OTHER.words());
        }";
    let user = Crate::new(&text, main);
    user.0.write("a folder/é.spv", modules[0].words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>());
    assert_eq!(user.run(), format!("{0:?}\n{0:?}\n", modules[0].words));
}

#[test]
fn words_only_needs_no_interface() {
    let shader = Shader::from_text("a.frag", "#version 450\nvoid main() {}", Default::default());
    let modules = Compiler::new().compile_words(&[shader], &shader_tests::read_file).value.unwrap();
    let mut options = Options::default();
    options.words_only = true;
    let text = crate::to_text(generate(&modules, &options));
    assert!(!text.contains("LAYOUT"));
    let main = "include!(\"shaders.rs\"); fn main() { print!(\"{:?} {:?}\", m::FRAG.stage(), m::FRAG.entry()); }";
    assert_eq!(Crate::new(&text, main).run(), "Fragment \"main\"");
}

#[test]
fn items_survive_encoding_and_a_cut_is_noticed() {
    let items = generate(&compile(&[("a.comp", COMP)], &[]), &Options::default()).items;
    let text = items.encode();
    assert_eq!(Items::decode(&text), Some(items));
    assert!(text.char_indices().all(|(end, _)| Items::decode(&text[..end]).is_none()));
}

#[test]
fn any_text_gives_an_identifier() {
    let modules = ["3d", "type", "self", "My Shader-2.vert", "__types", "日本"].map(module_name);
    assert_eq!(modules, ["_3d", "r#type", "self_", "my_shader_2_vert", "_types", "unnamed"]);
    assert_eq!(["shadowMiss", "HDRTarget", "uv0Scale"].map(constant_name), ["SHADOW_MISS", "HDR_TARGET", "UV0_SCALE"]);
}

#[test]
fn only_the_words_differ_between_levels() {
    let source = "#version 450
        layout(binding = 0) uniform Dead { vec4 tint; } dead;
        layout(binding = 1) buffer Live { vec4 color; } live;
        layout(push_constant) uniform Push { float gain; } push;
        layout(constant_id = 0) const int COUNT = 2;
        void main() { vec4 unused = dead.tint * push.gain * COUNT; live.color = vec4(1); }";
    let [plain, fast, small] = [Optimize::None, Optimize::Performance, Optimize::Size].map(|level| {
        let mut options = shader_core::Options::default();
        options.optimize = level;
        let mut modules =
            shader_tests::compile_with(&[Shader::from_text("a.comp", source, options)], &shader_tests::read_file)
                .value
                .unwrap();
        let length = modules[0].words.len();
        modules[0].words.truncate(1);
        (length, crate::to_text(generate(&modules, &Options::default())))
    });
    assert!(fast.0 < plain.0 && plain.1.contains("struct Dead"));
    assert_eq!([&fast.1, &small.1], [&plain.1; 2]);
}
