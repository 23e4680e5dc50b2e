//! The verifier refuses each kind of damage.

use spirv::Op;

use super::{Case, PROMOTE};
use crate::ir::{Function, InstId, Kind, Operand};
use crate::passes::verify;

fn complaint(damage: impl FnOnce(&mut Function)) -> &'static str {
    let mut case = Case::new("void main() { int x = 1; if (i > 0) x = i * 2; oi = x; of = f; }").after(&[PROMOTE]);
    case.in_main(|_, module, function| {
        damage(function);
        verify::function(module, function).expect_err("a complaint").1
    })
}

fn first(function: &Function, is_wanted: fn(Kind) -> bool) -> InstId {
    *function.body.iter().find(|&&id| is_wanted(function.insts[id].kind)).expect("such an instruction")
}

fn remove(function: &mut Function, is_wanted: fn(Kind) -> bool) {
    let removed = first(function, is_wanted);
    function.body.retain(|&id| id != removed);
}

/// Makes the first store write the first result of this kind.
fn store(function: &mut Function, is_wanted: fn(Kind) -> bool) {
    let (store, value) = (first(function, |kind| matches!(kind, Kind::Op(Op::Store))), first(function, is_wanted));
    function.operands[function.insts[store].operands.at(1)] = Operand::Value(value);
}

#[test]
fn a_missing_definition() {
    let complaint = complaint(|function| remove(function, |kind| matches!(kind, Kind::Op(Op::IMul))));
    assert_eq!(complaint, "an operand is not defined before its use");
}

#[test]
fn a_missing_terminator() {
    let complaint = complaint(|function| remove(function, |kind| matches!(kind, Kind::Join)));
    assert_eq!(complaint, "a region does not end in exactly one terminator");
}

#[test]
fn a_break_outside_a_loop() {
    let complaint = complaint(|function| {
        let join = first(function, |kind| matches!(kind, Kind::Join));
        function.insts[join].kind = Kind::BreakLoop;
    });
    assert_eq!(complaint, "an instruction stands where the grammar does not allow it");
}

#[test]
fn an_edge_without_its_operand() {
    let complaint = complaint(|function| {
        let join = first(function, |kind| matches!(kind, Kind::Join));
        function.insts[join].operands = crate::arena::List::EMPTY;
    });
    assert_eq!(complaint, "an edge does not have one operand for each argument");
}

#[test]
fn a_use_that_its_definition_does_not_dominate() {
    let complaint = complaint(|function| store(function, |kind| matches!(kind, Kind::Op(Op::IMul))));
    assert_eq!(complaint, "the definition of an operand does not dominate its use");
}

#[test]
fn an_operand_of_the_wrong_type() {
    let complaint = complaint(|function| store(function, |kind| matches!(kind, Kind::Op(Op::SGreaterThan))));
    assert_eq!(complaint, "an operand or the result has the wrong type");
}
