//! glslc's flags.

use shader_core::{BindingClass, BindingShift, Language, Optimize, SpirvVersion, Stage, Target, Warnings};

use super::cursor::Cursor;
use super::settings::Settings;
use super::{Parsed, Product, choose, not_among};
use crate::output::WordFormat;

/// They would change what a shader means, so passing over them would be wrong.
const UNSUPPORTED: [&str; 8] = [
    "-fauto-combined-image-sampler",
    "-fhlsl-functionality1",
    "-fhlsl_functionality1",
    "-fhlsl-offsets",
    "-flimit",
    "-flimit-file",
    "-fmax-id-bound",
    "--show-limits",
];

/// Applies `flag`, and says whether it is one of glslc's.
pub(super) fn apply(flag: &str, cursor: &mut Cursor, settings: &mut Settings) -> Parsed<bool> {
    let options = &mut settings.options;
    match flag {
        "-c" => settings.names_outputs = true,
        "-S" => settings.disassemble = true,
        "-E" => settings.set_product(flag, Product::Preprocessed)?,
        "-M" | "-MM" => settings.set_product(flag, Product::Dependencies)?,
        "-MD" | "-MMD" => settings.rules.with_output = true,
        "-MP" => settings.rules.phony_headers = true,
        "-O" => options.optimize = Optimize::Performance,
        "-Os" => options.optimize = Optimize::Size,
        "-O0" => options.optimize = Optimize::None,
        "-g" => settings.debug = true,
        "-w" => options.warnings = Warnings::Allow,
        "-Werror" if options.warnings == Warnings::Allow => {}
        "-Werror" => options.warnings = Warnings::Deny,
        "-fauto-bind-uniforms" => options.auto_bind_resources = true,
        "-fauto-map-locations" => options.auto_map_locations = true,
        "-fpreserve-bindings" => options.keep_unused = true,
        "-finvert-y" => options.invert_y = true,
        "-fnan-clamp" => options.nan_clamp = true,
        "-fhlsl-16bit-types" => options.hlsl.enable_16bit = true,
        // Registers always give bindings.
        "-fhlsl-iomap" => {}
        "-fubo-binding-base" | "-fcbuffer-binding-base" => base(flag, BindingClass::UniformBuffer, cursor, settings)?,
        "-fssbo-binding-base" => base(flag, BindingClass::StorageBuffer, cursor, settings)?,
        "-ftexture-binding-base" => base(flag, BindingClass::Texture, cursor, settings)?,
        "-fsampler-binding-base" => base(flag, BindingClass::Sampler, cursor, settings)?,
        "-fimage-binding-base" => base(flag, BindingClass::Image, cursor, settings)?,
        "-fuav-binding-base" => base(flag, BindingClass::UnorderedAccess, cursor, settings)?,
        "-fresource-set-binding" => registers(flag, cursor, settings)?,
        _ if UNSUPPORTED.iter().any(|&name| flag.split('=').next() == Some(name)) => {
            return Err(format!("glslc's `{flag}` is not supported"));
        }
        _ => return apply_with_value(flag, cursor, settings),
    }
    Ok(true)
}

fn apply_with_value(flag: &str, cursor: &mut Cursor, settings: &mut Settings) -> Parsed<bool> {
    if let Some(path) = cursor.path(flag, "-o")? {
        settings.output = Some(path.into());
    } else if let Some(folder) = cursor.path(flag, "-I")? {
        settings.options.include_dirs.push(folder.into());
    } else if let Some(define) = cursor.value(flag, "-D")? {
        if define.is_empty() || define.starts_with('=') {
            return Err("`-D` needs the name of a macro".into());
        }
        settings.defines.push(define);
    } else if let Some(name) = cursor.value(flag, "-x")? {
        settings.following.language = Some(choose("-x", &name, &[("glsl", Language::Glsl), ("hlsl", Language::Hlsl)])?);
    } else if let Some(name) = cursor.value(flag, "-fshader-stage")? {
        let stage =
            Stage::from_name(&name).ok_or_else(|| not_among("-fshader-stage", &name, Stage::all().map(Stage::key)));
        settings.following.stage = Some(stage?);
    } else if let Some(name) = cursor.value(flag, "-fentry-point")? {
        settings.following.entry = Some(name);
    } else if let Some(version) = cursor.value(flag, "-std")? {
        settings.options.glsl_version = Some(version);
    } else if let Some(name) = cursor.value(flag, "--target-env")? {
        settings.target = Some(target("--target-env", &name)?);
    } else if let Some(name) = cursor.value(flag, "--target-spv")? {
        let version = SpirvVersion::from_name(name.strip_prefix("spv").unwrap_or(&name));
        settings.options.spirv = Some(version.ok_or(format!("`--target-spv` takes spv1.0 to spv1.6, found `{name}`"))?);
    } else if let Some(name) = cursor.value(flag, "-mfmt")? {
        let formats = [("bin", WordFormat::Binary), ("c", WordFormat::C), ("num", WordFormat::Numbers)];
        settings.word_format = Some(choose("-mfmt", &name, &formats)?);
    } else if let Some(path) = cursor.path(flag, "-MF")? {
        settings.rules.file = Some(path.into());
    } else if let Some(target) = cursor.value(flag, "-MT")? {
        settings.rules.target = Some(target);
    } else {
        return Ok(false);
    }
    Ok(true)
}

pub(super) fn target(flag: &str, name: &str) -> Parsed<Target> {
    match name {
        "vulkan" => Ok(Target::Vulkan1_0),
        "opengl" => Ok(Target::OpenGl4_5),
        _ => Target::from_name(name).ok_or_else(|| not_among(flag, name, Target::all().map(Target::name))),
    }
}

fn optional_stage(cursor: &mut Cursor) -> Option<Stage> {
    let stage = Stage::from_name(cursor.peek(0)?)?;
    cursor.next();
    Some(stage)
}

fn base(flag: &str, class: BindingClass, cursor: &mut Cursor, settings: &mut Settings) -> Parsed<()> {
    let stage = optional_stage(cursor);
    settings.shifts.push((stage, BindingShift::new(class, cursor.number(flag)?)));
    Ok(())
}

fn registers(flag: &str, cursor: &mut Cursor, settings: &mut Settings) -> Parsed<()> {
    let stage = optional_stage(cursor);
    loop {
        settings.registers.push((stage, (cursor.text(flag)?, cursor.number(flag)?, cursor.number(flag)?)));
        let is_number = |distance| cursor.peek(distance).is_some_and(|word| word.parse::<u32>().is_ok());
        if cursor.peek(0).is_none_or(|word| word.starts_with('-')) || !is_number(1) {
            return Ok(());
        }
    }
}
