//! Pipeline stages, alone and in sets.

use crate::flags::flags;

macro_rules! stages {
    ($($(#[$doc:meta])* $variant:ident $flag:ident = $bit:literal,)*) => {
        /// A programmable stage of a pipeline. Its value is the `VkShaderStageFlagBits`.
        ///
        /// ```
        /// assert_eq!(shader_embed::Stage::Fragment.as_raw(), 0x10);
        /// ```
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[repr(u32)]
        #[non_exhaustive]
        pub enum Stage {
            $($(#[$doc])* $variant = $bit,)*
        }

        flags! {
            /// A set of stages, with the bits of `VkShaderStageFlags`.
            ///
            /// ```
            /// use shader_embed::{Stage, Stages};
            ///
            /// let stages = Stages::VERTEX | Stages::FRAGMENT;
            /// assert!(stages.contains(Stage::Vertex));
            /// assert_eq!(stages.as_raw(), 0x11);
            /// ```
            Stages {
                /// Every stage, those of future extensions included.
                ALL = 0x7fff_ffff,
                /// The five stages from vertex to fragment, without task and mesh.
                ALL_GRAPHICS = 0x1f,
                $($(#[$doc])* $flag = $bit,)*
            }
        }
    };
}

stages! {
    /// `vert`
    Vertex VERTEX = 0x1,
    /// `tesc`, HLSL's hull shader
    TessControl TESS_CONTROL = 0x2,
    /// `tese`, HLSL's domain shader
    TessEvaluation TESS_EVALUATION = 0x4,
    /// `geom`
    Geometry GEOMETRY = 0x8,
    /// `frag`, HLSL's pixel shader
    Fragment FRAGMENT = 0x10,
    /// `comp`
    Compute COMPUTE = 0x20,
    /// `task`, HLSL's amplification shader
    Task TASK = 0x40,
    /// `mesh`
    Mesh MESH = 0x80,
    /// `rgen`
    RayGeneration RAY_GENERATION = 0x100,
    /// `rahit`
    AnyHit ANY_HIT = 0x200,
    /// `rchit`
    ClosestHit CLOSEST_HIT = 0x400,
    /// `rmiss`
    Miss MISS = 0x800,
    /// `rint`
    Intersection INTERSECTION = 0x1000,
    /// `rcall`
    Callable CALLABLE = 0x2000,
}

impl Stage {
    /// The `VkShaderStageFlagBits`.
    #[must_use]
    pub const fn as_raw(self) -> u32 {
        self as u32
    }
}

impl From<Stage> for Stages {
    fn from(stage: Stage) -> Self {
        Self::from_raw(stage.as_raw())
    }
}
