//! The identity and the text of structs.

use std::collections::BTreeSet;

use super::naming::Names;
use super::record::{Tail, UserStruct};
use super::rust_type::{Kind, Spelling};
use super::{Field, Record, RecordId, Role};
use crate::bindings::entries::{Entries, list_items};
use crate::bindings::items::Definition;
use crate::bindings::names::{Scope, fingerprint, identifier, snake_case, user_alias};
use crate::bindings::text::{docs, emit, quoted, write_indented};
use crate::bindings::{Items, OptionName};

/// Every struct has these, so asking for one again is harmless.
const GIVEN_TRAITS: [&str; 9] =
    ["Clone", "Copy", "Debug", "Default", "PartialEq", "Pod", "Zeroable", "NoUninit", "AnyBitPattern"];

/// For each record, a name that is equal exactly where the Rust types are to be the same.
pub(super) fn keys(records: &[Record]) -> Vec<String> {
    let outlines: Vec<_> = records.iter().map(outline).collect();
    let key = |start: RecordId| {
        // References may form cycles, so number all that can be reached in the order of meeting it.
        let (mut reached, mut text) = (vec![start], String::new());
        let mut numbers = std::collections::BTreeMap::from([(start, 0)]);
        let mut next = 0;
        while let Some((hash, mentioned)) = reached.get(next).map(|&id| &outlines[id]) {
            emit!(text, "{hash:x}");
            for &id in mentioned {
                let number = *numbers.entry(id).or_insert(reached.len());
                reached.extend((number == reached.len()).then_some(id));
                emit!(text, " {number}");
            }
            next += 1;
        }
        format!("{}_{:016x}", snake_case(&records[start].name).trim_matches('_'), fingerprint(&text))
    };
    (0..records.len()).map(|id| identifier(&key(id))).collect()
}

/// The fingerprint of a record without the records that it mentions, and those.
fn outline(record: &Record) -> (u64, Vec<RecordId>) {
    let Record { name, base, size, items, default, .. } = record;
    let length = record.tail.as_ref().map(|tail| tail.default_length);
    let mut text = format!("{name} {base} {size} {length:?} {items} {default:?}");
    let mut mentioned = Vec::new();
    if let Some(user) = &record.user {
        text.push_str(&user_alias(&user.text));
    }
    for Field { name, offset, ty, .. } in record.all_fields() {
        emit!(text, "{name} {offset} {} {}", ty.size, ty.spell(Spelling { record: &|_| String::new(), packed: false }));
        ty.walk(&mut |ty| {
            if let Kind::Record(id) | Kind::Address(id) = ty.kind {
                mentioned.push(id);
            }
        });
    }
    (fingerprint(&text), mentioned)
}

pub(super) fn write_all(
    items: &mut Items,
    records: &[Record],
    keys: &[String],
    names: &Names,
    entries: &mut Entries<'_>,
) {
    let path = |id: RecordId| match &records[id].user {
        Some(user) => format!("__types::{}", user_alias(&user.text)),
        None => format!("__types::{}::{}", keys[id], identifier(&records[id].name)),
    };
    let spelling = Spelling { record: &path, packed: false };
    let (mut shown, mut scope) = (BTreeSet::new(), names.scope.clone());
    for (id, record) in records.iter().enumerate() {
        let name = &names.of_records[id];
        let derives = derives(record, entries);
        note_user_types(record, &mut items.user_types);
        let is_first = shown.insert(name);
        match &record.user {
            Some(user) if is_first => write_user_struct(&mut items.text, record, user, name, spelling),
            Some(_) => {}
            None => {
                let (key, (head, tail)) = (keys[id].clone(), definition(record, records, spelling));
                let additions = Vec::from_iter((record.role == Role::Push).then(|| push_offset(record)));
                items.definitions.push(Definition { key, head, tail, derives, additions });
                match is_first {
                    true if *name == identifier(&record.name) => emit!(items.text, "pub use {};", path(id)),
                    true => emit!(items.text, "pub use {} as {name};", path(id)),
                    false => {}
                }
            }
        }
        if let Some(Tail { field, .. }) = record.tail.as_ref().filter(|_| is_first) {
            let alias = scope.claim(&format!("{}Element", name.trim_start_matches("r#")));
            emit!(items.text, "/// An element of the array that follows a [`{}`].", name.trim_start_matches("r#"));
            emit!(items.text, "pub type {alias} = {};", field.ty.spell(spelling));
        }
    }
}

fn derives(record: &Record, entries: &mut Entries<'_>) -> Vec<String> {
    let mut found = entries.all(OptionName::Derive, &[""]);
    found.extend(entries.all(OptionName::Derive, &record.keys));
    let paths = found.iter().flat_map(|entry| list_items(entry.value)).map(crate::bindings::entries::squeezed);
    paths.filter(|path| !GIVEN_TRAITS.contains(&path.rsplit(':').next().unwrap_or_default())).collect()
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

/// The text before and after the derives.
fn definition(record: &Record, records: &[Record], spelling: Spelling<'_>) -> (String, String) {
    let (name, size) = (identifier(&record.name), record.size);
    let mut head = "\n__embed::__struct! {\n".to_owned();
    write_indented(&mut head, &docs(&record.declaration, &summary(record)), 1);

    let packed = record.align() < record.natural_align();
    let mut out = format!("    pub struct {name} {{\n");
    let gaps = write_fields(&mut out, record, Spelling { packed, ..spelling });
    let read = if packed { format!("packed: {}, read: copy", record.align()) } else { "read: &".to_owned() };
    let default = record.default.as_deref().unwrap_or("__embed::__private::zeroed()");
    emit!(out, "    }}\n    size: {size}, {read}, default: {default},");
    for check in record.all_fields().flat_map(|field| field_checks(record, field, records, spelling)) {
        emit!(out, "    check: {check},");
    }
    emit!(out, "}}\n\nimpl {name} {{");
    let mut members = constructor(record, &gaps, spelling);
    record.tail.iter().for_each(|tail| write_tail_items(&mut members, record, tail));
    write_indented(&mut out, &(members + &record.items), 1);
    out.push_str("}\n");
    (head, out)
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
    let mut taken = Scope::default();
    for field in &record.fields {
        taken.claim(field.name.trim_start_matches("r#"));
    }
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

/// The checks of the user's types in a field of a generated struct.
fn field_checks(record: &Record, field: &Field, records: &[Record], spelling: Spelling<'_>) -> Vec<String> {
    let mut checks = Vec::new();
    let subject = |suffix| quoted(&format!("{}.{}{suffix}", record.original(), field.original));
    field.ty.walk(&mut |ty| {
        let text = match &ty.kind {
            Kind::User(text) => text,
            &Kind::Record(id) => match &records[id].user {
                Some(user) => &user.text,
                None => return,
            },
            _ => return,
        };
        let (is_whole_field, alias, text) = (std::ptr::eq(ty, &field.ty), ty.spell(spelling), quoted(text));
        let sized = subject(if is_whole_field { "" } else { "[…]" });
        checks.push(format!(
            "__embed::__private::check_size({sized}, {}, {text}, ::core::mem::size_of::<{alias}>())",
            ty.size
        ));
        // The offsets of a made-up struct are ours, and it is packed to suit the user's types.
        if is_whole_field && !matches!(record.role, Role::MadeUp(_)) {
            let (offset, align) = (field.offset + record.base, format!("::core::mem::align_of::<{alias}>()"));
            checks.push(format!("__embed::__private::check_placement({sized}, {offset}, {text}, {align})"));
        }
    });
    checks
}

/// An alias of the user's struct, and the checks that it has the shader's bytes.
fn write_user_struct(out: &mut String, record: &Record, user: &UserStruct, name: &str, spelling: Spelling<'_>) {
    let (owner, rust) = (record.original(), quoted(&user.text));
    out.push_str(&docs(&record.declaration, &summary(record)));
    emit!(*out, "pub type {name} = __types::{};\nconst _: () = {{", user_alias(&user.text));
    for field in record.fields.iter().filter(|_| !user.opaque) {
        let Field { name: member, offset, ty, .. } = field;
        let subject = quoted(&format!("{owner}.{}", field.original));
        let actual = format!("::core::mem::offset_of!({name}, {member})");
        emit!(*out, "    __embed::__private::check_offset({subject}, {offset}, {rust}, {actual});");
        // A longer field may take in the gap after it, which the next offset bounds.
        let actual = format!("__embed::__private::field_size(|it: &{name}| &raw const it.{member})");
        let rust = quoted(&format!("{}::{member}", user.text));
        emit!(*out, "    __embed::__private::check_room({subject}, {}, {rust}, {actual});", ty.size);
    }
    let actual = format!("__embed::__private::pod_size::<{name}>()");
    emit!(*out, "    __embed::__private::check_size({}, {}, {rust}, {actual});", quoted(owner), record.size);
    if let Some(Tail { field, .. }) = &record.tail {
        let (subject, element) = (quoted(&format!("{owner}.{}[…]", field.original)), field.ty.spell(spelling));
        let actual = format!("::core::mem::size_of::<{element}>()");
        emit!(*out, "    __embed::__private::check_size({subject}, {}, \"its element\", {actual});", field.ty.size);
    }
    out.push_str("};\n");
}
