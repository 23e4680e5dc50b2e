//! GLSL's versions and extensions, and the features that each brings.

/// A version of GLSL or GLSL ES.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Version {
    pub(crate) number: u16,
    pub(crate) es: bool,
}

impl Version {
    /// What a shader without `#version` is taken for.
    pub(crate) const DEFAULT: Self = Self { number: 460, es: false };
}

/// Whether `name` is an extension that `version` can enable, and so a macro defined as 1.
pub(crate) fn is_extension(_name: &str, _version: Version) -> bool {
    todo!()
}
