//! Reading, writing and measuring textures and typed buffers without a sampler.

use spirv::{Dim, ImageOperands, Op};

use super::Built;
use crate::Stage;
use crate::check::hlsl::Checker;
use crate::check::hlsl::expression::Call;
use crate::check::hlsl::ty::{Object, Ty};
use crate::check::hlsl::value::Value;
use crate::syntax::BinaryOp;
use crate::syntax::hlsl::{Base, Class, Texture};
use crate::tree::ExprId;
use crate::types::{Length, Scalar, Type, TypeId};

/// Direct3D's standard patterns in sixteenths of a pixel. That of n samples starts at n.
#[rustfmt::skip]
const SAMPLE_POSITIONS: [(i8, i8); 32] = [
    (0, 0), (0, 0),
    (4, 4), (-4, -4),
    (-2, -6), (6, -2), (-6, 2), (2, 6),
    (1, -3), (-1, 3), (5, 1), (-3, -5), (-5, 5), (-7, -1), (3, 7), (7, -7),
    (1, 1), (-1, -3), (-3, 2), (4, -1), (-5, -2), (2, 5), (5, 3), (3, -5),
    (-2, 6), (0, -7), (-4, -6), (-6, 4), (-8, 0), (7, -4), (6, 7), (-7, -8),
];

/// An instruction that reads texels, as it is put together.
pub(super) struct Read {
    /// The plain instruction and the one that also tells whether the texels are resident.
    pub(super) ops: [Op; 2],
    pub(super) operands: Vec<ExprId>,
    /// In the order of their bits.
    pub(super) optional: Vec<(ImageOperands, ExprId)>,
    pub(super) status: Option<Value>,
}

impl Checker<'_> {
    pub(super) fn texture_method(&mut self, image: Value, texture: Texture, name: &str, call: Call) -> Built {
        match (name, texture.dim, call.arguments) {
            ("SubpassLoad", Dim::DimSubpassData, sample) if sample.len() == texture.multisampled.into() => {
                self.expect_stage_of(call, &[Stage::Fragment]);
                let (here, sample) = (
                    self.b.zero(TypeId::vector(Scalar::I32, 2)),
                    sample.first().map(|&one| self.convert(one, Ty::INT)),
                );
                let texel = self.read_texel(image, here, sample, None);
                self.built(self.object(image.ty)?.element, texel)
            }
            (_, Dim::DimSubpassData, _) | ("Load", Dim::DimCube, _) => None,
            ("Load", _, &[location, ref rest @ ..]) => self.load(image, texture, location, rest),
            ("GetDimensions", ..) => self.dimensions(image, texture, call.arguments),
            ("GetSamplePosition", _, &[sample]) if texture.multisampled => self.sample_position(image, sample),
            _ if texture.has_levels() => self.sampling_method(image, texture, name, call),
            _ => None,
        }
    }

    fn texture_of(&self, image: Value) -> Option<(Texture, Object)> {
        let object = self.object(image.ty)?;
        if let Class::Texture(texture) = object.class { Some((texture, object)) } else { None }
    }

    /// The value of a texture, without the sampler that it may be combined with.
    fn bare_image(&mut self, texture: Value) -> ExprId {
        let value = self.read(texture);
        let Type::SampledImage(image) = self.b.module.types.get(self.b.ty(value)) else { return value };
        let ty = self.b.module.types.intern(Type::Image(image));
        self.b.op(Op::Image, ty, &[value])
    }

    /// Builds `read`, whose result has type `ty`.
    pub(super) fn finish_read(&mut self, mut read: Read, ty: Ty) -> Value {
        if !read.optional.is_empty() {
            let mask = read.optional.iter().fold(0, |mask, operand| mask | operand.0.bits());
            read.operands.push(self.b.literal(mask));
            read.operands.extend(read.optional.iter().map(|operand| operand.1));
        }
        let lowered = self.lower(ty);
        let Some(status) = read.status else {
            let texel = self.b.op(read.ops[0], lowered, &read.operands);
            return self.computed(ty, texel);
        };
        let pair = self.b.module.types.pair([TypeId::U32, lowered]);
        let both = self.b.op(read.ops[1], pair, &read.operands);
        let both = self.b.share(both);
        let (code, texel) = (self.b.part(both, 0), self.b.part(both, 1));
        self.write_out(status, Ty::UINT, code);
        self.computed(ty, texel)
    }

    /// The type in which an image gives its texels.
    pub(super) fn texel_type(&self, image: Value) -> Ty {
        Ty::vector(self.object(image.ty).map_or(Base::Float, Object::texel), 4)
    }

    /// `layer` is the level or the sample. A `status` needs an open sequence.
    pub(crate) fn read_texel(
        &mut self,
        image: Value,
        coordinate: ExprId,
        layer: Option<ExprId>,
        status: Option<Value>,
    ) -> ExprId {
        let Some((texture, object)) = self.texture_of(image) else { return self.b.error() };
        let ops = match texture.is_writable() || texture.dim == Dim::DimSubpassData {
            true => [Op::ImageRead, Op::ImageSparseRead],
            false => [Op::ImageFetch, Op::ImageSparseFetch],
        };
        let mut read = Read { ops, operands: vec![self.bare_image(image), coordinate], optional: Vec::new(), status };
        if texture.has_levels() || texture.multisampled {
            let operand = if texture.multisampled { ImageOperands::SAMPLE } else { ImageOperands::LOD };
            read.optional.push((operand, layer.unwrap_or_else(|| self.b.u32(0))));
        }
        let texel = self.finish_read(read, self.texel_type(image));
        let element = self.cast(texel, object.element);
        self.read(element)
    }

    pub(crate) fn write_texel(&mut self, image: Value, coordinate: ExprId, sample: Option<ExprId>, new: ExprId) {
        let Some(((texture, object), shape)) = self.texture_of(image).zip(self.b.shape(new)) else { return };
        let scalar = object.texel().scalar();
        let mut texel = self.b.convert(new, scalar);
        // The texel must have all the components of a format that the source names.
        if object.format.is_some() && shape.rows < 4 {
            let rest = self.b.zero(TypeId::vector(scalar, 4 - shape.rows));
            texel = self.b.construct(TypeId::vector(scalar, 4), &[texel, rest]);
        }
        let mut operands = vec![self.bare_image(image), coordinate, texel];
        if texture.multisampled {
            operands.extend([self.b.literal(ImageOperands::SAMPLE.bits()), sample.unwrap_or_else(|| self.b.u32(0))]);
        }
        let write = self.b.effect(Op::ImageWrite, TypeId::VOID, &operands);
        self.b.step(write);
    }

    fn load(&mut self, image: Value, texture: Texture, location: Value, rest: &[Value]) -> Built {
        let (size, mut rest) = (texture.coordinates(), rest.iter().copied());
        let takes_offset = !texture.is_writable() && texture.dim != Dim::DimBuffer;
        let sample = if texture.multisampled { Some(rest.next()?) } else { None };
        let (offset, status) = (if takes_offset { rest.next() } else { None }, rest.next());
        if rest.next().is_some() {
            return None;
        }
        // As glslang allows, the level may be left out.
        let has_level = texture.has_levels() && (size == 1 || self.arithmetic(location.ty)?.count() != size);
        let location = self.operand(location, Ty::sized(Base::Int, size + u8::from(has_level)));
        let mut coordinate = self.b.components(location, 0, size);
        let layer = if has_level {
            Some(self.b.part(location, size.into()))
        } else {
            sample.map(|sample| self.convert(sample, Ty::INT))
        };
        if let Some(offset) = offset {
            let mut parts = vec![self.convert(offset, Ty::sized(Base::Int, texture.axes()))];
            parts.extend(texture.arrayed.then(|| self.b.zero(TypeId::I32)));
            let offset = self.b.construct(TypeId::vector(Scalar::I32, size), &parts);
            coordinate = self.b.componentwise(BinaryOp::Add, coordinate, offset);
        }
        let texel = self.read_texel(image, coordinate, layer, status);
        self.built(self.object(image.ty)?.element, texel)
    }

    fn dimensions(&mut self, image: Value, texture: Texture, arguments: &[Value]) -> Built {
        let count = texture.coordinates() - u8::from(texture.dim == Dim::DimCube);
        let (level, targets, extra) = match (arguments.len().checked_sub(count.into())?, arguments) {
            (0, _) if !texture.multisampled => (None, arguments, None),
            (1, [sizes @ .., samples]) if texture.multisampled => {
                (None, sizes, Some((Op::ImageQuerySamples, *samples)))
            }
            (2, [level, sizes @ .., levels]) if texture.has_levels() => {
                (Some(*level), sizes, Some((Op::ImageQueryLevels, *levels)))
            }
            _ => return None,
        };
        let (mut operands, ty) = (vec![self.bare_image(image)], TypeId::vector(Scalar::U32, count));
        if texture.has_levels() {
            operands.push(self.convert(level.unwrap_or(Value::int(0, image.span)), Ty::UINT));
        }
        let sizes =
            self.b.op(if texture.has_levels() { Op::ImageQuerySizeLod } else { Op::ImageQuerySize }, ty, &operands);
        for (&target, size) in targets.iter().zip(self.scalars_of(sizes)) {
            self.write_out(target, Ty::UINT, size);
        }
        if let Some((op, target)) = extra {
            let image = self.bare_image(image);
            let number = self.b.op(op, TypeId::U32, &[image]);
            self.write_out(target, Ty::UINT, number);
        }
        self.done()
    }

    fn sample_position(&mut self, image: Value, sample: Value) -> Built {
        let (ty, image, sample) = (Ty::vector(Base::Float, 2), self.bare_image(image), self.operand(sample, Ty::UINT));
        let table = self.array_type(ty, Length::Fixed(SAMPLE_POSITIONS.len() as u32));
        let numbers = SAMPLE_POSITIONS
            .iter()
            .flat_map(|&(x, y)| [x, y])
            .map(|step| Value::float(f64::from(step) / 16.0, self.b.span));
        let table = self.assemble(table, numbers.collect());
        let (table, b) = (self.read(table), &mut self.b);
        let (count, zero, most) = (b.op(Op::ImageQuerySamples, TypeId::U32, &[image]), b.u32(0), b.u32(16));
        let count = b.share(count);
        let (exists, is_standard) =
            (b.componentwise(BinaryOp::Less, sample, count), b.componentwise(BinaryOp::LessEqual, count, most));
        let (is_known, index) =
            (b.componentwise(BinaryOp::And, exists, is_standard), b.componentwise(BinaryOp::Add, count, sample));
        let index = b.select(is_known, index, zero);
        let position = b.index(table, index);
        self.built(ty, position)
    }
}
