//! The nesting of a function's constructs and the edges between its regions, by position in its body.

use std::ops::Range;

use super::edit::integer;
use crate::ir::{Function, InstId, Kind, Module};

/// The construct that stands for the function itself.
pub(super) const ROOT: usize = 0;
const NO_EDGE: usize = usize::MAX;

#[derive(Clone, Copy, Debug)]
pub(super) struct Construct {
    /// Its `If`, `Loop` or `Switch`.
    pub(super) start: usize,
    pub(super) end: usize,
    pub(super) parent: usize,
    /// The loop that it is or lies in, else [`ROOT`].
    pub(super) innermost_loop: usize,
    /// The same for loops and switches.
    pub(super) breakable: usize,
}

/// A way to a marker. The operands of `from` for the marker's arguments begin at `first`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Edge {
    pub(super) from: usize,
    pub(super) to: usize,
    pub(super) first: usize,
    next_into: usize,
}

pub(super) struct Structure {
    /// In the order of their starts.
    pub(super) constructs: Vec<Construct>,
    /// The construct that each instruction lies directly in. Markers and their arguments belong to their own.
    pub(super) owner: Vec<usize>,
    /// The marker that closes the region of each instruction, or the region that a marker opens.
    pub(super) region_end: Vec<usize>,
    /// For each argument, its marker.
    pub(super) marker_of: Vec<usize>,
    /// In the order of their sources.
    pub(super) edges: Vec<Edge>,
    last_into: Vec<usize>,
}

impl Structure {
    pub(super) fn of(module: &Module, function: &Function) -> Self {
        let len = function.body.len();
        let root = Construct { start: 0, end: len, parent: ROOT, innermost_loop: ROOT, breakable: ROOT };
        let mut structure = Self {
            constructs: vec![root],
            owner: vec![ROOT; len],
            region_end: vec![len; len],
            marker_of: vec![0; len],
            edges: Vec::new(),
            last_into: vec![NO_EDGE; len],
        };
        structure.nest(function);
        if structure.constructs.len() > 1 {
            structure.connect(module, function);
        }
        structure
    }

    fn nest(&mut self, function: &Function) {
        let (mut open, mut marker) = (ROOT, 0);
        for (position, &id) in function.body.iter().enumerate() {
            let kind = function.insts[id].kind;
            if let Kind::If(_) | Kind::Loop(_) | Kind::Switch(_) = kind {
                let mut construct = Construct { start: position, parent: open, ..self.constructs[open] };
                open = self.constructs.len();
                match kind {
                    Kind::Loop(_) => (construct.innermost_loop, construct.breakable) = (open, open),
                    Kind::Switch(_) => construct.breakable = open,
                    _ => {}
                }
                self.constructs.push(construct);
            }
            if let Kind::Argument = kind {
                (self.owner[position], self.marker_of[position]) = (self.owner[marker], marker);
            } else {
                (self.owner[position], marker) = (open, position);
            }
            if let Kind::End = kind {
                self.constructs[open].end = position;
                open = self.constructs[open].parent;
            }
        }
    }

    fn connect(&mut self, module: &Module, function: &Function) {
        let mut closing = function.body.len();
        for (position, &id) in function.body.iter().enumerate().rev() {
            self.region_end[position] = closing;
            match function.insts[id].kind {
                Kind::End | Kind::Else | Kind::Case(_) | Kind::Continuing => closing = position,
                Kind::If(_) | Kind::Loop(_) | Kind::Switch(_) => {
                    closing = self.region_end[self.constructs[self.owner[position]].end];
                }
                _ => {}
            }
        }
        for (from, &id) in function.body.iter().enumerate() {
            let owner = self.constructs[self.owner[from]];
            let innermost_loop = self.constructs[owner.innermost_loop];
            match function.insts[id].kind {
                Kind::Loop(_) | Kind::Case(_) => self.add_edge(from, from, 0),
                Kind::Join => self.add_edge(from, owner.end, 0),
                Kind::FallThrough => self.add_edge(from, self.region_end[from], 0),
                Kind::Continue => self.add_edge(from, self.region_end[innermost_loop.start], 0),
                Kind::BreakLoop => self.add_edge(from, innermost_loop.end, 0),
                Kind::BreakSwitch => self.add_edge(from, self.constructs[owner.breakable].end, 0),
                Kind::Repeat => {
                    self.add_edge(from, owner.start, 1);
                    if integer(module, function.operands_of(id)[0]) != Some(1) {
                        self.add_edge(from, owner.end, 1 + arguments(function, &function.body, owner.start).len());
                    }
                }
                _ => {}
            }
        }
    }

    fn add_edge(&mut self, from: usize, to: usize, first: usize) {
        let next_into = std::mem::replace(&mut self.last_into[to], self.edges.len());
        self.edges.push(Edge { from, to, first, next_into });
    }

    /// The edges that lead to the marker at `position`, the last one first.
    pub(super) fn edges_into(&self, position: usize) -> impl Iterator<Item = Edge> {
        let first = self.edges.get(self.last_into[position]).copied();
        std::iter::successors(first, |edge| self.edges.get(edge.next_into).copied())
    }

    /// The edges that leave from `position`.
    pub(super) fn edges_from(&self, position: usize) -> &[Edge] {
        let rest = &self.edges[self.edges.partition_point(|edge| edge.from < position)..];
        &rest[..rest.iter().take_while(|edge| edge.from == position).count()]
    }
}

/// The positions of the arguments of the marker at `marker` in `body`.
pub(super) fn arguments(function: &Function, body: &[InstId], marker: usize) -> Range<usize> {
    let mut end = marker + 1;
    while end < body.len() && matches!(function.insts[body[end]].kind, Kind::Argument) {
        end += 1;
    }
    marker + 1..end
}

/// Whether instructions of this kind pass operands to arguments.
#[inline(always)]
pub(super) const fn is_edge_source(kind: Kind) -> bool {
    use Kind::*;
    matches!(kind, Loop(_) | Case(_) | Join | FallThrough | Continue | BreakLoop | BreakSwitch | Repeat)
}
