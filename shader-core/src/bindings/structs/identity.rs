//! Which structs are one Rust type: those of equal name, members and layout.

use std::collections::BTreeMap;

use super::rust_type::{Kind, Spelling};
use super::{Field, Record, RecordId, cycles};
use crate::bindings::names::{fingerprint, identifier, snake_case, user_alias};
use crate::bindings::text::emit;

/// For each record, a name that is equal exactly where the Rust types are to be the same.
pub(super) fn keys(records: &[Record]) -> Vec<String> {
    let (outlines, mentions): (Vec<u64>, Vec<Vec<RecordId>>) = records.iter().map(outline).unzip();
    let mut hashes: Vec<Option<u64>> = vec![None; records.len()];
    for group in cycles::groups(&mentions) {
        // The start is chosen by content, so that every module numbers a cycle alike.
        let least = group.iter().map(|&id| outlines[id]).min();
        let starts = group.iter().filter(|&&id| Some(outlines[id]) == least);
        let Some((hash, members)) = starts.map(|&start| walk(start, &outlines, &mentions, &hashes)).min() else {
            continue;
        };
        for (number, id) in members.into_iter().enumerate() {
            hashes[id] = Some(hash.wrapping_add(number as u64));
        }
    }
    let key = |(record, hash): (&Record, u64)| format!("{}_{hash:016x}", snake_case(&record.name).trim_matches('_'));
    records.iter().zip(hashes.into_iter().flatten()).map(|pair| identifier(&key(pair))).collect()
}

/// The fingerprint of what `start` leads to, and those of them that have no hash yet, in the order of meeting them.
fn walk(start: RecordId, outlines: &[u64], mentions: &[Vec<RecordId>], hashes: &[Option<u64>]) -> (u64, Vec<RecordId>) {
    let (mut reached, mut text) = (vec![start], String::new());
    let mut numbers = BTreeMap::from([(start, 0)]);
    let mut next = 0;
    while let Some(&current) = reached.get(next) {
        emit!(text, "{:x}", outlines[current]);
        for &id in &mentions[current] {
            if let Some(hash) = hashes[id] {
                emit!(text, " #{hash:x}");
                continue;
            }
            let number = *numbers.entry(id).or_insert(reached.len());
            reached.extend((number == reached.len()).then_some(id));
            emit!(text, " {number}");
        }
        next += 1;
    }
    (fingerprint(&text), reached)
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
