//! Interned names, and name tables that rustc builds so that nothing is built at start-up.

use crate::hash_index::HashIndex;

/// An interned string. Its number depends on what was read before, so no output may depend on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Symbol(u32);

impl Symbol {
    /// The empty string, which stands for "no name".
    pub(crate) const EMPTY: Self = Self(0);

    /// Symbols are dense, so a vector serves as a map from them.
    #[inline(always)]
    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }
}

/// The key of the empty name. A lexer folds bytes in with [`key_step`] as it scans them.
pub(crate) const KEY_START: u64 = 1;
/// Up to this many bytes a key loses nothing, so names of one length are equal if their keys are.
const EXACT_KEY_BYTES: usize = 7;

#[inline(always)]
pub(crate) const fn key_step(key: u64, byte: u8) -> u64 {
    key.wrapping_mul(257) ^ byte as u64
}

pub(crate) const fn key_of(name: &str) -> u64 {
    let (mut rest, mut key) = (name.as_bytes(), KEY_START);
    while let [byte, tail @ ..] = rest {
        key = key_step(key, *byte);
        rest = tail;
    }
    key
}

#[inline(always)]
const fn hash_of(key: u64) -> u32 {
    ((key ^ key >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as u32
}

#[derive(Clone, Copy)]
struct Entry {
    start: u32,
    end: u32,
    key: u64,
}

/// The strings behind [`Symbol`]s.
pub(crate) struct Names {
    text: String,
    entries: Vec<Entry>,
    index: HashIndex,
}

impl Default for Names {
    fn default() -> Self {
        let mut names = Self {
            text: String::with_capacity(1000),
            entries: Vec::with_capacity(128),
            index: HashIndex::with_capacity(128),
        };
        names.intern("");
        names
    }
}

impl Names {
    /// Makes room for the names that this many bytes of source are likely to bring.
    pub(crate) fn expect_source(&mut self, bytes: usize) {
        let names = (bytes / 64).min(4096);
        self.text.reserve(names * 10);
        self.entries.reserve(names);
        self.index.reserve(names);
    }

    pub(crate) fn intern(&mut self, name: &str) -> Symbol {
        self.intern_keyed(name, 0, name.len(), key_of(name))
    }

    /// Interns the part of `text` from `start` to `end`, whose key is known.
    #[inline(always)]
    pub(crate) fn intern_keyed(&mut self, text: &str, start: usize, end: usize, key: u64) -> Symbol {
        match self.find_keyed(text, start, end, key) {
            Some(symbol) => symbol,
            None => self.add(&text[start..end], key),
        }
    }

    #[inline(never)]
    fn add(&mut self, name: &str, key: u64) -> Symbol {
        let (position, start) = (self.entries.len(), self.text.len() as u32);
        self.text.push_str(name);
        self.entries.push(Entry { start, end: self.text.len() as u32, key });
        self.index.insert(hash_of(key), position);
        Symbol(position as u32)
    }

    /// The symbol of `name`, if it has been seen.
    pub(crate) fn find(&self, name: &str) -> Option<Symbol> {
        self.find_keyed(name, 0, name.len(), key_of(name))
    }

    #[inline(always)]
    fn find_keyed(&self, text: &str, start: usize, end: usize, key: u64) -> Option<Symbol> {
        let is_name = |position: usize| {
            let entry = self.entries.as_slice()[position];
            entry.key == key
                && (entry.end - entry.start) as usize == end - start
                && (end - start <= EXACT_KEY_BYTES
                    || self.bytes(Symbol(position as u32)) == &text.as_bytes()[start..end])
        };
        Some(Symbol(self.index.find(hash_of(key), is_name)? as u32))
    }

    pub(crate) fn text(&self, symbol: Symbol) -> &str {
        let entry = self.entries[symbol.index()];
        &self.text[entry.start as usize..entry.end as usize]
    }

    #[inline(always)]
    pub(crate) fn bytes(&self, symbol: Symbol) -> &[u8] {
        let entry = self.entries.as_slice()[symbol.index()];
        &self.text.as_bytes()[entry.start as usize..entry.end as usize]
    }

    /// One more than the greatest [`Symbol::index`].
    pub(crate) fn len(&self) -> usize {
        self.entries.len()
    }
}

const ROW_BITS: u32 = 0xffff;

/// Static rows looked up by name. `SLOTS` is a power of two, about twice the number of rows.
pub(crate) struct NameTable<T: 'static, const SLOTS: usize> {
    pub(crate) rows: &'static [(&'static str, T)],
    /// A row's position plus one, under the high half of its hash, which spares a look at most rows; zero when free.
    slots: [u32; SLOTS],
}

impl<T, const SLOTS: usize> NameTable<T, SLOTS> {
    /// Of several rows with one name, lookups find the first.
    pub(crate) const fn new(rows: &'static [(&'static str, T)]) -> Self {
        assert!(SLOTS.is_power_of_two() && rows.len() * 4 <= SLOTS * 3, "the table needs more slots");
        let (mut slots, mut row) = ([0; SLOTS], 0);
        while row < rows.len() {
            let hash = hash_of(key_of(rows[row].0));
            let mut at = hash as usize % SLOTS;
            while slots[at] != 0 {
                at = (at + 1) % SLOTS;
            }
            row += 1;
            slots[at] = hash & !ROW_BITS | row as u32;
        }
        Self { rows, slots }
    }

    #[inline]
    pub(crate) fn get(&self, names: &Names, symbol: Symbol) -> Option<&'static T> {
        Some(&self.rows[self.position(names, symbol)?].1)
    }

    pub(crate) fn get_str(&self, name: &str) -> Option<&'static T> {
        Some(&self.row_str(name)?.1)
    }

    pub(crate) fn row_str(&self, name: &str) -> Option<&'static (&'static str, T)> {
        Some(&self.rows[self.probe(name.as_bytes(), key_of(name))?])
    }

    /// The position in [`Self::rows`] of the first row called `symbol`.
    #[inline]
    pub(crate) fn position(&self, names: &Names, symbol: Symbol) -> Option<usize> {
        self.probe(names.bytes(symbol), names.entries.as_slice()[symbol.index()].key)
    }

    fn probe(&self, name: &[u8], key: u64) -> Option<usize> {
        let hash = hash_of(key);
        let mut at = hash as usize % SLOTS;
        while self.slots[at] != 0 {
            let row = (self.slots[at] & ROW_BITS) as usize - 1;
            if self.slots[at] ^ hash <= ROW_BITS && self.rows[row].0.as_bytes() == name {
                return Some(row);
            }
            at = (at + 1) % SLOTS;
        }
        None
    }
}
