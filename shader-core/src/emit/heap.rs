//! Descriptor heaps. The IR has an array of resources for each declaration; here each is a view of one of two heaps.

use spirv::{BuiltIn, Capability, Decoration, Op, StorageClass};

use super::{Emitter, Word};
use crate::SpirvVersion;
use crate::ir::{Function, InstId, Kind, Module, Operand};
use crate::tree::{Global, GlobalId};
use crate::types::{Length, Traits, Type, TypeId};

#[derive(Default)]
pub(super) struct Heaps {
    /// Whether any global lies in one.
    pub(super) are_used: bool,
    /// The variables of the resource heap and of the sampler heap.
    variables: [Word; 2],
    /// The array type through which each global sees its heap, by the global's number.
    views: Vec<Word>,
}

/// The global in a heap that `pointer` is an access chain into.
pub(super) fn heap_root(module: &Module, function: &Function, pointer: InstId) -> Option<GlobalId> {
    match (function.insts[pointer].kind, function.operands_of(pointer)) {
        (Kind::Op(Op::AccessChain), &[Operand::Global(global), ..]) if is_in_heap(&module.globals[global]) => {
            Some(global)
        }
        _ => None,
    }
}

#[inline(always)]
pub(super) fn is_in_heap(global: &Global) -> bool {
    global.qualifiers.traits.has(Traits::DESCRIPTOR_HEAP)
}

impl Emitter<'_> {
    /// The variable of the heap that `global` lies in.
    pub(super) fn heap_variable(&mut self, global: GlobalId) -> Word {
        let descriptor = self.module.types.innermost(self.module.globals[global].ty);
        let which = matches!(self.module.types.get(descriptor), Type::Sampler { .. }) as usize;
        if self.heaps.variables[which] == 0 {
            self.require(Capability::UntypedPointersKHR);
            self.require(Capability::DescriptorHeapEXT);
            let (pointer, id) = (self.untyped_pointer(StorageClass::UniformConstant), self.new_id());
            self.declarations.put(Op::UntypedVariableKHR, &[pointer, id, StorageClass::UniformConstant as u32]);
            self.decorate_with(
                id,
                Decoration::BuiltIn,
                [BuiltIn::ResourceHeapEXT, BuiltIn::SamplerHeapEXT][which] as u32,
            );
            let name = self.session.names.intern(["resource_heap", "sampler_heap"][which]);
            self.name(id, name);
            self.heaps.variables[which] = id;
        }
        self.heaps.variables[which]
    }

    fn untyped_pointer(&mut self, storage: StorageClass) -> Word {
        self.distinct_type(Op::TypeUntypedPointerKHR, &[storage as u32])
    }

    /// Emits the instruction `at` if it goes through a heap, and tells whether it does.
    pub(super) fn heap_access(&mut self, function: &Function, at: InstId) -> bool {
        let operands = function.operands_of(at);
        match (heap_root(self.module, function, at), function.insts[at].kind, operands) {
            (Some(global), ..) => self.heap_chain(function, at, global),
            (_, Kind::Op(Op::ImageTexelPointer), &[Operand::Value(image), ..]) => {
                let Some(global) = heap_root(self.module, function, image) else { return false };
                let head = [
                    self.untyped_pointer(StorageClass::Image),
                    self.type_id(self.module.types.innermost(self.module.globals[global].ty)),
                ];
                self.frame.values[at.index()] =
                    self.put_result(function, Op::UntypedImageTexelPointerEXT, &head, operands);
            }
            (_, _, &[Operand::Global(global), ..]) if is_in_heap(&self.module.globals[global]) => {
                self.session.reports.error(self.span, "an array in a descriptor heap can only be indexed");
            }
            _ => return false,
        }
        true
    }

    fn heap_chain(&mut self, function: &Function, at: InstId, global: GlobalId) {
        let (Global { mut ty, storage, qualifiers, .. }, operands) =
            (self.module.globals[global], function.operands_of(at));
        let mut used = 1;
        while let Type::Array { element, .. } = self.module.types.get(ty) {
            (ty, used) = (element, used + 1);
        }
        let Some((descriptor, members)) = operands.split_at_checked(used) else {
            self.session.reports.error(self.span, "an array in a descriptor heap can only be indexed");
            return;
        };
        let head = [self.untyped_pointer(StorageClass::UniformConstant), self.heap_view(global)];
        let mut pointer = self.put_result(function, Op::UntypedAccessChainKHR, &head, descriptor);
        if storage != StorageClass::UniformConstant {
            let head = [self.pointer_type(storage, ty), pointer];
            self.require_for_stored(storage, ty);
            pointer = self.put_result(function, Op::BufferPointerEXT, &head, &[]);
            for (wanted, decoration) in
                [(Traits::READ_ONLY, Decoration::NonWritable), (Traits::WRITE_ONLY, Decoration::NonReadable)]
            {
                if storage == StorageClass::StorageBuffer && qualifiers.traits.has(wanted) {
                    self.decorate(pointer, decoration);
                }
            }
            if !members.is_empty() {
                let head = [self.type_id(function.insts[at].ty), pointer];
                pointer = self.put_result(function, Op::AccessChain, &head, members);
            }
        }
        self.frame.values[at.index()] = pointer;
    }

    /// An instruction with the type `head[0]`, whose first operand is `head[1]`.
    fn put_result(&mut self, function: &Function, op: Op, head: &[Word; 2], rest: &[Operand]) -> Word {
        let rest: Vec<Word> = rest.iter().map(|&operand| self.operand(function, operand)).collect();
        let id = self.new_id();
        self.frame.code.put_list(op as u32, &[head[0], id, head[1]], &rest);
        id
    }

    fn heap_view(&mut self, global: GlobalId) -> Word {
        self.heaps.views.resize(self.module.globals.len(), 0);
        if self.heaps.views[global.index()] == 0 {
            self.require_version("a descriptor heap", SpirvVersion::V1_2);
            self.heaps.views[global.index()] = self.strided_type(global, self.module.globals[global].ty).0;
        }
        self.heaps.views[global.index()]
    }

    /// The type for `ty` in a view, and the constant of its size, which only the device may know.
    fn strided_type(&mut self, global: GlobalId, ty: TypeId) -> (Word, Word) {
        let uint = self.type_id(TypeId::U32);
        let Type::Array { element, length, .. } = self.module.types.get(ty) else {
            let Global { storage, qualifiers, .. } = self.module.globals[global];
            let descriptor = match storage {
                StorageClass::UniformConstant => self.type_id(ty),
                _ => self.distinct_type(Op::TypeBufferEXT, &[storage as u32]),
            };
            let size = match qualifiers.descriptor_stride {
                Some(stride) => self.uint(stride),
                None => self.declare_value(Op::ConstantSizeOfEXT, uint, &[descriptor]),
            };
            return (descriptor, size);
        };
        let (element, stride) = self.strided_type(global, element);
        let count = match length {
            Length::Fixed(count) => Some(self.uint(count)),
            Length::Specialized(count) => Some(self.constant_id(count)),
            Length::Open => None,
        };
        let id = self.new_id();
        let op = if count.is_some() { Op::TypeArray } else { Op::TypeRuntimeArray };
        self.declarations.put_list(op as u32, &[id, element], count.as_slice());
        self.annotations.put(Op::DecorateId, &[id, Decoration::ArrayStrideIdEXT as u32, stride]);
        let inner_count = count.filter(|_| ty != self.module.globals[global].ty);
        (
            id,
            inner_count
                .map_or(0, |count| self.declare_value(Op::SpecConstantOp, uint, &[Op::IMul as u32, stride, count])),
        )
    }

    fn declare_value(&mut self, op: Op, ty: Word, operands: &[u32]) -> Word {
        let id = self.new_id();
        self.declarations.put_list(op as u32, &[ty, id], operands);
        id
    }
}
