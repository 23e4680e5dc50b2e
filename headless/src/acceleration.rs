//! Acceleration structures.

use std::marker::PhantomData;

use ash::{khr, vk};
use shader_embed::bytemuck;

use crate::{Job, Result};

/// Some triangles, some boxes, or a scene of instances of those.
#[derive(Clone, Copy)]
pub struct AccelerationStructure<'job> {
    pub(crate) raw: vk::AccelerationStructureKHR,
    address: vk::DeviceAddress,
    job: PhantomData<&'job ()>,
}

/// Triangles or boxes, placed in a scene. Nothing in it is opaque unless the ray says so.
#[derive(Clone, Copy)]
pub struct Instance<'job> {
    /// What is placed.
    pub object: AccelerationStructure<'job>,
    /// From object space to world space, row after row.
    pub transform: [[f32; 4]; 3],
    /// A number of 24 bits for shaders to read.
    pub custom_index: u32,
    /// A ray must share a bit with this to see it.
    pub mask: u8,
    /// The position of its hit group.
    pub hit_group: u32,
}

impl Job<'_> {
    /// An object made of triangles.
    pub fn triangles(&self, triangles: &[[[f32; 3]; 3]]) -> Result<AccelerationStructure<'_>> {
        let data = vk::AccelerationStructureGeometryTrianglesDataKHR::default()
            .vertex_format(vk::Format::R32G32B32_SFLOAT)
            .vertex_data(self.upload(bytemuck::cast_slice(triangles))?)
            .vertex_stride(size_of::<[f32; 3]>() as u64)
            .max_vertex(3 * triangles.len() as u32 - 1)
            .index_type(vk::IndexType::NONE_KHR);
        let data = vk::AccelerationStructureGeometryDataKHR { triangles: data };
        self.build(vk::GeometryTypeKHR::TRIANGLES, data, triangles.len())
    }

    /// An object made of boxes, each given by its least and its greatest corner.
    pub fn boxes(&self, boxes: &[[[f32; 3]; 2]]) -> Result<AccelerationStructure<'_>> {
        let aabbs = vk::AccelerationStructureGeometryAabbsDataKHR::default()
            .data(self.upload(bytemuck::cast_slice(boxes))?)
            .stride(size_of::<vk::AabbPositionsKHR>() as u64);
        self.build(vk::GeometryTypeKHR::AABBS, vk::AccelerationStructureGeometryDataKHR { aabbs }, boxes.len())
    }

    /// A scene to trace rays through.
    pub fn scene(&self, instances: &[Instance<'_>]) -> Result<AccelerationStructure<'_>> {
        // Each is a `VkAccelerationStructureInstanceKHR`.
        let mut bytes = Vec::new();
        for instance in instances {
            bytes.extend_from_slice(bytemuck::bytes_of(&instance.transform));
            bytes.extend((instance.custom_index | u32::from(instance.mask) << 24).to_ne_bytes());
            bytes.extend(instance.hit_group.to_ne_bytes());
            bytes.extend(instance.object.address.to_ne_bytes());
        }
        let data = vk::AccelerationStructureGeometryInstancesDataKHR::default().data(self.upload(&bytes)?);
        let data = vk::AccelerationStructureGeometryDataKHR { instances: data };
        self.build(vk::GeometryTypeKHR::INSTANCES, data, instances.len())
    }

    fn upload(&self, bytes: &[u8]) -> Result<vk::DeviceOrHostAddressConstKHR> {
        Ok(vk::DeviceOrHostAddressConstKHR { device_address: self.aligned_address(bytes)? })
    }

    fn build(
        &self,
        kind: vk::GeometryTypeKHR,
        data: vk::AccelerationStructureGeometryDataKHR<'_>,
        count: usize,
    ) -> Result<AccelerationStructure<'_>> {
        self.gpu.require(khr::acceleration_structure::NAME)?;
        let api = khr::acceleration_structure::Device::new(&self.gpu.instance.raw, self.device);
        let level = match kind {
            vk::GeometryTypeKHR::INSTANCES => vk::AccelerationStructureTypeKHR::TOP_LEVEL,
            _ => vk::AccelerationStructureTypeKHR::BOTTOM_LEVEL,
        };
        let once = vk::GeometryFlagsKHR::NO_DUPLICATE_ANY_HIT_INVOCATION;
        let geometries =
            [vk::AccelerationStructureGeometryKHR::default().geometry_type(kind).geometry(data).flags(once)];
        let build = vk::AccelerationStructureBuildGeometryInfoKHR::default().ty(level).geometries(&geometries);
        let mut sizes = vk::AccelerationStructureBuildSizesInfoKHR::default();
        // SAFETY: the storage and the scratch space have the sizes that the device asks for.
        unsafe {
            let on_device = vk::AccelerationStructureBuildTypeKHR::DEVICE;
            api.get_acceleration_structure_build_sizes(on_device, &build, &[count as u32], &mut sizes);
            let size = sizes.acceleration_structure_size;
            let storage = self.buffer(&vec![0; size as usize])?;
            let info = vk::AccelerationStructureCreateInfoKHR::default().buffer(storage.raw).size(size).ty(level);
            let raw = api.create_acceleration_structure(&info, None)?;
            let destroyer = api.clone();
            self.defer(move || destroyer.destroy_acceleration_structure(raw, None));

            let device_address = self.aligned_address(&vec![0; sizes.build_scratch_size as usize])?;
            let build =
                build.dst_acceleration_structure(raw).scratch_data(vk::DeviceOrHostAddressKHR { device_address });
            let ranges = [vk::AccelerationStructureBuildRangeInfoKHR::default().primitive_count(count as u32)];
            self.submit(|commands| api.cmd_build_acceleration_structures(commands, &[build], &[&ranges]))?;
            let info = vk::AccelerationStructureDeviceAddressInfoKHR::default().acceleration_structure(raw);
            let address = api.get_acceleration_structure_device_address(&info);
            Ok(AccelerationStructure { raw, address, job: PhantomData })
        }
    }
}
