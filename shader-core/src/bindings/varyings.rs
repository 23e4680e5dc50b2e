//! `inputs` and `outputs`, and what `vertex_formats` says of each input.

use std::collections::BTreeMap;

use super::OptionName;
use super::contents::Contents;
use super::embedded::Embedded;
use super::entries::{Entries, Entry, is_identifier, settings, suggestion};
use super::formats::Format;
use super::listing::Listing;
use super::names::{screaming_case, snake_case};
use super::numbers::dimensions;
use super::text::{docs, quoted};
use crate::Stage;
use crate::reflect::{Scalar, Type, Varying};

/// An input or output, seen as a row of vectors that each start a location.
#[derive(Clone)]
pub(super) struct Located<'a> {
    pub(super) varying: &'a Varying,
    /// The name of the member alone where that is unique, else the whole path.
    pub(super) name: String,
    pub(super) scalar: Scalar,
    /// The lengths of the arrays around the vectors, from the outermost; a matrix is the innermost.
    pub(super) outer: Vec<u32>,
    /// The scalars in each vector.
    pub(super) length: u32,
    /// The format from `vertex_formats`, with its entry.
    pub(super) packed: Option<(Format, Entry<'a>)>,
    pub(super) per_instance: bool,
    /// The name of its vertex struct, if not the usual one, with the entry that gives it.
    pub(super) buffer: Option<(&'a str, Entry<'a>)>,
}

impl<'a> Located<'a> {
    fn all(varyings: &'a [Varying]) -> Vec<Self> {
        let last_part = |varying: &'a Varying| varying.name.rsplit('.').next().unwrap_or_default();
        let mut counts: BTreeMap<&str, u32> = BTreeMap::new();
        varyings.iter().for_each(|varying| *counts.entry(last_part(varying)).or_default() += 1);
        let locate = |varying: &'a Varying| {
            let name = match last_part(varying) {
                "" => format!("location{}", varying.location),
                part if counts[part] == 1 => part.to_owned(),
                _ => varying.name.clone(),
            };
            let (scalar, mut outer) = dimensions(&varying.ty)?;
            let length =
                if matches!(innermost(&varying.ty), Type::Scalar(_) | Type::Reference(_)) { 1 } else { outer.pop()? };
            Some(Self { varying, name, scalar, outer, length, packed: None, per_instance: false, buffer: None })
        };
        varyings.iter().filter_map(locate).collect()
    }

    /// The inputs of a shader, as `vertex_formats` has them if it is a vertex shader.
    pub(super) fn inputs<'o: 'a>(shader: &Embedded<'a>, entries: &mut Entries<'o>) -> Vec<Self> {
        let Some(entry_point) = shader.interface.entry_points.first() else { return Vec::new() };
        let mut inputs = Self::all(&entry_point.inputs);
        if entry_point.stage == Stage::Vertex && !entries.is_empty(OptionName::VertexFormats) {
            for input in &mut inputs {
                let keys = [&screaming_case(&input.name), &snake_case(&input.name), &input.name, &input.varying.name];
                if let Some(entry) = entries.find(OptionName::VertexFormats, &keys) {
                    settings(entry.value).for_each(|setting| input.apply(setting, entry, entries));
                }
            }
        }
        inputs
    }

    fn apply(&mut self, setting: (&'a str, &'a str), entry: Entry<'a>, entries: &mut Entries<'_>) {
        match setting {
            ("instance", "" | "true") => self.per_instance = true,
            ("instance", "false") | ("vertex", "") => self.per_instance = false,
            ("buffer", name) if is_identifier(name) => self.buffer = Some((name, entry)),
            ("buffer", _) => drop(entries.fail(entry, "expected the name of a struct after `buffer:`".to_owned())),
            ("format", name) | (name, _) => self.apply_format(name, entry, entries),
        }
    }

    fn apply_format(&mut self, name: &str, entry: Entry<'a>, entries: &mut Entries<'_>) {
        let wanted = self.natural_format().class();
        match Format::parse(name) {
            Some(format) if format.class() == wanted => self.packed = Some((format, entry)),
            Some(format) => {
                let (input, given) = (&self.name, format.class());
                entries.fail(entry, format!("`{name}` gives {given}, but `{input}` takes {wanted}"));
            }
            None => {
                let known = Format::names();
                let near = suggestion(name, known.iter().map(String::as_str).chain(["instance", "buffer"]));
                let usual = "expected a format such as `unorm8x4` or `f16x2`, `instance`, or `buffer: Name`";
                entries.fail(entry, format!("unknown vertex format `{name}`")).help(near.as_deref().unwrap_or(usual));
            }
        }
    }

    fn natural_format(&self) -> Format {
        Format::natural(self.scalar, self.length)
    }

    pub(super) fn format(&self) -> Format {
        self.packed.as_ref().map_or_else(|| self.natural_format(), |packed| packed.0.clone())
    }

    pub(super) fn vector_count(&self) -> u32 {
        self.outer.iter().fold(1, |count, &length| count.saturating_mul(length))
    }

    /// A location holds 16 bytes.
    pub(super) fn locations_per_vector(&self) -> u32 {
        if self.scalar.size() == 8 && self.length > 2 { 2 } else { 1 }
    }

    fn constant(&self) -> (String, String) {
        let Varying { name, location, component, index, declaration, .. } = self.varying;
        let locations = self.vector_count().saturating_mul(self.locations_per_vector());
        let arguments = format!("{}, {location}, {locations}, {component}, {index}", quoted(name));
        let value = format!("__embed::Varying::new({arguments}, __embed::Format::{})", self.format().name);
        (docs(declaration, &format!("Location {location}.")), format!("__embed::Varying = {value}"))
    }
}

fn innermost(ty: &Type) -> &Type {
    if let Type::Array { element, .. } = ty { innermost(element) } else { ty }
}

pub(super) fn write(out: &mut Contents, shaders: &[Embedded<'_>], entries: &mut Entries<'_>) {
    let graphics = || shaders.iter().map(Embedded::stage).filter(|&stage| stage <= Stage::Fragment);
    let (mut inputs, mut outputs) = (Listing::default(), Listing::default());
    for shader in shaders {
        if Some(shader.stage()) == graphics().min() {
            for input in Located::inputs(shader, entries) {
                inputs.add(&input.name, shader, input.constant(), entries);
            }
        }
        if let Some(entry_point) = shader.interface.entry_points.first().filter(|it| Some(it.stage) == graphics().max())
        {
            for output in Located::all(&entry_point.outputs) {
                outputs.add(&output.name, shader, output.constant(), entries);
            }
        }
    }
    inputs.write(out, "inputs", "The inputs of the first stage.");
    outputs.write(out, "outputs", "The outputs of the last stage.");
}
