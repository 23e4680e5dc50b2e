//! The text of structs.

use std::collections::BTreeSet;

use super::checks::{field_checks, user_struct_checks};
use super::naming::Names;
use super::record::Tail;
use super::rust_type::{Kind, Spelling};
use super::{Field, Record, RecordId, Role};
use crate::bindings::contents::Contents;
use crate::bindings::entries::{Entries, list_items, squeezed};
use crate::bindings::items::Definition;
use crate::bindings::names::{Scope, identifier};
use crate::bindings::text::{docs, emit, last_segment, write_indented};
use crate::bindings::{Items, OptionName};

/// Every struct has these, so asking for one again is harmless.
const GIVEN_TRAITS: [&str; 9] =
    ["Clone", "Copy", "Debug", "Default", "PartialEq", "Pod", "Zeroable", "NoUninit", "AnyBitPattern"];

pub(super) fn write_all(
    items: &mut Items,
    records: &[Record],
    keys: &[String],
    mut names: Names,
    entries: &mut Entries<'_>,
) -> Contents {
    let path = |id: RecordId| records[id].path(&keys[id]);
    let spelling = Spelling { record: &path, packed: false };
    let (mut out, mut shown) = (Contents::default(), BTreeSet::new());
    for (id, (record, name)) in records.iter().zip(&names.of_records).enumerate() {
        let (hash, derives): (Vec<_>, _) = derives(record, entries).partition(|path| last_segment(path) == "Hash");
        note_user_types(record, &mut items.user_types);
        if record.user.is_none() {
            let (head, tail, gaps) = definition(record, records, spelling);
            let (key, name, functions) =
                (keys[id].clone(), identifier(&record.name), functions(record, &gaps, spelling));
            let mut additions = Vec::from_iter((record.role == Role::Push).then(|| push_offset(record)));
            additions.extend(hash.first().map(|_| hash_without_gaps(record)));
            items.definitions.push(Definition { key, name, head, tail, functions, derives, additions });
        }
        if !shown.insert(name) {
            continue;
        }
        match &record.user {
            Some(user) => {
                out.add(name, docs(&record.declaration, &summary(record)), format!("pub type {name} = {};", path(id)));
                out.add(&format!("checks of {name}"), "", user_struct_checks(record, user, spelling));
            }
            None if *name == identifier(&record.name) => out.add(name, "", format!("pub use {};", path(id))),
            None => out.add(name, "", format!("pub use {} as {name};", path(id))),
        }
        if let Some(Tail { field, .. }) = &record.tail {
            let alias = names.scope.claim(&format!("{}Element", name.trim_start_matches("r#")));
            let docs = docs(&field.declaration, &format!("An element of the array that follows a `{name}`."));
            out.add(&alias, docs, format!("pub type {alias} = {};", field.ty.spell(spelling)));
        }
    }
    out
}

fn derives<'a>(record: &Record, entries: &mut Entries<'a>) -> impl Iterator<Item = String> + use<'a> {
    let mut found = entries.all(OptionName::Derive, &[""]);
    found.extend(entries.all(OptionName::Derive, &record.keys));
    let paths = found.into_iter().flat_map(|entry| list_items(entry.value)).map(squeezed);
    paths.filter(|path| !GIVEN_TRAITS.contains(&last_segment(path)))
}

fn note_user_types(record: &Record, known: &mut Vec<String>) {
    let mut note = |text: &String| known.extend((!known.contains(text)).then(|| text.clone()));
    record.user.iter().for_each(|user| note(&user.text));
    for field in record.all_fields() {
        field.ty.walk(&mut |ty| {
            if let Kind::User(text) = &ty.kind {
                note(text);
            }
        });
    }
}

/// The text before and after the derives, and the gaps.
fn definition(record: &Record, records: &[Record], spelling: Spelling<'_>) -> (String, String, Vec<(String, u64)>) {
    let (name, size) = (identifier(&record.name), record.size);
    let mut head = "\n__embed::__struct! {\n".to_owned();
    write_indented(&mut head, &docs(&record.declaration, &summary(record)), 1);

    let packed = record.align() < record.natural_align();
    let mut out = format!("    pub struct {name} {{\n");
    let gaps = write_fields(&mut out, record, Spelling { packed, ..spelling });
    let checks: Vec<_> = record.all_fields().flat_map(|field| field_checks(record, field, records, spelling)).collect();
    // Only the user's types have checks, and only they may lack `Debug` or `PartialEq`.
    let read = match packed {
        true => format!("packed: {}, read: copy", record.align()),
        false => format!("read: {}", if checks.is_empty() { "direct" } else { "&" }),
    };
    let default = record.default.as_deref().unwrap_or("__embed::__private::zeroed()");
    emit!(out, "    }}\n    size: {size}, {read}, default: {default},");
    for check in checks {
        emit!(out, "    check: {check},");
    }
    (head, out + "}\n", gaps)
}

fn functions(record: &Record, gaps: &[(String, u64)], spelling: Spelling<'_>) -> String {
    let mut out = format!("\nimpl {} {{\n", identifier(&record.name));
    let mut members = constructor(record, gaps, spelling);
    record.tail.iter().for_each(|tail| write_tail_items(&mut members, record, tail));
    write_indented(&mut out, &(members + &record.items), 1);
    out + "}\n"
}

fn summary(record: &Record) -> String {
    let size = record.size;
    match record.role {
        _ if record.tail.is_some() => format!("The {size} bytes of a block that come before its last array."),
        Role::Push => format!("The {size} bytes of push constants from offset {}.", record.base),
        Role::Trimmed => format!("A struct of {size} bytes, without the padding in which the next member lies."),
        Role::Block => format!("A block of {size} bytes."),
        Role::Member | Role::Strided | Role::MadeUp(_) => format!("A struct of {size} bytes."),
    }
}

/// Gives the name and the size of each gap.
fn write_fields(out: &mut String, record: &Record, spelling: Spelling<'_>) -> Vec<(String, u64)> {
    let taken = Scope::of(record.fields.iter().map(|field| field.name.as_str()));
    let mut free_names = (0..).map(|number| format!("_pad{number}")).filter(|name| !taken.has(name));
    let (mut gaps, mut end) = (Vec::new(), 0);
    let mut write_gap = |out: &mut String, size: u64| {
        if let Some(name) = (size > 0).then(|| free_names.next()).flatten() {
            emit!(*out, "        [{name}; {size}],");
            gaps.push((name, size));
        }
    };
    for Field { name, offset, ty, declaration, .. } in record.fields_by_offset() {
        write_gap(out, offset - end);
        let facts = match record.base {
            0 => format!("Offset {offset}, size {}.", ty.size),
            base => format!("Offset {offset} here and {} in the block, size {}.", offset + base, ty.size),
        };
        write_indented(out, &docs(declaration, &facts), 2);
        emit!(*out, "        {name}: {} = {offset},", ty.spell(spelling));
        end = offset + ty.size;
    }
    write_gap(out, record.size - end);
    gaps
}

fn constructor(record: &Record, gaps: &[(String, u64)], spelling: Spelling<'_>) -> String {
    let (mut parameters, mut values) = (Vec::new(), Vec::new());
    for Field { name, ty, .. } in &record.fields {
        parameters.push(format!("{name}: {}", ty.spell_plain(spelling)));
        let value = ty.convert(name, spelling, 0);
        values.push(if value == *name { value } else { format!("{name}: {value}") });
    }
    values.extend(gaps.iter().map(|(name, size)| format!("{name}: [0; {size}]")));
    let mut out = "/// Takes the members in the shader's order, and fills the gaps with zeros.\n#[inline]\n".to_owned();
    emit!(out, "pub const fn new({}) -> Self {{\n    Self {{ {} }}\n}}", parameters.join(", "), values.join(", "));
    out
}

fn write_tail_items(out: &mut String, record: &Record, Tail { field, default_length }: &Tail) {
    let (offset, stride) = (field.offset + record.base, field.ty.size);
    out.push('\n');
    out.push_str(&docs(&field.declaration, "The offset in bytes of the array that follows."));
    emit!(*out, "pub const TAIL_OFFSET: usize = {offset};\n");
    emit!(*out, "/// The size in bytes of each of its elements.\npub const TAIL_STRIDE: usize = {stride};\n");
    if let Some(length) = default_length {
        emit!(*out, "/// Its length unless it is specialized.\npub const TAIL_DEFAULT_LEN: usize = {length};\n");
    }
    emit!(*out, "/// The size in bytes of the whole block with `len` elements.\n#[inline]");
    emit!(*out, "pub const fn size_for(len: usize) -> usize {{\n    {offset} + len * {stride}\n}}");
}

fn push_offset(record: &Record) -> String {
    let (name, base) = (identifier(&record.name), record.base);
    let summary = "/// The offset in bytes at which to push this struct.";
    format!("\nimpl {name} {{\n    {summary}\n    pub const OFFSET: u32 = {base};\n}}\n")
}

/// A derived `Hash` would tell apart values that `==` does not.
fn hash_without_gaps(record: &Record) -> String {
    let mut out = format!("\nimpl ::core::hash::Hash for {} {{\n", identifier(&record.name));
    out.push_str("    fn hash<__Hasher: ::core::hash::Hasher>(&self, _state: &mut __Hasher) {\n");
    for field in &record.fields {
        emit!(out, "        ::core::hash::Hash::hash(&{{ self.{} }}, _state);", field.name);
    }
    out + "    }\n}\n"
}
