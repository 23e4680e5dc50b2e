//! GLSL's keywords.

use spirv::StorageClass;

use super::type_name::compound_type;
use super::{BuiltInType, Jump};
use crate::dialect::Feature;
use crate::symbol::{NameTable, Names, Symbol};
use crate::syntax::Keyword;
use crate::types::{Scalar, Traits, TypeId};

/// What a name token is to the parser.
#[derive(Clone, Copy, Debug)]
pub(super) enum Word {
    /// An identifier, or the keyword of a feature that is off.
    Identifier,
    Keyword(Keyword),
    Jump(Jump),
    Bool(bool),
    Type(BuiltInType),
    Struct,
    CooperativeMatrix,
    Qualifier(QualifierWord),
    Layout,
    Precision,
    Spirv(SpirvWord),
    SpirvType,
    SpirvId,
    Reserved,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum QualifierWord {
    Const,
    In,
    Out,
    InOut,
    Attribute,
    Varying,
    Storage(StorageClass),
    Trait(Traits),
    Smooth,
    Low,
    Medium,
    High,
    ByReference,
    Literal,
}

/// The qualifiers of `GL_EXT_spirv_intrinsics` that take arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SpirvWord {
    ExecutionMode,
    ExecutionModeId,
    Instruction,
    Decorate,
    DecorateId,
    DecorateString,
    StorageClass,
}

/// What `symbol` is where the given feature is on.
pub(super) fn classify(names: &Names, symbol: Symbol) -> (Word, Feature) {
    match WORDS.get(names, symbol) {
        Some(&known) => known,
        None => match compound_type(names.bytes(symbol)) {
            Some((ty, feature)) => (Word::Type(ty), feature),
            None => (Word::Identifier, Feature::Always),
        },
    }
}

/// The feature under which `symbol` would be a keyword.
pub(crate) fn keyword_feature(names: &Names, symbol: Symbol) -> Option<Feature> {
    Some(classify(names, symbol).1).filter(|&feature| feature != Feature::Always)
}

const fn scalar(scalar: Scalar) -> Word {
    Word::Type(BuiltInType::Plain(TypeId::scalar(scalar)))
}

const fn storage(class: StorageClass) -> Word {
    Word::Qualifier(QualifierWord::Storage(class))
}

const fn traits(traits: Traits) -> Word {
    Word::Qualifier(QualifierWord::Trait(traits))
}

static WORDS: NameTable<(Word, Feature), 512> = NameTable::new(&[
    ("if", (Word::Keyword(Keyword::If), Feature::Always)),
    ("else", (Word::Keyword(Keyword::Else), Feature::Always)),
    ("for", (Word::Keyword(Keyword::For), Feature::Always)),
    ("while", (Word::Keyword(Keyword::While), Feature::Always)),
    ("do", (Word::Keyword(Keyword::Do), Feature::Always)),
    ("switch", (Word::Keyword(Keyword::Switch), Feature::Always)),
    ("case", (Word::Keyword(Keyword::Case), Feature::Always)),
    ("default", (Word::Keyword(Keyword::Default), Feature::Always)),
    ("break", (Word::Keyword(Keyword::Break), Feature::Always)),
    ("continue", (Word::Keyword(Keyword::Continue), Feature::Always)),
    ("discard", (Word::Keyword(Keyword::Discard), Feature::Always)),
    ("return", (Word::Keyword(Keyword::Return), Feature::Always)),
    ("true", (Word::Bool(true), Feature::Always)),
    ("false", (Word::Bool(false), Feature::Always)),
    ("struct", (Word::Struct, Feature::Always)),
    ("layout", (Word::Layout, Feature::Always)),
    ("precision", (Word::Precision, Feature::Always)),
    ("coopmat", (Word::CooperativeMatrix, Feature::CooperativeMatrix)),
    ("spirv_type", (Word::SpirvType, Feature::SpirvIntrinsics)),
    ("spirv_id", (Word::SpirvId, Feature::SpirvIntrinsics)),
    ("spirv_execution_mode", (Word::Spirv(SpirvWord::ExecutionMode), Feature::SpirvIntrinsics)),
    ("spirv_execution_mode_id", (Word::Spirv(SpirvWord::ExecutionModeId), Feature::SpirvIntrinsics)),
    ("spirv_instruction", (Word::Spirv(SpirvWord::Instruction), Feature::SpirvIntrinsics)),
    ("spirv_decorate", (Word::Spirv(SpirvWord::Decorate), Feature::SpirvIntrinsics)),
    ("spirv_decorate_id", (Word::Spirv(SpirvWord::DecorateId), Feature::SpirvIntrinsics)),
    ("spirv_decorate_string", (Word::Spirv(SpirvWord::DecorateString), Feature::SpirvIntrinsics)),
    ("spirv_storage_class", (Word::Spirv(SpirvWord::StorageClass), Feature::SpirvIntrinsics)),
    ("demote", (Word::Jump(Jump::Demote), Feature::Demote)),
    ("terminateInvocation", (Word::Jump(Jump::TerminateInvocation), Feature::Terminate)),
    ("ignoreIntersectionEXT", (Word::Jump(Jump::IgnoreIntersection), Feature::RayTracing)),
    ("terminateRayEXT", (Word::Jump(Jump::TerminateRay), Feature::RayTracing)),
    ("void", (Word::Type(BuiltInType::Plain(TypeId::VOID)), Feature::Always)),
    ("bool", (scalar(Scalar::Bool), Feature::Always)),
    ("int", (scalar(Scalar::I32), Feature::Always)),
    ("uint", (scalar(Scalar::U32), Feature::Always)),
    ("float", (scalar(Scalar::F32), Feature::Always)),
    ("double", (scalar(Scalar::F64), Feature::Double)),
    ("int8_t", (scalar(Scalar::I8), Feature::Int8Name)),
    ("uint8_t", (scalar(Scalar::U8), Feature::Int8Name)),
    ("int16_t", (scalar(Scalar::I16), Feature::Int16Name)),
    ("uint16_t", (scalar(Scalar::U16), Feature::Int16Name)),
    ("int32_t", (scalar(Scalar::I32), Feature::Int32Name)),
    ("uint32_t", (scalar(Scalar::U32), Feature::Int32Name)),
    ("int64_t", (scalar(Scalar::I64), Feature::Int64)),
    ("uint64_t", (scalar(Scalar::U64), Feature::Int64)),
    ("float16_t", (scalar(Scalar::F16), Feature::Float16Name)),
    ("float32_t", (scalar(Scalar::F32), Feature::Float32Name)),
    ("float64_t", (scalar(Scalar::F64), Feature::Float64Name)),
    ("bfloat16_t", (scalar(Scalar::BF16), Feature::BFloat16)),
    ("floate4m3_t", (scalar(Scalar::F8E4M3), Feature::FloatE4M3)),
    ("floate5m2_t", (scalar(Scalar::F8E5M2), Feature::FloatE5M2)),
    ("sampler", (Word::Type(BuiltInType::Sampler { comparison: false }), Feature::Always)),
    ("samplerShadow", (Word::Type(BuiltInType::Sampler { comparison: true }), Feature::Always)),
    ("atomic_uint", (Word::Type(BuiltInType::AtomicCounter), Feature::AtomicCounters)),
    ("accelerationStructureEXT", (Word::Type(BuiltInType::AccelerationStructure), Feature::Rays)),
    ("accelerationStructureNV", (Word::Type(BuiltInType::AccelerationStructure), Feature::RayTracingNv)),
    ("rayQueryEXT", (Word::Type(BuiltInType::RayQuery), Feature::RayQuery)),
    ("hitObjectEXT", (Word::Type(BuiltInType::HitObject), Feature::Reorder)),
    ("const", (Word::Qualifier(QualifierWord::Const), Feature::Always)),
    ("in", (Word::Qualifier(QualifierWord::In), Feature::Always)),
    ("out", (Word::Qualifier(QualifierWord::Out), Feature::Always)),
    ("inout", (Word::Qualifier(QualifierWord::InOut), Feature::Always)),
    ("attribute", (Word::Qualifier(QualifierWord::Attribute), Feature::Always)),
    ("varying", (Word::Qualifier(QualifierWord::Varying), Feature::Always)),
    ("smooth", (Word::Qualifier(QualifierWord::Smooth), Feature::Always)),
    ("lowp", (Word::Qualifier(QualifierWord::Low), Feature::Always)),
    ("mediump", (Word::Qualifier(QualifierWord::Medium), Feature::Always)),
    ("highp", (Word::Qualifier(QualifierWord::High), Feature::Always)),
    ("spirv_by_reference", (Word::Qualifier(QualifierWord::ByReference), Feature::SpirvIntrinsics)),
    ("spirv_literal", (Word::Qualifier(QualifierWord::Literal), Feature::SpirvIntrinsics)),
    ("uniform", (storage(StorageClass::Uniform), Feature::Always)),
    ("buffer", (storage(StorageClass::StorageBuffer), Feature::StorageBuffers)),
    ("shared", (storage(StorageClass::Workgroup), Feature::Always)),
    ("rayPayloadEXT", (storage(StorageClass::RayPayloadKHR), Feature::RayTracing)),
    ("rayPayloadInEXT", (storage(StorageClass::IncomingRayPayloadKHR), Feature::RayTracing)),
    ("hitAttributeEXT", (storage(StorageClass::HitAttributeKHR), Feature::RayTracing)),
    ("callableDataEXT", (storage(StorageClass::CallableDataKHR), Feature::RayTracing)),
    ("callableDataInEXT", (storage(StorageClass::IncomingCallableDataKHR), Feature::RayTracing)),
    ("rayPayloadNV", (storage(StorageClass::RayPayloadKHR), Feature::RayTracingNv)),
    ("rayPayloadInNV", (storage(StorageClass::IncomingRayPayloadKHR), Feature::RayTracingNv)),
    ("hitAttributeNV", (storage(StorageClass::HitAttributeKHR), Feature::RayTracingNv)),
    ("callableDataNV", (storage(StorageClass::CallableDataKHR), Feature::RayTracingNv)),
    ("callableDataInNV", (storage(StorageClass::IncomingCallableDataKHR), Feature::RayTracingNv)),
    ("hitObjectAttributeEXT", (storage(StorageClass::HitObjectAttributeEXT), Feature::Reorder)),
    ("taskPayloadSharedEXT", (storage(StorageClass::TaskPayloadWorkgroupEXT), Feature::Mesh)),
    ("flat", (traits(Traits::FLAT), Feature::Always)),
    ("noperspective", (traits(Traits::NO_PERSPECTIVE), Feature::NoPerspective)),
    ("centroid", (traits(Traits::CENTROID), Feature::Always)),
    ("sample", (traits(Traits::SAMPLE), Feature::SampleInterpolation)),
    ("patch", (traits(Traits::PATCH), Feature::Tessellation)),
    ("perprimitiveEXT", (traits(Traits::PER_PRIMITIVE), Feature::Mesh)),
    ("__explicitInterpAMD", (traits(Traits::EXPLICIT_INTERPOLATION), Feature::ExplicitVertex)),
    ("pervertexEXT", (traits(Traits::PER_VERTEX), Feature::Barycentric)),
    ("pervertexNV", (traits(Traits::PER_VERTEX), Feature::BarycentricNv)),
    ("invariant", (traits(Traits::INVARIANT), Feature::Always)),
    ("precise", (traits(Traits::PRECISE), Feature::Shader5)),
    ("readonly", (traits(Traits::READ_ONLY), Feature::Always)),
    ("writeonly", (traits(Traits::WRITE_ONLY), Feature::Always)),
    ("restrict", (traits(Traits::RESTRICT), Feature::Always)),
    ("volatile", (traits(Traits::VOLATILE), Feature::Always)),
    ("coherent", (traits(Traits::COHERENT), Feature::Always)),
    ("devicecoherent", (traits(Traits::DEVICE_COHERENT), Feature::MemoryScopes)),
    ("queuefamilycoherent", (traits(Traits::QUEUE_FAMILY_COHERENT), Feature::MemoryScopes)),
    ("workgroupcoherent", (traits(Traits::WORKGROUP_COHERENT), Feature::MemoryScopes)),
    ("subgroupcoherent", (traits(Traits::SUBGROUP_COHERENT), Feature::MemoryScopes)),
    ("shadercallcoherent", (traits(Traits::SHADER_CALL_COHERENT), Feature::RayTracing)),
    ("nonprivate", (traits(Traits::NON_PRIVATE), Feature::MemoryScopes)),
    ("nontemporal", (traits(Traits::NON_TEMPORAL), Feature::NonTemporal)),
    ("nonuniformEXT", (traits(Traits::NON_UNIFORM), Feature::NonUniform)),
    ("common", (Word::Reserved, Feature::Always)),
    ("partition", (Word::Reserved, Feature::Always)),
    ("active", (Word::Reserved, Feature::Always)),
    ("asm", (Word::Reserved, Feature::Always)),
    ("class", (Word::Reserved, Feature::Always)),
    ("union", (Word::Reserved, Feature::Always)),
    ("enum", (Word::Reserved, Feature::Always)),
    ("typedef", (Word::Reserved, Feature::Always)),
    ("template", (Word::Reserved, Feature::Always)),
    ("this", (Word::Reserved, Feature::Always)),
    ("resource", (Word::Reserved, Feature::Always)),
    ("goto", (Word::Reserved, Feature::Always)),
    ("inline", (Word::Reserved, Feature::Always)),
    ("noinline", (Word::Reserved, Feature::Always)),
    ("public", (Word::Reserved, Feature::Always)),
    ("static", (Word::Reserved, Feature::Always)),
    ("extern", (Word::Reserved, Feature::Always)),
    ("external", (Word::Reserved, Feature::Always)),
    ("interface", (Word::Reserved, Feature::Always)),
    ("long", (Word::Reserved, Feature::Always)),
    ("short", (Word::Reserved, Feature::Always)),
    ("half", (Word::Reserved, Feature::Always)),
    ("fixed", (Word::Reserved, Feature::Always)),
    ("unsigned", (Word::Reserved, Feature::Always)),
    ("superp", (Word::Reserved, Feature::Always)),
    ("input", (Word::Reserved, Feature::Always)),
    ("output", (Word::Reserved, Feature::Always)),
    ("hvec2", (Word::Reserved, Feature::Always)),
    ("hvec3", (Word::Reserved, Feature::Always)),
    ("hvec4", (Word::Reserved, Feature::Always)),
    ("fvec2", (Word::Reserved, Feature::Always)),
    ("fvec3", (Word::Reserved, Feature::Always)),
    ("fvec4", (Word::Reserved, Feature::Always)),
    ("filter", (Word::Reserved, Feature::Always)),
    ("sizeof", (Word::Reserved, Feature::Always)),
    ("cast", (Word::Reserved, Feature::Always)),
    ("namespace", (Word::Reserved, Feature::Always)),
    ("using", (Word::Reserved, Feature::Always)),
    ("sampler3DRect", (Word::Reserved, Feature::Always)),
    ("subroutine", (Word::Reserved, Feature::Always)),
]);
