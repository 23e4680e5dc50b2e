//! Who calls whom.

use crate::ir::{Function, FunctionId, Kind, Module};

pub(super) fn callees(function: &Function) -> impl Iterator<Item = FunctionId> {
    function.body.iter().filter_map(|&id| match function.insts[id].kind {
        Kind::Call(callee) => Some(callee),
        _ => None,
    })
}

/// The functions that the entry points reach, each after those that it calls.
pub(super) fn bottom_up(module: &Module) -> Vec<FunctionId> {
    let mut order = Vec::new();
    let mut seen = vec![false; module.functions.len()];
    let mut pending: Vec<_> = module.entry_points.iter().map(|entry| (entry.function, false)).collect();
    while let Some((id, is_finished)) = pending.pop() {
        if is_finished {
            order.push(id);
        } else if !std::mem::replace(&mut seen[id.index()], true) {
            pending.push((id, true));
            pending.extend(callees(&module.functions[id]).map(|callee| (callee, false)));
        }
    }
    order
}

pub(super) fn is_entry_point(module: &Module, id: FunctionId) -> bool {
    module.entry_points.iter().any(|entry| entry.function == id)
}
