//! Writing Rust text in which the shader's own words stay text.

use crate::reflect::Declaration;

/// Appends a formatted line to a `String`.
macro_rules! emit {
    ($out:expr, $($format:tt)*) => {{
        // Writing to a `String` cannot fail.
        let _ = std::fmt::Write::write_fmt(&mut $out as &mut String, format_args!($($format)*));
        $out.push('\n');
    }};
}

pub(super) use emit;

/// Longer declarations, such as tables of numbers, are cut.
const MOST_LINES_QUOTED: usize = 60;
const MOST_CHARACTERS_IN_A_LINE: usize = 400;

/// Writes text of ours, in which no literal spans lines.
pub(super) fn write_indented(out: &mut String, text: &str, depth: usize) {
    let indent = "    ".repeat(depth);
    for line in text.split_terminator('\n') {
        if !line.is_empty() {
            out.push_str(&indent);
            out.push_str(line);
        }
        out.push('\n');
    }
}

/// Writes the caller's text, whose strings may span lines.
pub(super) fn write_verbatim(out: &mut String, text: &str, depth: usize) {
    if !text.is_empty() {
        out.extend([&"    ".repeat(depth), text, "\n"]);
    }
}

/// A doc comment of the shader's comment, our `facts` and the declaration.
pub(super) fn docs(declaration: &Declaration, facts: &str) -> String {
    let mut out = String::new();
    let comment = declaration.comment.trim();
    if !comment.is_empty() {
        for line in comment.lines() {
            write_prose(&mut out, line);
        }
        out.push_str("///\n");
    }
    let code = declaration.text.trim();
    if code.is_empty() {
        emit!(out, "/// {facts}");
    } else if code.len() <= 100 && !code.contains(['\n', '`']) {
        emit!(out, "/// {facts} Declared as {}", code_span(code));
    } else {
        emit!(out, "/// {facts}\n///");
        write_code(&mut out, code);
    }
    out
}

/// Escapes all that Markdown would take for a link, a tag, a heading or a block of code, which rustdoc would run.
fn write_prose(out: &mut String, line: &str) {
    out.push_str("///");
    let line = printable(line);
    let line = line.trim();
    if !line.is_empty() {
        out.push(' ');
    }
    // Only at the start of a line do these begin a list or underline a heading.
    let mut at_start = true;
    for c in line.chars() {
        if "\\`*_[]<>#|~&!{}$".contains(c) || at_start && "-+=.)".contains(c) {
            out.push('\\');
        }
        at_start &= c.is_ascii_digit();
        out.push(c);
    }
    out.push('\n');
}

fn write_code(out: &mut String, code: &str) {
    let longest_run = code.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_run.clamp(2, MOST_CHARACTERS_IN_A_LINE) + 1);
    emit!(*out, "/// {fence}text");
    let mut lines = code.lines();
    for line in lines.by_ref().take(MOST_LINES_QUOTED) {
        emit!(*out, "{}", format!("/// {}", printable(line)).trim_end());
    }
    if lines.next().is_some() {
        out.push_str("/// …\n");
    }
    emit!(*out, "/// {fence}");
}

/// One line without what rustc refuses in a comment: a carriage return, or a change of the text's direction.
fn printable(line: &str) -> String {
    let mut out = String::with_capacity(line.len());
    for (count, c) in line.chars().enumerate() {
        match c {
            _ if count == MOST_CHARACTERS_IN_A_LINE => return out + "…",
            '\t' => out.push_str("    "),
            '\0'..='\u{1f}' | '\u{7f}'..='\u{9f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => out.push(' '),
            _ => out.push(c),
        }
    }
    out
}

/// Any text as code within a line of Markdown.
pub(super) fn code_span(text: &str) -> String {
    format!("`{}`", printable(text).replace('`', "'"))
}

/// A string literal of any text.
pub(super) fn quoted(text: &str) -> String {
    format!("\"{}\"", text.escape_default())
}

/// A slice expression with each of `elements` on a line of its own.
pub(super) fn slice(elements: impl IntoIterator<Item = String>) -> String {
    let mut lines = String::new();
    for element in elements {
        write_indented(&mut lines, &(element + ","), 1);
    }
    if lines.is_empty() { "&[]".to_owned() } else { format!("&[\n{lines}]") }
}

/// A slice expression of string literals.
pub(super) fn quoted_slice<'a>(texts: impl IntoIterator<Item = &'a String>) -> String {
    format!("&[{}]", texts.into_iter().map(|text| quoted(text)).collect::<Vec<_>>().join(", "))
}

/// The name at the end of a Rust path.
pub(super) fn last_segment(path: &str) -> &str {
    path.rsplit(':').next().unwrap_or(path).trim()
}
