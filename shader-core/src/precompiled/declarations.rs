//! The types and constants of a module.
//!
//! One that is malformed or unknown is left out, and so is all that is made of it. That matters only if the
//! interface needs it.

use rspirv::dr::Instruction;
use rspirv::dr::Operand::{self, IdRef, LiteralBit32, LiteralBit64};
use rustc_hash::{FxHashMap, FxHashSet};
use spirv::{Decoration, Op, StorageClass};

use super::annotations::Annotations;
use crate::source::Span;
use crate::symbol::Symbol;
use crate::tree::{Module, NamedConstant};
use crate::types::{ConstId, Image, Length, Member, Scalar, Struct, StructId, Type, TypeId};

/// SPIR-V's limit on the nesting of structs. It bounds the recursion of every later step.
const DEEPEST: u32 = 255;

pub(super) struct Declarations<'a> {
    pub(super) module: Module,
    pub(super) annotations: &'a Annotations,
    /// Each with the depth of its nesting.
    types: FxHashMap<u32, (TypeId, u32)>,
    /// What each logical pointer type points to.
    pub(super) pointees: FxHashMap<u32, TypeId>,
    pub(super) constants: FxHashMap<u32, ConstId>,
    /// The blocks that are storage buffers in the `Uniform` class, as before SPIR-V 1.3.
    pub(super) buffer_blocks: FxHashSet<TypeId>,
    /// The value of the `WorkgroupSize` built-in, which overrides the execution mode.
    pub(super) workgroup_size: Option<ConstId>,
}

impl<'a> Declarations<'a> {
    pub(super) fn read(instructions: &[Instruction], annotations: &'a Annotations) -> Self {
        let mut this = Self {
            module: Module::default(),
            annotations,
            types: FxHashMap::default(),
            pointees: FxHashMap::default(),
            constants: FxHashMap::default(),
            buffer_blocks: FxHashSet::default(),
            workgroup_size: None,
        };
        for instruction in instructions.iter().take_while(|instruction| instruction.class.opcode != Op::Function) {
            this.declare(instruction);
        }
        this
    }

    fn declare(&mut self, instruction: &Instruction) -> Option<()> {
        let (op, operands) = (instruction.class.opcode, instruction.operands.as_slice());
        match (op, operands) {
            (Op::Source, &[Operand::SourceLanguage(language), LiteralBit32(version)]) => {
                self.module.source_language = Some((language, version));
            }
            (Op::TypeForwardPointer, &[IdRef(id), _]) => _ = self.reference(id),
            (Op::TypePointer, &[Operand::StorageClass(StorageClass::PhysicalStorageBuffer), IdRef(pointee)]) => {
                let reference = self.reference(instruction.result_id?)?;
                if let Type::Struct(block) = self.ty(pointee)? {
                    self.module.types.structs[reference].reference_twin = Some(block);
                }
            }
            (Op::TypePointer, &[_, IdRef(pointee)]) => {
                self.pointees.insert(instruction.result_id?, self.types.get(&pointee)?.0);
            }
            _ => match instruction.result_type {
                None => self.declare_type(instruction.result_id?, op, operands)?,
                Some(ty) => self.declare_constant(instruction.result_id?, op, self.types.get(&ty)?.0, operands)?,
            },
        }
        Some(())
    }

    fn ty(&self, id: u32) -> Option<Type> {
        Some(self.module.types.get(self.types.get(&id)?.0))
    }

    /// The struct that stands for the pointer type `id`, which may be named before its pointee is declared.
    fn reference(&mut self, id: u32) -> Option<StructId> {
        let types = &mut self.module.types;
        let (ty, _) = *self.types.entry(id).or_insert_with(|| {
            let stand_in = types.structs.push(Struct::new(Symbol::EMPTY, Span::NONE, Vec::new()));
            (types.intern(Type::Reference(stand_in)), 0)
        });
        if let Type::Reference(stand_in) = types.get(ty) { Some(stand_in) } else { None }
    }

    fn declare_type(&mut self, id: u32, op: Op, operands: &[Operand]) -> Option<()> {
        let parts = operands.iter().filter_map(|operand| self.types.get(&operand.id_ref_any()?));
        let depth = parts.map(|&(_, depth)| depth + 1).max().unwrap_or(0);
        let ty = match (op, operands) {
            _ if depth > DEEPEST => return None,
            (Op::TypeArray | Op::TypeRuntimeArray, [IdRef(element), length @ ..]) => {
                let (element, stride) = (self.types.get(element)?.0, self.annotations.of(id).array_stride.unwrap_or(0));
                let length = if let [IdRef(length)] = *length { self.length(length)? } else { Length::Open };
                Type::Array { element, length, stride }
            }
            (Op::TypeStruct, _) => self.structure(id, operands)?,
            (Op::TypeImage | Op::TypeSampledImage | Op::TypeSampler | Op::TypeAccelerationStructureKHR, _) => {
                self.opaque(op, operands)?
            }
            _ => self.numeric(op, operands)?,
        };
        let ty = self.module.types.intern(ty);
        if self.annotations.of(id).block == Some(Decoration::BufferBlock) {
            self.buffer_blocks.insert(ty);
        }
        self.types.insert(id, (ty, depth));
        Some(())
    }

    fn numeric(&self, op: Op, operands: &[Operand]) -> Option<Type> {
        Some(match (op, operands) {
            (Op::TypeBool, _) => Type::Scalar(Scalar::Bool),
            (Op::TypeInt, &[LiteralBit32(bits @ (8 | 16 | 32 | 64)), LiteralBit32(sign)]) => {
                Type::Scalar(Scalar::integer(bits, sign == 1))
            }
            (Op::TypeFloat, [_, rspirv::dr::Operand::FPEncoding(spirv::FPEncoding::Float8E4M3EXT)]) => {
                Type::Scalar(Scalar::F8E4M3)
            }
            (Op::TypeFloat, [LiteralBit32(8), _]) => Type::Scalar(Scalar::F8E5M2),
            (Op::TypeFloat, [LiteralBit32(16), _]) => Type::Scalar(Scalar::BF16),
            (Op::TypeFloat, [LiteralBit32(16)]) => Type::Scalar(Scalar::F16),
            (Op::TypeFloat, [LiteralBit32(32)]) => Type::Scalar(Scalar::F32),
            (Op::TypeFloat, [LiteralBit32(64)]) => Type::Scalar(Scalar::F64),
            (_, &[IdRef(part), LiteralBit32(count @ 2..=4)]) => match (op, self.ty(part)?) {
                (Op::TypeVector, Type::Scalar(scalar)) => Type::Vector(scalar, count as u8),
                (Op::TypeMatrix, Type::Vector(scalar, rows)) if scalar.is_float() => {
                    Type::Matrix { scalar, columns: count as u8, rows }
                }
                _ => return None,
            },
            _ => return None,
        })
    }

    fn opaque(&self, op: Op, operands: &[Operand]) -> Option<Type> {
        Some(match *operands {
            [] if op == Op::TypeSampler => Type::Sampler { comparison: false },
            [] => Type::AccelerationStructure,
            [IdRef(image)] => match self.ty(image)? {
                Type::Image(image) => Type::SampledImage(image),
                _ => return None,
            },
            [
                IdRef(texel),
                Operand::Dim(dim),
                ref depth,
                ref arrayed,
                ref multisampled,
                ref sampled,
                Operand::ImageFormat(format),
                ..,
            ] => {
                let Type::Scalar(texel) = self.ty(texel)? else { return None };
                let [depth, arrayed, multisampled] =
                    [depth, arrayed, multisampled].map(|flag| *flag == LiteralBit32(1));
                Type::Image(Image {
                    texel,
                    dim,
                    depth,
                    arrayed,
                    multisampled,
                    storage: *sampled == LiteralBit32(2),
                    format,
                })
            }
            _ => return None,
        })
    }

    fn length(&self, id: u32) -> Option<Length> {
        let constant = *self.constants.get(&id)?;
        if self.module.constants[constant].specialized {
            return Some(Length::Specialized(constant));
        }
        let length = u32::try_from(self.module.constants.integer(constant)?).ok()?;
        (length > 0).then_some(Length::Fixed(length))
    }

    fn structure(&mut self, id: u32, operands: &[Operand]) -> Option<Type> {
        let mut members = Vec::with_capacity(operands.len());
        for (position, operand) in (0..).zip(operands) {
            let (ty, said) = (self.types.get(&operand.id_ref_any()?)?.0, self.annotations.of_member(id, position));
            members.push(Member { name: said.name(), span: Span::NONE, ty, qualifiers: said.qualifiers });
        }
        let (said, structs) = (self.annotations.of(id), &mut self.module.types.structs);
        // It is its own twin, as it is laid out already.
        let (twin_of, is_block) = (Some(StructId::new(structs.len())), said.block.is_some());
        Some(Type::Struct(structs.push(Struct { is_block, twin_of, ..Struct::new(said.name(), Span::NONE, members) })))
    }

    /// Only scalars and vectors can size an array or a workgroup.
    fn declare_constant(&mut self, id: u32, op: Op, ty: TypeId, operands: &[Operand]) -> Option<()> {
        let (shape, said) = (ty.shape().filter(|shape| !shape.is_matrix())?, self.annotations.of(id));
        let bits = match (op, operands) {
            (Op::ConstantTrue | Op::SpecConstantTrue, _) => Some(1),
            (Op::ConstantFalse | Op::SpecConstantFalse, _) => Some(0),
            (Op::Constant | Op::SpecConstant, &[LiteralBit32(bits)]) => Some(u64::from(bits)),
            (Op::Constant | Op::SpecConstant, &[LiteralBit64(bits)]) => Some(bits),
            _ => None,
        };
        let value = match (op, bits.filter(|_| shape.is_scalar()), said.spec_id) {
            (_, Some(bits), Some(spec_id)) => {
                let value =
                    self.module.constants.spec(shape.scalar, spec_id, bits & u64::MAX >> (64 - shape.scalar.bits()));
                self.module.named_constants.push(NamedConstant { name: said.name(), span: Span::NONE, value });
                value
            }
            (_, Some(bits), None) => self.module.constants.scalar(shape.scalar, bits),
            (Op::ConstantNull | Op::Undef, ..) => self.module.constants.zero(ty),
            (Op::ConstantComposite | Op::SpecConstantComposite, ..) if operands.len() == shape.rows as usize => {
                let parts = operands.iter().map(|operand| self.constants.get(&operand.id_ref_any()?).copied());
                let parts: Vec<ConstId> = parts.collect::<Option<_>>()?;
                self.module.constants.composite(ty, &parts)
            }
            (Op::SpecConstantOp, ..) => self.spec_op(ty, operands)?,
            _ => return None,
        };
        if said.qualifiers.built_in == Some(spirv::BuiltIn::WorkgroupSize) {
            self.workgroup_size = Some(value);
        }
        self.constants.insert(id, value);
        Some(())
    }

    fn spec_op(&mut self, ty: TypeId, operands: &[Operand]) -> Option<ConstId> {
        let mut words =
            operands.iter().filter_map(|operand| if let LiteralBit32(word) = *operand { Some(word) } else { None });
        let op = Op::from_u32(words.next()?)?;
        let ids = match op {
            Op::CompositeExtract => 1,
            Op::CompositeInsert | Op::VectorShuffle => 2,
            _ => usize::MAX,
        };
        let operand = |(position, word)| match position < ids {
            true => self.constants.get(&word).copied(),
            false => Some(self.module.constants.literal(word)),
        };
        let operands: Vec<ConstId> = words.enumerate().map(operand).collect::<Option<_>>()?;
        Some(self.module.constants.spec_op(ty, op, &operands))
    }
}
