//! The file system and standard input, as the compiler reads them.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

use shader_core::Files;

/// The path that stands for `-`.
pub(crate) const STANDARD_INPUT: &str = "<stdin>";

/// More than the compiler takes as source, so that reading an endless file ends.
const MOST_BYTES: u64 = 256 << 20;

/// Reads each file once, however many shaders of a batch include it.
#[derive(Default)]
pub(crate) struct Disk {
    known: Mutex<BTreeMap<OsString, Vec<u8>>>,
}

impl Disk {
    fn known(&self) -> MutexGuard<'_, BTreeMap<OsString, Vec<u8>>> {
        self.known.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Files for Disk {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        if let Some(bytes) = self.known().get(path.as_os_str()) {
            return Ok(bytes.clone());
        }
        let mut bytes = Vec::new();
        if path.as_os_str() == STANDARD_INPUT {
            io::stdin().take(MOST_BYTES).read_to_end(&mut bytes)?;
        } else {
            let file = File::open(path)?;
            bytes.reserve(file.metadata()?.len().min(MOST_BYTES) as usize);
            file.take(MOST_BYTES).read_to_end(&mut bytes)?;
        }
        if bytes.len() as u64 == MOST_BYTES {
            return Err(io::Error::other(format!("it is past the limit of {} MiB", MOST_BYTES >> 20)));
        }
        self.known().insert(path.into(), bytes.clone());
        Ok(bytes)
    }

    fn list(&self, folder: &Path) -> Vec<OsString> {
        std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.file_name()).collect()
    }
}
