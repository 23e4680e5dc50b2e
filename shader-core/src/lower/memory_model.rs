//! The memory and image operands that follow from qualifiers, alignment and the memory model.

use spirv::{ImageOperands, MemoryAccess, MemorySemantics, Op, Scope, StorageClass};

use super::Lowerer;
use super::place::Place;
use crate::SpirvVersion;
use crate::ir::{InstFlags, Operand};
use crate::types::{Traits, Type};

/// The qualifiers under which others may see or change memory at any time.
const SHARED: Traits = Traits::ANY_COHERENT.with(Traits::VOLATILE);
pub(super) const MEMORY_QUALIFIERS: Traits = SHARED.with(Traits::NON_PRIVATE).with(Traits::NON_TEMPORAL);

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Direction {
    Read,
    Write,
}

/// The scope in which an access under these qualifiers is made available or visible.
fn coherence(traits: Traits) -> Option<Scope> {
    let widest_first = [
        (Traits::DEVICE_COHERENT, Scope::Device),
        (Traits::COHERENT.with(Traits::VOLATILE).with(Traits::QUEUE_FAMILY_COHERENT), Scope::QueueFamily),
        (Traits::WORKGROUP_COHERENT, Scope::Workgroup),
        (Traits::SUBGROUP_COHERENT, Scope::Subgroup),
        (Traits::SHADER_CALL_COHERENT, Scope::ShaderCallKHR),
    ];
    widest_first.iter().find(|row| traits.has(row.0)).map(|row| row.1)
}

fn access_flags(traits: Traits) -> InstFlags {
    if traits.has(SHARED) { InstFlags::VOLATILE } else { InstFlags::NONE }
}

impl Lowerer<'_> {
    #[inline(always)]
    pub(super) fn has_memory_operands(&self, place: &Place) -> bool {
        match place.storage {
            StorageClass::Function | StorageClass::Private => false,
            StorageClass::PhysicalStorageBuffer => true,
            StorageClass::Workgroup if self.module.vulkan_memory_model => true,
            _ => place.traits.has(MEMORY_QUALIFIERS),
        }
    }

    /// Pushes the memory operands of an access to `place`, if it has any, and gives the flags of the instruction.
    pub(super) fn push_memory_operands(&mut self, place: &Place, direction: Direction) -> InstFlags {
        use StorageClass::*;
        let declared = place.traits.with(self.qualifiers_within(place));
        let (mut mask, mut scope) = (MemoryAccess::NONE, None);
        let is_physical = place.storage == PhysicalStorageBuffer;
        mask.set(MemoryAccess::ALIGNED, is_physical);
        mask.set(MemoryAccess::NONTEMPORAL, declared.has(Traits::NON_TEMPORAL));
        // Otherwise a decoration of the variable says it.
        mask.set(
            MemoryAccess::VOLATILE,
            declared.has(Traits::VOLATILE) && (is_physical || self.module.vulkan_memory_model),
        );
        if self.module.vulkan_memory_model
            && matches!(place.storage, Uniform | StorageBuffer | PhysicalStorageBuffer | Workgroup)
        {
            scope = if place.storage == Workgroup { Some(Scope::Workgroup) } else { coherence(declared) };
            mask.set(MemoryAccess::NON_PRIVATE_POINTER, scope.is_some() || declared.has(Traits::NON_PRIVATE));
            mask.set(MemoryAccess::MAKE_POINTER_VISIBLE, scope.is_some() && direction == Direction::Read);
            mask.set(MemoryAccess::MAKE_POINTER_AVAILABLE, scope.is_some() && direction == Direction::Write);
        }
        if !mask.is_empty() {
            self.stack.push(Operand::Literal(mask.bits()));
        }
        if is_physical {
            // Vulkan promises at least the alignment of the scalars.
            let align = place.align.max(self.facts(place.ty).contents.widest_scalar());
            self.stack.push(Operand::Literal(align));
        }
        self.push_scope(scope);
        access_flags(declared)
    }

    /// The qualifiers of the members of a block that is accessed as a whole.
    fn qualifiers_within(&self, place: &Place) -> Traits {
        let Type::Struct(id) = self.module.types.get(place.ty) else { return Traits::NONE };
        self.module.types.structs[id]
            .members
            .iter()
            .fold(Traits::NONE, |all, member| all.with(member.qualifiers.traits))
    }

    fn push_scope(&mut self, scope: Option<Scope>) {
        if let Some(scope) = scope {
            let scope = self.uint(scope as u32);
            self.stack.push(scope);
        }
    }

    /// The memory qualifiers of an image, or of a pointer that was just made.
    pub(super) fn qualifiers_of(&self, value: Operand) -> Traits {
        // An operand is used soon after it is made, so the search is cut short.
        self.qualified.iter().rev().take(64).find(|known| known.0 == value).map_or(Traits::NONE, |known| known.1)
    }

    /// Completes the image operands of the instruction on the stack, whose mask is or would be at `mask_at`.
    pub(super) fn complete_image_operands(&mut self, op: Op, base: usize, mask_at: usize) -> InstFlags {
        let Some(&image) = self.stack.get(base).filter(|_| self.stack.len() >= base + mask_at) else {
            return InstFlags::NONE;
        };
        let image_type = self.type_of(image);
        let (Type::Image(described) | Type::SampledImage(described)) = self.module.types.get(image_type) else {
            return InstFlags::NONE;
        };
        let traits = self.qualifiers_of(image);
        if described.texel.is_float() && !traits.has(MEMORY_QUALIFIERS) {
            return InstFlags::NONE;
        }
        let (mut added, mut scope) = (ImageOperands::NONE, None);
        if described.texel.is_integer() && self.version >= SpirvVersion::V1_4 {
            added = if described.texel.is_signed() { ImageOperands::SIGN_EXTEND } else { ImageOperands::ZERO_EXTEND };
        }
        added.set(ImageOperands::NONTEMPORAL, traits.has(Traits::NON_TEMPORAL) && self.version >= SpirvVersion::V1_6);
        if self.module.vulkan_memory_model && matches!(op, Op::ImageRead | Op::ImageSparseRead | Op::ImageWrite) {
            scope = coherence(traits);
            added.set(ImageOperands::NON_PRIVATE_TEXEL, scope.is_some() || traits.has(Traits::NON_PRIVATE));
            added.set(ImageOperands::VOLATILE_TEXEL, traits.has(Traits::VOLATILE));
            added.set(ImageOperands::MAKE_TEXEL_AVAILABLE, scope.is_some() && op == Op::ImageWrite);
            added.set(ImageOperands::MAKE_TEXEL_VISIBLE, scope.is_some() && op != Op::ImageWrite);
        }
        match self.stack.get_mut(base + mask_at) {
            Some(Operand::Literal(mask)) => *mask |= added.bits(),
            None if !added.is_empty() => self.stack.push(Operand::Literal(added.bits())),
            _ => {}
        }
        self.push_scope(scope);
        access_flags(traits)
    }

    /// Looks at the scope and the semantics of the atomic or barrier on the stack. The scope is at `scope_at`.
    pub(super) fn complete_semantics(&mut self, scope_at: usize, semantics_count: usize, traits: Traits) {
        const NEEDS_MODEL: MemorySemantics = MemorySemantics::MAKE_AVAILABLE
            .union(MemorySemantics::MAKE_VISIBLE)
            .union(MemorySemantics::VOLATILE)
            .union(MemorySemantics::OUTPUT_MEMORY);
        if self.stack.len() <= scope_at + semantics_count {
            return;
        }
        self.needs_memory_model |= self.constant_integer(self.stack[scope_at]) == Some(Scope::QueueFamily as i128);
        for at in scope_at + 1..=scope_at + semantics_count {
            let Some(semantics) = self.constant_integer(self.stack[at]) else { continue };
            self.needs_memory_model |= semantics as u32 & NEEDS_MODEL.bits() != 0;
            if self.module.vulkan_memory_model && traits.has(Traits::VOLATILE) {
                self.stack[at] = self.uint(semantics as u32 | MemorySemantics::VOLATILE.bits());
            }
        }
    }
}
