//! A run of instructions as words.

use spirv::Op;

use super::limits;

#[derive(Default)]
pub(super) struct Section {
    pub(super) words: Vec<u32>,
    /// The words of the longest instruction that was not of a fixed size.
    pub(super) longest: usize,
}

impl Section {
    pub(super) fn with_capacity(words: usize) -> Self {
        Self { words: Vec::with_capacity(words), longest: 0 }
    }

    #[inline]
    pub(super) fn put(&mut self, op: Op, operands: &[u32]) {
        self.words.push((operands.len() as u32 + 1) << 16 | op as u32);
        self.words.extend_from_slice(operands);
    }

    /// An instruction whose operands come in two parts.
    pub(super) fn put_list(&mut self, opcode: u32, first: &[u32], rest: &[u32]) {
        let start = self.begin(opcode, first);
        self.words.extend_from_slice(rest);
        self.end(start);
    }

    /// An instruction whose last operand is a string.
    pub(super) fn put_text(&mut self, op: Op, operands: &[u32], text: &[u8]) {
        let start = self.begin(op as u32, operands);
        push_text(&mut self.words, text);
        self.end(start);
    }

    /// Like [`Self::put_text`], for a name that the module can do without.
    pub(super) fn put_name(&mut self, op: Op, operands: &[u32], name: &[u8]) {
        if !name.is_empty() && name.len() <= limits::STRING_BYTES.most {
            self.put_text(op, operands, name);
        }
    }

    /// Starts an instruction whose other operands are pushed until [`Self::end`].
    #[inline(always)]
    pub(super) fn begin(&mut self, opcode: u32, operands: &[u32]) -> usize {
        let start = self.words.len();
        self.words.push(opcode);
        self.words.extend_from_slice(operands);
        start
    }

    /// Tells how many words the instruction has.
    #[inline(always)]
    pub(super) fn end(&mut self, start: usize) -> usize {
        let words = self.words.as_mut_slice();
        let length = words.len() - start;
        words[start] |= (length as u32) << 16;
        if length > self.longest {
            self.longest = length;
        }
        length
    }

    pub(super) fn append(&mut self, other: &Self) {
        self.words.extend_from_slice(&other.words);
        if other.longest > self.longest {
            self.longest = other.longest;
        }
    }
}

/// Pushes a literal string with its terminator and padding. It ends at the first zero byte, as it would for a reader.
pub(super) fn push_text(words: &mut Vec<u32>, mut text: &[u8]) {
    while let &[a @ 1..=255, b @ 1..=255, c @ 1..=255, d @ 1..=255, ref rest @ ..] = text {
        words.push(a as u32 | (b as u32) << 8 | (c as u32) << 16 | (d as u32) << 24);
        text = rest;
    }
    let (mut last, mut shift) = (0, 0);
    while let &[byte @ 1..=255, ref rest @ ..] = text {
        last |= (byte as u32) << shift;
        (text, shift) = (rest, shift + 8);
    }
    words.push(last);
}
