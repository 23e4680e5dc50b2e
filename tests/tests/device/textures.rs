//! Texture and image operations. Each texel holds its own x, y, z or layer, and level.

use headless::{Descriptor, Image, Shape, vk};
use shader_core::Stage;
use shader_embed::bytemuck::cast_slice;
use vk::{Format, ImageViewType as Kind};

use crate::run::{Result, Run, numbered};
use crate::sheet::*;

const VEC2: Type = F32.vector(2);
const VEC4: Type = F32.vector(4);
const FLOATS: Format = Format::R32G32B32A32_SFLOAT;

fn depth_at(x: f64, y: f64, layer: f64) -> f64 {
    (x + y + layer + 0.5) / 32.0
}

/// An image with sides of 8. Arrays have 4 layers or 2 cubes.
fn image(run: &Run, kind: Kind, format: Format, levels: u32) -> Result<Image<'_>> {
    let (size, layers) = match kind {
        Kind::TYPE_1D => ([8, 1, 1], 1),
        Kind::TYPE_1D_ARRAY => ([8, 1, 1], 4),
        Kind::TYPE_2D => ([8, 8, 1], 1),
        Kind::TYPE_2D_ARRAY => ([8, 8, 1], 4),
        Kind::TYPE_3D => ([8, 8, 8], 1),
        Kind::CUBE => ([8, 8, 1], 6),
        _ => ([8, 8, 1], 12),
    };
    let (shape, mut words) = (Shape { kind, format, size, layers, levels, samples: 1 }, Vec::new());
    for level in 0..levels {
        let [width, height, depth] = shape.level_size(level);
        for at in 0..width * height * depth * layers {
            let texel @ [x, y, z, _] = [at % width, at / width % height, at / width / height, level];
            match format {
                FLOATS => words.extend(texel.map(|it| (it as f32).to_bits())),
                Format::R32G32B32A32_SINT => words.extend(texel.map(u32::wrapping_neg)),
                Format::D32_SFLOAT => words.push((depth_at(x.into(), y.into(), z.into()) as f32).to_bits()),
                _ => words.extend(texel),
            }
        }
    }
    Ok(run.job.image(shape, cast_slice(&words))?)
}

/// A sheet with all that `shaders/textures.*` declares.
fn textured(run: &Run) -> Result<Sheet<'_>> {
    let job = &run.job;
    let (nearest, blending) = (job.sampler(vk::Filter::NEAREST, None)?, job.sampler(vk::Filter::LINEAR, None)?);
    let less = job.sampler(vk::Filter::NEAREST, Some(vk::CompareOp::LESS))?;
    let kinds = [
        Kind::TYPE_1D,
        Kind::TYPE_1D_ARRAY,
        Kind::TYPE_2D,
        Kind::TYPE_2D_ARRAY,
        Kind::TYPE_3D,
        Kind::CUBE,
        Kind::CUBE_ARRAY,
    ];
    let integers = [(Kind::TYPE_2D, Format::R32G32B32A32_SINT), (Kind::TYPE_2D_ARRAY, Format::R32G32B32A32_UINT)];
    let depths = [Kind::TYPE_2D, Kind::TYPE_2D_ARRAY, Kind::CUBE, Kind::CUBE_ARRAY].map(|it| (it, Format::D32_SFLOAT));
    let textures = kinds.map(|kind| (kind, FLOATS)).into_iter().chain(integers).chain(depths).map(|(kind, format)| {
        let (image, sampler) =
            (image(run, kind, format, 3)?, if format == Format::D32_SFLOAT { less } else { nearest });
        Ok(run.pick(Descriptor::Combined(image, sampler), Descriptor::Texture(image)))
    });
    let texels = job.buffer_of(&Vec::from_iter((0..8).map(|at| [at as f32, 1.0, 2.0, 3.0])))?;
    let others = [nearest, blending, less].map(Descriptor::Sampler).into_iter().chain([
        Descriptor::Texture(image(run, Kind::TYPE_2D, FLOATS, 3)?),
        Descriptor::Texture(image(run, Kind::TYPE_2D, Format::D32_SFLOAT, 3)?),
        Descriptor::UniformTexels(job.texels(texels, FLOATS)?),
    ]);
    let mut sheet = Sheet::new(run);
    sheet.declarations = format!("#include \"textures.{}\"", run.pick("glsl", "hlsl"));
    sheet.bindings = [numbered(1, textures.collect::<Result<Vec<_>>>()?), numbered(2, others)].concat();
    Ok(sheet)
}

type Twin<const N: usize> = fn([f64; 4]) -> [f64; N];

/// Rows on a texel `a` and a level `b`, which their twins get as four numbers.
fn rows<const N: usize>(sheet: &mut Sheet<'_>, result: Type, rows: &[(&str, &str, Twin<N>)]) {
    for &(glsl, hlsl, twin) in rows {
        let operands = [I32.vector(3).within(0, 3), I32.within(0, 1)];
        sheet.whole(result, (glsl, hlsl), operands, move |[a, b]| twin([a[0], a[1], a[2], b[0]]));
    }
}

const FLAT: Twin<4> = |[x, y, _, level]| [x, y, 0.0, level];
const DEEP: Twin<4> = |texel| texel;
/// With the offset (1, -2), in level 0.
const MOVED: Twin<4> = |[x, y, ..]| [x + 1.0, (y + 6.0) % 8.0, 0.0, 0.0];
const BASE: Twin<4> = |[x, y, ..]| [x, y, 0.0, 0.0];

#[rustfmt::skip]
pub fn sampling(run: &Run) -> Result {
    let mut sheet = textured(run)?;
    rows(&mut sheet, VEC4, &[
        ("textureLod(row, at(a, b).x, b)", "row.SampleLevel(nearest, at(a, b).x, b)", |[x, _, _, level]| [x, 0.0, 0.0, level]),
        ("textureLod(rows, vec2(at(a, b).x, a.z), b)", "rows.SampleLevel(nearest, float2(at(a, b).x, a.z), b)",
            |[x, _, z, level]| [x, 0.0, z, level]),
        ("textureLod(square, at(a, b).xy, b)", "square.SampleLevel(nearest, at(a, b).xy, b)", FLAT),
        ("textureLod(squares, vec3(at(a, b).xy, a.z), b)", "squares.SampleLevel(nearest, float3(at(a, b).xy, a.z), b)", DEEP),
        ("textureLod(volume, at(a, b), b)", "volume.SampleLevel(nearest, at(a, b), b)", DEEP),
        ("-textureLod(signed_square, at(a, b).xy, b)", "", FLAT),
        ("textureLod(unsigned_squares, vec3(at(a, b).xy, a.z), b)", "", DEEP),
        // Outside fragment shaders, the level is the first.
        ("texture(square, at(a, 0).xy)", "", BASE),
        ("textureLodOffset(square, at(a, 0).xy, 0, ivec2(1, -2))", "square.SampleLevel(nearest, at(a, 0).xy, 0, int2(1, -2))", MOVED),
        ("textureGrad(square, at(a, b).xy, vec2(slope(b), 0), vec2(0))",
            "square.SampleGrad(nearest, at(a, b).xy, float2(slope(b), 0), 0)", FLAT),
        ("textureGrad(volume, at(a, b), vec3(0), vec3(0, 0, slope(b)))",
            "volume.SampleGrad(nearest, at(a, b), 0, float3(0, 0, slope(b)))", DEEP),
        ("textureGradOffset(square, at(a, 0).xy, vec2(0), vec2(0), ivec2(1, -2))",
            "square.SampleGrad(nearest, at(a, 0).xy, 0, 0, int2(1, -2))", MOVED),
        ("textureProjLod(square, 4 * vec3(at(a, b).xy, 1), b)", "", FLAT),
        ("textureProjLod(square, 4 * vec4(at(a, b).xy, 9, 1), b)", "", FLAT),
        ("textureProjLod(row, 4 * vec4(at(a, b).x, 9, 9, 1), b)", "", |[x, _, _, level]| [x, 0.0, 0.0, level]),
        ("textureProjGrad(volume, 2 * vec4(at(a, b), 1), vec3(slope(b), 0, 0), vec3(0))", "", DEEP),
        ("textureProjLodOffset(square, 2 * vec3(at(a, 0).xy, 1), 0, ivec2(1, -2))", "", MOVED),
        ("sample_whole(square, at(a, 0).xy)", "sample_whole(material(), at(a, 0).xy)", BASE),
        ("sample_parts(bare_square, nearest, at(a, 0).xy)", "float4(bare_square.SampleLevel(nearest, at(a, 0).xy, 0), 0, 0)", BASE),
    ]);
    rows(&mut sheet, VEC2, &[
        ("textureLod(cube, face(a.x + a.y % 3), b).zw", "cube.SampleLevel(nearest, face(a.x + a.y % 3), b).zw",
            |[x, y, _, level]| [x + y % 3.0, level]),
        ("textureLod(cubes, vec4(face(a.x), a.z % 2), b).zw", "cubes.SampleLevel(nearest, float4(face(a.x), a.z % 2), b).zw",
            |[x, _, z, level]| [x + z % 2.0 * 6.0, level]),
    ]);
    sheet.is_exact = false;
    rows(&mut sheet, VEC2, &[
        ("sample_parts(bare_square, blending, corner(a)).xy", "bare_square.SampleLevel(blending, corner(a), 0)",
            |[x, y, ..]| [x + 0.5, y + 0.5]),
    ]);
    sheet.check()
}

/// The four texels from `(x, y)` on, in the order of a gather.
fn footprint(x: f64, y: f64) -> [(f64, f64); 4] {
    [(x, y + 1.0), (x + 1.0, y + 1.0), (x + 1.0, y), (x, y)]
}

#[rustfmt::skip]
pub fn gathers(run: &Run) -> Result {
    let mut sheet = textured(run)?;
    rows(&mut sheet, VEC4, &[
        ("textureGather(square, corner(a))", "square.Gather(nearest, corner(a))", |[x, y, ..]| footprint(x, y).map(|it| it.0)),
        ("textureGather(square, corner(a), 1)", "square.GatherGreen(nearest, corner(a))", |[x, y, ..]| footprint(x, y).map(|it| it.1)),
        ("textureGather(unsigned_squares, vec3(corner(a), a.z), 2)", "unsigned_squares.GatherBlue(nearest, float3(corner(a), a.z))",
            |[_, _, z, _]| [z; 4]),
        ("textureGather(cube, face(a.x), 2)", "cube.GatherBlue(nearest, face(a.x))", |[x, ..]| [x; 4]),
        ("-textureGatherOffset(signed_square, corner(a), ivec2(2, 1), 1)", "-signed_square.GatherGreen(nearest, corner(a), int2(2, 1))",
            |[x, y, ..]| footprint(x, y + 1.0).map(|it| it.1)),
        ("textureGatherOffset(square, corner(a), ivec2(a.z, b))", "square.GatherRed(nearest, corner(a), int2(a.z, b))",
            |[x, y, z, _]| footprint(x + z, y).map(|it| it.0)),
        ("textureGatherOffsets(square, corner(a), ivec2[](ivec2(3, 0), ivec2(0), ivec2(1), ivec2(2, 0)))", "",
            |[x, ..]| [x + 3.0, x, x + 1.0, x + 2.0]),
    ]);
    sheet.check()
}

pub fn depths(run: &Run) -> Result {
    let mut sheet = textured(run)?;
    // Each row is a GLSL call, an HLSL call and the texel that they compare `z` with.
    #[rustfmt::skip]
    let comparisons: [(&str, &str, Twin<3>); 10] = [
        ("textureGrad(depth, vec3(at(a, b).xy, z), vec2(exp2(b) / 8, 0), vec2(0))",
            "depth.SampleCmpGrad(less, at(a, b).xy, z, float2(exp2(b) / 8, 0), 0)", |[x, y, ..]| [x, y, 0.0]),
        ("textureLod(depth, vec3(at(a, b).xy, z), b)", "depth.SampleCmpLevel(less, at(a, b).xy, z, b)", |[x, y, ..]| [x, y, 0.0]),
        ("textureLod(sampler2DShadow(bare_depth, less), vec3(at(a, 0).xy, z), 0)",
            "bare_depth.SampleCmpLevelZero(less, at(a, 0).xy, z)", |[x, y, ..]| [x, y, 0.0]),
        ("textureLodOffset(depth, vec3(at(a, 0).xy, z), 0, ivec2(2, 1))",
            "depth.SampleCmpLevelZero(less, at(a, 0).xy, z, int2(2, 1))", |[x, y, ..]| [x + 2.0, y + 1.0, 0.0]),
        ("textureProjLod(depth, 4 * vec4(at(a, 0).xy, z, 1), 0)", "", |[x, y, ..]| [x, y, 0.0]),
        ("textureGrad(depths, vec4(at(a, 0).xy, a.z, z), vec2(0), vec2(0))",
            "depths.SampleCmpLevelZero(less, float3(at(a, 0).xy, a.z), z)", |[x, y, z, _]| [x, y, z]),
        // In face 4, whose y runs downwards, `face` points at the texel (4, 3).
        ("texture(depth_cube, vec4(face(4), z))", "depth_cube.SampleCmpLevelZero(less, face(4), z)", |_| [4.0, 3.0, 4.0]),
        ("texture(depth_cubes, vec4(face(4), b), z + 0.25 * b)",
            "depth_cubes.SampleCmpLevelZero(less, float4(face(4), b), z + 0.25 * b)", |[.., cube]| [4.0, 3.0, 4.0 - 2.0 * cube]),
        ("textureGather(depth, corner(a), z).y", "depth.GatherCmp(less, corner(a), z).y", |[x, y, ..]| [x + 1.0, y + 1.0, 0.0]),
        ("textureGatherOffset(depths, vec3(corner(a), a.z), z, ivec2(1, 0)).w",
            "depths.GatherCmp(less, float3(corner(a), a.z), z, int2(1, 0)).w", |[x, y, z, _]| [x + 1.0, y, z]),
    ];
    for (glsl, hlsl, twin) in comparisons {
        let text =
            |call: &str| if call.is_empty() { String::new() } else { format!("float z = c / 32.0; r = {call};") };
        let operands = [I32.vector(3).within(0, 3), I32.within(0, 1), I32.within(0, 15)];
        sheet.whole(F32, (text(glsl), text(hlsl)), operands, move |[a, b, c]| {
            let [x, y, layer] = twin([a[0], a[1], a[2], b[0]]);
            [c[0] / 32.0 < depth_at(x, y, layer)]
        });
    }
    sheet.check()
}

fn side(level: f64) -> f64 {
    8.0 / level.exp2()
}

#[rustfmt::skip]
pub fn fetches_and_sizes(run: &Run) -> Result {
    let mut sheet = textured(run)?;
    rows(&mut sheet, VEC4, &[
        ("texelFetch(row, a.x, b)", "row.Load(int2(a.x, b))", |[x, _, _, level]| [x, 0.0, 0.0, level]),
        ("texelFetch(rows, a.xz, b)", "rows.Load(int3(a.xz, b))", |[x, _, z, level]| [x, 0.0, z, level]),
        ("texelFetch(square, a.xy, b)", "square.Load(int3(a.xy, b))", FLAT),
        ("texelFetch(bare_square, a.xy, b)", "square.mips[b][a.xy]", FLAT),
        ("-texelFetch(signed_square, a.xy, 0)", "-signed_square[a.xy]", BASE),
        ("texelFetch(unsigned_squares, a, b)", "unsigned_squares.Load(int4(a, b))", DEEP),
        ("texelFetch(volume, a, b)", "volume.Load(int4(a, b))", DEEP),
        ("texelFetchOffset(square, a.xy, 0, ivec2(1, 2))", "square.Load(int3(a.xy, 0), int2(1, 2))", |[x, y, ..]| [x + 1.0, y + 2.0, 0.0, 0.0]),
        ("texelFetch(texels, a.x)", "texels[a.x]", |[x, ..]| [x, 1.0, 2.0, 3.0]),
        ("vec4(textureSize(volume, b), textureQueryLevels(volume))", "volume.GetDimensions(b, r.x, r.y, r.z, r.w);",
            |[.., level]| [side(level), side(level), side(level), 3.0]),
        ("vec4(textureSize(cubes, b), textureQueryLevels(cubes))", "cubes.GetDimensions(b, r.x, r.y, r.z, r.w);",
            |[.., level]| [side(level), side(level), 2.0, 3.0]),
    ]);
    rows(&mut sheet, U32.vector(3), &[
        ("textureSize(depths, 0)", "depths.GetDimensions(r.x, r.y, r.z);", |_| [8.0, 8.0, 4.0]),
        ("uvec3(textureSize(rows, b), textureQueryLevels(rows))", "rows.GetDimensions(b, r.x, r.y, r.z);", |[.., level]| [side(level), 4.0, 3.0]),
        ("uvec3(textureSize(cube, 0), textureSize(texels))", "cube.GetDimensions(r.x, r.y); texels.GetDimensions(r.z);", |_| [8.0; 3]),
    ]);
    sheet.check()
}

pub fn storage_images(run: &Run) -> Result {
    let mut sheet = Sheet::new(run);
    let images = [
        ("image2D", "RWTexture2D<float4>", "rgba32f", Kind::TYPE_2D, FLOATS),
        ("iimage3D", "RWTexture3D<int4>", "rgba32i", Kind::TYPE_3D, Format::R32G32B32A32_SINT),
        ("uimage2DArray", "RWTexture2DArray<uint4>", "rgba32ui", Kind::TYPE_2D_ARRAY, Format::R32G32B32A32_UINT),
    ];
    let mut descriptors = Vec::new();
    for (at, (glsl, hlsl, qualifier, kind, format)) in images.into_iter().enumerate() {
        let glsl = format!("layout(set = 1, binding = {at}, {qualifier}) coherent uniform {glsl} image{at};\n");
        sheet.declarations +=
            &run.pick(glsl, format!("globallycoherent {hlsl} image{at} : register(u{at}, space1);\n"));
        descriptors.push(Descriptor::StorageImage(image(run, kind, format, 1)?));
    }
    sheet.declarations += run.pick(
        "layout(set = 1, binding = 3, r32f) coherent uniform imageBuffer texels;\n",
        "globallycoherent RWBuffer<float> texels : register(u3, space1);\n",
    );
    // Rows write only to the half of an image that none reads otherwise.
    sheet.declarations += "ivec3 own(uint id) { return ivec3(id % 8u, 4u + id / 8u, 1); }";
    descriptors
        .push(Descriptor::StorageTexels(run.job.texels(run.job.buffer_of(&[0.0_f32; 16])?, Format::R32_SFLOAT)?));
    sheet.bindings = numbered(1, descriptors);
    #[rustfmt::skip]
    rows(&mut sheet, VEC4, &[
        ("imageLoad(image0, a.xy)", "image0[a.xy]", BASE),
        ("-imageLoad(image1, a)", "-image1.Load(a)", |[x, y, z, _]| [x, y, z, 0.0]),
        ("imageLoad(image2, a)", "image2[a]", |[x, y, z, _]| [x, y, z, 0.0]),
        ("vec4(imageSize(image2), imageSize(texels))", "uint4 s; image2.GetDimensions(s.x, s.y, s.z); texels.GetDimensions(s.w); r = s;",
            |_| [8.0, 8.0, 4.0, 16.0]),
        ("imageStore(image0, own(id).xy, vec4(a, b)); r = imageLoad(image0, own(id).xy);",
            "image0[own(id).xy] = float4(a, b); r = image0[own(id).xy];", DEEP),
        ("imageStore(image1, own(id), ivec4(a, b)); r = imageLoad(image1, own(id)); imageStore(image1, own(id), ivec4(5)); r += imageLoad(image1, own(id));",
            "image1[own(id)] = int4(a, b); image1[own(id)] += 5; r = image1[own(id)];", |texel| texel.map(|it| it + 5.0)),
        ("imageStore(texels, int(id), vec4(a.x)); r = imageLoad(texels, int(id)).xxxx;", "texels[id] = a.x; r = texels[id];", |[x, ..]| [x; 4]),
    ]);
    sheet.check()
}

pub fn implicit_levels(run: &Run) -> Result {
    let mut sheet = textured(run)?;
    sheet.stage = Stage::Fragment;
    // The twins get the pixel, and the level that `slope(b)` selects.
    #[rustfmt::skip]
    let samples: [(&str, &str, Twin<4>); 8] = [
        ("texture(square, pixel * slope(b))", "square.Sample(nearest, pixel * slope(b))", FLAT),
        ("texture(squares, vec3(pixel * slope(b), 2))", "squares.Sample(nearest, float3(pixel * slope(b), 2))", |[x, y, _, level]| [x, y, 2.0, level]),
        ("texture(square, pixel / 8, 1)", "square.SampleBias(nearest, pixel / 8, 1)", |[x, y, ..]| [(x / 2.0).floor(), (y / 2.0).floor(), 0.0, 1.0]),
        ("textureOffset(square, pixel / 8, ivec2(1, -2))", "square.Sample(nearest, pixel / 8, int2(1, -2))", MOVED),
        ("textureProj(square, vec3(pixel * slope(b), 1) * 3)", "", FLAT),
        ("textureQueryLod(square, pixel * slope(b)).xyxy",
            "float2(square.CalculateLevelOfDetail(nearest, pixel * slope(b)), square.CalculateLevelOfDetailUnclamped(nearest, pixel * slope(b))).xyxy",
            |[.., level]| [level; 4]),
        ("texture(depth, vec3(pixel / 8, 0.1), -1).xxxx", "depth.SampleCmpBias(less, pixel / 8, 0.1, -1)", |[x, y, ..]| [f64::from(0.1 < depth_at(x, y, 0.0)); 4]),
        ("texture(depth, vec3(pixel / 8, 0.1)).xxxx", "depth.SampleCmp(less, pixel / 8, 0.1)", |[x, y, ..]| [f64::from(0.1 < depth_at(x, y, 0.0)); 4]),
    ];
    for (glsl, hlsl, twin) in samples {
        for level in [0.0, 1.0] {
            let text = |call: &str| call.replace("slope(b)", &format!("slope({level})"));
            let twin =
                move |[id]: [Vec<f64>; 1]| twin([id[0] % SIDE as f64, (id[0] / SIDE as f64).floor(), 0.0, level]);
            sheet.whole(VEC4, (text(glsl), text(hlsl)), [INVOCATION], twin);
        }
    }
    for (glsl, hlsl, step) in [("dFdxFine(a)", "ddx_fine(a)", 1), ("dFdyFine(a)", "ddy_fine(a)", SIDE)] {
        sheet.across(VEC2, (glsl, hlsl), [VEC2.any()], move |id, [a]| a[id | step].float() - a[id & !step].float());
    }
    let ramp = "float v = 3.0 * pixel.x - 5.0 * pixel.y;";
    let glsl = format!("{ramp} r = vec4(dFdx(v), dFdy(v), dFdxCoarse(v), fwidth(v));");
    let hlsl = format!("{ramp} r = float4(ddx(v), ddy(v), ddx_coarse(v), fwidth(v));");
    sheet.whole(VEC4, (glsl, hlsl), [], |[]| [3.0, -5.0, 3.0, 8.0]);
    sheet.check()
}
