//! `#extension`, `#pragma` and exported macros.

use super::Checker;
use crate::check::exports::add_export;
use crate::diagnostics::nearest;
use crate::dialect::extension_names;
use crate::preprocess::{Behavior, DirectiveKind, Token, TokenKind};
use crate::source::Span;
use crate::symbol::Symbol;
use crate::syntax;

impl Checker<'_> {
    /// Puts the first `count` directives in force.
    pub(super) fn apply_directives(&mut self, count: usize) {
        while self.applied_directives < count {
            let directive = &self.source.directives[self.applied_directives];
            self.applied_directives += 1;
            match &directive.kind {
                DirectiveKind::Extension(name, behavior) => self.extension(*name, *behavior, directive.span),
                DirectiveKind::Pragma(tokens) => self.pragma(tokens),
            }
        }
    }

    fn extension(&mut self, name: Symbol, behavior: Behavior, span: Span) {
        let name = self.session.names.text(name);
        if name == "all" && matches!(behavior, Behavior::Require | Behavior::Enable) {
            self.error(span, "`all` can only be `warn` or `disable`");
        } else if !self.dialect.switch(name, behavior != Behavior::Disable) {
            let message = format!("the extension `{name}` is not supported");
            let near = nearest(name.strip_prefix("GL_").unwrap_or(name), extension_names());
            let reports = &mut self.session.reports;
            let report = if behavior == Behavior::Require {
                reports.error(span, message)
            } else {
                reports.warning(span, message)
            };
            if let Some(near) = near {
                report.help(format!("did you mean `GL_{near}`?"));
            }
        }
    }

    /// The language has unknown pragmas ignored.
    fn pragma(&mut self, tokens: &[Token]) {
        let names = &self.session.names;
        let words: Vec<&str> =
            tokens.iter().filter(|token| token.kind == TokenKind::Name).map(|token| names.text(token.text)).collect();
        match words[..] {
            ["use_storage_buffer"] => self.b.module.storage_buffer_class = true,
            ["use_vulkan_memory_model"] => self.b.module.vulkan_memory_model = true,
            ["STDGL", "invariant", "all"] => self.defaults.invariant_outputs = true,
            _ => {}
        }
    }

    /// Adds the macros that are asked for to the named constants.
    pub(super) fn export_defines(&mut self, texts: &[Option<syntax::ExprId>]) {
        for (export, text) in self.source.exports.iter().zip(texts) {
            let checkpoint = self.session.reports.checkpoint();
            let value = text.map(|text| self.value(text)).and_then(|value| self.b.as_constant(value));
            let is_wrong = self.session.reports.rewind(checkpoint);
            add_export(self.session, &mut self.b.module, export, value.filter(|_| !is_wrong));
        }
    }
}
