//! The names that `layout(…)` takes: what each means, and where it may stand.

use spirv::ExecutionMode::{self, *};
use spirv::ImageFormat;

use crate::check::glsl::stages::Stages;
use crate::dialect::Feature;
use crate::flags::flags;
use crate::symbol::NameTable;
use crate::types::{Layout, Traits};

flags! {
    /// The kinds of declaration that have a `layout(…)`.
    Sites: u32 {
        INPUT = 0,
        OUTPUT = 1,
        INPUT_BLOCK = 2,
        OUTPUT_BLOCK = 3,
        INPUT_MEMBER = 4,
        OUTPUT_MEMBER = 5,
        /// A uniform that is no block.
        UNIFORM = 6,
        IMAGE = 7,
        SUBPASS_INPUT = 8,
        COUNTER = 9,
        UNIFORM_BLOCK = 10,
        BUFFER_BLOCK = 11,
        SHARED_BLOCK = 12,
        /// A member of a block that is laid out.
        MEMORY_MEMBER = 13,
        PAYLOAD = 14,
        CONSTANT = 15,
        /// `layout(…) in;`
        ALL_INPUTS = 16,
        ALL_OUTPUTS = 17,
        /// `layout(…) uniform;` and its like.
        ALL_BLOCKS = 18,
        FRAG_COORD = 19,
        FRAG_DEPTH = 20,
        PARAMETER = 21,
        FRAG_STENCIL = 22,
        LAYER = 23,
        SAMPLE_MASK = 24,
    }
}

impl Sites {
    const VARYING: Self = Self::INPUT.with(Self::OUTPUT).with(Self::INPUT_MEMBER).with(Self::OUTPUT_MEMBER);
    const ANY_OUTPUT: Self = Self::OUTPUT.with(Self::OUTPUT_BLOCK).with(Self::OUTPUT_MEMBER);
    const DESCRIPTOR: Self = Self::UNIFORM.with(Self::UNIFORM_BLOCK).with(Self::BUFFER_BLOCK);
    const MEMORY_BLOCK: Self = Self::UNIFORM_BLOCK.with(Self::BUFFER_BLOCK).with(Self::SHARED_BLOCK);
}

/// A name that takes a number.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Slot {
    Location,
    Component,
    Index,
    Set,
    Binding,
    Offset,
    Align,
    InputAttachment,
    ConstantId,
    ReferenceAlign,
    DescriptorStride,
    Stream,
    XfbBuffer,
    XfbStride,
    XfbOffset,
    ViewCount,
    LocalSize(usize),
    LocalSizeId(usize),
    Mode(ExecutionMode),
}

#[derive(Clone, Copy)]
pub(super) enum Meaning {
    /// With its least and greatest value.
    Number(Slot, u32, u32),
    Packing(Layout),
    Order(Traits),
    Format(ImageFormat),
    Mode(ExecutionMode),
    PushConstant,
    ShaderRecord,
    BufferReference,
    Trait(Traits),
    /// It only informs OpenGL's pipeline.
    Nothing,
    /// SPIR-V cannot say it.
    Inexpressible,
}

#[derive(Clone, Copy)]
pub(super) struct LayoutId {
    pub(super) meaning: Meaning,
    pub(super) sites: Sites,
    pub(super) stages: Stages,
    pub(super) feature: Feature,
}

impl LayoutId {
    const fn stages(self, stages: Stages) -> Self {
        Self { stages, ..self }
    }

    const fn needs(self, feature: Feature) -> Self {
        Self { feature, ..self }
    }
}

const fn id(meaning: Meaning, sites: Sites) -> LayoutId {
    LayoutId { meaning, sites, stages: Stages::ALL, feature: Feature::Always }
}

const fn number(slot: Slot, least: u32, most: u32, sites: Sites) -> LayoutId {
    id(Meaning::Number(slot, least, most), sites)
}

const fn input(mode: ExecutionMode, stages: Stages) -> LayoutId {
    id(Meaning::Mode(mode), Sites::ALL_INPUTS).stages(stages)
}

const fn output(mode: ExecutionMode, stages: Stages) -> LayoutId {
    id(Meaning::Mode(mode), Sites::ALL_OUTPUTS).stages(stages)
}

const fn local_size(slot: Slot, least: u32) -> LayoutId {
    number(slot, least, ANY, Sites::ALL_INPUTS).stages(Stages::WORKGROUP)
}

const fn feedback(slot: Slot, most: u32, sites: Sites) -> LayoutId {
    number(slot, 0, most, Sites::ANY_OUTPUT.with(sites))
        .stages(Stages::VERTEX_PROCESSING)
        .needs(Feature::EnhancedLayouts)
}

const fn packing(meaning: Meaning) -> LayoutId {
    id(meaning, Sites::MEMORY_BLOCK.with(Sites::ALL_BLOCKS))
}

const fn order(order: Traits) -> LayoutId {
    id(Meaning::Order(order), Sites::MEMORY_BLOCK.with(Sites::ALL_BLOCKS).with(Sites::MEMORY_MEMBER))
}

const fn format(format: ImageFormat) -> LayoutId {
    id(Meaning::Format(format), Sites::IMAGE.with(Sites::PARAMETER))
}

const fn desktop_format(desktop: ImageFormat) -> LayoutId {
    format(desktop).needs(Feature::Desktop)
}

const fn interlock(mode: ExecutionMode) -> LayoutId {
    input(mode, Stages::FRAG).needs(Feature::Interlock)
}

const fn derivatives(mode: ExecutionMode) -> LayoutId {
    input(mode, Stages::WORKGROUP).needs(Feature::ComputeDerivatives)
}

const fn stencil(mode: ExecutionMode) -> LayoutId {
    id(Meaning::Mode(mode), Sites::FRAG_STENCIL).needs(Feature::EarlyAndLateTests)
}

const fn shader_record(feature: Feature) -> LayoutId {
    id(Meaning::ShaderRecord, Sites::BUFFER_BLOCK).stages(Stages::RAY_TRACING).needs(feature)
}

const ANY: u32 = i32::MAX as u32;
const LOCATED: Sites =
    Sites::VARYING.with(Sites::INPUT_BLOCK).with(Sites::OUTPUT_BLOCK).with(Sites::UNIFORM).with(Sites::PAYLOAD);
pub(super) const BLENDING: LayoutId =
    id(Meaning::Nothing, Sites::ALL_OUTPUTS).stages(Stages::FRAG).needs(Feature::AdvancedBlending);

/// Names are in lower case. Rows of one name are neighbours.
pub(super) static LAYOUT_IDS: NameTable<LayoutId, 256> = NameTable::new(&[
    ("location", number(Slot::Location, 0, 4094, LOCATED)),
    ("component", number(Slot::Component, 0, 3, Sites::VARYING).needs(Feature::EnhancedLayouts)),
    ("index", number(Slot::Index, 0, 1, Sites::OUTPUT).stages(Stages::FRAG)),
    ("set", number(Slot::Set, 0, 255, Sites::DESCRIPTOR)),
    ("binding", number(Slot::Binding, 0, ANY, Sites::DESCRIPTOR)),
    ("offset", number(Slot::Offset, 0, ANY, Sites::MEMORY_MEMBER.with(Sites::COUNTER))),
    ("align", number(Slot::Align, 1, ANY, Sites::MEMORY_MEMBER.with(Sites::MEMORY_BLOCK))),
    ("input_attachment_index", number(Slot::InputAttachment, 0, ANY, Sites::SUBPASS_INPUT)),
    ("constant_id", number(Slot::ConstantId, 0, ANY, Sites::CONSTANT)),
    ("push_constant", id(Meaning::PushConstant, Sites::UNIFORM_BLOCK)),
    ("shaderrecordext", shader_record(Feature::RayTracing)),
    ("shaderrecordnv", shader_record(Feature::RayTracingNv)),
    ("buffer_reference", id(Meaning::BufferReference, Sites::BUFFER_BLOCK).needs(Feature::BufferReference)),
    (
        "buffer_reference_align",
        number(Slot::ReferenceAlign, 1, ANY, Sites::BUFFER_BLOCK).needs(Feature::BufferReference),
    ),
    ("descriptor_heap", id(Meaning::Trait(Traits::DESCRIPTOR_HEAP), Sites::DESCRIPTOR).needs(Feature::DescriptorHeap)),
    ("descriptor_stride", number(Slot::DescriptorStride, 1, ANY, Sites::DESCRIPTOR).needs(Feature::DescriptorHeap)),
    ("std140", packing(Meaning::Packing(Layout::Std140))),
    ("std430", packing(Meaning::Packing(Layout::Std430))),
    ("scalar", packing(Meaning::Packing(Layout::Scalar)).needs(Feature::ScalarLayout)),
    ("shared", packing(Meaning::Inexpressible)),
    ("packed", packing(Meaning::Inexpressible)),
    ("row_major", order(Traits::ROW_MAJOR)),
    ("column_major", order(Traits::COLUMN_MAJOR)),
    (
        "stream",
        number(Slot::Stream, 0, 255, Sites::ANY_OUTPUT.with(Sites::ALL_OUTPUTS))
            .stages(Stages::GEOM)
            .needs(Feature::Desktop),
    ),
    ("xfb_buffer", feedback(Slot::XfbBuffer, 255, Sites::ALL_OUTPUTS)),
    ("xfb_stride", feedback(Slot::XfbStride, ANY, Sites::ALL_OUTPUTS)),
    ("xfb_offset", feedback(Slot::XfbOffset, ANY, Sites::NONE)),
    ("local_size_x", local_size(Slot::LocalSize(0), 1)),
    ("local_size_y", local_size(Slot::LocalSize(1), 1)),
    ("local_size_z", local_size(Slot::LocalSize(2), 1)),
    ("local_size_x_id", local_size(Slot::LocalSizeId(0), 0)),
    ("local_size_y_id", local_size(Slot::LocalSizeId(1), 0)),
    ("local_size_z_id", local_size(Slot::LocalSizeId(2), 0)),
    ("derivative_group_quadskhr", derivatives(DerivativeGroupQuadsKHR)),
    ("derivative_group_quadsnv", input(DerivativeGroupQuadsKHR, Stages::COMP).needs(Feature::ComputeDerivativesNv)),
    ("derivative_group_linearkhr", derivatives(DerivativeGroupLinearKHR)),
    ("derivative_group_linearnv", input(DerivativeGroupLinearKHR, Stages::COMP).needs(Feature::ComputeDerivativesNv)),
    ("vertices", number(Slot::Mode(OutputVertices), 1, ANY, Sites::ALL_OUTPUTS).stages(Stages::TESC)),
    ("max_vertices", number(Slot::Mode(OutputVertices), 0, ANY, Sites::ALL_OUTPUTS).stages(Stages::GEOM)),
    ("max_vertices", number(Slot::Mode(OutputVertices), 1, ANY, Sites::ALL_OUTPUTS).stages(Stages::MESH)),
    ("max_primitives", number(Slot::Mode(OutputPrimitivesEXT), 1, ANY, Sites::ALL_OUTPUTS).stages(Stages::MESH)),
    ("invocations", number(Slot::Mode(Invocations), 1, ANY, Sites::ALL_INPUTS).stages(Stages::GEOM)),
    ("points", input(InputPoints, Stages::GEOM)),
    ("points", output(OutputPoints, Stages::GEOM.with(Stages::MESH))),
    ("lines", input(InputLines, Stages::GEOM)),
    ("lines", output(OutputLinesEXT, Stages::MESH)),
    ("triangles", input(Triangles, Stages::GEOM.with(Stages::TESE))),
    ("triangles", output(OutputTrianglesEXT, Stages::MESH)),
    ("lines_adjacency", input(InputLinesAdjacency, Stages::GEOM)),
    ("triangles_adjacency", input(InputTrianglesAdjacency, Stages::GEOM)),
    ("line_strip", output(OutputLineStrip, Stages::GEOM)),
    ("triangle_strip", output(OutputTriangleStrip, Stages::GEOM)),
    ("quads", input(Quads, Stages::TESE)),
    ("isolines", input(Isolines, Stages::TESE)),
    ("equal_spacing", input(SpacingEqual, Stages::TESE)),
    ("fractional_even_spacing", input(SpacingFractionalEven, Stages::TESE)),
    ("fractional_odd_spacing", input(SpacingFractionalOdd, Stages::TESE)),
    ("cw", input(VertexOrderCw, Stages::TESE)),
    ("ccw", input(VertexOrderCcw, Stages::TESE)),
    ("point_mode", input(PointMode, Stages::TESE)),
    ("num_views", number(Slot::ViewCount, 1, ANY, Sites::ALL_INPUTS).stages(Stages::VERT).needs(Feature::MultiviewOvr)),
    ("early_fragment_tests", input(EarlyFragmentTests, Stages::FRAG)),
    (
        "early_and_late_fragment_tests_amd",
        input(EarlyAndLateFragmentTestsAMD, Stages::FRAG).needs(Feature::EarlyAndLateTests),
    ),
    ("post_depth_coverage", input(PostDepthCoverage, Stages::FRAG).needs(Feature::PostDepthCoverage)),
    ("quad_derivatives", input(QuadDerivativesKHR, Stages::FRAG).needs(Feature::QuadControl)),
    ("full_quads", input(RequireFullQuadsKHR, Stages::FRAG).needs(Feature::QuadControl)),
    ("pixel_interlock_ordered", interlock(PixelInterlockOrderedEXT)),
    ("pixel_interlock_unordered", interlock(PixelInterlockUnorderedEXT)),
    ("sample_interlock_ordered", interlock(SampleInterlockOrderedEXT)),
    ("sample_interlock_unordered", interlock(SampleInterlockUnorderedEXT)),
    ("shading_rate_interlock_ordered", interlock(ShadingRateInterlockOrderedEXT).needs(Feature::ShadingRateImage)),
    ("shading_rate_interlock_unordered", interlock(ShadingRateInterlockUnorderedEXT).needs(Feature::ShadingRateImage)),
    ("origin_upper_left", id(Meaning::Mode(OriginUpperLeft), Sites::FRAG_COORD)),
    ("pixel_center_integer", id(Meaning::Mode(PixelCenterInteger), Sites::FRAG_COORD)),
    ("depth_any", id(Meaning::Nothing, Sites::FRAG_DEPTH)),
    ("depth_greater", id(Meaning::Mode(DepthGreater), Sites::FRAG_DEPTH)),
    ("depth_less", id(Meaning::Mode(DepthLess), Sites::FRAG_DEPTH)),
    ("depth_unchanged", id(Meaning::Mode(DepthUnchanged), Sites::FRAG_DEPTH)),
    ("stencil_ref_unchanged_front_amd", stencil(StencilRefUnchangedFrontAMD)),
    ("stencil_ref_greater_front_amd", stencil(StencilRefGreaterFrontAMD)),
    ("stencil_ref_less_front_amd", stencil(StencilRefLessFrontAMD)),
    ("stencil_ref_unchanged_back_amd", stencil(StencilRefUnchangedBackAMD)),
    ("stencil_ref_greater_back_amd", stencil(StencilRefGreaterBackAMD)),
    ("stencil_ref_less_back_amd", stencil(StencilRefLessBackAMD)),
    ("viewport_relative", id(Meaning::Trait(Traits::VIEWPORT_RELATIVE), Sites::LAYER).needs(Feature::ViewportMask)),
    (
        "override_coverage",
        id(Meaning::Trait(Traits::OVERRIDE_COVERAGE), Sites::SAMPLE_MASK).needs(Feature::OverrideCoverage),
    ),
    ("primitive_culling", id(Meaning::Nothing, Sites::ALL_BLOCKS).needs(Feature::PrimitiveCulling)),
    ("rgba32f", format(ImageFormat::Rgba32f)),
    ("rgba16f", format(ImageFormat::Rgba16f)),
    ("r32f", format(ImageFormat::R32f)),
    ("rgba8", format(ImageFormat::Rgba8)),
    ("rgba8_snorm", format(ImageFormat::Rgba8Snorm)),
    ("rgba32i", format(ImageFormat::Rgba32i)),
    ("rgba16i", format(ImageFormat::Rgba16i)),
    ("rgba8i", format(ImageFormat::Rgba8i)),
    ("r32i", format(ImageFormat::R32i)),
    ("rgba32ui", format(ImageFormat::Rgba32ui)),
    ("rgba16ui", format(ImageFormat::Rgba16ui)),
    ("rgba8ui", format(ImageFormat::Rgba8ui)),
    ("r32ui", format(ImageFormat::R32ui)),
    ("r64i", format(ImageFormat::R64i).needs(Feature::ImageInt64)),
    ("r64ui", format(ImageFormat::R64ui).needs(Feature::ImageInt64)),
    ("rg32f", desktop_format(ImageFormat::Rg32f)),
    ("rg16f", desktop_format(ImageFormat::Rg16f)),
    ("r11f_g11f_b10f", desktop_format(ImageFormat::R11fG11fB10f)),
    ("r16f", desktop_format(ImageFormat::R16f)),
    ("rgba16", desktop_format(ImageFormat::Rgba16)),
    ("rgb10_a2", desktop_format(ImageFormat::Rgb10A2)),
    ("rg16", desktop_format(ImageFormat::Rg16)),
    ("rg8", desktop_format(ImageFormat::Rg8)),
    ("r16", desktop_format(ImageFormat::R16)),
    ("r8", desktop_format(ImageFormat::R8)),
    ("rgba16_snorm", desktop_format(ImageFormat::Rgba16Snorm)),
    ("rg16_snorm", desktop_format(ImageFormat::Rg16Snorm)),
    ("rg8_snorm", desktop_format(ImageFormat::Rg8Snorm)),
    ("r16_snorm", desktop_format(ImageFormat::R16Snorm)),
    ("r8_snorm", desktop_format(ImageFormat::R8Snorm)),
    ("rg32i", desktop_format(ImageFormat::Rg32i)),
    ("rg16i", desktop_format(ImageFormat::Rg16i)),
    ("rg8i", desktop_format(ImageFormat::Rg8i)),
    ("r16i", desktop_format(ImageFormat::R16i)),
    ("r8i", desktop_format(ImageFormat::R8i)),
    ("rgb10_a2ui", desktop_format(ImageFormat::Rgb10a2ui)),
    ("rg32ui", desktop_format(ImageFormat::Rg32ui)),
    ("rg16ui", desktop_format(ImageFormat::Rg16ui)),
    ("rg8ui", desktop_format(ImageFormat::Rg8ui)),
    ("r16ui", desktop_format(ImageFormat::R16ui)),
    ("r8ui", desktop_format(ImageFormat::R8ui)),
]);
