//! From types as they are written to types, structs included.

use spirv::{Dim, Scope};

use super::{Sites, Storage};
use crate::arena::{Id, List};
use crate::check::glsl::facts::Holds;
use crate::check::glsl::report::Role;
use crate::check::glsl::stages::Stages;
use crate::check::glsl::{Checker, Entity};
use crate::dialect::Feature;
use crate::source::Span;
use crate::symbol::Symbol;
use crate::syntax::glsl::{BuiltInType, Dimension, TypeKind, TypeSpec, Variables};
use crate::syntax::{self, Name};
use crate::tree::Decorated;
use crate::types::{ConstId, Image, Length, Member, Qualifiers, Scalar, Struct, Traits, Type, TypeId};

impl Checker<'_> {
    #[inline]
    pub(crate) fn resolve_type(&mut self, written: &TypeSpec) -> TypeId {
        let base = match written.kind {
            TypeKind::BuiltIn(BuiltInType::Plain(ty)) => ty,
            _ => self.resolve_base(written),
        };
        self.with_dimensions(base, written.dimensions)
    }

    fn resolve_base(&mut self, written: &TypeSpec) -> TypeId {
        let span = written.span;
        match written.kind {
            TypeKind::Error => TypeId::ERROR,
            TypeKind::BuiltIn(built_in) => self.built_in_type(built_in, span),
            TypeKind::Struct(name, members) => self.struct_type(name, members, span),
            TypeKind::CooperativeMatrix(component, parameters) => {
                self.cooperative_matrix_type(component, parameters, span)
            }
            TypeKind::Spirv(arguments) => self.foreign_type(arguments, span),
            TypeKind::Named(symbol) => {
                match self.scopes.get(symbol) {
                    Some((Entity::Type(ty), _)) => return ty,
                    Some((Entity::Error, _)) => {}
                    Some((_, declared)) => {
                        self.error(span, format!("`{}` is not a type", self.text(symbol)))
                            .label(declared, "declared here");
                    }
                    None => self.report_unknown(Name { symbol, span }, Role::Type),
                }
                TypeId::ERROR
            }
        }
    }

    fn built_in_type(&mut self, built_in: BuiltInType, span: Span) -> TypeId {
        let is_vulkan = self.options.target.is_vulkan();
        let ty = match built_in {
            BuiltInType::Plain(ty) => return ty,
            BuiltInType::Combined(image) => Type::SampledImage(image),
            BuiltInType::Image(image) => Type::Image(image),
            BuiltInType::Sampler { comparison } => Type::Sampler { comparison },
            BuiltInType::AtomicCounter => Type::AtomicCounter,
            BuiltInType::AccelerationStructure => Type::AccelerationStructure,
            BuiltInType::RayQuery => Type::RayQuery,
            BuiltInType::HitObject => Type::HitObject,
        };
        let id = self.b.module.types.intern(ty);
        let (api, help) = match ty {
            Type::Image(Image { dim: Dim::DimRect, .. }) | Type::SampledImage(Image { dim: Dim::DimRect, .. })
                if is_vulkan =>
            {
                ("Vulkan", "use a 2D image, and a sampler with unnormalized coordinates")
            }
            Type::AtomicCounter if !self.takes_opengl_style() => {
                ("Vulkan", "use `atomicAdd` on a buffer, or have that done with `relaxed` (`--relaxed`)")
            }
            Type::Sampler { .. }
            | Type::Image(Image { storage: false, .. } | Image { dim: Dim::DimSubpassData, .. })
                if !is_vulkan =>
            {
                ("OpenGL", "use a combined sampler such as `sampler2D`")
            }
            _ => return id,
        };
        self.error(span, format!("{api} does not have `{}`", self.type_name(id))).help(help);
        TypeId::ERROR
    }

    /// `ty` as the element of arrays. The first dimension is the outermost.
    #[inline]
    pub(crate) fn with_dimensions(&mut self, ty: TypeId, dimensions: List<Dimension>) -> TypeId {
        if dimensions.is_empty() { ty } else { self.array_type(ty, &self.syntax.dimensions[dimensions]) }
    }

    fn array_type(&mut self, mut ty: TypeId, dimensions: &[Dimension]) -> TypeId {
        for dimension in dimensions.iter().rev() {
            let length = dimension.size.map_or(Some(Length::Open), |size| self.array_length(size));
            let (Some(length), false) = (length, ty == TypeId::ERROR) else {
                ty = TypeId::ERROR;
                continue;
            };
            if ty == TypeId::VOID {
                self.error(dimension.span, "there are no arrays of `void`");
                return TypeId::ERROR;
            } else if self.facts(ty).depth >= self.depth_limit {
                self.too_deep = Some(dimension.span);
                return TypeId::ERROR;
            } else if matches!(self.b.module.types.get(ty), Type::Array { .. }) {
                self.require(Feature::ArraysOfArrays, dimension.span, "an array of arrays");
            }
            ty = self.b.module.types.array(ty, length);
        }
        ty
    }

    fn array_length(&mut self, written: syntax::ExprId) -> Option<Length> {
        const WHAT: &str = "the size of an array";
        let size = self.value(written);
        match self.b.as_constant(size) {
            Some(constant) if self.b.module.constants[constant].specialized => {
                let size = self.as_index(size, WHAT);
                self.b.as_constant(size).map(Length::Specialized)
            }
            _ => self.value_in_range(size, WHAT, 1, i32::MAX as u32).map(Length::Fixed),
        }
    }

    fn struct_type(&mut self, name: Name, written: List<Variables>, span: Span) -> TypeId {
        let (mut members, mut decorated) = (Vec::with_capacity(written.len()), Vec::new());
        for variables in &self.syntax.members[written] {
            let qualified = self.qualified(variables.qualifiers);
            self.check_traits(&qualified, Traits::PRECISE, "a member of a struct");
            self.layout(&qualified, Sites::NONE);
            if qualified.storage != Storage::None || qualified.is_constant {
                self.error(variables.span, "a member of a struct cannot have a storage qualifier");
            }
            let base = self.member_base(variables);
            let traits = qualified.traits.with(self.precision(&qualified, base, variables.span));
            for declarator in &self.syntax.declarators[variables.declarators] {
                let qualifiers = Qualifiers { traits, ..Qualifiers::default() };
                let mut member = self.member(base, declarator, qualifiers);
                if self.holds(member.ty).has(Holds::OPEN_ARRAY) {
                    self.error(declarator.name.span, "an array in a struct needs a size");
                    member.ty = TypeId::ERROR;
                }
                if qualified.has_foreign {
                    decorated.push((members.len() as u32, qualified.list));
                }
                members.push(member);
            }
        }
        self.check_member_names(&members);
        let id = self.b.module.types.structs.push(Struct::new(name.symbol, span, members));
        self.sum_up(id);
        for (position, qualifiers) in decorated {
            self.foreign_decorations(qualifiers, Decorated::Member(id, position));
        }
        let ty = self.b.module.types.intern(Type::Struct(id));
        if name.symbol != Symbol::EMPTY {
            self.declare(name, Entity::Type(ty));
        }
        ty
    }

    /// The type that one line of members starts with.
    pub(super) fn member_base(&mut self, variables: &Variables) -> TypeId {
        if let TypeKind::Struct(name, _) = variables.ty.kind {
            self.error(name.span, "a struct cannot be defined inside a struct or a block");
        }
        let base = self.resolve_type(&variables.ty);
        if base != TypeId::VOID {
            return base;
        }
        self.error(variables.ty.span, "a member cannot be `void`");
        TypeId::ERROR
    }

    pub(super) fn member(
        &mut self,
        base: TypeId,
        declarator: &syntax::glsl::Declarator,
        qualifiers: Qualifiers,
    ) -> Member {
        if let Some(initializer) = declarator.initializer {
            self.error(self.ast.exprs[initializer].span, "a member cannot have an initial value");
        }
        let ty = self.with_dimensions(base, declarator.dimensions);
        Member { name: declarator.name.symbol, span: declarator.span, ty, qualifiers }
    }

    pub(super) fn check_member_names(&mut self, members: &[Member]) {
        self.scopes.open();
        for member in members {
            self.declare(Name { symbol: member.name, span: member.span }, Entity::Error);
        }
        self.scopes.close();
    }

    /// Those that are specialized are the application's to get right.
    fn check_cooperative_parameters(&mut self, parameters: [ConstId; 4], span: Span) {
        let [scope, rows, columns, role] = parameters.map(|parameter| self.b.module.constants.integer(parameter));
        if scope == Some(Scope::Workgroup as i128) {
            self.require_stage(Stages::WORKGROUP, span, "gl_ScopeWorkgroup");
        } else if scope.is_some_and(|scope| scope != Scope::Subgroup as i128) {
            self.error(span, "the scope of a `coopmat` is `gl_ScopeSubgroup` or `gl_ScopeWorkgroup`");
        }
        if [rows, columns].into_iter().flatten().any(|count| !(1..=i32::MAX.into()).contains(&count)) {
            self.error(span, "a `coopmat` needs at least one row and one column");
        }
        if role.is_some_and(|role| spirv::CooperativeMatrixUse::from_u32(role as u32).is_none()) {
            self.error(span, "the use of a `coopmat` is `gl_MatrixUseA`, `gl_MatrixUseB` or `gl_MatrixUseAccumulator`");
        }
    }

    fn cooperative_matrix_type(
        &mut self,
        component: Id<TypeSpec>,
        written: List<syntax::ExprId>,
        span: Span,
    ) -> TypeId {
        let component = self.resolve_type(&self.syntax.types[component]);
        let mut parameters = Vec::with_capacity(4);
        for &parameter in &self.ast.arguments[written] {
            let value = self.value(parameter);
            let value = self.as_index(value, "a parameter of `coopmat`");
            let value = self.b.convert(value, Scalar::U32);
            parameters.extend(self.b.as_constant(value));
        }
        let is_complete = written.len() == 4;
        match (self.b.module.types.spelled_scalar(component), parameters.try_into()) {
            (Some(scalar), Ok(parameters)) if is_complete && !scalar.is_bool() => {
                self.check_cooperative_parameters(parameters, span);
                return self.b.module.types.intern(Type::CooperativeMatrix(scalar, parameters));
            }
            _ if component == TypeId::ERROR => {}
            _ => {
                _ = self.error(span, "`coopmat` takes a numeric type and four constants: scope, rows, columns and use")
            }
        }
        TypeId::ERROR
    }
}
