//! Putting generated items into modules, with each struct defined once.

use super::Items;
use super::condition::Condition;
use super::names::fingerprint;
use super::paths::from_below;
use super::shared::Shared;
use super::text::{write_indented, write_verbatim};

/// A Rust module.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Module {
    /// Its identifier.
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

/// Generated Rust: some modules, and the structs that they share.
// Its parts are those of `{attributes} mod {name} { use {shader-embed} as __embed; {body} } {exports}`. The private
// module around everything is what lets modules share types even inside a function, where they cannot name each other.
// The parts are apart so that a macro can put `$crate`, which text cannot hold, between them.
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
            collect_shared(&mut shared, module, &Condition::Always);
            write_module(&mut body, module, "pub", 1);
            write_export(&mut exports, module, &name);
        }
        shared.write(&mut body);
        Self { attributes: ALLOWED_LINTS, name, body, exports }
    }

    /// The whole text, formatted, given the path to `shader-embed` from where it will stand, such as `::shader_embed`.
    pub fn to_text(&self, shader_embed: &str) -> String {
        let Self { attributes, name, body, exports } = self;
        let path = from_below(shader_embed, 1);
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
    write_verbatim(out, &Condition::Always.within(&module.attributes).attribute(), 0);
    out.push_str("#[allow(unused_imports, unreachable_pub, deprecated)]\n");
    write_indented(out, format!("{} use {enclosing}::{};", module.visibility, module.name).trim_start(), 0);
}

/// `outer` is the condition of the modules around it.
fn collect_shared<'a>(shared: &mut Shared<'a>, module: &'a Module, outer: &Condition) {
    let condition = outer.within(&module.attributes);
    shared.collect(&module.items, &condition);
    module.children.iter().for_each(|child| collect_shared(shared, child, &condition));
}
