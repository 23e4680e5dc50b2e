//! The items of one pipeline.

use std::collections::BTreeSet;

use super::contents::Contents;
use super::descriptors::Sets;
use super::embedded::Embedded;
use super::entries::Entries;
use super::names::Scope;
use super::push::PushRanges;
use super::specialization::{Specialization, write_workgroup_sizes};
use super::structs::Structs;
use super::text::quoted_slice;
use super::{Error, Items, Options, Shader, constants, varyings, vertex};

/// What came of [`generate`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Generated {
    /// The items. They compile even if there are errors, so that no error leads to others.
    pub items: Items,
    /// What could not be done as asked.
    pub errors: Vec<Error>,
    /// The entries whose key names nothing here. An entry that applies to several modules is a mistake only if it is
    /// unmatched in all of them.
    pub unmatched: Vec<Error>,
}

impl Generated {
    pub(super) fn new(items: Items, entries: Entries<'_>, options: &Options) -> Self {
        let unmatched = if options.words_only { Vec::new() } else { entries.unmatched() };
        Self { items, errors: entries.errors, unmatched }
    }
}

/// Generates the items of the pipeline that `shaders` form.
pub fn generate(shaders: &[Shader<'_>], options: &Options) -> Generated {
    let (mut items, mut entries) = (Items::default(), Entries::new(options));
    let pipeline = Pipeline::new(shaders, options, &mut items, &mut entries);
    // The shaders come last, since nobody reads the words.
    items.text = pipeline.interface.to_text() + &pipeline.shader_constants(|at| shaders[at].words_expression());
    items.shader_names = pipeline.shaders.into_iter().map(|shader| shader.label).collect();
    Generated::new(items, entries, options)
}

/// All of a module that does not depend on the words.
pub(super) struct Pipeline<'a> {
    pub(super) shaders: Vec<Embedded<'a>>,
    pub(super) interface: Contents,
    /// For each shader, the expression of its specialization entries.
    spec_entries: Vec<String>,
    constant_names: Scope,
}

impl<'a> Pipeline<'a> {
    /// Adds to `items` what modules share, and leaves its text alone.
    pub(super) fn new(shaders: &[Shader<'a>], options: &Options, items: &mut Items, entries: &mut Entries<'_>) -> Self {
        let mut constant_names = Scope::default();
        let embedded = shaders.iter().enumerate().map(|(at, shader)| Embedded::new(at, shader, &mut constant_names));
        let embedded: Vec<_> = embedded.flatten().collect();
        if embedded.len() < shaders.len() {
            entries.refuse("a module has no entry point of a Vulkan stage".to_owned());
        }
        let spec_entries = vec!["&[]".to_owned(); embedded.len()];
        let mut this = Self { shaders: embedded, interface: Contents::default(), spec_entries, constant_names };
        if !options.words_only {
            this.describe(items, entries);
        }
        this
    }

    fn describe(&mut self, items: &mut Items, entries: &mut Entries<'_>) {
        let (shaders, out, names) = (&self.shaders, &mut self.interface, &mut self.constant_names);
        let mut structs = Structs::new(entries);
        let push_blocks: Vec<_> = shaders.iter().map(|shader| structs.add_blocks(shader, entries)).collect();
        let specialization = Specialization::new(shaders, &mut structs, entries);
        self.spec_entries = (0..shaders.len()).map(|shader| specialization.entries_of(shader)).collect();
        vertex::write(out, shaders, (&mut structs, names), entries);
        write_workgroup_sizes(out, shaders, names);

        let (sets, push_ranges) = (Sets::new(shaders, entries), PushRanges::new(shaders, &push_blocks));
        let layout =
            format!("__embed::Layout = __embed::Layout::new({}, {})", sets.expression(), push_ranges.expression());
        let summary = "The descriptor sets and push-constant ranges, merged over the stages.";
        out.add_constant(&names.claim("LAYOUT"), summary, &layout);
        write_needs(out, shaders, names);

        items.user_modules.extend(sets.shared_with().map(str::to_owned));
        sets.write(out, shaders, entries);
        push_ranges.write(out, shaders, &push_blocks, entries);
        varyings::write(out, shaders, entries);
        constants::write(out, shaders, entries);
        out.prepend(structs.write(items, entries));
    }

    /// `words` gives the expression of the words of the shader at a position.
    pub(super) fn shader_constants(&self, mut words: impl FnMut(usize) -> String) -> String {
        let (mut out, mut names) = (String::new(), self.constant_names.clone());
        for (shader, spec_entries) in self.shaders.iter().zip(&self.spec_entries) {
            shader.write(&mut out, &words(shader.position), spec_entries, &mut names);
        }
        out
    }
}

fn write_needs(out: &mut Contents, shaders: &[Embedded<'_>], names: &mut Scope) {
    let capabilities: BTreeSet<_> = shaders.iter().flat_map(|shader| &shader.interface.capabilities).collect();
    let extensions: BTreeSet<_> = shaders.iter().flat_map(|shader| &shader.interface.extensions).collect();
    for (name, list) in [("CAPABILITIES", capabilities), ("EXTENSIONS", extensions)] {
        let summary = format!("The SPIR-V {} that the shaders need.", name.to_lowercase());
        out.add_constant(&names.claim(name), &summary, &format!("&[&str] = {}", quoted_slice(list)));
    }
}
