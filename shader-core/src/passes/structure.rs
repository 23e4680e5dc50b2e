//! The nesting of a function's constructs and the edges between its regions, by position in its body.

use std::ops::Range;

use super::edit::integer;
use crate::ir::{Function, InstId, Kind, Module};

/// The construct that stands for the function itself.
pub(super) const ROOT: usize = 0;
const NO_EDGE: u32 = u32::MAX;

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
    next_into: u32,
}

pub(super) struct Structure {
    /// In the order of their starts.
    pub(super) constructs: Vec<Construct>,
    /// In the order of their sources.
    pub(super) edges: Vec<Edge>,
    /// By position.
    places: Vec<Place>,
}

#[derive(Clone, Copy)]
struct Place {
    owner: u32,
    region_end: u32,
    /// For an argument, its marker. For the source of edges, the first of them.
    link: u32,
    last_into: u32,
}

impl Structure {
    pub(super) fn of(module: &Module, function: &Function) -> Self {
        let len = function.body.len();
        let root = Construct { start: 0, end: len, parent: ROOT, innermost_loop: ROOT, breakable: ROOT };
        let mut structure = Self { constructs: vec![root], edges: Vec::new(), places: Vec::with_capacity(len) };
        structure.nest(function);
        if structure.constructs.len() > 1 {
            structure.connect(module, function);
        }
        structure
    }

    fn nest(&mut self, function: &Function) {
        let (mut open, mut marker, region_end) = (ROOT, 0, function.body.len() as u32);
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
            let (owner, link) = if let Kind::Argument = kind {
                (self.owner(marker), marker)
            } else {
                marker = position;
                (open, 0)
            };
            self.places.push(Place { owner: owner as u32, region_end, link: link as u32, last_into: NO_EDGE });
            if let Kind::End = kind {
                self.constructs[open].end = position;
                open = self.constructs[open].parent;
            }
        }
    }

    fn connect(&mut self, module: &Module, function: &Function) {
        let mut closing = function.body.len();
        for (position, &id) in function.body.iter().enumerate().rev() {
            self.places.as_mut_slice()[position].region_end = closing as u32;
            match function.insts[id].kind {
                Kind::End | Kind::Else | Kind::Case(_) | Kind::Continuing => closing = position,
                Kind::If(_) | Kind::Loop(_) | Kind::Switch(_) => {
                    closing = self.region_end(self.constructs[self.owner(position)].end);
                }
                _ => {}
            }
        }
        for (from, &id) in function.body.iter().enumerate() {
            let kind = function.insts[id].kind;
            if !is_edge_source(kind) {
                continue;
            }
            self.places[from].link = self.edges.len() as u32;
            let owner = self.constructs[self.owner(from)];
            let innermost_loop = self.constructs[owner.innermost_loop];
            match kind {
                Kind::Loop(_) | Kind::Case(_) => self.add_edge(from, from, 0),
                Kind::Join => self.add_edge(from, owner.end, 0),
                Kind::FallThrough => self.add_edge(from, self.region_end(from), 0),
                Kind::Continue => self.add_edge(from, self.region_end(innermost_loop.start), 0),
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
        let next_into = std::mem::replace(&mut self.places[to].last_into, self.edges.len() as u32);
        self.edges.push(Edge { from, to, first, next_into });
    }

    /// The construct that an instruction lies directly in. Markers and their arguments belong to their own.
    #[inline(always)]
    pub(super) fn owner(&self, position: usize) -> usize {
        self.places.as_slice()[position].owner as usize
    }

    /// The marker that closes the region of an instruction, or the region that a marker opens.
    #[inline(always)]
    pub(super) fn region_end(&self, position: usize) -> usize {
        self.places.as_slice()[position].region_end as usize
    }

    pub(super) fn marker_of(&self, argument: usize) -> usize {
        self.places.as_slice()[argument].link as usize
    }

    /// The edges that lead to the marker at `position`, the last one first.
    pub(super) fn edges_into(&self, position: usize) -> impl Iterator<Item = Edge> {
        let first = self.edges.get(self.places[position].last_into as usize).copied();
        std::iter::successors(first, |edge| self.edges.get(edge.next_into as usize).copied())
    }

    /// The edges that leave from `position`.
    pub(super) fn edges_from(&self, position: usize) -> &[Edge] {
        let rest = self.edges.get(self.places[position].link as usize..).unwrap_or_default();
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
