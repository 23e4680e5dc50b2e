//! Types as they are written.

use super::word::Word;
use super::{Dimension, GlslParser, TypeKind, TypeSpec};
use crate::arena::List;
use crate::preprocess::TokenKind;
use crate::symbol::Symbol;
use crate::syntax::Name;

impl GlslParser<'_, '_> {
    pub(super) fn type_spec(&mut self) -> TypeSpec {
        let start = self.token.span;
        let kind = match self.word() {
            _ if self.lost => TypeKind::Error,
            Some(Word::Type(built_in)) => {
                self.advance();
                TypeKind::BuiltIn(built_in)
            }
            Some(Word::Identifier) => TypeKind::Named(self.advance().text),
            Some(Word::Struct) => self.nested(Self::struct_type),
            Some(Word::CooperativeMatrix) => self.nested(Self::cooperative_matrix),
            Some(Word::SpirvType) => {
                self.advance();
                TypeKind::Spirv(self.spirv_arguments())
            }
            Some(_) => {
                self.misplaced_keyword("a type");
                TypeKind::Error
            }
            None => {
                self.expected("a type");
                TypeKind::Error
            }
        };
        let dimensions = self.dimensions();
        TypeSpec { kind, dimensions, span: start.to(self.previous) }
    }

    fn struct_type(&mut self) -> TypeKind {
        let keyword = self.advance().span;
        let name = if self.at(TokenKind::OpenBrace) {
            Name { symbol: Symbol::EMPTY, span: keyword }
        } else {
            self.identifier()
        };
        TypeKind::Struct(name, self.members())
    }

    fn cooperative_matrix(&mut self) -> TypeKind {
        self.advance();
        self.expect(TokenKind::Less);
        let component = self.type_spec();
        let in_angles = std::mem::replace(&mut self.in_angles, true);
        let mark = self.ast.arguments.begin();
        while !self.lost && self.eat(TokenKind::Comma) {
            let parameter = self.conditional();
            self.ast.arguments.push(parameter);
        }
        self.in_angles = in_angles;
        self.expect(TokenKind::Greater);
        TypeKind::CooperativeMatrix(self.grammar.declarations.types.push(component), self.ast.arguments.end(mark))
    }

    #[inline(always)]
    pub(super) fn dimensions(&mut self) -> List<Dimension> {
        if self.at(TokenKind::OpenBracket) { self.bracketed_dimensions() } else { List::EMPTY }
    }

    fn bracketed_dimensions(&mut self) -> List<Dimension> {
        let mark = self.grammar.declarations.dimensions.begin();
        while !self.lost && self.at(TokenKind::OpenBracket) {
            let start = self.advance().span;
            let size = self.before(TokenKind::CloseBracket).then(|| self.nested(Self::conditional));
            self.expect(TokenKind::CloseBracket);
            self.grammar.declarations.dimensions.push(Dimension { size, span: start.to(self.previous) });
        }
        self.grammar.declarations.dimensions.end(mark)
    }
}
