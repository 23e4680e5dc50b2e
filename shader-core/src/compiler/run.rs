//! The steps of a compilation, in their order.

use super::{Module, Shader};
use crate::check::{self, TooDeep};
use crate::interface::{self, Unit};
use crate::preprocess::{self, Input, Loader, Preprocessed};
use crate::reflect::Interface;
use crate::session::Session;
use crate::source::Span;
use crate::symbol::Symbol;
use crate::{Language, Stage, backend, tree};

/// One attempt at a pipeline. A step that gives `None` has reported why.
pub(super) struct Run<'a, 'files> {
    pub(super) session: &'a mut Session,
    pub(super) loader: &'a mut Loader<'files>,
    pub(super) shaders: &'a [Shader],
    pub(super) depth_limit: u32,
    /// What is being done, for the report of a panic.
    pub(super) step: &'static str,
}

impl Run<'_, '_> {
    pub(super) fn compile(&mut self, describe: bool) -> Result<Option<Vec<Module>>, TooDeep> {
        let shaders = self.shaders;
        let (mut units, mut exported) = (Vec::with_capacity(shaders.len()), Vec::new());
        // For each unit, the module if it needs no generating.
        let mut finished = Vec::with_capacity(shaders.len());
        for (position, shader) in shaders.iter().enumerate() {
            let checked = if shader.is_precompiled() {
                self.precompiled(position).map(|(tree, module)| (tree, Some(module)))
            } else {
                self.typed_tree(position, &mut exported)?.map(|tree| (tree, None))
            };
            if let Some((tree, module)) = checked {
                units.push(Unit { module: tree, options: &shader.options });
                finished.push(module);
            }
        }
        if self.has_failed() {
            return Ok(None);
        }
        self.report_missing_exports(&exported);
        self.step = "laying out and linking";
        interface::resolve(self.session, &mut units);
        if self.has_failed() {
            return Ok(None);
        }
        let mut modules = Vec::with_capacity(units.len());
        for (position, unit) in units.into_iter().enumerate() {
            self.session.reports.set_shader(position);
            modules.push(self.finish(unit, finished[position].take(), describe));
        }
        Ok(Some(modules))
    }

    pub(super) fn preprocessed_text(&mut self) -> Option<String> {
        let source = self.preprocess(0)?;
        Some(preprocess::print(self.session, &source, self.shaders[0].language()))
    }

    pub(super) fn tree_text(&mut self) -> Result<Option<String>, TooDeep> {
        let module = self.typed_tree(0, &mut Vec::new())?;
        Ok(module.map(|mut module| {
            module.mark_used();
            tree::dump(&module, &self.session.names)
        }))
    }

    fn has_failed(&self) -> bool {
        self.session.reports.error_count() > 0
    }

    fn preprocess(&mut self, position: usize) -> Option<Preprocessed> {
        let shader = &self.shaders[position];
        self.session.reports.set_shader(position);
        self.step = "preprocessing";
        if let Err(problem) = shader.options.validate() {
            self.session.reports.error(Span::NONE, problem);
            return None;
        }
        if shader.is_precompiled() {
            self.session.reports.error(Span::NONE, "a `.spv` file is compiled already, and has no source");
            return None;
        }
        let (path, text, options) = (&*shader.path, shader.text.as_deref(), &shader.options);
        let input = Input { shader: position, path, text, language: shader.language(), options };
        preprocess::preprocess(self.session, self.loader, input)
    }

    /// Adds the names of the shader's exported macros to `exported`.
    fn typed_tree(&mut self, position: usize, exported: &mut Vec<Symbol>) -> Result<Option<tree::Module>, TooDeep> {
        let (shader, errors) = (&self.shaders[position], self.session.reports.error_count());
        let Some(source) = self.preprocess(position) else { return Ok(None) };
        let language = shader.language();
        if !self.is_checkable(&source, language) {
            return Ok(None);
        }
        exported.extend(source.exports.iter().map(|export| export.name));
        self.step = "checking";
        let module = check::check(self.session, &source, language, &shader.options, self.depth_limit)?;
        Ok((self.session.reports.error_count() == errors).then_some(module))
    }

    /// The declarations of a `.spv` file, and the module with only its capabilities and extensions described.
    #[cfg(feature = "precompiled")]
    fn precompiled(&mut self, position: usize) -> Option<(tree::Module, Module)> {
        let Shader { path, options, .. } = &self.shaders[position];
        self.session.reports.set_shader(position);
        self.step = "reading SPIR-V";
        let bytes = self.loader.bytes(path);
        let bytes =
            bytes.map_err(|error| self.loader.report(&error, path, Span::NONE, &mut self.session.reports)).ok()?;
        let (tree, read) = crate::precompiled::read(self.session, &path.to_string_lossy(), &bytes, options)?;
        let interface =
            Interface { capabilities: read.capabilities, extensions: read.extensions, ..Interface::default() };
        Some((tree, Module { words: read.words, interface }))
    }

    #[cfg(not(feature = "precompiled"))]
    fn precompiled(&mut self, position: usize) -> Option<(tree::Module, Module)> {
        self.session.reports.set_shader(position);
        self.session
            .reports
            .error(Span::NONE, "this is a `.spv` file, which this build of the compiler cannot read")
            .help("turn on the feature `precompiled`");
        None
    }

    fn is_checkable(&mut self, source: &Preprocessed, language: Language) -> bool {
        let (is_built, name, feature) = match language {
            Language::Glsl => (cfg!(feature = "glsl"), "GLSL", "glsl"),
            Language::Hlsl => (cfg!(feature = "hlsl"), "HLSL", "hlsl"),
        };
        let reports = &mut self.session.reports;
        if !is_built {
            reports
                .error(Span::NONE, format!("this is {name}, which this build of the compiler leaves out"))
                .help(format!("turn on the feature `{feature}`"));
        } else if matches!((language, source.stage), (Language::Glsl, None)) {
            let keys: Vec<&str> = Stage::all().map(Stage::key).collect();
            reports
                .error(Span::NONE, "cannot tell which stage this shader is for")
                .note(format!("the stages are {}", keys.join(", ")))
                .help("name the file like `a.frag`, write `#pragma shader_stage(frag)` in it, or give the stage as an option");
        } else {
            return true;
        }
        false
    }

    /// It is enough that one shader of the pipeline defines a macro that is to be exported.
    fn report_missing_exports(&mut self, exported: &[Symbol]) {
        let mut missing = Vec::new();
        for (position, shader) in self.shaders.iter().enumerate().filter(|(_, shader)| !shader.is_precompiled()) {
            for name in &shader.options.export_defines {
                let is_exported = self.session.names.find(name).is_some_and(|name| exported.contains(&name));
                if !is_exported && !name.ends_with('*') && !missing.contains(&name) {
                    missing.push(name);
                    self.session.reports.set_shader(position);
                    self.session.reports.error(Span::NONE, format!("cannot export `{name}`: no such macro is defined"));
                }
            }
        }
    }

    /// The module of a resolved unit, which is generated unless it is `precompiled`.
    fn finish(&mut self, mut unit: Unit, precompiled: Option<Module>, describe: bool) -> Module {
        self.step = "describing the interface";
        let described = describe.then(|| interface::describe(self.session, &mut unit.module));
        let Module { words, interface } = precompiled.unwrap_or_else(|| self.generate(unit, describe));
        let Interface { capabilities, extensions, .. } = interface;
        let interface = described.map(|described| Interface { capabilities, extensions, ..described });
        Module { words, interface: interface.unwrap_or_default() }
    }

    /// The module, with at most its capabilities and extensions described.
    fn generate(&mut self, unit: Unit, describe: bool) -> Module {
        self.step = "generating SPIR-V";
        let emitted = backend::generate(self.session, unit.module, unit.options);
        let mut interface = Interface::default();
        if describe {
            interface.capabilities = emitted.capabilities.iter().map(|capability| format!("{capability:?}")).collect();
            interface.extensions = emitted.extensions;
        }
        Module { words: emitted.words, interface }
    }
}
