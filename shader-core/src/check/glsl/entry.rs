//! What is settled at the end of a shader: its entry point, with all its modes.

use spirv::{BuiltIn, Capability, ExecutionMode, FunctionControl, SourceLanguage};

use super::{Checker, Entity};
use crate::Stage;
use crate::check::{call_graph, precise};
use crate::dialect::Feature;
use crate::source::Span;
use crate::symbol::Symbol;
use crate::tree::{EntryPoint, Function, FunctionId, Module};
use crate::types::{Traits, TypeId};

impl Checker<'_> {
    pub(super) fn finish(mut self) -> Module {
        self.check_stage_exists();
        self.drop_ignored_write_only();
        self.size_open_globals();
        self.spread_feedback_strides();
        self.choose_precursors();
        let initializer = self.initializer_function();
        self.mark_depth_textures();
        let name = self.session.names.intern(self.options.entry.as_deref().unwrap_or("main"));
        if let Some(function) = self.entry_function(name) {
            self.complete_modes(self.b.module.functions[function].span);
            let workgroup_size = self.stage.has_workgroups().then(|| self.final_workgroup_size());
            let mut modes = self.modes.take();
            let spelled_out = &self.b.module.foreign.execution_modes;
            modes.retain(|mode| !spelled_out.iter().any(|spelled| spelled.0 == mode.0 as u32));
            let entry = EntryPoint { name, stage: self.stage, function, initializer, modes, workgroup_size };
            self.b.module.entry_points.push(entry);
        }
        let language = if self.is_es() { SourceLanguage::ESSL } else { SourceLanguage::GLSL };
        let mut module = self.b.module;
        module.source_language = Some((language, self.dialect.version.number.into()));
        if self.calls_ahead {
            call_graph::check_all_calls(self.session, &module);
        } else {
            call_graph::check_calls(self.session, &module);
        }
        if self.defaults.has_precise {
            precise::propagate(&mut module, precise::Calls::Opaque);
        }
        module
    }

    fn check_stage_exists(&mut self) {
        let feature = match self.stage {
            Stage::Vertex | Stage::Fragment => return,
            Stage::TessControl | Stage::TessEvaluation => Feature::Tessellation,
            Stage::Geometry => Feature::Geometry,
            Stage::Compute => Feature::Compute,
            Stage::Task | Stage::Mesh => Feature::Mesh,
            // One that uses nothing of the extension need not name it.
            _ => return,
        };
        if !self.has(feature) {
            self.report_not_enabled(feature, self.source.version.1, &format!("the {} stage", self.stage));
        }
    }

    /// An application may enable only the Vulkan extension that matches the one which its shader names.
    fn choose_precursors(&mut self) {
        use {Capability::*, Feature::*};
        const PAIRS: &[(Feature, Feature, Capability)] = &[
            (RayTracingNv, RayTracing, RayTracingKHR),
            (BarycentricNv, Barycentric, FragmentBarycentricKHR),
            (ViewportMask, LayerFromVertex, ShaderViewportIndexLayerEXT),
            (ShadingRateImage, FragmentDensity, FragmentDensityEXT),
            (ComputeDerivativesNv, ComputeDerivatives, ComputeDerivativeGroupQuadsKHR),
            (ComputeDerivativesNv, ComputeDerivatives, ComputeDerivativeGroupLinearKHR),
        ];
        for &(precursor, standard, capability) in PAIRS {
            if self.has(precursor) && !self.has(standard) {
                self.b.module.foreign.precursors.push(capability);
            }
        }
    }

    /// The function that runs the statements which stand outside any other.
    fn initializer_function(&mut self) -> Option<FunctionId> {
        if self.b.begin_statements() == 0 {
            return None;
        }
        self.b.body.root = Some(self.b.finish_block(0, Span::NONE));
        Some(self.b.module.functions.push(Function {
            name: Symbol::EMPTY,
            span: Span::NONE,
            result: TypeId::VOID,
            result_traits: Traits::NONE,
            parameters: Vec::new(),
            control: FunctionControl::NONE,
            body: std::mem::take(&mut self.b.body),
            used: false,
        }))
    }

    /// The function called `name`, or else `main`, which then goes by that name as it does with glslc.
    fn entry_function(&mut self, name: Symbol) -> Option<FunctionId> {
        let main = self.session.names.intern("main");
        for candidate in [name, main] {
            let Some(Entity::Functions(set)) = self.lookup(candidate) else { continue };
            let functions = &self.b.module.functions;
            let is_entry = |function: &Function| {
                function.parameters.is_empty() && function.result == TypeId::VOID && function.body.root.is_some()
            };
            if let Some(overload) = self.overloads[set].iter().find(|overload| is_entry(&functions[overload.function]))
            {
                return Some(overload.function);
            }
        }
        // A syntax error may have swallowed it.
        if self.session.reports.error_count() == 0 {
            let name = self.session.names.text(name);
            let report = self.session.reports.error(self.source.version.1, "this shader has no entry point");
            report.help(format!("define `void {name}() {{ … }}`"));
        }
        None
    }

    /// Adds the modes that go without saying, and reports those that must be said.
    fn complete_modes(&mut self, span: Span) {
        use ExecutionMode::*;
        match self.stage {
            Stage::Fragment => {
                self.modes.imply(if self.options.target.is_vulkan() { OriginUpperLeft } else { OriginLowerLeft }, None);
                if self.names_built_in(BuiltIn::FragDepth) {
                    self.modes.imply(DepthReplacing, None);
                }
                if self.names_built_in(BuiltIn::FragStencilRefEXT) {
                    self.modes.imply(StencilRefReplacingEXT, None);
                }
                if self.modes.has(PostDepthCoverage) && self.has(Feature::ImpliedEarlyTests) {
                    self.modes.imply(EarlyFragmentTests, None);
                } else if self.modes.has(PostDepthCoverage) {
                    self.require_mode(EarlyFragmentTests, span, "layout(early_fragment_tests) in;");
                }
                if self.modes.has(EarlyAndLateFragmentTestsAMD) {
                    self.check_late_tests(span);
                }
                if self.modes.uses_interlock {
                    self.modes.imply(PixelInterlockOrderedEXT, None);
                }
            }
            Stage::TessControl => self.require_mode(OutputVertices, span, "layout(vertices = 3) out;"),
            Stage::TessEvaluation => {
                self.require_mode(Triangles, span, "layout(triangles) in;");
                self.modes.imply(SpacingEqual, None);
                self.modes.imply(VertexOrderCcw, None);
            }
            Stage::Geometry => {
                self.require_mode(Triangles, span, "layout(triangles) in;");
                self.require_mode(OutputTriangleStrip, span, "layout(triangle_strip) out;");
                self.require_mode(OutputVertices, span, "layout(max_vertices = 3) out;");
                self.modes.imply(Invocations, Some(1));
            }
            Stage::Mesh => {
                self.require_mode(OutputTrianglesEXT, span, "layout(triangles) out;");
                self.require_mode(OutputVertices, span, "layout(max_vertices = 64) out;");
                self.require_mode(OutputPrimitivesEXT, span, "layout(max_primitives = 126) out;");
                self.check_primitive_indices();
            }
            _ => {}
        }
    }

    /// Tests can run both early and late only if the shader says which way it changes what they compare.
    fn check_late_tests(&mut self, span: Span) {
        use ExecutionMode::*;
        if self.modes.has(DepthReplacing) {
            self.require_mode(DepthUnchanged, span, "layout(depth_less) out float gl_FragDepth;");
        }
        if self.modes.has(StencilRefReplacingEXT) && self.modes.alternative_to(StencilRefUnchangedBackAMD).is_none() {
            let example = "layout(stencil_ref_less_front_amd) out int gl_FragStencilRefARB;";
            self.require_mode(StencilRefUnchangedFrontAMD, span, example);
        }
    }

    fn check_primitive_indices(&mut self) {
        let Some((mode, _, declared)) = self.modes.alternative_to(ExecutionMode::OutputPoints) else { return };
        for global in self.b.module.globals.items() {
            let needed = match global.qualifiers.built_in {
                Some(BuiltIn::PrimitivePointIndicesEXT) => ExecutionMode::OutputPoints,
                Some(BuiltIn::PrimitiveLineIndicesEXT) => ExecutionMode::OutputLinesEXT,
                Some(BuiltIn::PrimitiveTriangleIndicesEXT) => ExecutionMode::OutputTrianglesEXT,
                _ => continue,
            };
            if needed != mode {
                let message = format!("`{}` is for another kind of primitive", self.session.names.text(global.name));
                self.session.reports.error(global.span, message).label(declared, "this shader makes these");
            }
        }
    }

    /// Reports if neither `mode` nor an alternative to it is set.
    fn require_mode(&mut self, mode: ExecutionMode, span: Span, example: &str) {
        if self.modes.alternative_to(mode).is_none() && self.b.module.foreign.execution_modes.is_empty() {
            let message = format!("this {} shader lacks a declaration like `{example}`", self.stage);
            self.error(span, message);
        }
    }

    fn names_built_in(&self, built_in: BuiltIn) -> bool {
        let globals = self.b.module.globals.items().iter();
        globals
            .zip(&self.global_facts)
            .any(|(global, facts)| facts.named && global.qualifiers.built_in == Some(built_in))
    }
}
