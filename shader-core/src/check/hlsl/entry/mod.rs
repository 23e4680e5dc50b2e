//! Entry points: each is a function that reads the stage's inputs, calls the source's function and writes the outputs.

mod evaluate;
mod mesh_parts;
mod modes;
mod parameters;
mod semantic;
mod signature;
mod transfer;
mod variables;
mod wrapper;

pub(super) use signature::{Node, NodeId};

use spirv::{BuiltIn, ExecutionMode, StorageClass};

use super::Checker;
use super::attribute::Attr;
use super::declare::{CallableId, Instances, StaticId};
use super::ty::Ty;
use crate::Stage;
use crate::arena::Id;
use crate::diagnostics::nearest;
use crate::source::Span;
use crate::symbol::Symbol;
use crate::tree::GlobalId;
use crate::types::ConstId;

/// The entry point that is being built.
#[derive(Default)]
pub(super) struct Entry {
    /// `None` in code that is only checked, which adds nothing to the module.
    pub(super) stage: Option<Stage>,
    pub(super) instances: Instances,
    pub(super) workgroup_size: Option<ConstId>,
    pub(super) streams: Vec<NodeId>,
    pub(super) has_ordered_views: bool,
    pub(super) includes_helper_lanes: bool,
    pub(super) is_one_of_several: bool,
    modes: Vec<(ExecutionMode, Option<u32>)>,
    built_ins: Vec<(BuiltIn, StorageClass, GlobalId)>,
    /// The payloads and the attributes that it shares with other shaders.
    shared: Vec<(Ty, GlobalId)>,
    /// The inputs and outputs that have no variable yet.
    leaves: Vec<NodeId>,
    /// For each static, whether its initializer must run; and those of them that are not yet built.
    needed_statics: Vec<bool>,
    unbuilt_statics: Vec<StaticId>,
}

impl Entry {
    pub(super) fn add_mode(&mut self, mode: ExecutionMode, operand: Option<u32>) {
        if self.modes.iter().all(|known| known.0 != mode) {
            self.modes.push((mode, operand));
        }
    }

    pub(super) fn mode_count(&self) -> usize {
        self.modes.len()
    }

    /// For a mode such as `DenormPreserve`, which comes once for each width.
    pub(super) fn add_repeatable_mode(&mut self, mode: ExecutionMode, operand: u32) {
        if !self.modes.contains(&(mode, Some(operand))) {
            self.modes.push((mode, Some(operand)));
        }
    }
}

const STAGE_NAMES: [(&str, Stage); 14] = [
    ("vertex", Stage::Vertex),
    ("hull", Stage::TessControl),
    ("domain", Stage::TessEvaluation),
    ("geometry", Stage::Geometry),
    ("amplification", Stage::Task),
    ("mesh", Stage::Mesh),
    ("pixel", Stage::Fragment),
    ("compute", Stage::Compute),
    ("raygeneration", Stage::RayGeneration),
    ("intersection", Stage::Intersection),
    ("anyhit", Stage::AnyHit),
    ("closesthit", Stage::ClosestHit),
    ("miss", Stage::Miss),
    ("callable", Stage::Callable),
];

impl Checker<'_> {
    /// Builds the entry points. `implied` is the stage that an option, a pragma or the file's name gives.
    pub(super) fn build_entry_points(&mut self, implied: Option<Stage>, errors_before: usize) {
        let entry_points = self.find_entry_points(implied, errors_before);
        for &(id, stage) in &entry_points {
            self.entry = Entry {
                stage: Some(stage),
                is_one_of_several: entry_points.len() > 1,
                needed_statics: vec![false; self.statics.len()],
                ..Entry::default()
            };
            self.build_entry_point(id, stage);
        }
        self.entry = Entry::default();
    }

    /// The functions that could be entry points.
    fn defined_functions(&self) -> impl DoubleEndedIterator<Item = CallableId> {
        (0..self.callables.len()).map(Id::new).filter(|&id| {
            let callable = self.callable(id);
            callable.syntax.body.is_some() && callable.template.is_none() && callable.owner.is_none()
        })
    }

    /// The last such function of this name.
    fn function_named(&self, name: Symbol) -> Option<CallableId> {
        self.defined_functions().rfind(|&id| self.callable(id).syntax.name.last.name.symbol == name)
    }

    fn find_entry_points(&mut self, implied: Option<Stage>, errors_before: usize) -> Vec<(CallableId, Stage)> {
        let functions: Vec<CallableId> = self.defined_functions().collect();
        let mut marked: Vec<(CallableId, Stage)> =
            functions.into_iter().filter_map(|id| Some((id, self.marked_stage(id)?))).collect();
        let name = self.options.entry.as_deref().unwrap_or("main");
        let named = self.session.names.find(name).and_then(|name| self.function_named(name));
        let own = marked.iter().find(|known| Some(known.0) == named).map(|known| known.1);
        if self.options.entry.is_none() && (named.is_none() || implied.is_none()) {
            marked.retain(|known| implied.is_none_or(|stage| stage == known.1));
            if !marked.is_empty() {
                return marked;
            }
        }
        let Some(id) = named else {
            // The error may be why it is missing.
            if self.session.reports.error_count() == errors_before && !self.has_given_up() {
                self.report_missing_entry_point(name);
            }
            return Vec::new();
        };
        let has_size = self.attribute(self.callable(id).attributes, Attr::NumThreads).is_some();
        let stage = self.options.stage.or(own).or(implied).or(has_size.then_some(Stage::Compute));
        if stage.is_none() {
            self.error(self.callable(id).syntax.name.last.name.span, format!("cannot tell which stage `{name}` is for"))
                .help("write `[shader(\"pixel\")]` before it, name the file like `a.frag.hlsl`, or give the stage as an option");
        }
        stage.map(|stage| (id, stage)).into_iter().collect()
    }

    fn marked_stage(&mut self, id: CallableId) -> Option<Stage> {
        let known = self.attribute(self.callable(id).attributes, Attr::Shader)?;
        let stage = STAGE_NAMES.iter().find(|row| row.0 == self.text(known.text));
        if stage.is_none() {
            let names: Vec<&str> = STAGE_NAMES.iter().map(|row| row.0).collect();
            self.error(known.span, format!("`{}` is not a supported stage", self.text(known.text)))
                .note(format!("the stages are {}", names.join(", ")));
        }
        Some(stage?.1)
    }

    fn report_missing_entry_point(&mut self, name: &str) {
        let names = self.defined_functions().map(|id| self.text(self.callable(id).syntax.name.last.name.symbol));
        let is_likely = |&id: &CallableId| {
            let callable = self.callable(id);
            let mut parameters = callable.syntax.parameters.iter();
            callable.syntax.semantic.is_some()
                || parameters.any(|parameter| parameter.declarator.annotations.semantic.is_some())
                || self.attribute(callable.attributes, Attr::NumThreads).is_some()
        };
        let likely = self.defined_functions().filter(is_likely).take(8);
        let likely: Vec<String> =
            likely.map(|id| format!("`{}`", self.text(self.callable(id).syntax.name.last.name.symbol))).collect();
        let help = match nearest(name, names) {
            Some(near) => format!("did you mean `{near}`?"),
            None => "name it with the option `entry` (`-fentry-point`), or mark it with `[shader(\"…\")]`".to_owned(),
        };
        let report = self.error(Span::NONE, format!("there is no entry point `{name}`")).help(help);
        if !likely.is_empty() {
            report.note(format!("these look like entry points: {}", likely.join(", ")));
        }
    }

    /// Notes that the entry point reaches a global whose initializer is not a constant.
    pub(super) fn need_static(&mut self, id: StaticId) {
        if self.entry.stage.is_none() {
            return;
        }
        // Templates make statics as they are instantiated.
        self.entry.needed_statics.resize(self.statics.len(), false);
        if !std::mem::replace(&mut self.entry.needed_statics[id.index()], true) {
            self.entry.unbuilt_statics.push(id);
        }
    }
}
