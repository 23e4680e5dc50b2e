//! The signatures of functions, methods and their templates.

use crate::arena::{Id, List};
use crate::check::hlsl::Checker;
use crate::check::hlsl::attribute::{Attributes, Sites};
use crate::check::hlsl::names::{Context, Entity, ScopeId, Wanted};
use crate::check::hlsl::ty::{Kind, Ty};
use crate::limits;
use crate::symbol::Symbol;
use crate::syntax::hlsl::{Function, Modifiers, Path, TemplateParameter, TypeKind};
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
    pub(super) template_defaults: &'a [TemplateParameter],
    pub(crate) parameters: Vec<Parameter>,
    pub(crate) result: Ty,
    pub(crate) attributes: Attributes,
    pub(crate) is_checked: bool,
    /// It starts with `template<>`, so its body is preferred to the one that a template gives.
    pub(super) is_specialization: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct Parameter {
    pub(crate) ty: Ty,
    pub(crate) modifiers: Modifiers,
    pub(crate) attributes: Attributes,
}

impl Callable<'_> {
    pub(super) fn has_errors(&self) -> bool {
        self.result.is_error() || self.parameters.iter().any(|parameter| parameter.ty.is_error())
    }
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

    pub(super) fn add_callable(&mut self, callable: Callable<'a>) -> CallableId {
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
        let is_for_one_instance = home.is_none() && template.is_some() && names_member_of_instance(&syntax.name);
        let is_specialization = is_for_one_instance || template.is_some_and(<[_]>::is_empty);
        let home = home.unwrap_or(scope);
        let callable = Callable { is_specialization, ..self.new_callable(syntax, template, scope, home) };
        let earlier = self.declared_in(home, name.symbol, Wanted::Callee, u32::MAX);
        let mut overloads = match earlier {
            Some((Entity::Functions(id), _)) => self.overloads[id].clone(),
            _ => Vec::new(),
        };
        if !self.b.admits_search(overloads.len(), name.span) {
            return;
        }
        let known = overloads.iter().find(|&&known| self.is_redeclaration(self.callable(known), &callable));
        if is_specialization && callable.template.is_none() && !(is_for_one_instance && known.is_some()) {
            return self.specialize(callable, &overloads);
        }
        if let Some(&known) = known {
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

    pub(super) fn new_callable(
        &mut self,
        syntax: &'a Function,
        template: Option<&'a [TemplateParameter]>,
        scope: ScopeId,
        home: ScopeId,
    ) -> Callable<'a> {
        let mut callable = Callable {
            syntax,
            first: syntax,
            // It sees its own name, which is bound next.
            context: Context::at(scope, self.namespaces.now() + 1),
            owner: self.namespaces.record_of(home).filter(|_| !syntax.result.modifiers.has(Modifiers::STATIC)),
            template: template.filter(|parameters| !parameters.is_empty()),
            template_defaults: template.unwrap_or(&[]),
            parameters: Vec::new(),
            result: Ty::ERROR,
            attributes: List::EMPTY,
            is_checked: false,
            is_specialization: false,
        };
        if callable.template.is_none() {
            self.resolve_signature(&mut callable);
        }
        callable
    }

    pub(super) fn resolve_signature(&mut self, callable: &mut Callable<'a>) {
        let syntax = callable.syntax;
        self.b.count(syntax.parameters.len(), syntax.name.last.name.span);
        let result = self.resolve_type(&syntax.result).0;
        callable.result = self.with_dimensions(result, &syntax.dimensions, syntax.result.span);
        self.within(callable.context.scope, u32::MAX, |checker| {
            callable.attributes = checker.attributes(syntax.attributes, Sites::FUNCTION);
            checker.check_decorated(callable.result, syntax.semantic, callable.attributes);
            for parameter in &syntax.parameters {
                let (ty, modifiers) = checker.resolve_type(&parameter.ty);
                let ty =
                    checker.with_parameter_dimensions(ty, &parameter.declarator.dimensions, parameter.declarator.span);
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
                (known.syntax.body.is_none()
                    || new.syntax.body.is_none()
                    || known.is_specialization != new.is_specialization)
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
            (Some(_), Some(_)) if known.is_specialization == new.is_specialization => "is defined twice",
            (_, None) => return,
            _ if known.is_specialization => return,
            (_, Some(_)) => {
                let known = self.callable_mut(id);
                let attributes = if new.attributes.is_empty() { known.attributes } else { new.attributes };
                (known.syntax, known.template, known.parameters) = (new.syntax, new.template, new.parameters);
                (known.context, known.attributes, known.is_specialization) =
                    (new.context, attributes, new.is_specialization);
                return;
            }
        };
        let first = known.syntax.name.last.name.span;
        self.error(name.span, format!("`{}` {problem}", self.text(name.symbol))).label(first, "first declared here");
    }
}

/// `Box<float>::get`, but not `Box<float>::get<int>`.
pub(super) fn names_member_of_instance(name: &Path) -> bool {
    name.last.arguments.is_none() && name.qualifiers.iter().any(|owner| owner.arguments.is_some())
}

pub(super) fn have_same_parameters(a: &Callable, b: &Callable) -> bool {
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
