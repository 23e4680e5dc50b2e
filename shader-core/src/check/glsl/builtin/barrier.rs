//! Barriers, memory semantics, and the other functions that order or launch invocations.

use spirv::{MemorySemantics, Op, Scope, StorageClass};

use super::signature::Call;
use crate::Stage;
use crate::check::glsl::Checker;
use crate::source::Span;
use crate::tree::ExprId;
use crate::types::{Scalar, TypeId};

const ORDERED: u32 = MemorySemantics::ACQUIRE_RELEASE.bits();
pub(super) const BUFFERS: u32 = ORDERED | MemorySemantics::UNIFORM_MEMORY.bits();
pub(super) const SHARED: u32 = ORDERED | MemorySemantics::WORKGROUP_MEMORY.bits();
pub(super) const IMAGES: u32 = ORDERED | MemorySemantics::IMAGE_MEMORY.bits();
pub(super) const COUNTERS: u32 = ORDERED | MemorySemantics::ATOMIC_COUNTER_MEMORY.bits();
pub(super) const ALL_MEMORY: u32 = BUFFERS | SHARED | IMAGES | COUNTERS;

/// What a set of semantics belongs to.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Access {
    Load,
    Store,
    Update,
    /// The failure of a compare-and-swap, which only reads.
    Unequal,
    MemoryBarrier,
    ControlBarrier,
}

pub(super) fn fixed(checker: &mut Checker, execution: Option<u32>, memory: u32, mut semantics: u32) -> ExprId {
    // Under `relaxed`, atomic counters lie in a buffer.
    if checker.options.target.is_vulkan() && semantics == COUNTERS {
        semantics = BUFFERS;
    }
    let operands: Vec<ExprId> =
        execution.into_iter().chain([memory, semantics]).map(|word| checker.b.u32(word)).collect();
    checker.b.effect(if execution.is_some() { Op::ControlBarrier } else { Op::MemoryBarrier }, TypeId::VOID, &operands)
}

/// `barrier()`
pub(super) fn control(checker: &mut Checker, call: &mut Call) -> ExprId {
    let workgroup = Scope::Workgroup as u32;
    if checker.stage != Stage::TessControl {
        return fixed(checker, Some(workgroup), workgroup, SHARED);
    }
    check_runs_once(checker, call);
    if checker.b.module.vulkan_memory_model {
        fixed(checker, Some(workgroup), workgroup, ORDERED | MemorySemantics::OUTPUT_MEMORY.bits())
    } else {
        fixed(checker, Some(workgroup), Scope::Invocation as u32, 0)
    }
}

pub(super) fn interlock(checker: &mut Checker, call: &mut Call) -> ExprId {
    check_runs_once(checker, call);
    checker.modes.uses_interlock = true;
    let op =
        if call.name.starts_with("begin") { Op::BeginInvocationInterlockEXT } else { Op::EndInvocationInterlockEXT };
    checker.b.effect(op, TypeId::VOID, &[])
}

fn check_runs_once(checker: &mut Checker, call: &Call) {
    let current = &checker.current;
    if !current.is_main || current.has_returned || current.loops + current.switches + current.branches > 0 {
        let message = format!(
            "in this stage, `{}` must be in `main`, outside any branch or loop and before any `return`",
            call.name
        );
        checker.error(call.span, message);
    }
}

pub(super) fn emit_mesh_tasks(checker: &mut Checker, call: &mut Call) -> ExprId {
    let globals = &checker.b.module.globals;
    let payload = globals.ids().find(|&id| globals[id].storage == StorageClass::TaskPayloadWorkgroupEXT);
    call.arguments.extend(payload.map(|payload| checker.b.global(payload)));
    checker.b.effect(Op::EmitMeshTasksEXT, TypeId::VOID, call.arguments)
}

/// `controlBarrier` and `memoryBarrier` with their scopes and semantics.
pub(super) fn explicit(checker: &mut Checker, call: &mut Call) -> ExprId {
    let (scopes, bits) = call.arguments.split_at(call.arguments.len() - 2);
    let (op, access) = if scopes.len() == 2 {
        (Op::ControlBarrier, Access::ControlBarrier)
    } else {
        (Op::MemoryBarrier, Access::MemoryBarrier)
    };
    let mut operands: Vec<ExprId> = scopes.iter().map(|&written| scope(checker, written)).collect();
    operands.push(semantics(checker, [bits[0], bits[1]], access, call.span));
    checker.b.effect(op, TypeId::VOID, &operands)
}

pub(super) fn scope(checker: &mut Checker, written: ExprId) -> ExprId {
    let scope = checker.value_in_range(written, "a scope", Scope::Device as u32, Scope::ShaderCallKHR as u32);
    checker.b.module.vulkan_memory_model |= scope == Some(Scope::QueueFamily as u32);
    let written = checker.b.convert(written, Scalar::U32);
    if scope.is_some() { written } else { checker.b.error() }
}

/// One operand from the two arguments that name the storage and the ordering.
pub(super) fn semantics(checker: &mut Checker, written: [ExprId; 2], access: Access, span: Span) -> ExprId {
    let [Some(storage), Some(order)] =
        written.map(|bits| checker.value_in_range(bits, "memory semantics", 0, u32::MAX))
    else {
        return checker.b.error();
    };
    let (storage, order) = (MemorySemantics::from_bits_retain(storage), MemorySemantics::from_bits_retain(order));
    if let Some(problem) = problem_with(storage, order, access) {
        return checker.fail(span, problem);
    }
    let of_model = MemorySemantics::MAKE_AVAILABLE | MemorySemantics::MAKE_VISIBLE | MemorySemantics::VOLATILE;
    checker.b.module.vulkan_memory_model |=
        order.intersects(of_model) || storage.contains(MemorySemantics::OUTPUT_MEMORY);
    // Without an ordering the storage says nothing, and Vulkan forbids it.
    let is_relaxed = (order - MemorySemantics::VOLATILE).is_empty();
    checker.b.u32(if is_relaxed { order } else { storage | order }.bits())
}

fn problem_with(storage: MemorySemantics, order: MemorySemantics, access: Access) -> Option<&'static str> {
    use MemorySemantics as S;
    let (acquires, releases) =
        (order.intersects(S::ACQUIRE | S::ACQUIRE_RELEASE), order.intersects(S::RELEASE | S::ACQUIRE_RELEASE));
    let orderings = S::ACQUIRE | S::RELEASE | S::ACQUIRE_RELEASE;
    let is_barrier = matches!(access, Access::MemoryBarrier | Access::ControlBarrier);
    Some(if !(S::UNIFORM_MEMORY | S::WORKGROUP_MEMORY | S::IMAGE_MEMORY | S::OUTPUT_MEMORY).contains(storage) {
        "the storage must be made of `gl_StorageSemantics…` constants"
    } else if !(orderings | S::MAKE_AVAILABLE | S::MAKE_VISIBLE | S::VOLATILE).contains(order) {
        "the semantics must be made of `gl_Semantics…` constants"
    } else if (order & orderings).bits().count_ones() > 1 {
        "the semantics can have only one of acquire, release and acquire-release"
    } else if acquires && access == Access::Store {
        "a store cannot acquire"
    } else if releases && matches!(access, Access::Load | Access::Unequal) {
        "a load cannot release"
    } else if access == Access::MemoryBarrier && !acquires && !releases {
        "a memory barrier must acquire or release"
    } else if (acquires || releases) && storage.is_empty() {
        "semantics that acquire or release need some storage to order"
    } else if order.contains(S::MAKE_AVAILABLE) && !releases {
        "`gl_SemanticsMakeAvailable` needs a release"
    } else if order.contains(S::MAKE_VISIBLE) && !acquires {
        "`gl_SemanticsMakeVisible` needs an acquire"
    } else if order.contains(S::VOLATILE) && is_barrier {
        "a barrier cannot be `gl_SemanticsVolatile`"
    } else {
        return None;
    })
}
