//! Rules for make and ninja that say which files an output came from.

use std::path::{Path, PathBuf};

use crate::args::Rules;
use crate::disk::STANDARD_INPUT;

/// The rule for `output`, which was made from `files`, the shader's own first.
pub(crate) fn rule(rules: &Rules, output: &Path, files: &[PathBuf]) -> Result<String, String> {
    // As with gcc, a target that the user gives is in make's syntax already.
    let mut text = rules.target.clone().map_or_else(|| escaped(output), Ok)? + ":";
    for file in files.iter().filter(|file| *file != Path::new(STANDARD_INPUT)) {
        text += &format!(" {}", escaped(file)?);
    }
    text.push('\n');
    for header in files.iter().skip(1).filter(|_| rules.phony_headers) {
        text += &format!("{}:\n", escaped(header)?);
    }
    Ok(text)
}

fn escaped(path: &Path) -> Result<String, String> {
    let is_writable =
        |name: &&str| !name.contains(char::is_control) && !name.contains([';', '|']) && !name.ends_with('\\');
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
            _ => {}
        }
        backslashes = if character == '\\' { backslashes + 1 } else { 0 };
        text.push(character);
    }
    Ok(text)
}
