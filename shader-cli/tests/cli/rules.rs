use crate::{COMPUTE, Folder};

fn folder() -> Folder {
    Folder::with(&[("s/a.comp", &format!("{COMPUTE}#include \"b #$.h\"")), ("s/b #$.h", "")])
}

const PREREQUISITES: &str = "s/a.comp s/b\\ \\#$$.h";

#[cfg(unix)]
#[test]
fn rules_alone() {
    let folder = folder();
    assert_eq!(folder.print("-M s/a.comp"), format!("a.comp.spv: {PREREQUISITES}\n"));
    assert_eq!(folder.print("-MM -MP -MT $(OUT) s/a.comp"), format!("$(OUT): {PREREQUISITES}\ns/b\\ \\#$$.h:\n"));
    assert_eq!(folder.print("-M s/a.comp -MF rule"), "");
    assert_eq!(folder.names(), "rule s");
}

#[cfg(unix)]
#[test]
fn rules_beside_modules() {
    let folder = folder();
    folder.print("-MD s/a.comp -o x.spv");
    assert_eq!(folder.text("x.spv.d"), format!("x.spv: {PREREQUISITES}\n"));
    folder.print("-c -MD -MF y.d s/a.comp");
    assert_eq!(folder.text("y.d"), format!("a.comp.spv: {PREREQUISITES}\n"));
    folder.print("--reflect -MD s/a.comp -o z.json");
    assert_eq!(folder.text("z.json.d"), format!("z.json: {PREREQUISITES}\n"));
}

#[cfg(unix)]
#[test]
fn a_name_that_would_be_a_command_for_make_is_refused() {
    let ran = Folder::with(&[("a.comp", "#include \"h;echo\""), ("h;echo", "")]).run("-M a.comp");
    assert!(ran.status == 1 && ran.stdout.is_empty() && ran.stderr.contains("no way to name"), "{}", ran.stderr);
}
