//! Characters that begin no token, and how they tend to get into a shader.

use super::lexer::OPEN_COMMENT;
use super::preprocessor::Preprocessor;
use super::token::{SPACED, Token, TokenKind};

const USE_A_SPACE: &str = "replace it with a plain space";
const DELETE: &str = "delete it";

/// What a character that word processors and web pages slip in is called, and what was meant.
fn lookalike(character: char) -> Option<(&'static str, &'static str)> {
    Some(match character {
        '\u{a0}' | '\u{202f}' => ("a no-break space", USE_A_SPACE),
        '\u{2000}'..='\u{200a}' | '\u{205f}' | '\u{3000}' => ("a typographic space", USE_A_SPACE),
        '\u{feff}' => ("a byte order mark in the middle of the file", DELETE),
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' => ("an invisible character", DELETE),
        '“' | '”' | '„' => ("a curly quote", "replace it with `\"`"),
        '‘' | '’' => ("a curly quote", "replace it with `'`"),
        '\u{2010}'..='\u{2015}' | '\u{2212}' => ("a typographic dash", "replace it with `-`"),
        '×' | '\u{2217}' => ("a multiplication sign", "replace it with `*`"),
        '\u{37e}' => ("a Greek question mark", "replace it with `;`"),
        '\u{ff01}'..='\u{ff5e}' => ("a full-width character", "replace it with its ASCII form"),
        _ => return None,
    })
}

/// Whether `character` is not ASCII, and looks like a space or like nothing.
fn is_pasted_blank(character: char) -> bool {
    matches!(lookalike(character), Some((_, USE_A_SPACE | DELETE)))
}

/// Whether the line that starts with `bytes` would be a directive if its pasted blanks were spaces.
pub(super) fn hides_directive(bytes: &[u8]) -> bool {
    let length = bytes.iter().take_while(|&&byte| byte >= 0x80 || byte == b' ' || byte == b'\t').count();
    let is_blank = |text: &str| text.chars().all(|character| character.is_ascii() || is_pasted_blank(character));
    bytes.get(length) == Some(&b'#') && str::from_utf8(&bytes[..length]).is_ok_and(is_blank)
}

/// The first lookalike in `text`, in words.
pub(super) fn first_lookalike(text: &str) -> Option<String> {
    text.chars().find_map(|character| Some(format!("{} (U+{:04X})", lookalike(character)?.0, u32::from(character))))
}

impl Preprocessor<'_, '_> {
    pub(super) fn report_stray(&mut self, token: Token) {
        let text = self.session.names.text(token.text);
        let character = text.chars().next().unwrap_or_default();
        let code = format!("U+{:04X}", u32::from(character));
        let pasted_in_quote = first_lookalike(text).filter(|_| matches!(character, '"' | '\''));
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
        if let Some(pasted) = pasted_in_quote {
            report.note(format!("the line holds {pasted}"));
        }
    }

    /// `token` as a message shows it, where a lookalike would pass for the real thing.
    pub(super) fn describe(&self, token: Token) -> String {
        let text = self.spell(&[token]);
        let pasted = if token.kind == TokenKind::Stray { first_lookalike(&text) } else { None };
        pasted.unwrap_or_else(|| format!("`{text}`"))
    }

    /// Reads the pasted blanks of a directive as spaces, and warns of the first. Left in, they would make a pragma
    /// unknown, or hide the `#else` of a branch that is left out.
    pub(super) fn drop_pasted_blanks(&mut self, line: &mut Vec<Token>) {
        // Every directive comes by here, and iterators are slow unoptimised.
        let mut rest = &line[..];
        while let [token, tail @ ..] = rest
            && !matches!(token.kind, TokenKind::Stray)
        {
            rest = tail;
        }
        if rest.is_empty() {
            return;
        }
        let (mut kept, mut first_blank) = (Vec::<Token>::new(), None);
        let (mut spacing, mut is_verbatim) = (0, false);
        for &token in &*line {
            let text = self.session.names.text(token.text);
            if !is_verbatim && token.kind == TokenKind::Stray && text.chars().all(is_pasted_blank) {
                first_blank.get_or_insert(token);
                spacing = SPACED;
                continue;
            }
            kept.push(Token { marks: token.marks | std::mem::take(&mut spacing), ..token });
            is_verbatim |= match kept[..] {
                [_, name] => matches!(self.name_of(name), b"error" | b"warning"),
                [_, name, operand] => self.name_of(name) == b"include" && operand.kind == TokenKind::Less,
                _ => false,
            };
        }
        *line = kept;
        let name = line.get(1).map_or(&b""[..], |&name| self.name_of(name));
        let is_conditional = name.starts_with(b"if") || name.starts_with(b"el") || name == b"endif";
        if let Some(blank) = first_blank.filter(|_| is_conditional || !self.is_skipping) {
            let message = format!("found {} in a directive", self.describe(blank));
            self.session.reports.warning(blank.span, message).help(USE_A_SPACE);
        }
    }
}
