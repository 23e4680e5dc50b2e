//! What is timed: a path in, words out, with everything that was made on the way freed again.

use std::collections::BTreeMap;
use std::path::PathBuf;

use shader_core::{Compiler, DebugInfo, Files, Optimize, Options, Shader};

use crate::settings::Settings;
use crate::workload::{Input, Workload};

pub trait Contender {
    fn name(&self) -> &'static str;

    /// Called before each pass over the shaders.
    fn start_round(&mut self) {}

    /// The module, or why there is none.
    fn compile(&mut self, input: &Input) -> Result<Vec<u32>, String>;
}

pub struct Ours<'a> {
    workload: &'a Workload,
    options: Options,
    /// Without `--batch` each shader gets a new compiler, since the peers remember nothing of a header either.
    kept: Option<Compiler>,
}

impl<'a> Ours<'a> {
    pub fn new(workload: &'a Workload, settings: &Settings, level: Optimize) -> Self {
        let mut options = options(settings);
        options.optimize = level;
        // As shaderc does: unoptimised, it keeps unused resources; optimised, it drops names.
        options.keep_unused = level == Optimize::None;
        options.debug = if level == Optimize::None { DebugInfo::Names } else { DebugInfo::None };
        Self { workload, options, kept: settings.batch.then(Compiler::new) }
    }
}

impl Contender for Ours<'_> {
    fn name(&self) -> &'static str {
        "shader-core"
    }

    fn start_round(&mut self) {
        self.kept = self.kept.take().map(|_| Compiler::new());
    }

    fn compile(&mut self, input: &Input) -> Result<Vec<u32>, String> {
        let shaders = [shader(input, self.options.clone())];
        let outcome = match &mut self.kept {
            Some(compiler) => compiler.compile_words(&shaders, self.workload),
            None => Compiler::new().compile_words(&shaders, self.workload),
        };
        let module = outcome.value.and_then(|mut modules| modules.pop());
        let first_error = || outcome.diagnostics.iter().find(|d| d.severity == shader_core::Severity::Error);
        module.map(|module| module.words).ok_or_else(|| first_error().map(|d| d.message.clone()).unwrap_or_default())
    }
}

/// The lines of a shader and of the headers that it includes, each counted once.
pub fn source_lines(input: &Input, workload: &Workload, settings: &Settings) -> usize {
    let paths = Compiler::new().preprocess(&shader(input, options(settings)), workload).files_read;
    // `..` gives one header several paths.
    let paths: BTreeMap<PathBuf, &PathBuf> =
        paths.iter().map(|path| (path.canonicalize().unwrap_or_else(|_| path.clone()), path)).collect();
    paths.values().flat_map(|path| workload.read(path).unwrap_or_default()).filter(|&byte| byte == b'\n').count()
}

fn options(settings: &Settings) -> Options {
    let mut options = Options::default();
    options.target = settings.target;
    options.defines.clone_from(&settings.defines);
    options.include_dirs.clone_from(&settings.include_dirs);
    options.hlsl.enable_16bit = settings.enable_16bit;
    options
}

fn shader(input: &Input, mut options: Options) -> Shader {
    (options.stage, options.language) = (Some(input.stage), Some(input.language));
    Shader::from_file(&input.path, options)
}
