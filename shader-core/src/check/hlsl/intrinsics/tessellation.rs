//! The `Process…TessFactors` functions, which derive a patch's inside factors from those of its edges.

use spirv::{ExecutionMode, GlslStd450Op as Math};

use super::Built;
use crate::Stage;
use crate::check::hlsl::Checker;
use crate::check::hlsl::expression::Call;
use crate::check::hlsl::ty::Ty;
use crate::syntax::BinaryOp;
use crate::syntax::hlsl::Base;
use crate::tree::ExprId;
use crate::types::{Scalar, TypeId};

#[derive(Clone, Copy)]
pub(crate) enum Factors {
    Isoline,
    Triangle(Reduction),
    Quad(Reduction),
    /// Each inside factor follows from the two edges that run along its axis.
    QuadByAxis(Reduction),
}

#[derive(Clone, Copy)]
pub(crate) enum Reduction {
    Average,
    Greatest,
    Least,
}

/// The factors that a kind of partitioning has.
#[derive(Clone, Copy)]
struct Partitioning {
    least: f64,
    greatest: f64,
    is_whole: bool,
}

const INTEGER: Partitioning = Partitioning { least: 1.0, greatest: 64.0, is_whole: true };
const FRACTIONAL_EVEN: Partitioning = Partitioning { least: 2.0, greatest: 64.0, is_whole: false };
const FRACTIONAL_ODD: Partitioning = Partitioning { least: 1.0, greatest: 63.0, is_whole: false };

impl Checker<'_> {
    pub(super) fn process_factors(&mut self, factors: Factors, call: Call) -> Built {
        self.expect_stage_of(call, &[Stage::TessControl]);
        let partitioning = match () {
            _ if self.has_mode(ExecutionMode::SpacingFractionalEven) => FRACTIONAL_EVEN,
            _ if self.has_mode(ExecutionMode::SpacingFractionalOdd) => FRACTIONAL_ODD,
            _ => INTEGER,
        };
        // With the edges that each inside factor follows from.
        let (reduction, edge_count, scale_count, groups): (_, u8, u8, &[&[usize]]) = match factors {
            Factors::Isoline => return self.process_isoline(partitioning, call),
            Factors::Triangle(reduction) => (reduction, 3, 1, &[&[0, 1, 2]]),
            Factors::Quad(reduction) => (reduction, 4, 1, &[&[0, 1, 2, 3], &[0, 1, 2, 3]]),
            Factors::QuadByAxis(reduction) => (reduction, 4, 2, &[&[1, 3], &[0, 2]]),
        };
        let &[raw, scale, edges_out, rounded_out, unrounded_out] = call.arguments else { return None };
        let (edge_type, inside_type) =
            (Ty::vector(Base::Float, edge_count), Ty::sized(Base::Float, groups.len() as u8));
        let (raw, scale) = (self.operand(raw, edge_type), self.operand(scale, Ty::sized(Base::Float, scale_count)));
        let edges = self.rounded_factors(raw, partitioning);
        let each = self.scalars_of(edges);
        let inside: Option<Vec<ExprId>> = groups
            .iter()
            .map(|group| self.reduce_factors(reduction, group.iter().map(|&at| *each.get(at).unwrap_or(&edges))))
            .collect();
        let inside = self.b.construct(TypeId::vector(Scalar::F32, groups.len() as u8), &inside?);
        let unrounded = self.b.componentwise(BinaryOp::Multiply, inside, scale);
        let unrounded = self.b.share(unrounded);
        let rounded = self.rounded_factors(unrounded, partitioning);
        self.write_out(edges_out, edge_type, edges);
        self.write_out(rounded_out, inside_type, rounded);
        self.write_out(unrounded_out, inside_type, unrounded);
        self.done()
    }

    /// The number of lines is whole under any partitioning.
    fn process_isoline(&mut self, partitioning: Partitioning, call: Call) -> Built {
        let &[detail, density, detail_out, density_out] = call.arguments else { return None };
        let (detail, density) = (self.convert(detail, Ty::FLOAT), self.convert(density, Ty::FLOAT));
        let (detail, density) = (self.rounded_factors(detail, partitioning), self.rounded_factors(density, INTEGER));
        self.write_out(detail_out, Ty::FLOAT, detail);
        self.write_out(density_out, Ty::FLOAT, density);
        self.done()
    }

    /// The result is shared.
    fn rounded_factors(&mut self, factors: ExprId, partitioning: Partitioning) -> ExprId {
        if self.b.is_error(factors) {
            return factors;
        }
        let (ty, b) = (self.b.ty(factors), &mut self.b);
        let (least, greatest) = (b.number(ty, partitioning.least), b.number(ty, partitioning.greatest));
        let clamped = b.math(Math::NClamp, ty, &[factors, least, greatest]);
        let rounded = if partitioning.is_whole { b.math(Math::Ceil, ty, &[clamped]) } else { clamped };
        b.share(rounded)
    }

    fn reduce_factors(&mut self, reduction: Reduction, edges: impl ExactSizeIterator<Item = ExprId>) -> Option<ExprId> {
        let (count, b) = (edges.len() as f64, &mut self.b);
        let reduced = edges.reduce(|one, other| match reduction {
            Reduction::Average => b.componentwise(BinaryOp::Add, one, other),
            Reduction::Greatest => b.math(Math::FMax, TypeId::F32, &[one, other]),
            Reduction::Least => b.math(Math::FMin, TypeId::F32, &[one, other]),
        })?;
        let Reduction::Average = reduction else { return Some(reduced) };
        let count = b.number(TypeId::F32, count);
        Some(b.componentwise(BinaryOp::Divide, reduced, count))
    }
}
