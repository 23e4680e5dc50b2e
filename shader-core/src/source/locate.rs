//! From a span back to the bytes of a file.

use super::{Expansion, FIRST_EXPANSION, Sources, Span};
use crate::symbol::Symbol;

/// Bytes of the written text of one file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Place {
    /// A position in [`Sources::files`].
    pub(crate) file: usize,
    pub(crate) start: usize,
    pub(crate) end: usize,
}

impl Sources {
    /// Where `span` is written, or where the outermost macro that gave it is used. `None` for [`Span::NONE`].
    pub(crate) fn place(&self, span: Span) -> Option<Place> {
        self.trace(span, &mut |_, _| {})
    }

    /// The position in [`Self::files`], the line from 1 and the column in bytes from 1 at which `span` starts.
    /// `#line` has no say, so the three fit the file's text. It takes logarithmic time.
    pub(crate) fn line_and_column(&self, span: Span) -> Option<(usize, u32, u32)> {
        let Place { file, start, .. } = self.place(Span { start: span.start, end: span.start })?;
        let text = &self.files[file].text;
        Some((file, text.line_of(start) as u32 + 1, (start - text.line_around(start).0) as u32 + 1))
    }

    /// Like [`Self::place`], and shows `visit` each macro that all of the span came from, innermost first, with the
    /// part of its definition that is meant.
    pub(crate) fn trace(&self, span: Span, visit: &mut dyn FnMut(Symbol, Span)) -> Option<Place> {
        let Span { mut start, mut end } = span;
        if start == 0 || end == 0 {
            (start, end) = (start | end, start | end);
        }
        // The later expansion cannot hold the call of the earlier one, so it is the one to leave.
        while start >= FIRST_EXPANSION || end >= FIRST_EXPANSION {
            let expansion = self.expansion_at(start.max(end))?;
            let call = expansion.call;
            let is_argument = |position: u32| call.start <= position && position <= call.end;
            let defined_at = |position: u32| position - expansion.start + expansion.definition;
            let (holds_start, holds_end) = (start >= expansion.start, end >= expansion.start);
            if (holds_start || is_argument(start)) && (holds_end || is_argument(end)) {
                let defined = |holds: bool, position: u32| if holds { defined_at(position) } else { 0 };
                visit(expansion.name, Span { start: defined(holds_start, start), end: defined(holds_end, end) });
                (start, end) = (call.start, call.end);
            } else if holds_start {
                start = call.start;
            } else {
                end = call.end;
            }
        }
        self.place_in_file(start, end)
    }

    fn expansion_at(&self, position: u32) -> Option<&Expansion> {
        self.expansions[..self.expansions.partition_point(|expansion| expansion.start <= position)].last()
    }

    fn place_in_file(&self, start: u32, end: u32) -> Option<Place> {
        let index = self.files.partition_point(|file| file.start <= start).checked_sub(1)?;
        let file = &self.files[index];
        let text = file.text.terminated();
        let start = (start - file.start) as usize;
        let (start, end) = match end.checked_sub(file.start).map(|end| end as usize) {
            Some(end) if start <= end && end < text.len() => (start, end),
            // A macro has swapped its arguments.
            Some(end) if end < start => (word_start(text, end), word_end(text, start)),
            _ => (start, word_end(text, start)),
        };
        let (start, end) = file.text.written_range(start, end);
        // Only a span that was made by arithmetic can split a character.
        let written = file.text.written();
        (written.is_char_boundary(start) && written.is_char_boundary(end)).then_some(Place { file: index, start, end })
    }
}

fn is_in_word(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}

fn word_start(text: &str, end: usize) -> usize {
    text.get(..end).map_or(end, |before| before.trim_end_matches(is_in_word).len())
}

fn word_end(text: &str, start: usize) -> usize {
    text.get(start..).map_or(start, |after| text.len() - after.trim_start_matches(is_in_word).len())
}
