//! Gives each resource its descriptor set and its binding.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use spirv::{Decoration, Dim, Op, StorageClass};

use super::{Unit, is_spelled_out, wording};
use crate::reflect::DescriptorKind;
use crate::session::Session;
use crate::symbol::Symbol;
use crate::tree::{Global, GlobalId};
use crate::types::{ForeignOperand, ForeignType, Image, Length, Qualifiers, Traits, Type, Types};
use crate::{BindingClass, Options};

/// More than any OpenGL driver has of one kind.
const MOST_UNITS: u32 = 1024;

/// A resource with its final numbers.
#[derive(Clone, Copy)]
pub(super) struct Descriptor {
    pub(super) unit: usize,
    pub(super) global: GlobalId,
    pub(super) kind: DescriptorKind,
    pub(super) set: u32,
    pub(super) binding: u32,
    /// The class whose shift would move it.
    pub(super) class: Option<BindingClass>,
    pub(super) used: bool,
}

/// The kind of descriptor that a variable takes, if it takes one.
pub(super) fn descriptor_kind(types: &Types, global: &Global) -> Option<DescriptorKind> {
    use DescriptorKind::*;
    Some(match global.storage {
        _ if global.qualifiers.traits.has(Traits::DESCRIPTOR_HEAP) || global.view_of.is_some() => return None,
        StorageClass::Uniform => UniformBuffer,
        StorageClass::StorageBuffer => StorageBuffer,
        StorageClass::UniformConstant => match types.get(types.innermost(global.ty)) {
            Type::Image(Image { dim: Dim::DimSubpassData, .. }) => InputAttachment,
            Type::Image(Image { dim: Dim::DimBuffer, storage: true, .. }) => StorageTexelBuffer,
            Type::Image(Image { dim: Dim::DimBuffer, .. }) => UniformTexelBuffer,
            Type::SampledImage(Image { dim: Dim::DimBuffer, .. }) => UniformTexelBuffer,
            Type::Image(Image { storage: true, .. }) => StorageImage,
            Type::Image(_) => SampledImage,
            Type::SampledImage(_) => CombinedImageSampler,
            Type::Sampler { .. } => Sampler,
            Type::AccelerationStructure => AccelerationStructure,
            Type::Foreign(id) => return foreign_kind(types, &types.foreign[id]),
            _ => return None,
        },
        _ => return None,
    })
}

/// The kind of descriptor for a type that the source spells out in SPIR-V's numbers.
fn foreign_kind(types: &Types, foreign: &ForeignType) -> Option<DescriptorKind> {
    use {DescriptorKind::*, ForeignOperand::Literal};
    Some(match (Op::from_u32(foreign.opcode)?, &foreign.operands[..]) {
        (Op::TypeSampler, _) => Sampler,
        (Op::TypeAccelerationStructureKHR, _) => AccelerationStructure,
        (Op::TypeImage, &[_, Literal(dim), _, _, _, Literal(sampled), ..]) => match (Dim::from_u32(dim)?, sampled) {
            (Dim::DimSubpassData, _) => InputAttachment,
            (Dim::DimBuffer, 2) => StorageTexelBuffer,
            (Dim::DimBuffer, _) => UniformTexelBuffer,
            (_, 2) => StorageImage,
            _ => SampledImage,
        },
        (Op::TypeSampledImage, &[ForeignOperand::Type(image)]) => match types.get(image) {
            Type::Image(Image { dim: Dim::DimBuffer, .. }) => UniformTexelBuffer,
            Type::Foreign(id) if matches!(types.foreign[id].operands[..], [_, Literal(dim), ..] if dim == Dim::DimBuffer as u32) => {
                UniformTexelBuffer
            }
            _ => CombinedImageSampler,
        },
        _ => return None,
    })
}

pub(super) fn number(session: &mut Session, units: &mut [&mut Unit]) -> Vec<Descriptor> {
    let (mut numbered, mut open, mut views) = (Vec::new(), Vec::new(), Vec::new());
    for (position, unit) in units.iter_mut().enumerate() {
        for id in unit.module.globals.ids() {
            let global = &mut unit.module.globals[id];
            let Some(kind) = descriptor_kind(&unit.module.types, global) else {
                if global.qualifiers.binding.is_some() {
                    global.qualifiers.set.get_or_insert(unit.options.default_set);
                }
                if let Some(buffer) = global.view_of {
                    views.push((position, id, buffer));
                }
                continue;
            };
            let (set, class) =
                (global.qualifiers.set.unwrap_or(unit.options.default_set), global.qualifiers.binding_class);
            let binding = shift(unit.options, class, set);
            let mut descriptor =
                Descriptor { unit: position, global: id, kind, set, binding, class, used: global.used };
            if let Some(given) = global.qualifiers.binding {
                descriptor.binding = binding.checked_add(given).unwrap_or_else(|| {
                    session.reports.error(global.span, format!("binding {given} shifted by {binding} exceeds 32 bits"));
                    given
                });
                apply(unit, &descriptor);
                numbered.push(descriptor);
            } else if !is_spelled_out(&unit.module, id, &[Decoration::Binding]) {
                match unit.numbers_bindings() {
                    // Unless asked to, DXC shifts only the registers that the source names.
                    true if numbers_like_dxc(unit) && !is_auto_shifted(unit, &descriptor) => {
                        open.push(Descriptor { binding: 0, ..descriptor })
                    }
                    true => open.push(descriptor),
                    false => report_missing(session, unit, id),
                }
            }
        }
    }
    if !open.is_empty() {
        number_open(units, open, &mut numbered);
    }
    for (unit, view, buffer) in views {
        let globals = &mut units[unit].module.globals;
        let Qualifiers { set, binding, .. } = globals[buffer].qualifiers;
        (globals[view].qualifiers.set, globals[view].qualifiers.binding) = (set, binding);
    }
    numbered
}

/// `auto_bind` asks for glslc's numbers in either language.
fn numbers_like_dxc(unit: &Unit) -> bool {
    unit.is_hlsl() && !unit.options.auto_bind_resources
}

fn is_auto_shifted(unit: &Unit, descriptor: &Descriptor) -> bool {
    unit.options.hlsl.auto_shift && heap_of(unit, descriptor).is_none()
}

/// Of several shifts that apply, the last.
fn shift(options: &Options, class: Option<BindingClass>, set: u32) -> u32 {
    let mut amount = 0;
    for shift in &options.binding_shifts {
        if Some(shift.class) == class && shift.set.is_none_or(|only| only == set) {
            amount = shift.amount;
        }
    }
    amount
}

fn apply(unit: &mut Unit, descriptor: &Descriptor) {
    let qualifiers = &mut unit.module.globals[descriptor.global].qualifiers;
    (qualifiers.set, qualifiers.binding, qualifiers.binding_class) =
        (Some(descriptor.set), Some(descriptor.binding), None);
}

fn report_missing(session: &mut Session, unit: &Unit, id: GlobalId) {
    let message = format!("`{}` has no binding", wording::name_of(&session.names, &unit.module, id));
    session
        .reports
        .error(unit.module.globals[id].span, message)
        .help("add `layout(binding = …)`, or have it numbered with `auto_bind` (`-fauto-bind-uniforms`)");
}

/// Each of `open` holds the least binding that it may get.
fn number_open(units: &mut [&mut Unit], mut open: Vec<Descriptor>, numbered: &mut Vec<Descriptor>) {
    let mut table = Table::default();
    for descriptor in numbered.iter() {
        table.insert(units[descriptor.unit], descriptor);
    }
    // glslc serves those in use first, and among them those that name a set. DXC goes by the source alone.
    open.sort_by_key(|descriptor| {
        let unit = &units[descriptor.unit];
        let names_set = unit.module.globals[descriptor.global].qualifiers.set.is_some();
        let (is_idle, is_loose) = if numbers_like_dxc(unit) { (false, false) } else { (!descriptor.used, !names_set) };
        (heap_of(unit, descriptor), is_idle, is_loose)
    });
    let mut heaps = [None; 3];
    for mut descriptor in open {
        let unit = &mut *units[descriptor.unit];
        let heap = heap_of(unit, &descriptor);
        (descriptor.set, descriptor.binding) = heap
            .map_or_else(|| table.namesake(unit, &descriptor), |heap| heaps[heap])
            .unwrap_or_else(|| (descriptor.set, table.first_free(&descriptor, width(unit, descriptor.global))));
        if let Some(heap) = heap {
            heaps[heap] = Some((descriptor.set, descriptor.binding));
        }
        table.insert(unit, &descriptor);
        apply(unit, &descriptor);
        numbered.push(descriptor);
    }
}

/// Which of HLSL's heaps a resource is a view of: that of resources, of samplers or of counters.
fn heap_of(unit: &Unit, descriptor: &Descriptor) -> Option<usize> {
    let is_view = unit.module.globals[descriptor.global].qualifiers.traits.has(Traits::SHARED_BINDING);
    is_view.then_some(match descriptor.class {
        Some(BindingClass::Texture) => 0,
        Some(BindingClass::Sampler) => 1,
        _ => 2,
    })
}

/// How many bindings a resource takes. In OpenGL, each element of an array has its own.
fn width(unit: &Unit, id: GlobalId) -> u32 {
    let (mut ty, mut width) = (unit.module.globals[id].ty, 1u32);
    if !unit.options.target.is_vulkan() || unit.module.spaces_out_arrays && numbers_like_dxc(unit) {
        while let Type::Array { element, length: Length::Fixed(length), .. } = unit.module.types.get(ty) {
            (ty, width) = (element, width.saturating_mul(length));
        }
    }
    width.min(MOST_UNITS)
}

/// The bindings given out in a pipeline.
#[derive(Default)]
struct Table {
    /// Runs that do not touch: for a set and the first binding of one, the binding after its last.
    taken: BTreeMap<(u32, u32), u32>,
    /// For a set, a binding to start from and a width, a binding before which there is no room.
    searched: FxHashMap<(u32, u32, u32), u32>,
    /// The first of each name and kind, in each set and in any.
    named: FxHashMap<(Symbol, DescriptorKind, Option<u32>), Descriptor>,
}

impl Table {
    fn insert(&mut self, unit: &Unit, descriptor: &Descriptor) {
        let Descriptor { global, kind, set, binding, .. } = *descriptor;
        let (mut start, mut end) = (binding, binding.saturating_add(width(unit, global)));
        while let Some((&key, &other_end)) = self.taken.range((set, 0)..=(set, end)).next_back()
            && other_end >= start
        {
            (start, end) = (start.min(key.1), end.max(other_end));
            self.taken.remove(&key);
        }
        self.taken.insert((set, start), end);
        for set in [Some(set), None] {
            self.named.entry((unit.link_name(global), kind, set)).or_insert(*descriptor);
        }
    }

    /// The set and the binding that the same resource has in another stage.
    fn namesake(&self, unit: &Unit, descriptor: &Descriptor) -> Option<(u32, u32)> {
        let set = unit.module.globals[descriptor.global].qualifiers.set;
        let other = self.named.get(&(unit.link_name(descriptor.global), descriptor.kind, set))?;
        (other.unit != descriptor.unit).then_some((other.set, other.binding))
    }

    fn first_free(&mut self, descriptor: &Descriptor, width: u32) -> u32 {
        let Descriptor { set, binding, .. } = *descriptor;
        let first = self.searched.entry((set, binding, width)).or_insert(binding);
        while let Some((_, &end)) = self.taken.range((set, 0)..(set, first.saturating_add(width))).next_back()
            && end > *first
        {
            *first = end;
        }
        *first
    }
}
