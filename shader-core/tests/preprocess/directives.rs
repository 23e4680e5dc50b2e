use shader_core::{Options, Severity, SpirvVersion, Target};

use crate::{assert_errors, glsl, hlsl, only_error, run, run_with, words};

#[test]
fn versions() {
    for version in ["140", "150 core", "330", "400", "460 core", "310 es", "320 es"] {
        let text = format!("// before\n/* it */ # version {version} // after\n__VERSION__");
        assert!(glsl(&text).ends_with(&format!(" {}", &version[..3])), "{version}");
    }
    assert_eq!(glsl("__VERSION__"), "460");
    let mut options = Options::default();
    options.glsl_version = Some("310es".into());
    assert_eq!(words(run_with(&[("a.frag", b"#version 120\nGL_ES")], options)), "#version 310 es 1");
    assert_errors(&[
        ("#version 130", 1, "too old"),
        ("#version 300 es", 1, "too old"),
        ("#version 455", 1, "no GLSL version 455"),
        ("#version 310", 1, "needs the `es` profile"),
        ("#version 450 es", 1, "no `es` profile"),
        ("#version 140 core", 1, "no profile"),
        ("#version 450 compatibility", 1, "`compatibility`"),
        ("#version 450 modern", 1, "found `modern`"),
        ("#version 450 core 1", 1, "unexpected `1`"),
        ("#version", 1, "expected a version"),
        ("#define V 450\n#version 450", 2, "must come before"),
        ("int a;\n#version 450", 2, "must come before"),
        ("#version 450\n#version 450", 2, "must come before"),
    ]);
}

#[test]
fn extensions_and_pragmas_keep_their_place_and_are_not_expanded() {
    let text = "#define enable no\na\n#extension GL_X:enable\nb\n#pragma keep(enable)\n#pragma\n#\nc";
    assert_eq!(glsl(text), "a #extension GL_X : enable b #pragma keep(enable) c");
    let text = "#define P(x) _Pragma(#x) after\n#define id(x) x\nbefore id(P(pack_matrix(\"a\")))";
    assert_eq!(hlsl(text), "before #pragma pack_matrix(\"a\") after");
}

#[test]
fn the_stage_pragma_comes_before_the_file_name() {
    assert!(
        glsl("#pragma shader_stage(compute)\nGL_COMPUTE_SHADER GL_FRAGMENT_SHADER").ends_with("1 GL_FRAGMENT_SHADER")
    );
}

#[test]
fn line_numbers() {
    assert_eq!(
        glsl("#define N 20\n#line N + 1\n__LINE__\n__LINE__ __FILE__\n#line 5 7\n__LINE__ __FILE__"),
        "21 22 0 5 7"
    );
    assert_eq!(glsl("#version 150\n#line 20\n__LINE__"), "#version 150 21");
    assert_eq!(hlsl("# 9 \"x.h\" 2\n__LINE__ __FILE__"), "9 \"x.h\"");
    let error = only_error(run(&[("a.frag", b"#line 10 \"dir\\\\b.glsl\"\n#line 30\n\n  $")]));
    assert_eq!(error.location.unwrap().to_string(), "dir\\b.glsl:31:3");
}

#[test]
fn printed_text_keeps_each_line_under_its_number() {
    let main = format!("#version 450\n#include \"h\"\n  int b;{}int c;", "\n".repeat(20));
    let text = run(&[("a.frag", main.as_bytes()), ("h", b"\nint a;")]).value.unwrap();
    assert_eq!(text, "#version 450\n#line 2 \"h\"\nint a;\n#line 3 \"a.frag\"\n  int b;\n#line 23\nint c;\n");
}

#[test]
fn a_warning_directive_does_not_stop_the_shader() {
    let outcome = run(&[("a.frag", b"#warning it's   late\na")]);
    assert_eq!(
        (outcome.diagnostics[0].severity, &*outcome.diagnostics[0].message),
        (Severity::Warning, "#warning it's   late")
    );
    assert!(outcome.value.is_some());
}

#[test]
fn mistakes() {
    assert_errors(&[
        ("\n#error give N, please", 2, "#error give N, please"),
        ("#inclde \"a\"", 1, "unknown directive `#inclde`"),
        ("#extension", 1, "name of an extension"),
        ("#extension GL_X", 1, "expected `:`"),
        ("#extension GL_X : on", 1, "found `on`"),
        ("#extension GL_X : enable;", 1, "unexpected `;`"),
        ("#extension all : require", 1, "`warn` or `disable`"),
        ("#pragma shader_stage(pixels)", 1, "expected a stage"),
        ("#pragma shader_stage(frag)\n#pragma shader_stage(vert)", 2, "both fragment and vertex"),
        ("_Pragma(once)", 1, "one string"),
        ("#line", 1, "expected an integer"),
        ("#line -1", 1, "found -1"),
        ("#line 1 2 3", 1, "found `3`"),
        ("a\n/* b\nc", 2, "no closing `*/`"),
        ("#define A /* b\nc", 1, "no closing `*/`"),
        ("a \"b\nc", 1, "no closing quote"),
        ("a \\ b", 1, "unexpected `\\`"),
    ]);
    assert!(only_error(run(&[("a.hlsl", b"#version 450")])).notes[0].contains("compiled as HLSL"));
}

#[test]
fn options_that_make_no_sense() {
    let problem = |change: fn(&mut Options)| {
        let mut options = Options::default();
        change(&mut options);
        only_error(run_with(&[("a.frag", b"")], options)).message
    };
    assert!(problem(|options| options.spirv = Some(SpirvVersion::V1_5)).contains("needs the target `vulkan1.2`"));
    assert!(problem(|options| (options.relaxed, options.target) = (true, Target::OpenGl4_5)).contains("`relaxed`"));
    assert!(problem(|options| options.glsl_version = Some("45".into())).contains("not a GLSL version"));
    assert!(problem(|options| options.entry = Some("a\0".into())).contains("entry point"));
    assert!(problem(|options| options.hlsl.version = Some(2019)).contains("no HLSL 2019"));
    assert!(problem(|options| options.hlsl.shader_model = Some((7, 0))).contains("shader model 7.0"));
}
