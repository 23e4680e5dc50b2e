//! `shadec`, run as users run it.

mod assembly;
mod flags;
mod messages;
mod outputs;
mod rules;

use std::fs;
use std::io::Write;
use std::process::{Command, Stdio};

const COMPUTE: &str = "#version 450\nvoid main() {}\n";
const MAGIC: [u8; 4] = 0x0723_0203u32.to_le_bytes();

/// A temporary folder to run in.
struct Folder(tempfile::TempDir);

struct Ran {
    status: i32,
    stdout: Vec<u8>,
    stderr: String,
}

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in files {
            let path = folder.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        Self(folder)
    }

    fn run_words(&self, words: &[&str], input: &str) -> Ran {
        let mut command = Command::new(env!("CARGO_BIN_EXE_shadec"));
        command.args(words).current_dir(&self.0).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        let output = child.wait_with_output().unwrap();
        Ran {
            status: output.status.code().unwrap(),
            stdout: output.stdout,
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }

    fn run(&self, line: &str) -> Ran {
        self.run_words(&line.split_whitespace().collect::<Vec<_>>(), "")
    }

    /// The standard output of a command that must succeed without a message.
    #[track_caller]
    fn print(&self, line: &str) -> String {
        let ran = self.run(line);
        assert_eq!((ran.status, &*ran.stderr), (0, ""), "{line}");
        String::from_utf8(ran.stdout).unwrap()
    }

    #[track_caller]
    fn reflect(&self, line: &str) -> serde_json::Value {
        serde_json::from_str(&self.print(&format!("--reflect {line}"))).unwrap()
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    /// The names at the top of the folder, sorted, with spaces between.
    fn names(&self) -> String {
        let mut names: Vec<_> =
            fs::read_dir(&self.0).unwrap().map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names.join(" ")
    }
}
