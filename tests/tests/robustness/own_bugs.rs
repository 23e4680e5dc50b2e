//! A panic on the way of the macros and of a build script becomes an error that says whose fault it is.

use std::path::Path;

use shader_core::embed::{Built, ModulePlan, ShaderPlan, build_all, catch_bug};

const SHADER: &str = "#version 450\nvoid main() {}";

fn plan(path: &str) -> ModulePlan {
    let shader = ShaderPlan { constant: None, path: path.into(), text: None, settings: Vec::new() };
    ModulePlan { shaders: vec![shader], ..ModulePlan::default() }
}

#[test]
fn a_panic_in_the_compiler_spoils_only_its_module() {
    let files = |path: &Path| if path == Path::new("a.comp") { panic!("on purpose") } else { Ok(SHADER.into()) };
    let all = build_all(&[&plan("a.comp"), &plan("b.comp")], &files, 1, &|_, built| built);
    let shown = all[0].diagnostics[0].to_string();
    assert!(["on purpose", "a bug in shader-embed", "please report"].iter().all(|it| shown.contains(it)), "{shown}");
    assert!(all[0].items.is_none() && all[1].items.is_some());
}

#[test]
fn so_does_one_after_it() {
    let finish =
        |index: usize, built: Built| if index == 0 && built.items.is_some() { panic!("on purpose") } else { built };
    let all = build_all(&[&plan("a.comp"), &plan("b.comp")], &|_: &Path| Ok(SHADER.into()), 1, &finish);
    let shown = all[0].errors[0].to_string();
    assert!(["on purpose", "a bug in shader-embed", "please report"].iter().all(|it| shown.contains(it)), "{shown}");
    assert!(all[0].items.is_none() && all[1].items.is_some());
}

#[test]
fn one_in_the_macros_own_code_is_reported_alike() {
    let shown = catch_bug(|| panic!("on purpose")).unwrap_err().to_string();
    assert!(["on purpose", "a bug in shader-embed", "please report"].iter().all(|it| shown.contains(it)), "{shown}");
    assert_eq!(catch_bug(|| 7).ok(), Some(7));
}
