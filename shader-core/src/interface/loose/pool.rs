//! The loose variables of all stages, so that each stage declares the same blocks.

use rustc_hash::FxHashMap;

use super::{Group, Loose};
use crate::interface::{Unit, wording};
use crate::layout::default_length;
use crate::session::Session;
use crate::symbol::Symbol;
use crate::tree::GlobalId;
use crate::types::{Constants, Length, Member, Struct, StructId, Type, TypeId, Types};

#[derive(Default)]
pub(super) struct Pool {
    /// Structs that are declared alike are one type here, so equal types of two stages have equal ids.
    types: Types,
    structs: Alike,
    /// Each with the stage that declares it first.
    members: Vec<(Group, Member, String)>,
    positions: FxHashMap<(Group, Symbol), usize>,
}

/// Structs by their name and the names and types of their members.
type Alike = FxHashMap<(Symbol, Vec<(Symbol, TypeId)>), TypeId>;

impl Pool {
    pub(super) fn add(&mut self, session: &mut Session, unit: &mut Unit, loose: &[Loose]) {
        let shader = wording::shader(unit);
        let mut copier =
            Copier::new(&unit.module.types, &mut unit.module.constants, &mut self.types, &mut self.structs);
        for &Loose { group, member, .. } in loose {
            let member = Member { ty: copier.copy(member.ty), ..member };
            let position = *self.positions.entry((group, member.name)).or_insert_with(|| {
                self.members.push((group, member, shader.clone()));
                self.members.len() - 1
            });
            let (_, first, first_shader) = &self.members[position];
            if (first.ty, first.qualifiers.offset) != (member.ty, member.qualifiers.offset) {
                let what = if first.ty == member.ty { "offset" } else { "type" };
                let name = session.names.text(member.name);
                session
                    .reports
                    .error(
                        member.span,
                        format!("the uniform `{name}` has another {what} in {shader} than in {first_shader}"),
                    )
                    .label(first.span, "first declared here")
                    .note("the stages of a pipeline share a uniform by its name");
            }
        }
    }

    /// All members of a group in a stage's `types`, each with the variable that it is there, if it is among its `own`.
    pub(super) fn members<'a>(
        &self,
        types: &mut Types,
        group: Group,
        own: impl Iterator<Item = &'a Loose>,
    ) -> Vec<(Member, Option<GlobalId>)> {
        let own: FxHashMap<Symbol, &Loose> = own.map(|loose| (loose.member.name, loose)).collect();
        let (mut constants, mut structs) = (Constants::default(), Alike::default());
        let mut copier = Copier::new(&self.types, &mut constants, types, &mut structs);
        let members = self.members.iter().filter(|member| member.0 == group);
        members
            .map(|&(_, member, _)| match own.get(&member.name) {
                Some(loose) => (loose.member, Some(loose.global)),
                None => (Member { ty: copier.copy(member.ty), ..member }, None),
            })
            .collect()
    }
}

/// Copies types from one table to another. A copy lies in memory as its original does, and names no constant.
struct Copier<'a> {
    from: &'a Types,
    constants: &'a mut Constants,
    to: &'a mut Types,
    alike: &'a mut Alike,
    copies: FxHashMap<StructId, TypeId>,
}

impl<'a> Copier<'a> {
    fn new(from: &'a Types, constants: &'a mut Constants, to: &'a mut Types, alike: &'a mut Alike) -> Self {
        Self { from, constants, to, alike, copies: FxHashMap::default() }
    }

    fn copy(&mut self, ty: TypeId) -> TypeId {
        match self.from.get(ty) {
            Type::Array { element, length, .. } => {
                let (element, count) = (self.copy(element), default_length(self.from, self.constants, length));
                self.to.array(element, if count == 0 { Length::Open } else { Length::Fixed(count) })
            }
            Type::Struct(id) if self.copies.contains_key(&id) => self.copies[&id],
            Type::Struct(id) => {
                let Struct { name, span, members, .. } = &self.from.structs[id];
                let members: Vec<Member> =
                    members.iter().map(|&member| Member { ty: self.copy(member.ty), ..member }).collect();
                let key = (*name, members.iter().map(|member| (member.name, member.ty)).collect());
                let copy =
                    *self.alike.entry(key).or_insert_with(|| self.to.add_struct(Struct::new(*name, *span, members)));
                self.copies.insert(id, copy);
                copy
            }
            Type::Reference(_) => TypeId::U64,
            _ if ty.shape().is_some() => ty,
            _ => TypeId::ERROR,
        }
    }
}
