//! The tokens of both languages.

use crate::source::Span;
use crate::symbol::Symbol;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Token {
    pub(crate) kind: TokenKind,
    /// Spacing and expansion marks, which only the preprocessor reads.
    pub(super) marks: u8,
    /// The spelling of a name or number, or the text between the quotes with its escapes as written.
    pub(crate) text: Symbol,
    pub(crate) span: Span,
}

macro_rules! token_kinds {
    ($($kind:ident $spelling:literal)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum TokenKind {
            /// An identifier or a keyword: the parser tells them apart.
            Name,
            /// A number as C's preprocessor delimits it, suffix included: the parser finds its value.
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
