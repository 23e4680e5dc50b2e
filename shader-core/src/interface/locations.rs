//! Gives each input and output its locations.

use rustc_hash::FxHashMap;
use spirv::StorageClass;

use super::side::Side;
use super::varyings::{LOCATIONS, per_vertex_type, takes_locations};
use super::{Unit, block_of, link, wording};
use crate::Stage;
use crate::session::Session;
use crate::symbol::Symbol;
use crate::tree::GlobalId;
use crate::types::{Member, Type};

/// The sides of all entry points, in the order in which data flows.
pub(super) fn number(session: &mut Session, units: &mut [&mut Unit]) -> Vec<Side> {
    let (mut sides, mut open) = (Vec::new(), Vec::new());
    for (position, unit) in units.iter_mut().enumerate() {
        for entry in 0..unit.module.entry_points.len() {
            let stage = unit.module.entry_points[entry].stage;
            for storage in [StorageClass::Input, StorageClass::Output] {
                let mut side = Side::new(position, stage, storage);
                side.leaves.wide_locations =
                    !unit.options.target.is_vulkan() && (stage, storage) == (Stage::Vertex, StorageClass::Input);
                let unnumbered = place_given(session, unit, entry as u32, &mut side);
                if !unnumbered.is_empty() {
                    open.push((sides.len(), unnumbered));
                }
                sides.push(side);
            }
        }
    }
    for (side, globals) in open {
        place_open(session, units, &mut sides, side, globals);
    }
    sides
}

/// Enters the variables whose locations the source gives, and returns those that are to be numbered.
fn place_given(session: &mut Session, unit: &mut Unit, entry: u32, side: &mut Side) -> Vec<GlobalId> {
    let mut open = Vec::new();
    for id in unit.module.globals.ids() {
        let global = &unit.module.globals[id];
        let is_ours = global.storage as u32 == side.storage as u32 && global.entry_point.is_none_or(|own| own == entry);
        if !is_ours || !takes_locations(&unit.module, id) {
            continue;
        }
        let is_placed = |member: &Member| member.qualifiers.location.is_some() || member.qualifiers.component.is_some();
        if block_of(&unit.module.types, global.ty).is_some_and(|block| block.members.iter().any(is_placed)) {
            place_members(session, unit, id, side);
        } else if global.qualifiers.location.is_some() {
            place(session, unit, id, side);
        } else if unit.numbers_locations() {
            open.push(id);
        } else {
            let name = wording::name_of(&session.names, &unit.module, id);
            let message = format!("the {} `{name}` has no location", side.noun());
            session
                .reports
                .error(global.span, message)
                .help("add `layout(location = …)`, or have it numbered with `auto_bind` (`-fauto-map-locations`)");
        }
    }
    open
}

fn place(session: &mut Session, unit: &mut Unit, id: GlobalId, side: &mut Side) {
    let first = side.leaves.items.len();
    if side.leaves.add(&mut unit.module, id) {
        side.occupy(session, unit, first);
    } else {
        let name = wording::name_of(&session.names, &unit.module, id);
        let message = format!("`{name}` runs past the last location, which is {}", LOCATIONS - 1);
        session.reports.error(unit.module.globals[id].span, message);
    }
}

/// SPIR-V wants a location either on a block or on all of its members, so the members get theirs spelled out.
fn place_members(session: &mut Session, unit: &mut Unit, id: GlobalId, side: &mut Side) {
    let global = unit.module.globals[id];
    let name = wording::name_of(&session.names, &unit.module, id);
    let Type::Struct(block) = unit.module.types.get(per_vertex_type(&unit.module, id)) else {
        let message = format!("the members of `{name}` cannot have locations, as each of its elements needs new ones");
        session.reports.error(global.span, message).help("give only the block a location");
        return;
    };
    let members = &unit.module.types.structs[block].members;
    if let (None, Some(bare)) = (global.qualifiers.location, members.iter().find(|m| m.qualifiers.location.is_none())) {
        let message = format!("`{name}` has no location, so each of its members needs one");
        let label = format!("`{}` has none", session.names.text(bare.name));
        session.reports.error(global.span, message).label(bare.span, label);
        return;
    }
    let first = side.leaves.items.len();
    place(session, unit, id, side);
    for leaf in &side.leaves.items[first..] {
        unit.module.types.structs[block].members[leaf.member].qualifiers.location.get_or_insert(leaf.location);
    }
    unit.module.globals[id].qualifiers.location = None;
}

/// What connects a variable that has no location: HLSL's semantic, else the name.
fn key(unit: &Unit, id: GlobalId) -> Symbol {
    unit.module.globals[id].qualifiers.semantic.unwrap_or_else(|| unit.link_name(id))
}

/// Numbers `globals` of the side at `at`: like their namesakes on the sides that it meets, else in their order.
fn place_open(session: &mut Session, units: &mut [&mut Unit], sides: &mut [Side], at: usize, globals: Vec<GlobalId>) {
    let neighbours = link::neighbours(sides, at);
    let mut namesakes = FxHashMap::default();
    for side in neighbours.iter().map(|&neighbour| &sides[neighbour]) {
        for leaf in &side.leaves.items {
            namesakes.entry(key(units[side.unit], leaf.global)).or_insert((leaf.location, leaf.component));
        }
    }
    // An input that finds no namesake must not read something else by chance. But a semantic is never a name, so
    // between the two languages, order is all there is.
    let has_semantic = |side: &Side, id: GlobalId| units[side.unit].module.globals[id].qualifiers.semantic.is_some();
    let by_semantic = globals.iter().any(|&id| has_semantic(&sides[at], id));
    let is_comparable =
        |side: &Side| side.leaves.items.iter().any(|leaf| has_semantic(side, leaf.global)) == by_semantic;
    let mut avoided = vec![at];
    if sides[at].storage == StorageClass::Input {
        avoided.extend(neighbours.iter().filter(|&&other| is_comparable(&sides[other])));
    }

    let unit = &mut *units[sides[at].unit];
    let mut strangers = Vec::new();
    for id in globals {
        match namesakes.get(&key(unit, id)) {
            Some(&(location, component)) if component != 0 || sides[at].is_free(location) => {
                let qualifiers = &mut unit.module.globals[id].qualifiers;
                (qualifiers.location, qualifiers.component) = (Some(location), (component != 0).then_some(component));
                place(session, unit, id, &mut sides[at]);
            }
            _ => strangers.push(id),
        }
    }
    let mut next = 0;
    for id in strangers {
        let count = count_locations(unit, id, &mut sides[at]);
        let is_taken = |location: &u32| avoided.iter().any(|&side| !sides[side].is_free(*location));
        while let Some(taken) = (next..next + count).rfind(is_taken) {
            next = taken + 1;
        }
        unit.module.globals[id].qualifiers.location = Some(next);
        place(session, unit, id, &mut sides[at]);
        next = (next + count).min(LOCATIONS);
    }
}

/// For a variable that has no location yet.
fn count_locations(unit: &mut Unit, id: GlobalId, side: &mut Side) -> u32 {
    let first = side.leaves.items.len();
    side.leaves.add(&mut unit.module, id);
    side.leaves.items.drain(first..).map(|leaf| leaf.end()).max().unwrap_or(0)
}
