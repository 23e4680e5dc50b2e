//! Interned names, and name tables that rustc builds so that nothing is built at start-up.

use crate::arena::HashIndex;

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

/// The hash of the empty name. A lexer folds bytes in with [`hash_step`] as it scans them.
pub(crate) const HASH_START: u32 = 0x811c_9dc5;

#[inline(always)]
pub(crate) const fn hash_step(hash: u32, byte: u8) -> u32 {
    (hash ^ byte as u32).wrapping_mul(0x0100_0193)
}

const fn hash_name(name: &str) -> u32 {
    let (mut rest, mut hash) = (name.as_bytes(), HASH_START);
    while let [byte, tail @ ..] = rest {
        hash = hash_step(hash, *byte);
        rest = tail;
    }
    hash
}

#[derive(Clone, Copy)]
struct Entry {
    start: u32,
    end: u32,
    hash: u32,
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
    pub(crate) fn intern(&mut self, name: &str) -> Symbol {
        self.intern_hashed(name, hash_name(name))
    }

    #[inline]
    pub(crate) fn intern_hashed(&mut self, name: &str, hash: u32) -> Symbol {
        if let Some(symbol) = self.find_hashed(name, hash) {
            return symbol;
        }
        let (position, start) = (self.entries.len(), self.text.len() as u32);
        self.text.push_str(name);
        self.entries.push(Entry { start, end: self.text.len() as u32, hash });
        self.index.insert(hash, position);
        Symbol(position as u32)
    }

    /// The symbol of `name`, if it has been seen.
    pub(crate) fn find(&self, name: &str) -> Option<Symbol> {
        self.find_hashed(name, hash_name(name))
    }

    #[inline(always)]
    fn find_hashed(&self, name: &str, hash: u32) -> Option<Symbol> {
        let position = self.index.find(hash, |position| self.bytes(Symbol(position as u32)) == name.as_bytes())?;
        Some(Symbol(position as u32))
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

/// Static rows looked up by name. `SLOTS` is a power of two, about twice the number of rows.
pub(crate) struct NameTable<T: 'static, const SLOTS: usize> {
    pub(crate) rows: &'static [(&'static str, T)],
    /// A row's position plus one; zero when free.
    slots: [u16; SLOTS],
}

impl<T, const SLOTS: usize> NameTable<T, SLOTS> {
    /// Of several rows with one name, lookups find the first.
    pub(crate) const fn new(rows: &'static [(&'static str, T)]) -> Self {
        assert!(SLOTS.is_power_of_two() && rows.len() * 4 <= SLOTS * 3, "the table needs more slots");
        let (mut slots, mut row) = ([0; SLOTS], 0);
        while row < rows.len() {
            let mut at = hash_name(rows[row].0) as usize % SLOTS;
            while slots[at] != 0 {
                at = (at + 1) % SLOTS;
            }
            row += 1;
            slots[at] = row as u16;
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
        Some(&self.rows[self.probe(name.as_bytes(), hash_name(name))?])
    }

    /// The position in [`Self::rows`] of the first row called `symbol`.
    #[inline]
    pub(crate) fn position(&self, names: &Names, symbol: Symbol) -> Option<usize> {
        self.probe(names.bytes(symbol), names.entries.as_slice()[symbol.index()].hash)
    }

    fn probe(&self, name: &[u8], hash: u32) -> Option<usize> {
        let mut at = hash as usize % SLOTS;
        while self.slots[at] != 0 {
            let row = self.slots[at] as usize - 1;
            if self.rows[row].0.as_bytes() == name {
                return Some(row);
            }
            at = (at + 1) % SLOTS;
        }
        None
    }
}
