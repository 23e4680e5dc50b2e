//! Source-level debug information: `OpLine`, and for Vulkan `NonSemantic.Shader.DebugInfo.100`.
//!
//! OpenGL takes no non-semantic instructions, so there the text goes into `OpSource` and only lines are told.

mod code;
mod files;
mod types;

use rustc_hash::FxHashMap;
use spirv::{NonsemanticShaderDebuginfo100Op as DebugOp, Op, SourceLanguage};

use super::{Emitter, Word};
use crate::DebugInfo;
use crate::source::Span;
use crate::tree::{Global, GlobalId};
use crate::types::TypeId;

use code::Position;
use files::File;

const PUBLIC: u32 = 3;
const LOCAL: u32 = 4;
const DEFINITION: u32 = 8;

/// The ids of what has been described so far.
#[derive(Default)]
pub(super) struct Debug {
    /// Whether there is any debug information.
    pub(super) is_on: bool,
    /// The extended instruction set, or zero if only lines are told.
    set: Word,
    unit: Word,
    no_operations: Word,
    /// By position among the files of the session.
    files: Vec<File>,
    main_file: usize,
    types: FxHashMap<TypeId, Word>,
    /// How many buffer references are being described inside one another.
    reference_depth: usize,
    /// By the scope's number.
    scopes: Vec<Word>,
    /// The call site of each inlined scope, by that scope's number and the call site around it.
    call_sites: FxHashMap<(usize, Word), Word>,
    /// The call sites, by their spans, their callers and the call sites around them.
    calls: FxHashMap<[u32; 4], Word>,
    /// By the source variable's number.
    locals: Vec<Word>,
    /// For each variable of the current function, by its number, whether the debugger has been told of it.
    is_declared: Vec<bool>,
    position: Position,
}

impl Emitter<'_> {
    /// Says what the module is made from.
    pub(super) fn describe_source(&mut self) {
        let main_file = if matches!(self.options.debug, DebugInfo::Source) { self.main_file() } else { None };
        let Some(main_file) = main_file else {
            if let (Some((language, version)), true) = (self.module.source_language, self.keeps_names) {
                self.sources.put(Op::Source, &[language as u32, version]);
            }
            return;
        };
        self.debug = Debug {
            is_on: true,
            set: if self.options.target.is_vulkan() { self.import("NonSemantic.Shader.DebugInfo.100") } else { 0 },
            main_file,
            scopes: vec![0; self.module.scopes.len()],
            locals: vec![0; self.module.source_variables.len()],
            ..Debug::default()
        };
        self.describe_files();
        if self.debug.set != 0 {
            const DWARF_VERSION: u32 = 5;
            let source = self.debug.files[main_file].source;
            let operands = [self.uint(1), self.uint(DWARF_VERSION), source, self.uint(self.language().0 as u32)];
            self.debug.unit = self.describe(DebugOp::DebugCompilationUnit, &operands);
            self.debug.no_operations = self.describe(DebugOp::DebugExpression, &[]);
        }
    }

    fn language(&self) -> (SourceLanguage, u32) {
        self.module.source_language.unwrap_or((SourceLanguage::Unknown, 0))
    }

    /// A debug instruction among the declarations.
    fn describe(&mut self, op: DebugOp, operands: &[Word]) -> Word {
        let head = self.debug_head(op);
        self.declarations.put_list(Op::ExtInst as u32, &head, operands);
        head[1]
    }

    fn debug_head(&mut self, op: DebugOp) -> [u32; 4] {
        [self.type_id(TypeId::VOID), self.new_id(), self.debug.set, op as u32]
    }

    fn text(&mut self, text: &str) -> Word {
        let symbol = self.session.names.intern(text);
        self.string(symbol)
    }

    /// The operands that say where a declaration is: source, line and column.
    fn place_operands(&mut self, span: Span) -> [Word; 3] {
        let (file, line, column) = self.session.sources.line_and_column(span).unwrap_or((self.debug.main_file, 0, 0));
        [self.file(file).source, self.uint(line), self.uint(column)]
    }

    pub(super) fn describe_global(&mut self, id: Word, global: GlobalId) {
        if self.debug.set == 0 {
            return;
        }
        let Global { name, span, ty, .. } = self.module.globals[global];
        let (name, ty, [source, line, column]) = (self.string(name), self.debug_type(ty), self.place_operands(span));
        let operands = [name, ty, source, line, column, self.debug.unit, name, id, self.uint(DEFINITION)];
        self.describe(DebugOp::DebugGlobalVariable, &operands);
    }
}
