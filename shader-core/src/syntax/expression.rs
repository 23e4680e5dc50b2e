//! C's expressions.

use super::{BinaryOp, Expr, ExprId, ExprKind, Grammar, Name, Parser, UnaryOp};
use crate::arena::List;
use crate::preprocess::TokenKind;
use crate::source::Span;

impl<G: Grammar> Parser<'_, G> {
    /// An expression, commas included.
    pub(crate) fn expression(&mut self) -> ExprId {
        let mut left = self.assignment();
        while !self.lost && self.eat(TokenKind::Comma) {
            let right = self.assignment();
            left = self.join(ExprKind::Comma(left, right), left, right);
        }
        left
    }

    /// An expression up to the next comma.
    pub(crate) fn assignment(&mut self) -> ExprId {
        // Most arguments and indices are one token, which need not go down through the rules below.
        if let TokenKind::Comma | TokenKind::CloseParen | TokenKind::CloseBracket | TokenKind::Semicolon =
            self.peek(1).kind
            && let TokenKind::Name | TokenKind::Number = self.token.kind
        {
            return self.primary();
        }
        let left = self.conditional();
        let op = match self.token.kind {
            TokenKind::Equal => None,
            TokenKind::PlusEqual => Some(BinaryOp::Add),
            TokenKind::MinusEqual => Some(BinaryOp::Subtract),
            TokenKind::StarEqual => Some(BinaryOp::Multiply),
            TokenKind::SlashEqual => Some(BinaryOp::Divide),
            TokenKind::PercentEqual => Some(BinaryOp::Remainder),
            TokenKind::ShiftLeftEqual => Some(BinaryOp::ShiftLeft),
            TokenKind::ShiftRightEqual if !self.in_angles => Some(BinaryOp::ShiftRight),
            TokenKind::AndEqual => Some(BinaryOp::BitAnd),
            TokenKind::OrEqual => Some(BinaryOp::BitOr),
            TokenKind::CaretEqual => Some(BinaryOp::BitXor),
            _ => return left,
        };
        self.advance();
        let right = self.nested(Self::assignment);
        self.join(ExprKind::Assign(op, left, right), left, right)
    }

    /// An expression without an assignment, as constant expressions are.
    pub(crate) fn conditional(&mut self) -> ExprId {
        let condition = self.binary(0);
        if !self.eat(TokenKind::Question) {
            return condition;
        }
        let then = self.nested(Self::expression);
        self.expect(TokenKind::Colon);
        let otherwise = self.nested(Self::assignment);
        let below = self.height(condition).max(self.height(then)).max(self.height(otherwise));
        self.node(ExprKind::Conditional(condition, then, otherwise), self.span_of(condition), below)
    }

    /// An expression, or a list of initializers in braces.
    pub(crate) fn initializer(&mut self) -> ExprId {
        if !self.at(TokenKind::OpenBrace) {
            return self.assignment();
        }
        let (start, mark, mut below) = (self.advance().span, self.ast.arguments.begin(), 0);
        while self.before(TokenKind::CloseBrace) {
            let item = self.nested(Self::initializer);
            below = below.max(self.height(item));
            self.ast.arguments.push(item);
            if !self.eat(TokenKind::Comma) {
                break;
            }
        }
        let items = self.ast.arguments.end(mark);
        self.expect(TokenKind::CloseBrace);
        self.node(ExprKind::Braces(items), start, below)
    }

    /// Operators that bind more tightly than `weakest`.
    fn binary(&mut self, weakest: u8) -> ExprId {
        let mut left = self.unary();
        loop {
            let (op, strength) = match self.token.kind {
                TokenKind::Greater | TokenKind::GreaterEqual | TokenKind::ShiftRight if self.in_angles => return left,
                TokenKind::Star => (BinaryOp::Multiply, 11),
                TokenKind::Slash => (BinaryOp::Divide, 11),
                TokenKind::Percent => (BinaryOp::Remainder, 11),
                TokenKind::Plus => (BinaryOp::Add, 10),
                TokenKind::Minus => (BinaryOp::Subtract, 10),
                TokenKind::ShiftLeft => (BinaryOp::ShiftLeft, 9),
                TokenKind::ShiftRight => (BinaryOp::ShiftRight, 9),
                TokenKind::Less => (BinaryOp::Less, 8),
                TokenKind::LessEqual => (BinaryOp::LessEqual, 8),
                TokenKind::Greater => (BinaryOp::Greater, 8),
                TokenKind::GreaterEqual => (BinaryOp::GreaterEqual, 8),
                TokenKind::EqualEqual => (BinaryOp::Equal, 7),
                TokenKind::BangEqual => (BinaryOp::NotEqual, 7),
                TokenKind::And => (BinaryOp::BitAnd, 6),
                TokenKind::Caret => (BinaryOp::BitXor, 5),
                TokenKind::Or => (BinaryOp::BitOr, 4),
                TokenKind::AndAnd => (BinaryOp::And, 3),
                TokenKind::CaretCaret => (BinaryOp::Xor, 2),
                TokenKind::OrOr => (BinaryOp::Or, 1),
                _ => return left,
            };
            if strength <= weakest || self.lost {
                return left;
            }
            self.advance();
            let right = self.nested(|parser| parser.binary(strength));
            left = self.join(ExprKind::Binary(op, left, right), left, right);
        }
    }

    /// A postfix expression with the prefix operators and casts before it.
    pub(crate) fn unary(&mut self) -> ExprId {
        let make: fn(ExprId) -> ExprKind = match self.token.kind {
            TokenKind::Minus => |operand| ExprKind::Unary(UnaryOp::Negate, operand),
            TokenKind::Plus => |operand| ExprKind::Unary(UnaryOp::Plus, operand),
            TokenKind::Bang => |operand| ExprKind::Unary(UnaryOp::Not, operand),
            TokenKind::Tilde => |operand| ExprKind::Unary(UnaryOp::Complement, operand),
            TokenKind::PlusPlus => |operand| ExprKind::Step { op: BinaryOp::Add, prefix: true, operand },
            TokenKind::MinusMinus => |operand| ExprKind::Step { op: BinaryOp::Subtract, prefix: true, operand },
            TokenKind::OpenParen => return G::cast(self).unwrap_or_else(|| self.postfix()),
            _ => return self.postfix(),
        };
        let start = self.advance().span;
        let operand = self.nested(Self::unary);
        self.node(make(operand), start, self.height(operand))
    }

    fn postfix(&mut self) -> ExprId {
        let mut base = self.primary();
        while !self.lost {
            base = match self.token.kind {
                TokenKind::Dot => {
                    self.advance();
                    G::member(self, base)
                }
                TokenKind::OpenParen => {
                    let (arguments, below) = self.arguments();
                    self.node(ExprKind::Call(base, arguments), self.span_of(base), below.max(self.height(base)))
                }
                TokenKind::OpenBracket => {
                    let index = self.enclosed(TokenKind::CloseBracket);
                    self.join(ExprKind::Index(base, index), base, index)
                }
                TokenKind::PlusPlus | TokenKind::MinusMinus => {
                    let op =
                        if self.advance().kind == TokenKind::PlusPlus { BinaryOp::Add } else { BinaryOp::Subtract };
                    self.join(ExprKind::Step { op, prefix: false, operand: base }, base, base)
                }
                _ => break,
            };
        }
        base
    }

    /// The name after the dot that follows `base`.
    pub(crate) fn plain_member(&mut self, base: ExprId) -> ExprId {
        let name = self.any_name("the name of a member");
        self.join(ExprKind::Member(base, name), base, base)
    }

    /// The arguments in the parentheses that come next, and the greatest height among them.
    pub(crate) fn arguments(&mut self) -> (List<ExprId>, u32) {
        self.expect(TokenKind::OpenParen);
        let in_angles = std::mem::replace(&mut self.in_angles, false);
        let (mark, mut below) = (self.ast.arguments.begin(), 0);
        let mut more = self.before(TokenKind::CloseParen);
        while more {
            let argument = self.nested(Self::assignment);
            below = below.max(self.height(argument));
            self.ast.arguments.push(argument);
            more = !self.lost && self.eat(TokenKind::Comma);
        }
        self.in_angles = in_angles;
        if self.lost || !self.eat(TokenKind::CloseParen) {
            self.expected("`,` or `)`");
        }
        (self.ast.arguments.end(mark), below)
    }

    /// The expression between the bracket that comes next and `close`.
    fn enclosed(&mut self, close: TokenKind) -> ExprId {
        self.advance();
        let in_angles = std::mem::replace(&mut self.in_angles, false);
        let inner = self.nested(Self::expression);
        self.in_angles = in_angles;
        self.expect(close);
        inner
    }

    fn primary(&mut self) -> ExprId {
        let start = self.token.span;
        match self.token.kind {
            _ if self.lost => self.leaf(ExprKind::Error, start),
            TokenKind::Name | TokenKind::ColonColon | TokenKind::Character => G::named(self),
            TokenKind::Number => self.number(),
            TokenKind::String => self.string(),
            TokenKind::OpenParen => {
                let inner = self.enclosed(TokenKind::CloseParen);
                self.ast.exprs[inner].span = start.to(self.previous);
                inner
            }
            _ => {
                self.expected("an expression");
                self.leaf(ExprKind::Error, start)
            }
        }
    }

    /// The preprocessor takes `1.0.xxx` for one number, so a swizzle is split off here.
    fn number(&mut self) -> ExprId {
        let token = self.advance();
        let is_component = |byte: &u8| matches!(byte, b'w'..=b'z' | b'p'..=b't' | b'g' | b'b' | b'a');
        if let [.., last] = self.session.names.bytes(token.text)
            && is_component(last)
            && let Some((digits, swizzle)) = self.session.names.text(token.text).rsplit_once('.')
            && swizzle.as_bytes().iter().all(is_component)
        {
            let (digits, swizzle) = (digits.to_owned(), swizzle.to_owned());
            let number = ExprKind::Number(self.session.names.intern(&digits));
            let base = self.leaf(number, token.span);
            let name = Name { symbol: self.session.names.intern(&swizzle), span: token.span };
            return self.join(ExprKind::Member(base, name), base, base);
        }
        self.leaf(ExprKind::Number(token.text), token.span)
    }

    fn string(&mut self) -> ExprId {
        let (start, mut joined) = (self.token.span, String::new());
        while self.at(TokenKind::String) {
            let piece = self.advance().text;
            joined.push_str(self.session.names.text(piece));
        }
        let text = self.session.names.intern(&joined);
        self.node(ExprKind::String(text), start, 0)
    }

    #[inline(always)]
    pub(crate) fn leaf(&mut self, kind: ExprKind, span: Span) -> ExprId {
        self.ast.exprs.push(Expr { kind, span, height: 1 })
    }

    /// A node from `start` to the last token read, whose highest child has the height `below`.
    #[inline]
    pub(crate) fn node(&mut self, kind: ExprKind, start: Span, below: u32) -> ExprId {
        self.bound_height(below + 1);
        self.ast.exprs.push(Expr { kind, span: start.to(self.previous), height: below + 1 })
    }

    fn join(&mut self, kind: ExprKind, first: ExprId, last: ExprId) -> ExprId {
        let (Expr { span, height, .. }, other) = (self.ast.exprs[first], self.height(last));
        self.node(kind, span, if height > other { height } else { other })
    }

    #[inline(always)]
    pub(crate) fn height(&self, expr: ExprId) -> u32 {
        self.ast.exprs[expr].height
    }

    #[inline(always)]
    pub(crate) fn span_of(&self, expr: ExprId) -> Span {
        self.ast.exprs[expr].span
    }
}
