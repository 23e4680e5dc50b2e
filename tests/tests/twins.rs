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
fn assert_twins(hlsl: &str, twin: &[u32], store_count: usize) {
    let Some((ours, twin)) = stores(&compile("a.frag.hlsl", hlsl, options()).words).zip(stores(twin)) else { return };
    assert_eq!(ours.len(), store_count);
    assert_eq!(ours, twin);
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
    assert_twins(hlsl, &compile("a.frag", glsl, options()).words, 3);
}

/// Where the centroid lies is up to the device.
#[test]
fn attributes_at_centroids() {
    let hlsl = "float2 main(float2 uv : UV) : SV_Target { return EvaluateAttributeCentroid(uv); }";
    let glsl = "#version 460
        layout(location = 0) in vec2 uv;
        layout(location = 0) out vec2 color;
        void main() { color = interpolateAtCentroid(uv); }";
    assert_twins(hlsl, &compile("a.frag", glsl, options()).words, 1);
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
    // Only glslc has this extension.
    let Some(twin) = glslc(&Shader::from_text("a.frag", glsl, options())) else { return };
    assert_twins(hlsl, &twin.expect("glslc takes the twin"), 3);
}
