//! What a semantic means at each point of the pipeline.

use spirv::{BuiltIn, ExecutionMode};

use super::signature::{Point, Rate};
use crate::Stage::{self, Compute, Fragment, Geometry, Mesh, Task, TessControl, TessEvaluation, Vertex};
use crate::check::hlsl::ty::Ty;
use crate::syntax::hlsl::Base;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Meaning {
    /// It has a location.
    Plain,
    /// `SV_Target`, whose index is its location.
    Target,
    /// A built-in variable of this type.
    BuiltIn(BuiltIn, Ty),
    /// The first scalars of a built-in array of this length.
    Array(BuiltIn, Base, u32),
    /// Scalars of a built-in array that all the semantics of its name share, in the order of their indices.
    Distances(BuiltIn),
}

const UINT3: Ty = Ty::vector(Base::Uint, 3);
const FLOAT3: Ty = Ty::vector(Base::Float, 3);
const FLOAT4: Ty = Ty::vector(Base::Float, 4);

/// What the upper-case `name` means at `point`, or `None` if it cannot stand there.
pub(super) fn meaning(name: &str, point: Point) -> Option<Meaning> {
    use Meaning::{Array, Distances, Plain};
    let Point { stage, is_output, rate, .. } = point;
    let plain = (stage != Compute && stage != Task && (stage != Mesh || is_output)).then_some(Plain);
    let Some(name) = name.strip_prefix("SV_") else { return plain };
    // Whether it is something that the invocation has once, and not part of the data that it is handed.
    let is_own_input = !is_output && point.vertices.is_none();
    let input = |stages: &[Stage], built_in, ty| {
        (is_own_input && stages.contains(&stage)).then_some(Meaning::BuiltIn(built_in, ty))
    };
    let pixel_output = |meaning| (is_output && stage == Fragment).then_some(meaning);
    let is_of_vertex = rate == Rate::Vertex && (stage, is_output) != (Vertex, false);
    let is_of_primitive = is_output && (stage == Geometry || rate == Rate::Primitive);
    let is_last_geometry = is_of_primitive || is_output && matches!(stage, Vertex | TessEvaluation);
    let of_patch = |built_in, length| {
        (is_output == (stage == TessControl) && rate == Rate::Patch).then_some(Array(built_in, Base::Float, length))
    };
    let uint = |built_in| Meaning::BuiltIn(built_in, Ty::UINT);
    match name {
        "POSITION" | "CLIPDISTANCE" | "CULLDISTANCE" if !is_of_vertex => plain,
        "POSITION" | "CLIPDISTANCE" | "CULLDISTANCE" if plain.is_none() || stage == Fragment && is_output => None,
        "POSITION" if stage == Fragment => Some(Meaning::BuiltIn(BuiltIn::FragCoord, FLOAT4)),
        "POSITION" => Some(Meaning::BuiltIn(BuiltIn::Position, FLOAT4)),
        "CLIPDISTANCE" => Some(Distances(BuiltIn::ClipDistance)),
        "CULLDISTANCE" => Some(Distances(BuiltIn::CullDistance)),
        "TARGET" => pixel_output(Meaning::Target).or(plain),
        "DEPTH" | "DEPTHGREATEREQUAL" | "DEPTHLESSEQUAL" => {
            pixel_output(Meaning::BuiltIn(BuiltIn::FragDepth, Ty::FLOAT))
        }
        "STENCILREF" => pixel_output(uint(BuiltIn::FragStencilRefEXT)),
        "COVERAGE" => (stage == Fragment).then_some(Array(BuiltIn::SampleMask, Base::Uint, 1)),
        "INNERCOVERAGE" => input(&[Fragment], BuiltIn::FullyCoveredEXT, Ty::BOOL),
        "SAMPLEINDEX" => input(&[Fragment], BuiltIn::SampleId, Ty::UINT),
        "BARYCENTRICS" => input(&[Fragment], BuiltIn::BaryCoordKHR, FLOAT3),
        "ISFRONTFACE" => input(&[Fragment], BuiltIn::FrontFacing, Ty::BOOL).or(plain),
        "VERTEXID" => input(&[Vertex], BuiltIn::VertexIndex, Ty::UINT).or(plain),
        "INSTANCEID" => input(&[Vertex], BuiltIn::InstanceIndex, Ty::UINT).or(plain),
        "STARTVERTEXLOCATION" => input(&[Vertex], BuiltIn::BaseVertex, Ty::INT),
        "STARTINSTANCELOCATION" => input(&[Vertex], BuiltIn::BaseInstance, Ty::UINT),
        "VIEWID" => {
            input(&[Vertex, TessControl, TessEvaluation, Geometry, Mesh, Fragment], BuiltIn::ViewIndex, Ty::UINT)
        }
        "DISPATCHTHREADID" => input(&[Compute, Task, Mesh], BuiltIn::GlobalInvocationId, UINT3),
        "GROUPID" => input(&[Compute, Task, Mesh], BuiltIn::WorkgroupId, UINT3),
        "GROUPTHREADID" => input(&[Compute, Task, Mesh], BuiltIn::LocalInvocationId, UINT3),
        "GROUPINDEX" => input(&[Compute, Task, Mesh], BuiltIn::LocalInvocationIndex, Ty::UINT),
        "OUTPUTCONTROLPOINTID" => input(&[TessControl], BuiltIn::InvocationId, Ty::UINT),
        "GSINSTANCEID" => input(&[Geometry], BuiltIn::InvocationId, Ty::UINT),
        "DOMAINLOCATION" => input(&[TessEvaluation], BuiltIn::TessCoord, FLOAT3),
        "TESSFACTOR" => of_patch(BuiltIn::TessLevelOuter, 4),
        "INSIDETESSFACTOR" => of_patch(BuiltIn::TessLevelInner, 2),
        "PRIMITIVEID" if is_of_primitive => Some(uint(BuiltIn::PrimitiveId)),
        "PRIMITIVEID" => {
            input(&[TessControl, TessEvaluation, Geometry, Fragment], BuiltIn::PrimitiveId, Ty::UINT).or(plain)
        }
        "RENDERTARGETARRAYINDEX" if is_last_geometry => Some(uint(BuiltIn::Layer)),
        "RENDERTARGETARRAYINDEX" => input(&[Fragment], BuiltIn::Layer, Ty::UINT).or(plain),
        "VIEWPORTARRAYINDEX" if is_last_geometry => Some(uint(BuiltIn::ViewportIndex)),
        "VIEWPORTARRAYINDEX" => input(&[Fragment], BuiltIn::ViewportIndex, Ty::UINT).or(plain),
        "SHADINGRATE" if is_last_geometry && stage != TessEvaluation => Some(uint(BuiltIn::PrimitiveShadingRateKHR)),
        "SHADINGRATE" => input(&[Fragment], BuiltIn::ShadingRateKHR, Ty::UINT).or(plain),
        "CULLPRIMITIVE" if rate == Rate::Primitive => Some(Meaning::BuiltIn(BuiltIn::CullPrimitiveEXT, Ty::BOOL)),
        "CULLPRIMITIVE" => plain,
        _ => None,
    }
}

/// What `[[vk::builtin("name")]]` means at `point`, or `None` if it cannot stand there.
pub(super) fn vulkan_meaning(name: &str, Point { stage, is_output, .. }: Point) -> Option<Meaning> {
    let (built_in, ty, is_allowed) = match name {
        "PointSize" => (
            BuiltIn::PointSize,
            Ty::FLOAT,
            match stage {
                Vertex | Mesh => is_output,
                _ => matches!(stage, TessControl | TessEvaluation | Geometry),
            },
        ),
        "HelperInvocation" => (BuiltIn::HelperInvocation, Ty::BOOL, stage == Fragment && !is_output),
        "BaseVertex" => (BuiltIn::BaseVertex, Ty::INT, stage == Vertex && !is_output),
        "BaseInstance" => (BuiltIn::BaseInstance, Ty::UINT, stage == Vertex && !is_output),
        "DrawIndex" => (BuiltIn::DrawIndex, Ty::UINT, matches!(stage, Vertex | Task | Mesh) && !is_output),
        "DeviceIndex" => (BuiltIn::DeviceIndex, Ty::UINT, !is_output),
        _ => return None,
    };
    is_allowed.then_some(Meaning::BuiltIn(built_in, ty))
}

/// The execution modes that writing a semantic needs.
pub(super) fn modes_of(name: &str) -> &'static [ExecutionMode] {
    match name {
        "SV_DEPTH" => &[ExecutionMode::DepthReplacing],
        "SV_DEPTHGREATEREQUAL" => &[ExecutionMode::DepthReplacing, ExecutionMode::DepthGreater],
        "SV_DEPTHLESSEQUAL" => &[ExecutionMode::DepthReplacing, ExecutionMode::DepthLess],
        "SV_STENCILREF" => &[ExecutionMode::StencilRefReplacingEXT],
        _ => &[],
    }
}
