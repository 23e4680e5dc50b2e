//! Push constants.

use shader_embed::{PushRange, Stages, bytemuck};

use crate::{assert_layout, validate};

shader_embed::shader! {
    mod odd {
        comp: glsl! {
            #version 450
            layout(push_constant) uniform Push { layout(offset = 4) float scale; double time; float bias; } push;
            void main() {}
        },
    }

    mod small {
        comp: glsl! {
            #version 450
            #extension GL_EXT_shader_explicit_arithmetic_types : require
            layout(push_constant) uniform Push { layout(offset = 6) uint16_t a; uint8_t b; };
            void main() {}
        },
    }

    mod apart {
        vert: glsl! {
            #version 450
            layout(push_constant) uniform Push { mat4 model; } push;
            void main() { gl_Position = push.model[0]; }
        },
        frag: glsl! {
            #version 450
            layout(push_constant) uniform Push { layout(offset = 64) vec3 tint; } push;
            layout(location = 0) out vec3 color;
            void main() { color = push.tint; }
        },
    }

    mod overlapping {
        vert: glsl! {
            #version 450
            layout(push_constant) uniform Transform { mat4 model; } transform;
            void main() { gl_Position = transform.model[0]; }
        },
        frag: glsl! {
            #version 450
            layout(push_constant) uniform Material { layout(offset = 48) vec4 origin; float gloss; } material;
            layout(location = 0) out float color;
            void main() { color = material.gloss; }
        },
    }
}

fn parts(ranges: &[PushRange]) -> Vec<(Stages, u32, u32)> {
    ranges.iter().map(|range| (range.stages, range.offset, range.size)).collect()
}

#[test]
fn the_modules_are_valid() {
    validate(&[odd::COMP, small::COMP, apart::VERT, apart::FRAG, overlapping::VERT, overlapping::FRAG]);
}

#[test]
fn a_struct_is_exactly_its_range_even_from_4_with_a_double() {
    assert_eq!(odd::Push::OFFSET, 4);
    assert_layout!(odd::Push, 16, scale: 0, time: 4, bias: 12);
    let push = odd::Push { scale: 1.0, time: 2.0, bias: 3.0 };
    assert_eq!(bytemuck::bytes_of(&push)[4..12], 2f64.to_ne_bytes());
    assert_eq!(parts(odd::LAYOUT.push_ranges), [(Stages::COMPUTE, 4, 16)]);
}

#[test]
fn both_ends_are_rounded_to_4() {
    assert_eq!(small::Push::OFFSET, 4);
    assert_layout!(small::Push, 8, a: 2, b: 4);
    assert_eq!(parts(&[small::push_constants::PUSH]), [(Stages::COMPUTE, 4, 8)]);
}

#[test]
fn each_stage_may_have_its_own_block() {
    assert_eq!((apart::PushVert::OFFSET, apart::PushFrag::OFFSET, size_of::<apart::PushFrag>()), (0, 64, 12));
    assert_eq!(parts(apart::LAYOUT.push_ranges), [(Stages::VERTEX, 0, 64), (Stages::FRAGMENT, 64, 12)]);
    assert_eq!(apart::LAYOUT.push_ranges, [apart::push_constants::PUSH_VERT, apart::push_constants::PUSH_FRAG]);
}

#[test]
fn ranges_that_overlap_are_joined_so_that_each_struct_takes_one_push() {
    let both = Stages::VERTEX | Stages::FRAGMENT;
    assert_eq!(parts(overlapping::LAYOUT.push_ranges), [(both, 0, 68)]);
    let blocks = [overlapping::push_constants::TRANSFORM, overlapping::push_constants::MATERIAL];
    assert_eq!(parts(&blocks), [(both, 0, 64), (both, 48, 20)]);
}
