//! Inputs and outputs taken apart into what lies at each location.

use spirv::Decoration;

use super::{block_of, is_spelled_out};
use crate::layout::default_length;
use crate::source::Span;
use crate::symbol::{Names, Symbol};
use crate::tree::{GlobalId, Module};
use crate::types::{Constants, Qualifiers, Scalar, Shape, Traits, Type, TypeId, Types};

/// Far more than a device has, and few enough to keep a table of.
pub(super) const LOCATIONS: u32 = 4096;

/// A scalar, vector, matrix or array of those in an input or output.
#[derive(Clone, Copy)]
pub(super) struct Leaf {
    pub(super) global: GlobalId,
    /// Its member in the variable's own struct or block.
    pub(super) member: usize,
    /// The last step of the way to it, as a position in [`Leaves::steps`].
    path: Option<usize>,
    /// The variable, or the member of a block.
    pub(super) span: Span,
    pub(super) ty: TypeId,
    /// Of what is under its array dimensions.
    pub(super) shape: Shape,
    pub(super) traits: Traits,
    pub(super) location: u32,
    pub(super) component: u8,
    pub(super) index: u8,
    /// How many locations it takes.
    pub(super) count: u32,
}

impl Leaf {
    /// The components that each of its columns takes. A 64-bit number takes two.
    pub(super) fn width(&self) -> u8 {
        self.shape.rows * if self.shape.scalar.size() == 8 { 2 } else { 1 }
    }

    /// The components that it takes at `location`.
    pub(super) fn components(&self, location: u32) -> std::ops::Range<usize> {
        let (first, width) = (self.component as usize, self.width() as usize);
        match width {
            ..=4 => first.min(4)..(first + width).min(4),
            _ if (location - self.location).is_multiple_of(2) => 0..4,
            _ => 0..width - 4,
        }
    }

    pub(super) fn end(&self) -> u32 {
        self.location + self.count
    }
}

#[derive(Clone, Copy)]
enum Step {
    Member(Symbol),
    Element(u32),
}

/// The leaves of some variables, in the order of their declarations.
#[derive(Default)]
pub(super) struct Leaves {
    pub(super) items: Vec<Leaf>,
    /// Each with the step before it.
    steps: Vec<(Step, Option<usize>)>,
    /// Whether any vector takes one location, as in OpenGL's vertex inputs.
    pub(super) wide_locations: bool,
}

/// Whether an input or output takes locations, which a built-in one does not.
pub(super) fn takes_locations(module: &Module, id: GlobalId) -> bool {
    let global = &module.globals[id];
    let is_built_in = |block: &crate::types::Struct| block.members.iter().any(|m| m.qualifiers.built_in.is_some());
    global.qualifiers.built_in.is_none()
        && (global.ty.shape().is_some() || !block_of(&module.types, global.ty).is_some_and(is_built_in))
        && !is_spelled_out(module, id, &[Decoration::BuiltIn, Decoration::Location])
}

/// The type of an input or output without the dimension that counts vertices.
pub(super) fn per_vertex_type(module: &Module, id: GlobalId) -> TypeId {
    let global = &module.globals[id];
    match module.types.get(global.ty) {
        Type::Array { element, .. } if global.qualifiers.traits.has(Traits::ARRAYED) => element,
        _ => global.ty,
    }
}

impl Leaves {
    /// Adds the leaves of a variable, from location 0 on if it has none. Adds nothing if they run past the last.
    pub(super) fn add(&mut self, module: &mut Module, id: GlobalId) -> bool {
        let (ty, global, before) = (per_vertex_type(module, id), &module.globals[id], self.items.len());
        let qualifiers = &global.qualifiers;
        let root = Leaf {
            global: id,
            member: 0,
            path: None,
            span: global.span,
            ty,
            shape: Shape { scalar: Scalar::U64, columns: 1, rows: 1 },
            traits: qualifiers.traits,
            location: qualifiers.location.unwrap_or(0),
            component: qualifiers.component.unwrap_or(0),
            index: qualifiers.index.unwrap_or(0).min(1),
            count: 0,
        };
        let fits = self.walk(&module.types, &mut module.constants, root).is_some();
        if !fits {
            self.items.truncate(before);
        }
        fits
    }

    /// Gives the location after those of `whole`. Each leaf takes one at least, which bounds the work.
    fn walk(&mut self, types: &Types, constants: &mut Constants, whole: Leaf) -> Option<u32> {
        if whole.ty.shape().is_some() || !matches!(types.get(types.innermost(whole.ty)), Type::Struct(_)) {
            return self.leaf(types, constants, whole);
        }
        let mut part = whole;
        match types.get(whole.ty) {
            Type::Array { element, length, .. } => {
                for position in 0..default_length(types, constants, length).clamp(1, LOCATIONS + 1) {
                    (part.ty, part.path) = (element, self.step(Step::Element(position), whole.path));
                    part.location = self.walk(types, constants, part)?;
                }
            }
            Type::Struct(id) => {
                let declared = &types.structs[id];
                for (position, member) in declared.members.iter().enumerate() {
                    let Qualifiers { traits, location, component, .. } = member.qualifiers;
                    (part.ty, part.path) = (member.ty, self.step(Step::Member(member.name), whole.path));
                    part.traits = whole.traits.with(traits);
                    if declared.is_block {
                        (part.member, part.span) = (position, member.span);
                        (part.location, part.component) = (location.unwrap_or(part.location), component.unwrap_or(0));
                    }
                    part.location = self.walk(types, constants, part)?;
                }
            }
            _ => {}
        }
        // An empty struct counts too, or a tree of them could be walked without end.
        Some(part.location + u32::from(part.path == whole.path)).filter(|&end| end <= LOCATIONS)
    }

    fn leaf(&mut self, types: &Types, constants: &mut Constants, mut leaf: Leaf) -> Option<u32> {
        let (mut ty, mut elements) = (leaf.ty, 1u32);
        while let Type::Array { element, length, .. } = types.get(ty) {
            (ty, elements) = (element, elements.checked_mul(default_length(types, constants, length).max(1))?);
        }
        // What is no number is a buffer reference, which travels as its address.
        leaf.shape = types.spelled_shape(ty).unwrap_or(leaf.shape);
        let per_column = if leaf.width() > 4 && !self.wide_locations { 2 } else { 1 };
        leaf.count = elements.checked_mul(leaf.shape.columns as u32 * per_column)?;
        self.items.push(leaf);
        leaf.location.checked_add(leaf.count).filter(|&end| end <= LOCATIONS)
    }

    fn step(&mut self, step: Step, before: Option<usize>) -> Option<usize> {
        self.steps.push((step, before));
        Some(self.steps.len() - 1)
    }

    /// The way to a leaf as the shader would write it, such as `lights[1].color`.
    pub(super) fn name(&self, names: &Names, module: &Module, leaf: &Leaf) -> String {
        let way: Vec<usize> = std::iter::successors(leaf.path, |&at| self.steps[at].1).collect();
        let mut name = names.text(module.globals[leaf.global].name).to_owned();
        for &at in way.iter().rev() {
            match self.steps[at].0 {
                Step::Element(position) => name.push_str(&format!("[{position}]")),
                Step::Member(member) => name.extend([if name.is_empty() { "" } else { "." }, names.text(member)]),
            }
        }
        name
    }
}
