//! The named items of a module, before they are one text.

use std::collections::BTreeMap;

use super::text::{emit, write_indented};

#[derive(Clone, Default)]
pub(super) struct Contents {
    items: Vec<Item>,
    /// Each with its name and its summary.
    submodules: Vec<(&'static str, &'static str, Contents)>,
}

#[derive(Clone)]
struct Item {
    name: String,
    /// Whole lines of a doc comment.
    docs: String,
    code: String,
}

impl Contents {
    pub(super) fn add(&mut self, name: &str, docs: impl Into<String>, code: String) {
        self.items.push(Item { name: name.to_owned(), docs: docs.into(), code });
    }

    /// `definition` is `Type = value`.
    pub(super) fn add_constant(&mut self, name: &str, summary: &str, definition: &str) {
        self.add(name, format!("/// {summary}\n"), format!("pub const {name}: {definition};"));
    }

    pub(super) fn add_submodule(&mut self, name: &'static str, summary: &'static str, contents: Self) {
        self.submodules.push((name, summary, contents));
    }

    /// Puts the items of `first` before these.
    pub(super) fn prepend(&mut self, first: Self) {
        self.items.splice(..0, first.items);
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        self.items.iter().map(|item| item.name.as_str())
    }

    /// The items that are the same in all of `all` that have one of their name.
    pub(super) fn common(all: &[&Self]) -> Self {
        let mut agreed: BTreeMap<&str, Option<&Item>> = BTreeMap::new();
        for item in all.iter().flat_map(|contents| &contents.items) {
            let first = agreed.entry(&item.name).or_insert(Some(item));
            *first = first.filter(|first| first.code == item.code);
        }
        let items = all.iter().flat_map(|contents| &contents.items).filter_map(|item| agreed.remove(&*item.name)?);
        let mut common = Self { items: items.cloned().collect(), submodules: Vec::new() };
        for &(name, summary, _) in all.iter().take(1).flat_map(|first| &first.submodules) {
            let namesakes = all.iter().flat_map(|contents| &contents.submodules).filter(|it| it.0 == name);
            common.add_submodule(name, summary, Self::common(&namesakes.map(|it| &it.2).collect::<Vec<_>>()));
        }
        common
    }

    pub(super) fn to_text(&self) -> String {
        let mut out = String::new();
        for Item { docs, code, .. } in &self.items {
            out.extend([if docs.is_empty() { "" } else { "\n" }, docs, code, "\n"]);
        }
        for (name, summary, contents) in &self.submodules {
            if contents.items.is_empty() {
                emit!(out, "\n/// {summary} There are none.\npub mod {name} {{}}");
            } else {
                let text = contents.to_text();
                emit!(out, "\n/// {summary}\npub mod {name} {{");
                // Each import is an item for rustc, and there are several of these modules to a shader.
                for import in ["__embed", "__types"].into_iter().filter(|import| text.contains(import)) {
                    emit!(out, "    use super::{import};");
                }
                write_indented(&mut out, &text, 1);
                out.push_str("}\n");
            }
        }
        out
    }
}
