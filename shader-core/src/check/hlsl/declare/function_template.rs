//! The instances and specializations of function templates.

use super::function::{Callable, CallableId, have_same_parameters, names_member_of_instance};
use crate::arena::List;
use crate::check::hlsl::Checker;
use crate::check::hlsl::deduce::Deduction;
use crate::check::hlsl::names::{Context, Entity, ScopeId, Wanted};
use crate::check::hlsl::template::Argument;
use crate::limits;
use crate::source::Span;
use crate::syntax::hlsl::{Function, Path, Segment};

impl<'a> Checker<'a> {
    /// `template<> float f<float>(float x) { … }`.
    pub(super) fn specialize(&mut self, callable: Callable<'a>, overloads: &[CallableId]) {
        for (template, arguments) in self.templates_giving(&callable, overloads) {
            let id = self.add_callable(Callable { owner: self.callable(template).owner, ..callable.clone() });
            // Of a declaration and a definition, in either order, the definition.
            let key = (template, arguments);
            let earlier = self.function_specializations.get(&key);
            if callable.syntax.body.is_some() || earlier.is_none_or(|&known| self.callable(known).syntax.body.is_none())
            {
                self.function_specializations.insert(key, id);
            }
        }
    }

    /// `template float f<float>(float);` adds nothing, since a call makes the instance. It must name one, though.
    pub(crate) fn instantiate_explicitly(&mut self, syntax: &'a Function) {
        let plain = Path { last: Segment { arguments: None, ..syntax.name.last }, ..syntax.name.clone() };
        let overloads = match self.resolve_path(&plain, Wanted::Callee) {
            Entity::Functions(id) => self.overloads[id].clone(),
            Entity::Error => return,
            _ => Vec::new(),
        };
        let callable = self.new_callable(syntax, None, self.context.scope, self.context.scope);
        let is_member = names_member_of_instance(&syntax.name);
        if !(is_member && overloads.iter().any(|&id| have_same_signature(self.callable(id), &callable))) {
            self.templates_giving(&callable, &overloads);
        }
    }

    /// The templates among `overloads` that have `wanted` as an instance, with their arguments. None is an error.
    fn templates_giving(
        &mut self,
        wanted: &Callable<'a>,
        overloads: &[CallableId],
    ) -> Vec<(CallableId, Vec<Argument>)> {
        let Segment { name, arguments } = wanted.syntax.name.last;
        let Some(given) = self.template_arguments(&self.ast.arguments[arguments.unwrap_or(List::EMPTY)]) else {
            return Vec::new();
        };
        if !self.b.admits_search(overloads.len() * limits::OPERATIONS_PER_TRIAL, name.span) {
            return Vec::new();
        }
        let found = Vec::from_iter(overloads.iter().filter_map(|&id| {
            Some((id, self.quietly(|checker| checker.arguments_giving(id, &given, wanted)).flatten()?))
        }));
        if found.is_empty() && !wanted.has_errors() {
            let is_template = overloads.iter().any(|&id| self.callable(id).template.is_some());
            let problem = if is_template { "has no instance with this signature" } else { "is not a template" };
            self.error(name.span, format!("`{}` {problem}", self.text(name.symbol)));
        }
        found
    }

    /// The arguments after those `given` follow from the signature, or else from their defaults.
    fn arguments_giving(&mut self, id: CallableId, given: &[Argument], wanted: &Callable) -> Option<Vec<Argument>> {
        let Callable { syntax, template, template_defaults, context, .. } = *self.callable(id);
        let mut deduction = Deduction::new(template?, given);
        for (pattern, actual) in syntax.parameters.iter().zip(&wanted.parameters) {
            self.deduce(&pattern.ty, &pattern.declarator.dimensions, actual.ty, &mut deduction);
        }
        self.deduce(&syntax.result, &syntax.dimensions, wanted.result, &mut deduction);
        let span = wanted.syntax.name.last.name.span;
        let (scope, arguments) =
            self.bind_parameters(template?, template_defaults, &deduction.found, context.scope, span)?;
        have_same_signature(&self.instance_signature(id, scope), wanted).then_some(arguments)
    }

    /// The function that a template gives for these arguments, of which those left open have defaults.
    pub(crate) fn instantiate_function(
        &mut self,
        id: CallableId,
        given: Vec<Option<Argument>>,
        span: Span,
    ) -> Option<CallableId> {
        let key = (id, given);
        if let Some(&(known, _)) = self.function_instances.get(&key) {
            return Some(known);
        }
        let Callable { template, template_defaults, context, .. } = *self.callable(id);
        let (scope, arguments) = self.bind_parameters(template?, template_defaults, &key.1, context.scope, span)?;
        let complete = (id, arguments.iter().copied().map(Some).collect());
        let instance = match self.function_instances.get(&complete) {
            Some(&(known, _)) => known,
            None => self.new_function_instance(id, scope, &arguments, span)?,
        };
        self.function_instances.insert(complete, (instance, self.instance_count));
        self.function_instances.insert(key, (instance, self.instance_count));
        Some(instance)
    }

    fn new_function_instance(
        &mut self,
        id: CallableId,
        scope: ScopeId,
        arguments: &[Argument],
        span: Span,
    ) -> Option<CallableId> {
        self.admit_instance(span).then_some(())?;
        let instance = Some(self.instance_signature(id, scope)).filter(|instance| !instance.has_errors())?;
        let special = self.function_specializations.get(&(id, arguments.to_vec())).copied();
        Some(special.unwrap_or_else(|| self.add_callable(instance)))
    }

    /// The template `id` with its parameters as `scope` binds them.
    fn instance_signature(&mut self, id: CallableId, scope: ScopeId) -> Callable<'a> {
        // The body of an instance is checked only if it is called.
        let context = Context::at(scope, u32::MAX);
        let mut instance = Callable { template: None, context, is_checked: true, ..self.callable(id).clone() };
        self.in_context(context, |checker| checker.resolve_signature(&mut instance));
        instance
    }
}

fn have_same_signature(a: &Callable, b: &Callable) -> bool {
    a.result == b.result && have_same_parameters(a, b)
}
