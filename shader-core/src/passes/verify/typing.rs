//! The types of the instructions that passes make and rewrite. spirv-val knows the rules for the others.

use spirv::Op;

use crate::ir::{Function, InstId, Kind, Module, Operand};
use crate::passes::retype::{is_from_handle, type_at};
use crate::types::{Scalar, Type, TypeId};

/// Whether `value` has type `ty`, as far as it has to before legalisation.
pub(super) fn fits(module: &mut Module, function: &Function, value: Operand, ty: TypeId) -> bool {
    let own = module.type_of(function, value);
    agree(module, function, own, ty)
}

fn agree(module: &mut Module, function: &Function, one: TypeId, other: TypeId) -> bool {
    one == other || (function.needs_legalizing && module.has_handles(one) && module.has_handles(other))
}

pub(super) fn check(module: &mut Module, function: &Function, id: InstId) -> Result<(), &'static str> {
    let (inst, operands) = (&function.insts[id], function.operands_of(id));
    let types: Vec<TypeId> = operands.iter().map(|&operand| module.type_of(function, operand)).collect();
    let is_scalar =
        |ty: TypeId, test: fn(Scalar) -> bool| ty.shape().is_some_and(|it| it.is_scalar() && test(it.scalar));
    // Pairs of types that have to be the same.
    let pairs: Vec<(TypeId, TypeId)> = match (inst.kind, types.as_slice()) {
        (Kind::If(_), &[condition]) | (Kind::Repeat, &[condition, ..]) => vec![(condition, TypeId::BOOL)],
        (Kind::Switch(_), &[selector]) if is_scalar(selector, Scalar::is_integer) => vec![],
        (Kind::If(_) | Kind::Repeat | Kind::Switch(_), _) => return Err("a branch lacks its condition or selector"),
        (Kind::Return, results) => vec![(results.first().copied().unwrap_or(TypeId::VOID), function.result)],
        (Kind::Call(callee), _) => {
            let callee = &module.functions[callee];
            let insts = callee.body.iter().map(|&id| &callee.insts[id]);
            let parameters: Vec<_> =
                insts.take_while(|it| matches!(it.kind, Kind::Parameter(_))).map(|it| it.ty).collect();
            if parameters.len() != types.len() {
                return Err("a call does not have one operand for each parameter");
            }
            parameters.into_iter().zip(types).chain([(callee.result, inst.ty)]).collect()
        }
        // A pointer to a buffer that is held as a value names the block as declared, and not its laid-out twin.
        (Kind::Op(Op::AccessChain), _) if function.needs_legalizing && is_from_handle(function, operands[0]) => vec![],
        (Kind::Op(op), _) => {
            of_op(module, op, inst.ty, operands, &types).ok_or("an instruction has the wrong operands")?
        }
        _ => vec![],
    };
    let is_right = pairs.into_iter().all(|(one, other)| agree(module, function, one, other));
    if is_right { Ok(()) } else { Err("an operand or the result has the wrong type") }
}

fn of_op(
    module: &mut Module,
    op: Op,
    ty: TypeId,
    operands: &[Operand],
    types: &[TypeId],
) -> Option<Vec<(TypeId, TypeId)>> {
    Some(match (op, types) {
        (Op::Load, &[pointer, ..]) => vec![(target(module, pointer)?, ty)],
        (Op::Store, &[pointer, value, ..]) => vec![(target(module, pointer)?, value)],
        (Op::AccessChain, &[pointer, ..]) => {
            if let (Type::Pointer(from, _), Type::Pointer(to, _)) = (module.types.get(pointer), module.types.get(ty)) {
                (from == to).then_some(())?;
            }
            let whole = target(module, pointer)?;
            vec![(type_at(module, whole, &operands[1..]), target(module, ty)?)]
        }
        (Op::CopyObject, &[source]) => vec![(source, ty)],
        (Op::CompositeExtract, &[whole, ..]) => vec![(part_at(module, whole, &operands[1..])?, ty)],
        (Op::CompositeInsert, &[part, whole, ..]) => vec![(whole, ty), (part_at(module, whole, &operands[2..])?, part)],
        (Op::CompositeConstruct, _) => match module.types.get(ty) {
            Type::Vector(scalar, size) => {
                let widths = types.iter().map(|part| part.shape().filter(|it| it.scalar == scalar).map(|it| it.rows));
                (widths.sum::<Option<u8>>()? == size).then(Vec::new)?
            }
            _ if module.types.part_count(ty).is_some_and(|count| count as usize != types.len()) => return None,
            _ => (0..).zip(types).map(|(position, &part)| (module.types.part(ty, position), part)).collect(),
        },
        (Op::VectorShuffle, &[one, other, ..]) => {
            let (one, other, result) = (one.shape()?, other.shape()?, ty.shape()?);
            let is_lane =
                |lane: &Operand| matches!(*lane, Operand::Literal(index) if index < (one.rows + other.rows).into());
            let is_shuffle = [one, other, result].iter().all(|it| it.is_vector() && it.scalar == result.scalar);
            (is_shuffle && operands.len() == 2 + result.rows as usize && operands[2..].iter().all(is_lane))
                .then(Vec::new)?
        }
        (Op::Select, &[condition, yes, no]) => vec![(condition, ty.shape()?.of(Scalar::Bool)), (yes, ty), (no, ty)],
        (
            Op::FAdd | Op::FSub | Op::FMul | Op::FDiv | Op::FNegate | Op::LogicalAnd | Op::LogicalOr | Op::LogicalNot,
            _,
        ) => types.iter().map(|&operand| (operand, ty)).collect(),
        _ => vec![],
    })
}

fn target(module: &mut Module, pointer: TypeId) -> Option<TypeId> {
    match module.types.get(pointer) {
        Type::Pointer(_, pointee) => Some(pointee),
        Type::Reference(block) => {
            Some(module.types.intern(Type::Struct(module.types.structs[block].reference_twin.unwrap_or(block))))
        }
        _ => None,
    }
}

fn part_at(module: &Module, whole: TypeId, path: &[Operand]) -> Option<TypeId> {
    path.iter().try_fold(whole, |ty, &step| match step {
        Operand::Literal(position) if module.types.part_count(ty).is_none_or(|count| position < count) => {
            Some(module.types.part(ty, position))
        }
        _ => None,
    })
}
