//! What a shader says about its whole stage: execution modes and the size of its workgroup.

use spirv::ExecutionMode::{self, *};

use crate::Stage;
use crate::check::glsl::Checker;
use crate::source::Span;
use crate::syntax::glsl::{Declaration, QualifierKind};
use crate::tree::NamedConstant;
use crate::types::{ConstId, ConstantKind, Scalar, TypeId};

#[derive(Default)]
pub(crate) struct Modes {
    set: Vec<(ExecutionMode, Option<u32>, Span)>,
    /// For each axis, the size and the id of the constant that may replace it.
    local_size: [[Option<(u32, Span)>; 2]; 3],
    /// `gl_WorkGroupSize`, from its first use on.
    workgroup_size: Option<ConstId>,
    pub(crate) uses_interlock: bool,
    has_derivatives: Option<bool>,
}

/// The mode that stands for all of which a shader can have only one.
fn family(mode: ExecutionMode) -> ExecutionMode {
    match mode {
        InputPoints | InputLines | InputLinesAdjacency | InputTrianglesAdjacency | Quads | Isolines => Triangles,
        OutputLineStrip | OutputTriangleStrip | OutputLinesEXT | OutputTrianglesEXT => OutputPoints,
        SpacingFractionalEven | SpacingFractionalOdd => SpacingEqual,
        VertexOrderCw => VertexOrderCcw,
        OriginLowerLeft => OriginUpperLeft,
        DepthGreater | DepthLess => DepthUnchanged,
        StencilRefGreaterFrontAMD | StencilRefLessFrontAMD => StencilRefUnchangedFrontAMD,
        StencilRefGreaterBackAMD | StencilRefLessBackAMD => StencilRefUnchangedBackAMD,
        EarlyAndLateFragmentTestsAMD => EarlyFragmentTests,
        ShadingRateInterlockOrderedEXT | ShadingRateInterlockUnorderedEXT => PixelInterlockOrderedEXT,
        DerivativeGroupLinearKHR => DerivativeGroupQuadsKHR,
        PixelInterlockUnorderedEXT | SampleInterlockOrderedEXT | SampleInterlockUnorderedEXT => {
            PixelInterlockOrderedEXT
        }
        _ => mode,
    }
}

impl Modes {
    pub(crate) fn has(&self, mode: ExecutionMode) -> bool {
        self.set.iter().any(|set| set.0 == mode)
    }

    /// What is set of `mode` and the modes that exclude it.
    pub(crate) fn alternative_to(&self, mode: ExecutionMode) -> Option<(ExecutionMode, Option<u32>, Span)> {
        self.set.iter().copied().find(|set| family(set.0) == family(mode))
    }

    /// Sets `mode` unless the shader has chosen otherwise.
    pub(crate) fn imply(&mut self, mode: ExecutionMode, operand: Option<u32>) {
        if self.alternative_to(mode).is_none() {
            self.set.push((mode, operand, Span::NONE));
        }
    }

    pub(crate) fn take(&mut self) -> Vec<(ExecutionMode, Option<u32>)> {
        self.set.drain(..).map(|(mode, operand, _)| (mode, operand)).collect()
    }

    fn size(&self, axis: usize) -> u32 {
        self.local_size[axis][0].map_or(1, |size| size.0)
    }
}

impl Checker<'_> {
    pub(super) fn set_mode(&mut self, mode: ExecutionMode, operand: Option<u32>, span: Span) {
        match self.modes.alternative_to(mode) {
            Some(earlier) if (earlier.0, earlier.1) != (mode, operand) => self.report_contradiction(span, earlier.2),
            Some(_) => {}
            None => {
                self.modes.set.push((mode, operand, span));
                self.size_arrayed_varyings(span);
            }
        }
    }

    pub(super) fn set_local_size(&mut self, axis: usize, is_id: bool, number: u32, span: Span) {
        let changes_size = is_id || number != self.modes.size(axis);
        match self.modes.local_size[axis][usize::from(is_id)].replace((number, span)) {
            Some((earlier, first)) if earlier != number => self.report_contradiction(span, first),
            None if changes_size && self.modes.workgroup_size.is_some() => {
                self.error(span, "the size of the workgroup must be declared before `gl_WorkGroupSize` is used");
            }
            _ => {}
        }
    }

    pub(super) fn report_contradiction(&mut self, span: Span, earlier: Span) {
        self.error(span, "this contradicts an earlier layout qualifier").label(earlier, "the earlier one");
    }

    pub(crate) fn workgroup_size(&mut self) -> ConstId {
        if let Some(known) = self.modes.workgroup_size {
            return known;
        }
        let axes = [0, 1, 2].map(|axis| match self.modes.local_size[axis][1] {
            Some((id, _)) => self.b.module.constants.spec(Scalar::U32, id, self.modes.size(axis).into()),
            None => self.b.module.constants.u32(self.modes.size(axis)),
        });
        *self.modes.workgroup_size.insert(self.b.module.constants.composite(TypeId::vector(Scalar::U32, 3), &axes))
    }

    /// Also names the specialization constants that only the size declares.
    pub(crate) fn final_workgroup_size(&mut self) -> ConstId {
        let size = self.workgroup_size();
        self.check_derivative_groups();
        let module = &mut self.b.module;
        let ConstantKind::Composite(axes) = module.constants[size].kind else { return size };
        for (axis, name) in ["local_size_x", "local_size_y", "local_size_z"].into_iter().enumerate() {
            let Some((id, span)) = self.modes.local_size[axis][1] else { continue };
            let has_id = |named: &NamedConstant| matches!(module.constants[named.value].kind, ConstantKind::Spec { id: known, .. } if known == id);
            if !module.named_constants.iter().any(has_id) {
                let (name, value) = (self.session.names.intern(name), module.constants[axes][axis]);
                module.named_constants.push(NamedConstant { name, span, value });
            }
        }
        size
    }

    fn check_derivative_groups(&mut self) {
        let Some((mode, _, span)) = self.modes.alternative_to(DerivativeGroupQuadsKHR) else { return };
        if self.modes.local_size.iter().any(|axis| axis[1].is_some()) {
            return;
        }
        let [x, y, z] = [0, 1, 2].map(|axis| self.modes.size(axis));
        if mode == DerivativeGroupQuadsKHR && (x % 2 != 0 || y % 2 != 0) {
            self.error(span, "derivatives in quads need a workgroup of even width and height");
        } else if x.wrapping_mul(y).wrapping_mul(z) % 4 != 0 {
            self.error(span, "derivatives need a workgroup whose size is a multiple of 4");
        }
    }

    /// Whether neighbouring invocations give derivatives. The layout that says so may come after a use.
    pub(crate) fn has_derivatives(&mut self) -> bool {
        if !self.stage.has_workgroups() {
            return self.stage == Stage::Fragment;
        }
        let (syntax, names) = (self.syntax, &self.session.names);
        *self.modes.has_derivatives.get_or_insert_with(|| {
            syntax.items.iter().any(|&item| {
                let Declaration::Defaults(list) = syntax.all[item] else { return false };
                syntax.qualifiers[list].iter().any(|qualifier| {
                    matches!(qualifier.kind, QualifierKind::Layout(name, _) if names.text(name).starts_with("derivative_group_"))
                })
            })
        })
    }
}
