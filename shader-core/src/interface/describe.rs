//! Reads the [`Interface`] off a resolved module.

use std::cell::Cell;

use rustc_hash::{FxHashMap, FxHashSet};
use spirv::StorageClass;

use super::bindings::descriptor_kind;
use super::varyings::{Leaves, takes_locations};
use crate::layout::default_length;
use crate::layout::rules::{self, Extent};
use crate::reflect::{self, Declaration, DescriptorKind, Interface};
use crate::session::Session;
use crate::source::Span;
use crate::symbol::Symbol;
use crate::tree::{Module, NamedConstant};
use crate::types::{ConstId, ConstantKind, Layout, Length, Member, Scalar, Shape, StructId, Traits, Type, TypeId};
use crate::{fold, limits};

/// A larger constant is left out of the interface. Only one that is all zero can be written in few words.
const MOST_SCALARS: u64 = 1 << 20;

/// The interface of a resolved module, but for its capabilities and extensions, which the emitter knows.
pub(crate) fn describe(session: &Session, module: &mut Module) -> Interface {
    let mut describer =
        Describer { session, module, twins: Vec::new(), positions: FxHashMap::default(), quoted_bytes: Cell::new(0) };
    let mut interface = Interface::default();
    describer.variables(&mut interface);
    combine_images_and_samplers(&mut interface.resources);
    describer.constants(&mut interface);
    interface.entry_points =
        (0..describer.module.entry_points.len()).map(|entry| describer.entry_point(entry)).collect();
    // Describing a struct finds those that it holds or points to.
    while let Some(&twin) = describer.twins.get(interface.structs.len()) {
        interface.structs.push(describer.structure(twin));
    }
    let mut extents = vec![None; interface.structs.len()];
    for position in 0..interface.structs.len() {
        let size = struct_extent(&interface.structs, &mut extents, position).padded_size();
        interface.structs[position].size = size.min(u32::MAX.into()) as u32;
    }
    interface
}

struct Describer<'a> {
    session: &'a Session,
    module: &'a mut Module,
    /// In the order of [`Interface::structs`].
    twins: Vec<StructId>,
    positions: FxHashMap<StructId, usize>,
    /// What counts against [`limits::QUOTED_BYTES`].
    quoted_bytes: Cell<usize>,
}

impl Describer<'_> {
    fn name(&self, name: Symbol) -> String {
        self.session.names.text(name).to_owned()
    }

    fn declaration(&self, span: Span) -> Declaration {
        if span == Span::NONE || self.quoted_bytes.get() > limits::QUOTED_BYTES {
            return Declaration::default();
        }
        let text = self.session.sources.text(span).to_owned();
        let mut quoted_bytes = self.quoted_bytes.get() + text.len();
        let comment = self.session.sources.doc_comment(span, &mut quoted_bytes);
        self.quoted_bytes.set(quoted_bytes);
        Declaration { text, comment }
    }

    fn position(&mut self, twin: StructId) -> usize {
        *self.positions.entry(twin).or_insert_with(|| {
            self.twins.push(twin);
            self.twins.len() - 1
        })
    }

    fn block(&mut self, ty: TypeId) -> Option<usize> {
        match self.module.types.get(self.module.types.innermost(ty)) {
            Type::Struct(twin) => Some(self.position(twin)),
            _ => None,
        }
    }

    fn variables(&mut self, interface: &mut Interface) {
        for id in self.module.globals.ids() {
            let global = self.module.globals[id];
            let blocks = match (descriptor_kind(&self.module.types, &global), global.qualifiers.binding) {
                (Some(kind), Some(binding)) => {
                    interface.resources.push(reflect::Resource {
                        name: self.name(global.name),
                        set: global.qualifiers.set.unwrap_or(0),
                        binding,
                        kind,
                        count: self.descriptor_count(global.ty),
                        block: self.block(global.ty),
                        used: global.used,
                        declaration: self.declaration(global.span),
                    });
                    continue;
                }
                _ if global.storage == StorageClass::PushConstant => &mut interface.push_constants,
                _ if global.storage == StorageClass::ShaderRecordBufferKHR => &mut interface.shader_records,
                _ => continue,
            };
            if let Some(block) = self.block(global.ty) {
                blocks.push(reflect::Block { name: self.name(global.name), block, used: global.used });
            }
        }
    }

    fn length(&mut self, length: Length) -> reflect::Length {
        let count = default_length(&self.module.types, &mut self.module.constants, length);
        match length {
            Length::Fixed(_) => reflect::Length::Fixed(count),
            Length::Specialized(_) => reflect::Length::Specialized(count),
            Length::Open => reflect::Length::Runtime,
        }
    }

    fn descriptor_count(&mut self, ty: TypeId) -> reflect::Length {
        use reflect::Length::*;
        let Type::Array { element, length, .. } = self.module.types.get(ty) else { return Fixed(1) };
        match (self.length(length), self.descriptor_count(element)) {
            (Fixed(outer), Fixed(inner)) => Fixed(outer.saturating_mul(inner)),
            (Fixed(outer) | Specialized(outer), Fixed(inner) | Specialized(inner)) => {
                Specialized(outer.saturating_mul(inner))
            }
            _ => Runtime,
        }
    }

    fn structure(&mut self, id: StructId) -> reflect::Struct {
        let twin = self.module.types.structs[id].clone();
        let mut members = Vec::with_capacity(twin.members.len());
        for (position, member) in twin.members.iter().enumerate() {
            let types = &self.module.types;
            let declared = types.innermost(types.structs[twin.twin_of.unwrap_or(id)].members[position].ty);
            members.push(reflect::Member {
                name: self.name(member.name),
                offset: member.qualifiers.offset.unwrap_or(0),
                ty: self.laid_out_type(member.ty, declared, member),
                sized_by_use: member.qualifiers.traits.has(Traits::SIZED_BY_USE),
                declaration: self.declaration(member.span),
            });
        }
        let (name, layout) = (self.name(twin.name), twin.layout.unwrap_or(Layout::Explicit));
        reflect::Struct { name, layout, members, size: 0, declaration: self.declaration(twin.span) }
    }

    /// `declared` is the innermost type as the source has it, which unlike its twin may be `bool`.
    fn laid_out_type(&mut self, ty: TypeId, declared: TypeId, member: &Member) -> reflect::Type {
        match self.module.types.get(ty) {
            Type::Array { element, length, stride } => {
                let element = Box::new(self.laid_out_type(element, declared, member));
                reflect::Type::Array { element, length: self.length(length), stride }
            }
            Type::Struct(twin) => reflect::Type::Struct(self.position(twin)),
            Type::Reference(block) => match self.module.types.structs[block].reference_twin {
                Some(twin) => reflect::Type::Reference(self.position(twin)),
                None => reflect::Type::Scalar(Scalar::U64),
            },
            _ => {
                let qualifiers = &member.qualifiers;
                numeric(declared, qualifiers.matrix_stride, qualifiers.traits.has(Traits::ROW_MAJOR))
            }
        }
    }

    /// A numeric type or an array of one, with its size when tightly packed.
    fn packed_type(&mut self, ty: TypeId) -> (reflect::Type, u32) {
        let Type::Array { element, length, .. } = self.module.types.get(ty) else {
            let ty = self.module.types.spelled_shape(ty).map_or(ty, Shape::ty);
            let size = ty.shape().map_or(8, |shape| shape.scalar.size() * shape.components() as u32);
            return (numeric(ty, None, false), size);
        };
        let (element, stride) = self.packed_type(element);
        let count = default_length(&self.module.types, &mut self.module.constants, length);
        (
            reflect::Type::Array { element: Box::new(element), length: self.length(length), stride },
            stride.saturating_mul(count),
        )
    }

    fn entry_point(&mut self, position: usize) -> reflect::EntryPoint {
        let entry = &self.module.entry_points[position];
        let (name, stage, workgroup_size) = (self.name(entry.name), entry.stage, entry.workgroup_size);
        reflect::EntryPoint {
            name,
            stage,
            workgroup_size: workgroup_size.map(|size| [0, 1, 2].map(|axis| self.workgroup_axis(size, axis))),
            inputs: self.varyings(position as u32, StorageClass::Input),
            outputs: self.varyings(position as u32, StorageClass::Output),
        }
    }

    fn workgroup_axis(&mut self, size: ConstId, axis: usize) -> reflect::WorkgroupAxis {
        let default = fold::default_value(&self.module.types, &mut self.module.constants, size);
        let constants = &self.module.constants;
        let value = self.component(default, axis).and_then(|value| constants.integer(value));
        let spec_id = match self.component(size, axis).map(|value| constants[value].kind) {
            Some(ConstantKind::Spec { id, .. }) => Some(id),
            _ => None,
        };
        reflect::WorkgroupAxis { size: value.unwrap_or(1) as u32, spec_id }
    }

    fn component(&self, vector: ConstId, position: usize) -> Option<ConstId> {
        match self.module.constants[vector].kind {
            ConstantKind::Composite(parts) => self.module.constants[parts].get(position).copied(),
            _ => None,
        }
    }

    fn varyings(&mut self, entry: u32, storage: StorageClass) -> Vec<reflect::Varying> {
        let mut leaves = Leaves::default();
        for id in self.module.globals.ids() {
            let global = &self.module.globals[id];
            let is_ours = global.storage == storage && global.entry_point.is_none_or(|own| own == entry);
            if is_ours && takes_locations(self.module, id) {
                leaves.add(self.module, id);
            }
        }
        // Reflection has no word for any other type of inline SPIR-V.
        let types = &self.module.types;
        let is_unknown = |ty: TypeId| matches!(types.get(ty), Type::Foreign(_)) && types.spelled_shape(ty).is_none();
        leaves.items.retain(|leaf| !is_unknown(types.innermost(leaf.ty)));
        let varyings = leaves.items.iter().map(|leaf| reflect::Varying {
            name: leaves.name(&self.session.names, self.module, leaf),
            location: leaf.location,
            component: leaf.component.into(),
            index: leaf.index.into(),
            ty: self.packed_type(leaf.ty).0,
            used: self.module.globals[leaf.global].used,
            declaration: self.declaration(leaf.span),
        });
        varyings.collect()
    }

    fn constants(&mut self, interface: &mut Interface) {
        let mut ids = FxHashSet::default();
        for position in 0..self.module.named_constants.len() {
            let NamedConstant { name, span, value } = self.module.named_constants[position];
            interface.spec_constants.extend(self.spec_constant(self.session.names.text(name), span, value, &mut ids));
            interface.constants.extend(self.constant(name, span, value));
        }
        for size in self.module.entry_points.iter().filter_map(|entry| entry.workgroup_size) {
            for (axis, name) in ["local_size_x", "local_size_y", "local_size_z"].into_iter().enumerate() {
                let described =
                    self.component(size, axis).and_then(|value| self.spec_constant(name, Span::NONE, value, &mut ids));
                interface.spec_constants.extend(described);
            }
        }
    }

    /// Unless `value` is none, or its id is among the `ids` that are described already.
    fn spec_constant(
        &self,
        name: &str,
        span: Span,
        value: ConstId,
        ids: &mut FxHashSet<u32>,
    ) -> Option<reflect::SpecConstant> {
        let constant = self.module.constants[value];
        let ConstantKind::Spec { id, default } = constant.kind else { return None };
        let scalar = constant.ty.shape()?.scalar;
        ids.insert(id).then(|| reflect::SpecConstant {
            name: name.into(),
            id,
            scalar,
            default,
            declaration: self.declaration(span),
        })
    }

    fn constant(&mut self, name: Symbol, span: Span, value: ConstId) -> Option<reflect::Constant> {
        let constant = self.module.constants[value];
        self.scalar_count(constant.ty).filter(|_| !constant.specialized)?;
        let mut scalars = Vec::new();
        self.push_scalars(value, &mut scalars);
        let ty = self.packed_type(constant.ty).0;
        Some(reflect::Constant { name: self.name(name), ty, scalars, declaration: self.declaration(span) })
    }

    /// For a type that the interface lists constants of.
    fn scalar_count(&self, ty: TypeId) -> Option<u64> {
        match self.module.types.get(ty) {
            Type::Array { element, length: Length::Fixed(length), .. } => {
                Some(self.scalar_count(element)? * u64::from(length)).filter(|&count| count <= MOST_SCALARS)
            }
            _ => Some(ty.shape()?.components().into()),
        }
    }

    fn push_scalars(&self, value: ConstId, scalars: &mut Vec<u64>) {
        let constants = &self.module.constants;
        match constants[value].kind {
            ConstantKind::Scalar(bits) => scalars.push(bits),
            ConstantKind::Composite(parts) => {
                constants[parts].iter().for_each(|&part| self.push_scalars(part, scalars))
            }
            _ => scalars.resize(scalars.len() + self.scalar_count(constants[value].ty).unwrap_or(0) as usize, 0),
        }
    }
}

/// A matrix without a `stride` is tightly packed. What is no number is a buffer reference among the varyings.
fn numeric(ty: TypeId, stride: Option<u32>, row_major: bool) -> reflect::Type {
    match ty.shape() {
        Some(Shape { scalar, columns: 1, rows: 1 }) => reflect::Type::Scalar(scalar),
        Some(Shape { scalar, columns: 1, rows }) => reflect::Type::Vector(scalar, rows.into()),
        Some(Shape { scalar, columns, rows }) => {
            let stride = stride.unwrap_or(scalar.size() * rows as u32);
            reflect::Type::Matrix { scalar, columns: columns.into(), rows: rows.into(), stride, row_major }
        }
        None => reflect::Type::Scalar(Scalar::U64),
    }
}

/// An image and a sampler in use on one binding are the two halves of a combined image sampler. Unused ones combine
/// nothing, since another stage may use just one of them.
fn combine_images_and_samplers(resources: &mut [reflect::Resource]) {
    let slots_of = |kind| resources.iter().filter(move |r| r.used && r.kind == kind).map(|r| (r.set, r.binding));
    let samplers: FxHashSet<(u32, u32)> = slots_of(DescriptorKind::Sampler).collect();
    let both = slots_of(DescriptorKind::SampledImage).filter(|slot| samplers.contains(slot));
    let combined: FxHashSet<(u32, u32)> = both.chain(slots_of(DescriptorKind::CombinedImageSampler)).collect();
    for resource in resources {
        let is_half = matches!(resource.kind, DescriptorKind::Sampler | DescriptorKind::SampledImage);
        if is_half && combined.contains(&(resource.set, resource.binding)) {
            resource.kind = DescriptorKind::CombinedImageSampler;
        }
    }
}

/// The alignment that the struct's rules give it, and the end of its last member. `known` has those found so far.
fn struct_extent(structs: &[reflect::Struct], known: &mut [Option<Extent>], position: usize) -> Extent {
    if let Some(extent) = known[position] {
        return extent;
    }
    let (layout, mut whole) = (structs[position].layout, Extent::EMPTY);
    for member in &structs[position].members {
        let part = extent(structs, known, &member.ty, layout);
        let end = (u64::from(member.offset) + part.size).min(u32::MAX.into());
        whole = Extent { size: whole.size.max(end), align: whole.align.max(part.align) };
    }
    *known[position].insert(rules::structure(layout, whole))
}

fn extent(structs: &[reflect::Struct], known: &mut [Option<Extent>], ty: &reflect::Type, layout: Layout) -> Extent {
    match *ty {
        reflect::Type::Scalar(scalar) => rules::vector(layout, scalar, 1),
        reflect::Type::Vector(scalar, length) => rules::vector(layout, scalar, length as u8),
        reflect::Type::Matrix { scalar, columns, rows, stride, row_major } => {
            let (count, length) = if row_major { (rows, columns) } else { (columns, rows) };
            rules::strided(layout, rules::vector(layout, scalar, length as u8), count, stride.into())
        }
        reflect::Type::Array { ref element, length, stride } => {
            let count = match length {
                reflect::Length::Fixed(count) | reflect::Length::Specialized(count) => count,
                reflect::Length::Runtime => 0,
            };
            rules::strided(layout, extent(structs, known, element, layout), count, stride.into())
        }
        reflect::Type::Struct(position) => struct_extent(structs, known, position),
        reflect::Type::Reference(_) => Extent::ADDRESS,
    }
}
