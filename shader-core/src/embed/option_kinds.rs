//! The options of the macros and of `shader-build`: their names, and how their values are written.

/// How an option's value is written in a macro.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// One word, number or string.
    Single,
    /// `true`, `false`, or nothing for `true`.
    Flag,
    /// `["a", "b"]`, each a path.
    Paths,
    /// `[A, "B_*"]`
    Names,
    /// `{ A: 1, B: "text", C }`
    Defines,
    /// `[Hash]` or `{ Light: [Hash] }`
    Derives,
    /// `{ key: tokens }`
    Table,
    /// `{ A: [0, 1], exclude: [{ A: 0 }] }`
    Variants,
}

/// What an option is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// How a shader is compiled.
    Shader,
    /// What is generated for a module.
    Module,
}

/// One of the options.
#[derive(Debug)]
pub struct OptionKind {
    /// What the user types.
    pub name: &'static str,
    /// How its value is written.
    pub form: Form,
    /// What it is about.
    pub scope: Scope,
    /// A value to show in help.
    pub example: &'static str,
}

const fn shader(name: &'static str, form: Form, example: &'static str) -> OptionKind {
    OptionKind { name, form, scope: Scope::Shader, example }
}

const fn module(name: &'static str, form: Form, example: &'static str) -> OptionKind {
    OptionKind { name, form, scope: Scope::Module, example }
}

/// Every option.
pub static OPTIONS: [OptionKind; 40] = [
    shader("stage", Form::Single, "frag"),
    shader("lang", Form::Single, "hlsl"),
    shader("entry", Form::Single, "\"main\""),
    shader("target", Form::Single, "\"vulkan1.3\""),
    shader("spirv", Form::Single, "\"1.5\""),
    shader("define", Form::Defines, "{ A: 1, B: \"vec3(1)\", C }"),
    shader("include", Form::Paths, "[\"shaders/lib\"]"),
    shader("optimize", Form::Single, "performance"),
    shader("debug", Form::Single, "source"),
    shader("warnings", Form::Single, "deny"),
    shader("keep_unused", Form::Flag, "true"),
    shader("auto_bind", Form::Flag, "true"),
    shader("relaxed", Form::Flag, "true"),
    shader("default_set", Form::Single, "1"),
    shader("layout", Form::Single, "scalar"),
    shader("shift", Form::Table, "{ b: 0, t: 100, s: 200, u: 300 }"),
    shader("hlsl_version", Form::Single, "2018"),
    shader("shader_model", Form::Single, "\"6.6\""),
    shader("enable_16bit", Form::Flag, "true"),
    shader("row_major", Form::Flag, "true"),
    shader("dx_position_w", Form::Flag, "true"),
    shader("dx_vertex_id", Form::Flag, "true"),
    shader("dx_instance_id", Form::Flag, "true"),
    shader("unknown_formats", Form::Flag, "true"),
    shader("auto_shift", Form::Flag, "true"),
    shader("globals", Form::Table, "{ set: 1, binding: 0 }"),
    shader("resource_heap", Form::Table, "{ set: 1, binding: 0 }"),
    shader("sampler_heap", Form::Table, "{ set: 1, binding: 1 }"),
    shader("counter_heap", Form::Table, "{ set: 1, binding: 2 }"),
    shader("invert_y", Form::Flag, "true"),
    shader("nan_clamp", Form::Flag, "true"),
    module("link", Form::Single, "warn"),
    module("bindings", Form::Table, "{ camera: dynamic }"),
    module("derive", Form::Derives, "[serde::Serialize]"),
    module("types", Form::Table, "{ vec3: glam::Vec3 }"),
    module("rename", Form::Table, "{ UBO: Scene }"),
    module("vertex_formats", Form::Table, "{ inColor: unorm8x4 }"),
    module("export_defines", Form::Names, "[MAX_LIGHTS, \"TILE_*\"]"),
    module("variants", Form::Variants, "{ SHADOWS: [false, true] }"),
    module("reload", Form::Flag, "true"),
];
