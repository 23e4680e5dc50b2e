//! Compiler options as a test spells them: `target=vulkan1.3 define=N=4 keep_unused`.

use std::path::Path;

use shader_core::{
    BindingClass, BindingShift, DebugInfo, HlslLayout, Language, Link, Optimize, Options, SpirvVersion, Stage, Target,
    Warnings,
};

use super::Result;

/// Applies each option in `text`. Paths start at `folder`.
pub(super) fn apply(options: &mut Options, text: &str, folder: &Path) -> Result {
    words(text).iter().try_for_each(|word| {
        let (name, value) = word.split_once('=').unwrap_or((word, ""));
        apply_one(options, name, value, folder).map_err(|error| format!("option `{word}`: {error}"))
    })
}

/// Splits at spaces, except between single quotes.
fn words(text: &str) -> Vec<String> {
    let mut quoted = false;
    let separates = |c: char| {
        quoted ^= c == '\'';
        c.is_whitespace() && !quoted
    };
    text.split(separates).filter(|word| !word.is_empty()).map(|word| word.replace('\'', "")).collect()
}

fn apply_one(options: &mut Options, name: &str, value: &str, folder: &Path) -> Result {
    let switch = || choose(value, &[("", true), ("true", true), ("false", false)]);
    match name {
        "stage" => options.stage = Some(Stage::from_name(value).ok_or("no such stage")?),
        "lang" => options.language = Some(choose(value, &[("glsl", Language::Glsl), ("hlsl", Language::Hlsl)])?),
        "entry" => options.entry = Some(value.into()),
        "target" => options.target = Target::from_name(value).ok_or("no such target")?,
        "spirv" => options.spirv = Some(SpirvVersion::from_name(value).ok_or("no such version")?),
        "define" => {
            let (name, text) = value.split_once('=').unwrap_or((value, "1"));
            options.defines.push((name.into(), text.into()));
        }
        "include" => options.include_dirs.push(folder.join(value)),
        "optimize" => {
            let levels = [("none", Optimize::None), ("size", Optimize::Size), ("performance", Optimize::Performance)];
            options.optimize = choose(value, &levels)?;
        }
        "debug" => {
            let levels = [("none", DebugInfo::None), ("names", DebugInfo::Names), ("source", DebugInfo::Source)];
            options.debug = choose(value, &levels)?;
        }
        "warnings" => {
            let levels = [("warn", Warnings::Warn), ("deny", Warnings::Deny), ("allow", Warnings::Allow)];
            options.warnings = choose(value, &levels)?;
        }
        "link" => options.link = choose(value, &[("error", Link::Error), ("warn", Link::Warn), ("off", Link::Off)])?,
        "keep_unused" => options.keep_unused = switch()?,
        "auto_bind" => (options.auto_bind_resources, options.auto_map_locations) = (switch()?, switch()?),
        "auto_bind_resources" => options.auto_bind_resources = switch()?,
        "auto_map_locations" => options.auto_map_locations = switch()?,
        "relaxed" => options.relaxed = switch()?,
        "default_set" => options.default_set = number(value)?,
        "shift" => options.binding_shifts.push(binding_shift(value)?),
        "invert_y" => options.invert_y = switch()?,
        "export_define" => options.export_defines.push(value.into()),
        "glsl_version" => options.glsl_version = Some(value.into()),
        "hlsl_version" => options.hlsl.version = Some(number(value)?),
        "shader_model" => options.hlsl.shader_model = Some(pair(value)?),
        "layout" => {
            let layouts = [("dx", HlslLayout::Dx), ("gl", HlslLayout::Gl), ("scalar", HlslLayout::Scalar)];
            options.hlsl.layout = Some(choose(value, &layouts)?);
        }
        "enable_16bit" => options.hlsl.enable_16bit = switch()?,
        "row_major" => options.hlsl.row_major = switch()?,
        "dx_position_w" => options.hlsl.dx_position_w = switch()?,
        "dx_vertex_id" => options.hlsl.dx_vertex_id = switch()?,
        "dx_instance_id" => options.hlsl.dx_instance_id = switch()?,
        "unknown_formats" => options.hlsl.unknown_formats = switch()?,
        "auto_shift" => options.hlsl.auto_shift = switch()?,
        "resource_heap" => options.hlsl.resource_heap_binding = Some(pair(value)?),
        "sampler_heap" => options.hlsl.sampler_heap_binding = Some(pair(value)?),
        "counter_heap" => options.hlsl.counter_heap_binding = Some(pair(value)?),
        "globals_binding" => options.hlsl.globals_binding = Some(pair(value)?),
        "register" => {
            let (register, place) = value.split_once('=').ok_or("expected `register=t4=SET.BINDING`")?;
            let (set, binding) = pair(place)?;
            options.hlsl.register_bindings.push((register.into(), set, binding));
        }
        _ => return Err("no such option".into()),
    }
    Ok(())
}

/// `CLASS=AMOUNT`, or `CLASS=SET.AMOUNT` for one set only.
fn binding_shift(text: &str) -> Result<BindingShift> {
    let (class, amount) = text.split_once('=').ok_or("expected `shift=t=100`")?;
    let classes = [
        ("b", BindingClass::UniformBuffer),
        ("t", BindingClass::Texture),
        ("s", BindingClass::Sampler),
        ("u", BindingClass::UnorderedAccess),
        ("image", BindingClass::Image),
        ("ssbo", BindingClass::StorageBuffer),
    ];
    let (set, amount) =
        if amount.contains('.') { pair(amount).map(|(set, n)| (Some(set), n))? } else { (None, number(amount)?) };
    let mut shift = BindingShift::new(choose(class, &classes)?, amount);
    shift.set = set;
    Ok(shift)
}

pub(super) fn choose<T: Copy>(word: &str, choices: &[(&str, T)]) -> Result<T> {
    let names = || choices.iter().map(|choice| choice.0).collect::<Vec<_>>().join(", ");
    let found = choices.iter().find(|choice| choice.0 == word);
    found.map(|choice| choice.1).ok_or_else(|| format!("`{word}` is none of {}", names()))
}

/// Two numbers with a dot between.
pub(super) fn pair<T: std::str::FromStr>(text: &str) -> Result<(T, T)> {
    let (first, second) = text.split_once('.').ok_or("expected two numbers with a dot between")?;
    Ok((number(first)?, number(second)?))
}

pub(super) fn number<T: std::str::FromStr>(text: &str) -> Result<T> {
    text.parse().map_err(|_| format!("`{text}` is not a fitting number"))
}
