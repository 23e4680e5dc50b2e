//! Constants, specialization constants, workgroup sizes and what a module needs of the device.

use shader_embed::SpecEntry;

use crate::validate;

shader_embed::shader! {
    target: "vulkan1.3",

    mod values {
        export_defines: [TILE],
        comp: glsl! {
            #version 450
            #extension GL_EXT_shader_explicit_arithmetic_types : require
            #define TILE 16
            const float PI = 3.14159265;
            const double tiny = 1e-300lf;
            const float FOREVER = uintBitsToFloat(0x7f800000u);
            const int LEAST = -2147483647 - 1;
            const int8_t SMALL = int8_t(-3);
            const float16_t ONE = float16_t(1);
            const bool FAST = true;
            const ivec2 STEPS[2] = ivec2[](ivec2(1, -2), ivec2(3, 4));
            const mat2x3 BASIS = mat2x3(1, 2, 3, 4, 5, 6);

            layout(local_size_x_id = 7, local_size_x = 32, local_size_y = 2) in;
            layout(constant_id = 0) const bool SHADOWS = true;
            layout(constant_id = 1) const double SCALE = 0.5;
            layout(constant_id = 2) const int16_t BIAS = int16_t(-2);
            layout(binding = 0) buffer B { int64_t total; };
            void main() { total += int64_t(SHADOWS ? SCALE : double(BIAS)); }
        },
    }

    mod stages {
        task: glsl! {
            #version 450
            #extension GL_EXT_mesh_shader : require
            layout(local_size_x = 4) in;
            layout(constant_id = 0) const uint SHARED = 1;
            layout(constant_id = 1) const uint COUNT = 2;
            void main() { EmitMeshTasksEXT(SHARED, COUNT, 1); }
        },
        mesh: glsl! {
            #version 450
            #extension GL_EXT_mesh_shader : require
            layout(local_size_x_id = 2) in;
            layout(points, max_vertices = 1, max_primitives = 1) out;
            layout(constant_id = 0) const uint SHARED = 1;
            layout(constant_id = 1) const float COUNT = 0.5;
            void main() { SetMeshOutputsEXT(SHARED, uint(COUNT)); }
        },
    }
}

fn rows(entries: &[SpecEntry]) -> Vec<(u32, u32, usize)> {
    let mut rows: Vec<_> = entries.iter().map(|entry| (entry.id, entry.offset, entry.size)).collect();
    rows.sort_unstable();
    rows
}

/// A field's id, offset and size.
macro_rules! row {
    ($id:literal, $module:ident.$field:ident) => {{
        let offset = std::mem::offset_of!($module::SpecConstants, $field) as u32;
        ($id, offset, size_of_val(&$module::SpecConstants::DEFAULT.$field))
    }};
}

#[test]
fn the_modules_are_valid() {
    validate(&[values::COMP, stages::TASK, stages::MESH]);
}

#[test]
fn constants_keep_their_types_and_bits() {
    use values::constants::*;
    assert_eq!((PI, TINY, FOREVER), (std::f32::consts::PI, 1e-300f64, f32::INFINITY));
    assert_eq!((LEAST, SMALL, ONE, FAST, TILE), (i32::MIN, -3i8, 0x3c00u16, true, 16));
    assert_eq!(STEPS, [[1, -2], [3, 4]]);
    assert_eq!(BASIS, [[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]);
}

#[test]
fn spec_constants_default_to_what_the_shader_says() {
    let defaults = values::SpecConstants::default();
    assert_eq!((defaults.shadows, defaults.scale, defaults.bias, defaults.local_size_x), (1u32, 0.5, -2, 32));
    let expected = [row!(0, values.shadows), row!(1, values.scale), row!(2, values.bias), row!(7, values.local_size_x)];
    assert_eq!(rows(values::SpecConstants::ENTRIES), expected);
    assert_eq!(rows(values::COMP.spec_entries()), expected);
}

#[test]
fn the_workgroup_size_can_be_specialized() {
    assert_eq!(values::WORKGROUP_SIZE, [32, 2, 1]);
    assert_eq!(values::SpecConstants { local_size_x: 8, ..Default::default() }.workgroup_size(), [8, 2, 1]);
    assert_eq!((stages::WORKGROUP_SIZE_TASK, stages::WORKGROUP_SIZE_MESH), ([4, 1, 1], [1, 1, 1]));
    assert_eq!(stages::SpecConstants { local_size_x: 8, ..Default::default() }.workgroup_size_mesh(), [8, 1, 1]);
}

#[test]
fn stages_that_disagree_about_an_id_each_get_a_field() {
    assert_eq!(rows(stages::TASK.spec_entries()), [row!(0, stages.shared), row!(1, stages.count_task)]);
    let expected = [row!(0, stages.shared), row!(1, stages.count_mesh), row!(2, stages.local_size_x)];
    assert_eq!(rows(stages::MESH.spec_entries()), expected);
}

#[test]
fn capabilities_and_extensions_are_constants() {
    assert!(["Shader", "Int64", "Float64"].iter().all(|name| values::CAPABILITIES.contains(name)));
    assert!(values::COMP.capabilities().contains(&"Int64"));
    assert_eq!(
        (stages::EXTENSIONS, stages::MESH.extensions()),
        (&["SPV_EXT_mesh_shader"][..], &["SPV_EXT_mesh_shader"][..])
    );
}
