//! The work on one shader, or on one pipeline, up to the bytes that are to be written.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use shader_core::{Compiler, Diagnostic, Module, Outcome, Shader, Stage, bindings};

use crate::args::{Command, Product};
use crate::disk::{Disk, STANDARD_INPUT};
use crate::json::Json;
use crate::output::WordFormat;
use crate::{depfile, reflect};

/// What a job makes. All but modules are parts of one output for the whole command.
pub(crate) enum Made {
    Module(PathBuf, Vec<u8>),
    Text(String),
    Reflection(Json),
    Rust(Box<bindings::Module>),
}

#[derive(Default)]
pub(crate) struct Finished {
    pub(crate) diagnostics: Vec<Diagnostic>,
    /// Errors that lie in no shader.
    pub(crate) problems: Vec<String>,
    pub(crate) made: Vec<Made>,
    pub(crate) files_read: Vec<PathBuf>,
}

pub(crate) fn run(command: &Command, shaders: &[Shader], compiler: &mut Compiler, disk: &Disk) -> Finished {
    let mut finished = Finished::default();
    match command.product {
        Product::Module(format) => {
            for (shader, module) in finished.modules(shaders, compiler.compile_words(shaders, disk)) {
                let bytes = format.encode(&module.words);
                finished.add(bytes.map(|bytes| Made::Module(module_path(command, shader, format), bytes)));
            }
        }
        Product::Reflection => {
            for (shader, module) in finished.modules(shaders, compiler.compile(shaders, disk)) {
                finished.made.push(Made::Reflection(reflect::shader(&shader.path, &module.interface)));
            }
        }
        Product::Rust => {
            let modules = finished.modules(shaders, compiler.compile(shaders, disk));
            finished.add_rust(&modules);
        }
        Product::Preprocessed => {
            let text = finished.value(compiler.preprocess(&shaders[0], disk));
            finished.made.extend(text.map(Made::Text));
        }
        Product::Tree => {
            let text = finished.value(compiler.dump_tree(&shaders[0], disk));
            finished.made.extend(text.map(Made::Text));
        }
        Product::Dependencies => {
            if finished.value(compiler.preprocess(&shaders[0], disk)).is_some() {
                let target = module_name(&shaders[0], WordFormat::Binary);
                finished.add(depfile::rule(&command.rules, &target, &finished.files_read).map(Made::Text));
            }
        }
    }
    finished
}

impl Finished {
    fn value<T>(&mut self, outcome: Outcome<T>) -> Option<T> {
        (self.diagnostics, self.files_read) = (outcome.diagnostics, outcome.files_read);
        outcome.value
    }

    fn modules<'a>(&mut self, shaders: &'a [Shader], outcome: Outcome<Vec<Module>>) -> Vec<(&'a Shader, Module)> {
        shaders.iter().zip(self.value(outcome).unwrap_or_default()).collect()
    }

    fn add(&mut self, made: Result<Made, String>) {
        match made {
            Ok(made) => self.made.push(made),
            Err(problem) => self.problems.push(problem),
        }
    }

    /// A pipeline is named after the stem of its first file, and two shaders of one stage after their files.
    fn add_rust(&mut self, modules: &[(&Shader, Module)]) {
        let Some((first, _)) = modules.first() else { return };
        let stage = |module: &Module| module.interface.entry_points.first().map(|entry| entry.stage);
        let mut shaders = Vec::new();
        for (shader, module) in modules {
            let mut embedded = bindings::Shader::new(module);
            if modules.iter().filter(|(_, other)| stage(other) == stage(module)).count() > 1 {
                embedded.name = Some(bindings::constant_name(&file_name(shader).to_string_lossy()));
            }
            shaders.push(embedded);
        }
        let generated = bindings::generate(&shaders, &bindings::Options::default());
        self.problems.extend(generated.errors.iter().map(ToString::to_string));
        let name = file_name(first).to_string_lossy();
        let name = if modules.len() > 1 { name.split('.').next().unwrap_or(&name) } else { &name };
        self.made.push(Made::Rust(Box::new(bindings::Module::new(bindings::module_name(name), generated.items))));
    }
}

fn file_name(shader: &Shader) -> &OsStr {
    shader.path.file_name().filter(|name| *name != STANDARD_INPUT).unwrap_or(OsStr::new("a"))
}

/// As with glslc, the extension is added to that of a stage, and replaces any other.
fn module_name(shader: &Shader, format: WordFormat) -> PathBuf {
    let name = Path::new(file_name(shader));
    if Stage::all().any(|stage| name.extension() == Some(OsStr::new(stage.key()))) {
        with_added_extension(name, format.extension())
    } else {
        name.with_extension(format.extension())
    }
}

fn module_path(command: &Command, shader: &Shader, format: WordFormat) -> PathBuf {
    match &command.output {
        Some(folder) if command.is_output_folder => folder.join(module_name(shader, format)),
        Some(path) => path.clone(),
        None if command.names_outputs => module_name(shader, format),
        None => "a.spv".into(),
    }
}

pub(crate) fn with_added_extension(path: &Path, extension: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(format!(".{extension}"));
    name.into()
}
