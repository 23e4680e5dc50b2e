//! Gives each block in memory its laid-out twin.

use spirv::StorageClass;

use super::{Unit, block_of, wording};
use crate::Target;
use crate::layout::Layouts;
use crate::session::Session;
use crate::tree::{GlobalId, Module};
use crate::types::{Layout, Type};

pub(super) fn lay_out(session: &mut Session, unit: &mut Unit) {
    let mut layouts = Layouts::default();
    lay_out_references(session, &mut unit.module, &mut layouts);
    let mut push_block = None;
    for id in unit.module.globals.ids() {
        let Module { types, constants, globals, .. } = &mut unit.module;
        let global = &mut globals[id];
        let usual = match global.storage {
            StorageClass::Uniform => Layout::Std140,
            StorageClass::StorageBuffer | StorageClass::PushConstant | StorageClass::ShaderRecordBufferKHR => {
                Layout::Std430
            }
            StorageClass::Workgroup if block_of(types, global.ty).is_some() => Layout::Std430,
            _ => continue,
        };
        let block = types.innermost(global.ty);
        let layout = match types.get(block) {
            // A module built elsewhere comes laid out.
            Type::Struct(id) if types.structs[id].twin_of.is_some() => continue,
            Type::Struct(id) => types.structs[id].layout.unwrap_or(usual),
            _ => usual,
        };
        let placed = layouts.place(session, types, constants, block, layout, global.span);
        global.ty = types.with_innermost(global.ty, placed.ty);
        if global.storage == StorageClass::PushConstant && global.used {
            check_push_size(session, unit, id, placed.data_end);
            if let Some(first) = push_block.replace(id) {
                report_second_push_block(session, &unit.module, first, id);
            }
        }
    }
}

fn lay_out_references(session: &mut Session, module: &mut Module, layouts: &mut Layouts) {
    let Module { types, constants, .. } = module;
    for id in types.structs.ids() {
        let block = &types.structs[id];
        if block.reference_align.is_some() && block.twin_of.is_none() {
            let (layout, span) = (block.layout.unwrap_or(Layout::Std430), block.span);
            let ty = types.intern(Type::Struct(id));
            let placed = layouts.place(session, types, constants, ty, layout, span);
            if let Type::Struct(twin) = types.get(placed.ty) {
                types.structs[id].reference_twin = Some(twin);
            }
        }
    }
}

fn check_push_size(session: &mut Session, unit: &Unit, id: GlobalId, size: u64) {
    let target = unit.options.target;
    let guaranteed = if target == Target::Vulkan1_4 { 256 } else { 128 };
    if size > guaranteed {
        let name = wording::name_of(&session.names, &unit.module, id);
        let message = format!(
            "the push constants of `{name}` end at byte {size}, but `{}` guarantees only {guaranteed}",
            target.name()
        );
        let report = session.reports.warning(unit.module.globals[id].span, message);
        report.help("move some members to a uniform buffer, or check the device's `maxPushConstantsSize`");
        if size <= 256 {
            report.note("`vulkan1.4` guarantees 256");
        }
    }
}

fn report_second_push_block(session: &mut Session, module: &Module, first: GlobalId, second: GlobalId) {
    // In a library, each may serve another entry point.
    if module.entry_points.len() == 1 {
        let message = format!(
            "`{}` is a second block of push constants, but a shader can use only one",
            wording::name_of(&session.names, module, second)
        );
        session.reports.error(module.globals[second].span, message).label(module.globals[first].span, "the first");
    }
}
