//! What one generated module is made from.

use std::path::PathBuf;

use super::{Setting, Variants, compiler_options};
use crate::Shader;
use crate::bindings::{self, OptionName};

/// One shader of a module.
#[derive(Clone, Debug, Hash)]
pub struct ShaderPlan {
    /// The name of its constant, if not that of its stage or, where several share that, of its file.
    pub constant: Option<String>,
    /// The [name](super::Project::name) of its file, or one in angle brackets for `text`.
    pub path: PathBuf,
    /// Its source, if it has no file.
    pub text: Option<String>,
    /// Its settings, [stacked](super::stack).
    pub settings: Vec<Setting>,
}

/// One module. Equal plans over equal files give equal results.
#[derive(Clone, Debug, Default, Hash)]
pub struct ModulePlan {
    /// The stages of its pipeline.
    pub shaders: Vec<ShaderPlan>,
    /// Whether only the words are wanted, and no items.
    pub skip_rust: bool,
    /// How to generate its Rust.
    pub generator: bindings::Options,
    /// The defines that it is compiled under each combination of.
    pub variants: Variants,
    /// Whether it can recompile itself while the program runs.
    pub reload: bool,
    /// The headers given as text, by name, which it then carries along.
    pub headers: Vec<(String, String)>,
    /// The folder, as seen from the generated file, in which the caller stores the words of each shader under their
    /// [`words_file_name`](super::words_file_name). Without one they are written into the Rust.
    pub words_dir: Option<String>,
}

/// The generator's list for the option called `name`, if it has one.
pub fn generator_list(name: &str) -> Option<OptionName> {
    Some(match name {
        "derive" => OptionName::Derive,
        "types" => OptionName::Types,
        "rename" => OptionName::Rename,
        "vertex_formats" => OptionName::VertexFormats,
        "bindings" => OptionName::Bindings,
        _ => return None,
    })
}

impl ModulePlan {
    /// Takes in a setting of any level, if it is about the module as a whole. The outermost must come first.
    pub fn set(&mut self, setting: &Setting) {
        let list = match generator_list(setting.name) {
            Some(OptionName::Derive) => &mut self.generator.derive,
            Some(OptionName::Types) => &mut self.generator.types,
            Some(OptionName::Rename) => &mut self.generator.rename,
            Some(OptionName::VertexFormats) => &mut self.generator.vertex_formats,
            Some(OptionName::Bindings) => &mut self.generator.bindings,
            None if setting.name == "reload" => return self.reload = setting.value == "true",
            None => return,
        };
        list.push((setting.key.clone(), setting.value.clone()));
    }

    /// Each entry of the generator's lists, as its errors refer to it, with its key.
    pub fn entries(&self) -> impl Iterator<Item = ((OptionName, usize), &str)> {
        let bindings::Options { derive, types, rename, vertex_formats, bindings, .. } = &self.generator;
        let lists = [
            (OptionName::Derive, derive),
            (OptionName::Types, types),
            (OptionName::Rename, rename),
            (OptionName::VertexFormats, vertex_formats),
            (OptionName::Bindings, bindings),
        ];
        lists
            .into_iter()
            .flat_map(|(name, list)| list.iter().enumerate().map(move |(at, (key, _))| ((name, at), &**key)))
    }

    /// The shaders under one combination of the variants.
    pub(super) fn pipeline(&self, combination: &[usize]) -> Vec<Shader> {
        let defines = self.variants.defines(combination);
        let shader = |plan: &ShaderPlan| Shader {
            path: plan.path.clone(),
            text: plan.text.clone(),
            options: compiler_options(&[&plan.settings[..], &defines].concat()),
        };
        self.shaders.iter().map(shader).collect()
    }
}
