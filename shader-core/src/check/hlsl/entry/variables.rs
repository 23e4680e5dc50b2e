//! The global variables behind an entry point's inputs, outputs and payloads.

use rustc_hash::FxHashMap;
use spirv::{BuiltIn, StorageClass};

use super::semantic::Meaning;
use super::signature::{Leaf, NodeId, Rate, is_never_interpolated};
use crate::Stage;
use crate::check::hlsl::Checker;
use crate::check::hlsl::attribute::{Attr, Attributes};
use crate::check::hlsl::ty::Ty;
use crate::source::Span;
use crate::symbol::Symbol;
use crate::syntax::hlsl::{Base, Modifiers};
use crate::tree::{Decorated, ExprId, Global, GlobalId};
use crate::types::{Length, Qualifiers, Traits};

impl Leaf {
    fn storage(&self) -> StorageClass {
        if self.point.is_output { StorageClass::Output } else { StorageClass::Input }
    }

    /// The built-in array that it shares with others.
    fn distances(&self) -> Option<(BuiltIn, StorageClass)> {
        if let Meaning::Distances(built_in) = self.meaning { Some((built_in, self.storage())) } else { None }
    }
}

impl Checker<'_> {
    /// Gives each leaf so far its variable. Those without a location are later numbered in this order.
    pub(super) fn declare_leaves(&mut self) {
        let nodes = std::mem::take(&mut self.entry.leaves).into_iter();
        let mut leaves: Vec<(NodeId, Leaf)> = nodes.filter_map(|node| Some((node, self.nodes[node].leaf?))).collect();
        // Patch constants and control points are declared in any order, so DXC sorts what goes from hull to domain.
        // `auto_bind` asks for glslc's numbers, which have the patch constants last.
        leaves.sort_by_cached_key(|(_, leaf)| match (leaf.point.stage, leaf.point.is_output) {
            _ if self.options.auto_bind_resources => (leaf.point.rate == Rate::Patch, None),
            (Stage::TessControl, true) | (Stage::TessEvaluation, false) => {
                (false, leaf.semantic.map(|(name, index)| (self.text(name).to_owned(), index)))
            }
            _ => (false, None),
        });
        self.warn_of_repeated_semantics(&leaves);
        let mut distances: Vec<(NodeId, Leaf)> =
            leaves.iter().filter(|(_, leaf)| leaf.distances().is_some()).copied().collect();
        distances.sort_by_key(|(_, leaf)| leaf.semantic.map(|semantic| semantic.1));
        for (node, leaf) in leaves {
            let (mut first, mut length) = (0, 0);
            for (other, sharer) in distances.iter().filter(|(_, sharer)| sharer.distances() == leaf.distances()) {
                first = if *other == node { length } else { first };
                length += self.contents(sharer.varying.ty).leaves as u32;
            }
            let global = self.leaf_variable(leaf, length);
            self.require(leaf.varying.attributes);
            self.decorate(Decorated::Global(global), leaf.varying.attributes);
            let variable = Some((global, first));
            self.nodes[node].leaf = Some(Leaf { variable, ..leaf });
        }
    }

    /// Two outputs with one semantic cannot both connect by it, and two inputs cannot both be meant.
    fn warn_of_repeated_semantics(&mut self, leaves: &[(NodeId, Leaf)]) {
        let mut seen = FxHashMap::default();
        for &(_, Leaf { varying, point, meaning, semantic, location, .. }) in leaves {
            // A built-in input may be read twice, and both functions of a hull shader take the same inputs.
            let may_repeat = !point.is_output && (meaning != Meaning::Plain || point.stage == Stage::TessControl);
            let is_placed = location.is_some() || self.attribute(varying.attributes, Attr::BuiltIn).is_some();
            let Some((name, index)) = semantic.filter(|_| !may_repeat && !is_placed) else { continue };
            let span = varying.semantic.unwrap_or(varying.name).span;
            let earlier = seen.insert((point.is_output, point.rate as u8, point.stream, name, index), span);
            // The elements of an array of structs repeat what is written once.
            if let Some(first) = earlier.filter(|&first| first != span) {
                let message = format!("the semantic `{}{index}` is used twice", self.text(name));
                self.warning(span, message).label(first, "also used here");
            }
        }
    }

    /// The type that the variable of a leaf has for each vertex, unless that is a built-in array.
    pub(super) fn stored_type(&mut self, leaf: Leaf) -> Ty {
        let ty = leaf.varying.ty;
        match (leaf.meaning, self.innermost(ty).numeric()) {
            (Meaning::BuiltIn(_, stored), _) => stored,
            (_, Some(shape)) if shape.base.is(Base::Bool) => self.with_innermost(ty, shape.of(Base::Uint)),
            _ => ty,
        }
    }

    /// `distances` is the length of the array of clip or cull distances that it lies in.
    fn leaf_variable(&mut self, leaf: Leaf, distances: u32) -> GlobalId {
        let (built_in, mut ty) = match leaf.meaning {
            Meaning::Plain | Meaning::Target => (None, self.stored_type(leaf)),
            Meaning::BuiltIn(built_in, stored) => (Some(built_in), stored),
            Meaning::Array(built_in, base, length) => {
                (Some(built_in), self.array_type(Ty::scalar(base), Length::Fixed(length)))
            }
            Meaning::Distances(built_in) => (Some(built_in), self.array_type(Ty::FLOAT, Length::Fixed(distances))),
        };
        let mut qualifiers =
            Qualifiers { traits: self.leaf_traits(leaf), stream: leaf.point.stream, ..Qualifiers::default() };
        if let Some(count) = leaf.point.vertices {
            ty = self.array_type(ty, Length::Fixed(count));
        }
        let Leaf { varying, semantic, location, .. } = leaf;
        if let Some(built_in) = built_in {
            return self.built_in_variable(built_in, leaf.storage(), ty, qualifiers, varying.name.span);
        }
        qualifiers.location = location;
        qualifiers.index = self.attribute_number(varying.attributes, Attr::Index).map(|index| index as u8);
        qualifiers.semantic = semantic.map(|(name, index)| self.intern(&format!("{}{index}", self.text(name))));
        qualifiers.traits.insert(self.precision(ty));
        self.add_interface_global(varying.name.symbol, varying.name.span, ty, leaf.storage(), qualifiers)
    }

    fn leaf_traits(&self, Leaf { varying, point, meaning, .. }: Leaf) -> Traits {
        let has = |modifier| varying.modifiers.has(modifier);
        let is_plain = matches!(meaning, Meaning::Plain | Meaning::Target);
        let is_interpolated =
            is_plain || matches!(meaning, Meaning::BuiltIn(BuiltIn::BaryCoordKHR | BuiltIn::BaryCoordNoPerspKHR, _));
        let is_pixel_position = matches!(meaning, Meaning::BuiltIn(BuiltIn::FragCoord, _));
        let is_integer =
            self.arithmetic(self.innermost(varying.ty)).is_some_and(|shape| is_never_interpolated(shape.base));
        let is_flat = has(Modifiers::NO_INTERPOLATION) || is_integer && point.stage == Stage::Fragment;
        let is_indices = has(Modifiers::INDICES);
        let rules = [
            (is_plain && is_flat, Traits::FLAT),
            (is_plain && !is_flat && has(Modifiers::NO_PERSPECTIVE), Traits::NO_PERSPECTIVE),
            // On the position it makes the shader run once for each sample.
            ((is_interpolated || is_pixel_position) && has(Modifiers::SAMPLE), Traits::SAMPLE),
            (is_interpolated && !has(Modifiers::SAMPLE) && has(Modifiers::CENTROID), Traits::CENTROID),
            (is_plain && point.rate == Rate::Patch, Traits::PATCH),
            (point.rate == Rate::Primitive && !is_indices, Traits::PER_PRIMITIVE),
            (point.vertices.is_some(), Traits::ARRAYED),
            (point.is_output && has(Modifiers::PRECISE), Traits::PRECISE),
            (point.is_output && has(Modifiers::PRECISE) && meaning_is_position(meaning), Traits::INVARIANT),
        ];
        rules.iter().filter(|rule| rule.0).fold(Traits::NONE, |traits, rule| traits.with(rule.1))
    }

    fn add_interface_global(
        &mut self,
        name: Symbol,
        span: Span,
        ty: Ty,
        storage: StorageClass,
        qualifiers: Qualifiers,
    ) -> GlobalId {
        let entry_point = Some(self.b.module.entry_points.len() as u32);
        let global = Global { entry_point, ..Global::new(name, span, self.lower(ty), storage, qualifiers) };
        self.b.module.globals.push(global)
    }

    fn built_in_variable(
        &mut self,
        built_in: BuiltIn,
        storage: StorageClass,
        ty: Ty,
        qualifiers: Qualifiers,
        span: Span,
    ) -> GlobalId {
        if let Some(&(.., known)) = self.entry.built_ins.iter().find(|known| (known.0, known.1) == (built_in, storage))
        {
            let Global { ty: known_type, span: first, .. } = self.b.module.globals[known];
            if known_type != self.lower(ty) {
                self.error(span, "this system value is declared twice, with different types or numbers of vertices")
                    .label(first, "the first");
            }
            self.b.module.globals[known].qualifiers.traits.insert(qualifiers.traits.only(Traits::SAMPLE));
            return known;
        }
        let name = self.intern(&format!("gl_{built_in:?}"));
        let global =
            self.add_interface_global(name, span, ty, storage, Qualifiers { built_in: Some(built_in), ..qualifiers });
        self.entry.built_ins.push((built_in, storage, global));
        global
    }

    /// The value of a built-in that no parameter has to name.
    pub(crate) fn built_in_input(&mut self, built_in: BuiltIn, ty: Ty) -> ExprId {
        if self.entry.stage.is_none() {
            return self.undefined(ty);
        }
        let global = self.built_in_variable(built_in, StorageClass::Input, ty, Qualifiers::default(), self.b.span);
        let place = self.b.global(global);
        self.b.value(place)
    }

    /// The place of a built-in that the source declares by its number, with `attributes`.
    pub(crate) fn built_in_place(
        &mut self,
        built_in: BuiltIn,
        storage: StorageClass,
        ty: Ty,
        attributes: Attributes,
    ) -> ExprId {
        if self.entry.stage.is_none() {
            let lowered = self.lower(ty);
            return self.b.temporary(lowered);
        }
        let global = self.built_in_variable(built_in, storage, ty, Qualifiers::default(), self.b.span);
        self.decorate(Decorated::Global(global), attributes);
        self.b.global(global)
    }

    /// The place of the payload or the attributes of type `ty`. Only those that go to a ray or a callable may be several.
    pub(crate) fn interface_variable(&mut self, ty: Ty, storage: StorageClass) -> ExprId {
        if self.entry.stage.is_none() {
            let lowered = self.lower(ty);
            return self.b.temporary(lowered);
        }
        let may_be_several = matches!(storage, StorageClass::RayPayloadKHR | StorageClass::CallableDataKHR);
        let mut known = self.entry.shared.iter().filter(|known| self.b.module.globals[known.1].storage == storage);
        let global = match known.find(|known| known.0 == ty || !may_be_several).copied() {
            Some((known, global)) if known == ty => global,
            Some((known, _)) => {
                let message = format!(
                    "a shader can hand on only one type here, found `{}` and `{}`",
                    self.describe(known),
                    self.describe(ty)
                );
                return self.wrong_expr(self.b.span, message);
            }
            None => {
                let name = self.intern(if storage == StorageClass::HitAttributeKHR { "attributes" } else { "payload" });
                let global = self.add_interface_global(name, self.b.span, ty, storage, Qualifiers::default());
                self.entry.shared.push((ty, global));
                global
            }
        };
        self.b.global(global)
    }

    /// Makes a `groupshared` variable the payload of an amplification shader, unless that has another.
    pub(crate) fn adopt_payload(&mut self, ty: Ty, global: GlobalId) -> bool {
        let storage = self.b.module.globals[global].storage;
        if self.entry.shared.is_empty()
            && matches!(storage, StorageClass::Workgroup | StorageClass::TaskPayloadWorkgroupEXT)
        {
            self.b.module.globals[global].storage = StorageClass::TaskPayloadWorkgroupEXT;
            self.entry.shared.push((ty, global));
        }
        self.entry.shared == [(ty, global)]
    }
}

fn meaning_is_position(meaning: Meaning) -> bool {
    matches!(meaning, Meaning::BuiltIn(BuiltIn::Position, _))
}
