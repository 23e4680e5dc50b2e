//! Shader stages and their specialization.

use std::ffi::CString;

use ash::vk;
use shader_embed::ash_0_38::ShaderExt;
use shader_embed::bytemuck::Pod;

use crate::{Job, Result};

/// One stage of a pipeline.
#[derive(Clone)]
pub struct Shader<'a> {
    module: vk::ShaderModuleCreateInfo<'a>,
    pub(crate) stage: vk::PipelineShaderStageCreateInfo<'a>,
    /// What takes the place of the name in `stage`.
    entry: Option<CString>,
    /// The values of a generated `SpecConstants`, which take the place of those set one by one.
    specialization: Option<vk::SpecializationInfo<'a>>,
    constants: Vec<vk::SpecializationMapEntry>,
    constant_bytes: Vec<u8>,
}

impl From<shader_embed::Shader> for Shader<'_> {
    fn from(shader: shader_embed::Shader) -> Self {
        Self::from_infos(shader.module_create_info(), shader.stage_create_info(vk::ShaderModule::null()))
    }
}

impl<'a> Shader<'a> {
    /// The entry point `main` of a module.
    pub fn new(stage: vk::ShaderStageFlags, words: &'a [u32]) -> Self {
        let stage = vk::PipelineShaderStageCreateInfo::default().stage(stage).name(c"main");
        Self::from_infos(vk::ShaderModuleCreateInfo::default().code(words), stage)
    }

    /// A generated shader with the `SpecConstants` of its pipeline.
    pub fn specialized(shader: shader_embed::Shader, values: &'a impl Pod) -> Self {
        Self { specialization: Some(shader.specialization_info(values)), ..shader.into() }
    }

    fn from_infos(module: vk::ShaderModuleCreateInfo<'a>, stage: vk::PipelineShaderStageCreateInfo<'a>) -> Self {
        Self { module, stage, entry: None, specialization: None, constants: Vec::new(), constant_bytes: Vec::new() }
    }

    /// Chooses another entry point.
    pub fn entry(self, entry: impl Into<CString>) -> Self {
        Self { entry: Some(entry.into()), ..self }
    }

    /// Sets a specialization constant.
    pub fn specialize(mut self, constant_id: u32, value: &[u8]) -> Self {
        let offset = self.constant_bytes.len() as u32;
        self.constants.push(vk::SpecializationMapEntry { constant_id, offset, size: value.len() });
        self.constant_bytes.extend_from_slice(value);
        self
    }

    fn specialization_info(&self) -> vk::SpecializationInfo<'_> {
        let one_by_one = vk::SpecializationInfo::default().map_entries(&self.constants).data(&self.constant_bytes);
        self.specialization.unwrap_or(one_by_one)
    }
}

impl Job<'_> {
    /// Makes a pipeline with `make`, which gets the create-infos of `shaders`.
    pub(crate) fn with_stages<T>(
        &self,
        shaders: &[Shader<'_>],
        make: impl FnOnce(&[vk::PipelineShaderStageCreateInfo<'_>]) -> Result<T>,
    ) -> Result<T> {
        let specializations = Vec::from_iter(shaders.iter().map(Shader::specialization_info));
        let stages = shaders.iter().zip(&specializations).map(|(shader, specialization)| {
            // SAFETY: the validation layer refuses an invalid module.
            let module = unsafe { self.device.create_shader_module(&shader.module, None) }?;
            let stage = shader.entry.as_ref().map_or(shader.stage, |entry| shader.stage.name(entry));
            Ok(stage.module(self.own(module, ash::Device::destroy_shader_module)).specialization_info(specialization))
        });
        make(&stages.collect::<Result<Vec<_>>>()?)
    }
}
