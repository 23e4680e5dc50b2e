//! An interface as lines of text, with only what SPIR-V records, so that two readings can be compared.

use std::collections::BTreeSet;

use shader_core::reflect::{Interface, Scalar, Type};

/// A line for each thing in use, and one for each member that those hold or point to.
pub fn outline(interface: &Interface) -> BTreeSet<String> {
    let mut outline = Outline { interface, lines: BTreeSet::new(), seen: BTreeSet::new() };
    for resource in interface.resources.iter().filter(|resource| resource.used) {
        let block = resource.block.map(|block| outline.structure(block)).unwrap_or_default();
        let (name, set, binding) = (&resource.name, resource.set, resource.binding);
        outline.lines.insert(format!("{name} at {set}.{binding}: {:?} {:?} {block}", resource.count, resource.kind));
    }
    for (kind, blocks) in [("push", &interface.push_constants), ("record", &interface.shader_records)] {
        for block in blocks.iter().filter(|block| block.used) {
            let line = format!("{kind} {}: {}", block.name, outline.structure(block.block));
            outline.lines.insert(line);
        }
    }
    for entry in &interface.entry_points {
        outline.lines.insert(format!("{} {}: {:?}", entry.stage, entry.name, entry.workgroup_size));
        for (kind, varyings) in [("in", &entry.inputs), ("out", &entry.outputs)] {
            for varying in varyings.iter().filter(|varying| varying.used) {
                let place = (varying.location, varying.component, varying.index);
                let line = format!("{} {kind} {} at {place:?}: {}", entry.name, varying.name, outline.ty(&varying.ty));
                outline.lines.insert(line);
            }
        }
    }
    outline.lines
}

struct Outline<'a> {
    interface: &'a Interface,
    lines: BTreeSet<String>,
    seen: BTreeSet<usize>,
}

impl Outline<'_> {
    fn structure(&mut self, position: usize) -> String {
        let structure = &self.interface.structs[position];
        if self.seen.insert(position) {
            for member in &structure.members {
                let line = format!("{}.{} at {}: {}", structure.name, member.name, member.offset, self.ty(&member.ty));
                self.lines.insert(line);
            }
        }
        structure.name.clone()
    }

    fn ty(&mut self, ty: &Type) -> String {
        match *ty {
            Type::Scalar(Scalar::Bool) => self.ty(&Type::Scalar(Scalar::U32)),
            Type::Vector(Scalar::Bool, length) => self.ty(&Type::Vector(Scalar::U32, length)),
            Type::Array { ref element, length, stride, .. } => {
                format!("{length:?} by {stride} of {}", self.ty(element))
            }
            Type::Struct(position) => self.structure(position),
            Type::Reference(position) => format!("&{}", self.structure(position)),
            _ => format!("{ty:?}"),
        }
    }
}
