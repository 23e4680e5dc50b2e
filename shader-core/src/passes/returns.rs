//! Moves returns out of loops and switches, so that one jump can replace each when the function is inlined.

use spirv::{Op, SelectionControl};

use super::edit::Editor;
use super::structure::{ROOT, Structure, arguments};
use crate::ir::{Function, InstFlags, InstId, Kind, Module, Operand};
use crate::types::TypeId;

/// A return in a loop or switch sets a flag and breaks, and a test of the flag after the construct carries on.
///
/// That adds edges to the construct's end, so it must run before any pass makes later code use a value from inside.
pub(super) fn run(module: &mut Module, function: &mut Function) {
    let structure = Structure::of(module, function);
    let returning = returning_constructs(function, &structure);
    if !returning.contains(&true) {
        return;
    }
    let (mut editor, old) = Editor::begin(module, function);
    let parameters = old.iter().take_while(|&&id| matches!(editor.function.insts[id].kind, Kind::Parameter(_))).count();
    editor.function.body.extend(&old[..parameters]);
    let (result_type, result_flags) = (editor.function.result, editor.function.result_flags);
    let result = (result_type != TypeId::VOID).then(|| editor.variable(result_type, result_flags));
    let returned = editor.variable(TypeId::BOOL, InstFlags::NONE);
    let (no, yes) = (editor.bool(false), editor.bool(true));
    editor.store(returned, no);

    let mut position = parameters;
    while position < old.len() {
        let (id, owner) = (old[position], structure.owner(position));
        let construct = structure.constructs[owner];
        match editor.visit(id).kind {
            Kind::Return if construct.breakable != ROOT => {
                if let (Some(result), &[value]) = (result, editor.operands(id)) {
                    editor.store(result, value);
                }
                editor.store(returned, yes);
                break_out(&mut editor, &old, &structure, construct.breakable);
            }
            Kind::End if returning[owner] => {
                let end = arguments(editor.function, &old, position).end;
                editor.function.body.extend(&old[position..end]);
                position = end - 1;
                let has_returned = editor.op(Op::Load, TypeId::BOOL, &[returned]);
                editor.control(Kind::If(SelectionControl::NONE), &[has_returned]);
                match structure.constructs[construct.parent].breakable {
                    ROOT => {
                        let value =
                            result.map(|result| editor.add(Kind::Op(Op::Load), result_type, result_flags, &[result]));
                        editor.control(Kind::Return, value.as_slice());
                    }
                    outer => break_out(&mut editor, &old, &structure, outer),
                }
                editor.close_without_else();
            }
            _ => editor.keep(id),
        }
        position += 1;
    }
}

/// For each construct, whether it is a loop or a switch with a return in it.
fn returning_constructs(function: &Function, structure: &Structure) -> Vec<bool> {
    let mut returning = vec![false; structure.constructs.len()];
    for (position, &id) in function.body.iter().enumerate() {
        let owner = structure.owner(position);
        let Kind::Return = function.insts[id].kind else { continue };
        let mut around = structure.constructs[owner].breakable;
        while around != ROOT && !std::mem::replace(&mut returning[around], true) {
            around = structure.constructs[structure.constructs[around].parent].breakable;
        }
    }
    returning
}

fn break_out(editor: &mut Editor, old: &[InstId], structure: &Structure, index: usize) {
    let construct = structure.constructs[index];
    let passed = &old[arguments(editor.function, old, construct.end)];
    let operands: Vec<_> = passed.iter().map(|&id| Operand::Undefined(editor.function.insts[id].ty)).collect();
    editor.control(if construct.innermost_loop == index { Kind::BreakLoop } else { Kind::BreakSwitch }, &operands);
}
