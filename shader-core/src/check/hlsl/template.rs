//! Templates: their arguments, specializations and instances.

use super::Checker;
use super::declare::{Storage, Variable};
use super::deduce::Deduction;
use super::names::{Entity, ScopeId, Wanted};
use super::resolve::TypeOrValue;
use super::ty::{Kind, Ty};
use crate::arena::Id;
use crate::limits;
use crate::source::Span;
use crate::syntax::ExprId;
use crate::syntax::hlsl::{
    Class, Item, Modifiers, Path, Segment, Template, TemplateParameter, TypeKind, TypeSpec, Variables,
};

/// The levels of the depth limit that one instantiation takes.
const INSTANCE_DEPTH: u32 = 4;

pub(super) type GenericId = Id<Generic<'static>>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Argument {
    Type(Ty),
    Value(i128),
}

/// A template of a struct, an alias or a variable. Those of functions are among their overloads.
pub(super) struct Generic<'a> {
    primary: &'a Template,
    /// The parameters of its first declaration, which has the defaults.
    first_parameters: &'a [TemplateParameter],
    scope: ScopeId,
    specializations: Vec<(&'a Template, ScopeId)>,
    /// The members that are defined outside it.
    late_members: Vec<&'a Template>,
    /// The structs made from `primary` so far.
    records: Vec<Ty>,
}

/// The name that a template declares, and whether it also defines it.
fn subject(item: &Item) -> Option<(&Path, bool)> {
    match item {
        Item::Variables(Variables { ty: TypeSpec { kind: TypeKind::Record(record), .. }, declarators, .. })
            if declarators.is_empty() =>
        {
            Some((&record.name, record.members.is_some()))
        }
        Item::Variables(variables) | Item::Aliases(variables) => Some((&variables.declarators.first()?.name, true)),
        _ => None,
    }
}

/// The path of what a template defines, if that is a function or a variable.
fn defined_path(item: &Item) -> Option<&Path> {
    match item {
        Item::Function(function) => Some(&function.name),
        Item::Variables(variables) => Some(&variables.declarators.first()?.name),
        Item::Template(inner) => defined_path(&inner.item),
        _ => None,
    }
}

impl<'a> Checker<'a> {
    fn generic(&mut self, id: GenericId) -> &mut Generic<'a> {
        &mut self.generics[Id::new(id.index())]
    }

    pub(super) fn declare_template(&mut self, template: &'a Template) {
        if let Some(path) = defined_path(&template.item)
            && let Some(owner) = path.qualifiers.last()
            && owner.arguments.is_some()
        {
            return match (&template.parameters[..], &template.item) {
                ([], Item::Function(function)) => self.declare_function(function, Some(&[]), None),
                ([], Item::Template(inner)) => match &inner.item {
                    Item::Function(function) => self.declare_function(function, Some(&inner.parameters), None),
                    item => self.declare_item(item),
                },
                ([], item) => self.declare_item(item),
                _ => self.declare_late_member(template, path),
            };
        }
        if let Item::Function(function) = &template.item {
            return self.declare_function(function, Some(&template.parameters), None);
        }
        let Some((path, is_definition)) = subject(&template.item) else {
            let span = template.parameters.first().map_or(Span::NONE, |parameter| parameter.name.span);
            self.error(span, "only a struct, a function, an alias or a variable can be a template");
            return;
        };
        let Segment { name, arguments } = path.last;
        let home = if path.is_qualified() { self.resolve_qualifiers(path) } else { Some(self.context.scope) };
        let Some(scope) = home else { return };
        match (self.declared_in(scope, name.symbol, Wanted::Anything, u32::MAX), arguments) {
            (Some((Entity::Generic(id), _)), Some(_)) if is_definition => {
                self.generic(id).specializations.push((template, scope));
            }
            (None, _) if path.is_qualified() => {
                self.error(name.span, format!("no template `{}` is declared there", self.text(name.symbol)));
            }
            (_, Some(_)) if path.is_qualified() && !is_definition => {}
            (_, Some(_)) => match self.resolve_name(name, Wanted::Anything) {
                Entity::Generic(id) if is_definition => self.generic(id).specializations.push((template, scope)),
                Entity::Generic(_) | Entity::Error => {}
                _ => _ = self.error(name.span, format!("`{}` is not a template", self.text(name.symbol))),
            },
            (Some((Entity::Generic(_), _)), None) if !is_definition => {}
            (Some((Entity::Generic(id), _)), None)
                if matches!(subject(&self.generic(id).primary.item), Some((_, false))) =>
            {
                self.generic(id).primary = template;
                for ty in self.generic(id).records.clone() {
                    self.define_instance(id, template, ty);
                }
            }
            (_, None) => {
                let id = self.generics.push(Generic {
                    primary: template,
                    first_parameters: &template.parameters,
                    scope,
                    specializations: Vec::new(),
                    late_members: Vec::new(),
                    records: Vec::new(),
                });
                self.declare(name, Entity::Generic(Id::new(id.index())));
            }
        }
    }

    /// `template<typename T> T Box<T>::get() { … }`.
    fn declare_late_member(&mut self, template: &'a Template, path: &Path) {
        let mut owner = path.clone();
        owner.last = Segment { name: owner.qualifiers.pop().unwrap_or(path.last).name, arguments: None };
        match self.resolve_path(&owner, Wanted::Type) {
            Entity::Generic(id) => {
                self.generic(id).late_members.push(template);
                for ty in self.generic(id).records.clone() {
                    self.define_late_member(template, ty);
                }
            }
            Entity::Error => {}
            _ => _ = self.error(owner.last.name.span, "expected a struct template"),
        }
    }

    fn define_late_member(&mut self, template: &'a Template, ty: Ty) {
        let Kind::Record(id) = self.kind(ty) else { return };
        let (owner, arguments) = (self.types.records[id].scope, self.template_arguments_of(ty));
        let arguments: Vec<Option<Argument>> = arguments.into_iter().map(Some).collect();
        let Some((scope, _)) = self.bind_parameters(&template.parameters, &[], &arguments, owner, Span::NONE) else {
            return;
        };
        self.within(scope, u32::MAX, |checker| match &template.item {
            Item::Function(function) => checker.declare_function(function, None, Some(owner)),
            Item::Template(inner) => match &inner.item {
                Item::Function(function) => checker.declare_function(function, Some(&inner.parameters), Some(owner)),
                item => checker.declare_item(item),
            },
            item => checker.declare_item(item),
        });
    }

    pub(super) fn template_arguments(&mut self, written: &[ExprId]) -> Option<Vec<Argument>> {
        written.iter().map(|&argument| self.template_argument(argument)).collect()
    }

    fn template_argument(&mut self, written: ExprId) -> Option<Argument> {
        self.aside(|checker| match checker.type_or_value(written) {
            TypeOrValue::Type(ty, _) => (!ty.is_error()).then_some(Argument::Type(ty)),
            TypeOrValue::Value(value) => checker.expect_integer(value, "a template argument").map(Argument::Value),
        })
    }

    pub(super) fn generic_of(&self, ty: Ty) -> Option<GenericId> {
        let Kind::Record(id) = self.kind(ty) else { return None };
        Some(self.types.records[id].origin.as_ref()?.0)
    }

    /// The arguments of the template, built in or not, that `ty` is an instance of.
    pub(super) fn template_arguments_of(&self, ty: Ty) -> Vec<Argument> {
        use Argument::{Type, Value};
        if let Some(numeric) = ty.numeric() {
            let (base, rows, columns) = (Type(Ty::scalar(numeric.base)), numeric.rows.into(), numeric.columns.into());
            return if numeric.is_matrix() {
                vec![base, Value(rows), Value(columns)]
            } else {
                vec![base, Value(columns)]
            };
        }
        match self.kind(ty) {
            Kind::Record(id) => self.types.records[id].origin.clone().map_or(Vec::new(), |origin| origin.1),
            Kind::Inline(id) => self.types.inline[id].arguments.clone(),
            Kind::Object(object) if object.class == Class::RayQuery => vec![Value(object.number.into())],
            Kind::Object(object) if object.element.is(Ty::VOID) => Vec::new(),
            Kind::Object(object) if object.number == 0 => vec![Type(object.element)],
            Kind::Object(object) => vec![Type(object.element), Value(object.number.into())],
            _ => Vec::new(),
        }
    }

    /// A scope under `outer` in which each parameter is its argument or its default, and all those arguments.
    pub(super) fn bind_parameters(
        &mut self,
        parameters: &'a [TemplateParameter],
        defaults: &'a [TemplateParameter],
        given: &[Option<Argument>],
        outer: ScopeId,
        span: Span,
    ) -> Option<(ScopeId, Vec<Argument>)> {
        self.b.admits(span).then_some(())?;
        if given.len() > parameters.len() {
            self.error(
                span,
                format!("expected at most {} template arguments, found {}", parameters.len(), given.len()),
            );
            return None;
        }
        let (scope, mut arguments) = (self.namespaces.add_scope(outer, true), Vec::new());
        self.within(scope, u32::MAX, |checker| {
            for (position, parameter) in parameters.iter().enumerate() {
                let default = parameter.default.or_else(|| defaults.get(position)?.default);
                let argument = match (given.get(position).copied().flatten(), default) {
                    (Some(argument), _) => argument,
                    (None, Some(default)) => checker.template_argument(default)?,
                    (None, None) => {
                        let name = checker.text(parameter.name.symbol);
                        checker.error(span, format!("the template parameter `{name}` has no argument"));
                        return None;
                    }
                };
                arguments.push(checker.bind_parameter(parameter, argument, span)?);
            }
            Some(())
        })?;
        Some((scope, arguments))
    }

    fn bind_parameter(&mut self, parameter: &'a TemplateParameter, argument: Argument, span: Span) -> Option<Argument> {
        let (entity, argument) = match (&parameter.ty, argument) {
            (None, Argument::Type(ty)) => (Entity::Type(ty, Modifiers::NONE), argument),
            (Some(spec), Argument::Value(value)) => {
                let ty = self.resolve_type(spec).0;
                let Some(numeric) = self.arithmetic(ty).filter(|ty| ty.count() == 1 && !ty.base.is_float()) else {
                    if !ty.is_error() {
                        self.error(spec.span, "a template parameter is a type, an integer, a `bool` or an enum");
                    }
                    return None;
                };
                let scalar = numeric.base.scalar();
                let bits = if scalar.is_bool() { u64::from(value != 0) } else { value as u64 };
                let constant = self.b.module.constants.scalar(scalar, bits);
                let variable = self.variables.push(Variable::new(parameter.name, ty, Storage::Constant(constant)));
                (Entity::Variable(variable), Argument::Value(self.b.module.constants.integer(constant)?))
            }
            (ty, _) => {
                let (name, expected) = (self.text(parameter.name.symbol), if ty.is_some() { "value" } else { "type" });
                self.error(span, format!("the template parameter `{name}` needs a {expected}"));
                return None;
            }
        };
        self.declare(parameter.name, entity);
        Some(argument)
    }

    pub(super) fn instantiate(&mut self, id: GenericId, given: Vec<Argument>, span: Span) -> Entity {
        let key = (id, given);
        if let Some(&(known, _)) = self.instances.get(&key) {
            return known;
        }
        if !self.has_room(INSTANCE_DEPTH, span) || !self.admit_instance(span) {
            return Entity::Error;
        }
        self.depth += INSTANCE_DEPTH;
        let entity = self.new_instance(id, &key.1, span);
        self.depth -= INSTANCE_DEPTH;
        if !matches!(entity, Entity::Error) {
            self.instances.insert(key, (entity, self.instance_count));
        }
        entity
    }

    fn new_instance(&mut self, id: GenericId, given: &[Argument], span: Span) -> Entity {
        let Generic { primary, first_parameters, scope: outer, .. } = *self.generic(id);
        let given: Vec<Option<Argument>> = given.iter().copied().map(Some).collect();
        let Some((scope, arguments)) = self.bind_parameters(&primary.parameters, first_parameters, &given, outer, span)
        else {
            return Entity::Error;
        };
        let key = (id, arguments);
        if let Some(&(known, _)) = self.instances.get(&key) {
            return known;
        }
        let trials = self.generic(id).specializations.len();
        if !self.b.admits_search(trials * limits::OPERATIONS_PER_TRIAL, span) {
            return Entity::Error;
        }
        let (template, scope) = self.best_specialization(id, &key.1, span).unwrap_or((primary, scope));
        let Some(name) = subject(&template.item).map(|(path, _)| path.last.name) else { return Entity::Error };
        let entity = self.within(scope, u32::MAX, |checker| match &template.item {
            Item::Variables(Variables { declarators, .. }) if declarators.is_empty() => {
                let ty = checker.add_record(name, Some(key.clone()));
                checker.instances.insert(key.clone(), (Entity::Type(ty, Modifiers::NONE), checker.instance_count));
                if std::ptr::eq(template, primary) {
                    checker.generic(id).records.push(ty);
                }
                checker.define_members(id, template, ty);
                Entity::Type(ty, Modifiers::NONE)
            }
            item => {
                checker.declare_item(item);
                checker
                    .declared_in(scope, name.symbol, Wanted::Anything, u32::MAX)
                    .map_or(Entity::Error, |found| found.0)
            }
        });
        self.instances.insert(key, (entity, self.instance_count));
        entity
    }

    /// Defines an instance that was named before its template had a definition.
    fn define_instance(&mut self, id: GenericId, template: &'a Template, ty: Ty) {
        let Kind::Record(record) = self.kind(ty) else { return };
        let arguments: Vec<Option<Argument>> = self.template_arguments_of(ty).into_iter().map(Some).collect();
        let outer = self.generic(id).scope;
        if let Some((scope, _)) = self.bind_parameters(&template.parameters, &[], &arguments, outer, Span::NONE) {
            self.types.records[record].scope = self.namespaces.add_scope(scope, true);
            self.define_members(id, template, ty);
        }
    }

    fn define_members(&mut self, id: GenericId, template: &'a Template, ty: Ty) {
        if let Item::Variables(Variables { ty: TypeSpec { kind: TypeKind::Record(record), .. }, .. }) = &template.item
            && record.members.is_some()
        {
            let Kind::Record(instance) = self.kind(ty) else { return };
            self.within(self.types.records[instance].scope, u32::MAX, |checker| {
                checker.define_record(instance, record)
            });
            if std::ptr::eq(template, self.generic(id).primary) {
                for member in self.generic(id).late_members.clone() {
                    self.define_late_member(member, ty);
                }
            }
        }
    }

    /// The most specialized of the specializations that `arguments` fit, with its parameters bound.
    fn best_specialization(
        &mut self,
        id: GenericId,
        arguments: &[Argument],
        span: Span,
    ) -> Option<(&'a Template, ScopeId)> {
        let mut best: Option<(u32, &'a Template, ScopeId)> = None;
        for (template, outer) in self.generic(id).specializations.clone() {
            let patterns = &self.ast.arguments[subject(&template.item)?.0.last.arguments?];
            let mut deduction = Deduction::new(&template.parameters, &[]);
            for (&pattern, &argument) in patterns.iter().zip(arguments) {
                self.deduce_argument(pattern, argument, &mut deduction);
            }
            let rank = if template.parameters.is_empty() { u32::MAX } else { deduction.detail };
            if deduction.conflicts || best.is_some_and(|(best, ..)| best >= rank) {
                continue;
            }
            // Deduction only proposes. The patterns decide, once they are read with what it found.
            let fitted = self.quietly(|checker| {
                let (scope, _) = checker.bind_parameters(&template.parameters, &[], &deduction.found, outer, span)?;
                let written = checker.within(scope, u32::MAX, |checker| checker.template_arguments(patterns))?;
                let written: Vec<Option<Argument>> = written.into_iter().map(Some).collect();
                let Generic { primary, first_parameters, scope: home, .. } = *checker.generic(id);
                let (_, complete) =
                    checker.bind_parameters(&primary.parameters, first_parameters, &written, home, span)?;
                (complete == arguments).then_some(scope)
            });
            if let Some(Some(scope)) = fitted {
                best = Some((rank, template, scope));
            }
        }
        best.map(|(_, template, scope)| (template, scope))
    }
}
