//! Images and samplers. An image stays in the general layout, so it is fit for every use at any time.

use std::marker::PhantomData;

use ash::vk;

use crate::{Buffer, Job, Result};

/// The kind, format and size of an image.
#[derive(Clone, Copy, Debug)]
pub struct Shape {
    /// How shaders see it.
    pub kind: vk::ImageViewType,
    /// 8-bit RGBA, 32-bit depth, 8-bit stencil, or a format of 32-bit or 64-bit channels.
    pub format: vk::Format,
    /// The width, height and depth of its first level.
    pub size: [u32; 3],
    /// Six for each cube.
    pub layers: u32,
    /// The number of mip levels.
    pub levels: u32,
    /// The number of samples in each texel.
    pub samples: u32,
}

impl Shape {
    /// A plain 2D image.
    pub const fn flat(format: vk::Format, width: u32, height: u32) -> Self {
        Self { kind: vk::ImageViewType::TYPE_2D, format, size: [width, height, 1], layers: 1, levels: 1, samples: 1 }
    }

    /// The width, height and depth of a level.
    pub fn level_size(self, level: u32) -> [u32; 3] {
        self.size.map(|extent| (extent >> level).max(1))
    }

    fn level_bytes(self, level: u32) -> usize {
        use vk::Format as F;
        let texel = match self.format {
            F::R32G32B32A32_SFLOAT | F::R32G32B32A32_SINT | F::R32G32B32A32_UINT => 16,
            F::R32G32_SFLOAT | F::R32G32_SINT | F::R32G32_UINT | F::R64_SINT | F::R64_UINT => 8,
            F::S8_UINT => 1,
            _ => 4,
        };
        texel * (self.level_size(level).iter().product::<u32>() * self.layers) as usize
    }

    fn bytes(self) -> usize {
        (0..self.levels).map(|level| self.level_bytes(level)).sum()
    }

    fn is_depth(self) -> bool {
        self.format == vk::Format::D32_SFLOAT
    }

    fn whole(self) -> vk::ImageSubresourceRange {
        let aspect = match self.format {
            _ if self.is_depth() => vk::ImageAspectFlags::DEPTH,
            vk::Format::S8_UINT => vk::ImageAspectFlags::STENCIL,
            _ => vk::ImageAspectFlags::COLOR,
        };
        vk::ImageSubresourceRange::default().aspect_mask(aspect).level_count(self.levels).layer_count(self.layers)
    }

    /// Where each level lies in a buffer.
    fn regions(self) -> Vec<vk::BufferImageCopy> {
        let layers = vk::ImageSubresourceLayers::default().aspect_mask(self.whole().aspect_mask);
        let region = |level| {
            let [width, height, depth] = self.level_size(level);
            vk::BufferImageCopy::default()
                .buffer_offset(Self { levels: level, ..self }.bytes() as u64)
                .image_subresource(layers.layer_count(self.layers).mip_level(level))
                .image_extent(vk::Extent3D { width, height, depth })
        };
        (0..self.levels).map(region).collect()
    }
}

/// An image with a view of all of it.
#[derive(Clone, Copy)]
pub struct Image<'job> {
    raw: vk::Image,
    pub(crate) view: vk::ImageView,
    pub(crate) shape: Shape,
    job: PhantomData<&'job ()>,
}

/// A sampler.
#[derive(Clone, Copy)]
pub struct Sampler<'job>(vk::Sampler, PhantomData<&'job ()>);

impl Sampler<'_> {
    /// The handle, for a layout with immutable samplers.
    pub fn raw(self) -> vk::Sampler {
        self.0
    }
}

impl Job<'_> {
    /// An image with these texels: level after level, and in each, layer after layer.
    ///
    /// # Panics
    ///
    /// If there are too few or too many.
    pub fn image(&self, shape: Shape, texels: &[u8]) -> Result<Image<'_>> {
        assert_eq!(texels.len(), shape.bytes(), "the bytes of {shape:?}");
        let (image, source) = (self.undefined_image(shape)?, self.buffer(texels)?);
        // SAFETY: the buffer is recording, and the source has just the size of the regions.
        self.submit(|commands| unsafe {
            self.device.cmd_copy_buffer_to_image(commands, source.raw, image.raw, GENERAL, &shape.regions());
        })?;
        Ok(image)
    }

    /// An image filled with a colour, or with the depth that the colour's first channel gives.
    pub fn cleared_image(&self, shape: Shape, color: [f32; 4]) -> Result<Image<'_>> {
        let (image, whole) = (self.undefined_image(shape)?, [shape.whole()]);
        // SAFETY: the buffer is recording.
        self.submit(|commands| unsafe {
            if shape.is_depth() {
                let depth = vk::ClearDepthStencilValue::default().depth(color[0]);
                self.device.cmd_clear_depth_stencil_image(commands, image.raw, GENERAL, &depth, &whole);
            } else {
                let color = vk::ClearColorValue { float32: color };
                self.device.cmd_clear_color_image(commands, image.raw, GENERAL, &color, &whole);
            }
        })?;
        Ok(image)
    }

    /// The texels of an image, in the order in which [`image`](Self::image) takes them.
    pub fn read_image(&self, image: Image<'_>) -> Result<Vec<u8>> {
        let copy: Buffer<'_> = self.buffer(&vec![0; image.shape.bytes()])?;
        // SAFETY: the buffer is recording, and the copy has just the size of the regions.
        self.submit(|commands| unsafe {
            self.device.cmd_copy_image_to_buffer(commands, image.raw, GENERAL, copy.raw, &image.shape.regions());
        })?;
        Ok(copy.read())
    }

    /// An image with the mean of the samples in each texel of a plain 2D one.
    pub fn resolve(&self, image: Image<'_>) -> Result<Image<'_>> {
        let (resolved, whole) = (self.undefined_image(Shape { samples: 1, ..image.shape })?, image.shape.regions()[0]);
        let (layers, extent) = (whole.image_subresource, whole.image_extent);
        let regions = [vk::ImageResolve::default().src_subresource(layers).dst_subresource(layers).extent(extent)];
        // SAFETY: the buffer is recording, and the images have one size.
        self.submit(|commands| unsafe {
            self.device.cmd_resolve_image(commands, image.raw, GENERAL, resolved.raw, GENERAL, &regions);
        })?;
        Ok(resolved)
    }

    /// A sampler that repeats the image. With a comparison, it is one for depths.
    pub fn sampler(&self, filter: vk::Filter, comparison: Option<vk::CompareOp>) -> Result<Sampler<'_>> {
        let info = vk::SamplerCreateInfo::default()
            .mag_filter(filter)
            .min_filter(filter)
            .mipmap_mode(vk::SamplerMipmapMode::from_raw(filter.as_raw()))
            .max_lod(vk::LOD_CLAMP_NONE)
            .compare_enable(comparison.is_some())
            .compare_op(comparison.unwrap_or_default());
        // SAFETY: it refers to no other object.
        let raw = unsafe { self.device.create_sampler(&info, None) }?;
        Ok(Sampler(self.own(raw, ash::Device::destroy_sampler), PhantomData))
    }

    fn undefined_image(&self, shape: Shape) -> Result<Image<'_>> {
        use vk::{ImageCreateFlags as Flags, ImageType as Type, ImageViewType as View};
        let (image_type, flags) = match shape.kind {
            View::TYPE_1D | View::TYPE_1D_ARRAY => (Type::TYPE_1D, Flags::empty()),
            View::TYPE_3D => (Type::TYPE_3D, Flags::empty()),
            View::CUBE | View::CUBE_ARRAY => (Type::TYPE_2D, Flags::CUBE_COMPATIBLE),
            _ => (Type::TYPE_2D, Flags::empty()),
        };
        let [width, height, depth] = shape.size;
        let info = vk::ImageCreateInfo::default()
            .flags(flags)
            .image_type(image_type)
            .format(shape.format)
            .extent(vk::Extent3D { width, height, depth })
            .mip_levels(shape.levels)
            .array_layers(shape.layers)
            .samples(vk::SampleCountFlags::from_raw(shape.samples))
            .usage(self.every_image_usage(shape));
        // SAFETY: the memory is new and as large as the image needs.
        let image = unsafe {
            let raw = self.own(self.device.create_image(&info, None)?, ash::Device::destroy_image);
            let memory = self.allocate(self.device.get_image_memory_requirements(raw), Default::default())?;
            self.device.bind_image_memory(raw, memory, 0)?;
            let view = vk::ImageViewCreateInfo::default().image(raw).view_type(shape.kind).format(shape.format);
            let view = self.device.create_image_view(&view.subresource_range(shape.whole()), None)?;
            Image { raw, view: self.own(view, ash::Device::destroy_image_view), shape, job: PhantomData }
        };
        let barriers = [vk::ImageMemoryBarrier2::default()
            .dst_stage_mask(vk::PipelineStageFlags2::ALL_COMMANDS)
            .new_layout(GENERAL)
            .image(image.raw)
            .subresource_range(shape.whole())];
        let transition = vk::DependencyInfo::default().image_memory_barriers(&barriers);
        // SAFETY: the buffer is recording.
        self.submit(|commands| unsafe { self.device.cmd_pipeline_barrier2(commands, &transition) })?;
        Ok(image)
    }

    fn every_image_usage(&self, Shape { format, samples, .. }: Shape) -> vk::ImageUsageFlags {
        use vk::{FormatFeatureFlags as Feature, ImageUsageFlags as Usage};
        // SAFETY: the physical device is the instance's.
        let offered = unsafe { self.gpu.instance.raw.get_physical_device_format_properties(self.gpu.physical, format) };
        // SAFETY: as above.
        let limits = unsafe { self.gpu.instance.raw.get_physical_device_properties(self.gpu.physical) }.limits;
        let can_store = limits.storage_image_sample_counts.contains(vk::SampleCountFlags::from_raw(samples));
        let uses = [
            (Feature::SAMPLED_IMAGE, Usage::SAMPLED),
            (Feature::STORAGE_IMAGE, if can_store { Usage::STORAGE } else { Usage::empty() }),
            (Feature::COLOR_ATTACHMENT, Usage::COLOR_ATTACHMENT | Usage::INPUT_ATTACHMENT),
            (Feature::DEPTH_STENCIL_ATTACHMENT, Usage::DEPTH_STENCIL_ATTACHMENT),
        ];
        let uses = uses.into_iter().filter(|&(feature, _)| offered.optimal_tiling_features.contains(feature));
        uses.fold(Usage::TRANSFER_SRC | Usage::TRANSFER_DST, |all, (_, usage)| all | usage)
    }
}

pub(crate) const GENERAL: vk::ImageLayout = vk::ImageLayout::GENERAL;
