//! The one descriptor that a layout has for all the resources at a binding.

use super::DescriptorKind::{CombinedImageSampler, SampledImage, Sampler};
use super::{DescriptorKind, Resource};

/// The types that the descriptor for `resources` takes: one, or several if it must be mutable.
///
/// Only the resources in use count. If none is, the first has its way.
pub(crate) fn descriptor_kinds(resources: &[&Resource]) -> Vec<DescriptorKind> {
    let is_any_used = resources.iter().any(|resource| resource.used);
    let mut kinds = Vec::new();
    for &&Resource { kind, .. } in resources.iter().filter(|resource| resource.used == is_any_used) {
        match kinds.iter_mut().find(|known| **known == kind || combines(**known) && combines(kind)) {
            Some(known) if *known != kind => *known = CombinedImageSampler,
            Some(_) => {}
            None => kinds.push(kind),
        }
    }
    if !is_any_used {
        kinds.truncate(1);
    }
    kinds.sort_by_key(|&kind| kind as u8);
    kinds
}

/// Whether a combined image sampler can be read as this kind.
pub(crate) fn combines(kind: DescriptorKind) -> bool {
    matches!(kind, Sampler | SampledImage | CombinedImageSampler)
}
