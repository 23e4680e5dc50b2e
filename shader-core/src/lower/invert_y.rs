//! `invert_y`: the position's y is negated whenever it is stored or loaded, so the shader sees no change.

use spirv::{Op, StorageClass};

use super::Lowerer;
use super::place::Place;
use crate::Stage;
use crate::ir::Operand;
use crate::types::{Scalar, TypeId};

impl Lowerer<'_> {
    /// Whether this position goes on to the rasteriser.
    pub(super) fn mirrors(&self, position: &Place) -> bool {
        position.storage == StorageClass::Output
            && self.stage_of(position).is_some_and(|stage| stage != Stage::TessControl)
    }

    /// `value`, which is the position or one of its components, with y negated.
    pub(super) fn mirror(&mut self, place: &Place, value: Operand) -> Operand {
        let Some(shape) = place.ty.shape() else { return value };
        if shape.is_vector() {
            let component = TypeId::scalar(shape.scalar);
            let y = self.extract(value, 1, component);
            let y = self.add_op(Op::FNegate, component, &[y]);
            return self.add_op(Op::CompositeInsert, place.ty, &[y, value, Operand::Literal(1)]);
        }
        let Some(&index) = self.paths[place.path()].last() else { return value };
        match self.constant_integer(index) {
            Some(1) => self.add_op(Op::FNegate, place.ty, &[value]),
            Some(_) => value,
            None => {
                let scalar = self.type_of(index).shape().map_or(Scalar::U32, |shape| shape.scalar);
                let one = Operand::Constant(self.module.constants.scalar(scalar, 1));
                let is_y = self.add_op(Op::IEqual, TypeId::BOOL, &[index, one]);
                let negated = self.add_op(Op::FNegate, place.ty, &[value]);
                self.add_op(Op::Select, place.ty, &[is_y, negated, value])
            }
        }
    }
}
