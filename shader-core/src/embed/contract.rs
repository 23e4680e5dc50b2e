//! What the generated Rust relies on in a pipeline, and whether a recompiled one keeps to it.
//!
//! A contract is text, so that it can be compiled into a program: one fact a line, as a kind, a subject and a value
//! with tabs between them.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::slashed;
use crate::Module;
use crate::reflect::sharing::descriptor_kinds;
use crate::reflect::{Interface, Length, Resource, Scalar, Type, Varying};

/// Rust's types, descriptor sets or pipeline state were made from it.
const LAYOUT: &str = "L";
/// Rust has a copy of it, which the program may or may not use.
const VALUE: &str = "V";
/// The device was created with it in mind. Needing less is harmless.
const NEED: &str = "N";

/// The capabilities that every Vulkan device has.
const ALWAYS_THERE: [&str; 10] = [
    "DerivativeControl",
    "Image1D",
    "ImageBuffer",
    "ImageQuery",
    "InputAttachment",
    "Matrix",
    "Sampled1D",
    "SampledBuffer",
    "Shader",
    "StorageImageExtendedFormats",
];

/// How a pipeline departs from a contract, in words.
#[derive(Debug, Default)]
pub struct Departures {
    /// What makes the new pipeline unfit to replace the old.
    pub breaking: Vec<String>,
    /// The constants whose copies in Rust are now out of date.
    pub harmless: Vec<String>,
}

/// The contract of `modules`, which were compiled from `paths`.
pub fn of(paths: &[&Path], modules: &[Module]) -> String {
    let stages = || modules.iter().flat_map(|module| &module.interface.entry_points).map(|entry| entry.stage);
    let mut text = String::new();
    for (path, Module { interface, .. }) in paths.iter().zip(modules) {
        let mut facts = Facts { text: &mut text, shader: slashed(path).escape_debug().to_string(), interface };
        facts.descriptors();
        facts.structs();
        facts.constants();
        for entry in &interface.entry_points {
            facts.add(LAYOUT, &format!("the entry point `{}`", entry.name), &format!("a {} shader", entry.stage));
            for (axis, name) in entry.workgroup_size.iter().flatten().zip(["x", "y", "z"]) {
                let id = axis.spec_id.map(|id| format!(" (constant id {id})")).unwrap_or_default();
                facts.add(LAYOUT, &format!("the workgroup size along {name}"), &format!("{}{id}", axis.size));
            }
            // What passes between two stages is the linker's to check: Rust never sees it.
            if stages().min() == Some(entry.stage) {
                facts.varyings("input", &entry.inputs);
            }
            if stages().max() == Some(entry.stage) {
                facts.varyings("output", &entry.outputs);
            }
        }
        for capability in interface.capabilities.iter().filter(|name| !ALWAYS_THERE.contains(&name.as_str())) {
            facts.add(NEED, &format!("the capability `{capability}`"), "needed");
        }
    }
    add_shared_bindings(&mut text, modules);
    text
}

/// Where resources of several kinds share a binding, in whichever stages, their use decides the descriptor.
fn add_shared_bindings(text: &mut String, modules: &[Module]) {
    let mut bindings: BTreeMap<(u32, u32), Vec<&Resource>> = BTreeMap::new();
    for resource in modules.iter().flat_map(|module| &module.interface.resources) {
        bindings.entry((resource.set, resource.binding)).or_default().push(resource);
    }
    for ((set, binding), resources) in bindings {
        if resources.iter().any(|resource| resource.kind != resources[0].kind) {
            let kinds: Vec<_> = descriptor_kinds(&resources).iter().map(|kind| format!("`{kind:?}`")).collect();
            *text += &format!("{LAYOUT}\tthe descriptor at set {set}, binding {binding}\t{}\n", kinds.join(" or "));
        }
    }
}

/// Compares the contract that is compiled into the program with that of the shaders as they are now.
pub fn compare(old: &str, new: &str) -> Departures {
    let (mut gone, mut added) = (only_in(old, new), only_in(new, old));
    let mut departures = Departures::default();
    for [kind, subject, was] in gone.drain(..) {
        let now = added.iter().position(|fact| fact[..2] == [kind, subject]).map(|index| added.remove(index)[2]);
        match (kind, now) {
            (LAYOUT, Some(now)) => departures.breaking.push(format!("{subject} was {was} and is now {now}")),
            (LAYOUT, None) => departures.breaking.push(format!("{subject} is gone")),
            (VALUE, Some(_)) => {
                departures.harmless.push(format!("{subject} changed, and Rust still has the old value"))
            }
            _ => {}
        }
    }
    let new_facts = added.into_iter().filter(|[kind, ..]| *kind != VALUE);
    departures.breaking.extend(new_facts.map(|[_, subject, _]| format!("{subject} is new")));
    departures
}

fn only_in<'a>(contract: &'a str, other: &str) -> Vec<[&'a str; 3]> {
    let other: BTreeSet<&str> = other.lines().collect();
    let split = |line: &'a str| line.split('\t').collect::<Vec<_>>().try_into().ok();
    contract.lines().filter(|line| !other.contains(line)).filter_map(split).collect()
}

/// Writes the facts of one shader.
struct Facts<'a> {
    text: &'a mut String,
    shader: String,
    interface: &'a Interface,
}

impl Facts<'_> {
    fn add(&mut self, kind: &str, subject: &str, value: &str) {
        self.text.extend([kind, "\tin ", &self.shader, ", ", subject, "\t", value, "\n"]);
    }

    fn descriptors(&mut self) {
        let interface = self.interface;
        for resource in &interface.resources {
            let Resource { set, binding, kind, .. } = resource;
            let block = resource.block.map_or("", |block| self.struct_name(block)).to_owned();
            let name = if resource.name.is_empty() { &block } else { &resource.name };
            let count = if resource.count == Length::Fixed(1) { String::new() } else { brackets(resource.count) };
            let contents = if block.is_empty() { String::new() } else { format!(" of `{block}`") };
            let value = format!("`{kind:?}{count}`{contents} at set {set}, binding {binding}");
            self.add(LAYOUT, &format!("the resource `{name}`"), &value);
        }
        for (what, blocks) in
            [("push-constant", &interface.push_constants), ("shader-record", &interface.shader_records)]
        {
            for block in blocks {
                self.add(LAYOUT, &format!("the {what} block `{}`", self.struct_name(block.block)), "declared");
            }
        }
    }

    fn structs(&mut self) {
        for definition in &self.interface.structs {
            let layout = format!("{:?}", definition.layout).to_lowercase();
            for member in &definition.members {
                let value = format!("{} at offset {} ({layout})", self.type_name(&member.ty), member.offset);
                self.add(LAYOUT, &format!("the member `{}.{}`", definition.name, member.name), &value);
            }
        }
    }

    fn constants(&mut self) {
        for constant in &self.interface.spec_constants {
            let subject = format!("the specialization constant `{}`", constant.name);
            self.add(LAYOUT, &subject, &format!("`{}` with id {}", scalar_name(constant.scalar), constant.id));
            self.add(VALUE, &format!("the default of {subject}"), &constant.default.to_string());
        }
        for constant in &self.interface.constants {
            let bytes: Vec<u8> = constant.scalars.iter().flat_map(|bits| bits.to_le_bytes()).collect();
            self.add(VALUE, &format!("the constant `{}`", constant.name), &super::fingerprint(&bytes).to_string());
        }
    }

    fn varyings(&mut self, direction: &str, varyings: &[Varying]) {
        for Varying { name, location, component, index, ty, .. } in varyings {
            let mut value = format!("{} at location {location}", self.type_name(ty));
            for (what, number) in [("component", component), ("index", index)] {
                if *number != 0 {
                    value += &format!(", {what} {number}");
                }
            }
            self.add(LAYOUT, &format!("the {direction} `{name}`"), &value);
        }
    }

    fn struct_name(&self, index: usize) -> &str {
        self.interface.structs.get(index).map_or("", |definition| &definition.name)
    }

    /// A type as Rust would spell it, with the strides that the spelling leaves open.
    fn type_name(&self, ty: &Type) -> String {
        let mut remarks = String::new();
        let spelling = self.spell(ty, &mut remarks);
        format!("`{spelling}`{remarks}")
    }

    fn spell(&self, ty: &Type, remarks: &mut String) -> String {
        match *ty {
            Type::Scalar(scalar) => scalar_name(scalar),
            Type::Vector(scalar, count) => format!("[{}; {count}]", scalar_name(scalar)),
            Type::Matrix { scalar, columns, rows, stride, row_major } => {
                *remarks += &format!(" with {} {stride} bytes apart", if row_major { "rows" } else { "columns" });
                format!("[[{}; {rows}]; {columns}]", scalar_name(scalar))
            }
            Type::Array { ref element, length, stride } => {
                *remarks += &format!(" with stride {stride}");
                format!("{}{}", self.spell(element, remarks), brackets(length))
            }
            Type::Struct(index) => self.struct_name(index).to_owned(),
            Type::Reference(index) => format!("DeviceAddress<{}>", self.struct_name(index)),
        }
    }
}

fn scalar_name(scalar: Scalar) -> String {
    format!("{scalar:?}").to_lowercase()
}

fn brackets(length: Length) -> String {
    match length {
        Length::Fixed(count) => format!("[{count}]"),
        Length::Specialized(count) => format!("[{count}, unless specialized]"),
        Length::Runtime => "[]".to_owned(),
    }
}
