//! Rust names for the names in shaders.

use std::collections::BTreeMap;

use crate::reflect::Resource;

const KEYWORDS: [&str; 48] = [
    "abstract", "as", "async", "await", "become", "box", "break", "const", "continue", "do", "dyn", "else", "enum",
    "extern", "false", "final", "fn", "for", "gen", "if", "impl", "in", "let", "loop", "macro", "match", "mod", "move",
    "mut", "override", "priv", "pub", "ref", "return", "static", "struct", "trait", "true", "try", "type", "typeof",
    "unsafe", "unsized", "use", "virtual", "where", "while", "yield",
];

/// The keywords that have no raw form.
const PATH_KEYWORDS: [&str; 4] = ["Self", "crate", "self", "super"];

/// A `snake_case` identifier for any text: `blur.comp` gives `blur_comp`, `type` gives `r#type` and `3d` gives `_3d`.
#[doc(hidden)]
pub fn module_name(text: &str) -> String {
    identifier(&snake_case(text))
}

/// A `SCREAMING_CASE` identifier for any text: `shadowMiss` gives `SHADOW_MISS`.
#[doc(hidden)]
pub fn constant_name(text: &str) -> String {
    identifier(&screaming_case(text))
}

pub(super) fn snake_case(text: &str) -> String {
    joined(text).to_ascii_lowercase()
}

pub(super) fn screaming_case(text: &str) -> String {
    joined(text).to_ascii_uppercase()
}

/// An underscore at either end stays, since it often tells two names apart. Two at the start are for our own names.
fn joined(text: &str) -> String {
    let middle = words(text).join("_");
    let underscore = |wanted: bool| if wanted && !middle.is_empty() { "_" } else { "" };
    [underscore(text.starts_with('_')), &middle, underscore(text.ends_with('_'))].concat()
}

pub(super) fn camel_case(text: &str) -> String {
    let mut name = String::new();
    for word in words(text) {
        let (first, rest) = word.split_at(1);
        // `Mat4_4` and `Mat44` must stay apart.
        if first.as_bytes()[0].is_ascii_digit() && name.ends_with(|c: char| c.is_ascii_digit()) {
            name.push('_');
        }
        name.push_str(&first.to_ascii_uppercase());
        name.push_str(&rest.to_ascii_lowercase());
    }
    name
}

/// Splits at everything but ASCII letters and digits, and where the case says that a word starts.
fn words(text: &str) -> Vec<&str> {
    let (bytes, mut words, mut start) = (text.as_bytes(), Vec::new(), 0);
    for end in 0..=bytes.len() {
        let separates = end == bytes.len() || !bytes[end].is_ascii_alphanumeric();
        if end > start && (separates || starts_word(bytes, end)) {
            words.push(&text[start..end]);
            start = end;
        }
        if separates {
            start = end + 1;
        }
    }
    words
}

/// `viewProj`, `UVScale` and `uv0Scale` have two words; `inUVs`, too, and `tex2D` has one.
fn starts_word(bytes: &[u8], at: usize) -> bool {
    let is_lower = |at: usize| bytes.get(at).is_some_and(u8::is_ascii_lowercase);
    let is_plural = bytes.get(at + 1) == Some(&b's') && !is_lower(at + 2);
    bytes[at].is_ascii_uppercase() && (is_lower(at - 1) || is_lower(at + 1) && !is_plural)
}

/// Makes a name of letters, digits and underscores legal in Rust.
pub(super) fn identifier(name: &str) -> String {
    match name.as_bytes().first() {
        None => "unnamed".to_owned(),
        Some(first) if first.is_ascii_digit() => format!("_{name}"),
        _ if PATH_KEYWORDS.contains(&name) => format!("{name}_"),
        _ if KEYWORDS.binary_search(&name).is_ok() => format!("r#{name}"),
        _ => name.to_owned(),
    }
}

/// `name`, unless the shader gives none.
pub(super) fn name_or<'a>(name: &'a str, other: &'a str) -> &'a str {
    if name.is_empty() { other } else { name }
}

/// What to call a resource that has no name.
pub(super) fn numbered(resource: &Resource) -> String {
    format!("set{}_binding{}", resource.set, resource.binding)
}

/// The identifiers that are taken in one scope, each with the last number that was tried after it.
#[derive(Clone, Default)]
pub(super) struct Scope(BTreeMap<String, u32>);

impl Scope {
    pub(super) fn of<'a>(identifiers: impl IntoIterator<Item = &'a str>) -> Self {
        Self(identifiers.into_iter().map(|name| (name.to_owned(), 1)).collect())
    }

    pub(super) fn has(&self, name: &str) -> bool {
        self.0.contains_key(&identifier(name))
    }

    /// The identifier for `name`, with a number after it if it is taken.
    pub(super) fn claim(&mut self, name: &str) -> String {
        let mut free = identifier(name);
        if let Some(mut number) = self.0.get(&free).copied() {
            let is_camel_case = name.contains(char::is_uppercase) && name.contains(char::is_lowercase);
            let joint = if is_camel_case && !name.ends_with(char::is_numeric) { "" } else { "_" };
            while self.0.contains_key(&free) {
                number += 1;
                free = identifier(&format!("{name}{joint}{number}"));
            }
            self.0.insert(identifier(name), number);
        }
        self.0.insert(free.clone(), 1);
        free
    }
}

/// FNV-1a, which unlike the hashers of `std` is the same everywhere.
pub(super) fn fingerprint(text: &str) -> u64 {
    let (bytes, mut hash, mut at) = (text.as_bytes(), 0xcbf2_9ce4_8422_2325_u64, 0);
    while at < bytes.len() {
        hash = (hash ^ bytes[at] as u64).wrapping_mul(0x100_0000_01b3);
        at += 1;
    }
    hash
}

/// The name in `__types` of the user's type `text`.
pub(super) fn user_alias(text: &str) -> String {
    format!("User{:016x}", fingerprint(&text.replace(' ', "")))
}

/// The name in `__types` of the `LAYOUT` of the user's module `path`.
pub(super) fn layout_alias(path: &str) -> String {
    user_alias(path).to_ascii_uppercase()
}
