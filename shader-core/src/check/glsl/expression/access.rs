//! Members, swizzles, indices and `.length()`.

use spirv::{BuiltIn, StorageClass};

use crate::arena::Id;
use crate::check::glsl::Checker;
use crate::check::glsl::facts::Holds;
use crate::check::swizzle::parse_swizzle;
use crate::diagnostics::nearest;
use crate::dialect::Feature;
use crate::source::Span;
use crate::syntax::{self, Name};
use crate::tree::{ExprFlags, ExprId, ExprKind};
use crate::types::{Length, Scalar, Shape, StructId, Traits, Type, TypeId};
use crate::{Language, Stage};

impl Checker<'_> {
    pub(super) fn member_access(&mut self, base: syntax::ExprId, name: Name, span: Span) -> ExprId {
        let base = self.expression(base);
        self.b.span = span;
        let ty = self.b.ty(base);
        if let Some(shape @ Shape { columns: 1, .. }) = ty.shape() {
            return self.swizzle(base, shape, name);
        }
        match self.b.module.types.get(ty) {
            Type::Struct(id) => self.field(base, id, name),
            Type::Reference(id) => {
                let block = self.dereference(base);
                self.field(block, id, name)
            }
            Type::Error => base,
            kind => {
                let message = format!("`{}` has no member `{}`", self.type_name(ty), self.text(name.symbol));
                let is_length = self.text(name.symbol) == "length";
                let report = self.error(name.span, message);
                if is_length {
                    report.help("write `.length()`");
                } else if matches!(kind, Type::Array { .. } | Type::Matrix { .. }) {
                    report.help("index it first");
                }
                self.b.error()
            }
        }
    }

    fn field(&mut self, base: ExprId, id: StructId, name: Name) -> ExprId {
        let (members, mut position) = (self.b.module.types.structs[id].members.as_slice(), 0);
        while position < members.len() {
            if members[position].name.index() == name.symbol.index() {
                // Comparing names is so quick that only a very long struct counts.
                self.b.count(position / 64, name.span);
                return self.b.part(base, position as u32);
            }
            position += 1;
        }
        let wanted = self.text(name.symbol);
        let searched = members.iter().take(self.session.reports.names_to_search());
        let help = match nearest(wanted, searched.map(|member| self.text(member.name))) {
            Some(near) => format!("did you mean `{near}`?"),
            None => {
                let names: Vec<String> =
                    members.iter().take(8).map(|member| format!("`{}`", self.text(member.name))).collect();
                format!("its members are {}{}", names.join(", "), if members.len() > 8 { " and more" } else { "" })
            }
        };
        let message = format!("`{}` has no member `{wanted}`", self.type_name_of(base));
        if !self.ast.skipped_names.contains(&name.symbol) {
            self.error(name.span, message).help(help);
        }
        self.b.error()
    }

    fn swizzle(&mut self, base: ExprId, shape: Shape, name: Name) -> ExprId {
        match parse_swizzle(self.session.names.bytes(name.symbol), shape.rows, Language::Glsl) {
            Ok(swizzle) => {
                if shape.is_scalar() {
                    self.require(Feature::Pack420, name.span, "a swizzle of a scalar");
                }
                // No part of `v.xx` can be written either.
                let base = if self.repeats_component(base) { self.read(base) } else { base };
                self.b.swizzle(base, swizzle)
            }
            Err(problem) => {
                let message = format!("`{}` has no component `{}`", self.type_name(shape.ty()), self.text(name.symbol));
                self.error(name.span, message).note(problem);
                self.b.error()
            }
        }
    }

    fn is_marked_non_uniform(&self, written: syntax::ExprId) -> bool {
        let syntax::ExprKind::Own(position) = self.ast.exprs[written].kind else { return false };
        self.syntax.constructors[Id::new(position)].ty.is_none()
    }

    pub(super) fn index(&mut self, base: syntax::ExprId, written: syntax::ExprId, span: Span) -> ExprId {
        let base = self.expression(base);
        let base = if self.repeats_component(base) { self.read(base) } else { base };
        let index = self.value(written);
        let (ty, index) = (self.b.ty(base), self.as_index(index, "an index"));
        self.b.span = span;
        match self.b.module.types.get(ty) {
            _ if self.b.is_error(index) => return index,
            Type::Error => return base,
            Type::Reference(_) => return self.reference_index(base, index, span),
            Type::Vector(..) | Type::Matrix { .. } | Type::Array { .. } | Type::CooperativeMatrix(..) => {}
            _ => return self.fail(span, format!("`{}` cannot be indexed", self.type_name(ty))),
        }
        let known = self.b.as_integer(index);
        if let Some(position) = known
            && !(0..self.b.module.types.part_count(ty).unwrap_or(i32::MAX as u32).into()).contains(&position)
        {
            return self.fail(
                self.span_of(index),
                format!("the index {position} is out of range for `{}`", self.type_name(ty)),
            );
        }
        if self.is_open_array(ty) {
            // The author takes it for a variable index, even if `nonuniformEXT(…)` holds a constant.
            let fixed = known.filter(|_| !self.is_marked_non_uniform(written));
            self.note_index(base, fixed.map(|position| position as u32), span);
        }
        if (self.is_es() || !self.has(Feature::Shader5)) && ty.shape().is_none() && self.b.as_constant(index).is_none()
        {
            self.check_variable_index(base, span);
        }
        self.b.index(base, index)
    }

    /// Older versions index some arrays only with constants.
    fn check_variable_index(&mut self, array: ExprId, span: Span) {
        let global = if let ExprKind::Global(global) = self.b.body.exprs[array].kind {
            Some(self.b.module.globals[global])
        } else {
            None
        };
        let is_uniform_block = global.is_some_and(|global| global.storage == StorageClass::Uniform);
        let is_color =
            global.is_some_and(|global| global.storage == StorageClass::Output && global.qualifiers.built_in.is_none());
        // A struct that holds a sampler may be indexed for the sake of its other members.
        let element = self.b.module.types.innermost(self.b.ty(array));
        let is_descriptor =
            self.holds(element).has(Holds::RESOURCE) && !matches!(self.b.module.types.get(element), Type::Struct(_));
        if self.is_es() && self.stage == Stage::Fragment && is_color {
            self.error(span, "in GLSL ES, an array of fragment outputs can only have a constant index");
        } else if !self.has(Feature::NonUniform) && (is_descriptor || self.is_es() && is_uniform_block) {
            self.require(Feature::Shader5, span, "a variable index into an array of descriptors");
        }
    }

    /// `base.length()`
    pub(super) fn length(&mut self, base: syntax::ExprId, span: Span) -> ExprId {
        let base = self.expression(base);
        let ty = self.b.ty(base);
        self.b.span = span;
        let length = match self.b.module.types.get(ty) {
            Type::Vector(_, count) | Type::Matrix { columns: count, .. } => self.b.scalar(Scalar::I32, count.into()),
            Type::Array { length: Length::Fixed(count), .. } => self.b.scalar(Scalar::I32, count.into()),
            Type::Array { length: Length::Specialized(count), .. } => self.b.constant(count),
            // No device has more than 32 samples, and each element has a bit for so many.
            Type::Array { .. } if self.is_built_in(base, BuiltIn::SampleMask) => self.b.scalar(Scalar::I32, 1),
            Type::Array { .. } if self.is_tail_of_buffer(base) => {
                let flags = self.b.flags(base).only(ExprFlags::EFFECT).with(ExprFlags::FULL_PRECISION);
                self.b.push(ExprKind::ArrayLength(base), TypeId::U32, flags)
            }
            Type::Array { .. } => {
                return self.fail(span, "the length of this array is not known, since it has no size");
            }
            Type::CooperativeMatrix(..) => self.cooperative_length(ty),
            Type::Error => return base,
            _ => return self.fail(span, format!("`{}` has no `length()`", self.type_name(ty))),
        };
        self.b.convert(length, Scalar::I32)
    }

    fn is_tail_of_buffer(&self, array: ExprId) -> bool {
        let body = &self.b.body;
        let ExprKind::Global(root) = body.exprs[body.root_of(array)].kind else { return false };
        self.b.module.globals[root].storage == StorageClass::StorageBuffer
            && matches!(body.exprs[array].kind, ExprKind::Part(..))
            && self.open_array_at(array).is_none()
    }

    /// `nonuniformEXT(operand)`. A resource or a block stays a place, and its index takes the qualifier.
    pub(super) fn non_uniform(&mut self, operand: ExprId) -> ExprId {
        let node = self.b.body.exprs[operand];
        let types = &self.b.module.types;
        let is_block = matches!(types.get(node.ty), Type::Struct(id) if types.structs[id].is_block);
        if !node.is_place() || !is_block && !self.holds(node.ty).has(Holds::OPAQUE) {
            let value = self.read(operand);
            return self.b.non_uniform(value);
        }
        // A parameter's index is its caller's, so the whole of it takes the qualifier.
        if let ExprKind::Local(parameter) = self.b.body.exprs[self.b.body.root_of(operand)].kind {
            self.b.body.locals[parameter].traits.insert(Traits::NON_UNIFORM);
        }
        let ExprKind::Index(array, index) = node.kind else { return operand };
        let index = self.b.non_uniform(index);
        self.b.index(array, index)
    }
}
