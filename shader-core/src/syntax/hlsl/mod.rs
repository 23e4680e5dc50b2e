//! HLSL's grammar. Names are resolved later: the parser only remembers which ones were declared as types or templates.

mod annotation;
mod ast;
mod declaration;
mod pipeline;
mod type_name;
mod type_spec;
mod word;

pub(crate) use ast::*;
pub(crate) use type_name::{Access, Base, BuiltInType, Class, Inline, Numeric, Rank, Texture};

use super::{Ast, Attribute, ExprId, ExprKind, Grammar, Keyword, Name, Parser, StmtKind};
use crate::arena::List;
use crate::preprocess::{Directive, Preprocessed, Token, TokenKind};
use crate::session::Session;
use crate::source::Span;
use crate::symbol::Symbol;
use word::Word;

/// A parsed shader.
pub(crate) struct Shader {
    pub(crate) ast: Ast,
    pub(crate) items: Vec<Item>,
    /// What [`ExprKind::Own`] indexes.
    pub(crate) expressions: Vec<OwnExpr>,
    /// What [`StmtKind::Own`] indexes.
    pub(crate) statements: Vec<Item>,
    /// For each exported macro, its text as an expression if it is one.
    pub(crate) exports: Vec<Option<ExprId>>,
    /// Whether `IncrementCounter` or `DecrementCounter` is named anywhere.
    pub(crate) names_counters: bool,
}

/// Parses a shader in the language of the year `version`, or gives the place where it nests deeper than `depth_limit`.
pub(crate) fn parse(
    session: &mut Session,
    source: &Preprocessed,
    version: u32,
    depth_limit: u32,
) -> Result<Shader, Span> {
    let counters = ["IncrementCounter", "DecrementCounter"].map(|name| session.names.intern(name));
    let grammar = Hlsl {
        expressions: Vec::new(),
        statements: Vec::with_capacity(source.tokens.len() / 32),
        words: vec![None; session.names.len()],
        hidden: Vec::new(),
        has_templates: version >= 2021,
        directives: &source.directives,
        packing: Modifiers::NONE,
        counters,
        names_counters: false,
    };
    let mut parser = Parser::new(session, &source.tokens, grammar, depth_limit);
    let items = parser.items(TokenKind::End);
    let exports = source.exports.iter().map(|export| parser.lone_expression(&export.tokens)).collect();
    if let Some(span) = parser.too_deep {
        return Err(span);
    }
    let Hlsl { expressions, statements, names_counters, .. } = parser.grammar;
    Ok(Shader { ast: parser.ast, items, expressions, statements, exports, names_counters })
}

struct Hlsl<'a> {
    expressions: Vec<OwnExpr>,
    statements: Vec<Item>,
    /// What each symbol seen so far is.
    words: Vec<Option<Word>>,
    /// What names were before a parameter or a local took them.
    hidden: Vec<(Symbol, Word)>,
    has_templates: bool,
    /// The directives that are not yet in force.
    directives: &'a [Directive],
    packing: Modifiers,
    counters: [Symbol; 2],
    names_counters: bool,
}

type HlslParser<'a, 'b> = Parser<'a, Hlsl<'b>>;

impl HlslParser<'_, '_> {
    /// What `token` is, if it is a name.
    #[inline]
    fn word_of(&mut self, token: Token) -> Option<Word> {
        if matches!(token.kind, TokenKind::Name) { Some(self.meaning(token.text)) } else { None }
    }

    #[inline(always)]
    fn meaning(&mut self, symbol: Symbol) -> Word {
        // The names that the parser itself makes, such as those of operators, came too late for the table.
        let Some(slot) = self.grammar.words.as_mut_slice().get_mut(symbol.index()) else { return Word::PLAIN };
        match *slot {
            Some(known) => known,
            None => *slot.insert(word::classify(&self.session.names, symbol, self.grammar.has_templates)),
        }
    }

    #[inline(always)]
    fn word(&mut self) -> Option<Word> {
        self.word_of(self.token)
    }

    fn at_text(&self, text: &str) -> bool {
        self.at(TokenKind::Name) && self.session.names.bytes(self.token.text) == text.as_bytes()
    }

    fn at_identifier(&mut self) -> bool {
        matches!(self.word(), Some(Word::Identifier { .. } | Word::SoftModifier(_)))
    }

    fn identifier(&mut self, what: &str) -> Name {
        if !self.at_identifier() {
            self.expected(what);
        }
        self.any_name(what)
    }

    /// The identifier that comes next, or else the empty name.
    fn optional_identifier(&mut self) -> Name {
        if self.at_identifier() { self.any_name("a name") } else { Name { symbol: Symbol::EMPTY, span: self.previous } }
    }

    /// Remembers, for the rest of the shader, that `name` is a type or a template.
    fn note_declared(&mut self, name: Symbol, is_type: bool, is_template: bool) {
        if name.index() < self.grammar.words.len()
            && let Word::Identifier { is_type: was_type, is_template: was_template } = self.meaning(name)
        {
            let word = Word::Identifier { is_type: is_type || was_type, is_template: is_template || was_template };
            self.grammar.words[name.index()] = Some(word);
        }
    }

    /// Makes `name` a type or not until [`Self::reveal`].
    fn hide(&mut self, name: Symbol, is_type: bool) {
        if let old @ Word::Identifier { is_type: was_type, is_template } = self.meaning(name)
            && (was_type != is_type || is_template)
            && name.index() < self.grammar.words.len()
        {
            self.grammar.hidden.push((name, old));
            self.grammar.words[name.index()] = Some(Word::Identifier { is_type, is_template: false });
        }
    }

    /// Undoes all but the first `count` calls of [`Self::hide`].
    fn reveal(&mut self, count: usize) {
        while self.grammar.hidden.len() > count
            && let Some((name, word)) = self.grammar.hidden.pop()
        {
            self.grammar.words[name.index()] = Some(word);
        }
    }

    fn own(&mut self, expression: OwnExpr, start: Span, below: u32) -> ExprId {
        self.grammar.expressions.push(expression);
        self.node(ExprKind::Own(self.grammar.expressions.len() - 1), start, below)
    }

    fn own_statement(&mut self, item: Item) -> Option<StmtKind> {
        if let Item::Variables(variables) = &item {
            for declarator in &variables.declarators {
                self.hide(declarator.name.last.name.symbol, false);
            }
        }
        self.grammar.statements.push(item);
        Some(StmtKind::Own(self.grammar.statements.len() - 1))
    }

    fn at_declaration(&mut self) -> bool {
        match self.word() {
            Some(Word::Keyword(_) | Word::Bool(_) | Word::This | Word::SizeOf) => false,
            Some(Word::Identifier { .. } | Word::SoftModifier(_)) | None => {
                self.past_path(0).is_some_and(|(end, _)| matches!(self.peek(end).kind, TokenKind::Name))
            }
            Some(_) => true,
        }
    }

    /// Whether the parenthesis that comes next holds a type, and an operand follows it.
    fn at_cast(&mut self) -> bool {
        match self.word_of(self.peek(1)) {
            Some(Word::Modifier(_) | Word::Struct | Word::Typename | Word::TypeOf) => return true,
            Some(Word::Identifier { .. }) => {}
            None if matches!(self.peek(1).kind, TokenKind::ColonColon) => {}
            _ => return false,
        }
        let Some((mut end, is_type)) = self.past_path(1) else { return false };
        if let Some(Word::Modifier(_)) = self.word_of(self.peek(end)) {
            return true;
        }
        while is_type && matches!(self.peek(end).kind, TokenKind::OpenBracket) {
            let Some(past) = self.past_brackets(end, TokenKind::OpenBracket, TokenKind::CloseBracket) else {
                return false;
            };
            end = past;
        }
        use TokenKind::*;
        matches!(self.peek(end).kind, CloseParen)
            && match self.peek(end + 1).kind {
                Name | Number | Character | Bang | Tilde => true,
                OpenParen | Minus | Plus | PlusPlus | MinusMinus | ColonColon => is_type,
                _ => false,
            }
    }

    /// The distance of the token after the `close` that matches the `open` at `distance`, within the statement.
    fn past_brackets(&self, mut distance: usize, open: TokenKind, close: TokenKind) -> Option<usize> {
        let mut depth = 0;
        loop {
            let kind = self.peek(distance).kind;
            distance += 1;
            depth += i32::from(kind == open) - i32::from(kind == close);
            match kind {
                _ if depth == 0 => return Some(distance),
                TokenKind::End | TokenKind::Semicolon => return None,
                _ => {}
            }
        }
    }

    fn size_of(&mut self) -> ExprId {
        let start = self.advance().span;
        let operand = if self.at(TokenKind::OpenParen) { self.unevaluated_operand() } else { self.nested(Self::unary) };
        self.own(OwnExpr::SizeOf(operand), start, self.height(operand))
    }

    /// A type or an expression in parentheses.
    fn unevaluated_operand(&mut self) -> ExprId {
        self.expect(TokenKind::OpenParen);
        let in_angles = std::mem::replace(&mut self.in_angles, false);
        let operand = self.nested(Self::type_or_expression);
        self.in_angles = in_angles;
        self.expect(TokenKind::CloseParen);
        operand
    }

    /// Whether the name that comes next is the start of a longer path.
    #[inline]
    fn at_long_path(&mut self) -> bool {
        match self.peek(1).kind {
            TokenKind::ColonColon => true,
            TokenKind::Less => self.past_template_arguments(0).is_some(),
            _ => false,
        }
    }
}

impl Grammar for Hlsl<'_> {
    fn keyword(parser: &mut Parser<Self>) -> Option<Keyword> {
        if let Some(Word::Keyword(keyword)) = parser.word() { Some(keyword) } else { None }
    }

    fn named(parser: &mut Parser<Self>) -> ExprId {
        let Token { text, span, kind, .. } = parser.token;
        let leaf = match parser.word() {
            Some(Word::Identifier { .. } | Word::SoftModifier(_)) if !parser.at_long_path() => ExprKind::Name(text),
            Some(Word::Bool(value)) => ExprKind::Bool(value),
            None if kind == TokenKind::Character => {
                parser.advance();
                return parser.own(OwnExpr::Character(text), span, 0);
            }
            Some(Word::Identifier { .. } | Word::SoftModifier(_) | Word::Operator) | None => {
                let path = parser.path();
                let below = parser.path_height(&path);
                return parser.own(OwnExpr::Path(path), span, below);
            }
            Some(Word::This) => {
                parser.advance();
                return parser.own(OwnExpr::This, span, 0);
            }
            Some(Word::SizeOf) => return parser.size_of(),
            Some(Word::Typename | Word::TypeOf | Word::Modifier(Modifiers::UNSIGNED)) => {
                return parser.type_expression();
            }
            Some(_) => {
                parser.expected("an expression");
                return parser.leaf(ExprKind::Error, span);
            }
        };
        parser.advance();
        parser.leaf(leaf, span)
    }

    fn cast(parser: &mut Parser<Self>) -> Option<ExprId> {
        if parser.lost || !parser.at_cast() {
            return None;
        }
        let start = parser.advance().span;
        let (ty, dimensions) = parser.nested(|parser| (parser.type_spec(), parser.dimensions()));
        parser.expect(TokenKind::CloseParen);
        let operand = parser.nested(Parser::unary);
        let below = parser.height(operand).max(parser.type_height(&ty, &dimensions));
        Some(parser.own(OwnExpr::Cast(ty, dimensions, operand), start, below))
    }

    fn member(parser: &mut Parser<Self>, base: ExprId) -> ExprId {
        let (name, [up, down]) = (parser.token.text.index(), parser.grammar.counters);
        parser.grammar.names_counters |= name == up.index() || name == down.index();
        if !matches!(parser.word(), Some(Word::Template | Word::Operator)) && !parser.at_long_path() {
            return parser.plain_member(base);
        }
        let path = parser.path();
        let below = parser.height(base).max(parser.path_height(&path));
        parser.own(OwnExpr::Member(base, path), parser.span_of(base), below)
    }

    fn attributes(parser: &mut Parser<Self>) -> List<Attribute> {
        parser.attribute_list()
    }

    fn statement(parser: &mut Parser<Self>) -> Option<StmtKind> {
        if !parser.at_declaration() {
            return None;
        }
        let item = parser.item(false);
        parser.own_statement(item)
    }

    fn condition(parser: &mut Parser<Self>) -> Option<StmtKind> {
        if !parser.at_declaration() {
            return None;
        }
        let (start, ty) = (parser.token.span, parser.type_spec());
        let name = Path::plain(parser.identifier("a name"));
        let declarators = vec![parser.declarator(name, start)];
        parser.own_statement(Item::Variables(Variables { attributes: List::EMPTY, ty, declarators }))
    }
}
