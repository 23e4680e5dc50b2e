//! `precise`: every operation whose result flows into a precise variable is done exactly as written.
//!
//! Whole variables are followed, and the order of statements is not, so more may be marked than must be.

use rustc_hash::{FxHashMap, FxHashSet};
use spirv::{GlslStd450Op, Op};

use crate::tree::{Body, ExprFlags, ExprId, ExprKind, FunctionId, GlobalId, LocalId, Module, StmtKind};
use crate::types::{Traits, Type, Types};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Variable {
    Local(FunctionId, LocalId),
    Global(GlobalId),
    Result(FunctionId),
}

type Value = (FunctionId, ExprId);

/// Whether the operations of a function count if what it gives back flows into a precise variable.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Calls {
    #[cfg(feature = "glsl")]
    Opaque,
    Followed,
}

pub(crate) fn propagate(module: &mut Module, calls: Calls) {
    let (mut stores, mut pending) = find_stores(module, calls);
    let mut seen: FxHashSet<Value> = FxHashSet::default();
    while let Some((function, expr)) = pending.pop() {
        if !seen.insert((function, expr)) {
            continue;
        }
        let body = &mut module.functions[function].body;
        let node = &mut body.exprs[expr];
        if may_be_contracted(node.kind) {
            node.flags.insert(ExprFlags::PRECISE);
        }
        if let (ExprKind::Call(callee, arguments), Calls::Followed) = (node.kind, calls) {
            let parameters = (0..arguments.len()).map(|position| Variable::Local(callee, LocalId::new(position)));
            let outputs = parameters.chain([Variable::Result(callee)]);
            pending.extend(outputs.filter_map(|output| stores.remove(&output)).flatten());
        }
        match node.kind {
            ExprKind::Reuse(shared) => pending.push((function, shared)),
            _ => body.for_each_operand(expr, |operand| pending.push((function, operand))),
        }
        pending.extend(variable(function, body, expr).and_then(|read| stores.remove(&read)).unwrap_or_default());
    }
}

/// The values that are stored in each variable, and apart from them those that go to a precise one.
fn find_stores(module: &Module, calls: Calls) -> (FxHashMap<Variable, Vec<Value>>, Vec<Value>) {
    let (mut stores, mut precise) = (FxHashMap::<Variable, Vec<Value>>::default(), Vec::new());
    for function in module.functions.ids() {
        let body = &module.functions[function].body;
        let mut note = |target: Option<Variable>, is_precise_member: bool, value: ExprId| {
            let traits = match target {
                Some(Variable::Local(owner, local)) => module.functions[owner].body.locals[local].traits,
                Some(Variable::Global(global)) => module.globals[global].qualifiers.traits,
                Some(Variable::Result(_)) => module.functions[function].result_traits,
                None => Traits::NONE,
            };
            if is_precise_member || traits.has(Traits::PRECISE) {
                precise.push((function, value));
            } else if let Some(target) = target {
                stores.entry(target).or_default().push((function, value));
            }
        };
        let target = |place: ExprId| variable(function, body, body.root_of(place));
        let is_precise_member = |place: ExprId| in_precise_member(&module.types, body, place);
        for expr in body.exprs.ids() {
            match body.exprs[expr].kind {
                ExprKind::Assign(place, value) => note(target(place), is_precise_member(place), value),
                ExprKind::Call(callee, arguments) if calls == Calls::Followed => {
                    let parameters = module.functions[callee].body.locals.ids();
                    for (&argument, parameter) in body.operands[arguments].iter().zip(parameters) {
                        note(Some(Variable::Local(callee, parameter)), false, argument);
                        if body.exprs[argument].is_place() {
                            note(target(argument), is_precise_member(argument), expr);
                        }
                    }
                }
                _ => {}
            }
        }
        for statement in body.stmts.items() {
            match statement.kind {
                StmtKind::Declare(local, Some(value)) => note(Some(Variable::Local(function, local)), false, value),
                StmtKind::Return(Some(value)) => note(Some(Variable::Result(function)), false, value),
                _ => {}
            }
        }
    }
    (stores, precise)
}

fn variable(function: FunctionId, body: &Body, expr: ExprId) -> Option<Variable> {
    match body.exprs[expr].kind {
        ExprKind::Local(local) => Some(Variable::Local(function, local)),
        ExprKind::Global(global) => Some(Variable::Global(global)),
        _ => None,
    }
}

fn in_precise_member(types: &Types, body: &Body, mut place: ExprId) -> bool {
    while let Some(base) = body.base_of(place) {
        if let (ExprKind::Part(_, position), Type::Struct(id)) =
            (body.exprs[place].kind, types.get(body.exprs[base].ty))
            && types.structs[id].members[position as usize].qualifiers.traits.has(Traits::PRECISE)
        {
            return true;
        }
        place = base;
    }
    false
}

fn may_be_contracted(kind: ExprKind) -> bool {
    use Op::*;
    matches!(
        kind,
        ExprKind::Math(GlslStd450Op::Fma, _)
            | ExprKind::Op(
                FNegate
                    | FAdd
                    | FSub
                    | FMul
                    | FDiv
                    | FRem
                    | FMod
                    | Dot
                    | VectorTimesScalar
                    | MatrixTimesScalar
                    | VectorTimesMatrix
                    | MatrixTimesVector
                    | MatrixTimesMatrix
                    | OuterProduct,
                _
            )
    )
}
