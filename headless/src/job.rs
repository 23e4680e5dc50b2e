//! Owning Vulkan objects, and running commands.

use std::cell::RefCell;
use std::sync::PoisonError;

use ash::vk;

use crate::instance::complaints;
use crate::{Gpu, Result};

const TIME_LIMIT_NS: u64 = 120_000_000_000;

/// A piece of work on a [`Gpu`], and the owner of the objects made for it.
pub struct Job<'gpu> {
    pub(crate) gpu: &'gpu Gpu,
    pub(crate) device: &'gpu ash::Device,
    destructors: RefCell<Vec<Box<dyn FnOnce() + 'gpu>>>,
}

/// One of ash's `Device::destroy_*` functions.
type Destroy<T> = unsafe fn(&ash::Device, T, Option<&vk::AllocationCallbacks<'_>>);

impl<'gpu> Job<'gpu> {
    pub(crate) fn new(gpu: &'gpu Gpu) -> Self {
        Self { gpu, device: &gpu.device, destructors: RefCell::default() }
    }

    /// Has `destructor` run when the job ends, before those given earlier.
    pub(crate) fn defer(&self, destructor: impl FnOnce() + 'gpu) {
        self.destructors.borrow_mut().push(Box::new(destructor));
    }

    /// Takes over an object that was just made on the job's device.
    pub(crate) fn own<T: Copy + 'gpu>(&self, object: T, destroy: Destroy<T>) -> T {
        let device = self.device;
        // SAFETY: objects die in the reverse order of their making, so nothing refers to this one any more.
        self.defer(move || unsafe { destroy(device, object, None) });
        object
    }

    pub(crate) fn own_pipeline(
        &self,
        made: std::result::Result<Vec<vk::Pipeline>, (Vec<vk::Pipeline>, vk::Result)>,
    ) -> Result<vk::Pipeline> {
        Ok(self.own(made.map_err(|(_, error)| error)?[0], ash::Device::destroy_pipeline))
    }

    pub(crate) fn allocate(
        &self,
        needs: vk::MemoryRequirements,
        flags: vk::MemoryPropertyFlags,
    ) -> Result<vk::DeviceMemory> {
        // SAFETY: the physical device is the instance's.
        let memory = unsafe { self.gpu.instance.raw.get_physical_device_memory_properties(self.gpu.physical) };
        let fits = |&index: &u32| {
            needs.memory_type_bits >> index & 1 == 1
                && memory.memory_types[index as usize].property_flags.contains(flags)
        };
        let index = (0..memory.memory_type_count).find(fits).ok_or(vk::Result::ERROR_OUT_OF_DEVICE_MEMORY)?;
        let mut addressable = vk::MemoryAllocateFlagsInfo::default().flags(vk::MemoryAllocateFlags::DEVICE_ADDRESS);
        let info = vk::MemoryAllocateInfo::default()
            .allocation_size(needs.size)
            .memory_type_index(index)
            .push_next(&mut addressable);
        // SAFETY: the type is one of the device's.
        Ok(self.own(unsafe { self.device.allocate_memory(&info, None) }?, ash::Device::free_memory))
    }

    /// Runs the commands that `record` writes, and waits until the host and later commands can see their results.
    pub(crate) fn submit(&self, record: impl FnOnce(vk::CommandBuffer)) -> Result<()> {
        let device = self.device;
        // SAFETY: the pool, its buffer and the fence are this call's alone, and the lock guards the queue.
        unsafe {
            let pool = vk::CommandPoolCreateInfo::default().queue_family_index(self.gpu.queue_family);
            let pool = self.own(device.create_command_pool(&pool, None)?, ash::Device::destroy_command_pool);
            let one = vk::CommandBufferAllocateInfo::default().command_pool(pool).command_buffer_count(1);
            let commands = device.allocate_command_buffers(&one)?;
            device.begin_command_buffer(commands[0], &vk::CommandBufferBeginInfo::default())?;
            record(commands[0]);
            self.publish_writes(commands[0]);
            device.end_command_buffer(commands[0])?;
            complaints()?;

            let fence = self.own(device.create_fence(&Default::default(), None)?, ash::Device::destroy_fence);
            let queue = self.gpu.queue.lock().unwrap_or_else(PoisonError::into_inner);
            device.queue_submit(*queue, &[vk::SubmitInfo::default().command_buffers(&commands)], fence)?;
            if let Err(error) = device.wait_for_fences(&[fence], true, TIME_LIMIT_NS) {
                // The device may still be using them.
                std::mem::forget(self.destructors.take());
                return Err(error.into());
            }
        }
        complaints()
    }

    fn publish_writes(&self, commands: vk::CommandBuffer) {
        use vk::{AccessFlags2 as Access, PipelineStageFlags2 as Stage};
        let barriers = [vk::MemoryBarrier2::default()
            .src_stage_mask(Stage::ALL_COMMANDS)
            .src_access_mask(Access::MEMORY_WRITE)
            .dst_stage_mask(Stage::ALL_COMMANDS | Stage::HOST)
            .dst_access_mask(Access::MEMORY_READ | Access::MEMORY_WRITE)];
        // SAFETY: the buffer is recording.
        unsafe {
            self.device.cmd_pipeline_barrier2(commands, &vk::DependencyInfo::default().memory_barriers(&barriers))
        };
    }
}

impl Drop for Job<'_> {
    fn drop(&mut self) {
        self.destructors.take().into_iter().rev().for_each(|destructor| destructor());
    }
}
