//! Storage images and subpass inputs, and the queries of any image.

use spirv::{Dim, ImageOperands, Op};

use super::signature::Call;
use super::texture::{dimensions, image_of, texture_argument, with_residency};
use crate::check::glsl::Checker;
use crate::tree::ExprId;
use crate::types::{Image, Scalar, Traits, Type, TypeId};

/// The image that is the first argument. If there is none, reports that.
pub(super) fn storage_image(checker: &mut Checker, call: &Call) -> Option<Image> {
    match call.arguments.first().map(|&first| checker.b.module.types.get(checker.b.ty(first))) {
        Some(Type::Image(image)) if image.storage && image.dim != Dim::DimSubpassData => return Some(image),
        _ => checker.report_arguments(call, "it takes an image such as `image2D` first"),
    };
    None
}

/// The types of the coordinate and, if there is one, the sample.
pub(super) fn address_types(image: Image) -> Vec<TypeId> {
    // The layer and the face of a cube array are one number.
    let size = dimensions(image) + u8::from(image.arrayed && image.dim != Dim::DimCube);
    let mut types = vec![TypeId::vector(Scalar::I32, size)];
    types.extend(image.multisampled.then_some(TypeId::I32));
    types
}

fn takes_level(call: &Call) -> bool {
    call.name.ends_with("LodAMD")
}

/// The image that is loaded or stored, and the types of the coordinate and of the sample or the level.
fn addressed_image(checker: &mut Checker, call: &Call) -> Option<(Image, Vec<TypeId>)> {
    let image = storage_image(checker, call)?;
    let mut types = address_types(image);
    if takes_level(call) {
        if !has_levels(Image { storage: false, ..image }) {
            checker.report_arguments(call, "this kind of image has no levels");
            return None;
        }
        types.push(TypeId::I32);
    }
    Some((image, types))
}

pub(super) fn check_access(checker: &mut Checker, call: &Call, forbidden: Traits) {
    let traits = checker.b.traits_along(call.arguments[0]).only(forbidden);
    if traits != Traits::NONE {
        let word = if traits.has(Traits::READ_ONLY) { "readonly" } else { "writeonly" };
        checker.error(call.span, format!("`{}` cannot be used on a `{word}` image", call.name));
    }
}

/// The image and the coordinate, then `texel` if given, then the sample or the level as an image operand.
fn operands(checker: &mut Checker, call: &mut Call, image: Image, texel_at: Option<usize>) -> Vec<ExprId> {
    checker.fix_order(call.arguments);
    let mut operands = vec![checker.read(call.arguments[0]), call.arguments[1]];
    operands.extend(texel_at.map(|position| call.arguments[position]));
    if image.multisampled {
        operands.extend([checker.b.literal(ImageOperands::SAMPLE.bits()), call.arguments[2]]);
    } else if takes_level(call) {
        operands.extend([checker.b.literal(ImageOperands::LOD.bits()), call.arguments[2]]);
    }
    operands
}

pub(super) fn load(checker: &mut Checker, call: &mut Call) -> ExprId {
    let Some((image, types)) = addressed_image(checker, call) else { return checker.b.error() };
    let (texel, is_sparse) = (TypeId::vector(image.texel, 4), call.name.starts_with("sparse"));
    let output = if is_sparse && call.arguments.len() > 1 { call.arguments.pop() } else { None };
    let fits = output.map_or(!is_sparse, |place| checker.conversion_cost(texel, checker.b.ty(place)).is_some());
    if !fits || !checker.take_arguments(call, 1, &types) {
        call.arguments.extend(output);
        return checker.report_expected(call, &[&types[..], &[texel][..usize::from(is_sparse)]].concat());
    }
    check_access(checker, call, Traits::WRITE_ONLY);
    let (precision, operands) = (checker.b.flags(call.arguments[0]), operands(checker, call, image, None));
    if let Some(place) = output {
        return with_residency(checker, Op::ImageSparseRead, texel, &operands, place);
    }
    let value = checker.b.effect(Op::ImageRead, texel, &operands);
    checker.b.with_precision(value, precision)
}

pub(super) fn store(checker: &mut Checker, call: &mut Call) -> ExprId {
    let Some((image, mut types)) = addressed_image(checker, call) else { return checker.b.error() };
    types.push(TypeId::vector(image.texel, 4));
    if !checker.take_arguments(call, 1, &types) {
        return checker.report_expected(call, &types);
    }
    check_access(checker, call, Traits::READ_ONLY);
    let operands = operands(checker, call, image, Some(types.len()));
    checker.b.effect(Op::ImageWrite, TypeId::VOID, &operands)
}

pub(super) fn subpass_load(checker: &mut Checker, call: &mut Call) -> ExprId {
    let Some(Type::Image(image @ Image { dim: Dim::DimSubpassData, .. })) =
        call.arguments.first().map(|&first| checker.b.module.types.get(checker.b.ty(first)))
    else {
        return checker.report_arguments(call, "it takes a subpass input first");
    };
    let types = &[TypeId::I32][..usize::from(image.multisampled)];
    if !checker.take_arguments(call, 1, types) {
        return checker.report_expected(call, types);
    }
    call.arguments.insert(1, checker.b.zero(TypeId::vector(Scalar::I32, 2)));
    let (precision, operands) = (checker.b.flags(call.arguments[0]), operands(checker, call, image, None));
    let value = checker.b.effect(Op::ImageRead, TypeId::vector(image.texel, 4), &operands);
    checker.b.with_precision(value, precision)
}

/// `fragmentMaskFetchAMD` and `fragmentFetchAMD`.
pub(super) fn fetch_fragment(checker: &mut Checker, call: &mut Call) -> ExprId {
    let image = match call.arguments.first().map(|&first| checker.b.module.types.get(checker.b.ty(first))) {
        Some(Type::SampledImage(image) | Type::Image(image @ Image { dim: Dim::DimSubpassData, .. }))
            if image.multisampled =>
        {
            image
        }
        _ => return checker.report_arguments(call, "it takes a multisampled sampler or subpass input first"),
    };
    let (is_mask, is_subpass) = (call.name == "fragmentMaskFetchAMD", image.dim == Dim::DimSubpassData);
    let types = [address_types(image)[0], TypeId::U32];
    let others = &types[usize::from(is_subpass)..2 - usize::from(is_mask)];
    if !checker.take_arguments(call, 1, others) {
        return checker.report_expected(call, others);
    } else if is_subpass {
        call.arguments.insert(1, checker.b.zero(types[0]));
    }
    let handle = checker.read(call.arguments[0]);
    call.arguments[0] = image_of(checker, handle);
    if is_mask {
        return checker.b.effect(Op::FragmentMaskFetchAMD, TypeId::U32, call.arguments);
    }
    checker.b.effect(Op::FragmentFetchAMD, TypeId::vector(image.texel, 4), call.arguments)
}

/// The image that a query is about: a storage image if the function's name says so.
fn queried(checker: &mut Checker, call: &Call) -> Option<Image> {
    if call.name.starts_with("image") { storage_image(checker, call) } else { texture_argument(checker, call, false) }
}

fn has_levels(image: Image) -> bool {
    !image.storage && !image.multisampled && !matches!(image.dim, Dim::DimRect | Dim::DimBuffer)
}

fn query(checker: &mut Checker, call: &mut Call, op: Op, others: &[TypeId], result: TypeId) -> ExprId {
    if !checker.take_arguments(call, 1, others) {
        return checker.report_expected(call, others);
    }
    let handle = checker.read(call.arguments[0]);
    call.arguments[0] = if op == Op::ImageQueryLod { handle } else { image_of(checker, handle) };
    checker.b.effect(op, result, call.arguments)
}

pub(super) fn size(checker: &mut Checker, call: &mut Call) -> ExprId {
    let Some(image) = queried(checker, call) else { return checker.b.error() };
    let size = if image.dim == Dim::DimCube { 2 } else { dimensions(image) } + u8::from(image.arrayed);
    let (op, others): (Op, &[TypeId]) =
        if has_levels(image) { (Op::ImageQuerySizeLod, &[TypeId::I32]) } else { (Op::ImageQuerySize, &[]) };
    query(checker, call, op, others, TypeId::vector(Scalar::I32, size))
}

pub(super) fn samples(checker: &mut Checker, call: &mut Call) -> ExprId {
    match queried(checker, call) {
        Some(image) if image.multisampled => query(checker, call, Op::ImageQuerySamples, &[], TypeId::I32),
        Some(_) => checker.report_arguments(call, "it takes a multisampled image"),
        None => checker.b.error(),
    }
}

pub(super) fn levels(checker: &mut Checker, call: &mut Call) -> ExprId {
    match queried(checker, call) {
        Some(image) if has_levels(image) => query(checker, call, Op::ImageQueryLevels, &[], TypeId::I32),
        Some(_) => checker.report_arguments(call, "this kind of texture has no levels"),
        None => checker.b.error(),
    }
}

pub(super) fn level_of_detail(checker: &mut Checker, call: &mut Call) -> ExprId {
    match texture_argument(checker, call, true) {
        Some(image) if !has_levels(image) => checker.report_arguments(call, "this kind of texture has no levels"),
        Some(_) if !checker.has_derivatives() => {
            checker.fail(call.span, format!("`{}` needs derivatives, which this shader does not have", call.name))
        }
        Some(image) => {
            let coordinate = TypeId::vector(Scalar::F32, dimensions(image));
            query(checker, call, Op::ImageQueryLod, &[coordinate], TypeId::vector(Scalar::F32, 2))
        }
        None => checker.b.error(),
    }
}
