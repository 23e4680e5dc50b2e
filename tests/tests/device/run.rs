//! One run of a test: a language and an optimisation level, on the device.

use std::ffi::CString;
use std::fmt::Debug;
use std::path::Path;

use headless::{Binding, Descriptor, Gpu, Job, vk};
use shader_core::{Compiler, Language, Optimize, Options, Shader, Stage, Target};
use shader_tests::{oracle, read_file};

pub type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

pub struct Run {
    pub name: String,
    pub language: Language,
    pub optimize: Optimize,
    pub target: Target,
    pub gpu: &'static Gpu,
    pub job: Job<'static>,
}

/// A compiled stage.
pub struct Module {
    stage: Stage,
    entry: String,
    words: Vec<u32>,
}

impl Module {
    pub fn shader(&self) -> headless::Shader<'_> {
        headless::Shader::new(stage_flag(self.stage), &self.words).entry(CString::new(&*self.entry).expect("a name"))
    }
}

pub fn shaders(modules: &[Module]) -> Vec<headless::Shader<'_>> {
    modules.iter().map(Module::shader).collect()
}

impl Run {
    pub fn judge(&self, test: fn(&Self) -> Result) -> std::result::Result<(), String> {
        let Err(error) = test(self) else { return Ok(()) };
        if let Some(lack @ headless::Error::Unsupported(_)) = error.downcast_ref() {
            oracle::skip_as_outdated("some device tests", &lack.to_string());
            return Ok(());
        }
        Err(error.to_string())
    }

    pub fn is_glsl(&self) -> bool {
        self.language == Language::Glsl
    }

    pub fn pick<T>(&self, glsl: T, hlsl: T) -> T {
        if self.is_glsl() { glsl } else { hlsl }
    }

    pub fn options(&self, stage: Stage) -> Options {
        let mut options = Options::default();
        (options.stage, options.language, options.optimize) = (Some(stage), Some(self.language), self.optimize);
        options.target = self.target;
        options.include_dirs.push(SHADERS.into());
        options
    }

    /// Compiles `shaders/NAME.glsl` or `.hlsl` once for each part, and links them. A part is the name of an HLSL entry
    /// point, is defined in capitals for GLSL, and starts with the key of its stage: `frag`, `rmiss_shadow`.
    pub fn pipeline(&self, name: &str, parts: &[&str]) -> Result<Vec<Module>> {
        self.pipeline_with(name, parts, |_| {})
    }

    /// A [`pipeline`](Self::pipeline) with meshes or rays, which Vulkan 1.1's SPIR-V is too old for.
    pub fn recent_pipeline(&self, name: &str, parts: &[&str]) -> Result<Vec<Module>> {
        let target = if self.target == Target::Vulkan1_1 { Target::Vulkan1_2 } else { self.target };
        self.pipeline_with(name, parts, |options| options.target = target)
    }

    /// A [`pipeline`](Self::pipeline) whose options are changed by `adjust`.
    pub fn pipeline_with(&self, name: &str, parts: &[&str], adjust: impl Fn(&mut Options)) -> Result<Vec<Module>> {
        let shader = |part: &&str| {
            let mut options = self.options(part.split('_').next().and_then(Stage::from_name).expect("a stage"));
            options.defines.push((part.to_uppercase(), "1".into()));
            options.entry = self.pick(None, Some((*part).to_owned()));
            adjust(&mut options);
            Shader::from_file(Path::new(SHADERS).join(name).with_extension(self.pick("glsl", "hlsl")), options)
        };
        compile(&Vec::from_iter(parts.iter().map(shader)))
    }

    /// Compiles one of the shaders that a test has written, and hands it to `check`. If either fails, the text is kept.
    pub fn with_generated(
        &self,
        number: usize,
        text: &str,
        options: Options,
        check: impl FnOnce(&Module) -> Result,
    ) -> Result {
        let name = format!(
            "{}{number}.{}",
            self.name.replace("::", "-").replace(['[', ']', '@'], "-"),
            self.pick("glsl", "hlsl")
        );
        compile(&[Shader::from_text(&name, text, options)]).and_then(|modules| check(&modules[0])).map_err(|error| {
            let folder = oracle::failed_shaders();
            match std::fs::create_dir_all(&folder).and_then(|()| std::fs::write(folder.join(&name), text)) {
                Ok(()) if !error.is::<headless::Error>() => {
                    format!("{error}\nthe shader is in {}", folder.join(name).display()).into()
                }
                _ => error,
            }
        })
    }
}

const SHADERS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/device/shaders");

/// Valid modules, made without a warning.
fn compile(shaders: &[Shader]) -> Result<Vec<Module>> {
    let words: Vec<Vec<u32>> = if oracle::uses_glslc() {
        shaders.iter().map(|shader| Ok(oracle::glslc(shader).ok_or("glslc is missing")??)).collect::<Result<_>>()?
    } else {
        let outcome = Compiler::new().compile_words(shaders, &read_file);
        let complaints: String = outcome.diagnostics.iter().map(|it| format!("{it}\n")).collect();
        outcome.value.filter(|_| complaints.is_empty()).ok_or(complaints)?.into_iter().map(|it| it.words).collect()
    };
    let module = |(words, Shader { options, .. }): (Vec<u32>, &Shader)| {
        oracle::validation_error(&words, options.target).map_or(Ok(()), Err)?;
        let entry = options.entry.clone().unwrap_or("main".into());
        Ok(Module { stage: options.stage.expect("a stage"), entry, words })
    };
    words.into_iter().zip(shaders).map(module).collect()
}

fn stage_flag(stage: Stage) -> vk::ShaderStageFlags {
    const BY_BIT: [&str; 14] = [
        "vert", "tesc", "tese", "geom", "frag", "comp", "task", "mesh", "rgen", "rahit", "rchit", "rmiss", "rint",
        "rcall",
    ];
    vk::ShaderStageFlags::from_raw(1 << BY_BIT.iter().position(|&key| key == stage.key()).expect("a stage of Vulkan"))
}

/// The descriptors at bindings 0, 1, 2, … of a set.
pub fn numbered<'job>(set: u32, descriptors: impl IntoIterator<Item = Descriptor<'job>>) -> Vec<Binding<'job>> {
    (0..).zip(descriptors).map(|(binding, descriptor)| Binding { set, binding, descriptor }).collect()
}

/// Fails at the first of `found` that is not what `expected` gives for its position.
pub fn expect<T: PartialEq + Debug>(what: &str, found: &[T], expected: impl Fn(usize) -> T) -> Result {
    compare(what, found, expected, |found, expected| found == expected)
}

/// Like [`expect`], to one part in a thousand.
pub fn expect_near<const N: usize>(what: &str, found: &[[f32; N]], expected: impl Fn(usize) -> [f32; N]) -> Result {
    let is_near = |(found, expected): (&f32, &f32)| (found - expected).abs() <= 1e-3 * (1.0 + expected.abs());
    compare(what, found, expected, |found, expected| found.iter().zip(expected).all(is_near))
}

fn compare<T: Debug>(what: &str, found: &[T], expected: impl Fn(usize) -> T, agree: impl Fn(&T, &T) -> bool) -> Result {
    assert!(!found.is_empty(), "there is no {what} to compare");
    match (0..found.len()).find(|&at| !agree(&found[at], &expected(at))) {
        Some(at) => Err(format!("{what} {at} is {:?}, not {:?}", found[at], expected(at)).into()),
        None => Ok(()),
    }
}
