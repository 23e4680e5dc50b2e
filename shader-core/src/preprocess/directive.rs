//! Telling directives apart, and those that need no file of their own.

use std::path::Path;

use super::conditional::Test;
use super::expand::Mode;
use super::lexer::OPEN_COMMENT;
use super::predefined::FileName;
use super::preprocessor::{Preprocessor, span_of};
use super::token::{Token, TokenKind};
use super::{Behavior, Directive, DirectiveKind};
use crate::Stage;
use crate::diagnostics::nearest;
use crate::source::Span;

const DIRECTIVES: [&str; 15] = [
    "define",
    "undef",
    "if",
    "ifdef",
    "ifndef",
    "elif",
    "else",
    "endif",
    "include",
    "error",
    "warning",
    "pragma",
    "line",
    "extension",
    "version",
];

impl Preprocessor<'_, '_> {
    /// Carries out a directive. Here and in what it calls, `line` starts with the `#` and the directive's name.
    pub(super) fn directive(&mut self, mut line: &[Token]) {
        if let [start @ .., last @ Token { kind: TokenKind::Stray, .. }] = line
            && self.session.names.text(last.text) == OPEN_COMMENT
        {
            // In text that is left out, the missing `#endif` is what is reported.
            if !self.is_skipping {
                self.report_stray(*last);
            }
            line = start;
        }
        let [_, name, ..] = *line else { return };
        let is_first = self.first_item.start == 0;
        if is_first {
            self.first_item = span_of(line);
        }
        match self.name_of(name) {
            b"if" => return self.open_conditional(line, Test::Expression),
            b"ifdef" => return self.open_conditional(line, Test::Defined),
            b"ifndef" => return self.open_conditional(line, Test::NotDefined),
            b"elif" => return self.next_branch(line, Test::Expression),
            b"elifdef" => return self.next_branch(line, Test::Defined),
            b"elifndef" => return self.next_branch(line, Test::NotDefined),
            b"else" => return self.next_branch(line, Test::Always),
            b"endif" => return self.end_conditional(line),
            _ if self.is_skipping => return,
            _ => self.note_unguarded_directive(),
        }
        match self.name_of(name) {
            b"define" => self.define(line),
            b"undef" => self.undefine(line),
            b"include" => self.include(line),
            b"version" if !self.is_hlsl => self.version(line, is_first),
            b"extension" if !self.is_hlsl => self.extension(line),
            b"pragma" => self.pragma(&line[2..], span_of(line)),
            b"line" => self.line(line, 2),
            b"error" => {
                // What follows is rarely meant to compile.
                self.is_spoiled = true;
                self.error(span_of(line), self.spell(line));
            }
            b"warning" => {
                self.session.reports.warning(span_of(line), self.spell(line));
            }
            // The line marker that C preprocessors write.
            _ if self.is_hlsl && name.kind == TokenKind::Number => self.line(&line[..line.len().min(3)], 1),
            _ => self.unknown_directive(line),
        }
    }

    fn unknown_directive(&mut self, line: &[Token]) {
        let name = self.spell(&line[1..2]);
        let report = self.error(span_of(&line[..2]), format!("unknown directive `#{name}`"));
        if DIRECTIVES.contains(&name.as_str()) {
            report.note("this shader is compiled as HLSL, and only GLSL has that directive");
        } else if let Some(near) = if name == "elseif" { Some("elif") } else { nearest(&name, DIRECTIVES) } {
            report.help(format!("did you mean `#{near}`?"));
        }
    }

    /// Reports the tokens of `line` from `position` on, if it has any.
    pub(super) fn expect_line_end(&mut self, line: &[Token], position: usize) {
        if position < line.len() {
            let (extra, name) = (self.describe(line[position]), self.spell(&line[1..2]));
            let extra = extra.trim_start_matches("a ").trim_start_matches("an ");
            self.glsl_error(span_of(&line[position..]), format!("unexpected {extra} at the end of `#{name}`"));
        }
    }

    fn extension(&mut self, line: &[Token]) {
        let Some(&name @ Token { kind: TokenKind::Name, .. }) = line.get(2) else {
            self.expected("the name of an extension", line, 2);
            return;
        };
        let Some(Token { kind: TokenKind::Colon, .. }) = line.get(3) else {
            let example = format!("write `#extension {} : enable`", self.spell(&[name]));
            self.expected("`:`", line, 3).help(example);
            return;
        };
        let behavior = match line.get(4).map(|&token| self.name_of(token)) {
            Some(b"require") => Behavior::Require,
            Some(b"enable") => Behavior::Enable,
            Some(b"warn") => Behavior::Warn,
            Some(b"disable") => Behavior::Disable,
            _ => {
                self.expected("`require`, `enable`, `warn` or `disable`", line, 4);
                return;
            }
        };
        self.expect_line_end(line, 5);
        if matches!((self.name_of(name), behavior), (b"all", Behavior::Require | Behavior::Enable)) {
            self.error(line[4].span, "`#extension all` takes only `warn` or `disable`");
            return;
        }
        if let b"GL_EXT_spirv_intrinsics" = self.name_of(name) {
            self.may_define_extensions = behavior != Behavior::Disable;
        }
        let kind = DirectiveKind::Extension(name.text, behavior);
        self.directives.push(Directive { position: self.out.len(), span: name.span, kind });
    }

    /// `tokens` are those after `#pragma`.
    pub(super) fn pragma(&mut self, tokens: &[Token], span: Span) {
        let Some(&name) = tokens.first() else { return };
        match self.name_of(name) {
            b"once" => return self.include_once(),
            b"push_macro" | b"pop_macro" => return self.save_or_restore_macro(tokens),
            b"shader_stage" => self.shader_stage(tokens, span),
            _ => {}
        }
        let kind = DirectiveKind::Pragma(tokens.to_vec());
        self.directives.push(Directive { position: self.out.len(), span, kind });
    }

    fn shader_stage(&mut self, tokens: &[Token], span: Span) {
        let stage = match *tokens {
            [_, Token { kind: TokenKind::OpenParen, .. }, name, Token { kind: TokenKind::CloseParen, .. }] => {
                Stage::from_name(&self.spell(&[name]))
            }
            _ => None,
        };
        let Some(stage) = stage else {
            let keys: Vec<&str> = Stage::all().map(Stage::key).collect();
            self.error(span, "expected a stage, as in `#pragma shader_stage(fragment)`")
                .note(format!("the stages are {}", keys.join(", ")));
            self.is_spoiled = true;
            return;
        };
        match self.stage_pragma {
            Some((first, at)) if first != stage => {
                self.error(span, format!("the stage cannot be both {first} and {stage}")).label(at, "first set here");
            }
            _ => {
                self.stage_pragma = Some((stage, span));
                self.stage = self.input.options.stage.or(Some(stage));
            }
        }
    }

    /// The line's number starts at position `first`.
    fn line(&mut self, line: &[Token], first: usize) {
        let tokens = self.expand_line(&line[first..], span_of(line), Mode::Line);
        let mut at = 0;
        let Some(number) = self.line_operand(&tokens, &mut at) else { return };
        let name = match tokens[at].kind {
            TokenKind::End => None,
            TokenKind::String => {
                at += 1;
                Some(FileName::Named(tokens[at - 1].text))
            }
            _ => self.line_operand(&tokens, &mut at).map(FileName::Numbered),
        };
        if name.is_some() && tokens[at].kind != TokenKind::End {
            self.expected("the end of `#line`", &tokens, at);
        }
        let path = match name {
            Some(FileName::Named(text)) => Some(self.session.names.text(text).replace("\\\\", "\\")),
            _ => None,
        };
        // Before GLSL 3.30 the number was that of the directive's own line.
        let version = self.version.0;
        let is_old = !self.is_hlsl && !version.es && version.number < 330;
        self.session.sources.renumber(span_of(line), number + u32::from(is_old), path.as_deref().map(Path::new));
        if let (Some(name), Some(file)) = (name, self.open.last_mut()) {
            file.name = name;
        }
    }

    fn line_operand(&mut self, tokens: &[Token], at: &mut usize) -> Option<u32> {
        let start = *at;
        let value = self.evaluate(tokens, at)?;
        if !(0..=i64::from(i32::MAX)).contains(&value) {
            let message = format!("`#line` takes numbers from 0 to {}, found {value}", i32::MAX);
            self.error(span_of(&tokens[start..*at]), message);
            return None;
        }
        Some(value as u32)
    }
}
