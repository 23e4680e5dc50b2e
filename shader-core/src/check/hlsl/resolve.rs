//! From the syntax of a type to the type.

use spirv::Dim;

use super::Checker;
use super::names::{Entity, Wanted};
use super::template::Argument;
use super::ty::{Kind, Object, Ty};
use super::value::Value;
use crate::source::Span;
use crate::syntax::hlsl::{Base, BuiltInType, Class, Modifiers, Numeric, OwnExpr, Rank, Segment, TypeKind, TypeSpec};
use crate::syntax::{ExprId, ExprKind, Name};
use crate::types::Length;

/// The modifiers that belong to a type, so that a `typedef` carries them.
pub(super) const OF_TYPE: Modifiers = Modifiers::CONST
    .with(Modifiers::ROW_MAJOR)
    .with(Modifiers::COLUMN_MAJOR)
    .with(Modifiers::GLOBALLY_COHERENT)
    .with(Modifiers::PRECISE);

pub(super) enum TypeOrValue {
    Type(Ty, Modifiers),
    Value(Value),
}

impl<'a> Checker<'a> {
    /// The type, with the modifiers that are written before it or come with its name.
    pub(super) fn resolve_type(&mut self, spec: &'a TypeSpec) -> (Ty, Modifiers) {
        let (ty, carried) = match &spec.kind {
            TypeKind::Named(path) => {
                let entity = self.resolve_path(path, Wanted::Type);
                self.as_type(entity, path.last.name).unwrap_or_else(|| {
                    self.error(path.last.name.span, format!("`{}` is not a type", self.text(path.last.name.symbol)));
                    (Ty::ERROR, Modifiers::NONE)
                })
            }
            TypeKind::Record(record) => (self.declare_record(record), Modifiers::NONE),
            TypeKind::Enum(syntax) => (self.declare_enum(syntax), Modifiers::NONE),
            TypeKind::Of(operand) => (self.unevaluated_type(*operand), Modifiers::NONE),
            TypeKind::Auto => {
                self.error(spec.span, "`auto` needs a variable with an initializer");
                (Ty::ERROR, Modifiers::NONE)
            }
        };
        let modifiers = spec.modifiers.with(carried);
        if modifiers.has(Modifiers::GLOBALLY_COHERENT) {
            self.note_coherent(ty);
        }
        if modifiers.has(Modifiers::UNSIGNED) {
            return (self.unsigned(ty, spec.span), modifiers);
        }
        if modifiers.has(Modifiers::PACK_ROWS)
            && let Some(object) = self.object(ty)
            && matches!(object.class, Class::Structured(_))
            && object.element.numeric().is_some_and(Numeric::is_grid)
        {
            return (self.object_type(Object { row_major: true, ..object }), modifiers);
        }
        (ty, modifiers)
    }

    /// The type that an expression has or names.
    pub(super) fn unevaluated_type(&mut self, operand: ExprId) -> Ty {
        match self.aside(|checker| checker.type_or_value(operand)) {
            TypeOrValue::Type(ty, _) => ty,
            TypeOrValue::Value(value) if value.ty.is(Ty::INCOMPLETE) => {
                self.wrong_type(value.span, "this has no type by itself".to_owned())
            }
            TypeOrValue::Value(value) => value.concrete_type(),
        }
    }

    fn unsigned(&mut self, ty: Ty, span: Span) -> Ty {
        match ty.numeric() {
            Some(numeric) if numeric.base.is_integer() => numeric.of(match numeric.base {
                Base::Min12Int | Base::Min16Int => Base::Min16Uint,
                Base::Int16 => Base::Uint16,
                Base::Int => Base::Uint,
                Base::Int64 => Base::Uint64,
                base => base,
            }),
            _ if ty.is_error() => ty,
            _ => self.wrong_type(span, format!("`unsigned` needs an integer type, found `{}`", self.describe(ty))),
        }
    }

    #[cold]
    pub(super) fn wrong_type(&mut self, span: Span, message: String) -> Ty {
        self.error(span, message);
        Ty::ERROR
    }

    /// The type that an entity is, if it is one.
    #[inline]
    pub(super) fn as_type(&mut self, entity: Entity, name: Name) -> Option<(Ty, Modifiers)> {
        match entity {
            Entity::Type(ty, modifiers) => Some((ty, modifiers)),
            Entity::BuiltInType(built_in) => Some((self.built_in_type(built_in, &[], name.span), Modifiers::NONE)),
            Entity::Error => Some((Ty::ERROR, Modifiers::NONE)),
            Entity::Generic(id) => match self.instantiate(id, Vec::new(), name.span) {
                entity @ (Entity::Type(..) | Entity::Error) => self.as_type(entity, name),
                _ => None,
            },
            _ => None,
        }
    }

    /// What `entity` becomes with the template arguments of `segment`.
    pub(super) fn apply_arguments(&mut self, entity: Entity, segment: Segment) -> Entity {
        let Some(arguments) = segment.arguments else { return entity };
        let (written, span) = (&self.ast.arguments[arguments], segment.name.span);
        let generic = match entity {
            Entity::Error | Entity::Functions(_) | Entity::Intrinsic(_) => return entity,
            Entity::BuiltInType(built_in) if built_in.is_template() => {
                return Entity::Type(self.built_in_type(built_in, written, span), Modifiers::NONE);
            }
            Entity::Generic(id) => Some(id),
            // Within a struct template, its own name is the instance until it is given arguments.
            Entity::Type(ty, _) => self.generic_of(ty),
            _ => None,
        };
        match (generic, self.template_arguments(written)) {
            (Some(generic), Some(arguments)) => self.instantiate(generic, arguments, span),
            (None, _) => {
                self.error(span, format!("`{}` is not a template", self.text(segment.name.symbol)));
                Entity::Error
            }
            (_, None) => Entity::Error,
        }
    }

    /// An expression in a place where it may also name a type.
    pub(super) fn type_or_value(&mut self, expr: ExprId) -> TypeOrValue {
        let (mut named, mut dimensions) = (expr, Vec::new());
        while let ExprKind::Index(base, size) = self.ast.exprs[named].kind {
            dimensions.insert(0, Some(size));
            named = base;
        }
        let span = self.ast.exprs[named].span;
        let (entity, name) = match self.ast.exprs[named].kind {
            ExprKind::Name(symbol) => {
                (self.resolve_name(Name { symbol, span }, Wanted::Anything), Name { symbol, span })
            }
            ExprKind::Own(own) => match &self.shader.expressions[own] {
                OwnExpr::Path(path) => (self.resolve_path(path, Wanted::Anything), path.last.name),
                OwnExpr::Type(spec, dimensions) => {
                    let (ty, modifiers) = self.resolve_type(spec);
                    return TypeOrValue::Type(self.with_dimensions(ty, dimensions, span), modifiers);
                }
                _ => return TypeOrValue::Value(self.expression(expr)),
            },
            _ => return TypeOrValue::Value(self.expression(expr)),
        };
        if let Some((ty, modifiers)) = self.as_type(entity, name) {
            return TypeOrValue::Type(self.with_dimensions(ty, &dimensions, span), modifiers);
        }
        let mut value = self.entity_value(entity, name);
        for index in dimensions.into_iter().flatten() {
            let index = self.expression(index);
            value = self.index(value, index, self.ast.exprs[expr].span);
        }
        TypeOrValue::Value(value)
    }

    pub(super) fn with_dimensions(&mut self, ty: Ty, dimensions: &[Option<ExprId>], span: Span) -> Ty {
        if dimensions.is_empty() || ty.is_error() {
            return ty;
        }
        if self.expect_sized(ty, span) { self.nested_arrays(ty, dimensions, span) } else { Ty::ERROR }
    }

    /// A method may take an array of its own struct, which is complete by the time that the method runs.
    pub(super) fn with_parameter_dimensions(&mut self, ty: Ty, dimensions: &[Option<ExprId>], span: Span) -> Ty {
        match self.record(ty) {
            Some(record) if !dimensions.is_empty() && self.has_begun_definition(record) => {
                self.nested_arrays(ty, dimensions, span)
            }
            _ => self.with_dimensions(ty, dimensions, span),
        }
    }

    fn nested_arrays(&mut self, mut ty: Ty, dimensions: &[Option<ExprId>], span: Span) -> Ty {
        if !self.has_room(self.contents(ty).depth + dimensions.len() as u32, span) {
            return Ty::ERROR;
        }
        for (position, size) in dimensions.iter().enumerate().rev() {
            let length = match *size {
                Some(size) => self.array_length(size),
                None if position == 0 => Some(Length::Open),
                None => return self.wrong_type(span, "only the first size of an array can be left out".to_owned()),
            };
            let Some(length) = length else { return Ty::ERROR };
            ty = self.array_type(ty, length);
        }
        ty
    }

    fn array_length(&mut self, size: ExprId) -> Option<Length> {
        let count = self.constant_integer(size, "the size of an array")?;
        if !(1..=i32::MAX.into()).contains(&count) {
            self.error(self.ast.exprs[size].span, format!("the size of an array must be positive, found {count}"));
            return None;
        }
        Some(Length::Fixed(count as u32))
    }

    /// Whether a variable can have type `ty`. If not, that is reported.
    pub(super) fn expect_sized(&mut self, ty: Ty, span: Span) -> bool {
        let problem = match self.kind(ty) {
            Kind::Record(id) if self.types.records[id].is_interface => "is an interface, which can only be a base",
            Kind::Inline(_) if self.operand_type(ty).is_some() => "only stands for an operand",
            Kind::Record(id) if !self.types.records[id].is_complete => "is not yet defined",
            Kind::Array(_, Length::Open) => "needs a size here",
            Kind::Simple if ty.is(Ty::VOID) || ty.is(Ty::STRING) => "cannot be stored",
            _ => return !ty.is_error(),
        };
        self.error(span, format!("the type `{}` {problem}", self.describe(ty)));
        false
    }

    fn built_in_type(&mut self, built_in: BuiltInType, written: &[ExprId], span: Span) -> Ty {
        match built_in {
            BuiltInType::Numeric(numeric) => self.numeric_type(numeric, span),
            BuiltInType::Void => Ty::VOID,
            BuiltInType::String => Ty::STRING,
            BuiltInType::RayDesc | BuiltInType::TriangleAttributes => self.built_in_record(built_in),
            BuiltInType::Vector | BuiltInType::Matrix => match self.template_arguments(written) {
                Some(arguments) => self.shaped_type(built_in, &arguments, span),
                None => Ty::ERROR,
            },
            BuiltInType::Inline(template) => match self.template_arguments(written) {
                Some(arguments) => self.inline_type(template, arguments, span),
                None => Ty::ERROR,
            },
            BuiltInType::Object(class) => self.built_in_object(class, written, span).unwrap_or(Ty::ERROR),
        }
    }

    #[inline]
    pub(super) fn numeric_type(&mut self, numeric: Numeric, span: Span) -> Ty {
        numeric.of(match numeric.base {
            Base::Half | Base::Min10Float | Base::Min16Float if self.options.hlsl.enable_16bit => Base::Float16,
            Base::Min12Int | Base::Min16Int if self.options.hlsl.enable_16bit => Base::Int16,
            Base::Min16Uint if self.options.hlsl.enable_16bit => Base::Uint16,
            Base::Float16 | Base::Int16 | Base::Uint16 if !self.options.hlsl.enable_16bit => {
                self.error(span, format!("`{}` needs 16-bit types", self.describe(numeric.ty())))
                    .help("turn on `enable_16bit` (`-enable-16bit-types`)");
                return Ty::ERROR;
            }
            base => base,
        })
    }

    /// `vector<T, N>` or `matrix<T, R, C>`.
    fn shaped_type(&mut self, built_in: BuiltInType, arguments: &[Argument], span: Span) -> Ty {
        let base = match arguments.first() {
            None => Some(Base::Float),
            Some(Argument::Type(ty)) => ty.numeric().filter(|ty| ty.rank == Rank::Scalar).map(|ty| ty.base),
            Some(Argument::Value(_)) => None,
        };
        let size = |position: usize| match arguments.get(position) {
            None => Some(4),
            Some(&Argument::Value(size @ 1..=4)) => Some(size as u8),
            Some(_) => None,
        };
        match (built_in, base, size(1), size(2), arguments.len()) {
            (BuiltInType::Vector, Some(base), Some(size), _, 0..=2) => Ty::vector(base, size),
            (BuiltInType::Matrix, Some(base), Some(rows), Some(columns), 0..=3) => Ty::matrix(base, rows, columns),
            _ => {
                let found = self.with_arguments(built_in.name(), arguments, 0);
                self.wrong_type(span, format!("`{found}` is not a type: expected a scalar type and sizes from 1 to 4"))
            }
        }
    }

    fn built_in_object(&mut self, class: Class, written: &[ExprId], span: Span) -> Option<Ty> {
        let (takes_type, takes_number) = match class {
            Class::Sampler | Class::ComparisonSampler | Class::AccelerationStructure | Class::Bytes(_) => {
                (false, false)
            }
            Class::Texture(texture) => (true, texture.multisampled),
            Class::InputPatch | Class::OutputPatch | Class::BufferPointer => (true, true),
            Class::RayQuery => (false, true),
            _ => (true, false),
        };
        let (mut object, mut rest, name) = (Object::new(class, Ty::VOID), written, BuiltInType::Object(class));
        match rest {
            [first, others @ ..] if takes_type => {
                let TypeOrValue::Type(element, modifiers) = self.type_or_value(*first) else {
                    self.error(self.ast.exprs[*first].span, "expected a type, found a value");
                    return None;
                };
                let is_grid = self.innermost(element).numeric().is_some_and(Numeric::is_grid);
                (object.element, object.row_major, rest) = (element, is_grid && self.is_row_major(modifiers), others);
                self.check_element(object, self.ast.exprs[*first].span).then_some(())?;
            }
            [] if matches!(class, Class::Texture(_)) => object.element = Ty::vector(Base::Float, 4),
            [] if takes_type => {
                self.error(span, format!("`{0}` needs the type of its contents, as in `{0}<T>`", name.name()));
                return None;
            }
            _ => {}
        }
        if takes_number && let [number, others @ ..] = rest {
            (object.number, rest) = (self.constant_integer(*number, "this template argument")? as u32, others);
        }
        let problem = match class {
            _ if !rest.is_empty() => "has too many template arguments",
            Class::InputPatch | Class::OutputPatch if object.number > 32 || written.len() < 2 => {
                "needs a number of control points up to 32"
            }
            Class::BufferPointer if written.len() > 1 && !object.number.is_power_of_two() => {
                "needs an alignment that is a power of two"
            }
            Class::InputPatch | Class::OutputPatch => {
                return Some(self.object_type(Object { number: object.number.max(1), ..object }));
            }
            Class::Texture(_) => return Some(self.object_type(Object { number: 0, ..object })),
            _ => return Some(self.object_type(object)),
        };
        self.error(span, format!("`{}` {problem}", name.name()));
        None
    }

    /// Whether an object can hold its elements. If not, that is reported.
    fn check_element(&mut self, Object { class, element, .. }: Object, span: Span) -> bool {
        let contents = self.contents(element);
        let expected = match (class, element.numeric()) {
            _ if element.is_error() || !self.has_room(contents.depth + 1, span) => return false,
            (Class::Texture(texture), Some(numeric)) if !numeric.is_matrix() => {
                let is_wide = numeric.base.scalar().size() == 8;
                if !is_wide || numeric.base.is_integer() && numeric.count() == 1 && texture.dim != Dim::DimSubpassData {
                    return true;
                }
                "components of 32 bits or fewer, or one 64-bit integer"
            }
            (Class::Texture(_), _) => "a scalar or a vector",
            (Class::ConstantBuffer | Class::TextureBuffer, _) if !matches!(self.kind(element), Kind::Record(_)) => {
                "a struct"
            }
            _ if contents.has_resources || contents.has_state => "data without resources",
            (Class::BufferPointer, _) if matches!(self.kind(element), Kind::Record(_)) => return true,
            _ => return self.expect_sized(element, span),
        };
        let name = BuiltInType::Object(class).name();
        self.error(span, format!("`{name}` holds {expected}, found `{}`", self.describe(element)));
        false
    }

    /// Whether a matrix declared with these modifiers lies row by row.
    pub(super) fn is_row_major(&self, modifiers: Modifiers) -> bool {
        if modifiers.has(Modifiers::ROW_MAJOR.with(Modifiers::COLUMN_MAJOR)) {
            modifiers.has(Modifiers::ROW_MAJOR)
        } else if modifiers.has(Modifiers::PACK_ROWS.with(Modifiers::PACK_COLUMNS)) {
            modifiers.has(Modifiers::PACK_ROWS)
        } else {
            self.options.hlsl.row_major
        }
    }

    /// The size and the alignment that `sizeof` and byte address buffers go by: everything is aligned to its scalar.
    pub(super) fn packed_extent(&self, ty: Ty) -> Option<(u32, u32)> {
        if let Some(numeric) = self.arithmetic(ty) {
            let size = numeric.base.scalar().size();
            return Some((size * u32::from(numeric.count()), size));
        }
        match self.kind(ty) {
            Kind::Array(element, Length::Fixed(count)) => {
                let (size, align) = self.packed_extent(element)?;
                Some((size.checked_mul(count)?, align))
            }
            Kind::Record(id) => self.types.records[id].packed_extent,
            Kind::Inline(_) => {
                self.inline_shape(ty).map(|shape| (shape.scalar.size() * u32::from(shape.rows), shape.scalar.size()))
            }
            Kind::Object(Object { class: Class::BufferPointer, .. }) => Some((8, 8)),
            _ => None,
        }
    }
}
