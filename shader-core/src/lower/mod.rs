//! From the typed tree to the IR, for the code that entry points reach.
//!
//! Lowering alone knows where each access goes, so it spells out what follows from that: conversions from and to
//! laid-out twins, alignments, and the operands of the memory model.

mod builder;
mod call;
mod expression;
mod instruction;
mod invert_y;
mod memory;
mod memory_model;
mod narrow;
mod place;
mod statement;
mod twins;

use std::cell::OnceCell;

use rustc_hash::FxHashMap;
use spirv::BuiltIn;

use crate::arena::Arena;
use crate::hash_index::HashIndex;
use crate::ir::{self, Contents, InstId, Operand, ScopeId, TypeFacts};
use crate::session::Session;
use crate::source::Span;
use crate::symbol::Symbol;
use crate::tree::{self, GlobalId};
use crate::types::{ConstId, StructId, Traits, TypeId};
use crate::{Options, SpirvVersion, Stage};

use call::Instance;
use place::{Access, Place};
use statement::Jumps;

/// The IR of a module that the interface step has resolved. It is complete only if no error was reported.
pub(crate) fn lower(session: &mut Session, source: tree::Module, options: &Options) -> ir::Module {
    let mut module = ir::Module {
        types: source.types,
        constants: source.constants,
        globals: source.globals,
        functions: Arena::with_capacity(source.functions.len()),
        entry_points: Vec::with_capacity(source.entry_points.len()),
        named_constants: source.named_constants,
        source_language: source.source_language,
        vulkan_memory_model: source.vulkan_memory_model,
        storage_buffer_class: source.storage_buffer_class,
        has_non_uniform: false,
        foreign: source.foreign,
        source_variables: Arena::default(),
        scopes: Arena::default(),
        facts: TypeFacts::default(),
    };
    prepare_globals(&mut module, &source.entry_points, options);
    let Some(first) = source.entry_points.first() else { return module };
    let late_initializers = take_reference_initializers(&mut module);
    let declared_globals = module.globals.len();
    loop {
        let errors = session.reports.error_count();
        let body = &source.functions[first.function].body;
        let mut lowerer = Lowerer::new(session, options, &mut module, &source.functions, &source.entry_points, body);
        lowerer.late_initializers = &late_initializers;
        lowerer.all_functions();
        let found_late = lowerer.needs_memory_model && !module.vulkan_memory_model;
        if !found_late || session.reports.error_count() > errors {
            return module;
        }
        // The memory model changes every access, and only the code shows that it is needed.
        module.vulkan_memory_model = true;
        module.functions = Arena::default();
        module.entry_points.clear();
        let mut globals = Arena::default();
        globals.push_list(&module.globals.items()[..declared_globals]);
        module.globals = globals;
    }
}

/// Applies the storage classes that the source spells out, and makes volatile the built-ins that Vulkan wants so.
fn prepare_globals(module: &mut ir::Module, entry_points: &[tree::EntryPoint], options: &Options) {
    for (&global, &storage) in &module.foreign.storage_classes {
        if let Some(storage) = spirv::StorageClass::from_u32(storage) {
            module.globals[global].storage = storage;
        }
    }
    for global in module.globals.items_mut() {
        let Some(built_in) = global.qualifiers.built_in else { continue };
        let Some(entry) = entry_points.get(global.entry_point.unwrap_or(0) as usize) else { continue };
        if changes_while_running(built_in, entry.stage, options.spirv_version()) {
            global.qualifiers.traits.insert(Traits::VOLATILE);
        }
    }
}

/// Takes from the variables that are used the initial values that hold buffer references.
fn take_reference_initializers(module: &mut ir::Module) -> Vec<(GlobalId, ConstId)> {
    let mut taken = Vec::new();
    for (position, global) in module.globals.items_mut().iter_mut().enumerate() {
        if let (Some(initializer), spirv::StorageClass::Private, true) =
            (global.initializer, global.storage, global.used)
            && module.facts.of(&module.types, global.ty).contents.has(Contents::REFERENCE)
        {
            global.initializer = None;
            taken.push((GlobalId::new(position), initializer));
        }
    }
    taken
}

fn changes_while_running(built_in: BuiltIn, stage: Stage, version: SpirvVersion) -> bool {
    use BuiltIn::*;
    match built_in {
        HelperInvocation => version >= SpirvVersion::V1_6,
        RayTmaxKHR => stage == Stage::Intersection,
        // A call to another shader may move the invocation to another subgroup.
        SMIDNV
        | WarpIDNV
        | SubgroupSize
        | SubgroupLocalInvocationId
        | SubgroupEqMask
        | SubgroupGeMask
        | SubgroupGtMask
        | SubgroupLeMask
        | SubgroupLtMask => stage.is_ray_tracing() && stage != Stage::AnyHit,
        _ => false,
    }
}

struct Lowerer<'a> {
    session: &'a mut Session,
    options: &'a Options,
    version: SpirvVersion,
    module: &'a mut ir::Module,
    sources: &'a Arena<tree::Function>,
    entry_points: &'a [tree::EntryPoint],
    /// The initial values that each entry point stores.
    late_initializers: &'a [(GlobalId, ConstId)],
    /// One for each function of the IR, lowered or still waiting.
    instances: Vec<Instance>,
    instance_index: HashIndex,
    /// The table made of each constant, by its number.
    tables: Vec<Option<GlobalId>>,
    /// The first name of each constant. Filled when a table needs one.
    constant_names: FxHashMap<ConstId, tree::NamedConstant>,
    /// The laid-out type of each block that a buffer has. Filled when a pointer needs one.
    buffer_twins: OnceCell<FxHashMap<(spirv::StorageClass, StructId), TypeId>>,
    /// The indices of all places.
    paths: Vec<Operand>,
    /// The operands of the instructions that are being put together.
    stack: Vec<Operand>,
    /// How many more instructions may be made.
    budget: usize,
    needs_memory_model: bool,

    // The function that is being lowered.
    body: &'a tree::Body,
    function: ir::Function,
    variables: Vec<InstId>,
    /// Where each local is, once it has been met.
    locals: Vec<Option<Access>>,
    /// For an item of a sequence, by its number, its position in `sequence_items` plus one.
    sequence_slots: Vec<u32>,
    sequence_items: Vec<Access>,
    /// The places that the calls being lowered pass by reference.
    passed_places: Vec<Place>,
    /// The images and texel pointers that have memory qualifiers.
    qualified: Vec<(Operand, Traits)>,
    jumps: Jumps,
    /// Whether the next instruction can be reached. If not, it is left out.
    live: bool,
    span: Span,
    scope: ScopeId,
}

impl<'a> Lowerer<'a> {
    fn new(
        session: &'a mut Session,
        options: &'a Options,
        module: &'a mut ir::Module,
        sources: &'a Arena<tree::Function>,
        entry_points: &'a [tree::EntryPoint],
        body: &'a tree::Body,
    ) -> Self {
        Self {
            session,
            options,
            version: options.spirv_version(),
            module,
            sources,
            entry_points,
            late_initializers: &[],
            instances: Vec::with_capacity(sources.len()),
            instance_index: HashIndex::with_capacity(4),
            tables: Vec::new(),
            constant_names: FxHashMap::default(),
            buffer_twins: OnceCell::new(),
            paths: Vec::with_capacity(64),
            stack: Vec::with_capacity(32),
            budget: crate::limits::INSTRUCTIONS,
            needs_memory_model: false,
            body,
            function: ir::Function::new(Symbol::EMPTY, Span::NONE, TypeId::VOID),
            variables: Vec::new(),
            locals: Vec::new(),
            sequence_slots: Vec::new(),
            sequence_items: Vec::new(),
            passed_places: Vec::new(),
            qualified: Vec::new(),
            jumps: Jumps::default(),
            live: true,
            span: Span::NONE,
            scope: ScopeId::NONE,
        }
    }

    fn all_functions(&mut self) {
        for entry in self.entry_points {
            let function = self.add_instance(Instance::of_entry_point(entry));
            self.module.entry_points.push(ir::EntryPoint {
                name: entry.name,
                stage: entry.stage,
                function,
                modes: entry.modes.clone(),
                workgroup_size: entry.workgroup_size,
            });
        }
        while self.module.functions.len() < self.instances.len() && self.budget > 0 {
            let function = self.instance(self.module.functions.len());
            self.module.functions.push(function);
        }
    }
}
