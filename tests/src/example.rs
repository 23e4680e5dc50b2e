//! Running an example program as a user would.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;
use std::process::Command;

use crate::Scratch;

/// An example that has run to its end, in a folder of its own.
pub struct Example {
    /// Its standard output.
    pub printed: String,
    folder: Scratch,
}

impl Example {
    /// Runs a program, unless there is no Vulkan driver. Panics if it fails or writes to standard error.
    #[track_caller]
    pub fn run(program: &str) -> Option<Self> {
        crate::gpu()?;
        let folder = Scratch::new("example");
        let output = Command::new(program).current_dir(folder.path()).output().expect("the example starts");
        let (printed, errors) = (String::from_utf8_lossy(&output.stdout), String::from_utf8_lossy(&output.stderr));
        assert!(output.status.success() && errors.is_empty(), "{program}: {}\n{printed}{errors}", output.status);
        Some(Self { printed: printed.into(), folder })
    }

    /// Panics unless a program that finds no driver says what to install, and ends with status 1.
    #[track_caller]
    pub fn expect_advice_without_driver(program: &str) {
        let folder = Scratch::new("example");
        let mut command = Command::new(program);
        command.current_dir(folder.path()).env("VK_LOADER_DRIVERS_DISABLE", "*").env_remove("VK_ADD_DRIVER_FILES");
        let output =
            command.env("VK_DRIVER_FILES", folder.path().join("none.json")).output().expect("the example starts");
        let errors = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.code() == Some(1) && errors.contains("Install"),
            "{program}: {}\n{errors}",
            output.status
        );
    }

    /// A PNG file that it wrote.
    pub fn picture(&self, name: &str) -> Picture {
        Picture::open(&self.folder.path().join(name))
    }
}

/// The pixels of a PNG file of 8-bit RGBA.
pub struct Picture {
    width: usize,
    bytes: Vec<u8>,
}

impl Picture {
    /// Reads a file.
    pub fn open(path: &Path) -> Self {
        let file = File::open(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
        let mut reader = png::Decoder::new(BufReader::new(file)).read_info().expect("a PNG file");
        let mut bytes = vec![0; reader.output_buffer_size().expect("a small picture")];
        Self { width: reader.next_frame(&mut bytes).expect("a whole picture").width as usize, bytes }
    }

    /// The pixel in a column and a row.
    pub fn at(&self, x: usize, y: usize) -> [u8; 4] {
        self.bytes.as_chunks().0[y * self.width + x]
    }

    /// The share of the channels that differ from those of `other` by more than `slack`.
    pub fn difference(&self, other: &Self, slack: u8) -> f64 {
        assert_eq!((self.width, self.bytes.len()), (other.width, other.bytes.len()), "the sizes of the pictures");
        let differing = self.bytes.iter().zip(&other.bytes).filter(|(a, b)| a.abs_diff(**b) > slack);
        differing.count() as f64 / self.bytes.len() as f64
    }
}
