//! The tokens of both languages.

use crate::source::Span;
use crate::symbol::{Names, Symbol};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Token {
    pub(crate) kind: TokenKind,
    /// Spacing and expansion marks, which only the preprocessor reads.
    pub(super) marks: u8,
    /// The spelling of a name or number, or the text between the quotes with its escapes as written.
    pub(crate) text: Symbol,
    pub(crate) span: Span,
}

/// White space or a comment comes before the token.
pub(super) const SPACED: u8 = 1;
/// The token is the first of its line.
pub(super) const STARTS_LINE: u8 = 2;
/// The preprocessor must look at the token even if no `#define` names it: it may be predefined, or it is stray.
pub(super) const SPECIAL: u8 = 4;
/// The name is never to be expanded.
pub(super) const PAINTED: u8 = 8;

impl Token {
    pub(super) fn end(span: Span) -> Self {
        Self { kind: TokenKind::End, marks: 0, text: Symbol::EMPTY, span }
    }

    /// Appends the token as it is written.
    pub(super) fn spell(self, names: &Names, text: &mut String) {
        let quote = match self.kind {
            TokenKind::String => "\"",
            TokenKind::Character => "'",
            _ => "",
        };
        text.extend([quote, self.kind.spelling(), names.text(self.text), quote]);
    }

    /// Gives the token the spacing that `other` has before it.
    #[inline(always)]
    pub(super) fn space_like(&mut self, other: Self) {
        self.marks = self.marks & !(SPACED | STARTS_LINE) | other.marks & (SPACED | STARTS_LINE);
    }
}

/// The tokens as they are written, with one space wherever they had any.
pub(super) fn spelled(tokens: &[Token], names: &Names) -> String {
    let mut text = String::new();
    for token in tokens {
        if token.marks & SPACED != 0 && !text.is_empty() {
            text.push(' ');
        }
        token.spell(names, &mut text);
    }
    text
}

macro_rules! token_kinds {
    ($($kind:ident $spelling:literal)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum TokenKind {
            /// An identifier or a keyword: the parser tells them apart.
            Name,
            /// A number with its suffix, but not a swizzle that follows it: the parser finds its value.
            Number,
            String,
            /// A character in single quotes.
            Character,
            /// A character that begins no token. It is reported, and dropped, if it outlasts preprocessing.
            Stray,
            End,
            $($kind,)*
        }

        impl TokenKind {
            /// How punctuation is written; empty for the other kinds.
            pub(crate) fn spelling(self) -> &'static str {
                match self {
                    $(Self::$kind => $spelling,)*
                    _ => "",
                }
            }
        }
    };
}

token_kinds! {
    OpenParen "(" CloseParen ")" OpenBracket "[" CloseBracket "]" OpenBrace "{" CloseBrace "}"
    Dot "." Ellipsis "..." Comma "," Colon ":" ColonColon "::" Semicolon ";" Question "?" Hash "#" HashHash "##"
    Plus "+" Minus "-" Star "*" Slash "/" Percent "%" PlusPlus "++" MinusMinus "--" Bang "!" Tilde "~"
    Less "<" Greater ">" LessEqual "<=" GreaterEqual ">=" EqualEqual "==" BangEqual "!="
    And "&" Or "|" Caret "^" AndAnd "&&" OrOr "||" CaretCaret "^^" ShiftLeft "<<" ShiftRight ">>"
    Equal "=" PlusEqual "+=" MinusEqual "-=" StarEqual "*=" SlashEqual "/=" PercentEqual "%="
    AndEqual "&=" OrEqual "|=" CaretEqual "^=" ShiftLeftEqual "<<=" ShiftRightEqual ">>="
}
