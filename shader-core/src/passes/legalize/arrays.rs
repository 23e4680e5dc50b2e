//! Local arrays of handles that are indexed dynamically, and so cannot be split into their elements.

use spirv::{Op, SelectionControl, StorageClass};

use super::non_uniform::NonUniform;
use crate::arena::List;
use crate::ir::{Function, Inst, InstFlags, InstId, Kind, Module, Operand};
use crate::passes::edit::{Editor, definition, fixed_index};
use crate::passes::variables::{Uses, Variables, Which, path};
use crate::types::{Type, TypeId};

/// The elements that one switch selects from.
const MAX_CASES: u32 = 1024;

#[derive(Clone, Copy, PartialEq)]
enum Content {
    Nothing,
    CopyOf(Operand),
    Other,
}

/// Replaces each variable that only ever holds a copy of one global array by that array. Gives whether there was one.
pub(super) fn forward_copies(module: &mut Module, function: &mut Function) -> bool {
    let variables = Variables::of(module, function, Which::HoldingHandles);
    let is_whole_array = |root: usize| {
        let variable = &variables.all[root];
        matches!(module.types.get(variable.ty), Type::Array { .. })
            && !variable.uses.has(Uses::ESCAPES.with(Uses::PART_ESCAPES).with(Uses::PART_STORED))
    };
    let mut contents: Vec<Content> = (0..variables.all.len())
        .map(|root| if is_whole_array(root) { Content::Nothing } else { Content::Other })
        .collect();
    for &id in &function.body {
        let Some((Op::Store, &[pointer, value])) = definition(function, Operand::Value(id)) else { continue };
        let Some(root) = variables.root(pointer) else { continue };
        let stored = match definition(function, value) {
            Some((Op::Load, &[source @ Operand::Global(global)]))
                if module.globals[global].storage == StorageClass::UniformConstant =>
            {
                Content::CopyOf(source)
            }
            Some((Op::Load, &[source])) => {
                match variables.root(source).map(|other| (&variables.all[other], contents[other])) {
                    Some((other, content @ Content::CopyOf(_)))
                        if source == Operand::Value(other.id) && other.stores == 1 =>
                    {
                        content
                    }
                    _ => Content::Other,
                }
            }
            _ => Content::Other,
        };
        contents[root] = if [Content::Nothing, stored].contains(&contents[root]) { stored } else { Content::Other };
    }
    if !contents.iter().any(|content| matches!(content, Content::CopyOf(_))) {
        return false;
    }
    let (mut editor, old) = Editor::begin(module, function);
    for id in old {
        let pointer = match editor.function.insts[id].kind {
            Kind::Variable(_) => Some(Operand::Value(id)),
            Kind::Op(Op::Store) => Some(editor.operands(id)[0]),
            _ => None,
        };
        match pointer.and_then(|pointer| variables.root(pointer)).map(|root| contents[root]) {
            Some(Content::CopyOf(global)) => editor.replace(id, global),
            _ => {
                editor.visit(id);
                editor.keep(id);
            }
        }
    }
    true
}

/// Turns each access with a dynamic index into such an array into a switch with a case for each element. Gives
/// whether there was one. Each instruction that it adds takes one from `growth`.
pub(super) fn expand_dynamic_indices(module: &mut Module, function: &mut Function, growth: &mut usize) -> bool {
    let (variables, non_uniform) = (Variables::of(module, function, Which::HoldingHandles), NonUniform::of(function));
    let (mut editor, old) = Editor::begin(module, function);
    let mut changed = false;
    for id in old {
        let is_access = matches!(editor.function.insts[id].kind, Kind::Op(Op::Load | Op::Store));
        let root = is_access.then(|| variables.root(editor.operands(id)[0])).flatten();
        let varies = is_access && non_uniform.has(editor.operands(id)[0]);
        editor.visit(id);
        let found = root.and_then(|root| dynamic_index(&mut editor, variables.all[root].ty, id));
        match found.and_then(|(depth, count)| Some((depth, count, growth.checked_sub(4 * count as usize)?))) {
            Some((depth, count, left)) => {
                switch_over(&mut editor, id, depth, count, varies);
                (*growth, changed) = (left, true);
            }
            None => editor.keep(id),
        }
    }
    changed
}

/// The position in an access's path of the first dynamic index into an array of handles, with the array's length.
fn dynamic_index(editor: &mut Editor, mut ty: TypeId, access: InstId) -> Option<(usize, u32)> {
    for (depth, index) in path(editor.function, editor.operands(access)[0]).1.into_iter().enumerate() {
        match fixed_index(editor.module, ty, index) {
            Some(position) => ty = editor.module.types.part(ty, position),
            None if !editor.module.has_handles(ty) => return None,
            None => return Some((depth, editor.module.types.part_count(ty).filter(|&count| count <= MAX_CASES)?)),
        }
    }
    None
}

fn switch_over(editor: &mut Editor, access: InstId, depth: usize, count: u32, is_non_uniform: bool) {
    let Inst { kind, ty, mut flags, .. } = editor.function.insts[access];
    let mut operands = editor.operands(access).to_vec();
    let pointer_type = editor.type_of(operands[0]);
    let (variable, mut chain) = path(editor.function, operands[0]);
    editor.control(Kind::Switch(SelectionControl::NONE), &[chain[depth]]);
    chain.insert(0, variable);
    for position in 0..count {
        // The last element also stands for every index that is out of bounds.
        let labels =
            if position + 1 < count { editor.function.case_labels.push_list(&[position.into()]) } else { List::EMPTY };
        editor.control(Kind::Case(labels), &[]);
        chain[1 + depth] = editor.index(position);
        operands[0] = editor.op(Op::AccessChain, pointer_type, &chain);
        let result = [editor.add(kind, ty, flags, &operands)];
        editor.control(Kind::BreakSwitch, &result[..usize::from(ty != TypeId::VOID)]);
    }
    editor.control(Kind::End, &[]);
    if ty != TypeId::VOID {
        if is_non_uniform && editor.module.has_handles(ty) {
            flags.insert(InstFlags::NON_UNIFORM);
        }
        let result = editor.add(Kind::Argument, ty, flags, &[]);
        editor.replace(access, result);
    }
}
