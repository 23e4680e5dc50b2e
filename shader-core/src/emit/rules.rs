//! What shaders can say and Vulkan forbids. It is refused only if it would be in the module, so a header may hold it.

use spirv::{MemorySemantics, Op, Scope, StorageClass};

use super::Emitter;
use crate::Stage;
use crate::ir::{Contents, Function, Operand};
use crate::types::{Length, Type, TypeId, Types};

const ACQUIRES: u32 = MemorySemantics::ACQUIRE.union(MemorySemantics::ACQUIRE_RELEASE).bits();
const ORDERS: u32 = ACQUIRES | MemorySemantics::RELEASE.bits();

impl Emitter<'_> {
    pub(super) fn check_variable(&mut self, storage: StorageClass, ty: TypeId) {
        use StorageClass::*;
        let types = &self.module.types;
        let is_array = |ty: TypeId| matches!(types.get(ty), Type::Array { .. });
        let has_several_dimensions = is_array(ty) && is_array(types.part(ty, 0));
        let (message, help) = match storage {
            _ if !self.options.target.is_vulkan() => return,
            Uniform | UniformConstant | StorageBuffer if has_several_dimensions => {
                ("Vulkan has no arrays of arrays of descriptors", "use one dimension, and compute the index")
            }
            Input | Output if self.contents(ty).has(Contents::REFERENCE) => {
                ("Vulkan cannot pass a buffer reference between stages", "pass it as a `uvec2` or a `uint64_t`")
            }
            Workgroup if self.mixes_shared_kinds(ty) => {
                ("a shader cannot use both shared blocks and other shared variables", "move them all into blocks")
            }
            ShaderRecordBufferKHR if ends_in_runtime_array(&self.module.types, ty) => {
                ("Vulkan has no runtime array in a shader record", "give the array a size")
            }
            _ => return,
        };
        self.session.reports.error(self.span, message).help(help);
    }

    fn mixes_shared_kinds(&mut self, ty: TypeId) -> bool {
        let is_block = self.is_block(self.module.types.innermost(ty));
        *self.shares_blocks.get_or_insert(is_block) != is_block
    }

    pub(super) fn check_mesh_load(&mut self, function: &Function, pointer: Operand) {
        let ty = self.module.type_of(function, pointer);
        if let Type::Pointer(StorageClass::Output, _) = self.module.types.get(ty) {
            let help = "compute the value in a variable, and write it once";
            self.session.reports.error(self.span, "a mesh shader cannot read its outputs").help(help);
        }
    }

    /// For the pointer to an image that an atomic works on. Through a parameter, only now is its format known.
    pub(super) fn check_atomic_image(&mut self, pointer: TypeId) {
        let types = &self.module.types;
        if let Type::Pointer(_, pointee) = types.get(pointer)
            && let Type::Image(image) = types.get(pointee)
            && !image.allows_atomics()
        {
            let message = "an atomic function needs an image of a format like `r32ui`, with one component";
            self.session.reports.error(self.span, message);
        }
    }

    /// For a barrier or an atomic instruction.
    pub(super) fn check_synchronization(&mut self, op: Op, operands: &[Operand]) {
        if !self.options.target.is_vulkan() {
            return;
        }
        let at = usize::from(op != Op::MemoryBarrier);
        let [scope, semantics, unequal] = [at, at + 1, at + 2].map(|at| self.constant_word(operands.get(at)));
        let execution = self.constant_word(operands.first()).filter(|_| op == Op::ControlBarrier);
        let (Some(scope), Some(semantics)) = (scope.and_then(Scope::from_u32), semantics) else { return };
        let problem = execution
            .and_then(|execution| self.problem_with_execution(execution))
            .or_else(|| self.problem_with_memory(scope, semantics))
            .or_else(|| problem_with_failure(semantics, unequal.filter(|_| op == Op::AtomicCompareExchange)?));
        if let Some(problem) = problem {
            self.session.reports.error(self.span, problem);
        }
    }

    fn problem_with_execution(&self, scope: u32) -> Option<&'static str> {
        match Scope::from_u32(scope) {
            Some(Scope::Subgroup) => None,
            Some(Scope::Workgroup) if self.has_stage(|stage| stage.has_workgroups() || stage == Stage::TessControl) => {
                None
            }
            Some(Scope::Workgroup) => Some("this stage has no workgroups, so a barrier can wait only for a subgroup"),
            _ => Some("a barrier can wait only for a workgroup or a subgroup"),
        }
    }

    fn problem_with_memory(&self, scope: Scope, semantics: u32) -> Option<&'static str> {
        let patch_is_workgroup = self.module.vulkan_memory_model;
        let has_workgroups = |stage: Stage| stage.has_workgroups() || patch_is_workgroup && stage == Stage::TessControl;
        Some(match scope {
            Scope::Invocation if semantics & ORDERS != 0 => "the scope of one invocation cannot acquire or release",
            Scope::Workgroup if !self.has_stage(has_workgroups) => "this stage has no memory scope of a workgroup",
            Scope::ShaderCallKHR if !self.has_stage(Stage::is_ray_tracing) => {
                "only ray tracing stages have the memory scope of a shader call"
            }
            _ => return None,
        })
    }

    fn has_stage(&self, holds: impl Fn(Stage) -> bool) -> bool {
        self.module.entry_points.iter().any(|entry| holds(entry.stage))
    }
}

fn ends_in_runtime_array(types: &Types, block: TypeId) -> bool {
    let last = types.part_count(block).and_then(|count| count.checked_sub(1)).map(|last| types.part(block, last));
    last.is_some_and(|last| matches!(types.get(last), Type::Array { length: Length::Open, .. }))
}

/// Compares the semantics with which a compare-and-swap succeeds and fails.
fn problem_with_failure(equal: u32, unequal: u32) -> Option<&'static str> {
    let granted = if equal & ACQUIRES == 0 { equal } else { equal | ACQUIRES };
    if (equal ^ unequal) & MemorySemantics::VOLATILE.bits() != 0 {
        Some("a compare-and-swap must be volatile both when it succeeds and when it fails, or in neither case")
    } else {
        (unequal & !granted != 0).then_some("a compare-and-swap cannot order more when it fails than when it succeeds")
    }
}
