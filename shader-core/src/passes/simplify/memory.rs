//! Loads whose value is known, and stores that nothing can observe.
//!
//! Each access gets the next tick of a clock. What was seen in a dominating block still holds if nothing that may
//! alias it has been written since: every path from there lies in between in the body, or enters a loop, where all
//! is forgotten.

use rustc_hash::FxHashMap;
use spirv::{BuiltIn, Op, StorageClass};

use super::{GONE, Simplifier};
use crate::ir::{InstFlags, InstId, Kind, Operand};
use crate::passes::dominators::Block;
use crate::passes::edit::fixed_index;
use crate::passes::effect::Effect;
use crate::passes::operand_map::OperandMap;
use crate::passes::variables::{base, path};
use crate::tree::GlobalId;
use crate::types::{Traits, Type};

/// Keeps the cost of joining access chains constant.
const MAX_JOINED_OPERANDS: usize = 32;

/// Memory that nothing outside it aliases.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Region {
    ReadOnly,
    Variable(Operand),
    /// Any two buffers may be the same.
    Buffers,
}

#[derive(Clone, Copy)]
struct Content {
    value: Operand,
    block: Block,
    time: u32,
    /// Where the store that put it there is in the new body.
    store: Option<usize>,
}

#[derive(Default)]
pub(super) struct Accesses {
    clock: u32,
    forgotten: u32,
    written: FxHashMap<Region, u32>,
    read: FxHashMap<Region, u32>,
    contents: OperandMap<Content>,
}

impl Accesses {
    fn tick(&mut self) -> u32 {
        self.clock += 1;
        self.clock
    }

    /// Notes something that may read or write any memory.
    pub(super) fn forget(&mut self) {
        self.forgotten = self.tick();
    }

    /// Notes a read of an image or the like, which may share its memory with a buffer.
    pub(super) fn note_unknown_read(&mut self) {
        let now = self.tick();
        self.read.insert(Region::Buffers, now);
    }

    fn is_current(&self, region: Region, content: Content) -> bool {
        let written = self.written.get(&region).copied().unwrap_or(0);
        region == Region::ReadOnly || content.time >= written.max(self.forgotten)
    }

    fn is_unread(&self, region: Region, content: Content) -> bool {
        content.time > self.read.get(&region).copied().unwrap_or(0).max(self.forgotten)
    }
}

impl Simplifier<'_> {
    pub(super) fn access_chain(&mut self, id: InstId) -> Option<Operand> {
        let (&pointer, indices) = self.editor.operands(id).split_first()?;
        if let Some((Op::AccessChain, start)) = self.editor.definition(pointer)
            && start.len() + indices.len() <= MAX_JOINED_OPERANDS
        {
            let joined = [start, indices].concat();
            self.editor.set_operands(id, &joined);
        }
        None
    }

    pub(super) fn load(&mut self, id: InstId) -> Option<Operand> {
        let (pointer, inst) = (self.editor.operands(id)[0], self.editor.function.insts[id]);
        let Some(region) = self.region(pointer) else { return self.reuse(id, Effect::Acts) };
        if let Some(entry) = self.table_entry(pointer, id) {
            return Some(entry);
        }
        if let Some(content) = self.memory.contents.get(pointer)
            && self.memory.is_current(region, content)
            && self.dominators.dominates(content.block)
            && self.editor.type_of(content.value) == inst.ty
        {
            return Some(content.value);
        }
        let (block, time) = (self.dominators.current(), self.memory.tick());
        self.memory.read.insert(region, time);
        self.memory.contents.insert(pointer, Content { value: Operand::Value(id), block, time, store: None });
        None
    }

    pub(super) fn store(&mut self, id: InstId) {
        let &[pointer, value, ..] = self.editor.operands(id) else { return };
        let Some(region) = self.region(pointer).filter(|&region| region != Region::ReadOnly) else {
            self.memory.forget();
            return self.keep(id);
        };
        let block = self.dominators.current();
        if let Some(before) = self.memory.contents.get(pointer) {
            let is_current = self.memory.is_current(region, before) && self.dominators.dominates(before.block);
            if is_current && before.value == value && region != Region::Buffers {
                return;
            }
            if let Some(store) = before.store.filter(|_| before.block == block && self.memory.is_unread(region, before))
            {
                self.editor.function.body[store] = GONE;
            }
        }
        let (time, store) = (self.memory.tick(), Some(self.editor.function.body.len()));
        self.memory.written.insert(region, time);
        self.memory.contents.insert(pointer, Content { value, block, time, store });
        self.keep(id);
    }

    /// `None` where every access must happen as it is written.
    fn region(&mut self, pointer: Operand) -> Option<Region> {
        let root = base(self.editor.function, pointer);
        let ty = self.editor.type_of(root);
        let region = match (root, self.editor.module.types.get(ty)) {
            (Operand::Global(global), _) => self.region_of_global(global)?,
            (Operand::Value(id), _) if matches!(self.editor.function.insts[id].kind, Kind::Variable(_)) => {
                Region::Variable(root)
            }
            (_, Type::Pointer(StorageClass::UniformConstant, _)) => Region::ReadOnly,
            (_, Type::Reference(_) | Type::Pointer(StorageClass::PhysicalStorageBuffer, _)) => Region::Buffers,
            _ => return None,
        };
        (self.settings.merges_accesses || region == Region::ReadOnly).then_some(region)
    }

    fn region_of_global(&self, id: GlobalId) -> Option<Region> {
        use StorageClass::*;
        let (module, global) = (&*self.editor.module, &self.editor.module.globals[id]);
        match global.storage {
            _ if module.foreign.storage_classes.contains_key(&id) => None,
            UniformConstant | Uniform | PushConstant | ShaderRecordBufferKHR => Some(Region::ReadOnly),
            _ if global.qualifiers.traits.has(Traits::VOLATILE.with(Traits::ANY_COHERENT)) => None,
            Input => (!global.qualifiers.built_in.is_some_and(may_change)).then_some(Region::ReadOnly),
            Private if global.qualifiers.traits.has(Traits::READ_ONLY) => Some(Region::ReadOnly),
            Private | Output => Some(Region::Variable(Operand::Global(id))),
            StorageBuffer => Some(Region::Buffers),
            _ => None,
        }
    }

    /// The constant that a load from a table gives, once its indices have become known.
    fn table_entry(&mut self, pointer: Operand, load: InstId) -> Option<Operand> {
        let Operand::Global(global) = base(self.editor.function, pointer) else { return None };
        let global = &self.editor.module.globals[global];
        let is_table = global.storage == StorageClass::Private && global.qualifiers.traits.has(Traits::READ_ONLY);
        let (mut operands, mut ty) = (vec![Operand::Constant(global.initializer.filter(|_| is_table)?)], global.ty);
        for index in path(self.editor.function, pointer).1 {
            let position = fixed_index(self.editor.module, ty, index)?;
            operands.push(Operand::Literal(position));
            ty = self.editor.module.types.part(ty, position);
        }
        let ty = self.editor.function.insts[load].ty;
        Some(if operands.len() == 1 {
            operands[0]
        } else {
            self.emit(Op::CompositeExtract, ty, InstFlags::NONE, &operands)
        })
    }
}

/// Whether demoting an invocation, reporting a hit or calling a shader can change a built-in input.
fn may_change(built_in: BuiltIn) -> bool {
    use BuiltIn::*;
    matches!(built_in, HelperInvocation | RayTmaxKHR | SMIDNV | WarpIDNV | SubgroupSize | SubgroupLocalInvocationId)
        || matches!(built_in, SubgroupEqMask | SubgroupGeMask | SubgroupGtMask | SubgroupLeMask | SubgroupLtMask)
}
