//! From the blocks of one shader to structs with the same bytes.

use std::collections::BTreeMap;

use super::mapping::Mapping;
use super::record::Tail;
use super::rust_type::{Kind, alignment_of};
use super::{Field, Record, RecordId, Role, RustType, Structs};
use crate::bindings::embedded::Embedded;
use crate::bindings::entries::Entries;
use crate::bindings::names::{name_or, numbered};
use crate::bindings::numbers::length_of;
use crate::reflect::{Length, Member, Struct, Type};

/// rustc gives up on types that nest 128 deep, and an array of padded elements is two of its levels.
const MOST_NESTING: usize = 56;

impl<'a> Structs<'a> {
    /// Adds the structs for all that `shader` declares, and gives the offset and size of each of its push blocks.
    pub(in crate::bindings) fn add_blocks(
        &mut self,
        shader: &Embedded<'_>,
        entries: &mut Entries<'a>,
    ) -> Vec<(u32, u32)> {
        let interface = shader.interface;
        let sizes = usual_sizes(&interface.structs);
        let mut builder =
            Builder { structs: self, entries, shader, sizes, known: BTreeMap::new(), pointees: Vec::new(), depth: 0 };
        for resource in &interface.resources {
            if let Some(block) = resource.block {
                builder.record(Form::of(block, Role::Block), name_or(&resource.name, &numbered(resource)));
            }
        }
        for block in &interface.shader_records {
            builder.record(Form::of(block.block, Role::Block), name_or(&block.name, "ShaderRecord"));
        }
        let pushed = interface
            .push_constants
            .iter()
            .map(|it| builder.record(Form::of(it.block, Role::Push), name_or(&it.name, "Push")));
        let pushed: Vec<_> = pushed.collect();
        while let Some((form, id)) = builder.pointees.pop() {
            builder.fill(form, id);
        }
        pushed.iter().map(|&id| &self.records[id]).map(|record| (record.base as u32, record.size as u32)).collect()
    }
}

/// One of the ways in which a struct of the interface is used.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Form {
    index: usize,
    role: Role,
    /// The size, where the place of the struct dictates it.
    size: Option<u64>,
    /// Whether to generate it even if the user has a type for it.
    plain: bool,
}

impl Form {
    fn of(index: usize, role: Role) -> Self {
        Self { index, role, size: None, plain: false }
    }
}

struct Builder<'a, 'b> {
    structs: &'b mut Structs<'a>,
    entries: &'b mut Entries<'a>,
    shader: &'b Embedded<'b>,
    /// By position in the interface.
    sizes: Vec<u64>,
    known: BTreeMap<Form, RecordId>,
    /// The records behind references that have no fields yet. They wait, since references may form a cycle.
    pointees: Vec<(Form, RecordId)>,
    depth: usize,
}

/// What the type of a member depends on besides its type in the shader.
#[derive(Clone, Copy)]
struct Use<'b> {
    /// The name for a struct that has none.
    variable: &'b str,
    plain: bool,
}

impl<'b> Builder<'_, 'b> {
    fn definition(&self, index: usize) -> &'b Struct {
        &self.shader.interface.structs[index]
    }

    fn record(&mut self, form: Form, variable: &str) -> RecordId {
        let (id, is_new) = self.declare(form, variable);
        if is_new {
            self.fill(form, id);
        }
        id
    }

    fn declare(&mut self, form: Form, variable: &str) -> (RecordId, bool) {
        if let Some(&id) = self.known.get(&form) {
            return (id, false);
        }
        let definition = self.definition(form.index);
        let name = name_or(&definition.name, variable);
        let mut record = Record::new(name, form.role, Some(definition.layout), self.shader, self.entries);
        record.declaration = definition.declaration.clone();
        record.user = Mapping::of_struct(&record, self.entries).filter(|_| !form.plain);
        let id = self.structs.add(record);
        self.known.insert(form, id);
        (id, true)
    }

    fn fill(&mut self, form: Form, id: RecordId) {
        let mut record = self.structs.records[id].clone();
        if self.depth >= MOST_NESTING {
            self.entries
                .refuse(format!("structs and arrays nest more than {MOST_NESTING} deep, which is too deep for rustc"));
            return;
        }
        self.depth += 1;
        self.lay_out(form, &mut record);
        self.depth -= 1;
        self.drop_overlaps(&mut record);
        self.structs.records[id] = record;
    }

    fn lay_out(&mut self, form: Form, record: &mut Record) {
        let members = &self.definition(form.index).members;
        let originals: Vec<&str> = members.iter().map(|member| member.name.as_str()).collect();
        let names = record.name_fields(&originals, self.entries);
        let mut offsets: Vec<u64> = members.iter().map(|member| member.offset.into()).collect();
        offsets.sort_unstable();
        let tail = members.last().and_then(|last| tail_of(last, form.role, offsets[offsets.len() - 1]));
        let end = match form.role {
            _ if tail.is_some() => offsets.last().copied(),
            Role::Push => None,
            _ => Some(form.size.unwrap_or(self.sizes[form.index])),
        };
        if form.role == Role::Push {
            record.base = offsets.first().map_or(0, |first| first / 4 * 4);
        }
        for (at, (member, name)) in members.iter().zip(names).enumerate() {
            let offset = u64::from(member.offset);
            let (original, declaration) = (member.name.clone(), member.declaration.clone());
            let field = |ty| Field { name, original, offset: offset - record.base, ty, declaration };
            if let Some((element, stride, default_length)) = tail.filter(|_| at + 1 == members.len()) {
                let ty = self.member_type(record, member, |this, usage| this.element(element, stride, usage));
                record.tail = Some(Tail { field: field(ty), default_length });
            } else {
                let next = offsets.get(offsets.partition_point(|&other| other <= offset)).copied().or(end);
                let room = next.map_or(u64::MAX, |next| next.saturating_sub(offset));
                let ty = self.member_type(record, member, |this, usage| this.fitted(&member.ty, room, usage));
                record.fields.push(field(ty));
            }
        }
        let used = record.fields.iter().map(|field| field.offset.saturating_add(field.ty.size)).max().unwrap_or(0);
        record.size = end.map_or(used.min(u32::MAX.into()).next_multiple_of(4), |end| end - record.base);
    }

    /// The type that `make` gives, unless `types` has one for this very field.
    fn member_type(
        &mut self,
        record: &Record,
        member: &'b Member,
        make: impl FnOnce(&mut Self, Use<'_>) -> RustType,
    ) -> RustType {
        let mapping = Mapping::of_field(record, &member.name, self.entries);
        let variable = if member.name.is_empty() { format!("{} item", record.name) } else { member.name.clone() };
        let ty = make(self, Use { variable: &variable, plain: mapping == Some(Mapping::Plain) });
        match mapping {
            Some(Mapping::User { text, .. }) => RustType::user(text, ty.size),
            _ => ty,
        }
    }

    /// The usual type, or a trimmed one if that would not fit into `room` bytes.
    fn fitted(&mut self, ty: &Type, room: u64, usage: Use<'_>) -> RustType {
        if self.size(ty) <= room {
            return self.whole(ty, usage);
        }
        match *ty {
            Type::Struct(index) => {
                let size = Some(self.data_size(ty, 0));
                self.nested(Form { index, role: Role::Trimmed, size, plain: usage.plain }, usage)
            }
            Type::Array { ref element, stride, .. } => {
                let whole = self.whole(ty, usage);
                let before_last = whole.size.saturating_sub(stride.into());
                whole.trimmed(self.fitted(element, room.saturating_sub(before_last), usage))
            }
            // No type of the user's has the size of a trimmed matrix, and it would be of no use to refuse theirs.
            Type::Matrix { scalar, columns, rows, row_major, .. } => {
                let last = RustType::scalar(scalar).array(if row_major { columns } else { rows });
                self.structs.mappings.of_type(ty, true).trimmed(last)
            }
            _ => self.whole(ty, usage),
        }
    }

    fn whole(&mut self, ty: &Type, usage: Use<'_>) -> RustType {
        match *ty {
            Type::Array { ref element, length, stride } => {
                self.element(element, stride, usage).array(length_of(length))
            }
            Type::Struct(index) => self.nested(Form { plain: usage.plain, ..Form::of(index, Role::Member) }, usage),
            Type::Reference(index) => {
                let form = Form::of(index, Role::Block);
                let (id, is_new) = self.declare(form, usage.variable);
                self.pointees.extend(is_new.then_some((form, id)));
                RustType::address(id)
            }
            _ => self.structs.mappings.of_type(ty, usage.plain),
        }
    }

    /// A type of `stride` bytes.
    fn element(&mut self, ty: &Type, stride: u32, usage: Use<'_>) -> RustType {
        let stride = u64::from(stride);
        self.depth += 1;
        let element = match *ty {
            Type::Struct(index) if self.sizes[index] != stride => {
                self.nested(Form { index, role: Role::Strided, size: Some(stride), plain: usage.plain }, usage)
            }
            _ => self.fitted(ty, stride, usage).padded(stride),
        };
        self.depth -= 1;
        element
    }

    fn nested(&mut self, form: Form, usage: Use<'_>) -> RustType {
        let id = self.record(form, usage.variable);
        let record = &self.structs.records[id];
        let align = if record.user.is_some() { alignment_of(record.size, 16) } else { record.align() };
        RustType { kind: Kind::Record(id), size: record.size, align }
    }

    /// The bytes of the [whole](Self::whole) type.
    fn size(&self, ty: &Type) -> u64 {
        match *ty {
            Type::Array { length, stride, .. } => u64::from(length_of(length)) * u64::from(stride),
            Type::Struct(index) => self.sizes[index],
            Type::Reference(_) => 8,
            Type::Scalar(scalar) => scalar.size().into(),
            Type::Vector(scalar, length) => u64::from(scalar.size()) * u64::from(length),
            Type::Matrix { columns, rows, stride, row_major, .. } => {
                u64::from(if row_major { rows } else { columns }) * u64::from(stride)
            }
        }
    }

    /// The bytes up to the end of the last number.
    fn data_size(&self, ty: &Type, depth: usize) -> u64 {
        let size = self.size(ty);
        match *ty {
            _ if size == 0 || depth > MOST_NESTING => size,
            Type::Array { ref element, stride, .. } => {
                (size - u64::from(stride)).saturating_add(self.data_size(element, depth + 1))
            }
            Type::Struct(index) => {
                let last = self.definition(index).members.iter().max_by_key(|member| member.offset);
                last.map_or(0, |last| self.data_size(&last.ty, depth + 1).saturating_add(last.offset.into()))
            }
            Type::Matrix { scalar, columns, rows, stride, row_major } => {
                size - u64::from(stride) + u64::from(scalar.size()) * u64::from(if row_major { columns } else { rows })
            }
            _ => size,
        }
    }

    /// Reports members that share bytes, and leaves them out so that the rest compiles.
    fn drop_overlaps(&mut self, record: &mut Record) {
        let (mut end, mut dropped) = (0, Vec::new());
        for field in record.fields_by_offset() {
            if field.offset < end || field.offset.saturating_add(field.ty.size) > record.size {
                let (owner, member) = (record.original(), &field.original);
                self.entries
                    .refuse(format!("`{owner}.{member}` overlaps another member, so no Rust struct can hold it"));
                dropped.push(field.name.clone());
            } else {
                end = field.offset + field.ty.size;
            }
        }
        record.fields.retain(|field| !dropped.contains(&field.name));
    }
}

/// The element, stride and default length of a block's last member, if it is an array of open length.
fn tail_of(last: &Member, role: Role, greatest_offset: u64) -> Option<(&Type, u32, Option<u32>)> {
    let Type::Array { element, length, stride } = &last.ty else { return None };
    match *length {
        _ if u64::from(last.offset) != greatest_offset => None,
        Length::Runtime => Some((element, *stride, None)),
        // A push struct must cover its range, which is fixed.
        Length::Specialized(default) if role == Role::Block => Some((element, *stride, Some(default))),
        // Its length changes with the statements of the shader, and the Rust type must not.
        Length::Fixed(_) if role == Role::Block && last.sized_by_use => Some((element, *stride, None)),
        _ => None,
    }
}

/// The size of each struct: the stride of the first array of it, so that a slice of it is such an array.
fn usual_sizes(structs: &[Struct]) -> Vec<u64> {
    let mut sizes: Vec<u64> = structs.iter().map(|definition| definition.size.into()).collect();
    for member in structs.iter().flat_map(|definition| &definition.members).rev() {
        let mut ty = &member.ty;
        while let Type::Array { element, stride, .. } = ty {
            if let Type::Struct(index) = **element {
                sizes[index] = u64::from(*stride);
            }
            ty = element;
        }
    }
    sizes
}
