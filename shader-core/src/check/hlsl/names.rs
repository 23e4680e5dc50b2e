//! What names mean: in functions, structs, namespaces and templates, and built in.

use rustc_hash::FxHashMap;

use super::Checker;
use super::declare::{CallableId, Record, Variable};
use super::intrinsics::{self, Intrinsic};
use super::template::GenericId;
use super::ty::{Kind, Ty};
use crate::arena::{Arena, Id};
use crate::limits;
use crate::source::Span;
use crate::symbol::Symbol;
use crate::syntax::Name;
use crate::syntax::hlsl::{BuiltInType, Modifiers, Path, Segment};

pub(super) type ScopeId = Id<Scope>;
pub(super) const ROOT: ScopeId = Id::new(0);
pub(super) const VULKAN: ScopeId = Id::new(1);

#[derive(Clone, Copy)]
pub(super) enum Entity {
    /// Something whose declaration was wrong.
    Error,
    Variable(Id<Variable>),
    Field(Id<Record>, u32),
    Functions(Id<Vec<CallableId>>),
    /// With the modifiers that a `typedef` carries.
    Type(Ty, Modifiers),
    /// A struct, alias or variable template.
    Generic(GenericId),
    Namespace(ScopeId),
    BuiltInType(BuiltInType),
    Intrinsic(&'static Intrinsic),
}

/// What the place of a name allows it to be. A variable may have the name of a type or a function.
#[derive(Clone, Copy)]
pub(super) enum Wanted {
    Anything,
    /// Or a namespace.
    Type,
    Callee,
}

/// A namespace, a struct, an enum, or the parameters of an instance of a template.
pub(super) struct Scope {
    parent: Option<ScopeId>,
    /// The namespaces that it uses, or its base.
    imports: Vec<ScopeId>,
    /// Whether its names are seen from before their declarations, as a struct's are.
    is_unordered: bool,
    /// The last lookup that came by, which keeps imports that form a cycle or a lattice cheap.
    visit: u32,
    /// The struct whose members it holds.
    record: Option<Ty>,
}

#[derive(Clone, Copy)]
struct Declaration {
    name: Name,
    scope: ScopeId,
    entity: Entity,
    /// The one before of the same name in the same scope, plus one.
    earlier: u32,
    /// Whether another scope had declared the name by then.
    is_shared: bool,
}

pub(super) struct Namespaces {
    scopes: Arena<Scope>,
    declarations: Vec<Declaration>,
    /// For each symbol, its last declaration plus one.
    latest: Vec<u32>,
    /// The same by scope, for the scopes that were not the last to declare a name.
    overtaken: FxHashMap<(ScopeId, Symbol), u32>,
    built_ins: Vec<Option<Entity>>,
    visits: u32,
}

/// Where the code being checked stands.
#[derive(Clone, Copy)]
pub(super) struct Context {
    pub(super) scope: ScopeId,
    /// Bodies are checked late, so they must not see the declarations from this one on.
    pub(super) horizon: u32,
    pub(super) sees_locals: bool,
    pub(super) declares_locals: bool,
}

impl Context {
    pub(super) fn at(scope: ScopeId, horizon: u32) -> Self {
        Self { scope, horizon, sees_locals: false, declares_locals: false }
    }
}

impl Namespaces {
    pub(super) fn new(symbols: usize) -> Self {
        let (latest, built_ins) = (vec![0; symbols], vec![None; symbols]);
        let mut namespaces = Self {
            scopes: Arena::default(),
            declarations: Vec::new(),
            latest,
            overtaken: FxHashMap::default(),
            built_ins,
            visits: 0,
        };
        for parent in [None, Some(ROOT)] {
            namespaces.scopes.push(Scope { parent, imports: Vec::new(), is_unordered: false, visit: 0, record: None });
        }
        namespaces
    }

    pub(super) fn add_scope(&mut self, parent: ScopeId, is_unordered: bool) -> ScopeId {
        self.scopes.push(Scope { parent: Some(parent), imports: Vec::new(), is_unordered, visit: 0, record: None })
    }

    pub(super) fn parent(&self, scope: ScopeId) -> Option<ScopeId> {
        self.scopes[scope].parent
    }

    pub(super) fn set_record(&mut self, scope: ScopeId, record: Ty) {
        self.scopes[scope].record = Some(record);
    }

    pub(super) fn record_of(&self, scope: ScopeId) -> Option<Ty> {
        self.scopes[scope].record
    }

    pub(super) fn import(&mut self, scope: ScopeId, imported: ScopeId) {
        self.scopes[scope].imports.push(imported);
    }

    pub(super) fn declared_among(&self, scopes: &[ScopeId]) -> impl Iterator<Item = (Symbol, Entity)> {
        let among = self.declarations.iter().filter(|known| scopes.contains(&known.scope));
        among.map(|known| (known.name.symbol, known.entity))
    }

    /// The horizon from which everything declared so far is seen.
    pub(super) fn now(&self) -> u32 {
        self.declarations.len() as u32
    }

    pub(super) fn bind(&mut self, scope: ScopeId, name: Name, entity: Entity) {
        if name.symbol.index() >= self.latest.len() {
            self.latest.resize(name.symbol.index() + 1, 0);
        }
        let (earlier, mut is_shared) = (self.latest_in(scope, name.symbol), false);
        let last = std::mem::replace(&mut self.latest[name.symbol.index()], self.declarations.len() as u32 + 1);
        if last != 0 {
            let before = self.declarations[last as usize - 1];
            is_shared = before.is_shared || before.scope != scope;
            if before.scope != scope {
                self.overtaken.insert((before.scope, name.symbol), last);
            }
        }
        self.declarations.push(Declaration { name, scope, entity, earlier, is_shared });
    }

    /// The last declaration of `name` in `scope`, plus one.
    #[inline]
    fn latest_in(&self, scope: ScopeId, name: Symbol) -> u32 {
        let last = self.latest(name);
        if last == 0 {
            return 0;
        }
        match &self.declarations.as_slice()[last as usize - 1] {
            declaration if declaration.scope.index() == scope.index() => last,
            Declaration { is_shared: true, .. } => self.overtaken.get(&(scope, name)).copied().unwrap_or(0),
            _ => 0,
        }
    }

    #[inline(always)]
    fn latest(&self, name: Symbol) -> u32 {
        if name.index() < self.latest.len() { self.latest.as_slice()[name.index()] } else { 0 }
    }
}

impl Checker<'_> {
    /// Runs `step` as if it stood in `scope`, outside any function.
    pub(super) fn within<T>(&mut self, scope: ScopeId, horizon: u32, step: impl FnOnce(&mut Self) -> T) -> T {
        self.in_context(Context::at(scope, horizon), step)
    }

    pub(super) fn in_context<T>(&mut self, context: Context, step: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.context, context);
        let result = step(self);
        self.context = outer;
        result
    }

    /// Gives `name` a meaning in the innermost scope.
    pub(super) fn declare(&mut self, name: Name, entity: Entity) {
        self.b.count(if self.context.declares_locals { 1 } else { limits::OPERATIONS_PER_DECLARATION }, name.span);
        if name.symbol == Symbol::EMPTY {
            return;
        }
        let earlier = match self.context.declares_locals {
            true => self.locals.get_here(name.symbol).map(|entity| (entity, Span::NONE)),
            false => self.declared_in(self.context.scope, name.symbol, Wanted::Anything, u32::MAX),
        };
        match (earlier, entity) {
            (None | Some((Entity::Error, _)), _) => {}
            (Some((earlier, _)), _) if self.frame.is_lasting_counter(earlier) => {}
            // Binding it again would only lengthen the search for the first.
            (Some((Entity::Type(a, _), _)), Entity::Type(b, _)) if a == b => return,
            (Some((Entity::Type(..), _)), Entity::Variable(_) | Entity::Field(..) | Entity::Functions(_)) => {}
            (Some((earlier, span)), _) => {
                let span = if let Entity::Variable(id) = earlier { self.variables[id].name.span } else { span };
                let report = self.error(name.span, format!("`{}` is declared twice", self.text(name.symbol)));
                if span != Span::NONE {
                    report.label(span, "first declared here");
                }
            }
        }
        match self.context.declares_locals {
            true => self.locals.bind(name.symbol, entity),
            false => self.namespaces.bind(self.context.scope, name, entity),
        }
    }

    /// What `scope` itself declares `name` as, and where.
    #[inline]
    pub(super) fn declared_in(
        &self,
        scope: ScopeId,
        name: Symbol,
        wanted: Wanted,
        horizon: u32,
    ) -> Option<(Entity, Span)> {
        let mut next = self.namespaces.latest_in(scope, name);
        while next != 0 {
            let declaration = &self.namespaces.declarations.as_slice()[next as usize - 1];
            if (next <= horizon || self.namespaces.scopes[scope].is_unordered) && self.suits(declaration.entity, wanted)
            {
                return Some((declaration.entity, declaration.name.span));
            }
            next = declaration.earlier;
        }
        None
    }

    #[inline(always)]
    pub(super) fn suits(&self, entity: Entity, wanted: Wanted) -> bool {
        match (wanted, entity) {
            (Wanted::Type, Entity::Variable(_) | Entity::Field(..) | Entity::Functions(_)) => false,
            (Wanted::Callee, Entity::Variable(id)) => matches!(self.kind(self.variables[id].ty), Kind::Record(_)),
            (Wanted::Callee, Entity::Field(id, position)) => {
                matches!(self.kind(self.types.records[id].fields[position as usize].ty), Kind::Record(_))
            }
            _ => true,
        }
    }

    /// What `name` means in `scope` or in what that imports.
    pub(super) fn member_of(&mut self, scope: ScopeId, name: Symbol, wanted: Wanted) -> Option<Entity> {
        if let Some((entity, _)) = self.declared_in(scope, name, wanted, self.context.horizon) {
            return Some(entity);
        }
        if scope.index() == VULKAN.index() {
            return self.vulkan_built_in(name);
        }
        let mut found = None;
        for import in self.imports_of(scope) {
            let entity = match self.declared_in(import, name, wanted, self.context.horizon) {
                None if import == VULKAN => self.vulkan_built_in(name),
                declared => declared.map(|(entity, _)| entity),
            };
            found = match (found, entity) {
                (Some(Entity::Functions(first)), Some(Entity::Functions(more)))
                    if !self.namespaces.scopes[scope].is_unordered =>
                {
                    Some(self.joined_overloads(first, more))
                }
                _ => found.or(entity),
            };
        }
        found
    }

    /// What `scope` imports, directly or not, nearest first.
    pub(super) fn imports_of(&mut self, scope: ScopeId) -> Vec<ScopeId> {
        if self.b.overflow.is_some() {
            return Vec::new();
        }
        let Namespaces { scopes, visits, .. } = &mut self.namespaces;
        let (mut all, mut next) = (scopes[scope].imports.clone(), 0);
        *visits += 1;
        while next < all.len() {
            if std::mem::replace(&mut scopes[all[next]].visit, *visits) != *visits {
                all.extend_from_slice(&scopes[all[next]].imports);
            }
            next += 1;
        }
        self.b.count(all.len(), self.b.span);
        all
    }

    pub(super) fn joined_overloads(&mut self, first: Id<Vec<CallableId>>, more: Id<Vec<CallableId>>) -> Entity {
        if !self.b.admits_search(self.overloads[first].len() * self.overloads[more].len(), self.b.span) {
            return Entity::Functions(first);
        }
        let mut joined = self.overloads[first].clone();
        joined.extend(self.overloads[more].iter().filter(|callable| !self.overloads[first].contains(callable)));
        Entity::Functions(self.overloads.push(joined))
    }

    #[inline]
    pub(super) fn find(&mut self, name: Symbol, wanted: Wanted) -> Option<Entity> {
        if self.context.sees_locals
            && let Some(entity) = self.locals.get(name)
            && self.suits(entity, wanted)
        {
            return Some(entity);
        }
        let is_declared = self.namespaces.latest(name) != 0;
        if !is_declared && let Some(entity) = self.built_in(name) {
            return Some(entity);
        }
        // Only a lookup from deep inside is long enough to count.
        const FREE_LEVELS: u32 = 8;
        let (mut next, mut level) = (Some(self.context.scope), 0);
        while let Some(scope) = next {
            level += 1;
            if level > FREE_LEVELS && !self.b.admits_search(1, self.b.span) {
                return Some(Entity::Error);
            }
            let has_imports = !self.namespaces.scopes[scope].imports.is_empty();
            let found = match self.declared_in(scope, name, wanted, self.context.horizon) {
                Some((Entity::Functions(own), _)) if has_imports => {
                    Some(self.with_imported_overloads(scope, name, own))
                }
                Some((entity, _)) => Some(entity),
                None if has_imports || scope.index() == VULKAN.index() => self.member_of(scope, name, wanted),
                None => None,
            };
            if found.is_some() {
                return found;
            }
            next = self.namespaces.scopes[scope].parent;
        }
        self.built_in(name)
    }

    /// A namespace's functions overload those of the namespaces that it uses; a struct's hide those of its base.
    fn with_imported_overloads(&mut self, scope: ScopeId, name: Symbol, mut all: Id<Vec<CallableId>>) -> Entity {
        if !self.namespaces.scopes[scope].is_unordered {
            for import in self.imports_of(scope) {
                if let Some((Entity::Functions(more), _)) = self.declared_in(import, name, Wanted::Callee, u32::MAX)
                    && let Entity::Functions(joined) = self.joined_overloads(all, more)
                {
                    all = joined;
                }
            }
        }
        Entity::Functions(all)
    }

    /// The functions called `name` in the namespace that declares `ty`, which a call with such an argument finds.
    pub(super) fn functions_beside(&self, ty: Ty, name: Symbol) -> Option<Id<Vec<CallableId>>> {
        let Kind::Record(id) = self.kind(ty) else { return None };
        let mut scope = self.types.records[id].scope;
        while self.namespaces.scopes[scope].is_unordered {
            scope = self.namespaces.scopes[scope].parent?;
        }
        match self.declared_in(scope, name, Wanted::Callee, self.context.horizon)? {
            (Entity::Functions(functions), _) if scope != ROOT => Some(functions),
            _ => None,
        }
    }

    #[inline]
    pub(super) fn built_in(&mut self, name: Symbol) -> Option<Entity> {
        if let Some(&Some(known)) = self.namespaces.built_ins.as_slice().get(name.index()) {
            return Some(known);
        }
        let entity = match BuiltInType::from_name(self.text(name)) {
            Some(ty) if ty.is_vulkan() => return None,
            Some(ty) => Entity::BuiltInType(ty),
            None if self.text(name) == "vk" => Entity::Namespace(VULKAN),
            None => Entity::Intrinsic(intrinsics::GLOBAL.get(&self.session.names, name)?),
        };
        if let Some(slot) = self.namespaces.built_ins.get_mut(name.index()) {
            *slot = Some(entity);
        }
        Some(entity)
    }

    fn vulkan_built_in(&self, name: Symbol) -> Option<Entity> {
        match BuiltInType::from_name(self.text(name)) {
            Some(ty) if ty.is_vulkan() => Some(Entity::BuiltInType(ty)),
            _ => intrinsics::VULKAN.get_str(self.text(name)).map(Entity::Intrinsic),
        }
    }

    /// What `name` means, or an error.
    #[inline]
    pub(super) fn resolve_name(&mut self, name: Name, wanted: Wanted) -> Entity {
        match self.find(name.symbol, wanted) {
            Some(entity) => entity,
            None => self.unknown_name(name, wanted),
        }
    }

    /// What a path means. The template arguments of a function are left for its call.
    pub(super) fn resolve_path(&mut self, path: &Path, wanted: Wanted) -> Entity {
        let entity = match path.is_qualified() {
            false => self.resolve_name(path.last.name, wanted),
            true => match self.resolve_qualifiers(path) {
                Some(scope) => self.resolve_member(scope, path.qualifiers.last(), path.last.name, wanted),
                None => Entity::Error,
            },
        };
        self.apply_arguments(entity, path.last)
    }

    /// The scope in which the last name of a qualified path is.
    pub(super) fn resolve_qualifiers(&mut self, path: &Path) -> Option<ScopeId> {
        let (mut scope, mut owner) = (path.from_root.then_some(ROOT), None);
        for segment in &path.qualifiers {
            let entity = match scope {
                Some(scope) => self.resolve_member(scope, owner, segment.name, Wanted::Type),
                None => self.resolve_name(segment.name, Wanted::Type),
            };
            let entity = self.apply_arguments(entity, *segment);
            (scope, owner) = (Some(self.scope_of(entity, segment.name)?), Some(segment));
        }
        scope
    }

    pub(super) fn scope_of(&mut self, entity: Entity, name: Name) -> Option<ScopeId> {
        match entity {
            Entity::Namespace(scope) => return Some(scope),
            Entity::Error | Entity::Type(Ty::ERROR, _) => return None,
            Entity::Type(ty, _) => match self.kind(ty) {
                Kind::Record(id) => return Some(self.types.records[id].scope),
                Kind::Enum(id) => return Some(self.types.enums[id].scope),
                _ => {}
            },
            _ => {}
        }
        self.error(name.span, format!("`{}` is not a namespace, a struct or an enum", self.text(name.symbol)));
        None
    }

    fn resolve_member(&mut self, scope: ScopeId, owner: Option<&Segment>, name: Name, wanted: Wanted) -> Entity {
        let found = self.member_of(scope, name.symbol, wanted);
        found.or_else(|| self.built_in(name.symbol).filter(|_| scope == ROOT)).unwrap_or_else(|| {
            let owner = owner.map_or("::", |owner| self.text(owner.name.symbol)).to_owned();
            self.unknown_member(scope, &owner, name);
            Entity::Error
        })
    }

    /// The scope of the namespace `name`, which may have been opened before.
    pub(super) fn open_namespace(&mut self, name: Name) -> ScopeId {
        let outer = self.context.scope;
        if outer == ROOT && self.text(name.symbol) == "vk" {
            return VULKAN;
        }
        if let Some((Entity::Namespace(known), _)) = self.declared_in(outer, name.symbol, Wanted::Type, u32::MAX) {
            return known;
        }
        if name.symbol == Symbol::EMPTY {
            return outer;
        }
        let scope = self.namespaces.add_scope(outer, false);
        self.declare(name, Entity::Namespace(scope));
        scope
    }
}
