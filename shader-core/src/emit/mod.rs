//! From the IR to SPIR-V words.
//!
//! Everything is declared when it is first named, so a module holds only what its entry points reach and its ids
//! have no gaps. Each section of the module grows on its own, and they are joined at the end.

mod capabilities;
mod constants;
mod debug;
mod decorations;
mod entry;
mod flow;
mod function;
mod globals;
mod heap;
mod limits;
mod needs;
mod non_uniform;
mod rules;
mod section;
mod switch;
mod types;

use rustc_hash::FxHashMap;
use spirv::{AddressingModel, Capability, MemoryModel, Op};

use crate::arena::Arena;
use crate::ir::{self, Contents, FunctionId};
use crate::session::Session;
use crate::source::Span;
use crate::symbol::Symbol;
use crate::types::TypeId;
use crate::{DebugInfo, Options, SpirvVersion, Stage};

use capabilities::Requirements;
use debug::Debug;
use function::{Frame, Uses};
use globals::Variable;
use heap::Heaps;
use section::Section;
use types::TypeTable;

/// A module's words, with the capabilities and extensions that they declare.
#[derive(Default)]
pub(crate) struct Emitted {
    pub(crate) words: Vec<u32>,
    pub(crate) capabilities: Vec<Capability>,
    pub(crate) extensions: Vec<String>,
}

/// The SPIR-V of a legal module. It is valid only if no error was reported.
pub(crate) fn emit(session: &mut Session, mut module: ir::Module, options: &Options) -> Emitted {
    if module.has_non_uniform {
        non_uniform::spread(&mut module);
    }
    let functions = std::mem::take(&mut module.functions);
    let mut emitter = Emitter::new(session, options, &mut module, &functions);
    emitter.find_blocks();
    emitter.describe_source();
    emitter.kept_declarations();
    emitter.reachable_functions();
    emitter.entry_points();
    emitter.assemble()
}

/// A SPIR-V id. Zero stands for one that has not been given out yet.
type Word = u32;

struct Emitter<'a> {
    session: &'a mut Session,
    options: &'a Options,
    version: SpirvVersion,
    module: &'a mut ir::Module,
    functions: &'a Arena<ir::Function>,
    requirements: Requirements,
    /// The 8- and 16-bit types that are declared.
    narrow_types: Contents,
    /// Whether `bfloat16` or an 8-bit float is declared.
    has_storage_floats: bool,
    keeps_names: bool,
    /// What an error is about.
    span: Span,
    /// The messages of the limits that have been reported, as one report of each is enough.
    exceeded: Vec<&'static str>,

    next_id: Word,
    type_table: TypeTable,
    /// By the constant's number.
    constant_ids: Vec<Word>,
    undefined: Vec<(TypeId, Word)>,
    /// By the global's number.
    variables: Vec<Variable>,
    variable_count: usize,
    /// Whether the first shared variable is a block.
    shares_blocks: Option<bool>,
    /// Whether every entry point is a mesh shader.
    is_mesh: bool,
    /// By the function's number.
    uses: Vec<Uses>,
    /// The functions that have an id, in the order in which they are emitted.
    queue: Vec<FunctionId>,
    math_set: Word,
    foreign_sets: FxHashMap<Symbol, Word>,
    /// By the symbol's number.
    string_ids: Vec<Word>,
    heaps: Heaps,
    debug: Debug,

    imports: Section,
    entries: Section,
    modes: Section,
    strings: Section,
    sources: Section,
    names: Section,
    annotations: Section,
    declarations: Section,
    definitions: Section,
    /// The function that is being emitted.
    frame: Frame,
}

impl<'a> Emitter<'a> {
    fn new(
        session: &'a mut Session,
        options: &'a Options,
        module: &'a mut ir::Module,
        functions: &'a Arena<ir::Function>,
    ) -> Self {
        let keeps_names = !matches!(options.debug, DebugInfo::None);
        Self {
            session,
            options,
            version: options.spirv_version(),
            functions,
            requirements: Requirements::default(),
            narrow_types: Contents::NONE,
            has_storage_floats: false,
            keeps_names,
            span: Span::NONE,
            exceeded: Vec::new(),
            next_id: 1,
            type_table: TypeTable::new(&module.types),
            constant_ids: vec![0; module.constants.len()],
            undefined: Vec::new(),
            variables: vec![Variable::UNDECLARED; module.globals.len()],
            variable_count: 0,
            shares_blocks: None,
            is_mesh: module.entry_points.iter().all(|entry| entry.stage == Stage::Mesh),
            uses: vec![Uses::default(); functions.len()],
            queue: Vec::with_capacity(functions.len()),
            math_set: 0,
            foreign_sets: FxHashMap::default(),
            string_ids: Vec::new(),
            heaps: Heaps::default(),
            debug: Debug::default(),
            imports: Section::default(),
            entries: Section::with_capacity(32),
            modes: Section::default(),
            strings: Section::default(),
            sources: Section::default(),
            names: Section::with_capacity(if keeps_names { 250 } else { 0 }),
            annotations: Section::with_capacity(250),
            declarations: Section::with_capacity(250),
            definitions: Section::default(),
            frame: Frame::default(),
            module,
        }
    }

    #[inline(always)]
    fn new_id(&mut self) -> Word {
        self.next_id += 1;
        self.next_id - 1
    }

    #[inline]
    fn name(&mut self, id: Word, name: Symbol) {
        if self.keeps_names {
            self.names.put_name(Op::Name, &[id], self.session.names.bytes(name));
        }
    }

    /// The id of an `OpString`.
    fn string(&mut self, text: Symbol) -> Word {
        if self.string_ids.len() <= text.index() {
            self.string_ids.resize(self.session.names.len(), 0);
        }
        if self.string_ids[text.index()] == 0 {
            let id = self.new_id();
            let bytes = self.session.names.bytes(text);
            self.strings.put_text(Op::String, &[id], bytes);
            self.check(bytes.len(), &limits::STRING_BYTES);
            self.string_ids[text.index()] = id;
        }
        self.string_ids[text.index()]
    }

    fn import(&mut self, set: &str) -> Word {
        if set.starts_with("NonSemantic.") && self.version < SpirvVersion::V1_6 {
            self.requirements.add_extension("SPV_KHR_non_semantic_info");
        }
        let id = self.new_id();
        self.imports.put_text(Op::ExtInstImport, &[id], set.as_bytes());
        id
    }

    fn assemble(mut self) -> Emitted {
        self.require_remaining();
        self.span = Span::NONE;
        self.check(self.next_id as usize, &limits::IDS);
        let sections = [
            &self.entries,
            &self.modes,
            &self.strings,
            &self.sources,
            &self.names,
            &self.annotations,
            &self.declarations,
            &self.definitions,
        ];
        let mut size = 64 + self.imports.len;
        for section in sections {
            size += section.len;
        }
        let mut out = Section::with_capacity(size);
        out.extend(&[spirv::MAGIC_NUMBER, 0x1_0000 | (self.version as u32) << 8, 0, self.next_id, 0]);
        self.requirements.write(&mut out);
        out.append(&self.imports);
        let addressing = match self.requirements.has(Capability::PhysicalStorageBufferAddresses) {
            true => AddressingModel::PhysicalStorageBuffer64,
            false => AddressingModel::Logical,
        };
        let model = if self.requirements.has(Capability::VulkanMemoryModel) {
            MemoryModel::Vulkan
        } else {
            MemoryModel::GLSL450
        };
        out.put(Op::MemoryModel, &[addressing as u32, model as u32]);
        for section in sections {
            out.append(section);
        }
        if self.exceeded.is_empty() {
            self.check(out.longest, &limits::INSTRUCTION_WORDS);
        }
        let (capabilities, extensions) = self.requirements.into_lists();
        Emitted { words: out.into_words(), capabilities, extensions }
    }
}
