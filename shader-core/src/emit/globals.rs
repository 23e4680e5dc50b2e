//! Declaring global variables, and choosing those that stay in the module although no code names them.

use spirv::{Op, StorageClass};

use super::heap::is_in_heap;
use super::{Emitter, Word, limits};
use crate::Stage;
use crate::tree::{Global, GlobalId};
use crate::types::{ConstantKind, ForeignOperand, Type};

#[derive(Clone, Copy)]
pub(super) struct Variable {
    pub(super) id: Word,
    /// The id of the last function that named it.
    last_user: Word,
    /// Whether it is in the interface of its entry points even if their code does not name it.
    pub(super) is_listed: bool,
}

impl Variable {
    pub(super) const UNDECLARED: Self = Self { id: 0, last_user: 0, is_listed: false };
}

impl Emitter<'_> {
    /// The id of a global that the current function names.
    #[inline]
    pub(super) fn use_global(&mut self, global: GlobalId) -> Word {
        let variable = &mut self.variables.as_mut_slice()[global.index()];
        if variable.last_user == self.frame.id {
            return variable.id;
        }
        variable.last_user = self.frame.id;
        self.frame.globals.push(global);
        self.global_id(global)
    }

    /// The constant that stands for a payload in `SPV_NV_ray_tracing`.
    pub(super) fn location_id(&mut self, global: GlobalId) -> Word {
        self.use_global(global);
        self.uint(self.module.globals[global].qualifiers.location.unwrap_or(0))
    }

    pub(super) fn global_id(&mut self, global: GlobalId) -> Word {
        match self.variables.as_slice()[global.index()].id {
            0 => self.declare_global(global),
            id => id,
        }
    }

    fn declare_global(&mut self, global: GlobalId) -> Word {
        let Global { name, span, ty, storage, initializer, .. } = self.module.globals[global];
        if is_in_heap(&self.module.globals[global]) {
            self.variables[global.index()].id = self.heap_variable(global);
            return self.variables[global.index()].id;
        }
        let outer_span = self.span;
        if span.start != 0 {
            self.span = span;
        }
        self.variable_count += 1;
        self.check(self.variable_count, &limits::GLOBALS);
        let (pointer, class) = (self.pointer_type(storage, ty), self.storage_class(storage));
        let initializer = initializer.map(|constant| self.constant_id(constant));
        let id = self.new_id();
        self.variables.as_mut_slice()[global.index()].id = id;
        match initializer {
            Some(initializer) => self.declarations.put(Op::Variable, &[pointer, id, class, initializer]),
            None => self.declarations.put(Op::Variable, &[pointer, id, class]),
        }
        self.name(id, name);
        self.check_variable(storage, ty);
        self.require_for_variable(global);
        self.decorate_variable(id, global);
        self.describe_global(id, global);
        self.span = outer_span;
        id
    }

    /// Declares what is part of the module's interface whether or not any code is left that names it.
    pub(super) fn kept_declarations(&mut self) {
        use StorageClass::*;
        let keep_unused = self.options.keep_unused;
        self.declare_decoration_operands();
        self.declare_specialized_workgroup_sizes();
        for id in self.module.globals.ids() {
            let global = &self.module.globals[id];
            let (is_kept, is_listed) = match global.storage {
                _ if is_in_heap(global) => (false, false),
                // The next stage may read an output that is never written.
                Output => (global.used || global.qualifiers.xfb_buffer.is_some() || !self.is_built_in(global), true),
                Input => (global.used || keep_unused && !self.is_built_in(global), true),
                Uniform | UniformConstant | StorageBuffer | AtomicCounter => {
                    (keep_unused, self.module.entry_points.len() == 1)
                }
                Private | Workgroup | TaskPayloadWorkgroupEXT => (false, false),
                // An entry point may list only one of most other kinds.
                _ => (keep_unused && global.qualifiers.built_in.is_none(), false),
            };
            if is_kept {
                self.global_id(id);
                self.variables.as_mut_slice()[id.index()].is_listed = is_listed;
            }
        }
        for position in 0..if keep_unused { self.module.named_constants.len() } else { 0 } {
            let named = self.module.named_constants[position];
            if matches!(self.module.constants[named.value].kind, ConstantKind::Spec { .. }) {
                self.span = named.span;
                self.constant_id(named.value);
            }
        }
    }

    /// A named constant often has the id of an axis, and the default that is meant. Tools take the later one's.
    fn declare_specialized_workgroup_sizes(&mut self) {
        for position in 0..self.module.entry_points.len() {
            if let Some(size) = self.module.entry_points[position].workgroup_size
                && let ConstantKind::Composite(axes) = self.module.constants[size].kind
                && self.module.constants[size].specialized
            {
                for axis in 0..axes.len() {
                    self.constant_id(self.module.constants[axes][axis]);
                }
            }
        }
    }

    /// The ids in a decoration must be declared before its target.
    fn declare_decoration_operands(&mut self) {
        let decorations = self.module.foreign.decorations.values().flatten();
        for operand in Vec::from_iter(decorations.flat_map(|(_, operands)| operands).copied()) {
            match operand {
                ForeignOperand::Variable(index) => _ = self.global_id(GlobalId::new(index)),
                ForeignOperand::Constant(constant) => _ = self.constant_id(constant),
                _ => {}
            }
        }
    }

    /// Whether it is a built-in variable or a block of them.
    fn is_built_in(&self, global: &Global) -> bool {
        let types = &self.module.types;
        match types.get(types.innermost(global.ty)) {
            Type::Struct(id) => types.structs[id].members.iter().any(|member| member.qualifiers.built_in.is_some()),
            _ => global.qualifiers.built_in.is_some(),
        }
    }

    /// The stage whose input or output `global` is.
    pub(super) fn stage_of(&self, global: GlobalId) -> Stage {
        let entry = self.module.globals[global].entry_point.unwrap_or(0);
        self.module.entry_points.get(entry as usize).map_or(Stage::Compute, |entry| entry.stage)
    }
}
