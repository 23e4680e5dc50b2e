//! Vertex structs, their attributes and `vertex_formats`.

use shader_embed::{Format as F, InputRate, VertexAttribute};

use crate::{assert_layout, validate};

shader_embed::shader! {
    mod wide {
        vert: glsl! {
            #version 450
            layout(location = 9) in ivec2 last;
            layout(location = 0) in dvec4 precise4;
            layout(location = 2) in mat3x2 transform;
            layout(location = 5) in dvec3 pair[2];
            void main() { gl_Position = vec4(precise4); }
        },
    }

    mod packed {
        vertex_formats: {
            inNormal: snorm10_10_10_2,
            inColor: unorm8x4,
            in_uv: { format: f16x2, buffer: Uvs },
            inModel: instance,
            inTint: [unorm8x4_bgra, instance],
        },
        vert: glsl! {
            #version 450
            layout(location = 0) in mat4 inModel;
            layout(location = 4) in vec3 inPosition;
            layout(location = 5) in vec3 inNormal;
            layout(location = 6) in vec4 inColor;
            layout(location = 7) in vec2 inUv;
            layout(location = 8) in vec4 inTint;
            void main() { gl_Position = inModel * vec4(inPosition, 1); }
        },
    }

    mod components {
        vert: glsl! {
            #version 450
            layout(location = 0, component = 3) in float weight;
            layout(location = 0) in vec2 uv;
            layout(location = 1, component = 1) in uint ids[2];
            void main() { gl_Position = vec4(uv, weight, ids[1]); }
        },
        frag: glsl! {
            #version 450
            layout(location = 0, index = 1) out vec4 second;
            layout(location = 0) out vec4 first;
            void main() { first = second = vec4(1); }
        },
    }

    mod blocks {
        vert: glsl! {
            #version 450
            layout(location = 0) out Data { vec2 uv; flat int layer; } data;
            void main() { data.uv = vec2(0); data.layer = 0; }
        },
    }
}

fn rows(attributes: &[VertexAttribute]) -> Vec<(u32, F, u32)> {
    attributes.iter().map(|attribute| (attribute.location, attribute.format, attribute.offset)).collect()
}

#[test]
fn the_modules_are_valid() {
    validate(&[wide::VERT, packed::VERT, components::VERT, components::FRAG, blocks::VERT]);
}

#[test]
fn matrices_arrays_and_doubles_take_several_locations() {
    assert_layout!(wide::Vertex, 112, precise4: 0, transform: 32, pair: 56, last: 104);
    let (column, element) = (F::R32G32_SFLOAT, F::R64G64B64_SFLOAT);
    assert_eq!(
        rows(wide::Vertex::ATTRIBUTES),
        [
            (0, F::R64G64B64A64_SFLOAT, 0),
            (2, column, 32),
            (3, column, 40),
            (4, column, 48),
            (5, element, 56),
            (7, element, 80),
            (9, F::R32G32_SINT, 104)
        ]
    );
    use wide::inputs::{LAST, PAIR, PRECISE4, TRANSFORM};
    assert_eq!([PRECISE4, TRANSFORM, PAIR, LAST].map(|input| input.locations), [2, 3, 4, 1]);
}

#[test]
fn formats_pack_the_fields() {
    let vertex = packed::Vertex { in_position: [0.0; 3], in_normal: 0u32, in_color: [255u8; 4] };
    assert_eq!(size_of_val(&vertex), 20);
    let expected = [(4, F::R32G32B32_SFLOAT, 0), (5, F::A2B10G10R10_SNORM_PACK32, 12), (6, F::R8G8B8A8_UNORM, 16)];
    assert_eq!(rows(packed::Vertex::ATTRIBUTES), expected);
    assert_eq!(rows(packed::Uvs::ATTRIBUTES), [(7, F::R16G16_SFLOAT, 0)]);
    assert_eq!(packed::inputs::IN_TINT.format, F::B8G8R8A8_UNORM);
}

#[test]
fn buffers_of_vertices_come_before_those_of_instances() {
    assert_eq!(packed::VERTEX_BUFFERS, [packed::Vertex::BUFFER, packed::Uvs::BUFFER, packed::Instance::BUFFER]);
    let buffers: Vec<_> = packed::VERTEX_BUFFERS.iter().map(|it| (it.binding, it.stride, it.rate)).collect();
    assert_eq!(buffers, [(0, 20, InputRate::Vertex), (1, 4, InputRate::Vertex), (2, 68, InputRate::Instance)]);
    assert_layout!(packed::Instance, 68, in_model: 0, in_tint: 64);
    assert!(packed::Instance::ATTRIBUTES.iter().all(|attribute| attribute.binding == 2));
}

#[test]
fn inputs_that_share_a_location_share_its_attribute() {
    assert_layout!(components::Vertex, 32, uv: 0, weight: 12, ids_0: 20, ids_1: 28);
    let expected = [(0, F::R32G32B32A32_SFLOAT, 0), (1, F::R32G32_UINT, 16), (2, F::R32G32_UINT, 24)];
    assert_eq!(rows(components::Vertex::ATTRIBUTES), expected);
    assert_eq!(components::inputs::WEIGHT.component, 3);
}

#[test]
fn outputs_are_those_of_the_last_stage() {
    assert_eq!([components::outputs::FIRST.index, components::outputs::SECOND.index], [0, 1]);
    assert_eq!((blocks::outputs::UV.location, blocks::outputs::LAYER.location), (0, 1));
    assert_eq!(blocks::VERTEX_BUFFERS, []);
}
