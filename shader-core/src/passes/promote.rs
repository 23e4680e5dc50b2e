//! Promotion to SSA: loads and stores of variables become values, and arguments where paths meet.
//!
//! Each construct gets arguments for the variables that are stored in it and read later, which takes no dominance
//! analysis. Those that turn out to bring the same value along every edge are for `simplify` to remove.

use spirv::Op;

use super::edit::{Editor, fixed_index};
use super::structure::{ROOT, Structure, arguments, is_edge_source};
use super::variables::{Uses, Variable, Variables, Which, path};
use crate::ir::{Function, Inst, InstFlags, InstId, Kind, Module, Operand};
use crate::types::TypeId;

/// An `OpPhi` takes two words for each edge, and an instruction has at most 65,535.
const MAX_EDGES: usize = 30_000;

pub(super) fn run(module: &mut Module, function: &mut Function, which: Which) -> bool {
    let variables = Variables::of(module, function, which);
    if !variables.all.iter().any(is_promotable) {
        return false;
    }
    let structure = Structure::of(module, function);
    let mut plan = Plan::new(function, &structure, &variables);
    plan.leave_costly_variables(&structure, &variables);
    if !plan.promoted.contains(&true) {
        return false;
    }
    let values = variables.all.iter().map(|variable| Operand::Undefined(variable.ty)).collect();
    let (editor, old) = Editor::begin(module, function);
    Promoter { editor, structure: &structure, variables: &variables, plan: &plan, values, on_entry: Vec::new() }
        .sweep(&old);
    true
}

fn is_promotable(variable: &Variable) -> bool {
    // Inserting into a large aggregate would copy it.
    let is_stored_whole = variable.ty.shape().is_some() || !variable.uses.has(Uses::PART_STORED);
    is_stored_whole && !variable.uses.has(Uses::ESCAPES.with(Uses::PART_ESCAPES).with(Uses::DYNAMIC_PATH))
}

/// Positions in the body that bound the life of a variable.
#[derive(Clone, Copy, Default)]
struct Life {
    /// No value from before this is ever read, nor is any after the region of this.
    start: usize,
    /// Nothing is read after this, even by going round a loop.
    end: usize,
}

struct Plan {
    promoted: Vec<bool>,
    lives: Vec<Life>,
    /// For each construct, the variables from outside it that it stores.
    stored: Vec<Vec<usize>>,
}

impl Plan {
    fn new(function: &Function, structure: &Structure, variables: &Variables) -> Self {
        let mut plan = Self {
            promoted: variables.all.iter().map(is_promotable).collect(),
            lives: lives(function, structure, variables),
            stored: vec![Vec::new(); structure.constructs.len()],
        };
        let mut budget = 16 * function.body.len() + (1 << 16);
        let mut last_stores = vec![0; variables.all.len()];
        for (position, &id) in function.body.iter().enumerate() {
            let Kind::Op(Op::Store) = function.insts[id].kind else { continue };
            let Some(root) = variables.root(function.operands_of(id)[0]) else { continue };
            let (life, mut open) = (plan.lives[root], structure.owner(position));
            // The constructs around the store before this one already have the variable.
            let outermost = life.start.max(std::mem::replace(&mut last_stores[root], position));
            while plan.promoted[root] && open != ROOT && structure.constructs[open].start >= outermost {
                if life.end > structure.constructs[open].start {
                    plan.stored[open].push(root);
                }
                budget = budget.saturating_sub(1);
                plan.promoted[root] = budget > 0;
                open = structure.constructs[open].parent;
            }
        }
        plan
    }

    /// Keeps the cost linear where a construct has both many edges and many variables, by leaving those in memory.
    fn leave_costly_variables(&mut self, structure: &Structure, variables: &Variables) {
        let mut edge_counts = vec![0; structure.constructs.len()];
        for edge in &structure.edges {
            edge_counts[structure.owner(edge.to)] += 1;
        }
        for ((construct, stored), edges) in structure.constructs.iter().zip(&self.stored).zip(edge_counts) {
            if edges > MAX_EDGES || edges * stored.len() > 8 * (construct.end - construct.start) + 4096 {
                for &root in stored {
                    self.promoted[root] &= variables.all[root].uses.has(Uses::HOLDS_HANDLES);
                }
            }
        }
        for stored in &mut self.stored {
            stored.retain(|&root| self.promoted[root]);
        }
    }
}

fn lives(function: &Function, structure: &Structure, variables: &Variables) -> Vec<Life> {
    #[derive(Clone, Copy, Default)]
    struct Accesses {
        declared: usize,
        /// The first access, if it stores the whole.
        initialized: Option<usize>,
        last: usize,
        last_read: usize,
    }
    let mut all = vec![Accesses::default(); variables.all.len()];
    for (position, &id) in function.body.iter().enumerate() {
        let (pointer, stores) = match function.insts[id].kind {
            Kind::Variable(_) => (Operand::Value(id), false),
            Kind::Op(op @ (Op::Load | Op::Store)) => (function.operands_of(id)[0], op == Op::Store),
            _ => continue,
        };
        let Some(root) = variables.root(pointer) else { continue };
        let (variable, accesses) = (variables.all[root].id, &mut all[root]);
        if id == variable {
            accesses.declared = position;
            continue;
        }
        if !stores || pointer != Operand::Value(variable) {
            accesses.last_read = position;
        } else if accesses.last == 0 {
            accesses.initialized = Some(position);
        }
        accesses.last = position;
    }
    let life = |accesses: Accesses| {
        let mut starts = accesses.initialized.into_iter().chain([accesses.declared]);
        let start = starts.find(|&start| accesses.last < structure.region_end(start)).unwrap_or(0);
        let mut end = accesses.last_read;
        let mut around = structure.constructs[structure.owner(end)].innermost_loop;
        while around != ROOT && structure.constructs[around].start >= start {
            end = structure.constructs[around].end;
            around = structure.constructs[structure.constructs[around].parent].innermost_loop;
        }
        Life { start, end }
    };
    all.into_iter().map(life).collect()
}

struct Promoter<'a> {
    editor: Editor<'a>,
    structure: &'a Structure,
    variables: &'a Variables,
    plan: &'a Plan,
    /// What each variable holds at this point.
    values: Vec<Operand>,
    /// For each open construct, what the variables that it stores held before it.
    on_entry: Vec<Vec<Operand>>,
}

impl<'a> Promoter<'a> {
    fn sweep(mut self, old: &[InstId]) {
        let mut position = 0;
        while position < old.len() {
            let id = old[position];
            let kind = self.editor.visit(id).kind;
            let stored = &self.plan.stored[self.structure.owner(position)];
            match kind {
                Kind::If(_) | Kind::Loop(_) | Kind::Switch(_) => {
                    self.on_entry.push(stored.iter().map(|&root| self.values[root]).collect());
                }
                Kind::Else | Kind::Case(_) => {
                    for (&root, &value) in stored.iter().zip(self.on_entry.last().into_iter().flatten()) {
                        self.values[root] = value;
                    }
                }
                Kind::End => drop(self.on_entry.pop()),
                _ => {}
            }
            if is_edge_source(kind) {
                self.pass_values(old, position);
            }
            if let Kind::Loop(_) | Kind::Continuing | Kind::Case(_) | Kind::End = kind {
                position = self.receive_values(old, position);
            } else {
                self.instruction(id, kind);
                position += 1;
            }
        }
    }

    /// The variables that get an argument at `marker`.
    fn merged_at(&self, marker: usize) -> impl Iterator<Item = usize> + use<'a> {
        let (plan, structure) = (self.plan, self.structure);
        let is_only_selected = structure.edges_into(marker).all(|edge| edge.from == marker);
        let stored = if is_only_selected { &[] } else { plan.stored[structure.owner(marker)].as_slice() };
        stored.iter().copied().filter(move |&root| plan.lives[root].end > marker)
    }

    fn pass_values(&mut self, old: &[InstId], position: usize) {
        let (edges, before) = (self.structure.edges_from(position), self.editor.operands(old[position]));
        let mut operands = before[..edges[0].first].to_vec();
        for edge in edges {
            operands.extend(&before[edge.first..][..arguments(self.editor.function, old, edge.to).len()]);
            operands.extend(self.merged_at(edge.to).map(|root| self.values[root]));
        }
        self.editor.set_operands(old[position], &operands);
    }

    /// Keeps a marker with its arguments, adds the new ones, and gives the position after them.
    fn receive_values(&mut self, old: &[InstId], marker: usize) -> usize {
        let end = arguments(self.editor.function, old, marker).end;
        self.editor.function.body.extend(&old[marker..end]);
        for root in self.merged_at(marker) {
            let Variable { id, ty, .. } = self.variables.all[root];
            let flags = self.editor.function.insts[id].flags.only(InstFlags::RELAXED);
            self.values[root] = self.editor.add(Kind::Argument, ty, flags, &[]);
        }
        for root in self.merged_at(marker) {
            self.describe(root);
        }
        end
    }

    fn instruction(&mut self, id: InstId, kind: Kind) {
        let pointer = match kind {
            Kind::Variable(_) | Kind::Op(Op::AccessChain) => Operand::Value(id),
            Kind::Op(Op::Load | Op::Store) => self.editor.operands(id)[0],
            _ => return self.editor.keep(id),
        };
        match (kind, self.variables.root(pointer).filter(|&root| self.plan.promoted[root])) {
            (_, None) => self.editor.keep(id),
            (Kind::Op(Op::Load), Some(root)) => {
                let Inst { ty, flags, .. } = self.editor.function.insts[id];
                let mut value = self.read(root, pointer, flags.without(InstFlags::NON_UNIFORM));
                if flags.has(InstFlags::NON_UNIFORM) {
                    value = self.editor.add(Kind::Op(Op::CopyObject), ty, flags, &[value]);
                }
                self.editor.replace(id, value);
            }
            (Kind::Op(Op::Store), Some(root)) => {
                self.values[root] = self.write(root, pointer, self.editor.operands(id)[1]);
                self.describe(root);
            }
            _ => {}
        }
    }

    /// The constant indices that lead to `pointer`, the type that they reach, and the dynamic index into that vector.
    fn place(&self, root: usize, pointer: Operand) -> (Vec<Operand>, TypeId, Option<Operand>) {
        let (mut literals, mut ty) = (Vec::new(), self.variables.all[root].ty);
        for index in path(self.editor.function, pointer).1 {
            let Some(position) = fixed_index(self.editor.module, ty, index) else { return (literals, ty, Some(index)) };
            literals.push(Operand::Literal(position));
            ty = self.editor.module.types.part(ty, position);
        }
        (literals, ty, None)
    }

    fn extract(&mut self, root: usize, literals: &[Operand], ty: TypeId, flags: InstFlags) -> Operand {
        if literals.is_empty() {
            return self.values[root];
        }
        self.editor.add(Kind::Op(Op::CompositeExtract), ty, flags, &[&[self.values[root]], literals].concat())
    }

    fn read(&mut self, root: usize, pointer: Operand, flags: InstFlags) -> Operand {
        let (literals, ty, dynamic) = self.place(root, pointer);
        let part = self.extract(root, &literals, ty, flags);
        let Some(index) = dynamic else { return part };
        let component = self.editor.module.types.part(ty, 0);
        self.editor.add(Kind::Op(Op::VectorExtractDynamic), component, flags, &[part, index])
    }

    fn write(&mut self, root: usize, pointer: Operand, mut value: Operand) -> Operand {
        let Variable { id, ty: whole, .. } = self.variables.all[root];
        let flags = self.editor.function.insts[id].flags.only(InstFlags::RELAXED);
        let (literals, ty, dynamic) = self.place(root, pointer);
        if let Some(index) = dynamic {
            let vector = self.extract(root, &literals, ty, flags);
            value = self.editor.add(Kind::Op(Op::VectorInsertDynamic), ty, flags, &[vector, value, index]);
        }
        if literals.is_empty() {
            return value;
        }
        self.editor.add(
            Kind::Op(Op::CompositeInsert),
            whole,
            flags,
            &[&[value, self.values[root]], &*literals].concat(),
        )
    }

    /// Tells debuggers what a variable of the source now holds.
    fn describe(&mut self, root: usize) {
        let variable = self.variables.all[root];
        if let Kind::Variable(Some(source)) = self.editor.function.insts[variable.id].kind
            && self.editor.scope.get().is_some()
            && !variable.uses.has(Uses::HOLDS_HANDLES)
        {
            // The scope tells the inlined copies of a variable apart.
            let scope = std::mem::replace(&mut self.editor.scope, self.editor.function.insts[variable.id].scope);
            self.editor.control(Kind::DebugValue(source), &[self.values[root]]);
            self.editor.scope = scope;
        }
    }
}
