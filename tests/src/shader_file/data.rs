//! Memory contents as a test spells them: `u32 1 0xff f32 0.5 0*4 _`.

use super::Result;
use super::options::{number, pair};
use crate::{f16_from_f64, f16_to_f64};

/// A descriptor set and a binding in it.
pub(super) type Slot = (u32, u32);

/// `BINDING` in set 0, or `SET.BINDING`.
pub(super) fn slot(text: &str) -> Result<Slot> {
    if text.contains('.') { pair(text) } else { Ok((0, number(text)?)) }
}

#[derive(Clone, Copy, PartialEq)]
enum Class {
    Unsigned,
    Signed,
    Float,
}

#[derive(Clone, Copy)]
struct Type {
    class: Class,
    size: usize,
}

#[derive(Clone, Copy)]
enum Value {
    Bits(u64),
    /// `~1.5`: a float that may be a little off.
    Near(f64),
    /// `_`: zero as input, and anything as a result.
    Any,
    /// `&1`: the device address of the buffer at a slot.
    Address(Slot),
}

#[derive(Clone, Default)]
pub(super) struct Data(Vec<(Type, Value)>);

impl Type {
    fn from_name(name: &str) -> Option<Self> {
        let class = match name.get(..1)? {
            "u" => Class::Unsigned,
            "i" => Class::Signed,
            "f" => Class::Float,
            _ => return None,
        };
        let bits: usize = name[1..].parse().ok()?;
        (matches!(bits, 16 | 32 | 64) || bits == 8 && class != Class::Float).then_some(Self { class, size: bits / 8 })
    }

    fn parse(self, word: &str) -> Result<u64> {
        if let Some(digits) = word.strip_prefix("0x") {
            return u64::from_str_radix(digits, 16).map_err(|error| format!("`{word}`: {error}"));
        }
        Ok(match self.class {
            Class::Unsigned => number(word)?,
            Class::Signed => number::<i64>(word)? as u64,
            Class::Float => self.encode(number(word)?),
        })
    }

    fn encode(self, value: f64) -> u64 {
        match self.size {
            2 => f16_from_f64(value).into(),
            4 => (value as f32).to_bits().into(),
            _ => value.to_bits(),
        }
    }

    fn decode(self, bits: u64) -> f64 {
        match self.size {
            2 => f16_to_f64(bits as u16),
            4 => f32::from_bits(bits as u32).into(),
            _ => f64::from_bits(bits),
        }
    }

    fn show(self, bits: u64) -> String {
        let unused = 64 - 8 * self.size;
        match self.class {
            Class::Unsigned => (bits << unused >> unused).to_string(),
            Class::Signed => ((bits << unused) as i64 >> unused).to_string(),
            Class::Float => self.decode(bits).to_string(),
        }
    }
}

impl Data {
    pub(super) fn parse(text: &str) -> Result<Self> {
        let mut ty = Type { class: Class::Unsigned, size: 4 };
        let mut items = Vec::new();
        for word in text.split([' ', ',']).filter(|word| !word.is_empty()) {
            if let Some(named) = Type::from_name(word) {
                ty = named;
                continue;
            }
            let (word, times) = word.split_once('*').unwrap_or((word, "1"));
            let item = match word.split_at_checked(1) {
                Some(("_", "")) => (ty, Value::Any),
                Some(("&", place)) => (Type { class: Class::Unsigned, size: 8 }, Value::Address(slot(place)?)),
                Some(("~", value)) if ty.class == Class::Float => (ty, Value::Near(number(value)?)),
                _ => (ty, Value::Bits(ty.parse(word)?)),
            };
            items.extend(std::iter::repeat_n(item, number(times)?));
        }
        Ok(Self(items))
    }

    pub(super) fn size(&self) -> usize {
        self.0.iter().map(|(ty, _)| ty.size).sum()
    }

    pub(super) fn bytes(&self, address_of: &dyn Fn(Slot) -> Result<u64>) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        for &(ty, value) in &self.0 {
            let bits = match value {
                Value::Bits(bits) => bits,
                Value::Near(value) => ty.encode(value),
                Value::Any => 0,
                Value::Address(slot) => address_of(slot)?,
            };
            bytes.extend_from_slice(&bits.to_le_bytes()[..ty.size]);
        }
        Ok(bytes)
    }

    /// Fails unless `bytes` start with these values.
    pub(super) fn compare(&self, bytes: &[u8]) -> Result {
        let mut offset = 0;
        let mut report = String::new();
        for &(ty, value) in &self.0 {
            let mut found = [0; 8];
            found[..ty.size]
                .copy_from_slice(bytes.get(offset..offset + ty.size).ok_or("more is expected than there is")?);
            let found = u64::from_le_bytes(found);
            let (holds, expected) = match value {
                Value::Bits(bits) => (ty.show(bits) == ty.show(found), ty.show(bits)),
                Value::Near(near) => {
                    ((ty.decode(found) - near).abs() <= 1e-3 * near.abs().max(1.0), format!("~{near}"))
                }
                Value::Any => (true, String::new()),
                Value::Address(_) => return Err("an address cannot be expected".into()),
            };
            if !holds {
                report += &format!("\n  at byte {offset}: expected {expected}, found {}", ty.show(found));
            }
            offset += ty.size;
        }
        if report.is_empty() { Ok(()) } else { Err(report) }
    }
}
