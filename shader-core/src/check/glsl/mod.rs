//! GLSL's front end: one pass over the declarations, in which every name is declared before it is used.

mod builtin;
mod declare;
mod depth_textures;
mod directive;
mod entry;
mod expression;
mod facts;
mod function;
mod intrinsics;
mod report;
mod stages;
mod statement;
mod type_name;

use rustc_hash::FxHashMap;

use super::TooDeep;
use super::build::Builder;
use super::scope::Scopes;
use crate::arena::{Arena, Id, Lists};
use crate::dialect::{Dialect, Feature};
use crate::preprocess::Preprocessed;
use crate::session::Session;
use crate::source::Span;
use crate::symbol::Symbol;
use crate::syntax::glsl::{self, Declaration, Declarations};
use crate::syntax::{Ast, Name};
use crate::tree::{ExprFlags, ExprId, GlobalId, LocalId, Module};
use crate::types::{ConstId, TypeId};
use crate::{Options, Stage};
use declare::{Defaults, GlobalFacts, Modes, OpenArrays};
use facts::Facts;
use function::{Current, Definitions, Overload, Parameter};
use intrinsics::ForeignTypes;

/// What a name stands for.
#[derive(Clone, Copy)]
enum Entity {
    Local(LocalId),
    Global(GlobalId),
    /// A member of a block that has no instance name.
    Member(GlobalId, u32),
    /// With the precision that it was declared with.
    Constant(ConstId, ExprFlags),
    Type(TypeId),
    Functions(Id<Vec<Overload>>),
    /// The name of interface blocks, with a bit for each interface that has one.
    BlockName(u16),
    /// Something whose declaration was wrong.
    Error,
}

struct Checker<'a> {
    session: &'a mut Session,
    source: &'a Preprocessed,
    options: &'a Options,
    ast: &'a Ast,
    syntax: &'a Declarations,
    stage: Stage,
    dialect: Dialect,
    /// How many of the preprocessor's directives are in force.
    applied_directives: usize,
    b: Builder,
    /// Each name with the place of its declaration.
    scopes: Scopes<(Entity, Span)>,
    /// The built-in variables that the shader has named so far.
    built_ins: Vec<(Symbol, Entity)>,
    overloads: Arena<Vec<Overload>>,
    parameters: Lists<Parameter>,
    definitions: Definitions,
    /// Functions that were first declared inside another.
    local_prototypes: FxHashMap<Symbol, Id<Vec<Overload>>>,
    /// By the struct's index.
    struct_facts: Vec<Facts>,
    foreign_types: ForeignTypes,
    /// By the global's index.
    global_facts: Vec<GlobalFacts>,
    open_arrays: OpenArrays,
    read_anyway: Vec<expression::ReadAnyway>,
    defaults: Defaults,
    modes: Modes,
    current: Current,
    /// Whether a function is called before the end of its definition, without which there is no recursion.
    calls_ahead: bool,
    /// The numbers that comparisons of whole arrays and structs have been spelled out into.
    compared_scalars: u64,
    /// Lists of arguments that are free for reuse.
    spare_lists: Vec<Vec<ExprId>>,
    /// The values of some plain literals, each at its symbol's number modulo the length.
    recent_literals: [(Symbol, ConstId); 64],
    depth_limit: u32,
    too_deep: Option<Span>,
}

pub(super) fn check(
    session: &mut Session,
    source: &Preprocessed,
    options: &Options,
    depth_limit: u32,
) -> Result<Module, TooDeep> {
    let shader = glsl::parse(session, source, depth_limit).map_err(TooDeep)?;
    let stage = source.stage.unwrap_or(Stage::Vertex);
    let functions = shader.declarations.function_count;
    let mut checker = Checker {
        scopes: Scopes::new(session.names.len()),
        session,
        source,
        options,
        ast: &shader.ast,
        syntax: &shader.declarations,
        stage,
        dialect: Dialect::new(source.version.0),
        applied_directives: 0,
        b: Builder::default(),
        built_ins: Vec::new(),
        overloads: Arena::with_capacity(functions),
        parameters: Lists::default(),
        definitions: Definitions::default(),
        local_prototypes: FxHashMap::default(),
        struct_facts: Vec::new(),
        foreign_types: ForeignTypes::default(),
        global_facts: Vec::with_capacity(16),
        open_arrays: OpenArrays::default(),
        read_anyway: Vec::new(),
        defaults: Defaults::default(),
        modes: Modes::default(),
        current: Current::default(),
        calls_ahead: false,
        compared_scalars: 0,
        spare_lists: Vec::new(),
        recent_literals: [(Symbol::EMPTY, ConstId::new(0)); 64],
        depth_limit,
        too_deep: None,
    };
    checker.b.module.globals = Arena::with_capacity(16);
    checker.b.module.functions = Arena::with_capacity(functions + 1);
    checker.b.start_body(32);
    for &item in &shader.declarations.items {
        checker.declaration(item);
        if let Some(span) = checker.too_deep {
            return Err(TooDeep(span));
        } else if checker.session.reports.is_full() || checker.b.overflow.is_some() {
            break;
        }
    }
    checker.export_defines(&shader.exports);
    super::report_overflow(checker.session, &checker.b);
    Ok(checker.finish())
}

impl Checker<'_> {
    fn declaration(&mut self, id: Id<Declaration>) {
        match &self.syntax.all[id] {
            Declaration::Variables(variables) => self.variables(variables),
            Declaration::Function(function) => self.function(function),
            Declaration::Block(block) => self.block(block),
            Declaration::Defaults(qualifiers) => self.set_defaults(*qualifiers),
            Declaration::Requalify(qualifiers, names) => self.requalify(*qualifiers, *names),
            Declaration::Precision(precision, ty) => self.set_default_precision(*precision, ty),
            Declaration::Directives(count) => self.apply_directives(*count),
            Declaration::Jump(_) => {}
        }
    }

    #[inline(always)]
    fn has(&self, feature: Feature) -> bool {
        self.dialect.has(feature)
    }

    #[inline(always)]
    fn is_es(&self) -> bool {
        self.dialect.version.es
    }

    /// Whether OpenGL's loose uniforms, atomic counters and names for indices are taken.
    fn takes_opengl_style(&self) -> bool {
        self.options.relaxed || !self.options.target.is_vulkan()
    }

    #[inline]
    fn lookup(&self, name: Symbol) -> Option<Entity> {
        Some(self.scopes.get(name)?.0)
    }

    /// Gives a name its meaning in the innermost scope, unless it has one there or is reserved.
    fn declare(&mut self, name: Name, entity: Entity) {
        if let Some((_, first)) = self.scopes.get_here(name.symbol) {
            return self.report_redefinition(name, first);
        }
        self.check_not_reserved(name);
        self.scopes.bind(name.symbol, (entity, name.span));
    }

    fn check_not_reserved(&mut self, name: Name) {
        if matches!(self.session.names.bytes(name.symbol), [b'g', b'l', b'_', ..])
            && !self.has(Feature::SpirvIntrinsics)
        {
            let message = format!("`{}` cannot be declared", self.text(name.symbol));
            self.error(name.span, message).note("names that begin with `gl_` are reserved");
        }
    }

    fn open_scope(&mut self) {
        self.scopes.open();
        self.defaults.open_scope();
    }

    fn close_scope(&mut self) {
        self.scopes.close();
        self.defaults.close_scope();
    }
}
