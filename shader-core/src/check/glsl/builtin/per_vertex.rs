//! The built-in blocks: `gl_PerVertex` and those of mesh shaders.
//!
//! A block that is not redeclared has all its members, since two stages must agree on them.

use spirv::{BuiltIn, StorageClass};

use super::variables::{VEC4, Variable, output};
use crate::Stage;
use crate::check::glsl::declare::{Head, OpenArray};
use crate::check::glsl::stages::Stages;
use crate::check::glsl::{Checker, Entity};
use crate::dialect::Feature;
use crate::source::Span;
use crate::symbol::Symbol;
use crate::syntax::Name;
use crate::syntax::glsl::Block;
use crate::tree::{Global, GlobalId};
use crate::types::{Length, Member, Qualifiers, Struct, Traits, Type, TypeId};

struct BuiltInBlock {
    name: &'static str,
    /// Empty if it has none; any other is an array.
    instance: &'static str,
    class: StorageClass,
    stages: Stages,
    members: &'static [(&'static str, Variable)],
    traits: Traits,
}

const fn member(built_in: BuiltIn, ty: TypeId) -> Variable {
    output(built_in, ty, Stages::ALL)
}

const PER_VERTEX: &[(&str, Variable)] = &[
    ("gl_Position", member(BuiltIn::Position, VEC4)),
    ("gl_PointSize", member(BuiltIn::PointSize, TypeId::F32)),
    ("gl_ClipDistance", member(BuiltIn::ClipDistance, TypeId::F32).array(Length::Open).needs(Feature::ClipDistance)),
    ("gl_CullDistance", member(BuiltIn::CullDistance, TypeId::F32).array(Length::Open).needs(Feature::CullDistance)),
];

const PER_PRIMITIVE: &[(&str, Variable)] = &[
    ("gl_PrimitiveID", member(BuiltIn::PrimitiveId, TypeId::I32)),
    ("gl_Layer", member(BuiltIn::Layer, TypeId::I32)),
    ("gl_ViewportIndex", member(BuiltIn::ViewportIndex, TypeId::I32)),
    ("gl_CullPrimitiveEXT", member(BuiltIn::CullPrimitiveEXT, TypeId::BOOL)),
    ("gl_PrimitiveShadingRateEXT", member(BuiltIn::PrimitiveShadingRateKHR, TypeId::I32).needs(Feature::ShadingRate)),
];

const fn per_vertex(name: &'static str, instance: &'static str, class: StorageClass, stages: Stages) -> BuiltInBlock {
    BuiltInBlock { name, instance, class, stages, members: PER_VERTEX, traits: Traits::NONE }
}

static BLOCKS: [BuiltInBlock; 5] = [
    per_vertex("gl_PerVertex", "", StorageClass::Output, Stages::LAST_VERTEX),
    per_vertex("gl_PerVertex", "gl_in", StorageClass::Input, Stages::VERTEX_PROCESSING.without(Stages::VERT)),
    per_vertex("gl_PerVertex", "gl_out", StorageClass::Output, Stages::TESC),
    per_vertex("gl_MeshPerVertexEXT", "gl_MeshVerticesEXT", StorageClass::Output, Stages::MESH),
    BuiltInBlock {
        members: PER_PRIMITIVE,
        traits: Traits::PER_PRIMITIVE,
        ..per_vertex("gl_MeshPerPrimitiveEXT", "gl_MeshPrimitivesEXT", StorageClass::Output, Stages::MESH)
    },
];

impl Checker<'_> {
    /// The built-in block that `name` is the instance or a nameless member of.
    pub(super) fn built_in_block_entity(&mut self, name: Name) -> Option<Entity> {
        let text = self.text(name.symbol);
        let row = PER_VERTEX.iter().find(|row| row.0 == text);
        let block = if row.is_some() { &BLOCKS[0] } else { BLOCKS.iter().find(|block| block.instance == text)? };
        // A fragment shader's distances are variables of their own.
        if self.stage == Stage::Fragment && row.is_some_and(|row| row.1.length.is_some()) {
            return None;
        } else if !self.require_stage(block.stages, name.span, row.map_or(block.instance, |row| row.0)) {
            return Some(Entity::Error);
        }
        let global = self.existing_block(block).unwrap_or_else(|| self.default_block(block, name.span));
        let Some((text, row)) = row else { return Some(Entity::Global(global)) };
        let members = &self.b.module.types.structs[self.block_of(global)?].members;
        if let Some(position) = members.iter().position(|member| member.name == name.symbol) {
            return Some(Entity::Member(global, position as u32));
        } else if self.require(row.feature, name.span, &format!("`{text}`")) {
            let declared = self.b.module.globals[global].span;
            self.error(name.span, format!("`{text}` is not in this shader's `gl_PerVertex`"))
                .label(declared, "add it here");
        }
        Some(Entity::Error)
    }

    fn existing_block(&self, block: &BuiltInBlock) -> Option<GlobalId> {
        let (module, name) = (&self.b.module, self.session.names.find(block.name)?);
        module.globals.ids().find(|&id| {
            module.globals[id].storage == block.class
                && self.block_of(id).is_some_and(|id| module.types.structs[id].name == name)
        })
    }

    fn default_block(&mut self, block: &BuiltInBlock, span: Span) -> GlobalId {
        let mut members = Vec::with_capacity(block.members.len());
        let is_invariant = block.class == StorageClass::Output && self.defaults.invariant_outputs;
        let traits = block.traits.with(if is_invariant { Traits::INVARIANT } else { Traits::NONE });
        for (name, row) in block.members {
            if self.has(row.feature) {
                let qualifiers = Qualifiers { traits, built_in: Some(row.built_in), ..Qualifiers::default() };
                members.push(Member {
                    name: self.session.names.intern(name),
                    span,
                    ty: self.built_in_type_of(row),
                    qualifiers,
                });
            }
        }
        let length = (!block.instance.is_empty()).then_some(Length::Open);
        self.add_built_in_block(block, members, length, Qualifiers::default(), span)
    }

    fn add_built_in_block(
        &mut self,
        block: &BuiltInBlock,
        members: Vec<Member>,
        length: Option<Length>,
        qualifiers: Qualifiers,
        span: Span,
    ) -> GlobalId {
        let (name, instance) = (self.session.names.intern(block.name), self.session.names.intern(block.instance));
        let id = self.b.module.types.structs.push(Struct { is_block: true, ..Struct::new(name, span, members) });
        self.sum_up(id);
        for position in 0..self.b.module.types.structs[id].members.len() {
            if self.is_open_array(self.b.module.types.structs[id].members[position].ty) {
                self.add_open_array(OpenArray::Member(id, position as u32), Span::NONE);
            }
        }
        let types = &mut self.b.module.types;
        let ty = types.intern(Type::Struct(id));
        let ty = length.map_or(ty, |length| types.array(ty, length));
        let mut global =
            Global::new(instance, span, ty, block.class, Qualifiers { traits: block.traits, ..qualifiers });
        self.complete_varying(&mut global, span);
        global.qualifiers.traits = global.qualifiers.traits.without(Traits::INVARIANT);
        let id = self.add_global(global);
        if global.qualifiers.traits.has(Traits::ARRAYED) {
            self.add_arrayed_varying(id, span);
        }
        id
    }

    /// Takes a declaration such as `out gl_PerVertex { … };`, and says whether it was one.
    pub(crate) fn redeclare_built_in_block(&mut self, written: &Block, head: &Head) -> bool {
        let (name, span) = (self.text(written.name.symbol), written.name.span);
        if !name.starts_with("gl_") || !BLOCKS.iter().any(|block| block.name == name) {
            return false;
        }
        let Some(block) = BLOCKS
            .iter()
            .find(|block| block.name == name && block.class == head.class && block.stages.contains(self.stage))
        else {
            self.error(span, format!("a {} shader has no such built-in block", self.stage));
            return true;
        };
        let instance = written.instance.map_or(Name { symbol: Symbol::EMPTY, span }, |instance| instance.name);
        let ty =
            written.instance.map_or(TypeId::F32, |instance| self.with_dimensions(TypeId::F32, instance.dimensions));
        let length = match self.b.module.types.get(ty) {
            Type::Array { length, element: TypeId::F32, .. } => Some(length),
            _ => None,
        };
        if self.text(instance.symbol) != block.instance || length.is_some() == block.instance.is_empty() {
            let wanted = if block.instance.is_empty() {
                "no instance name".to_owned()
            } else {
                format!("the instance `{}[]`", block.instance)
            };
            let report = self.error(span, format!("`{}` must be redeclared with {wanted}", block.name));
            report.label(instance.span, "it has this one");
            return true;
        } else if let Some(earlier) = self.existing_block(block) {
            let (earlier, message) =
                (self.b.module.globals[earlier].span, "a built-in block can be redeclared once, before it is used");
            self.error(span, message).label(earlier, "declared or used here");
            return true;
        } else if head.qualifiers.location.is_some() {
            self.error(span, "a built-in block cannot have a `location`");
        }
        let (mut members, _) = self.block_members(written, head);
        for position in 0..members.len() {
            let is_repeat =
                members[..position.min(block.members.len())].iter().any(|other| other.name == members[position].name);
            self.match_member(block, &mut members[position], is_repeat);
        }
        self.add_built_in_block(block, members, length, head.qualifiers, span);
        true
    }

    fn match_member(&mut self, block: &BuiltInBlock, member: &mut Member, is_repeat: bool) {
        let (name, types) = (self.text(member.name), &self.b.module.types);
        let problem = match block.members.iter().find(|row| row.0 == name) {
            None => "has no member",
            Some(_) if is_repeat => "already has the member",
            Some(_) if member.qualifiers.location.is_some() => "cannot give a `location` to",
            Some((_, row)) if row.ty != if row.length.is_some() { types.part(member.ty, 0) } else { member.ty } => {
                "must keep the type of"
            }
            Some((_, row)) if row.length.is_some() && member.ty.shape().is_some() => "must keep the type of",
            Some((_, row)) => {
                member.qualifiers.built_in = Some(row.built_in);
                member.qualifiers.traits =
                    member.qualifiers.traits.with(block.traits).without(Traits::RELAXED_PRECISION);
                return;
            }
        };
        self.error(member.span, format!("`{}` {problem} `{name}`", block.name));
    }
}
