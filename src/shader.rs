//! An embedded SPIR-V module.

use core::ffi::CStr;

use crate::Stage;

/// An embedded SPIR-V module and one of its entry points, such as `scene::VERT`.
///
/// ```
/// # shader_embed::shader! { mod scene { vert: "examples/shaders/scene.vert", frag: "examples/shaders/scene.frag" } }
/// use shader_embed::{Shader, Stage};
///
/// const VERT: Shader = scene::VERT;
/// assert_eq!(VERT.words()[0], 0x0723_0203);
/// assert_eq!(VERT.bytes().len(), VERT.words().len() * 4);
/// assert_eq!((VERT.stage(), VERT.entry()), (Stage::Vertex, c"main"));
/// assert_eq!(VERT.capabilities(), ["Shader"]);
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Shader {
    stage: Stage,
    entry: &'static CStr,
    words: &'static [u32],
    capabilities: &'static [&'static str],
    extensions: &'static [&'static str],
    spec_entries: &'static [SpecEntry],
}

impl Shader {
    #[doc(hidden)]
    #[must_use]
    pub const fn new(
        stage: Stage,
        entry: &'static CStr,
        words: &'static [u32],
        capabilities: &'static [&'static str],
        extensions: &'static [&'static str],
        spec_entries: &'static [SpecEntry],
    ) -> Self {
        Self { stage, entry, words, capabilities, extensions, spec_entries }
    }

    /// The SPIR-V, for `vkCreateShaderModule`.
    #[must_use]
    pub const fn words(&self) -> &'static [u32] {
        self.words
    }

    /// The SPIR-V in the byte order of this machine, aligned to four bytes.
    #[must_use]
    pub const fn bytes(&self) -> &'static [u8] {
        bytemuck::must_cast_slice(self.words)
    }

    /// The stage of the entry point.
    #[must_use]
    pub const fn stage(&self) -> Stage {
        self.stage
    }

    /// The name of the entry point.
    #[must_use]
    pub const fn entry(&self) -> &'static CStr {
        self.entry
    }

    /// The SPIR-V capabilities that the module declares, such as `Int64`. Empty in words-only mode.
    #[must_use]
    pub const fn capabilities(&self) -> &'static [&'static str] {
        self.capabilities
    }

    /// The SPIR-V extensions that the module declares, such as `SPV_KHR_ray_query`. Empty in words-only mode.
    #[must_use]
    pub const fn extensions(&self) -> &'static [&'static str] {
        self.extensions
    }

    /// Where this shader's specialization constants lie in the `SpecConstants` of its pipeline.
    #[must_use]
    pub const fn spec_entries(&self) -> &'static [SpecEntry] {
        self.spec_entries
    }
}

impl core::fmt::Debug for Shader {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Shader")
            .field("stage", &self.stage)
            .field("entry", &self.entry)
            .field("words", &format_args!("[_; {}]", self.words.len()))
            .finish_non_exhaustive()
    }
}

/// Where a specialization constant lies in a `SpecConstants`: a `VkSpecializationMapEntry`.
///
/// ```
/// # shader_embed::shader! { mod scene { vert: "examples/shaders/scene.vert", frag: "examples/shaders/scene.frag" } }
/// // layout(constant_id = 3) const int SAMPLES = 4;
/// let entry = scene::SpecConstants::ENTRIES[0];
/// assert_eq!((entry.id, entry.offset, entry.size), (3, 0, 4));
/// assert_eq!(scene::FRAG.spec_entries(), [entry]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(C)]
#[non_exhaustive]
pub struct SpecEntry {
    /// The `constant_id`.
    pub id: u32,
    /// The offset of its field, in bytes.
    pub offset: u32,
    /// The size of its field, in bytes.
    pub size: usize,
}

impl SpecEntry {
    #[doc(hidden)]
    #[must_use]
    pub const fn new(id: u32, offset: u32, size: usize) -> Self {
        Self { id, offset, size }
    }
}
