//! Resources in use that share a binding, which no one descriptor could serve.

use super::bindings::Descriptor;
use super::{Unit, wording};
use crate::BindingClass;
use crate::reflect::DescriptorKind;
use crate::reflect::sharing::combines;
use crate::session::Session;
use crate::types::{Length, Type};

pub(super) fn check(session: &mut Session, units: &[&mut Unit], mut descriptors: Vec<Descriptor>) {
    if !may_share_a_binding(&descriptors) {
        return;
    }
    // OpenGL numbers each kind by itself.
    descriptors.retain(|descriptor| descriptor.used && units[descriptor.unit].options.target.is_vulkan());
    descriptors
        .sort_by_key(|descriptor| (descriptor.set, descriptor.binding, descriptor.unit, descriptor.global.index()));
    for sharing in descriptors.chunk_by(|a, b| (a.set, a.binding) == (b.set, b.binding)) {
        let mut first_stage: Option<&Descriptor> = None;
        for stage in sharing.chunk_by(|a, b| a.unit == b.unit) {
            let (first, unit) = (&stage[0], &*units[stage[0].unit]);
            if let Some(other) = stage.iter().find(|other| collide(unit, first, other)) {
                report_within_stage(session, unit, first, other);
            }
            // Only mutable descriptors can serve such a stage, and they may fit any other.
            if stage.iter().any(|other| !one_descriptor_serves(first.kind, other.kind)) {
                continue;
            }
            let earlier = *first_stage.get_or_insert(first);
            if !one_descriptor_serves(earlier.kind, first.kind) {
                report_between_stages(session, [units[earlier.unit], unit], earlier, first);
            }
        }
    }
}

/// A quick test that spares most shaders the sorting.
fn may_share_a_binding(descriptors: &[Descriptor]) -> bool {
    let mut seen = 0u128;
    for descriptor in descriptors {
        let bit = 1 << (descriptor.set.wrapping_mul(24).wrapping_add(descriptor.binding) % 128);
        if seen & bit != 0 {
            return true;
        }
        seen |= bit;
    }
    false
}

/// A combined image sampler may also be read as its image and as its sampler.
fn one_descriptor_serves(a: DescriptorKind, b: DescriptorKind) -> bool {
    a == b || combines(a) && combines(b)
}

fn collide(unit: &Unit, a: &Descriptor, b: &Descriptor) -> bool {
    if unit.is_hlsl() && a.class.is_some() && b.class.is_some() && a.class != b.class {
        // `t0` and `u0` are two resources even if they are of one kind.
        return a.kind == b.kind || !one_descriptor_serves(a.kind, b.kind);
    }
    let is_unbounded = |descriptor: &Descriptor| {
        let ty = unit.module.globals[descriptor.global].ty;
        matches!(unit.module.types.get(ty), Type::Array { length: Length::Open, .. })
    };
    // Unbounded arrays of several kinds are how a heap of mutable descriptors is declared.
    !(one_descriptor_serves(a.kind, b.kind) || (is_unbounded(a) && is_unbounded(b)))
}

fn report_within_stage(session: &mut Session, unit: &Unit, first: &Descriptor, second: &Descriptor) {
    let name = |descriptor: &Descriptor| wording::name_of(&session.names, &unit.module, descriptor.global);
    let span = |descriptor: &Descriptor| unit.module.globals[descriptor.global].span;
    let message =
        format!("`{}` and `{}` are both at binding {} of set {}", name(first), name(second), first.binding, first.set);
    let report = session.reports.warning(span(second), message);
    report.label(span(second), wording::descriptor(second.kind)).label(span(first), wording::descriptor(first.kind));
    report.help(cure(unit, first, second));
}

fn report_between_stages(session: &mut Session, stages: [&Unit; 2], first: &Descriptor, second: &Descriptor) {
    let [(first_span, first_label), (span, label)] =
        [(stages[0], first), (stages[1], second)].map(|(unit, resource)| {
            let name = wording::name_of(&session.names, &unit.module, resource.global);
            (unit.module.globals[resource.global].span, format!("`{name}` is {}", wording::descriptor(resource.kind)))
        });
    let message = format!(
        "binding {} of set {} is {} in {}, but {} in {}",
        first.binding,
        first.set,
        wording::descriptor(first.kind),
        wording::shader(stages[0]),
        wording::descriptor(second.kind),
        wording::shader(stages[1]),
    );
    if let Some(report) = wording::mismatch(&mut session.reports, stages, span, message) {
        report.label(span, label).label(first_span, first_label).help(cure(stages[1], first, second));
    }
}

fn cure(unit: &Unit, first: &Descriptor, second: &Descriptor) -> String {
    let letter = |class| match class {
        Some(BindingClass::UniformBuffer) => Some('b'),
        Some(BindingClass::Texture) => Some('t'),
        Some(BindingClass::Sampler) => Some('s'),
        Some(BindingClass::UnorderedAccess) => Some('u'),
        _ => None,
    };
    match letter(second.class).or(letter(first.class)) {
        Some(letter) if unit.is_hlsl() && first.class != second.class => format!(
            "Vulkan has one range of bindings for all registers: move the `{letter}` registers with \
             `shift: {{ {letter}: 100 }}` (`-fvk-{letter}-shift 100 {}`)",
            first.set
        ),
        _ => "give one of them another binding".into(),
    }
}
