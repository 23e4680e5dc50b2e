//! The rules for inputs and outputs, whether variables, blocks or members.

use spirv::StorageClass;

use super::variable::Declared;
use super::{Qualified, Sites};
use crate::Stage;
use crate::check::glsl::Checker;
use crate::check::glsl::facts::Holds;
use crate::dialect::Feature;
use crate::source::Span;
use crate::tree::Global;
use crate::types::{Member, Qualifiers, Scalar, Traits, Type, TypeId};

impl Checker<'_> {
    pub(super) fn varying(&mut self, declared: &Declared, global: &mut Global) {
        let (qualified, span, class) = (declared.qualified, declared.declarator.name.span, global.storage);
        self.check_varying_traits(qualified, class);
        let site = if class == StorageClass::Input { Sites::INPUT } else { Sites::OUTPUT };
        global.qualifiers = self.layout(qualified, site).qualifiers;
        global.qualifiers.traits = qualified.traits;
        self.complete_varying(global, span);
        // A built-in that is declared by its number has whatever type it has.
        if qualified.has_foreign {
            return;
        }
        let is_arrayed = global.qualifiers.traits.has(Traits::ARRAYED);
        let ty = if is_arrayed { self.b.module.types.part(global.ty, 0) } else { global.ty };
        self.check_varying_type(ty, &global.qualifiers, class, span);
        let qualifiers = global.qualifiers;
        if qualifiers.location.is_none() && (qualifiers.component.is_some() || qualifiers.index.is_some()) {
            self.error(span, "`component` and `index` need a `location`");
        }
    }

    /// Adds what a variable or a block has by default, and by its stage.
    pub(crate) fn complete_varying(&mut self, global: &mut Global, span: Span) {
        let qualifiers = &mut global.qualifiers;
        if global.storage == StorageClass::Output {
            qualifiers.stream = qualifiers.stream.or(self.defaults.stream);
            qualifiers.xfb_buffer = qualifiers.xfb_buffer.or(self.defaults.xfb_buffer);
            if self.defaults.invariant_outputs {
                qualifiers.traits.insert(Traits::INVARIANT);
            }
        }
        let is_arrayed = match (self.stage, global.storage) {
            _ if qualifiers.traits.has(Traits::PATCH) => false,
            (Stage::TessControl, _) | (Stage::Mesh, StorageClass::Output) => true,
            (Stage::TessEvaluation | Stage::Geometry, StorageClass::Input) => true,
            _ => qualifiers.traits.has(Traits::PER_VERTEX),
        };
        if is_arrayed && matches!(self.b.module.types.get(global.ty), Type::Array { .. }) {
            qualifiers.traits.insert(Traits::ARRAYED);
        } else if is_arrayed && global.ty != TypeId::ERROR {
            let each = if qualifiers.traits.has(Traits::PER_PRIMITIVE) { "primitive" } else { "vertex" };
            self.error(span, format!("this must be an array, with an element for each {each}")).help("add `[]`");
        }
    }

    /// Whether it is fed from a vertex buffer or goes to an attachment, and not between stages.
    pub(super) fn is_at_end_of_pipeline(&self, class: StorageClass) -> bool {
        matches!((self.stage, class), (Stage::Vertex, StorageClass::Input) | (Stage::Fragment, StorageClass::Output))
    }

    pub(super) fn may_be_invariant(&self, class: StorageClass) -> bool {
        let is_old = !self.is_es() && self.dialect.version.number < 420;
        class == StorageClass::Output || class == StorageClass::Input && is_old && self.stage != Stage::Vertex
    }

    pub(crate) fn check_varying_traits(&mut self, qualified: &Qualified, class: StorageClass) {
        if qualified.traits == Traits::NONE && !qualified.is_smooth {
            return;
        }
        let is_input = class == StorageClass::Input;
        let mut allowed = match (self.stage, is_input) {
            (Stage::TessControl, false) | (Stage::TessEvaluation, true) => Traits::PATCH,
            (Stage::Mesh, false) => Traits::PER_PRIMITIVE,
            (Stage::Fragment, true) => Traits::PER_PRIMITIVE.with(Traits::PER_VERTEX),
            _ => Traits::NONE,
        };
        for (applies, traits) in [
            (true, Traits::PRECISE),
            (is_input, Traits::NON_UNIFORM),
            (self.may_be_invariant(class), Traits::INVARIANT),
            (!self.is_at_end_of_pipeline(class), Traits::INTERPOLATION.with(Traits::SAMPLING)),
        ] {
            if applies {
                allowed.insert(traits);
            }
        }
        if qualified.traits.without(allowed) != Traits::NONE || qualified.is_smooth {
            let what = format!("an {} of a {} shader", if is_input { "input" } else { "output" }, self.stage);
            self.check_traits(qualified, allowed, &what);
        }
    }

    /// Whether this is an input that would be interpolated, and cannot be.
    fn lacks_flat(&self, ty: TypeId, qualifiers: &Qualifiers, class: StorageClass) -> bool {
        (self.stage, class) == (Stage::Fragment, StorageClass::Input)
            && !qualifiers.traits.has(Traits::FLAT.with(Traits::PER_VERTEX))
            && self.holds(ty).has(Holds::INTEGER.with(Holds::WIDE).with(Holds::REFERENCE))
    }

    /// glslc overlooks a missing `flat` inside a block, so shaders in use lack it there.
    pub(super) fn flatten_discrete_member(&mut self, member: &mut Member, class: StorageClass) {
        let asks_for_interpolation = member.qualifiers.traits.has(Traits::INTERPOLATION);
        if self.lacks_flat(member.ty, &member.qualifiers, class) && !asks_for_interpolation && !self.is_es() {
            let message = format!("an input of type `{}` cannot be interpolated", self.type_name(member.ty));
            self.session.reports.warning(member.span, message).note("it is taken to be `flat`");
            member.qualifiers.traits.insert(Traits::FLAT);
        }
    }

    /// `ty` is that of one vertex.
    pub(super) fn check_varying_type(&mut self, ty: TypeId, qualifiers: &Qualifiers, class: StorageClass, span: Span) {
        let (facts, is_input) = (self.facts(ty), class == StorageClass::Input);
        let is_es = self.is_es();
        let forbidden =
            Holds::BOOL.with(Holds::STORAGE_FLOAT).with(Holds::OPAQUE).with(Holds::COOPERATIVE_MATRIX).with(
                match (self.stage, is_input) {
                    (Stage::Vertex, true) if is_es => Holds::STRUCT.with(Holds::ARRAY),
                    (Stage::Vertex, true) => Holds::STRUCT,
                    (Stage::Fragment, false) => Holds::STRUCT.with(Holds::MATRIX).with(Holds::WIDE),
                    _ => Holds::NONE,
                },
            );
        let is_too_deep = facts.depth > 1 && is_es && matches!(self.stage, Stage::Vertex | Stage::Fragment);
        if facts.holds.has(forbidden) || is_too_deep {
            let (name, kind) = (self.type_name(ty), if is_input { "input" } else { "output" });
            self.error(span, format!("an {kind} of a {} shader cannot be a `{name}`", self.stage));
            return;
        }
        if facts.holds.has(Holds::INT8) {
            self.require_arithmetic(ty, span);
        }
        if self.lacks_flat(ty, qualifiers, class) {
            let message = format!("an input of type `{}` cannot be interpolated", self.type_name(ty));
            self.error(span, message).help("make the input `flat`");
        } else if is_input
            && self.stage == Stage::Vertex
            && facts.holds.has(Holds::WIDE)
            && !facts.holds.has(Holds::INTEGER)
        {
            self.require(Feature::DoubleAttributes, span, "a `double` vertex input");
        }
        if qualifiers.xfb_offset.is_some() && facts.holds.has(Holds::OPEN_ARRAY) {
            self.error(span, "an array that is captured needs a size");
        }
        if let Some(component) = qualifiers.component {
            self.check_component(ty, component, span);
        }
    }

    fn check_component(&mut self, ty: TypeId, component: u8, span: Span) {
        let Some(shape) = self.b.module.types.innermost(ty).shape().filter(|shape| !shape.is_matrix()) else {
            self.error(span, "only scalars, vectors and arrays of them can have a `component`");
            return;
        };
        let width = if matches!(shape.scalar, Scalar::F64 | Scalar::I64 | Scalar::U64) { 2 } else { 1 };
        if component + shape.rows * width > 4 || !component.is_multiple_of(width) {
            let message =
                format!("a `{}` cannot start at component {component} of a location", self.type_name(shape.ty()));
            self.error(span, message);
        }
    }
}
