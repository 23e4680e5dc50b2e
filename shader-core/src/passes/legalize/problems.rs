//! What is still illegal in a function, and the errors that say so.

use spirv::Op;

use super::choices::{Choices, Origin};
use super::texel_pointers::is_unsettled;
use crate::ir::{Function, InstId, Kind, Module, Operand, variable_operand};
use crate::passes::structure::{Structure, is_edge_source};
use crate::passes::variables::{base, pointee};
use crate::session::Session;
use crate::tree::Global;

#[derive(Clone, Copy)]
enum Cause {
    Unassigned,
    /// The handle comes from this argument.
    Choice(InstId),
    /// The handle is in a variable or an aggregate that could not be taken apart.
    Held,
    /// The operand that has this name is not a constant.
    Variable(&'static str),
}

struct Problem {
    position: usize,
    cause: Cause,
    /// Whether the instruction uses the handle, as opposed to passing it on.
    is_use: bool,
}

pub(super) fn is_legal(module: &mut Module, function: &Function) -> bool {
    find(module, function).is_empty()
}

/// Where the instructions that are illegal are in the body.
pub(super) fn positions(module: &mut Module, function: &Function) -> Vec<usize> {
    find(module, function).into_iter().map(|problem| problem.position).collect()
}

fn find(module: &mut Module, function: &Function) -> Vec<Problem> {
    let mut problems = Vec::new();
    let mut causes: Vec<Option<Cause>> = vec![None; function.insts.len()];
    for (position, &id) in function.body.iter().enumerate() {
        let (inst, operands) = (&function.insts[id], function.operands_of(id));
        let inherited = operands.iter().find_map(|&operand| match operand {
            Operand::Value(value) => causes[value.index()],
            Operand::Undefined(_) | Operand::Constant(_) => {
                let ty = module.type_of(function, operand);
                module.has_handles(ty).then_some(Cause::Unassigned)
            }
            _ => None,
        });
        let has_handles = module.has_handles(inst.ty);
        let cause = match inst.kind {
            Kind::Variable(_) => module.has_handles(pointee(module, inst.ty)).then_some(Cause::Held),
            Kind::Argument => has_handles.then_some(Cause::Choice(id)),
            Kind::Op(Op::CompositeConstruct | Op::CompositeExtract | Op::CompositeInsert | Op::Select)
                if has_handles =>
            {
                inherited.or(Some(Cause::Held))
            }
            _ if is_unsettled(module, function, id) => inherited.or(Some(Cause::Held)),
            Kind::Op(op) => inherited.or_else(|| variable_operand(op, operands).map(Cause::Variable)),
            _ => inherited,
        };
        let Some(cause) = cause else { continue };
        causes[id.index()] = has_handles.then_some(cause);
        let is_copy = matches!(inst.kind, Kind::Op(Op::Store))
            && matches!(base(function, operands[0]), Operand::Value(root) if matches!(function.insts[root].kind, Kind::Variable(_)));
        problems.push(Problem { position, cause, is_use: !has_handles && !is_copy && !is_edge_source(inst.kind) });
    }
    problems
}

/// Reports at least one error.
pub(super) fn report(session: &mut Session, module: &mut Module, function: &Function) {
    let mut problems = find(module, function);
    if problems.iter().any(|problem| problem.is_use) {
        problems.retain(|problem| problem.is_use);
    } else {
        problems.truncate(1);
    }
    if problems.is_empty() {
        session.reports.error(function.span, "resources are nested too deeply here to tell which ones are used");
    }
    let structure = Structure::of(module, function);
    let mut choices = Choices::of(module, function, &structure);
    for Problem { position, cause, .. } in problems {
        let (reports, span) = (&mut session.reports, function.insts[function.body[position]].span);
        let origin = match cause {
            Cause::Variable(operand) => {
                let report = reports.error(span, format!("the {operand} of this texture access is not a constant"));
                report.note("it may be a parameter or the counter of a loop, if it is known once those are inlined and unrolled");
                if operand == "offset" {
                    report
                        .help("it may vary where the level is given as an integer, as in `SampleLevel(…, 0, offset)`");
                }
                continue;
            }
            Cause::Unassigned => Origin::Unassigned,
            Cause::Choice(argument) => choices.origin(argument),
            Cause::Held => Origin::Unknown,
        };
        if origin == Origin::Unassigned {
            reports.error(span, "this uses a resource variable that has not been assigned a resource");
            continue;
        }
        let report = reports.error(span, "cannot tell at compile time which resource this uses");
        if let Origin::Several(one, other) = origin {
            for (route, words) in [(one, "it may be"), (other, "or")] {
                if let Operand::Global(global) = route.root {
                    let Global { name, span, .. } = module.globals[global];
                    report.label(span, format!("{words} `{}`", session.names.text(name)));
                }
            }
        }
        report.help("choose between the results instead, or between elements of one array of resources");
    }
}
