//! The signatures of functions, methods and their templates.

use crate::arena::{Id, List};
use crate::check::hlsl::Checker;
use crate::check::hlsl::attribute::{Attributes, Sites};
use crate::check::hlsl::names::{Context, Entity, ScopeId, Wanted};
use crate::check::hlsl::template::Argument;
use crate::check::hlsl::ty::{Kind, Ty};
use crate::limits;
use crate::source::Span;
use crate::symbol::Symbol;
use crate::syntax::hlsl::{Function, Modifiers, TemplateParameter, TypeKind};
use crate::types::Length;

pub(crate) type CallableId = Id<Callable<'static>>;

#[derive(Clone)]
pub(crate) struct Callable<'a> {
    /// Its definition, or until then its first declaration.
    pub(crate) syntax: &'a Function,
    /// Its first declaration, which has the default arguments.
    pub(crate) first: &'a Function,
    /// Where its body stands.
    pub(crate) context: Context,
    /// The type of `this`.
    pub(crate) owner: Option<Ty>,
    /// A template has these, and no signature.
    pub(crate) template: Option<&'a [TemplateParameter]>,
    /// The parameters of the template's first declaration.
    template_defaults: &'a [TemplateParameter],
    /// Those of a template, each with the arguments that it spells out.
    specializations: Vec<(Vec<Argument>, CallableId)>,
    pub(crate) parameters: Vec<Parameter>,
    pub(crate) result: Ty,
    pub(crate) attributes: Attributes,
    pub(crate) is_checked: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct Parameter {
    pub(crate) ty: Ty,
    pub(crate) modifiers: Modifiers,
    pub(crate) attributes: Attributes,
}

impl Parameter {
    pub(crate) fn is_input(self) -> bool {
        self.modifiers.has(Modifiers::IN) || !self.is_output()
    }

    pub(crate) fn is_output(self) -> bool {
        self.modifiers.has(Modifiers::OUT)
    }
}

impl<'a> Checker<'a> {
    #[inline(always)]
    pub(crate) fn callable(&self, id: CallableId) -> &Callable<'a> {
        &self.callables[Id::new(id.index())]
    }

    pub(crate) fn callable_mut(&mut self, id: CallableId) -> &mut Callable<'a> {
        &mut self.callables[Id::new(id.index())]
    }

    fn add_callable(&mut self, callable: Callable<'a>) -> CallableId {
        Id::new(self.callables.push(callable).index())
    }

    /// Declares or defines a function. `home` is the struct that it belongs to, if the current scope lies inside that.
    pub(crate) fn declare_function(
        &mut self,
        syntax: &'a Function,
        template: Option<&'a [TemplateParameter]>,
        home: Option<ScopeId>,
    ) {
        let (name, mut scope) = (syntax.name.last.name, self.context.scope);
        let is_outside = syntax.name.is_qualified();
        if home.is_none() && is_outside {
            let Some(qualified) = self.resolve_qualifiers(&syntax.name) else { return };
            scope = qualified;
        }
        let home = home.unwrap_or(scope);
        let mut callable = Callable {
            syntax,
            first: syntax,
            // It sees its own name, which is bound next.
            context: Context::at(scope, self.namespaces.now() + 1),
            owner: self.namespaces.record_of(home).filter(|_| !syntax.result.modifiers.has(Modifiers::STATIC)),
            template: template.filter(|parameters| !parameters.is_empty()),
            template_defaults: template.unwrap_or(&[]),
            specializations: Vec::new(),
            parameters: Vec::new(),
            result: Ty::ERROR,
            attributes: List::EMPTY,
            is_checked: false,
        };
        if callable.template.is_none() {
            self.resolve_signature(&mut callable);
        }
        let earlier = self.declared_in(home, name.symbol, Wanted::Callee, u32::MAX);
        let mut overloads = match earlier {
            Some((Entity::Functions(id), _)) => self.overloads[id].clone(),
            _ => Vec::new(),
        };
        if template.is_some_and(<[_]>::is_empty) {
            return self.specialize(callable, &overloads);
        }
        if let Some(&known) = overloads.iter().find(|&&known| self.is_redeclaration(self.callable(known), &callable)) {
            return self.redeclare(known, callable);
        }
        if is_outside {
            self.error(name.span, format!("no `{}` with these parameters is declared there", self.text(name.symbol)));
        } else if overloads.len() >= limits::OVERLOADS {
            self.error(name.span, format!("a function can have at most {} overloads", limits::OVERLOADS));
        } else {
            overloads.push(self.add_callable(callable));
            let is_first = overloads.len() == 1;
            let entity = Entity::Functions(self.overloads.push(overloads));
            if is_first { self.declare(name, entity) } else { self.namespaces.bind(home, name, entity) }
        }
    }

    fn resolve_signature(&mut self, callable: &mut Callable<'a>) {
        let syntax = callable.syntax;
        let result = self.resolve_type(&syntax.result).0;
        callable.result = self.with_dimensions(result, &syntax.dimensions, syntax.result.span);
        self.within(callable.context.scope, u32::MAX, |checker| {
            callable.attributes = checker.attributes(syntax.attributes, Sites::FUNCTION);
            checker.check_decorated(callable.result, syntax.semantic, callable.attributes);
            for parameter in &syntax.parameters {
                let (ty, modifiers) = checker.resolve_type(&parameter.ty);
                let ty = checker.with_dimensions(ty, &parameter.declarator.dimensions, parameter.declarator.span);
                let attributes = checker.attributes(parameter.attributes, Sites::PARAMETER);
                let ty = checker.with_format(ty, attributes);
                checker.check_decorated(ty, parameter.declarator.annotations.semantic, attributes);
                let is_unbounded = matches!(checker.kind(ty), Kind::Array(_, Length::Open));
                // A struct need be complete only where the function is called or defined.
                let is_allowed = checker.record(ty).is_some()
                    || is_unbounded && checker.contents(ty).has_resources
                    || checker.expect_sized(ty, parameter.declarator.span);
                callable.parameters.push(Parameter {
                    ty: if is_allowed { ty } else { Ty::ERROR },
                    modifiers,
                    attributes,
                });
            }
        });
    }

    fn is_redeclaration(&self, known: &Callable, new: &Callable) -> bool {
        match (known.template, new.template) {
            (None, None) => {
                let is_conversion = self.text(new.syntax.name.last.name.symbol) == "operator";
                have_same_parameters(known, new) && (!is_conversion || known.result == new.result)
            }
            (Some(a), Some(b)) => {
                (known.syntax.body.is_none() || new.syntax.body.is_none())
                    && a.len() == b.len()
                    && outline(known.syntax, a).eq(outline(new.syntax, b))
            }
            _ => false,
        }
    }

    fn redeclare(&mut self, id: CallableId, new: Callable<'a>) {
        let (known, name) = (self.callable(id), new.syntax.name.last.name);
        let problem = match (known.syntax.body, new.syntax.body) {
            _ if known.result != new.result && !known.result.is_error() && !new.result.is_error() => {
                "is declared again with another result type"
            }
            (Some(_), Some(_)) => "is defined twice",
            (_, None) => return,
            (None, Some(_)) => {
                let known = self.callable_mut(id);
                let attributes = if new.attributes.is_empty() { known.attributes } else { new.attributes };
                (known.syntax, known.template, known.parameters) = (new.syntax, new.template, new.parameters);
                (known.context, known.attributes) = (new.context, attributes);
                return;
            }
        };
        let first = known.syntax.name.last.name.span;
        self.error(name.span, format!("`{}` {problem}", self.text(name.symbol))).label(first, "first declared here");
    }

    /// `template<> float f<float>(float x) { … }`. Which template it belongs to shows when one gives its signature.
    fn specialize(&mut self, callable: Callable<'a>, overloads: &[CallableId]) {
        let last = callable.syntax.name.last;
        let Some(given) = self.template_arguments(&self.ast.arguments[last.arguments.unwrap_or(List::EMPTY)]) else {
            return;
        };
        let Some(&template) = overloads.iter().find(|&&id| self.callable(id).template.is_some()) else {
            self.error(last.name.span, format!("`{}` is not a template", self.text(last.name.symbol)));
            return;
        };
        let id = self.add_callable(Callable { owner: self.callable(template).owner, ..callable });
        for &overload in overloads {
            self.callable_mut(overload).specializations.push((given.clone(), id));
        }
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
        // The body of an instance is checked only if it is called.
        let context = Context::at(scope, u32::MAX);
        let mut instance = Callable { template: None, context, is_checked: true, ..self.callable(id).clone() };
        self.in_context(context, |checker| checker.resolve_signature(&mut instance));
        if instance.result.is_error() || instance.parameters.iter().any(|parameter| parameter.ty.is_error()) {
            return None;
        }
        let specialized = std::mem::take(&mut instance.specializations).into_iter().rfind(|(given, special)| {
            let special = self.callable(*special);
            arguments.starts_with(given)
                && special.result == instance.result
                && have_same_parameters(special, &instance)
        });
        Some(specialized.map_or_else(|| self.add_callable(instance), |(_, special)| special))
    }
}

fn have_same_parameters(a: &Callable, b: &Callable) -> bool {
    let is_same = |(a, b): (&Parameter, &Parameter)| a.ty == b.ty && !a.ty.is_error() && a.is_output() == b.is_output();
    a.parameters.len() == b.parameters.len() && a.parameters.iter().zip(&b.parameters).all(is_same)
}

/// The name of each parameter's type, or its position among the parameters of the template.
fn outline(function: &Function, template: &[TemplateParameter]) -> impl Iterator<Item = Result<usize, Symbol>> {
    function.parameters.iter().map(|parameter| {
        let TypeKind::Named(path) = &parameter.ty.kind else { return Err(Symbol::EMPTY) };
        let name = path.last.name.symbol;
        template.iter().position(|parameter| parameter.name.symbol == name).ok_or(name)
    })
}
