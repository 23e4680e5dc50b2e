//! A run of instructions as words.

use spirv::Op;

use super::limits;

/// It keeps its own length, as indexing a slice is built in, where pushing onto a `Vec` is several calls in an
/// unoptimised build.
#[derive(Default)]
pub(super) struct Section {
    /// Those from `len` on are spare.
    pub(super) words: Box<[u32]>,
    pub(super) len: usize,
    /// The words of the longest instruction that was not of a fixed size.
    pub(super) longest: usize,
}

impl Section {
    pub(super) fn with_capacity(words: usize) -> Self {
        Self { words: vec![0; words].into_boxed_slice(), len: 0, longest: 0 }
    }

    pub(super) fn into_words(self) -> Vec<u32> {
        let mut words = self.words.into_vec();
        words.truncate(self.len);
        words
    }

    #[inline(always)]
    pub(super) fn reserve(&mut self, more: usize) {
        if self.len + more > self.words.len() {
            self.grow(more);
        }
    }

    #[cold]
    fn grow(&mut self, more: usize) {
        let mut larger = Self::with_capacity(self.len * 2 + more + 32);
        larger.append(self);
        *self = larger;
    }

    #[inline(always)]
    pub(super) fn push(&mut self, word: u32) {
        self.reserve(1);
        self.words[self.len] = word;
        self.len += 1;
    }

    #[inline]
    pub(super) fn extend(&mut self, mut words: &[u32]) {
        self.reserve(words.len());
        while let [word, rest @ ..] = words {
            self.words[self.len] = *word;
            (self.len, words) = (self.len + 1, rest);
        }
    }

    /// Pushes a literal string with its terminator and padding. It ends at the first zero byte, as for a reader.
    pub(super) fn push_text(&mut self, mut text: &[u8]) {
        while let &[a @ 1..=255, b @ 1..=255, c @ 1..=255, d @ 1..=255, ref rest @ ..] = text {
            self.push(a as u32 | (b as u32) << 8 | (c as u32) << 16 | (d as u32) << 24);
            text = rest;
        }
        self.push(match *text {
            [a @ 1..=255, b @ 1..=255, c, ..] => a as u32 | (b as u32) << 8 | (c as u32) << 16,
            [a @ 1..=255, b, ..] => a as u32 | (b as u32) << 8,
            [a, ..] => a as u32,
            [] => 0,
        });
    }

    #[inline]
    pub(super) fn put(&mut self, op: Op, operands: &[u32]) {
        self.push((operands.len() as u32 + 1) << 16 | op as u32);
        self.extend(operands);
    }

    /// An instruction whose operands come in two parts.
    pub(super) fn put_list(&mut self, opcode: u32, first: &[u32], rest: &[u32]) {
        let start = self.begin(opcode, first);
        self.extend(rest);
        self.end(start);
    }

    /// An instruction whose last operand is a string.
    pub(super) fn put_text(&mut self, op: Op, operands: &[u32], text: &[u8]) {
        let start = self.begin(op as u32, operands);
        self.push_text(text);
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
        let start = self.len;
        self.push(opcode);
        self.extend(operands);
        start
    }

    /// Tells how many words the instruction has.
    #[inline(always)]
    pub(super) fn end(&mut self, start: usize) -> usize {
        let length = self.len - start;
        self.words[start] |= (length as u32) << 16;
        if length > self.longest {
            self.longest = length;
        }
        length
    }

    pub(super) fn append(&mut self, other: &Self) {
        if other.len != 0 {
            self.reserve(other.len);
            self.words[self.len..self.len + other.len].copy_from_slice(&other.words[..other.len]);
            self.len += other.len;
        }
        if other.longest > self.longest {
            self.longest = other.longest;
        }
    }
}
