//! `__types`: what the modules have in common. Each item exists as long as a module that needs it does.

use std::collections::BTreeMap;

use super::Items;
use super::condition::Condition;
use super::items::Definition;
use super::names::{layout_alias, user_alias};
use super::paths::from_below;
use super::text::{last_segment, write_indented, write_verbatim};

/// How many modules below the caller's `__types` is.
const DEPTH: usize = 2;

#[derive(Default)]
pub(super) struct Shared<'a> {
    definitions: BTreeMap<&'a str, Merged<'a>>,
    user_types: BTreeMap<String, (&'a str, Condition)>,
    user_modules: BTreeMap<String, (&'a str, Condition)>,
}

/// The first of the definitions with one key, and what all of them add to it.
struct Merged<'a> {
    definition: &'a Definition,
    condition: Condition,
    derives: Vec<(&'a str, Condition)>,
    additions: BTreeMap<&'a str, Condition>,
}

impl<'a> Shared<'a> {
    /// Takes in the items of a module that exists under `condition`.
    pub(super) fn collect(&mut self, items: &'a Items, condition: &Condition) {
        for definition in &items.definitions {
            let first =
                Merged { definition, condition: Condition::Never, derives: Vec::new(), additions: BTreeMap::new() };
            self.definitions.entry(&definition.key).or_insert(first).add(definition, condition);
        }
        for text in &items.user_types {
            self.user_types.entry(user_alias(text)).or_insert((text, Condition::Never)).1.widen(condition);
        }
        for path in &items.user_modules {
            self.user_modules.entry(layout_alias(path)).or_insert((path, Condition::Never)).1.widen(condition);
        }
    }

    pub(super) fn write(&self, out: &mut String) {
        // Here the user's paths mean what they would in one of the modules, with its surroundings imported.
        out.push_str("\n    mod __types {\n        use super::*;\n");
        for (alias, (text, condition)) in &self.user_types {
            write_verbatim(out, &condition.attribute(), DEPTH);
            write_verbatim(out, &format!("pub type {alias} = {};", from_below(text, DEPTH)), DEPTH);
        }
        for (alias, (path, condition)) in &self.user_modules {
            let layout = from_below(&format!("{path}::LAYOUT"), DEPTH);
            write_verbatim(out, &condition.attribute(), DEPTH);
            write_verbatim(out, &format!("pub const {alias}: super::__embed::Layout = {layout};"), DEPTH);
        }
        self.definitions.values().for_each(|merged| merged.write(out));
        out.push_str("    }\n");
    }
}

impl<'a> Merged<'a> {
    fn add(&mut self, definition: &'a Definition, condition: &Condition) {
        self.condition.widen(condition);
        for addition in &definition.additions {
            self.additions.entry(addition).or_default().widen(condition);
        }
        for derive in &definition.derives {
            match self.derives.iter_mut().find(|(known, _)| known == derive) {
                Some((_, known)) => known.widen(condition),
                None => self.derives.push((derive, condition.clone())),
            }
        }
    }

    fn write(&self, out: &mut String) {
        let (Definition { key, name, head, tail, functions, .. }, depth) = (self.definition, DEPTH + 1);
        let sees_caller = !self.derives.is_empty();
        out.push('\n');
        write_verbatim(out, &self.condition.attribute(), DEPTH);
        write_indented(out, &format!("pub mod {key} {{\n    use super::super::{{__embed, __types}};"), DEPTH);
        if sees_caller {
            write_indented(out, "use super::*;", depth);
        }
        write_indented(out, head, depth);
        self.write_derives(out, depth + 1);
        write_indented(out, tail, depth);
        // The functions stay out of the caller's scope, where a constant would turn a parameter into a pattern.
        if sees_caller {
            write_indented(out, &format!("\nmod __functions {{\n    use super::{{__embed, __types, {name}}};"), depth);
        }
        let function_depth = depth + usize::from(sees_caller);
        write_indented(out, functions, function_depth);
        for (addition, condition) in &self.additions {
            out.push('\n');
            write_verbatim(out, &condition.attribute(), function_depth);
            write_indented(out, addition.trim_start(), function_depth);
        }
        if sees_caller {
            write_indented(out, "}", depth);
        }
        write_indented(out, "}", DEPTH);
    }

    /// Of the paths that end in one name, the first whose module exists is derived.
    fn write_derives(&self, out: &mut String, depth: usize) {
        let mut derived: BTreeMap<&str, Condition> = BTreeMap::new();
        for (path, condition) in &self.derives {
            let earlier = derived.entry(last_segment(path)).or_default();
            let derive = format!("derive({})", from_below(path, DEPTH + 1));
            match condition.unless(earlier) {
                Condition::Never => {}
                Condition::When(predicate) => {
                    write_verbatim(out, &format!("#[cfg_attr({predicate}, {derive})]"), depth)
                }
                Condition::Always => write_verbatim(out, &format!("#[{derive}]"), depth),
            }
            earlier.widen(condition);
        }
    }
}
