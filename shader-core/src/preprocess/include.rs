//! `#include`: finding the file, and knowing when it need not be read again.

use std::path::{Path, PathBuf};

use super::expand::Mode;
use super::loader::LoadError;
use super::preprocessor::{Preprocessor, span_of};
use super::stray::first_lookalike;
use super::token::{Token, TokenKind};
use crate::limits;
use crate::source::{Span, without_detours};
use crate::symbol::Symbol;

/// A file as `#include` names it.
pub(super) struct Request {
    name: String,
    is_angled: bool,
    span: Span,
}

impl Request {
    /// The name as a path of this system, whichever kind of slash it was written with.
    fn path(&self) -> PathBuf {
        let name = self.name.replace('\\', "/");
        Path::new(name.trim_start_matches("./")).components().collect()
    }
}

/// When a header need not be read again.
#[derive(Clone, Copy, Default)]
enum Repeat {
    /// It has not been included yet.
    #[default]
    Unknown,
    Always,
    Never,
    UnlessDefined(Symbol),
}

/// What one shader has included. Headers are known by their positions in the loader.
#[derive(Default)]
pub(super) struct Inclusions {
    repeats: Vec<Repeat>,
    /// The headers that have said `#pragma once`.
    once: Vec<usize>,
    is_shader_once: bool,
    count: usize,
}

impl Inclusions {
    pub(super) fn set_guard(&mut self, header: usize, name: Symbol) {
        if let Repeat::Always = self.repeats[header] {
            self.repeats[header] = Repeat::UnlessDefined(name);
        }
    }
}

impl Preprocessor<'_, '_> {
    pub(super) fn include(&mut self, line: &[Token]) {
        let Some(request) = self.request(line) else { return self.stop() };
        self.inclusions.count += 1;
        if self.inclusions.count > limits::INCLUDES {
            self.fatal(request.span, format!("the shader is past the limit of {} includes", limits::INCLUDES));
            return;
        }
        match self.search(&request) {
            Ok(header) if self.is_redundant(header) => {}
            Ok(header) if self.open.len() > limits::INCLUDE_DEPTH => self.report_depth(header, &request),
            Ok(header) => {
                let found = &self.loader.headers[header];
                self.open_file(without_detours(&found.path), found.contents.clone(), Some(header), request.span);
            }
            Err((LoadError::NotFound, _)) => self.report_not_found(&request),
            Err((error, path)) => {
                self.loader.report(&error, &path, request.span, &mut self.session.reports);
                self.stop();
            }
        }
    }

    pub(super) fn has_include(&mut self, request: &Request) -> bool {
        !matches!(self.search(request), Err((LoadError::NotFound, _)))
    }

    /// `#pragma once`.
    pub(super) fn include_once(&mut self) {
        match self.open.last().and_then(|file| file.header) {
            Some(header) if matches!(self.inclusions.repeats[header], Repeat::Never) => {}
            Some(header) => {
                self.inclusions.repeats[header] = Repeat::Never;
                self.inclusions.once.push(header);
            }
            None => self.inclusions.is_shader_once = true,
        }
    }

    fn request(&mut self, line: &[Token]) -> Option<Request> {
        // Between angle brackets, `//` and `'` are part of the name.
        if let Some(&Token { kind: TokenKind::Less, span: open, .. }) = line.get(2) {
            let rest = self.open.last()?.reader.text_from(open.end).lines().next().unwrap_or("");
            if let Some((name, _)) = rest.split_once('>') {
                let span = Span { start: open.start, end: open.end + name.len() as u32 + 1 };
                let request = Request { name: name.to_owned(), is_angled: true, span };
                self.expect_line_end(line, line.partition_point(|token| token.span.start < span.end));
                return Some(request);
            }
        }
        let tokens = self.expand_line(&line[2..], span_of(line), Mode::Line);
        if self.expander.is_stopped() {
            return None;
        }
        let mut at = 0;
        let request = self.header_name(&tokens, &mut at)?;
        self.expect_line_end(&[&line[..2], &tokens[at..tokens.len() - 1]].concat(), 2);
        Some(request)
    }

    /// Reads `"name"` or `<name>` from tokens that end in [`TokenKind::End`].
    pub(super) fn header_name(&mut self, tokens: &[Token], at: &mut usize) -> Option<Request> {
        let rest = &tokens[*at..];
        let close = || rest.iter().position(|token| token.kind == TokenKind::Greater);
        let (name, length) = match rest[0].kind {
            TokenKind::String => (self.session.names.text(rest[0].text).to_owned(), 1),
            TokenKind::Less => match close() {
                Some(close) => (self.spell(&rest[1..close]), close + 1),
                None => {
                    self.expected("`>` after the file's name", rest, rest.len() - 1);
                    return None;
                }
            },
            TokenKind::Stray => {
                self.report_stray(rest[0]);
                return None;
            }
            _ => {
                self.expected("a file's name in `\"\"` or `<>`", rest, 0);
                return None;
            }
        };
        *at += length;
        Some(Request { name, is_angled: length > 1, span: span_of(&rest[..length]) })
    }

    /// The folders to look in, in order.
    fn folders(&self, request: &Request) -> Vec<PathBuf> {
        // HLSL's compilers look beside every file that is open, and GLSL's beside the innermost.
        let neighbours = match (request.is_angled, self.is_hlsl) {
            (true, _) => 0,
            (false, false) => 1,
            (false, true) => self.open.len(),
        };
        let mut folders: Vec<PathBuf> = Vec::new();
        for file in self.open.iter().rev().take(neighbours) {
            let path = file.header.map_or(self.input.path, |header| &self.loader.headers[header].path);
            let folder = path.parent().unwrap_or(Path::new(""));
            if folders.last().is_none_or(|last| last.as_os_str() != folder.as_os_str()) {
                folders.push(folder.to_owned());
            }
        }
        folders.extend_from_slice(&self.input.options.include_dirs);
        folders
    }

    /// The header's position in the loader, or what stopped the search and where.
    fn search(&mut self, request: &Request) -> Result<usize, (LoadError, PathBuf)> {
        let name = request.path();
        let folders = if name.has_root() { vec![PathBuf::new()] } else { self.folders(request) };
        for folder in folders.iter().filter(|_| !request.name.is_empty()) {
            let path = if folder.as_os_str() == "." { name.clone() } else { folder.join(&name) };
            match self.loader.header(&path) {
                Err(LoadError::NotFound) => {}
                result => return result.map_err(|error| (error, path)),
            }
        }
        Err((LoadError::NotFound, name))
    }

    fn is_redundant(&mut self, header: usize) -> bool {
        if header >= self.inclusions.repeats.len() {
            self.inclusions.repeats.resize(header + 1, Repeat::Unknown);
        }
        if let Repeat::Unknown = self.inclusions.repeats[header] {
            self.inclusions.repeats[header] = Repeat::Always;
        }
        match self.inclusions.repeats[header] {
            Repeat::Never => true,
            Repeat::UnlessDefined(name) if self.macros.find(name).is_some() => true,
            _ => self.is_once_under_another_path(header),
        }
    }

    /// Links and `..` give one file many paths, so one with the same name and text is taken for the same.
    fn is_once_under_another_path(&self, header: usize) -> bool {
        let this = &self.loader.headers[header];
        let is_same = |&other: &usize| {
            let other = &self.loader.headers[other];
            other.contents.text.terminated() == this.contents.text.terminated()
                && other.path.file_name() == this.path.file_name()
        };
        self.inclusions.once.iter().any(is_same)
            || (self.inclusions.is_shader_once && without_detours(&this.path) == without_detours(self.input.path))
    }

    fn report_depth(&mut self, header: usize, request: &Request) {
        let text = self.loader.headers[header].contents.text.terminated();
        let mut open = self.open.iter().filter_map(|file| file.header);
        let is_cycle = open.any(|open| self.loader.headers[open].contents.text.terminated() == text);
        let limit = limits::INCLUDE_DEPTH;
        let report = self.fatal(request.span, format!("includes are nested past the limit of {limit} levels"));
        if is_cycle {
            report.note(format!("`{}` includes itself, directly or through other files", request.name));
            report.help("start it with `#pragma once`");
        }
    }

    fn report_not_found(&mut self, request: &Request) {
        let (name, folders) = (request.path(), self.folders(request));
        let in_other_folder = |folder: &PathBuf| self.loader.in_other_case(Path::new(""), &folder.join(&name));
        let other_case = folders.iter().find_map(|folder| self.loader.in_other_case(folder, &name));
        let other_case = other_case.or_else(|| folders.iter().find_map(in_other_folder));
        let quoted = Request { name: request.name.clone(), is_angled: false, span: request.span };
        let is_beside = request.is_angled && self.has_include(&quoted);
        let mut shown: Vec<String> = Vec::new();
        for folder in folders.iter().map(|folder| without_detours(folder)) {
            let folder =
                format!("`{}`", if folder.as_os_str().is_empty() { Path::new(".") } else { &folder }.display());
            if !shown.contains(&folder) {
                shown.push(folder);
            }
        }
        let report = self.fatal(request.span, format!("cannot find the included file `{}`", request.name));
        if shown.is_empty() {
            report.note("`<…>` looks only in the include folders, and none were given");
        } else if !name.has_root() {
            report.note(format!("looked in {}", shown.join(", ")));
        }
        if let Some(pasted) = first_lookalike(&request.name) {
            report.note(format!("the name holds {pasted}"));
        }
        if let Some(other) = other_case {
            report.help(format!("`{}` exists, and differs only in letter case", other.display()));
        } else if is_beside {
            report.help(format!("write `\"{}\"` to look beside this file too", request.name));
        }
    }
}
