//! The bytes of structs under each layout.

use shader_embed::bytemuck::{self, Zeroable};
use shader_embed::{DeviceAddress, Padded, TrimmedArray};

use crate::{assert_layout, floats, is_same_type, validate};

shader_embed::shader! {
    target: "vulkan1.2",
    keep_unused: true,
    derive: { Flags: [Eq, Hash] },

    mod b {
        comp: glsl! {
            #version 450
            #extension GL_EXT_scalar_block_layout : require
            #extension GL_EXT_shader_explicit_arithmetic_types : require
            #extension GL_EXT_buffer_reference : require

            layout(binding = 0) uniform Vec3ThenScalar { vec3 a; float b; vec3 c; vec3 d; };
            layout(binding = 1) uniform Arrays { vec3 points[2]; float weights[2]; vec4 full[2]; } arrays;
            layout(binding = 2) uniform Mat3Std140 { mat3 m; } m0;
            layout(binding = 3, scalar) uniform Mat3Scalar { mat3 m; } m1;
            layout(binding = 4, std430) buffer Majors { layout(row_major) mat2x3 rows; mat2x3 columns; } majors;
            layout(binding = 5) uniform Flags { bool on; bvec2 axes; } flags;
            layout(binding = 6, std430) buffer Widths {
                uint8_t a; int16_t b; float16_t c; i8vec3 d; double e; uint64_t f; int8_t g;
            } widths;
            layout(binding = 7) uniform Placed {
                layout(offset = 8) float a; layout(align = 64) float b; layout(offset = 100) float c;
            } placed;

            struct Short { float x; };
            layout(binding = 8) uniform Shorts { Short items[2]; float after; } shorts;

            struct Light { float power[2]; vec2 spot; };
            layout(binding = 9, std140) uniform LightA { Light light; } la;
            layout(binding = 10, std430) buffer LightB { Light light; } lb;

            layout(binding = 11) uniform Long { float values[40]; vec4 colors[100]; } longest;
            layout(binding = 12) uniform Nested { mat3 bones[2]; float grid[2][2]; } nested;

            struct Wide { double d; float f; };
            layout(binding = 13, scalar) buffer Tight { Wide one; float a; Wide two[2]; float b; } tight;

            layout(buffer_reference) buffer Node;
            layout(buffer_reference, std430) buffer Node { Node next; int value; };
            layout(binding = 14) uniform List { uint count; Node head; } list;

            void main() {}
        },
    }
}

#[test]
fn the_module_is_valid() {
    validate(&[b::COMP]);
}

#[test]
fn a_scalar_follows_a_vec3_closely() {
    assert_layout!(b::Vec3ThenScalar, 48, a: 0, b: 12, c: 16, d: 32);
}

#[test]
fn std140_pads_the_elements_of_arrays_and_new_takes_them_plain() {
    const ARRAYS: b::Arrays = b::Arrays::new([[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]], [7.0, 8.0], [[9.0; 4]; 2]);
    let _: [Padded<[f32; 3], 4>; 2] = ARRAYS.points;
    let _: [Padded<f32, 12>; 2] = ARRAYS.weights;
    let _: [[f32; 4]; 2] = ARRAYS.full;
    assert_eq!(floats(&ARRAYS)[..16], [1., 2., 3., 0., 4., 5., 6., 0., 7., 0., 0., 0., 8., 0., 0., 0.]);
}

#[test]
fn new_pads_at_every_depth() {
    const NESTED: b::Nested = b::Nested::new([[[1.0; 3]; 3], [[2.0; 3]; 3]], [[3.0, 4.0], [5.0, 6.0]]);
    let all = floats(&NESTED);
    assert_eq!(all[8..16], [1., 1., 1., 0., 2., 2., 2., 0.]);
    assert_eq!([all[24], all[28], all[32], all[36]], [3., 4., 5., 6.]);
}

#[test]
fn a_mat3_takes_48_bytes_or_36() {
    let m = [[1.0, 2.0, 3.0], [4.0, 5.0, 6.0], [7.0, 8.0, 9.0]];
    assert_eq!(floats(&b::Mat3Std140::new(m)), [1., 2., 3., 0., 4., 5., 6., 0., 7., 8., 9., 0.]);
    assert_eq!(floats(&b::Mat3Scalar { m }), m.as_flattened());
}

#[test]
fn a_row_major_matrix_is_an_array_of_rows() {
    let majors = b::Majors::default();
    let _: ([[f32; 2]; 3], [Padded<[f32; 3], 4>; 2]) = (majors.rows, majors.columns);
    assert_layout!(b::Majors, 64, rows: 0, columns: 32);
}

#[test]
fn a_bool_is_a_u32() {
    assert_eq!(bytemuck::cast::<_, [u32; 4]>(b::Flags::new(1, [0, 1])), [1, 0, 0, 1]);
}

#[test]
fn members_of_every_width() {
    let widths = b::Widths::new(1u8, 2i16, 0x3c00u16, [3i8; 3], 4f64, 5u64, 6i8);
    assert_eq!((widths.e, widths.f), (4.0, 5));
    assert_layout!(b::Widths, 40, a: 0, b: 2, c: 4, d: 8, e: 16, f: 24, g: 32);
}

#[test]
fn explicit_offsets_and_alignments_leave_gaps() {
    let all = floats(&b::Placed { a: 1.0, b: 2.0, c: 3.0, ..Default::default() });
    assert_eq!((all[2], all[16], all[25], all.iter().sum::<f32>()), (1.0, 2.0, 3.0, 6.0));
}

#[test]
fn debug_equality_and_hash_skip_gaps() {
    let mut dirty: b::Flags = bytemuck::cast([1u32, 0xdead, 0, 1]);
    assert_eq!(dirty, b::Flags::new(1, [0, 1]));
    assert_eq!(format!("{dirty:?}"), "Flags { on: 1, axes: [0, 1] }");
    assert!(std::collections::HashSet::from([dirty]).contains(&b::Flags::new(1, [0, 1])));
    dirty.axes[0] = 1;
    assert_ne!(dirty, b::Flags::new(1, [0, 1]));
    assert_eq!(bytemuck::cast::<_, Padded<u32, 4>>([1u32, 2]), Padded::new(1));
}

#[test]
fn an_element_struct_is_as_long_as_its_stride() {
    let shorts = b::Shorts::new([b::Short::new(1.0), b::Short::new(2.0)], 3.0);
    let _: [b::Short; 2] = shorts.items;
    assert_eq!(floats(&shorts), [1., 0., 0., 0., 2., 0., 0., 0., 3., 0., 0., 0.]);
}

#[test]
fn one_struct_under_two_layouts_is_two_types() {
    assert_layout!(b::LightStd140, 48, power: 0, spot: 32);
    assert_layout!(b::LightStd430, 16, power: 0, spot: 8);
    let _: (b::LightStd140, b::LightStd430) = (b::LightA::default().light, b::LightB::default().light);
}

#[test]
fn long_arrays_have_a_default() {
    assert_eq!(b::Long::default(), b::Long::zeroed());
    assert_layout!(b::Long, 2240, values: 0, colors: 640);
}

#[test]
fn a_member_in_the_tail_padding_of_another_trims_it() {
    assert_layout!(b::Wide, 16, d: 0, f: 8);
    assert_layout!(b::WideTrimmed, 12, d: 0, f: 8);
    assert_layout!(b::Tight, 48, one: 0, a: 12, two: 16, b: 44);
    let tight =
        b::Tight::new(b::WideTrimmed::new(0.0, 1.0), 2.0, [b::Wide::new(0.0, 3.0), b::Wide::new(0.0, 4.0)], 5.0);
    assert_eq!(floats(&tight), [0., 0., 1., 2., 0., 0., 3., 0., 0., 0., 4., 5.]);
    let two: TrimmedArray<b::Wide, b::WideTrimmed, 1> = tight.two;
    assert_eq!({ two.last.f }, 4.0);
}

#[test]
fn a_buffer_reference_may_point_to_its_own_type() {
    let node = b::Node::new(DeviceAddress::new(0x1000), 7);
    let list = b::List::new(1, node.next);
    assert_eq!(bytemuck::cast::<_, [u64; 2]>(list)[1], 0x1000);
    assert_eq!(format!("{node:?}"), "Node { next: DeviceAddress(0x1000), value: 7 }");
    assert!(!is_same_type::<DeviceAddress<b::Node>, DeviceAddress<b::List>>());
}
