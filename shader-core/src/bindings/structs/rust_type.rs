//! The Rust type of a field.

use super::RecordId;
use crate::bindings::names::user_alias;
use crate::bindings::numbers::scalar_name;
use crate::reflect::Scalar;

/// A type with the size that the shader requires of it.
#[derive(Clone)]
pub(in crate::bindings) struct RustType {
    pub(super) kind: Kind,
    pub(in crate::bindings) size: u64,
    /// The most that Rust may ask for. It is less on some targets, and may be for a user's type.
    pub(in crate::bindings) align: u64,
}

#[derive(Clone)]
pub(super) enum Kind {
    Primitive(&'static str),
    /// The user's type, as written.
    User(String),
    Array(Box<RustType>, u32),
    /// `Padded`, whose gap makes up the size.
    Padded(Box<RustType>),
    /// `TrimmedArray`: the first bytes of `whole`, an array, ending in `last`.
    Trimmed {
        whole: Box<RustType>,
        last: Box<RustType>,
    },
    Record(RecordId),
    Address(RecordId),
}

/// How to write the types that a type mentions.
#[derive(Clone, Copy)]
pub(super) struct Spelling<'a> {
    pub(super) record: &'a dyn Fn(RecordId) -> String,
    /// Whether the type is that of a field in a packed struct.
    pub(super) packed: bool,
}

/// The largest power of two, up to `most`, that divides `bytes`.
pub(super) fn alignment_of(bytes: u64, most: u64) -> u64 {
    1 << (bytes | most).trailing_zeros()
}

impl RustType {
    pub(in crate::bindings) fn scalar(scalar: Scalar) -> Self {
        Self { kind: Kind::Primitive(scalar_name(scalar)), size: scalar.size().into(), align: scalar.size().into() }
    }

    /// SIMD types are aligned to 16 bytes.
    pub(super) fn user(text: &str, size: u64) -> Self {
        Self { kind: Kind::User(text.to_owned()), size, align: alignment_of(size, 16) }
    }

    pub(super) fn address(pointee: RecordId) -> Self {
        Self { kind: Kind::Address(pointee), size: 8, align: 8 }
    }

    pub(in crate::bindings) fn array(self, length: u32) -> Self {
        Self {
            size: self.size.saturating_mul(length.into()),
            align: self.align,
            kind: Kind::Array(self.into(), length),
        }
    }

    /// This type as an element, made as long as `stride`.
    pub(super) fn padded(self, stride: u64) -> Self {
        if stride > self.size { Self { kind: Kind::Padded(self.into()), size: stride, align: 1 } } else { self }
    }

    /// This array with `last` for its last element.
    pub(super) fn trimmed(self, last: Self) -> Self {
        let Kind::Array(element, 1..) = &self.kind else { return self };
        let size = (self.size - element.size).saturating_add(last.size);
        Self { kind: Kind::Trimmed { whole: self.into(), last: last.into() }, size, align: 1 }
    }

    /// Calls `visit` with this type and each one in it.
    pub(super) fn walk<'a>(&'a self, visit: &mut dyn FnMut(&'a Self)) {
        visit(self);
        match &self.kind {
            Kind::Array(inner, _) | Kind::Padded(inner) => inner.walk(visit),
            Kind::Trimmed { whole, last } => [whole, last].into_iter().for_each(|inner| inner.walk(visit)),
            Kind::Primitive(_) | Kind::User(_) | Kind::Record(_) | Kind::Address(_) => {}
        }
    }

    pub(super) fn spell(&self, spelling: Spelling<'_>) -> String {
        match &self.kind {
            Kind::Primitive(name) => (*name).to_owned(),
            Kind::User(_) | Kind::Record(_) if spelling.packed && self.align > 1 => {
                format!("__embed::__private::Packable<{}>", self.spell(Spelling { packed: false, ..spelling }))
            }
            Kind::User(text) => format!("__types::{}", user_alias(text)),
            Kind::Record(id) => (spelling.record)(*id),
            Kind::Address(id) => format!("__embed::DeviceAddress<{}>", (spelling.record)(*id)),
            Kind::Array(element, length) => format!("[{}; {length}]", element.spell(spelling)),
            Kind::Padded(inner) => format!("__embed::Padded<{}, {}>", inner.spell(spelling), self.size - inner.size),
            Kind::Trimmed { whole, last } => match &whole.kind {
                Kind::Array(element, length) => {
                    let (element, last) = (element.spell(spelling), last.spell(spelling));
                    format!("__embed::TrimmedArray<{element}, {last}, {}>", length - 1)
                }
                _ => whole.spell(spelling),
            },
        }
    }

    /// The type that `new` takes for it, which has no padding.
    pub(super) fn spell_plain(&self, spelling: Spelling<'_>) -> String {
        match &self.kind {
            Kind::Array(element, length) => format!("[{}; {length}]", element.spell_plain(spelling)),
            Kind::Padded(inner) | Kind::Trimmed { whole: inner, .. } => inner.spell_plain(spelling),
            _ => self.spell(spelling),
        }
    }

    fn is_plain(&self) -> bool {
        match &self.kind {
            Kind::Array(element, _) => element.is_plain(),
            kind => !matches!(kind, Kind::Padded(_) | Kind::Trimmed { .. }),
        }
    }

    /// A constant expression of this type, from `value` of the [plain](Self::spell_plain) one.
    pub(super) fn convert(&self, value: &str, spelling: Spelling<'_>, depth: usize) -> String {
        match &self.kind {
            Kind::Padded(inner) => format!("__embed::Padded::new({})", inner.convert(value, spelling, depth)),
            Kind::Trimmed { whole, .. } => {
                let (ty, value) = (whole.spell(spelling), whole.convert(value, spelling, depth));
                format!("__embed::__private::truncate::<{ty}, _>(&{value})")
            }
            Kind::Array(element, _) if matches!(&element.kind, Kind::Padded(inner) if inner.is_plain()) => {
                format!("__embed::Padded::array({value})")
            }
            Kind::Array(element, length) if !element.is_plain() => {
                let at = format!("__at{depth}");
                let (ty, element) =
                    (self.spell(spelling), element.convert(&format!("{value}[{at}]"), spelling, depth + 1));
                let start = format!("let (mut __all, mut {at}): ({ty}, usize) = (__embed::__private::zeroed(), 0);");
                format!("{{ {start} while {at} != {length} {{ __all[{at}] = {element}; {at} += 1; }} __all }}")
            }
            _ => value.to_owned(),
        }
    }
}
