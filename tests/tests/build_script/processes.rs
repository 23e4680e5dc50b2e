//! A build script as a process: killed, run twice at once, short of room, and in different surroundings.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Instant;

use shader_tests::Scratch;

use crate::{compute, contents, generated, holds};

const SCRIPT: &str = env!("CARGO_BIN_EXE_scripted-build");
const SHADERS: u32 = 40;

/// A crate whose shaders all depend on the value in `lib/value.h`.
fn new_crate(name: &str, value: u32) -> Scratch {
    let scratch = Scratch::new(name);
    for index in 0..SHADERS {
        scratch.write(format!("shaders/s{index}.comp"), compute("#include <value.h>", format!("VALUE + {index}")));
    }
    set_value(&scratch, value);
    scratch
}

fn set_value(scratch: &Scratch, value: u32) {
    scratch.write("lib/value.h", format!("#define VALUE {value}"));
}

fn in_crate(program: &str, scratch: &Scratch) -> Command {
    let mut command = Command::new(program);
    command.current_dir(scratch.path()).env("CARGO_MANIFEST_DIR", scratch.path());
    command.env("OUT_DIR", scratch.path().join("out")).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

/// The script's instructions to cargo.
#[track_caller]
fn run(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// All that the crate holds but the cache, which is tied to its folder.
fn results(scratch: &Scratch) -> BTreeMap<PathBuf, Vec<u8>> {
    contents(scratch.path()).into_iter().filter(|(name, _)| !name.ends_with("cache")).collect()
}

fn clean_results(value: u32) -> BTreeMap<PathBuf, Vec<u8>> {
    let scratch = new_crate("clean", value);
    run(&mut in_crate(SCRIPT, &scratch));
    results(&scratch)
}

#[test]
fn the_bytes_are_the_same_in_any_folder_and_on_any_number_of_threads() {
    let expected = clean_results(1000);
    for (name, jobs) in [("one", "1"), ("with spaces and é", "2"), ("many", "64")] {
        let scratch = new_crate(name, 1000);
        run(in_crate(SCRIPT, &scratch).env("NUM_JOBS", jobs));
        assert!(results(&scratch) == expected, "{name}");
        assert!(holds(&scratch, "s7.comp.spv", 1007));
    }
}

#[test]
fn a_killed_build_leaves_whole_files_and_the_next_one_is_right() {
    const MOMENTS: u32 = 16;
    let (values, scratch) = ([1000, 2000], new_crate("killed", 2000));
    let expected = values.map(clean_results);
    let start = Instant::now();
    run(&mut in_crate(SCRIPT, &scratch));
    let whole_run = start.elapsed();

    for moment in 0..MOMENTS {
        let turn = moment as usize % 2;
        set_value(&scratch, values[turn]);
        let mut script = in_crate(SCRIPT, &scratch).spawn().unwrap();
        std::thread::sleep(whole_run * moment / MOMENTS);
        script.kill().unwrap();
        script.wait().unwrap();

        let left = results(&scratch);
        let rust = PathBuf::from("out/shaders.rs");
        let state = expected.iter().find(|state| state[&rust] == left[&rust]).expect("the old file or the new");
        assert!(state.iter().filter(|(name, _)| name.starts_with("out")).all(|(name, bytes)| left[name] == *bytes));

        run(&mut in_crate(SCRIPT, &scratch));
        assert!(results(&scratch) == expected[turn], "after a kill at {moment}/{MOMENTS}");
    }
}

/// Past a limit on the size of files, the system kills the script in the middle of a write.
#[cfg(unix)]
#[test]
fn what_a_killed_build_was_writing_is_cleared_away() {
    let scratch = new_crate("cut", 1000);
    let unfinished = || results(&scratch).into_keys().filter(|name| name.extension() == Some("unfinished".as_ref()));
    // Killed in the words or in the Rust; and the next build has the same to write, or finds it all in place.
    for (blocks, next_value) in [(0, 2000), (0, 1000), (16, 2000), (16, 1000)] {
        set_value(&scratch, 1000);
        run(&mut in_crate(SCRIPT, &scratch));
        set_value(&scratch, 2000);
        let limited = format!("ulimit -c 0; ulimit -f {blocks}; exec \"$0\"");
        let output = in_crate("sh", &scratch).args(["-c", &limited, SCRIPT]).output().unwrap();
        assert_eq!(output.status.code(), None);
        assert!(unfinished().count() > 0);

        set_value(&scratch, next_value);
        run(&mut in_crate(SCRIPT, &scratch));
        assert!(results(&scratch) == clean_results(next_value), "{:?}", unfinished().collect::<Vec<_>>());
    }
}

#[test]
fn builds_at_once_take_turns() {
    let scratch = new_crate("at-once", 1000);
    let scripts: Vec<_> = (0..4).map(|_| in_crate(SCRIPT, &scratch).spawn().unwrap()).collect();
    let said = scripts.into_iter().map(|script| String::from_utf8(script.wait_with_output().unwrap().stderr).unwrap());
    let mut said: Vec<_> = said.collect();
    said.sort();
    assert_eq!(said.concat(), "compiled 0\n".repeat(3) + &format!("compiled {SHADERS}\n"));
    assert!(results(&scratch) == clean_results(1000));
}

/// A limit on the size of files makes a write fail half way, as a full disk does.
#[cfg(unix)]
#[test]
fn a_full_disk_is_an_error_and_leaves_no_stale_rust() {
    let (scratch, expected) = (new_crate("full", 1000), clean_results(2000));
    // No room even for the words, and room for all but the Rust.
    for blocks in [0, 16] {
        set_value(&scratch, 1000);
        run(&mut in_crate(SCRIPT, &scratch));
        set_value(&scratch, 2000);
        let limited = format!("trap '' XFSZ; ulimit -f {blocks}; exec \"$0\"");
        let output = in_crate("sh", &scratch).args(["-c", &limited, SCRIPT]).output().unwrap();
        assert_eq!(output.status.code(), Some(1));
        assert!(output.stderr.starts_with(b"error: cannot write `"), "{output:?}");
        assert!(!scratch.path().join("out/shaders.rs").exists());

        run(&mut in_crate(SCRIPT, &scratch));
        assert!(results(&scratch) == expected);
    }
}

#[test]
fn cargo_is_told_of_the_folder_and_of_what_is_read_outside_it() {
    let scratch = new_crate("rerun", 1000);
    scratch.write("lib/unread.h", "");
    let expected = "cargo::rerun-if-changed=lib/value.h\ncargo::rerun-if-changed=shaders\n";
    assert_eq!(run(&mut in_crate(SCRIPT, &scratch)), expected);
    assert_eq!(run(&mut in_crate(SCRIPT, &scratch)), expected, "with nothing to compile");

    fs::remove_file(scratch.path().join("lib/value.h")).unwrap();
    assert_eq!(String::from_utf8(in_crate(SCRIPT, &scratch).output().unwrap().stdout).unwrap(), expected);
}

#[cfg(unix)]
#[test]
fn names_and_messages_stay_text() {
    let scratch = Scratch::new("text");
    scratch.write("shaders/b\ncargo::rustc-cfg=x\n\"\\.comp", compute("#warning \"); cargo::rustc-cfg=x {0} \\u", 1));
    let instructions = run(&mut in_crate(SCRIPT, &scratch));
    assert_eq!(instructions, "cargo::rerun-if-changed=shaders\n");

    let tokens: proc_macro2::TokenStream = generated(&scratch).parse().unwrap();
    assert!(generated(&scratch).contains("rustc-cfg") && !has_word(tokens, "cargo"));
}

#[cfg(unix)]
fn has_word(tokens: proc_macro2::TokenStream, word: &str) -> bool {
    tokens.into_iter().any(|token| match token {
        proc_macro2::TokenTree::Group(group) => has_word(group.stream(), word),
        token => token.to_string() == word,
    })
}
