//! The execution modes that an entry point's attributes give.

use spirv::ExecutionMode as Mode;

use crate::Stage;
use crate::check::hlsl::Checker;
use crate::check::hlsl::attribute::{Attr, Attributes, Known};
use crate::source::Span;
use crate::types::{Scalar, TypeId};

type Choices = &'static [(&'static str, Option<Mode>)];

const DOMAINS: Choices =
    &[("tri", Some(Mode::Triangles)), ("quad", Some(Mode::Quads)), ("isoline", Some(Mode::Isolines))];
const SPACINGS: Choices = &[
    ("integer", Some(Mode::SpacingEqual)),
    ("fractional_even", Some(Mode::SpacingFractionalEven)),
    ("fractional_odd", Some(Mode::SpacingFractionalOdd)),
];
const TESSELLATED: Choices = &[
    ("point", Some(Mode::PointMode)),
    ("line", None),
    ("triangle_cw", Some(Mode::VertexOrderCw)),
    ("triangle_ccw", Some(Mode::VertexOrderCcw)),
];
const MESH_PRIMITIVES: Choices = &[
    ("point", Some(Mode::OutputPoints)),
    ("line", Some(Mode::OutputLinesEXT)),
    ("triangle", Some(Mode::OutputTrianglesEXT)),
];

impl Checker<'_> {
    /// `span` is the name of the entry point.
    pub(super) fn add_modes(&mut self, stage: Stage, attributes: Attributes, span: Span) {
        match stage {
            Stage::Fragment => self.add_pixel_modes(attributes),
            Stage::TessControl | Stage::TessEvaluation => {
                for (attr, choices) in
                    [(Attr::Domain, DOMAINS), (Attr::Partitioning, SPACINGS), (Attr::OutputTopology, TESSELLATED)]
                {
                    if let Some(known) = self.attribute(attributes, attr) {
                        self.add_chosen_mode(known, choices);
                    }
                }
                if stage == Stage::TessEvaluation {
                    self.required(attributes, Attr::Domain, "domain(\"…\")", span);
                } else if let Some(known) =
                    self.required(attributes, Attr::OutputControlPoints, "outputcontrolpoints(…)", span)
                {
                    if known.number > 32 {
                        self.error(known.span, "a patch has at most 32 control points");
                    }
                    self.entry.add_mode(Mode::OutputVertices, Some(known.number.clamp(1, 32)));
                }
            }
            Stage::Geometry => {
                let count = self
                    .required(attributes, Attr::MaxVertexCount, "maxvertexcount(…)", span)
                    .map(|known| known.number);
                self.entry.add_mode(Mode::OutputVertices, Some(count.unwrap_or(0).max(1)));
                self.entry.add_mode(
                    Mode::Invocations,
                    Some(self.attribute_number(attributes, Attr::Instance).unwrap_or(0).max(1)),
                );
            }
            Stage::Mesh => {
                if let Some(known) = self.required(attributes, Attr::OutputTopology, "outputtopology(\"…\")", span) {
                    self.add_chosen_mode(known, MESH_PRIMITIVES);
                }
            }
            _ => {}
        }
        if stage.has_workgroups() {
            let size = self.attribute(attributes, Attr::NumThreads).and_then(|known| known.size);
            self.entry.workgroup_size = Some(size.unwrap_or_else(|| {
                self.warning(span, "this entry point has no `[numthreads(…)]`, so each group has one thread");
                let one = self.b.module.constants.u32(1);
                self.b.module.constants.splat(TypeId::vector(Scalar::U32, 3), one)
            }));
        }
    }

    fn add_pixel_modes(&mut self, attributes: Attributes) {
        self.entry.add_mode(Mode::OriginUpperLeft, None);
        for position in 0..attributes.len() {
            match self.attributes[attributes.at(position)].attr {
                Attr::EarlyDepthStencil => self.entry.add_mode(Mode::EarlyFragmentTests, None),
                Attr::PixelMode(mode) => self.entry.add_mode(mode, None),
                Attr::HelperLanes => self.entry.includes_helper_lanes = true,
                _ => {}
            }
        }
    }

    pub(super) fn required(&mut self, attributes: Attributes, attr: Attr, written: &str, span: Span) -> Option<Known> {
        let known = self.attribute(attributes, attr);
        if known.is_none() {
            self.error(span, format!("this entry point needs `[{written}]`"));
        }
        known
    }

    fn add_chosen_mode(&mut self, known: Known, choices: Choices) {
        match choices.iter().find(|choice| choice.0.eq_ignore_ascii_case(self.text(known.text))) {
            Some(&(_, Some(mode))) => self.entry.add_mode(mode, None),
            Some((_, None)) => {}
            None => {
                let names: Vec<String> = choices.iter().map(|choice| format!("`{}`", choice.0)).collect();
                self.error(
                    known.span,
                    format!("Vulkan has {} here, found `{}`", names.join(", "), self.text(known.text)),
                );
            }
        }
    }

    pub(super) fn mode_operand(&self, mode: Mode) -> Option<u32> {
        self.entry.modes.iter().find(|known| known.0 == mode)?.1
    }

    pub(crate) fn has_mode(&self, mode: Mode) -> bool {
        self.entry.modes.iter().any(|known| known.0 == mode)
    }
}
