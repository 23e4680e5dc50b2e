//! A triangle under wgpu, with a stage in each language. wgpu translates the SPIR-V for whichever API it runs on.

use std::error::Error;
use std::process::ExitCode;

use shader_embed::bytemuck::{bytes_of, cast_slice};
use triangle::{Look, Vertex};
use wgpu::BufferUsages;
use wgpu::util::{BufferInitDescriptor, DeviceExt};

shader_embed::shader! {
    mod triangle {
        vert: hlsl! {
            float4 main(float2 position : POSITION, float3 color : COLOR, out float3 blend : BLEND) : SV_Position {
                blend = color;
                return float4(position, 0.0, 1.0);
            }
        },
        frag: glsl! {
            #version 450
            layout(binding = 0) uniform Look { float opacity; vec3 tint; };
            layout(location = 0) in vec3 blend;
            layout(location = 0) out vec4 pixel;

            void main() { pixel = vec4(tint * blend, opacity); }
        },
    }
}

const SIDE: u32 = 64;
const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle());
    let Ok(adapter) = pollster::block_on(instance.request_adapter(&Default::default())) else {
        eprintln!("no Vulkan driver was found. Install your GPU's driver, or Mesa's lavapipe");
        return Ok(ExitCode::FAILURE);
    };
    let (device, queue) = pollster::block_on(adapter.request_device(&Default::default()))?;
    let pipeline = pipeline(&device);

    let buffer =
        |contents: &[u8], usage| device.create_buffer_init(&BufferInitDescriptor { label: None, contents, usage });
    let vertices = [
        Vertex { position: [-1.0, -1.0], color: [1.0, 0.0, 0.0] },
        Vertex { position: [1.0, -1.0], color: [0.0, 1.0, 0.0] },
        Vertex { position: [0.0, 1.0], color: [0.0, 0.0, 1.0] },
    ];
    let vertices = buffer(cast_slice(&vertices), BufferUsages::VERTEX);
    let look = buffer(bytes_of(&Look::new(0.8, [1.0, 0.5, 1.0])), BufferUsages::UNIFORM);
    let binding = triangle::bindings::LOOK;
    let group = device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: None,
        layout: &pipeline.get_bind_group_layout(binding.set),
        entries: &[wgpu::BindGroupEntry { binding: binding.binding, resource: look.as_entire_binding() }],
    });

    let pixels = render(&device, &queue, |pass| {
        pass.set_pipeline(&pipeline);
        pass.set_bind_group(binding.set, &group, &[]);
        pass.set_vertex_buffer(0, vertices.slice(..));
        pass.draw(0..3, 0..1);
    })?;
    // The middle is a quarter red, a quarter green and half blue, before the tint.
    let middle = &pixels[4 * (SIDE * SIDE / 2 + SIDE / 2) as usize..][..4];
    assert!(middle.iter().zip([64, 32, 128, 204]).all(|(found, expected)| found.abs_diff(expected) <= 4), "{middle:?}");
    println!("the middle pixel is {middle:?}, as it should be");
    Ok(ExitCode::SUCCESS)
}

fn pipeline(device: &wgpu::Device) -> wgpu::RenderPipeline {
    let [vert, frag] = [triangle::VERT, triangle::FRAG].map(|shader| {
        let source = wgpu::ShaderSource::SpirV(shader.words().into());
        device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source })
    });
    let attributes = Vec::from_iter(Vertex::ATTRIBUTES.iter().map(|attribute| wgpu::VertexAttribute {
        format: match attribute.format {
            shader_embed::Format::R32G32_SFLOAT => wgpu::VertexFormat::Float32x2,
            shader_embed::Format::R32G32B32_SFLOAT => wgpu::VertexFormat::Float32x3,
            other => unreachable!("the shader has no input of {other:?}"),
        },
        offset: attribute.offset.into(),
        shader_location: attribute.location,
    }));
    let layout = wgpu::VertexBufferLayout {
        array_stride: size_of::<Vertex>() as u64,
        step_mode: Default::default(),
        attributes: &attributes,
    };
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout: None,
        vertex: wgpu::VertexState {
            module: &vert,
            entry_point: None,
            compilation_options: Default::default(),
            buffers: &[Some(layout)],
        },
        fragment: Some(wgpu::FragmentState {
            module: &frag,
            entry_point: None,
            compilation_options: Default::default(),
            targets: &[Some(FORMAT.into())],
        }),
        primitive: Default::default(),
        depth_stencil: None,
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    })
}

/// The bytes of a square image on which `draw` has drawn.
fn render(
    device: &wgpu::Device,
    queue: &wgpu::Queue,
    draw: impl FnOnce(&mut wgpu::RenderPass<'_>),
) -> Result<Vec<u8>, Box<dyn Error>> {
    let size = wgpu::Extent3d { width: SIDE, height: SIDE, depth_or_array_layers: 1 };
    let image = device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size,
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: FORMAT,
        usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
        view_formats: &[],
        texture_binding_view_dimension: None,
    });
    let (view, usage) = (image.create_view(&Default::default()), BufferUsages::COPY_DST | BufferUsages::MAP_READ);
    let copy = device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: (4 * SIDE * SIDE).into(),
        usage,
        mapped_at_creation: false,
    });

    let mut commands = device.create_command_encoder(&Default::default());
    let target = wgpu::RenderPassColorAttachment {
        view: &view,
        depth_slice: None,
        resolve_target: None,
        ops: Default::default(),
    };
    draw(
        &mut commands.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(target)],
            ..Default::default()
        }),
    );
    let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(4 * SIDE), ..Default::default() };
    commands.copy_texture_to_buffer(image.as_image_copy(), wgpu::TexelCopyBufferInfo { buffer: &copy, layout }, size);
    queue.submit([commands.finish()]);
    copy.map_async(wgpu::MapMode::Read, .., |_| {});
    device.poll(wgpu::PollType::wait_indefinitely())?;
    Ok(copy.get_mapped_range(..)?.to_vec())
}
