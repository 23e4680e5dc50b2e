//! `.spv` files for other tools.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use shader_core::embed::slashed;

use crate::Error;
use crate::cache::Store;
use crate::catalog::Entry;
use crate::product::Product;

/// Writes each shader as a `.spv` file, and removes those of the last run that are now gone or have failed.
pub(crate) fn export(
    folder: &Path,
    entries: &[Entry],
    products: &[Product],
    store: &Store,
) -> Result<Vec<PathBuf>, Error> {
    let mut exported = BTreeSet::new();
    for (entry, product) in entries.iter().zip(products) {
        for (index, name) in product.words_files.iter().enumerate() {
            let path = folder.join(spv_name(entry, index));
            store
                .words(name)
                .and_then(|bytes| store.write(&path, &bytes))
                .map_err(|cause| Error::writing(&path, &cause))?;
            exported.insert(path);
        }
    }
    for stale in store.exported.iter().filter(|path| path.starts_with(folder) && !exported.contains(*path)) {
        let _ = std::fs::remove_file(stale);
    }
    Ok(exported.into_iter().collect())
}

/// `post/blur.comp.spv` for a file; in a module of several shaders, one such as `scene/scene.vert.spv`.
fn spv_name(entry: &Entry, index: usize) -> String {
    let shaders = &entry.plan.shaders;
    let mut name = if entry.is_named { entry.path.join("/").replace("r#", "") } else { entry.title.clone() };
    if shaders.len() > 1 {
        name += &format!("/{}", slashed(shaders[index % shaders.len()].path.file_name().unwrap_or_default().as_ref()));
    }
    if !entry.plan.variants.axes.is_empty() {
        name += &format!(".{}", index / shaders.len());
    }
    name + ".spv"
}
