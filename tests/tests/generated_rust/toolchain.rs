//! Running rustc, clippy and rustdoc on one file that depends on `shader-embed`, under the name `embed`.

use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::LazyLock;

use shader_tests::Scratch;

/// The folder with `shader-embed`, built without its macros. The test's own build is locked and has hashed names.
static BUILT: LazyLock<PathBuf> = LazyLock::new(|| {
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).join("runtime");
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--offline", "--package=shader-embed", "--no-default-features", "--target-dir"]).arg(&target);
    succeed(cargo.output().expect("cargo runs"));
    target.join("debug")
});

/// A crate of `lib.rs`, which may include `shaders.rs`.
pub struct Crate(pub Scratch);

impl Crate {
    pub fn new(generated: &str, source: &str) -> Self {
        let scratch = Scratch::new("generated");
        scratch.write("shaders.rs", generated);
        scratch.write("lib.rs", source);
        Self(scratch)
    }

    pub fn command(&self, tool: &str, edition: &str) -> Command {
        let mut command = Command::new(tool);
        command.current_dir(self.0.path()).args(["lib.rs", "--crate-name=user", "--edition", edition]);
        command.arg(format!("--extern=embed={}", BUILT.join("libshader_embed.rlib").display()));
        command.arg(format!("-Ldependency={}", BUILT.join("deps").display()));
        command
    }

    /// The errors of type checking and of constants, one to a line.
    pub fn errors(&self) -> Vec<String> {
        let flags = ["--crate-type=lib", "--emit=metadata", "--error-format=short", "--allow=warnings"];
        let output = self.command("rustc", "2024").args(flags).output().expect("rustc runs");
        let errors = String::from_utf8_lossy(&output.stderr);
        errors.lines().filter(|line| !line.starts_with("error: aborting")).map(str::to_owned).collect()
    }

    /// Builds it as a program, runs it, and gives what it prints.
    #[track_caller]
    pub fn run(&self) -> String {
        let program = self.0.path().join(format!("user{}", std::env::consts::EXE_SUFFIX));
        succeed(
            self.command("rustc", "2024").args(["--deny=warnings", "-o"]).arg(&program).output().expect("rustc runs"),
        );
        succeed(Command::new(program).output().expect("the program runs"))
    }
}

/// The standard output of a program that must succeed.
#[track_caller]
pub fn succeed(output: Output) -> String {
    let printed = String::from_utf8_lossy(&output.stdout).into_owned();
    assert!(output.status.success(), "{printed}\n{}", String::from_utf8_lossy(&output.stderr));
    printed
}
