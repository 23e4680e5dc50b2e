//! The hash table behind interning and the other lookups on hot paths.

/// Maps hashes to positions in some other collection, which holds the keys.
///
/// Unoptimised, as Cargo builds macros, this is several times as fast as `HashMap`.
#[derive(Clone, Debug)]
pub(crate) struct HashIndex {
    /// The hash in the high half and the position plus one in the low half; zero when free.
    slots: Vec<u64>,
    len: usize,
}

impl HashIndex {
    pub(crate) fn with_capacity(items: usize) -> Self {
        Self { slots: vec![0; (items * 2).next_power_of_two().max(2)], len: 0 }
    }

    /// The position recorded under `hash` for which `is_key` holds.
    #[inline(always)]
    pub(crate) fn find(&self, hash: u32, mut is_key: impl FnMut(usize) -> bool) -> Option<usize> {
        let slots = self.slots.as_slice();
        let mut at = hash as usize;
        loop {
            at &= slots.len() - 1;
            let slot = slots[at];
            if slot == 0 {
                return None;
            }
            if (slot >> 32) as u32 == hash && is_key(slot as u32 as usize - 1) {
                return Some(slot as u32 as usize - 1);
            }
            at += 1;
        }
    }

    #[inline]
    pub(crate) fn insert(&mut self, hash: u32, position: usize) {
        self.len += 1;
        if self.len * 2 > self.slots.len() {
            self.resize(self.slots.len() * 4);
        }
        self.place((hash as u64) << 32 | (position as u64 + 1));
    }

    /// Makes room for this many more.
    pub(crate) fn reserve(&mut self, items: usize) {
        let slots = ((self.len + items) * 2).next_power_of_two();
        if slots > self.slots.len() {
            self.resize(slots);
        }
    }

    #[cold]
    fn resize(&mut self, slots: usize) {
        let old = std::mem::replace(&mut self.slots, vec![0; slots]);
        let mut rest = old.as_slice();
        while let &[slot, ref tail @ ..] = rest {
            if slot != 0 {
                self.place(slot);
            }
            rest = tail;
        }
    }

    #[inline(always)]
    fn place(&mut self, slot: u64) {
        let slots = self.slots.as_mut_slice();
        let mut at = (slot >> 32) as usize & (slots.len() - 1);
        while slots[at] != 0 {
            at = (at + 1) & (slots.len() - 1);
        }
        slots[at] = slot;
    }
}

/// Folds `value` into a running hash for a [`HashIndex`].
#[inline(always)]
pub(crate) const fn mix(hash: u32, value: u64) -> u32 {
    let folded = (value ^ (value >> 32)) as u32 as u64 | (hash as u64) << 32;
    let product = folded.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    ((product ^ (product >> 29)).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 32) as u32
}
