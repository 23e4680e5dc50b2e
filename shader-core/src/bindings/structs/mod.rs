//! The structs of a module: those of its blocks, and those made up for vertices and specialization constants.

mod blocks;
mod checks;
mod cycles;
mod definition;
mod identity;
mod mapping;
mod naming;
mod record;
mod rust_type;

pub(super) use record::{Field, Record, RecordId, Role};
pub(super) use rust_type::RustType;

use super::Items;
use super::contents::Contents;
use super::entries::Entries;
use mapping::Mappings;

/// Collects the structs, then names and writes them.
pub(super) struct Structs<'a> {
    records: Vec<Record>,
    mappings: Mappings<'a>,
}

impl<'a> Structs<'a> {
    pub(super) fn new(entries: &mut Entries<'a>) -> Self {
        Self { records: Vec::new(), mappings: Mappings::new(entries) }
    }

    pub(super) fn add(&mut self, record: Record) -> RecordId {
        self.records.push(record);
        self.records.len() - 1
    }

    /// Adds the definitions to `items`, and gives what shows them in the module.
    pub(super) fn write(self, items: &mut Items, entries: &mut Entries<'a>) -> Contents {
        let keys = identity::keys(&self.records);
        let names = naming::name_records(&self.records, &keys);
        definition::write_all(items, &self.records, &keys, names, entries)
    }
}
