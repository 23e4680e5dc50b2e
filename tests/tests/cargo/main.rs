//! Crates outside the checkout, built by cargo. They share one target folder, so the compiler is built once for all.

mod editor;
mod paths;
mod rebuilds;

use std::path::Path;
use std::process::Command;

use serde_json::Value;
use shader_tests::Scratch;

/// A workspace, under a path with spaces, whose one member lies in `my crates/app`.
struct Workspace {
    scratch: Scratch,
    package: &'static str,
}

/// What `cargo build` said.
struct Build {
    package: &'static str,
    messages: Vec<Value>,
    stderr: String,
}

impl Workspace {
    /// The member knows `shader-embed` only as `gpu`.
    fn new(package: &'static str, edition: u32) -> Self {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
        let this = Self { scratch: Scratch::new("a workspace"), package };
        this.scratch.write("Cargo.toml", "[workspace]\nmembers = ['my crates/app']\nresolver = '2'\n");
        // With our versions, cargo needs no network.
        this.scratch.write("Cargo.lock", std::fs::read(root.join("Cargo.lock")).unwrap());
        let root = root.display();
        this.write(
            "Cargo.toml",
            &format!(
                "[package]\nname = '{package}'\nedition = '{edition}'\n\
                 [dependencies]\ngpu = {{ package = 'shader-embed', path = '{root}' }}\n\
                 [build-dependencies]\nshader-build = {{ path = '{root}/shader-build' }}\n"
            ),
        );
        this
    }

    /// Writes a file of the member.
    fn write(&self, name: &str, text: &str) {
        self.scratch.write(Path::new("my crates/app").join(name), text);
    }

    fn remove(&self, name: &str) {
        std::fs::remove_file(self.scratch.path().join("my crates/app").join(name)).unwrap();
    }

    fn build(&self) -> Build {
        let output = Command::new(env!("CARGO"))
            .args(["build", "--offline", "--message-format=json"])
            .current_dir(self.scratch.path())
            .env("CARGO_TARGET_DIR", Path::new(env!("CARGO_TARGET_TMPDIR")).join("outside"))
            .env("CARGO_INCREMENTAL", "0")
            .output()
            .unwrap();
        let messages = serde_json::Deserializer::from_slice(&output.stdout).into_iter().map(Result::unwrap).collect();
        Build { package: self.package, messages, stderr: String::from_utf8_lossy(&output.stderr).into_owned() }
    }
}

impl Build {
    #[track_caller]
    fn artifact(&self, name: &str) -> &Value {
        let is_it = |message: &&Value| message["reason"] == "compiler-artifact" && message["target"]["name"] == name;
        let artifact = self.messages.iter().find(is_it);
        artifact.unwrap_or_else(|| panic!("no `{name}` was built:\n{}{}", self.diagnostics().concat(), self.stderr))
    }

    /// The errors and warnings of the member, as rustc shows them.
    fn diagnostics(&self) -> Vec<&str> {
        let own = self.messages.iter().filter(|message| message["target"]["name"] == self.package);
        own.filter_map(|message| message["message"]["rendered"].as_str()).collect()
    }

    #[track_caller]
    fn was_fresh(&self) -> bool {
        self.artifact(self.package)["fresh"] == true
    }

    /// What the program prints. It must have been built without a warning.
    #[track_caller]
    fn output(&self) -> String {
        let program = self.artifact(self.package)["executable"].as_str().unwrap();
        assert_eq!(self.diagnostics().concat(), "");
        String::from_utf8(Command::new(program).output().unwrap().stdout).unwrap().trim().to_owned()
    }

    /// Checks that there was just one error, which holds `text`.
    #[track_caller]
    fn assert_error(&self, text: &str) {
        assert!(matches!(self.diagnostics()[..], [only] if only.contains(text)), "{:#?}", self.diagnostics());
    }
}
