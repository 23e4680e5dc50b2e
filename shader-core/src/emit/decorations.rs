//! The decorations that qualifiers become.

use spirv::{BuiltIn, Capability, Decoration, Op, StorageClass};

use super::types::BlockUse;
use super::{Emitter, Word};
use crate::tree::{Decorated, Global, GlobalId};
use crate::types::{ForeignOperand, Member, Qualifiers, StructId, Traits, Type, TypeId};
use crate::{SpirvVersion, Stage};

const INTERPOLATION: Traits = Traits::FLAT
    .with(Traits::NO_PERSPECTIVE)
    .with(Traits::CENTROID)
    .with(Traits::SAMPLE)
    .with(Traits::EXPLICIT_INTERPOLATION);
const OF_VARYINGS: Traits = INTERPOLATION
    .with(Traits::PATCH)
    .with(Traits::PER_PRIMITIVE)
    .with(Traits::PER_VERTEX)
    .with(Traits::INVARIANT)
    .with(Traits::VIEWPORT_RELATIVE)
    .with(Traits::OVERRIDE_COVERAGE);
/// The Vulkan memory model says these at each access instead.
const OF_SHARING: Traits = Traits::ANY_COHERENT.with(Traits::VOLATILE);
const OF_MEMORY: Traits = OF_SHARING.with(Traits::READ_ONLY).with(Traits::WRITE_ONLY).with(Traits::RESTRICT);
const OF_MATRICES: Traits = Traits::ROW_MAJOR.with(Traits::COLUMN_MAJOR);

const TRAITS: &[(Traits, Decoration)] = &[
    (Traits::COLUMN_MAJOR, Decoration::ColMajor),
    (Traits::RELAXED_PRECISION, Decoration::RelaxedPrecision),
    (Traits::FLAT, Decoration::Flat),
    (Traits::READ_ONLY, Decoration::NonWritable),
    (Traits::ROW_MAJOR, Decoration::RowMajor),
    (Traits::WRITE_ONLY, Decoration::NonReadable),
    (Traits::RESTRICT, Decoration::Restrict),
    (Traits::VOLATILE, Decoration::Volatile),
    (Traits::ANY_COHERENT, Decoration::Coherent),
    (Traits::NO_PERSPECTIVE, Decoration::NoPerspective),
    (Traits::CENTROID, Decoration::Centroid),
    (Traits::SAMPLE, Decoration::Sample),
    (Traits::PATCH, Decoration::Patch),
    (Traits::PER_PRIMITIVE, Decoration::PerPrimitiveEXT),
    (Traits::PER_VERTEX, Decoration::PerVertexKHR),
    (Traits::INVARIANT, Decoration::Invariant),
    (Traits::EXPLICIT_INTERPOLATION, Decoration::ExplicitInterpAMD),
    (Traits::VIEWPORT_RELATIVE, Decoration::ViewportRelativeNV),
    (Traits::OVERRIDE_COVERAGE, Decoration::OverrideCoverageNV),
];

/// A variable, or a member of a struct.
#[derive(Clone, Copy)]
struct Subject {
    id: Word,
    member: Option<u32>,
}

impl Emitter<'_> {
    #[inline]
    pub(super) fn decorate(&mut self, id: Word, decoration: Decoration) {
        self.annotations.extend(&[3 << 16 | Op::Decorate as u32, id, decoration as u32]);
    }

    #[inline]
    pub(super) fn decorate_with(&mut self, id: Word, decoration: Decoration, value: u32) {
        self.annotations.extend(&[4 << 16 | Op::Decorate as u32, id, decoration as u32, value]);
    }

    #[inline(always)]
    fn put_number(&mut self, subject: Subject, decoration: Decoration, value: Option<u32>) {
        match (value, subject.member) {
            (None, _) => {}
            (Some(value), None) => self.decorate_with(subject.id, decoration, value),
            (Some(value), Some(member)) => {
                self.annotations.put(Op::MemberDecorate, &[subject.id, member, decoration as u32, value])
            }
        }
    }

    fn put_traits(&mut self, subject: Subject, mut traits: Traits) {
        if self.module.vulkan_memory_model {
            traits = traits.without(OF_SHARING);
        }
        let mut rows = TRAITS;
        while let (&[(wanted, decoration), ref rest @ ..], 1..) = (rows, traits.0) {
            if traits.has(wanted) {
                self.require_for_decoration(decoration);
                match subject.member {
                    None => self.decorate(subject.id, decoration),
                    Some(member) => self.annotations.put(Op::MemberDecorate, &[subject.id, member, decoration as u32]),
                }
            }
            (rows, traits) = (rest, traits.without(wanted));
        }
    }

    pub(super) fn decorate_struct(&mut self, id: Word, declared: StructId) {
        let structure = &self.module.types.structs[declared];
        let (name, count, twin_of) = (structure.name, structure.members.len() as u32, structure.twin_of);
        let usage = self.type_table.block_uses.as_slice()[declared.index()];
        // The value of a whole block has a type without layout, which is no block.
        let is_block = structure.is_block && (twin_of.is_some() || usage != BlockUse::Nothing);
        self.name(id, name);
        if is_block {
            let is_buffer_block = self.type_table.has_buffer_blocks && usage == BlockUse::StorageBuffer;
            self.decorate(id, if is_buffer_block { Decoration::BufferBlock } else { Decoration::Block });
        }
        let mut position = 0;
        while position < count {
            let Member { name, qualifiers, .. } =
                self.module.types.structs[declared].members.as_slice()[position as usize];
            let subject = Subject { id, member: Some(position) };
            if self.keeps_names {
                self.names.put_name(Op::MemberName, &[id, position], self.session.names.bytes(name));
            }
            let mut traits = qualifiers.traits.only(Traits::RELAXED_PRECISION);
            if twin_of.is_some() {
                self.put_number(subject, Decoration::Offset, qualifiers.offset);
                self.put_number(subject, Decoration::MatrixStride, qualifiers.matrix_stride);
                traits.insert(qualifiers.traits.only(OF_MATRICES));
                traits.insert(if is_block { memory_traits(qualifiers.traits) } else { Traits::NONE });
            } else if is_block {
                traits.insert(self.decorate_varying(subject, &qualifiers));
            }
            self.put_traits(subject, traits);
            if !self.module.foreign.decorations.is_empty() {
                self.put_foreign(subject, Decorated::Member(twin_of.unwrap_or(declared), position));
            }
            position += 1;
        }
    }

    /// Adds the decorations that have values, and tells which traits apply.
    fn decorate_varying(&mut self, subject: Subject, qualifiers: &Qualifiers) -> Traits {
        if let Some(built_in) = qualifiers.built_in {
            self.put_number(subject, Decoration::BuiltIn, Some(built_in as u32));
        } else {
            self.put_number(subject, Decoration::Location, qualifiers.location);
        }
        let bytes = [
            (Decoration::Component, qualifiers.component),
            (Decoration::Index, qualifiers.index),
            (Decoration::XfbBuffer, qualifiers.xfb_buffer),
            (Decoration::Stream, qualifiers.stream),
        ];
        if !matches!(bytes, [(_, None), (_, None), (_, None), (_, None | Some(0))]) {
            for (decoration, value) in bytes {
                if value.is_some_and(|value| value != 0 || decoration != Decoration::Stream) {
                    self.require_for_decoration(decoration);
                    self.put_number(subject, decoration, value.map(u32::from));
                }
            }
        }
        self.put_number(subject, Decoration::XfbStride, qualifiers.xfb_stride);
        self.put_number(subject, Decoration::Offset, qualifiers.xfb_offset);
        qualifiers.traits.only(OF_VARYINGS)
    }

    pub(super) fn decorate_variable(&mut self, id: Word, global: GlobalId) {
        use StorageClass::*;
        let Global { ty, storage, ref qualifiers, .. } = { self.module.globals[global] };
        let subject = Subject { id, member: None };
        let element = self.module.types.innermost(ty);
        let mut traits = qualifiers.traits.only(Traits::RELAXED_PRECISION);
        match storage {
            Input | Output => {
                let declared = self.decorate_varying(subject, qualifiers);
                traits.insert(self.varying_traits(global, element, declared));
            }
            Uniform | StorageBuffer | UniformConstant | AtomicCounter => {
                traits.insert(self.decorate_resource(subject, global, element))
            }
            Private => self.decorate_holder(id, ty, qualifiers.traits.has(Traits::RESTRICT)),
            // Such blocks all start at the same address.
            Workgroup if self.is_block(element) => self.decorate(id, Decoration::Aliased),
            RayPayloadKHR
            | IncomingRayPayloadKHR
            | CallableDataKHR
            | IncomingCallableDataKHR
            | HitObjectAttributeEXT => {
                self.put_number(subject, Decoration::Location, qualifiers.location);
            }
            _ => {}
        }
        self.put_traits(subject, traits);
        if !self.module.foreign.decorations.is_empty() {
            self.put_foreign(subject, Decorated::Global(global));
        }
    }

    /// The `declared` traits of an input or output, with those that Vulkan demands and without those that it forbids.
    fn varying_traits(&self, global: GlobalId, element: TypeId, declared: Traits) -> Traits {
        let Global { storage, ref qualifiers, .. } = self.module.globals[global];
        let traits = declared.with(qualifiers.traits.only(Traits::VOLATILE));
        match (self.stage_of(global), storage, qualifiers.built_in) {
            (Stage::Vertex, StorageClass::Input, _) | (Stage::Fragment, StorageClass::Output, _) => {
                traits.without(INTERPOLATION)
            }
            (Stage::Fragment, _, Some(_)) if element.shape().is_some_and(|shape| shape.scalar.is_integer()) => {
                traits.with(Traits::FLAT)
            }
            (_, _, Some(BuiltIn::TessLevelInner | BuiltIn::TessLevelOuter)) => traits.with(Traits::PATCH),
            _ => traits,
        }
    }

    /// Adds the decorations that have values, and tells which traits apply.
    fn decorate_resource(&mut self, subject: Subject, global: GlobalId, element: TypeId) -> Traits {
        let Global { storage, qualifiers, .. } = self.module.globals[global];
        self.put_number(subject, Decoration::DescriptorSet, qualifiers.set);
        self.put_number(subject, Decoration::Binding, qualifiers.binding);
        self.put_number(subject, Decoration::InputAttachmentIndex, qualifiers.input_attachment);
        match (storage, self.module.types.get(element)) {
            (StorageClass::StorageBuffer, _) => return memory_traits(qualifiers.traits),
            (StorageClass::AtomicCounter, _) => self.put_number(subject, Decoration::Offset, qualifiers.offset),
            (StorageClass::UniformConstant, ty) => {
                if !self.options.target.is_vulkan() {
                    self.put_number(subject, Decoration::Location, qualifiers.location);
                }
                if matches!(ty, Type::Image(image) if image.storage && image.dim != spirv::Dim::DimSubpassData) {
                    return memory_traits(qualifiers.traits);
                }
            }
            _ => {}
        }
        Traits::NONE
    }

    pub(super) fn is_block(&self, ty: TypeId) -> bool {
        matches!(self.module.types.get(ty), Type::Struct(id) if self.module.types.structs[id].is_block)
    }

    /// Says whether the buffer references in a variable of type `ty`, if it holds any, may alias others.
    pub(super) fn decorate_holder(&mut self, id: Word, ty: TypeId, is_restricted: bool) {
        if ty.shape().is_none() && matches!(self.module.types.get(self.module.types.innermost(ty)), Type::Reference(_))
        {
            self.decorate(id, if is_restricted { Decoration::RestrictPointer } else { Decoration::AliasedPointer });
        }
    }

    pub(super) fn decorate_non_uniform(&mut self, id: Word) {
        self.require(Capability::ShaderNonUniform);
        self.decorate(id, Decoration::NonUniform);
    }

    fn put_foreign(&mut self, subject: Subject, decorated: Decorated) {
        for (decoration, operands) in self.module.foreign.decorations_of(decorated).to_vec() {
            let words = self.foreign_operands(&operands);
            let [op, member_op] = match operands.first() {
                Some(ForeignOperand::Constant(_) | ForeignOperand::Type(_) | ForeignOperand::Variable(_)) => {
                    [Op::DecorateId, Op::MemberDecorateIdEXT]
                }
                Some(ForeignOperand::String(_)) => [Op::DecorateString, Op::MemberDecorateString],
                _ => [Op::Decorate, Op::MemberDecorate],
            };
            if op == Op::DecorateString && self.version < SpirvVersion::V1_4
                || op == Op::DecorateId && self.version < SpirvVersion::V1_2
            {
                self.requirements.add_extension("SPV_GOOGLE_hlsl_functionality1");
            }
            match subject.member {
                None => self.annotations.put_list(op as u32, &[subject.id, decoration], &words),
                Some(member) => self.annotations.put_list(member_op as u32, &[subject.id, member, decoration], &words),
            }
        }
    }
}

/// In GLSL's memory model, what is volatile is coherent as well.
fn memory_traits(traits: Traits) -> Traits {
    traits.only(OF_MEMORY).with(if traits.has(Traits::VOLATILE) { Traits::COHERENT } else { Traits::NONE })
}
