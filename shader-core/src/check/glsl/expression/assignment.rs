//! Assignments, `++` and `--`, and what may be written.

use spirv::{BuiltIn, StorageClass};

use super::operator::is_number;
use crate::Stage;
use crate::check::glsl::Checker;
use crate::check::glsl::facts::Holds;
use crate::source::Span;
use crate::syntax::{self, BinaryOp};
use crate::tree::{ExprFlags, ExprId, ExprKind, GlobalId};
use crate::types::{Traits, TypeId};

impl Checker<'_> {
    pub(super) fn assignment(
        &mut self,
        op: Option<BinaryOp>,
        target: syntax::ExprId,
        value: syntax::ExprId,
        span: Span,
    ) -> ExprId {
        let (place, mut value) = (self.expression(target), self.value(value));
        self.b.span = span;
        if !self.check_writable(place) {
            return self.b.error();
        }
        let ty = self.b.ty(place);
        let Some(op) = op else {
            value = self.coerce(value, ty);
            return self.b.assign(place, value);
        };
        let mark = self.b.begin();
        let place = self.b.share(place);
        // The old value is read last, so that it shows what the right side did to it.
        if self.b.flags(value).has(ExprFlags::EFFECT) {
            value = self.b.share(value);
        }
        let old = self.read_tolerantly(place);
        let mut new = self.binary(op, old, value, span);
        if self.b.ty(new) != ty && !self.b.is_error(new) {
            let (result, target) = (self.type_name_of(new), self.type_name(ty));
            new = self.fail(
                span,
                format!("`{}=` gives a `{result}` here, which cannot be stored in a `{target}`", op.spelling()),
            );
        }
        let stored = self.b.assign(place, new);
        self.b.finish(mark, stored)
    }

    pub(super) fn step(&mut self, op: BinaryOp, gives_new: bool, operand: syntax::ExprId, span: Span) -> ExprId {
        let place = self.expression(operand);
        self.b.span = span;
        if !self.check_writable(place) {
            return self.b.error();
        }
        let ty = self.b.ty(place);
        let one = match ty.shape() {
            Some(shape) if is_number(shape.scalar) => self.b.number(TypeId::scalar(shape.scalar), 1.0),
            None if self.holds(ty) == Holds::REFERENCE => self.b.number(TypeId::I32, 1.0),
            _ => {
                return self
                    .fail(span, format!("`{0}{0}` cannot be applied to `{1}`", op.spelling(), self.type_name(ty)));
            }
        };
        let mark = self.b.begin();
        let place = self.b.share(place);
        let old = self.read(place);
        let old = if gives_new { old } else { self.b.share(old) };
        let new = self.binary(op, old, one, span);
        let stored = self.b.assign(place, new);
        if gives_new {
            return self.b.finish(mark, stored);
        }
        self.b.step(stored);
        self.b.finish(mark, old)
    }

    /// Whether `place` can be assigned. If not, reports why.
    pub(crate) fn check_writable(&mut self, place: ExprId) -> bool {
        let node = self.b.body.exprs[place];
        if node.ty.shape().is_none() {
            if !self.check_whole(node.ty, node.span) {
                return false;
            } else if self.holds(node.ty).has(Holds::OPAQUE) {
                self.error(node.span, format!("a `{}` cannot be assigned", self.type_name(node.ty)));
                return false;
            }
        }
        self.check_mutable(place)
    }

    /// Whether `place` is memory that the shader may change. If not, reports why.
    pub(crate) fn check_mutable(&mut self, place: ExprId) -> bool {
        let Some(reason) = self.why_immutable(place) else { return true };
        self.error(self.span_of(place), format!("this cannot be written to: {reason}"));
        false
    }

    #[inline]
    pub(super) fn repeats_component(&self, expr: ExprId) -> bool {
        let ExprKind::Swizzle(_, swizzle) = self.b.body.exprs[expr].kind else { return false };
        swizzle.as_slice().iter().fold(0u8, |seen, component| seen | 1 << component).count_ones() < swizzle.len.into()
    }

    fn why_immutable(&self, place: ExprId) -> Option<&'static str> {
        let body = &self.b.body;
        if self.repeats_component(place) {
            return Some("it names a component twice");
        }
        let reason = match body.exprs[body.root_of(place)].kind {
            ExprKind::Constant(_) => Some("it is a constant"),
            _ if !body.exprs[place].is_place() => Some("it is a value, not a variable"),
            ExprKind::Local(local) => {
                return if self.current.local(local).is_constant { Some("it is `const`") } else { None };
            }
            ExprKind::Global(global) => self.why_global_is_immutable(global, place),
            _ => None,
        };
        if reason.is_none() && self.b.traits_along(place).has(Traits::READ_ONLY) && !self.is_own_variable(place) {
            return Some("it is `readonly`");
        }
        reason
    }

    fn why_global_is_immutable(&self, id: GlobalId, place: ExprId) -> Option<&'static str> {
        use StorageClass::*;
        let global = &self.b.module.globals[id];
        Some(match global.storage {
            Private if self.global_facts[id.index()].is_constant => "it is `const`",
            Input => "it is an input",
            Uniform | UniformConstant | AtomicCounter => "it is a uniform",
            PushConstant => "it is a push constant",
            ShaderRecordBufferKHR => "it is a shader record",
            HitAttributeKHR if self.stage != Stage::Intersection => "only an intersection shader writes hit attributes",
            TaskPayloadWorkgroupEXT if self.stage != Stage::Task => "only a task shader writes the payload",
            Output
                if self.stage == Stage::TessControl
                    && global.qualifiers.traits.has(Traits::ARRAYED)
                    && !self.is_of_own_vertex(place) =>
            {
                "an invocation writes only its own vertex, with the index `gl_InvocationID`"
            }
            _ => return None,
        })
    }

    fn is_of_own_vertex(&self, mut place: ExprId) -> bool {
        let body = &self.b.body;
        while let Some(base) = body.base_of(place) {
            if matches!(body.exprs[base].kind, ExprKind::Global(_)) {
                return matches!(body.exprs[place].kind, ExprKind::Index(_, index) if self.is_built_in(index, BuiltIn::InvocationId));
            }
            place = base;
        }
        false
    }
}
