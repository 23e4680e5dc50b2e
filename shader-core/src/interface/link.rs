//! Checks that what a stage reads is what the stage before it writes.
//!
//! Stages meet component by component, so an output may be wider than its input, and a matrix may arrive as its
//! columns. An input that no code reads needs no output.

use spirv::StorageClass;

use super::side::Side;
use super::varyings::Leaf;
use super::{Unit, wording};
use crate::diagnostics::nearest;
use crate::session::Session;
use crate::types::Traits;
use crate::{Link, Stage};

/// Whether the outputs of `producer` are the inputs of `consumer`.
fn feeds(sides: &[Side], producer: &Side, consumer: &Side) -> bool {
    use Stage::*;
    if producer.unit == consumer.unit
        || (producer.storage, consumer.storage) != (StorageClass::Output, StorageClass::Input)
    {
        return false;
    }
    match (producer.stage, consumer.stage) {
        (Vertex, TessControl) | (TessControl, TessEvaluation) | (Mesh, Fragment) => true,
        (Vertex | TessEvaluation | Geometry, Geometry | Fragment) if producer.stage < consumer.stage => {
            !sides.iter().any(|side| producer.stage < side.stage && side.stage < consumer.stage.min(Task))
        }
        _ => false,
    }
}

/// The sides whose locations should agree with those of the side at `at`: those that it meets, then, for outputs,
/// the other outputs that meet those.
pub(super) fn neighbours(sides: &[Side], at: usize) -> Vec<usize> {
    let own = &sides[at];
    let met = |side: &Side| feeds(sides, side, own) || feeds(sides, own, side);
    let mut found: Vec<usize> = (0..sides.len()).filter(|&other| met(&sides[other])).collect();
    if let Some(&consumer) = found.first().filter(|_| own.storage == StorageClass::Output) {
        found.extend((0..sides.len()).filter(|&other| other != at && feeds(sides, &sides[other], &sides[consumer])));
    }
    found
}

/// Makes an HLSL pixel shader's inputs per-primitive where the mesh shader's outputs are. Vulkan wants both to say so,
/// and HLSL has no word for it.
pub(super) fn inherit_per_primitive(units: &mut [&mut Unit], sides: &mut [Side]) {
    for at in 0..sides.len() {
        let from_mesh = |outputs: &&Side| outputs.stage == Stage::Mesh && feeds(sides, outputs, &sides[at]);
        let Some(outputs) = sides.iter().find(from_mesh).filter(|_| units[sides[at].unit].is_hlsl()) else { continue };
        let is_per_primitive = |input: &&Leaf| {
            let output = outputs.owner(input.location, input.components(input.location).start.min(3));
            output.is_some_and(|output| output.traits.has(Traits::PER_PRIMITIVE))
        };
        let globals: Vec<_> = sides[at].leaves.items.iter().filter(is_per_primitive).map(|leaf| leaf.global).collect();
        let inputs = &mut sides[at];
        for leaf in inputs.leaves.items.iter_mut().filter(|leaf| globals.contains(&leaf.global)) {
            leaf.traits.insert(Traits::PER_PRIMITIVE);
            units[inputs.unit].module.globals[leaf.global].qualifiers.traits.insert(Traits::PER_PRIMITIVE);
        }
    }
}

pub(super) fn check(session: &mut Session, units: &[&mut Unit], sides: &[Side]) {
    for inputs in sides {
        for outputs in sides.iter().filter(|outputs| feeds(sides, outputs, inputs)) {
            let (writer, reader) = (&*units[outputs.unit], &*units[inputs.unit]);
            if writer.options.link == Link::Off || reader.options.link == Link::Off {
                continue;
            }
            let mut joint = Joint { session, writer, reader, outputs, inputs };
            for variable in inputs.leaves.items.chunk_by(|a, b| (a.global, a.member) == (b.global, b.member)) {
                if reader.module.globals[variable[0].global].used {
                    variable.iter().find(|input| !joint.check(input));
                }
            }
        }
    }
}

/// Where two stages meet.
struct Joint<'a> {
    session: &'a mut Session,
    writer: &'a Unit<'a>,
    reader: &'a Unit<'a>,
    outputs: &'a Side,
    inputs: &'a Side,
}

impl Joint<'_> {
    /// Tells whether there was nothing to report.
    fn check(&mut self, input: &Leaf) -> bool {
        for location in input.location..input.end() {
            for component in input.components(location) {
                let Some(output) = self.outputs.owner(location, component) else {
                    match (0..4).find_map(|other| self.outputs.owner(location, other)) {
                        Some(narrower) => self.report_types(input, narrower, location),
                        None => self.report_missing(input, location),
                    }
                    return false;
                };
                if !self.check_pair(input, output, location) {
                    return false;
                }
            }
        }
        true
    }

    fn check_pair(&mut self, input: &Leaf, output: &Leaf, location: u32) -> bool {
        let differ = |rate: Traits| input.traits.has(rate) != output.traits.has(rate);
        let (read, written) = (input.shape.scalar, output.shape.scalar);
        let source = &self.writer.module.globals[output.global];
        if read.is_float() != written.is_float() || read.size() != written.size() {
            self.report_types(input, output, location);
        } else if differ(Traits::PATCH) {
            self.report_rate(input, output, location, Traits::PATCH, "patch");
        } else if self.outputs.stage == Stage::Mesh && differ(Traits::PER_PRIMITIVE) {
            self.report_rate(input, output, location, Traits::PER_PRIMITIVE, "primitive");
        } else if !source.used && source.initializer.is_none() {
            self.warn_never_written(input, output);
        } else {
            return true;
        }
        false
    }

    /// The names of an input and an output.
    fn names(&self, input: &Leaf, output: &Leaf) -> (String, String) {
        (self.input_name(input), self.output_name(output))
    }

    fn input_name(&self, input: &Leaf) -> String {
        self.inputs.leaves.name(&self.session.names, &self.reader.module, input)
    }

    fn output_name(&self, output: &Leaf) -> String {
        self.outputs.leaves.name(&self.session.names, &self.writer.module, output)
    }

    fn report_missing(&mut self, input: &Leaf, location: u32) {
        let name = self.input_name(input);
        let message = format!(
            "the {} shader reads `{name}` at location {location}, where the {} shader has no output",
            self.inputs.stage, self.outputs.stage
        );
        let outputs = &self.outputs.leaves.items;
        let names: Vec<String> = outputs.iter().take(256).map(|output| self.output_name(output)).collect();
        let meant = nearest(&name, names.iter().map(String::as_str));
        let namesake =
            [Some(name.as_str()), meant].iter().find_map(|&like| names.iter().position(|n| Some(n.as_str()) == like));
        let stages = [self.writer, self.reader];
        let Some(report) = wording::mismatch(&mut self.session.reports, stages, input.span, message) else { return };
        report.label(input.span, "nothing writes this");
        match namesake.or((0..names.len()).max_by_key(|&at| outputs[at].location)) {
            Some(at) if namesake.is_some() => {
                report.label(outputs[at].span, format!("`{}` is at location {}", names[at], outputs[at].location));
                report.note("stages meet by location, and by name only where they give none");
            }
            Some(at) => {
                _ = report.label(outputs[at].span, format!("the last output is at location {}", outputs[at].end() - 1))
            }
            None => {
                let function = self.writer.module.entry_points.iter().find(|entry| entry.stage == self.outputs.stage);
                if let Some(entry) = function {
                    report.label(self.writer.module.functions[entry.function].span, "no output of this has a location");
                }
            }
        }
    }

    fn report_types(&mut self, input: &Leaf, output: &Leaf, location: u32) {
        let spell = |unit: &Unit, leaf: &Leaf| match leaf.component {
            0 => format!("`{}`", wording::type_name(unit, leaf.shape)),
            component => format!("`{}` from component {component}", wording::type_name(unit, leaf.shape)),
        };
        let (read, written) = (spell(self.reader, input), spell(self.writer, output));
        self.report_pair(input, output, location, [read, written]);
    }

    fn report_rate(&mut self, input: &Leaf, output: &Leaf, location: u32, rate: Traits, noun: &str) {
        let spell = |leaf: &Leaf| format!("a value for each {}", if leaf.traits.has(rate) { noun } else { "vertex" });
        self.report_pair(input, output, location, [spell(input), spell(output)]);
    }

    fn report_pair(&mut self, input: &Leaf, output: &Leaf, location: u32, [read, written]: [String; 2]) {
        let message = format!(
            "the {} shader reads {read} at location {location}, but the {} shader writes {written}",
            self.inputs.stage, self.outputs.stage
        );
        let (input_name, output_name) = self.names(input, output);
        let stages = [self.writer, self.reader];
        if let Some(report) = wording::mismatch(&mut self.session.reports, stages, input.span, message) {
            report.label(input.span, format!("`{input_name}` expects {read}"));
            report.label(output.span, format!("`{output_name}` gives {written}"));
        }
    }

    /// Vulkan takes such a pipeline, so it is no error.
    fn warn_never_written(&mut self, input: &Leaf, output: &Leaf) {
        let (input_name, output_name) = self.names(input, output);
        let message = format!(
            "the {} shader reads `{input_name}`, but the {} shader never writes `{output_name}`",
            self.inputs.stage, self.outputs.stage
        );
        self.session.reports.warning(input.span, message).label(output.span, "declared here, and never assigned");
    }
}
