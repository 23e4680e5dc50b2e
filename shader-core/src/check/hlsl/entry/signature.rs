//! Inputs and outputs, taken apart into the leaves that each have a semantic.

use spirv::BuiltIn;

use super::semantic::{self, Meaning};
use crate::Stage;
use crate::arena::Id;
use crate::check::hlsl::Checker;
use crate::check::hlsl::attribute::{Attr, Attributes};
use crate::check::hlsl::part::Step;
use crate::check::hlsl::ty::{Kind, Ty};
use crate::limits;
use crate::symbol::Symbol;
use crate::syntax::Name;
use crate::syntax::hlsl::{Base, Modifiers};
use crate::tree::GlobalId;

pub(crate) type NodeId = Id<Node>;

/// How often a value is there.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Rate {
    Vertex,
    Patch,
    Primitive,
}

/// A place in the pipeline where data comes in or goes out.
#[derive(Clone, Copy)]
pub(super) struct Point {
    pub(super) stage: Stage,
    pub(super) is_output: bool,
    pub(super) rate: Rate,
    /// The length of the array that each variable is, with an element for each vertex or primitive.
    pub(super) vertices: Option<u32>,
    pub(super) stream: Option<u8>,
}

impl Point {
    pub(super) fn new(stage: Stage, is_output: bool) -> Self {
        Self { stage, is_output, rate: Rate::Vertex, vertices: None, stream: None }
    }
}

/// A parameter, a result, or a member of one.
#[derive(Clone, Copy)]
pub(super) struct Varying {
    pub(super) name: Name,
    pub(super) ty: Ty,
    pub(super) modifiers: Modifiers,
    pub(super) attributes: Attributes,
    pub(super) semantic: Option<Name>,
}

pub(crate) struct Node {
    pub(super) ty: Ty,
    /// One for each member or element in the tree.
    pub(super) children: Vec<NodeId>,
    pub(super) leaf: Option<Leaf>,
    /// What it is a part of, if it lies within the leaf of an input.
    pub(super) within: Option<(NodeId, Step)>,
}

impl Node {
    pub(super) fn new(ty: Ty, children: Vec<NodeId>, leaf: Option<Leaf>) -> Self {
        Self { ty, children, leaf, within: None }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Leaf {
    pub(super) varying: Varying,
    pub(super) point: Point,
    pub(super) meaning: Meaning,
    /// Its semantic in upper case, and the index of that.
    pub(super) semantic: Option<(Symbol, u32)>,
    pub(super) location: Option<u32>,
    /// Its variable, and in a built-in array its first element.
    pub(super) variable: Option<(GlobalId, u32)>,
}

/// What a struct hands down to its members, each of which takes the next numbers.
#[derive(Clone, Copy, Default)]
struct Inherited {
    semantic: Option<(Symbol, u32)>,
    location: Option<u32>,
}

const INTERPOLATION: Modifiers =
    Modifiers::LINEAR.with(Modifiers::CENTROID).with(Modifiers::NO_PERSPECTIVE).with(Modifiers::SAMPLE);

impl Checker<'_> {
    pub(crate) fn child(&self, node: NodeId, position: u32) -> Option<NodeId> {
        self.nodes[node].children.get(position as usize).copied()
    }

    pub(super) fn add_varying(&mut self, varying: Varying, point: Point) -> NodeId {
        self.add_node(varying, point, &mut Inherited::default())
    }

    /// A leaf that no semantic describes.
    pub(super) fn add_built_in_varying(&mut self, varying: Varying, point: Point, meaning: Meaning) -> NodeId {
        self.add_leaf(Leaf { varying, point, meaning, semantic: None, location: None, variable: None })
    }

    fn add_leaf(&mut self, leaf: Leaf) -> NodeId {
        let node = self.nodes.push(Node::new(leaf.varying.ty, Vec::new(), Some(leaf)));
        self.entry.leaves.push(node);
        node
    }

    fn wrong_node(&mut self) -> NodeId {
        self.nodes.push(Node::new(Ty::ERROR, Vec::new(), None))
    }

    fn add_node(&mut self, varying: Varying, point: Point, outer: &mut Inherited) -> NodeId {
        let mut inherited = Inherited {
            semantic: outer.semantic.or_else(|| Some(self.split_semantic(varying.semantic?))),
            location: self.attribute_number(varying.attributes, Attr::Location).or(outer.location),
        };
        let node = match self.kind(self.innermost(varying.ty)) {
            _ if varying.ty.is_error() || !self.expect_varying_type(varying) => self.wrong_node(),
            Kind::Record(_) => self.add_composite(varying, point, &mut inherited),
            _ => self.add_scalars(varying, point, &mut inherited),
        };
        outer.semantic = outer.semantic.and(inherited.semantic);
        outer.location = outer.location.and(inherited.location);
        node
    }

    fn expect_varying_type(&mut self, Varying { name, ty, .. }: Varying) -> bool {
        let contents = self.contents(ty);
        let problem = match () {
            _ if !contents.is_plain() || self.object(self.innermost(ty)).is_some() => "cannot be an input or an output",
            _ if contents.leaves > limits::VARYING_COMPONENTS => "is too large for an input or an output",
            _ => return self.expect_sized(ty, name.span),
        };
        self.error(name.span, format!("a `{}` {problem}", self.describe(ty)));
        false
    }

    fn split_semantic(&mut self, semantic: Name) -> (Symbol, u32) {
        let text = self.text(semantic.symbol).to_ascii_uppercase();
        let stem = text.trim_end_matches(|letter: char| letter.is_ascii_digit());
        (self.intern(stem), text[stem.len()..].parse().unwrap_or(0))
    }

    fn add_composite(&mut self, whole: Varying, point: Point, inherited: &mut Inherited) -> NodeId {
        let mut children = Vec::new();
        for position in 0..self.part_count(whole.ty, whole.name.span).unwrap_or(0) {
            let mut part = Varying {
                ty: self.part_type(whole.ty, position),
                attributes: Attributes::EMPTY,
                semantic: None,
                ..whole
            };
            if let Some(field) = self.field_at(whole.ty, position) {
                let interpolates = field.modifiers.has(INTERPOLATION.with(Modifiers::NO_INTERPOLATION));
                let modifiers = if interpolates { field.modifiers } else { field.modifiers.with(whole.modifiers) };
                part = Varying {
                    name: field.name,
                    modifiers,
                    attributes: field.attributes,
                    semantic: field.semantic,
                    ..part
                };
            }
            children.push(self.add_node(part, point, inherited));
        }
        self.nodes.push(Node::new(whole.ty, children, None))
    }

    /// Adds a scalar, a vector, a matrix or an array of them.
    fn add_scalars(&mut self, varying: Varying, point: Point, inherited: &mut Inherited) -> NodeId {
        let Inherited { semantic, location } = *inherited;
        let rows = self
            .arithmetic(self.innermost(varying.ty))
            .map_or(1, |shape| if shape.is_grid() { shape.columns } else { shape.count() });
        let slots = (self.contents(varying.ty).leaves / u64::from(rows)) as u32;
        inherited.semantic = semantic.map(|(name, index)| (name, index.saturating_add(slots)));
        inherited.location = location.map(|location| location.saturating_add(slots));

        let name = semantic.map_or("", |semantic| self.text(semantic.0)).to_owned();
        let Some(meaning) = self
            .meaning_of(varying, &name, point)
            .filter(|&meaning| self.suits_meaning(varying, &name, meaning, point))
        else {
            return self.wrong_node();
        };
        // An attribute may have given it another meaning than its semantic has.
        if matches!(meaning, Meaning::BuiltIn(BuiltIn::FragDepth | BuiltIn::FragStencilRefEXT, _)) {
            semantic::modes_of(&name).iter().for_each(|&mode| self.entry.add_mode(mode, None));
        }
        self.check_blend_index(varying, point, location);
        if meaning == Meaning::Plain && semantic.is_none() && location.is_none() {
            let message = format!("`{}` has no semantic, so it connects by its name", self.text(varying.name.symbol));
            self.warning(varying.name.span, message).help("DXC needs one, as in `: TEXCOORD0`");
        }
        let meaning = match meaning {
            Meaning::BuiltIn(BuiltIn::BaryCoordKHR, ty) if varying.modifiers.has(Modifiers::NO_PERSPECTIVE) => {
                Meaning::BuiltIn(BuiltIn::BaryCoordNoPerspKHR, ty)
            }
            other => other,
        };
        let location = location.or(semantic.filter(|_| meaning == Meaning::Target).map(|semantic| semantic.1));
        self.add_leaf(Leaf { varying, point, meaning, semantic, location, variable: None })
    }

    fn meaning_of(&mut self, varying: Varying, semantic: &str, point: Point) -> Option<Meaning> {
        let side = if point.is_output { "an output" } else { "an input" };
        if let Some(known) = self.attribute(varying.attributes, Attr::BuiltInNumber) {
            return Some(Meaning::BuiltIn(self.numbered_built_in(known)?, varying.ty));
        }
        let Some(known) = self.attribute(varying.attributes, Attr::BuiltIn) else {
            let (meaning, span) = (semantic::meaning(semantic, point), varying.semantic.unwrap_or(varying.name).span);
            if meaning.is_none() {
                let what = varying.semantic.map_or(self.text(varying.name.symbol), |written| self.text(written.symbol));
                self.error(span, format!("`{what}` cannot be {side} here, in the {} stage", point.stage));
            }
            return meaning;
        };
        let meaning = semantic::vulkan_meaning(self.text(known.text), point);
        if self.attribute(varying.attributes, Attr::Location).is_some() {
            self.error(known.span, "a built-in variable cannot have a location");
        } else if meaning.is_none() {
            self.error(
                known.span,
                format!(
                    "`{}` is not a built-in that can be {side} of the {} stage",
                    self.text(known.text),
                    point.stage
                ),
            );
        }
        meaning
    }

    /// Whether the type and the interpolation of a leaf fit what it means. If not, that is reported.
    fn suits_meaning(&mut self, varying: Varying, semantic: &str, meaning: Meaning, point: Point) -> bool {
        let Varying { name, ty, modifiers, .. } = varying;
        let (Some(shape), count) = (self.arithmetic(self.innermost(ty)), self.contents(ty).leaves) else {
            return false;
        };
        let expected = match meaning {
            Meaning::BuiltIn(BuiltIn::FullyCoveredEXT, _) if !ty.is(Ty::UINT) => "a `uint`".to_owned(),
            Meaning::BuiltIn(_, stored) if stored != ty && !self.can_stand_for(ty, stored, point.is_output) => {
                format!("a `{}`", self.describe(stored))
            }
            Meaning::Array(_, _, length) if count > length.into() => format!("at most {length} numbers"),
            Meaning::Distances(_) if !shape.base.is_float() => "floats".to_owned(),
            Meaning::Plain
                if point.stage == Stage::Fragment && !point.is_output && is_never_interpolated(shape.base) =>
            {
                if modifiers.has(INTERPOLATION) {
                    self.error(name.span, format!("a `{}` cannot be interpolated", self.describe(ty)))
                        .help("write `nointerpolation`");
                }
                return true;
            }
            _ => return true,
        };
        let what = if semantic.is_empty() { self.text(name.symbol) } else { semantic };
        self.error(name.span, format!("`{what}` is {expected}, found `{}`", self.describe(ty)));
        false
    }

    /// An input may leave out the last components of its built-in.
    fn can_stand_for(&self, declared: Ty, stored: Ty, is_output: bool) -> bool {
        let (have, need) = (self.contents(declared).leaves, self.contents(stored).leaves);
        have == need || have < need && !is_output
    }

    fn check_blend_index(&mut self, varying: Varying, point: Point, location: Option<u32>) {
        let Some(known) = self.attribute(varying.attributes, Attr::Index) else { return };
        if point.stage != Stage::Fragment || !point.is_output {
            self.error(known.span, "only an output of a pixel shader can have a blend index");
        } else if known.number > 1 || location.is_some_and(|location| location != 0) {
            self.error(known.span, "the two sources of a blend are the indices 0 and 1 of location 0");
        }
    }
}

pub(super) fn is_never_interpolated(base: Base) -> bool {
    !base.is_float() || base.is(Base::Double)
}
