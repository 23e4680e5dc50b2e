//! Modules built elsewhere.

use std::path::{Path, PathBuf};

use shader_core::{Compiler, Module, Options, Shader, Stage, Target};
use shader_tests::{Rng, compile, read_file};

use crate::outline::outline;
use crate::{compile_beside, interface_of, options, read_module, to_bytes};

const VERTEX: &str = "#version 460
    #extension GL_EXT_buffer_reference : require
    layout(constant_id = 1) const int N = 2;
    layout(constant_id = 2) const bool FLIP = true;
    layout(buffer_reference) buffer Node;
    layout(buffer_reference) buffer Node { Node next; vec3 value; };
    struct Bone { mat3 turn; float weight; };
    layout(binding = 0) uniform Skin { layout(row_major) Bone bones[N * 2]; float scale; } skin;
    layout(binding = 1) uniform sampler2D heights[2];
    layout(push_constant) uniform Push { layout(offset = 8) Node list; float time; } push;
    layout(location = 0) in vec2 uv;
    layout(location = 1) out vec3 normal;
    void main() { normal = skin.bones[0].turn * push.list.next.value + textureLod(heights[1], uv, FLIP ? 0 : 1).xyz; }";

fn vertex_module() -> Module {
    compile("a.vert", VERTEX, options(|options| options.target = Target::Vulkan1_2))
}

fn shader_files(folder: &Path, found: &mut Vec<PathBuf>) {
    for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            shader_files(&path, found);
        } else if Stage::from_file_name(&path.to_string_lossy()).is_some() {
            found.push(path);
        }
    }
}

#[test]
fn our_own_modules_read_as_the_compiler_describes_them() {
    let (folder, mut files) = (Path::new(env!("CARGO_MANIFEST_DIR")).join("shaders"), Vec::new());
    shader_files(&folder, &mut files);
    let options = options(|options| {
        (options.target, options.keep_unused) = (Target::Vulkan1_3, true);
        (options.auto_bind_resources, options.auto_map_locations) = (true, true);
        options.include_dirs.push(folder.join("include"));
    });
    let (mut compared, mut differences) = (0, Vec::new());
    for path in files {
        // Those that test errors or need other options have no module.
        let outcome = Compiler::new().compile(&[Shader::from_file(&path, options.clone())], &read_file);
        let Some(Module { words, interface: mut ours, .. }) = outcome.value.map(|mut modules| modules.remove(0)) else {
            continue;
        };
        let read = interface_of(&words);
        // Code that is never run names a resource in the source, but not in the module.
        for resource in &mut ours.resources {
            resource.used &= read.resources.iter().any(|other| other.used && other.name == resource.name);
        }
        differences
            .extend(outline(&read).difference(&outline(&ours)).map(|line| format!("{}: {line}", path.display())));
        assert_eq!((ours.resources.len(), &ours.capabilities), (read.resources.len(), &read.capabilities), "{path:?}");
        compared += 1;
    }
    assert!(differences.is_empty(), "{differences:#?}");
    assert!(compared >= 10, "only {compared} shaders compile");
}

#[test]
fn sizes_and_specialization_constants_are_recovered() {
    let Module { words, interface: ours, .. } = vertex_module();
    let read = interface_of(&words);
    assert_eq!(outline(&read), outline(&ours));
    let [ours, read] = [ours, read].map(|interface| {
        let mut lines: Vec<String> =
            interface.structs.iter().map(|s| format!("{} {:?} {}", s.name, s.layout, s.size)).collect();
        lines.extend(
            interface.spec_constants.iter().map(|c| format!("{} {} {:?} {}", c.name, c.id, c.scalar, c.default)),
        );
        lines.sort();
        lines
    });
    assert_eq!(read, ours);
}

#[test]
fn either_byte_order_gives_the_same_words() {
    let words = vertex_module().words;
    let swapped: Vec<u8> = words.iter().flat_map(|word| word.to_be_bytes()).collect();
    let module = read_module(&swapped).value.unwrap().remove(0);
    assert_eq!((&module.words, &module.interface), (&words, &interface_of(&words)));
}

#[test]
fn it_is_linked_with_the_other_stages() {
    let bytes = to_bytes(&vertex_module().words);
    let link = |declarations: &str| {
        let text =
            format!("#version 450\n{declarations}\nout vec4 color;\nvoid main() {{ color = vec4(normal.x + scale); }}");
        let numbered = options(|options| (options.auto_bind_resources, options.auto_map_locations) = (true, true));
        compile_beside(
            &[Shader::from_file("a.spv", Options::default()), Shader::from_text("a.frag", text, numbered)],
            &bytes,
        )
    };
    let fragment = link("in vec3 normal; uniform Own { float scale; };").value.unwrap().remove(1).interface;
    assert_eq!((fragment.entry_points[0].inputs[0].location, fragment.resources[0].binding), (1, 2));

    let outcome = link("layout(location = 1) in vec4 normal; layout(binding = 1) uniform Own { float scale; };");
    let mut messages: Vec<_> = outcome.diagnostics.iter().map(|diagnostic| diagnostic.message.as_str()).collect();
    messages.sort_unstable();
    let expected = [
        "binding 1 of set 0 is a combined image sampler in the vertex shader, but a uniform buffer in the fragment shader",
        "the fragment shader reads `vec4` at location 1, but the vertex shader writes `vec3`",
    ];
    assert_eq!(messages, expected);
}

#[test]
fn the_wrong_stage_or_file_is_an_error() {
    let wanted = Shader::from_file("a.spv", options(|options| options.stage = Some(Stage::Fragment)));
    let outcome = compile_beside(&[wanted], &to_bytes(&vertex_module().words));
    assert_eq!(
        outcome.diagnostics[0].message,
        "cannot use `a.spv`: it has no fragment entry point, only `main` (vertex)"
    );
    assert!(read_module(VERTEX.as_bytes()).diagnostics[0].message.contains("magic number"));
}

#[test]
fn damaged_modules_end_in_a_result_or_an_error() {
    let (words, mut rng) = (vertex_module().words, Rng::new(0x0723));
    let check = |bytes: &[u8]| {
        let outcome = read_module(bytes);
        let is_explained = outcome.value.is_some() || !outcome.diagnostics.is_empty();
        assert!(is_explained && !outcome.diagnostics.iter().any(|d| d.message.contains("internal")), "{outcome:#?}");
    };
    let bytes = to_bytes(&words);
    (0..bytes.len()).step_by(7).for_each(|length| check(&bytes[..length]));
    for _ in 0..3000 {
        let mut damaged = words.clone();
        for _ in 0..rng.range(1..=3) {
            let (at, choices) = (rng.below(words.len()), [rng.below(80) as u32, *rng.pick(&words), u32::MAX, 1 << 31]);
            damaged[at] = *rng.pick(&choices);
        }
        check(&to_bytes(&damaged));
    }
}
