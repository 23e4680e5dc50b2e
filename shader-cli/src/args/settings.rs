//! What the flags have said, and what that comes to for each file under glslc's defaults.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use shader_core::{BindingShift, DebugInfo, Language, Optimize, Options, Shader, Stage, Target, Warnings};

use super::{Command, Parsed, Product, Rules};
use crate::disk::STANDARD_INPUT;
use crate::messages::{Color, MessageFormat};
use crate::output::WordFormat;

/// What flags say about the files that follow them.
#[derive(Clone, Default)]
pub(super) struct Following {
    pub(super) language: Option<Language>,
    pub(super) stage: Option<Stage>,
    pub(super) entry: Option<String>,
    pub(super) default_set: Option<u32>,
}

#[derive(Default)]
pub(super) struct Settings {
    inputs: Vec<(PathBuf, Following)>,
    /// With the flag that asked for it.
    product: Option<(String, Product)>,
    pub(super) following: Following,
    pub(super) options: Options,
    pub(super) target: Option<Target>,
    pub(super) debug: bool,
    /// As `-D` has them.
    pub(super) defines: Vec<String>,
    /// Each for one stage or for all.
    pub(super) shifts: Vec<(Option<Stage>, BindingShift)>,
    pub(super) registers: Vec<(Option<Stage>, (String, u32, u32))>,
    pub(super) disassemble: bool,
    pub(super) word_format: Option<WordFormat>,
    pub(super) link: bool,
    pub(super) names_outputs: bool,
    pub(super) output: Option<PathBuf>,
    pub(super) rules: Rules,
    pub(super) threads: Option<usize>,
    pub(super) message_format: MessageFormat,
    pub(super) color: Color,
}

impl Settings {
    pub(super) fn add_input(&mut self, word: OsString) {
        let path = if word == "-" { STANDARD_INPUT.into() } else { word.into() };
        self.inputs.push((path, self.following.clone()));
    }

    pub(super) fn set_product(&mut self, flag: &str, product: Product) -> Parsed<()> {
        match (&self.product, product) {
            // `-M` implies `-E`.
            (Some((_, Product::Dependencies)), Product::Preprocessed) => {}
            (None, _) | (Some((_, Product::Preprocessed)), Product::Dependencies) => {
                self.product = Some((flag.to_owned(), product));
            }
            (Some((_, first)), _) if *first == product => {}
            (Some((first, _)), _) => return Err(format!("`{first}` and `{flag}` ask for different outputs")),
        }
        Ok(())
    }

    pub(super) fn into_command(mut self) -> Parsed<Command> {
        if self.inputs.is_empty() {
            return Err("no input files".into());
        }
        // glslc assembles these.
        if let Some((path, _)) = self.inputs.iter().find(|(path, _)| path.extension().is_some_and(|it| it == "spvasm"))
        {
            return Err(format!(
                "`{}` is SPIR-V assembly, which is not supported; `spirv-as` takes it",
                path.display()
            ));
        }
        let product = self.product()?;
        self.settle_options(product)?;
        self.apply_trailing_flags();
        let is_output_folder = matches!(product, Product::Module(_)) && self.output.as_deref().is_some_and(is_folder);
        let names_outputs = self.names_outputs || self.disassemble || self.link || is_output_folder;
        self.check_outputs(product, names_outputs, is_output_folder)?;
        let shaders = self.inputs.iter().map(|(path, following)| self.shader(path, following)).collect();
        let Self { link, output, rules, threads, message_format, color, .. } = self;
        Ok(Command {
            shaders,
            product,
            link,
            names_outputs,
            output,
            is_output_folder,
            rules,
            threads,
            message_format,
            color,
        })
    }

    fn product(&self) -> Parsed<Product> {
        match (&self.product, self.disassemble, self.word_format) {
            (Some((flag, _)), _, Some(_)) => Err(format!("`-mfmt` cannot be used with `{flag}`")),
            (Some((_, product @ (Product::Preprocessed | Product::Dependencies))), ..) => Ok(*product),
            (Some((flag, _)), true, _) => Err(format!("`-S` and `{flag}` ask for different outputs")),
            (Some((_, product)), ..) => Ok(*product),
            (None, true, Some(_)) => Err("`-mfmt` cannot be used with `-S`".into()),
            (None, true, None) => Ok(Product::Module(WordFormat::Assembly)),
            (None, false, format) => Ok(Product::Module(format.unwrap_or(WordFormat::Binary))),
        }
    }

    fn settle_options(&mut self, product: Product) -> Parsed<()> {
        let options = &mut self.options;
        let oldest_target = || Target::all().find(|target| options.spirv.is_none_or(|spirv| target.spirv() >= spirv));
        options.target = self.target.or_else(oldest_target).unwrap_or_default();
        options.debug = match (self.debug, options.optimize) {
            (true, _) => DebugInfo::Source,
            (false, Optimize::None) => DebugInfo::Names,
            (false, _) => DebugInfo::None,
        };
        if product == Product::Dependencies {
            options.warnings = Warnings::Allow;
        }
        options.validate()
    }

    /// A flag after the last file has none to follow it, so it is for the files that no such flag came before.
    fn apply_trailing_flags(&mut self) {
        let Some((_, last)) = self.inputs.last().cloned() else { return };
        fn fill<T: Clone>(own: &mut Option<T>, of_last_file: &Option<T>, trailing: &Option<T>) {
            if of_last_file.is_none() {
                own.clone_from(trailing);
            }
        }
        for (_, own) in &mut self.inputs {
            fill(&mut own.language, &last.language, &self.following.language);
            fill(&mut own.stage, &last.stage, &self.following.stage);
            fill(&mut own.entry, &last.entry, &self.following.entry);
            fill(&mut own.default_set, &last.default_set, &self.following.default_set);
        }
    }

    fn check_outputs(&self, product: Product, names_outputs: bool, is_output_folder: bool) -> Parsed<()> {
        let (rules, has_several) = (&self.rules, self.inputs.len() > 1);
        let is_module = matches!(product, Product::Module(_));
        let problem = if is_module && has_several && !names_outputs {
            "several files need `-c`, or `--link` if they are one pipeline"
        } else if is_module && has_several && self.output.is_some() && !is_output_folder {
            "several files give several modules, so `-o` must name a folder"
        } else if (rules.file.is_some() || rules.target.is_some())
            && !rules.with_output
            && product != Product::Dependencies
        {
            "`-MF` and `-MT` need `-M` or `-MD`"
        } else if is_module && has_several && (rules.file.is_some() || rules.target.is_some()) {
            "`-MF` and `-MT` can be used with only one module"
        } else if rules.with_output
            && rules.file.is_none()
            && product != Product::Dependencies
            && self.prints(is_module)
        {
            "`-MD` needs `-MF` when the output is not a file"
        } else {
            return Ok(());
        };
        Err(problem.into())
    }

    fn prints(&self, is_module: bool) -> bool {
        self.output.as_deref().map_or(!is_module, |output| output == Path::new("-"))
    }

    fn shader(&self, path: &Path, following: &Following) -> Shader {
        let mut shader = Shader::from_file(path, self.options.clone());
        shader.options.language = following.language;
        let is_glsl = shader.language() == Language::Glsl;
        let options = &mut shader.options;
        (options.stage, options.entry) = (following.stage, following.entry.clone());
        options.default_set = following.default_set.unwrap_or(0);
        options.keep_unused |= is_glsl && options.optimize == Optimize::None;
        for define in &self.defines {
            // Without a value, glslc makes a macro empty and DXC makes it 1.
            let (name, value) = define.split_once('=').unwrap_or((define, if is_glsl { "" } else { "1" }));
            options.defines.push((name.to_owned(), value.to_owned()));
        }
        let stage = following.stage.or_else(|| Stage::from_file_name(&path.file_name()?.to_string_lossy()));
        let applies = |only: &Option<Stage>| only.is_none() || *only == stage;
        options.binding_shifts = self.shifts.iter().filter(|shift| applies(&shift.0)).map(|shift| shift.1).collect();
        let registers = self.registers.iter().filter(|register| applies(&register.0));
        options.hlsl.register_bindings = registers.map(|register| register.1.clone()).collect();
        shader
    }
}

fn is_folder(path: &Path) -> bool {
    path != Path::new("-") && (path.to_string_lossy().ends_with(std::path::is_separator) || path.is_dir())
}
