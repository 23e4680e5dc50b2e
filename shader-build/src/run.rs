//! One run of a build: plan, compile what changed, write the outputs.

use std::path::{Path, PathBuf};

use shader_core::embed::{Project, build_all, in_parallel};

use crate::cache::Store;
use crate::catalog::{Entry, Planner};
use crate::export::export;
use crate::output::{Failures, Output};
use crate::product::Product;
use crate::request::Request;
use crate::sources::Sources;
use crate::{Error, rerun};

/// What a run without errors did.
///
/// ```no_run
/// let summary = shader_build::Build::new().dir("shaders").try_compile()?;
/// eprintln!("compiled {:?}, and kept {}", summary.compiled, summary.unchanged);
/// # Ok::<(), shader_build::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// The generated Rust file.
    pub file: PathBuf,
    /// The modules that had to be compiled, each by its file's path in its folder or by the name given to it.
    pub compiled: Vec<String>,
    /// How many others were still as the last run left them.
    pub unchanged: usize,
    /// The warnings, which are in the file too.
    pub warnings: Vec<String>,
}

pub(crate) fn run(request: &Request, failures: Failures) -> Result<Summary, Error> {
    let (project, out_dir) = locate(request)?;
    let out_file = out_dir.join(request.out_file.as_deref().unwrap_or("shaders.rs".as_ref()));
    let (summary, errors) = generate(request, failures, &project, (&out_dir, &out_file)).inspect_err(|_| {
        // A script that ignores the error must not go on with the shaders of an earlier run.
        let _ = std::fs::remove_file(&out_file);
    })?;
    if failures == Failures::Returned && !errors.is_empty() { Err(Error { messages: errors }) } else { Ok(summary) }
}

/// Writes the outputs, and gives the errors in shaders and options. It fails only if something cannot be written.
fn generate(
    request: &Request,
    failures: Failures,
    project: &Project,
    (out_dir, out_file): (&Path, &Path),
) -> Result<(Summary, Vec<String>), Error> {
    let store_name = format!("{}.d", out_file.file_name().unwrap_or_default().to_string_lossy());
    // A file that is asked for elsewhere holds its words itself, so nothing else is written there.
    let is_inside = rerun::is_under(out_file, out_dir);
    let store_dir = if is_inside { out_file.with_file_name(&store_name) } else { out_dir.join(&store_name) };
    let store = Store::open(store_dir, project);

    let sources = Sources::new(project, &request.headers);
    let catalog = Planner { request, project, sources: &sources, words_dir: is_inside.then_some(store_name) }.catalog();
    let keys: Vec<_> = catalog.entries.iter().map(|entry| store.key(&entry.plan)).collect();
    let (products, compiled) = produce(&catalog.entries, &keys, &store, project, &sources)?;
    print!("{}", rerun::instructions(project, &request.dirs, &products));

    let mut output = Output::new(failures);
    output.add(&catalog, &products);
    let embed = request.crate_path.as_deref().unwrap_or("::shader_embed");
    if request.table {
        output.file.add_table(embed);
    }
    write(&store, out_file, output.file.finish(embed).as_bytes())?;
    let exported = match &request.spv_dir {
        Some(folder) => export(&project.crate_dir.join(folder), &catalog.entries, &products, &store)?,
        None => Vec::new(),
    };
    store.save(&keys, &products, &exported);

    let (file, unchanged) = (out_file.to_owned(), products.len() - compiled.len());
    Ok((Summary { file, unchanged, compiled, warnings: output.warnings }, output.errors))
}

/// The crate, and the output folder.
fn locate(request: &Request) -> Result<(Project, PathBuf), Error> {
    let here = std::env::current_dir().unwrap_or_default();
    let crate_dir = here.join(std::env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default());
    let cargo_out_dir = std::env::var_os("OUT_DIR").map(PathBuf::from);
    let out_dir = request.out_dir.as_ref().or(cargo_out_dir.as_ref()).map(|folder| crate_dir.join(folder));
    let out_dir =
        out_dir.ok_or_else(|| Error::new("`OUT_DIR` is not set\nhelp: outside a build script, call `out_dir`"))?;
    // Cargo does not tell a script where the workspace is, but has put the lock file there.
    let workspace_dir = crate_dir.ancestors().find(|folder| folder.join("Cargo.lock").is_file()).unwrap_or(&crate_dir);
    Ok((Project { workspace_dir: workspace_dir.to_owned(), crate_dir, out_dir: cargo_out_dir }, out_dir))
}

/// The product of each entry, from the store or the compiler, and the titles of those that were compiled.
fn produce(
    entries: &[Entry],
    keys: &[u64],
    store: &Store,
    project: &Project,
    sources: &Sources,
) -> Result<(Vec<Product>, Vec<String>), Error> {
    let (positions, threads) = ((0..entries.len()).collect::<Vec<_>>(), threads());
    let kept = in_parallel(&positions, threads, &|_, &index| {
        store.get(keys[index], sources).or_else(|| entries[index].problem().map(Product::refused))
    });
    let mut products: Vec<_> = kept.into_iter().map(Result::unwrap_or_default).collect();
    let stale: Vec<_> = positions.into_iter().filter(|&index| products[index].is_none()).collect();
    let plans: Vec<_> = stale.iter().map(|&index| &entries[index].plan).collect();
    let fresh = build_all(&plans, sources, threads, &|index, built| {
        let (product, words) = Product::new(built, plans[index], project, sources);
        product
            .words_files
            .iter()
            .zip(&words)
            .try_for_each(|(name, bytes)| write(store, &store.words_path(name), bytes))?;
        Ok(product)
    });
    for (&index, product) in stale.iter().zip(fresh) {
        products[index] = Some(product?);
    }
    Ok((products.into_iter().flatten().collect(), stale.iter().map(|&index| entries[index].title.clone()).collect()))
}

/// As many as `cargo -j` allows.
fn threads() -> usize {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    std::env::var("NUM_JOBS").ok().and_then(|jobs| jobs.parse().ok()).map_or(cores, |jobs: usize| jobs.min(cores))
}

fn write(store: &Store, path: &Path, bytes: &[u8]) -> Result<(), Error> {
    store.write(path, bytes).map_err(|cause| Error::writing(path, &cause))
}
