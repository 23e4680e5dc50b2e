//! The macros, which wrap the procedural ones to tell them the path of this crate.

/// Compiles one shader, and gives its SPIR-V as a `&'static [u32]`.
///
/// The path starts at the crate's `Cargo.toml`. The options are those of `shader!` that concern the compiler.
/// Editing any file that was read rebuilds the crate.
///
/// ```
/// use shader_embed::include_shader;
///
/// static FRAG: &[u32] = include_shader!("examples/shaders/scene.frag", define: { AMBIENT: 0.2 });
/// assert_eq!(FRAG[0], 0x0723_0203);
/// ```
#[macro_export]
macro_rules! include_shader {
    ($($input:tt)*) => {
        $crate::__private::include_shader! { $crate; $($input)* }
    };
}

/// Compiles and links pipelines, and makes a module of each: its SPIR-V, its structs, its bindings and its locations.
///
/// ```
/// shader_embed::shader! {
///     target: "vulkan1.3",
///
///     /// A lit mesh.
///     pub mod scene {
///         vert: "examples/shaders/scene.vert",
///         frag: "examples/shaders/scene.frag",
///     }
///
///     mod double {
///         comp: glsl! {
///             #version 450
///             layout(local_size_x = 64) in;
///             layout(binding = 0) buffer Data { uint values[]; } data;
///             void main() { data.values[gl_GlobalInvocationID.x] *= 2; }
///         },
///     }
/// }
///
/// let camera = scene::Camera { eye: [0.0, 1.0, 5.0], ..Default::default() };
/// assert_eq!(shader_embed::bytemuck::bytes_of(&camera).len(), 80);
/// assert_eq!(scene::bindings::CAMERA.binding, 1);
/// assert_eq!(double::WORKGROUP_SIZE, [64, 1, 1]);
/// ```
///
/// The stage keys are `vert tesc tese geom frag comp task mesh rgen rint rahit rchit rmiss rcall`, and a second shader
/// of one stage needs a name: `rmiss as SHADOW_MISS: "…"`. A shader is a path from the crate's `Cargo.toml`,
/// `glsl! { … }`, `hlsl! { … }`, or with options of its own `{ path: "…", … }` or `{ source: r"…", … }`.
///
/// An option may stand at the top, in a module or in a shader's braces. The innermost wins, and lists add up.
///
/// | option | values |
/// | --- | --- |
/// | `stage`, `lang`, `entry` | `frag`; `glsl` or `hlsl`; `"main"` |
/// | `target` | `"vulkan1.0"` to `"vulkan1.4"`, or `"opengl4.5"`; by default `"vulkan1.1"` |
/// | `spirv` | `"1.0"` to `"1.6"` |
/// | `define`, `include` | `{ A: 1, B: "vec3(1)", C }`; `["shaders/lib"]` |
/// | `optimize` | `none` (default), `size`, `performance` |
/// | `debug` | `none`, `names` (default), `source` |
/// | `warnings` | `warn` (default), `deny`, `allow` |
/// | `keep_unused`, `auto_bind`, `relaxed`, `invert_y`, `nan_clamp`, `reload` | `true`, `false`, or the name alone |
/// | `default_set` | a number |
/// | `layout`, `shift` | for HLSL: `dx`, `gl` or `scalar`; `{ b: 0, t: 100, s: 200, u: 300 }` |
/// | `hlsl_version`, `shader_model` | `2018` or `2021` (default); `"6.0"` to `"6.8"` |
/// | `enable_16bit`, `row_major`, `unknown_formats`, `auto_shift` | for HLSL: flags too |
/// | `dx_position_w`, `dx_vertex_id`, `dx_instance_id` | for HLSL: flags that give system values Direct3D's meaning |
/// | `globals`, `resource_heap`, `sampler_heap`, `counter_heap` | for HLSL: `{ set: 1, binding: 0 }` |
/// | `link` | `error` (default), `warn`, `off` |
/// | `derive`, `types`, `rename` | `[Hash]`; `{ vec3: glam::Vec3 }`; `{ UBO: Scene }` |
/// | `bindings`, `vertex_formats` | `{ camera: dynamic }`; `{ inColor: unorm8x4 }` |
/// | `export_defines` | `[MAX_LIGHTS, "TILE_*"]` |
/// | `variants` | `{ SHADOWS: [false, true], TAPS: [4, 9], exclude: [{ SHADOWS: false, TAPS: 9 }] }` |
///
/// In the repository, `docs/macros.md` explains each option and `docs/generated-types.md` what a module holds.
#[macro_export]
macro_rules! shader {
    ($($input:tt)*) => {
        $crate::__private::shader! { $crate; $($input)* }
    };
}
