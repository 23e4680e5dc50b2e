//! Entry points, with their interfaces and execution modes.

use spirv::{BuiltIn, Decoration, ExecutionMode, ExecutionModel, Op, StorageClass};

use super::heap::is_in_heap;
use super::{Emitter, Word, limits};
use crate::ir::FunctionId;
use crate::types::{ConstId, ConstantKind, ForeignOperand};
use crate::{SpirvVersion, Stage, Target, fold};

fn execution_model(stage: Stage) -> ExecutionModel {
    match stage {
        Stage::Vertex => ExecutionModel::Vertex,
        Stage::TessControl => ExecutionModel::TessellationControl,
        Stage::TessEvaluation => ExecutionModel::TessellationEvaluation,
        Stage::Geometry => ExecutionModel::Geometry,
        Stage::Task => ExecutionModel::TaskEXT,
        Stage::Mesh => ExecutionModel::MeshEXT,
        Stage::Fragment => ExecutionModel::Fragment,
        Stage::Compute => ExecutionModel::GLCompute,
        Stage::RayGeneration => ExecutionModel::RayGenerationKHR,
        Stage::Intersection => ExecutionModel::IntersectionKHR,
        Stage::AnyHit => ExecutionModel::AnyHitKHR,
        Stage::ClosestHit => ExecutionModel::ClosestHitKHR,
        Stage::Miss => ExecutionModel::MissKHR,
        Stage::Callable => ExecutionModel::CallableKHR,
    }
}

impl Emitter<'_> {
    pub(super) fn entry_points(&mut self) {
        for position in 0..self.module.entry_points.len() {
            let entry = &self.module.entry_points[position];
            let (name, stage, function, size) = (entry.name, entry.stage, entry.function, entry.workgroup_size);
            let id = self.function_id(function);
            self.span = self.functions[function].span;
            self.require_for_stage(stage);
            let start = self.entries.begin(Op::EntryPoint as u32, &[execution_model(stage) as u32, id]);
            self.entries.push_text(self.session.names.bytes(name));
            self.list_interface(position as u32, function);
            let length = self.entries.end(start);
            self.check(length, &limits::INSTRUCTION_WORDS);

            for (mode, operand) in std::mem::take(&mut self.module.entry_points[position].modes) {
                self.require_for_mode(mode);
                self.modes.put_list(Op::ExecutionMode as u32, &[id, mode as u32], operand.as_slice());
            }
            if let Some(size) = size {
                self.workgroup_size(id, size);
            }
            self.foreign_modes(id);
            self.describe_entry_point(&self.functions[function]);
        }
        if self.keeps_names {
            self.name_constants();
        }
    }

    fn list_interface(&mut self, entry: u32, function: FunctionId) {
        let (mut is_used, mut is_reached) = (vec![false; self.variables.len()], vec![false; self.uses.len()]);
        let mut pending = vec![function];
        while let Some(function) = pending.pop() {
            if !std::mem::replace(&mut is_reached[function.index()], true) {
                let uses = &self.uses[function.index()];
                pending.extend_from_slice(&uses.callees);
                uses.globals.iter().for_each(|global| is_used[global.index()] = true);
            }
        }
        let (start, lists_all) = (self.entries.len, self.version >= SpirvVersion::V1_4);
        for (position, global) in self.module.globals.items().iter().enumerate() {
            let variable = self.variables.as_slice()[position];
            let belongs =
                is_used.as_slice()[position] || variable.is_listed && global.entry_point.unwrap_or(entry) == entry;
            // Many globals may stand for one heap.
            let is_repeat = is_in_heap(global) && self.entries.words[start..self.entries.len].contains(&variable.id);
            if belongs
                && !is_repeat
                && (lists_all || matches!(global.storage, StorageClass::Input | StorageClass::Output))
            {
                self.entries.push(variable.id);
            }
        }
    }

    /// A specialized size is the `WorkgroupSize` built-in where possible, as `LocalSizeId` needs a device feature.
    fn workgroup_size(&mut self, entry: Word, size: ConstId) {
        if self.module.constants[size].specialized {
            let is_alone = self.module.entry_points.iter().filter(|entry| entry.workgroup_size.is_some()).count() == 1;
            let has_size_ids = matches!(self.options.target, Target::Vulkan1_3 | Target::Vulkan1_4)
                && self.version >= SpirvVersion::V1_2;
            match self.module.constants[size].kind {
                _ if is_alone => {
                    let id = self.constant_id(size);
                    self.decorate_with(id, Decoration::BuiltIn, BuiltIn::WorkgroupSize as u32);
                }
                ConstantKind::Composite(axes) if has_size_ids => {
                    let [x, y, z] = [0, 1, 2].map(|axis| self.constant_id(self.module.constants[axes][axis]));
                    return self.modes.put(Op::ExecutionModeId, &[entry, ExecutionMode::LocalSizeId as u32, x, y, z]);
                }
                _ => {
                    let message =
                        "with several entry points, a specialized workgroup size needs the target `vulkan1.3`";
                    self.session.reports.error(self.span, message);
                }
            }
        }
        let size = fold::default_value(&self.module.types, &mut self.module.constants, size);
        let constants = &self.module.constants;
        let ConstantKind::Composite(axes) = constants[size].kind else { return };
        let [x, y, z] = [0, 1, 2].map(|axis| constants.integer(constants[axes][axis]).unwrap_or(1) as u32);
        self.modes.put(Op::ExecutionMode, &[entry, ExecutionMode::LocalSize as u32, x, y, z]);
    }

    fn foreign_modes(&mut self, entry: Word) {
        for (mode, operands) in self.module.foreign.execution_modes.clone() {
            let takes_ids = matches!(operands.first(), Some(ForeignOperand::Constant(_) | ForeignOperand::Type(_)));
            if takes_ids {
                self.require_version("an execution mode with ids", SpirvVersion::V1_2);
            }
            let words = self.foreign_operands(&operands);
            self.modes.put_list(
                if takes_ids { Op::ExecutionModeId } else { Op::ExecutionMode } as u32,
                &[entry, mode],
                &words,
            );
        }
    }
}
