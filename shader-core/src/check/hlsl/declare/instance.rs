//! The bodies of functions. One is built for each entry point and each way in which its arguments arrive.

use rustc_hash::{FxHashMap, FxHashSet};
use spirv::FunctionControl;

use super::{Callable, CallableId, Parameter, Storage, Variable, VariableId};
use crate::arena::Id;
use crate::check::hlsl::Checker;
use crate::check::hlsl::attribute::Attr;
use crate::check::hlsl::entry::NodeId;
use crate::check::hlsl::names::{Context, Entity};
use crate::check::hlsl::ty::{Kind, Object, Ty};
use crate::source::Span;
use crate::syntax::Name;
use crate::syntax::hlsl::Modifiers;
use crate::tree::{Body, Function, FunctionId, LocalId, Passing};
use crate::types::Length;

/// How an argument arrives.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Bound {
    /// With the input of the pixel shader that it is a copy of.
    Value(Option<NodeId>),
    /// A texture of this type, which differs from the parameter's in its format.
    Formatted(Ty),
    Reference,
    /// A reference to memory on which atomics work.
    Shared,
    /// The argument is known here, and nothing is passed.
    Known(Storage),
}

/// The function that is being built.
pub(crate) struct Frame {
    pub(crate) callable: Option<CallableId>,
    pub(crate) result: Ty,
    pub(crate) this: Option<VariableId>,
    pub(crate) in_loop: bool,
    pub(crate) in_switch: bool,
    /// The parameters that are [`Bound::Shared`].
    pub(crate) shared: Vec<LocalId>,
    /// The variables of loops that are still in scope after them.
    pub(crate) lasting_counters: FxHashSet<VariableId>,
}

impl Frame {
    pub(crate) fn is_lasting_counter(&self, entity: Entity) -> bool {
        matches!(entity, Entity::Variable(id) if self.lasting_counters.contains(&id))
    }
}

impl Default for Frame {
    fn default() -> Self {
        Self {
            callable: None,
            result: Ty::VOID,
            this: None,
            in_loop: false,
            in_switch: false,
            shared: Vec::new(),
            lasting_counters: FxHashSet::default(),
        }
    }
}

/// The functions that one entry point calls.
#[derive(Default)]
pub(crate) struct Instances {
    known: FxHashMap<(CallableId, Vec<Bound>), FunctionId>,
    unbuilt: Vec<(CallableId, Vec<Bound>, FunctionId)>,
}

impl Checker<'_> {
    /// The function of the tree for a call, whose body is built later. `this` comes first in `bounds`.
    pub(crate) fn instance(&mut self, id: CallableId, bounds: Vec<Bound>) -> FunctionId {
        let key = (id, bounds);
        if let Some(&known) = self.entry.instances.known.get(&key) {
            return known;
        }
        let Callable { syntax, result, attributes, .. } = *self.callable(id);
        let function = self.add_function(syntax.name.last.name, result);
        let result_traits = self.traits(result, syntax.result.modifiers);
        let is_kept_apart = self.attribute(attributes, Attr::NoInline).is_some();
        let declared = &mut self.b.module.functions[function];
        declared.result_traits = result_traits;
        declared.control = if is_kept_apart { FunctionControl::DONT_INLINE } else { FunctionControl::NONE };
        declared.parameters.extend(key.1.iter().filter_map(|bound| match bound {
            Bound::Value(_) | Bound::Formatted(_) => Some(Passing::Value),
            Bound::Reference | Bound::Shared => Some(Passing::Reference),
            Bound::Known(_) => None,
        }));
        self.entry.instances.unbuilt.push((id, key.1.clone(), function));
        self.entry.instances.known.insert(key, function);
        function
    }

    /// A function without parameters or a body.
    pub(crate) fn add_function(&mut self, name: Name, result: Ty) -> FunctionId {
        let result = self.lower(result);
        self.b.module.functions.push(Function {
            name: name.symbol,
            span: name.span,
            result,
            result_traits: Default::default(),
            parameters: Vec::new(),
            control: FunctionControl::NONE,
            body: Body::default(),
            used: false,
        })
    }

    /// Builds the functions that have been called so far, and those that they call.
    pub(crate) fn build_instances(&mut self) {
        while let Some((id, bounds, function)) = self.entry.instances.unbuilt.pop()
            && !self.has_given_up()
        {
            self.b.module.functions[function].body = self.build_body(id, &bounds);
        }
    }

    /// Reports the errors in the functions of the main file that no entry point reaches.
    pub(crate) fn check_unreached_functions(&mut self) {
        for id in (0..self.callables.len()).map(Id::new) {
            let callable = self.callable(id);
            if callable.is_checked || callable.template.is_some() || self.has_given_up() {
                continue;
            }
            let (sources, span) = (&self.session.sources, callable.syntax.name.last.name.span);
            if sources.place(span).is_some_and(|place| sources.files()[place.file].included_at == Span::NONE) {
                let this = callable.owner.map(|_| Bound::Shared);
                let bounds: Vec<Bound> =
                    this.into_iter().chain(callable.parameters.iter().map(|&known| self.likely_bound(known))).collect();
                self.build_body(id, &bounds);
            }
        }
    }

    /// A way for the argument to arrive that allows all that any way does.
    fn likely_bound(&self, parameter: Parameter) -> Bound {
        match self.object(parameter.ty).is_some_and(Object::is_stream) {
            true => Bound::Known(Storage::Stream(0)),
            false if parameter.is_output() => Bound::Shared,
            false => Bound::Value(None),
        }
    }

    fn build_body(&mut self, id: CallableId, bounds: &[Bound]) -> Body {
        let Callable { syntax, context, result, is_checked, .. } = *self.callable(id);
        let span = syntax.name.last.name.span;
        let Some(statements) = syntax.body else { return Body::default() };
        if is_checked && !self.spend(syntax.size as u64, span) {
            return Body::default();
        }
        self.callable_mut(id).is_checked = true;
        let is_sized = result.is(Ty::VOID) || self.expect_storable(result, syntax.result.span);
        let frame = Frame { callable: Some(id), result: if is_sized { result } else { Ty::ERROR }, ..Frame::default() };
        let outer = (self.b.start_body(syntax.size * 3 / 2), std::mem::replace(&mut self.frame, frame));
        self.locals.open();
        self.in_context(Context { sees_locals: true, declares_locals: true, ..context }, |checker| {
            checker.declare_parameters(id, bounds);
            let mark = checker.b.begin_statements();
            checker.scoped_statements(statements);
            let last = checker.ast.children[statements].last().map_or(span, |&last| checker.ast.stmts[last].span);
            let root = checker.b.finish_block(mark, span.to(last));
            checker.b.body.root = Some(root);
            // After an error, a `return` may have been skipped.
            if !is_checked && !result.is(Ty::VOID) && checker.session.reports.error_count() == 0 {
                checker.warn_of_missing_return(syntax.name.last.name, root);
            }
        });
        self.locals.close();
        self.frame = outer.1;
        std::mem::replace(&mut self.b.body, outer.0)
    }

    fn declare_parameters(&mut self, id: CallableId, mut bounds: &[Bound]) {
        let Callable { syntax, owner, .. } = *self.callable(id);
        if let (Some(owner), [this, rest @ ..]) = (owner, bounds) {
            let name = Name { symbol: self.intern("this"), span: syntax.name.last.name.span };
            (self.frame.this, bounds) = (Some(self.add_parameter(name, owner, Modifiers::NONE, *this)), rest);
        }
        for (position, (parameter, &bound)) in syntax.parameters.iter().zip(bounds).enumerate() {
            let Parameter { ty, modifiers, .. } = self.callable(id).parameters[position];
            let name = parameter.declarator.name.last.name;
            let ty = match bound {
                Bound::Known(Storage::Descriptor(descriptor)) => self.resources.descriptors[descriptor].ty,
                Bound::Formatted(ty) => ty,
                _ if matches!(self.kind(ty), Kind::Array(_, Length::Open)) || self.expect_sized(ty, name.span) => ty,
                _ => Ty::ERROR,
            };
            let variable = self.add_parameter(name, ty, modifiers, bound);
            self.declare(name, Entity::Variable(variable));
        }
    }

    fn add_parameter(&mut self, name: Name, ty: Ty, modifiers: Modifiers, bound: Bound) -> VariableId {
        let storage = match bound {
            Bound::Known(storage) => storage,
            _ => Storage::Local(self.add_local(name, ty, modifiers)),
        };
        if let (Bound::Shared, Storage::Local(local)) = (bound, storage) {
            self.frame.shared.push(local);
        }
        let is_const = modifiers.has(Modifiers::CONST.with(Modifiers::PAYLOAD)) && !modifiers.has(Modifiers::OUT);
        let origin = if let Bound::Value(origin) = bound { origin } else { None };
        self.variables.push(Variable { name, ty, storage, is_const, origin })
    }
}
