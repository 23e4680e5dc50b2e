//! The `types` option: the user's own types for numbers, vectors, matrices, structs and fields.

use super::record::UserStruct;
use super::{Record, RustType, Structs, identity};
use crate::bindings::OptionName;
use crate::bindings::entries::{Entries, Entry};
use crate::bindings::numbers::length_of;
use crate::reflect::{Scalar, Type};

/// A number, vector or matrix as it lies in memory: so many vectors of so many scalars.
type Shape = (Scalar, u32, u32);

/// The entries whose keys are the languages' own types.
pub(super) struct Mappings<'a>(Vec<(Shape, Mapping<'a>)>);

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mapping<'a> {
    /// What would be generated without `types`.
    Plain,
    User {
        text: &'a str,
        opaque: bool,
    },
}

impl<'a> Mapping<'a> {
    fn parse(entry: Entry<'a>, entries: &mut Entries<'_>) -> Self {
        let opaque = entry.value.strip_prefix("opaque").filter(|rest| rest.starts_with(char::is_whitespace));
        match entry.value {
            "plain" => Self::Plain,
            "" | "opaque" => {
                entries.fail(entry, "expected a Rust type, `opaque` and a Rust type, or `plain`".to_owned());
                Self::Plain
            }
            text => Self::User { text: opaque.unwrap_or(text).trim(), opaque: opaque.is_some() },
        }
    }

    pub(super) fn of_struct(record: &Record, entries: &mut Entries<'a>) -> Option<UserStruct> {
        match Self::parse(entries.find(OptionName::Types, &record.keys)?, entries) {
            Self::Plain => None,
            Self::User { text, opaque } => Some(UserStruct { text: text.to_owned(), opaque }),
        }
    }

    pub(super) fn of_field(record: &Record, original: &str, entries: &mut Entries<'a>) -> Option<Self> {
        let keys = record.field_keys(original, OptionName::Types, entries);
        entries.find(OptionName::Types, &keys).map(|entry| Self::parse(entry, entries))
    }
}

impl<'a> Mappings<'a> {
    pub(super) fn new(entries: &mut Entries<'a>) -> Self {
        let found = entries.matching(OptionName::Types, parse_shape);
        // One list of a maths library's types should serve for any shader.
        found.iter().for_each(|&(_, entry)| entries.mark_used(entry));
        Self(found.into_iter().map(|(shape, entry)| (shape, Mapping::parse(entry, entries))).collect())
    }

    /// The type of `count` vectors of `length` scalars, `stride` bytes apart.
    pub(super) fn numeric(&self, (scalar, count, length): Shape, stride: u64, plain: bool) -> RustType {
        let ty = match (count, length) {
            (1, 1) => RustType::scalar(scalar),
            _ => self.numeric((scalar, 1, 1), 0, plain).array(length),
        };
        let ty = if count == 1 { ty } else { ty.padded(stride).array(count) };
        match self.0.iter().rfind(|mapping| mapping.0 == (scalar, count, length)) {
            Some((_, Mapping::User { text, .. })) if !plain => RustType::user(text, ty.size),
            _ => ty,
        }
    }

    /// The type for a scalar, vector or matrix, or for an array of them without padding.
    pub(super) fn of_type(&self, ty: &Type, plain: bool) -> RustType {
        match *ty {
            Type::Scalar(scalar) => self.numeric((scalar, 1, 1), 0, plain),
            Type::Vector(scalar, length) => self.numeric((scalar, 1, length), 0, plain),
            Type::Matrix { scalar, columns, rows, stride, row_major } => {
                let shape = if row_major { (scalar, rows, columns) } else { (scalar, columns, rows) };
                self.numeric(shape, stride.into(), plain)
            }
            Type::Array { ref element, length, .. } => self.of_type(element, plain).array(length_of(length)),
            Type::Struct(_) | Type::Reference(_) => RustType::scalar(Scalar::U64),
        }
    }
}

impl<'a> Structs<'a> {
    /// The type of a field of a vertex struct: `packed` if it has a format of its own, else what `ty` is mapped to.
    pub(in crate::bindings) fn vertex_field_type(
        &self,
        (record, original): (&Record, &str),
        ty: &Type,
        packed: Option<RustType>,
        entries: &mut Entries<'a>,
    ) -> RustType {
        let mapping = Mapping::of_field(record, original, entries);
        let ty = packed.unwrap_or_else(|| self.mappings.of_type(ty, mapping.is_some()));
        match mapping {
            Some(Mapping::User { text, .. }) => RustType::user(text, ty.size),
            _ => ty,
        }
    }

    /// Adds a vertex struct, and gives its path unless the user has a type for it.
    pub(in crate::bindings) fn add_mapped(&mut self, mut record: Record, entries: &mut Entries<'a>) -> Option<String> {
        record.user = Mapping::of_struct(&record, entries);
        // It holds no other struct, so its key needs none.
        let path = record.user.is_none().then(|| record.path(&identity::keys(std::slice::from_ref(&record))[0]));
        self.add(record);
        path
    }
}

/// Each scalar with the prefixes of its GLSL vectors and matrices, and with its own names, which HLSL extends.
const SPELLINGS: [(Scalar, &[&str], &[&str]); 15] = [
    (Scalar::Bool, &["b"], &["bool"]),
    (Scalar::I8, &["i8"], &["int8_t"]),
    (Scalar::U8, &["u8"], &["uint8_t"]),
    (Scalar::I16, &["i16"], &["int16_t"]),
    (Scalar::U16, &["u16"], &["uint16_t"]),
    (Scalar::I32, &["i", "i32"], &["int", "int32_t"]),
    (Scalar::U32, &["u", "u32"], &["uint", "uint32_t"]),
    (Scalar::I64, &["i64"], &["int64_t"]),
    (Scalar::U64, &["u64"], &["uint64_t"]),
    (Scalar::BF16, &["bf16"], &["bfloat16_t"]),
    (Scalar::F16, &["f16"], &["float16_t", "half"]),
    (Scalar::F32, &["", "f32"], &["float", "float32_t"]),
    (Scalar::F64, &["d", "f64"], &["double", "float64_t"]),
    (Scalar::F8E4M3, &["fe4m3"], &["floate4m3_t"]),
    (Scalar::F8E5M2, &["fe5m2"], &["floate5m2_t"]),
];

/// A matrix is named as its language names the column-major one.
fn parse_shape(key: &str) -> Option<Shape> {
    let dimensions = |text: &str| match *text.as_bytes() {
        [a @ b'1'..=b'4'] => Some((u32::from(a - b'0'), None)),
        [a @ b'1'..=b'4', b'x', b @ b'1'..=b'4'] => Some((u32::from(a - b'0'), Some(u32::from(b - b'0')))),
        _ => None,
    };
    SPELLINGS.iter().find_map(|&(scalar, prefixes, names)| {
        let glsl = prefixes.iter().find_map(|prefix| {
            let (family, rest) = key.strip_prefix(prefix)?.split_at_checked(3)?;
            match (family, dimensions(rest)?) {
                ("vec", (length, None)) => Some((scalar, 1, length)),
                ("mat", (columns, rows)) => Some((scalar, columns, rows.unwrap_or(columns))),
                _ => None,
            }
        });
        glsl.or_else(|| {
            names.iter().find_map(|name| match key.strip_prefix(name)? {
                "" => Some((scalar, 1, 1)),
                rest => dimensions(rest).map(|(rows, columns)| (scalar, columns.unwrap_or(1), rows)),
            })
        })
    })
}
