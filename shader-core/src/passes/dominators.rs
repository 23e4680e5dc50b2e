//! The dominator tree, grown as the sweep goes: structured control flow has no edge into code that is behind it.

use super::operand_map::grow_to_hold;
use crate::ir::{InstId, Operand};

/// A run of instructions without control flow.
pub(super) type Block = usize;

pub(super) struct Dominators {
    /// The immediate dominator and the depth of each block.
    blocks: Vec<(Block, usize)>,
    /// The current block, after all that dominate it.
    path: Vec<Block>,
    /// By instruction: its block plus one, or zero.
    definitions: Vec<u32>,
}

impl Dominators {
    pub(super) fn new() -> Self {
        Self { blocks: vec![(0, 0)], path: vec![0], definitions: Vec::new() }
    }

    #[inline(always)]
    pub(super) fn current(&self) -> Block {
        self.blocks.len() - 1
    }

    /// Whether `block` dominates the current one.
    #[inline]
    pub(super) fn dominates(&self, block: Block) -> bool {
        let (path, depth) = (self.path.as_slice(), self.blocks.as_slice()[block].1);
        depth < path.len() && path[depth] == block
    }

    /// The nearest block that dominates both `block` and the current one.
    pub(super) fn common_with(&self, mut block: Block) -> Block {
        while !self.dominates(block) {
            block = self.blocks[block].0;
        }
        block
    }

    /// Starts a block.
    pub(super) fn enter(&mut self, dominator: Block) {
        let (shared, depth) = (self.common_with(dominator), self.blocks[dominator].1 + 1);
        self.blocks.push((dominator, depth));
        self.path.resize(depth + 1, 0);
        let mut block = self.current();
        while block != shared {
            self.path[self.blocks[block].1] = block;
            block = self.blocks[block].0;
        }
    }

    #[inline]
    pub(super) fn define(&mut self, id: InstId) {
        grow_to_hold(&mut self.definitions, id.index());
        self.definitions.as_mut_slice()[id.index()] = self.current() as u32 + 1;
    }

    /// Whether the current block may use `value`.
    pub(super) fn is_available(&self, value: Operand) -> bool {
        let Operand::Value(id) = value else { return true };
        self.definitions.get(id.index()).is_some_and(|&block| block != 0 && self.dominates(block as usize - 1))
    }
}
