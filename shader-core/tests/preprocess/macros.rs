use shader_core::{Options, Severity, Stage, Target};

use crate::{assert_errors, glsl, hlsl, only_error, run, run_with, words};

#[test]
fn a_macro_is_not_expanded_inside_itself() {
    assert_eq!(glsl("#define a a b\n#define b a c\na; b"), "a a c; a b c");
    assert_eq!(glsl("#define id(x) x\n#define me me + 1\nid(id(me))"), "me + 1");
    assert_eq!(glsl("#define f(x) x f\nf(1)(2)"), "1 f(2)");
    assert_eq!(glsl("#define id(x) x\n#define open id(open\nopen)"), "open");
}

#[test]
fn a_call_may_end_outside_the_macro_that_begins_it() {
    assert_eq!(
        glsl("#define sum(a, b) a + b\n#define alias sum\n#define half sum(1,\nalias(1, 2) half 3)"),
        "1 + 2 1 + 3"
    );
    assert_eq!(glsl("#define p(a) a * q\n#define q(a) p(a)\np(2)(9)"), "2 * 9 * q");
}

#[test]
fn parentheses_decide_what_is_a_call() {
    assert_eq!(glsl("#define f(x) [x]\n#define g (x)\nf; f\n(1) f((2, 3)) f() g"), "f; [1] [(2, 3)] [] (x)");
    assert_eq!(glsl("#define none() 1\nnone() none( )"), "1 1");
}

#[test]
fn directives_work_between_arguments() {
    assert_eq!(
        glsl("#define f(a, b) b a\n#define on(x) x\nf(1,\n#if on(0)\n2\n#else\n3\n#endif\n#undef f\n) f"),
        "3 1 f"
    );
}

#[test]
fn pasting_comes_before_expansion() {
    let prelude = "#define cat(a, b) a ## b\n#define late(a, b) cat(a, b)\n#define x y\n#define x1 found\n";
    assert_eq!(glsl(&format!("{prelude}cat(x, 1) late(x, 1) cat(, x) cat(x,) cat(,);")), "found y1 y y;");
    assert_eq!(glsl(&format!("{prelude}cat(<, <=) cat(1., 5f) cat(p q, r s) cat(vec, 3)")), "<<= 1.5f p qr s vec3");
    assert_eq!(glsl("#define three(a, b, c) < a ## b ## c >\nthree(1, , 3) three(, , 3)"), "< 13 > < 3 >");
}

#[test]
fn stringifying_keeps_the_spelling() {
    let prelude = "#define s(x) #x\n#define late(x) s(x)\n#define n 4\n";
    assert_eq!(glsl(&format!("{prelude}s(  a  +/**/b ) s(n) late(n) s()")), r#""a + b" "n" "4" """#);
    assert_eq!(glsl(&format!("{prelude}s(f(\"a\\n\", '\"'))")), r#""f(\"a\\n\", '\"')""#);
}

#[test]
fn variadic_macros() {
    assert_eq!(glsl("#define f(a, ...) a(__VA_ARGS__)\nf(x, 1, (2, 3)) f(y)"), "x(1, (2, 3)) y()");
    assert_eq!(glsl("#define f(a, rest...) g(a, ## rest)\nf(1) f(1,2)"), "g(1) g(1, 2)");
    assert_eq!(
        glsl("#define e\n#define f(a, ...) g(a __VA_OPT__(,) __VA_ARGS__)\nf(1) f(1, e) f(1, 2)"),
        "g(1) g(1) g(1, 2)"
    );
    assert_eq!(glsl("#define f(...) a ## __VA_OPT__(b c) #__VA_OPT__(x)\nf() f(1)"), r#"a "" ab c "x""#);
}

#[test]
fn printed_tokens_never_merge() {
    assert_eq!(glsl("#define m -\n#define id(x) x\n-m id(a)id(b) id(/)id(/) id(1).id(5)"), "- - a b / / 1 . 5");
}

#[test]
fn a_number_ends_before_a_swizzle_or_a_hexadecimal_sum() {
    assert_eq!(hlsl("#define xx X\n#define y Y\n1.xx 1.0.xx 2.f.xx 0xE+y 1e+y"), "1.X 1.0.X 2.f.X 0xE+Y 1e+y");
}

#[test]
fn only_an_identical_definition_may_repeat() {
    assert_eq!(glsl("#define A(x) x  + 1\n#define A(x) /**/ x + 1 // same\nA(2)\n#undef A\n#define A 3\nA"), "2 + 1 3");
    let outcome = run(&[("a.hlsl", b"#define A 1\n#define A 2\nA")]);
    assert_eq!((outcome.diagnostics[0].severity, outcome.value.unwrap().trim()), (Severity::Warning, "2"));
}

#[test]
fn definitions_can_be_put_aside() {
    let text = "#define A 1\n#pragma push_macro(\"A\")\n#undef A\nA\n#pragma pop_macro(\"A\")\nA";
    assert_eq!(hlsl(text), "A 1");
}

#[test]
fn mistakes() {
    assert_errors(&[
        ("#define A 1\n#define A 2", 2, "defined again"),
        ("#define A 1+2\n#define A 1 + 2", 2, "defined again"),
        ("#define A(x) 1\n#define A(y) 1", 2, "defined again"),
        ("#define GL_MINE 1", 1, "reserved"),
        ("#undef GL_core_profile", 1, "reserved"),
        ("#version 310 es\n#undef __LINE__", 2, "predefined"),
        ("#define defined 1", 1, "operator"),
        ("#define", 1, "name of a macro"),
        ("#undef A B", 1, "unexpected `B`"),
        ("#define f(a, a) a", 1, "two parameters"),
        ("#define f(a,) a", 1, "name of a parameter"),
        ("#define f(..., a) a", 1, "expected `)`"),
        ("#define f(a", 1, "expected `,` or `)`"),
        ("#define f(...) __VA_OPT__ x", 1, "__VA_OPT__"),
        ("#define f(a, b) a\nf(1)", 2, "takes 2 arguments, found 1"),
        ("#define f() a\nf(1)", 2, "takes 0 arguments, found 1"),
        ("#define f(a, b, ...) a\nf(1)", 2, "at least 2"),
        ("#define f(a) a\nf(1\n\n", 2, "no closing `)`"),
        ("#define f(a) a ## +\nf(x)", 2, "pasting `x` and `+`"),
        ("#define f(a) / ## a\nf(/)", 2, "pasting"),
        ("#define f ## a\nf", 2, "each side"),
        ("#define f(a) #b\nf(1)", 2, "one of its parameters"),
    ]);
}

#[test]
fn a_header_may_stand_in_for_an_extension() {
    assert!(glsl("#extension GL_EXT_spirv_intrinsics : enable\n#define GL_XYZ_new 7\nGL_XYZ_new").ends_with('7'));
}

#[test]
fn defines_from_options() {
    let with = |defines: &[(&str, &str)]| {
        let mut options = Options::default();
        options.defines = defines.iter().map(|&(name, text)| (name.into(), text.into())).collect();
        run_with(&[("a.frag", b"#version 450\nA F(2) E B")], options)
    };
    let defines = [("A", "0"), ("A", "1 // one"), ("F(x)", "x\n+ x"), ("E", ""), ("B", "(3)")];
    assert_eq!(words(with(&defines)), "#version 450 1 2 + 2 (3)");
    assert!(only_error(with(&[("A B", "1")])).message.contains("cannot be the name"));
    assert!(only_error(with(&[("", "")])).message.contains("cannot be the name"));
}

#[test]
fn predefined_in_glsl() {
    let names =
        "__VERSION__ __LINE__ __FILE__ VULKAN GL_SPIRV GL_ES GL_core_profile GL_FRAGMENT_SHADER GL_VERTEX_SHADER";
    let expected = "#version 450 450 2 0 100 GL_SPIRV GL_ES 1 1 GL_VERTEX_SHADER";
    assert_eq!(glsl(&format!("#version 450\n{names}")), expected);
    let mut options = Options::default();
    (options.target, options.stage) = (Target::OpenGl4_5, Some(Stage::Vertex));
    let outcome = run_with(&[("a.frag", format!("#version 320 es\n\n{names}").as_bytes())], options);
    assert_eq!(words(outcome), "#version 320 es 320 3 0 VULKAN 100 1 GL_core_profile GL_FRAGMENT_SHADER 1");
    assert_eq!(glsl("GL_EXT_scalar_block_layout GL_EXT_invented __spirv__"), "1 GL_EXT_invented __spirv__");
    assert_eq!(glsl("#define here __LINE__\n\nhere\n#undef VULKAN\nVULKAN"), "3 VULKAN");
}

#[test]
fn predefined_in_hlsl() {
    let text = b"__HLSL_VERSION __hlsl_dx_compiler __spirv__ __SPIRV_MINOR_VERSION__ __SHADER_TARGET_MINOR \
        __SHADER_TARGET_STAGE __SHADER_STAGE_COMPUTE __COUNTER__ __COUNTER__ __FILE__ VULKAN";
    let mut options = Options::default();
    (options.stage, options.hlsl.version, options.hlsl.shader_model) = (Some(Stage::Compute), Some(2018), Some((6, 2)));
    assert_eq!(words(run_with(&[("dir/a.hlsl", text)], options)), "2018 1 1 3 2 5 5 0 1 \"a.hlsl\" VULKAN");
    assert_eq!(hlsl("__HLSL_VERSION __SHADER_TARGET_STAGE __SHADER_STAGE_LIBRARY"), "2021 6 6");
}

#[test]
fn a_macro_of_one_token_is_scanned_again_like_any_other() {
    assert_eq!(glsl("#define a b\na\n#define b c\na\n#undef b\na"), "b c b");
    assert_eq!(glsl("#define a a\n#define here __LINE__\na here"), "a 3");
    assert_eq!(glsl("#define a b\n#define s(x) #x\n#define late(x) s(x)\nlate(a+a + a)"), r#""b+b + b""#);
}
