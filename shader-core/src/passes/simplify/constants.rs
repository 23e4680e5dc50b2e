//! Constant folding, where it cannot change what a device would compute beyond what SPIR-V leaves open.

use spirv::{ExecutionMode, Op};

use super::Simplifier;
use crate::fold;
use crate::ir::{InstFlags, InstId, Kind, Module, Operand};
use crate::passes::edit::fixed_constant;
use crate::types::{ConstId, ConstantKind, Constants, Qualifiers, Traits, TypeId};

/// Folding copies a composite, which must not make a run of insertions quadratic.
const MAX_INSERTED_PARTS: u32 = 64;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::passes) enum Floats {
    Folded,
    /// Every operation on floats is left to the device: its rounding is not the default, or another shader must
    /// get the same bits whichever operands are constant there.
    Untouched,
}

impl Floats {
    pub(in crate::passes) fn of(module: &Module) -> Self {
        use ExecutionMode::*;
        let is_invariant = |qualifiers: &Qualifiers| qualifiers.traits.has(Traits::INVARIANT);
        let changes_results =
            |mode: u32| [DenormFlushToZero, RoundingModeRTZ].iter().any(|&known| known as u32 == mode);
        let mut members = module.types.structs.items().iter().flat_map(|declared| &declared.members);
        let untouched = module.globals.items().iter().any(|global| is_invariant(&global.qualifiers))
            || members.any(|member| is_invariant(&member.qualifiers))
            || module.foreign.execution_modes.iter().any(|mode| changes_results(mode.0))
            || module.entry_points.iter().flat_map(|entry| &entry.modes).any(|mode| changes_results(mode.0 as u32));
        if untouched { Self::Untouched } else { Self::Folded }
    }
}

impl Simplifier<'_> {
    pub(super) fn fold(&mut self, id: InstId) -> Option<Operand> {
        let (inst, module) = (self.editor.function.insts[id], &mut *self.editor.module);
        let operands = self.editor.function.operands_of(id);
        if !operands.iter().all(|&it| matches!(it, Operand::Literal(_)) || fixed_constant(module, it).is_some()) {
            return None;
        }
        let as_constant = |&operand| match operand {
            Operand::Literal(word) => Some(module.constants.literal(word)),
            _ => fixed_constant(module, operand),
        };
        let constants: Vec<ConstId> = operands.iter().map(as_constant).collect::<Option<_>>()?;
        let types = || constants.iter().map(|&constant| module.constants[constant].ty);
        let computes = !moves_data(inst.kind);
        let computes_floats = computes && types().chain([inst.ty]).any(is_float);
        // Devices take a remainder by rounded steps, which can land far from the exact one, and hashes magnify that.
        let is_pinned = self.settings.floats == Floats::Untouched
            || matches!(inst.kind, Kind::Op(Op::FMod | Op::FRem))
            || (inst.flags.has(InstFlags::PRECISE) && !is_correctly_rounded(inst.kind));
        // A constant of 8 or 16 bits needs a capability that converting to one for storage does not.
        let narrows = computes && is_narrow(inst.ty) && !types().any(|ty| scalar_of(ty) == scalar_of(inst.ty));
        let is_large = matches!(inst.kind, Kind::Op(Op::CompositeInsert))
            && module.types.part_count(inst.ty).is_none_or(|parts| parts > MAX_INSERTED_PARTS);
        if (computes_floats && is_pinned) || narrows || is_large {
            return None;
        }
        *self.float_folds = self.float_folds.checked_sub(usize::from(computes_floats))?;
        let result = match inst.kind {
            Kind::Op(op) => fold::op(&module.types, &mut module.constants, op, inst.ty, &constants)?,
            Kind::Math(op) => fold::math(&module.types, &mut module.constants, op, inst.ty, &constants)?,
            _ => return None,
        };
        // Devices give `pow(-1.0, 2.0)` and the like values of their own, which shaders come to rely on.
        (!computes || is_finite(&module.constants, result)).then_some(Operand::Constant(result))
    }

    /// The bits of a constant scalar, or of every component of a constant vector.
    pub(super) fn uniform_bits(&self, operand: Operand) -> Option<u64> {
        let constants = &self.editor.module.constants;
        let mut constant = fixed_constant(self.editor.module, operand)?;
        constants[constant].ty.shape()?;
        if let ConstantKind::Composite(parts) = constants[constant].kind {
            constant = constants[parts][0];
            constants[parts].iter().all(|&part| part == constant).then_some(())?;
        }
        match constants[constant].kind {
            ConstantKind::Scalar(bits) => Some(bits),
            _ => None,
        }
    }
}

fn moves_data(kind: Kind) -> bool {
    use Op::*;
    let Kind::Op(op) = kind else { return false };
    matches!(op, CompositeConstruct | CompositeExtract | CompositeInsert | CopyObject | Transpose | Select)
        || matches!(op, VectorShuffle | VectorExtractDynamic | VectorInsertDynamic)
}

fn is_correctly_rounded(kind: Kind) -> bool {
    use Op::*;
    matches!(kind, Kind::Op(FAdd | FSub | FMul | FNegate | VectorTimesScalar | MatrixTimesScalar))
}

fn scalar_of(ty: TypeId) -> Option<crate::types::Scalar> {
    ty.shape().map(|shape| shape.scalar)
}

fn is_float(ty: TypeId) -> bool {
    scalar_of(ty).is_some_and(|scalar| scalar.is_float())
}

fn is_narrow(ty: TypeId) -> bool {
    scalar_of(ty).is_some_and(|scalar| scalar.bits() < 32)
}

fn is_finite(constants: &Constants, constant: ConstId) -> bool {
    match (constants[constant].kind, scalar_of(constants[constant].ty)) {
        (ConstantKind::Scalar(bits), Some(scalar)) if scalar.is_float() => fold::float_value(scalar, bits).is_finite(),
        (ConstantKind::Composite(parts), _) => constants[parts].iter().all(|&part| is_finite(constants, part)),
        _ => true,
    }
}
