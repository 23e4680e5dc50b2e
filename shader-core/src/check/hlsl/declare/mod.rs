//! Declarations.

mod block;
mod function;
mod function_template;
mod heap;
mod instance;
mod record;
mod resource;
mod uniform;
mod variable;
mod view;

pub(super) use function::{Callable, CallableId, Parameter};
pub(super) use instance::{Bound, Frame, Instances};
pub(super) use record::{Enum, Field, Record};
pub(super) use resource::{DescriptorId, Resources};
pub(super) use variable::{Declared, Static, StaticId, Storage, Variable, VariableId};

use super::Checker;
use super::attribute::Sites;
use super::names::{Entity, Wanted};
use super::resolve::OF_TYPE;
use super::value::Form;
use crate::check::exports::add_export;
use crate::preprocess::ExportedDefine;
use crate::syntax::hlsl::{Item, Path, Variables};
use crate::syntax::{ExprId, Name};

impl<'a> Checker<'a> {
    pub(crate) fn declare_items(&mut self, items: &'a [Item]) {
        for item in items {
            if self.has_given_up() {
                return;
            }
            self.declare_item(item);
        }
    }

    pub(crate) fn declare_item(&mut self, item: &'a Item) {
        match item {
            Item::Variables(variables) => self.declare_variables(variables),
            Item::Aliases(aliases) => self.declare_aliases(aliases),
            Item::NamespaceAlias(name, path) => self.alias_namespace(*name, path),
            Item::UsingNamespace(path) => self.use_namespace(path),
            Item::Using(path) => self.use_name(path),
            Item::StaticAssert(condition, message) => self.assert_statically(*condition, *message),
            Item::Function(function) if self.context.declares_locals && function.body.is_none() => {
                self.declare_local_prototype(function.name.last.name);
            }
            _ if self.context.declares_locals => {
                self.error(self.b.span, "this cannot be declared inside a function");
            }
            Item::Function(function) => self.declare_function(function, None, None),
            Item::Interface(interface) => self.declare_interface(interface),
            Item::Buffer(buffer) => self.declare_buffer(buffer),
            Item::Template(template) => self.declare_template(template),
            Item::Instantiation(function) => self.instantiate_explicitly(function),
            Item::Namespace(name, items) => {
                let scope = self.open_namespace(*name);
                self.within(scope, u32::MAX, |checker| checker.declare_items(items));
            }
        }
    }

    /// Bodies are checked last, so all that a prototype in one has to do is to show a function that comes later.
    fn declare_local_prototype(&mut self, name: Name) {
        let found = self.within(self.context.scope, u32::MAX, |checker| checker.find(name.symbol, Wanted::Callee));
        if let Some(functions @ Entity::Functions(_)) = found {
            self.locals.bind(name.symbol, functions);
        }
    }

    fn declare_aliases(&mut self, aliases: &'a Variables) {
        let (ty, modifiers) = self.resolve_type(&aliases.ty);
        let attributes = self.attributes(aliases.attributes, Sites::ALIAS);
        let ty = self.with_format(ty, attributes);
        self.require_with_type(ty, attributes);
        for alias in &aliases.declarators {
            let (name, ty) = (alias.name.last.name, self.with_dimensions(ty, &alias.dimensions, alias.span));
            self.name_if_nameless(ty, name);
            self.declare(name, Entity::Type(ty, modifiers.only(OF_TYPE)));
        }
    }

    fn alias_namespace(&mut self, name: Name, path: &Path) {
        let mut entity = self.resolve_path(path, Wanted::Type);
        if !matches!(entity, Entity::Namespace(_) | Entity::Error) {
            self.error(path.last.name.span, format!("`{}` is not a namespace", self.text(path.last.name.symbol)));
            entity = Entity::Error;
        }
        self.declare(name, entity);
    }

    fn use_namespace(&mut self, path: &Path) {
        let entity = self.resolve_path(path, Wanted::Type);
        if let Some(imported) = self.scope_of(entity, path.last.name) {
            if self.context.declares_locals {
                self.context.scope = self.namespaces.add_scope(self.context.scope, false);
            }
            self.namespaces.import(self.context.scope, imported);
        }
    }

    fn use_name(&mut self, path: &Path) {
        let (name, entity) = (path.last.name, self.resolve_path(path, Wanted::Anything));
        match (self.declared_in(self.context.scope, name.symbol, Wanted::Callee, u32::MAX), entity) {
            _ if self.context.declares_locals => self.locals.bind(name.symbol, entity),
            (Some((Entity::Functions(own), _)), Entity::Functions(more)) => {
                let joined = self.joined_overloads(own, more);
                self.namespaces.bind(self.context.scope, name, joined);
            }
            _ => self.namespaces.bind(self.context.scope, name, entity),
        }
    }

    fn assert_statically(&mut self, condition: ExprId, message: Option<ExprId>) {
        if self.constant_integer(condition, "the condition of a static assertion") == Some(0) {
            let text = match message.map(|message| self.expression(message).form) {
                Some(Form::Text(text)) => format!("static assertion failed: {}", self.text(text)),
                _ => "static assertion failed".to_owned(),
            };
            self.error(self.ast.exprs[condition].span, text);
        }
    }

    pub(crate) fn export_macros(&mut self, exports: &[ExportedDefine]) {
        for (export, &expr) in exports.iter().zip(&self.shader.exports) {
            let value = expr.and_then(|expr| {
                self.quietly(|checker| {
                    let value = checker.expression(expr);
                    let read = checker.read(value);
                    checker.b.as_constant(read)
                })?
            });
            add_export(self.session, &mut self.b.module, export, value);
        }
    }
}
