//! `Vertex`, `Instance` and `VERTEX_BUFFERS`: the vertex inputs, tightly packed.

use std::collections::BTreeMap;

use super::contents::Contents;
use super::embedded::Embedded;
use super::entries::Entries;
use super::formats::Format;
use super::names::Scope;
use super::structs::{Field, Record, Role, RustType, Structs};
use super::text::{emit, slice};
use super::varyings::Located;
use crate::Stage;

/// No device has a hundredth of this, and each location costs a line.
const MOST_LOCATIONS: u32 = 4096;

/// Adds the vertex structs and writes the list of their buffers.
pub(super) fn write<'a>(
    out: &mut Contents,
    shaders: &[Embedded<'_>],
    (structs, constants): (&mut Structs<'a>, &mut Scope),
    entries: &mut Entries<'a>,
) {
    let mut lists = Vec::new();
    for shader in shaders.iter().filter(|shader| shader.stage() == Stage::Vertex) {
        let inputs = Located::inputs(shader, entries);
        let mut buffers = Vec::new();
        for (binding, buffer) in split(&inputs, entries).into_iter().enumerate() {
            let (record, description) = buffer.record(binding, shader, structs, entries);
            let path = structs.add_mapped(record, entries);
            // rustc takes a path faster than the attributes over again.
            buffers.push(path.map_or(description, |path| format!("{path}::BUFFER")));
        }
        lists.push((shader, slice(buffers)));
    }
    let agree = lists.iter().all(|list| list.1 == lists[0].1);
    for (shader, list) in lists.iter().take(if agree { 1 } else { usize::MAX }) {
        let suffix = if agree { String::new() } else { format!("_{}", shader.constant_suffix()) };
        let name = constants.claim(&format!("VERTEX_BUFFERS{suffix}"));
        let summary = "The vertex buffers, in the order of their bindings.";
        out.add_constant(&name, summary, &format!("&[__embed::VertexBuffer] = {list}"));
    }
}

struct Buffer<'a> {
    name: &'a str,
    per_instance: bool,
    /// In the order of locations and components.
    inputs: Vec<&'a Located<'a>>,
}

/// The buffers in the order of their bindings: those for vertices first, each kind by its first location.
fn split<'a>(inputs: &'a [Located<'a>], entries: &mut Entries<'_>) -> Vec<Buffer<'a>> {
    let mut sorted: Vec<_> = inputs.iter().collect();
    sorted.sort_by_key(|input| (input.varying.location, input.varying.component));
    let mut buffers: Vec<Buffer<'a>> = Vec::new();
    for input in sorted {
        if input.vector_count().saturating_add(input.varying.location) > MOST_LOCATIONS {
            entries.refuse(format!("the vertex input `{}` reaches past location {MOST_LOCATIONS}", input.name));
            continue;
        }
        let usual = if input.per_instance { "Instance" } else { "Vertex" };
        let (name, per_instance) = (input.buffer.map_or(usual, |buffer| buffer.0), input.per_instance);
        let Some(buffer) = buffers.iter_mut().find(|buffer| buffer.name == name) else {
            buffers.push(Buffer { name, per_instance, inputs: vec![input] });
            continue;
        };
        if buffer.inputs.iter().all(|earlier| earlier.per_instance != per_instance)
            && let Some((_, entry)) = input.buffer.or(buffer.inputs[0].buffer)
        {
            let (first, second) = (&buffer.inputs[0].name, &input.name);
            entries.fail(entry, format!("`{first}` and `{second}` are both in `{name}`, but only one is `instance`"));
        }
        buffer.inputs.push(input);
    }
    buffers.sort_by_key(|buffer| buffer.per_instance);
    let mut owners = BTreeMap::new();
    for (binding, input) in buffers.iter().enumerate().flat_map(|(at, it)| it.inputs.iter().map(move |it| (at, it))) {
        for location in input.vector_locations() {
            let (other_binding, other) = *owners.entry(location).or_insert((binding, input));
            if other_binding != binding {
                let (first, second) = (&other.name, &input.name);
                entries
                    .refuse(format!("`{first}` and `{second}` share location {location}, so they must share a buffer"));
            }
        }
    }
    buffers
}

impl Located<'_> {
    /// The first location of each vector.
    fn vector_locations(&self) -> impl Iterator<Item = u32> {
        (0..self.vector_count()).map(|at| self.varying.location + at * self.locations_per_vector())
    }
}

/// A field to be: a whole input, or one vector of an input that shares its locations.
struct Piece<'a> {
    input: &'a Located<'a>,
    name: String,
    location: u32,
    /// Whether one attribute must feed it and its neighbours, since a location has only one.
    is_shared: bool,
}

impl<'b> Buffer<'b> {
    /// The struct, and the expression of its `VertexBuffer`.
    fn record<'a>(
        &self,
        binding: usize,
        shader: &Embedded<'_>,
        structs: &Structs<'a>,
        entries: &mut Entries<'a>,
    ) -> (Record, String) {
        let mut record = Record::new(self.name, Role::MadeUp("Input"), None, shader, entries);
        let pieces = self.pieces();
        let names = record.name_fields(&pieces.iter().map(|piece| piece.name.as_str()).collect::<Vec<_>>(), entries);
        // By location, the format and the offset.
        let mut attributes: BTreeMap<u32, (Format, u64)> = BTreeMap::new();
        for (Piece { input, name: original, location, is_shared }, name) in pieces.into_iter().zip(names) {
            let (offset, packed) = if is_shared {
                let Some(offset) = share_location(input, location, &mut attributes, record.size, entries) else {
                    continue;
                };
                (offset, Some(Format::natural(input.scalar, input.length).ty))
            } else {
                let format = input.format();
                let offsets = (0..).map(|at| record.size + at * format.ty.size);
                attributes.extend(input.vector_locations().zip(offsets.map(|offset| (format.clone(), offset))));
                (
                    record.size,
                    input.packed.as_ref().map(|_| input.outer.iter().copied().rfold(format.ty, RustType::array)),
                )
            };
            let ty = structs.vertex_field_type((&record, &original), &input.varying.ty, packed, entries);
            record.size = offset + ty.size;
            record.fields.push(Field { name, original, offset, ty, declaration: input.varying.declaration.clone() });
        }
        let description = self.describe(&mut record, binding, &attributes);
        (record, description)
    }

    fn pieces(&self) -> Vec<Piece<'b>> {
        let mut tenants: BTreeMap<u32, u32> = BTreeMap::new();
        self.inputs
            .iter()
            .flat_map(|input| input.vector_locations())
            .for_each(|at| *tenants.entry(at).or_default() += 1);
        let mut pieces = Vec::new();
        for &input in &self.inputs {
            let is_shared = input.varying.component > 0 || input.vector_locations().any(|at| tenants[&at] > 1);
            let is_split = is_shared && !input.outer.is_empty();
            for (at, location) in input.vector_locations().enumerate().take(if is_split { usize::MAX } else { 1 }) {
                let name = if is_split { format!("{}_{at}", input.name) } else { input.name.clone() };
                pieces.push(Piece { input, name, location, is_shared });
            }
        }
        pieces.sort_by_key(|piece| (piece.location, piece.input.varying.component));
        pieces
    }

    fn describe(&self, record: &mut Record, binding: usize, attributes: &BTreeMap<u32, (Format, u64)>) -> String {
        let (rate, stride) = (if self.per_instance { "Instance" } else { "Vertex" }, record.size);
        let attributes = slice(attributes.iter().map(|(location, (Format { name, .. }, offset))| {
            format!("__embed::VertexAttribute::new({location}, {binding}, __embed::Format::{name}, {offset})")
        }));
        let buffer = format!("__embed::VertexBuffer::new({binding}, {stride}, __embed::InputRate::{rate}, ");
        record.declaration.comment = format!("The inputs of one {}, tightly packed.", rate.to_lowercase());
        let items = &mut record.items;
        emit!(*items, "\n/// The format and the offset of each location.");
        emit!(*items, "pub const ATTRIBUTES: &'static [__embed::VertexAttribute] = {attributes};");
        emit!(*items, "\n/// The vertex buffer that holds these structs.");
        emit!(*items, "pub const BUFFER: __embed::VertexBuffer = {buffer}Self::ATTRIBUTES);");
        format!("{buffer}{attributes})")
    }
}

/// Widens the attribute at `location` to take in `input`, and gives its offset; `None` if it aliases an earlier one.
fn share_location(
    input: &Located<'_>,
    location: u32,
    attributes: &mut BTreeMap<u32, (Format, u64)>,
    end: u64,
    entries: &mut Entries<'_>,
) -> Option<u64> {
    if let Some((_, entry)) = input.packed {
        entries.fail(
            entry,
            format!("`{}` takes only a part of location {location}, so it cannot have a format", input.name),
        );
    }
    // Components count 32 bits, whatever the scalar.
    let first = input.varying.component / input.scalar.size().div_ceil(4);
    let start = attributes.get(&location).map_or(end, |attribute| attribute.1);
    let offset = start + u64::from(first) * u64::from(input.scalar.size());
    (offset >= end).then(|| {
        attributes.insert(location, (Format::natural(input.scalar, first.saturating_add(input.length)), start));
        offset
    })
}
