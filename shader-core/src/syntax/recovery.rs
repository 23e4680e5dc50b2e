//! Finding the next statement or declaration after a syntax error.

use super::{Grammar, Parser};
use crate::preprocess::{Token, TokenKind};

/// The tokens of a statement or declaration that was given up.
pub(super) struct Skipped {
    start: usize,
    end: usize,
    /// How many more braces it opens than it closes.
    open: i32,
}

fn braces(token: &Token) -> i32 {
    i32::from(token.kind == TokenKind::OpenBrace) - i32::from(token.kind == TokenKind::CloseBrace)
}

impl<G: Grammar> Parser<'_, G> {
    /// After an error in the statement or declaration that began at `start`, skips to its end.
    #[cold]
    pub(crate) fn recover(&mut self, start: usize) {
        if self.too_deep.is_some() {
            return;
        }
        let (mut open, read) = (self.skip_read(start), self.position());
        let ended = read > start && self.tokens[read - 1].kind == TokenKind::Semicolon && open <= 0;
        // A closing brace belongs to the enclosing block, but something must be skipped.
        while !(ended
            || self.at(TokenKind::End)
            || self.at(TokenKind::CloseBrace) && open <= 0 && self.position() > start)
        {
            let token = self.advance();
            open += braces(&token);
            let declarator_follows = self.at(TokenKind::Name) && self.peek(1).kind == TokenKind::Semicolon;
            if open <= 0
                && (token.kind == TokenKind::Semicolon || token.kind == TokenKind::CloseBrace && !declarator_follows)
            {
                break;
            }
        }
        self.skip(read, self.position());
        self.skipped.push(Skipped { start, end: self.position(), open });
        self.lost = self.at(TokenKind::End);
    }

    /// Skips what has been read since `start`. Parts that were skipped before are not gone through again, which
    /// would cost their length for each enclosing statement.
    fn skip_read(&mut self, start: usize) -> i32 {
        let (mut open, mut end) = (0, self.position());
        while let Some(inner) = self.skipped.pop_if(|inner| inner.start >= start) {
            open += inner.open + self.skip(inner.end, end);
            end = inner.start;
        }
        open + self.skip(start, end)
    }

    /// Notes the names in a range of tokens, and counts the braces that it leaves open.
    fn skip(&mut self, start: usize, end: usize) -> i32 {
        let tokens = &self.tokens[start..end];
        let names = tokens.iter().filter(|token| token.kind == TokenKind::Name);
        self.ast.skipped_names.extend(names.map(|token| token.text));
        tokens.iter().map(braces).sum()
    }
}
