//! What only the source can tell: unused declarations, their text and comments, constants and `bool`s.

use shader_core::reflect::{DescriptorKind, Layout, Length, Scalar, Type};
use shader_core::{Options, Shader};
use shader_tests::{compile, compile_with, read_file};

use crate::options;

#[test]
fn a_compute_shader_is_described_in_full() {
    let text = "#version 450
        layout(local_size_x_id = 5, local_size_y = 2) in;
        layout(constant_id = 3) const int COUNT = -4;
        const uvec2 CORNERS[2] = { uvec2(1, 2), uvec2(3, 4) };
        struct Light { vec3 color; bool on; float range; };
        /// All that shines.
        layout(set = 1, binding = 2) buffer Lights {
            uint count; // How many follow.
            Light lights[];
        } scene;
        layout(binding = 0) uniform sampler2D maps[-COUNT];
        layout(binding = 1) uniform Sun { Light sun; };
        void main() { scene.count = 0; }";
    let interface = compile("a.comp", text, Options::default()).interface;

    let [scene, maps, sun] = interface.resources.as_slice() else { panic!("{interface:#?}") };
    assert_eq!((scene.set, scene.binding, scene.kind, scene.used), (1, 2, DescriptorKind::StorageBuffer, true));
    assert_eq!(scene.declaration.comment, "All that shines.");
    assert_eq!((maps.count, maps.used), (Length::Specialized(4), false));
    assert!(maps.declaration.text.starts_with("layout(binding = 0) uniform sampler2D maps[-COUNT]"));
    assert_eq!((sun.name.as_str(), interface.structs[sun.block.unwrap()].name.as_str()), ("", "Sun"));

    let lights = &interface.structs[scene.block.unwrap()];
    assert_eq!((lights.size, lights.members[1].offset), (16, 16));
    assert_eq!(lights.members[0].declaration.comment, "How many follow.");
    let twins: Vec<_> = interface.structs.iter().filter(|light| light.name == "Light").collect();
    assert_eq!(twins.iter().map(|light| light.layout).collect::<Vec<_>>(), [Layout::Std430, Layout::Std140]);
    assert_eq!((twins[0].size, &twins[0].members[1].ty), (32, &Type::Scalar(Scalar::Bool)));

    let specialized: Vec<_> = interface.spec_constants.iter().map(|c| (c.name.as_str(), c.id, c.default)).collect();
    assert_eq!(specialized, [("COUNT", 3, 0xffff_fffc), ("local_size_x", 5, 1)]);
    let axes = interface.entry_points[0].workgroup_size.unwrap().map(|axis| (axis.size, axis.spec_id));
    assert_eq!(axes, [(1, Some(5)), (2, None), (1, None)]);
    assert_eq!(interface.constants[0].scalars, [1, 2, 3, 4]);
}

#[test]
fn varyings_are_listed_by_their_paths() {
    let text = "#version 450
        layout(triangles) in;
        layout(points, max_vertices = 1) out;
        struct Pair { vec3 a; mat2 b; };
        layout(location = 2) in Data { float weight; Pair pairs[2]; } data[];
        void main() {}";
    let interface = compile("a.geom", text, Options::default()).interface;
    let inputs: Vec<_> =
        interface.entry_points[0].inputs.iter().map(|input| (input.name.as_str(), input.location)).collect();
    let expected = [
        ("data.weight", 2),
        ("data.pairs[0].a", 3),
        ("data.pairs[0].b", 4),
        ("data.pairs[1].a", 6),
        ("data.pairs[1].b", 7),
    ];
    assert_eq!(inputs, expected);
}

#[test]
fn numbers_do_not_depend_on_the_order_of_the_shaders() {
    let relaxed = options(|options| options.relaxed = true);
    let vertex = "#version 330\nuniform mat4 view; uniform float time; out vec2 uv; out float fog;
        void main() { uv = vec2(time); fog = 1.0; gl_Position = view[0]; }";
    let fragment = "#version 330\nuniform sampler2D map; uniform vec3 tint; uniform float time;
        in float fog; in vec2 uv; out vec4 color;
        void main() { color = texture(map, uv) * vec4(tint, time) * fog; }";
    let mut shaders =
        [Shader::from_text("a.vert", vertex, relaxed.clone()), Shader::from_text("a.frag", fragment, relaxed)];
    let forward = compile_with(&shaders, &read_file).value.unwrap();
    shaders.reverse();
    let backward = compile_with(&shaders, &read_file).value.unwrap();
    assert_eq!((&forward[0].words, &forward[1].words), (&backward[1].words, &backward[0].words));

    for module in &forward {
        let block = &module.interface.structs[0];
        let members: Vec<_> = block.members.iter().map(|member| (member.name.as_str(), member.offset)).collect();
        assert_eq!((block.name.as_str(), members), ("DefaultUniforms", vec![("view", 0), ("time", 64), ("tint", 80)]));
    }
}
