//! The inputs and outputs of a pipeline, and the buffers that feed its vertices.

use crate::Format;

/// An input of a pipeline's first stage or an output of its last: `scene::inputs::IN_UV`.
///
/// ```
/// # shader_embed::shader! { mod scene { vert: "examples/shaders/scene.vert", frag: "examples/shaders/scene.frag" } }
/// // layout(location = 1) in vec2 inUv;
/// let uv = scene::inputs::IN_UV;
/// assert_eq!((uv.location, uv.format), (1, shader_embed::Format::R32G32_SFLOAT));
/// assert_eq!(scene::outputs::OUT_COLOR.location, 0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Varying {
    /// Its name in the shader.
    pub name: &'static str,
    /// Its first location.
    pub location: u32,
    /// How many locations it takes: more than one for a matrix, an array, a `dvec3` or a `dvec4`.
    pub locations: u32,
    /// Its first component in each location.
    pub component: u32,
    /// Which of the two blend sources a fragment output is.
    pub index: u32,
    /// The format of it, or of one of its columns or elements. `vertex_formats` sets that of a vertex input.
    pub format: Format,
}

impl Varying {
    #[doc(hidden)]
    #[must_use]
    pub const fn new(
        name: &'static str,
        location: u32,
        locations: u32,
        component: u32,
        index: u32,
        format: Format,
    ) -> Self {
        Self { name, location, locations, component, index, format }
    }
}

/// Where one location's data lies in a vertex struct: a `VkVertexInputAttributeDescription`.
///
/// ```
/// # shader_embed::shader! { mod scene { vert: "examples/shaders/scene.vert", frag: "examples/shaders/scene.frag" } }
/// let uv = scene::Vertex::ATTRIBUTES[1];
/// assert_eq!(uv.location, 1);
/// assert_eq!(uv.offset as usize, std::mem::offset_of!(scene::Vertex, in_uv));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct VertexAttribute {
    /// The location in the shader.
    pub location: u32,
    /// The number of the vertex buffer.
    pub binding: u32,
    /// The format in memory.
    pub format: Format,
    /// The distance in bytes from the start of the struct.
    pub offset: u32,
}

impl VertexAttribute {
    #[doc(hidden)]
    #[must_use]
    pub const fn new(location: u32, binding: u32, format: Format, offset: u32) -> Self {
        Self { location, binding, format, offset }
    }
}

/// A vertex buffer: a `VkVertexInputBindingDescription` with its attributes.
///
/// ```
/// # shader_embed::shader! { mod scene { vert: "examples/shaders/scene.vert", frag: "examples/shaders/scene.frag" } }
/// let buffer = scene::Vertex::BUFFER;
/// assert_eq!((buffer.binding, buffer.stride, buffer.attributes.len()), (0, 20, 2));
/// assert_eq!(scene::VERTEX_BUFFERS, [buffer]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct VertexBuffer {
    /// Its number, for `vkCmdBindVertexBuffers`.
    pub binding: u32,
    /// The size of its struct.
    pub stride: u32,
    /// What each struct in it is for.
    pub rate: InputRate,
    /// Its attributes, in the order of their locations.
    pub attributes: &'static [VertexAttribute],
}

impl VertexBuffer {
    #[doc(hidden)]
    #[must_use]
    pub const fn new(binding: u32, stride: u32, rate: InputRate, attributes: &'static [VertexAttribute]) -> Self {
        Self { binding, stride, rate, attributes }
    }
}

/// What each element of a vertex buffer is for. Its value is the `VkVertexInputRate`.
///
/// ```
/// use shader_embed::InputRate;
///
/// shader_embed::shader! {
///     mod scene {
///         vert: "examples/shaders/scene.vert",
///         vertex_formats: { inUv: instance },
///     }
/// }
///
/// assert_eq!(scene::Vertex::BUFFER.rate, InputRate::Vertex);
/// assert_eq!(scene::Instance::BUFFER.rate, InputRate::Instance);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(i32)]
#[non_exhaustive]
pub enum InputRate {
    /// One vertex.
    Vertex = 0,
    /// One instance.
    Instance = 1,
}

impl InputRate {
    /// The `VkVertexInputRate`.
    #[must_use]
    pub const fn as_raw(self) -> i32 {
        self as i32
    }
}
