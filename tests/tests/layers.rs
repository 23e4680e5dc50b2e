//! Each crate's root lists its modules in order, and a module imports only from those above it. So there is no cycle.

use std::fs;
use std::path::{Path, PathBuf};

const ROOTS: [&str; 5] = [
    "src/lib.rs",
    "shader-build/src/lib.rs",
    "shader-cli/src/main.rs",
    "shader-core/src/lib.rs",
    "shader-macros/src/lib.rs",
];

#[test]
fn imports_point_only_backwards() {
    let mut wrong = Vec::new();
    for root in ROOTS.map(in_checkout) {
        let text = code_of(&root);
        let modules: Vec<&str> = text
            .lines()
            .filter_map(|line| line.trim_start_matches("pub ").strip_prefix("mod ")?.strip_suffix(';'))
            .collect();
        let exports = paths_after("pub use ", &text);
        let owner = |name: &str| {
            let export = exports.iter().find(|path| path.last().is_some_and(|last| last == name));
            modules.iter().position(|module| *module == name || export.is_some_and(|path| path[0] == *module))
        };
        let mut imports = 0;
        for (position, module) in modules.iter().enumerate() {
            for file in files_of(&root.with_file_name(module)) {
                for path in paths_after("crate::", &code_of(&file)) {
                    imports += 1;
                    if path.first().and_then(|name| owner(name)).is_some_and(|other| other > position) {
                        wrong.push(format!("{} imports {}", file.display(), path.join("::")));
                    }
                }
            }
        }
        assert!(imports >= modules.len() / 2, "{} was not understood", root.display());
    }
    assert_eq!(wrong, [""; 0]);
}

#[test]
fn only_a_language_imports_its_own_folders() {
    let mut wrong = Vec::new();
    for file in files_of(&in_checkout("shader-core/src")) {
        for path in paths_after("crate::", &code_of(&file)) {
            let language = path.get(1).filter(|name| matches!(name.as_str(), "glsl" | "hlsl"));
            if language.is_some_and(|language| !file.iter().any(|folder| folder == language.as_str())) {
                wrong.push(format!("{} imports {}", file.display(), path.join("::")));
            }
        }
    }
    assert_eq!(wrong, [""; 0]);
}

#[test]
fn nested_imports_are_read() {
    let paths = paths_after("crate::", "use crate::{a::{self, B}, C as D};\nlet x = crate::e::f(g, h);");
    assert_eq!(paths.iter().map(|path| path.join("::")).collect::<Vec<_>>(), ["a::self", "a::B", "C", "e::f"]);
}

fn in_checkout(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("").join(path)
}

/// The Rust files of the module at `path`, which has no extension.
fn files_of(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| files_of(&entry.unwrap().path().with_extension(""))).collect(),
        Err(_) => Some(path.with_extension("rs")).filter(|file| file.is_file()).into_iter().collect(),
    }
}

/// Without comments, whose links may point anywhere.
fn code_of(file: &Path) -> String {
    let text = fs::read_to_string(file).unwrap();
    text.lines().flat_map(|line| [line.split("//").next().unwrap_or(line), "\n"]).collect()
}

/// The segments of each path that follows `start`, with the braces of a `use` multiplied out.
fn paths_after(start: &str, code: &str) -> Vec<Vec<String>> {
    let mut paths = Vec::new();
    for (offset, _) in code.match_indices(start) {
        read_tree(&code[offset + start.len()..], Vec::new(), &mut paths);
    }
    paths
}

/// Adds the paths of the tree at the start of `code`, each after `path`, and gives what follows the tree.
fn read_tree<'a>(code: &'a str, mut path: Vec<String>, paths: &mut Vec<Vec<String>>) -> &'a str {
    let mut rest = code.trim_start();
    if rest.starts_with('{') {
        while !rest.starts_with('}') {
            rest = read_tree(&rest[1..], path.clone(), paths).trim_start_matches(|next| !matches!(next, ',' | '}'));
        }
        return &rest[1..];
    }
    let (name, rest) =
        rest.split_at(rest.find(|next: char| !next.is_alphanumeric() && next != '_').unwrap_or(rest.len()));
    path.push(name.to_owned());
    if let Some(rest) = rest.strip_prefix("::") {
        return read_tree(rest, path, paths);
    }
    paths.extend((!name.is_empty()).then_some(path));
    rest
}
