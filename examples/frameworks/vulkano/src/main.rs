//! A compute shader under vulkano, which needs neither `vulkano-shaders` nor shaderc. Generated structs are `Pod`, so
//! they are `BufferContents` as they are.

use std::error::Error;
use std::process::ExitCode;
use std::sync::Arc;

use bounce::{Ball, Push};
use vulkano::VulkanLibrary;
use vulkano::buffer::{Buffer, BufferCreateInfo, BufferUsage};
use vulkano::command_buffer::allocator::StandardCommandBufferAllocator;
use vulkano::command_buffer::{AutoCommandBufferBuilder, CommandBufferUsage, PrimaryCommandBufferAbstract};
use vulkano::descriptor_set::allocator::StandardDescriptorSetAllocator;
use vulkano::descriptor_set::{DescriptorSet, WriteDescriptorSet};
use vulkano::device::{Device, DeviceCreateInfo, Queue, QueueCreateInfo, QueueFlags};
use vulkano::instance::Instance;
use vulkano::memory::allocator::{AllocationCreateInfo, MemoryTypeFilter, StandardMemoryAllocator};
use vulkano::pipeline::compute::ComputePipelineCreateInfo;
use vulkano::pipeline::layout::PipelineDescriptorSetLayoutCreateInfo;
use vulkano::pipeline::{ComputePipeline, Pipeline, PipelineBindPoint, PipelineLayout, PipelineShaderStageCreateInfo};
use vulkano::shader::{ShaderModule, ShaderModuleCreateInfo};
use vulkano::sync::GpuFuture;

shader_embed::shader! {
    mod bounce {
        comp: glsl! {
            #version 450
            layout(local_size_x = 64) in;

            struct Ball { vec3 position; vec3 velocity; };
            layout(binding = 0) buffer Balls { Ball balls[]; };
            layout(push_constant) uniform Push { float seconds; };

            void main() {
                Ball ball = balls[gl_GlobalInvocationID.x];
                balls[gl_GlobalInvocationID.x].position = abs(ball.position + seconds * ball.velocity);
            }
        },
    }
}

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const COUNT: u32 = 256;

fn main() -> Result<ExitCode> {
    let queue = match open() {
        Ok(queue) => queue,
        Err(error) => {
            eprintln!("no Vulkan driver was found ({error}). Install your GPU's driver, or Mesa's lavapipe");
            return Ok(ExitCode::FAILURE);
        }
    };
    let device = queue.device();
    let pipeline = pipeline(device)?;

    let before = (0..COUNT).map(|at| Ball::new([at as f32, 1.0, 0.0], [1.0, -4.0, 0.5]));
    let memory_type_filter = MemoryTypeFilter::HOST_RANDOM_ACCESS;
    let balls = Buffer::from_iter(
        Arc::new(StandardMemoryAllocator::new_default(device.clone())),
        BufferCreateInfo { usage: BufferUsage::STORAGE_BUFFER, ..Default::default() },
        AllocationCreateInfo { memory_type_filter, ..Default::default() },
        before,
    )?;
    let binding = bounce::bindings::BALLS;
    let set = DescriptorSet::new(
        Arc::new(StandardDescriptorSetAllocator::new(device.clone(), Default::default())),
        pipeline.layout().set_layouts()[binding.set as usize].clone(),
        [WriteDescriptorSet::buffer(binding.binding, balls.clone())],
        [],
    )?;

    let allocator = Arc::new(StandardCommandBufferAllocator::new(device.clone(), Default::default()));
    let mut commands =
        AutoCommandBufferBuilder::primary(allocator, queue.queue_family_index(), CommandBufferUsage::OneTimeSubmit)?;
    commands
        .bind_pipeline_compute(pipeline.clone())?
        .bind_descriptor_sets(PipelineBindPoint::Compute, pipeline.layout().clone(), binding.set, set)?
        .push_constants(pipeline.layout().clone(), Push::OFFSET, Push { seconds: 2.0 })?;
    // SAFETY: each invocation touches only its own ball, and there is one for each.
    unsafe { commands.dispatch([COUNT / bounce::WORKGROUP_SIZE[0], 1, 1]) }?;
    commands.build()?.execute(queue.clone())?.then_signal_fence_and_flush()?.wait(None)?;

    for (at, ball) in balls.read()?.iter().enumerate() {
        assert_eq!(ball.position, [at as f32 + 2.0, 7.0, 1.0]);
    }
    println!("all {COUNT} balls are where they should be");
    Ok(ExitCode::SUCCESS)
}

fn pipeline(device: &Arc<Device>) -> Result<Arc<ComputePipeline>> {
    // SAFETY: shader-embed gives only valid SPIR-V.
    let module = unsafe { ShaderModule::new(device.clone(), ShaderModuleCreateInfo::new(bounce::COMP.words())) }?;
    let stage =
        PipelineShaderStageCreateInfo::new(module.entry_point(bounce::COMP.entry().to_str()?).ok_or("no entry point")?);
    let layout = PipelineDescriptorSetLayoutCreateInfo::from_stages([&stage])
        .into_pipeline_layout_create_info(device.clone())?;
    let layout = PipelineLayout::new(device.clone(), layout)?;
    Ok(ComputePipeline::new(device.clone(), None, ComputePipelineCreateInfo::stage_layout(stage, layout))?)
}

fn open() -> Result<Arc<Queue>> {
    let instance = Instance::new(VulkanLibrary::new()?, Default::default())?;
    let physical = instance.enumerate_physical_devices()?.next().ok_or("there is no device")?;
    let family = physical.queue_family_properties().iter().position(|it| it.queue_flags.contains(QueueFlags::COMPUTE));
    let queue = QueueCreateInfo { queue_family_index: family.ok_or("it cannot compute")? as u32, ..Default::default() };
    let (_, mut queues) =
        Device::new(physical, DeviceCreateInfo { queue_create_infos: vec![queue], ..Default::default() })?;
    Ok(queues.next().ok_or("there is no queue")?)
}
