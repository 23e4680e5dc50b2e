//! Finds the rules that a block was laid out by. SPIR-V does not record them, and they decide its trailing padding.

use rustc_hash::FxHashMap;
use spirv::{SourceLanguage, StorageClass};

use crate::layout::default_length;
use crate::layout::rules::{self, Extent};
use crate::tree::Module;
use crate::types::{Constants, Layout, Member, StructId, Traits, Type, TypeId, Types};

/// The rules that could be behind a block, the likeliest first.
fn candidates(storage: StorageClass, is_hlsl: bool) -> &'static [Layout] {
    use Layout::*;
    match (storage == StorageClass::Uniform, is_hlsl) {
        (true, false) => &[Std140, Std430, RelaxedStd140, Scalar, Explicit],
        (false, false) => &[Std430, Std140, RelaxedStd430, Scalar, Explicit],
        (true, true) => &[RelaxedStd140, DxConstant, DxStructured, Explicit],
        (false, true) => &[RelaxedStd430, DxStructured, Explicit],
    }
}

/// What each struct takes under each set of rules that has been tried, if it follows them.
#[derive(Default)]
pub(super) struct Inference(FxHashMap<(StructId, Layout), Option<Extent>>);

impl Inference {
    /// Gives a block and all that it holds or points to their rules. Fails if an offset or a stride is missing.
    pub(super) fn settle(&mut self, module: &mut Module, block: StructId, storage: StorageClass) -> Option<()> {
        let is_hlsl = matches!(module.source_language, Some((SourceLanguage::HLSL, _)));
        let Module { types, constants, .. } = module;
        let mut pending = vec![(block, candidates(storage, is_hlsl), None)];
        while let Some((id, candidates_here, inherited)) = pending.pop() {
            if types.structs[id].layout.is_some() {
                continue;
            }
            let fits = |layout: &Layout| self.structure(types, constants, id, *layout).is_some();
            let layout = inherited.or_else(|| candidates_here.iter().copied().find(fits))?;
            types.structs[id].layout = Some(layout);
            for member in &types.structs[id].members {
                match types.get(types.innermost(member.ty)) {
                    Type::Struct(inner) => pending.push((inner, &[], Some(layout))),
                    Type::Reference(stand_in) => {
                        let pointee = types.structs[stand_in].reference_twin;
                        pending.extend(pointee.map(|id| (id, candidates(StorageClass::StorageBuffer, is_hlsl), None)));
                    }
                    _ => {}
                }
            }
        }
        Some(())
    }

    fn structure(&mut self, types: &Types, constants: &mut Constants, id: StructId, layout: Layout) -> Option<Extent> {
        if let Some(&known) = self.0.get(&(id, layout)) {
            return known;
        }
        let extent = self.members(types, constants, &types.structs[id].members, layout);
        self.0.insert((id, layout), extent);
        extent
    }

    fn members(
        &mut self,
        types: &Types,
        constants: &mut Constants,
        members: &[Member],
        layout: Layout,
    ) -> Option<Extent> {
        let mut members: Vec<&Member> = members.iter().collect();
        members.sort_by_key(|member| member.qualifiers.offset);
        let mut whole = Extent::EMPTY;
        for member in members {
            let (offset, part) =
                (u64::from(member.qualifiers.offset?), self.extent(types, constants, member.ty, member, layout)?);
            if offset < whole.size || rules::place(layout, offset, part, member.ty.shape()) != offset {
                return None;
            }
            whole = Extent { size: offset + part.size, align: whole.align.max(part.align) };
        }
        Some(rules::structure(layout, whole)).filter(|extent| extent.size <= u32::MAX.into())
    }

    fn extent(
        &mut self,
        types: &Types,
        constants: &mut Constants,
        ty: TypeId,
        member: &Member,
        layout: Layout,
    ) -> Option<Extent> {
        let (element, count, stride) = match types.get(ty) {
            Type::Scalar(scalar) => return Some(rules::vector(layout, scalar, 1)),
            Type::Vector(scalar, length) => return Some(rules::vector(layout, scalar, length)),
            Type::Reference(_) => return Some(Extent::ADDRESS),
            Type::Struct(id) => return self.structure(types, constants, id, layout),
            Type::Matrix { scalar, columns, rows } => {
                let row_major = member.qualifiers.traits.has(Traits::ROW_MAJOR);
                let (count, length) = if row_major { (rows, columns) } else { (columns, rows) };
                (rules::vector(layout, scalar, length), count.into(), member.qualifiers.matrix_stride?)
            }
            Type::Array { element, length, stride } => (
                self.extent(types, constants, element, member, layout)?,
                default_length(types, constants, length),
                stride,
            ),
            _ => return None,
        };
        let (least, stride) = (rules::array(layout, element, count).0, u64::from(stride));
        let fits = stride == least || (layout == Layout::Explicit && stride >= element.size.max(1));
        fits.then(|| rules::strided(layout, element, count, stride)).filter(|extent| extent.size <= u32::MAX.into())
    }
}
