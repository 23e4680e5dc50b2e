//! A submodule of constants, to which several shaders contribute.

use std::collections::BTreeMap;

use super::contents::Contents;
use super::embedded::Embedded;
use super::entries::Entries;
use super::names::{Scope, screaming_case};

#[derive(Default)]
pub(super) struct Listing {
    constants: Vec<Listed>,
    /// The positions of the constants that want each name.
    by_name: BTreeMap<String, Vec<usize>>,
}

struct Listed {
    name: String,
    /// Whether `name` is just as the shader or the user wrote it.
    is_verbatim: bool,
    shader_suffix: String,
    docs: String,
    /// `Type = value`
    definition: String,
}

impl Listing {
    /// Adds a constant that the shader calls `original`, unless an equal one is there.
    pub(super) fn add(
        &mut self,
        original: &str,
        shader: &Embedded<'_>,
        (docs, definition): (String, String),
        entries: &mut Entries<'_>,
    ) {
        let (usual, shader_suffix) = (screaming_case(original), shader.constant_suffix());
        let renamed = entries.renamed_constant(original, &usual, &format!("{usual}_{shader_suffix}"));
        let is_verbatim = renamed.is_some() || usual == original;
        let name = renamed.unwrap_or(usual);
        let namesakes = self.by_name.entry(name.clone()).or_default();
        if namesakes.iter().all(|&at| self.constants[at].definition != definition) {
            namesakes.push(self.constants.len());
            self.constants.push(Listed { name, is_verbatim, shader_suffix, docs, definition });
        }
    }

    pub(super) fn write(self, out: &mut Contents, module: &'static str, summary: &'static str) {
        let mut wanted = Vec::with_capacity(self.constants.len());
        for (at, Listed { name, is_verbatim, shader_suffix, .. }) in self.constants.iter().enumerate() {
            let clashes = self.by_name[name].iter().any(|&other| self.constants[other].shader_suffix != *shader_suffix);
            let name = if clashes { format!("{name}_{shader_suffix}") } else { name.clone() };
            wanted.push((clashes || !is_verbatim, at, name));
        }
        wanted.sort_unstable();
        let (mut scope, mut names) = (Scope::default(), vec![String::new(); wanted.len()]);
        for (_, at, name) in wanted {
            names[at] = scope.claim(&name);
        }
        let mut items = Contents::default();
        for (Listed { docs, definition, .. }, name) in self.constants.into_iter().zip(names) {
            items.add(&name, docs, format!("pub const {name}: {definition};"));
        }
        out.add_submodule(module, summary, items);
    }
}
