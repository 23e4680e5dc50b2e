//! Tests that are shader files, with their expectations in comments. `docs/testing.md` has the syntax.

mod case;
mod data;
mod diagnostics;
mod directive;
mod execute;
mod judge;
mod options;
mod pattern;

use std::path::{Path, PathBuf};

use case::Case;
use shader_core::{Optimize, Shader, Stage};

/// A failure, in words for the test's author.
type Result<T = ()> = std::result::Result<T, String>;

/// One way of compiling one file.
pub struct Test {
    /// The file's path below the root, then `[variant]`, then `@level`.
    pub name: String,
    case: Result<Case>,
}

impl Test {
    /// Compiles the file and checks all that it expects.
    pub fn run(&self) -> Result {
        judge::judge(self.case.as_ref()?)
    }

    /// The pipeline that it compiles; none if its directives are wrong.
    pub fn shaders(&self) -> &[Shader] {
        self.case.as_ref().map_or(&[], |case| &case.shaders)
    }
}

/// The tests under `root`, whose folder `include` is on every test's search path.
pub fn discover(root: &Path) -> Vec<Test> {
    let mut paths = Vec::new();
    collect_shaders(root, &mut paths);
    paths.sort();
    paths.iter().flat_map(|path| tests_of(root, path)).collect()
}

fn collect_shaders(folder: &Path, paths: &mut Vec<PathBuf>) {
    for entry in std::fs::read_dir(folder).expect("a folder of shaders") {
        let path = entry.expect("a readable folder").path();
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if path.is_dir() {
            if name != "include" {
                collect_shaders(&path, paths);
            }
        } else if Stage::from_file_name(&name).is_some() || name.ends_with(".glsl") || name.ends_with(".hlsl") {
            paths.push(path);
        }
    }
}

fn tests_of(root: &Path, path: &Path) -> Vec<Test> {
    let file = path.strip_prefix(root).unwrap_or(path).to_string_lossy().replace('\\', "/");
    let text = read_text(path);
    let directives = directive::parse(&text, "//@");
    if directives.iter().any(|directive| directive.name == "auxiliary") {
        return Vec::new();
    }
    let variants = match directive::variants(&directives) {
        Ok(variants) => variants,
        Err(error) => return vec![Test { name: file, case: Err(error) }],
    };

    let mut tests = Vec::new();
    for variant in variants {
        let name = if variant.is_empty() { file.clone() } else { format!("{file}[{variant}]") };
        let case = Case::new(root, path, &directives, variant);
        if let Some(case) = case.as_ref().ok().filter(|case| case.repeats_at_each_level()) {
            for (suffix, level) in [("performance", Optimize::Performance), ("size", Optimize::Size)] {
                tests.push(Test { name: format!("{name}@{suffix}"), case: Ok(case.at_level(level)) });
            }
        }
        tests.push(Test { name, case });
    }
    tests.sort_by(|a, b| a.name.cmp(&b.name));
    tests
}

/// The text of a file, which a test of encodings may have left invalid.
fn read_text(path: &Path) -> String {
    String::from_utf8_lossy(&std::fs::read(path).unwrap_or_default()).into_owned()
}
