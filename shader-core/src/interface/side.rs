//! The inputs or the outputs of one entry point, and which of them lies at each location.

use spirv::StorageClass;

use super::varyings::{Leaf, Leaves};
use super::{Unit, wording};
use crate::Stage;
use crate::session::Session;
use crate::types::Traits;

/// What varyings that share a location must agree in.
const INTERPOLATION: Traits = Traits::FLAT
    .with(Traits::NO_PERSPECTIVE)
    .with(Traits::CENTROID)
    .with(Traits::SAMPLE)
    .with(Traits::PATCH)
    .with(Traits::PER_PRIMITIVE);

pub(super) struct Side {
    /// The position of the shader in the pipeline.
    pub(super) unit: usize,
    pub(super) stage: Stage,
    pub(super) storage: StorageClass,
    pub(super) leaves: Leaves,
    /// By twice the location plus the index, the leaf in each component, as its position plus one.
    owners: Vec<[u32; 4]>,
}

impl Side {
    pub(super) fn new(unit: usize, stage: Stage, storage: StorageClass) -> Self {
        Self { unit, stage, storage, leaves: Leaves::default(), owners: Vec::new() }
    }

    pub(super) fn noun(&self) -> &'static str {
        if self.storage == StorageClass::Input { "input" } else { "output" }
    }

    /// The leaf in a component of a location.
    pub(super) fn owner(&self, location: u32, component: usize) -> Option<&Leaf> {
        let owner = self.owners.get(location as usize * 2)?[component];
        self.leaves.items.get((owner as usize).checked_sub(1)?)
    }

    pub(super) fn is_free(&self, location: u32) -> bool {
        self.owners.get(location as usize * 2).is_none_or(|owners| *owners == [0; 4])
    }

    /// Enters the leaves from `first` on, which are one variable's, at their locations, and reports what is amiss.
    pub(super) fn occupy(&mut self, session: &mut Session, unit: &Unit, first: usize) {
        let mut reported = false;
        for position in first..self.leaves.items.len() {
            let leaf = self.leaves.items[position];
            if leaf.component != 0 {
                self.check_component(session, unit, &leaf);
            }
            if self.owners.len() < leaf.end() as usize * 2 {
                self.owners.resize((leaf.end() as usize * 2).max(32), [0; 4]);
            }
            for location in leaf.location..leaf.end() {
                let row = location as usize * 2 + leaf.index as usize;
                if !matches!(self.owners[row], [0, 0, 0, 0]) && !reported {
                    reported = self.check_sharing(session, unit, &leaf, location, self.owners[row]);
                }
                self.owners[row][leaf.components(location)].fill(position as u32 + 1);
            }
        }
    }

    fn check_component(&self, session: &mut Session, unit: &Unit, leaf: &Leaf) {
        let fault = if leaf.component.saturating_add(leaf.width()) > 4 {
            "a location has only 4"
        } else if leaf.shape.scalar.size() == 8 && leaf.component % 2 == 1 {
            "64-bit numbers start at 0 or 2"
        } else {
            return;
        };
        let (name, ty) = (self.leaves.name(&session.names, &unit.module, leaf), wording::type_name(unit, leaf.shape));
        session
            .reports
            .error(leaf.span, format!("the `{ty}` of `{name}` cannot start at component {}: {fault}", leaf.component));
    }

    /// Tells whether it has reported that `leaf` cannot join the `owners` of `location`.
    fn check_sharing(&self, session: &mut Session, unit: &Unit, leaf: &Leaf, location: u32, owners: [u32; 4]) -> bool {
        // OpenGL lets vertex inputs alias.
        if self.leaves.wide_locations {
            return false;
        }
        let first_in = |owners: &[u32]| owners.iter().find(|&&owner| owner != 0).map(|&owner| owner as usize - 1);
        let overlapped = first_in(&owners[leaf.components(location)]);
        let Some(other) = overlapped.or(first_in(&owners)).map(|owner| &self.leaves.items[owner]) else { return false };
        let kind = |leaf: &Leaf| (leaf.shape.scalar.is_float(), leaf.shape.scalar.size());
        let fault = if overlapped.is_some() {
            "overlap at"
        } else if kind(leaf) != kind(other) {
            "have components of different types, so they cannot share"
        } else if leaf.traits.only(INTERPOLATION) != other.traits.only(INTERPOLATION) {
            "are not interpolated alike, so they cannot share"
        } else {
            return false;
        };
        let [name, other_name] = [leaf, other].map(|leaf| self.leaves.name(&session.names, &unit.module, leaf));
        let message = format!("the {}s `{other_name}` and `{name}` {fault} location {location}", self.noun());
        let label = match other.count {
            1 => format!("this takes location {location}"),
            _ => format!("this takes locations {} to {}", other.location, other.end() - 1),
        };
        session.reports.error(leaf.span, message).label(other.span, label);
        true
    }
}
