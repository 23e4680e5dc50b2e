//! A Rust token as plain data, which tests can make outside of rustc.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Word,
    Literal,
    Open,
    Close,
    /// Punctuation that more punctuation follows with no space between.
    Joined,
    /// Any other punctuation.
    Mark,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Position {
    pub(super) line: usize,
    pub(super) column: usize,
    /// Whether it was written outside the shader, as the argument of a `macro_rules!` macro.
    pub(super) is_substituted: bool,
}

#[derive(Debug)]
pub(super) struct Lexeme {
    pub(super) kind: Kind,
    pub(super) text: String,
    pub(super) position: Option<Position>,
}

impl Lexeme {
    pub(super) fn is_operand(&self) -> bool {
        matches!(self.kind, Kind::Word | Kind::Literal)
    }

    pub(super) fn is_punctuation(&self) -> bool {
        matches!(self.kind, Kind::Joined | Kind::Mark)
    }

    /// Whether `next` starts where this ends, if their positions tell.
    pub(super) fn touches(&self, next: &Self) -> Option<bool> {
        let (this, next) = self.position.zip(next.position)?;
        (this.is_substituted == next.is_substituted)
            .then(|| this.line == next.line && this.column + self.text.chars().count() == next.column)
    }
}

/// Splits `text` much as rustc does, as far as the tests need. It knows no comments, and no strings with spaces.
#[cfg(test)]
pub(super) fn lex(text: &str, with_positions: bool) -> Vec<Lexeme> {
    let mut lexemes = Vec::new();
    for (line, text) in text.lines().enumerate() {
        let mut rest = text.trim_start();
        while let Some(first) = rest.chars().next() {
            let word = |text: &str| text.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(text.len());
            let (kind, length) = match first {
                '(' | '[' | '{' => (Kind::Open, 1),
                ')' | ']' | '}' => (Kind::Close, 1),
                '"' => (Kind::Literal, rest[1..].find('"').unwrap() + 2),
                '0'..='9' => match rest[word(rest)..].strip_prefix('.') {
                    Some(tail) if !tail.starts_with(char::is_alphabetic) => {
                        (Kind::Literal, word(rest) + 1 + word(tail))
                    }
                    _ => (Kind::Literal, word(rest)),
                },
                _ if word(rest) > 0 => (Kind::Word, word(rest)),
                _ if rest[1..].starts_with(|c| "+-*/=<>&|!:#.".contains(c)) => (Kind::Joined, 1),
                _ => (Kind::Mark, 1),
            };
            let position = Position { line, column: text.len() - rest.len(), is_substituted: false };
            lexemes.push(Lexeme { kind, text: rest[..length].into(), position: with_positions.then_some(position) });
            rest = rest[length..].trim_start();
        }
    }
    lexemes
}
