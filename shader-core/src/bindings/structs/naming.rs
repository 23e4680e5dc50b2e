//! The names under which a module shows its structs. Only a clash adds a suffix, which says what differs.

use std::collections::BTreeMap;

use super::record::layout_suffix;
use super::{Record, RecordId, Role};
use crate::bindings::names::Scope;

pub(super) struct Names {
    /// An identifier for each record. Those of one type have the same.
    pub(super) of_records: Vec<String>,
    /// The identifiers that are taken.
    pub(super) scope: Scope,
}

/// `keys` are equal for records of one type.
pub(super) fn name_records(records: &[Record], keys: &[String]) -> Names {
    let mut first_of_type = BTreeMap::new();
    let mut clashes: BTreeMap<(bool, &str), Vec<RecordId>> = BTreeMap::new();
    for (id, record) in records.iter().enumerate() {
        if *first_of_type.entry((&keys[id], &record.name)).or_insert(id) == id {
            clashes.entry((matches!(record.role, Role::MadeUp(_)), &record.name)).or_default().push(id);
        }
    }
    let mut wanted = Vec::new();
    for (&(is_made_up, name), ids) in &clashes {
        let name = match records[ids[0]].role {
            Role::MadeUp(suffix) if is_made_up && clashes.contains_key(&(false, name)) => format!("{name}{suffix}"),
            _ => name.to_owned(),
        };
        tell_apart(records, ids, name, &mut wanted);
    }
    // A name from the shader comes before one with a suffix that happens to be the same.
    wanted.sort_by_key(|(id, name)| (matches!(records[*id].role, Role::MadeUp(_)), *name != records[*id].name, *id));
    let (mut scope, mut of_records) = (Scope::default(), vec![String::new(); records.len()]);
    for (id, name) in wanted {
        of_records[id] = scope.claim(&name);
    }
    for (id, record) in records.iter().enumerate() {
        of_records[id] = of_records[first_of_type[&(&keys[id], &record.name)]].clone();
    }
    Names { of_records, scope }
}

fn tell_apart(records: &[Record], ids: &[RecordId], name: String, wanted: &mut Vec<(RecordId, String)>) {
    type Suffix = fn(&Record) -> &str;
    let layout: Suffix = |record| layout_suffix(record.layout);
    let shader: Suffix = |record| &record.shader_suffix;
    let trimmed: Suffix = |record| if record.role == Role::Trimmed { "Trimmed" } else { "" };
    let role: Suffix = |record| if record.role == Role::Block { "" } else { record.role.suffix() };
    let block: Suffix = |record| record.role.suffix();
    let plain: Suffix = |record| if record.user.is_none() { "Plain" } else { "" };

    let first = &records[ids[0]];
    let members = |record: &'_ Record| record.all_fields().map(|field| field.original.clone()).collect::<Vec<_>>();
    let is_one_struct = ids[1..].iter().all(|&id| members(&records[id]) == members(first));
    let reasons = match is_one_struct {
        true => [trimmed, plain, layout, shader, role, block],
        false => [shader, trimmed, plain, role, block, layout],
    };
    let Some(reason) = reasons.iter().find(|reason| ids.iter().any(|&id| reason(&records[id]) != reason(first))) else {
        return wanted.extend(ids.iter().map(|&id| (id, name.clone())));
    };
    let mut groups: BTreeMap<&str, Vec<RecordId>> = BTreeMap::new();
    for &id in ids {
        groups.entry(reason(&records[id])).or_default().push(id);
    }
    for (suffix, ids) in groups {
        tell_apart(records, &ids, format!("{name}{suffix}"), wanted);
    }
}
