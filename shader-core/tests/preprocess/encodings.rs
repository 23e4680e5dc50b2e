use crate::{assert_errors, glsl, only_error, run, words};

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
fn a_pasted_blank_in_a_directive_is_named_and_read_as_a_space() {
    let texts = [
        "#define~A 1\nA",
        "#~define A 1\nA",
        "~\t~#define A 1\nA",
        "#define F(a,~b) a b\nF(1, 2)",
        "#define F~(a) a\nF",
        "#if~1\na\n#endif",
        "#if 1\na\n#endif~",
        "#if 0\n~#else\na\n#endif",
        "#if 0\n#~else\na\n#endif",
        "#if 0\n#elif~1\na\n#endif",
        "#ifndef~A\na\n#endif",
        "#include~<a\u{a0}b>",
        "#line~7\n__LINE__",
        "#pragma~shader_stage(frag)",
    ];
    for (name, text) in ["a.frag", "a.hlsl"].into_iter().flat_map(|name| texts.map(|text| (name, text))) {
        let with = |blank: &str| {
            let mut options = shader_core::Options::default();
            options.include_dirs.push(".".into());
            // A header that is read again comes from its kept tokens.
            let (header, shader) = (text.replace('~', blank), b"#include \"h\"\n#include \"h\"\n#include \"h\"");
            crate::run_with(&[(name, shader), ("h", header.as_bytes()), ("a\u{a0}b", b"c")], options)
        };
        for (blank, cause) in [("\u{a0}", "no-break space"), ("\u{3000}", "typographic space")] {
            let mut pasted = with(blank);
            let warnings = std::mem::take(&mut pasted.diagnostics);
            assert!(!warnings.is_empty() && warnings.iter().all(|it| it.message.contains(cause)), "{name}: {text}");
            assert_eq!(words(pasted), words(with(" ")), "{name}: {text}");
        }
    }
    assert_eq!(glsl("#if 0\n\u{a0}#define\u{a0}A\n#endif"), "");
}

#[test]
fn other_pasted_characters_in_a_directive_are_named() {
    assert_errors(&[
        ("#if 2 – 1\n#endif", 1, "found a typographic dash (U+2013)"),
        ("#line 2 “a”", 1, "found a curly quote"),
        ("#undef A’", 1, "unexpected curly quote"),
        ("#error a\u{a0}b", 1, "a\u{a0}b"),
    ]);
    for (text, cause) in [("#include \"h”", "curly quote"), ("#include \"h\u{a0}\"", "no-break space")] {
        let error = only_error(run(&[("a.frag", text.as_bytes()), ("h", b"")]));
        assert!(error.notes.iter().any(|note| note.contains(cause)), "{error}");
    }
}

#[test]
fn a_latin_1_file_names_its_includes() {
    let text = b"#include \"caf\xe9\\\x9cuvre.h\" // \x94\x5c\nb";
    assert_eq!(words(run(&[("a.frag", text), ("café/œuvre.h", b"a")])), "a b");
}

#[test]
fn only_a_true_line_comment_keeps_a_backslash_with_blanks_from_continuing() {
    assert_eq!(glsl("#define A /* http://a */ \\ \n 1\n[A]"), "[1]");
    assert_eq!(glsl("#define A /*\n http://a */ \\ \n 1\n[A]"), "[1]");
    assert_eq!(glsl("#define A \"\\\"//\" \\ \n 1\n[A]"), "[\"\\\"//\" 1]");
    assert_eq!(glsl("/* \" */ // a \\\n b \\ \n c"), "c");
}

#[test]
fn a_binary_file_is_one_error() {
    let bytes: Vec<u8> = (0..=255).cycle().take(100_000).collect();
    assert_eq!(only_error(run(&[("a.frag", &bytes)])).message, "`a.frag` is not a text file");
}
