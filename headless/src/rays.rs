//! Ray-tracing pipelines and their shader binding tables.

use ash::{khr, vk};

use crate::{Job, Resources, Result, Shader};

/// What Vulkan fixes as the size of a group's handle.
const HANDLE_SIZE: usize = 32;
/// The distance between records: a multiple of any alignment that a device may ask for.
const RECORD_STRIDE: usize = 64;

/// An entry of a shader binding table.
#[derive(Clone, Copy)]
pub struct Record<'a> {
    /// Positions in the pipeline's shaders: of one shader, or of those that make a hit group.
    pub shaders: &'a [usize],
    /// What they find in their shader record; at most 32 bytes.
    pub data: &'a [u8],
}

/// One launch of rays.
#[derive(Clone, Copy)]
pub struct Rays<'a> {
    /// All the shaders.
    pub shaders: &'a [Shader<'a>],
    /// The ray generation shader.
    pub generation: Record<'a>,
    /// The miss shaders.
    pub misses: &'a [Record<'a>],
    /// The hit groups.
    pub hits: &'a [Record<'a>],
    /// The callable shaders.
    pub callables: &'a [Record<'a>],
    /// The width, height and depth of the launch.
    pub size: [u32; 3],
}

impl Job<'_> {
    /// Makes a ray-tracing pipeline, in which a hit shader may trace again once, and launches it.
    pub fn trace(&self, rays: &Rays<'_>, resources: &Resources<'_>) -> Result<()> {
        self.gpu.require(khr::ray_tracing_pipeline::NAME)?;
        let api = khr::ray_tracing_pipeline::Device::new(&self.gpu.instance.raw, self.device);
        let tables = [&[rays.generation], rays.misses, rays.hits, rays.callables];
        let groups = Vec::from_iter(tables.iter().copied().flatten().map(|record| group(record, rays.shaders)));
        let pipeline = self.with_stages(rays.shaders, |stages| {
            let info = vk::RayTracingPipelineCreateInfoKHR::default().stages(stages).groups(&groups);
            let infos = [info.max_pipeline_ray_recursion_depth(2).layout(resources.layout)];
            // SAFETY: the validation layer checks the shaders against the groups and the layout.
            self.own_pipeline(unsafe {
                api.create_ray_tracing_pipelines(Default::default(), Default::default(), &infos, None)
            })
        })?;
        let (count, bytes) = (groups.len() as u32, groups.len() * HANDLE_SIZE);
        // SAFETY: the pipeline has so many groups.
        let handles = unsafe { api.get_ray_tracing_shader_group_handles(pipeline, 0, count, bytes) }?;
        let mut handles = handles.chunks(HANDLE_SIZE);
        let [generation, misses, hits, callables] = tables.map(|records| self.binding_table(records, &mut handles));
        let (generation, misses, hits, callables, [x, y, z]) = (generation?, misses?, hits?, callables?, rays.size);
        self.submit(|commands| {
            self.bind(commands, vk::PipelineBindPoint::RAY_TRACING_KHR, pipeline, resources);
            // SAFETY: the buffer is recording, with the pipeline bound whose handles the tables hold.
            unsafe { api.cmd_trace_rays(commands, &generation, &misses, &hits, &callables, x, y, z) };
        })
    }

    fn binding_table<'a>(
        &self,
        records: &[Record<'_>],
        handles: impl Iterator<Item = &'a [u8]>,
    ) -> Result<vk::StridedDeviceAddressRegionKHR> {
        if records.is_empty() {
            return Ok(vk::StridedDeviceAddressRegionKHR::default());
        }
        let mut bytes = vec![0; records.len() * RECORD_STRIDE];
        for ((record, slot), handle) in records.iter().zip(bytes.chunks_mut(RECORD_STRIDE)).zip(handles) {
            slot[..HANDLE_SIZE + record.data.len()].copy_from_slice(&[handle, record.data].concat());
        }
        let (stride, size) = (RECORD_STRIDE as u64, bytes.len() as u64);
        Ok(vk::StridedDeviceAddressRegionKHR { device_address: self.aligned_address(&bytes)?, stride, size })
    }
}

fn group(record: &Record<'_>, shaders: &[Shader<'_>]) -> vk::RayTracingShaderGroupCreateInfoKHR<'static> {
    use vk::{RayTracingShaderGroupTypeKHR as Kind, ShaderStageFlags as Stage};
    let find = |stages: Stage| {
        let found = record.shaders.iter().find(|&&at| stages.contains(shaders[at].stage.stage));
        found.map_or(vk::SHADER_UNUSED_KHR, |&at| at as u32)
    };
    let general = find(Stage::RAYGEN_KHR | Stage::MISS_KHR | Stage::CALLABLE_KHR);
    let kind = match (general, find(Stage::INTERSECTION_KHR)) {
        (vk::SHADER_UNUSED_KHR, vk::SHADER_UNUSED_KHR) => Kind::TRIANGLES_HIT_GROUP,
        (vk::SHADER_UNUSED_KHR, _) => Kind::PROCEDURAL_HIT_GROUP,
        _ => Kind::GENERAL,
    };
    vk::RayTracingShaderGroupCreateInfoKHR::default()
        .ty(kind)
        .general_shader(general)
        .closest_hit_shader(find(Stage::CLOSEST_HIT_KHR))
        .any_hit_shader(find(Stage::ANY_HIT_KHR))
        .intersection_shader(find(Stage::INTERSECTION_KHR))
}
