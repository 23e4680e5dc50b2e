//! C's statements.

use super::{ExprId, Grammar, Keyword, Parser, Stmt, StmtId, StmtKind};
use crate::arena::List;
use crate::preprocess::TokenKind;
use crate::source::Span;

impl<G: Grammar> Parser<'_, G> {
    /// The statements in the braces that come next.
    pub(crate) fn block(&mut self) -> List<StmtId> {
        let open = self.token.span;
        self.expect(TokenKind::OpenBrace);
        let mark = self.ast.children.begin();
        while self.before(TokenKind::CloseBrace) {
            if let Some(kind) = G::between_statements(self) {
                let mark = self.plain_statement(kind, self.previous);
                self.ast.children.push(mark);
            }
            let start = self.position();
            let statement = self.statement();
            if self.lost {
                self.recover(start);
            } else {
                self.ast.children.push(statement);
            }
        }
        if !self.lost && !self.eat(TokenKind::CloseBrace) {
            self.session.reports.error(open, "this `{` is never closed");
            self.lost = true;
        }
        self.ast.children.end(mark)
    }

    pub(crate) fn statement(&mut self) -> StmtId {
        let attributes = if self.at(TokenKind::OpenBracket) { G::attributes(self) } else { List::EMPTY };
        let start = self.token.span;
        let kind = if self.lost { StmtKind::Empty } else { self.nested(Self::statement_kind) };
        self.ast.stmts.push(Stmt { kind, span: start.to(self.previous), attributes })
    }

    fn statement_kind(&mut self) -> StmtKind {
        if self.at(TokenKind::OpenBrace) {
            return StmtKind::Block(self.block());
        }
        let Some(keyword) = G::keyword(self) else { return self.simple_statement() };
        if keyword == Keyword::Else {
            self.expected("a statement");
        }
        self.advance();
        match keyword {
            Keyword::If => self.if_statement(),
            Keyword::Else => StmtKind::Empty,
            Keyword::For => self.for_statement(),
            Keyword::While => {
                let condition = Some(self.parenthesized_condition());
                StmtKind::For { start: None, condition, step: None, body: self.statement() }
            }
            Keyword::Do => self.do_statement(),
            Keyword::Switch => StmtKind::Switch { selector: self.parenthesized_condition(), body: self.block() },
            Keyword::Case | Keyword::Default => {
                let value = (keyword == Keyword::Case).then(|| self.conditional());
                self.expect(TokenKind::Colon);
                StmtKind::Label(value)
            }
            Keyword::Break => self.ended(StmtKind::Break),
            Keyword::Continue => self.ended(StmtKind::Continue),
            Keyword::Discard => self.ended(StmtKind::Discard),
            Keyword::Return => {
                let value = self.expression_before(TokenKind::Semicolon);
                self.ended(StmtKind::Return(value))
            }
        }
    }

    /// A declaration, an expression or nothing, with its semicolon.
    fn simple_statement(&mut self) -> StmtKind {
        if let Some(own) = G::statement(self) {
            return own;
        }
        let expression = self.expression_before(TokenKind::Semicolon);
        self.ended(expression.map_or(StmtKind::Empty, StmtKind::Expr))
    }

    fn if_statement(&mut self) -> StmtKind {
        let condition = self.parenthesized_condition();
        let then = self.statement();
        let otherwise = self.eat_keyword(Keyword::Else).then(|| self.statement());
        StmtKind::If { condition, then, otherwise }
    }

    fn for_statement(&mut self) -> StmtKind {
        self.expect(TokenKind::OpenParen);
        let first = self.token.span;
        let start = if self.lost { StmtKind::Empty } else { self.simple_statement() };
        let start = Some(self.plain_statement(start, first));
        let condition = self.before(TokenKind::Semicolon).then(|| self.condition());
        self.expect(TokenKind::Semicolon);
        let step = self.expression_before(TokenKind::CloseParen);
        self.expect(TokenKind::CloseParen);
        StmtKind::For { start, condition, step, body: self.statement() }
    }

    fn do_statement(&mut self) -> StmtKind {
        let body = self.statement();
        if !self.eat_keyword(Keyword::While) {
            self.expected("`while`");
        }
        self.expect(TokenKind::OpenParen);
        let condition = self.expression();
        self.expect(TokenKind::CloseParen);
        self.ended(StmtKind::Do { body, condition })
    }

    fn parenthesized_condition(&mut self) -> StmtId {
        self.expect(TokenKind::OpenParen);
        let condition = self.condition();
        self.expect(TokenKind::CloseParen);
        condition
    }

    fn condition(&mut self) -> StmtId {
        let start = self.token.span;
        let kind = G::condition(self).unwrap_or_else(|| StmtKind::Expr(self.expression()));
        self.plain_statement(kind, start)
    }

    fn plain_statement(&mut self, kind: StmtKind, start: Span) -> StmtId {
        self.ast.stmts.push(Stmt { kind, span: start.to(self.previous), attributes: List::EMPTY })
    }

    fn expression_before(&mut self, end: TokenKind) -> Option<ExprId> {
        if self.at(end) { None } else { Some(self.expression()) }
    }

    fn eat_keyword(&mut self, keyword: Keyword) -> bool {
        let found = !self.lost && G::keyword(self) == Some(keyword);
        if found {
            self.advance();
        }
        found
    }

    fn ended(&mut self, kind: StmtKind) -> StmtKind {
        self.expect(TokenKind::Semicolon);
        kind
    }
}
