//! Types and signatures in the shader's own words, for messages.

use super::Checker;
use super::template::Argument;
use super::ty::{Kind, Ty};
use super::value::Value;
use crate::symbol::Symbol;
use crate::syntax::hlsl::{Base, BuiltInType, Class, Numeric, Rank};
use crate::types::Length;

/// Template arguments nested more deeply are left out, since their text could double at each level.
const MOST_LEVELS: u32 = 3;

impl Checker<'_> {
    pub(super) fn describe(&self, ty: Ty) -> String {
        self.describe_at(ty, 0)
    }

    fn describe_at(&self, ty: Ty, level: u32) -> String {
        if let Some(numeric) = ty.numeric() {
            return describe_numeric(numeric);
        }
        match self.kind(ty) {
            _ if level > MOST_LEVELS => "…".to_owned(),
            Kind::Simple if ty.is(Ty::VOID) => "void".to_owned(),
            Kind::Simple if ty.is(Ty::STRING) => "string".to_owned(),
            Kind::Simple => "…".to_owned(),
            Kind::Array(..) => {
                let (mut text, mut rest) = (self.describe_at(self.innermost(ty), level), ty);
                while let Kind::Array(element, length) = self.kind(rest) {
                    text += &if let Length::Fixed(count) = length { format!("[{count}]") } else { "[]".to_owned() };
                    rest = element;
                }
                text
            }
            Kind::Enum(id) => self.name_or(self.types.enums[id].name, "enum").to_owned(),
            Kind::Record(id) => {
                let record = &self.types.records[id];
                let arguments = record.origin.as_ref().map_or(&[][..], |origin| &origin.1);
                self.with_arguments(self.name_or(record.name.symbol, "struct"), arguments, level)
            }
            Kind::Inline(id) => {
                let inline = &self.types.inline[id];
                self.with_arguments(BuiltInType::Inline(inline.template).name(), &inline.arguments, level)
            }
            Kind::Object(object) => {
                let arguments = self.template_arguments_of(ty);
                let count = if matches!(object.class, Class::Texture(_)) { 1 } else { arguments.len() };
                self.with_arguments(BuiltInType::Object(object.class).name(), &arguments[..count], level)
            }
        }
    }

    fn name_or(&self, name: Symbol, nameless: &'static str) -> &str {
        if name == Symbol::EMPTY { nameless } else { self.text(name) }
    }

    pub(super) fn with_arguments(&self, name: &str, arguments: &[Argument], level: u32) -> String {
        let describe = |argument: &Argument| match *argument {
            Argument::Type(ty) => self.describe_at(ty, level + 1),
            Argument::Value(value) => value.to_string(),
        };
        match arguments {
            [] => name.to_owned(),
            _ => format!("{name}<{}>", arguments.iter().map(describe).collect::<Vec<_>>().join(", ")),
        }
    }

    /// The types of a call's arguments, in parentheses.
    pub(super) fn describe_arguments(&self, arguments: &[Value]) -> String {
        format!("({})", arguments.iter().map(|value| self.describe(value.ty)).collect::<Vec<_>>().join(", "))
    }
}

fn describe_numeric(Numeric { base, rank, rows, columns }: Numeric) -> String {
    let scalar = Numeric { base: Base::concrete(base), rank: Rank::Scalar, rows: 1, columns: 1 };
    let name = BuiltInType::Numeric(scalar).name();
    match rank {
        Rank::Scalar => name.to_owned(),
        Rank::Vector => format!("{name}{columns}"),
        Rank::Matrix => format!("{name}{rows}x{columns}"),
    }
}
