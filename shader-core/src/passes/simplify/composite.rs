//! Taking structs, arrays and matrices apart and putting them together.

use spirv::{Op, StorageClass};

use super::{IsVector, Simplifier};
use crate::ir::{InstFlags, InstId, Kind, Operand};
use crate::types::{ConstantKind, Type, TypeId};

/// How far back a part is followed, which keeps the cost of each instruction constant.
const MAX_STEPS: usize = 64;
/// An insertion into a composite with more parts than this is shorter than building it anew.
const MAX_REBUILT_PARTS: u32 = 4;

impl Simplifier<'_> {
    pub(super) fn extract(&mut self, id: InstId) -> Option<Operand> {
        let (&whole, path) = self.editor.operands(id).split_first()?;
        let (mut source, mut path) = (whole, path.to_vec());
        let is_number = self.editor.function.insts[id].ty.shape().is_some();
        for _ in 0..MAX_STEPS {
            if path.is_empty() || !self.follow(&mut source, &mut path, is_number) {
                break;
            }
        }
        match source {
            _ if path.is_empty() => Some(source),
            Operand::Undefined(_) => Some(Operand::Undefined(self.editor.function.insts[id].ty)),
            _ => self.load_resource_alone(id, source, &path).or_else(|| {
                (source != whole).then_some(())?;
                path.insert(0, source);
                self.editor.set_operands(id, &path);
                self.fold(id)
            }),
        }
    }

    /// Moves one step towards where the part at `path` of `source` came from, if that is known.
    fn follow(&mut self, source: &mut Operand, path: &mut Vec<Operand>, is_number: bool) -> bool {
        let (Operand::Literal(first), ty) = (path[0], self.editor.type_of(*source)) else { return false };
        if ty.is_vector() {
            let (lane, before) = (self.lane(*source, first), *source);
            match (lane.scalar, lane.origin) {
                (Some(scalar), _) => (*source, *path) = (scalar, Vec::new()),
                (None, Some((vector, index))) => (*source, path[0]) = (vector, Operand::Literal(index)),
                (None, None) => {}
            }
            return *source != before;
        }
        let count = self.editor.module.types.part_count(ty);
        match self.editor.definition(*source) {
            // Only aggregates differ between a type and its laid-out twin.
            Some((Op::CopyLogical, &[twin])) if is_number => *source = twin,
            Some((Op::CompositeConstruct, parts)) if count == Some(parts.len() as u32) => {
                *source = parts[first as usize];
                path.remove(0);
            }
            Some((Op::CompositeExtract, &[outer, ref start @ ..])) => {
                path.splice(..0, start.iter().copied());
                *source = outer;
            }
            Some((Op::CompositeInsert, &[part, whole, ref place @ ..])) => {
                if path.starts_with(place) {
                    path.drain(..place.len());
                    *source = part;
                } else if place.starts_with(path) {
                    return false;
                } else {
                    *source = whole;
                }
            }
            _ => return false,
        }
        true
    }

    /// One resource of a loaded array is loaded by itself, as drivers expect.
    fn load_resource_alone(&mut self, id: InstId, source: Operand, path: &[Operand]) -> Option<Operand> {
        let Some((Op::Load, &[pointer])) = self.editor.definition(source) else { return None };
        let pointer_type = self.editor.type_of(pointer);
        let Type::Pointer(storage @ StorageClass::UniformConstant, mut ty) = self.editor.module.types.get(pointer_type)
        else {
            return None;
        };
        let mut operands = vec![pointer];
        for &index in path {
            let Operand::Literal(position) = index else { return None };
            operands.push(self.editor.index(position));
            ty = self.editor.module.types.part(ty, position);
        }
        let pointer_type = self.editor.module.types.intern(Type::Pointer(storage, ty));
        let element = self.emit(Op::AccessChain, pointer_type, InstFlags::NONE, &operands);
        Some(self.emit(Op::Load, ty, self.editor.function.insts[id].flags, &[element]))
    }

    /// A composite that is made of all the parts of another, in order, is that one.
    pub(super) fn construct(&mut self, id: InstId) -> Option<Operand> {
        let (ty, parts) = (self.editor.function.insts[id].ty, self.editor.operands(id));
        if parts.iter().all(|part| matches!(part, Operand::Undefined(_))) {
            return Some(Operand::Undefined(ty));
        }
        let (Op::CompositeExtract, [start @ .., _]) = self.editor.definition(parts[0])? else { return None };
        let is_in_place = |(position, &part): (u32, &Operand)| {
            matches!(self.editor.definition(part), Some((Op::CompositeExtract, [same @ .., last]))
                if same == start && *last == Operand::Literal(position))
        };
        let is_whole = self.editor.module.types.part_count(ty) == Some(parts.len() as u32);
        if !is_whole || !(0..).zip(parts).all(is_in_place) {
            return None;
        }
        let start = start.to_vec();
        if self.type_at(&start) != ty {
            return None;
        }
        Some(if start.len() == 1 { start[0] } else { self.emit(Op::CompositeExtract, ty, InstFlags::NONE, &start) })
    }

    /// The type of the part that a composite and a path stand for.
    fn type_at(&mut self, place: &[Operand]) -> TypeId {
        let whole = self.editor.type_of(place[0]);
        place[1..].iter().fold(whole, |ty, &index| match index {
            Operand::Literal(position) => self.editor.module.types.part(ty, position),
            _ => TypeId::ERROR,
        })
    }

    /// Inserting into a small composite whose parts are at hand builds it from those.
    pub(super) fn insert(&mut self, id: InstId) -> Option<Operand> {
        let &[part, whole, Operand::Literal(position)] = self.editor.operands(id) else { return None };
        let (module, ty) = (&*self.editor.module, self.editor.function.insts[id].ty);
        let count = module.types.part_count(ty).filter(|&count| count <= MAX_REBUILT_PARTS)?;
        let mut parts: Vec<Operand> = match whole {
            Operand::Undefined(_) => (0..count).map(|at| Operand::Undefined(module.types.part(ty, at))).collect(),
            Operand::Constant(constant) => match module.constants[constant].kind {
                ConstantKind::Composite(parts) => {
                    module.constants[parts].iter().map(|&it| Operand::Constant(it)).collect()
                }
                _ => return None,
            },
            Operand::Value(value)
                if matches!(self.editor.function.insts[value].kind, Kind::Op(Op::CompositeConstruct)) =>
            {
                self.editor.operands(value).to_vec()
            }
            _ => return None,
        };
        *parts.get_mut(position as usize)? = part;
        self.editor.rewrite(id, Op::CompositeConstruct, &parts);
        self.fold(id).or_else(|| self.construct(id))
    }
}
