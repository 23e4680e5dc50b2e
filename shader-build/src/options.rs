//! A method for each option of the macros.

use shader_core::embed::{Setting, Variants};

/// Options for some of the shaders, which win over those of the whole [`Build`](crate::Build).
///
/// Each method is the option of `shader!` with the same name, and takes the same words. A wrong value is reported
/// along with the errors in shaders.
///
/// ```
/// let build = shader_build::Build::new().dir("shaders").files("post/**", |o| o.optimize("size").define("TAPS", 9));
/// ```
#[derive(Clone, Debug, Default)]
#[must_use = "each method returns the changed options"]
pub struct Options {
    pub(crate) settings: Vec<Setting>,
    pub(crate) variants: Variants,
}

/// The example in the documentation of a method, from calls on a build of a folder.
macro_rules! example {
    ($calls:literal) => {
        concat!(
            "\n```no_run\n# let build = shader_build::Build::new().dir(\"shaders\");\nbuild",
            $calls,
            ".compile();\n```"
        )
    };
}

/// Defines the methods, for a type with `fn options(&mut self) -> &mut Options`.
macro_rules! option_methods {
    () => {
        fn set(mut self, name: &'static str, key: &str, value: impl std::fmt::Display) -> Self {
            self.options().settings.push(shader_core::embed::Setting::new(name, key, value.to_string()));
            self
        }

        /// The stage, such as `"frag"`. A file that is given one is a shader whatever its name.
        #[doc = $crate::options::example!(r#".files("**/*.ps", |o| o.stage("frag"))"#)]
        pub fn stage(self, stage: &str) -> Self {
            self.set("stage", "", stage)
        }

        /// `"glsl"` or `"hlsl"`. Otherwise only a file ending in `.hlsl` is HLSL.
        #[doc = $crate::options::example!(r#".files("**/*.fx", |o| o.lang("hlsl"))"#)]
        pub fn lang(self, language: &str) -> Self {
            self.set("lang", "", language)
        }

        /// The name of the entry point, if not `main`.
        #[doc = $crate::options::example!(r#".files("lit.hlsl", |o| o.stage("frag").entry("PSMain"))"#)]
        pub fn entry(self, name: &str) -> Self {
            self.set("entry", "", name)
        }

        /// `"vulkan1.0"` to `"vulkan1.4"`, or `"opengl4.5"`. The default is `"vulkan1.1"`.
        #[doc = $crate::options::example!(r#".target("vulkan1.3")"#)]
        pub fn target(self, target: &str) -> Self {
            self.set("target", "", target)
        }

        /// The version of SPIR-V, `"1.0"` to `"1.6"`, if not the target's own.
        #[doc = $crate::options::example!(r#".spirv("1.4")"#)]
        pub fn spirv(self, version: &str) -> Self {
            self.set("spirv", "", version)
        }

        /// Defines a macro. `true` and `false` become 1 and 0, which is what `#if` needs.
        #[doc = $crate::options::example!(r#".define("TAPS", 9).define("SHADOWS", true).define("TINT", "vec3(1)")"#)]
        pub fn define(self, name: &str, value: impl std::fmt::Display) -> Self {
            self.set("define", name, shader_core::embed::define_value(&value.to_string()))
        }

        /// Adds a folder, relative to `Cargo.toml`, to those that `#include` searches.
        #[doc = $crate::options::example!(r#".include("../engine/shaders")"#)]
        pub fn include(self, folder: impl AsRef<std::path::Path>) -> Self {
            self.set("include", "", folder.as_ref().display())
        }

        /// `"none"` (the default), `"size"` or `"performance"`.
        #[doc = $crate::options::example!(r#".optimize("performance")"#)]
        pub fn optimize(self, aim: &str) -> Self {
            self.set("optimize", "", aim)
        }

        /// What a module says about its source: `"none"`, `"names"` (the default) or `"source"`.
        #[doc = $crate::options::example!(r#".debug("source")"#)]
        pub fn debug(self, level: &str) -> Self {
            self.set("debug", "", level)
        }

        /// `"warn"` (the default), `"deny"` or `"allow"`.
        #[doc = $crate::options::example!(r#".warnings("deny")"#)]
        pub fn warnings(self, level: &str) -> Self {
            self.set("warnings", "", level)
        }

        /// Keeps unused resources, push blocks and specialization constants in the SPIR-V.
        #[doc = $crate::options::example!(".keep_unused(true)")]
        pub fn keep_unused(self, on: bool) -> Self {
            self.set("keep_unused", "", on)
        }

        /// Numbers the resources and locations that the source leaves open, across a whole pipeline.
        #[doc = $crate::options::example!(".auto_bind(true)")]
        pub fn auto_bind(self, on: bool) -> Self {
            self.set("auto_bind", "", on)
        }

        /// Takes OpenGL-style GLSL, whose loose uniforms go into one block. Implies `auto_bind`.
        #[doc = $crate::options::example!(r#".files("legacy/**", |o| o.relaxed(true))"#)]
        pub fn relaxed(self, on: bool) -> Self {
            self.set("relaxed", "", on)
        }

        /// The descriptor set of resources that name none.
        #[doc = $crate::options::example!(".auto_bind(true).default_set(1)")]
        pub fn default_set(self, set: u32) -> Self {
            self.set("default_set", "", set)
        }

        /// How HLSL's buffers are laid out: `"dx"`, `"gl"` or `"scalar"`.
        #[doc = $crate::options::example!(r#".layout("scalar")"#)]
        pub fn layout(self, rules: &str) -> Self {
            self.set("layout", "", rules)
        }

        /// Adds `amount` to the bindings of HLSL's registers of one class: `"b"`, `"t"`, `"s"` or `"u"`.
        #[doc = $crate::options::example!(r#".shift("t", 100).shift("s", 200)"#)]
        pub fn shift(self, class: &str, amount: u32) -> Self {
            self.set("shift", class, amount)
        }

        /// 2018 or 2021 (the default).
        #[doc = $crate::options::example!(".hlsl_version(2018)")]
        pub fn hlsl_version(self, year: u32) -> Self {
            self.set("hlsl_version", "", year)
        }

        /// HLSL's shader model, `"6.0"` to `"6.8"`.
        #[doc = $crate::options::example!(r#".shader_model("6.6")"#)]
        pub fn shader_model(self, model: &str) -> Self {
            self.set("shader_model", "", model)
        }

        /// Makes HLSL's `half` and `min16` types 16 bits wide.
        #[doc = $crate::options::example!(".enable_16bit(true)")]
        pub fn enable_16bit(self, on: bool) -> Self {
            self.set("enable_16bit", "", on)
        }

        /// Makes HLSL's matrices `row_major` unless they say otherwise.
        #[doc = $crate::options::example!(".row_major(true)")]
        pub fn row_major(self, on: bool) -> Self {
            self.set("row_major", "", on)
        }

        /// Makes `SV_Position.w` in a pixel shader w, as in Direct3D, and not its reciprocal.
        #[doc = $crate::options::example!(".dx_position_w(true)")]
        pub fn dx_position_w(self, on: bool) -> Self {
            self.set("dx_position_w", "", on)
        }

        /// Makes `SV_VertexID` leave out the draw's first vertex, as in Direct3D.
        #[doc = $crate::options::example!(".dx_vertex_id(true)")]
        pub fn dx_vertex_id(self, on: bool) -> Self {
            self.set("dx_vertex_id", "", on)
        }

        /// Makes `SV_InstanceID` leave out the draw's first instance, as in Direct3D.
        #[doc = $crate::options::example!(".dx_instance_id(true)")]
        pub fn dx_instance_id(self, on: bool) -> Self {
            self.set("dx_instance_id", "", on)
        }

        /// Gives HLSL's storage images and texel buffers no format unless `vk::image_format` names one.
        #[doc = $crate::options::example!(".unknown_formats(true)")]
        pub fn unknown_formats(self, on: bool) -> Self {
            self.set("unknown_formats", "", on)
        }

        /// Makes `shift` also move the resources that name no register.
        #[doc = $crate::options::example!(".auto_shift(true)")]
        pub fn auto_shift(self, on: bool) -> Self {
            self.set("auto_shift", "", on)
        }

        /// The set and the binding of HLSL's `$Globals`.
        #[doc = $crate::options::example!(".globals(1, 0)")]
        pub fn globals(self, set: u32, binding: u32) -> Self {
            self.set("globals", "set", set).set("globals", "binding", binding)
        }

        /// The set and the binding of `ResourceDescriptorHeap`.
        #[doc = $crate::options::example!(".resource_heap(1, 0)")]
        pub fn resource_heap(self, set: u32, binding: u32) -> Self {
            self.set("resource_heap", "set", set).set("resource_heap", "binding", binding)
        }

        /// The set and the binding of `SamplerDescriptorHeap`.
        #[doc = $crate::options::example!(".sampler_heap(1, 1)")]
        pub fn sampler_heap(self, set: u32, binding: u32) -> Self {
            self.set("sampler_heap", "set", set).set("sampler_heap", "binding", binding)
        }

        /// The set and the binding of the counters of the buffers in `ResourceDescriptorHeap`.
        #[doc = $crate::options::example!(".counter_heap(1, 2)")]
        pub fn counter_heap(self, set: u32, binding: u32) -> Self {
            self.set("counter_heap", "set", set).set("counter_heap", "binding", binding)
        }

        /// Negates the y of the position that the shader writes.
        #[doc = $crate::options::example!(r#".files("**/*.vert.hlsl", |o| o.invert_y(true))"#)]
        pub fn invert_y(self, on: bool) -> Self {
            self.set("invert_y", "", on)
        }

        /// Makes `min`, `max` and `clamp` pass over an operand that is NaN, where the result is otherwise undefined.
        #[doc = $crate::options::example!(".nan_clamp(true)")]
        pub fn nan_clamp(self, on: bool) -> Self {
            self.set("nan_clamp", "", on)
        }

        /// What a mismatch between the stages of a pipeline is: `"error"` (the default), `"warn"` or `"off"`.
        #[doc = $crate::options::example!(r#".link("warn")"#)]
        pub fn link(self, level: &str) -> Self {
            self.set("link", "", level)
        }

        /// Says what the source cannot about a resource or a set.
        #[doc = $crate::options::example!(r#".bindings("camera", "dynamic").bindings("textures", "count: 1024, partially_bound")"#)]
        pub fn bindings(self, resource_or_set: &str, settings: &str) -> Self {
            self.set("bindings", resource_or_set, settings)
        }

        /// Adds a derive macro, such as `"serde::Serialize"`, to every struct.
        #[doc = $crate::options::example!(r#".derive("serde::Serialize")"#)]
        pub fn derive(self, path: &str) -> Self {
            self.set("derive", "", path)
        }

        /// Adds a derive macro to one struct.
        #[doc = $crate::options::example!(r#".derive_for("Light", "serde::Serialize")"#)]
        pub fn derive_for(self, name: &str, path: &str) -> Self {
            self.set("derive", name, path)
        }

        /// Uses a Rust type of yours for a shader type, a struct or a field.
        #[doc = $crate::options::example!(r#".types("vec3", "glam::Vec3").types("Light", "crate::Light")"#)]
        pub fn types(self, shader_type: &str, rust_type: &str) -> Self {
            self.set("types", shader_type, rust_type)
        }

        /// Gives a generated item or field another name.
        #[doc = $crate::options::example!(r#".rename("UBO", "Scene")"#)]
        pub fn rename(self, from: &str, to: &str) -> Self {
            self.set("rename", from, to)
        }

        /// Packs a vertex input or moves it to another buffer.
        #[doc = $crate::options::example!(r#".vertex_formats("inColor", "unorm8x4, instance")"#)]
        pub fn vertex_formats(self, input: &str, settings: &str) -> Self {
            self.set("vertex_formats", input, settings)
        }

        /// Exports the values of these macros under `constants`. A trailing `*` matches any ending.
        #[doc = $crate::options::example!(r#".export_defines(["MAX_LIGHTS", "TILE_*"])"#)]
        pub fn export_defines(self, names: impl IntoIterator<Item: AsRef<str>>) -> Self {
            names.into_iter().fold(self, |this, name| this.set("export_defines", "", name.as_ref()))
        }

        /// Compiles a variant for each value of the macro `name`, times those of any other such macro.
        #[doc = $crate::options::example!(r#".files("lit.frag", |o| o.variants("SHADOWS", [false, true]).variants("TAPS", [4, 9]))"#)]
        pub fn variants(mut self, name: &str, values: impl IntoIterator<Item: std::fmt::Display>) -> Self {
            let values = values.into_iter().map(|value| value.to_string()).collect();
            self.options().variants.axes.push((name.to_owned(), values));
            self
        }

        /// Leaves out the variants in which all of these macros have these values.
        #[doc = $crate::options::example!(r#".variants("TAPS", [4, 9]).variants("TILE", [8, 16]).exclude_variants([("TAPS", 9), ("TILE", 16)])"#)]
        pub fn exclude_variants<'a>(
            mut self,
            values: impl IntoIterator<Item = (&'a str, impl std::fmt::Display)>,
        ) -> Self {
            let values = values.into_iter().map(|(name, value)| (name.to_owned(), value.to_string())).collect();
            self.options().variants.exclusions.push(values);
            self
        }

        /// Gives each module a `watch` function, for hot reload.
        #[doc = $crate::options::example!(".reload(true)")]
        pub fn reload(self, on: bool) -> Self {
            self.set("reload", "", on)
        }
    };
}

pub(crate) use {example, option_methods};

impl Options {
    fn options(&mut self) -> &mut Self {
        self
    }

    option_methods!();
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_option_of_the_macros_has_a_method() {
        for option in &shader_core::embed::OPTIONS {
            assert!(include_str!("options.rs").contains(&format!("pub fn {}(", option.name)), "{}", option.name);
        }
    }
}
