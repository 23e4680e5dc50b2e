//! Noticing that files have changed, and that their editor has finished writing them.

use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::vec::Vec;

/// How long a file must have been left alone. That also exceeds a tick of the clock behind most file times, so a write
/// after our read always gives another time.
const SETTLING: Duration = Duration::from_millis(20);

/// The tick of the file systems that count whole seconds.
const COARSE_TICK: Duration = Duration::from_secs(2);

#[derive(Clone, Copy, PartialEq)]
struct Stamp {
    length: u64,
    modified: SystemTime,
    /// Whether another write could still give the same time. When that ends the stamp changes, and we look again.
    is_provisional: bool,
}

impl Stamp {
    fn of(path: &Path) -> Option<Self> {
        let metadata = std::fs::metadata(path).ok()?;
        let modified = metadata.modified().ok()?;
        let is_coarse = modified.duration_since(SystemTime::UNIX_EPOCH).is_ok_and(|time| time.subsec_nanos() == 0);
        Some(Self { length: metadata.len(), modified, is_provisional: is_coarse && is_within(modified, COARSE_TICK) })
    }
}

fn is_within(time: SystemTime, span: Duration) -> bool {
    time.elapsed().is_ok_and(|age| age < span)
}

/// The state of some files, each taken just before it was read.
#[derive(Default)]
pub(super) struct Stamps {
    files: Vec<(PathBuf, Option<Stamp>)>,
    /// Whether one was read while it might still have been written.
    pub(super) was_early: bool,
}

impl Stamps {
    pub(super) fn add(&mut self, path: &Path) {
        let stamp = Stamp::of(path);
        self.was_early |= stamp.is_some_and(|stamp| is_within(stamp.modified, SETTLING));
        self.files.push((path.into(), stamp));
    }

    pub(super) fn have_changed(&self) -> bool {
        self.files.iter().any(|(path, stamp)| Stamp::of(path) != *stamp)
    }

    pub(super) fn are_being_written(&self) -> bool {
        self.files.iter().filter_map(|(path, _)| Stamp::of(path)).any(|stamp| is_within(stamp.modified, SETTLING))
    }

    /// The files that were there, and whether each had anything in it.
    pub(super) fn present(&self) -> impl Iterator<Item = (&Path, bool)> {
        self.files.iter().filter_map(|(path, stamp)| Some((path.as_path(), (*stamp)?.length > 0)))
    }
}
