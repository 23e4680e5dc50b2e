//! The functions of ray tracing pipelines.

use spirv::{BuiltIn, Op, StorageClass};

use super::Built;
use crate::Stage::{self, AnyHit, Callable, ClosestHit, Intersection, Miss, RayGeneration};
use crate::check::hlsl::Checker;
use crate::check::hlsl::expression::Call;
use crate::check::hlsl::ty::{Object, Ty};
use crate::check::hlsl::value::Value;
use crate::syntax::hlsl::{Base, BuiltInType, Class};
use crate::tree::ExprId;
use crate::types::TypeId;

pub(crate) const ALL: &[Stage] = &[RayGeneration, Intersection, AnyHit, ClosestHit, Miss, Callable];
pub(super) const WITH_RAY: &[Stage] = &[Intersection, AnyHit, ClosestHit, Miss];
pub(super) const WITH_OBJECT: &[Stage] = &[Intersection, AnyHit, ClosestHit];
pub(super) const WITH_HIT: &[Stage] = &[AnyHit, ClosestHit];

/// SPIR-V's four columns of three.
pub(super) const TRANSFORM: Ty = Ty::matrix(Base::Float, 4, 3);

#[derive(Clone, Copy)]
pub(crate) enum Ray {
    Value(BuiltIn, Ty, &'static [Stage]),
    Trace,
    CallShader,
    ReportHit,
    End(Op),
}

impl Checker<'_> {
    pub(super) fn ray(&mut self, function: Ray, call: Call) -> Built {
        match (function, call.arguments) {
            (Ray::Value(built_in, ty, stages), []) => {
                self.expect_stage_of(call, stages);
                let stored = if ty.numeric()?.is_matrix() { TRANSFORM } else { ty };
                let value = Value::tree(stored, self.built_in_input(built_in, stored), call.span);
                if stored == ty { Some(value) } else { self.transpose(value) }
            }
            (Ray::Trace, &[scene, ref numbers @ .., ray, payload]) if numbers.len() == 5 => {
                self.expect_stage_of(call, &[RayGeneration, ClosestHit, Miss]);
                let mut operands = vec![self.acceleration_structure(scene)];
                operands.extend(self.convert_all(numbers, Ty::UINT));
                operands.extend(self.ray_operands(ray));
                self.with_payload(Op::TraceRayKHR, operands, payload, StorageClass::RayPayloadKHR)
            }
            (Ray::CallShader, &[index, data]) => {
                self.expect_stage_of(call, &[RayGeneration, ClosestHit, Miss, Callable]);
                let index = self.convert(index, Ty::UINT);
                self.with_payload(Op::ExecuteCallableKHR, vec![index], data, StorageClass::CallableDataKHR)
            }
            (Ray::ReportHit, &[distance, kind, attributes]) => {
                self.expect_stage_of(call, &[Intersection]);
                let operands = [self.convert(distance, Ty::FLOAT), self.convert(kind, Ty::UINT)];
                self.copy_to_interface(attributes, StorageClass::HitAttributeKHR)?;
                let is_accepted = self.b.effect(Op::ReportIntersectionKHR, TypeId::BOOL, &operands);
                self.built(Ty::BOOL, is_accepted)
            }
            (Ray::End(op), []) => {
                self.expect_stage_of(call, &[AnyHit]);
                let end = self.b.effect(op, TypeId::VOID, &[]);
                self.built(Ty::VOID, end)
            }
            _ => None,
        }
    }

    pub(super) fn acceleration_structure(&mut self, value: Value) -> ExprId {
        let ty = self.object_type(Object::new(Class::AccelerationStructure, Ty::VOID));
        self.convert(value, ty)
    }

    /// The origin, the least distance, the direction and the greatest distance of a `RayDesc`.
    pub(super) fn ray_operands(&mut self, ray: Value) -> [ExprId; 4] {
        let ty = self.built_in_record(BuiltInType::RayDesc);
        let ray = self.operand(ray, ty);
        [0, 1, 2, 3].map(|position| self.b.part(ray, position))
    }

    /// Stores `value` in the variable through which other shaders see it, and gives its place.
    pub(super) fn copy_to_interface(&mut self, value: Value, storage: StorageClass) -> Option<ExprId> {
        let ty = Some(self.contents_of(value).concrete_type())
            .filter(|&ty| self.contents(ty).is_data() && self.packed_extent(ty).is_some())?;
        let (place, read) = (self.interface_variable(ty, storage), self.read(value));
        self.store(place, read);
        Some(place)
    }

    fn with_payload(&mut self, op: Op, mut operands: Vec<ExprId>, payload: Value, storage: StorageClass) -> Built {
        let payload = self.pin(payload);
        let place = self.copy_to_interface(payload, storage)?;
        operands.push(place);
        let call = self.b.effect(op, TypeId::VOID, &operands);
        self.b.step(call);
        let result = self.b.value(place);
        self.write_out(payload, payload.ty, result);
        self.done()
    }
}
