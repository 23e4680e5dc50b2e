//! The caller's paths, as seen from inside the generated modules.

/// `text` for a place `depth` modules below the caller's: each path in it that starts with `self` or `super` gets out
/// of those first. Other paths find their way by glob imports.
pub(super) fn from_below(text: &str, depth: usize) -> String {
    let (mut out, mut rest) = (String::new(), text);
    let is_in_word = |c: char| c.is_alphanumeric() || c == '_';
    while let Some(start) = rest.find(is_in_word) {
        let (before, from_word) = rest.split_at(start);
        let (word, after) = from_word.split_at(from_word.find(|c| !is_in_word(c)).unwrap_or(from_word.len()));
        out.push_str(before);
        let starts_path = !out.trim_end().ends_with("::") && after.trim_start().starts_with("::");
        match word {
            "self" if starts_path => out.push_str(&vec!["super"; depth].join("::")),
            "super" if starts_path => out.push_str(&vec!["super"; depth + 1].join("::")),
            _ => out.push_str(word),
        }
        rest = after;
    }
    out + rest
}
