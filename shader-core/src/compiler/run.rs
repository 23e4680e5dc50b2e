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
        for (position, shader) in shaders.iter().enumerate() {
            if let Some(module) = self.typed_tree(position, &mut exported)? {
                units.push(Unit { module, options: &shader.options });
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
            modules.push(self.generate(unit, describe));
        }
        Ok(Some(modules))
    }

    pub(super) fn preprocessed_text(&mut self) -> Option<String> {
        let source = self.preprocess(0)?;
        Some(preprocess::print(self.session, &source, self.shaders[0].language()))
    }

    pub(super) fn tree_text(&mut self) -> Result<Option<String>, TooDeep> {
        let module = self.typed_tree(0, &mut Vec::new())?;
        Ok(module.map(|module| tree::dump(&module, &self.session.names)))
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
        let mut module = check::check(self.session, &source, language, &shader.options, self.depth_limit)?;
        if self.session.reports.error_count() > errors {
            return Ok(None);
        }
        module.mark_used();
        Ok(Some(module))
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

    fn generate(&mut self, mut unit: Unit, describe: bool) -> Module {
        self.step = "describing the interface";
        let mut interface =
            if describe { interface::describe(self.session, &mut unit.module) } else { Interface::default() };
        self.step = "generating SPIR-V";
        let emitted = backend::generate(self.session, unit.module, unit.options);
        if describe {
            interface.capabilities = emitted.capabilities.iter().map(|capability| format!("{capability:?}")).collect();
            interface.extensions = emitted.extensions.iter().map(|extension| extension.to_string()).collect();
        }
        Module { words: emitted.words, interface }
    }
}
