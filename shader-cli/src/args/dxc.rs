//! DXC's flags.

use shader_core::{BindingClass, BindingShift, HlslLayout, Language, Optimize, SpirvVersion, Stage, Target, Warnings};

use super::cursor::Cursor;
use super::settings::Settings;
use super::{Parsed, Product, choose, glslc, number};

/// The start of each profile. A library names its stages in its source.
const PROFILES: [(&str, Option<Stage>); 9] = [
    ("vs", Some(Stage::Vertex)),
    ("hs", Some(Stage::TessControl)),
    ("ds", Some(Stage::TessEvaluation)),
    ("gs", Some(Stage::Geometry)),
    ("ps", Some(Stage::Fragment)),
    ("cs", Some(Stage::Compute)),
    ("as", Some(Stage::Task)),
    ("ms", Some(Stage::Mesh)),
    ("lib", None),
];

/// The year that stands for `202x`, as in `__HLSL_VERSION`.
const NEXT_HLSL: u32 = 2029;

/// Applies `flag`, and says whether it is one of DXC's. `-E` is one only if the command line `has_profile`.
pub(super) fn apply(flag: &str, cursor: &mut Cursor, settings: &mut Settings, has_profile: bool) -> Parsed<bool> {
    let options = &mut settings.options;
    match flag {
        "-Zpr" => options.hlsl.row_major = true,
        "-Zpc" => options.hlsl.row_major = false,
        "-enable-16bit-types" => options.hlsl.enable_16bit = true,
        "-fvk-use-dx-layout" => options.hlsl.layout = Some(HlslLayout::Dx),
        "-fvk-use-gl-layout" => options.hlsl.layout = Some(HlslLayout::Gl),
        "-fvk-use-scalar-layout" => options.hlsl.layout = Some(HlslLayout::Scalar),
        "-fvk-use-dx-position-w" => options.hlsl.dx_position_w = true,
        "-fvk-support-nonzero-base-vertex" => options.hlsl.dx_vertex_id = true,
        "-fvk-support-nonzero-base-instance" => options.hlsl.dx_instance_id = true,
        "-fvk-invert-y" => options.invert_y = true,
        "-fvk-b-shift" => shift(flag, BindingClass::UniformBuffer, cursor, settings)?,
        "-fvk-t-shift" => shift(flag, BindingClass::Texture, cursor, settings)?,
        "-fvk-s-shift" => shift(flag, BindingClass::Sampler, cursor, settings)?,
        "-fvk-u-shift" => shift(flag, BindingClass::UnorderedAccess, cursor, settings)?,
        "-fvk-auto-shift-bindings" => options.hlsl.auto_shift = true,
        "-auto-binding-space" => settings.following.default_set = Some(cursor.number(flag)?),
        "-fvk-bind-globals" => options.hlsl.globals_binding = Some(set_and_binding(flag, cursor)?),
        "-fvk-bind-resource-heap" => options.hlsl.resource_heap_binding = Some(set_and_binding(flag, cursor)?),
        "-fvk-bind-sampler-heap" => options.hlsl.sampler_heap_binding = Some(set_and_binding(flag, cursor)?),
        "-fvk-bind-counter-heap" => options.hlsl.counter_heap_binding = Some(set_and_binding(flag, cursor)?),
        "-fspv-use-unknown-image-format" => options.hlsl.unknown_formats = true,
        "-fspv-preserve-bindings" => options.keep_unused = true,
        "-O1" | "-O2" | "-O3" => options.optimize = Optimize::Performance,
        "-Od" => options.optimize = Optimize::None,
        "-P" => settings.set_product(flag, Product::Preprocessed)?,
        "-Zi" => settings.debug = true,
        "-WX" => options.warnings = Warnings::Deny,
        "-no-warnings" => options.warnings = Warnings::Allow,
        // They ask for what is always so.
        "-spirv" | "-nologo" | "-Wall" => {}
        // They permit something, or concern checks and outputs that only DXC has.
        "-Vd" | "-Ges" | "-Zss" | "-Zsb" | "-Qembed_debug" | "-all-resources-bound" | "-ffinite-math-only" => {}
        _ if flag.starts_with("-Wno-") => {}
        _ => return apply_with_value(flag, cursor, settings, has_profile),
    }
    Ok(true)
}

fn apply_with_value(flag: &str, cursor: &mut Cursor, settings: &mut Settings, has_profile: bool) -> Parsed<bool> {
    if let Some(name) = cursor.value(flag, "-T")? {
        profile(&name, settings)?;
    } else if has_profile && let Some(name) = cursor.value(flag, "-E")? {
        settings.following.entry = Some(name);
    } else if let Some(year) = cursor.value(flag, "-HV")? {
        settings.options.hlsl.version = Some(if year == "202x" { NEXT_HLSL } else { number("-HV", &year)? });
    } else if let Some(path) = cursor.path(flag, "-Fo")? {
        settings.output = Some(path.into());
    } else if let Some(name) = cursor.value(flag, "-fspv-target-env")? {
        if name == "vulkan1.1spirv1.4" {
            (settings.target, settings.options.spirv) = (Some(Target::Vulkan1_1), Some(SpirvVersion::V1_4));
        } else {
            settings.target = Some(glslc::target("-fspv-target-env", &name)?);
        }
    } else if cursor.value(flag, "-fspv-debug")?.is_some() {
        settings.debug = true;
    } else {
        // It permits an extension, and here a module declares just those that it uses.
        return Ok(cursor.value(flag, "-fspv-extension")?.is_some());
    }
    Ok(true)
}

fn profile(name: &str, settings: &mut Settings) -> Parsed<()> {
    let malformed = || format!("`-T` takes a profile such as `ps_6_0`, found `{name}`");
    let [kind, major, minor] = name.split('_').collect::<Vec<_>>()[..] else { return Err(malformed()) };
    let model = major.parse().ok().zip(minor.parse().ok());
    settings.options.hlsl.shader_model = Some(model.ok_or_else(malformed)?);
    settings.following.stage = choose("-T", kind, &PROFILES)?;
    settings.following.language = Some(Language::Hlsl);
    Ok(())
}

/// The command line has the binding first.
fn set_and_binding(flag: &str, cursor: &mut Cursor) -> Parsed<(u32, u32)> {
    let binding = cursor.number(flag)?;
    Ok((cursor.number(flag)?, binding))
}

fn shift(flag: &str, class: BindingClass, cursor: &mut Cursor, settings: &mut Settings) -> Parsed<()> {
    let mut shift = BindingShift::new(class, cursor.number(flag)?);
    let space = cursor.text(flag)?;
    if space != "all" {
        shift.set = Some(number(flag, &space)?);
    }
    settings.shifts.push((None, shift));
    Ok(())
}
