//! Hot reload: recompiling a module's shaders while the program runs.
//!
//! A module with `reload: true` has a function `watch`, which gives a [`Watcher`]. The same code builds without the
//! feature `reload`. Then nothing ever changes, and neither the compiler nor any path is in the binary.
//!
//! ```
//! shader_embed::shader! {
//!     mod scene {
//!         vert: "examples/shaders/scene.vert",
//!         frag: "examples/shaders/scene.frag",
//!         reload: true,
//!     }
//! }
//! # fn create_pipeline(_: &[u32], _: &[u32]) {}
//!
//! let mut watcher = scene::watch();
//! // Once a frame:
//! match watcher.poll() {
//!     Some(Ok([vert, frag])) => create_pipeline(vert.words(), frag.words()),
//!     Some(Err(refusal)) => eprintln!("{refusal}"),
//!     None => {}
//! }
//! ```

#[cfg(feature = "reload")]
mod follower;
#[cfg(not(feature = "reload"))]
#[path = "disabled.rs"]
mod follower;
#[cfg(feature = "reload")]
mod stamps;

use core::fmt;

#[doc(hidden)]
pub use self::follower::Recipe;
use self::follower::{Follower, Text};
use crate::Shader;

/// Follows the files of a module with `N` shaders. It starts no thread: all its work is done in [`poll`](Self::poll).
pub struct Watcher<const N: usize> {
    shaders: [Shader; N],
    follower: Follower,
}

impl<const N: usize> Watcher<N> {
    #[doc(hidden)]
    #[must_use]
    pub fn new(shaders: [Shader; N], recipe: Recipe) -> Self {
        Self { shaders, follower: Follower::new(recipe) }
    }

    /// Looks for the files under `folder`, in place of the one that held the crate's `Cargo.toml` when it was built.
    ///
    /// This is for a program that runs on another machine, beside a copy of its shaders.
    ///
    /// ```
    /// # shader_embed::shader! { mod scene { vert: "examples/shaders/scene.vert", reload: true } }
    /// let watcher = scene::watch().in_folder("/opt/game/assets");
    /// assert_eq!(watcher.shaders(), [scene::VERT]);
    /// ```
    #[must_use]
    pub fn in_folder(mut self, folder: &str) -> Self {
        self.follower.move_to(folder);
        self
    }

    /// Recompiles the shaders if one of their files has changed, and otherwise only looks at the files' times.
    ///
    /// - `None`: there is nothing new.
    /// - `Some(Ok(shaders))`: there are new words, or an edit has cured a refusal. They fit all the generated items.
    /// - `Some(Err(refusal))`: the edit is refused, and the old words stay in use. Each is reported once.
    ///
    /// The first call compiles in any case, to catch up with edits since the build. Like the compiled-in words, new
    /// ones are never freed.
    pub fn poll(&mut self) -> Option<Result<[Shader; N], Refusal>> {
        let result = self.follower.poll(&mut self.shaders)?;
        Some(result.map(|()| self.shaders).map_err(|message| Refusal { message }))
    }

    /// The newest shaders that were accepted, in the order in which the module lists them.
    #[must_use]
    pub fn shaders(&self) -> [Shader; N] {
        self.shaders
    }

    /// The compiler's warnings about those shaders, and which constants now differ from their copies in Rust.
    #[must_use]
    pub fn warnings(&self) -> &str {
        self.follower.warnings()
    }
}

impl<const N: usize> fmt::Debug for Watcher<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Watcher").field("shaders", &self.shaders).finish_non_exhaustive()
    }
}

/// Why an edit was not taken. `Display` shows the shader's errors, or how it now differs from the compiled-in Rust.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal {
    message: Text,
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.message.fmt(f)
    }
}

impl core::error::Error for Refusal {}
