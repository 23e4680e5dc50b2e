//! Where instructions and variables came from in the source, for names and debuggers.

use crate::arena::Id;
use crate::source::Span;
use crate::symbol::Symbol;
use crate::types::TypeId;

pub(crate) type SourceVariableId = Id<SourceVariable>;

/// A named local or parameter. The copies that inlining makes of a variable share it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SourceVariable {
    pub(crate) name: Symbol,
    pub(crate) span: Span,
    pub(crate) ty: TypeId,
    /// The scope that declares it, which is never [`Scope::Inlined`].
    pub(crate) scope: ScopeId,
    /// Its position among the parameters, from 1.
    pub(crate) parameter: Option<u32>,
}

/// A position in [`Module::scopes`](super::Module::scopes), or none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ScopeId(u32);

impl ScopeId {
    pub(crate) const NONE: Self = Self(u32::MAX);

    pub(crate) const fn new(id: Id<Scope>) -> Self {
        Self(id.index() as u32)
    }

    pub(crate) const fn get(self) -> Option<Id<Scope>> {
        if self.0 == u32::MAX { None } else { Some(Id::new(self.0 as usize)) }
    }
}

/// Each scope comes after those that it names.
#[derive(Clone, Debug)]
pub(crate) enum Scope {
    /// The body of a function, with the types of its result and then of its parameters.
    Function {
        name: Symbol,
        span: Span,
        signature: Vec<TypeId>,
    },
    Block {
        parent: ScopeId,
        span: Span,
    },
    /// What `scope`, which may itself be inlined, has become in the copy made for the call at `span` in `caller`.
    Inlined {
        scope: ScopeId,
        caller: ScopeId,
        span: Span,
    },
}
