//! From tokens to a syntax tree. Parsing never fails: it gives a tree and reports errors.
//!
//! Both languages share C's expressions and statements, which are here. Each adds its types, its declarations and a
//! few forms of its own through [`Grammar`].

mod ast;
mod expression;
#[cfg(feature = "glsl")]
pub(crate) mod glsl;
#[cfg(feature = "hlsl")]
pub(crate) mod hlsl;
mod number;
mod parser;
mod recovery;
mod statement;
mod string;

pub(crate) use ast::*;
pub(crate) use number::{Number, NumberValue};
pub(crate) use parser::{Grammar, Keyword, Parser};
pub(crate) use string::unescape;
