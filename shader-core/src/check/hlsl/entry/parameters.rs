//! Where each parameter of an entry point gets its value.

use spirv::{BuiltIn, ExecutionMode as Mode, StorageClass};

use super::semantic::Meaning;
use super::signature::{NodeId, Point, Rate, Varying};
use crate::Stage;
use crate::check::hlsl::Checker;
use crate::check::hlsl::declare::{CallableId, Declared, Parameter, VariableId};
use crate::check::hlsl::ty::{Kind, Object, Ty};
use crate::source::Span;
use crate::syntax::hlsl::{Base, Class, Modifiers};
use crate::types::Length;

#[derive(Clone, Copy)]
pub(super) enum Source {
    Wrong,
    Varyings {
        input: Option<NodeId>,
        output: Option<NodeId>,
    },
    /// An array with the inputs of so many vertices, or in a patch constant function their outputs.
    Vertices(NodeId, u32),
    Uniform(VariableId),
    Stream(u32),
    MeshOutputs(NodeId),
    Shared(StorageClass),
}

/// What the parameters so far have declared.
#[derive(Default)]
pub(super) struct Declarations {
    /// Whether these are the parameters of a patch constant function.
    pub(super) is_patch_function: bool,
    input_patch: Option<(Ty, Source)>,
    pub(super) control_points: Option<NodeId>,
    /// The lengths of a mesh shader's vertices, indices and primitives.
    mesh_arrays: [Option<u32>; 3],
}

const PRIMITIVES: [(Modifiers, Mode, u32); 5] = [
    (Modifiers::POINT, Mode::InputPoints, 1),
    (Modifiers::LINE, Mode::InputLines, 2),
    (Modifiers::TRIANGLE, Mode::Triangles, 3),
    (Modifiers::LINE_ADJACENCY, Mode::InputLinesAdjacency, 4),
    (Modifiers::TRIANGLE_ADJACENCY, Mode::InputTrianglesAdjacency, 6),
];

const MESH_ARRAYS: [(Modifiers, &str); 3] =
    [(Modifiers::VERTICES, "vertices"), (Modifiers::INDICES, "indices"), (Modifiers::PRIMITIVES, "primitives")];

impl Checker<'_> {
    pub(super) fn parameter_sources(
        &mut self,
        id: CallableId,
        stage: Stage,
        declared: &mut Declarations,
    ) -> Vec<Source> {
        let (count, span) = (self.callable(id).parameters.len(), self.callable(id).syntax.name.last.name.span);
        let sources = (0..count).map(|position| self.parameter_source(id, position, stage, declared)).collect();
        match stage {
            Stage::Mesh => self.add_mesh_sizes(declared.mesh_arrays, span),
            Stage::Geometry => self.complete_geometry_modes(span),
            _ => {}
        }
        sources
    }

    fn wrong_source(&mut self, span: Span, message: impl Into<String>) -> Source {
        self.error(span, message);
        Source::Wrong
    }

    fn parameter_source(
        &mut self,
        id: CallableId,
        position: usize,
        stage: Stage,
        declared: &mut Declarations,
    ) -> Source {
        let (parameter, syntax) =
            (self.callable(id).parameters[position], &self.callable(id).syntax.parameters[position].declarator);
        let (Parameter { ty, modifiers, attributes }, name) = (parameter, syntax.name.last.name);
        let varying = Varying { name, ty, modifiers, attributes, semantic: syntax.annotations.semantic };
        let mesh_array = MESH_ARRAYS.iter().position(|array| modifiers.has(array.0));
        match (self.object(ty), stage) {
            _ if ty.is_error() => Source::Wrong,
            _ if modifiers.has(Modifiers::UNIFORM) || self.contents(ty).has_resources => {
                let declared = Declared { name, ty, modifiers, attributes, syntax };
                self.uniform_variable(declared).map_or(Source::Wrong, Source::Uniform)
            }
            _ if stage.is_ray_tracing() => self.ray_source(varying, position, stage),
            (Some(object), Stage::Geometry) if object.is_stream() => self.stream_source(varying, object, id),
            (
                Some(object @ Object { class: Class::InputPatch | Class::OutputPatch, .. }),
                Stage::TessControl | Stage::TessEvaluation,
            ) => self.patch_source(varying, object, stage, declared),
            (_, Stage::Geometry) if PRIMITIVES.iter().any(|primitive| modifiers.has(primitive.0)) => {
                self.primitive_source(varying)
            }
            (_, Stage::Mesh) if modifiers.has(Modifiers::PAYLOAD) => match parameter.is_output() {
                true => self.wrong_source(syntax.span, "a mesh shader can only read its payload"),
                false => self.shared_source(varying, StorageClass::TaskPayloadWorkgroupEXT),
            },
            (_, Stage::Mesh) if mesh_array.is_some() && !parameter.is_output() => self.wrong_source(
                syntax.span,
                "the vertices, indices and primitives of a mesh shader are `out` parameters",
            ),
            (_, Stage::Mesh) if mesh_array.is_some() => self.mesh_source(varying, mesh_array.unwrap_or(0), declared),
            (_, Stage::Mesh | Stage::Geometry) if parameter.is_output() => {
                self.wrong_source(syntax.span, format!("a {stage} shader cannot have this kind of output"))
            }
            _ => {
                let (input, output) = (input_point(stage), self.output_point(stage, declared));
                let input = parameter.is_input().then(|| self.add_varying(varying, input));
                Source::Varyings { input, output: parameter.is_output().then(|| self.add_varying(varying, output)) }
            }
        }
    }

    /// Where the result and the `out` parameters go.
    pub(super) fn output_point(&self, stage: Stage, declared: &Declarations) -> Point {
        let point = Point::new(stage, true);
        match stage {
            Stage::TessControl if declared.is_patch_function => Point { rate: Rate::Patch, ..point },
            Stage::TessControl => Point { vertices: self.mode_operand(Mode::OutputVertices).or(Some(1)), ..point },
            _ => point,
        }
    }

    fn shared_source(&mut self, Varying { name, ty, .. }: Varying, storage: StorageClass) -> Source {
        match self.contents(ty).is_data() && self.packed_extent(ty).is_some() {
            true => Source::Shared(storage),
            false => self.wrong_source(
                name.span,
                format!("a `{}` cannot be handed from one shader to another", self.describe(ty)),
            ),
        }
    }

    fn ray_source(&mut self, varying: Varying, position: usize, stage: Stage) -> Source {
        let storage = match (stage, position) {
            (Stage::AnyHit | Stage::ClosestHit | Stage::Miss, 0) => StorageClass::IncomingRayPayloadKHR,
            (Stage::Callable, 0) => StorageClass::IncomingCallableDataKHR,
            (Stage::AnyHit | Stage::ClosestHit, 1) if !varying.modifiers.has(Modifiers::OUT) => {
                StorageClass::HitAttributeKHR
            }
            _ => return self.wrong_source(varying.name.span, format!("the {stage} stage has no such parameter")),
        };
        self.shared_source(varying, storage)
    }

    fn patch_source(&mut self, varying: Varying, patch: Object, stage: Stage, declared: &mut Declarations) -> Source {
        if patch.class == Class::OutputPatch && stage == Stage::TessControl {
            let count = self.mode_operand(Mode::OutputVertices);
            return match declared
                .control_points
                .filter(|&node| self.nodes[node].ty == patch.element && count == Some(patch.number))
            {
                Some(node) => Source::Vertices(node, patch.number),
                None => self.wrong_source(
                    varying.name.span,
                    "an `OutputPatch` must have what the hull shader returns for each control point",
                ),
            };
        }
        match declared.input_patch {
            Some((ty, source)) if ty == varying.ty => source,
            Some(_) => self.wrong_source(varying.name.span, "this shader already has an input patch of another type"),
            None => {
                let point = Point { vertices: Some(patch.number), ..Point::new(stage, false) };
                let source =
                    Source::Vertices(self.add_varying(Varying { ty: patch.element, ..varying }, point), patch.number);
                declared.input_patch.insert((varying.ty, source)).1
            }
        }
    }

    fn primitive_source(&mut self, varying: Varying) -> Source {
        let Some(&(_, mode, count)) = PRIMITIVES.iter().find(|primitive| varying.modifiers.has(primitive.0)) else {
            return Source::Wrong;
        };
        if PRIMITIVES.iter().any(|other| other.1 != mode && self.has_mode(other.1)) {
            return self.wrong_source(varying.name.span, "a geometry shader takes only one kind of primitive");
        }
        self.entry.add_mode(mode, None);
        match self.kind(varying.ty) {
            Kind::Array(ty, length) if length == Length::Fixed(count) => {
                let point = Point { vertices: Some(count), ..Point::new(Stage::Geometry, false) };
                Source::Vertices(self.add_varying(Varying { ty, ..varying }, point), count)
            }
            _ => self.wrong_source(
                varying.name.span,
                format!("this primitive is an array of {count}, found `{}`", self.describe(varying.ty)),
            ),
        }
    }

    fn stream_source(&mut self, varying: Varying, stream: Object, id: CallableId) -> Source {
        let streams = self
            .callable(id)
            .parameters
            .iter()
            .filter(|one| self.object(one.ty).is_some_and(Object::is_stream))
            .count();
        let mode = match stream.class {
            Class::PointStream if streams <= 4 => Mode::OutputPoints,
            _ if streams > 1 => {
                return self
                    .wrong_source(varying.name.span, "a geometry shader has one stream, or up to four of points");
            }
            Class::LineStream => Mode::OutputLineStrip,
            _ => Mode::OutputTriangleStrip,
        };
        self.entry.add_mode(mode, None);
        let number = self.entry.streams.len();
        let point = Point { stream: (streams > 1).then_some(number as u8), ..Point::new(Stage::Geometry, true) };
        let node = self.add_varying(Varying { ty: stream.element, ..varying }, point);
        self.entry.streams.push(node);
        Source::Stream(number as u32)
    }

    fn complete_geometry_modes(&mut self, span: Span) {
        if !PRIMITIVES.iter().any(|primitive| self.has_mode(primitive.1)) {
            self.error(span, "a geometry shader needs a primitive as its input")
                .help("add a parameter such as `triangle Vertex v[3]`");
        }
        if self.entry.streams.is_empty() {
            self.entry.add_mode(Mode::OutputPoints, None);
        }
    }

    fn mesh_source(&mut self, varying: Varying, array: usize, declared: &mut Declarations) -> Source {
        let (span, word) = (varying.name.span, MESH_ARRAYS[array].1);
        let Kind::Array(ty, Length::Fixed(count)) = self.kind(varying.ty) else {
            return self.wrong_source(span, format!("`{word}` needs an array, found `{}`", self.describe(varying.ty)));
        };
        if declared.mesh_arrays[array].replace(count).is_some() {
            return self.wrong_source(span, format!("a mesh shader has only one parameter with `{word}`"));
        }
        let rate = if array == 0 { Rate::Vertex } else { Rate::Primitive };
        let (varying, point) =
            (Varying { ty, ..varying }, Point { rate, vertices: Some(count), ..Point::new(Stage::Mesh, true) });
        if !varying.modifiers.has(Modifiers::INDICES) {
            return Source::MeshOutputs(self.add_varying(varying, point));
        }
        let (built_in, size) = match () {
            _ if self.has_mode(Mode::OutputPoints) => (BuiltIn::PrimitivePointIndicesEXT, 1),
            _ if self.has_mode(Mode::OutputLinesEXT) => (BuiltIn::PrimitiveLineIndicesEXT, 2),
            _ => (BuiltIn::PrimitiveTriangleIndicesEXT, 3),
        };
        let stored = Ty::sized(Base::Uint, size);
        match ty.numeric().is_some_and(|shape| shape.count() == size && shape.base.is_integer()) {
            true => Source::MeshOutputs(self.add_built_in_varying(varying, point, Meaning::BuiltIn(built_in, stored))),
            false => self.wrong_source(
                span,
                format!("the indices of this topology are `{}`, found `{}`", self.describe(stored), self.describe(ty)),
            ),
        }
    }

    fn add_mesh_sizes(&mut self, lengths: [Option<u32>; 3], span: Span) {
        match lengths {
            [Some(_), Some(indices), Some(primitives)] if indices != primitives => {
                self.error(
                    span,
                    format!("this mesh shader has indices for {indices} primitives, but attributes for {primitives}"),
                );
            }
            [Some(vertices), Some(indices), _] => {
                self.entry.add_mode(Mode::OutputVertices, Some(vertices));
                self.entry.add_mode(Mode::OutputPrimitivesEXT, Some(indices));
            }
            _ => _ = self.error(span, "a mesh shader needs arrays with `out vertices` and `out indices` as parameters"),
        }
    }
}

fn input_point(stage: Stage) -> Point {
    let rate = if stage == Stage::TessEvaluation { Rate::Patch } else { Rate::Vertex };
    Point { rate, ..Point::new(stage, false) }
}
