//! Which structs are one Rust type: those of equal name, members and layout.

use std::collections::BTreeMap;

use super::rust_type::{Kind, Spelling};
use super::{Field, Record, RecordId};
use crate::bindings::names::{fingerprint, identifier, snake_case, user_alias};
use crate::bindings::text::emit;

/// For each record, a name that is equal exactly where the Rust types are to be the same.
pub(super) fn keys(records: &[Record]) -> Vec<String> {
    let outlines: Vec<_> = records.iter().map(outline).collect();
    let key = |start: RecordId| {
        // References may form cycles, so number all that can be reached in the order of meeting it.
        let (mut reached, mut text) = (vec![start], String::new());
        let mut numbers = BTreeMap::from([(start, 0)]);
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
