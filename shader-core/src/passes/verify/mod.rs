//! Checks a function against the rules in the IR's module comment. Tests of the compiler run this after each pass.

mod grammar;
mod typing;

use super::dominators::{Block, Dominators};
use super::structure::{Structure, arguments};
use crate::ir::{Function, Kind, Module, Operand};

/// The position of the first instruction that breaks a rule, and the rule.
pub(super) type Verdict = Result<(), (usize, &'static str)>;

pub(super) fn function(module: &mut Module, function: &Function) -> Verdict {
    ownership(function)?;
    grammar::check(function)?;
    let structure = Structure::of(module, function);
    edges(module, function, &structure)?;
    dominance(function, &structure)?;
    (0..function.body.len())
        .try_for_each(|at| typing::check(module, function, function.body[at]).map_err(|rule| (at, rule)))
}

fn ownership(function: &Function) -> Verdict {
    let (mut is_placed, mut is_taken) = (vec![false; function.insts.len()], vec![false; function.operands.len()]);
    for (position, &id) in function.body.iter().enumerate() {
        let list = function.insts[id].operands;
        if function.operands[list]
            .iter()
            .any(|operand| matches!(operand, Operand::Value(value) if !is_placed[value.index()]))
        {
            return Err((position, "an operand is not defined before its use"));
        }
        if std::mem::replace(&mut is_placed[id.index()], true) {
            return Err((position, "an instruction is in the body twice"));
        }
        if !list.is_empty() && std::mem::replace(&mut is_taken[list.at(0).index()], true) {
            return Err((position, "two instructions share their operands"));
        }
    }
    Ok(())
}

fn edges(module: &mut Module, function: &Function, structure: &Structure) -> Verdict {
    for edge in &structure.edges {
        let (source, received) =
            (function.body[edge.from], &function.body[arguments(function, &function.body, edge.to)]);
        let passed = function.operands_of(source).get(edge.first..).unwrap_or_default();
        let may_have_more = matches!(function.insts[source].kind, Kind::Repeat) && edge.to < edge.from;
        if passed.len() < received.len() || (passed.len() > received.len() && !may_have_more) {
            return Err((edge.from, "an edge does not have one operand for each argument"));
        }
        for (&argument, &value) in received.iter().zip(passed) {
            if !typing::fits(module, function, value, function.insts[argument].ty) {
                return Err((edge.from, "an operand of an edge does not have the type of its argument"));
            }
        }
    }
    Ok(())
}

fn dominance(function: &Function, structure: &Structure) -> Verdict {
    let mut dominators = Dominators::new();
    // By marker, the block that dominates the edges seen so far.
    let mut meetings: Vec<Option<Block>> = vec![None; function.body.len()];
    // By construct, the block that it starts in, if that can be reached.
    let mut headers: Vec<Option<Block>> = vec![None; structure.constructs.len()];
    let mut is_reached = true;
    for (position, &id) in function.body.iter().enumerate() {
        let (kind, owner) = (function.insts[id].kind, structure.owner(position));
        if let Kind::Else | Kind::Case(_) | Kind::Continuing | Kind::End = kind {
            let dominator = if let Kind::Else | Kind::Case(_) = kind { headers[owner] } else { meetings[position] };
            is_reached = dominator.is_some();
            dominators.enter(dominator.unwrap_or(0));
        }
        if !is_reached {
            continue;
        }
        // Variables are hoisted.
        let is_variable =
            |operand| matches!(operand, Operand::Value(id) if matches!(function.insts[id].kind, Kind::Variable(_)));
        if !function.operands_of(id).iter().all(|&operand| dominators.is_available(operand) || is_variable(operand)) {
            return Err((position, "the definition of an operand does not dominate its use"));
        }
        dominators.define(id);
        if let Kind::If(_) | Kind::Loop(_) | Kind::Switch(_) = kind {
            headers[owner] = Some(dominators.current());
            dominators.enter(dominators.current());
        } else if kind.is_terminator() {
            for edge in structure.edges_from(position).iter().filter(|edge| edge.to > position) {
                meetings[edge.to] = Some(dominators.common_with(meetings[edge.to].unwrap_or(dominators.current())));
            }
        }
    }
    Ok(())
}
