//! Atomic functions on buffers, shared variables, images and counters.

use spirv::{Op, Scope, StorageClass};

use super::barrier::{self, Access};
use super::image;
use super::signature::Call;
use crate::check::build::by_scalar;
use crate::check::glsl::Checker;
use crate::dialect::Feature;
use crate::syntax::BinaryOp;
use crate::tree::{ExprFlags, ExprId};
use crate::types::{Scalar, Traits, Type, TypeId};

pub(super) fn on_memory(checker: &mut Checker, call: &mut Call, ops: [Op; 3]) -> ExprId {
    use StorageClass::*;
    let place = call.arguments.first().copied();
    let Some((place, Type::Scalar(scalar))) =
        place.map(|place| (place, checker.b.module.types.get(checker.b.ty(place))))
    else {
        return checker.report_arguments(call, "it takes a scalar in a buffer or in shared memory first");
    };
    let op = by_scalar(scalar, ops);
    if !take_operands(checker, call, op, scalar, &[]) || op != Op::AtomicLoad && !checker.check_mutable(place) {
        return checker.b.error();
    } else if !matches!(
        checker.storage_of(place),
        Some(StorageBuffer | PhysicalStorageBuffer | Workgroup | TaskPayloadWorkgroupEXT)
    ) {
        return checker.fail(checker.span_of(place), "an atomic function works only on a buffer or on shared memory");
    }
    checker.fix_order(call.arguments);
    build(checker, call, op, scalar, call.arguments[0], 1)
}

pub(super) fn on_image(checker: &mut Checker, call: &mut Call, ops: [Op; 3]) -> ExprId {
    let Some(image) = image::storage_image(checker, call) else { return checker.b.error() };
    let (op, place, address) = (by_scalar(image.texel, ops), call.arguments[0], image::address_types(image));
    if !take_operands(checker, call, op, image.texel, &address) {
        return checker.b.error();
    }
    let is_parameter = checker.storage_of(place) == Some(StorageClass::Function);
    if !is_parameter && !image.allows_atomics() {
        return checker
            .fail(call.span, "an atomic function needs an image of a format like `r32ui`, with one component");
    }
    let forbidden = match op {
        Op::AtomicLoad => Traits::WRITE_ONLY,
        Op::AtomicStore => Traits::READ_ONLY,
        _ => Traits::READ_ONLY.with(Traits::WRITE_ONLY),
    };
    image::check_access(checker, call, forbidden);
    checker.fix_order(call.arguments);
    let sample = if image.multisampled { call.arguments[2] } else { checker.b.u32(0) };
    let ty = checker.b.module.types.intern(Type::Pointer(StorageClass::Image, TypeId::scalar(image.texel)));
    let pointer = checker.b.effect(Op::ImageTexelPointer, ty, &[call.arguments[0], call.arguments[1], sample]);
    build(checker, call, op, image.texel, pointer, 1 + address.len())
}

/// How many values an instruction takes, and how many sets of semantics.
fn counts(op: Op) -> (usize, usize) {
    match op {
        Op::AtomicLoad => (0, 1),
        Op::AtomicCompareExchange => (2, 2),
        _ => (1, 1),
    }
}

/// Checks and converts all but the first argument. Those for `address` come before the values.
fn take_operands(checker: &mut Checker, call: &mut Call, op: Op, scalar: Scalar, address: &[TypeId]) -> bool {
    let is_minimal = matches!(op, Op::AtomicFMinEXT | Op::AtomicFMaxEXT);
    let feature = match scalar {
        _ if op == Op::Nop => None,
        Scalar::I32 | Scalar::U32 => Some(Feature::Always),
        Scalar::I64 | Scalar::U64 if checker.has(Feature::MemoryScopes) => Some(Feature::MemoryScopes),
        Scalar::I64 | Scalar::U64 => Some(if address.is_empty() { Feature::AtomicInt64 } else { Feature::ImageInt64 }),
        Scalar::F32 if op == Op::AtomicExchange && !address.is_empty() => Some(Feature::Always),
        Scalar::F32 | Scalar::F64 if !is_minimal => Some(Feature::AtomicFloat),
        Scalar::F16 | Scalar::F32 | Scalar::F64 => Some(Feature::AtomicFloat2),
        _ => None,
    };
    let Some(feature) = feature else {
        checker.report_arguments(call, "it does not work on this type");
        return false;
    };
    if !checker.has(feature) {
        let what = format!("`{}` on `{}`", call.name, checker.type_name(TypeId::scalar(scalar)));
        checker.report_not_enabled(feature, call.span, &what);
    }
    let (values, semantics) = counts(op);
    let mut types = address.to_vec();
    types.resize(address.len() + values, TypeId::scalar(scalar));
    if call.arguments.len() > 1 + types.len() + 1 || matches!(op, Op::AtomicLoad | Op::AtomicStore) {
        checker.require(Feature::MemoryScopes, call.span, "an atomic function with a scope");
        types.resize(types.len() + 1 + 2 * semantics, TypeId::I32);
    }
    let fits = checker.take_arguments(call, 1, &types);
    if !fits {
        checker.report_expected(call, &types);
    }
    fits
}

/// The values start at the argument `first`.
fn build(checker: &mut Checker, call: &Call, op: Op, scalar: Scalar, pointer: ExprId, first: usize) -> ExprId {
    let (values, semantics) = counts(op);
    let (values, explicit) = call.arguments[first..].split_at(values);
    let mut operands = vec![pointer];
    if let [scope, pairs @ ..] = explicit {
        operands.push(barrier::scope(checker, *scope));
        let access = match op {
            Op::AtomicLoad => Access::Load,
            Op::AtomicStore => Access::Store,
            _ => Access::Update,
        };
        for (pair, access) in pairs.chunks(2).zip([access, Access::Unequal]) {
            operands.push(barrier::semantics(checker, [pair[0], pair[1]], access, call.span));
        }
    } else {
        // The Vulkan memory model makes device scope a feature of its own. Like glslang, we ask for it only for images.
        let is_queue_wide = checker.b.module.vulkan_memory_model && first == 1;
        operands.push(checker.b.u32(if is_queue_wide { Scope::QueueFamily } else { Scope::Device } as u32));
        operands.resize(2 + semantics, checker.b.u32(0));
    }
    // The instruction takes the value to compare with last.
    operands.extend(values.iter().rev());
    let result =
        checker.b.effect(op, if op == Op::AtomicStore { TypeId::VOID } else { TypeId::scalar(scalar) }, &operands);
    checker.b.with_precision(result, ExprFlags::FULL_PRECISION)
}

pub(super) fn on_counter(checker: &mut Checker, call: &mut Call, op: Op) -> ExprId {
    let mut operands = vec![call.arguments[0], checker.b.u32(Scope::Device as u32)];
    operands.resize(2 + counts(op).1, checker.b.u32(0));
    operands.extend(call.arguments[1..].iter().rev());
    let old = checker.b.effect(op, TypeId::U32, &operands);
    if op != Op::AtomicIDecrement {
        return old;
    }
    let one = checker.b.u32(1);
    checker.b.componentwise(BinaryOp::Subtract, old, one)
}
