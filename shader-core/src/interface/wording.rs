//! How messages speak of variables, types and descriptors.

use super::{Unit, block_of};
use crate::Link;
use crate::diagnostics::{Report, Reports};
use crate::reflect::DescriptorKind;
use crate::source::Span;
use crate::symbol::{Names, Symbol};
use crate::tree::{GlobalId, Module};
use crate::types::Shape;

/// The name of a variable, else of its block.
pub(super) fn name_of<'a>(names: &'a Names, module: &Module, id: GlobalId) -> &'a str {
    let global = &module.globals[id];
    match block_of(&module.types, global.ty) {
        Some(block) if global.name == Symbol::EMPTY => names.text(block.name),
        _ => names.text(global.name),
    }
}

/// Such as "the vertex shader".
pub(super) fn shader(unit: &Unit) -> String {
    unit.stage().map_or_else(|| "the shader".into(), |stage| format!("the {stage} shader"))
}

/// A numeric type as the unit's language spells it.
pub(super) fn type_name(unit: &Unit, shape: Shape) -> String {
    let scalar = shape.scalar.in_glsl().0;
    match (shape.columns, shape.rows) {
        (1, rows @ 2..) if unit.is_hlsl() => format!("{scalar}{rows}"),
        (columns @ 2.., rows) if unit.is_hlsl() => format!("{scalar}{columns}x{rows}"),
        _ => shape.in_glsl(),
    }
}

/// A kind of descriptor, with its article.
pub(super) fn descriptor(kind: DescriptorKind) -> &'static str {
    match kind {
        DescriptorKind::Sampler => "a sampler",
        DescriptorKind::CombinedImageSampler => "a combined image sampler",
        DescriptorKind::SampledImage => "a sampled image",
        DescriptorKind::StorageImage => "a storage image",
        DescriptorKind::UniformTexelBuffer => "a uniform texel buffer",
        DescriptorKind::StorageTexelBuffer => "a storage texel buffer",
        DescriptorKind::UniformBuffer => "a uniform buffer",
        DescriptorKind::StorageBuffer => "a storage buffer",
        DescriptorKind::InputAttachment => "an input attachment",
        DescriptorKind::AccelerationStructure => "an acceleration structure",
    }
}

/// Reports a mismatch between two stages as the more lenient of their `link` options has it.
pub(super) fn mismatch<'a>(
    reports: &'a mut Reports,
    stages: [&Unit; 2],
    span: Span,
    message: String,
) -> Option<&'a mut Report> {
    match stages.map(|unit| unit.options.link) {
        [Link::Off, _] | [_, Link::Off] => None,
        [Link::Error, Link::Error] => Some(reports.error(span, message)),
        _ => Some(reports.warning(span, message)),
    }
}
