//! The methods of textures that take a sampler.

use spirv::{Dim, GlslStd450Op as Math, ImageOperands, Op};

use super::Built;
use super::texture::Read;
use crate::check::hlsl::Checker;
use crate::check::hlsl::expression::Call;
use crate::check::hlsl::ty::{Object, Ty};
use crate::check::hlsl::value::{Proxy, Value};
use crate::syntax::hlsl::{Base, Class, Texture};
use crate::tree::ExprId;
use crate::types::{Length, Scalar, Type, TypeId};

/// How the level of detail is found.
#[derive(Clone, Copy, PartialEq)]
enum Level {
    Implicit,
    Biased,
    Given,
    Zero,
    Gradients,
}

/// What all of these methods start with. Whatever is evaluated more than once is shared.
#[derive(Clone, Copy)]
struct Lookup {
    image: Value,
    texture: Texture,
    element: Ty,
    /// A combined texture takes none.
    sampler: Option<Value>,
    coordinate: ExprId,
    reference: Option<ExprId>,
}

impl Checker<'_> {
    pub(super) fn sampling_method(&mut self, image: Value, texture: Texture, name: &str, call: Call) -> Built {
        let (sampler, location, rest) = match (texture.combined, call.arguments) {
            (false, &[sampler, location, ref rest @ ..]) => (Some(sampler), location, rest),
            (true, &[location, ref rest @ ..]) => (None, location, rest),
            _ => return None,
        };
        let (is_gather, is_sample) = (name.strip_prefix("Gather"), name.strip_prefix("Sample"));
        let suffix = is_gather.or(is_sample).or(name.strip_prefix("CalculateLevelOfDetail"))?;
        let (compares, suffix) = suffix.strip_prefix("Cmp").map_or((false, suffix), |rest| (true, rest));
        let is_query = is_gather.is_none() && is_sample.is_none();
        let is_comparison = sampler
            .and_then(|sampler| self.object(sampler.ty))
            .is_some_and(|object| object.class == Class::ComparisonSampler);
        let class = if compares || is_query && is_comparison { Class::ComparisonSampler } else { Class::Sampler };
        let (sampler, size) = (
            sampler.map(|sampler| self.sampler(sampler, class)),
            if is_query { texture.axes() } else { texture.coordinates() },
        );
        let coordinate = self.operand(location, Ty::sized(Base::Float, size));
        let (reference, rest) =
            if compares { (Some(self.operand(*rest.first()?, Ty::FLOAT)), &rest[1..]) } else { (None, rest) };
        let lookup = Lookup { image, texture, element: self.object(image.ty)?.element, sampler, coordinate, reference };
        let is_float = self.texel_type(image) == Ty::vector(Base::Float, 4);
        if compares && (texture.dim == Dim::Dim3D || is_sample.is_some() && !is_float) {
            return None;
        }
        match suffix {
            "" | "Unclamped" if is_query && !compares && rest.is_empty() => {
                self.level_of_detail(lookup, !suffix.is_empty(), call)
            }
            _ if is_query => None,
            "Green" | "Blue" | "Alpha" if is_gather.is_some() && compares => {
                self.refuse(call, "has no equivalent in Vulkan, which compares only red")
            }
            "Raw" if is_gather.is_some() && !compares => {
                self.refuse(call, "has no equivalent in Vulkan: use `Gather` on a view with an integer format")
            }
            "" if is_gather.is_some() => self.gather(lookup, 0, rest),
            _ if is_gather.is_some() => {
                self.gather(lookup, ["Red", "Green", "Blue", "Alpha"].iter().position(|&one| one == suffix)?, rest)
            }
            "" => self.sample(lookup, Level::Implicit, rest),
            "Bias" => self.sample(lookup, Level::Biased, rest),
            "Level" => self.sample(lookup, Level::Given, rest),
            "LevelZero" if compares => self.sample(lookup, Level::Zero, rest),
            "Grad" => self.sample(lookup, Level::Gradients, rest),
            _ => None,
        }
    }

    fn sampler(&mut self, value: Value, class: Class) -> Value {
        let object = Object::new(class, Ty::VOID);
        let ty = self.object_type(object);
        let sampler = match self.as_proxy(value) {
            Some(Proxy::Heap { of_samplers: true, index: Some(index) }) => {
                self.heap_element(ty, object, index, value.span)
            }
            _ if value.ty.is(ty) => value,
            _ => Value::tree(Ty::ERROR, self.convert(value, ty), value.span),
        };
        self.pin(sampler)
    }

    /// The first operands of an instruction. SPIR-V wants the combined image in the block that uses it, so no later
    /// operand may branch.
    fn lookup_operands(&mut self, lookup: Lookup) -> Vec<ExprId> {
        let mut image = self.read(lookup.image);
        if let Some(sampler) = lookup.sampler {
            let ty = match self.b.module.types.get(self.b.ty(image)) {
                Type::Image(image) => self.b.module.types.intern(Type::SampledImage(image)),
                _ => TypeId::ERROR,
            };
            let sampler = self.read(sampler);
            image = self.b.op(Op::SampledImage, ty, &[image, sampler]);
        }
        [image, lookup.coordinate].into_iter().chain(lookup.reference).collect()
    }

    fn level_of_detail(&mut self, lookup: Lookup, is_unclamped: bool, call: Call) -> Built {
        if !self.use_derivatives() {
            return self.lacks_derivatives(call);
        }
        let operands = self.lookup_operands(lookup);
        let levels = self.b.op(Op::ImageQueryLod, TypeId::vector(Scalar::F32, 2), &operands);
        let level = self.b.part(levels, is_unclamped.into());
        self.built(Ty::FLOAT, level)
    }

    fn sample(&mut self, lookup: Lookup, level: Level, rest: &[Value]) -> Built {
        let (axes, mut rest, mut optional) = (lookup.texture.axes(), rest.iter().copied(), Vec::new());
        // Without derivatives, the level is zero before any bias.
        let is_implicit = matches!(level, Level::Implicit | Level::Biased) && self.use_derivatives();
        match level {
            Level::Implicit if is_implicit => {}
            Level::Biased if is_implicit => optional.push((ImageOperands::BIAS, self.operand(rest.next()?, Ty::FLOAT))),
            Level::Implicit | Level::Zero => optional.push((ImageOperands::LOD, self.b.zero(TypeId::F32))),
            Level::Biased | Level::Given => optional.push((ImageOperands::LOD, self.operand(rest.next()?, Ty::FLOAT))),
            Level::Gradients => {
                for gradient in [rest.next()?, rest.next()?] {
                    optional.push((ImageOperands::GRAD, self.operand(gradient, Ty::sized(Base::Float, axes))));
                }
            }
        }
        // An offset that is a parameter or the counter of a loop becomes a constant when the module is legalised.
        if let Some(offset) = (lookup.texture.dim != Dim::DimCube).then(|| rest.next()).flatten() {
            optional.push((ImageOperands::CONST_OFFSET, self.operand(offset, Ty::sized(Base::Int, axes))));
        }
        if let Some(clamp) = (!matches!(level, Level::Given | Level::Zero)).then(|| rest.next()).flatten() {
            let clamp = self.operand(clamp, Ty::FLOAT);
            match optional.first_mut() {
                Some((ImageOperands::LOD, level)) => *level = self.b.math(Math::FMax, TypeId::F32, &[*level, clamp]),
                _ => optional.push((ImageOperands::MIN_LOD, clamp)),
            }
        }
        let ops = match (lookup.reference.is_some(), is_implicit) {
            (false, true) => [Op::ImageSampleImplicitLod, Op::ImageSparseSampleImplicitLod],
            (false, false) => [Op::ImageSampleExplicitLod, Op::ImageSparseSampleExplicitLod],
            (true, true) => [Op::ImageSampleDrefImplicitLod, Op::ImageSparseSampleDrefImplicitLod],
            (true, false) => [Op::ImageSampleDrefExplicitLod, Op::ImageSparseSampleDrefExplicitLod],
        };
        let read = Read { ops, operands: self.lookup_operands(lookup), optional, status: rest.next() };
        if rest.next().is_some() {
            return None;
        }
        if lookup.reference.is_some() {
            return Some(self.finish_read(read, Ty::FLOAT));
        }
        let texel = self.finish_read(read, self.texel_type(lookup.image));
        Some(self.cast(texel, lookup.element))
    }

    fn gather(&mut self, lookup: Lookup, component: usize, rest: &[Value]) -> Built {
        let (offsets, status) = match (lookup.texture.dim, rest) {
            (Dim::Dim2D, [_] | [_, _, _, _]) | (Dim::Dim2D | Dim::DimCube, []) => (rest, None),
            (Dim::Dim2D, [_, status] | [_, _, _, _, status]) | (Dim::DimCube, [status]) => {
                (&rest[..rest.len() - 1], Some(*status))
            }
            _ => return None,
        };
        let (ty, offset_type) = (self.texel_type(lookup.image), Ty::vector(Base::Int, 2));
        let offsets: Vec<ExprId> = offsets.iter().map(|&offset| self.operand(offset, offset_type)).collect();
        let are_constant = offsets.iter().all(|&offset| self.b.as_constant(offset).is_some());
        let texels = match offsets[..] {
            [] => self.gather_at(lookup, component, None, status),
            [only] if are_constant => {
                self.gather_at(lookup, component, Some((ImageOperands::CONST_OFFSET, only)), status)
            }
            [only] => self.gather_at(lookup, component, Some((ImageOperands::OFFSET, only)), status),
            _ if are_constant => {
                let all = self.array_type(offset_type, Length::Fixed(4));
                let all = self.lower(all);
                let all = self.b.construct(all, &offsets);
                self.gather_at(lookup, component, Some((ImageOperands::CONST_OFFSETS, all)), status)
            }
            _ => {
                let (status, mut texels) = (status.map(|status| self.pin(status)), Vec::new());
                for (position, &offset) in offsets.iter().enumerate() {
                    let four = self.gather_at(lookup, component, Some((ImageOperands::OFFSET, offset)), status);
                    texels.push(self.b.part(four, position as u32));
                }
                self.compose(ty.numeric()?, &texels)
            }
        };
        let texels = self.computed(ty, texels);
        Some(self.cast(texels, Ty::vector(lookup.element.numeric()?.base, 4)))
    }

    fn gather_at(
        &mut self,
        lookup: Lookup,
        component: usize,
        offset: Option<(ImageOperands, ExprId)>,
        status: Option<Value>,
    ) -> ExprId {
        let mut operands = self.lookup_operands(lookup);
        let ops = if lookup.reference.is_some() {
            [Op::ImageDrefGather, Op::ImageSparseDrefGather]
        } else {
            operands.push(self.b.u32(component as u32));
            [Op::ImageGather, Op::ImageSparseGather]
        };
        let texels = self.finish_read(
            Read { ops, operands, optional: offset.into_iter().collect(), status },
            self.texel_type(lookup.image),
        );
        self.read(texels)
    }
}
