//! Graphics pipelines, with vertex or with mesh shaders.

use std::ops::Range;

use ash::{ext, vk};
use shader_embed::VertexBuffer;
use shader_embed::ash_0_38::VertexInputInfo;

use crate::image::GENERAL;
use crate::{Buffer, Image, Job, Resources, Result, Shader};

/// One draw call. It adds to what its images hold.
#[derive(Clone, Default)]
pub struct Draw<'a> {
    /// The stages.
    pub shaders: &'a [Shader<'a>],
    /// The colour attachments, by location. There must be one, and it gives the size of the viewport.
    pub colors: &'a [Image<'a>],
    /// The depth attachment, on which the lesser depth wins, or a stencil attachment, which takes each reference.
    pub depth: Option<Image<'a>>,
    /// The input attachments, by index.
    pub inputs: &'a [Image<'a>],
    /// How many layers to draw as views, if multiview is wanted.
    pub views: u32,
    /// A generated `VERTEX_BUFFERS`.
    pub vertex_layout: &'a [VertexBuffer],
    /// The data for each of those.
    pub vertex_buffers: &'a [Buffer<'a>],
    /// What is drawn.
    pub primitives: Primitives,
    /// The vertices, unless a mesh shader makes them.
    pub vertices: Range<u32>,
    /// The instances, if there is not just number 0.
    pub instances: Option<Range<u32>>,
}

/// How a draw gets its primitives. Counter-clockwise triangles face the front.
#[derive(Clone, Copy, Default)]
pub enum Primitives {
    /// From each three vertices.
    #[default]
    Triangles,
    /// From each vertex.
    Points,
    /// From so many control points each.
    Patches(u32),
    /// From so many workgroups of the task shader, or of the mesh shader if there is none.
    Meshes([u32; 3]),
}

impl<'a> Draw<'a> {
    fn attachments(&self) -> impl Iterator<Item = &Image<'a>> {
        self.colors.iter().chain(self.inputs).chain(&self.depth)
    }

    fn area(&self) -> vk::Rect2D {
        let [width, height, _] = self.colors[0].shape.size;
        vk::Extent2D { width, height }.into()
    }
}

impl Job<'_> {
    /// Makes a graphics pipeline and draws with it.
    pub fn draw(&self, draw: &Draw<'_>, resources: &Resources<'_>) -> Result<()> {
        let pass = self.render_pass(draw)?;
        let pipeline =
            self.with_stages(draw.shaders, |stages| self.graphics_pipeline(draw, stages, pass, resources))?;
        let begin = vk::RenderPassBeginInfo::default().render_pass(pass).render_area(draw.area());
        let begin = begin.framebuffer(self.framebuffer(draw, pass)?);
        // SAFETY: the buffer is recording, and the validation layer checks the draw against the pipeline.
        self.submit(|commands| unsafe {
            self.device.cmd_begin_render_pass(commands, &begin, vk::SubpassContents::INLINE);
            self.bind(commands, vk::PipelineBindPoint::GRAPHICS, pipeline, resources);
            for (layout, buffer) in draw.vertex_layout.iter().zip(draw.vertex_buffers) {
                self.device.cmd_bind_vertex_buffers(commands, layout.binding, &[buffer.raw], &[0]);
            }
            if let Primitives::Meshes([x, y, z]) = draw.primitives {
                ext::mesh_shader::Device::new(&self.gpu.instance.raw, self.device)
                    .cmd_draw_mesh_tasks(commands, x, y, z);
            } else {
                let (vertices, instances) = (&draw.vertices, draw.instances.clone().unwrap_or(0..1));
                let (vertex_count, instance_count) = (vertices.len() as u32, instances.len() as u32);
                self.device.cmd_draw(commands, vertex_count, instance_count, vertices.start, instances.start);
            }
            self.device.cmd_end_render_pass(commands);
        })
    }

    fn render_pass(&self, draw: &Draw<'_>) -> Result<vk::RenderPass> {
        let attachments = Vec::from_iter(draw.attachments().map(|image| {
            let samples = vk::SampleCountFlags::from_raw(image.shape.samples);
            let kept = vk::AttachmentDescription::default().initial_layout(GENERAL).final_layout(GENERAL);
            kept.format(image.shape.format).samples(samples)
        }));
        let reference = |attachment| vk::AttachmentReference { attachment, layout: GENERAL };
        let references = Vec::from_iter((0..attachments.len() as u32).map(reference));
        let (colors, others) = references.split_at(draw.colors.len());
        let (inputs, depth) = others.split_at(draw.inputs.len());
        let subpass = vk::SubpassDescription::default().color_attachments(colors).input_attachments(inputs);
        let subpasses = [depth.first().map_or(subpass, |depth| subpass.depth_stencil_attachment(depth))];
        let view_masks = [(1 << draw.views) - 1];
        let mut views = vk::RenderPassMultiviewCreateInfo::default().view_masks(&view_masks);
        let info = vk::RenderPassCreateInfo::default().attachments(&attachments).subpasses(&subpasses);
        // SAFETY: each reference is to one of the attachments.
        let pass = unsafe { self.device.create_render_pass(&info.push_next(&mut views), None) }?;
        Ok(self.own(pass, ash::Device::destroy_render_pass))
    }

    fn framebuffer(&self, draw: &Draw<'_>, pass: vk::RenderPass) -> Result<vk::Framebuffer> {
        let (views, size) = (Vec::from_iter(draw.attachments().map(|image| image.view)), draw.area().extent);
        let layers = if draw.views > 0 { 1 } else { draw.colors[0].shape.layers };
        let info = vk::FramebufferCreateInfo::default().render_pass(pass).attachments(&views);
        let info = info.width(size.width).height(size.height).layers(layers);
        // SAFETY: the pass was made for these images.
        Ok(self.own(unsafe { self.device.create_framebuffer(&info, None) }?, ash::Device::destroy_framebuffer))
    }

    fn graphics_pipeline(
        &self,
        draw: &Draw<'_>,
        stages: &[vk::PipelineShaderStageCreateInfo<'_>],
        pass: vk::RenderPass,
        resources: &Resources<'_>,
    ) -> Result<vk::Pipeline> {
        let vertex_input = VertexInputInfo::new(draw.vertex_layout);
        let vertex_input = vertex_input.create_info();
        let (topology, control_points) = match draw.primitives {
            Primitives::Triangles | Primitives::Meshes(_) => (vk::PrimitiveTopology::TRIANGLE_LIST, 1),
            Primitives::Points => (vk::PrimitiveTopology::POINT_LIST, 1),
            Primitives::Patches(control_points) => (vk::PrimitiveTopology::PATCH_LIST, control_points),
        };
        let assembly = vk::PipelineInputAssemblyStateCreateInfo::default().topology(topology);
        let tessellation = vk::PipelineTessellationStateCreateInfo::default().patch_control_points(control_points);
        let (scissors, vk::Extent2D { width, height }) = ([draw.area()], draw.area().extent);
        let viewports = [vk::Viewport::default().width(width as f32).height(height as f32).max_depth(1.0)];
        let viewport = vk::PipelineViewportStateCreateInfo::default().viewports(&viewports).scissors(&scissors);
        let rasterization = vk::PipelineRasterizationStateCreateInfo::default().line_width(1.0);
        let samples = vk::SampleCountFlags::from_raw(draw.colors[0].shape.samples);
        let multisample = vk::PipelineMultisampleStateCreateInfo::default().rasterization_samples(samples);
        let depth = vk::PipelineDepthStencilStateCreateInfo::default().depth_compare_op(vk::CompareOp::LESS);
        let replace = vk::StencilOpState::default().compare_op(vk::CompareOp::ALWAYS).pass_op(vk::StencilOp::REPLACE);
        let replace = replace.write_mask(0xff);
        let depth = depth.depth_test_enable(true).depth_write_enable(true);
        let depth = depth.stencil_test_enable(true).front(replace).back(replace);
        let opaque = vk::PipelineColorBlendAttachmentState::default().color_write_mask(vk::ColorComponentFlags::RGBA);
        let blends = vec![opaque; draw.colors.len()];
        let blend = vk::PipelineColorBlendStateCreateInfo::default().attachments(&blends);
        let info = vk::GraphicsPipelineCreateInfo::default()
            .stages(stages)
            .vertex_input_state(&vertex_input)
            .input_assembly_state(&assembly)
            .tessellation_state(&tessellation)
            .viewport_state(&viewport)
            .rasterization_state(&rasterization)
            .multisample_state(&multisample)
            .depth_stencil_state(&depth)
            .color_blend_state(&blend)
            .layout(resources.layout)
            .render_pass(pass);
        // SAFETY: the validation layer checks the shaders against each other and against the state.
        self.own_pipeline(unsafe { self.device.create_graphics_pipelines(vk::PipelineCache::null(), &[info], None) })
    }
}
