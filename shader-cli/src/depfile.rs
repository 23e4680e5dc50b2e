//! Rules for make and ninja that say which files an output came from.

use std::path::{Path, PathBuf};

use crate::args::Rules;
use crate::disk::STANDARD_INPUT;

/// The rule for `output`, which was made from `files`, the shader's own first.
pub(crate) fn rule(rules: &Rules, output: &Path, files: &[PathBuf]) -> Result<String, String> {
    // Only make has a use for the headers' empty rules, so with them a name may be spelled in ways that ninja lacks.
    let is_for_make = rules.phony_headers;
    let prerequisite = |path: &Path| escaped(path, is_for_make);
    // Otherwise the rule would be a pattern.
    let target = |path: &Path| prerequisite(path).map(|name| if is_for_make { name.replace('%', "\\%") } else { name });
    // As with gcc, a target that the user gives is in make's syntax already.
    let mut text = rules.target.clone().map_or_else(|| target(output), Ok)? + ":";
    for file in files.iter().filter(|file| *file != Path::new(STANDARD_INPUT)) {
        text += &format!(" {}", prerequisite(file)?);
    }
    text.push('\n');
    for header in files.iter().skip(1).filter(|_| rules.phony_headers) {
        text += &format!("{}:\n", target(header)?);
    }
    Ok(text)
}

fn escaped(path: &Path, is_for_make: bool) -> Result<String, String> {
    // make runs what follows `;` or `!=`, and `&:` starts a group of targets.
    let is_syntax =
        |name: &str| name.contains([';', '|']) || name.ends_with(['\\', '&']) || (name.contains("!=") && !is_for_make);
    let is_writable = |name: &&str| !name.contains(char::is_control) && !is_syntax(name);
    let Some(name) = path.to_str().filter(is_writable) else {
        return Err(format!("a rule for make has no way to name the file {path:?}"));
    };
    let (mut text, mut backslashes) = (String::new(), 0);
    for (offset, character) in name.char_indices() {
        let is_drive = character == ':' && offset == 1 && cfg!(windows);
        match character {
            // The backslashes before these count double.
            ' ' | '#' | ':' if !is_drive => text.push_str(&"\\".repeat(backslashes + 1)),
            '$' => text.push('$'),
            '[' | '*' | '?' if is_for_make => text.push('\\'),
            // Bare, it would make the line an assignment.
            '=' if is_for_make => text.push_str("$(strip "),
            _ => {}
        }
        backslashes = if character == '\\' { backslashes + 1 } else { 0 };
        text.push(character);
        if character == '=' && is_for_make {
            text.push(')');
        }
    }
    Ok(text)
}
