//! A generated shader with what must come of it.

use std::path::Path;
use std::sync::Arc;

use shader_core::{Compiler, Language, Module, Optimize, Options, Outcome, Shader, Target, bindings};

/// With these, one text is a shader of either language. `o` is a buffer of floats.
const GLSL_START: &str = "#version 460\n#extension GL_EXT_buffer_reference : require\n\
    layout(binding = 0) buffer Out { float o[]; };\n\
    #define MAIN void main()\n#define STATIC\n#define float4 vec4\n#define float4x4 mat4\n\
    #define SPEC layout(constant_id = 0) const\n";
const HLSL_START: &str = "[[vk::binding(0)]] RWStructuredBuffer<float> o;\n\
    #define MAIN [numthreads(1, 1, 1)] void main()\n#define STATIC static\n#define SPEC [[vk::constant_id(0)]] const\n";

/// The text of `cycle.h`.
pub const CYCLE: &str = "#include \"cycle.h\"\n";

/// spirv-val takes minutes over modules that are much larger.
const MOST_VALIDATED_WORDS: usize = 4000;
const MOST_MESSAGE_BYTES: usize = 8000;
const LIMIT_WORDS: [&str; 3] = ["limit of", "at most", "more than"];

#[derive(Clone, Copy)]
pub enum End {
    Module,
    /// The first error has this in its message.
    Error(&'static str),
    /// The first error names a limit.
    Limit,
    ModuleOrLimit,
}

#[derive(Clone)]
pub struct Case {
    pub name: String,
    language: Option<Language>,
    end: End,
    is_validated: bool,
    texts: Arc<dyn Fn() -> Vec<String> + Send + Sync>,
}

impl Case {
    pub fn new(name: &str, end: End, text: fn() -> String) -> Self {
        Self::of_several(name, end, move || vec![text()])
    }

    pub fn of_several(name: &str, end: End, texts: impl Fn() -> Vec<String> + Send + Sync + 'static) -> Self {
        let (language, name) = match name.split_once('/') {
            Some(("glsl", name)) => (Some(Language::Glsl), name),
            Some(("hlsl", name)) => (Some(Language::Hlsl), name),
            _ => (None, name),
        };
        Self { name: name.into(), language, end, is_validated: true, texts: Arc::new(texts) }
    }

    pub fn unvalidated(self) -> Self {
        Self { is_validated: false, ..self }
    }

    /// A case is for both languages, unless its name starts with `glsl/` or `hlsl/`.
    pub fn in_each_language(self) -> impl Iterator<Item = Self> {
        [("glsl", Language::Glsl), ("hlsl", Language::Hlsl)].into_iter().filter_map(move |(key, language)| {
            let case = Self { name: format!("{key}/{}", self.name), language: Some(language), ..self.clone() };
            self.language.is_none_or(|only| only == language).then_some(case)
        })
    }

    pub fn compile(&self, level: Optimize) -> Vec<Outcome<Vec<Module>>> {
        let mut options = Options::default();
        (options.language, options.optimize, options.target) = (self.language, level, Target::Vulkan1_2);
        let start = if self.language == Some(Language::Glsl) { GLSL_START } else { HLSL_START };
        let compile = |text: String| {
            let bytes = format!("{start}{text}\n").into_bytes();
            let files = |path: &Path| Ok(if path.ends_with("cycle.h") { CYCLE.into() } else { bytes.clone() });
            let outcome = Compiler::new().compile(&[Shader::from_file("a.comp", options.clone())], &files);
            // Drawing the diagnostics and writing the Rust are part of a macro's cost.
            outcome.diagnostics.iter().for_each(|diagnostic| drop(diagnostic.to_string()));
            for module in outcome.value.iter().flatten() {
                let generated = bindings::generate(&[bindings::Shader::new(module)], &bindings::Options::default());
                bindings::Rust::new(&[bindings::Module::new("m", generated.items)]);
            }
            outcome
        };
        (self.texts)().into_iter().map(compile).collect()
    }

    /// Panics unless each outcome is as expected, and the last module that is small enough is valid.
    pub fn judge(&self, outcomes: &[Outcome<Vec<Module>>]) {
        outcomes.iter().for_each(|outcome| self.check_end(outcome));
        let mut modules = outcomes.iter().flat_map(|outcome| outcome.value.iter().flatten());
        if let Some(module) = modules.rfind(|module| self.is_validated && module.words.len() <= MOST_VALIDATED_WORDS) {
            assert_eq!(shader_tests::oracle::validation_error(&module.words, Target::Vulkan1_2), None);
        }
    }

    fn check_end(&self, outcome: &Outcome<Vec<Module>>) {
        assert!(outcome.diagnostics.len() <= 202, "{} diagnostics", outcome.diagnostics.len());
        for shown in outcome.diagnostics.iter().map(ToString::to_string) {
            assert!(shown.len() <= MOST_MESSAGE_BYTES && !shown.contains("internal compiler error"), "{shown}");
        }
        let error = outcome.diagnostics.iter().find(|diagnostic| diagnostic.severity == shader_core::Severity::Error);
        match (self.end, error) {
            (End::Error(_) | End::Limit, None) => panic!("expected an error"),
            (End::Error(part), Some(error)) => assert!(error.message.contains(part), "{error}"),
            (End::Module, Some(error)) => panic!("{error}"),
            (End::Limit | End::ModuleOrLimit, Some(error)) => {
                assert!(LIMIT_WORDS.iter().any(|words| error.message.contains(words)), "{error}");
            }
            (End::Module | End::ModuleOrLimit, None) => assert!(outcome.value.is_some()),
        }
    }
}

/// `piece` for each number below `count`, with that number for `@` and the next for `$`.
pub fn numbered(count: usize, piece: &str) -> String {
    (0..count).map(|n| piece.replace('@', &n.to_string()).replace('$', &(n + 1).to_string())).collect()
}

/// A shader whose entry point has this body.
pub fn in_main(body: &str) -> String {
    format!("MAIN {{ float x = o[1]; {body} o[0] = x; }}")
}
