//! Shader stages and their specialization.

use std::ffi::CString;

use ash::vk;

use crate::{Job, Result};

/// One stage of a pipeline.
#[derive(Clone)]
pub struct Shader<'a> {
    pub(crate) stage: vk::ShaderStageFlags,
    words: &'a [u32],
    entry: CString,
    constants: Vec<vk::SpecializationMapEntry>,
    constant_bytes: Vec<u8>,
}

impl<'a> Shader<'a> {
    /// The entry point `main` of a module.
    pub fn new(stage: vk::ShaderStageFlags, words: &'a [u32]) -> Self {
        Self { stage, words, entry: c"main".into(), constants: Vec::new(), constant_bytes: Vec::new() }
    }

    /// Chooses another entry point.
    pub fn entry(self, entry: impl Into<CString>) -> Self {
        Self { entry: entry.into(), ..self }
    }

    /// Sets a specialization constant.
    pub fn specialize(mut self, constant_id: u32, value: &[u8]) -> Self {
        let offset = self.constant_bytes.len() as u32;
        self.constants.push(vk::SpecializationMapEntry { constant_id, offset, size: value.len() });
        self.constant_bytes.extend_from_slice(value);
        self
    }
}

impl Job<'_> {
    /// Makes a pipeline with `make`, which gets the create-infos of `shaders`.
    pub(crate) fn with_stages<T>(
        &self,
        shaders: &[Shader<'_>],
        make: impl FnOnce(&[vk::PipelineShaderStageCreateInfo<'_>]) -> Result<T>,
    ) -> Result<T> {
        let specializations = Vec::from_iter(
            shaders.iter().map(|s| vk::SpecializationInfo::default().map_entries(&s.constants).data(&s.constant_bytes)),
        );
        let stages = shaders.iter().zip(&specializations).map(|(shader, specialization)| {
            let info = vk::ShaderModuleCreateInfo::default().code(shader.words);
            // SAFETY: the validation layer refuses an invalid module.
            let module = unsafe { self.device.create_shader_module(&info, None) }?;
            Ok(vk::PipelineShaderStageCreateInfo::default()
                .stage(shader.stage)
                .module(self.own(module, ash::Device::destroy_shader_module))
                .name(&shader.entry)
                .specialization_info(specialization))
        });
        make(&stages.collect::<Result<Vec<_>>>()?)
    }
}
