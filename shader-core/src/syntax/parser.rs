//! The parser's state: its place in the tokens, its depth and its errors.

use super::recovery::Skipped;
use super::{Ast, Attribute, ExprId, Name, StmtKind};
use crate::arena::{Arena, List, Lists};
use crate::preprocess::{Token, TokenKind};
use crate::session::Session;
use crate::source::Span;
use crate::symbol::Symbol;

/// The words that begin the statements of both languages.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Keyword {
    If,
    Else,
    For,
    While,
    Do,
    Switch,
    Case,
    Default,
    Break,
    Continue,
    Discard,
    Return,
}

/// What a language adds to the shared grammar. Each function starts at the parser's next token.
pub(crate) trait Grammar: Sized {
    /// The keyword that the next token is.
    fn keyword(parser: &mut Parser<Self>) -> Option<Keyword>;

    /// The expression that starts with a name, up to its first postfix operator.
    fn named(parser: &mut Parser<Self>) -> ExprId;

    /// A cast, if the parenthesis that comes next opens one.
    fn cast(_parser: &mut Parser<Self>) -> Option<ExprId> {
        None
    }

    /// What follows the dot after `base`.
    fn member(parser: &mut Parser<Self>, base: ExprId) -> ExprId {
        parser.plain_member(base)
    }

    /// The attributes that start with the bracket that comes next.
    fn attributes(parser: &mut Parser<Self>) -> List<Attribute>;

    /// A declaration or another statement of the language's own, with its semicolon, if one comes next.
    fn statement(parser: &mut Parser<Self>) -> Option<StmtKind>;

    /// A statement that stands for no tokens, such as the mark of a directive, before one in a block.
    fn between_statements(_parser: &mut Parser<Self>) -> Option<StmtKind> {
        None
    }

    /// The declaration in a condition, if one comes next.
    fn condition(parser: &mut Parser<Self>) -> Option<StmtKind>;
}

pub(crate) struct Parser<'a, G> {
    pub(crate) session: &'a mut Session,
    pub(crate) ast: Ast,
    pub(crate) grammar: G,
    pub(super) tokens: &'a [Token],
    position: usize,
    /// The next token. A grammar may change it, to split a `>>` in two.
    pub(crate) token: Token,
    /// The span of the token before.
    pub(crate) previous: Span,
    /// Whether `>` ends the expression, as in a template's arguments.
    pub(crate) in_angles: bool,
    /// Set from an error until [`Self::recover`], so that one mistake gets one message.
    pub(crate) lost: bool,
    /// The stretches that [`Self::recover`] has gone through, in order.
    pub(super) skipped: Vec<Skipped>,
    depth: u32,
    depth_limit: u32,
    /// Where the depth limit was passed, after which the parser sees only the end of the input.
    pub(crate) too_deep: Option<Span>,
}

impl<'a, G: Grammar> Parser<'a, G> {
    /// `tokens` ends with [`TokenKind::End`].
    pub(crate) fn new(session: &'a mut Session, tokens: &'a [Token], grammar: G, depth_limit: u32) -> Self {
        let ast = Ast {
            exprs: Arena::with_capacity(tokens.len() / 2),
            arguments: Lists::with_capacity(tokens.len() / 8),
            stmts: Arena::with_capacity(tokens.len() / 10),
            children: Lists::with_capacity(tokens.len() / 10),
            ..Ast::default()
        };
        let token = tokens[0];
        let (in_angles, lost, too_deep) = (false, false, None);
        Self {
            session,
            ast,
            grammar,
            tokens,
            position: 0,
            token,
            previous: token.span,
            in_angles,
            lost,
            skipped: Vec::new(),
            depth: 0,
            depth_limit,
            too_deep,
        }
    }

    /// Goes on with other tokens, and gives their tree if they are one expression. If not, that is no error.
    pub(crate) fn lone_expression(&mut self, tokens: &'a [Token]) -> Option<ExprId> {
        self.too_deep.is_none().then_some(())?;
        (self.tokens, self.lost) = (tokens, false);
        self.skipped.clear();
        self.seek(0);
        let reports = std::mem::take(&mut self.session.reports);
        let expression = self.expression();
        self.session.reports = reports;
        (!self.lost && self.at(TokenKind::End)).then_some(expression)
    }

    /// The position of the next token.
    #[inline(always)]
    pub(crate) fn position(&self) -> usize {
        self.position
    }

    /// Goes on from the token at `position`.
    pub(crate) fn seek(&mut self, position: usize) {
        if self.too_deep.is_none() {
            self.position = position.min(self.tokens.len() - 1);
            self.token = self.tokens[self.position];
            self.previous = self.tokens[self.position.saturating_sub(1)].span;
        }
    }

    #[inline(always)]
    pub(crate) fn at(&self, kind: TokenKind) -> bool {
        self.token.kind as u8 == kind as u8
    }

    /// The token `distance` after the next one.
    #[inline(always)]
    pub(crate) fn peek(&self, distance: usize) -> Token {
        let position = self.position + distance;
        self.tokens[if position < self.tokens.len() { position } else { self.tokens.len() - 1 }]
    }

    #[inline(always)]
    pub(crate) fn advance(&mut self) -> Token {
        let token = self.token;
        if self.position + 1 < self.tokens.len() {
            self.position += 1;
            self.previous = token.span;
            self.token = self.tokens[self.position];
        }
        token
    }

    #[inline(always)]
    pub(crate) fn eat(&mut self, kind: TokenKind) -> bool {
        let found = self.at(kind);
        if found {
            self.advance();
        }
        found
    }

    /// Whether a list that `close` ends has more to come. It never has once the parser is lost.
    #[inline]
    pub(crate) fn before(&self, close: TokenKind) -> bool {
        !self.at(close) && !self.at(TokenKind::End) && !self.lost
    }

    #[inline]
    pub(crate) fn expect(&mut self, kind: TokenKind) {
        if self.lost || !self.eat(kind) {
            self.missing(kind);
        }
    }

    #[cold]
    fn missing(&mut self, kind: TokenKind) {
        let gap = Span { start: self.previous.start, end: self.token.span.end };
        if kind == TokenKind::Semicolon && !self.lost && self.session.sources.text(gap).contains(['\n', '\r']) {
            // The line is complete but for its semicolon, so the next one can be read as usual.
            let message = format!("expected `;`, found {}", self.found());
            self.session.reports.error(self.previous, message).label(self.previous, "add `;` after this");
        } else {
            self.expected(&format!("`{}`", kind.spelling()));
        }
    }

    /// The next token as a name, whether or not it is a keyword.
    pub(crate) fn any_name(&mut self, what: &str) -> Name {
        if self.at(TokenKind::Name) && !self.lost {
            let token = self.advance();
            return Name { symbol: token.text, span: token.span };
        }
        self.expected(what);
        Name { symbol: Symbol::EMPTY, span: self.token.span }
    }

    /// Reports that `what` should come next, unless the parser is already lost.
    #[cold]
    pub(crate) fn expected(&mut self, what: &str) {
        if !std::mem::replace(&mut self.lost, true) && self.too_deep.is_none() {
            let span = if self.at(TokenKind::End) { self.previous } else { self.token.span };
            let message = format!("expected {what}, found {}", self.found());
            self.session.reports.error(span, message);
        }
    }

    fn found(&self) -> String {
        match self.token.kind {
            TokenKind::End => "the end of the file".to_owned(),
            TokenKind::String => "a string".to_owned(),
            TokenKind::Character | TokenKind::Stray => "a character".to_owned(),
            TokenKind::Name | TokenKind::Number => format!("`{}`", self.session.names.text(self.token.text)),
            kind => format!("`{}`", kind.spelling()),
        }
    }

    /// Runs `rule` one level deeper. Every cycle of grammar rules must pass through here.
    #[inline(always)]
    pub(crate) fn nested<T>(&mut self, rule: impl FnOnce(&mut Self) -> T) -> T {
        self.depth += 1;
        self.bound_height(0);
        let parsed = rule(self);
        self.depth -= 1;
        parsed
    }

    /// Gives up if a node of this height, at the present depth, passes the limit. A look ahead over brackets asks
    /// too, as each of their levels would otherwise look through all the rest.
    #[inline(always)]
    pub(super) fn bound_height(&mut self, height: u32) {
        if self.depth + height > self.depth_limit {
            self.give_up();
        }
    }

    #[cold]
    fn give_up(&mut self) {
        let span = self.token.span;
        self.seek(usize::MAX);
        self.too_deep.get_or_insert(span);
        self.lost = true;
    }
}
