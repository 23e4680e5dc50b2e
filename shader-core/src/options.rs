//! What a caller can ask of the compiler for one shader.

use std::path::PathBuf;

use crate::{SpirvVersion, Stage, Target};

/// How to compile one shader. The defaults are those of the macros.
///
/// ```
/// use shader_core::{BindingClass, BindingShift, Optimize, Options, Stage, Target};
///
/// let mut options = Options::default();
/// options.target = Target::Vulkan1_3;
/// options.optimize = Optimize::Performance;
/// options.defines.push(("MAX_LIGHTS".into(), "8".into()));
/// // What DXC calls `-T ps_6_6 -E PSMain -fvk-t-shift 100 all`.
/// (options.stage, options.hlsl.shader_model) = (Some(Stage::Fragment), Some((6, 6)));
/// options.entry = Some("PSMain".into());
/// options.binding_shifts.push(BindingShift::new(BindingClass::Texture, 100));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Options {
    /// The stage. Left open, it comes from the source, else from the file's name.
    pub stage: Option<Stage>,
    /// The language. Left open, a file ending in `.hlsl` is HLSL and any other is GLSL.
    pub language: Option<Language>,
    /// The name of the entry point; `main` if left open.
    pub entry: Option<String>,
    /// The API that will load the module.
    pub target: Target,
    /// The version of SPIR-V, if not [the target's own](Target::spirv).
    pub spirv: Option<SpirvVersion>,
    /// Macros, as name and replacement text. A later one replaces an earlier one of the same name.
    pub defines: Vec<(String, String)>,
    /// Folders that `#include` searches, in order.
    pub include_dirs: Vec<PathBuf>,
    /// What the optimiser aims for.
    pub optimize: Optimize,
    /// How much the module says about its source.
    pub debug: DebugInfo,
    /// What becomes of warnings.
    pub warnings: Warnings,
    /// Keep unused resources, push blocks and specialization constants in the module.
    pub keep_unused: bool,
    /// Number the resources that name no binding.
    pub auto_bind_resources: bool,
    /// Number the inputs and outputs that name no location.
    pub auto_map_locations: bool,
    /// Take OpenGL-style GLSL for Vulkan. Implies both kinds of numbering.
    pub relaxed: bool,
    /// The descriptor set of resources that name none.
    pub default_set: u32,
    /// What a mismatch between this stage and the others of its pipeline is.
    pub link: Link,
    /// Offsets added to binding numbers.
    pub binding_shifts: Vec<BindingShift>,
    /// Negate the y of the position that the shader writes.
    pub invert_y: bool,
    /// Make `min`, `max` and `clamp` pass over an operand that is NaN, where the result is otherwise undefined.
    pub nan_clamp: bool,
    /// Macros whose values join the interface's constants. A trailing `*` matches any ending.
    pub export_defines: Vec<String>,
    /// The GLSL version to use whatever `#version` says, as in `450` or `310es`.
    pub glsl_version: Option<String>,
    /// What only HLSL has.
    pub hlsl: HlslOptions,
}

impl Options {
    pub(crate) fn spirv_version(&self) -> SpirvVersion {
        self.spirv.unwrap_or(self.target.spirv())
    }
}

/// A shading language.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Language {
    /// GLSL and GLSL ES.
    Glsl,
    /// HLSL, as DXC compiles it for Vulkan.
    Hlsl,
}

/// What the optimiser aims for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Optimize {
    /// Only what a valid module needs.
    #[default]
    None,
    /// Few bytes.
    Size,
    /// Few instructions run.
    Performance,
}

/// How much a module says about its source.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DebugInfo {
    /// Nothing.
    None,
    /// The names of variables, functions and types.
    #[default]
    Names,
    /// Names, source text, lines and scopes.
    Source,
}

/// What becomes of warnings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Warnings {
    /// They are reported.
    #[default]
    Warn,
    /// They are errors.
    Deny,
    /// They are dropped.
    Allow,
}

/// What a mismatch between the stages of a pipeline is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Link {
    /// An error.
    #[default]
    Error,
    /// A warning.
    Warn,
    /// Not looked for.
    Off,
}

/// An offset added to the binding numbers of one class of resources.
///
/// ```
/// use shader_core::{BindingClass, BindingShift, Options};
///
/// // What DXC calls `-fvk-s-shift 200 1`.
/// let mut samplers = BindingShift::new(BindingClass::Sampler, 200);
/// samplers.set = Some(1);
/// let mut options = Options::default();
/// options.binding_shifts.push(samplers);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct BindingShift {
    /// The resources that move.
    pub class: BindingClass,
    /// The only descriptor set in which they move, or all.
    pub set: Option<u32>,
    /// How far they move.
    pub amount: u32,
}

impl BindingShift {
    /// Moves `class` by `amount` in every set.
    pub fn new(class: BindingClass, amount: u32) -> Self {
        Self { class, set: None, amount }
    }
}

/// Resources that are numbered together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BindingClass {
    /// Uniform buffers; HLSL's `b` registers.
    UniformBuffer,
    /// Sampled images, alone or combined; HLSL's `t` registers.
    Texture,
    /// Samplers; HLSL's `s` registers.
    Sampler,
    /// HLSL's `u` registers.
    UnorderedAccess,
    /// GLSL's storage images.
    Image,
    /// GLSL's storage buffers.
    StorageBuffer,
}

/// The options that only HLSL has.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct HlslOptions {
    /// The year of the language; 2021 if left open.
    pub version: Option<u32>,
    /// The shader model, as major and minor number.
    pub shader_model: Option<(u8, u8)>,
    /// How buffers are laid out, if not as DXC does by default.
    pub layout: Option<HlslLayout>,
    /// Make `half` and the `min16` types 16 bits wide, and allow `float16_t` and its kin.
    pub enable_16bit: bool,
    /// Matrices that say nothing else are `row_major`.
    pub row_major: bool,
    /// `SV_Position.w` in a pixel shader is w, as in Direct3D, and not its reciprocal.
    pub dx_position_w: bool,
    /// `SV_VertexID` leaves out the draw's first vertex, as in Direct3D.
    pub dx_vertex_id: bool,
    /// `SV_InstanceID` leaves out the draw's first instance, as in Direct3D.
    pub dx_instance_id: bool,
    /// A storage image or a texel buffer has no format unless `vk::image_format` names one.
    pub unknown_formats: bool,
    /// [Shifts](Options::binding_shifts) also move the resources that name no register.
    pub auto_shift: bool,
    /// The set and the binding of `$Globals`.
    pub globals_binding: Option<(u32, u32)>,
    /// The set and the binding of `ResourceDescriptorHeap`.
    pub resource_heap_binding: Option<(u32, u32)>,
    /// The set and the binding of `SamplerDescriptorHeap`.
    pub sampler_heap_binding: Option<(u32, u32)>,
    /// The set and the binding of the counters of the buffers in `ResourceDescriptorHeap`.
    pub counter_heap_binding: Option<(u32, u32)>,
    /// A register such as `t4`, with the set and the binding that it gets.
    pub register_bindings: Vec<(String, u32, u32)>,
}

/// The rules by which HLSL's buffers are laid out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum HlslLayout {
    /// Direct3D's packing.
    Dx,
    /// std140 for constant buffers and std430 for the others.
    Gl,
    /// Every member aligned to its scalar.
    Scalar,
}
