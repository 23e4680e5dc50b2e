//! Oversized input ends in a result or in one short error, on a small stack.

use shader_core::Outcome;

use crate::{only_error, run, words};

fn on_small_stack(files: &[(&str, &[u8])]) -> Outcome<String> {
    std::thread::scope(|scope| {
        std::thread::Builder::new().stack_size(512 << 10).spawn_scoped(scope, || run(files)).unwrap().join().unwrap()
    })
}

fn shader(text: &str) -> Outcome<String> {
    on_small_stack(&[("a.frag", text.as_bytes())])
}

#[track_caller]
fn assert_limit(outcome: Outcome<String>, limit: &str) {
    let error = only_error(outcome);
    assert!(error.message.contains(&format!("limit of {limit}")) && error.to_string().len() < 5000, "{error}");
}

/// `line` for each number below `count`, with that for `@` and the next for `%`.
fn numbered(count: usize, line: &str) -> String {
    (0..count).map(|n| line.replace('@', &n.to_string()).replace('%', &(n + 1).to_string()) + "\n").collect()
}

#[test]
fn macros_that_double() {
    assert_limit(shader(&(numbered(40, "#define M% M@ M@") + "M40")), "8000000 tokens");
    assert_limit(shader(&format!("#define D(x) x x\n{}1{}", "D(".repeat(40), ")".repeat(40))), "8000000 tokens");
}

#[test]
fn names_and_strings_that_double() {
    for body in ["x ## x", "#x #x"] {
        let text = format!("#define E(x) {body}\n#define D(x) E(x)\n{}a{}", "D(".repeat(40), ")".repeat(40));
        assert_limit(shader(&text), "8000000 tokens");
    }
}

#[test]
fn deep_arguments() {
    let nested = |depth: usize| format!("#define F(x) x\n{}1{}", "F(".repeat(depth), ")".repeat(depth));
    assert_eq!(words(shader(&nested(1000))), "1");
    assert_limit(shader(&nested(1001)), "1000 levels");
    assert_limit(shader(&nested(100_000)), "8000000 tokens");
}

#[test]
fn long_chains_need_no_limit() {
    assert_eq!(words(shader(&(numbered(50_000, "#define M% M@") + "M50000"))), "M0");
    assert_eq!(words(shader(&format!("{}a\n{}", "#if 1\n".repeat(100_000), "#endif\n".repeat(100_000)))), "a");
    assert_eq!(words(shader(&format!("#if {}1{}\na\n#endif", "-(".repeat(100_000), ")".repeat(100_000)))), "a");
    let error = only_error(shader(&format!("#define M0 $\n{}M50000", numbered(50_000, "#define M% M@"))));
    assert_eq!(error.expansions.len(), 6);
}

#[test]
fn many_parameters_or_saved_macros() {
    assert_limit(shader(&format!("#define F({}z)", numbered(256, "p@,\\"))), "256 parameters");
    assert_limit(shader(&"#pragma push_macro(\"A\")\n".repeat(2000)), "1000 macros");
}

#[test]
fn include_cycles() {
    let outcome = on_small_stack(&[("a.frag", b"#include \"h\""), ("h", b"#include \"x/../h\"\n#include \"h\"")]);
    assert!(outcome.diagnostics[0].notes[0].contains("includes itself"));
    assert_limit(outcome, "200 levels");
}

#[test]
fn includes_that_double() {
    let headers: Vec<(String, String)> =
        (0..40).map(|n| (n.to_string(), format!("#include \"{}\"\n", n + 1).repeat(2))).collect();
    let mut files: Vec<(&str, &[u8])> = headers.iter().map(|(name, text)| (&**name, text.as_bytes())).collect();
    files.push(("40", b""));
    assert_limit(on_small_stack(&files), "100000 includes");
}

#[test]
fn large_sources() {
    assert_limit(shader(&" ".repeat(33 << 20)), "32 MiB");
    assert_limit(shader(&";".repeat(9_000_000)), "8000000 tokens");
    let header = format!("//{}", " ".repeat(1 << 20));
    assert_limit(
        on_small_stack(&[("a.frag", "#include \"h\"\n".repeat(40).as_bytes()), ("h", header.as_bytes())]),
        "32 MiB",
    );
}

#[test]
fn many_errors() {
    let diagnostics = shader(&"$\n".repeat(1_000_000)).diagnostics;
    assert_eq!(diagnostics.len(), 101);
    assert!(diagnostics[100].message.starts_with("more than 100 errors"));
}

#[test]
fn no_prefix_or_small_edit_of_a_shader_panics() {
    let text = "#version 450\n#define F(a, ...) #a a ## 1 __VA_OPT__(,) \\\n __VA_ARGS__\n#if defined(F) && (1 << 2) % 3\n\
        #include \"h\"\n#elif __has_include(<h>)\n#else\n#endif\n#line 3 \"é\"\n#extension all : warn\n\
        /* é */ F(x, F(1.e+3, 'c')) _Pragma(\"once\") __LINE__ // end\n#undef F\n";
    let bytes = text.as_bytes();
    for at in 0..bytes.len() {
        let edits: [&[u8]; 7] = [b"", b"(", b")", b"#", b"\n", b"\\\n", b"\xe2"];
        let edited = edits.map(|edit| [&bytes[..at], edit, &bytes[at + 1..]].concat());
        for source in edited.iter().map(Vec::as_slice).chain([&bytes[..at]]) {
            for name in ["a.frag", "a.hlsl"] {
                for diagnostic in run(&[(name, source), ("h", b"F(h)")]).diagnostics {
                    assert!(!diagnostic.to_string().contains("internal compiler error"), "{}", source.escape_ascii());
                }
            }
        }
    }
}
