//! Finds the pages, so that a new one is tested without being listed, and builds what their examples include.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let docs = folder("CARGO_MANIFEST_DIR");
    let mut pages = vec![docs.with_file_name("README.md")];
    for entry in fs::read_dir(&docs)? {
        pages.push(entry?.path());
    }
    pages.retain(|page| page.is_file() && page.extension().is_some_and(|extension| extension == "md"));
    pages.sort();
    fs::write(folder("OUT_DIR").join("pages.rs"), listing(&pages))?;
    println!("cargo::rerun-if-changed=.");

    shader_build::Build::new().dir("shaders").pipeline("scene", ["scene.vert", "scene.frag"]).compile();
    Ok(())
}

fn folder(variable: &str) -> PathBuf {
    env::var_os(variable).expect("cargo sets it").into()
}

fn listing(pages: &[PathBuf]) -> String {
    pages.iter().fold("pages! {\n".to_owned(), |mut text, page| {
        _ = writeln!(text, "    {}: {page:?},", module_name(page));
        text
    }) + "}\n"
}

fn module_name(page: &Path) -> String {
    let name = page.file_name().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
    name.replace(|c: char| !c.is_ascii_alphanumeric(), "_")
}
