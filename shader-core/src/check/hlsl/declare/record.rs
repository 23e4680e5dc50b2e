//! Structs and enums.

use crate::arena::{Id, List};
use crate::check::hlsl::Checker;
use crate::check::hlsl::attribute::{Attr, Attributes, Sites};
use crate::check::hlsl::declare::{Storage, Variable};
use crate::check::hlsl::names::{Context, Entity, ROOT, ScopeId, Wanted};
use crate::check::hlsl::part::Bits;
use crate::check::hlsl::template::{Argument, GenericId};
use crate::check::hlsl::ty::{Contents, Kind, Ty};
use crate::source::Span;
use crate::symbol::Symbol;
use crate::syntax::Name;
use crate::syntax::hlsl::{self, Base, BuiltInType, Declarator, Item, Modifiers, Numeric, Path, Segment, Variables};
use crate::tree::Decorated;
use crate::types::{Member, Qualifiers, Struct, StructId, Traits, Type, TypeId};

/// A struct. In the tree, its base is its first member, and neighbouring bit fields share a member.
pub(crate) struct Record {
    pub(crate) name: Name,
    pub(crate) ty: Ty,
    pub(crate) lowered: StructId,
    pub(crate) scope: ScopeId,
    /// The template that it is an instance of.
    pub(crate) origin: Option<(GenericId, Vec<Argument>)>,
    pub(crate) base: Option<Ty>,
    pub(crate) fields: Vec<Field>,
    /// The type of each member in the tree.
    pub(crate) members: Vec<Ty>,
    pub(crate) contents: Contents,
    pub(crate) packed_extent: Option<(u32, u32)>,
    pub(crate) is_complete: bool,
    /// An interface is never complete, and as a base it adds nothing.
    pub(crate) is_interface: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct Field {
    pub(crate) name: Name,
    pub(crate) span: Span,
    pub(crate) ty: Ty,
    pub(crate) modifiers: Modifiers,
    pub(crate) attributes: Attributes,
    pub(crate) semantic: Option<Name>,
    /// Its member in the tree.
    pub(crate) position: u32,
    pub(crate) bits: Option<Bits>,
}

impl Field {
    fn plain(name: Name, ty: Ty) -> Self {
        let (modifiers, attributes) = (Modifiers::NONE, List::EMPTY);
        Self { name, span: name.span, ty, modifiers, attributes, semantic: None, position: 0, bits: None }
    }
}

pub(crate) struct Enum {
    pub(crate) name: Symbol,
    pub(crate) base: Base,
    pub(crate) scope: ScopeId,
}

impl<'a> Checker<'a> {
    #[inline]
    pub(crate) fn record(&self, ty: Ty) -> Option<&Record> {
        if let Kind::Record(id) = self.kind(ty) { Some(&self.types.records[id]) } else { None }
    }

    /// The first field in the member at `position` in the tree, which a base has none of.
    pub(crate) fn field_at(&self, ty: Ty, position: u32) -> Option<Field> {
        let fields = &self.record(ty)?.fields;
        fields
            .get(fields.partition_point(|field| field.position < position))
            .copied()
            .filter(|field| field.position == position)
    }

    pub(crate) fn base_of(&self, ty: Ty) -> Option<Ty> {
        self.record(ty)?.base
    }

    /// How many bases lie between a struct and its ancestor.
    pub(crate) fn distance_to_base(&self, derived: Ty, ancestor: Ty) -> Option<u32> {
        let position = std::iter::successors(Some(derived), |&ty| self.base_of(ty)).position(|ty| ty.is(ancestor));
        Some(position? as u32)
    }

    /// A struct that has no members yet, in the current scope.
    pub(crate) fn add_record(&mut self, name: Name, origin: Option<(GenericId, Vec<Argument>)>) -> Ty {
        let lowered = self.b.module.types.structs.push(Struct::new(name.symbol, name.span, Vec::new()));
        let (id, lowered_type) = (Id::new(self.types.records.len()), self.b.module.types.intern(Type::Struct(lowered)));
        let ty = self.add_type(Kind::Record(id), lowered_type);
        self.types.records.push(Record {
            name,
            ty,
            lowered,
            scope: self.namespaces.add_scope(self.context.scope, true),
            origin,
            base: None,
            fields: Vec::new(),
            members: Vec::new(),
            contents: Contents::default(),
            packed_extent: None,
            is_complete: false,
            is_interface: false,
        });
        ty
    }

    /// Whether the definition of a struct is under way or over.
    pub(crate) fn has_begun_definition(&self, record: &Record) -> bool {
        record.is_complete || self.namespaces.record_of(record.scope).is_some()
    }

    pub(crate) fn declare_record(&mut self, syntax: &'a hlsl::Record) -> Ty {
        let (segment @ Segment { name, .. }, is_qualified) = (syntax.name.last, syntax.name.is_qualified());
        let earlier = match (&syntax.members, self.context.declares_locals) {
            _ if is_qualified => Some(self.resolve_path(&syntax.name, Wanted::Type)),
            (None, _) => self.find(name.symbol, Wanted::Type).map(|entity| self.apply_arguments(entity, segment)),
            (_, true) => self.locals.get_here(name.symbol),
            (_, false) => {
                self.declared_in(self.context.scope, name.symbol, Wanted::Type, u32::MAX).map(|found| found.0)
            }
        };
        // A struct that was defined again inside its own definition could come to hold itself.
        let awaits_definition = |record: &Record| !record.is_interface && !self.has_begun_definition(record);
        let ty = match earlier {
            Some(Entity::Type(ty, _))
                if self.record(ty).is_some_and(|record| syntax.members.is_none() || awaits_definition(record)) =>
            {
                ty
            }
            Some(Entity::Error) if is_qualified => return Ty::ERROR,
            _ if is_qualified => {
                let message = format!("`{}` is not a struct that awaits its definition", self.text(name.symbol));
                self.error(name.span, message);
                return Ty::ERROR;
            }
            _ => {
                let ty = self.add_record(name, None);
                self.declare(name, Entity::Type(ty, Modifiers::NONE));
                ty
            }
        };
        if let (Kind::Record(id), Some(_)) = (self.kind(ty), &syntax.members) {
            let context = Context { scope: self.types.records[id].scope, declares_locals: false, ..self.context };
            self.in_context(context, |checker| checker.define_record(id, syntax));
        }
        ty
    }

    pub(super) fn declare_interface(&mut self, syntax: &'a hlsl::Record) {
        let (name, id) = (syntax.name.last.name, Id::<Record>::new(self.types.records.len()));
        let ty = self.add_record(name, None);
        self.declare(name, Entity::Type(ty, Modifiers::NONE));
        self.types.records[id].is_interface = true;
        if let Some(base) = syntax.bases.first() {
            self.error(base.last.name.span, "an interface cannot have a base");
        }
        self.within(self.types.records[id].scope, u32::MAX, |checker| {
            for item in syntax.members.iter().flatten() {
                match item {
                    Item::Function(method) if method.body.is_none() => checker.declare_item(item),
                    _ => {
                        checker.error(name.span, "an interface holds only methods without a body");
                        break;
                    }
                }
            }
        });
    }

    /// `typedef struct { … } name;` names the struct.
    pub(super) fn name_if_nameless(&mut self, ty: Ty, name: Name) {
        if let Kind::Record(id) = self.kind(ty)
            && self.types.records[id].name.symbol == Symbol::EMPTY
        {
            self.types.records[id].name = name;
            self.b.module.types.structs[self.types.records[id].lowered].name = name.symbol;
        }
    }

    /// Declares the members of a struct, whose scope is the current one.
    pub(crate) fn define_record(&mut self, id: Id<Record>, syntax: &'a hlsl::Record) {
        let Record { name, ty, scope, lowered, .. } = self.types.records[id];
        self.namespaces.set_record(scope, ty);
        self.b.module.types.structs[lowered].span = syntax.span;
        if name.symbol != Symbol::EMPTY {
            self.namespaces.bind(scope, name, Entity::Type(ty, Modifiers::NONE));
        }
        self.b.count(syntax.bases.len() + syntax.members.as_ref().map_or(0, |members| members.len()), name.span);
        for path in &syntax.bases {
            self.add_base(id, path);
        }
        for item in syntax.members.iter().flatten() {
            match item {
                Item::Variables(fields) if !fields.ty.modifiers.has(Modifiers::STATIC) => {
                    self.declare_fields(id, fields)
                }
                Item::Buffer(_) | Item::Namespace(..) => {
                    self.error(name.span, "a struct cannot hold a `cbuffer` or a namespace");
                }
                _ => self.declare_item(item),
            }
        }
        self.complete_record(id);
    }

    fn add_base(&mut self, id: Id<Record>, path: &Path) {
        let (entity, name) = (self.resolve_path(path, Wanted::Type), path.last.name);
        let base = self.as_type(entity, name).map_or(Ty::VOID, |found| found.0);
        match self.record(base).map(|record| record.scope) {
            _ if base.is_error() => {}
            None => _ = self.error(name.span, "only a struct can be the base of a struct"),
            Some(_) if self.record(base).is_some_and(|base| base.is_interface) => {}
            Some(_) if self.types.records[id].base.is_some() => {
                _ = self.error(name.span, "a struct can have only one base")
            }
            Some(_) if !self.expect_sized(base, name.span) => {}
            Some(scope) => {
                self.namespaces.import(self.types.records[id].scope, scope);
                self.types.records[id].base = Some(base);
                let name = Name { symbol: self.intern("base"), span: name.span };
                self.add_member(id, Field::plain(name, base));
            }
        }
    }

    fn declare_fields(&mut self, id: Id<Record>, fields: &'a Variables) {
        let (ty, modifiers) = self.resolve_type(&fields.ty);
        let attributes = self.attributes(fields.attributes, Sites::FIELD);
        for declarator in &fields.declarators {
            let (name, span) = (declarator.name.last.name, declarator.span);
            let ty = self.with_dimensions(ty, &declarator.dimensions, span);
            let ty = self.with_format(ty, attributes);
            if let Some(initializer) = declarator.initializer {
                self.error(self.ast.exprs[initializer].span, "only a `static` member can have an initializer");
            }
            if !self.expect_storable(ty, name.span) {
                self.declare(name, Entity::Error);
                continue;
            }
            let (semantic, bits) = (declarator.annotations.semantic, self.field_bits(id, ty, declarator));
            self.add_field(id, Field { name, span, ty, modifiers, attributes, semantic, position: 0, bits });
        }
    }

    /// Where a bit field lies: after the one before it if that has a word of the same size, with room left.
    fn field_bits(&mut self, id: Id<Record>, ty: Ty, declarator: &Declarator) -> Option<Bits> {
        let width = self.constant_integer(declarator.annotations.bit_width?, "the width of a bit field")?;
        let integer = self.arithmetic(ty).filter(|numeric| numeric.count() == 1 && numeric.base.is_integer());
        let Some(scalar) = integer.map(|numeric| numeric.base.scalar()) else {
            self.error(declarator.span, format!("a bit field is an integer or an enum, found `{}`", self.describe(ty)));
            return None;
        };
        if !(1..=scalar.bits().into()).contains(&width) {
            self.error(
                declarator.span,
                format!("this bit field can be 1 to {} bits wide, found {width}", scalar.bits()),
            );
            return None;
        }
        let (width, before) = (width as u32, self.types.records[id].fields.last().and_then(|field| field.bits));
        let offset =
            before.filter(|bits| bits.scalar.bits() == scalar.bits()).map_or(0, |bits| bits.offset + bits.width);
        Some(Bits { offset: if offset + width <= scalar.bits() { offset } else { 0 }, width, scalar })
    }

    fn add_field(&mut self, id: Id<Record>, field: Field) {
        if field.bits.is_none_or(|bits| bits.offset == 0) {
            self.add_member(id, field);
        }
        let record = &mut self.types.records[id];
        record.fields.push(Field { position: record.members.len() as u32 - 1, ..field });
        let index = record.fields.len() as u32 - 1;
        self.declare(field.name, Entity::Field(id, index));
    }

    fn add_member(&mut self, id: Id<Record>, field: Field) {
        let offset = self.attribute_number(field.attributes, Attr::Offset);
        let ty = self.stored_member_type(field.ty, field.modifiers);
        let member = self.member(field.name.symbol, field.span, ty, field.modifiers, offset);
        self.types.records[id].members.push(ty);
        let Record { lowered, ref members, .. } = self.types.records[id];
        let decorated = Decorated::Member(lowered, members.len() as u32 - 1);
        self.b.module.types.structs[lowered].members.push(member);
        if !field.attributes.is_empty() && !self.is_leaf_varying(field.ty, field.semantic) {
            self.decorate(decorated, field.attributes);
        }
    }

    /// A member of a struct or a block in the tree.
    pub(super) fn member(
        &mut self,
        name: Symbol,
        span: Span,
        ty: Ty,
        modifiers: Modifiers,
        offset: Option<u32>,
    ) -> Member {
        let mut traits = self.traits(ty, modifiers);
        if self.innermost(ty).numeric().is_some_and(Numeric::is_grid) {
            // The tree holds the transpose.
            traits.insert(if self.is_row_major(modifiers) { Traits::COLUMN_MAJOR } else { Traits::ROW_MAJOR });
        }
        Member { name, span, ty: self.lower(ty), qualifiers: Qualifiers { traits, offset, ..Qualifiers::default() } }
    }

    fn complete_record(&mut self, id: Id<Record>) {
        let record = &self.types.records[id];
        let mut contents = Contents { depth: 1, ..Contents::default() };
        for ty in record.base.into_iter().chain(record.fields.iter().map(|field| field.ty)) {
            contents.include(self.contents(ty));
        }
        let extent = record.members.iter().try_fold((0u32, 1), |(end, widest), &member| {
            let (size, align) = self.packed_extent(member)?;
            Some((end.checked_next_multiple_of(align)?.checked_add(size)?, align.max(widest)))
        });
        self.has_room(contents.depth, record.name.span);
        let record = &mut self.types.records[id];
        record.packed_extent = extent.and_then(|(end, align)| Some((end.checked_next_multiple_of(align)?, align)));
        (record.contents, record.is_complete) = (contents, true);
    }

    /// `RayDesc` or `BuiltInTriangleIntersectionAttributes`.
    pub(crate) fn built_in_record(&mut self, which: BuiltInType) -> Ty {
        if let Some(&(_, known)) = self.types.built_in_records.iter().find(|known| known.0 == which) {
            return known;
        }
        let fields: &[(&str, u8)] = match which {
            BuiltInType::RayDesc => &[("Origin", 3), ("TMin", 1), ("Direction", 3), ("TMax", 1)],
            _ => &[("barycentrics", 2)],
        };
        let name = Name { symbol: self.intern(which.name()), span: Span::NONE };
        let ty = self.within(ROOT, u32::MAX, |checker| checker.add_record(name, None));
        if let Kind::Record(id) = self.kind(ty) {
            self.within(self.types.records[id].scope, u32::MAX, |checker| {
                for &(name, size) in fields {
                    let name = Name { symbol: checker.intern(name), span: Span::NONE };
                    checker.add_field(id, Field::plain(name, Ty::sized(Base::Float, size)));
                }
            });
            self.complete_record(id);
        }
        self.types.built_in_records.push((which, ty));
        ty
    }

    pub(crate) fn declare_enum(&mut self, syntax: &'a hlsl::Enum) -> Ty {
        let base = syntax.underlying.as_ref().map_or(Base::Int, |spec| {
            let ty = self.resolve_type(spec).0;
            let integer = ty.numeric().filter(|numeric| numeric.count() == 1 && !numeric.base.is_float());
            if integer.is_none() && !ty.is_error() {
                self.error(spec.span, format!("an enum is made of integers, found `{}`", self.describe(ty)));
            }
            integer.map_or(Base::Int, |numeric| numeric.base)
        });
        let scope = self.namespaces.add_scope(self.context.scope, true);
        let id = self.types.enums.push(Enum { name: syntax.name.symbol, base, scope });
        let ty = self.add_type(Kind::Enum(id), TypeId::scalar(base.scalar()));
        self.declare(syntax.name, Entity::Type(ty, Modifiers::NONE));
        let (inside, mut next) = (Context { scope, declares_locals: false, ..self.context }, 0);
        for &(name, given) in &syntax.values {
            let given = given.and_then(|given| {
                self.in_context(inside, |checker| checker.constant_integer(given, "the value of an enumerator"))
            });
            let value = given.unwrap_or(next);
            let bits = if base.is(Base::Bool) { u64::from(value != 0) } else { value as u64 };
            let constant = self.b.module.constants.scalar(base.scalar(), bits);
            let entity = Entity::Variable(self.variables.push(Variable::new(name, ty, Storage::Constant(constant))));
            self.in_context(inside, |checker| checker.declare(name, entity));
            if !syntax.scoped {
                self.declare(name, entity);
            }
            next = value + 1;
        }
        ty
    }
}
