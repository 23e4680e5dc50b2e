//! Buffers that both the host and the device can reach.

use std::marker::PhantomData;

use ash::{khr, vk};
use shader_embed::bytemuck::{self, Pod};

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

/// A buffer seen as texels of one format.
#[derive(Clone, Copy)]
pub struct Texels<'job> {
    pub(crate) raw: vk::BufferView,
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

    /// A buffer that starts with these values.
    pub fn buffer_of<T: Pod>(&self, values: &[T]) -> Result<Buffer<'_>> {
        self.buffer(bytemuck::cast_slice(values))
    }

    /// All of a buffer, for a texel buffer descriptor.
    pub fn texels(&self, buffer: Buffer<'_>, format: vk::Format) -> Result<Texels<'_>> {
        let info = vk::BufferViewCreateInfo::default().buffer(buffer.raw).format(format).range(vk::WHOLE_SIZE);
        // SAFETY: the buffer was made for texel use too.
        let raw = unsafe { self.device.create_buffer_view(&info, None) }?;
        Ok(Texels { raw: self.own(raw, ash::Device::destroy_buffer_view), job: PhantomData })
    }

    /// The address of a copy of `bytes`, as well aligned as ray tracing may need it.
    pub(crate) fn aligned_address(&self, bytes: &[u8]) -> Result<vk::DeviceAddress> {
        const ALIGNMENT: usize = 256;
        let buffer = self.buffer(&vec![0; bytes.len() + ALIGNMENT])?;
        let address = buffer.address.next_multiple_of(ALIGNMENT as u64);
        buffer.write((address - buffer.address) as usize, bytes);
        Ok(address)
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

    /// Its contents now, as so many whole values as fit.
    pub fn values<T: Pod>(self) -> Vec<T> {
        self.read().chunks_exact(size_of::<T>()).map(bytemuck::pod_read_unaligned).collect()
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
