//! Finds a home for the uniforms that Vulkan cannot take as they are declared.
//!
//! Loose uniforms become the members of one block, and atomic counters those of one buffer for each binding. The
//! images and samplers in a struct are lifted out of it, each into a variable of its own.

mod pool;
mod rewrite;
mod split;

use rustc_hash::FxHashMap;
use spirv::StorageClass;

use super::{Unit, opengl};
use crate::arena::Arena;
use crate::session::Session;
use crate::source::Span;
use crate::symbol::Symbol;
use crate::tree::{Decorated, Global, GlobalId};
use crate::types::{Layout, Member, Qualifiers, Struct, Traits, Type, TypeId, Types};
use pool::Pool;
use split::Splits;

/// The block that a loose variable joins.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Group {
    Uniforms,
    /// The atomic counters of one binding.
    Counters(u32),
}

/// A variable's data, as a member of a block.
struct Loose {
    global: GlobalId,
    group: Group,
    member: Member,
}

/// What has become of a variable.
#[derive(Clone, Copy)]
enum Fate {
    Kept(GlobalId),
    Moved {
        /// The block that holds its data, and the position there.
        data: Option<(GlobalId, u32)>,
        /// The first of the variables lifted out of it. The others follow in the order of the members.
        lifted: GlobalId,
    },
}

pub(super) fn gather(session: &mut Session, units: &mut [&mut Unit]) {
    let mut found = Vec::new();
    for (position, unit) in units.iter_mut().enumerate() {
        let types = &unit.module.types;
        if unit.options.target.is_vulkan() && unit.module.globals.items().iter().any(|global| must_move(types, global))
        {
            let mut splits = Splits::default();
            found.push((position, collect(session, unit, &mut splits), splits));
        }
    }
    if found.is_empty() {
        return;
    }
    let mut pool = Pool::default();
    for (position, loose, _) in &found {
        pool.add(session, units[*position], loose);
    }
    for (position, loose, mut splits) in found {
        let unit = &mut *units[position];
        if let Some(fates) = rebuild_globals(session, unit, &pool, &loose, &mut splits) {
            rewrite::bodies(&mut unit.module, &fates, &mut splits);
        }
    }
}

fn must_move(types: &Types, global: &Global) -> bool {
    match global.storage {
        StorageClass::AtomicCounter => true,
        StorageClass::UniformConstant if !global.qualifiers.traits.has(Traits::DESCRIPTOR_HEAP) => {
            !split::is_opaque(types.get(types.innermost(global.ty)))
        }
        _ => false,
    }
}

fn collect(session: &mut Session, unit: &mut Unit, splits: &mut Splits) -> Vec<Loose> {
    opengl::place_counters(session, unit);
    let mut loose = Vec::new();
    for id in unit.module.globals.ids() {
        let (global, types) = (unit.module.globals[id], &mut unit.module.types);
        if !must_move(types, &global) {
            continue;
        }
        let (group, ty) = match global.storage {
            StorageClass::AtomicCounter => {
                (Group::Counters(global.qualifiers.binding.unwrap_or(0)), types.with_innermost(global.ty, TypeId::U32))
            }
            _ => match splits.of(types, global.ty).data {
                Some(data) => (Group::Uniforms, data),
                None => continue,
            },
        };
        let name = session.names.text(global.name);
        if !unit.options.relaxed {
            session
                .reports
                .error(global.span, format!("`{name}` holds data outside a block, which Vulkan does not allow"))
                .help("move it into a block, or have that done with `relaxed` (`--relaxed`)");
        } else if global.initializer.is_some() {
            session
                .reports
                .warning(global.span, format!("the initial value of the uniform `{name}` is ignored"))
                .note("in Vulkan it lies in a buffer, which the application fills");
        }
        let traits = global.qualifiers.traits.only(Traits::RELAXED_PRECISION);
        let qualifiers = Qualifiers { traits, offset: global.qualifiers.offset, ..Qualifiers::default() };
        loose.push(Loose {
            global: id,
            group,
            member: Member { name: global.name, span: global.span, ty, qualifiers },
        });
    }
    loose
}

/// Puts each block where its first member was declared, and lifted variables where their struct was. Gives the fate
/// of each former variable, or leaves all as it was after an error.
fn rebuild_globals(
    session: &mut Session,
    unit: &mut Unit,
    pool: &Pool,
    loose: &[Loose],
    splits: &mut Splits,
) -> Option<Vec<Fate>> {
    let (mut globals, mut fates) = (Arena::default(), Vec::new());
    let mut homes: FxHashMap<GlobalId, (GlobalId, u32)> = FxHashMap::default();
    let mut upcoming = loose.iter().peekable();
    for id in unit.module.globals.ids() {
        let global = unit.module.globals[id];
        if !must_move(&unit.module.types, &global) {
            fates.push(Fate::Kept(globals.push(global)));
            continue;
        }
        if let Some(first) = upcoming.next_if(|next| next.global == id).filter(|_| !homes.contains_key(&id)) {
            let own = loose.iter().filter(|other| other.group == first.group);
            let members = pool.members(&mut unit.module.types, first.group, own);
            let block = globals.push(block(
                session,
                &mut unit.module.types,
                first.group,
                members.iter().map(|member| member.0).collect(),
            ));
            homes.extend((0..).zip(&members).filter_map(|(position, member)| Some((member.1?, (block, position)))));
        }
        fates.push(Fate::Moved { data: homes.get(&id).copied(), lifted: GlobalId::new(globals.len()) });
        splits.lift(session, &mut unit.module.types, &global, &mut globals)?;
    }
    unit.module.globals = globals;

    let foreign = &mut unit.module.foreign;
    let renumber = |id: GlobalId| if let Fate::Kept(new) = fates[id.index()] { Some(new) } else { None };
    let classes = std::mem::take(&mut foreign.storage_classes).into_iter();
    foreign.storage_classes.extend(classes.filter_map(|(id, class)| Some((renumber(id)?, class))));
    let decorations = std::mem::take(&mut foreign.decorations).into_iter();
    foreign.decorations.extend(decorations.filter_map(|(target, own)| match target {
        Decorated::Global(id) => Some((Decorated::Global(renumber(id)?), own)),
        Decorated::Member(..) => Some((target, own)),
    }));
    for operand in foreign.decorations.values_mut().flatten().flat_map(|(_, operands)| operands) {
        // The front end refuses those that move.
        if let crate::types::ForeignOperand::Variable(index) = operand
            && let Fate::Kept(new) = fates[*index]
        {
            *index = new.index();
        }
    }
    Some(fates)
}

fn block(session: &mut Session, types: &mut Types, group: Group, members: Vec<Member>) -> Global {
    let (name, storage, layout) = match group {
        Group::Uniforms => ("DefaultUniforms".into(), StorageClass::Uniform, Layout::Std140),
        Group::Counters(binding) => (format!("AtomicCounters{binding}"), StorageClass::StorageBuffer, Layout::Std430),
    };
    let declared = Struct::new(session.names.intern(&name), Span::NONE, members);
    let ty = types.add_struct(Struct { is_block: true, layout: Some(layout), ..declared });
    Global::new(Symbol::EMPTY, Span::NONE, ty, storage, Qualifiers::default())
}

/// Whether `ty` is an atomic counter or an array of them.
fn holds_counters(types: &Types, ty: TypeId) -> bool {
    types.get(types.innermost(ty)) == Type::AtomicCounter
}
