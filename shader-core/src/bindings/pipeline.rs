//! The items of one pipeline.

use std::collections::BTreeSet;

use super::descriptors::Sets;
use super::embedded::Embedded;
use super::entries::Entries;
use super::names::Scope;
use super::push::PushRanges;
use super::specialization::{Specialization, write_workgroup_sizes};
use super::structs::Structs;
use super::text::{emit, quoted_slice};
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

/// Generates the items of the pipeline that `shaders` form.
pub fn generate(shaders: &[Shader<'_>], options: &Options) -> Generated {
    let mut entries = Entries::new(options);
    let items = pipeline_items(shaders, options, &mut entries, &mut Shader::words_expression);
    let unmatched = if options.words_only { Vec::new() } else { entries.unmatched() };
    Generated { items, errors: entries.errors, unmatched }
}

/// `words` gives the expression of a shader's words.
pub(super) fn pipeline_items<'a, 's>(
    shaders: &[Shader<'s>],
    options: &Options,
    entries: &mut Entries<'a>,
    words: &mut dyn FnMut(&Shader<'s>) -> String,
) -> Items {
    let (mut items, mut constants) = (Items::default(), Scope::default());
    let (mut embedded, mut expressions) = (Vec::new(), Vec::new());
    for shader in shaders {
        match Embedded::new(shader, &mut constants) {
            Some(it) => (embedded.push(it), expressions.push(words(shader))).0,
            None => drop(entries.refuse("the module has no entry point of a Vulkan stage".to_owned())),
        }
    }
    let spec_entries = match options.words_only {
        true => vec!["&[]".to_owned(); embedded.len()],
        false => write_interface(&mut items, &embedded, &mut constants, entries),
    };
    // Last, since nobody reads the words.
    for ((shader, words), spec_entries) in embedded.iter().zip(expressions).zip(spec_entries) {
        shader.write(&mut items.text, &words, &spec_entries, &mut constants);
        items.shader_names.push(shader.label.clone());
    }
    items
}

/// Writes all but the shaders' constants, and gives the expression of each one's specialization entries.
fn write_interface(
    items: &mut Items,
    shaders: &[Embedded<'_>],
    names: &mut Scope,
    entries: &mut Entries<'_>,
) -> Vec<String> {
    let (mut structs, mut out) = (Structs::new(entries), String::new());
    let push_blocks: Vec<_> = shaders.iter().map(|shader| structs.add_blocks(shader, entries)).collect();
    let specialization = Specialization::new(shaders, &mut structs, entries);
    vertex::write(&mut out, shaders, (&mut structs, names), entries);
    write_workgroup_sizes(&mut out, shaders, names);

    let (sets, push_ranges) = (Sets::new(shaders, entries), PushRanges::new(shaders, &push_blocks));
    emit!(out, "\n/// The descriptor sets and push-constant ranges, merged over the stages.");
    let (name, layout) = (names.claim("LAYOUT"), format!("{}, {}", sets.expression(), push_ranges.expression()));
    emit!(out, "pub const {name}: __embed::Layout = __embed::Layout::new({layout});");
    write_needs(&mut out, shaders, names);

    sets.write(&mut out, shaders, entries);
    push_ranges.write(&mut out, shaders, &push_blocks, entries);
    varyings::write(&mut out, shaders, entries);
    constants::write(&mut out, shaders, entries);
    structs.write(items, entries);
    items.text.push_str(&out);
    (0..shaders.len()).map(|shader| specialization.entries_of(shader)).collect()
}

fn write_needs(out: &mut String, shaders: &[Embedded<'_>], names: &mut Scope) {
    let capabilities: BTreeSet<_> = shaders.iter().flat_map(|shader| &shader.interface.capabilities).collect();
    let extensions: BTreeSet<_> = shaders.iter().flat_map(|shader| &shader.interface.extensions).collect();
    for (name, list) in [("CAPABILITIES", capabilities), ("EXTENSIONS", extensions)] {
        emit!(*out, "\n/// The SPIR-V {} that the shaders need.", name.to_lowercase());
        emit!(*out, "pub const {}: &[&str] = {};", names.claim(name), quoted_slice(list));
    }
}
