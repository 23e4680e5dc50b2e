use super::*;

/// Sources of one file, and the span of the first place where each of `parts` is in it.
fn with_spans<const N: usize>(text: &str, parts: [&str; N]) -> (Sources, [Span; N]) {
    let (mut sources, text) = (Sources::default(), Arc::new(Text::new(text).unwrap()));
    let base = sources.add_file("a".into(), text.clone(), 0, Span::NONE).unwrap();
    let span = |part: &str| {
        let start = base + text.terminated().find(part).unwrap() as u32;
        Span { start, end: start + part.len() as u32 }
    };
    (sources, parts.map(span))
}

fn shifted(span: Span, shift: u32) -> Span {
    Span { start: span.start + shift, end: span.end + shift }
}

#[test]
fn text_is_as_written_across_continuations() {
    let (sources, [split, before, after]) = with_spans("fl\\\noat a\\ \n+b;", ["float", "a+", "+b"]);
    assert_eq!(sources.text(split), "fl\\\noat");
    assert_eq!(sources.text(before), "a\\ \n+");
    assert_eq!(sources.text(after), "+b");
    assert_eq!(sources.line_and_column(after), Some((0, 3, 1)));
    assert_eq!(sources.text(Span::NONE), "");
}

#[test]
fn a_span_with_an_end_in_a_macro_grows_to_the_call() {
    let parts = ["-x", "-", "NEG(value)", "value", "first", "last"];
    let (mut sources, [body, minus, call, argument, first, last]) =
        with_spans("#define NEG(x) -x\nfirst + NEG(value) + last", parts);
    let minus = shifted(minus, sources.add_expansion(Symbol::EMPTY, body, call).unwrap());
    assert_eq!(sources.text(argument), "value");
    assert_eq!(sources.text(minus), "NEG(value)");
    assert_eq!(sources.text(minus.to(argument)), "NEG(value)");
    assert_eq!(sources.text(first.to(minus)), "first + NEG(value)");
    assert_eq!(sources.text(minus.to(last)), "NEG(value) + last");
    assert_eq!(sources.line_and_column(minus), Some((0, 2, 9)));
}

#[test]
fn a_reversed_span_covers_both_ends() {
    let (sources, [one, two]) = with_spans("SWAP(one, two)", ["one", "two"]);
    assert_eq!(sources.text(two.to(one)), "one, two");
}

#[test]
fn a_span_across_files_keeps_to_its_start() {
    let (mut sources, [word]) = with_spans("some word here", ["word"]);
    let other = sources.add_file("b".into(), Arc::new(Text::new("xyz").unwrap()), 0, word).unwrap();
    let other = Span { start: other, end: other + 3 };
    assert_eq!((sources.text(word.to(other)), sources.text(other.to(word))), ("word", "xyz"));
}

#[test]
fn doc_comments() {
    let cases = [
        ("// far\n\n// one\n  /// two\n  int x; // after", "one\ntwo"),
        ("/**\n * one\n *\n * two\n */\nint x;", "one\n\ntwo"),
        ("int y; // of y\nint x; ///< of x", "of x"),
        ("int y; /* of y */\nint x; /* of x */", "of x"),
        ("// of y\nint y; int x;", ""),
        ("int x; int y; // of y", ""),
        ("int x; //", ""),
    ];
    for (text, comment) in cases {
        let (sources, [declaration]) = with_spans(text, ["int x"]);
        assert_eq!(sources.doc_comment(declaration, &mut 0), comment, "{text}");
    }
}
