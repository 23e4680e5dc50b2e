//! Finding recursion, which no shader may have.

use crate::session::Session;
use crate::source::Span;
use crate::tree::{ExprKind, FunctionId, Module};

#[derive(Clone, Copy, PartialEq)]
enum Visit {
    Never,
    Open,
    Done,
}

/// Reports each call, among those that the entry points reach, that closes a cycle or whose function has no body.
pub(crate) fn check_calls(session: &mut Session, module: &Module) {
    walk(session, module, false);
}

/// The same, and the cycles among functions that nothing reaches.
pub(crate) fn check_all_calls(session: &mut Session, module: &Module) {
    walk(session, module, true);
}

fn walk(session: &mut Session, module: &Module, includes_unreached: bool) {
    let mut visits = vec![Visit::Never; module.functions.len()];
    let mut roots: Vec<FunctionId> = Vec::new();
    for entry in &module.entry_points {
        roots.extend(entry.initializer.into_iter().chain([entry.function]));
    }
    let entry_count = roots.len();
    if includes_unreached {
        roots.extend(module.functions.ids());
    }
    // Each open function, with the position in its body from which to look for calls.
    let mut path: Vec<(FunctionId, usize)> = Vec::new();
    for (position, root) in roots.into_iter().enumerate() {
        if visits[root.index()] == Visit::Done {
            continue;
        }
        path.push((root, 0));
        while let Some((caller, next)) = path.last_mut() {
            visits[caller.index()] = Visit::Open;
            let Some((callee, span)) = next_call(module, *caller, next) else {
                visits[caller.index()] = Visit::Done;
                path.pop();
                continue;
            };
            let function = &module.functions[callee];
            let name = session.names.text(function.name);
            match visits[callee.index()] {
                Visit::Done => {}
                Visit::Open => {
                    session
                        .reports
                        .error(span, format!("`{name}` is called recursively"))
                        .note("shaders have no call stack");
                }
                Visit::Never if function.body.root.is_none() && position < entry_count => {
                    session
                        .reports
                        .error(span, format!("`{name}` is called but never defined"))
                        .label(function.span, "declared here");
                    visits[callee.index()] = Visit::Done;
                }
                Visit::Never => path.push((callee, 0)),
            }
        }
    }
}

fn next_call(module: &Module, caller: FunctionId, next: &mut usize) -> Option<(FunctionId, Span)> {
    let exprs = module.functions[caller].body.exprs.items();
    while *next < exprs.len() {
        *next += 1;
        if let ExprKind::Call(callee, _) = exprs[*next - 1].kind {
            return Some((callee, exprs[*next - 1].span));
        }
    }
    None
}
