//! Buffers that both the host and the device can reach.

use std::marker::PhantomData;

use ash::{khr, vk};

use crate::{Job, Result};

/// A buffer that is fit for every use.
#[derive(Clone, Copy)]
pub struct Buffer<'job> {
    pub(crate) raw: vk::Buffer,
    mapped: *mut u8,
    size: usize,
    address: vk::DeviceAddress,
    job: PhantomData<&'job ()>,
}

impl Job<'_> {
    /// A buffer that starts with these contents.
    pub fn buffer(&self, bytes: &[u8]) -> Result<Buffer<'_>> {
        let info = vk::BufferCreateInfo::default().size(bytes.len() as u64).usage(self.every_buffer_usage());
        let visible = vk::MemoryPropertyFlags::HOST_VISIBLE | vk::MemoryPropertyFlags::HOST_COHERENT;
        // SAFETY: the memory is new, host-visible and as large as the buffer needs.
        let buffer = unsafe {
            let raw = self.own(self.device.create_buffer(&info, None)?, ash::Device::destroy_buffer);
            let memory = self.allocate(self.device.get_buffer_memory_requirements(raw), visible)?;
            self.device.bind_buffer_memory(raw, memory, 0)?;
            let mapped = self.device.map_memory(memory, 0, vk::WHOLE_SIZE, Default::default())?.cast();
            let address = self.device.get_buffer_device_address(&vk::BufferDeviceAddressInfo::default().buffer(raw));
            Buffer { raw, mapped, size: bytes.len(), address, job: PhantomData }
        };
        buffer.write(0, bytes);
        Ok(buffer)
    }

    fn every_buffer_usage(&self) -> vk::BufferUsageFlags {
        use vk::BufferUsageFlags as Usage;
        let mut usage = Usage::TRANSFER_SRC
            | Usage::TRANSFER_DST
            | Usage::UNIFORM_BUFFER
            | Usage::STORAGE_BUFFER
            | Usage::UNIFORM_TEXEL_BUFFER
            | Usage::STORAGE_TEXEL_BUFFER
            | Usage::VERTEX_BUFFER
            | Usage::INDEX_BUFFER
            | Usage::SHADER_DEVICE_ADDRESS;
        if self.gpu.require(khr::acceleration_structure::NAME).is_ok() {
            usage |=
                Usage::ACCELERATION_STRUCTURE_STORAGE_KHR | Usage::ACCELERATION_STRUCTURE_BUILD_INPUT_READ_ONLY_KHR;
        }
        if self.gpu.require(khr::ray_tracing_pipeline::NAME).is_ok() {
            usage |= Usage::SHADER_BINDING_TABLE_KHR;
        }
        usage
    }
}

impl Buffer<'_> {
    /// What a buffer reference to it holds.
    pub fn address(self) -> u64 {
        self.address
    }

    /// Its contents now.
    pub fn read(self) -> Vec<u8> {
        // SAFETY: `size` bytes are mapped, and `Job::buffer` has initialised them.
        unsafe { std::slice::from_raw_parts(self.mapped, self.size) }.to_vec()
    }

    /// Replaces some of its contents.
    ///
    /// # Panics
    ///
    /// If they would pass its end.
    pub fn write(self, offset: usize, bytes: &[u8]) {
        assert!(offset <= self.size && bytes.len() <= self.size - offset, "a write past the end of a buffer");
        // SAFETY: the range is mapped, and no reference into the mapping is ever handed out.
        unsafe { self.mapped.add(offset).copy_from_nonoverlapping(bytes.as_ptr(), bytes.len()) };
    }
}
