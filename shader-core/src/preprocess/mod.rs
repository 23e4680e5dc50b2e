//! The preprocessor of both languages: text in, tokens out.
//!
//! A file is read as stretches of text with a directive between each two. Text is lexed straight into the output,
//! and only from its first macro on is it moved aside for expansion. Nothing here recurses as deep as the input
//! nests: includes, conditions, expansions and `#if` expressions each have a stack of their own.

mod cache;
mod condition;
mod conditional;
mod define;
mod directive;
mod expand;
mod export;
mod include;
mod lexer;
mod loader;
mod macros;
mod predefined;
mod preprocessor;
mod print;
mod reader;
mod stray;
mod substitute;
mod token;
mod version;

pub(crate) use cache::HeaderCache;
pub(crate) use loader::Loader;
pub(crate) use preprocessor::{Input, preprocess};
pub(crate) use print::print;
pub(crate) use token::{Token, TokenKind};
pub(crate) use version::parse_version_option;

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
    /// The tokens after `#pragma`, not expanded, of any pragma but `once`, `push_macro` and `pop_macro`.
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
