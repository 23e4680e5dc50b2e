//! Options reach the compiler, from any level.

use shader_core::{BindingClass, BindingShift, DebugInfo, Optimize, Options, SpirvVersion, Target};
use shader_embed::{Stage, include_shader, shader};

use crate::assert_compiles_as;

#[track_caller]
fn assert_value_comp(words: &[u32], size: &str, folder: &str, adjust: impl FnOnce(&mut Options)) {
    assert_compiles_as(words, "value.comp", include_str!("shaders/value.comp"), |options| {
        options.defines.push(("SIZE".into(), size.into()));
        options.include_dirs.push(format!("tests/macros/shaders/{folder}").into());
        adjust(options);
    });
}

#[test]
fn include_shader_gives_a_static_or_a_constant() {
    static PLAIN: &[u32] = include_shader!("tests/macros/shaders/value.comp", define: { SIZE: 8 }, include: ["tests/macros/shaders/outer"]);
    const TUNED: &[u32] = include_shader!(
        concat!(env!("CARGO_MANIFEST_DIR"), "/tests/macros/", "shaders/value.comp"),
        define: { SIZE: 2 * (3 + 1) },
        include: [concat!(env!("CARGO_MANIFEST_DIR"), "/tests/macros/shaders/outer")],
        target: "vulkan1.3",
        spirv: "1.5",
        optimize: size,
        debug: none,
        keep_unused,
    );
    assert_value_comp(PLAIN, "8", "outer", |_| {});
    assert_value_comp(TUNED, "8", "outer", |options| {
        (options.target, options.spirv) = (Target::Vulkan1_3, Some(SpirvVersion::V1_5));
        (options.optimize, options.debug, options.keep_unused) = (Optimize::Size, DebugInfo::None, true);
    });
}

#[test]
fn the_innermost_level_wins() {
    shader! {
        target: "vulkan1.2",
        define: { SIZE: 1 },
        include: ["tests/macros/shaders/outer"],

        mod outer { comp: "tests/macros/shaders/value.comp" }
        mod middle { comp: "tests/macros/shaders/value.comp", define: { SIZE: 2 }, target: vulkan1.0 }
        mod inner {
            define: { SIZE: 2 },
            comp: { path: "tests/macros/shaders/value.comp", define: { SIZE: "3" }, include: ["tests/macros/shaders/inner"] },
        }
    }
    assert_value_comp(outer::COMP.words(), "1", "outer", |options| options.target = Target::Vulkan1_2);
    assert_value_comp(middle::COMP.words(), "2", "outer", |options| options.target = Target::Vulkan1_0);
    assert_value_comp(inner::COMP.words(), "3", "inner", |options| options.target = Target::Vulkan1_2);
    let _: outer::Data = inner::Data::new(1);
}

#[test]
fn defines_take_words_numbers_strings_and_expressions() {
    shader! {
        mod values {
            define: {
                BARE, ON: true, OFF: false, NEGATIVE: -3, TEXT: "ivec2(4, 5).y", CALL: max(6, 7),
                CHOICE: OFF > 0 ? BARE + ON : 9, SMALL: 1.e-3, "TWICE(x)": "((x) * 2)",
            },
            export_defines: [NEGATIVE],
            comp: glsl! {
                #version 450
                const int list[] = int[](BARE, ON, OFF, TEXT, CALL, TWICE(4), CHOICE);
                const float small = SMALL;
                void main() {}
            },
        }
    }
    assert_eq!(values::constants::LIST, [1, 1, 0, 5, 7, 8, 9]);
    assert_eq!((values::constants::NEGATIVE, values::constants::SMALL), (-3, 0.001));
}

#[test]
fn a_second_shader_of_a_stage_has_a_name() {
    shader! {
        mod rays {
            target: "vulkan1.2",
            rgen: { source: "#version 460\n#extension GL_EXT_ray_tracing : require\nvoid main() {}" },
            rmiss: { source: "#version 460\n#extension GL_EXT_ray_tracing : require\nvoid main() {}" },
            rmiss as SHADOW_MISS: {
                source: "#version 460\n#extension GL_EXT_ray_tracing : require\nvoid main() {}",
                entry: "shadow",
            },
        }
    }
    assert_eq!([rays::RGEN, rays::RMISS].map(|shader| shader.stage()), [Stage::RayGeneration, Stage::Miss]);
    assert_eq!((rays::SHADOW_MISS.stage(), rays::SHADOW_MISS.entry()), (Stage::Miss, c"shadow"));
    shader_tests::validate(rays::SHADOW_MISS.words(), Target::Vulkan1_2);
}

#[test]
fn stages_are_numbered_together() {
    shader! {
        mod loose {
            relaxed,
            default_set: 2,
            vert: glsl! {
                #version 330
                uniform mat4 transform;
                in vec4 position;
                out vec2 uv;
                void main() { uv = position.xy; gl_Position = transform * position; }
            },
            frag: glsl! {
                #version 330
                uniform sampler2D image;
                in vec2 uv;
                out vec4 color;
                void main() { color = texture(image, uv); }
            },
        }
    }
    let (uniforms, image) = (loose::bindings::DEFAULT_UNIFORMS, loose::bindings::IMAGE);
    assert_eq!((uniforms.set, image.set, uniforms.binding + image.binding), (2, 2, 1));
    assert_eq!(size_of::<loose::DefaultUniforms>(), 64);
    for shader in [loose::VERT, loose::FRAG] {
        shader_tests::validate(shader.words(), Target::Vulkan1_1);
    }
}

#[test]
fn each_variant_is_the_shader_under_its_defines() {
    shader! {
        variants: { SIZE: [1] },
        mod sized {
            comp: "tests/macros/shaders/value.comp",
            include: ["tests/macros/shaders/outer"],
            variants: { SIZE: [8, 16, 32], exclude: [{ SIZE: 16 }] },
        }
    }
    assert_eq!(sized::Variant::ALL.len(), 2);
    for (variant, size) in sized::Variant::ALL.iter().zip(["8", "32"]) {
        assert_value_comp(variant.shaders()[0].words(), size, "outer", |_| {});
    }
}

#[test]
fn hlsl_options_reach_the_compiler() {
    shader! {
        mod tuned {
            layout: scalar,
            shift: { b: 10, u: 30 },
            enable_16bit,
            hlsl_version: 2018,
            shader_model: "6.2",
            comp: {
                entry: "Scale",
                source: hlsl! {
                    struct Item { half weight; float3 position; };
                    RWStructuredBuffer<Item> items : register(u1);
                    cbuffer Params : register(b2) { float factor; };
                    [numthreads(4, 2, 1)]
                    void Scale(uint3 id : SV_DispatchThreadID) { items[id.x].position *= factor * 1.e-1f; }
                },
            },
        }
    }
    assert_eq!((tuned::bindings::PARAMS.binding, tuned::bindings::ITEMS.binding), (12, 31));
    assert_eq!((size_of::<tuned::Item>(), size_of_val(&tuned::Item::default().weight)), (16, 2));
    assert_eq!((tuned::COMP.entry(), tuned::WORKGROUP_SIZE), (c"Scale", [4, 2, 1]));
    shader_tests::validate(tuned::COMP.words(), Target::Vulkan1_1);
}

#[test]
fn direct3d_conventions_reach_the_compiler_from_a_macro_and_a_build_script() {
    shader! {
        mod ported {
            frag: "tests/macros/shaders/ported.frag.hlsl",
            row_major,
            dx_position_w,
            nan_clamp,
            globals: { binding: 7, set: 2 },
        }
    }
    assert_eq!((ported::bindings::GLOBALS.set, ported::bindings::GLOBALS.binding), (2, 7));
    let _two_rows: [[f32; 4]; 2] = ported::Globals::default().transform;
    assert_compiles_as(ported::FRAG.words(), "ported.frag.hlsl", include_str!("shaders/ported.frag.hlsl"), |options| {
        (options.hlsl.row_major, options.hlsl.dx_position_w, options.nan_clamp) = (true, true, true);
        options.hlsl.globals_binding = Some((2, 7));
    });

    let scratch = shader_tests::Scratch::new("ported");
    let build = shader_build::Build::new().out_dir(scratch.path()).spv_dir(scratch.path());
    let build = build.row_major(true).dx_position_w(true).nan_clamp(true).globals(2, 7);
    build.shader("ported", "tests/macros/shaders/ported.frag.hlsl", |o| o).try_compile().unwrap();
    assert!(std::fs::read(scratch.path().join("ported.spv")).unwrap() == ported::FRAG.bytes());
}

#[test]
fn heaps_and_draw_offsets_reach_the_compiler_from_a_macro_and_a_build_script() {
    shader! {
        mod heaps {
            vert: "tests/macros/shaders/heaps.vert.hlsl",
            dx_vertex_id,
            dx_instance_id,
            unknown_formats,
            auto_shift,
            shift: { u: 20 },
            resource_heap: { set: 1, binding: 3 },
            sampler_heap: { set: 2, binding: 4 },
            counter_heap: { set: 3, binding: 5 },
        }
    }
    assert_eq!(heaps::bindings::TRACE.binding, 20);
    assert_compiles_as(heaps::VERT.words(), "heaps.vert.hlsl", include_str!("shaders/heaps.vert.hlsl"), |options| {
        let hlsl = &mut options.hlsl;
        (hlsl.dx_vertex_id, hlsl.dx_instance_id, hlsl.unknown_formats, hlsl.auto_shift) = (true, true, true, true);
        (hlsl.resource_heap_binding, hlsl.sampler_heap_binding) = (Some((1, 3)), Some((2, 4)));
        hlsl.counter_heap_binding = Some((3, 5));
        options.binding_shifts.push(BindingShift::new(BindingClass::UnorderedAccess, 20));
    });

    let scratch = shader_tests::Scratch::new("heaps");
    let build = shader_build::Build::new().out_dir(scratch.path()).spv_dir(scratch.path());
    let build = build.dx_vertex_id(true).dx_instance_id(true).unknown_formats(true);
    let build = build.auto_shift(true).shift("u", 20);
    let build = build.resource_heap(1, 3).sampler_heap(2, 4).counter_heap(3, 5);
    build.shader("heaps", "tests/macros/shaders/heaps.vert.hlsl", |o| o).try_compile().unwrap();
    assert!(std::fs::read(scratch.path().join("heaps.spv")).unwrap() == heaps::VERT.bytes());
}

#[test]
fn a_build_script_and_a_macro_give_the_same_words() {
    let words = include_shader!(
        "tests/macros/shaders/value.comp",
        define: { SIZE: 8 },
        include: ["tests/macros/shaders/outer"],
        debug: source,
    );
    let scratch = shader_tests::Scratch::new("same-words");
    let build = shader_build::Build::new().out_dir(scratch.path()).spv_dir(scratch.path()).debug("source");
    let build = build.include("tests/macros/shaders/outer");
    build.shader("value", "tests/macros/shaders/value.comp", |o| o.define("SIZE", 8)).try_compile().unwrap();
    let bytes: Vec<u8> = words.iter().flat_map(|word| word.to_le_bytes()).collect();
    assert!(std::fs::read(scratch.path().join("value.spv")).unwrap() == bytes);
}
