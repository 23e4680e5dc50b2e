//! Descriptor sets and push-constant ranges.

use crate::Stages;
use crate::flags::flags;

/// What a pipeline layout must hold, merged over the stages: `scene::LAYOUT`.
///
/// ```
/// # shader_embed::shader! { mod scene { vert: "examples/shaders/scene.vert", frag: "examples/shaders/scene.frag" } }
/// let names: Vec<_> = scene::LAYOUT.bindings().map(|binding| binding.name).collect();
/// assert_eq!(names, ["camera", "albedo"]);
/// assert_eq!(scene::LAYOUT.set_count(), 2);
/// assert_eq!(scene::LAYOUT.push_ranges.len(), 1);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Layout {
    /// The sets that have bindings, in ascending order. Their numbers may have gaps.
    pub sets: &'static [SetLayout],
    /// The push-constant ranges, in ascending order. No two share a byte or a stage.
    pub push_ranges: &'static [PushRange],
}

impl Layout {
    #[doc(hidden)]
    #[must_use]
    pub const fn new(sets: &'static [SetLayout], push_ranges: &'static [PushRange]) -> Self {
        Self { sets, push_ranges }
    }

    /// The set with this number, which is empty if no shader declares anything in it.
    #[must_use]
    pub const fn set(&self, set: u32) -> SetLayout {
        let mut rest = self.sets;
        while let [first, others @ ..] = rest {
            if first.set == set {
                return *first;
            }
            rest = others;
        }
        SetLayout::new(set, &[], false)
    }

    /// How many set layouts the pipeline layout takes, the empty ones in gaps included.
    #[must_use]
    pub const fn set_count(&self) -> u32 {
        match self.sets.last() {
            Some(last) => last.set.saturating_add(1),
            None => 0,
        }
    }

    /// The bindings of all sets, in ascending order.
    pub fn bindings(&self) -> impl Iterator<Item = &'static Binding> + use<> {
        self.sets.iter().flat_map(|set| set.bindings)
    }
}

/// One descriptor set of a [`Layout`].
///
/// ```
/// # shader_embed::shader! { mod scene { vert: "examples/shaders/scene.vert", frag: "examples/shaders/scene.frag" } }
/// let set = scene::LAYOUT.set(0);
/// assert_eq!(set.binding(1), Some(scene::bindings::CAMERA));
/// assert_eq!(set.binding(0), None);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct SetLayout {
    /// Its number.
    pub set: u32,
    /// Its bindings in ascending order, each number once.
    pub bindings: &'static [Binding],
    /// Whether the `bindings` option makes it a set of push descriptors.
    pub push_descriptor: bool,
}

impl SetLayout {
    #[doc(hidden)]
    #[must_use]
    pub const fn new(set: u32, bindings: &'static [Binding], push_descriptor: bool) -> Self {
        Self { set, bindings, push_descriptor }
    }

    /// The binding with this number.
    #[must_use]
    pub const fn binding(&self, binding: u32) -> Option<Binding> {
        let mut rest = self.bindings;
        while let [first, others @ ..] = rest {
            if first.binding == binding {
                return Some(*first);
            }
            rest = others;
        }
        None
    }
}

/// A descriptor, or an array of them: `scene::bindings::CAMERA`.
///
/// ```
/// # shader_embed::shader! { mod scene { vert: "examples/shaders/scene.vert", frag: "examples/shaders/scene.frag" } }
/// use shader_embed::{DescriptorKind, Stages};
///
/// // layout(set = 0, binding = 1) uniform Camera { … } camera;
/// let camera = scene::bindings::CAMERA;
/// assert_eq!((camera.set, camera.binding, camera.count), (0, 1, 1));
/// assert_eq!(camera.kind, DescriptorKind::UniformBuffer);
/// assert_eq!(camera.stages, Stages::VERTEX | Stages::FRAGMENT);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Binding {
    /// Its name in the shader.
    pub name: &'static str,
    /// The number of its descriptor set.
    pub set: u32,
    /// Its number in that set.
    pub binding: u32,
    /// The type of descriptor.
    pub kind: DescriptorKind,
    /// The types that a [mutable](DescriptorKind::Mutable) descriptor takes. It is empty for any other.
    pub mutable_kinds: &'static [DescriptorKind],
    /// How many descriptors. For an unbounded array it is 0 unless the `bindings` option gives a count.
    pub count: u32,
    /// Whether the shader declares an array without a length.
    pub unbounded: bool,
    /// The stages that declare something at this number, and those that the `bindings` option adds.
    pub stages: Stages,
    /// The flags that the `bindings` option gives.
    pub flags: BindingFlags,
}

impl Binding {
    #[doc(hidden)]
    #[must_use]
    pub const fn new(
        name: &'static str,
        (set, binding): (u32, u32),
        kind: DescriptorKind,
        (count, unbounded): (u32, bool),
        stages: u32,
        flags: u32,
    ) -> Self {
        Self {
            name,
            set,
            binding,
            kind,
            mutable_kinds: &[],
            count,
            unbounded,
            stages: Stages::from_raw(stages),
            flags: BindingFlags(flags),
        }
    }

    #[doc(hidden)]
    #[must_use]
    pub const fn mutable(self, mutable_kinds: &'static [DescriptorKind]) -> Self {
        Self { kind: DescriptorKind::Mutable, mutable_kinds, ..self }
    }
}

/// A type of descriptor. Its value is the `VkDescriptorType`.
///
/// ```
/// assert_eq!(shader_embed::DescriptorKind::UniformBuffer.as_raw(), 6);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(i32)]
#[non_exhaustive]
#[allow(missing_docs, reason = "Vulkan defines them")]
pub enum DescriptorKind {
    Sampler = 0,
    CombinedImageSampler = 1,
    SampledImage = 2,
    StorageImage = 3,
    UniformTexelBuffer = 4,
    StorageTexelBuffer = 5,
    UniformBuffer = 6,
    StorageBuffer = 7,
    UniformBufferDynamic = 8,
    StorageBufferDynamic = 9,
    InputAttachment = 10,
    AccelerationStructure = 1_000_150_000,
    /// In a [`Layout`], where resources of several types are in use at one binding. Each of their own constants has the
    /// type to write. It needs `VK_EXT_mutable_descriptor_type`.
    Mutable = 1_000_351_000,
}

impl DescriptorKind {
    /// The `VkDescriptorType`.
    #[must_use]
    pub const fn as_raw(self) -> i32 {
        self as i32
    }
}

flags! {
    /// The bits of `VkDescriptorBindingFlags`, which the `bindings` option sets.
    ///
    /// ```
    /// shader_embed::shader! {
    ///     mod scene {
    ///         frag: "examples/shaders/scene.frag",
    ///         bindings: { albedo: { partially_bound } },
    ///     }
    /// }
    ///
    /// assert_eq!(scene::bindings::ALBEDO.flags, shader_embed::BindingFlags::PARTIALLY_BOUND);
    /// ```
    BindingFlags {
        /// `update_after_bind`
        UPDATE_AFTER_BIND = 0x1,
        /// `update_unused_while_pending`
        UPDATE_UNUSED_WHILE_PENDING = 0x2,
        /// `partially_bound`
        PARTIALLY_BOUND = 0x4,
        /// `variable_count`
        VARIABLE_COUNT = 0x8,
    }
}

/// Some bytes of push constants and the stages that see them: a `VkPushConstantRange`.
///
/// ```
/// # shader_embed::shader! { mod scene { vert: "examples/shaders/scene.vert", frag: "examples/shaders/scene.frag" } }
/// // layout(push_constant) uniform Push { layout(offset = 16) vec4 tint; } push;
/// let range = scene::push_constants::PUSH;
/// assert_eq!((range.stages, range.offset, range.size), (shader_embed::Stages::FRAGMENT, 16, 16));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct PushRange {
    /// The stages to name in the pipeline layout and in `vkCmdPushConstants`.
    pub stages: Stages,
    /// The first byte, a multiple of four.
    pub offset: u32,
    /// How many bytes, a multiple of four.
    pub size: u32,
}

impl PushRange {
    #[doc(hidden)]
    #[must_use]
    pub const fn new(stages: u32, offset: u32, size: u32) -> Self {
        Self { stages: Stages::from_raw(stages), offset, size }
    }
}
