//! The builder.

use std::path::Path;

use crate::glob::Glob;
use crate::options::{example, option_methods};
use crate::output::Failures;
use crate::request::{NamedModule, Request};
use crate::run::run;
use crate::{Error, Options, Summary};

/// What to compile, and how. [`compile`](Self::compile) does it.
///
/// The methods after [`try_compile`](Self::try_compile) are the options of `shader!`. Here they apply to every shader,
/// and the [`Options`] of some files or of one module win over them, in whatever order they are given.
///
/// ```no_run
/// let mut build = shader_build::Build::new().dir("shaders").exclude("matmul.comp");
/// for tile in [8, 16, 32] {
///     build = build.shader(&format!("matmul_{tile}"), "matmul.comp", |o| o.define("TILE", tile));
/// }
/// build.compile();
/// ```
#[derive(Clone, Debug, Default)]
#[must_use = "each method returns the changed build, and nothing happens before `compile`"]
pub struct Build {
    request: Request,
}

impl Build {
    /// A build of nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes a module of each shader under `folder`, which is relative to `Cargo.toml`: `post/blur.comp` becomes
    /// `post::blur_comp`. Headers and `.spv` files are left alone. `#include` searches the folder too.
    #[doc = example!(r#".dir("../engine/shaders")"#)]
    pub fn dir(mut self, folder: impl AsRef<Path>) -> Self {
        self.request.dirs.push(folder.as_ref().to_owned());
        self
    }

    /// Makes no module of the files that match `pattern`, though `pipeline`, `shader` and `#include` can use them.
    ///
    /// A pattern is relative to the folder and may hold `*`, `?`, `[a-z]`, `{a,b}` and `**`. One that matches a
    /// folder matches all that is in it.
    #[doc = example!(r#".exclude("old/**").exclude("**/*_test.comp")"#)]
    pub fn exclude(mut self, pattern: &str) -> Self {
        self.request.excluded.push(Glob::new(pattern));
        self
    }

    /// Sets options for the files that match `pattern`, in every module made of them. A later call wins.
    #[doc = example!(r#".files("rt/**", |o| o.target("vulkan1.2").define("MAX_BOUNCES", 4))"#)]
    pub fn files(mut self, pattern: &str, options: impl FnOnce(Options) -> Options) -> Self {
        self.request.rules.push((Glob::new(pattern), options(Options::default())));
        self
    }

    /// Links `files` into the module `name`, in which `/` or `::` leads into a submodule.
    ///
    /// Each file is looked for in the folders, and then from `Cargo.toml`. Shaders that share a stage are named after
    /// their files: `shadow.rmiss` is `SHADOW_RMISS`.
    #[doc = example!(r#".pipeline("scene", ["scene.vert", "scene.frag"])"#)]
    pub fn pipeline(self, name: &str, files: impl IntoIterator<Item: AsRef<Path>>) -> Self {
        self.pipeline_with(name, files, |options| options)
    }

    /// Like [`pipeline`](Self::pipeline), with options for all of its stages.
    #[doc = example!(r#".pipeline_with("skinned", ["scene.vert", "scene.frag"], |o| o.define("BONES", 64))"#)]
    pub fn pipeline_with(
        mut self,
        name: &str,
        files: impl IntoIterator<Item: AsRef<Path>>,
        options: impl FnOnce(Options) -> Options,
    ) -> Self {
        let files = files.into_iter().map(|file| file.as_ref().to_owned()).collect();
        self.request.modules.push(NamedModule { name: name.to_owned(), files, options: options(Options::default()) });
        self
    }

    /// Adds the module `name`, from any file. One file can give any number of modules.
    #[doc = example!(r#".shader("matmul_f16", "matmul.comp", |o| o.define("T", "float16_t"))"#)]
    pub fn shader(self, name: &str, file: impl AsRef<Path>, options: impl FnOnce(Options) -> Options) -> Self {
        self.pipeline_with(name, [file], options)
    }

    /// Makes `#include "name"` and `#include <name>` give `text`, unless a file of that name lies beside the shader.
    #[doc = example!(r##".header("limits.h", format!("#define MAX_LIGHTS {}", 8))"##)]
    pub fn header(mut self, name: &str, text: impl Into<String>) -> Self {
        self.request.headers.retain(|(earlier, _)| earlier != name);
        self.request.headers.push((name.to_owned(), text.into()));
        self
    }

    /// Generates only each shader's constant, and no structs or layouts.
    #[doc = example!(".words_only(true)")]
    pub fn words_only(mut self, on: bool) -> Self {
        self.request.words_only = on;
        self
    }

    /// Adds `ALL`, which lists every shader with its name, and `by_name`, which finds one. The name is the file's path
    /// in its folder, the name given to `shader`, or for a pipeline `scene::VERT`.
    #[doc = example!(".table(true)")]
    pub fn table(mut self, on: bool) -> Self {
        self.request.table = on;
        self
    }

    /// The folder for all that is written, if not cargo's `OUT_DIR`.
    #[doc = example!(r#".out_dir("target/shaders")"#)]
    pub fn out_dir(mut self, folder: impl AsRef<Path>) -> Self {
        self.request.out_dir = Some(folder.as_ref().to_owned());
        self
    }

    /// The generated file, relative to the output folder, if not `shaders.rs`. Each build of a script needs its own.
    #[doc = example!(r#".out_file("post_effects.rs")"#)]
    pub fn out_file(mut self, file: impl AsRef<Path>) -> Self {
        self.request.out_file = Some(file.as_ref().to_owned());
        self
    }

    /// Also writes each shader to a `.spv` file under `folder`, which is relative to `Cargo.toml`.
    #[doc = example!(r#".spv_dir("assets/spirv")"#)]
    pub fn spv_dir(mut self, folder: impl AsRef<Path>) -> Self {
        self.request.spv_dir = Some(folder.as_ref().to_owned());
        self
    }

    /// The path by which generated code reaches `shader-embed`, if it is renamed or re-exported.
    #[doc = example!(r#".crate_path("engine::shader_embed")"#)]
    pub fn crate_path(mut self, path: &str) -> Self {
        self.request.crate_path = Some(path.to_owned());
        self
    }

    /// Compiles what has changed, writes the Rust file, and tells cargo when to run the script again.
    ///
    /// Errors and warnings go into that file, so rustc reports them and they reach editors. The modules that compiled
    /// stay usable.
    ///
    /// ```no_run
    /// shader_build::Build::new().dir("shaders").compile();
    /// ```
    ///
    /// # Panics
    ///
    /// If there is no output folder, or it cannot be written.
    #[track_caller]
    pub fn compile(&self) {
        if let Err(error) = run(&self.request, Failures::Written) {
            panic!("{error}");
        }
    }

    /// Like [`compile`](Self::compile), but returns the errors and leaves the modules that failed out of the file.
    ///
    /// ```
    /// let out_dir = std::env::temp_dir().join(format!("shaders-{}", std::process::id()));
    /// let build = shader_build::Build::new().dir("shaders").target("vulkan9").out_dir(&out_dir);
    /// let error = build.try_compile().unwrap_err();
    /// assert!(error.to_string().contains("unknown `target` value `vulkan9`"));
    /// # std::fs::remove_dir_all(out_dir).unwrap();
    /// ```
    ///
    /// # Errors
    ///
    /// Every error in a shader or an option, or the failure to write the output.
    pub fn try_compile(&self) -> Result<Summary, Error> {
        run(&self.request, Failures::Returned)
    }

    fn options(&mut self) -> &mut Options {
        &mut self.request.options
    }

    option_methods!();
}
