//! Characters that begin no token, and how they tend to get into a shader.

use super::lexer::OPEN_COMMENT;
use super::preprocessor::Preprocessor;
use super::token::Token;

/// What a character that word processors and web pages slip in is called, and what was meant.
fn lookalike(character: char) -> Option<(&'static str, &'static str)> {
    Some(match character {
        '\u{a0}' | '\u{202f}' => ("a no-break space", "replace it with a plain space"),
        '\u{2000}'..='\u{200a}' | '\u{205f}' | '\u{3000}' => ("a typographic space", "replace it with a plain space"),
        '\u{feff}' => ("a byte order mark in the middle of the file", "delete it"),
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' => ("an invisible character", "delete it"),
        '“' | '”' | '„' => ("a curly quote", "replace it with `\"`"),
        '‘' | '’' => ("a curly quote", "replace it with `'`"),
        '\u{2010}'..='\u{2015}' | '\u{2212}' => ("a typographic dash", "replace it with `-`"),
        '×' | '\u{2217}' => ("a multiplication sign", "replace it with `*`"),
        '\u{37e}' => ("a Greek question mark", "replace it with `;`"),
        '\u{ff01}'..='\u{ff5e}' => ("a full-width character", "replace it with its ASCII form"),
        _ => return None,
    })
}

impl Preprocessor<'_, '_> {
    pub(super) fn report_stray(&mut self, token: Token) {
        let text = self.session.names.text(token.text);
        let character = text.chars().next().unwrap_or_default();
        let code = format!("U+{:04X}", u32::from(character));
        let (message, help) = match (character, lookalike(character)) {
            _ if text == OPEN_COMMENT => {
                self.is_spoiled = true;
                ("this comment has no closing `*/`".into(), None)
            }
            (_, Some((name, cure))) => (format!("found {name} ({code}) outside a comment"), Some(cure)),
            ('"' | '\'', _) => (format!("this `{character}` has no closing quote on its line"), None),
            ('\\', _) => ("unexpected `\\`".into(), Some("it continues a line only when it comes last on it")),
            _ if character.is_control() => (format!("unexpected control character {code}"), None),
            _ if character.is_ascii() => (format!("unexpected character `{character}`"), None),
            _ => {
                (format!("unexpected character `{character}` ({code})"), Some("only comments can hold more than ASCII"))
            }
        };
        let report = self.error(token.span, message);
        if let Some(help) = help {
            report.help(help);
        }
    }
}
