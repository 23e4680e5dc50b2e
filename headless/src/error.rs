//! What can go wrong.

use std::path::PathBuf;
use std::{fmt, io};

use ash::vk;

/// A result whose failure is an [`Error`].
pub type Result<T> = std::result::Result<T, Error>;

/// Why something did not run.
pub enum Error {
    /// There is no Vulkan here, for this reason.
    NoDriver(String),
    /// The device lacks this extension.
    Unsupported(String),
    /// The validation layer said this.
    Validation(Vec<String>),
    /// A call failed.
    Vulkan(vk::Result),
    /// This picture could not be written.
    Save(PathBuf, io::Error),
}

impl From<vk::Result> for Error {
    fn from(result: vk::Result) -> Self {
        crate::instance::complaints().err().unwrap_or(Self::Vulkan(result))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoDriver(reason) => write!(
                f,
                "no Vulkan 1.3 driver was found ({reason}). Install your GPU's driver, or run `scripts/oracles` to get \
                 Mesa's lavapipe, which needs no GPU (on Debian and Ubuntu: libvulkan1 and mesa-vulkan-drivers)"
            ),
            Self::Unsupported(extension) => write!(f, "the Vulkan device lacks {extension}"),
            Self::Validation(messages) => write!(f, "the validation layer says:\n{}", messages.join("\n")),
            Self::Vulkan(result) => write!(f, "a Vulkan call failed with {result:?}"),
            Self::Save(path, error) => write!(f, "cannot write {}: {error}", path.display()),
        }
    }
}

/// The same as `Display`, since this is what `main` and `unwrap` print.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}
