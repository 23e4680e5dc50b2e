//! Splits a type into its data and the images and samplers in it.

use rustc_hash::FxHashMap;
use spirv::StorageClass;

use crate::arena::Arena;
use crate::session::Session;
use crate::tree::Global;
use crate::types::{Length, Member, Qualifiers, Struct, Type, TypeId, Types};

/// How many images and samplers one variable may hold, which bounds the code that copies it.
const MOST_DESCRIPTORS: u32 = 4096;

pub(super) fn is_opaque(ty: Type) -> bool {
    use Type::*;
    matches!(ty, Image(_) | Sampler { .. } | SampledImage(_) | AccelerationStructure | Foreign(_))
}

#[derive(Clone, Copy)]
pub(super) struct Split {
    /// The type without its opaque members, unless nothing is left.
    pub(super) data: Option<TypeId>,
    /// How many variables are lifted out of it. The elements of an array share theirs.
    pub(super) lifted: u32,
    /// How many descriptors those take, which is the most there can be if an array has no fixed length.
    descriptors: u32,
}

#[derive(Default)]
pub(super) struct Splits(FxHashMap<TypeId, Split>);

impl Splits {
    pub(super) fn of(&mut self, types: &mut Types, ty: TypeId) -> Split {
        if let Some(&known) = self.0.get(&ty) {
            return known;
        }
        let whole = Split { data: Some(ty), lifted: 0, descriptors: 0 };
        let split = match types.get(ty) {
            Type::Array { element, length, .. } => {
                let element = self.of(types, element);
                let count = if let Length::Fixed(count) = length { count } else { u32::MAX };
                let data = element.data.map(|data| types.array(data, length));
                Split { data, lifted: element.lifted, descriptors: element.descriptors.saturating_mul(count) }
            }
            Type::Struct(id) => {
                let (declared, mut split, mut members) = (types.structs[id].clone(), whole, Vec::new());
                for member in &declared.members {
                    let part = self.of(types, member.ty);
                    members.extend(part.data.map(|ty| Member { ty, ..*member }));
                    split.lifted = split.lifted.saturating_add(part.lifted);
                    split.descriptors = split.descriptors.saturating_add(part.descriptors);
                }
                if split.lifted > 0 {
                    split.data = (!members.is_empty()).then(|| types.add_struct(Struct { members, ..declared }));
                }
                split
            }
            other if is_opaque(other) => Split { data: None, lifted: 1, descriptors: 1 },
            _ => whole,
        };
        self.0.insert(ty, split);
        split
    }

    /// Adds a variable for each opaque member of `global`, at any depth. The arrays on the way to it become one.
    pub(super) fn lift(
        &mut self,
        session: &mut Session,
        types: &mut Types,
        global: &Global,
        globals: &mut Arena<Global>,
    ) -> Option<()> {
        let name = session.names.text(global.name).to_owned();
        if self.of(types, global.ty).descriptors > MOST_DESCRIPTORS {
            let message =
                format!("`{name}` must hold a fixed number of images and samplers, at most {MOST_DESCRIPTORS}");
            session.reports.error(global.span, message).help("declare them outside the struct");
            return None;
        }
        let Qualifiers { set, mut binding, binding_class, .. } = global.qualifiers;
        let mut pending = vec![(name, global.ty, None, global.qualifiers.traits)];
        while let Some((name, ty, count, traits)) = pending.pop() {
            match types.get(ty) {
                _ if self.of(types, ty).lifted == 0 => {}
                Type::Array { element, .. } => {
                    pending.push((name, element, Some(count.unwrap_or(1) * types.part_count(ty)?), traits));
                }
                Type::Struct(id) => pending.extend(types.structs[id].members.iter().rev().map(|member| {
                    let name = format!("{name}.{}", session.names.text(member.name));
                    (name, member.ty, count, traits.with(member.qualifiers.traits))
                })),
                _ => {
                    let ty = count.map_or(ty, |count| types.array(ty, Length::Fixed(count)));
                    let qualifiers = Qualifiers { traits, set, binding, binding_class, ..Qualifiers::default() };
                    let name = session.names.intern(&name);
                    globals.push(Global::new(name, global.span, ty, StorageClass::UniformConstant, qualifiers));
                    binding = binding.map(|binding| binding.saturating_add(1));
                }
            }
        }
        Some(())
    }
}
