//! Handles that depend on the way taken, which the IR has as arguments.
//!
//! A choice between elements of one array of resources becomes a choice between their indices, and a choice between
//! aggregates one for each part. A choice between different resources has no legal form.

use spirv::{Op, StorageClass};

use super::non_uniform::NonUniform;
use crate::ir::{Function, Inst, InstFlags, InstId, Kind, Module, Operand};
use crate::passes::edit::{Editor, definition};
use crate::passes::retype::type_at;
use crate::passes::structure::{Structure, arguments, is_edge_source};
use crate::passes::variables::path;
use crate::types::{Type, TypeId};

/// How a handle is had from a resource, but for the values of the indices.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Route {
    /// A global, or a parameter that points to one.
    pub(super) root: Operand,
    indices: usize,
    is_loaded: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Origin {
    Unassigned,
    One(Route),
    Several(Route, Route),
    Unknown,
}

impl Origin {
    fn with(self, other: Self) -> Self {
        match (self, other) {
            (Self::Unassigned, origin) | (origin, Self::Unassigned) => origin,
            (Self::One(one), Self::One(other)) if one != other => Self::Several(one, other),
            (Self::One(_), origin) | (Self::Unknown, origin @ Self::Several(..)) | (origin, _) => origin,
        }
    }
}

/// The arguments that hold handles, in sets of those that pass their values to each other.
pub(super) struct Choices {
    /// By instruction, the way to the member of its set that has the facts.
    leaders: Vec<usize>,
    origins: Vec<Origin>,
    is_non_uniform: Vec<bool>,
}

impl Choices {
    pub(super) fn of(module: &mut Module, function: &Function, structure: &Structure) -> Self {
        let (len, marks) = (function.insts.len(), NonUniform::of(function));
        let mut choices = Self {
            leaders: (0..len).collect(),
            origins: vec![Origin::Unassigned; len],
            is_non_uniform: vec![false; len],
        };
        for edge in &structure.edges {
            let passed = &function.operands_of(function.body[edge.from])[edge.first..];
            for (&argument, &value) in function.body[arguments(function, &function.body, edge.to)].iter().zip(passed) {
                if module.has_handles(function.insts[argument].ty) {
                    let set = choices.leader(argument);
                    choices.is_non_uniform[set] |= marks.has(value) || marks.has(Operand::Value(argument));
                    choices.add(module, function, set, without_copies(function, value));
                }
            }
        }
        choices
    }

    fn add(&mut self, module: &mut Module, function: &Function, set: usize, value: Operand) {
        let origin = match value {
            Operand::Value(other) if matches!(function.insts[other].kind, Kind::Argument) => {
                let other = self.leader(other);
                self.leaders[other] = set;
                self.is_non_uniform[set] |= self.is_non_uniform[other];
                self.origins[other]
            }
            Operand::Undefined(_) | Operand::Constant(_) => Origin::Unassigned,
            _ => trace(module, function, value).map_or(Origin::Unknown, |(route, _)| Origin::One(route)),
        };
        self.origins[set] = self.origins[set].with(origin);
    }

    fn leader(&mut self, argument: InstId) -> usize {
        let mut member = argument.index();
        while self.leaders[member] != member {
            self.leaders[member] = self.leaders[self.leaders[member]];
            member = self.leaders[member];
        }
        member
    }

    pub(super) fn origin(&mut self, argument: InstId) -> Origin {
        let set = self.leader(argument);
        self.origins[set]
    }
}

fn without_copies(function: &Function, mut value: Operand) -> Operand {
    while let Some((Op::CopyObject, &[source])) = definition(function, value) {
        value = source;
    }
    value
}

/// The route to `handle` with its indices, if it goes from a resource through nothing but arrays.
fn trace(module: &mut Module, function: &Function, handle: Operand) -> Option<(Route, Vec<Operand>)> {
    let handle = without_copies(function, handle);
    let loaded = if let Some((Op::Load, &[pointer])) = definition(function, handle) { Some(pointer) } else { None };
    let (root, indices) = path(function, loaded.unwrap_or(handle));
    if matches!(root, Operand::Value(id) if !matches!(function.insts[id].kind, Kind::Parameter(_))) {
        return None;
    }
    let pointer = module.type_of(function, root);
    let Type::Pointer(storage, mut ty) = module.types.get(pointer) else { return None };
    for _ in &indices {
        let Type::Array { element, .. } = module.types.get(ty) else { return None };
        ty = element;
    }
    let is_fixed = storage == StorageClass::UniformConstant || loaded.is_none();
    (is_fixed && !matches!(root, Operand::Undefined(_)))
        .then_some((Route { root, indices: indices.len(), is_loaded: loaded.is_some() }, indices))
}

/// What an argument is replaced by.
#[derive(Clone, Copy)]
enum Parts {
    None,
    Indices(Route),
    Members(u32),
}

/// Replaces the arguments that hold handles by simpler ones, and gives whether there were any that it could. Each
/// instruction that it adds takes one from `growth`.
pub(super) fn take_apart(module: &mut Module, function: &mut Function, growth: &mut usize) -> bool {
    let structure = Structure::of(module, function);
    let mut choices = Choices::of(module, function, &structure);
    let mut plan: Vec<Option<Parts>> = vec![None; function.insts.len()];
    for (position, &id) in function.body.iter().enumerate() {
        let Inst { kind: Kind::Argument, ty, .. } = function.insts[id] else { continue };
        plan[id.index()] = match choices.origin(id) {
            _ if !module.has_handles(ty) => None,
            Origin::Unassigned => Some(Parts::None),
            Origin::One(route) => Some(Parts::Indices(route)),
            _ => module.types.part_count(ty).and_then(|count| {
                let edges = structure.edges_into(structure.marker_of(position)).count();
                *growth = growth.checked_sub((edges + 1) * count as usize)?;
                Some(Parts::Members(count))
            }),
        };
        let set = choices.leader(id);
        if plan[id.index()].is_some() && choices.is_non_uniform[set] {
            function.insts[id].flags.insert(InstFlags::NON_UNIFORM);
        }
    }
    if plan.iter().all(Option::is_none) {
        return false;
    }
    let (editor, old) = Editor::begin(module, function);
    Splitter { editor, old: &old, structure: &structure, plan }.sweep();
    true
}

struct Splitter<'a> {
    editor: Editor<'a>,
    old: &'a [InstId],
    structure: &'a Structure,
    /// By instruction.
    plan: Vec<Option<Parts>>,
}

impl Splitter<'_> {
    fn sweep(mut self) {
        let mut position = 0;
        while position < self.old.len() {
            let id = self.old[position];
            match self.editor.visit(id).kind {
                // What a case is given has to be ready before the switch.
                Kind::Switch(_) => {
                    let mut case = position + 1;
                    while let Kind::Case(_) = self.editor.function.insts[self.old[case]].kind {
                        self.editor.visit(self.old[case]);
                        self.pass_parts(case);
                        case = self.structure.region_end(case);
                    }
                }
                Kind::Case(_) => {}
                kind if is_edge_source(kind) => self.pass_parts(position),
                _ => {}
            }
            self.editor.keep(id);
            position = self.receive_parts(position);
        }
    }

    fn pass_parts(&mut self, position: usize) {
        let (edges, before) = (self.structure.edges_from(position), self.editor.operands(self.old[position]).to_vec());
        let mut operands = before[..edges[0].first].to_vec();
        for edge in edges {
            let received = &self.old[arguments(self.editor.function, self.old, edge.to)];
            for (&argument, &value) in received.iter().zip(&before[edge.first..]) {
                match self.plan[argument.index()] {
                    None => operands.push(value),
                    Some(parts) => operands.extend(self.parts_of(value, parts, argument)),
                }
            }
        }
        self.editor.set_operands(self.old[position], &operands);
    }

    fn parts_of(&mut self, value: Operand, parts: Parts, argument: InstId) -> Vec<Operand> {
        let (editor, whole) = (&mut self.editor, value);
        match parts {
            Parts::None => Vec::new(),
            Parts::Indices(route) => match trace(editor.module, editor.function, value) {
                Some((_, indices)) => indices.into_iter().map(|index| as_uint(editor, index)).collect(),
                // An index that is undefined could be out of bounds.
                None => vec![Operand::Constant(editor.module.constants.u32(0)); route.indices],
            },
            Parts::Members(count) => {
                let ty = editor.function.insts[argument].ty;
                let extract = |at| {
                    editor.op(Op::CompositeExtract, editor.module.types.part(ty, at), &[whole, Operand::Literal(at)])
                };
                (0..count).map(extract).collect()
            }
        }
    }

    /// Adds the arguments that follow `marker`, puts together those that were taken apart, and gives the next position.
    fn receive_parts(&mut self, marker: usize) -> usize {
        let received = arguments(self.editor.function, self.old, marker);
        let mut split = Vec::new();
        for &argument in &self.old[received.clone()] {
            let Some(parts) = self.plan[argument.index()] else {
                self.editor.keep(argument);
                continue;
            };
            let editor = &mut self.editor;
            let Inst { ty, flags, .. } = editor.visit(argument);
            let types: Vec<TypeId> = match parts {
                Parts::None => Vec::new(),
                Parts::Indices(route) => vec![TypeId::U32; route.indices],
                Parts::Members(count) => (0..count).map(|at| editor.module.types.part(ty, at)).collect(),
            };
            let receive = |ty| {
                let flags = if editor.module.has_handles(ty) { flags } else { InstFlags::NONE };
                editor.add(Kind::Argument, ty, flags, &[])
            };
            split.push((argument, parts, types.into_iter().map(receive).collect()));
        }
        for (argument, parts, values) in split {
            let whole = self.put_together(argument, parts, values);
            self.editor.replace(argument, whole);
        }
        received.end
    }

    fn put_together(&mut self, argument: InstId, parts: Parts, mut values: Vec<Operand>) -> Operand {
        let editor = &mut self.editor;
        let Inst { ty, flags, .. } = editor.visit(argument);
        let route = match parts {
            Parts::None => return Operand::Undefined(ty),
            Parts::Members(_) => return editor.op(Op::CompositeConstruct, ty, &values),
            Parts::Indices(route) => route,
        };
        let root_type = editor.type_of(route.root);
        let Type::Pointer(storage, whole) = editor.module.types.get(root_type) else { return Operand::Undefined(ty) };
        let (mut pointer, part) = (route.root, type_at(editor.module, whole, &values));
        if !values.is_empty() {
            if flags.has(InstFlags::NON_UNIFORM) {
                for index in &mut values {
                    *index = editor.add(Kind::Op(Op::CopyObject), TypeId::U32, InstFlags::NON_UNIFORM, &[*index]);
                }
            }
            values.insert(0, route.root);
            let pointer_type = editor.module.types.intern(Type::Pointer(storage, part));
            pointer = editor.op(Op::AccessChain, pointer_type, &values);
        }
        if route.is_loaded {
            editor.add(Kind::Op(Op::Load), part, flags.only(InstFlags::RELAXED), &[pointer])
        } else {
            pointer
        }
    }
}

fn as_uint(editor: &mut Editor, index: Operand) -> Operand {
    match (editor.integer(index), editor.type_of(index)) {
        (Some(value), _) => Operand::Constant(editor.module.constants.u32(value as u32)),
        (None, TypeId::U32) => index,
        (None, TypeId::I32) => editor.op(Op::Bitcast, TypeId::U32, &[index]),
        (None, _) => editor.op(Op::UConvert, TypeId::U32, &[index]),
    }
}
