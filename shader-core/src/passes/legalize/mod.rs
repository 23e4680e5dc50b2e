//! Legalisation: each use of a handle comes to name the resource itself.
//!
//! HLSL copies resources into variables, structs, parameters and results, none of which SPIR-V allows. The gentlest
//! means that works is used, so that an unoptimised module keeps its other functions and variables for debuggers:
//!
//! 1. Functions that pass handles are inlined, and variables that hold them become values.
//! 2. If a choice remains that constants might settle, the entry point is optimised, with the loops around it unrolled.
//! 3. A local array of handles that is still indexed dynamically is taken element by element in a switch.
//! 4. A sample offset that still varies is added to the coordinates.

mod arrays;
mod choices;
mod non_uniform;
mod offsets;
mod problems;
mod steps;
mod texel_pointers;

use spirv::{LoopControl, StorageClass};

use super::calls::{bottom_up, callees, is_entry_point};
use super::edit::with_function;
use super::inline::{Inliner, Site};
use super::runner::{Outlook, Pass, Runner, verify};
use super::structure::{ROOT, Structure};
use super::variables::Which;
use super::{globals, optimize, retype, unroll};
use crate::ir::{Function, FunctionId, Kind, Module, Operand};
use crate::limits;
use crate::tree::LoopHint;
use crate::types::Type;

/// Bounds the time spent on a function. Each level of the aggregates that are chosen between takes a few rounds.
const MAX_ROUNDS: usize = 64;
/// The same for the attempts at an entry point, each of which unrolls or expands one level more.
const MAX_ATTEMPTS: usize = 8;

/// How far a function has to be inlined.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Inlining {
    Never,
    /// It takes or gives handles.
    IntoCallers,
    /// It needs what only the entry point knows: the handles in globals, or constants.
    IntoEntryPoints,
}

/// Gives whether the module is now legal. If not, it has reported why.
pub(super) fn run(runner: &mut Runner, module: &mut Module) -> bool {
    let order = bottom_up(module);
    runner.allow_growth(module, &order, limits::LEGALIZING_GROWTH);
    let statics = globals::holding_handles(module);
    let mut inlining = vec![Inlining::Never; module.functions.len()];
    let mut inliner = Inliner::default();
    let mut entry_points = Vec::new();
    for id in order {
        let needed =
            callees(&module.functions[id]).map(|callee| inlining[callee.index()]).max().unwrap_or(Inlining::Never);
        if needed == Inlining::Never && !module.functions[id].needs_legalizing {
            continue;
        }
        let is_entry = is_entry_point(module, id);
        let outcome = with_function(module, id, |module, function| {
            function.needs_legalizing = true;
            steps::move_into_bodies(module, function, &|callee| inlining[callee.index()] != Inlining::Never);
            if !is_entry && (needed == Inlining::IntoEntryPoints || names_any(function, &statics)) {
                return Some(Inlining::IntoEntryPoints);
            }
            if passes_handles(module, function) {
                return Some(Inlining::IntoCallers);
            }
            inline_required(runner, &mut inliner, module, function, &inlining)?;
            if is_entry {
                globals::move_into(module, function, &statics);
            }
            Some(if trace_handles(runner, module, function) { Inlining::Never } else { Inlining::IntoEntryPoints })
        });
        let Some(outcome) = outcome else { return false };
        inlining[id.index()] = outcome;
        entry_points.extend((is_entry && outcome != Inlining::Never).then_some(id));
    }
    // Each is tried, so that each one's errors are reported.
    entry_points.into_iter().filter(|&id| !insist(runner, &mut inliner, module, id)).count() == 0
}

fn names_any(function: &Function, globals: &[bool]) -> bool {
    let is_named = |operand: &Operand| matches!(operand, Operand::Global(global) if globals[global.index()]);
    function.body.iter().any(|&id| function.operands_of(id).iter().any(is_named))
}

/// Whether a parameter or the result is one that SPIR-V cannot pass.
fn passes_handles(module: &mut Module, function: &Function) -> bool {
    let mut parameters =
        function.body.iter().map(|&id| &function.insts[id]).take_while(|inst| matches!(inst.kind, Kind::Parameter(_)));
    module.has_handles(function.result)
        || parameters.any(|parameter| match module.types.get(parameter.ty) {
            Type::Pointer(StorageClass::Function | StorageClass::Private, pointee) => module.has_handles(pointee),
            Type::Pointer(StorageClass::UniformConstant | StorageClass::AtomicCounter, _) => false,
            _ => module.has_handles(parameter.ty),
        })
}

/// Gives `None`, after an error, if that copies too much.
fn inline_required(
    runner: &mut Runner,
    inliner: &mut Inliner,
    module: &mut Module,
    function: &mut Function,
    inlining: &[Inlining],
) -> Option<()> {
    let (growth, mut too_large) = (&mut runner.growth, None);
    inliner.expand(module, function, &mut |module: &Module, site: &Site| {
        let callee = &module.functions[site.callee];
        if inlining[site.callee.index()] == Inlining::Never || too_large.is_some() {
            return false;
        }
        match growth.checked_sub(callee.body.len()) {
            Some(left) => *growth = left,
            None => too_large = Some(callee.span),
        }
        too_large.is_none()
    });
    verify(runner.session, &"inlining for handles", module, function);
    let Some(span) = too_large else { return Some(()) };
    let message = format!("inlining this function copies more than {} instructions", limits::LEGALIZING_GROWTH);
    runner
        .session
        .reports
        .error(span, message)
        .note("a function that passes resources is copied into each of its calls");
    None
}

/// Turns the variables that hold handles into values, and gives whether that has made the function legal.
fn trace_handles(runner: &mut Runner, module: &mut Module, function: &mut Function) -> bool {
    for _ in 0..MAX_ROUNDS {
        let mut changed = texel_pointers::settle(module, function) | arrays::forward_copies(module, function);
        retype::run(module, function);
        changed |= runner.apply(Pass::Split(Which::HoldingHandles), module, function);
        changed |= runner.apply(Pass::Promote(Which::HoldingHandles), module, function);
        if !changed && problems::is_legal(module, function) {
            function.needs_legalizing = false;
            verify(runner.session, &"legalizing", module, function);
            return true;
        }
        if changed {
            continue;
        }
        let before = function.body.len();
        runner.apply(Pass::Simplify(Which::HoldingHandles, Outlook::MayBeCopied), module, function);
        runner.apply(Pass::DeadCode, module, function);
        if function.body.len() == before
            && !choices::take_apart(module, function, &mut runner.growth)
            && !problems::is_legal(module, function)
        {
            break;
        }
    }
    false
}

/// Tries the stronger means on an entry point, and reports what they leave.
fn insist(runner: &mut Runner, inliner: &mut Inliner, module: &mut Module, id: FunctionId) -> bool {
    let all = vec![true; module.functions.len()];
    with_function(module, id, |module, function| optimize::inline_calls(runner, inliner, module, function, &all));
    globals::localize(module);
    with_function(module, id, |module, function| {
        for round in 0..MAX_ATTEMPTS {
            runner.optimize(module, function, Outlook::MayBeCopied);
            if trace_handles(runner, module, function) {
                return true;
            }
            let has_asked = ask_for_unrolling(module, function);
            if !has_asked && !arrays::expand_dynamic_indices(module, function, &mut runner.growth) && round > 0 {
                break;
            }
        }
        if offsets::add_to_coordinates(module, function) && trace_handles(runner, module, function) {
            return true;
        }
        problems::report(runner.session, module, function);
        false
    })
}

/// Puts the hint on the loops around what is still illegal, unless they have one. Gives whether there were any.
fn ask_for_unrolling(module: &mut Module, function: &mut Function) -> bool {
    let structure = Structure::of(module, function);
    let (mut is_seen, mut has_asked) = (vec![false; structure.constructs.len()], false);
    for position in problems::positions(module, function) {
        let mut around = structure.constructs[structure.owner(position)].innermost_loop;
        while around != ROOT && !std::mem::replace(&mut is_seen[around], true) {
            let start = function.body[structure.constructs[around].start];
            if ![LoopControl::UNROLL, LoopControl::DONT_UNROLL]
                .iter()
                .any(|&hint| unroll::has_hint(function, start, hint))
            {
                let hints = function.loop_hints.push_list(&[LoopHint { control: LoopControl::UNROLL, operand: None }]);
                (function.insts[start].kind, has_asked) = (Kind::Loop(hints), true);
            }
            around = structure.constructs[structure.constructs[around].parent].innermost_loop;
        }
    }
    has_asked
}
