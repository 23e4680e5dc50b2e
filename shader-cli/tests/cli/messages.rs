use serde_json::{Value, json};

use crate::Folder;

fn folder() -> Folder {
    Folder::with(&[("a.frag", "#warning \"odd\\\"\"\n#include \"h\""), ("h", "\n  $"), ("w.frag", "#warning hm")])
}

#[test]
fn human_messages_are_plain_in_a_pipe() {
    let ran = folder().run("-E a.frag");
    assert!(ran.stderr.contains("error: unexpected character `$`\n --> h:2:3\n") && !ran.stderr.contains('\x1b'));
    assert!(ran.status == 1 && ran.stdout.is_empty() && ran.stderr.ends_with("shadec: 1 error and 1 warning\n"));
    assert!(folder().run("-E a.frag --color=always").stderr.contains("\x1b["));
}

#[test]
fn short_messages() {
    let stderr = folder().run("-E -w a.frag none.frag --message-format=short").stderr;
    assert_eq!(stderr, "h:2:3: error: unexpected character `$`\nnone.frag: error: cannot find `none.frag`\n");
}

#[test]
fn json_messages() {
    let stderr = folder().run("-E a.frag --message-format json").stderr;
    let lines: Vec<Value> = stderr.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!((lines.len(), &lines[0]["message"]), (2, &json!("#warning \"odd\\\"\"")));
    assert_eq!(lines[1]["location"], json!({"path": "h", "line": 2, "column": 3, "byte_start": 3, "byte_end": 4}));
    assert_eq!((&lines[1]["severity"], &lines[1]["included_from"][0]["line"]), (&json!("error"), &json!(2)));
}

#[test]
fn warnings_obey_their_flags() {
    let folder = folder();
    assert_eq!(["", "-Werror"].map(|flag| folder.run(&format!("-E w.frag {flag}")).status), [0, 1]);
    assert_eq!(folder.print("-E w.frag -w -Werror"), "");
}
