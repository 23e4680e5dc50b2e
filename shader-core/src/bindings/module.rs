//! Putting generated items into modules, with each struct defined once.

use std::collections::{BTreeMap, BTreeSet};

use super::Items;
use super::items::Definition;
use super::names::{fingerprint, layout_alias, user_alias};
use super::text::{last_segment, write_indented};

/// A Rust module.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Module {
    /// Its identifier. [`module_name`](super::module_name) makes one from any text.
    pub name: String,
    /// Its visibility, `pub` to begin with; empty for a private module.
    pub visibility: String,
    /// Its attributes, each whole: `#[doc = "…"]`.
    pub attributes: Vec<String>,
    /// What was generated for it; [`Items::default`] for a folder or a shader that failed.
    pub items: Items,
    /// More items, as written. They reach `shader-embed` as `__embed`.
    pub extra: String,
    /// The modules in it.
    pub children: Vec<Module>,
}

impl Module {
    /// A public module of `items`.
    pub fn new(name: impl Into<String>, items: Items) -> Self {
        let (name, visibility) = (name.into(), "pub".to_owned());
        Self { name, visibility, attributes: Vec::new(), items, extra: String::new(), children: Vec::new() }
    }
}

/// Generated Rust, in the parts of `{attributes} mod {name} { use {shader-embed} as __embed; {body} } {exports}`.
///
/// The private module around everything is what lets modules share types even inside a function, where they cannot
/// name each other. The parts are apart so that a macro can put `$crate`, which text cannot hold, between them.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Rust {
    /// The attributes of the enclosing module.
    pub attributes: &'static str,
    /// The name of the enclosing module.
    pub name: String,
    /// Its items.
    pub body: String,
    /// The `use` items that show each module under its own name and visibility.
    pub exports: String,
}

/// Names and comments come from shaders, and an application uses only some of the items.
const ALLOWED_LINTS: &str = "#[allow(dead_code, unused_imports, unreachable_pub, unnameable_types, private_interfaces)]
#[allow(nonstandard_style, unused_qualifications, rustdoc::bare_urls)]
#[allow(clippy::all, clippy::pedantic, clippy::nursery, clippy::restriction)]";

impl Rust {
    /// Writes `modules`, in which equal structs become one type.
    pub fn new(modules: &[Module]) -> Self {
        let (mut body, mut exports) = ("    use super::*;\n".to_owned(), String::new());
        // Not the contents, so that an edit to a shader leaves rustc's incremental work on the others valid.
        let headings: String = modules.iter().take(1).map(|it| it.attributes.concat() + &it.name).collect();
        let name = format!("__shaders_{:08x}", fingerprint(&headings) as u32);
        let mut shared = Shared::default();
        for module in modules {
            shared.collect(module);
            write_module(&mut body, module, "pub", 1);
            write_export(&mut exports, module, &name);
        }
        shared.write(&mut body);
        Self { attributes: ALLOWED_LINTS, name, body, exports }
    }

    /// The whole text, formatted, given the path to `shader-embed` from where it will stand, such as `::shader_embed`.
    pub fn to_text(&self, shader_embed: &str) -> String {
        let Self { attributes, name, body, exports } = self;
        let path = match shader_embed.split("::").next() {
            Some("super") => format!("super::{shader_embed}"),
            Some("self") => shader_embed.replacen("self", "super", 1),
            _ => shader_embed.to_owned(),
        };
        format!("{exports}\n{attributes}\nmod {name} {{\n    use {path} as __embed;\n{body}}}\n")
    }
}

fn write_module(out: &mut String, module: &Module, visibility: &str, depth: usize) {
    out.push('\n');
    module.attributes.iter().for_each(|attribute| write_verbatim(out, attribute, depth));
    write_indented(out, format!("{visibility} mod {} {{", module.name).trim_start(), depth);
    write_indented(out, "use super::{__embed, __types};", depth + 1);
    write_indented(out, &module.items.text, depth + 1);
    write_verbatim(out, &module.extra, depth + 1);
    for child in &module.children {
        write_module(out, child, &child.visibility, depth + 1);
    }
    write_indented(out, "}", depth);
}

fn write_export(out: &mut String, module: &Module, enclosing: &str) {
    for attribute in &module.attributes {
        let path = attribute.trim_start_matches(['#', '[', ' ']).split('(').next();
        if path.is_some_and(|path| path.trim_end() == "cfg") {
            write_verbatim(out, attribute, 0);
        }
    }
    out.push_str("#[allow(unused_imports, unreachable_pub, deprecated)]\n");
    write_indented(out, format!("{} use {enclosing}::{};", module.visibility, module.name).trim_start(), 0);
}

/// What the modules have in common.
#[derive(Default)]
struct Shared<'a> {
    definitions: BTreeMap<&'a str, Merged<'a>>,
    user_types: BTreeMap<String, &'a str>,
    user_modules: BTreeMap<String, &'a str>,
}

/// The first of the definitions with one key, and what all of them add to it.
struct Merged<'a> {
    definition: &'a Definition,
    derives: Vec<&'a str>,
    additions: BTreeSet<&'a str>,
}

impl<'a> Shared<'a> {
    fn collect(&mut self, module: &'a Module) {
        for definition in &module.items.definitions {
            let first = Merged { definition, derives: Vec::new(), additions: BTreeSet::new() };
            let Merged { derives, additions, .. } = self.definitions.entry(&definition.key).or_insert(first);
            additions.extend(definition.additions.iter().map(String::as_str));
            for derive in &definition.derives {
                if !derives.iter().any(|known| last_segment(known) == last_segment(derive)) {
                    derives.push(derive);
                }
            }
        }
        self.user_types.extend(module.items.user_types.iter().map(|text| (user_alias(text), text.as_str())));
        self.user_modules.extend(module.items.user_modules.iter().map(|path| (layout_alias(path), path.as_str())));
        module.children.iter().for_each(|child| self.collect(child));
    }

    fn write(&self, out: &mut String) {
        // Here the user's paths mean what they would in one of the modules, with its surroundings imported.
        out.push_str("\n    mod __types {\n        use super::*;\n");
        for (alias, text) in &self.user_types {
            write_verbatim(out, &format!("pub type {alias} = {text};"), 2);
        }
        for (alias, path) in &self.user_modules {
            write_verbatim(out, &format!("pub const {alias}: super::__embed::Layout = {path}::LAYOUT;"), 2);
        }
        for (key, Merged { definition, derives, additions }) in &self.definitions {
            write_indented(out, &format!("\npub mod {key} {{\n    use super::super::{{__embed, __types}};"), 2);
            if !derives.is_empty() {
                write_indented(out, "use super::*;", 3);
            }
            write_indented(out, &definition.head, 3);
            if !derives.is_empty() {
                write_indented(out, &format!("#[derive({})]", derives.join(", ")), 4);
            }
            write_indented(out, &definition.tail, 3);
            additions.iter().for_each(|addition| write_indented(out, addition, 3));
            write_indented(out, "}", 2);
        }
        out.push_str("    }\n");
    }
}

/// Writes the caller's text, whose strings may span lines.
fn write_verbatim(out: &mut String, text: &str, depth: usize) {
    if !text.is_empty() {
        out.extend([&"    ".repeat(depth), text, "\n"]);
    }
}
