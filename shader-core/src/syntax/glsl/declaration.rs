//! Declarations of variables, blocks and functions.

use super::word::Word;
use super::{
    Block, BuiltInType, Declaration, Declarator, Function, Glsl, GlslParser, Parameter, Qualifier, QualifierWord,
    TypeSpec, Variables, keyword_feature,
};
use crate::arena::List;
use crate::preprocess::TokenKind;
use crate::source::Span;
use crate::symbol::Symbol;
use crate::syntax::{Attribute, Grammar, Name};
use crate::types::TypeId;

impl GlslParser<'_, '_> {
    /// A declaration, with its semicolon or its body.
    pub(super) fn declaration(&mut self) -> Declaration {
        let start = self.token.span;
        if let Some(Word::Precision) = self.word() {
            return self.precision();
        }
        let attributes = if self.at(TokenKind::OpenBracket) { Glsl::attributes(self) } else { List::EMPTY };
        let qualifiers = self.qualifiers();
        let names_something = !qualifiers.is_empty() && matches!(self.word(), Some(Word::Identifier));
        let declaration = match self.peek(1).kind {
            _ if self.at(TokenKind::Semicolon) => Declaration::Defaults(qualifiers),
            TokenKind::OpenBrace if names_something => Declaration::Block(self.interface_block(qualifiers, start)),
            TokenKind::Comma | TokenKind::Semicolon if names_something => {
                Declaration::Requalify(qualifiers, self.declarators(start))
            }
            _ => {
                self.report_missing_extension();
                let ty = self.type_spec();
                if self.at(TokenKind::Name) && matches!(self.peek(1).kind, TokenKind::OpenParen) {
                    return Declaration::Function(self.function(attributes, qualifiers, ty));
                }
                Declaration::Variables(self.variables(qualifiers, ty, start))
            }
        };
        self.expect(TokenKind::Semicolon);
        declaration
    }

    /// A qualifier whose extension is off would read as a type, and give a puzzling error further on.
    fn report_missing_extension(&mut self) {
        let two_more =
            matches!((self.peek(1).kind, self.peek(2).kind), (TokenKind::Name, TokenKind::Name | TokenKind::OpenBrace));
        if two_more
            && matches!(self.word(), Some(Word::Identifier))
            && let Some(feature) = keyword_feature(&self.session.names, self.token.text)
        {
            let message = format!("`{}` is not enabled", self.session.names.text(self.token.text));
            self.session.reports.error(self.token.span, message).help(self.grammar.dialect.how_to_get(feature));
            self.lost = true;
        }
    }

    fn precision(&mut self) -> Declaration {
        self.advance();
        let precision = match self.word() {
            Some(Word::Qualifier(word @ (QualifierWord::Low | QualifierWord::Medium | QualifierWord::High))) => {
                self.advance();
                word
            }
            _ => {
                self.expected("`lowp`, `mediump` or `highp`");
                QualifierWord::High
            }
        };
        let ty = self.type_spec();
        self.expect(TokenKind::Semicolon);
        Declaration::Precision(precision, ty)
    }

    /// The declarators after a type, if any.
    pub(super) fn variables(&mut self, qualifiers: List<Qualifier>, ty: TypeSpec, start: Span) -> Variables {
        let declarators = if self.at(TokenKind::Semicolon) { List::EMPTY } else { self.declarators(start) };
        Variables { qualifiers, ty, declarators, span: start.to(self.previous) }
    }

    fn declarators(&mut self, start: Span) -> List<Declarator> {
        let mark = self.grammar.declarations.declarators.begin();
        loop {
            let name = self.identifier();
            let declarator = self.declarator(name, start);
            self.grammar.declarations.declarators.push(declarator);
            if self.lost || !self.eat(TokenKind::Comma) {
                return self.grammar.declarations.declarators.end(mark);
            }
        }
    }

    fn declarator(&mut self, name: Name, start: Span) -> Declarator {
        let dimensions = self.dimensions();
        let initializer = if !self.lost && self.eat(TokenKind::Equal) { Some(self.initializer()) } else { None };
        Declarator { name, dimensions, initializer, span: start.to(self.previous) }
    }

    /// The members of a struct or block, in braces.
    pub(super) fn members(&mut self) -> List<Variables> {
        self.expect(TokenKind::OpenBrace);
        let mark = self.grammar.declarations.members.begin();
        while self.before(TokenKind::CloseBrace) {
            let start = self.token.span;
            let qualifiers = self.qualifiers();
            self.report_missing_extension();
            let ty = self.type_spec();
            let declarators = self.declarators(start);
            self.grammar.declarations.members.push(Variables {
                qualifiers,
                ty,
                declarators,
                span: start.to(self.previous),
            });
            self.expect(TokenKind::Semicolon);
        }
        let members = self.grammar.declarations.members.end(mark);
        if members.is_empty() {
            self.expected("a member");
        }
        self.expect(TokenKind::CloseBrace);
        members
    }

    fn interface_block(&mut self, qualifiers: List<Qualifier>, start: Span) -> Block {
        let name = self.identifier();
        let members = self.members();
        let instance = matches!(self.word(), Some(Word::Identifier | Word::Reserved)).then(|| {
            let name = self.identifier();
            self.declarator(name, start)
        });
        Block { qualifiers, name, members, instance, span: start.to(self.previous) }
    }

    fn function(&mut self, leading: List<Attribute>, qualifiers: List<Qualifier>, result: TypeSpec) -> Function {
        self.grammar.declarations.function_count += 1;
        let name = self.identifier();
        let parameters = self.parameters();
        let attributes = [leading, Glsl::attributes(self)];
        let (start, first) = (self.token.span, self.position());
        let body = (self.at(TokenKind::OpenBrace) && !self.lost).then(|| (self.block(), start.to(self.previous)));
        if body.is_none() && (self.lost || !self.eat(TokenKind::Semicolon)) {
            self.expected("`{` or `;`");
        }
        Function {
            qualifiers,
            result,
            name,
            parameters,
            attributes,
            body,
            body_tokens: (self.position() - first) as u32,
        }
    }

    fn parameters(&mut self) -> List<Parameter> {
        self.expect(TokenKind::OpenParen);
        if matches!(self.word(), Some(Word::Type(BuiltInType::Plain(TypeId::VOID))))
            && self.peek(1).kind == TokenKind::CloseParen
        {
            self.advance();
        }
        let mark = self.grammar.declarations.parameters.begin();
        let mut more = self.before(TokenKind::CloseParen);
        while more {
            let start = self.token.span;
            let (qualifiers, ty) = (self.qualifiers(), self.type_spec());
            let name = if self.at(TokenKind::Name) {
                self.identifier()
            } else {
                Name { symbol: Symbol::EMPTY, span: ty.span }
            };
            let declarator = self.declarator(name, start);
            self.grammar.declarations.parameters.push(Parameter { qualifiers, ty, declarator });
            more = !self.lost && self.eat(TokenKind::Comma);
        }
        self.expect(TokenKind::CloseParen);
        self.grammar.declarations.parameters.end(mark)
    }
}
