//! The macros that `export_defines` asks for.

use super::ExportedDefine;
use super::expand::Mode;
use super::preprocessor::Preprocessor;
use super::token::TokenKind;

impl Preprocessor<'_, '_> {
    /// Those that are defined at the end of the shader, in the order of their definitions.
    pub(super) fn export_defines(&mut self) -> Vec<ExportedDefine> {
        let mut exports = Vec::new();
        if !self.input.options.export_defines.is_empty() && !self.is_spoiled {
            for id in 0..self.macros.definitions.len() {
                exports.extend(self.export(id));
            }
        }
        exports
    }

    fn export(&mut self, id: usize) -> Option<ExportedDefine> {
        let definition = &self.macros.definitions[id];
        let (name, span) = (definition.name, definition.span);
        let (text, wanted) = (self.session.names.text(name.text), &self.input.options.export_defines);
        let by_pattern = !wanted.iter().any(|wanted| wanted == text);
        let matches = |wanted: &String| wanted.strip_suffix('*').is_some_and(|start| text.starts_with(start));
        if self.macros.find(name.text) != Some(id) || (by_pattern && !wanted.iter().any(matches)) {
            return None;
        }
        let (takes_arguments, checkpoint) = (definition.parameters.is_some(), self.session.reports.checkpoint());
        let was_spoiled = self.is_spoiled;
        let tokens = self.expand_line(&[name], span, Mode::Line);
        if takes_arguments || tokens.len() == 1 {
            let reason = if takes_arguments { "it takes arguments" } else { "it is empty" };
            self.error(name.span, format!("the macro `{}` cannot be exported: {reason}", self.spell(&[name])));
        } else if let Some(&stray) = tokens.iter().find(|token| token.kind == TokenKind::Stray) {
            self.report_stray(stray);
        }
        if by_pattern && !self.expander.is_stopped() && self.session.reports.rewind(checkpoint) {
            self.is_spoiled = was_spoiled;
            return None;
        }
        (!takes_arguments && tokens.len() > 1).then_some(ExportedDefine { name: name.text, span, by_pattern, tokens })
    }
}
