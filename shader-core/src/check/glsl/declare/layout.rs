//! What the `layout(…)` of one declaration says.

use spirv::{ExecutionMode, ImageFormat, StorageClass};

use super::Qualified;
use super::layout_ids::{BLENDING, LAYOUT_IDS, LayoutId, Meaning, Sites, Slot};
use crate::check::glsl::Checker;
use crate::check::glsl::stages::Stages;
use crate::diagnostics::nearest;
use crate::source::Span;
use crate::symbol::Symbol;
use crate::syntax;
use crate::syntax::glsl::QualifierKind;
use crate::types::{Layout, Qualifiers, Traits};

#[derive(Default)]
pub(crate) struct Given {
    pub(crate) qualifiers: Qualifiers,
    pub(super) constant_id: Option<u32>,
    pub(super) packing: Option<Layout>,
    pub(super) format: Option<ImageFormat>,
    /// The class that a block has in place of its keyword's.
    pub(super) class: Option<StorageClass>,
    pub(super) reference_align: Option<u32>,
}

impl Checker<'_> {
    /// Reads the layout of a declaration of the kind `site`. What concerns the whole shader takes effect at once.
    pub(crate) fn layout(&mut self, qualified: &Qualified, site: Sites) -> Given {
        let mut given = Given::default();
        if !qualified.has_layout {
            return given;
        }
        let mut rest = &self.syntax.qualifiers[qualified.list];
        while let [qualifier, tail @ ..] = rest {
            if let QualifierKind::Layout(name, value) = qualifier.kind
                && let Some(meaning) = self.layout_meaning(name, site, qualifier.span)
            {
                self.apply_layout(&mut given, meaning, (name, value), qualifier.span);
            }
            rest = tail;
        }
        given
    }

    fn layout_meaning(&mut self, name: Symbol, site: Sites, span: Span) -> Option<Meaning> {
        let first = match LAYOUT_IDS.position(&self.session.names, name) {
            Some(first) => first,
            None => return self.unusual_layout_meaning(name, site, span),
        };
        let row = &LAYOUT_IDS.rows[first].1;
        if row.sites.has(site) && row.stages.contains(self.stage) && self.has(row.feature) {
            return Some(row.meaning);
        }
        self.unusual_layout_meaning(name, site, span)
    }

    /// For a name that is in upper case, has several meanings or is wrong.
    #[cold]
    fn unusual_layout_meaning(&mut self, name: Symbol, site: Sites, span: Span) -> Option<Meaning> {
        let written = self.text(name).to_owned();
        let lower = written.to_ascii_lowercase();
        let mut rows: Vec<&LayoutId> = LAYOUT_IDS.rows.iter().filter(|row| row.0 == lower).map(|row| &row.1).collect();
        if lower.starts_with("blend_support_") {
            rows.push(&BLENDING);
        }
        if rows.is_empty() {
            let near = nearest(&lower, LAYOUT_IDS.rows.iter().map(|row| row.0));
            self.error(span, format!("`{written}` is not a layout qualifier")).suggest(near);
            return None;
        }
        let stages = rows.iter().fold(Stages::NONE, |stages, row| stages.with(row.stages));
        if !self.require_stage(stages, span, &written) {
            return None;
        }
        rows.retain(|row| row.stages.contains(self.stage));
        let Some(row) = rows.iter().find(|row| row.sites.has(site)) else {
            let report = self.error(span, format!("`{written}` cannot qualify this declaration"));
            match rows[0].sites {
                Sites::ALL_INPUTS => _ = report.help(format!("it stands alone, as in `layout({written}) in;`")),
                Sites::ALL_OUTPUTS => _ = report.help(format!("it stands alone, as in `layout({written}) out;`")),
                _ => {}
            }
            return None;
        };
        self.require(row.feature, span, &format!("`{written}`"));
        Some(row.meaning)
    }

    fn apply_layout(
        &mut self,
        given: &mut Given,
        meaning: Meaning,
        item: (Symbol, Option<syntax::ExprId>),
        span: Span,
    ) {
        let (name, value) = item;
        match (meaning, value) {
            (Meaning::Number(slot, least, most), Some(value)) => {
                if let Some(number) = self.constant_in_range(value, "the value of a layout qualifier", least, most) {
                    self.set_slot(given, slot, number, span);
                }
            }
            (Meaning::Number(..), None) => {
                let name = self.text(name);
                let message = format!("`{name}` needs a value, as in `{name} = 1`");
                self.error(span, message);
            }
            (_, Some(_)) => _ = self.error(span, format!("`{}` takes no value", self.text(name))),
            (Meaning::Packing(packing), _) => given.packing = Some(packing),
            (Meaning::Order(order), _) => {
                given.qualifiers.traits = given.qualifiers.traits.without(Traits::ORDER).with(order)
            }
            (Meaning::Format(format), _) => given.format = Some(format),
            (Meaning::Mode(ExecutionMode::PixelCenterInteger), _) if self.options.target.is_vulkan() => {
                self.error(span, "Vulkan does not have `pixel_center_integer`");
            }
            (Meaning::Mode(mode), _) => self.set_mode(mode, None, span),
            (Meaning::PushConstant, _) if !self.options.target.is_vulkan() => {
                self.error(span, "OpenGL does not have push constants");
            }
            (Meaning::PushConstant, _) => given.class = Some(StorageClass::PushConstant),
            (Meaning::ShaderRecord, _) => given.class = Some(StorageClass::ShaderRecordBufferKHR),
            (Meaning::BufferReference, _) => given.class = Some(StorageClass::PhysicalStorageBuffer),
            (Meaning::Trait(added), _) => given.qualifiers.traits.insert(added),
            (Meaning::Nothing, _) => {}
            // OpenGL leaves these layouts to the implementation.
            (Meaning::Inexpressible, _) if self.options.relaxed => given.packing = Some(Layout::Std140),
            (Meaning::Inexpressible, _) => {
                let message = format!("SPIR-V does not have the layout `{}`", self.text(name));
                self.error(span, message).help("use `std140` or `std430`");
            }
        }
    }

    fn set_slot(&mut self, given: &mut Given, slot: Slot, number: u32, span: Span) {
        let qualifiers = &mut given.qualifiers;
        match slot {
            Slot::Align | Slot::ReferenceAlign if !number.is_power_of_two() => {
                self.error(span, format!("an alignment must be a power of two, which {number} is not"));
            }
            Slot::DescriptorStride if !number.is_power_of_two() => {
                self.error(span, format!("the stride of descriptors must be a power of two, which {number} is not"));
            }
            Slot::Set if number != 0 && !self.options.target.is_vulkan() => {
                self.error(span, "OpenGL does not have descriptor sets");
            }
            Slot::Location => qualifiers.location = Some(number),
            Slot::Component => qualifiers.component = Some(number as u8),
            Slot::Index => qualifiers.index = Some(number as u8),
            Slot::Set => qualifiers.set = Some(number),
            Slot::Binding => qualifiers.binding = Some(number),
            Slot::Offset => qualifiers.offset = Some(number),
            Slot::Align => qualifiers.align = Some(number),
            Slot::InputAttachment => qualifiers.input_attachment = Some(number),
            Slot::Stream => qualifiers.stream = Some(number as u8),
            Slot::XfbBuffer => qualifiers.xfb_buffer = Some(number as u8),
            Slot::XfbStride => qualifiers.xfb_stride = Some(number),
            Slot::XfbOffset => qualifiers.xfb_offset = Some(number),
            Slot::DescriptorStride => qualifiers.descriptor_stride = Some(number),
            Slot::ConstantId => given.constant_id = Some(number),
            Slot::ReferenceAlign => given.reference_align = Some(number),
            // SPIR-V leaves the number of views to the render pass.
            Slot::ViewCount => {}
            Slot::LocalSize(axis) => self.set_local_size(axis, false, number, span),
            Slot::LocalSizeId(axis) => self.set_local_size(axis, true, number, span),
            Slot::Mode(mode) => self.set_mode(mode, Some(number), span),
        }
        if matches!(slot, Slot::XfbBuffer | Slot::XfbStride | Slot::XfbOffset) {
            self.modes.imply(ExecutionMode::Xfb, None);
        }
    }
}
