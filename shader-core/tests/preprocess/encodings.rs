use crate::{assert_errors, glsl, only_error, run};

const CLEAN: &str = "// note\n#define SUM(a, b) \\\n  a + b\nint x = SUM(1, __LINE__);\n";

#[test]
fn files_as_people_save_them_read_like_the_clean_one() {
    let utf16 = |bytes: fn(u16) -> [u8; 2]| format!("\u{feff}{CLEAN}").encode_utf16().flat_map(bytes).collect();
    let commented = |comment: &[u8]| [b"// ", comment, &CLEAN.as_bytes()[7..]].concat();
    let forms: [Vec<u8>; 12] = [
        format!("\u{feff}{CLEAN}").into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        CLEAN.replace('\n', "\r\n").into(),
        CLEAN.replace('\n', "\r").into(),
        CLEAN.trim_end().into(),
        format!("{CLEAN}\0").into(),
        CLEAN.replace("\\\n", "\\ \t\r\n").into(),
        CLEAN.replace("x =", "x\x0c=").replace("#define", "\x0c#define").into(),
        commented(b"caf\xe9"),
        // Shift-JIS, where the last byte is that of a backslash.
        commented(b"\x89\xc2\x94\x5c"),
        commented(b"C:\\folder\\ "),
    ];
    let as_shader = |bytes: &[u8]| run(&[("a.frag", bytes)]).value;
    let as_header = |bytes: &[u8]| run(&[("a.frag", b"#include \"h\"\nend"), ("h", bytes)]).value;
    assert_eq!(as_shader(CLEAN.as_bytes()).unwrap(), "\n\n\nint x = 1 + 4;\n");
    for form in forms {
        assert_eq!(as_shader(&form), as_shader(CLEAN.as_bytes()), "{}", form.escape_ascii());
        assert_eq!(as_header(&form), as_header(CLEAN.as_bytes()), "{}", form.escape_ascii());
    }
}

#[test]
fn a_continuation_joins_anything() {
    assert_eq!(glsl("#def\\\nine A fl\\\noat\nA +\\\n= /\\\n* c *\\\n/ 1 // d \\\ne\n__LINE__"), "float += 1 9");
}

#[test]
fn a_location_counts_characters_and_the_bytes_as_given() {
    let text = "\u{feff}a\r\nb\\\r\n\t/* 日本 */ $\r\n";
    let location = only_error(run(&[("a.frag", text.as_bytes())])).location.unwrap();
    assert_eq!((location.line, location.column, &text[location.bytes]), (3, 11, "$"));
}

#[test]
fn the_caret_stays_under_its_character_after_tabs_and_wide_ones() {
    let shown = only_error(run(&[("a.frag", "\t/* 日本 */\t$".as_bytes())])).to_string();
    let cells_before = |mark: char| {
        let line = shown.lines().rfind(|line| line.contains(mark)).unwrap();
        assert!(!line.contains('\t'), "{shown}");
        line.chars().take_while(|&it| it != mark).map(|it| if it.is_ascii() { 1 } else { 2 }).sum::<usize>()
    };
    assert_eq!(cells_before('^'), cells_before('$'), "{shown}");
}

#[test]
fn pasted_characters_are_named() {
    assert_errors(&[
        ("int\u{a0}a;", 1, "no-break space (U+00A0)"),
        ("a = b – c;", 1, "typographic dash"),
        ("\n#include “a.h”", 2, "curly quote"),
        ("a = b’;", 1, "curly quote"),
        ("a\u{200b}b", 1, "invisible"),
        ("float café;", 1, "`é` (U+00E9)"),
        ("a \x1b b", 1, "control character U+001B"),
    ]);
    assert!(only_error(run(&[("a.frag", b"int\xa0a;")])).message.contains("no-break space"));
}

#[test]
fn a_binary_file_is_one_error() {
    let bytes: Vec<u8> = (0..=255).cycle().take(100_000).collect();
    assert_eq!(only_error(run(&[("a.frag", &bytes)])).message, "`a.frag` is not a text file");
}
