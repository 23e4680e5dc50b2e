//! Turns private globals that only entry points name into their variables, which the other passes can work on.

use spirv::StorageClass;

use super::calls::{bottom_up, is_entry_point};
use super::edit::{Editor, with_function};
use super::retype;
use super::variables::base;
use crate::ir::{Contents, Function, InstFlags, Kind, Module, Operand};
use crate::tree::{Decorated, Global, GlobalId};
use crate::types::Traits;

/// For each global, whether it is a private one with handles in it.
pub(super) fn holding_handles(module: &mut Module) -> Vec<bool> {
    let ids = module.globals.ids();
    let holds_handles =
        |id: GlobalId| module.globals[id].storage == StorageClass::Private && module.has_handles(module.globals[id].ty);
    ids.map(holds_handles).collect()
}

pub(super) fn localize(module: &mut Module) {
    let is_candidate = |id: GlobalId| {
        let Global { storage, qualifiers, ty, .. } = module.globals[id];
        storage == StorageClass::Private
            && !qualifiers.traits.has(Traits::READ_ONLY)
            && !module.facts.of(&module.types, ty).contents.has(Contents::RAY_STATE)
    };
    let mut movable: Vec<bool> = module.globals.ids().map(is_candidate).collect();
    if !movable.contains(&true) {
        return;
    }
    for global in module.foreign.storage_classes.keys() {
        movable[global.index()] = false;
    }
    for decorated in module.foreign.decorations.keys() {
        if let Decorated::Global(global) = decorated {
            movable[global.index()] = false;
        }
    }
    let functions = bottom_up(module);
    for &id in &functions {
        pin_shared(&module.functions[id], is_entry_point(module, id), &mut movable);
    }
    for id in functions {
        if is_entry_point(module, id) {
            with_function(module, id, |module, function| move_into(module, function, &movable));
        }
    }
}

/// Rules out the globals that another function sees, by name or through a pointer whose storage class is fixed.
fn pin_shared(function: &Function, is_entry_point: bool, movable: &mut [bool]) {
    for &id in &function.body {
        if !is_entry_point || matches!(function.insts[id].kind, Kind::Call(_) | Kind::Foreign { .. }) {
            for &operand in function.operands_of(id) {
                if let Operand::Global(global) = base(function, operand) {
                    movable[global.index()] = false;
                }
            }
        }
    }
}

/// Gives an entry point its own variable for each `movable` global that it names.
pub(super) fn move_into(module: &mut Module, function: &mut Function, movable: &[bool]) {
    let mut variables: Vec<Option<Operand>> = vec![None; movable.len()];
    let (mut editor, old) = Editor::begin(module, function);
    for &id in &old {
        let operands = editor.function.insts[id].operands;
        for at in 0..operands.len() {
            if let Operand::Global(global) = editor.function.operands[operands.at(at)]
                && movable[global.index()]
            {
                let declared = editor.module.globals[global];
                let variable = *variables[global.index()].get_or_insert_with(|| declare(&mut editor, &declared));
                editor.function.operands[operands.at(at)] = variable;
            }
        }
    }
    let has_moved = !function.body.is_empty();
    function.body.extend(old);
    if has_moved {
        retype::run(module, function);
    }
}

fn declare(editor: &mut Editor, global: &Global) -> Operand {
    let mut flags = InstFlags::NONE;
    for (declared, flag) in [(Traits::RELAXED_PRECISION, InstFlags::RELAXED), (Traits::RESTRICT, InstFlags::RESTRICT)] {
        if global.qualifiers.traits.has(declared) {
            flags.insert(flag);
        }
    }
    editor.span = global.span;
    let variable = editor.variable(global.ty, flags);
    if let Some(initializer) = global.initializer {
        editor.store(variable, Operand::Constant(initializer));
    }
    variable
}
