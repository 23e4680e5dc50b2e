//! What only OpenGL numbers: the locations of loose uniforms and the offsets of atomic counters.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use spirv::StorageClass;

use super::Unit;
use super::bindings::descriptor_kind;
use crate::layout::default_length;
use crate::session::Session;
use crate::source::Span;
use crate::symbol::Symbol;
use crate::tree::{Global, Module};
use crate::types::{Constants, StructId, Type, TypeId, Types};

pub(super) fn number(session: &mut Session, units: &mut [&mut Unit]) {
    if units.iter().all(|unit| unit.options.target.is_vulkan()) {
        return;
    }
    let mut uniforms = Uniforms::default();
    for given in [true, false] {
        for unit in units.iter_mut().filter(|unit| !unit.options.target.is_vulkan()) {
            uniforms.place(session, unit, given);
        }
    }
    for unit in units.iter_mut().filter(|unit| !unit.options.target.is_vulkan()) {
        place_counters(session, unit);
    }
}

/// Ranges of numbers that do not overlap, each with its end and its owner, by its start.
#[derive(Default)]
struct Ranges(BTreeMap<u64, (u64, Symbol, Span)>);

impl Ranges {
    fn overlapping(&self, start: u64, end: u64) -> Option<(u64, Symbol, Span)> {
        self.0.range(..end).next_back().map(|(_, &range)| range).filter(|range| range.0 > start)
    }

    /// Enters `count` numbers for `global`, or reports who has them. `noun` says what they count.
    fn claim(&mut self, session: &mut Session, global: &Global, start: u64, count: u64, noun: &str) {
        let name = session.names.text(global.name);
        // Counts saturate, so the greatest one stands for any that is too large.
        if start + count >= u32::MAX.into() {
            session.reports.error(global.span, format!("`{name}` runs past the last {noun}"));
        } else if let Some((end, other, span)) = self.overlapping(start, start + count) {
            let message = format!("`{name}` at {noun} {start} overlaps `{}`", session.names.text(other));
            session.reports.error(global.span, message).label(span, format!("the first {noun} after this is {end}"));
        } else {
            self.0.insert(start, (start + count, global.name, global.span));
        }
    }
}

/// How many numbers, vectors, matrices and opaque values types hold. Each takes a location.
#[derive(Default)]
struct Counts(FxHashMap<StructId, u32>);

impl Counts {
    fn of(&mut self, types: &Types, constants: &mut Constants, ty: TypeId) -> u32 {
        match types.get(ty) {
            Type::Array { element, length, .. } => {
                default_length(types, constants, length).max(1).saturating_mul(self.of(types, constants, element))
            }
            Type::Struct(id) if self.0.contains_key(&id) => self.0[&id],
            Type::Struct(id) => {
                let members = types.structs[id].members.iter();
                let count = members.fold(0u32, |sum, member| sum.saturating_add(self.of(types, constants, member.ty)));
                self.0.insert(id, count);
                count
            }
            _ => 1,
        }
    }
}

/// The locations of a program's uniforms, which all its stages share.
#[derive(Default)]
struct Uniforms {
    ranges: Ranges,
    by_name: FxHashMap<Symbol, u32>,
    next: u64,
}

impl Uniforms {
    /// Places the uniforms whose location is `given` by the source, or the others.
    fn place(&mut self, session: &mut Session, unit: &mut Unit, given: bool) {
        let (automatic, mut counts) = (unit.numbers_locations(), Counts::default());
        let Module { types, constants, globals, .. } = &mut unit.module;
        for global in globals.items_mut() {
            if global.storage != StorageClass::UniformConstant || global.qualifiers.location.is_some() != given {
                continue;
            }
            let (count, known) =
                (counts.of(types, constants, global.ty).into(), self.by_name.get(&global.name).copied());
            if !given && (automatic || known.is_some()) {
                global.qualifiers.location = Some(known.unwrap_or_else(|| self.next_free(count)));
            }
            match global.qualifiers.location {
                Some(location) if known == Some(location) => {}
                Some(location) => {
                    self.ranges.claim(session, global, location.into(), count, "location");
                    self.by_name.insert(global.name, location);
                }
                None if descriptor_kind(types, global).is_some() || global.qualifiers.built_in.is_some() => {}
                None => {
                    let message = format!("the uniform `{}` has no location", session.names.text(global.name));
                    let help =
                        "add `layout(location = …)`, or have it numbered with `auto_bind` (`-fauto-map-locations`)";
                    session.reports.error(global.span, message).help(help);
                }
            }
        }
    }

    fn next_free(&mut self, count: u64) -> u32 {
        while let Some((end, ..)) = self.ranges.overlapping(self.next, self.next + count) {
            self.next = end;
        }
        self.next += count;
        (self.next - count).min(u32::MAX.into()) as u32
    }
}

/// Gives each atomic counter its offset: without one of its own, it follows the last counter of its binding.
pub(super) fn place_counters(session: &mut Session, unit: &mut Unit) {
    let automatic = unit.numbers_bindings();
    let Module { types, constants, globals, .. } = &mut unit.module;
    let mut bindings: FxHashMap<u32, (Ranges, u64)> = FxHashMap::default();
    for global in globals.items_mut().iter_mut().filter(|global| global.storage == StorageClass::AtomicCounter) {
        let name = session.names.text(global.name);
        if global.qualifiers.binding.is_none() && !automatic {
            let message = format!("the atomic counter `{name}` has no binding");
            session.reports.error(global.span, message).help("add `layout(binding = …)`");
            continue;
        }
        let (ranges, free) = bindings.entry(*global.qualifiers.binding.get_or_insert(0)).or_default();
        let offset = global.qualifiers.offset.map_or(*free, u64::from);
        if !offset.is_multiple_of(4) {
            session.reports.error(global.span, format!("the offset of `{name}` is {offset}, expected a multiple of 4"));
            continue;
        }
        let size = 4 * u64::from(Counts::default().of(types, constants, global.ty));
        ranges.claim(session, global, offset, size, "offset");
        (global.qualifiers.offset, *free) = (Some(offset as u32), offset + size);
    }
}
