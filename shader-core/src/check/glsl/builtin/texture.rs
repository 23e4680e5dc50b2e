//! The functions that sample, gather or fetch. What each takes follows from the words in its name and the sampler.

use spirv::{Dim, ImageOperands, Op};

use super::signature::Call;
use crate::check::glsl::Checker;
use crate::dialect::Feature;
use crate::flags::flags;
use crate::tree::{ExprId, Swizzle};
use crate::types::{Image, Length, Scalar, Type, TypeId};

flags! {
    Sampling: u16 {
        PROJ = 0,
        LOD = 1,
        GRAD = 2,
        OFFSET = 3,
        OFFSETS = 4,
        FETCH = 5,
        GATHER = 6,
        CLAMP = 7,
        SPARSE = 8,
    }
}

impl Sampling {
    /// The words that occur in the name of a function.
    pub(super) const fn of(name: &str) -> Self {
        let words = [
            ("Proj", Self::PROJ),
            ("Lod", Self::LOD),
            ("Grad", Self::GRAD),
            ("Offset", Self::OFFSET),
            ("Offsets", Self::OFFSETS),
            ("Fetch", Self::FETCH),
            ("Gather", Self::GATHER),
            ("Clamp", Self::CLAMP),
            ("sparse", Self::SPARSE),
        ];
        let (mut sampling, mut rest) = (Self::NONE, words.as_slice());
        while let [(word, flag), tail @ ..] = rest {
            if contains(name.as_bytes(), word.as_bytes()) {
                sampling = sampling.with(*flag);
            }
            rest = tail;
        }
        sampling
    }
}

const fn contains(text: &[u8], word: &[u8]) -> bool {
    let mut same = 0;
    while same < word.len() && same < text.len() && text[same] == word[same] {
        same += 1;
    }
    same == word.len() || matches!(text, [_, rest @ ..] if contains(rest, word))
}

/// What an argument after the coordinate is for. Those that are image operands come in SPIR-V's order.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    Bias,
    Lod,
    GradientX,
    GradientY,
    Offset,
    Sample,
    LodClamp,
    Reference,
    Component,
    Texel,
}

/// The arguments after the coordinate, by their [`Role`].
type Extras = [Option<ExprId>; 10];

pub(super) fn dimensions(image: Image) -> u8 {
    match image.dim {
        Dim::Dim1D | Dim::DimBuffer => 1,
        Dim::Dim3D | Dim::DimCube => 3,
        _ => 2,
    }
}

/// The texture that is the first argument. If there is none, reports that.
pub(super) fn texture_argument(checker: &mut Checker, call: &Call, needs_sampler: bool) -> Option<Image> {
    match call.arguments.first().map(|&first| checker.b.module.types.get(checker.b.ty(first))) {
        Some(Type::SampledImage(image)) => return Some(image),
        Some(Type::Image(image)) if !image.storage && !needs_sampler => {
            if image.dim != Dim::DimBuffer || call.name != "texelFetch" {
                checker.require(Feature::SamplerlessTextures, call.span, "using a texture without a sampler");
            }
            return Some(image);
        }
        Some(Type::Image(image)) if !image.storage => {
            checker.report_arguments(call, "combine the texture with a sampler, as in `sampler2D(texture, sampler)`")
        }
        _ => checker.report_arguments(call, "it takes a sampler such as `sampler2D` first"),
    };
    None
}

/// The image in a value that may be combined with a sampler.
pub(super) fn image_of(checker: &mut Checker, handle: ExprId) -> ExprId {
    let Type::SampledImage(image) = checker.b.module.types.get(checker.b.ty(handle)) else { return handle };
    let ty = checker.b.module.types.intern(Type::Image(image));
    checker.b.op(Op::Image, ty, &[handle])
}

/// A sparse instruction, which gives its residency code and stores its texel in `place`.
pub(super) fn with_residency(
    checker: &mut Checker,
    op: Op,
    texel: TypeId,
    operands: &[ExprId],
    place: ExprId,
) -> ExprId {
    if !checker.check_writable(place) {
        return checker.b.error();
    }
    let ty = checker.b.module.types.pair([TypeId::I32, texel]);
    let pair = checker.b.effect(op, ty, operands);
    let pair = checker.b.share(pair);
    let value = checker.b.part(pair, 1);
    checker.store_output(place, value);
    checker.b.part(pair, 0)
}

pub(super) fn sample(checker: &mut Checker, call: &mut Call, how: Sampling) -> ExprId {
    let Some(image) = texture_argument(checker, call, !how.has(Sampling::FETCH)) else { return checker.b.error() };
    if !applies_to(how, image) {
        return checker.report_arguments(call, "it does not work on this kind of sampler");
    }
    let texel = if image.depth && !how.has(Sampling::GATHER) { TypeId::F32 } else { TypeId::vector(image.texel, 4) };
    let mut expected = parameters(checker, how, image, texel);
    if call.arguments.len() == expected.len() + 3 {
        expected.extend(optional_parameter(how, image));
    } else if call.arguments.len() == expected.len() + 4 && gathers_with_bias(how, image) {
        expected.extend([(Role::Component, TypeId::I32), (Role::Bias, TypeId::F32)]);
    }
    let coordinate = coordinate_type(how, image, call.arguments.get(1).map(|&given| checker.b.ty(given)));
    let Some(extras) = take_arguments(checker, call, coordinate, &expected) else {
        let mut types = vec![coordinate];
        types.extend(expected.iter().map(|parameter| parameter.1));
        return checker.report_expected(call, &types);
    };
    check_extras(checker, call, how, image, &extras);
    let precision = checker.b.flags(call.arguments[0]);
    let (op, operands) = instruction(checker, call, how, image, extras);
    if let Some(place) = extras[Role::Texel as usize] {
        return with_residency(checker, op, texel, &operands, place);
    }
    let value = checker.b.op(op, texel, &operands);
    checker.b.with_precision(value, precision)
}

fn applies_to(how: Sampling, image: Image) -> bool {
    let Image { dim, depth, arrayed, multisampled, .. } = image;
    let (is_cube, is_rect) = (dim == Dim::DimCube, dim == Dim::DimRect);
    let is_only_fetched = multisampled || dim == Dim::DimBuffer;
    let fits_kind = if how.has(Sampling::FETCH) { !is_cube && !depth } else { !is_only_fetched };
    let forbidden = [
        (Sampling::PROJ, arrayed || is_cube),
        (Sampling::LOD.with(Sampling::CLAMP), is_rect),
        (Sampling::GRAD, depth && is_cube && arrayed),
        (Sampling::OFFSET, is_cube || is_only_fetched),
        (Sampling::GATHER, matches!(dim, Dim::Dim1D | Dim::Dim3D) || depth && how.has(Sampling::LOD)),
        (Sampling::SPARSE, matches!(dim, Dim::Dim1D | Dim::DimBuffer)),
    ];
    fits_kind && (how == Sampling::NONE || !forbidden.iter().any(|&(words, applies)| applies && how.has(words)))
}

/// Whether the depth to compare with is an argument of its own, and not the end of the coordinate.
fn has_separate_reference(how: Sampling, image: Image) -> bool {
    image.depth && (how.has(Sampling::GATHER) || image.dim == Dim::DimCube && image.arrayed)
}

fn coordinate_type(how: Sampling, image: Image, given: Option<TypeId>) -> TypeId {
    let size = dimensions(image) + u8::from(image.arrayed);
    if how.has(Sampling::FETCH) {
        return TypeId::vector(Scalar::I32, size);
    }
    let has_four = given.and_then(TypeId::shape).is_some_and(|shape| shape.rows == 4);
    let size = match how.has(Sampling::PROJ) {
        true if image.depth || has_four => 4,
        true => size + 1,
        false if image.depth && !has_separate_reference(how, image) => size.max(2) + 1,
        false => size,
    };
    TypeId::vector(Scalar::F32, size)
}

/// The parameters after the coordinate that cannot be left out.
fn parameters(checker: &mut Checker, how: Sampling, image: Image, texel: TypeId) -> Vec<(Role, TypeId)> {
    let mut parameters = Vec::new();
    if has_separate_reference(how, image) {
        parameters.push((Role::Reference, TypeId::F32));
    }
    if how == Sampling::NONE {
        return parameters;
    }
    let (gradient, mut offset) =
        (TypeId::vector(Scalar::F32, dimensions(image)), TypeId::vector(Scalar::I32, dimensions(image)));
    if how.has(Sampling::OFFSETS) {
        offset = checker.b.module.types.array(offset, Length::Fixed(4));
    }
    let fetches_level = how.has(Sampling::FETCH) && !matches!(image.dim, Dim::DimRect | Dim::DimBuffer);
    for (applies, role, ty) in [
        (fetches_level, if image.multisampled { Role::Sample } else { Role::Lod }, TypeId::I32),
        (how.has(Sampling::LOD), Role::Lod, TypeId::F32),
        (how.has(Sampling::GRAD), Role::GradientX, gradient),
        (how.has(Sampling::GRAD), Role::GradientY, gradient),
        (how.has(Sampling::OFFSET), Role::Offset, offset),
        (how.has(Sampling::CLAMP), Role::LodClamp, TypeId::F32),
        (how.has(Sampling::SPARSE), Role::Texel, texel),
    ] {
        if applies {
            parameters.push((role, ty));
        }
    }
    parameters
}

fn optional_parameter(how: Sampling, image: Image) -> Option<(Role, TypeId)> {
    if how.has(Sampling::GATHER) {
        return (!image.depth).then_some((Role::Component, TypeId::I32));
    }
    let has_level = how.has(Sampling::LOD.with(Sampling::GRAD).with(Sampling::FETCH));
    (!has_level && image.dim != Dim::DimRect).then_some((Role::Bias, TypeId::F32))
}

fn gathers_with_bias(how: Sampling, image: Image) -> bool {
    how.has(Sampling::GATHER) && !how.has(Sampling::LOD) && !image.depth && image.dim != Dim::DimRect
}

/// Reads and converts all arguments, if they fit.
fn take_arguments(
    checker: &mut Checker,
    call: &mut Call,
    coordinate: TypeId,
    expected: &[(Role, TypeId)],
) -> Option<Extras> {
    let [sampler, position, others @ ..] = call.arguments.as_mut_slice() else { return None };
    checker.conversion_cost(checker.b.ty(*position), coordinate).filter(|_| others.len() == expected.len())?;
    for (&argument, &(role, ty)) in others.iter().zip(expected) {
        let given = checker.b.ty(argument);
        if role == Role::Texel { checker.conversion_cost(ty, given) } else { checker.conversion_cost(given, ty) }?;
    }
    *sampler = checker.read(*sampler);
    let value = checker.read(*position);
    *position = checker.coerce(value, coordinate);
    for (argument, &(_, ty)) in others.iter_mut().zip(expected).filter(|(_, expected)| expected.0 != Role::Texel) {
        let value = checker.read(*argument);
        *argument = checker.coerce(value, ty);
    }
    checker.fix_order(call.arguments);
    let mut extras = [None; 10];
    for (&argument, &(role, _)) in call.arguments[2..].iter().zip(expected) {
        extras[role as usize] = Some(argument);
    }
    Some(extras)
}

fn check_extras(checker: &mut Checker, call: &Call, how: Sampling, image: Image, extras: &Extras) {
    let has_bias = extras[Role::Bias as usize].is_some();
    let is_layered = image.arrayed && image.dim != Dim::Dim1D;
    if image.depth && (has_bias && is_layered || how.has(Sampling::LOD) && (is_layered || image.dim == Dim::DimCube)) {
        checker.require(Feature::ShadowLod, call.span, "a level or a bias for this kind of shadow sampler");
    }
    if has_bias && how.has(Sampling::GATHER) {
        checker.require(Feature::GatherBiasLod, call.span, "a bias for a gather");
    }
    if (has_bias || how.has(Sampling::CLAMP) && !how.has(Sampling::GRAD)) && !checker.has_derivatives() {
        checker
            .error(call.span, "a bias or a clamp needs derivatives, which this shader does not have")
            .help("use `textureLod`");
    }
    if let Some(component) = extras[Role::Component as usize]
        && checker.b.as_constant(component).is_none_or(|constant| !checker.b.module.constants[constant].specialized)
    {
        checker.value_in_range(component, "the component to gather", 0, 3);
    }
    let Some(offset) = extras[Role::Offset as usize].filter(|&offset| checker.b.as_constant(offset).is_none()) else {
        return;
    };
    let span = checker.span_of(offset);
    if how.has(Sampling::OFFSETS) {
        checker.error(span, "the offsets must be a constant expression");
    } else {
        let feature = if how.has(Sampling::GATHER) { Feature::Shader5 } else { Feature::NonConstantOffset };
        checker.require(feature, span, "an offset that is no constant expression");
    }
}

fn instruction(
    checker: &mut Checker,
    call: &Call,
    how: Sampling,
    image: Image,
    mut extras: Extras,
) -> (Op, Vec<ExprId>) {
    let (handle, mut coordinate) = (call.arguments[0], call.arguments[1]);
    let size = checker.b.shape(coordinate).map_or(1, |shape| shape.rows);
    if image.depth && !has_separate_reference(how, image) {
        coordinate = checker.b.share(coordinate);
        let position = if how.has(Sampling::PROJ) { 2 } else { size - 1 };
        extras[Role::Reference as usize] = Some(checker.b.part(coordinate, position.into()));
    }
    if how.has(Sampling::PROJ) {
        let mut components = [0, 1, 2, 3];
        components[dimensions(image) as usize] = size - 1;
        coordinate = checker.b.swizzle(coordinate, Swizzle { len: dimensions(image) + 1, components });
    }
    let mut operands = Vec::with_capacity(6);
    operands.push(if how.has(Sampling::FETCH) { image_of(checker, handle) } else { handle });
    operands.push(coordinate);
    if let Some(reference) = extras[Role::Reference as usize] {
        operands.push(reference);
    } else if how.has(Sampling::GATHER) {
        operands.push(extras[Role::Component as usize].unwrap_or_else(|| checker.b.zero(TypeId::I32)));
    }
    let mut is_explicit = how.has(Sampling::LOD.with(Sampling::GRAD));
    if !is_explicit && !how.has(Sampling::FETCH.with(Sampling::GATHER)) && !checker.has_derivatives() {
        (is_explicit, extras[Role::Lod as usize]) = (true, Some(checker.b.zero(TypeId::F32)));
    }
    if call.arguments.len() > 2 || is_explicit {
        push_image_operands(checker, how, &extras, &mut operands);
    }
    (opcode(how, image.depth, is_explicit), operands)
}

fn push_image_operands(checker: &mut Checker, how: Sampling, extras: &Extras, operands: &mut Vec<ExprId>) {
    let offset = match extras[Role::Offset as usize] {
        _ if how.has(Sampling::OFFSETS) => ImageOperands::CONST_OFFSETS,
        Some(offset) if checker.b.as_constant(offset).is_none() => ImageOperands::OFFSET,
        _ => ImageOperands::CONST_OFFSET,
    };
    let (first, mut mask) = (operands.len(), 0);
    let bits = [
        ImageOperands::BIAS,
        ImageOperands::LOD,
        ImageOperands::GRAD,
        ImageOperands::GRAD,
        offset,
        ImageOperands::SAMPLE,
        ImageOperands::MIN_LOD,
    ];
    for (extra, bit) in extras.iter().zip(bits) {
        if let Some(operand) = extra {
            mask |= bit.bits();
            operands.push(*operand);
        }
    }
    if mask != 0 {
        operands.insert(first, checker.b.literal(mask));
    }
}

fn opcode(how: Sampling, compares: bool, is_explicit: bool) -> Op {
    use Op::*;
    let choices = match how.has(Sampling::SPARSE) {
        false if how.has(Sampling::FETCH) => return ImageFetch,
        true if how.has(Sampling::FETCH) => return ImageSparseFetch,
        false if how.has(Sampling::GATHER) => return if compares { ImageDrefGather } else { ImageGather },
        true if how.has(Sampling::GATHER) => return if compares { ImageSparseDrefGather } else { ImageSparseGather },
        false if how.has(Sampling::PROJ) => [
            ImageSampleProjImplicitLod,
            ImageSampleProjExplicitLod,
            ImageSampleProjDrefImplicitLod,
            ImageSampleProjDrefExplicitLod,
        ],
        false => {
            [ImageSampleImplicitLod, ImageSampleExplicitLod, ImageSampleDrefImplicitLod, ImageSampleDrefExplicitLod]
        }
        true => [
            ImageSparseSampleImplicitLod,
            ImageSparseSampleExplicitLod,
            ImageSparseSampleDrefImplicitLod,
            ImageSparseSampleDrefExplicitLod,
        ],
    };
    choices[2 * usize::from(compares) + usize::from(is_explicit)]
}
