//! Finding the name that a mistyped one was meant to be.

/// The candidate that `name` most likely stands for, if any is close. Of equally close ones, the first that
/// shares the longest start with it.
pub(crate) fn nearest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let (mut best, mut limit) = (None, name.len().min(12) / 3);
    let shared_start = |other: &str| name.bytes().zip(other.bytes()).take_while(|(a, b)| a == b).count();
    for candidate in candidates {
        if candidate != name && name.len() <= 100 && candidate.len().abs_diff(name.len()) <= limit {
            let distance = edit_distance(name.as_bytes(), candidate.as_bytes());
            if distance < limit
                || distance == limit && best.is_none_or(|best| shared_start(candidate) > shared_start(best))
            {
                (best, limit) = (Some(candidate), distance);
            }
        }
    }
    best
}

/// Insertions, deletions, replacements and swaps of neighbours, with letter case ignored.
fn edit_distance(a: &[u8], b: &[u8]) -> usize {
    let mut previous: Vec<usize> = (0..=b.len()).collect();
    let (mut before, mut current) = (previous.clone(), previous.clone());
    for i in 0..a.len() {
        current[0] = i + 1;
        for j in 0..b.len() {
            let replace = previous[j] + usize::from(!a[i].eq_ignore_ascii_case(&b[j]));
            current[j + 1] = replace.min(previous[j + 1] + 1).min(current[j] + 1);
            if i > 0 && j > 0 && a[i] == b[j - 1] && a[i - 1] == b[j] {
                current[j + 1] = current[j + 1].min(before[j - 1] + 1);
            }
        }
        std::mem::swap(&mut before, &mut previous);
        std::mem::swap(&mut previous, &mut current);
    }
    previous[b.len()]
}
