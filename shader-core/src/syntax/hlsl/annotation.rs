//! Attributes before a declaration, and the semantics, registers and offsets after its name.

use super::{Annotations, HlslParser};
use crate::BindingClass;
use crate::arena::List;
use crate::preprocess::TokenKind;
use crate::symbol::Symbol;
use crate::syntax::{Attribute, Name};

impl HlslParser<'_, '_> {
    /// `[a]`, `[[vk::a, vk::b]]` and glslang's `layout(a = 1)`, whose items are in the namespace `layout`.
    pub(super) fn attribute_list(&mut self) -> List<Attribute> {
        let mark = self.ast.attributes.begin();
        while !self.lost {
            if self.eat(TokenKind::OpenBracket) {
                let doubled = self.eat(TokenKind::OpenBracket);
                while self.before(TokenKind::CloseBracket) {
                    self.attribute();
                    if !self.eat(TokenKind::Comma) {
                        break;
                    }
                }
                self.expect(TokenKind::CloseBracket);
                if doubled {
                    self.expect(TokenKind::CloseBracket);
                }
            } else if matches!(self.peek(1).kind, TokenKind::OpenParen) && self.at_text("layout") {
                self.layout();
            } else {
                break;
            }
        }
        self.ast.attributes.end(mark)
    }

    fn attribute(&mut self) {
        let (mut namespace, mut name) = (Symbol::EMPTY, self.any_name("the name of an attribute"));
        if self.eat(TokenKind::ColonColon) {
            let (outer, inner) = (name, self.any_name("the name of an attribute"));
            (namespace, name) = (outer.symbol, Name { symbol: inner.symbol, span: outer.span.to(inner.span) });
        }
        let arguments = if self.at(TokenKind::OpenParen) { self.arguments().0 } else { List::EMPTY };
        self.ast.attributes.push(Attribute { namespace, name, arguments });
    }

    fn layout(&mut self) {
        let namespace = self.advance().text;
        self.advance();
        while self.before(TokenKind::CloseParen) {
            let (name, mark) = (self.any_name("a layout qualifier"), self.ast.arguments.begin());
            if self.eat(TokenKind::Equal) {
                let value = self.conditional();
                self.ast.arguments.push(value);
            }
            let arguments = self.ast.arguments.end(mark);
            self.ast.attributes.push(Attribute { namespace, name, arguments });
            if !self.eat(TokenKind::Comma) {
                break;
            }
        }
        self.expect(TokenKind::CloseParen);
    }

    pub(super) fn annotations(&mut self) -> Annotations {
        let mut annotations = Annotations::default();
        while !self.lost && self.eat(TokenKind::Colon) {
            let has_arguments = self.peek(1).kind == TokenKind::OpenParen;
            if has_arguments && self.at_text("register") {
                self.register(&mut annotations);
            } else if has_arguments && self.at_text("packoffset") {
                annotations.offset = self.pack_offset();
            } else if has_arguments && (self.at_text("read") || self.at_text("write")) {
                // The stages that may touch a member of a ray payload: a hint that Vulkan has no use for.
                self.advance();
                self.arguments();
            } else if self.at(TokenKind::Name)
                && matches!(
                    self.peek(1).kind,
                    TokenKind::Semicolon
                        | TokenKind::Comma
                        | TokenKind::CloseParen
                        | TokenKind::Colon
                        | TokenKind::Equal
                        | TokenKind::OpenBrace
                        | TokenKind::Less
                        | TokenKind::Name
                )
            {
                annotations.semantic = Some(self.any_name("a semantic"));
            } else {
                annotations.bit_width = Some(self.conditional());
            }
        }
        // The annotations of the effects framework.
        if !self.lost && self.at(TokenKind::Less) {
            self.skip_enclosed(TokenKind::Less, TokenKind::Greater);
        }
        annotations
    }

    /// Skips from the `open` that comes next to its `close`.
    pub(super) fn skip_enclosed(&mut self, open: TokenKind, close: TokenKind) {
        let mut depth = 0;
        while !self.at(TokenKind::End) {
            let kind = self.advance().kind;
            depth += i32::from(kind == open) - i32::from(kind == close);
            if depth == 0 {
                return;
            }
        }
        self.expect(close);
    }

    fn register(&mut self, annotations: &mut Annotations) {
        self.advance();
        self.advance();
        while self.before(TokenKind::CloseParen) {
            let name = self.any_name("a register such as `t0`");
            let text = self.session.names.text(name.symbol).to_ascii_lowercase();
            let (letters, digits) = text.split_at(text.find(|c: char| c.is_ascii_digit()).unwrap_or(text.len()));
            let number = digits.parse::<u32>().ok().map(|number| number.saturating_add(self.register_offset()));
            let class = match letters {
                "b" => Some(BindingClass::UniformBuffer),
                "t" => Some(BindingClass::Texture),
                "s" => Some(BindingClass::Sampler),
                "u" => Some(BindingClass::UnorderedAccess),
                _ => None,
            };
            match (letters, class, number) {
                (_, Some(class), Some(number)) => annotations.register.slot = Some((class, number)),
                ("space", _, Some(number)) => annotations.register.space = Some(number),
                ("c", _, Some(number)) => annotations.offset = Some(number.saturating_mul(16)),
                // A profile, such as `ps_5_0`.
                _ if letters.trim_end_matches('_').ends_with('s') && self.at(TokenKind::Comma) => {}
                _ if self.lost => {}
                _ => {
                    let message = format!("`{text}` is not a register");
                    self.session
                        .reports
                        .error(name.span, message)
                        .help("write `b`, `t`, `s`, `u` or `space`, and a number");
                }
            }
            if !self.eat(TokenKind::Comma) {
                break;
            }
        }
        self.expect(TokenKind::CloseParen);
    }

    /// The `[2]` in `register(t1[2])`.
    fn register_offset(&mut self) -> u32 {
        if !self.eat(TokenKind::OpenBracket) {
            return 0;
        }
        let offset = self.session.names.text(self.token.text).parse().ok();
        match offset {
            Some(_) => _ = self.advance(),
            None => self.expected("a number"),
        }
        self.expect(TokenKind::CloseBracket);
        offset.unwrap_or(0)
    }

    fn pack_offset(&mut self) -> Option<u32> {
        self.advance();
        self.advance();
        let start = self.token.span;
        let register = self.any_name("a register such as `c0`").symbol;
        let component = self.eat(TokenKind::Dot).then(|| self.any_name("a component").symbol);
        let span = start.to(self.previous);
        self.expect(TokenKind::CloseParen);
        let names = &self.session.names;
        let row = names.text(register).strip_prefix(['c', 'C']).and_then(|digits| digits.parse::<u16>().ok());
        let column = component.map_or(Some(0), |name| "xyzwrgba".find(names.text(name)));
        let offset = row.zip(column).map(|(row, column)| u32::from(row) * 16 + column as u32 % 4 * 4);
        if offset.is_none() && !self.lost {
            self.session.reports.error(span, "expected an offset such as `c1` or `c1.y`");
        }
        offset
    }
}
