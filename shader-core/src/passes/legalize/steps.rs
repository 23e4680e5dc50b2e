//! Makes room for inlining in the step or closing test of a loop, where SPIR-V allows no code that leaves early.

use spirv::SelectionControl;

use crate::ir::{Function, FunctionId, InstFlags, InstId, Kind, Module};
use crate::passes::edit::Editor;
use crate::passes::structure::{ROOT, Structure};
use crate::types::TypeId;

/// Runs each continuing region that calls an inlined function at the start of every iteration but the first instead.
///
/// The function is as lowering left it, so such a loop has no arguments and its two regions share no values.
pub(super) fn move_into_bodies(module: &mut Module, function: &mut Function, is_inlined: &dyn Fn(FunctionId) -> bool) {
    let structure = Structure::of(module, function);
    let mut is_moved = vec![false; structure.constructs.len()];
    for (position, &id) in function.body.iter().enumerate() {
        let around = structure.constructs[structure.owner(position)].innermost_loop;
        if matches!(function.insts[id].kind, Kind::Call(callee) if is_inlined(callee)) && around != ROOT {
            is_moved[around] |= position > structure.region_end(structure.constructs[around].start);
        }
    }
    if !is_moved.contains(&true) {
        return;
    }
    let (mut editor, old) = Editor::begin(module, function);
    let mut position = 0;
    while position < old.len() {
        let (id, owner) = (old[position], structure.owner(position));
        let construct = structure.constructs[owner];
        editor.keep(id);
        match editor.visit(id).kind {
            Kind::Loop(_) if is_moved[owner] => {
                start_with(&mut editor, id, &old[structure.region_end(position) + 1..construct.end])
            }
            Kind::Continuing if is_moved[owner] => {
                let yes = editor.bool(true);
                editor.control(Kind::Repeat, &[yes, yes]);
                position = construct.end - 1;
            }
            _ => {}
        }
        position += 1;
    }
}

fn start_with(editor: &mut Editor, start: InstId, region: &[InstId]) {
    let Some((&repeat, step)) = region.split_last() else { return };
    let no = editor.bool(false);
    editor.set_operands(start, &[no]);
    let has_run = editor.add(Kind::Argument, TypeId::BOOL, InstFlags::NONE, &[]);
    editor.control(Kind::If(SelectionControl::NONE), &[has_run]);
    editor.function.body.extend(step);
    let goes_on = editor.operands(repeat)[0];
    if editor.integer(goes_on) != Some(1) {
        editor.break_unless(goes_on, &[]);
    }
    editor.control(Kind::Join, &[]);
    editor.close_without_else();
}
