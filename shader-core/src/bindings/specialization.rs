//! `SpecConstants` and `WORKGROUP_SIZE`.

use std::collections::BTreeMap;

use super::contents::Contents;
use super::embedded::Embedded;
use super::entries::Entries;
use super::names::{Scope, snake_case};
use super::numbers::literal;
use super::structs::{Field, Record, Role, RustType, Structs};
use super::text::{emit, slice};
use crate::reflect::{Scalar, SpecConstant, WorkgroupAxis};

/// The specialization constants of a pipeline. Stages share a field where they agree in everything.
pub(super) struct Specialization<'a> {
    constants: Vec<(&'a SpecConstant, &'a Embedded<'a>)>,
    /// For each shader, the position in `constants` of each of its ids.
    positions: Vec<BTreeMap<u32, usize>>,
    /// One for each of `constants`.
    fields: Vec<Field>,
}

impl<'a> Specialization<'a> {
    /// Adds `SpecConstants` to `structs`, if there are any.
    pub(super) fn new(shaders: &'a [Embedded<'a>], structs: &mut Structs<'_>, entries: &mut Entries<'_>) -> Self {
        let mut this = Self { constants: Vec::new(), positions: Vec::new(), fields: Vec::new() };
        let mut known = BTreeMap::new();
        for shader in shaders {
            let mut positions = BTreeMap::new();
            // SPIR-V does not keep the order of declarations, and a `.spv` file must give the same struct.
            let mut constants: Vec<_> = shader.interface.spec_constants.iter().collect();
            constants.sort_by_key(|constant| constant.id);
            for constant in constants {
                let SpecConstant { name, id, scalar, default, .. } = constant;
                positions.entry(*id).or_insert_with(|| {
                    *known.entry((name, id, *scalar as u8, default)).or_insert_with(|| {
                        this.constants.push((constant, shader));
                        this.constants.len() - 1
                    })
                });
            }
            this.positions.push(positions);
        }
        if !this.constants.is_empty() {
            structs.add(this.record(shaders, entries));
        }
        this
    }

    fn record(&mut self, shaders: &[Embedded<'_>], entries: &mut Entries<'_>) -> Record {
        let mut record = Record::new("SpecConstants", Role::MadeUp("Values"), None, &shaders[0], entries);
        record.declaration.comment = "The specialization constants. The default is what the shaders say.".to_owned();
        let originals = self.distinct_names();
        let names = record.name_fields(&originals.iter().map(String::as_str).collect::<Vec<_>>(), entries);
        let mut align = 1;
        for ((&(constant, _), name), original) in self.constants.iter().zip(names).zip(originals) {
            let ty = RustType::scalar(constant.scalar);
            let offset = record.size.next_multiple_of(ty.align);
            (record.size, align) = (offset + ty.size, ty.align.max(align));
            self.fields.push(Field { name, original, offset, ty, declaration: constant.declaration.clone() });
        }
        (record.size, record.fields) = (record.size.next_multiple_of(align), self.fields.clone());

        let defaults: Vec<_> = self.constants.iter().map(|(it, _)| literal(it.scalar, it.default)).collect();
        record.default = Some("Self::DEFAULT".to_owned());
        let items = &mut record.items;
        emit!(*items, "\n/// What `default` gives.\npub const DEFAULT: Self = Self::new({});\n", defaults.join(", "));
        emit!(*items, "/// The id and the place of each field. If stages disagree about an id, it is here once for");
        emit!(*items, "/// each of them; the `spec_entries` of a shader has only its own.");
        let all = slice((0..self.fields.len()).map(|at| self.entry(at)));
        emit!(*items, "pub const ENTRIES: &'static [__embed::SpecEntry] = {all};");
        for (shader, suffix, axes) in workgroups(shaders) {
            let sizes = axes.map(|axis| self.specialized_size(shader, axis)).join(", ");
            emit!(*items, "\n/// The size of a workgroup with these values.\n#[inline]");
            emit!(
                *items,
                "pub const fn workgroup_size{}(&self) -> [u32; 3] {{\n    [{sizes}]\n}}",
                suffix.to_lowercase()
            );
        }
        record
    }

    /// The constants' names, each with its stage where another stage means something else by it.
    fn distinct_names(&self) -> Vec<String> {
        let mut labels: BTreeMap<String, Vec<&str>> = BTreeMap::new();
        for (constant, shader) in &self.constants {
            labels.entry(snake_case(&constant.name)).or_default().push(&shader.label);
        }
        let name = |(constant, shader): &(&SpecConstant, &Embedded<'_>)| match &constant.name {
            name if name.is_empty() => format!("constant_{}", constant.id),
            name if labels[&snake_case(name)].iter().all(|label| *label == shader.label) => name.clone(),
            name => format!("{name}_{}", shader.constant_suffix()),
        };
        self.constants.iter().map(name).collect()
    }

    fn entry(&self, at: usize) -> String {
        let Field { offset, ty, .. } = &self.fields[at];
        format!("__embed::SpecEntry::new({}, {offset}, {})", self.constants[at].0.id, ty.size)
    }

    /// The entries of the shader at this position, as a slice expression.
    pub(super) fn entries_of(&self, shader: usize) -> String {
        format!("&[{}]", self.positions[shader].values().map(|&at| self.entry(at)).collect::<Vec<_>>().join(", "))
    }

    fn specialized_size(&self, shader: usize, axis: WorkgroupAxis) -> String {
        match axis.spec_id.and_then(|id| self.positions[shader].get(&id)) {
            Some(&at) if self.constants[at].0.scalar == Scalar::U32 => format!("self.{}", self.fields[at].name),
            Some(&at) => format!("self.{} as u32", self.fields[at].name),
            None => axis.size.to_string(),
        }
    }
}

pub(super) fn write_workgroup_sizes(out: &mut Contents, shaders: &[Embedded<'_>], constants: &mut Scope) {
    for (_, suffix, axes) in workgroups(shaders) {
        let (name, sizes) = (constants.claim(&format!("WORKGROUP_SIZE{suffix}")), axes.map(|axis| axis.size));
        out.add_constant(&name, "The size of a workgroup, unless it is specialized.", &format!("[u32; 3] = {sizes:?}"));
    }
}

/// The position of each shader that has workgroups, the suffix of its items, and the size.
fn workgroups(shaders: &[Embedded<'_>]) -> Vec<(usize, String, [WorkgroupAxis; 3])> {
    let mut found = Vec::new();
    for (at, shader) in shaders.iter().enumerate() {
        let entry_points = &shader.interface.entry_points;
        for (entry, axes) in entry_points.iter().filter_map(|entry| Some((entry, entry.workgroup_size?))) {
            let suffix = match entry_points.len() {
                1 => shader.constant_suffix(),
                _ => super::names::screaming_case(&entry.name),
            };
            found.push((at, suffix, axes));
        }
    }
    let (is_alone, mut suffixes) = (found.len() == 1, Scope::default());
    for (_, suffix, _) in &mut found {
        *suffix = if is_alone { String::new() } else { format!("_{}", suffixes.claim(suffix)) };
    }
    found
}
