//! Comparing Rust types and shared descriptor sets with the shaders, at compile time.
//!
//! Each function fails the build, by a panic in a constant, with a message that names what differs.

use crate::{Binding, DescriptorKind, SetLayout};

use Part::{Number, Text};

/// Each of `fields` is its offset in Rust, its offset in the shader and its size; `sizes` are Rust's and the shader's.
#[track_caller]
pub const fn check_struct(names: &str, fields: &[(usize, usize, usize)], gaps: &[usize], sizes: (usize, usize)) {
    let (mut filled, mut at) = (0, 0);
    while at < fields.len() {
        let (actual, expected, size) = fields[at];
        if actual != expected {
            let (owner, field) = (Text(word(names, 0)), Text(word(names, at + 1)));
            let (expected, actual) = (Number(expected), Number(actual));
            fail(&[
                Text("`"),
                owner,
                Text("."),
                field,
                Text(AT_OFFSET),
                expected,
                Text(BUT_AT),
                actual,
                Text(" in Rust"),
            ]);
        }
        filled += size;
        at += 1;
    }
    at = 0;
    while at < gaps.len() {
        filled += gaps[at];
        at += 1;
    }
    if sizes.0 != sizes.1 {
        check_size(word(names, 0), sizes.1, word(names, 0), sizes.0);
    }
    if filled != sizes.0 {
        fail(&[Text("the fields of `"), Text(word(names, 0)), Text("` leave bytes unused")]);
    }
}

const AT_OFFSET: &str = "` is at offset ";
const BUT_AT: &str = " in the shader, but at ";

#[track_caller]
pub const fn check_size(subject: &str, expected: usize, rust: &str, actual: usize) {
    if actual != expected {
        let (subject, expected, rust, actual) = (Text(subject), Number(expected), Text(rust), Number(actual));
        fail(&[
            Text("`"),
            subject,
            Text("` takes "),
            expected,
            Text(" bytes in the shader, but `"),
            rust,
            Text("` takes "),
            actual,
        ]);
    }
}

#[track_caller]
pub const fn check_room(subject: &str, least: usize, rust: &str, actual: usize) {
    if actual < least {
        check_size(subject, least, rust, actual);
    }
}

#[track_caller]
pub const fn check_offset(subject: &str, expected: usize, rust: &str, actual: usize) {
    if actual != expected {
        let (subject, expected, rust, actual) = (Text(subject), Number(expected), Text(rust), Number(actual));
        fail(&[Text("`"), subject, Text(AT_OFFSET), expected, Text(BUT_AT), actual, Text(" in `"), rust, Text("`")]);
    }
}

#[track_caller]
pub const fn check_placement(subject: &str, offset: usize, rust: &str, alignment: usize) {
    if !offset.is_multiple_of(alignment) {
        fail(&[
            Text("`"),
            Text(subject),
            Text(AT_OFFSET),
            Number(offset),
            Text(" in the shader, but `"),
            Text(rust),
            Text("` is aligned to "),
            Number(alignment),
            Text(" bytes; add `"),
            Text(subject),
            Text(": plain` to `types`"),
        ]);
    }
}

/// The size of the field that a closure points to.
pub const fn field_size<Struct, Field>(_: fn(&Struct) -> *const Field) -> usize {
    size_of::<Field>()
}

/// The binding of another module's set that stands for `own`.
#[must_use]
pub const fn shared_binding(shared: &SetLayout, own: Binding) -> Binding {
    match shared.binding(own.binding) {
        Some(found) => match kind_for(&found, own.kind) {
            Some(kind) => Binding { name: own.name, kind, mutable_kinds: &[], ..found },
            None => own,
        },
        None => own,
    }
}

#[track_caller]
pub const fn check_shared(shared: &SetLayout, own: Binding) {
    let problem = match shared.binding(own.binding) {
        None => "has nothing there",
        Some(found) if !serves_all(&found, &own) => "has another type of descriptor there",
        Some(found) if found.count < own.count => "has fewer descriptors there",
        Some(found) if found.stages.union(own.stages).as_raw() != found.stages.as_raw() => {
            "does not show it to every stage of this pipeline; give that set `stages`"
        }
        Some(_) => return,
    };
    let (name, set, binding) = (Text(own.name), Number(own.set as usize), Number(own.binding as usize));
    fail(&[
        Text("`"),
        name,
        Text("` is at set "),
        set,
        Text(", binding "),
        binding,
        Text(", but the shared set "),
        Text(problem),
    ])
}

/// The types of descriptor that may be written to `binding`.
const fn kinds(binding: &Binding) -> &[DescriptorKind] {
    if binding.mutable_kinds.is_empty() { core::slice::from_ref(&binding.kind) } else { binding.mutable_kinds }
}

const fn serves_all(offered: &Binding, wanted: &Binding) -> bool {
    let mut rest = kinds(wanted);
    while let [first, others @ ..] = rest {
        if kind_for(offered, *first).is_none() {
            return false;
        }
        rest = others;
    }
    true
}

/// The type of descriptor to write to `offered` for a shader that declares `wanted`.
const fn kind_for(offered: &Binding, wanted: DescriptorKind) -> Option<DescriptorKind> {
    let mut rest = kinds(offered);
    while let [first, others @ ..] = rest {
        if serves(*first, wanted) {
            return Some(*first);
        }
        rest = others;
    }
    None
}

/// Whether a shader that declares `wanted` can be given `offered`.
const fn serves(offered: DescriptorKind, wanted: DescriptorKind) -> bool {
    use DescriptorKind::{
        CombinedImageSampler, SampledImage, Sampler, StorageBuffer, StorageBufferDynamic, UniformBuffer,
        UniformBufferDynamic,
    };
    offered.as_raw() == wanted.as_raw()
        || matches!(
            (offered, wanted),
            (UniformBufferDynamic, UniformBuffer)
                | (StorageBufferDynamic, StorageBuffer)
                | (CombinedImageSampler, Sampler | SampledImage)
        )
}

/// The word at `position` of a text with one character of white space between words.
const fn word(mut text: &str, mut position: usize) -> &str {
    let mut end = 0;
    while end < text.len() {
        if !text.as_bytes()[end].is_ascii_whitespace() {
            end += 1;
        } else if position == 0 {
            break;
        } else {
            (text, position, end) = (text.split_at(end + 1).1, position - 1, 0);
        }
    }
    text.split_at(end).0
}

/// A piece of a message. A panic in a constant cannot format.
#[derive(Clone, Copy)]
enum Part<'a> {
    Text(&'a str),
    Number(usize),
}

#[track_caller]
const fn fail(mut parts: &[Part<'_>]) -> ! {
    let (mut buffer, mut length) = ([0; 1024], 0);
    while let [part, others @ ..] = parts {
        let mut digits = [0; 20];
        let bytes = match *part {
            Text(text) => text.as_bytes(),
            Number(number) => decimal(number, &mut digits),
        };
        let free = buffer.split_at_mut(length).1;
        if bytes.len() <= free.len() {
            free.split_at_mut(bytes.len()).0.copy_from_slice(bytes);
            length += bytes.len();
        }
        parts = others;
    }
    let Ok(message) = str::from_utf8(buffer.split_at(length).0) else { unreachable!() };
    panic!("{}", message)
}

const fn decimal(mut number: usize, digits: &mut [u8; 20]) -> &[u8] {
    let mut start = digits.len();
    loop {
        start -= 1;
        digits[start] = b"0123456789"[number % 10];
        number /= 10;
        if number == 0 {
            return digits.split_at(start).1;
        }
    }
}
