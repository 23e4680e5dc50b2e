//! GLSL's grammar. It needs no table of declared types: two names in a row always begin a declaration.

mod ast;
mod declaration;
mod qualifier;
mod type_name;
mod type_spec;
mod word;

pub(crate) use ast::*;
pub(crate) use type_name::BuiltInType;
pub(crate) use word::{QualifierWord, SpirvWord, keyword_feature};

use super::{Ast, Attribute, ExprId, ExprKind, Grammar, Keyword, Name, Parser, StmtKind};
use crate::arena::{Arena, Id, List, Lists};
use crate::dialect::{Dialect, Feature};
use crate::preprocess::{Behavior, Directive, DirectiveKind, Preprocessed, Token, TokenKind};
use crate::session::Session;
use crate::source::Span;
use crate::symbol::Symbol;
use crate::types::Traits;
use word::Word;

/// A parsed shader.
pub(crate) struct Shader {
    pub(crate) ast: Ast,
    pub(crate) declarations: Declarations,
    /// For each exported macro, its text as an expression if it is one.
    pub(crate) exports: Vec<Option<ExprId>>,
}

/// Parses a shader, or gives the place where it nests deeper than `depth_limit`.
pub(crate) fn parse(session: &mut Session, source: &Preprocessed, depth_limit: u32) -> Result<Shader, Span> {
    let expected = source.tokens.len() / 16;
    let declarations = Declarations {
        items: Vec::with_capacity(32),
        all: Arena::with_capacity(expected + 8),
        constructors: Arena::with_capacity(expected / 2),
        qualifiers: Lists::with_capacity(48),
        declarators: Lists::with_capacity(expected + 8),
        is_mentioned: vec![false; session.names.len()],
        ..Declarations::default()
    };
    let words = vec![None; session.names.len()];
    let grammar = Glsl {
        declarations,
        dialect: Dialect::new(source.version.0),
        directives: &source.directives,
        applied: 0,
        words,
    };
    let mut parser = Parser::new(session, &source.tokens, grammar, depth_limit);
    parser.translation_unit();
    let exports = source.exports.iter().map(|export| parser.lone_expression(&export.tokens)).collect();
    match parser.too_deep {
        Some(span) => Err(span),
        None => Ok(Shader { ast: parser.ast, declarations: parser.grammar.declarations, exports }),
    }
}

struct Glsl<'a> {
    declarations: Declarations,
    dialect: Dialect,
    directives: &'a [Directive],
    /// How many of the directives are in force.
    applied: usize,
    /// What each symbol seen so far is.
    words: Vec<Option<(Word, Feature)>>,
}

type GlslParser<'a, 'b> = Parser<'a, Glsl<'b>>;

impl GlslParser<'_, '_> {
    fn translation_unit(&mut self) {
        loop {
            if let Some(directives) = self.directives() {
                self.grammar.declarations.items.push(directives);
            }
            if self.at(TokenKind::End) {
                return;
            }
            let start = self.position();
            if self.eat(TokenKind::Semicolon) {
                continue;
            }
            let declaration = self.declaration();
            if self.lost {
                self.recover(start);
            } else {
                let id = self.grammar.declarations.all.push(declaration);
                self.grammar.declarations.items.push(id);
            }
        }
    }

    /// Puts the directives before the next token in force, and marks the place for the checker to do the same.
    fn directives(&mut self) -> Option<Id<Declaration>> {
        let (before, position) = (self.grammar.applied, self.position());
        let grammar = &mut self.grammar;
        while grammar.applied < grammar.directives.len() && grammar.directives[grammar.applied].position <= position {
            if let DirectiveKind::Extension(name, behavior) = grammar.directives[grammar.applied].kind {
                grammar.dialect.switch(self.session.names.text(name), behavior != Behavior::Disable);
            }
            grammar.applied += 1;
        }
        (grammar.applied > before).then(|| grammar.declarations.all.push(Declaration::Directives(grammar.applied)))
    }

    /// What `token` is, if it is a name.
    #[inline]
    fn word_of(&mut self, token: Token) -> Option<Word> {
        if !matches!(token.kind, TokenKind::Name) {
            return None;
        }
        let slot = &mut self.grammar.words.as_mut_slice()[token.text.index()];
        let (word, feature) = match *slot {
            Some(known) => known,
            None => *slot.insert(word::classify(&self.session.names, token.text)),
        };
        Some(if self.grammar.dialect.has(feature) { word } else { Word::Identifier })
    }

    #[inline(always)]
    fn word(&mut self) -> Option<Word> {
        self.word_of(self.token)
    }

    /// The name that something is declared with.
    fn identifier(&mut self) -> Name {
        if !matches!(self.word(), Some(Word::Identifier) | None) && !self.lost {
            self.misplaced_keyword("a name");
        }
        self.any_name("a name")
    }

    #[cold]
    fn misplaced_keyword(&mut self, what: &str) {
        let (span, name) = (self.token.span, self.session.names.text(self.token.text).to_owned());
        let reserved = matches!(self.word(), Some(Word::Reserved));
        self.session.reports.error(
            span,
            format!("expected {what}, found the {} `{name}`", if reserved { "reserved word" } else { "keyword" }),
        );
        self.lost = true;
    }

    /// What follows the next token and any square brackets after it.
    fn past_dimensions(&mut self) -> TokenKind {
        let (mut distance, mut open) = (1, 0);
        loop {
            match self.peek(distance).kind {
                TokenKind::OpenBracket => {
                    open += 1;
                    self.bound_height(open);
                }
                kind @ (TokenKind::End | TokenKind::Semicolon) => return kind,
                kind if open == 0 => return kind,
                TokenKind::CloseBracket => open -= 1,
                _ => {}
            }
            distance += 1;
        }
    }

    fn at_declaration(&mut self) -> bool {
        match self.word() {
            Some(Word::Identifier) => matches!(self.past_dimensions(), TokenKind::Name),
            Some(Word::Type(_)) => !matches!(self.past_dimensions(), TokenKind::OpenParen),
            Some(Word::Qualifier(QualifierWord::Trait(Traits::NON_UNIFORM))) => {
                self.peek(1).kind != TokenKind::OpenParen
            }
            Some(Word::Keyword(_) | Word::Jump(_) | Word::Bool(_) | Word::Reserved | Word::SpirvId) | None => false,
            Some(_) => true,
        }
    }

    fn constructor(&mut self, ty: Option<TypeSpec>, start: Span) -> ExprId {
        let (arguments, below) = self.arguments();
        let id = self.grammar.declarations.constructors.push(Constructor { ty, arguments });
        self.node(ExprKind::Own(id.index()), start, below)
    }

    fn own_statement(&mut self, declaration: Declaration) -> Option<StmtKind> {
        Some(StmtKind::Own(self.grammar.declarations.all.push(declaration).index()))
    }
}

impl Grammar for Glsl<'_> {
    fn keyword(parser: &mut Parser<Self>) -> Option<Keyword> {
        if let Some(Word::Keyword(keyword)) = parser.word() { Some(keyword) } else { None }
    }

    fn named(parser: &mut Parser<Self>) -> ExprId {
        let Token { text, span, .. } = parser.token;
        let kind = match parser.word() {
            // Only an array's constructor has a parenthesis after a bracket.
            Some(Word::Identifier)
                if !matches!(parser.peek(1).kind, TokenKind::OpenBracket)
                    || parser.past_dimensions() != TokenKind::OpenParen =>
            {
                parser.grammar.declarations.is_mentioned.as_mut_slice()[text.index()] = true;
                ExprKind::Name(text)
            }
            Some(Word::Bool(value)) => ExprKind::Bool(value),
            Some(Word::Identifier | Word::Type(_) | Word::CooperativeMatrix) => {
                let ty = parser.type_spec();
                return parser.constructor(Some(ty), span);
            }
            Some(Word::Qualifier(QualifierWord::Trait(Traits::NON_UNIFORM))) => {
                parser.advance();
                return parser.constructor(None, span);
            }
            Some(_) => {
                parser.misplaced_keyword("an expression");
                ExprKind::Error
            }
            None => {
                parser.expected("an expression");
                ExprKind::Error
            }
        };
        parser.advance();
        parser.leaf(kind, span)
    }

    fn attributes(parser: &mut Parser<Self>) -> List<Attribute> {
        let mark = parser.ast.attributes.begin();
        while !parser.lost && parser.eat(TokenKind::OpenBracket) {
            parser.expect(TokenKind::OpenBracket);
            while parser.before(TokenKind::CloseBracket) {
                let name = parser.any_name("the name of an attribute");
                let arguments = if parser.at(TokenKind::OpenParen) { parser.arguments().0 } else { List::EMPTY };
                parser.ast.attributes.push(Attribute { namespace: Symbol::EMPTY, name, arguments });
                if !parser.eat(TokenKind::Comma) {
                    break;
                }
            }
            parser.expect(TokenKind::CloseBracket);
            parser.expect(TokenKind::CloseBracket);
        }
        parser.ast.attributes.end(mark)
    }

    fn statement(parser: &mut Parser<Self>) -> Option<StmtKind> {
        if let Some(Word::Jump(jump)) = parser.word() {
            parser.advance();
            parser.expect(TokenKind::Semicolon);
            return parser.own_statement(Declaration::Jump(jump));
        }
        if !parser.at_declaration() {
            return None;
        }
        let declaration = parser.declaration();
        parser.own_statement(declaration)
    }

    fn between_statements(parser: &mut Parser<Self>) -> Option<StmtKind> {
        Some(StmtKind::Own(parser.directives()?.index()))
    }

    fn condition(parser: &mut Parser<Self>) -> Option<StmtKind> {
        if !parser.at_declaration() {
            return None;
        }
        let start = parser.token.span;
        let (qualifiers, ty) = (parser.qualifiers(), parser.type_spec());
        let variables = parser.variables(qualifiers, ty, start);
        parser.own_statement(Declaration::Variables(variables))
    }
}
