//! Built-in variables, which join the module when a shader first names or redeclares them.

use spirv::{BuiltIn, Op, StorageClass};

use super::constants::CONSTANTS;
use super::numeric::narrow_mask;
use super::variables::{VARIABLES, VEC4, Variable};
use crate::Stage;
use crate::arena::List;
use crate::check::glsl::declare::{OpenArray, Qualified, Sites, Storage};
use crate::check::glsl::facts::Holds;
use crate::check::glsl::stages::Stages;
use crate::check::glsl::{Checker, Entity};
use crate::dialect::Feature;
use crate::source::Span;
use crate::syntax::Name;
use crate::syntax::glsl::{Declarator, Qualifier, QualifierKind};
use crate::tree::{ExprFlags, ExprId, Global, GlobalId};
use crate::types::{Length, Qualifiers, Scalar, Traits, TypeId};

impl Checker<'_> {
    /// The built-in variable or constant of this name. One that this shader cannot have is reported.
    pub(crate) fn built_in_variable(&mut self, name: Name) -> Option<Entity> {
        if !matches!(self.session.names.bytes(name.symbol), [b'g', b'l', b'_', ..]) {
            return None;
        } else if let Some(known) = self.built_ins.iter().find(|known| known.0 == name.symbol) {
            return Some(known.1);
        }
        let entity = self
            .built_in_block_entity(name)
            .or_else(|| self.table_variable(name))
            .or_else(|| self.built_in_constant(name))
            .or_else(|| self.color_output(name))?;
        if !matches!(entity, Entity::Error) {
            self.built_ins.push((name.symbol, entity));
        }
        Some(entity)
    }

    /// The expression for a built-in. A few are another one in a different form.
    pub(crate) fn built_in_use(&mut self, name: Name, entity: Entity) -> ExprId {
        let expr = self.entity(entity, name);
        match self.session.names.bytes(name.symbol) {
            [.., b'3', b'x', b'4', b'E', b'X', b'T'] => {
                let matrix = self.b.value(expr);
                self.b.op(Op::Transpose, TypeId::matrix(Scalar::F32, 3, 4), &[matrix])
            }
            [.., b'M', b'a', b's', b'k', b'A', b'R', b'B'] => {
                let mask = self.b.value(expr);
                narrow_mask(self, mask)
            }
            [.., b'O', b'V', b'R'] => {
                let view = self.b.value(expr);
                self.b.convert(view, Scalar::U32)
            }
            _ => expr,
        }
    }

    fn built_in_constant(&mut self, name: Name) -> Option<Entity> {
        if self.text(name.symbol) == "gl_WorkGroupSize" {
            let exists = self.require_stage(Stages::WORKGROUP, name.span, "gl_WorkGroupSize");
            return Some(if exists {
                Entity::Constant(self.workgroup_size(), ExprFlags::FULL_PRECISION)
            } else {
                Entity::Error
            });
        }
        let constant = CONSTANTS.get(&self.session.names, name.symbol)?;
        // Cooperative matrices take a scope too.
        let is_scope = constant.feature == Feature::MemoryScopes && self.has(Feature::CooperativeMatrix);
        if !self.has(constant.feature) && !is_scope {
            self.report_not_enabled(constant.feature, name.span, &format!("`{}`", self.text(name.symbol)));
        }
        Some(Entity::Constant(constant.value(&mut self.b.module.constants), ExprFlags::NONE))
    }

    /// `gl_FragColor` and `gl_FragData` of older GLSL, which are ordinary outputs from location 0 on.
    fn color_output(&mut self, name: Name) -> Option<Entity> {
        let is_old = !self.is_es() && self.dialect.version.number < 420;
        let ty = match self.text(name.symbol) {
            _ if self.stage != Stage::Fragment || !is_old && !self.options.relaxed => return None,
            "gl_FragColor" => VEC4,
            "gl_FragData" => self.b.module.types.array(VEC4, Length::Open),
            _ => return None,
        };
        let qualifiers = Qualifiers { location: Some(0), ..Qualifiers::default() };
        let id = self.add_global(Global::new(name.symbol, name.span, ty, StorageClass::Output, qualifiers));
        if ty != VEC4 {
            self.add_open_array(OpenArray::Global(id), Span::NONE);
        }
        Some(Entity::Global(id))
    }

    fn table_variable(&mut self, name: Name) -> Option<Entity> {
        let rows = &VARIABLES.rows[VARIABLES.position(&self.session.names, name.symbol)?..];
        let (text, stage) = (rows[0].0, self.stage);
        let named = rows.iter().take_while(|row| row.0 == text).map(|row| row.1);
        let mut here = named.clone().filter(|row| row.stages.contains(stage));
        let Some(mut row) = here.clone().find(|row| self.has(row.feature)) else {
            match here.next() {
                Some(row) => self.report_not_enabled(row.feature, name.span, &format!("`{text}`")),
                None => {
                    _ = self.require_stage(named.fold(Stages::NONE, |all, row| all.with(row.stages)), name.span, text)
                }
            }
            return Some(Entity::Error);
        };
        if stage == Stage::Vertex {
            let Some(built_in) = self.vertex_index(row.built_in, name) else { return Some(Entity::Error) };
            row.built_in = built_in;
        }
        Some(Entity::Global(self.built_in_global(&row, name)))
    }

    /// Vulkan and OpenGL count vertices and instances differently, and name them so.
    fn vertex_index(&mut self, built_in: BuiltIn, name: Name) -> Option<BuiltIn> {
        let (api, other) = match (built_in, self.options.target.is_vulkan()) {
            (BuiltIn::VertexId, true) if self.options.relaxed => return Some(BuiltIn::VertexIndex),
            (BuiltIn::InstanceId, true) if self.options.relaxed => return Some(BuiltIn::InstanceIndex),
            (BuiltIn::VertexId, true) => ("Vulkan", "gl_VertexIndex"),
            (BuiltIn::InstanceId, true) => ("Vulkan", "gl_InstanceIndex"),
            (BuiltIn::VertexIndex, false) => ("OpenGL", "gl_VertexID"),
            (BuiltIn::InstanceIndex, false) => ("OpenGL", "gl_InstanceID"),
            _ => return Some(built_in),
        };
        let message = format!("{api} does not have `{}`", self.text(name.symbol));
        self.error(name.span, message).help(format!("use `{other}`"));
        None
    }

    pub(super) fn built_in_type_of(&mut self, row: &Variable) -> TypeId {
        row.length.map_or(row.ty, |length| self.b.module.types.array(row.ty, length))
    }

    /// Several names may stand for one variable.
    fn built_in_global(&mut self, row: &Variable, name: Name) -> GlobalId {
        let globals = &self.b.module.globals;
        let is_same =
            |&id: &GlobalId| globals[id].qualifiers.built_in == Some(row.built_in) && globals[id].storage == row.class;
        if let Some(known) = globals.ids().find(is_same) {
            return known;
        }
        let (ty, mut traits) = (self.built_in_type_of(row), row.traits);
        if self.stage == Stage::Fragment && row.class == StorageClass::Input && self.holds(ty).has(Holds::INTEGER) {
            traits.insert(Traits::FLAT);
        } else if row.class == StorageClass::Output && self.defaults.invariant_outputs {
            traits.insert(Traits::INVARIANT);
        }
        let qualifiers = Qualifiers { traits, built_in: Some(row.built_in), ..Qualifiers::default() };
        let id = self.add_global(Global::new(name.symbol, name.span, ty, row.class, qualifiers));
        if traits.has(Traits::ARRAYED) {
            self.add_arrayed_varying(id, name.span);
        } else if self.is_open_array(ty) {
            self.add_open_array(OpenArray::Global(id), Span::NONE);
        }
        id
    }

    /// Takes a declaration such as `out float gl_ClipDistance[2];`, and says whether it was one.
    pub(crate) fn redeclare_built_in(&mut self, qualified: &Qualified, ty: TypeId, declarator: &Declarator) -> bool {
        let name = declarator.name;
        if !matches!(qualified.storage, Storage::In | Storage::Out)
            || qualified.has_foreign
            || !self.scopes.is_outermost()
        {
            return false;
        }
        let (global, place) = match self.built_in_variable(name) {
            Some(Entity::Global(global)) => (global, OpenArray::Global(global)),
            Some(Entity::Member(global, position)) => match self.block_of(global) {
                Some(block) => (global, OpenArray::Member(block, position)),
                None => return true,
            },
            other => return matches!(other, Some(Entity::Error)),
        };
        let Global { storage, qualifiers, .. } = self.b.module.globals[global];
        let has_type =
            *self.type_slot(place) == ty || self.resize_as(place, ty, name.span) || self.is_left_open(place, ty);
        if !has_type || (qualified.storage == Storage::In) != (storage == StorageClass::Input) {
            self.error(
                name.span,
                format!("a redeclaration cannot change the type or the direction of `{}`", self.text(name.symbol)),
            );
        }
        let site = match qualifiers.built_in {
            Some(BuiltIn::FragCoord) => Sites::FRAG_COORD,
            Some(BuiltIn::FragDepth) => Sites::FRAG_DEPTH,
            Some(BuiltIn::FragStencilRefEXT) => Sites::FRAG_STENCIL,
            Some(BuiltIn::Layer) if storage == StorageClass::Output => Sites::OUTPUT.with(Sites::LAYER),
            Some(BuiltIn::SampleMask) if storage == StorageClass::Output => Sites::OUTPUT.with(Sites::SAMPLE_MASK),
            _ if storage == StorageClass::Output => Sites::OUTPUT,
            _ => Sites::NONE,
        };
        if site.has(Sites::FRAG_COORD.with(Sites::FRAG_DEPTH)) && !self.check_convention(global, qualified, name) {
            return true;
        }
        self.check_varying_traits(qualified, storage);
        let given = self.layout(qualified, site).qualifiers;
        let target = match place {
            OpenArray::Member(block, position) => {
                &mut self.b.module.types.structs[block].members[position as usize].qualifiers
            }
            _ => &mut self.b.module.globals[global].qualifiers,
        };
        *target = Qualifiers {
            traits: target.traits.with(qualified.traits).with(given.traits),
            built_in: target.built_in,
            location: None,
            ..given
        };
        if given.location.is_some() {
            self.error(name.span, "a built-in variable cannot have a `location`");
        }
        true
    }

    /// The first redeclaration of `gl_FragCoord` or `gl_FragDepth` precedes any use, and later ones have its layout.
    fn check_convention(&mut self, global: GlobalId, qualified: &Qualified, name: Name) -> bool {
        let facts = &mut self.global_facts[global.index()];
        let Some((first, span)) = facts.redeclared else {
            facts.redeclared = Some((qualified.list, name.span));
            if facts.named {
                self.error(name.span, format!("`{}` must be redeclared before it is used", self.text(name.symbol)));
            }
            return true;
        };
        let (earlier, now) = (self.layout_names(first), self.layout_names(qualified.list));
        // Like glslc, we let a redeclaration of the depth that says nothing pass.
        let is_silent = qualified.storage == Storage::Out && (earlier.is_empty() || now.is_empty());
        let agrees = earlier == now || is_silent;
        if !agrees {
            let message = format!("all redeclarations of `{}` must have the same layout", self.text(name.symbol));
            self.error(name.span, message).label(span, "the first is here");
        }
        agrees
    }

    fn layout_names(&self, qualifiers: List<Qualifier>) -> Vec<String> {
        let mut names = Vec::new();
        for qualifier in &self.syntax.qualifiers[qualifiers] {
            if let QualifierKind::Layout(name, _) = qualifier.kind {
                names.push(self.text(name).to_ascii_lowercase());
            }
        }
        names.sort();
        names.dedup();
        names
    }

    /// Whether `ty` is the type of `place` without its size.
    fn is_left_open(&mut self, place: OpenArray, ty: TypeId) -> bool {
        let known = *self.type_slot(place);
        self.is_open_array(ty) && self.b.module.types.part(ty, 0) == self.b.module.types.part(known, 0)
    }
}
