use std::path::Path;

use shader_core::{Options, Severity, Warnings};

use crate::{only_error, run, run_with};

#[test]
fn the_chains_of_macros_and_includes_are_shown() {
    let header = b"#define INNER (1 + $)\n#define OUTER(x) x * INNER\n\tfloat a = OUTER(2);";
    let mut error = only_error(run(&[("a.frag", b"\n#include \"h\""), ("h", header)]));
    error.map_paths(|path| Path::new(&format!("my-{}", path.display())).into());
    let expected = "error: unexpected character `$`
 --> my-h:3:12
  |
3 |     float a = OUTER(2);
  |               ^^^^^^^^
  |
  = note: included from my-a.frag:2:10
note: in the expansion of `OUTER`
 --> my-h:2:22
  |
2 | #define OUTER(x) x * INNER
  |                      ^^^^^
note: in the expansion of `INNER`
 --> my-h:1:20
  |
1 | #define INNER (1 + $)
  |                    ^";
    assert_eq!(error.to_string(), expected);
    assert_eq!(error.details(), expected.split_once('\n').unwrap().1);
    assert!(error.to_colored_string().contains("\x1b["));
}

#[test]
fn an_error_in_an_argument_points_at_it_once() {
    let error = only_error(run(&[("a.frag", b"#define TWICE(x) x x\nTWICE(1 +\n  $)")]));
    assert_eq!((error.location.unwrap().to_string(), error.expansions.len()), ("a.frag:3:3".into(), 0));
}

#[test]
fn a_label_shares_the_snippet_unless_the_numbering_changes() {
    let near = only_error(run(&[("a.frag", b"#define A 1\n#define A 2")])).to_string();
    assert!(near.contains("1 | #define A 1\n  | ----------- first defined here\n2 | #define A 2"), "{near}");
    let far = only_error(run(&[("a.frag", b"#define A 1\n#line 50\n#define A 2")])).to_string();
    assert!(far.contains("--> a.frag:50:9") && far.contains("::: a.frag:1:1"), "{far}");
}

#[test]
fn a_long_line_is_cropped_and_keeps_its_column() {
    let text = format!("{0}${0}", "a ".repeat(50_000));
    let shown = only_error(run(&[("a.frag", text.as_bytes())])).to_string();
    assert!(shown.len() < 500 && shown.contains("--> a.frag:1:100001\n"), "{shown}");
}

#[test]
fn diagnostics_come_in_the_order_of_the_source() {
    let outcome = run(&[("a.frag", b"#if 1\n#include \"h\"\n$"), ("h", b"\n\n\n\n@")]);
    let places: Vec<String> = outcome.diagnostics.iter().map(|it| it.location.as_ref().unwrap().to_string()).collect();
    assert_eq!(places, ["a.frag:1:1", "h:5:1", "a.frag:3:1"]);
}

#[test]
fn warnings_can_be_denied_or_allowed() {
    let with = |warnings| {
        let mut options = Options::default();
        options.warnings = warnings;
        let outcome = run_with(&[("a.frag", b"#warning hm")], options);
        (outcome.value.is_some(), outcome.diagnostics.first().map(|diagnostic| diagnostic.severity))
    };
    assert_eq!(with(Warnings::Warn), (true, Some(Severity::Warning)));
    assert_eq!(with(Warnings::Deny), (false, Some(Severity::Error)));
    assert_eq!(with(Warnings::Allow), (true, None));
}

#[test]
fn a_shader_cannot_send_escapes_to_the_terminal() {
    let shown = only_error(run(&[("a.frag", b"#line 1 \"\x1b[2J\"\n#error \x1b[2J")])).to_string();
    assert!(!shown.contains('\x1b'), "{shown:?}");
}

#[test]
fn a_panic_becomes_a_diagnostic() {
    let shader = shader_core::Shader::from_file("a.frag", Options::default());
    let files = |_: &Path| -> std::io::Result<Vec<u8>> { panic!("on purpose") };
    let error = only_error(shader_core::Compiler::new().preprocess(&shader, &files));
    assert_eq!(error.message, "internal compiler error while preprocessing: on purpose");
    assert!(error.helps[0].contains("report"));
}
