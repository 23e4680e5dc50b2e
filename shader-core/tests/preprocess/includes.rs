use std::path::PathBuf;

use shader_core::{Compiler, Options, Shader};

use crate::{Memory, assert_errors, only_error, run, run_with, words};

fn with_folders(folders: &[&str]) -> Options {
    let mut options = Options::default();
    options.include_dirs = folders.iter().map(PathBuf::from).collect();
    options
}

#[test]
fn quotes_look_beside_the_file_first_and_brackets_do_not() {
    let files: &[(&str, &[u8])] = &[
        ("src/a.frag", b"#include \"h\"\n#include <h>\n#include \"sub/b\"\n#include <x//it's>"),
        ("src/h", b"beside"),
        ("src/sub/b", b"#include \"h\""),
        ("second/h", b"second"),
        ("third/h", b"third"),
        ("third/x/it's", b"odd"),
    ];
    let outcome = run_with(files, with_folders(&["first", "second", "third"]));
    assert_eq!(outcome.files_read, ["src/a.frag", "src/h", "second/h", "src/sub/b", "third/x/it's"].map(PathBuf::from));
    assert_eq!(outcome.files_missed[..2], ["first/h", "src/sub/h"].map(PathBuf::from));
    assert_eq!(words(outcome), "beside second second odd");
}

#[test]
fn hlsl_looks_beside_every_open_file() {
    assert_eq!(
        words(run(&[("s/a.hlsl", b"#include \"t/b\""), ("s/t/b", b"#include \"c\""), ("s/c", b"found")])),
        "found"
    );
}

#[test]
fn names_come_in_many_forms() {
    let main = "#define Q \"é d.h\"\n#define A(x) <lib/x.h>\n#include Q\n#include A(m)\n#include \"..\\lib\\.\\m.h\"";
    let files: &[(&str, &[u8])] = &[("src/a.frag", main.as_bytes()), ("src/é d.h", b"one"), ("lib/m.h", b"two")];
    assert_eq!(words(run_with(files, with_folders(&["."]))), "one two two");
}

#[test]
fn once_means_once_under_any_path() {
    let files: &[(&str, &[u8])] = &[
        ("a.frag", b"#pragma once\n#include \"h\"\n#include \"h\"\n#include \"link/h\"\n#include \"g\"\nend"),
        ("h", b"#pragma once\n#include \"a.frag\"\nh"),
        ("link/h", b"#pragma once\n#include \"a.frag\"\nh"),
        ("g", b"_Pragma(\"once\")\n#include \"g\"\ng"),
    ];
    assert_eq!(words(run(files)), "h g end");
}

#[test]
fn only_a_whole_guard_saves_reading() {
    let thrice = |header: &str| {
        let main = b"#include \"h\"\n#include \"h\"\n#undef G\n#include \"h\"";
        words(run(&[("a.frag", main), ("h", header.as_bytes())]))
    };
    assert_eq!(thrice("#ifndef G\n#define G\nin\n#endif"), "in in");
    assert_eq!(thrice("#ifndef G\nin\n#endif"), "in in in");
    assert_eq!(thrice("out\n#ifndef G\n#define G\n#endif"), "out out out");
    assert_eq!(thrice("#ifndef G\n#define G\n#endif\nout"), "out out out");
    assert_eq!(thrice("#ifndef G\n#define G\n#else\nagain\n#endif"), "again");
    assert_eq!(thrice("#ifndef G\n#define G\n#endif\n#if 1\nout\n#endif"), "out out out");
    assert_eq!(thrice("#ifndef G\n#define G\nin\n#endif\n#undef G"), "in in in");
}

#[test]
fn has_include() {
    let main = b"#define h no\n#if __has_include(\"h\") && __has_include(<h>) && !__has_include(\"g\")\nyes\n#endif";
    let outcome = run_with(&[("a.hlsl", main), ("h", b"")], with_folders(&["."]));
    assert_eq!(outcome.files_missed, [PathBuf::from("g")]);
    assert_eq!(words(outcome), "yes");
}

#[test]
fn a_kept_compiler_gives_what_a_new_one_does() {
    let header =
        "#ifdef A\nfloat a = A;\n#else\nint b = __LINE__; \"s\"\n#endif\n#define F(x) x ## 1\n#ifdef BAD\n  $\n#endif";
    let edited = header.replace("float", "FLOAT");
    let mut kept = Compiler::new();
    for (main, header) in
        [("", header), ("x y\n#define A 2", header), ("z", header), ("#define BAD", header), ("#define A", &edited)]
    {
        let shader = Shader::from_text("a.frag", format!("{main}\n#include \"h\"\nF(v)"), Options::default());
        let files = Memory(&[("h", header.as_bytes())]);
        let (again, new) = (kept.preprocess(&shader, &files), Compiler::new().preprocess(&shader, &files));
        assert_eq!(format!("{again:?}"), format!("{new:?}"));
    }
}

#[test]
fn a_missing_file_is_explained() {
    let files: &[(&str, &[u8])] = &[("s/a.frag", b"#include \"lib/light.h\"\n$"), ("s/Lib/Light.h", b"")];
    let outcome = run_with(files, with_folders(&["inc"]));
    assert_eq!(outcome.files_read, [PathBuf::from("s/a.frag")]);
    let error = only_error(outcome);
    assert_eq!(error.notes, ["looked in `s`, `inc`"]);
    assert_eq!(error.helps[0].replace('\\', "/"), "`Lib/Light.h` exists, and differs only in letter case");
    let error = only_error(run_with(&[("a.hlsl", b"#include <h>"), ("Inc/h", b"")], with_folders(&["inc"])));
    assert_eq!(error.helps[0].replace('\\', "/"), "`Inc/h` exists, and differs only in letter case");
    assert!(only_error(run(&[("a.frag", b"#include <h>"), ("h", b"")])).helps[0].contains("write `\"h\"`"));
    assert_errors(&[("#include", 1, "file's name"), ("#include <h", 1, "`>`"), ("#include \"\"", 1, "cannot find")]);
}

#[test]
fn a_conditional_ends_in_its_own_file() {
    let error = only_error(run(&[("a.frag", b"#include \"h\"\n"), ("h", b"#if 1")]));
    assert_eq!(error.location.unwrap().to_string(), "h:1:1");
    let error = only_error(run(&[("a.frag", b"#if 1\n#include \"h\"\n#endif"), ("h", b"#endif")]));
    assert_eq!(error.message, "`#endif` without `#if`");
}
