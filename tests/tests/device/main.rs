//! Shaders in both languages run on the Vulkan device, and their results are compared with values computed in Rust.
//!
//! Each test runs as `name[language]`, and again with `@performance` and `@size`. See `docs/testing.md`.

mod run;
mod sheet;

mod arithmetic;
mod atomics;
mod builtins;
mod compute;
mod conversions;
mod flow;
mod graphics;
mod hlsl;
mod hlsl_stages;
mod majorness;
mod matrices;
mod packing;
mod rays;
mod subgroups;
mod textures;

use std::process::ExitCode;

use libtest_mimic::{Arguments, Trial};
use run::{Result, Run};
use shader_core::{Language, Optimize, Target};

type Test = (&'static str, fn(&Run) -> Result);

macro_rules! tests {
    ($($module:ident: $($test:ident)*;)*) => {
        &[$($((concat!(stringify!($module), "::", stringify!($test)), $module::$test),)*)*]
    };
}

const TESTS: &[Test] = tests! {
    arithmetic: integers_8 integers_16 integers_32 integers_64 floats booleans;
    conversions: explicit implicit swizzles_and_constructors;
    packing: bit_casts normalized integers;
    builtins: elementary common geometric bits;
    flow: branches_and_loops evaluation_order aliasing;
    matrices: products elements inverses;
    majorness: loads_and_stores;
    textures: sampling gathers depths fetches_and_sizes storage_images implicit_levels;
    atomics: returned_values contention;
    subgroups: arithmetic shuffles votes divergence;
    compute: workgroups specialization addresses descriptor_arrays;
    graphics: interpolation fragment_tests samples views tessellation geometry meshes;
    rays: pipeline queries;
};

const HLSL_TESTS: &[Test] = tests! {
    hlsl: objects buffer_objects heaps combined_textures varying_offsets sample_positions;
    hlsl_stages: ordered_views evaluated_inputs helper_lanes stencil_references draw_numbers glslang_forms mesh_parts factors;
    hlsl_stages: conservative_depths point_sizes direct3d_positions direct3d_draw_numbers multisampled_views;
    rays: ended_searches;
};

/// The targets differ too, since much is said otherwise in each version of SPIR-V.
const LEVELS: [(&str, Optimize, Target); 3] = [
    ("", Optimize::None, Target::Vulkan1_1),
    ("@performance", Optimize::Performance, Target::Vulkan1_3),
    ("@size", Optimize::Size, Target::Vulkan1_2),
];

fn main() -> ExitCode {
    let mut trials = Vec::new();
    for (language_name, language, own_tests) in
        [("glsl", Language::Glsl, &[][..]), ("hlsl", Language::Hlsl, HLSL_TESTS)]
    {
        for &(test_name, test) in TESTS.iter().chain(own_tests) {
            for (suffix, optimize, target) in LEVELS {
                let name = format!("{test_name}[{language_name}]{suffix}");
                trials.push(Trial::test(name.clone(), move || {
                    let Some(gpu) = shader_tests::gpu() else { return Ok(()) };
                    Ok(Run { name, language, optimize, target, job: gpu.job(), gpu }.judge(test)?)
                }));
            }
        }
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}
