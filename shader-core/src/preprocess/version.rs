//! `#version`.

use super::preprocessor::{Preprocessor, span_of};
use super::token::{Token, TokenKind};
use crate::dialect::Version;

const DESKTOP: [u16; 10] = [140, 150, 330, 400, 410, 420, 430, 440, 450, 460];
const ES: [u16; 2] = [310, 320];
const SUPPORTED: &str = "the versions are 140, 150, 330, 400, 410, 420, 430, 440, 450, 460, `310 es` and `320 es`";

/// The version that an option such as `450`, `450core` or `310es` names.
pub(crate) fn parse_version_option(text: &str) -> Option<Version> {
    let (number, profile) = text.split_at_checked(3)?;
    match resolve(number.parse().ok()?, profile.trim_start().as_bytes()) {
        (version, None) => Some(version),
        _ => None,
    }
}

/// The version meant, or the nearest that exists and what is wrong.
fn resolve(number: u16, profile: &[u8]) -> (Version, Option<String>) {
    let is_es_number = matches!(number, 100 | 300 | 310 | 320);
    let es = is_es_number || (matches!(profile, b"es") && !DESKTOP.contains(&number));
    let known: &[u16] = if es { &ES } else { &DESKTOP };
    let nearest = *known.iter().find(|&&known| known >= number).unwrap_or(&known[known.len() - 1]);
    let problem = match profile {
        _ if matches!(number, 100 | 110 | 120 | 130 | 300) => Some(format!("version {number} is too old for SPIR-V")),
        _ if nearest != number => Some(format!("there is no GLSL version {number}")),
        b"es" if es => None,
        _ if es => Some(format!("version {number} needs the `es` profile, as in `#version {number} es`")),
        b"" => None,
        b"es" => Some(format!("version {number} has no `es` profile")),
        b"core" | b"compatibility" if number < 150 => Some(format!("version {number} takes no profile")),
        b"core" => None,
        b"compatibility" => Some("the `compatibility` profile cannot be compiled to SPIR-V".into()),
        _ => Some(format!("expected the profile `core` or `es`, found `{}`", String::from_utf8_lossy(profile))),
    };
    (Version { number: nearest, es }, problem)
}

impl Preprocessor<'_, '_> {
    pub(super) fn version(&mut self, line: &[Token], is_first: bool) {
        let span = span_of(line);
        if !is_first {
            let first = self.first_item;
            self.error(span, "`#version` must come before everything but comments").label(first, "this comes first");
            if self.version.1.start != self.version.1.end {
                return;
            }
        }
        self.version.1 = span;
        if self.input.options.glsl_version.is_some() {
            return;
        }
        let number = line.get(2).filter(|token| matches!(token.kind, TokenKind::Number));
        let Some(number) = number.and_then(|token| self.session.names.text(token.text).parse().ok()) else {
            self.expected("a version, such as `460`", line, 2).note(SUPPORTED);
            return;
        };
        let profile = line.get(3).map_or(&b""[..], |&token| self.name_of(token));
        let length = if profile.is_empty() { 3 } else { 4 };
        let (version, problem) = resolve(number, profile);
        self.version.0 = version;
        match problem {
            Some(problem) => _ = self.error(span_of(&line[2..length]), problem).note(SUPPORTED),
            None => self.expect_line_end(line, length),
        }
    }
}
