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

#[cfg(unix)]
#[test]
fn a_file_name_stays_text_in_json_and_in_rules() {
    const NAME: &str = "a\"}\n\t\\\u{2028}.comp";
    let folder = Folder::with(&[(NAME, "#version 450\n#warning w\nvoid main() {}")]);
    let stderr = folder.run_words(&["-E", NAME, "--message-format", "json"], "").stderr;
    assert!(stderr.lines().count() == 1 && !stderr.contains('\u{2028}'), "{stderr}");
    let path = serde_json::from_str::<Value>(&stderr).unwrap()["location"]["path"].clone();
    assert_eq!(path, NAME);

    let ran = folder.run_words(&["-M", NAME], "");
    assert!(ran.status == 1 && ran.stdout.is_empty() && ran.stderr.contains("no way to name"), "{}", ran.stderr);
}
