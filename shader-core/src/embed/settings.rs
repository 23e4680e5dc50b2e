//! The values that users give to options, and what each does to the compiler's own.

use super::{Mistake, OPTIONS, unknown_name};
use crate::{
    BindingClass, BindingShift, DebugInfo, HlslLayout, Language, Link, Optimize, Options, SpirvVersion, Stage, Target,
    Warnings,
};

/// An option with its value, or with one entry of its list or table.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Setting {
    /// The name of the option.
    pub name: &'static str,
    /// The key of the entry, in a table.
    pub key: String,
    /// The value. A path is a [name](super::Project::name).
    pub value: String,
}

impl Setting {
    /// The setting `name: { key: value }`, or `name: value` with an empty key.
    pub fn new(name: &'static str, key: impl Into<String>, value: impl Into<String>) -> Self {
        Self { name, key: key.into(), value: value.into() }
    }

    /// Whether the compiler takes this value. The generator judges the values of its own options.
    pub fn check(&self) -> Result<(), Mistake> {
        self.apply(&mut Options::default())
    }

    fn apply(&self, options: &mut Options) -> Result<(), Mistake> {
        match self.name {
            "stage" => options.stage = Some(self.stage()?),
            "lang" => options.language = Some(self.choice([("glsl", Language::Glsl), ("hlsl", Language::Hlsl)])?),
            "entry" => options.entry = Some(self.value.clone()),
            "target" => options.target = self.choice(Target::all().map(|target| (target.name(), target)))?,
            "spirv" => options.spirv = Some(self.choice(SpirvVersion::all().map(|it| (it.name(), it)))?),
            "define" => self.define(options)?,
            "include" => options.include_dirs.push(self.value.as_str().into()),
            "optimize" => options.optimize = self.choice(OPTIMIZE)?,
            "debug" => options.debug = self.choice(DEBUG)?,
            "warnings" => options.warnings = self.choice(WARNINGS)?,
            "keep_unused" => options.keep_unused = self.flag()?,
            "auto_bind" => (options.auto_bind_resources, options.auto_map_locations) = (self.flag()?, self.flag()?),
            "relaxed" => options.relaxed = self.flag()?,
            "default_set" => options.default_set = self.number()?,
            "layout" => options.hlsl.layout = Some(self.choice(LAYOUT)?),
            "shift" => self.shift(options)?,
            "hlsl_version" => options.hlsl.version = Some(self.choice([("2018", 2018), ("2021", 2021)])?),
            "shader_model" => options.hlsl.shader_model = Some((6, self.choice(SHADER_MODELS.into_iter().zip(0..))?)),
            "enable_16bit" => options.hlsl.enable_16bit = self.flag()?,
            "row_major" => options.hlsl.row_major = self.flag()?,
            "dx_position_w" => options.hlsl.dx_position_w = self.flag()?,
            "dx_vertex_id" => options.hlsl.dx_vertex_id = self.flag()?,
            "dx_instance_id" => options.hlsl.dx_instance_id = self.flag()?,
            "unknown_formats" => options.hlsl.unknown_formats = self.flag()?,
            "auto_shift" => options.hlsl.auto_shift = self.flag()?,
            "globals" => self.set_or_binding(&mut options.hlsl.globals_binding)?,
            "resource_heap" => self.set_or_binding(&mut options.hlsl.resource_heap_binding)?,
            "sampler_heap" => self.set_or_binding(&mut options.hlsl.sampler_heap_binding)?,
            "counter_heap" => self.set_or_binding(&mut options.hlsl.counter_heap_binding)?,
            "invert_y" => options.invert_y = self.flag()?,
            "nan_clamp" => options.nan_clamp = self.flag()?,
            "link" => options.link = self.choice(LINK)?,
            "export_defines" => options.export_defines.push(self.value.clone()),
            "reload" => return self.flag().map(drop),
            "types" | "derive" | "bindings" => return self.check_tokens(),
            _ => {}
        }
        Ok(())
    }

    fn choice<T>(&self, choices: impl IntoIterator<Item = (&'static str, T)>) -> Result<T, Mistake> {
        choose(&format!("`{}` value", self.name), &self.value, choices)
    }

    fn stage(&self) -> Result<Stage, Mistake> {
        Stage::from_name(&self.value).map_or_else(|| self.choice(Stage::all().map(|stage| (stage.key(), stage))), Ok)
    }

    fn flag(&self) -> Result<bool, Mistake> {
        self.choice([("true", true), ("false", false)])
    }

    fn number(&self) -> Result<u32, Mistake> {
        let message = || format!("expected a whole number for `{}`, found `{}`", self.name, self.value);
        self.value.parse().map_err(|_| Mistake::new(message(), format!("it can be from 0 to {}", u32::MAX)))
    }

    /// These values become part of the generated Rust. Text that rustc cannot even split into tokens would spoil all of
    /// that, and from a macro it makes rustc panic.
    fn check_tokens(&self) -> Result<(), Mistake> {
        if is_balanced_rust(&self.value) {
            return Ok(());
        }
        let example = OPTIONS.iter().find(|kind| kind.name == self.name).map_or("", |kind| kind.example);
        let message = format!("`{}` is not well-formed Rust", self.value.escape_debug());
        Err(Mistake::new(message, format!("write it like `{}: {example}`", self.name)))
    }

    fn define(&self, options: &mut Options) -> Result<(), Mistake> {
        let name = self.key.split('(').next().unwrap_or_default();
        let is_name = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
            && name.starts_with(|first: char| !first.is_ascii_digit());
        if !is_name {
            let help = "use letters, digits and `_`, and no digit first";
            return Err(Mistake::new(format!("`{}` cannot be the name of a macro", self.key), help));
        }
        options.defines.retain(|(name, _)| *name != self.key);
        options.defines.push((self.key.clone(), self.value.clone()));
        Ok(())
    }

    fn shift(&self, options: &mut Options) -> Result<(), Mistake> {
        let class = choose("register class", &self.key, REGISTERS)?;
        options.binding_shifts.retain(|shift| shift.class != class);
        options.binding_shifts.push(BindingShift::new(class, self.number()?));
        Ok(())
    }

    fn set_or_binding(&self, place: &mut Option<(u32, u32)>) -> Result<(), Mistake> {
        let (set, binding) = place.get_or_insert_default();
        *choose(&format!("`{}` key", self.name), &self.key, [("set", set), ("binding", binding)])? = self.number()?;
        Ok(())
    }
}

const OPTIMIZE: [(&str, Optimize); 3] =
    [("none", Optimize::None), ("size", Optimize::Size), ("performance", Optimize::Performance)];
const DEBUG: [(&str, DebugInfo); 3] =
    [("none", DebugInfo::None), ("names", DebugInfo::Names), ("source", DebugInfo::Source)];
const WARNINGS: [(&str, Warnings); 3] =
    [("warn", Warnings::Warn), ("deny", Warnings::Deny), ("allow", Warnings::Allow)];
const LINK: [(&str, Link); 3] = [("error", Link::Error), ("warn", Link::Warn), ("off", Link::Off)];
const LAYOUT: [(&str, HlslLayout); 3] =
    [("dx", HlslLayout::Dx), ("gl", HlslLayout::Gl), ("scalar", HlslLayout::Scalar)];
const SHADER_MODELS: [&str; 9] = ["6.0", "6.1", "6.2", "6.3", "6.4", "6.5", "6.6", "6.7", "6.8"];
const REGISTERS: [(&str, BindingClass); 4] = [
    ("b", BindingClass::UniformBuffer),
    ("t", BindingClass::Texture),
    ("s", BindingClass::Sampler),
    ("u", BindingClass::UnorderedAccess),
];

fn choose<T>(what: &str, found: &str, choices: impl IntoIterator<Item = (&'static str, T)>) -> Result<T, Mistake> {
    let mut names = Vec::new();
    for (name, value) in choices {
        if name == found {
            return Ok(value);
        }
        names.push(name);
    }
    Err(unknown_name(what, found, &names))
}

/// Whether `text` is words and marks whose brackets match, with no string, comment or statement in it.
fn is_balanced_rust(text: &str) -> bool {
    let mut closers = Vec::new();
    let mut accepts = |character: char| {
        match character {
            '(' => closers.push(')'),
            '[' => closers.push(']'),
            '{' => closers.push('}'),
            ')' | ']' | '}' => return closers.pop() == Some(character),
            ';' => return !closers.is_empty(),
            _ => return character.is_alphanumeric() || " \t\r\n_:,.<>=+-*/&|!".contains(character),
        }
        true
    };
    let has_comment = text.contains("//") || text.contains("/*");
    text.replace("r#", "").chars().all(&mut accepts) && closers.is_empty() && !has_comment
}

/// Levels of settings, outermost first, as one list in which the innermost wins: its folders are searched first.
pub fn stack(levels: &[&[Setting]]) -> Vec<Setting> {
    let others = levels.iter().copied().flatten().filter(|setting| setting.name != "include");
    let folders = levels.iter().rev().copied().flatten().filter(|setting| setting.name == "include");
    others.chain(folders).cloned().collect()
}

/// The compiler's options for [stacked](stack) settings. Those that fail their [check](Setting::check) do nothing.
pub fn compiler_options(settings: &[Setting]) -> Options {
    let mut options = Options::default();
    settings.iter().for_each(|setting| drop(setting.apply(&mut options)));
    options
}

/// What is wrong with [stacked](stack) settings together, and the setting to blame: the last one that has a part in it.
pub fn conflict(settings: &[Setting]) -> Option<(String, Option<&Setting>)> {
    let problem = compiler_options(settings).validate().err()?;
    let is_cure = |blamed: &&Setting| {
        let others: Vec<_> = settings.iter().filter(|setting| setting != blamed).cloned().collect();
        compiler_options(&others).validate().err().as_ref() != Some(&problem)
    };
    let blamed = settings.iter().rev().find(is_cure);
    Some((problem, blamed))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::embed::Form;

    #[test]
    fn rust_text_must_split_into_tokens() {
        let check = |text| Setting::new("types", "vec3", text).check().is_ok();
        for text in ["glam::Vec3", "[f32; 6 / 2]", "opaque r#ref::Größe<{ N + 1 }, (u8,)>"] {
            assert!(check(text), "{text}");
        }
        for text in ["[f32; 3", "f32]", "(]", "A; fn f() {}", "A // B", "\"A", "a#b", "A\\", "€"] {
            assert!(!check(text), "{text}");
        }
    }

    #[test]
    fn the_innermost_level_wins_and_lists_add_up() {
        let level = |target, define: &str, include: [&str; 2]| {
            let mut level = vec![Setting::new("target", "", target), Setting::new("shift", "t", define)];
            level.extend([Setting::new("define", "BOTH", define), Setting::new("define", format!("D{define}"), "")]);
            level.extend(include.map(|folder| Setting::new("include", "", folder)));
            level
        };
        let options =
            compiler_options(&stack(&[&level("vulkan1.0", "1", ["a", "b"]), &level("vulkan1.3", "2", ["c", "d"])]));
        assert_eq!(options.target, Target::Vulkan1_3);
        assert_eq!(options.defines, [("D1", ""), ("BOTH", "2"), ("D2", "")].map(|(a, b)| (a.into(), b.into())));
        assert_eq!(options.include_dirs, ["c", "d", "a", "b"].map(std::path::PathBuf::from));
        assert_eq!(options.binding_shifts, [BindingShift::new(BindingClass::Texture, 2)]);
    }

    #[test]
    fn the_example_of_each_simple_option_reaches_the_compiler() {
        for option in OPTIONS.iter().filter(|it| matches!(it.form, Form::Single | Form::Flag) && it.name != "reload") {
            let setting = Setting::new(option.name, "", option.example.trim_matches('"'));
            assert_ne!(compiler_options(&[setting]), Options::default(), "{}", option.name);
        }
    }

    #[test]
    fn a_wrong_value_is_answered_with_the_right_ones() {
        assert_eq!(
            Setting::new("warnings", "", "denny").check().unwrap_err().to_string(),
            "unknown `warnings` value `denny`\nhelp: did you mean `deny`?\nhelp: expected one of `warn`, `deny`, `allow`"
        );
    }
}
