//! Arrays that are declared without a size, and get one from their use or from the stage's layout.

use rustc_hash::FxHashMap;
use spirv::{BuiltIn, ExecutionMode, StorageClass};

use crate::Stage;
use crate::check::glsl::facts::Holds;
use crate::check::glsl::{Checker, Entity};
use crate::dialect::Feature;
use crate::source::Span;
use crate::syntax::Name;
use crate::tree::{ExprId, ExprKind, GlobalId, LocalId};
use crate::types::{Length, StructId, Traits, Type, TypeId};

/// What Vulkan promises for `gl_MaxPatchVertices`.
const PATCH_VERTICES: u32 = 32;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum OpenArray {
    Local(LocalId),
    Global(GlobalId),
    Member(StructId, u32),
}

#[derive(Default)]
pub(crate) struct OpenArrays {
    locals: Vec<OpenArray>,
    others: Vec<OpenArray>,
    /// One more than the greatest index so far; [`Self::UNBOUNDED`] after an index that is not constant.
    extents: FxHashMap<OpenArray, u32>,
    /// The arrayed inputs and outputs whose size the stage's layout has not given yet.
    waiting: Vec<GlobalId>,
}

impl OpenArrays {
    const UNBOUNDED: u32 = u32::MAX;
}

impl Checker<'_> {
    pub(crate) fn is_open_array(&self, ty: TypeId) -> bool {
        matches!(self.b.module.types.get(ty), Type::Array { length: Length::Open, .. })
    }

    /// Whether only the outermost dimension lacks a size, if any.
    pub(super) fn check_open_dimensions(&mut self, ty: TypeId, span: Span) -> bool {
        let mut inner = self.b.module.types.part(ty, 0);
        if !matches!(self.b.module.types.get(ty), Type::Array { .. }) {
            return true;
        }
        while let Type::Array { element, length, .. } = self.b.module.types.get(inner) {
            if length == Length::Open {
                self.error(span, "only the first dimension of an array can be left without a size");
                return false;
            }
            inner = element;
        }
        true
    }

    /// Has `array` sized by the indices that are used.
    pub(crate) fn add_open_array(&mut self, array: OpenArray, span: Span) {
        let is_descriptor = matches!(array, OpenArray::Global(global) if self.is_descriptor(global));
        if self.is_es() && span != Span::NONE && !(is_descriptor && self.has(Feature::NonUniform)) {
            self.error(span, "in GLSL ES, this array needs a size");
        }
        let arrays = &mut self.open_arrays;
        if matches!(array, OpenArray::Local(_)) { &mut arrays.locals } else { &mut arrays.others }.push(array);
        arrays.extents.insert(array, 0);
    }

    fn is_descriptor(&self, id: GlobalId) -> bool {
        let global = &self.b.module.globals[id];
        match global.storage {
            StorageClass::Uniform | StorageClass::StorageBuffer => true,
            StorageClass::UniformConstant => {
                self.holds(global.ty).only(Holds::RESOURCE.with(Holds::STRUCT)) == Holds::RESOURCE
            }
            _ => false,
        }
    }

    /// The array that the place `base` is, if it is still to be sized.
    pub(crate) fn open_array_at(&self, base: ExprId) -> Option<OpenArray> {
        let array = match self.b.body.exprs[base].kind {
            ExprKind::Local(local) => OpenArray::Local(local),
            ExprKind::Global(global) => OpenArray::Global(global),
            ExprKind::Part(block, position) => match self.b.module.types.get(self.b.ty(block)) {
                Type::Struct(id) => OpenArray::Member(id, position),
                _ => return None,
            },
            _ => return None,
        };
        self.open_arrays.extents.contains_key(&array).then_some(array)
    }

    /// Notes an index into an array without a size. `None` stands for one that is not constant.
    pub(crate) fn note_index(&mut self, base: ExprId, index: Option<u32>, span: Span) {
        let Some(array) = self.open_array_at(base) else { return };
        let extent = match (index, array) {
            (Some(index), _) => index + 1,
            (None, OpenArray::Global(global)) if self.open_arrays.waiting.contains(&global) => return,
            (None, OpenArray::Global(global)) if self.is_descriptor(global) => {
                self.require(Feature::NonUniform, span, "a variable index into descriptors of unknown number");
                OpenArrays::UNBOUNDED
            }
            (None, OpenArray::Global(global))
                if self.b.module.globals[global].qualifiers.built_in == Some(BuiltIn::SampleMask) =>
            {
                1
            }
            (None, _) => {
                self.error(span, "an array without a size can only have a constant index").help("give it a size");
                return;
            }
        };
        self.open_arrays.extents.entry(array).and_modify(|known| *known = extent.max(*known));
    }

    /// `float a[]; float a[4];`
    pub(super) fn redeclare_with_size(&mut self, name: Name, ty: TypeId) -> bool {
        if ty.shape().is_some() {
            return false;
        }
        let array = match self.scopes.get_here(name.symbol) {
            Some((Entity::Local(local), _)) => OpenArray::Local(local),
            Some((Entity::Global(global), _)) => OpenArray::Global(global),
            _ => return false,
        };
        self.resize_as(array, ty, name.span)
    }

    /// Gives `array` the size of `ty`, and says whether it was an open array of the same elements.
    pub(crate) fn resize_as(&mut self, array: OpenArray, ty: TypeId, span: Span) -> bool {
        let Type::Array { element, length, .. } = self.b.module.types.get(ty) else { return false };
        let known = *self.type_slot(array);
        if !self.open_arrays.extents.contains_key(&array) || self.b.module.types.part(known, 0) != element {
            return false;
        }
        if length != Length::Open {
            self.resize(array, length, span);
        }
        true
    }

    fn resize(&mut self, array: OpenArray, length: Length, span: Span) {
        let extent = self.open_arrays.extents.remove(&array).unwrap_or(0);
        if let Length::Fixed(count) = length
            && count < extent
            && extent != OpenArrays::UNBOUNDED
        {
            self.error(
                span,
                format!("this gives an array {count} elements, but it has been indexed with {}", extent - 1),
            );
        }
        let open = *self.type_slot(array);
        let sized = self.b.module.types.array(self.b.module.types.part(open, 0), length);
        *self.type_slot(array) = sized;
    }

    pub(crate) fn type_slot(&mut self, array: OpenArray) -> &mut TypeId {
        match array {
            OpenArray::Local(local) => &mut self.b.body.locals[local].ty,
            OpenArray::Global(global) => &mut self.b.module.globals[global].ty,
            OpenArray::Member(id, position) => &mut self.b.module.types.structs[id].members[position as usize].ty,
        }
    }

    pub(crate) fn size_open_locals(&mut self) {
        for array in std::mem::take(&mut self.open_arrays.locals) {
            self.size_by_use(array);
        }
    }

    pub(crate) fn size_open_globals(&mut self) {
        for array in std::mem::take(&mut self.open_arrays.others) {
            self.size_by_use(array);
        }
    }

    fn size_by_use(&mut self, array: OpenArray) {
        let Some(&extent) = self.open_arrays.extents.get(&array) else { return };
        let may_be_unbounded =
            matches!(array, OpenArray::Global(global) if self.is_descriptor(global) && self.has(Feature::NonUniform));
        if extent != OpenArrays::UNBOUNDED && !(extent == 0 && may_be_unbounded) {
            self.resize(array, Length::Fixed(extent.max(1)), Span::NONE);
        }
    }

    /// An input or output with an element for each vertex or primitive.
    pub(crate) fn add_arrayed_varying(&mut self, global: GlobalId, span: Span) {
        if self.is_open_array(self.b.module.globals[global].ty) {
            self.add_open_array(OpenArray::Global(global), Span::NONE);
        }
        if !self.size_arrayed_varying(global, span) {
            self.open_arrays.waiting.push(global);
        }
    }

    /// Sizes those that have waited for the layout at `span`.
    pub(super) fn size_arrayed_varyings(&mut self, span: Span) {
        let mut waiting = std::mem::take(&mut self.open_arrays.waiting);
        waiting.retain(|&global| !self.size_arrayed_varying(global, span));
        self.open_arrays.waiting = waiting;
    }

    /// Says whether the size is known yet.
    fn size_arrayed_varying(&mut self, id: GlobalId, span: Span) -> bool {
        let Some(count) = self.arrayed_count(id) else { return false };
        let global = self.b.module.globals[id];
        let may_be_fewer = global.storage == StorageClass::Input && self.stage != Stage::Geometry;
        match self.b.module.types.get(global.ty) {
            Type::Array { length: Length::Open, .. } => self.resize(OpenArray::Global(id), Length::Fixed(count), span),
            Type::Array { length: Length::Fixed(given), .. } if given == count || may_be_fewer && given < count => {}
            _ => {
                let message =
                    format!("`{}` must have {count} elements, to match the stage's layout", self.text(global.name));
                self.error(span, message).help("leave its size out");
            }
        }
        true
    }

    fn arrayed_count(&self, id: GlobalId) -> Option<u32> {
        let global = &self.b.module.globals[id];
        let is_indices = matches!(
            global.qualifiers.built_in,
            Some(
                BuiltIn::PrimitivePointIndicesEXT
                    | BuiltIn::PrimitiveLineIndicesEXT
                    | BuiltIn::PrimitiveTriangleIndicesEXT
            )
        );
        match (global.storage, self.stage) {
            (StorageClass::Output, _) if is_indices || global.qualifiers.traits.has(Traits::PER_PRIMITIVE) => {
                self.modes.alternative_to(ExecutionMode::OutputPrimitivesEXT)?.1
            }
            (StorageClass::Output, _) => self.modes.alternative_to(ExecutionMode::OutputVertices)?.1,
            (_, Stage::Fragment) => Some(3),
            (_, Stage::Geometry) => Some(match self.modes.alternative_to(ExecutionMode::Triangles)?.0 {
                ExecutionMode::InputPoints => 1,
                ExecutionMode::InputLines => 2,
                ExecutionMode::InputLinesAdjacency => 4,
                ExecutionMode::InputTrianglesAdjacency => 6,
                _ => 3,
            }),
            _ => Some(PATCH_VERTICES),
        }
    }
}
