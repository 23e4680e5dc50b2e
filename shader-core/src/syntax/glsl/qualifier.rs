//! The qualifiers before a declaration.

use super::word::Word;
use super::{GlslParser, Qualifier, QualifierKind, SpirvArgument};
use crate::arena::List;
use crate::preprocess::TokenKind;
use crate::source::Span;
use crate::syntax::ExprId;

impl GlslParser<'_, '_> {
    pub(super) fn qualifiers(&mut self) -> List<Qualifier> {
        let mark = self.grammar.declarations.qualifiers.begin();
        while !self.lost {
            let start = self.token.span;
            match self.word() {
                Some(Word::Qualifier(word)) => {
                    self.advance();
                    self.qualifier(QualifierKind::Word(word), start);
                }
                Some(Word::Layout) => self.layout(),
                Some(Word::Spirv(word)) => {
                    self.advance();
                    let arguments = self.spirv_arguments();
                    self.qualifier(QualifierKind::Spirv(word, arguments), start);
                }
                _ => break,
            }
        }
        self.grammar.declarations.qualifiers.end(mark)
    }

    fn qualifier(&mut self, kind: QualifierKind, start: Span) {
        self.grammar.declarations.qualifiers.push(Qualifier { kind, span: start.to(self.previous) });
    }

    fn layout(&mut self) {
        self.advance();
        self.expect(TokenKind::OpenParen);
        loop {
            let name = self.any_name("a layout qualifier");
            let value = if self.eat(TokenKind::Equal) { Some(self.conditional()) } else { None };
            self.qualifier(QualifierKind::Layout(name.symbol, value), name.span);
            if self.lost || !self.eat(TokenKind::Comma) {
                return self.expect(TokenKind::CloseParen);
            }
        }
    }

    pub(super) fn spirv_arguments(&mut self) -> List<SpirvArgument> {
        self.expect(TokenKind::OpenParen);
        let mark = self.grammar.declarations.spirv_arguments.begin();
        while self.before(TokenKind::CloseParen) {
            let argument = self.nested(Self::spirv_argument);
            self.grammar.declarations.spirv_arguments.push(argument);
            if !self.eat(TokenKind::Comma) {
                break;
            }
        }
        self.expect(TokenKind::CloseParen);
        self.grammar.declarations.spirv_arguments.end(mark)
    }

    fn spirv_argument(&mut self) -> SpirvArgument {
        match (self.word(), self.peek(1).kind) {
            (Some(_), TokenKind::Equal) => {
                let name = self.any_name("a name");
                self.advance();
                SpirvArgument::Named(name, self.spirv_values())
            }
            (Some(Word::SpirvId), _) => {
                self.advance();
                SpirvArgument::Id(self.conditional())
            }
            (Some(Word::SpirvType), _) => SpirvArgument::Type(self.type_spec()),
            (Some(Word::Type(_)), next) if next != TokenKind::OpenParen => SpirvArgument::Type(self.type_spec()),
            _ => SpirvArgument::Value(self.conditional()),
        }
    }

    /// One value, or several in square brackets.
    fn spirv_values(&mut self) -> List<ExprId> {
        let (mark, listed) = (self.ast.arguments.begin(), self.eat(TokenKind::OpenBracket));
        loop {
            let value = self.conditional();
            self.ast.arguments.push(value);
            if self.lost || !listed || !self.eat(TokenKind::Comma) {
                break;
            }
        }
        if listed {
            self.expect(TokenKind::CloseBracket);
        }
        self.ast.arguments.end(mark)
    }
}
