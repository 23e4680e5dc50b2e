//! Blocks that end in an array of open length.

use shader_embed::Padded;

use crate::{assert_layout, is_same_type, validate};

shader_embed::shader! {
    keep_unused: true,

    mod t {
        comp: glsl! {
            #version 450
            #extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
            layout(constant_id = 0) const int COUNT = 6;

            struct Bone { vec3 axes[2]; float weights[3]; };
            layout(binding = 0) buffer Skeleton { uint count; Bone bones[]; } skeleton;
            layout(binding = 1) buffer Data { uint values[]; } data;
            layout(binding = 2) buffer Stamped { uint64_t time; uint count; uint values[]; } stamped;
            layout(binding = 3) buffer Points { vec3 points[]; };
            layout(binding = 4) uniform Kernel { float scale; vec4 taps[COUNT]; } kernel;
            layout(binding = 5) uniform Middle { vec4 taps[COUNT]; float scale; } middle;
            void main() {}
        },
    }
}

#[test]
fn the_module_is_valid() {
    validate(&[t::COMP]);
}

#[test]
fn a_runtime_array_of_structs_that_hold_arrays() {
    assert_layout!(t::Skeleton, 16, count: 0);
    assert_layout!(t::Bone, 48, axes: 0, weights: 32);
    assert!(is_same_type::<t::SkeletonElement, t::Bone>());
    assert_eq!((t::Skeleton::TAIL_OFFSET, t::Skeleton::TAIL_STRIDE, t::Skeleton::size_for(2)), (16, 48, 112));
}

#[test]
fn a_block_of_only_an_array_has_an_empty_header() {
    assert_eq!((size_of::<t::Data>(), t::Data::TAIL_OFFSET), (0, 0));
    assert!(is_same_type::<t::DataElement, u32>());
    assert!(is_same_type::<t::PointsElement, Padded<[f32; 3], 4>>());
}

#[test]
fn a_header_ends_where_its_tail_starts_whatever_its_alignment() {
    assert_layout!(t::Stamped, 12, time: 0, count: 8);
    assert_eq!(t::Stamped::TAIL_OFFSET, 12);
    assert_eq!(format!("{:?}", t::Stamped { time: 1, count: 2 }), "Stamped { time: 1, count: 2 }");
}

#[test]
fn an_array_sized_by_a_specialization_constant_is_a_tail_if_it_is_last() {
    assert_layout!(t::Kernel, 16, scale: 0);
    assert_eq!((t::Kernel::TAIL_OFFSET, t::Kernel::TAIL_DEFAULT_LEN), (16, 6));
    assert!(is_same_type::<t::KernelElement, [f32; 4]>());
    assert_layout!(t::Middle, 112, taps: 0, scale: 96);
}

macro_rules! sized_by_use {
    ($($module:ident: $vert:expr, $frag:expr;)*) => {
        shader_embed::shader! {$(
            mod $module {
                vert: glsl! {
                    #version 450
                    layout(binding = 0) uniform Palette { float scale; vec4 colors[]; };
                    void main() { gl_Position = $vert; }
                },
                frag: glsl! {
                    #version 450
                    layout(binding = 0) uniform Palette { float scale; vec4 colors[]; };
                    layout(location = 0) out vec4 color;
                    void main() { color = $frag; }
                },
            }
        )*}
    };
}

sized_by_use! {
    indexed: colors[1], colors[3];
    never_indexed: vec4(scale), vec4(scale);
}

#[test]
fn an_array_sized_by_its_use_is_a_tail_so_that_no_statement_changes_the_type() {
    validate(&[indexed::VERT, indexed::FRAG]);
    assert_layout!(indexed::Palette, 16, scale: 0);
    assert!(is_same_type::<indexed::Palette, never_indexed::Palette>());
    assert!(is_same_type::<indexed::PaletteElement, [f32; 4]>());
    assert_eq!(indexed::Palette::size_for(4), 80);
}
