//! Scalar replacement: a variable that is used part by part becomes one variable for each part.

use spirv::Op;

use super::edit::{Editor, fixed_index};
use super::variables::{Uses, Variable, Variables, Which};
use crate::ir::{Function, InstFlags, InstId, Kind, Module, Operand};
use crate::types::{Traits, Type};

/// Beyond this many parts, copies of the whole cost more than splitting saves.
const MAX_PARTS: u32 = 64;
/// The same for a variable that is not legal as it is.
const MAX_PARTS_WITH_HANDLES: u32 = 1 << 14;

/// Each level of a type costs a sweep.
const MAX_LEVELS: usize = 16;

/// Splits variables down to the parts that are used alone. Each instruction that it adds takes one from `growth`.
pub(super) fn run(module: &mut Module, function: &mut Function, which: Which, growth: &mut usize) -> bool {
    let mut levels = 0;
    while levels < MAX_LEVELS && split_one_level(module, function, which, growth) {
        levels += 1;
    }
    levels > 0
}

fn part_count(module: &Module, variable: &Variable) -> Option<u32> {
    let uses = variable.uses;
    let is_worthwhile = match module.types.get(variable.ty) {
        // A copy of an array of resources stays whole if it can, so that it is still known for one.
        Type::Array { .. } if uses.has(Uses::HOLDS_HANDLES) => {
            uses.has(Uses::PART_STORED.with(Uses::PART_ESCAPES).with(Uses::DYNAMIC_PATH))
        }
        Type::Struct(_) | Type::Array { .. } => uses.has(Uses::INDEXED.with(Uses::HOLDS_HANDLES)),
        Type::Matrix { .. } => uses.has(Uses::PART_STORED),
        _ => false,
    };
    let limit = if uses.has(Uses::HOLDS_HANDLES) { MAX_PARTS_WITH_HANDLES } else { MAX_PARTS };
    let count = module.types.part_count(variable.ty)?;
    (is_worthwhile && !uses.has(Uses::ESCAPES.with(Uses::DYNAMIC_PART)) && count <= limit).then_some(count)
}

fn split_one_level(module: &mut Module, function: &mut Function, which: Which, growth: &mut usize) -> bool {
    let variables = Variables::of(module, function, which);
    let mut counts: Vec<Option<u32>> = variables.all.iter().map(|variable| part_count(module, variable)).collect();
    if counts.iter().all(Option::is_none) {
        return false;
    }
    keep_within(growth, function, &variables, &mut counts);
    let mut parts: Vec<Vec<Operand>> = vec![Vec::new(); counts.len()];
    let (mut editor, old) = Editor::begin(module, function);
    for id in old {
        // A part that takes the place of a chain has no root, and waits for the next level.
        let inst = editor.visit(id);
        match (inst.kind, split_variable(editor.function, &variables, &counts, id)) {
            (_, None) => editor.keep(id),
            (Kind::Variable(_), Some((root, count))) => {
                parts[root] =
                    (0..count).map(|position| add_part(&mut editor, &variables.all[root], position)).collect();
            }
            (_, Some((root, _))) => rewrite_use(&mut editor, id, &variables.all[root], &parts[root]),
        }
    }
    counts.iter().any(Option::is_some)
}

/// The variable to be split that `id` is or uses directly, with the number of its parts.
fn split_variable(
    function: &Function,
    variables: &Variables,
    counts: &[Option<u32>],
    id: InstId,
) -> Option<(usize, u32)> {
    let pointer = match function.insts[id].kind {
        Kind::Variable(_) => Operand::Value(id),
        Kind::Op(Op::Load | Op::Store | Op::AccessChain) => function.operands_of(id)[0],
        _ => return None,
    };
    let root = variables.root(pointer).filter(|&root| pointer == Operand::Value(variables.all[root].id))?;
    Some((root, counts[root]?))
}

/// Gives up on the variables whose splitting would add more instructions than `growth` has left.
fn keep_within(growth: &mut usize, function: &Function, variables: &Variables, counts: &mut [Option<u32>]) {
    let mut costs = vec![0; counts.len()];
    for &id in &function.body {
        if let Some((root, count)) = split_variable(function, variables, counts, id)
            && !matches!(function.insts[id].kind, Kind::Op(Op::AccessChain))
        {
            costs[root] += 2 * count as usize;
        }
    }
    for (count, cost) in counts.iter_mut().zip(costs) {
        match growth.checked_sub(cost) {
            Some(left) => *growth = left,
            None => *count = None,
        }
    }
}

fn add_part(editor: &mut Editor, variable: &Variable, position: u32) -> Operand {
    let types = &editor.module.types;
    let mut flags = editor.function.insts[variable.id].flags;
    if let Type::Struct(id) = types.get(variable.ty)
        && types.structs[id].members[position as usize].qualifiers.traits.has(Traits::RELAXED_PRECISION)
    {
        flags.insert(InstFlags::RELAXED);
    }
    editor.variable(types.part(variable.ty, position), flags)
}

fn rewrite_use(editor: &mut Editor, id: InstId, variable: &Variable, parts: &[Operand]) {
    let inst = editor.function.insts[id];
    let mut operands = editor.operands(id).to_vec();
    match inst.kind {
        Kind::Op(Op::Load) => {
            operands.clear();
            for (position, &part) in (0..).zip(parts) {
                let ty = editor.module.types.part(variable.ty, position);
                operands.push(editor.add(inst.kind, ty, inst.flags, &[part]));
            }
            editor.rewrite(id, Op::CompositeConstruct, &operands);
            editor.keep(id);
        }
        Kind::Op(Op::Store) => {
            for (position, &part) in (0..).zip(parts) {
                let ty = editor.module.types.part(variable.ty, position);
                let value = editor.op(Op::CompositeExtract, ty, &[operands[1], Operand::Literal(position)]);
                editor.store(part, value);
            }
        }
        _ => {
            operands[1] = parts[fixed_index(editor.module, variable.ty, operands[1]).unwrap_or(0) as usize];
            if operands.len() == 2 {
                editor.replace(id, operands[1]);
            } else {
                editor.set_operands(id, &operands[1..]);
                editor.keep(id);
            }
        }
    }
}
