//! The preprocessor's state, and the loop that takes it through the files.

use std::path::{Path, PathBuf};

use super::cache::Contents;
use super::conditional::{Conditional, Guard};
use super::expand::Expander;
use super::include::Inclusions;
use super::loader::{LoadError, Loader};
use super::macros::Macros;
use super::predefined::FileName;
use super::reader::Reader;
use super::token::{Token, TokenKind, spelled};
use super::{Directive, Preprocessed, parse_version_option};
use crate::diagnostics::Report;
use crate::dialect::Version;
use crate::session::Session;
use crate::source::Span;
use crate::{Language, Options, Stage, limits};

/// A shader to preprocess.
#[derive(Clone, Copy)]
pub(crate) struct Input<'a> {
    /// Its position in the pipeline.
    pub(crate) shader: usize,
    pub(crate) path: &'a Path,
    /// The source, if it is not to be read from `path`.
    pub(crate) text: Option<&'a str>,
    pub(crate) language: Language,
    pub(crate) options: &'a Options,
}

/// Preprocesses a shader. After an error the result is still fit to be checked, unless there is none: then so much
/// is missing that any further message would mislead.
pub(crate) fn preprocess(session: &mut Session, loader: &mut Loader, input: Input) -> Option<Preprocessed> {
    let contents = match input.text {
        Some(text) if text.len() > limits::SOURCE_BYTES => Err(LoadError::TooLarge),
        Some(text) => Contents::new(text).ok_or(LoadError::NotText),
        None => loader.shader(input.path),
    };
    match contents {
        Ok(contents) => Preprocessor::new(session, loader, input).run(contents),
        Err(error) => {
            loader.report(&error, input.path, Span::NONE, &mut session.reports);
            None
        }
    }
}

/// A file that is being read.
pub(super) struct OpenFile {
    pub(super) reader: Reader,
    /// Its position in [`Loader::headers`], unless it is the shader's own.
    pub(super) header: Option<usize>,
    /// How many conditionals were open before it was.
    pub(super) outer_conditionals: usize,
    pub(super) guard: Guard,
    pub(super) name: FileName,
    is_at_directive: bool,
}

pub(super) struct Preprocessor<'a, 'files> {
    pub(super) session: &'a mut Session,
    pub(super) loader: &'a mut Loader<'files>,
    pub(super) input: Input<'a>,
    pub(super) is_hlsl: bool,

    pub(super) out: Vec<Token>,
    pub(super) directives: Vec<Directive>,
    pub(super) version: (Version, Span),
    pub(super) stage: Option<Stage>,
    /// The first `#pragma shader_stage`.
    pub(super) stage_pragma: Option<(Stage, Span)>,

    /// Innermost last.
    pub(super) open: Vec<OpenFile>,
    pub(super) inclusions: Inclusions,
    /// Innermost last.
    pub(super) conditionals: Vec<Conditional>,
    /// Whether a condition leaves out what is being read.
    pub(super) is_skipping: bool,
    pub(super) macros: Macros,
    pub(super) expander: Expander,
    /// The first token or directive, after which `#version` is too late.
    pub(super) first_item: Span,
    /// Whether `GL_EXT_spirv_intrinsics` is on, with which a header stands in for an extension and defines its macro.
    pub(super) may_define_extensions: bool,
    /// The next value of `__COUNTER__`.
    pub(super) counter: u32,
    /// Whether the tokens will be too far from what was meant to be worth checking.
    pub(super) is_spoiled: bool,
    source_bytes: usize,
    source_tokens: usize,
    /// Kept for its allocation.
    line: Vec<Token>,
}

impl<'a, 'files> Preprocessor<'a, 'files> {
    fn new(session: &'a mut Session, loader: &'a mut Loader<'files>, input: Input<'a>) -> Self {
        let version = input.options.glsl_version.as_deref().and_then(parse_version_option).unwrap_or(Version::DEFAULT);
        let stage = input.options.stage.or_else(|| Stage::from_file_name(&input.path.file_name()?.to_string_lossy()));
        Self {
            session,
            loader,
            input,
            is_hlsl: matches!(input.language, Language::Hlsl),
            out: Vec::new(),
            directives: Vec::new(),
            version: (version, Span::NONE),
            stage,
            stage_pragma: None,
            open: Vec::new(),
            inclusions: Inclusions::default(),
            conditionals: Vec::new(),
            is_skipping: false,
            macros: Macros::default(),
            expander: Expander::default(),
            first_item: Span::NONE,
            may_define_extensions: false,
            counter: 0,
            is_spoiled: false,
            source_bytes: 0,
            source_tokens: 0,
            line: Vec::new(),
        }
    }

    fn run(mut self, contents: Contents) -> Option<Preprocessed> {
        self.define_options();
        let length = contents.text.trimmed_length();
        let start = self.open_file(self.input.path.to_owned(), contents, None, Span::NONE)?;
        self.version.1 = Span { start, end: start };
        while let Some(first) = self.read_text() {
            self.expand_text(first);
        }
        let exports = self.export_defines();
        if self.is_spoiled {
            return None;
        }
        let end = start + length as u32;
        self.out.push(Token::end(Span { start: end, end }));
        let Self { out: tokens, version, stage, directives, .. } = self;
        Some(Preprocessed { tokens, version, stage, directives, exports })
    }

    /// Carries out directives until there is text, appends its tokens to the output unexpanded, and returns the
    /// position of the first. `None` at the end of the shader.
    pub(super) fn read_text(&mut self) -> Option<usize> {
        loop {
            let file = self.open.last_mut()?;
            file.is_at_directive = !file.is_at_directive;
            if !file.is_at_directive {
                self.read_directive();
            } else if self.is_skipping {
                file.reader.skip_text();
            } else {
                let first = self.out.len();
                file.reader.read_text(&mut self.session.names, &mut self.out);
                if self.out.len() > first {
                    if self.conditionals.len() == file.outer_conditionals {
                        file.guard = Guard::Absent;
                    }
                    if self.first_item.start == 0 {
                        self.first_item = self.out[first].span;
                    }
                    self.count_tokens(self.out.len() - first, self.out[first].span)?;
                    return Some(first);
                }
            }
        }
    }

    fn read_directive(&mut self) {
        let Some(file) = self.open.last_mut() else { return };
        let mut line = std::mem::take(&mut self.line);
        line.clear();
        file.reader.read_directive(&mut self.session.names, &mut line);
        if line.is_empty() {
            self.close_file();
        } else if self.count_tokens(line.len(), line[0].span).is_some() {
            self.drop_pasted_blanks(&mut line);
            self.directive(&line);
        }
        self.line = line;
    }

    /// `None` if the limit is passed, and the preprocessor has stopped.
    fn count_tokens(&mut self, count: usize, at: Span) -> Option<()> {
        self.source_tokens += count;
        if self.source_tokens > limits::SOURCE_TOKENS {
            self.fatal(at, format!("the shader is past the limit of {} tokens", limits::SOURCE_TOKENS));
            return None;
        }
        Some(())
    }

    /// Goes on reading in another file, and returns the position of its first byte.
    pub(super) fn open_file(
        &mut self,
        path: PathBuf,
        contents: Contents,
        header: Option<usize>,
        at: Span,
    ) -> Option<u32> {
        let start = self.add_source(path, &contents, at)?;
        let length = contents.text.terminated().len();
        self.session.names.expect_source(length);
        self.out.reserve(length / 4 + 16);
        self.open.push(OpenFile {
            reader: Reader::new(contents, start),
            header,
            outer_conditionals: self.conditionals.len(),
            guard: Guard::Unknown,
            name: FileName::Own,
            is_at_directive: false,
        });
        Some(start)
    }

    /// Gives a text its positions, and returns the first.
    pub(super) fn add_source(&mut self, path: PathBuf, contents: &Contents, at: Span) -> Option<u32> {
        self.source_bytes += contents.text.written().len();
        if self.source_bytes > limits::SOURCE_BYTES {
            self.loader.report(&LoadError::TooLarge, &path, at, &mut self.session.reports);
            self.stop();
            return None;
        }
        let start = self.session.sources.add_file(path, contents.text.clone(), self.input.shader, at);
        if start.is_none() {
            self.fatal(at, "the shaders of this pipeline are past the limit of 2 GiB of source".into());
        }
        start
    }

    fn close_file(&mut self) {
        let Some(file) = self.open.pop() else { return };
        self.close_conditionals(file.outer_conditionals);
        if let (Some(header), Guard::Closed(name)) = (file.header, file.guard) {
            self.inclusions.set_guard(header, name);
        }
    }

    /// Gives up on the shader.
    pub(super) fn stop(&mut self) {
        self.is_spoiled = true;
        self.open.clear();
        self.expander.stop();
    }

    /// Reports an error and gives up on the shader.
    pub(super) fn fatal(&mut self, span: Span, message: String) -> &mut Report {
        self.stop();
        self.session.reports.error(span, message)
    }

    pub(super) fn error(&mut self, span: Span, message: impl Into<String>) -> &mut Report {
        if self.session.reports.is_full() {
            self.stop();
        }
        self.session.reports.error(span, message)
    }

    /// Reports what GLSL forbids and HLSL's compilers only frown at.
    pub(super) fn glsl_error(&mut self, span: Span, message: String) -> &mut Report {
        if self.is_hlsl { self.session.reports.warning(span, message) } else { self.error(span, message) }
    }

    /// Reports that `line` lacks `what` at `position`, which may be its end.
    pub(super) fn expected(&mut self, what: &str, line: &[Token], position: usize) -> &mut Report {
        let (span, found) = match line.get(position) {
            Some(token) if token.kind != TokenKind::End => (token.span, self.describe(*token)),
            Some(end) => (end.span, "the end of the line".into()),
            None => (line.last().map_or(Span::NONE, |last| last.span), "the end of the line".into()),
        };
        self.error(span, format!("expected {what}, found {found}"))
    }

    pub(super) fn spell(&self, tokens: &[Token]) -> String {
        spelled(tokens, &self.session.names)
    }

    /// The spelling of `token` if it is a name, else nothing.
    #[inline]
    pub(super) fn name_of(&self, token: Token) -> &[u8] {
        if let TokenKind::Name = token.kind { self.session.names.bytes(token.text) } else { b"" }
    }
}

/// From the first of `tokens` to the last.
pub(super) fn span_of(tokens: &[Token]) -> Span {
    match tokens {
        [] => Span::NONE,
        [only] => only.span,
        [first, .., last] => first.span.to(last.span),
    }
}
