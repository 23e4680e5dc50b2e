//! Constructors.

use spirv::Op;

use crate::arena::List;
use crate::check::glsl::Checker;
use crate::check::glsl::facts::Holds;
use crate::source::Span;
use crate::syntax::glsl::{BuiltInType, Constructor, TypeKind};
use crate::syntax::{self, Name};
use crate::tree::ExprId;
use crate::types::{Image, Length, Shape, Type, TypeId};

impl Checker<'_> {
    pub(super) fn constructor(&mut self, written: &Constructor, span: Span) -> ExprId {
        if let Some(ty) = &written.ty {
            // To OpenGL, `texture2D` and its like are functions.
            if matches!(ty.kind, TypeKind::BuiltIn(BuiltInType::Image(Image { storage: false, .. })))
                && self.takes_opengl_style()
            {
                let name = Name { symbol: self.session.names.intern("texture"), span: ty.span };
                return self.call_named(name, written.arguments, span);
            }
            let ty = self.resolve_type(ty);
            return self.construct(ty, written.arguments, span);
        }
        let &[operand] = &self.ast.arguments[written.arguments] else {
            return self.fail(span, "`nonuniformEXT` takes one argument");
        };
        let operand = self.expression(operand);
        self.b.span = span;
        self.non_uniform(operand)
    }

    pub(super) fn construct(&mut self, ty: TypeId, written: List<syntax::ExprId>, span: Span) -> ExprId {
        let mut arguments = self.spare_lists.pop().unwrap_or_default();
        let (mut rest, mut is_wrong) = (&self.ast.arguments[written], matches!(ty, TypeId::ERROR));
        while let [first, tail @ ..] = rest {
            let value = self.value(*first);
            is_wrong |= self.b.is_error(value);
            arguments.push(value);
            rest = tail;
        }
        self.b.span = span;
        let result = match ty.shape() {
            _ if is_wrong => self.b.error(),
            _ if arguments.is_empty() => self.fail(span, format!("`{}` needs an argument", self.type_name(ty))),
            Some(shape) => self.construct_numeric(shape, &mut arguments, span),
            None => self.construct_other(ty, &mut arguments, span),
        };
        arguments.clear();
        self.spare_lists.push(arguments);
        result
    }

    fn construct_numeric(&mut self, shape: Shape, arguments: &mut Vec<ExprId>, span: Span) -> ExprId {
        let (needed, mut given, mut position) = (shape.components(), 0, 0);
        while position < arguments.len() {
            let argument = arguments.as_slice()[position];
            let problem = match self.b.shape(argument) {
                None => return self.construct_other(shape.ty(), arguments, span),
                Some(_) if given >= needed => "has all its components before this argument",
                Some(part) if part.is_matrix() && shape.is_matrix() && arguments.len() > 1 => {
                    "can be made from another matrix only if that is the only argument"
                }
                Some(part) if part.scalar.is_bool() && shape.scalar.is_float8() => "cannot be made from a `bool`",
                Some(part) if part.scalar.is_float8() && shape.scalar.is_bool() => "cannot be made from an 8-bit float",
                Some(part) => {
                    given += part.components();
                    position += 1;
                    continue;
                }
            };
            return self.fail(self.span_of(argument), format!("`{}` {problem}", self.type_name(shape.ty())));
        }
        let mark = self.b.begin();
        let result = match (arguments.as_slice(), self.b.shape(arguments[0])) {
            (&[only], Some(from)) if from.is_scalar() && !shape.is_matrix() => {
                let component = self.converted(only, shape.scalar);
                self.b.splat(component, shape.ty())
            }
            (&[only], Some(from)) if shape.is_matrix() && !from.is_vector() => self.resize_matrix(only, from, shape),
            _ if given < needed => self
                .fail(span, format!("`{}` has {needed} components, but {given} are given", self.type_name(shape.ty()))),
            _ => self.construct_from_components(shape, arguments),
        };
        self.b.finish(mark, result)
    }

    fn construct_from_components(&mut self, shape: Shape, arguments: &mut Vec<ExprId>) -> ExprId {
        let is_whole_part = |checker: &Self, argument: ExprId| {
            checker
                .b
                .shape(argument)
                .is_some_and(|part| !part.is_matrix() && (!shape.is_matrix() || part.rows == shape.rows))
        };
        if !arguments.iter().all(|&argument| is_whole_part(self, argument)) {
            for argument in std::mem::take(arguments) {
                let shared = self.b.share(argument);
                self.b.flatten(shared, arguments);
            }
            arguments.truncate(shape.components().into());
        }
        let (mut left, mut position) = (shape.components(), 0);
        while position < arguments.len() {
            let mut part = arguments.as_slice()[position];
            let size = self.b.shape(part).map_or(1, Shape::components);
            if size > left {
                part = self.b.components(part, 0, left);
            }
            arguments.as_mut_slice()[position] = self.converted(part, shape.scalar);
            left = left.saturating_sub(size);
            position += 1;
        }
        if shape.is_matrix() && arguments.len() != shape.columns.into() {
            *arguments =
                arguments.chunks(shape.rows.into()).map(|column| self.b.construct(shape.column(), column)).collect();
        }
        self.b.construct(shape.ty(), arguments)
    }

    /// A matrix from the corner of another, or with a scalar on its diagonal.
    fn resize_matrix(&mut self, source: ExprId, from: Shape, to: Shape) -> ExprId {
        let source = self.converted(source, to.scalar);
        if (from.columns, from.rows) == (to.columns, to.rows) {
            return source;
        }
        let (source, component) = (self.b.share(source), TypeId::scalar(to.scalar));
        let zero = self.b.zero(component);
        let diagonal = if from.is_scalar() { source } else { self.b.number(component, 1.0) };
        let mut columns = Vec::with_capacity(4);
        for column in 0..to.columns {
            let kept = if from.is_matrix() && column < from.columns { from.rows.min(to.rows) } else { 0 };
            let mut parts = Vec::with_capacity(4);
            if kept > 0 {
                let whole = self.b.part(source, column.into());
                parts.push(self.b.components(whole, 0, kept));
            }
            parts.extend((kept..to.rows).map(|row| if row == column { diagonal } else { zero }));
            columns.push(self.b.construct(to.column(), &parts));
        }
        self.b.construct(to.ty(), &columns)
    }

    fn construct_other(&mut self, ty: TypeId, arguments: &mut [ExprId], span: Span) -> ExprId {
        let is_constructible = !self.holds(ty).has(Holds::OPAQUE);
        let result = match (self.b.module.types.get(ty), &*arguments) {
            (Type::Struct(_) | Type::Array { .. }, _) if is_constructible => {
                return self.construct_aggregate(ty, arguments, span);
            }
            (Type::SampledImage(image), &[texture, sampler]) => self.combine(image, ty, texture, sampler),
            (Type::AccelerationStructure, &[address]) if self.is_address(address) => {
                Some(self.b.effect(Op::ConvertUToAccelerationStructureKHR, ty, &[address]))
            }
            (Type::CooperativeMatrix(..), &[only]) => self.construct_cooperative(ty, only),
            (Type::Void | Type::Image(_) | Type::Sampler { .. }, _) => None,
            (_, &[only]) if is_constructible => self.convert_reference(only, ty, span),
            _ => None,
        };
        result.unwrap_or_else(|| {
            let name = self.type_name(ty);
            let message = format!("there is no constructor `{}`", self.call_text(&name, arguments));
            let report = self.error(span, message);
            if name.starts_with("texture") {
                report.help(format!("`{name}` is a type here; to sample, use `texture`"));
            }
            self.b.error()
        })
    }

    fn is_address(&self, value: ExprId) -> bool {
        self.b
            .shape(value)
            .is_some_and(|shape| shape.scalar.is_integer() && shape.scalar.bits() * u32::from(shape.rows) == 64)
    }

    fn combine(&mut self, image: Image, ty: TypeId, texture: ExprId, sampler: ExprId) -> Option<ExprId> {
        let types = &self.b.module.types;
        let sampler_type = types.get(self.b.ty(sampler));
        let fits = types.get(self.b.ty(texture)) == Type::Image(Image { depth: false, ..image })
            && matches!(sampler_type, Type::Sampler { .. });
        let precision = self.b.flags(texture);
        let combined = fits.then(|| self.b.op(Op::SampledImage, ty, &[texture, sampler]))?;
        self.note_combination(texture, image.depth && sampler_type == Type::Sampler { comparison: true });
        Some(self.b.with_precision(combined, precision))
    }

    fn construct_aggregate(&mut self, mut ty: TypeId, arguments: &mut [ExprId], span: Span) -> ExprId {
        let given = arguments.len() as u32;
        if let Type::Array { element, length, .. } = self.b.module.types.get(ty) {
            let element = self.with_lengths_of(element, self.b.ty(arguments[0]));
            ty = self.b.module.types.array(element, if length == Length::Open { Length::Fixed(given) } else { length });
        }
        match self.b.module.types.part_count(ty) {
            Some(count) if count == given => {}
            Some(count) => {
                return self.fail(span, format!("`{}` has {count} parts, but {given} are given", self.type_name(ty)));
            }
            None => return self.fail(span, "an array whose size is specialized cannot be constructed"),
        }
        self.require_arithmetic(ty, span);
        for (position, argument) in arguments.iter_mut().enumerate() {
            *argument = self.coerce(*argument, self.b.module.types.part(ty, position as u32));
        }
        self.b.construct(ty, arguments)
    }
}
