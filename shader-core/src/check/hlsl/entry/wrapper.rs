//! The function that is an entry point in SPIR-V.

use spirv::{BuiltIn, ExecutionMode as Mode, Op, Scope, SelectionControl};

use super::parameters::{Declarations, Source};
use super::signature::{NodeId, Varying};
use crate::check::hlsl::Checker;
use crate::check::hlsl::attribute::Attr;
use crate::check::hlsl::declare::{Callable, CallableId, Static, StaticId};
use crate::check::hlsl::ty::Ty;
use crate::check::hlsl::value::{Proxy, Value};
use crate::syntax::{BinaryOp, Name};
use crate::tree::{Body, EntryPoint, ExprId, FunctionId, StmtKind};
use crate::types::TypeId;
use crate::{SpirvVersion, Stage};

/// A function of the source that the pipeline calls.
struct Invocation {
    id: CallableId,
    sources: Vec<Source>,
    result: Option<NodeId>,
    /// Whether its outputs are those of one control point.
    is_per_point: bool,
}

/// The initializers of the statics that an entry point needs.
#[derive(Default)]
struct Initializers {
    body: Body,
    stores: Vec<(StaticId, ExprId)>,
}

impl Checker<'_> {
    pub(super) fn build_entry_point(&mut self, id: CallableId, stage: Stage) {
        let Callable { syntax, attributes, .. } = *self.callable(id);
        let (name, mut declared) = (syntax.name.last.name, Declarations::default());
        self.b.span = name.span;
        if matches!(stage, Stage::Task | Stage::Mesh) || stage.is_ray_tracing() {
            self.expect_spirv(&format!("the {stage} stage"), SpirvVersion::V1_4);
        }
        self.add_modes(stage, attributes, name.span);
        let main = self.invocation(id, stage, &mut declared);
        (declared.is_patch_function, declared.control_points) = (true, main.result);
        let patch = (stage == Stage::TessControl).then(|| self.patch_function(id)).flatten();
        let patch = patch.map(|patch| self.invocation(patch, stage, &mut declared));
        self.declare_leaves();
        for id in self.statics.ids() {
            if self.statics[id].has_effects {
                self.need_static(id);
            }
        }

        // What the functions do with the inputs and with ordered views shapes the wrapper, so it is built again.
        let mut initializers = Initializers::default();
        let mut body = self.wrapper_body(&main, patch.as_ref());
        self.build_reached(&mut initializers);
        if self.entry.has_ordered_views || self.tracks_inputs {
            body = self.wrapper_body(&main, patch.as_ref());
        }
        let function = self.add_function(name, Ty::VOID);
        self.b.module.functions[function].body = body;
        let initializer = self.initializer_function(initializers, name);
        let (modes, workgroup_size) = (std::mem::take(&mut self.entry.modes), self.entry.workgroup_size);
        self.b.module.entry_points.push(EntryPoint {
            name: name.symbol,
            stage,
            function,
            initializer,
            modes,
            workgroup_size,
        });
    }

    fn patch_function(&mut self, hull: CallableId) -> Option<CallableId> {
        let Callable { syntax, attributes, .. } = *self.callable(hull);
        let known = self.required(
            attributes,
            Attr::PatchConstantFunction,
            "patchconstantfunc(\"…\")",
            syntax.name.last.name.span,
        )?;
        let found = self.function_named(known.text);
        if found.is_none() {
            self.error(known.span, format!("there is no function `{}`", self.text(known.text)));
        }
        found
    }

    fn invocation(&mut self, id: CallableId, stage: Stage, declared: &mut Declarations) -> Invocation {
        let Callable { syntax, attributes, result: ty, .. } = *self.callable(id);
        let name = syntax.semantic.unwrap_or(syntax.name.last.name);
        let (varying, point) = (
            Varying { name, ty, modifiers: syntax.result.modifiers, attributes, semantic: syntax.semantic },
            self.output_point(stage, declared),
        );
        let result = match stage {
            _ if ty.is(Ty::VOID) || ty.is_error() => None,
            Stage::Vertex | Stage::TessControl | Stage::TessEvaluation | Stage::Fragment => {
                Some(self.add_varying(varying, point))
            }
            _ => {
                self.error(syntax.result.span, format!("an entry point of the {stage} stage returns `void`"));
                None
            }
        };
        Invocation {
            id,
            sources: self.parameter_sources(id, stage, declared),
            result,
            is_per_point: point.vertices.is_some(),
        }
    }

    fn wrapper_body(&mut self, main: &Invocation, patch: Option<&Invocation>) -> Body {
        let span = self.callable(main.id).syntax.name.last.name.span;
        let (outer, mark) = (self.b.start_body(64), self.b.begin_statements());
        self.b.span = span;
        let is_ordered = self.entry.has_ordered_views && self.add_interlock_mode();
        if is_ordered {
            self.instruction(Op::BeginInvocationInterlockEXT, &[]);
        }
        self.invoke(main);
        if is_ordered {
            self.instruction(Op::EndInvocationInterlockEXT, &[]);
        }
        if let Some(patch) = patch {
            self.instruction(Op::ControlBarrier, &[Scope::Workgroup as u32, Scope::Invocation as u32, 0]);
            let (point, first) = (self.built_in_input(BuiltIn::InvocationId, Ty::UINT), self.b.u32(0));
            let (condition, inner) = (self.b.componentwise(BinaryOp::Equal, point, first), self.b.begin_statements());
            self.invoke(patch);
            let then = self.b.finish_block(inner, span);
            self.b.statement(StmtKind::If { condition, then, otherwise: None, control: SelectionControl::NONE }, span);
        }
        self.b.body.root = Some(self.b.finish_block(mark, span));
        std::mem::replace(&mut self.b.body, outer)
    }

    fn instruction(&mut self, op: Op, numbers: &[u32]) {
        let operands: Vec<ExprId> = numbers.iter().map(|&number| self.b.u32(number)).collect();
        let instruction = self.b.effect(op, TypeId::VOID, &operands);
        self.b.statement(StmtKind::Expr(instruction), self.b.span);
    }

    /// SPIR-V allows one critical section, so it is the whole shader.
    fn add_interlock_mode(&mut self) -> bool {
        if self.entry.stage != Some(Stage::Fragment) {
            self.error(self.b.span, "only a pixel shader can use a `RasterizerOrdered` resource");
            return false;
        }
        let reads = |built_in| self.entry.built_ins.iter().any(|known| known.0 == built_in);
        let mode = match () {
            _ if reads(BuiltIn::SampleId) => Mode::SampleInterlockOrderedEXT,
            _ if reads(BuiltIn::ShadingRateKHR) => Mode::ShadingRateInterlockOrderedEXT,
            _ => Mode::PixelInterlockOrderedEXT,
        };
        self.entry.add_mode(mode, None);
        true
    }

    fn invoke(&mut self, invocation: &Invocation) {
        let (mark, mut arguments) = (self.b.begin(), Vec::new());
        for (position, &source) in invocation.sources.iter().enumerate() {
            arguments.push(self.argument(source, self.callable(invocation.id).parameters[position].ty));
        }
        let result = self.call_callable(invocation.id, None, &arguments);
        let result = self.read(result);
        let (result, mut outputs) = (self.b.share(result), Vec::new());
        outputs.extend(invocation.result.map(|node| (node, result)));
        for (source, argument) in invocation.sources.iter().zip(arguments) {
            if let Source::Varyings { output: Some(node), .. } = *source {
                outputs.push((node, self.read(argument)));
            }
        }
        let point = invocation.is_per_point.then(|| self.built_in_input(BuiltIn::InvocationId, Ty::UINT));
        let point = point.map(|point| self.b.share(point));
        for (node, value) in outputs {
            self.write_varyings(node, point, value);
        }
        let nothing = self.nothing();
        let sequence = self.b.finish(mark, nothing);
        self.b.statement(StmtKind::Expr(sequence), self.b.span);
    }

    fn argument(&mut self, source: Source, ty: Ty) -> Value {
        let span = self.b.span;
        match source {
            Source::Wrong | Source::Varyings { input: None, output: None } => Value::error(span),
            Source::Varyings { input: Some(node), output: None } => {
                let value = self.read_varyings(node, None);
                Value { origin: self.tracks_inputs.then_some(node), ..self.computed(ty, value) }
            }
            Source::Varyings { input, output: Some(_) } => {
                let lowered = self.lower(ty);
                let place = self.b.temporary(lowered);
                if let Some(node) = input {
                    let value = self.read_varyings(node, None);
                    self.store(place, value);
                }
                Value::tree(ty, place, span).writable(true)
            }
            Source::Vertices(node, count) => {
                let all = self.read_all_vertices(node, ty, count);
                self.computed(ty, all)
            }
            Source::Uniform(variable) => self.variable_value(variable, span),
            Source::Stream(number) => self.proxy(ty, Proxy::Stream(number), span),
            Source::MeshOutputs(node) => self.proxy(ty, Proxy::Outputs { node, index: None }, span),
            Source::Shared(storage) => Value::tree(ty, self.interface_variable(ty, storage), span).writable(true),
        }
    }

    /// Builds the functions and the initializers that are needed so far, and those that they need.
    fn build_reached(&mut self, initializers: &mut Initializers) {
        self.build_instances();
        while let Some(id) = self.entry.unbuilt_statics.pop()
            && !self.has_given_up()
        {
            let Static { global, ty, initializer, context, .. } = self.statics[id];
            std::mem::swap(&mut self.b.body, &mut initializers.body);
            let value = self.in_context(context, |checker| checker.initial_value(ty, initializer));
            let (place, value) = (self.b.global(global), self.read(value));
            initializers.stores.push((id, self.b.assign(place, value)));
            std::mem::swap(&mut self.b.body, &mut initializers.body);
            self.build_instances();
        }
    }

    fn initializer_function(
        &mut self,
        Initializers { body, mut stores }: Initializers,
        name: Name,
    ) -> Option<FunctionId> {
        stores.first()?;
        stores.sort_by_key(|store| store.0.index());
        let (outer, mark) = (std::mem::replace(&mut self.b.body, body), self.b.begin_statements());
        for (_, store) in stores {
            self.b.statement(StmtKind::Expr(store), self.b.body.exprs[store].span);
        }
        self.b.body.root = Some(self.b.finish_block(mark, name.span));
        let function = self.add_function(name, Ty::VOID);
        self.b.module.functions[function].body = std::mem::replace(&mut self.b.body, outer);
        Some(function)
    }
}
