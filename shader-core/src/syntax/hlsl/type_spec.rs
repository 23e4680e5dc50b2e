//! Paths, template arguments and types.

use super::word::Word;
use super::{Dimensions, Enum, HlslParser, Modifiers, OwnExpr, Path, Record, Segment, TypeKind, TypeSpec};
use crate::arena::List;
use crate::preprocess::{DirectiveKind, TokenKind};
use crate::syntax::{ExprId, Name};

impl HlslParser<'_, '_> {
    /// The distance of the token after the path at `distance`, and whether its last name is known as a type.
    pub(super) fn past_path(&mut self, mut distance: usize) -> Option<(usize, bool)> {
        distance += usize::from(matches!(self.peek(distance).kind, TokenKind::ColonColon));
        loop {
            let is_type = match self.word_of(self.peek(distance))? {
                Word::Identifier { is_type, .. } => is_type,
                Word::SoftModifier(_) => false,
                Word::Template => {
                    distance += 1;
                    continue;
                }
                _ => return None,
            };
            distance = self.past_template_arguments(distance).unwrap_or(distance + 1);
            if !matches!(self.peek(distance).kind, TokenKind::ColonColon) {
                return Some((distance, is_type));
            }
            distance += 1;
        }
    }

    /// The distance of the token after the template arguments of the name at `name`, if it has any.
    pub(super) fn past_template_arguments(&mut self, name: usize) -> Option<usize> {
        if !matches!(self.peek(name + 1).kind, TokenKind::Less) {
            return None;
        }
        // A method may be called before it is declared, but nothing is ever less than a type.
        let before_type = matches!(self.word_of(self.peek(name + 2)), Some(Word::Identifier { is_type: true, .. }))
            && matches!(self.peek(name + 3).kind, TokenKind::Greater | TokenKind::Less)
            && self.peek(name + 4).kind != TokenKind::Number;
        if !before_type && !matches!(self.word_of(self.peek(name)), Some(Word::Identifier { is_template: true, .. })) {
            return None;
        }
        let (mut distance, mut angles, mut parentheses) = (name + 2, 1, 0);
        while angles > 0 {
            match self.peek(distance).kind {
                TokenKind::OpenParen | TokenKind::OpenBracket => parentheses += 1,
                TokenKind::CloseParen | TokenKind::CloseBracket if parentheses > 0 => parentheses -= 1,
                TokenKind::CloseParen | TokenKind::CloseBracket => return None,
                TokenKind::End | TokenKind::Semicolon | TokenKind::OpenBrace => return None,
                _ if parentheses > 0 => {}
                TokenKind::Less => {
                    let before = self.word_of(self.peek(distance - 1));
                    angles += i32::from(matches!(before, Some(Word::Identifier { is_template: true, .. })));
                    self.bound_height(angles as u32);
                }
                TokenKind::Greater | TokenKind::GreaterEqual => angles -= 1,
                TokenKind::ShiftRight => angles -= 2,
                _ => {}
            }
            distance += 1;
        }
        Some(distance)
    }

    pub(super) fn path(&mut self) -> Path {
        let from_root = self.eat(TokenKind::ColonColon);
        let mut path = Path { from_root, qualifiers: Vec::new(), last: self.segment() };
        while !self.lost && self.eat(TokenKind::ColonColon) {
            path.qualifiers.push(path.last);
            path.last = self.segment();
        }
        path
    }

    fn segment(&mut self) -> Segment {
        let marked = matches!(self.word(), Some(Word::Template));
        if marked {
            self.advance();
        }
        if let Some(Word::Operator) = self.word() {
            return Segment { name: self.operator_name(), arguments: None };
        }
        let has_arguments = marked || self.past_template_arguments(0).is_some();
        let name = self.identifier("a name");
        Segment { name, arguments: (has_arguments && !self.lost).then(|| self.template_arguments()) }
    }

    fn operator_name(&mut self) -> Name {
        let start = self.advance().span;
        let mut text = format!("operator{}", self.token.kind.spelling());
        match self.advance().kind {
            TokenKind::OpenParen if self.eat(TokenKind::CloseParen) => text.push(')'),
            TokenKind::OpenBracket if self.eat(TokenKind::CloseBracket) => text.push(']'),
            kind if kind.spelling().is_empty() => self.expected("an operator"),
            _ => {}
        }
        Name { symbol: self.session.names.intern(&text), span: start.to(self.previous) }
    }

    pub(super) fn template_arguments(&mut self) -> List<ExprId> {
        self.expect(TokenKind::Less);
        let (mark, in_angles) = (self.ast.arguments.begin(), std::mem::replace(&mut self.in_angles, true));
        let mut more = !matches!(self.token.kind, TokenKind::Greater | TokenKind::ShiftRight);
        while more && !self.lost {
            let argument = self.nested(Self::type_or_expression);
            self.ast.arguments.push(argument);
            more = self.eat(TokenKind::Comma);
        }
        self.in_angles = in_angles;
        self.close_angle();
        self.ast.arguments.end(mark)
    }

    pub(super) fn close_angle(&mut self) {
        match self.token.kind {
            TokenKind::ShiftRight => self.token.kind = TokenKind::Greater,
            TokenKind::GreaterEqual => self.token.kind = TokenKind::Equal,
            _ => self.expect(TokenKind::Greater),
        }
    }

    pub(super) fn type_or_expression(&mut self) -> ExprId {
        match self.word() {
            Some(Word::Modifier(_) | Word::Struct | Word::Typename | Word::TypeOf) => self.type_expression(),
            _ => self.conditional(),
        }
    }

    pub(super) fn type_expression(&mut self) -> ExprId {
        let (ty, dimensions) = (self.type_spec(), self.dimensions());
        let (start, below) = (ty.span, self.type_height(&ty, &dimensions));
        self.own(OwnExpr::Type(ty, dimensions), start, below)
    }

    /// The greatest height among the template arguments in `path`.
    pub(super) fn path_height(&self, path: &Path) -> u32 {
        let lists = path.qualifiers.iter().chain([&path.last]).filter_map(|segment| segment.arguments);
        lists.flat_map(|list| &self.ast.arguments[list]).map(|&argument| self.height(argument)).max().unwrap_or(0)
    }

    pub(super) fn type_height(&self, ty: &TypeSpec, dimensions: &Dimensions) -> u32 {
        let named = match &ty.kind {
            TypeKind::Named(path) => self.path_height(path),
            TypeKind::Of(operand) => self.height(*operand),
            _ => 0,
        };
        dimensions.iter().flatten().fold(named, |height, &size| height.max(self.height(size)))
    }

    pub(super) fn dimensions(&mut self) -> Dimensions {
        let mut dimensions = Vec::new();
        while !self.lost && self.eat(TokenKind::OpenBracket) {
            let in_angles = std::mem::replace(&mut self.in_angles, false);
            dimensions.push(if self.at(TokenKind::CloseBracket) { None } else { Some(self.nested(Self::conditional)) });
            self.in_angles = in_angles;
            self.expect(TokenKind::CloseBracket);
        }
        dimensions
    }

    pub(super) fn modifiers(&mut self) -> Modifiers {
        let mut modifiers = Modifiers::NONE;
        loop {
            match self.word() {
                Some(Word::Modifier(modifier)) => modifiers.insert(modifier),
                Some(Word::SoftModifier(modifier))
                    if self.peek(1).kind == TokenKind::Name
                        && matches!(self.peek(2).kind, TokenKind::Name | TokenKind::Less | TokenKind::ColonColon) =>
                {
                    modifiers.insert(modifier);
                }
                _ => return modifiers,
            }
            self.advance();
        }
    }

    pub(super) fn type_spec(&mut self) -> TypeSpec {
        let start = self.token.span;
        let mut modifiers = self.packing().with(self.modifiers());
        let kind = match self.word() {
            Some(Word::Identifier { is_type: false, .. }) | None if modifiers.has(Modifiers::UNSIGNED) => {
                TypeKind::Named(Path::plain(Name { symbol: self.session.names.intern("int"), span: self.previous }))
            }
            Some(Word::Identifier { .. } | Word::SoftModifier(_)) => TypeKind::Named(self.path()),
            Some(Word::Struct) => TypeKind::Record(Box::new(self.nested(Self::record))),
            Some(Word::Enum) => self.nested(Self::enumeration),
            Some(Word::Auto) => {
                self.advance();
                TypeKind::Auto
            }
            Some(Word::TypeOf) => {
                self.advance();
                TypeKind::Of(self.unevaluated_operand())
            }
            Some(Word::Typename) => {
                self.advance();
                TypeKind::Named(self.path())
            }
            None if self.at(TokenKind::ColonColon) => TypeKind::Named(self.path()),
            _ => {
                self.expected("a type");
                TypeKind::Auto
            }
        };
        loop {
            match self.word() {
                Some(Word::Modifier(modifier)) => modifiers.insert(modifier),
                Some(Word::SoftModifier(modifier)) if self.peek(1).kind == TokenKind::Name => {
                    modifiers.insert(modifier)
                }
                _ => break,
            }
            self.advance();
        }
        TypeSpec { modifiers, kind, span: start.to(self.previous) }
    }

    /// What `#pragma pack_matrix` says at the next token.
    fn packing(&mut self) -> Modifiers {
        while let [directive, rest @ ..] = self.grammar.directives
            && directive.position <= self.position()
        {
            self.grammar.directives = rest;
            if let DirectiveKind::Pragma(tokens) = &directive.kind
                && let [name, _, order, ..] = tokens[..]
                && self.session.names.text(name.text).eq_ignore_ascii_case("pack_matrix")
            {
                match self.session.names.text(order.text).to_ascii_lowercase().as_str() {
                    "row_major" => self.grammar.packing = Modifiers::PACK_ROWS,
                    "column_major" => self.grammar.packing = Modifiers::PACK_COLUMNS,
                    _ => _ = self.session.reports.warning(order.span, "expected `row_major` or `column_major`"),
                }
            }
        }
        self.grammar.packing
    }

    pub(super) fn record(&mut self) -> Record {
        let start = self.advance().span;
        // Such as `[raypayload]`, which only Direct3D needs.
        self.attribute_list();
        let from_root = self.eat(TokenKind::ColonColon);
        let first = if from_root { self.identifier("a name") } else { self.optional_identifier() };
        let mut name = Path { from_root, ..Path::plain(first) };
        loop {
            name.last.arguments = self.at(TokenKind::Less).then(|| self.template_arguments());
            if self.lost || !self.eat(TokenKind::ColonColon) {
                break;
            }
            name.qualifiers.push(name.last);
            name.last.name = self.identifier("a name");
        }
        if !name.is_qualified() {
            self.note_declared(name.last.name.symbol, true, false);
        }
        if self.at_text("final") && matches!(self.peek(1).kind, TokenKind::Colon | TokenKind::OpenBrace) {
            self.advance();
        }
        let mut bases = Vec::new();
        while !self.lost && self.eat(if bases.is_empty() { TokenKind::Colon } else { TokenKind::Comma }) {
            if self.at_text("public") {
                self.advance();
            }
            bases.push(self.path());
        }
        let members = self.at(TokenKind::OpenBrace).then(|| self.braced_items());
        Record { name, bases, members, span: start.to(self.previous) }
    }

    fn enumeration(&mut self) -> TypeKind {
        self.advance();
        let scoped = matches!(self.word(), Some(Word::Struct));
        if scoped {
            self.advance();
        }
        let name = self.optional_identifier();
        self.note_declared(name.symbol, true, false);
        if self.at(TokenKind::Name) {
            return TypeKind::Named(Path::plain(name));
        }
        let underlying = self.eat(TokenKind::Colon).then(|| self.type_spec());
        self.expect(TokenKind::OpenBrace);
        let mut values = Vec::new();
        while self.before(TokenKind::CloseBrace) {
            values.push((self.identifier("a name"), self.eat(TokenKind::Equal).then(|| self.conditional())));
            if !self.eat(TokenKind::Comma) {
                break;
            }
        }
        self.expect(TokenKind::CloseBrace);
        TypeKind::Enum(Box::new(Enum { name, scoped, underlying, values }))
    }
}
