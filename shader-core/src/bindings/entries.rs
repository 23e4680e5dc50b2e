//! Looking up the entries of [`Options`], and noting which of them found a use.

use std::collections::BTreeSet;

use super::names::screaming_case;
use super::{Error, OptionName, Options};
use crate::diagnostics::nearest;

/// An entry that a look-up found.
#[derive(Clone, Copy)]
pub(super) struct Entry<'a> {
    pub(super) id: (OptionName, usize),
    pub(super) value: &'a str,
}

/// The options of one module, and the errors so far.
pub(super) struct Entries<'a> {
    lists: [List<'a>; 5],
    /// The shader's names for the structs that `rename` has renamed.
    renamed_structs: BTreeSet<String>,
    pub(super) errors: Vec<Error>,
}

struct List<'a> {
    name: OptionName,
    entries: &'a [(String, String)],
    /// The keys without spaces and `r#`.
    keys: Vec<String>,
    matched: Vec<bool>,
    /// The keys that would have matched, for suggestions.
    offered: BTreeSet<String>,
}

impl<'a> Entries<'a> {
    pub(super) fn new(options: &'a Options) -> Self {
        let list = |name, entries: &'a [(String, String)]| List {
            name,
            entries,
            keys: entries.iter().map(|(key, _)| squeezed(key).replace("r#", "").replace("::", ".")).collect(),
            matched: vec![false; entries.len()],
            offered: BTreeSet::new(),
        };
        let lists = [
            list(OptionName::Derive, &options.derive),
            list(OptionName::Types, &options.types),
            list(OptionName::Rename, &options.rename),
            list(OptionName::VertexFormats, &options.vertex_formats),
            list(OptionName::Bindings, &options.bindings),
        ];
        Self { lists, renamed_structs: BTreeSet::new(), errors: Vec::new() }
    }

    pub(super) fn is_empty(&self, list: OptionName) -> bool {
        self.lists[list as usize].entries.is_empty()
    }

    /// The entries under any of `keys`. The one that wins is last: the latest under the earliest key.
    pub(super) fn all(&mut self, list: OptionName, keys: &[impl AsRef<str>]) -> Vec<Entry<'a>> {
        let (list, mut found) = (&mut self.lists[list as usize], Vec::new());
        if list.entries.is_empty() {
            return found;
        }
        for (rank, key) in keys.iter().map(AsRef::as_ref).enumerate().rev() {
            if keys[..rank].iter().all(|earlier| earlier.as_ref() != key) {
                list.offered.insert(key.to_owned());
                for at in (0..list.keys.len()).filter(|&at| list.keys[at] == key) {
                    list.matched[at] = true;
                    found.push(Entry { id: (list.name, at), value: list.entries[at].1.trim() });
                }
            }
        }
        found
    }

    pub(super) fn find(&mut self, list: OptionName, keys: &[impl AsRef<str>]) -> Option<Entry<'a>> {
        self.all(list, keys).pop()
    }

    /// The entries whose keys `parse` understands. They do not yet count as used.
    pub(super) fn matching<T>(&self, list: OptionName, parse: fn(&str) -> Option<T>) -> Vec<(T, Entry<'a>)> {
        let list = &self.lists[list as usize];
        let entry = |at: usize| Entry { id: (list.name, at), value: list.entries[at].1.trim() };
        list.keys.iter().enumerate().filter_map(|(at, key)| Some((parse(key)?, entry(at)))).collect()
    }

    pub(super) fn mark_used(&mut self, entry: Entry<'_>) {
        self.lists[entry.id.0 as usize].matched[entry.id.1] = true;
    }

    /// The name that `rename` gives under one of `keys`, without `r#`.
    pub(super) fn renamed(&mut self, keys: &[impl AsRef<str>]) -> Option<String> {
        let entry = self.find(OptionName::Rename, keys)?;
        let name = entry.value.trim_start_matches("r#");
        if !is_identifier(name) {
            self.fail(entry, format!("`{}` is not a name for an item", entry.value))
                .help("use ASCII letters, digits and underscores, and start with a letter");
            return None;
        }
        Some(name.to_owned())
    }

    /// The same for a struct, whose name in the shader is the last of `keys`.
    pub(super) fn renamed_struct(&mut self, keys: &[String]) -> Option<String> {
        let name = self.renamed(keys)?;
        self.renamed_structs.extend(keys.last().cloned());
        Some(name)
    }

    /// The same for a constant, given its name in the shader, in Rust, and in Rust with its stage.
    pub(super) fn renamed_constant(&mut self, original: &str, usual: &str, suffixed: &str) -> Option<String> {
        match (self.renamed_structs.contains(original), self.renamed_structs.contains(usual)) {
            // It is named after its block, and follows it.
            (true, _) => self.renamed(&[suffixed, usual, original]).map(|name| screaming_case(&name)),
            // In `uniform UBO { … } ubo`, `UBO` is the block.
            (false, true) => self.renamed(&[suffixed, original]),
            (false, false) => self.renamed(&[suffixed, usual, original]),
        }
    }

    pub(super) fn fail(&mut self, entry: Entry<'_>, message: String) -> &mut Error {
        self.add(Some(entry.id), message)
    }

    /// Reports what no option is to blame for.
    pub(super) fn refuse(&mut self, message: String) -> &mut Error {
        self.add(None, message)
    }

    /// An entry is looked at for each stage and field that it applies to, and is wrong only once.
    fn add(&mut self, entry: Option<(OptionName, usize)>, message: String) -> &mut Error {
        let known = self.errors.iter().position(|error| error.entry == entry && error.message == message);
        let at = known.unwrap_or_else(|| {
            self.errors.push(Error { entry, message, help: None });
            self.errors.len() - 1
        });
        &mut self.errors[at]
    }

    pub(super) fn unmatched(&self) -> Vec<Error> {
        self.lists.iter().flat_map(List::unmatched).collect()
    }
}

impl List<'_> {
    fn unmatched(&self) -> impl Iterator<Item = Error> {
        let (option, subject) = match self.name {
            OptionName::Derive => ("derive", "struct"),
            OptionName::Types => ("types", "type, struct or field"),
            OptionName::Rename => ("rename", "struct, field, resource, input, output or constant"),
            OptionName::VertexFormats => ("vertex_formats", "vertex input"),
            OptionName::Bindings => ("bindings", "resource or descriptor set"),
        };
        (0..self.keys.len()).filter(|&at| !self.matched[at] && !self.keys[at].is_empty()).map(move |at| Error {
            entry: Some((self.name, at)),
            message: format!("`{option}` names `{}`, but the shaders have no such {subject}", self.entries[at].0),
            help: suggestion(&self.keys[at], self.offered.iter().map(String::as_str)),
        })
    }
}

impl Error {
    pub(super) fn help(&mut self, text: impl Into<String>) {
        self.help = Some(text.into());
    }
}

pub(super) fn suggestion<'a>(found: &str, known: impl IntoIterator<Item = &'a str>) -> Option<String> {
    // A thing has several names that differ only in case, so those in the style of `found` go first.
    let style = |name: &str| (name.starts_with(char::is_uppercase), name.contains(char::is_lowercase));
    let mut known: Vec<_> = known.into_iter().collect();
    known.sort_by_key(|name| style(name) != style(found));
    nearest(found, known).map(|near| format!("did you mean `{near}`?"))
}

pub(super) fn is_identifier(name: &str) -> bool {
    let letters = name.strip_prefix('_').unwrap_or(name);
    letters.starts_with(|c: char| c.is_ascii_alphabetic())
        && name.bytes().all(|b| b.is_ascii_alphanumeric() || b == b'_')
}

pub(super) fn squeezed(text: &str) -> String {
    text.split_whitespace().collect()
}

/// The items of a list with commas between, and perhaps brackets around.
pub(super) fn list_items(text: &str) -> Vec<&str> {
    let text = text.trim();
    let inside = |open, close| text.strip_prefix(open)?.strip_suffix(close);
    let text = inside('[', ']').or_else(|| inside('{', '}')).unwrap_or(text);
    let mut depth = 0_usize;
    let items = text.split(|c| {
        match c {
            '[' | '{' => depth += 1,
            ']' | '}' => depth = depth.saturating_sub(1),
            _ => {}
        }
        c == ',' && depth == 0
    });
    items.map(str::trim).filter(|item| !item.is_empty()).collect()
}

/// The settings in `a, b: value`. One without a value has an empty one.
pub(super) fn settings(text: &str) -> impl Iterator<Item = (&str, &str)> {
    list_items(text).into_iter().map(|item| item.split_once(':').map_or((item, ""), |(a, b)| (a.trim(), b.trim())))
}
