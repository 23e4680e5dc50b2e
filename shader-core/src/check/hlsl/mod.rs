//! The HLSL front end.
//!
//! Declarations are read first. Then, for each entry point, the functions that it reaches are checked and built, so a
//! body always knows its stage and an included function that nothing calls costs nothing. Last, the other functions
//! of the main file are checked for their errors alone.

mod attribute;
mod declare;
mod deduce;
mod describe;
mod entry;
mod expression;
mod flow;
mod image;
mod inline_spirv;
mod intrinsics;
mod names;
mod part;
mod resolve;
mod statement;
mod template;
mod ty;
mod unknown;
mod value;

use rustc_hash::{FxHashMap, FxHashSet};

use super::TooDeep;
use super::build::Builder;
use super::scope::Scopes;
use crate::arena::Arena;
use crate::diagnostics::Report;
use crate::preprocess::Preprocessed;
use crate::session::Session;
use crate::source::Span;
use crate::symbol::Symbol;
use crate::syntax::Ast;
use crate::syntax::hlsl::{self, Shader};
use crate::tree::{GlobalId, Module};
use crate::types::ForeignOperand;
use crate::{Options, limits};
use attribute::{Attributes, Known};
use declare::{Callable, CallableId, Frame, Resources, Static, Variable};
use entry::{Entry, Node};
use names::{Context, Entity, Namespaces};
use template::{Argument, Generic, GenericId};
use ty::SourceTypes;
use value::Proxy;

/// The functions that go back from a value to the input that it came from.
const INPUT_FUNCTIONS: [&str; 4] =
    ["GetAttributeAtVertex", "EvaluateAttributeAtSample", "EvaluateAttributeCentroid", "EvaluateAttributeSnapped"];

/// Parses and checks a shader. The module is complete only if no error was reported.
pub(crate) fn check(
    session: &mut Session,
    source: &Preprocessed,
    options: &Options,
    depth_limit: u32,
) -> Result<Module, TooDeep> {
    let version = options.hlsl.version.unwrap_or(2021);
    let errors_before = session.reports.error_count();
    let shader = hlsl::parse(session, source, version, depth_limit).map_err(TooDeep)?;
    let mut checker = Checker::new(session, options, &shader, version, depth_limit);
    checker.declare_items(&shader.items);
    checker.order_globals_block();
    checker.export_macros(&source.exports);
    checker.build_entry_points(source.stage, errors_before);
    checker.bind_globals_block();
    checker.mark_coherent_heaps();
    checker.check_unreached_functions();
    checker.complete_pointer_blocks();
    if let Some(span) = checker.too_deep {
        return Err(TooDeep(span));
    }
    if let Some((span, message)) = checker.exhausted.take() {
        checker.error(span, message);
    }
    super::report_overflow(checker.session, &checker.b);
    let mut module = checker.b.module;
    let (major, minor) = options.hlsl.shader_model.unwrap_or((6, 8));
    module.source_language = Some((spirv::SourceLanguage::HLSL, u32::from(major) * 100 + u32::from(minor) * 10));
    if session.reports.error_count() == errors_before {
        super::call_graph::check_calls(session, &module);
        if session.names.find("precise").is_some() {
            super::precise::propagate(&mut module, super::precise::Calls::Followed);
        }
    }
    Ok(module)
}

/// What templates gave, each with the `instance_count` at the time.
type Instantiated<K, V> = FxHashMap<K, (V, u32)>;

struct Checker<'a> {
    session: &'a mut Session,
    options: &'a Options,
    shader: &'a Shader,
    ast: &'a Ast,
    /// The year of the language.
    version: u32,
    b: Builder,

    types: SourceTypes,
    namespaces: Namespaces,
    locals: Scopes<Entity>,
    variables: Arena<Variable>,
    statics: Arena<Static>,
    resources: Resources,
    callables: Arena<Callable<'a>>,
    overloads: Arena<Vec<CallableId>>,
    generics: Arena<Generic<'a>>,
    instances: Instantiated<(GenericId, Vec<Argument>), Entity>,
    function_instances: Instantiated<(CallableId, Vec<Option<Argument>>), CallableId>,
    /// By the template and all its arguments.
    function_specializations: FxHashMap<(CallableId, Vec<Argument>), CallableId>,
    /// By its function and the address of its declarator: its variable, and the one that says whether that is set.
    static_locals: FxHashMap<(Option<CallableId>, usize), (GlobalId, GlobalId)>,
    nodes: Arena<Node>,
    /// Whether the shader names one of [`INPUT_FUNCTIONS`].
    tracks_inputs: bool,
    attributes: Arena<Known>,
    /// The attributes of the built-ins that the source gives by number.
    requirements: Arena<Attributes>,
    /// The capabilities and the extensions that aliases ask for.
    type_requirements: FxHashSet<ForeignOperand>,
    /// The operands of decorations.
    operands: Arena<ForeignOperand>,
    proxies: Arena<Proxy>,

    context: Context,
    /// Whether the expression being checked must be a constant integer.
    needs_constant: bool,
    frame: Frame,
    entry: Entry,

    instance_count: u32,
    spelled_out: u64,
    /// The limit that was exceeded. It is reported last, so that no trial of a template can swallow it.
    exhausted: Option<(Span, String)>,
    depth: u32,
    depth_limit: u32,
    too_deep: Option<Span>,
}

impl<'a> Checker<'a> {
    fn new(session: &'a mut Session, options: &'a Options, shader: &'a Shader, version: u32, depth_limit: u32) -> Self {
        let symbols = session.names.len();
        Self {
            tracks_inputs: INPUT_FUNCTIONS.iter().any(|name| session.names.find(name).is_some()),
            session,
            options,
            shader,
            ast: &shader.ast,
            version,
            b: Builder::default(),
            types: SourceTypes::default(),
            namespaces: Namespaces::new(symbols),
            locals: Scopes::new(symbols),
            variables: Arena::with_capacity(64),
            statics: Arena::default(),
            resources: Resources::default(),
            callables: Arena::default(),
            overloads: Arena::default(),
            generics: Arena::default(),
            instances: FxHashMap::default(),
            function_instances: FxHashMap::default(),
            function_specializations: FxHashMap::default(),
            static_locals: FxHashMap::default(),
            nodes: Arena::default(),
            attributes: Arena::default(),
            requirements: Arena::default(),
            type_requirements: FxHashSet::default(),
            operands: Arena::default(),
            proxies: Arena::default(),
            context: Context::at(names::ROOT, u32::MAX),
            needs_constant: false,
            frame: Frame::default(),
            entry: Entry::default(),
            instance_count: 0,
            spelled_out: 0,
            exhausted: None,
            depth: 0,
            depth_limit,
            too_deep: None,
        }
    }

    #[cold]
    fn error(&mut self, span: Span, message: impl Into<String>) -> &mut Report {
        self.session.reports.error(span, message)
    }

    #[cold]
    fn warning(&mut self, span: Span, message: impl Into<String>) -> &mut Report {
        self.session.reports.warning(span, message)
    }

    fn text(&self, symbol: Symbol) -> &str {
        self.session.names.text(symbol)
    }

    fn intern(&mut self, text: &str) -> Symbol {
        self.session.names.intern(text)
    }

    /// Runs `step` without reporting anything, and gives its result unless it found an error.
    fn quietly<T>(&mut self, step: impl FnOnce(&mut Self) -> T) -> Option<T> {
        let (checkpoint, count) = (self.session.reports.checkpoint(), self.instance_count);
        let result = step(self);
        let has_failed = self.session.reports.rewind(checkpoint);
        // An instance that may be wrong is made again when it is next named, and reported then.
        if has_failed && self.instance_count != count {
            self.spend((self.instances.len() + self.function_instances.len()) as u64 / 16, self.b.span);
            self.instances.retain(|_, instance| instance.1 <= count);
            self.function_instances.retain(|_, instance| instance.1 <= count);
        }
        (!has_failed).then_some(result)
    }

    /// Runs `step` for code that is only checked: it calls nothing, and may use what any stage has.
    fn aside<T>(&mut self, step: impl FnOnce(&mut Self) -> T) -> T {
        let stage = self.entry.stage.take();
        let result = step(self);
        self.entry.stage = stage;
        result
    }

    fn has_given_up(&self) -> bool {
        self.too_deep.is_some()
            || self.exhausted.is_some()
            || self.b.overflow.is_some()
            || self.session.reports.is_full()
    }

    /// Whether something `more` levels further down is within the depth limit.
    #[inline(always)]
    fn has_room(&mut self, more: u32, span: Span) -> bool {
        if self.depth + more > self.depth_limit && self.too_deep.is_none() {
            self.too_deep = Some(span);
        }
        self.too_deep.is_none()
    }

    /// Counts one more instance of a template, unless there are too many.
    fn admit_instance(&mut self, span: Span) -> bool {
        self.instance_count += 1;
        if self.instance_count > limits::TEMPLATE_INSTANCES && self.exhausted.is_none() {
            let message = format!("the shader needs more than {} instances of templates", limits::TEMPLATE_INSTANCES);
            self.exhausted = Some((span, message));
        }
        self.exhausted.is_none()
    }

    /// Counts `parts` that the shader's text does not pay for, unless there are too many.
    fn spend(&mut self, parts: u64, span: Span) -> bool {
        self.spelled_out = self.spelled_out.saturating_add(parts);
        if self.spelled_out > limits::SPELLED_OUT_PARTS && self.exhausted.is_none() {
            let limit = limits::SPELLED_OUT_PARTS;
            let message = format!("the shader's casts, lists and instances come to more than {limit} parts");
            self.exhausted = Some((span, message));
        }
        self.exhausted.is_none()
    }
}
