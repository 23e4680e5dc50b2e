//! The names of generated items.

use crate::{assert_layout, is_same_type, validate};

shader_embed::shader! {
    mod awkward {
        vert: { source: "
            #version 450
            struct Vertex { vec4 position; };
            struct Option { int Some; };
            layout(binding = 0) uniform Self { float type; float self; float gen; float crate; } _Main;
            layout(binding = 1) uniform Pads { float _pad0; vec4 _pad1; float f32; } pads;
            layout(binding = 2) uniform Cases { float fooBar; float foo_bar; float inUVs; float tex2D; float UVScale; };
            layout(binding = 3) buffer UBO { Vertex first; Option Default; } meshData;
            layout(location = 0) in vec4 match;
            void main() { gl_Position = match; }
        " },
    }

    mod clashing {
        vert: glsl! {
            #version 450
            layout(binding = 0) uniform UBO { mat4 model; } ubo;
            layout(binding = 2) uniform Same { float time; } same;
            const int N = 1;
            const int M = 3;
            void main() { gl_Position = ubo.model[0]; }
        },
        frag: glsl! {
            #version 450
            layout(binding = 1) uniform UBO { vec4 color; } ubo;
            layout(binding = 2) uniform Same { float time; } same;
            const int N = 2;
            const int M = 3;
            void main() {}
        },
    }

    mod renamed {
        rename: { UboVert: Transform, UboVert.model: to_world, UBO_FRAG: MATERIAL, Vertex: Corner, inPos: POSITION },
        vert: glsl! {
            #version 450
            layout(binding = 0) uniform UBO { mat4 model; } ubo;
            layout(location = 0) in vec4 inPos;
            void main() { gl_Position = ubo.model * inPos; }
        },
        frag: glsl! {
            #version 450
            layout(binding = 1) uniform UBO { vec4 color; } ubo;
            void main() {}
        },
    }

    mod homonyms {
        rename: { UBO: Scene, Lights: Lamps },
        comp: glsl! {
            #version 450
            layout(binding = 0) uniform UBO { float time; } ubo;
            layout(binding = 1) uniform Lights { vec4 sun; };
            void main() {}
        },
    }

    mod rays {
        target: "vulkan1.2",
        rmiss: glsl! {
            #version 460
            #extension GL_EXT_ray_tracing : require
            layout(shaderRecordEXT) buffer Record { vec3 sky; };
            void main() {}
        },
        rmiss as SHADOW_MISS: glsl! {
            #version 460
            #extension GL_EXT_ray_tracing : require
            layout(shaderRecordEXT) buffer Record { float shade; };
            void main() {}
        },
    }
}

#[test]
fn the_modules_are_valid() {
    validate(&[
        awkward::VERT,
        clashing::VERT,
        clashing::FRAG,
        renamed::VERT,
        renamed::FRAG,
        rays::RMISS,
        rays::SHADOW_MISS,
    ]);
}

#[test]
fn keywords_are_raw_or_get_an_underscore() {
    let value = awkward::Self_ { r#type: 1.0, self_: 2.0, r#gen: 3.0, crate_: 4.0 };
    assert_eq!(format!("{value:?}"), "Self_ { type: 1.0, self_: 2.0, gen: 3.0, crate_: 4.0 }");
    assert_eq!(awkward::inputs::MATCH.name, "match");
}

#[test]
fn a_member_may_be_named_like_a_gap() {
    assert_layout!(awkward::Pads, 48, _pad0: 0, _pad1: 16, f32: 32);
    assert_ne!(awkward::Pads { _pad0: 1.0, ..Default::default() }, awkward::Pads::default());
}

#[test]
fn the_member_that_is_already_in_snake_case_keeps_its_name() {
    assert_layout!(awkward::Cases, 32, foo_bar_2: 0, foo_bar: 4, in_uvs: 8, tex2d: 12, uv_scale: 16);
}

#[test]
fn a_struct_of_the_shader_keeps_its_name_before_a_generated_one() {
    assert_layout!(awkward::Vertex, 16, position: 0);
    assert_layout!(awkward::VertexInput, 16, r#match: 0);
    assert_eq!(awkward::Ubo::default().default, awkward::Option { some: 0 });
}

#[test]
fn a_binding_is_named_after_its_variable_else_its_block() {
    use awkward::bindings::{_MAIN, CASES, MESH_DATA};
    assert_eq!([_MAIN.binding, CASES.binding, MESH_DATA.binding], [0, 2, 3]);
}

#[test]
fn only_a_clash_adds_the_stage() {
    assert_eq!(
        (size_of::<clashing::UboVert>(), size_of::<clashing::UboFrag>(), size_of::<clashing::Same>()),
        (64, 16, 16)
    );
    use clashing::bindings::{SAME, UBO_FRAG, UBO_VERT};
    assert_eq!([UBO_VERT.binding, UBO_FRAG.binding, SAME.binding], [0, 1, 2]);
    assert_eq!([clashing::constants::N_VERT, clashing::constants::N_FRAG, clashing::constants::M], [1, 2, 3]);
}

#[test]
fn a_named_shader_lends_its_name_to_the_suffix() {
    assert_layout!(rays::RecordRmiss, 16, sky: 0);
    assert_layout!(rays::RecordShadowMiss, 4, shade: 0);
}

#[test]
fn rename_reaches_structs_fields_bindings_and_inputs() {
    assert_layout!(renamed::Transform, 64, to_world: 0);
    assert!(is_same_type::<renamed::Ubo, clashing::UboFrag>());
    assert_eq!((renamed::bindings::UBO.binding, renamed::bindings::MATERIAL.binding), (0, 1));
    assert_eq!(renamed::inputs::POSITION.location, 0);
    assert_layout!(renamed::Corner, 16, position: 0);
}

#[test]
fn renaming_a_block_renames_only_a_binding_that_is_named_after_it() {
    assert_eq!((homonyms::Scene::new(1.0).time, homonyms::bindings::UBO.binding), (1.0, 0));
    assert_eq!((size_of::<homonyms::Lamps>(), homonyms::bindings::LAMPS.binding), (16, 1));
}
