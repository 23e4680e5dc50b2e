//! HLSL features whose values lavapipe cannot show. Each shader must store the same expressions as its twin in GLSL.

use std::collections::{BTreeSet, HashMap};

use shader_core::{Optimize, Options, Shader, Target};
use shader_tests::{compile, disassemble, glslc};

/// What each store writes and where, with every id replaced by its definition and its decorations.
fn stores(words: &[u32]) -> Option<Vec<String>> {
    let listing = disassemble(words)?;
    let (mut meanings, mut stores) = (HashMap::<&str, String>::new(), Vec::new());
    let mut decorations = HashMap::<&str, BTreeSet<String>>::new();
    for line in listing.lines() {
        let spell = |words: &[&str]| -> String {
            words.iter().map(|&word| meanings.get(word).map_or(word, String::as_str)).collect::<Vec<_>>().join(" ")
        };
        match Vec::from_iter(line.split_whitespace())[..] {
            ["OpDecorate", id, ref decoration @ ..] => {
                decorations.entry(id).or_default().insert(decoration.join(" "));
            }
            ["OpStore", ref operands @ ..] => stores.push(spell(operands)),
            // HLSL has `uint` for some built-ins where GLSL has `int`. Only instructions give the sign a meaning.
            [id, "=", "OpTypeInt", width, _] => _ = meanings.insert(id, format!("int{width}")),
            [id, "=", ref definition @ ..] => {
                let meaning = format!("({} {:?})", spell(definition), decorations.remove(id).unwrap_or_default());
                meanings.insert(id, meaning);
            }
            _ => {}
        }
    }
    stores.sort();
    Some(stores)
}

fn options() -> Options {
    let mut options = Options::default();
    (options.optimize, options.target) = (Optimize::Performance, Target::Vulkan1_3);
    options
}

#[track_caller]
fn assert_twins(stage: &str, hlsl: &str, twin: &[u32], store_count: usize) {
    let ours = compile(&format!("a.{stage}.hlsl"), hlsl, options());
    let Some((ours, twin)) = stores(&ours.words).zip(stores(twin)) else { return };
    assert_eq!(ours.len(), store_count);
    assert_eq!(ours, twin);
}

#[track_caller]
fn assert_glslc_twins(stage: &str, hlsl: &str, glsl: &str, store_count: usize) {
    let Some(twin) = glslc(&Shader::from_text(format!("a.{stage}"), glsl, options())) else { return };
    assert_twins(stage, hlsl, &twin.expect("glslc takes the twin"), store_count);
}

#[test]
fn attributes_at_vertices() {
    let hlsl = "
        struct Pixel { nointerpolation float3 color : COLOR; nointerpolation float2 pair[2] : PAIR; uint which : WHICH; };
        float3 corner(float3 color, uint vertex) { return GetAttributeAtVertex(color, vertex); }
        void main(Pixel pixel, float3 weights : SV_Barycentrics,
                  out float3 blend : SV_Target0, out float3 chosen : SV_Target1, out float part : SV_Target2) {
            blend = corner(pixel.color, 2) * weights + pixel.color;
            chosen = GetAttributeAtVertex(pixel.color, pixel.which);
            part = GetAttributeAtVertex(pixel.pair[1].y, 2);
        }";
    let glsl = "#version 460
        #extension GL_EXT_fragment_shader_barycentric : require
        layout(location = 0) pervertexEXT in vec3 color[3];
        layout(location = 1) pervertexEXT in vec2 pair[3][2];
        layout(location = 3) flat in uint which;
        layout(location = 0) out vec3 blend;
        layout(location = 1) out vec3 chosen;
        layout(location = 2) out float part;
        void main() {
            blend = color[2] * gl_BaryCoordEXT + color[0];
            chosen = color[which];
            vec2 last[2] = pair[2];
            part = last[1].y;
        }";
    assert_twins("frag", hlsl, &compile("a.frag", glsl, options()).words, 3);
}

/// Where the centroid lies is up to the device.
#[test]
fn attributes_at_centroids() {
    let hlsl = "float2 main(float2 uv : UV) : SV_Target { return EvaluateAttributeCentroid(uv); }";
    let glsl = "#version 460
        layout(location = 0) in vec2 uv;
        layout(location = 0) out vec2 color;
        void main() { color = interpolateAtCentroid(uv); }";
    assert_twins("frag", hlsl, &compile("a.frag", glsl, options()).words, 1);
}

#[test]
fn partitioned_waves() {
    let hlsl = "
        void main(uint2 key : KEY, float value : VALUE,
                  out uint4 lanes : SV_Target0, out float2 floats : SV_Target1, out uint4 integers : SV_Target2) {
            uint4 mask = WaveMatch(key.x);
            lanes = WaveMatch(key);
            floats = float2(WaveMultiPrefixSum(value, mask), WaveMultiPrefixProduct(value, mask));
            integers = uint4(WaveMultiPrefixSum(key.y, mask), WaveMultiPrefixBitAnd(key.y, mask),
                WaveMultiPrefixBitOr(key.y, mask), WaveMultiPrefixBitXor(key.y, mask));
        }";
    let glsl = "#version 460
        #extension GL_NV_shader_subgroup_partitioned : require
        layout(location = 0) flat in uvec2 keys;
        layout(location = 1) in float value;
        layout(location = 0) out uvec4 lanes;
        layout(location = 1) out vec2 floats;
        layout(location = 2) out uvec4 integers;
        void main() {
            uvec2 key = keys;
            uvec4 mask = subgroupPartitionNV(key.x);
            lanes = subgroupPartitionNV(key.x) & subgroupPartitionNV(key.y);
            floats = vec2(subgroupPartitionedExclusiveAddNV(value, mask), subgroupPartitionedExclusiveMulNV(value, mask));
            integers = uvec4(subgroupPartitionedExclusiveAddNV(key.y, mask), subgroupPartitionedExclusiveAndNV(key.y, mask),
                subgroupPartitionedExclusiveOrNV(key.y, mask), subgroupPartitionedExclusiveXorNV(key.y, mask));
        }";
    assert_glslc_twins("frag", hlsl, glsl, 3);
}

#[test]
fn rasterizer_inputs() {
    let hlsl = "
        void main(uint rate : SV_ShadingRate, uint inner : SV_InnerCoverage, uint viewport : SV_ViewportArrayIndex,
                  out uint2 numbers : SV_Target0, out uint covered : SV_Target1) {
            numbers = uint2(rate, viewport);
            covered = inner;
        }";
    let glsl = "#version 460
        #extension GL_EXT_fragment_shading_rate : require
        #extension GL_NV_conservative_raster_underestimation : require
        layout(location = 0) out ivec2 numbers;
        layout(location = 1) out uint covered;
        void main() {
            numbers = ivec2(gl_ShadingRateEXT, gl_ViewportIndex);
            covered = uint(gl_FragFullyCoveredNV);
        }";
    assert_glslc_twins("frag", hlsl, glsl, 2);
}

#[test]
fn rasterizer_outputs() {
    let hlsl = "
        void main(uint2 given : GIVEN, out uint rate : SV_ShadingRate, out uint viewport : SV_ViewportArrayIndex) {
            rate = given.x;
            viewport = given.y;
        }";
    let glsl = "#version 460
        #extension GL_EXT_fragment_shading_rate : require
        #extension GL_ARB_shader_viewport_layer_array : require
        layout(location = 0) in ivec2 given;
        void main() {
            ivec2 both = given;
            gl_PrimitiveShadingRateEXT = both.x;
            gl_ViewportIndex = both.y;
        }";
    assert_glslc_twins("vert", hlsl, glsl, 2);
}

#[test]
fn blend_sources() {
    let hlsl = "
        void main(float4 color : COLOR, [[vk::location(0), vk::index(0)]] out float4 first : SV_Target0,
                  [[vk::location(0), vk::index(1)]] out float4 second : SV_Target1) {
            first = color;
            second = -color;
        }";
    let glsl = "#version 460
        layout(location = 0) in vec4 color;
        layout(location = 0, index = 0) out vec4 first;
        layout(location = 0, index = 1) out vec4 second;
        void main() { first = color; second = -color; }";
    assert_glslc_twins("frag", hlsl, glsl, 2);
}

#[test]
fn residency() {
    let hlsl = "
        Texture2D<float4> image : register(t0);
        SamplerState filter : register(s1);
        void main(float2 uv : UV, out float4 color : SV_Target0, out uint is_mapped : SV_Target1) {
            uint status;
            color = image.Sample(filter, uv, int2(1, 2), 3.0, status);
            is_mapped = CheckAccessFullyMapped(status);
        }";
    let glsl = "#version 460
        #extension GL_ARB_sparse_texture2 : require
        #extension GL_ARB_sparse_texture_clamp : require
        layout(binding = 0) uniform texture2D image;
        layout(binding = 1) uniform sampler filtering;
        layout(location = 0) in vec2 uv;
        layout(location = 0) out vec4 color;
        layout(location = 1) out uint is_mapped;
        void main() {
            vec4 texel;
            int status = sparseTextureOffsetClampARB(sampler2D(image, filtering), uv, ivec2(1, 2), 3.0, texel);
            color = texel;
            is_mapped = uint(sparseTexelsResidentARB(status));
        }";
    assert_glslc_twins("frag", hlsl, glsl, 2);
}

#[test]
fn clocks() {
    let hlsl = "
        uint2 main() : SV_Target { return uint2(vk::ReadClock(vk::SubgroupScope), vk::ReadClock(vk::DeviceScope)); }";
    let glsl = "#version 460
        #extension GL_ARB_gpu_shader_int64 : require
        #extension GL_ARB_shader_clock : require
        #extension GL_EXT_shader_realtime_clock : require
        layout(location = 0) out uvec2 times;
        void main() { times = uvec2(clockARB(), clockRealtimeEXT()); }";
    assert_glslc_twins("frag", hlsl, glsl, 1);
}
