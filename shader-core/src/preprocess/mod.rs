//! The preprocessor of both languages: text in, tokens out.

mod token;

pub(crate) use token::{Token, TokenKind};

use crate::Stage;
use crate::dialect::Version;
use crate::source::Span;
use crate::symbol::Symbol;

/// A shader after preprocessing.
pub(crate) struct Preprocessed {
    /// The last is [`TokenKind::End`].
    pub(crate) tokens: Vec<Token>,
    /// GLSL's version, and the `#version` line or else the start of the file. The version is always one that exists.
    pub(crate) version: (Version, Span),
    /// The stage by the option, else by `#pragma shader_stage`, else by the file's name.
    pub(crate) stage: Option<Stage>,
    /// The directives that later steps act on, in order.
    pub(crate) directives: Vec<Directive>,
    /// The macros that `export_defines` names, expanded as at the end of the shader.
    pub(crate) exports: Vec<ExportedDefine>,
}

pub(crate) struct Directive {
    /// The position in [`Preprocessed::tokens`] of the first token after it.
    pub(crate) position: usize,
    /// The extension's name, or the whole pragma.
    pub(crate) span: Span,
    pub(crate) kind: DirectiveKind,
}

pub(crate) enum DirectiveKind {
    /// `#extension`, well formed. Whether the extension exists is the checker's business.
    Extension(Symbol, Behavior),
    /// The tokens after `#pragma`, not expanded, of a pragma that the preprocessor does not handle itself.
    Pragma(Vec<Token>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Behavior {
    Require,
    Enable,
    Warn,
    Disable,
}

pub(crate) struct ExportedDefine {
    pub(crate) name: Symbol,
    /// The whole `#define`.
    pub(crate) span: Span,
    /// Whether a `*` matched it, so that one that is no constant is passed over without an error.
    pub(crate) by_pattern: bool,
    /// The last is [`TokenKind::End`].
    pub(crate) tokens: Vec<Token>,
}
