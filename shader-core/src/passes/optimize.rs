//! The optimiser's way through a module, and its choice of the calls to inline.
//!
//! A function with one call is inlined as it is, from the top down, so that a chain of them costs its length. One with
//! several is optimised first, from the bottom up, and then judged by what is left of it.

use spirv::{FunctionControl, Op, StorageClass};

use super::calls::{bottom_up, callees};
use super::edit::with_function;
use super::inline::{Inliner, Site};
use super::runner::{Outlook, Runner, verify, verify_all};
use super::variables::base;
use super::{compact, globals};
use crate::ir::{Function, FunctionId, Kind, Module, Operand};
use crate::types::Type;
use crate::{Optimize, limits};

/// Calls are left where inlining them would nest constructs deeper than this. SPIR-V allows 1,023.
const MAX_DEPTH: usize = 256;

pub(super) fn run(runner: &mut Runner, module: &mut Module, level: Optimize) {
    let order = bottom_up(module);
    let mut calls = vec![0_usize; module.functions.len()];
    runner.allow_growth(module, &order, limits::OPTIMIZING_GROWTH);
    for &id in &order {
        callees(&module.functions[id]).for_each(|callee| calls[callee.index()] += 1);
    }
    let mut is_wanted = vec![true; calls.len()];
    let mut inliner = Inliner::default();
    for &id in order.iter().filter(|id| calls[id.index()] > 1) {
        is_wanted[id.index()] = with_function(module, id, |module, function| {
            inline_calls(runner, &mut inliner, module, function, &is_wanted);
            runner.optimize(module, function, Outlook::MayBeCopied);
            compact::run(function);
            level != Optimize::Size || shrinks_by_inlining(module, function, calls[id.index()])
        });
    }
    inline_from_entry_points(runner, module, is_wanted);
    globals::localize(module);
    verify_all(runner.session, "localizing globals", module);
    for id in bottom_up(module) {
        with_function(module, id, |module, function| runner.optimize(module, function, Outlook::Final));
    }
}

/// Inlines the wanted calls in the entry points, and in the functions that those still call.
fn inline_from_entry_points(runner: &mut Runner, module: &mut Module, mut is_wanted: Vec<bool>) {
    let mut inliner = Inliner::default();
    let mut is_reached = vec![false; is_wanted.len()];
    let mut pending: Vec<FunctionId> = module.entry_points.iter().map(|entry| entry.function).collect();
    while let Some(id) = pending.pop() {
        if std::mem::replace(&mut is_reached[id.index()], true) {
            continue;
        }
        // It stays in the module anyway, and is about to change.
        is_wanted[id.index()] = false;
        with_function(module, id, |module, function| inline_calls(runner, &mut inliner, module, function, &is_wanted));
        pending.extend(callees(&module.functions[id]));
    }
}

/// Inlines the calls of wanted functions, as far as the structure and the limit on growth allow.
pub(super) fn inline_calls(
    runner: &mut Runner,
    inliner: &mut Inliner,
    module: &mut Module,
    function: &mut Function,
    is_wanted: &[bool],
) {
    if callees(function).next().is_none() {
        return;
    }
    let growth = &mut runner.growth;
    inliner.expand(module, function, &mut |module: &Module, site: &Site| {
        let callee = &module.functions[site.callee];
        let is_inlined = is_wanted[site.callee.index()]
            && !callee.control.contains(FunctionControl::DONT_INLINE)
            && !site.breaks_continuing
            && site.depth <= MAX_DEPTH
            && callee.body.len() <= *growth;
        *growth -= if is_inlined { callee.body.len() } else { 0 };
        is_inlined
    });
    verify(runner.session, &"inlining", module, function);
}

/// Whether a copy of `function` at each of its calls is likely to take fewer words than it and the calls do.
fn shrinks_by_inlining(module: &Module, function: &Function, calls: usize) -> bool {
    // `OpFunction`, its type, its first label and its end; and `OpFunctionCall`.
    let (mut declaration, mut call, mut copy) = (11, 4, 0);
    let is_local_pointer = |operand: Operand| {
        matches!(operand, Operand::Value(id) if matches!(function.insts[id].kind, Kind::Parameter(_))
            && matches!(module.types.get(function.insts[id].ty), Type::Pointer(StorageClass::Function, _)))
    };
    for &id in &function.body {
        let operands = function.operands_of(id);
        match function.insts[id].kind {
            // The caller needs a variable, and a load or a store, to pass a pointer.
            Kind::Parameter(_) if is_local_pointer(Operand::Value(id)) => {
                (declaration, call) = (declaration + 4, call + 9)
            }
            Kind::Parameter(_) => (declaration, call) = (declaration + 4, call + 1),
            Kind::Op(Op::Load | Op::Store | Op::AccessChain) if is_local_pointer(base(function, operands[0])) => {
                declaration += 3 + operands.len();
            }
            Kind::Return => declaration += 2,
            Kind::DebugValue(_) => {}
            _ => copy += 3 + operands.len(),
        }
    }
    function.control.contains(FunctionControl::INLINE) || copy * calls <= declaration + copy + call * calls
}
