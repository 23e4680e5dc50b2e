//! The API and the SPIR-V version that a module is made for.

/// The API that will load the module.
///
/// ```
/// use shader_core::{SpirvVersion, Target};
///
/// assert_eq!(Target::from_name("vulkan1.2"), Some(Target::Vulkan1_2));
/// assert_eq!(Target::Vulkan1_2.spirv(), SpirvVersion::V1_5);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Target {
    /// `vulkan1.0`, with SPIR-V 1.0
    Vulkan1_0,
    /// `vulkan1.1`, with SPIR-V 1.3
    #[default]
    Vulkan1_1,
    /// `vulkan1.2`, with SPIR-V 1.5
    Vulkan1_2,
    /// `vulkan1.3`, with SPIR-V 1.6
    Vulkan1_3,
    /// `vulkan1.4`, with SPIR-V 1.6
    Vulkan1_4,
    /// `opengl4.5`, with SPIR-V 1.0
    OpenGl4_5,
}

const TARGETS: [(Target, &str, SpirvVersion); 6] = [
    (Target::Vulkan1_0, "vulkan1.0", SpirvVersion::V1_0),
    (Target::Vulkan1_1, "vulkan1.1", SpirvVersion::V1_3),
    (Target::Vulkan1_2, "vulkan1.2", SpirvVersion::V1_5),
    (Target::Vulkan1_3, "vulkan1.3", SpirvVersion::V1_6),
    (Target::Vulkan1_4, "vulkan1.4", SpirvVersion::V1_6),
    (Target::OpenGl4_5, "opengl4.5", SpirvVersion::V1_0),
];

impl Target {
    /// Every target, oldest Vulkan first.
    pub fn all() -> impl Iterator<Item = Self> {
        TARGETS.iter().map(|row| row.0)
    }

    /// The name in options, such as `vulkan1.3`.
    pub fn name(self) -> &'static str {
        TARGETS[self as usize].1
    }

    /// The target with this [name](Self::name).
    pub fn from_name(name: &str) -> Option<Self> {
        Self::all().find(|target| target.name() == name)
    }

    /// The newest SPIR-V that every driver of this API takes.
    pub fn spirv(self) -> SpirvVersion {
        TARGETS[self as usize].2
    }

    pub(crate) fn is_vulkan(self) -> bool {
        self != Self::OpenGl4_5
    }

    /// The oldest Vulkan whose own SPIR-V is at least `version`.
    pub(crate) fn oldest_with(version: SpirvVersion) -> Self {
        Self::all().find(|target| target.spirv() >= version).unwrap_or(Self::Vulkan1_4)
    }
}

/// A version of SPIR-V.
///
/// ```
/// use shader_core::SpirvVersion;
///
/// assert_eq!(SpirvVersion::from_name("1.4"), Some(SpirvVersion::V1_4));
/// assert!(SpirvVersion::V1_4 < SpirvVersion::V1_5);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the names say it all")]
pub enum SpirvVersion {
    V1_0,
    V1_1,
    V1_2,
    V1_3,
    V1_4,
    V1_5,
    V1_6,
}

impl SpirvVersion {
    /// Every version, oldest first.
    pub fn all() -> impl Iterator<Item = Self> {
        [Self::V1_0, Self::V1_1, Self::V1_2, Self::V1_3, Self::V1_4, Self::V1_5, Self::V1_6].into_iter()
    }

    /// The name in options, such as `1.5`.
    pub fn name(self) -> &'static str {
        ["1.0", "1.1", "1.2", "1.3", "1.4", "1.5", "1.6"][self as usize]
    }

    /// The version with this [name](Self::name).
    pub fn from_name(name: &str) -> Option<Self> {
        Self::all().find(|version| version.name() == name)
    }
}
