//! The items of HLSL shaders, and of pipelines in both languages.

use shader_embed::{DescriptorKind as Kind, Format, Padded, Stage, Stages};

use crate::{assert_layout, floats, is_same_type, validate};

shader_embed::shader! {
    target: "vulkan1.2",
    keep_unused: true,

    mod buffers {
        comp: hlsl! {
            struct Light { float3 color; float2 spot; };
            struct Material { float gloss; float3 tint; };
            struct Push { uint count; float2x3 columns; row_major float2x3 rows; };

            cbuffer Camera : register(b0) { float4x4 viewProj; float weights[2]; float after; };
            ConstantBuffer<Material> material : register(b1, space1);
            StructuredBuffer<Light> lights : register(t2);
            RWStructuredBuffer<float3> points : register(u3);
            [[vk::counter_binding(5)]] AppendStructuredBuffer<uint> visible : register(u4);
            RWByteAddressBuffer raw : register(u6);
            Texture2D textures[] : register(t0, space2);
            [[vk::push_constant]] Push push;
            [[vk::constant_id(2)]] const bool FAST = true;
            float4 globalTint;
            float globalScale;
            static const uint MAX_LIGHTS = 8;

            [numthreads(8, 4, 1)]
            void main() {
                Texture2D<float4> found = ResourceDescriptorHeap[push.count];
                visible.Append(found.Load(int3(0, 0, 0)).x * globalScale);
            }
        },
    }

    mod dx {
        layout: dx,
        comp: hlsl! {
            struct Light { float3 color; float2 spot; };
            cbuffer Frame { float weights[2]; float after; Light sun; float late; float3x3 basis; float last; };
            StructuredBuffer<Light> lights;
            RWStructuredBuffer<float3> points;
            [numthreads(1, 1, 1)] void main() {}
        },
    }

    mod mixed {
        types: { float4x4: [f32; 16] },
        vert: {
            entry: "VSMain",
            lang: hlsl,
            source: "
                cbuffer Camera : register(b0) { float4x4 viewProj; };
                struct Input { float3 position : POSITION; uint id : SV_VertexID; float2 uv : TEXCOORD0; };
                float4 VSMain(Input input, out float2 uv : TEXCOORD0) : SV_Position {
                    uv = input.uv;
                    return mul(viewProj, float4(input.position, 1));
                }
            ",
        },
        frag: glsl! {
            #version 450
            layout(binding = 0) uniform Camera { mat4 viewProj; };
            layout(location = 0) in vec2 uv;
            layout(location = 0) out vec4 color;
            void main() { color = viewProj * uv.xyxy; }
        },
    }
}

#[test]
fn the_modules_are_valid() {
    validate(&[buffers::COMP, dx::COMP, mixed::VERT, mixed::FRAG]);
}

#[test]
fn constant_buffers_and_globals_are_structs() {
    assert_layout!(buffers::Camera, 112, view_proj: 0, weights: 64, after: 96);
    assert_layout!(buffers::Material, 16, gloss: 0, tint: 4);
    assert_layout!(buffers::Globals, 32, global_tint: 0, global_scale: 16);
    use buffers::bindings::{CAMERA, GLOBALS, MATERIAL};
    assert_eq!([CAMERA, MATERIAL, GLOBALS].map(|it| it.kind), [Kind::UniformBuffer; 3]);
    assert_eq!((MATERIAL.set, MATERIAL.binding, GLOBALS.name), (1, 1, "$Globals"));
}

#[test]
fn a_structured_buffer_is_an_empty_header_and_its_element() {
    assert!(is_same_type::<buffers::LightsElement, buffers::Light>());
    assert_layout!(buffers::Light, 32, color: 0, spot: 16);
    assert!(is_same_type::<buffers::PointsElement, Padded<[f32; 3], 4>>());
    assert!(is_same_type::<buffers::RawElement, u32>());
    assert_eq!((buffers::Lights::TAIL_OFFSET, buffers::Lights::size_for(3)), (0, 96));
}

#[test]
fn counters_and_heaps_are_bindings() {
    use buffers::bindings::{RESOURCE_DESCRIPTOR_HEAP as HEAP, TEXTURES, VISIBLE, VISIBLE_COUNTER};
    assert_eq!((VISIBLE.binding, VISIBLE_COUNTER.binding, VISIBLE_COUNTER.kind), (4, 5, Kind::StorageBuffer));
    assert_layout!(buffers::VisibleCounter, 4, count: 0);
    assert_eq!([HEAP, TEXTURES].map(|it| (it.kind, it.unbounded)), [(Kind::SampledImage, true); 2]);
}

#[test]
fn a_matrix_is_its_columns_unless_it_is_row_major() {
    let push = buffers::Push::default();
    let _: ([[f32; 2]; 3], [Padded<[f32; 3], 4>; 2]) = (push.columns, push.rows);
    assert_layout!(buffers::Push, 64, count: 0, columns: 8, rows: 32);
}

#[test]
fn constants_and_the_workgroup_size() {
    assert_eq!((buffers::constants::MAX_LIGHTS, buffers::WORKGROUP_SIZE), (8u32, [8, 4, 1]));
    assert_eq!(buffers::SpecConstants::default(), buffers::SpecConstants { fast: 1 });
}

#[test]
fn dx_packing_fills_the_ends_of_arrays_structs_and_matrices() {
    let frame = dx::Frame::new([1.0, 2.0], 3.0, dx::LightTrimmed::new([4.0; 3], [5.0; 2]), 6.0, [[7.0; 3]; 3], 8.0);
    let rows = [
        [1., 0., 0., 0.],
        [2., 3., 0., 0.],
        [4., 4., 4., 0.],
        [5., 5., 6., 0.],
        [7., 7., 7., 0.],
        [7., 7., 7., 0.],
        [7., 7., 7., 8.],
    ];
    assert_eq!(floats(&frame), rows.as_flattened());
    assert_layout!(dx::Light, 20, color: 0, spot: 12);
    assert!(is_same_type::<dx::PointsElement, [f32; 3]>());
}

#[test]
fn two_languages_share_a_struct_and_a_binding() {
    assert_eq!(size_of_val(&mixed::Camera { view_proj: [0.0; 16] }), 64);
    assert_eq!(mixed::bindings::CAMERA.stages, Stages::VERTEX | Stages::FRAGMENT);
    assert_eq!((mixed::VERT.stage(), mixed::VERT.entry(), mixed::FRAG.entry()), (Stage::Vertex, c"VSMain", c"main"));
}

#[test]
fn system_values_are_no_part_of_the_vertex() {
    assert_layout!(mixed::Vertex, 20, position: 0, uv: 12);
    assert_eq!((mixed::inputs::UV.location, mixed::inputs::UV.format), (1, Format::R32G32_SFLOAT));
}
