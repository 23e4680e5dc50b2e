//! Declaring types.

use spirv::{Capability, Decoration, Dim, FPEncoding, Op, StorageClass};

use super::heap::is_in_heap;
use super::section::Section;
use super::{Emitter, Word, limits};
use crate::SpirvVersion;
use crate::hash_index::{HashIndex, mix};
use crate::ir::Contents;
use crate::tree::GlobalId;
use crate::types::{ForeignOperand, Image, Length, Scalar, StructId, Type, TypeId, Types};

/// What a block is the type of.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum BlockUse {
    Nothing,
    StorageBuffer,
    OtherVariable,
}

pub(super) struct TypeTable {
    /// By the type's number.
    ids: Vec<Word>,
    /// Where each declaration starts, and its stride. Several of our types are one in SPIR-V, which forbids repeats.
    distinct: Vec<(usize, u32)>,
    index: HashIndex,
    /// The references that are declared ahead of their blocks.
    forward: Vec<(Word, StructId)>,
    /// How many declarations are under way, and how many of them are structs.
    depth: usize,
    struct_depth: usize,
    /// By the struct's number.
    pub(super) block_uses: Vec<BlockUse>,
    /// Whether storage buffers are `BufferBlock`s in `Uniform` storage, as before SPIR-V 1.3.
    pub(super) has_buffer_blocks: bool,
}

impl TypeTable {
    pub(super) fn new(types: &Types) -> Self {
        Self {
            ids: vec![0; types.len() + 16],
            distinct: Vec::with_capacity(32),
            index: HashIndex::with_capacity(32),
            forward: Vec::new(),
            depth: 0,
            struct_depth: 0,
            block_uses: vec![BlockUse::Nothing; types.structs.len()],
            has_buffer_blocks: false,
        }
    }
}

impl Emitter<'_> {
    /// Notes what each block is used for, which its decorations depend on.
    pub(super) fn find_blocks(&mut self) {
        let types = &self.module.types;
        for global in self.module.globals.items() {
            self.heaps.are_used |= is_in_heap(global);
            if let Type::Struct(id) = types.get(types.innermost(global.ty)) {
                self.type_table.block_uses[id.index()] = match global.storage {
                    StorageClass::StorageBuffer => BlockUse::StorageBuffer,
                    StorageClass::Private => continue,
                    _ => BlockUse::OtherVariable,
                };
            }
        }
        // The block behind a reference may be that of a variable too, and cannot be a `BufferBlock`.
        self.type_table.has_buffer_blocks = self.version < SpirvVersion::V1_3
            && !self.module.storage_buffer_class
            && !self.heaps.are_used
            && types.structs.items().iter().all(|block| block.reference_twin.is_none());
    }

    #[inline(always)]
    pub(super) fn type_id(&mut self, ty: TypeId) -> Word {
        let ids = self.type_table.ids.as_slice();
        if ty.index() < ids.len() && ids[ty.index()] != 0 { ids[ty.index()] } else { self.declare_type(ty) }
    }

    fn declare_type(&mut self, ty: TypeId) -> Word {
        self.type_table.depth += 1;
        let id = self.type_instruction(ty);
        if self.type_table.ids.len() <= ty.index() {
            self.type_table.ids.resize(ty.index() + 16, 0);
        }
        self.type_table.ids.as_mut_slice()[ty.index()] = id;
        while let (1, Some(&(pointer, block))) = (self.type_table.depth, self.type_table.forward.last()) {
            self.type_table.forward.pop();
            self.complete_reference(pointer, block);
        }
        self.type_table.depth -= 1;
        id
    }

    fn type_instruction(&mut self, ty: TypeId) -> Word {
        if let Some(needs) = self.module.foreign.type_needs.get(&ty) {
            for &need in needs {
                match need {
                    ForeignOperand::Literal(capability) => _ = self.requirements.add_capability(capability),
                    ForeignOperand::String(name) => self.requirements.add_extension(self.session.names.text(name)),
                    _ => {}
                }
            }
        }
        match self.module.types.get(ty) {
            Type::Void | Type::Error | Type::String => self.distinct_type(Op::TypeVoid, &[]),
            Type::Scalar(scalar) => self.scalar_type(scalar),
            Type::Vector(scalar, size) => {
                let component = self.type_id(TypeId::scalar(scalar));
                self.distinct_type(Op::TypeVector, &[component, size as u32])
            }
            Type::Matrix { scalar, columns, rows } => {
                let column = self.type_id(TypeId::vector(scalar, rows));
                self.distinct_type(Op::TypeMatrix, &[column, columns as u32])
            }
            Type::Array { element, length, stride } => self.array_type(element, length, stride),
            Type::Struct(id) => self.struct_type(id),
            Type::Image(image) => self.image_type(image),
            Type::Sampler { .. } => self.distinct_type(Op::TypeSampler, &[]),
            Type::SampledImage(image) if self.is_never_combined(image) => self.image_type(image),
            Type::SampledImage(image) => {
                let image = self.image_type(image);
                self.distinct_type(Op::TypeSampledImage, &[image])
            }
            Type::AccelerationStructure => {
                self.require_for_acceleration_structure();
                self.distinct_type(Op::TypeAccelerationStructureKHR, &[])
            }
            Type::RayQuery => {
                self.require(Capability::RayQueryKHR);
                self.distinct_type(Op::TypeRayQueryKHR, &[])
            }
            Type::HitObject => {
                self.require(Capability::ShaderInvocationReorderEXT);
                self.distinct_type(Op::TypeHitObjectEXT, &[])
            }
            Type::AtomicCounter => self.type_id(TypeId::U32),
            Type::Reference(block) => {
                self.require(Capability::PhysicalStorageBufferAddresses);
                let id = self.new_id();
                self.declarations.put(Op::TypeForwardPointer, &[id, StorageClass::PhysicalStorageBuffer as u32]);
                self.type_table.forward.push((id, block));
                id
            }
            Type::Pointer(storage, pointee) => self.pointer_type(storage, pointee),
            Type::CooperativeMatrix(scalar, parameters) => {
                self.require_for_cooperative_matrix(scalar);
                let component = self.type_id(TypeId::scalar(scalar));
                let [scope, rows, columns, usage] = parameters.map(|parameter| self.constant_id(parameter));
                self.distinct_type(Op::TypeCooperativeMatrixKHR, &[component, scope, rows, columns, usage])
            }
            Type::Foreign(id) => {
                let foreign = self.module.types.foreign[id].clone();
                let operands = self.foreign_operands(&foreign.operands);
                self.distinct_declaration(foreign.opcode, &operands, 0)
            }
        }
    }

    fn scalar_type(&mut self, scalar: Scalar) -> Word {
        self.require_for_scalar(scalar);
        match scalar {
            Scalar::Bool => self.distinct_type(Op::TypeBool, &[]),
            Scalar::BF16 => self.distinct_type(Op::TypeFloat, &[16, FPEncoding::BFloat16KHR as u32]),
            Scalar::F8E4M3 => self.distinct_type(Op::TypeFloat, &[8, FPEncoding::Float8E4M3EXT as u32]),
            Scalar::F8E5M2 => self.distinct_type(Op::TypeFloat, &[8, FPEncoding::Float8E5M2EXT as u32]),
            _ if scalar.is_float() => self.distinct_type(Op::TypeFloat, &[scalar.bits()]),
            _ => self.distinct_type(Op::TypeInt, &[scalar.bits(), scalar.is_signed() as u32]),
        }
    }

    fn array_type(&mut self, element: TypeId, length: Length, stride: u32) -> Word {
        let element = self.type_id(element);
        let length = match length {
            Length::Fixed(count) => self.uint(count),
            Length::Specialized(count) => self.constant_id(count),
            Length::Open => return self.distinct_declaration(Op::TypeRuntimeArray as u32, &[element], stride),
        };
        self.distinct_declaration(Op::TypeArray as u32, &[element, length], stride)
    }

    fn struct_type(&mut self, declared: StructId) -> Word {
        let (count, span) =
            (self.module.types.structs[declared].members.len(), self.module.types.structs[declared].span);
        let outer_span = self.span;
        if span.start != 0 {
            self.span = span;
        }
        self.type_table.struct_depth += 1;
        let mut members = Vec::with_capacity(count);
        if self.check(count, &limits::MEMBERS) && self.check(self.type_table.struct_depth, &limits::STRUCT_DEPTH) {
            while members.len() < count {
                members.push(self.type_id(self.module.types.structs[declared].members.as_slice()[members.len()].ty));
            }
            // Members that were declared before are not gone through again.
            let ty = self.module.types.intern(Type::Struct(declared));
            let depth = self.module.facts.of(&self.module.types, ty).struct_depth;
            self.check(depth as usize, &limits::STRUCT_DEPTH);
        }
        self.type_table.struct_depth -= 1;
        let id = self.new_id();
        self.declarations.put_list(Op::TypeStruct as u32, &[id], &members);
        self.decorate_struct(id, declared);
        self.span = outer_span;
        id
    }

    /// From SPIR-V 1.6 a texel buffer has no sampled image type, and stands for itself combined with a sampler.
    pub(super) fn is_never_combined(&self, image: Image) -> bool {
        matches!(image.dim, Dim::DimBuffer) && self.version >= SpirvVersion::V1_6
    }

    fn image_type(&mut self, image: Image) -> Word {
        self.require_for_image(image);
        let texel = self.type_id(TypeId::scalar(image.texel));
        let Image { dim, depth, arrayed, multisampled, storage, format, .. } = image;
        let operands =
            [texel, dim as u32, depth as u32, arrayed as u32, multisampled as u32, 1 + storage as u32, format as u32];
        self.distinct_type(Op::TypeImage, &operands)
    }

    pub(super) fn pointer_type(&mut self, storage: StorageClass, pointee: TypeId) -> Word {
        if let (StorageClass::PhysicalStorageBuffer, Type::Struct(twin)) = (storage, self.module.types.get(pointee)) {
            let structs = &self.module.types.structs;
            if let Some(block) = structs[twin].twin_of.filter(|&block| structs[block].reference_twin == Some(twin)) {
                let reference = self.module.types.intern(Type::Reference(block));
                return self.type_id(reference);
            }
        }
        let operands = [self.storage_class(storage), self.type_id(pointee)];
        self.distinct_type(Op::TypePointer, &operands)
    }

    pub(super) fn storage_class(&mut self, storage: StorageClass) -> u32 {
        if matches!(storage, StorageClass::StorageBuffer) && self.type_table.has_buffer_blocks {
            return StorageClass::Uniform as u32;
        }
        self.require_for_storage(storage);
        storage as u32
    }

    fn complete_reference(&mut self, pointer: Word, block: StructId) {
        let twin = self.module.types.structs[block].reference_twin.unwrap_or(block);
        let twin = self.module.types.intern(Type::Struct(twin));
        let pointee = self.type_id(twin);
        self.require_for_stored(StorageClass::PhysicalStorageBuffer, twin);
        self.declarations.put(Op::TypePointer, &[pointer, StorageClass::PhysicalStorageBuffer as u32, pointee]);
    }

    #[inline]
    pub(super) fn distinct_type(&mut self, op: Op, operands: &[u32]) -> Word {
        self.distinct_declaration(op as u32, operands, 0)
    }

    fn distinct_declaration(&mut self, opcode: u32, operands: &[u32], stride: u32) -> Word {
        let (mut hash, mut rest) = (opcode ^ stride << 16, operands);
        while let [first, tail @ ..] = rest {
            (hash, rest) = (hash.wrapping_mul(0x0100_0193) ^ *first, tail);
        }
        let (hash, head) = (mix(hash, 0), (operands.len() as u32 + 2) << 16 | opcode);
        let (words, table) = (&*self.declarations.words, &self.type_table);
        let is_same = |position: usize| {
            let (start, known_stride) = table.distinct.as_slice()[position];
            words[start] == head && known_stride == stride && words[start + 2..].starts_with(operands)
        };
        if let Some(position) = table.index.find(hash, is_same) {
            return words[table.distinct.as_slice()[position].0 + 1];
        }
        let id = self.new_id();
        self.type_table.index.insert(hash, self.type_table.distinct.len());
        self.type_table.distinct.push((self.declarations.len, stride));
        self.declarations.put_list(opcode, &[id], operands);
        if stride != 0 {
            self.decorate_with(id, Decoration::ArrayStride, stride);
        }
        id
    }

    pub(super) fn foreign_operands(&mut self, operands: &[ForeignOperand]) -> Vec<u32> {
        let mut words = Section::default();
        for &operand in operands {
            match operand {
                ForeignOperand::Literal(word) => words.push(word),
                ForeignOperand::String(text) => words.push_text(self.session.names.bytes(text)),
                ForeignOperand::Constant(constant) => words.push(self.constant_id(constant)),
                ForeignOperand::Type(ty) => words.push(self.type_id(ty)),
                ForeignOperand::Variable(index) => words.push(self.global_id(GlobalId::new(index))),
            }
        }
        words.into_words()
    }

    #[inline]
    pub(super) fn contents(&mut self, ty: TypeId) -> Contents {
        self.module.facts.of(&self.module.types, ty).contents
    }
}
