//! Carries `NonUniform` from what the source marks to the descriptors that it selects.
//!
//! Vulkan looks for the decoration on the very operand that an access uses. The mark may be far from there: before
//! some arithmetic, in a variable, or in a caller. So it is followed through a graph of all that values flow into.

use spirv::{Op, StorageClass};

use super::heap::heap_root;
use crate::ir::{Function, InstFlags, InstId, Kind, Module, Operand};
use crate::types::{Type, TypeId, Types};

/// A global, the result of a function, or an instruction. That of a variable or pointer stands for its contents too.
type Node = usize;

struct Graph {
    /// The node of each function's result, which those of its instructions follow.
    bases: Vec<Node>,
    /// For each node, its first edge plus one.
    first_edges: Vec<usize>,
    /// Where each edge leads, and the next from the same node plus one.
    edges: Vec<(Node, usize)>,
}

pub(super) fn spread(module: &mut Module) {
    let (mut bases, mut count) = (Vec::new(), module.globals.len());
    for function in module.functions.items() {
        bases.push(count);
        count += 1 + function.insts.len();
    }
    let mut graph = Graph { bases, first_edges: vec![0; count], edges: Vec::new() };
    let mut pending = Vec::new();
    for (position, function) in module.functions.items().iter().enumerate() {
        let base = graph.bases[position];
        graph.add_instructions(module, function, base);
        graph.add_arguments(function, base);
        let marked = function.body.iter().filter(|&&at| function.insts[at].flags.has(InstFlags::NON_UNIFORM));
        pending.extend(marked.map(|&at| node(base, at)));
    }
    let mut is_reached = vec![false; count];
    while let Some(node) = pending.pop() {
        let mut edge = if std::mem::replace(&mut is_reached[node], true) { 0 } else { graph.first_edges[node] };
        while edge != 0 {
            pending.push(graph.edges[edge - 1].0);
            edge = graph.edges[edge - 1].1;
        }
    }
    for (function, &base) in module.functions.items_mut().iter_mut().zip(&graph.bases) {
        for &at in &function.body {
            if is_reached[node(base, at)] && is_descriptor(&module.types, function.insts[at].ty) {
                function.insts[at].flags.insert(InstFlags::NON_UNIFORM);
            }
        }
    }
}

fn node(base: Node, at: InstId) -> Node {
    base + 1 + at.index()
}

fn node_of(base: Node, operand: Operand) -> Option<Node> {
    match operand {
        Operand::Value(at) => Some(node(base, at)),
        Operand::Global(global) => Some(global.index()),
        _ => None,
    }
}

/// Whether it is a descriptor, or a pointer to or into one.
fn is_descriptor(types: &Types, ty: TypeId) -> bool {
    use StorageClass::*;
    match types.get(ty) {
        Type::Pointer(storage, _) => matches!(storage, UniformConstant | Uniform | StorageBuffer | Image),
        ty => matches!(ty, Type::Image(_) | Type::Sampler { .. } | Type::SampledImage(_) | Type::AccelerationStructure),
    }
}

impl Graph {
    fn connect(&mut self, from: Option<Node>, to: Option<Node>) {
        if let (Some(from), Some(to)) = (from, to) {
            self.edges.push((to, self.first_edges[from]));
            self.first_edges[from] = self.edges.len();
        }
    }

    fn add_instructions(&mut self, module: &Module, function: &Function, base: Node) {
        for &at in &function.body {
            let (inst, mut operands) = (&function.insts[at], function.operands_of(at));
            let mut to = Some(node(base, at));
            match (inst.kind, operands) {
                (Kind::Op(Op::Store), &[pointer, value, ..]) => {
                    self.connect(
                        node_of(base, value),
                        private_root(module, function, pointer).and_then(|root| node_of(base, root)),
                    );
                    continue;
                }
                // Accesses to a heap may always differ.
                _ if heap_root(module, function, at).is_some() => continue,
                // Only the index into an array of descriptors selects one.
                (Kind::Op(Op::AccessChain), &[root, ..]) if is_descriptor(&module.types, inst.ty) => {
                    let is_array = matches!(root, Operand::Global(global) if matches!(module.types.get(module.globals[global].ty), Type::Array { .. }));
                    operands = &operands[..operands.len().min(1 + is_array as usize)];
                }
                (Kind::Op(Op::ImageTexelPointer), _) => operands = &operands[..1],
                (
                    Kind::Op(
                        Op::GroupNonUniformBroadcastFirst
                        | Op::GroupNonUniformBroadcast
                        | Op::SubgroupFirstInvocationKHR,
                    ),
                    _,
                ) => continue,
                (Kind::Call(callee), _) => {
                    let callee_base = self.bases[callee.index()];
                    for (&argument, &parameter) in operands.iter().zip(&module.functions[callee].body) {
                        self.connect(node_of(base, argument), Some(node(callee_base, parameter)));
                    }
                    self.connect(Some(callee_base), to);
                    continue;
                }
                (Kind::Return, _) => to = Some(base),
                _ => {}
            }
            for &operand in operands {
                self.connect(node_of(base, operand), to);
            }
        }
    }

    /// Connects the operands of jumps to the arguments that receive them.
    fn add_arguments(&mut self, function: &Function, base: Node) {
        /// The jumps that wait for the `End` of a construct, and for its `Continuing` or next `Case`.
        #[derive(Default)]
        struct Open<'a> {
            start: usize,
            to_end: Vec<&'a [Operand]>,
            to_next: Vec<&'a [Operand]>,
        }
        let is_argument = |at: &&InstId| matches!(function.insts[**at].kind, Kind::Argument);
        let arguments = |marker: usize| function.body[marker + 1..].iter().take_while(is_argument);
        let mut deliver = |marker: usize, operands: &[Operand]| {
            for (&argument, &operand) in arguments(marker).zip(operands) {
                self.connect(node_of(base, operand), Some(node(base, argument)));
            }
        };
        let mut open: Vec<Open> = Vec::new();
        for (position, &at) in function.body.iter().enumerate() {
            let (kind, operands) = (function.insts[at].kind, function.operands_of(at));
            if matches!(kind, Kind::If(_) | Kind::Switch(_) | Kind::Loop(_)) {
                deliver(position, operands);
                open.push(Open { start: position, ..Open::default() });
                continue;
            }
            let is_meant = |construct: &&mut Open| match (kind, function.insts[function.body[construct.start]].kind) {
                (Kind::Continue | Kind::BreakLoop, opener) => matches!(opener, Kind::Loop(_)),
                (Kind::BreakSwitch | Kind::FallThrough, opener) => matches!(opener, Kind::Switch(_)),
                _ => true,
            };
            let Some(construct) = open.iter_mut().rfind(is_meant) else { continue };
            match kind {
                Kind::Join | Kind::BreakLoop | Kind::BreakSwitch => construct.to_end.push(operands),
                Kind::Continue | Kind::FallThrough => construct.to_next.push(operands),
                Kind::Continuing | Kind::Case(_) => {
                    construct.to_next.drain(..).chain([operands]).for_each(|values| deliver(position, values))
                }
                Kind::Repeat => {
                    let (again, after) = operands[1..].split_at(arguments(construct.start).count());
                    deliver(construct.start, again);
                    construct.to_end.push(after);
                }
                Kind::End => {
                    open.pop().into_iter().flat_map(|closed| closed.to_end).for_each(|values| deliver(position, values))
                }
                _ => {}
            }
        }
    }
}

/// The variable that `pointer` leads into, if no other invocation can see it.
fn private_root(module: &Module, function: &Function, mut pointer: Operand) -> Option<Operand> {
    while let Operand::Value(at) = pointer {
        match function.insts[at].kind {
            Kind::Op(Op::AccessChain) => pointer = function.operands_of(at)[0],
            Kind::Variable(_) => return Some(pointer),
            _ => return None,
        }
    }
    matches!(pointer, Operand::Global(global) if module.globals[global].storage == StorageClass::Private)
        .then_some(pointer)
}
