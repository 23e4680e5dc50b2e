//! A file's text, as people read it and as the lexer does.

use std::sync::OnceLock;

use super::continuation::join_lines;
use super::find_byte;

/// Lets the lexer look ahead, and find the end of any line, without asking how long the text is.
pub(super) const TERMINATOR: &str = "\n\0";

/// Text with `\n` for each line end and no byte order mark.
pub(crate) struct Text {
    /// Without line continuations, and with the [`TERMINATOR`]. Spans count in this.
    terminated: String,
    /// The text with its line continuations, if it has any.
    written: Option<String>,
    /// For each continuation, where in `terminated` it was, and the bytes removed up to and with it.
    joins: Vec<(usize, usize)>,
    /// For each byte of a byte order mark or `\r\n` that is gone, the first offset in the written text after it.
    dropped: Vec<u32>,
    line_starts: OnceLock<Vec<u32>>,
}

impl Text {
    /// `None` if `text` holds a zero byte, which marks a file as not being text, anywhere but at its end.
    pub(crate) fn new(mut given: &str) -> Option<Self> {
        let mut dropped = Vec::new();
        if let [0xef, 0xbb, 0xbf, ..] = given.as_bytes() {
            (given, dropped) = (&given[3..], vec![0; 3]);
        }
        // What C strings and DOS editors leave behind.
        while let [rest @ .., 0 | 0x1a] = given.as_bytes() {
            given = &given[..rest.len()];
        }
        if given.as_bytes().contains(&0) {
            return None;
        }
        let mut text = String::with_capacity(given.len() + TERMINATOR.len());
        if given.as_bytes().contains(&b'\r') {
            unify_line_ends(given, &mut text, &mut dropped);
        } else {
            text.push_str(given);
        }
        let (joined, joins) = if text.as_bytes().contains(&b'\\') { join_lines(&text) } else { Default::default() };
        let (mut terminated, written) = if joins.is_empty() { (text, None) } else { (joined, Some(text)) };
        terminated.push_str(TERMINATOR);
        Some(Self { terminated, written, joins, dropped, line_starts: OnceLock::new() })
    }

    /// What the lexer reads: continued lines are joined, and `\n` and the only zero byte come last.
    #[inline(always)]
    pub(crate) fn terminated(&self) -> &str {
        self.terminated.as_str()
    }

    /// The length of [`Self::terminated`] without the terminator and the white space before it.
    pub(crate) fn trimmed_length(&self) -> usize {
        self.terminated.as_bytes()[..self.terminated.len() - 1].trim_ascii_end().len()
    }

    /// What an editor shows.
    pub(crate) fn written(&self) -> &str {
        match &self.written {
            Some(written) => written,
            None => &self.terminated[..self.terminated.len() - TERMINATOR.len()],
        }
    }

    /// Where the bytes from `start` to `end` of [`Self::terminated`] are in [`Self::written`].
    pub(super) fn written_range(&self, start: usize, end: usize) -> (usize, usize) {
        let length = self.terminated.len() - TERMINATOR.len();
        let (start, end) = (start.min(length), end.min(length));
        if self.joins.is_empty() {
            return (start, end);
        }
        let removed_before = |offset: usize| match self.joins.partition_point(|join| join.0 < offset) {
            0 => 0,
            count => self.joins[count - 1].1,
        };
        let start = start + removed_before(start + 1);
        (start, start.max(end + removed_before(end)))
    }

    /// Where an offset into [`Self::written`] is in the text that [`Self::new`] was given.
    pub(crate) fn given_offset(&self, offset: usize) -> usize {
        offset + self.dropped.partition_point(|&after| after as usize <= offset)
    }

    /// The line, from 0, that holds an offset into [`Self::written`].
    pub(crate) fn line_of(&self, offset: usize) -> usize {
        self.line_starts().partition_point(|&start| start as usize <= offset) - 1
    }

    /// The offsets at which the line that holds `offset` starts and, before its `\n`, ends.
    pub(crate) fn line_around(&self, offset: usize) -> (usize, usize) {
        let (starts, line) = (self.line_starts(), self.line_of(offset));
        (starts[line] as usize, starts.get(line + 1).map_or(self.written().len(), |&next| next as usize - 1))
    }

    /// The column of `offset` in characters, from 1.
    pub(crate) fn column_of(&self, offset: usize) -> u32 {
        self.written()[self.line_around(offset).0..offset].chars().count() as u32 + 1
    }

    fn line_starts(&self) -> &[u32] {
        self.line_starts.get_or_init(|| {
            let (bytes, mut starts, mut at) = (self.written().as_bytes(), vec![0], 0);
            loop {
                at = find_byte(bytes, at, b'\n') + 1;
                if at > bytes.len() {
                    return starts;
                }
                starts.push(at as u32);
            }
        })
    }
}

fn unify_line_ends(text: &str, unified: &mut String, dropped: &mut Vec<u32>) {
    let (bytes, mut start) = (text.as_bytes(), 0);
    loop {
        let end = find_byte(bytes, start, b'\r');
        unified.push_str(&text[start..end]);
        match bytes[end..] {
            [] => return,
            [_, b'\n', ..] => dropped.push(unified.len() as u32 + 1),
            _ => unified.push('\n'),
        }
        start = end + 1;
    }
}
