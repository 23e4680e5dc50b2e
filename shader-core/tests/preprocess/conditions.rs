use crate::{assert_errors, glsl, hlsl};

fn condition(expression: &str) -> String {
    format!(
        "#define ONE 1\n#define EMPTY\n#define id(x) x\n#define HAS defined(ONE)\n#if {expression}\nyes\n#else\nno\n#endif"
    )
}

#[test]
fn expressions_follow_c() {
    let true_ones = [
        "1 + 2 * 3 == 7 && (1 + 2) * 3 == 9",
        "10 - 3 - 2 == 5 && 24 / 4 / 2 == 3 && -7 / 2 == -3 && -7 % 2 == -1",
        "1 << 2 + 1 == 8 && -8 >> 1 == -4 && 1 << 40 > 0",
        "(6 & 3 | 8 ^ 1) == 11 && ~0 == -1 && !!5 == 1 && - -1 == +1",
        "1 < 2 == 1 && 2 <= 2 && 3 > 2 && 3 >= 3 && 1 != 2",
        "0x1F == 31 && 017 == 15 && 5u == 5 && 5UL == 5",
        "-1 < 0 && -1 > 0u && 0xFFFFFFFFFFFFFFFF > 0 && 0xFFFFFFFF != -1",
        "-9223372036854775807 - 1 == (-9223372036854775807 - 1) / -1",
        "1 || 1 / 0",
        "!(0 && 1 % 0)",
        "1 || 0 && 0",
        "defined ONE && defined(EMPTY) && !defined UNKNOWN && defined(__LINE__) && defined id",
        "HAS && id(ONE) && id(defined(ONE)) && EMPTY 1",
        "UNKNOWN == 0 && id == 0 && true == 0",
    ];
    for expression in true_ones {
        assert_eq!(glsl(&condition(expression)), "yes", "{expression}");
    }
    assert_eq!(glsl(&condition("ONE - 1")), "no");
}

#[test]
fn hlsl_has_more_of_c() {
    for expression in ["(0 ? 1 / 0 : 1 ? 2 : 3) == 2", "(1 ? 0 ? 4 : 5 : 6) == 5", "true && !false", "'a' == 97"] {
        assert_eq!(hlsl(&condition(expression)), "yes", "{expression}");
    }
    assert_eq!(hlsl(&condition("__has_feature(ONE)")), "no");
}

#[test]
fn only_the_first_true_branch_is_read() {
    assert_eq!(glsl("#if 0\na\n#elif 1\nb\n#elif 1 / 0\nc\n#else\nd\n#endif"), "b");
    assert_eq!(glsl("#ifdef X\na\n#elifndef X\nb\n#endif\n#ifndef X\nc\n#endif"), "b c");
    assert_eq!(glsl("#if 0\n#if (\n#else\na\n#endif\n#error no\n#bogus\n#include \"none\"\n#else\nb\n#endif"), "b");
}

#[test]
fn text_that_is_left_out_still_has_comments_and_strings() {
    assert_eq!(glsl("#if 0\n/*\n#endif\n*/ a # endif\n\"/*\" it's $ //\\\n#endif\n /**/ # else\nb\n#endif"), "b");
}

#[test]
fn es_knows_no_default_for_a_name() {
    assert_eq!(glsl("#version 310 es\n#if defined(X) && X\na\n#endif"), "#version 310 es");
    assert_errors(&[("#version 310 es\n#if X\n#endif", 2, "`X` is not defined")]);
}

#[test]
fn mistakes() {
    assert_errors(&[
        ("#if\n#endif", 1, "expected an integer, found the end"),
        ("#if 1 +\n#endif", 1, "expected an integer"),
        ("#if 1.0\n#endif", 1, "found `1.0`"),
        ("#if 99999999999999999999\n#endif", 1, "expected an integer"),
        ("#if (1\n#endif", 1, "expected `)`"),
        ("#if 1)\n#endif", 1, "found `)`"),
        ("#if 1 = 1\n#endif", 1, "found `=`"),
        ("#if 1 ? 1 : 0\n#endif", 1, "no `?:`"),
        ("#if 1 / 0\n#endif", 1, "division by zero"),
        ("#if defined\n#endif", 1, "expected a name"),
        ("#if defined(A\n#endif", 1, "expected `)`"),
        ("#if F(1)\n#endif", 1, "not a macro that takes arguments"),
        ("#ifdef\n#endif", 1, "name of a macro"),
        ("#ifdef A B\n#endif", 1, "unexpected `B`"),
        ("#if 1\n#endif A", 2, "unexpected `A`"),
        ("#if 1\n#else\n#else\n#endif", 3, "cannot follow `#else`"),
        ("#if 1\n#else\n#elif 1\n#endif", 3, "cannot follow `#else`"),
        ("\n#endif", 2, "without `#if`"),
        ("#else", 1, "without `#if`"),
        ("\n#if 0\n\n", 2, "no `#endif`"),
    ]);
}

#[test]
fn a_definition_that_is_left_out_hides_only_what_its_comments_hold() {
    assert_eq!(glsl("#if 0\n#define a /*\n#else\n*/ #endif\n#else\na\n#endif"), "a");
    assert_eq!(glsl("#if 0\n#define a \"/*\"\n#define b it's\n#define c \\\n#endif\n#else\na b c\n#endif"), "a b c");
}
