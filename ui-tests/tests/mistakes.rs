//! What rustc prints for each mistake. `TRYBUILD=overwrite` renews the snapshots.

use std::fs;
use std::path::Path;

#[test]
fn each_mistake_prints_its_snapshot() {
    // The cases are built in a crate of trybuild's making, which is where their paths start.
    let cases_crate = Path::new(env!("CARGO_TARGET_TMPDIR")).with_file_name("tests/trybuild/shader-ui-tests");
    let _ = fs::remove_dir_all(cases_crate.join("shaders"));
    copy_folder("shaders".as_ref(), &cases_crate.join("shaders"));
    trybuild::TestCases::new().compile_fail("tests/mistakes/*/*.rs");
}

fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        if entry.path().is_dir() {
            copy_folder(&entry.path(), &to.join(entry.file_name()));
        } else {
            fs::copy(entry.path(), to.join(entry.file_name())).unwrap();
        }
    }
}
