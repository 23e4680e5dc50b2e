//! The step that sees a whole pipeline: it lays out blocks, numbers bindings and locations, and links the stages.

mod bindings;
mod blocks;
mod collisions;
mod describe;
mod feedback;
mod link;
mod locations;
mod loose;
mod opengl;
mod side;
mod varyings;
mod wording;

pub(crate) use describe::describe;

use spirv::{Decoration, SourceLanguage};

use crate::session::Session;
use crate::symbol::Symbol;
use crate::tree::{Decorated, GlobalId, Module};
use crate::types::{Struct, Type, TypeId, Types};
use crate::{Options, Stage};

/// One checked shader of a pipeline.
pub(crate) struct Unit<'a> {
    pub(crate) module: Module,
    pub(crate) options: &'a Options,
}

/// Makes the units ready for lowering, or reports why they cannot be.
///
/// Afterwards every block in memory has its laid-out twin as its type, every resource has its final set and
/// binding, and every input and output that is not built in has a location, on itself or on each of its members.
pub(crate) fn resolve(session: &mut Session, units: &mut [Unit]) {
    // Numbers are handed out as data flows, so that they do not depend on the order in which the shaders are listed.
    let mut units: Vec<&mut Unit> = units.iter_mut().collect();
    if units.len() > 1 {
        units.sort_by_key(|unit| unit.stage());
    }
    loose::gather(session, &mut units);
    for unit in &mut units {
        unit.module.mark_used();
        blocks::lay_out(session, unit);
        feedback::assign(session, &mut unit.module);
    }
    opengl::number(session, &mut units);
    let descriptors = bindings::number(session, &mut units);
    collisions::check(session, &units, descriptors);

    let errors = session.reports.error_count();
    let mut sides = locations::number(session, &mut units);
    if units.len() > 1 && session.reports.error_count() == errors {
        link::inherit_per_primitive(&mut units, &mut sides);
        link::check(session, &units, &sides);
    }
}

impl Unit<'_> {
    /// The stage of the first entry point.
    fn stage(&self) -> Option<Stage> {
        self.module.entry_points.first().map(|entry| entry.stage)
    }

    /// HLSL numbers by itself what the source leaves open, and messages about it use its words.
    fn is_hlsl(&self) -> bool {
        matches!(self.module.source_language, Some((SourceLanguage::HLSL, _)))
    }

    fn numbers_bindings(&self) -> bool {
        self.options.auto_bind_resources || self.options.relaxed || self.is_hlsl()
    }

    fn numbers_locations(&self) -> bool {
        self.options.auto_map_locations || self.options.relaxed || self.is_hlsl()
    }

    /// The name by which other stages know a variable. In GLSL, that of a block is not that of its instance.
    fn link_name(&self, id: GlobalId) -> Symbol {
        let global = &self.module.globals[id];
        match block_of(&self.module.types, global.ty) {
            Some(block) if global.name == Symbol::EMPTY || !self.is_hlsl() => block.name,
            _ => global.name,
        }
    }
}

/// The block that `ty` is, or is an array of.
fn block_of(types: &Types, ty: TypeId) -> Option<&Struct> {
    match types.get(types.innermost(ty)) {
        Type::Struct(id) if types.structs[id].is_block => Some(&types.structs[id]),
        _ => None,
    }
}

/// Whether the source gives a variable a storage class or one of `decorations` in SPIR-V's own numbers.
fn is_spelled_out(module: &Module, id: GlobalId, decorations: &[Decoration]) -> bool {
    let foreign = &module.foreign;
    if foreign.storage_classes.is_empty() && foreign.decorations.is_empty() {
        return false;
    }
    let is_listed = |number: u32| decorations.iter().any(|&decoration| decoration as u32 == number);
    foreign.storage_classes.contains_key(&id)
        || foreign.decorations_of(Decorated::Global(id)).iter().any(|&(number, _)| is_listed(number))
}
