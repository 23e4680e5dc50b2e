//! The macros, which wrap the procedural ones to tell them the path of this crate.

/// Compiles one shader, and gives its SPIR-V as a `&'static [u32]`.
///
/// The path starts at the crate's `Cargo.toml`. The options are those of [`shader!`] that concern the compiler.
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
/// The stage keys are `vert tesc tese geom frag comp task mesh rgen rint rahit rchit rmiss rcall`. An option may stand
/// at the top, in a module, or in a stage's `{ path: "…", … }`; the innermost wins. `docs/macros.md` lists the options,
/// and `docs/generated-types.md` what a module holds.
#[macro_export]
macro_rules! shader {
    ($($input:tt)*) => {
        $crate::__private::shader! { $crate; $($input)* }
    };
}
