//! Types as a debugger shows them.

use spirv::{SourceLanguage, StorageClass};

use super::{DebugOp, PUBLIC};
use crate::emit::{Emitter, Word};
use crate::layout::default_length;
use crate::types::{Member, Scalar, StructId, Type, TypeId};

const UNKNOWN_LAYOUT: u32 = 0x2_0000;
/// The chain of buffer references that is followed. Further ones, and those that close a cycle, show as addresses.
const MOST_REFERENCES: usize = 16;

impl Emitter<'_> {
    pub(super) fn debug_type(&mut self, ty: TypeId) -> Word {
        if let Some(&known) = self.debug.types.get(&ty) {
            return known;
        }
        let id = match self.module.types.get(ty) {
            Type::Void | Type::Error | Type::String => self.type_id(TypeId::VOID),
            Type::Scalar(scalar) => self.debug_scalar(scalar),
            Type::Vector(scalar, size) => {
                let operands = [self.debug_type(TypeId::scalar(scalar)), self.uint(size.into())];
                self.describe(DebugOp::DebugTypeVector, &operands)
            }
            Type::Matrix { scalar, columns, rows } => {
                // What SPIR-V calls a column is a row in HLSL.
                let are_columns = self.module.constants.bool(self.language().0 != SourceLanguage::HLSL);
                let operands = [
                    self.debug_type(TypeId::vector(scalar, rows)),
                    self.uint(columns.into()),
                    self.constant_id(are_columns),
                ];
                self.describe(DebugOp::DebugTypeMatrix, &operands)
            }
            Type::Array { element, length, .. } => {
                let count = default_length(&self.module.types, &mut self.module.constants, length);
                let operands = [self.debug_type(element), self.uint(count)];
                self.describe(DebugOp::DebugTypeArray, &operands)
            }
            Type::Struct(id) => self.debug_struct(id),
            Type::Reference(block) => self.debug_reference(ty, block),
            Type::Pointer(_, pointee) => self.debug_type(pointee),
            Type::AtomicCounter => self.debug_type(TypeId::U32),
            Type::Image(image) => self.debug_opaque(if image.storage { "image" } else { "texture" }),
            Type::SampledImage(_) => self.debug_opaque("sampled texture"),
            Type::Sampler { .. } => self.debug_opaque("sampler"),
            Type::AccelerationStructure => self.debug_opaque("acceleration structure"),
            Type::RayQuery => self.debug_opaque("ray query"),
            Type::HitObject => self.debug_opaque("hit object"),
            Type::CooperativeMatrix(..) => self.debug_opaque("cooperative matrix"),
            Type::Foreign(_) => self.debug_opaque("SPIR-V type"),
        };
        self.debug.types.insert(ty, id);
        id
    }

    fn debug_scalar(&mut self, scalar: Scalar) -> Word {
        let encoding = match scalar {
            Scalar::Bool => 2,
            _ if scalar.is_float() => 3,
            _ if scalar.is_signed() => 4,
            _ => 6,
        };
        let operands = [self.text(scalar.in_glsl().0), self.uint(scalar.bits()), self.uint(encoding), self.uint(0)];
        self.describe(DebugOp::DebugTypeBasic, &operands)
    }

    fn debug_struct(&mut self, id: StructId) -> Word {
        const STRUCTURE: u32 = 1;
        let declared = self.module.types.structs[id].clone();
        let (name, [source, line, column]) = (self.string(declared.name), self.place_operands(declared.span));
        let (unknown, flags) =
            (self.uint(0), self.uint(if declared.twin_of.is_some() { PUBLIC } else { PUBLIC | UNKNOWN_LAYOUT }));
        let mut operands =
            vec![name, self.uint(STRUCTURE), source, line, column, self.debug.unit, name, unknown, flags];
        for Member { name, span, ty, qualifiers } in declared.members {
            let offset = self.uint(declared.twin_of.and(qualifiers.offset).unwrap_or(0).saturating_mul(8));
            let size = self.uint(
                ty.shape()
                    .filter(|shape| !shape.is_matrix())
                    .map_or(0, |shape| shape.scalar.bits() * shape.rows as u32),
            );
            let (name, ty, [source, line, column]) =
                (self.string(name), self.debug_type(ty), self.place_operands(span));
            operands
                .push(self.describe(DebugOp::DebugTypeMember, &[name, ty, source, line, column, offset, size, flags]));
        }
        self.describe(DebugOp::DebugTypeComposite, &operands)
    }

    fn debug_reference(&mut self, reference: TypeId, block: StructId) -> Word {
        let address = self.debug_type(TypeId::U64);
        if self.debug.reference_depth == MOST_REFERENCES {
            return address;
        }
        self.debug.types.insert(reference, address);
        let twin = self.module.types.structs[block].reference_twin.unwrap_or(block);
        let twin = self.module.types.intern(Type::Struct(twin));
        self.debug.reference_depth += 1;
        let operands = [self.debug_type(twin), self.uint(StorageClass::PhysicalStorageBuffer as u32), self.uint(0)];
        self.debug.reference_depth -= 1;
        self.describe(DebugOp::DebugTypePointer, &operands)
    }

    /// By the specification, such a type is a class without size or members whose linkage name starts with `@`.
    fn debug_opaque(&mut self, name: &str) -> Word {
        let (name, linkage_name) = (self.text(name), self.text(&format!("@{name}")));
        let (zero, no_size, flags) = (self.uint(0), self.describe(DebugOp::DebugInfoNone, &[]), self.uint(PUBLIC));
        let source = self.debug.files[self.debug.main_file].source;
        self.describe(
            DebugOp::DebugTypeComposite,
            &[name, zero, source, zero, zero, self.debug.unit, linkage_name, no_size, flags],
        )
    }
}
