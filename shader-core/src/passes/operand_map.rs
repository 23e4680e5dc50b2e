//! What a sweep notes about operands.

use rustc_hash::FxHashMap;

use crate::ir::Operand;

/// A map that finds values by their number. A sweep meets them nearly in order, where hashing would scatter them and
/// miss the processor's cache in a long function.
pub(super) struct OperandMap<T> {
    /// By instruction: the position in `of_values` plus one, or zero.
    slots: Vec<u32>,
    of_values: Vec<T>,
    of_others: FxHashMap<Operand, T>,
}

impl<T> Default for OperandMap<T> {
    fn default() -> Self {
        Self { slots: Vec::new(), of_values: Vec::new(), of_others: FxHashMap::default() }
    }
}

impl<T: Copy> OperandMap<T> {
    pub(super) fn get(&self, key: Operand) -> Option<T> {
        let Operand::Value(id) = key else { return self.of_others.get(&key).copied() };
        let slots = self.slots.as_slice();
        if id.index() >= slots.len() || slots[id.index()] == 0 {
            return None;
        }
        Some(self.of_values.as_slice()[slots[id.index()] as usize - 1])
    }

    pub(super) fn insert(&mut self, key: Operand, item: T) {
        let Operand::Value(id) = key else {
            self.of_others.insert(key, item);
            return;
        };
        grow_to_hold(&mut self.slots, id.index());
        match &mut self.slots.as_mut_slice()[id.index()] {
            slot @ 0 => {
                self.of_values.push(item);
                *slot = self.of_values.len() as u32;
            }
            slot => self.of_values.as_mut_slice()[*slot as usize - 1] = item,
        }
    }
}

/// Adds zeros until `slots` has `index`, in steps that are few and still touch little memory that is never used.
#[inline(always)]
pub(super) fn grow_to_hold(slots: &mut Vec<u32>, index: usize) {
    const STEP: [u32; 256] = [0; 256];
    while slots.len() <= index {
        slots.extend_from_slice(&STEP);
    }
}
