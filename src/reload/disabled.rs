//! What stands in for the follower without the feature `reload`.

use crate::Shader;

pub(super) type Text = &'static str;

/// Drops all but the shaders.
#[doc(hidden)]
#[macro_export]
macro_rules! __watcher {
    ($shaders:expr, $($recipe:tt)*) => {
        $crate::reload::Watcher::new($shaders, $crate::reload::Recipe)
    };
}

#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub struct Recipe;

pub(super) struct Follower;

impl Follower {
    pub(super) fn new(_: Recipe) -> Self {
        Self
    }

    pub(super) fn move_to(&mut self, _: &str) {}

    pub(super) fn poll(&mut self, _: &mut [Shader]) -> Option<Result<(), Text>> {
        None
    }

    pub(super) fn warnings(&self) -> &str {
        ""
    }
}
