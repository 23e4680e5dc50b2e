//! The front ends: they check a syntax tree and make the typed tree.

mod build;
mod call_graph;
mod cases;
mod exports;
#[cfg(feature = "glsl")]
mod glsl;
#[cfg(feature = "hlsl")]
mod hlsl;
mod overload;
mod precise;
mod scope;
mod swizzle;

use crate::preprocess::Preprocessed;
use crate::session::Session;
use crate::source::Span;
use crate::tree::Module;
use crate::{Language, Options, limits};

/// The source nests deeper than the caller allowed for, and nothing was checked.
#[derive(Debug)]
pub(crate) struct TooDeep(pub(crate) Span);

/// Parses and checks a shader. The module is complete only if no error was reported.
///
/// No step from here on recurses much deeper than `depth_limit`, which lets the caller size the stack.
pub(crate) fn check(
    session: &mut Session,
    source: &Preprocessed,
    language: Language,
    options: &Options,
    depth_limit: u32,
) -> Result<Module, TooDeep> {
    if let Some(token) = source.tokens.get(limits::PARSED_TOKENS) {
        let message = format!("the shader has more than {} tokens after preprocessing", limits::PARSED_TOKENS);
        session.reports.error(token.span, message);
        return Ok(Module::default());
    }
    match language {
        #[cfg(feature = "glsl")]
        Language::Glsl => glsl::check(session, source, options, depth_limit),
        #[cfg(feature = "hlsl")]
        Language::Hlsl => hlsl::check(session, source, options, depth_limit),
        #[cfg(not(all(feature = "glsl", feature = "hlsl")))]
        _ => {
            session.reports.error(source.version.1, "this language is not supported by this build");
            Ok(Module::default())
        }
    }
}

/// Reports that the tree has outgrown its limit, if it has.
fn report_overflow(session: &mut Session, builder: &build::Builder) {
    if let Some(span) = builder.overflow {
        session
            .reports
            .error(span, format!("the shader has more than {} operations", limits::OPERATIONS))
            .note("each overload, specialization or namespace that is searched counts too");
    }
}
