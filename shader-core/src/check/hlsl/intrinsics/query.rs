//! The methods of `RayQuery`.

use spirv::Op;

use super::Built;
use super::ray::TRANSFORM;
use crate::check::hlsl::Checker;
use crate::check::hlsl::expression::Call;
use crate::check::hlsl::ty::Ty;
use crate::check::hlsl::value::Value;
use crate::syntax::hlsl::Base;
use crate::syntax::{BinaryOp, UnaryOp};
use crate::tree::ExprId;

const FLOAT3: Ty = Ty::vector(Base::Float, 3);

/// What can be asked of the candidate and of the committed hit, by the name that follows those words.
fn of_hit(name: &str) -> Option<(Op, Ty)> {
    Some(match name {
        "InstanceIndex" => (Op::RayQueryGetIntersectionInstanceIdKHR, Ty::UINT),
        "InstanceID" => (Op::RayQueryGetIntersectionInstanceCustomIndexKHR, Ty::UINT),
        "InstanceContributionToHitGroupIndex" => {
            (Op::RayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetKHR, Ty::UINT)
        }
        "GeometryIndex" => (Op::RayQueryGetIntersectionGeometryIndexKHR, Ty::UINT),
        "PrimitiveIndex" => (Op::RayQueryGetIntersectionPrimitiveIndexKHR, Ty::UINT),
        "ObjectRayOrigin" => (Op::RayQueryGetIntersectionObjectRayOriginKHR, FLOAT3),
        "ObjectRayDirection" => (Op::RayQueryGetIntersectionObjectRayDirectionKHR, FLOAT3),
        "ObjectToWorld3x4" | "ObjectToWorld4x3" => (Op::RayQueryGetIntersectionObjectToWorldKHR, TRANSFORM),
        "WorldToObject3x4" | "WorldToObject4x3" => (Op::RayQueryGetIntersectionWorldToObjectKHR, TRANSFORM),
        "TriangleBarycentrics" => (Op::RayQueryGetIntersectionBarycentricsKHR, Ty::vector(Base::Float, 2)),
        "TriangleFrontFace" => (Op::RayQueryGetIntersectionFrontFaceKHR, Ty::BOOL),
        _ => return None,
    })
}

/// The instruction of a method without arguments and its result, and whether it asks about the committed hit.
fn plain_method(name: &str) -> Option<((Op, Ty), Option<bool>)> {
    Some(match name {
        "Proceed" => ((Op::RayQueryProceedKHR, Ty::BOOL), None),
        "Abort" => ((Op::RayQueryTerminateKHR, Ty::VOID), None),
        "CommitNonOpaqueTriangleHit" => ((Op::RayQueryConfirmIntersectionKHR, Ty::VOID), None),
        "RayFlags" => ((Op::RayQueryGetRayFlagsKHR, Ty::UINT), None),
        "RayTMin" => ((Op::RayQueryGetRayTMinKHR, Ty::FLOAT), None),
        "WorldRayOrigin" => ((Op::RayQueryGetWorldRayOriginKHR, FLOAT3), None),
        "WorldRayDirection" => ((Op::RayQueryGetWorldRayDirectionKHR, FLOAT3), None),
        "CandidateProceduralPrimitiveNonOpaque" => {
            ((Op::RayQueryGetIntersectionCandidateAABBOpaqueKHR, Ty::BOOL), None)
        }
        "CandidateType" => ((Op::RayQueryGetIntersectionTypeKHR, Ty::UINT), Some(false)),
        "CommittedStatus" => ((Op::RayQueryGetIntersectionTypeKHR, Ty::UINT), Some(true)),
        "CandidateTriangleRayT" => ((Op::RayQueryGetIntersectionTKHR, Ty::FLOAT), Some(false)),
        "CommittedRayT" => ((Op::RayQueryGetIntersectionTKHR, Ty::FLOAT), Some(true)),
        _ => match name.strip_prefix("Committed") {
            Some(rest) => (of_hit(rest)?, Some(true)),
            None => (of_hit(name.strip_prefix("Candidate")?)?, Some(false)),
        },
    })
}

impl Checker<'_> {
    /// `flags` are those in the query's type.
    pub(super) fn query_method(&mut self, query: Value, flags: u32, name: &str, call: Call) -> Built {
        let place = self.as_place(query)?;
        self.b.mark_written(place);
        match (name, call.arguments) {
            ("TraceRayInline", &[scene, more_flags, mask, ray]) => {
                let (scene, flags, more_flags) =
                    (self.acceleration_structure(scene), self.b.u32(flags), self.convert(more_flags, Ty::UINT));
                let mut operands = vec![
                    place,
                    scene,
                    self.b.componentwise(BinaryOp::BitOr, flags, more_flags),
                    self.convert(mask, Ty::UINT),
                ];
                operands.extend(self.ray_operands(ray));
                self.on_query(Op::RayQueryInitializeKHR, Ty::VOID, &operands)
            }
            ("CommitProceduralPrimitiveHit", &[distance]) => {
                let distance = self.convert(distance, Ty::FLOAT);
                self.on_query(Op::RayQueryGenerateIntersectionKHR, Ty::VOID, &[place, distance])
            }
            (_, []) => {
                let ((op, ty), is_committed) = plain_method(name)?;
                let hit = is_committed.map(|is_committed| self.b.u32(is_committed.into()));
                let value = self.on_query(op, ty, &[&[place], hit.as_slice()].concat())?;
                if name.ends_with("PrimitiveNonOpaque") {
                    let is_opaque = self.read(value);
                    let is_not = self.b.unary(UnaryOp::Not, is_opaque);
                    return self.built(ty, is_not);
                }
                if name.ends_with("3x4") { self.transpose(value) } else { Some(value) }
            }
            _ => None,
        }
    }

    fn on_query(&mut self, op: Op, ty: Ty, operands: &[ExprId]) -> Built {
        let lowered = self.lower(ty);
        let result = self.b.effect(op, lowered, operands);
        self.built(ty, result)
    }
}
