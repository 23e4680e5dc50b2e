//! Calls, and the functions that they lead to.
//!
//! SPIR-V passes few kinds of pointer, and a pointer's type fixes its storage and layout. So a function is lowered
//! once for each *form* in which places are passed to it. What cannot be passed, such as the buffer and the members
//! that a place goes through, is part of the form; the indices on the way are passed as values.

use spirv::StorageClass;

use super::builder::{OF_LOCALS, variable_flags};
use super::expression::result_flags;
use super::memory_model::MEMORY_QUALIFIERS;
use super::place::{Access, Place};
use super::{Jumps, Lowerer};
use crate::DebugInfo;
use crate::arena::{Arena, Id, List};
use crate::hash_index::mix;
use crate::ir::{self, Contents, InstFlags, Kind, Operand, Scope, ScopeId};
use crate::source::Span;
use crate::tree::{self, Expr, ExprId, Local, Passing, StmtKind};
use crate::types::{Traits, Type, TypeId};

/// A function of the tree in one form.
pub(super) struct Instance {
    source: tree::FunctionId,
    /// The body that runs first in an entry point.
    prologue: Option<tree::FunctionId>,
    /// One for each parameter that is passed by reference. What the caller passes is undefined in it.
    forms: Vec<Place>,
}

impl Instance {
    pub(super) fn of_entry_point(entry: &tree::EntryPoint) -> Self {
        Self { source: entry.function, prologue: entry.initializer, forms: Vec::new() }
    }
}

impl<'a> Lowerer<'a> {
    pub(super) fn call(&mut self, callee: tree::FunctionId, arguments: List<ExprId>, expr: &Expr) -> Operand {
        let (base, first_form) = (self.stack.len(), self.passed_places.len());
        for (&argument, passing) in self.body.operands[arguments].iter().zip(&self.sources[callee].parameters) {
            if matches!(passing, Passing::Value) {
                let value = self.value(argument);
                self.stack.push(value);
            } else {
                let place = self.addressable(argument);
                let form = self.pass(place);
                self.passed_places.push(form);
            }
        }
        let instance = self.find_instance(callee, first_form);
        self.passed_places.truncate(first_form);
        self.span = expr.span;
        self.holds(expr.ty);
        self.add_from_stack(Kind::Call(instance), expr.ty, result_flags(expr), base)
    }

    /// Pushes the arguments that stand for `place`, and gives its form.
    fn pass(&mut self, mut place: Place) -> Place {
        let contents = self.facts(place.ty).contents;
        let is_resource = place.storage == StorageClass::UniformConstant
            && contents.has(Contents::OPAQUE)
            && !place.traits.has(Traits::DESCRIPTOR_HEAP);
        if is_resource {
            place = Place::new(self.pointer(&place), place.storage, place.ty, place.traits);
        }
        let is_whole_private = place.storage == StorageClass::Private && place.path_len == 0;
        let mut form = Place { path_start: self.paths.len() as u32, traits: place.traits.only(FORM_TRAITS), ..place };
        if is_resource || is_whole_private || !matches!(place.root, Operand::Global(_)) {
            self.stack.push(place.root);
            form.root = Operand::Undefined(self.type_of(place.root));
        }
        let mut ty = place.root_type;
        for at in place.path() {
            let index = self.paths[at];
            if let (Type::Struct(_), Some(member)) = (self.module.types.get(ty), self.constant_integer(index)) {
                self.paths.push(index);
                ty = self.module.types.part(ty, member as u32);
            } else {
                let index_type = self.type_of(index);
                self.paths.push(Operand::Undefined(index_type));
                self.stack.push(index);
                ty = self.module.types.part(ty, 0);
            }
        }
        form
    }

    fn find_instance(&mut self, source: tree::FunctionId, first_form: usize) -> ir::FunctionId {
        let (forms, paths) = (&self.passed_places[first_form..], &self.paths);
        let number = |operand: &Operand| match *operand {
            Operand::Global(global) => global.index(),
            Operand::Constant(member) => member.index(),
            _ => 0,
        };
        let hash = forms.iter().fold(mix(0, source.index() as u64), |hash, form| {
            let path = std::iter::once(&form.root).chain(&paths[form.path()]);
            path.fold(mix(hash, form.ty.index() as u64), |hash, step| mix(hash, number(step) as u64))
        });
        let same_form = |(a, b): (&Place, &Place)| {
            (a.root, a.traits, a.align, a.mirrored) == (b.root, b.traits, b.align, b.mirrored)
                && paths[a.path()] == paths[b.path()]
        };
        let is_same = |known: &Instance| known.source == source && known.forms.iter().zip(forms).all(same_form);
        if let Some(known) = self.instance_index.find(hash, |position| is_same(&self.instances[position])) {
            return Id::new(known);
        }
        self.instance_index.insert(hash, self.instances.len());
        self.add_instance(Instance { source, prologue: None, forms: forms.to_vec() })
    }

    pub(super) fn add_instance(&mut self, instance: Instance) -> ir::FunctionId {
        self.instances.push(instance);
        Id::new(self.instances.len() - 1)
    }

    pub(super) fn instance(&mut self, position: usize) -> ir::Function {
        let Instance { source, prologue, .. } = self.instances[position];
        let source = &self.sources[source];
        self.start_function(source);
        if position < self.entry_points.len() {
            self.initialize_references();
        }
        if let Some(prologue) = prologue {
            self.enter(&self.sources[prologue].body);
            self.outermost_statements();
        }
        self.enter(&source.body);
        let parameter_count = self.parameters(source, position);
        self.outermost_statements();
        let end = source.body.root.map_or(source.span, |root| source.body.stmts[root].span);
        self.span = Span { start: end.end.saturating_sub(1).max(end.start), end: end.end };
        self.leave_function(None);

        // A variable may be used where its declaration was skipped, as in a `switch`.
        if !self.variables.is_empty() {
            let (parameters, code) = self.function.body.split_at(parameter_count);
            self.function.body = [parameters, &self.variables, code].concat();
            self.variables.clear();
        }
        std::mem::replace(&mut self.function, ir::Function::new(source.name, source.span, TypeId::VOID))
    }

    fn start_function(&mut self, source: &tree::Function) {
        let size = source.body.exprs.len() + source.body.stmts.len() + 2;
        self.scope = ScopeId::NONE;
        if matches!(self.options.debug, DebugInfo::Source) {
            let parameters = source.body.locals.items().iter().take(source.parameters.len()).map(|local| local.ty);
            let signature = std::iter::once(source.result).chain(parameters).collect();
            self.scope = ScopeId::new(self.module.scopes.push(Scope::Function {
                name: source.name,
                span: source.span,
                signature,
            }));
        }
        self.function = ir::Function {
            result_flags: variable_flags(source.result_traits.only(Traits::RELAXED_PRECISION)),
            control: source.control,
            scope: self.scope,
            body: Vec::with_capacity(size),
            insts: Arena::with_capacity(size),
            operands: Arena::with_capacity(size * 2),
            ..ir::Function::new(source.name, source.span, source.result)
        };
        self.holds(source.result);
        self.qualified.clear();
        (self.live, self.span, self.jumps) = (true, source.span, Jumps::default());
    }

    fn enter(&mut self, body: &'a tree::Body) {
        self.body = body;
        self.locals.clear();
        self.locals.resize(body.locals.len(), None);
        self.sequence_slots.clear();
    }

    fn outermost_statements(&mut self) {
        let Some(root) = self.body.root.filter(|_| self.live) else { return };
        match self.body.stmts[root].kind {
            StmtKind::Block(children) => self.statements(children),
            _ => self.statement(root),
        }
    }

    /// Declares the parameters, and tells how many the IR's function has.
    fn parameters(&mut self, source: &tree::Function, instance: usize) -> usize {
        let locals = self.body.locals.items();
        let (mut count, mut forms_used) = (0, 0);
        for (position, (local, passing)) in locals.iter().zip(&source.parameters).enumerate() {
            self.span = local.span;
            let number = Some(position as u32 + 1);
            self.locals[position] = Some(if matches!(passing, Passing::Value) {
                self.holds(local.ty);
                let named = if self.needs_variable(local) { None } else { self.source_variable(local, number) };
                Access::Value(self.add(Kind::Parameter(named), local.ty, variable_flags(local.traits), &[]))
            } else {
                forms_used += 1;
                Access::Place(self.receive(self.instances[instance].forms[forms_used - 1], local, number))
            });
            count = self.function.body.len();
        }
        for (position, local) in locals.iter().enumerate().take(source.parameters.len()) {
            if let (Some(Access::Value(value)), true) = (self.locals[position], self.needs_variable(local)) {
                self.span = local.span;
                let place = self.variable(local, Some(position as u32 + 1));
                self.store(&place, value);
                self.locals[position] = Some(Access::Place(place));
            }
        }
        count
    }

    /// An array is likely to be indexed, which would copy it each time.
    fn needs_variable(&self, parameter: &Local) -> bool {
        parameter.written
            || parameter.traits.has(Traits::NON_UNIFORM)
            || matches!(self.module.types.get(parameter.ty), Type::Array { .. })
    }

    /// Declares the parameters that [`Self::pass`] has arguments for, and gives the place that they make up.
    fn receive(&mut self, form: Place, local: &Local, number: Option<u32>) -> Place {
        let traits = form.traits.with(local.traits.only(MEMORY_QUALIFIERS.with(OF_LOCALS)));
        let mut place = Place { path_start: self.paths.len() as u32, traits, ..form };
        if let Operand::Undefined(pointer) = form.root {
            let is_whole = form.path_len == 0;
            let named = if is_whole { self.source_variable(local, number) } else { None };
            let flags = if is_whole { variable_flags(local.traits) } else { InstFlags::NONE };
            place.root = self.add(Kind::Parameter(named), pointer, flags, &[]);
            match form.storage {
                StorageClass::Function | StorageClass::Private => self.holds(form.root_type),
                StorageClass::UniformConstant | StorageClass::PhysicalStorageBuffer => {}
                _ => self.function.needs_legalizing = true,
            }
        }
        for at in form.path() {
            let index = match self.paths[at] {
                Operand::Undefined(ty) => self.add(Kind::Parameter(None), ty, InstFlags::NONE, &[]),
                member => member,
            };
            self.paths.push(index);
        }
        place
    }
}

/// The traits of a place that change how it is accessed.
const FORM_TRAITS: Traits = MEMORY_QUALIFIERS.with(Traits::DESCRIPTOR_HEAP);
