//! The comments that document a declaration.

const BLANKS: [char; 2] = [' ', '\t'];

/// The comments that fill the lines just above `offset`, if nothing comes before it on its line.
pub(super) fn above(text: &str, offset: usize, bytes_read: &mut usize) -> Option<String> {
    let mut before = text[..offset].trim_end_matches(BLANKS).strip_suffix('\n')?;
    let mut lines = Vec::new();
    loop {
        let (earlier, line) = before.rsplit_once('\n').unwrap_or(("", before));
        let line = line.trim();
        if let Some(comment) = line.strip_prefix("//") {
            lines.push(line_comment(comment));
            before = earlier;
        } else if let Some((earlier, comment)) = block_at_end(before) {
            lines.extend(block_lines(comment).rev());
            before = earlier;
        } else {
            *bytes_read += offset - earlier.len();
            break;
        }
    }
    lines.reverse();
    joined(&lines)
}

/// The comment that follows `offset` on its line, with only punctuation between.
pub(super) fn after(text: &str, offset: usize) -> Option<String> {
    let rest = text[offset..].trim_start_matches([' ', '\t', ';', ',']);
    if let Some(comment) = rest.strip_prefix("//") {
        return joined(&[line_comment(comment.lines().next()?)]);
    }
    let (comment, _) = rest.strip_prefix("/*")?.split_once("*/")?;
    joined(&block_lines(comment).collect::<Vec<_>>())
}

/// The text before the line of a block comment that ends `text` and has its lines to itself, and the comment's inside.
fn block_at_end(text: &str) -> Option<(&str, &str)> {
    let text = text.trim_end_matches(BLANKS).strip_suffix("*/")?;
    // Stopping at the end of another comment keeps the search short.
    let start = text.as_bytes().windows(2).rposition(|pair| matches!(pair, b"/*" | b"*/"))?;
    let (before, comment) = (&text[..start], text[start..].strip_prefix("/*")?);
    let before = before.trim_end_matches(BLANKS);
    let earlier = if before.is_empty() { before } else { before.strip_suffix('\n')? };
    Some((earlier, comment))
}

fn line_comment(comment: &str) -> &str {
    comment.trim_start_matches(['/', '!']).trim_start_matches('<').trim()
}

fn block_lines(comment: &str) -> impl DoubleEndedIterator<Item = &str> {
    let comment = comment.trim_start_matches(['*', '!']).trim_start_matches('<').trim_end_matches('*');
    comment.lines().map(|line| line.trim_start().trim_start_matches('*').trim())
}

fn joined(lines: &[&str]) -> Option<String> {
    let text = lines.join("\n");
    let text = text.trim();
    (!text.is_empty()).then(|| text.to_owned())
}
