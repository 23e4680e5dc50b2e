//! Instructions that make composites, take them apart or choose among their parts.

use spirv::Op;

use super::lanes::{Lanes, number, part};
use crate::types::{ConstId, ConstantKind, Constants, Type, TypeId, Types};

/// No instruction could hold more parts, so a longer array of zeros is not spelled out.
const MOST_PARTS: u32 = 65_532;

fn literal(constants: &Constants, id: ConstId) -> Option<u32> {
    if let ConstantKind::Literal(word) = constants[id].kind { Some(word) } else { None }
}

pub(super) fn construct(types: &Types, constants: &mut Constants, ty: TypeId, operands: &[ConstId]) -> Option<ConstId> {
    let rows = match types.get(ty) {
        Type::Vector(_, rows) if rows as usize != operands.len() => rows as usize,
        _ => return Some(constants.composite(ty, operands)),
    };
    let mut components = Vec::with_capacity(4);
    for &operand in operands {
        match constants[operand].kind {
            ConstantKind::Composite(list) => components.extend_from_slice(&constants[list]),
            _ => components.push(operand),
        }
    }
    (components.len() == rows).then(|| constants.composite(ty, &components))
}

fn child(types: &Types, constants: &mut Constants, parent: ConstId, position: u32) -> Option<ConstId> {
    let ty = constants[parent].ty;
    match constants[parent].kind {
        ConstantKind::Composite(list) if matches!(types.get(ty), Type::CooperativeMatrix(..)) => {
            constants[list].first().copied()
        }
        ConstantKind::Composite(list) => constants[list].get(position as usize).copied(),
        ConstantKind::Null if types.part_count(ty).is_none_or(|count| position < count) => {
            let part = types.part(ty, position);
            (part != TypeId::ERROR).then(|| constants.zero(part))
        }
        _ => None,
    }
}

pub(super) fn extract(types: &Types, constants: &mut Constants, operands: &[ConstId]) -> Option<ConstId> {
    let (&whole, path) = operands.split_first()?;
    path.iter().try_fold(whole, |parent, &step| {
        let position = literal(constants, step)?;
        child(types, constants, parent, position)
    })
}

pub(super) fn insert(types: &Types, constants: &mut Constants, operands: &[ConstId]) -> Option<ConstId> {
    let [object, whole, ref path @ ..] = *operands else { return None };
    replace(types, constants, whole, path, object)
}

fn replace(
    types: &Types,
    constants: &mut Constants,
    whole: ConstId,
    path: &[ConstId],
    new: ConstId,
) -> Option<ConstId> {
    let Some((&step, rest)) = path.split_first() else { return Some(new) };
    let ty = constants[whole].ty;
    let count = types.part_count(ty).filter(|&count| count <= MOST_PARTS)?;
    let mut parts: Vec<ConstId> = (0..count).map(|at| child(types, constants, whole, at)).collect::<Option<_>>()?;
    let slot = parts.get_mut(literal(constants, step)? as usize)?;
    *slot = replace(types, constants, *slot, rest, new)?;
    Some(constants.composite(ty, &parts))
}

pub(super) fn shuffle(constants: &mut Constants, ty: TypeId, operands: &[ConstId]) -> Option<ConstId> {
    let [first, second, ref selectors @ ..] = *operands else { return None };
    let length = constants[first].ty.shape()?.rows as usize;
    let mut components = [first; 4];
    for (at, &selector) in selectors.iter().enumerate() {
        *components.get_mut(at)? = match literal(constants, selector)? {
            u32::MAX => constants.scalar(ty.shape()?.scalar, 0),
            position if (position as usize) < length => part(constants, first, position as usize)?,
            position => part(constants, second, position as usize - length)?,
        };
    }
    Some(constants.composite(ty, &components[..selectors.len()]))
}

pub(super) fn extract_dynamic(constants: &mut Constants, ty: TypeId, operands: &[ConstId]) -> Option<ConstId> {
    let [vector, index] = *operands else { return None };
    let (lanes, position) = (Lanes::read(constants, vector)?, number(constants, index)?.bits.min(4));
    Some(constants.scalar(ty.shape()?.scalar, lanes.bits[position as usize]))
}

pub(super) fn insert_dynamic(constants: &mut Constants, operands: &[ConstId]) -> Option<ConstId> {
    let [vector, component, index] = *operands else { return None };
    let mut lanes = Lanes::read(constants, vector)?;
    lanes.bits[number(constants, index)?.bits.min(4) as usize] = number(constants, component)?.bits;
    Some(lanes.write(constants))
}

pub(super) fn select(constants: &mut Constants, ty: TypeId, operands: &[ConstId]) -> Option<ConstId> {
    let [condition, yes, no] = *operands else { return None };
    if let Some(condition) = number(constants, condition) {
        return Some(if condition.bits != 0 { yes } else { no });
    }
    super::componentwise(constants, ty, operands, |_, numbers| {
        Some(numbers[if numbers[0].bits != 0 { 1 } else { 2 }].bits)
    })
}

/// `Any` and `All`.
pub(super) fn reduce(constants: &mut Constants, op: Op, operands: &[ConstId]) -> Option<ConstId> {
    let lanes = Lanes::read(constants, *operands.first()?)?;
    let bits = &lanes.bits[..lanes.len()];
    Some(constants.bool(if op == Op::Any { bits.contains(&1) } else { !bits.contains(&0) }))
}
