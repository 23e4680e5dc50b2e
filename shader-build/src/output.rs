//! Bringing the products together, with each mistake reported once.

use std::collections::BTreeMap;

use crate::catalog::{Catalog, Entry};
use crate::product::{Product, entry_identity};
use crate::rust;

/// Where the errors in shaders and options go.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Failures {
    Written,
    Returned,
}

/// The generated file and the messages of a run.
pub(crate) struct Output<'a> {
    failures: Failures,
    pub(crate) file: rust::File,
    pub(crate) errors: Vec<String>,
    pub(crate) warnings: Vec<String>,
    /// By identity, the module that first had each message.
    reported: BTreeMap<&'a str, &'a [String]>,
}

impl<'a> Output<'a> {
    pub(crate) fn new(failures: Failures) -> Self {
        Self {
            failures,
            file: rust::File::default(),
            errors: Vec::new(),
            warnings: Vec::new(),
            reported: BTreeMap::new(),
        }
    }

    pub(crate) fn add(&mut self, catalog: &'a Catalog, products: &'a [Product]) {
        catalog.errors.iter().for_each(|text| self.error(&[], text.clone()));
        catalog.warnings.iter().for_each(|text| self.warning(format!("in build.rs: {text}")));
        for (entry, product) in catalog.entries.iter().zip(products) {
            if let Some(items) = &product.items {
                self.file.add_module(entry, product, items);
            }
            self.add_messages(entry, product, &catalog.entries);
        }
        unmatched_everywhere(&catalog.entries, products).for_each(|text| self.error(&[], text.to_owned()));
    }

    fn add_messages(&mut self, entry: &'a Entry, product: &'a Product, all: &[Entry]) {
        for warning in &product.warnings {
            if self.is_new(&warning.identity, entry) {
                self.warning(warning.text.clone());
            }
        }
        let known_errors = self.errors.len();
        for error in &product.errors {
            if self.is_new(&error.identity, entry) {
                self.error(&entry.path, with_context(&error.text, entry));
            }
        }
        let first_with_errors = product.errors.first().and_then(|error| self.reported.get(&*error.identity).copied());
        let is_silent = product.items.is_none() && self.errors.len() == known_errors;
        if let Some(first) = first_with_errors.filter(|_| is_silent && self.failures == Failures::Written) {
            if all.iter().any(|other| other.path.len() > entry.path.len() && other.path.starts_with(&entry.path)) {
                self.error(&entry.path, format!("`{}` has the same errors as `{}`", entry.title, first.join("::")));
            } else {
                self.file.add_alias(&entry.path, first);
            }
        }
    }

    fn is_new(&mut self, identity: &'a str, entry: &'a Entry) -> bool {
        !self.reported.contains_key(identity) && self.reported.insert(identity, &entry.path).is_none()
    }

    fn error(&mut self, path: &[String], text: String) {
        if self.failures == Failures::Written {
            self.file.add_error(path, &text);
        }
        self.errors.push(text);
    }

    fn warning(&mut self, text: String) {
        self.file.add_warning(&text);
        self.warnings.push(text);
    }
}

/// Says which module an error is in, where its file gives several.
fn with_context(text: &str, entry: &Entry) -> String {
    let module = entry.path.join("::");
    if entry.is_also_named {
        format!(
            "{text}\nnote: in `{module}`, which is this file on its own; `exclude` it if it needs the options of `shader` or `pipeline`"
        )
    } else if entry.is_named {
        format!("{text}\nnote: in the module `{module}`")
    } else {
        text.to_owned()
    }
}

/// The entries of options that name nothing in any of the modules that they apply to.
fn unmatched_everywhere<'a>(entries: &[Entry], products: &'a [Product]) -> impl Iterator<Item = &'a str> {
    let mut unmatched = BTreeMap::new();
    for message in products.iter().flat_map(|product| &product.unmatched) {
        // The longer text is that of a module with a near name to suggest.
        let text: &mut &str = unmatched.entry(message.identity.as_str()).or_default();
        if message.text.len() > text.len() {
            *text = &message.text;
        }
    }
    for (entry, product) in entries.iter().zip(products) {
        let is_matched = |identity: &String| product.unmatched.iter().all(|message| message.identity != *identity);
        for identity in entry.plan.entries().map(entry_identity).filter(is_matched) {
            unmatched.remove(identity.as_str());
        }
    }
    unmatched.into_values()
}
