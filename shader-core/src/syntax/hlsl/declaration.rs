//! Declarations.

use super::word::Word;
use super::{
    Annotations, Buffer, Declarator, Function, HlslParser, Item, Modifiers, Operator, Parameter, Path, Template,
    TemplateParameter, TypeKind, TypeSpec, Variables,
};
use crate::arena::List;
use crate::preprocess::TokenKind;
use crate::source::Span;
use crate::syntax::{Attribute, Name};

impl HlslParser<'_, '_> {
    /// The declarations up to `close`.
    pub(super) fn items(&mut self, close: TokenKind) -> Vec<Item> {
        let mut items = Vec::new();
        while self.before(close) {
            let start = self.position();
            if self.eat(TokenKind::Semicolon) || self.skip_pipeline_description() {
                continue;
            }
            self.explain_foreign_declaration();
            let item = self.item(false);
            if self.lost {
                self.recover(start);
            } else {
                items.push(item);
            }
        }
        items
    }

    /// Names the cause where a declaration is C++, or HLSL of a later year, and would only fail to parse.
    fn explain_foreign_declaration(&mut self) {
        let Some(Word::Identifier { is_type: false, .. }) = self.word() else { return };
        let (message, help) = match (self.session.names.bytes(self.token.text), self.peek(1).kind) {
            (b"template", TokenKind::Less) => ("templates need HLSL 2021", "set `hlsl_version: 2021` (`-HV 2021`)"),
            (b"public" | b"private" | b"protected", TokenKind::Colon) => {
                ("HLSL has no access specifiers", "remove it: every member is public")
            }
            (b"constexpr", TokenKind::Name) => ("HLSL has no `constexpr`", "write `static const`"),
            _ => return,
        };
        self.session.reports.error(self.token.span, message).help(help);
        self.lost = true;
    }

    pub(super) fn braced_items(&mut self) -> Vec<Item> {
        self.expect(TokenKind::OpenBrace);
        let items = self.nested(|parser| parser.items(TokenKind::CloseBrace));
        self.expect(TokenKind::CloseBrace);
        items
    }

    pub(super) fn item(&mut self, is_template: bool) -> Item {
        let (start, attributes) = (self.token.span, self.attribute_list());
        match self.word() {
            Some(Word::Namespace) => self.namespace(),
            Some(Word::Template) => self.nested(|parser| parser.template(attributes)),
            Some(Word::Using) => self.using(start, is_template),
            Some(Word::StaticAssert) => self.static_assert(),
            Some(Word::Operator) => self.conversion(attributes),
            Some(Word::Buffer { is_texture }) => self.buffer(attributes, is_texture, start),
            Some(Word::Typedef) => {
                self.advance();
                let (ty, name) = (self.type_spec(), self.identifier("a name"));
                let aliases = self.variables(attributes, ty, Path::plain(name), start);
                for declarator in &aliases.declarators {
                    self.note_declared(declarator.name.last.name.symbol, true, false);
                }
                Item::Aliases(aliases)
            }
            _ if matches!(self.peek(2).kind, TokenKind::OpenBrace | TokenKind::Colon) && self.at_text("interface") => {
                Item::Interface(Box::new(self.nested(Self::record)))
            }
            word => {
                if is_template && matches!(word, Some(Word::Struct)) && self.peek(2).kind != TokenKind::ColonColon {
                    self.note_declared(self.peek(1).text, true, true);
                }
                self.typed_item(attributes, start, is_template)
            }
        }
    }

    fn typed_item(&mut self, mut attributes: List<Attribute>, start: Span, is_template: bool) -> Item {
        // Attributes may also follow words such as `static` or `export`.
        let modifiers = self.modifiers_before_attributes();
        if self.at(TokenKind::OpenBracket) {
            let more = self.attribute_list();
            attributes = self.join_attributes(attributes, more);
        }
        let mut ty = self.type_spec();
        ty.modifiers.insert(modifiers);
        if self.eat(TokenKind::Semicolon) {
            return Item::Variables(Variables { attributes, ty, declarators: Vec::new() });
        }
        if is_template && self.at(TokenKind::Name) {
            self.note_declared(self.token.text, false, true);
        }
        let name = self.path();
        if self.at(TokenKind::OpenParen) && !self.lost {
            return Item::Function(self.function(attributes, ty, name));
        }
        Item::Variables(self.variables(attributes, ty, name, start))
    }

    fn modifiers_before_attributes(&mut self) -> Modifiers {
        let mut count = 0;
        while let Some(Word::Modifier(_)) = self.word_of(self.peek(count)) {
            count += 1;
        }
        if count > 0 && self.peek(count).kind == TokenKind::OpenBracket { self.modifiers() } else { Modifiers::NONE }
    }

    fn join_attributes(&mut self, first: List<Attribute>, second: List<Attribute>) -> List<Attribute> {
        let mark = self.ast.attributes.begin();
        for attribute in [&self.ast.attributes[first], &self.ast.attributes[second]].concat() {
            self.ast.attributes.push(attribute);
        }
        self.ast.attributes.end(mark)
    }

    fn variables(&mut self, attributes: List<Attribute>, ty: TypeSpec, first: Path, start: Span) -> Variables {
        let mut declarators = vec![self.declarator(first, start)];
        while !self.lost && self.eat(TokenKind::Comma) {
            let name = Path::plain(self.identifier("a name"));
            declarators.push(self.declarator(name, start));
        }
        self.expect(TokenKind::Semicolon);
        Variables { attributes, ty, declarators }
    }

    pub(super) fn declarator(&mut self, name: Path, start: Span) -> Declarator {
        let (dimensions, annotations) = (self.dimensions(), self.annotations());
        let mut initializer = None;
        let has_value = !self.lost && self.eat(TokenKind::Equal);
        if has_value && self.peek(1).kind == TokenKind::OpenBrace && self.at_text("sampler_state") {
            self.advance();
            self.skip_state_block();
        } else if has_value {
            initializer = Some(self.initializer());
        } else if self.at(TokenKind::OpenBrace) && !self.lost {
            self.skip_state_block();
        }
        Declarator { name, dimensions, annotations, initializer, span: start.to(self.previous) }
    }

    fn skip_state_block(&mut self) {
        let span = self.token.span;
        self.session
            .reports
            .warning(span, "a state block has no effect")
            .note("the application sets a sampler's state");
        self.skip_enclosed(TokenKind::OpenBrace, TokenKind::CloseBrace);
    }

    fn function(&mut self, attributes: List<Attribute>, result: TypeSpec, name: Path) -> Box<Function> {
        let hidden = self.grammar.hidden.len();
        let (parameters, dimensions) = (self.parameters(), self.dimensions());
        self.modifiers();
        let Annotations { semantic, .. } = self.annotations();
        let before = self.ast.exprs.len() + self.ast.stmts.len();
        let body = (self.at(TokenKind::OpenBrace) && !self.lost).then(|| self.nested(Self::block));
        if body.is_none() {
            self.expect(TokenKind::Semicolon);
        }
        self.reveal(hidden);
        let size = self.ast.exprs.len() + self.ast.stmts.len() - before;
        Box::new(Function { attributes, result, dimensions, name, parameters, semantic, body, size })
    }

    fn parameters(&mut self) -> Vec<Parameter> {
        self.expect(TokenKind::OpenParen);
        if self.peek(1).kind == TokenKind::CloseParen && self.at_text("void") {
            self.advance();
        }
        let mut parameters = Vec::new();
        let mut more = self.before(TokenKind::CloseParen);
        while more {
            let (start, modifiers) = (self.token.span, self.modifiers_before_attributes());
            let (attributes, mut ty) = (self.attribute_list(), self.type_spec());
            ty.modifiers.insert(modifiers);
            let name = self.optional_identifier();
            parameters.push(Parameter { attributes, ty, declarator: self.declarator(Path::plain(name), start) });
            self.hide(name.symbol, false);
            more = !self.lost && self.eat(TokenKind::Comma);
        }
        if self.lost || !self.eat(TokenKind::CloseParen) {
            self.expected("`,` or `)`");
        }
        parameters
    }

    /// `operator float() { … }`.
    fn conversion(&mut self, attributes: List<Attribute>) -> Item {
        let span = self.advance().span;
        let symbol = self.session.names.intern(&Operator::Conversion.function_name());
        let result = self.type_spec();
        Item::Function(self.function(attributes, result, Path::plain(Name { symbol, span })))
    }

    fn buffer(&mut self, attributes: List<Attribute>, is_texture: bool, start: Span) -> Item {
        self.advance();
        let (name, register) = (self.optional_identifier(), self.annotations().register);
        let members = self.braced_items();
        let span = start.to(self.previous);
        Item::Buffer(Box::new(Buffer { attributes, is_texture, name, register, members, span }))
    }

    fn namespace(&mut self) -> Item {
        self.advance();
        let name = self.optional_identifier();
        if self.at(TokenKind::ColonColon) {
            return Item::Namespace(name, vec![self.nested(Self::namespace)]);
        }
        if self.eat(TokenKind::Equal) {
            let path = self.path();
            self.expect(TokenKind::Semicolon);
            return Item::NamespaceAlias(name, path);
        }
        Item::Namespace(name, self.braced_items())
    }

    fn using(&mut self, start: Span, is_template: bool) -> Item {
        self.advance();
        let item = if let Some(Word::Namespace) = self.word() {
            self.advance();
            Item::UsingNamespace(self.path())
        } else if matches!(self.peek(1).kind, TokenKind::Equal | TokenKind::OpenBracket) {
            let (name, attributes) = (self.identifier("a name"), self.attribute_list());
            self.expect(TokenKind::Equal);
            let (ty, dimensions) = (self.type_spec(), self.dimensions());
            self.note_declared(name.symbol, true, is_template);
            let (name, span) = (Path::plain(name), start.to(self.previous));
            let alias = Declarator { name, dimensions, annotations: Annotations::default(), initializer: None, span };
            Item::Aliases(Variables { attributes, ty, declarators: vec![alias] })
        } else {
            if let Some(Word::Typename) = self.word() {
                self.advance();
            }
            Item::Using(self.path())
        };
        self.expect(TokenKind::Semicolon);
        item
    }

    fn static_assert(&mut self) -> Item {
        self.advance();
        self.expect(TokenKind::OpenParen);
        let condition = self.conditional();
        let message = self.eat(TokenKind::Comma).then(|| self.conditional());
        self.expect(TokenKind::CloseParen);
        self.expect(TokenKind::Semicolon);
        Item::StaticAssert(condition, message)
    }

    /// What follows a `template` that has no parameter list.
    fn instantiation(&mut self, attributes: List<Attribute>) -> Item {
        if let Some(Word::Struct) = self.word() {
            self.advance();
            let ty = self.type_spec();
            self.expect(TokenKind::Semicolon);
            // To name the type is to instantiate it.
            return Item::Aliases(Variables { attributes, ty, declarators: Vec::new() });
        }
        let (result, name) = (self.type_spec(), self.path());
        let function = self.function(attributes, result, name);
        if function.body.is_some() {
            let message = "an explicit instantiation has no body";
            self.session
                .reports
                .error(function.name.last.name.span, message)
                .help("a specialization starts with `template<>`");
        }
        Item::Instantiation(function)
    }

    fn template(&mut self, attributes: List<Attribute>) -> Item {
        self.advance();
        if !self.eat(TokenKind::Less) {
            return self.instantiation(attributes);
        }
        let (hidden, mut parameters) = (self.grammar.hidden.len(), Vec::new());
        let in_angles = std::mem::replace(&mut self.in_angles, true);
        let mut more = self.before(TokenKind::Greater);
        while more {
            parameters.push(self.template_parameter());
            more = !self.lost && self.eat(TokenKind::Comma);
        }
        self.in_angles = in_angles;
        self.close_angle();
        let mut item = self.item(true);
        if let Item::Function(function) = &mut item {
            function.attributes = self.join_attributes(attributes, function.attributes);
        }
        self.reveal(hidden);
        Item::Template(Box::new(Template { parameters, item }))
    }

    fn template_parameter(&mut self) -> TemplateParameter {
        let is_type = matches!(self.word(), Some(Word::Typename | Word::Struct))
            && !matches!(self.peek(2).kind, TokenKind::ColonColon | TokenKind::Less);
        let ty = if is_type {
            self.advance();
            None
        } else {
            Some(self.type_spec())
        };
        if let Some(TypeSpec { kind: TypeKind::Record(_) | TypeKind::Enum(_), .. }) = ty {
            self.expected("a template parameter");
        }
        let name = self.optional_identifier();
        self.hide(name.symbol, is_type);
        let default = self.eat(TokenKind::Equal).then(|| self.type_or_expression());
        TemplateParameter { name, ty, default }
    }
}
