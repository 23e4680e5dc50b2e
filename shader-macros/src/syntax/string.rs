//! Strings: literals, and the calls of `concat!` and `env!` that rustc leaves unexpanded in a macro's input.

use proc_macro::TokenTree;

use super::Cursor;
use crate::report::{Report, Result};

/// The macros that can stand for a string.
const MACROS: [&str; 3] = ["concat", "env", "stringify"];

/// Evaluates strings, and notes the environment variables that they depend on.
#[derive(Default)]
pub(crate) struct Strings {
    pub(crate) variables: Vec<String>,
}

impl Strings {
    /// The string that must come next; `what` names it in the error.
    pub(crate) fn parse(&mut self, cursor: &mut Cursor, what: &str) -> Result<String> {
        self.eat(cursor)?.ok_or_else(|| explain_name(cursor.expected(what), cursor))
    }

    /// The string that comes next, if one does.
    pub(crate) fn eat(&mut self, cursor: &mut Cursor) -> Result<Option<String>> {
        if let Some(TokenTree::Literal(literal)) = cursor.peek(0) {
            let value = literal_value(&literal.to_string());
            return Ok(value.inspect(|_| drop(cursor.bump())));
        }
        let Some(name) = cursor.eat_macro_name(&MACROS) else { return Ok(None) };
        let arguments = cursor.macro_arguments()?;
        Ok(Some(match name.to_string().as_str() {
            "concat" => Cursor::inside(&arguments).list(|cursor| self.concat_argument(cursor))?.concat(),
            "env" => self.variable(Cursor::inside(&arguments), cursor.since(name.span()))?,
            _ => arguments.stream().to_string(),
        }))
    }

    fn concat_argument(&mut self, cursor: &mut Cursor) -> Result<String> {
        if let Some(text) = self.eat(cursor)? {
            return Ok(text);
        }
        let sign = if cursor.eat_punct('-') { "-" } else { "" };
        let text = cursor.peek(0).map(TokenTree::to_string).unwrap_or_default();
        let value = match text.strip_prefix('\'').and_then(|rest| rest.strip_suffix('\'')) {
            Some(character) => unescape(character),
            None if matches!(text.as_str(), "true" | "false") => Some(text),
            None if text.starts_with(|first: char| first.is_ascii_digit()) => {
                Some(integer_value(&text).map_or(text, |number| number.to_string()))
            }
            None => None,
        };
        let value = value.ok_or_else(|| cursor.expected("a literal, `concat!(…)` or `env!(…)`"))?;
        cursor.bump();
        Ok(format!("{sign}{value}"))
    }

    fn variable(&mut self, mut arguments: Cursor, call: crate::report::Place) -> Result<String> {
        let name = self.parse(&mut arguments, "the name of an environment variable")?;
        let complaint = if arguments.eat_punct(',') { self.eat(&mut arguments)? } else { None };
        self.variables.push(name.clone());
        std::env::var(&name).map_err(|_| {
            let text = complaint.unwrap_or_else(|| format!("the environment variable `{name}` is not set"));
            let error = Report::new(call, text);
            if name == "OUT_DIR" { error.help("cargo sets it only for a crate with a build script") } else { error }
        })
    }
}

/// Adds to `error` why a constant or another macro, if that is what comes next, cannot stand for a string.
pub(super) fn explain_name(error: Report, cursor: &Cursor) -> Report {
    match cursor.peek(0) {
        Some(TokenTree::Ident(_)) => error.help("a macro can read only a literal, `concat!(…)` or `env!(…)`"),
        _ => error,
    }
}

/// The text between the quotes of a string literal as it is written, and how many characters come before it.
pub(crate) fn literal_body(literal: &str) -> Option<(&str, usize)> {
    let quoted = literal.strip_prefix('r').map_or(literal, |raw| raw.trim_matches('#'));
    let body = quoted.strip_prefix('"')?.strip_suffix('"')?;
    Some((body, literal.find('"')? + 1))
}

fn literal_value(literal: &str) -> Option<String> {
    let (body, _) = literal_body(literal)?;
    if literal.starts_with('r') { Some(body.to_owned()) } else { unescape(body) }
}

fn unescape(mut rest: &str) -> Option<String> {
    let mut value = String::with_capacity(rest.len());
    while let Some((plain, escape)) = rest.split_once('\\') {
        value += plain;
        let mut characters = escape.chars();
        let kind = characters.next()?;
        rest = characters.as_str();
        let code = |digits: &str| char::from_u32(u32::from_str_radix(&digits.replace('_', ""), 16).ok()?);
        match kind {
            'n' => value.push('\n'),
            'r' => value.push('\r'),
            't' => value.push('\t'),
            '0' => value.push('\0'),
            '\n' | '\r' => rest = rest.trim_start_matches([' ', '\t', '\n', '\r']),
            'x' | 'u' => {
                let digits;
                (digits, rest) = if kind == 'x' { rest.split_at_checked(2) } else { rest.get(1..)?.split_once('}') }?;
                value.push(code(digits)?);
            }
            itself => value.push(itself),
        }
    }
    Some(value + rest)
}

/// The value of an integer literal in any base, with or without a suffix.
pub(crate) fn integer_value(literal: &str) -> Option<u64> {
    let digits = literal.split(['u', 'i']).next()?.replace('_', "");
    match digits.split_at_checked(2) {
        Some(("0x", rest)) => u64::from_str_radix(rest, 16).ok(),
        Some(("0o", rest)) => u64::from_str_radix(rest, 8).ok(),
        Some(("0b", rest)) => u64::from_str_radix(rest, 2).ok(),
        _ => digits.parse().ok(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn literals_have_the_value_that_rustc_gives_them() {
        macro_rules! check {
            ($($literal:tt)*) => { $(assert_eq!(literal_value(stringify!($literal)).as_deref(), Some($literal));)* };
        }
        check!("" "a b" "\"\\\n\r\t\0\'" "\x41\u{e9}\u{1_F600}é" r"a\n" r##"#"#"## "a\
            b");
    }

    #[test]
    fn other_literals_are_not_strings() {
        for literal in ["1", "'a'", "b\"a\"", "c\"a\"", "br\"a\"", "\"a\"suffix"] {
            assert_eq!(literal_value(literal), None, "{literal}");
        }
    }

    #[test]
    fn integers() {
        let values = ["7", "1_000u32", "0xff", "0b101", "0o17", "1.5", "x"].map(integer_value);
        assert_eq!(values, [Some(7), Some(1000), Some(255), Some(5), Some(15), None, None]);
    }
}
