//! Finding the shaders in a folder.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use shader_core::Stage;

/// Files that are never shaders, even under a pattern that sets `stage`.
const NOT_SHADERS: [&str; 12] = ["fxh", "glslh", "glsli", "h", "hlsli", "hpp", "inc", "inl", "md", "rs", "spv", "txt"];

/// The files under `folder`, relative to it and sorted. Hidden ones are left out, and with them editors' lock files.
pub(crate) fn files_under(folder: &Path, is_excluded: &dyn Fn(&Path) -> bool) -> io::Result<Vec<PathBuf>> {
    let mut walk = Walk { is_excluded, open: Vec::new(), files: Vec::new() };
    walk.visit(folder, Path::new(""))?;
    Ok(walk.files)
}

struct Walk<'a> {
    is_excluded: &'a dyn Fn(&Path) -> bool,
    /// The real paths of the folders that we are in, to notice a link back to one of them.
    open: Vec<PathBuf>,
    files: Vec<PathBuf>,
}

impl Walk<'_> {
    fn visit(&mut self, folder: &Path, relative: &Path) -> io::Result<()> {
        let real = folder.canonicalize()?;
        // Cargo marks its target folders so.
        let is_build_output = !self.open.is_empty() && folder.join("CACHEDIR.TAG").exists();
        if self.open.contains(&real) || is_build_output {
            return Ok(());
        }
        self.open.push(real);
        let mut names = fs::read_dir(folder)?.map(|entry| Ok(entry?.file_name())).collect::<io::Result<Vec<_>>>()?;
        names.sort();
        for name in names.iter().filter(|name| !name.as_encoded_bytes().starts_with(b".")) {
            let (path, relative) = (folder.join(name), relative.join(name));
            match fs::metadata(&path) {
                _ if (self.is_excluded)(&relative) => {}
                Ok(metadata) if metadata.is_dir() => self.visit(&path, &relative)?,
                Ok(metadata) if metadata.is_file() => self.files.push(relative),
                _ => {}
            }
        }
        self.open.pop();
        Ok(())
    }
}

/// Whether a file is a shader rather than a header. `read` gives its bytes, for when its name does not tell.
pub(crate) fn is_shader(file: &Path, has_stage_option: bool, read: impl FnOnce() -> Vec<u8>) -> bool {
    let extension = file.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
    if NOT_SHADERS.contains(&&*extension) {
        return false;
    }
    has_stage_option
        || Stage::from_file_name(&file.file_name().unwrap_or_default().to_string_lossy()).is_some()
        || matches!(&*extension, "glsl" | "hlsl") && names_a_stage(&read())
}

/// Whether source text has `#pragma shader_stage`, `[shader(…)]` or `[numthreads(…)]` outside its comments.
fn names_a_stage(bytes: &[u8]) -> bool {
    // Without their zero bytes, the ASCII characters of UTF-16 read as themselves.
    let text = String::from_utf8_lossy(bytes).replace('\0', "");
    let lower = text.to_ascii_lowercase();
    if !lower.contains("shader") && !lower.contains("numthreads") {
        return false;
    }
    let code: String = without_comments(&lower).split_whitespace().collect();
    ["#pragmashader_stage(", "[shader(\"", "[numthreads("].iter().any(|mark| code.contains(mark))
}

fn without_comments(mut rest: &str) -> String {
    let mut code = String::new();
    while let Some((before, after)) = rest.split_once('/') {
        code += before;
        rest = match after.as_bytes().first() {
            Some(b'/') => after.split_once(['\n', '\r']).map_or("", |(_, next)| next),
            Some(b'*') => after[1..].split_once("*/").map_or("", |(_, next)| next),
            _ => after,
        };
    }
    code + rest
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shaders_and_headers() {
        for (file, text, expected) in [
            ("a.frag", "", true),
            ("a.frag.hlsl", "", true),
            ("a.frag.spv", "", false),
            ("a.frag~", "", false),
            ("a.glsl", "float f();", false),
            ("a.glsl", "# pragma shader_stage (vertex)", true),
            ("a.glsl", "// #pragma shader_stage(vertex)\n/* [numthreads(1)] */", false),
            ("a.hlsl", "int a = 4 / 2; [NumThreads(8, 1, 1)]", true),
            ("a.hlsl", "[\0s\0h\0a\0d\0e\0r\0(\0\"\0", true),
            ("a.hlsli", "[numthreads(8, 1, 1)]", false),
        ] {
            assert_eq!(is_shader(file.as_ref(), false, || text.into()), expected, "{file}: {text}");
        }
        assert!(is_shader("a.ps".as_ref(), true, Vec::new) && !is_shader("a.h".as_ref(), true, Vec::new));
    }
}
