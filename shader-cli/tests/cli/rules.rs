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
    for name in ["h;echo", "h!=echo", "h&"] {
        let ran = Folder::with(&[("a.comp", &format!("#include \"{name}\"")), (name, "")]).run("-M a.comp");
        assert!(ran.status == 1 && ran.stdout.is_empty() && ran.stderr.contains("no way to name"), "{}", ran.stderr);
    }
}

#[test]
fn a_name_makes_no_variable_or_pattern_in_rules_for_make() {
    let folder = Folder::with(&[("n=4%.comp", "#include \"h!=%\""), ("h!=%", "")]);
    let expected = "n$(strip =)4\\%.comp.spv: n$(strip =)4%.comp h!$(strip =)%\nh!$(strip =)\\%:\n";
    assert_eq!(folder.print("-M -MP n=4%.comp"), expected);
    assert_eq!(Folder::with(&[("[1].comp", "")]).print("-M -MP [1].comp"), "\\[1].comp.spv: \\[1].comp\n");
    // ninja takes such characters as they are.
    assert_eq!(Folder::with(&[("n=4%.comp", "")]).print("-M n=4%.comp"), "n=4%.comp.spv: n=4%.comp\n");
}
