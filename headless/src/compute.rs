//! Compute pipelines.

use ash::vk;

use crate::{Job, Resources, Result, Shader};

impl Job<'_> {
    /// Runs so many workgroups of a compute shader.
    pub fn dispatch(&self, shader: &Shader<'_>, resources: &Resources<'_>, [x, y, z]: [u32; 3]) -> Result<()> {
        let pipeline = self.with_stages(std::slice::from_ref(shader), |stages| {
            let info = vk::ComputePipelineCreateInfo::default().stage(stages[0]).layout(resources.layout);
            // SAFETY: the validation layer checks the shader against the layout.
            self.own_pipeline(unsafe { self.device.create_compute_pipelines(vk::PipelineCache::null(), &[info], None) })
        })?;
        self.submit(|commands| {
            self.bind(commands, vk::PipelineBindPoint::COMPUTE, pipeline, resources);
            // SAFETY: the buffer is recording, with a pipeline bound.
            unsafe { self.device.cmd_dispatch(commands, x, y, z) };
        })
    }
}
