//! One shader: a path, inline text, or either with options.

use std::path::PathBuf;

use proc_macro::{Delimiter, Ident, Span, TokenStream, TokenTree};
use shader_core::Stage;
use shader_core::embed::{Scope, Setting};

use super::string::{explain_name, literal_body};
use super::{Cursor, Level, Parser, outermost};
use crate::inline::Inline;
use crate::report::{Place, Report, Result};

const SHADER_FORMS: &str = "write a path, `glsl! { … }`, `hlsl! { … }`, `{ path: \"…\" }` or `{ source: r\"…\" }`";

pub(crate) enum Source {
    /// The compiler's name for a file.
    File(PathBuf),
    Inline(Inline),
}

pub(crate) struct Shader {
    pub(crate) source: Source,
    /// What is underlined for a problem that has no token of its own.
    pub(crate) place: Place,
    /// The stage that its key gives, in a module.
    pub(crate) stage: Option<Stage>,
    /// What follows `as`.
    pub(crate) name: Option<Ident>,
    pub(crate) options: Level,
}

impl Parser<'_> {
    /// The input of `include_shader!`: a shader, and then its options.
    pub(crate) fn lone_shader(&mut self, input: TokenStream, errors: &mut Vec<Report>) -> Option<Shader> {
        let cursor = outermost(input);
        let start = cursor.span();
        let shader = self.shader_with_options(cursor, start, errors)?;
        for (_, name) in shader.options.given.iter().filter(|(kind, _)| kind.scope == Scope::Module) {
            let error = Report::new(name.span(), format!("`{name}` has no meaning in `include_shader!`"));
            errors.push(error.help("that macro gives only the words; `shader!` generates a module"));
        }
        Some(shader)
    }

    /// What follows the colon after a stage. A mistake in an option is noted in `errors`, and gives no shader.
    pub(super) fn shader(&mut self, cursor: &mut Cursor, errors: &mut Vec<Report>) -> Result<Option<Shader>> {
        if cursor.at_group(Delimiter::Brace) {
            let group = cursor.group(Delimiter::Brace, "")?;
            return Ok(self.shader_with_options(Cursor::inside(&group), group.span(), errors));
        }
        let mut options = Level::default();
        let (source, place) = self.source(cursor, &mut options)?;
        Ok(Some(Shader { source, place, stage: None, name: None, options }))
    }

    /// Options, among which is the source: after `path:` or `source:`, or on its own.
    fn shader_with_options(&mut self, cursor: Cursor, whole: Span, errors: &mut Vec<Report>) -> Option<Shader> {
        let (mut found, mut options) = (None, Level::default());
        let known_errors = errors.len();
        let mut is_first = true;
        cursor.each(errors, |cursor, _| {
            let is_bare = std::mem::take(&mut is_first) && !cursor.at_key() && !cursor.at_option_flag();
            let source = if is_bare {
                self.source(cursor, &mut options)?
            } else if cursor.eat_word("path") {
                cursor.punct(':')?;
                let start = cursor.span();
                (Source::File(self.path(cursor)?), cursor.since(start))
            } else if cursor.eat_word("source") {
                cursor.punct(':')?;
                self.text(cursor, &mut options)?
            } else {
                return self.option(cursor.ident("an option")?, cursor, &mut options, &["path", "source"]);
            };
            let place = source.1;
            match found.replace(source) {
                Some(_) => Err(Report::new(place, "this shader already has a `path` or a `source`").help("remove one")),
                None => Ok(()),
            }
        });
        if found.is_none() && errors.len() == known_errors {
            errors.push(Report::new(whole, "this shader has no `path` and no `source`").help(SHADER_FORMS));
        }
        found.map(|(source, place)| Shader { source, place, stage: None, name: None, options })
    }

    /// A path, `glsl! { … }` or `hlsl! { … }`.
    fn source(&mut self, cursor: &mut Cursor, options: &mut Level) -> Result<(Source, Place)> {
        if let Some(inline) = inline_macro(cursor, options)? {
            return Ok(inline);
        }
        let start = cursor.span();
        let Some(path) = self.strings.eat(cursor)? else {
            return Err(explain_name(cursor.expected("a shader"), cursor).help(SHADER_FORMS));
        };
        if path.contains(['\n', '{']) && path.contains("main") {
            let error = Report::new(cursor.since(start), "expected a path, found the text of a shader");
            return Err(error.help("put `source:` before it, as in `comp: { source: r\"…\" }`"));
        }
        Ok((Source::File(self.project.name(path.as_ref())), cursor.since(start)))
    }

    /// A string of shader text, `glsl! { … }` or `hlsl! { … }`.
    fn text(&mut self, cursor: &mut Cursor, options: &mut Level) -> Result<(Source, Place)> {
        if let Some(inline) = inline_macro(cursor, options)? {
            return Ok(inline);
        }
        let (start, written) = (cursor.span(), cursor.peek(0).map(TokenTree::to_string).unwrap_or_default());
        let text = self.strings.parse(cursor, "the shader's text in quotes")?;
        let inline = match literal_body(&written) {
            Some((body, skip)) if body == text && start.source_text().is_some_and(|source| source == written) => {
                Inline::as_written(&text, start, skip)
            }
            _ => Inline::from_string(text),
        };
        Ok((Source::Inline(inline), cursor.since(start)))
    }
}

impl Cursor {
    /// Whether the name of an option stands here alone, as in `keep_unused,`.
    fn at_option_flag(&self) -> bool {
        shader_core::embed::OPTIONS.iter().any(|kind| self.at_word(kind.name))
    }
}

fn inline_macro(cursor: &mut Cursor, options: &mut Level) -> Result<Option<(Source, Place)>> {
    let Some(language) = cursor.eat_macro_name(&["glsl", "hlsl"]) else { return Ok(None) };
    let place = language.span().into();
    options.add(Setting::new("lang", "", language.to_string()), place)?;
    Ok(Some((Source::Inline(Inline::from_group(&cursor.macro_arguments()?)), place)))
}
