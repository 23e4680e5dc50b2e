//! Patterns over lines of words, for disassembly and preprocessed text.

/// The words that `$name`s stand for so far.
type Captures<'a> = Vec<(&'a str, &'a str)>;

/// A text, split for matching.
pub(super) struct Lines<'a>(Vec<Vec<&'a str>>);

impl<'a> Lines<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        // A module may hold its source, where each pattern would match itself.
        Self(text.lines().filter(|line| !line.contains("//@")).map(|line| line.split_whitespace().collect()).collect())
    }

    /// How many lines match the pattern's first part in such a way that its other parts match too.
    pub(super) fn count(&self, pattern: &'a str) -> usize {
        let pattern: Vec<&str> = pattern.split_whitespace().collect();
        (0..self.0.len()).filter(|&line| self.matches_at(line, &pattern, &Vec::new())).count()
    }

    fn matches_at(&self, line: usize, pattern: &[&'a str], captures: &Captures<'a>) -> bool {
        (0..self.0[line].len()).any(|start| self.continues(line, start, pattern, captures))
    }

    /// Whether `pattern` matches from this word of this line on.
    fn continues(&self, line: usize, word: usize, pattern: &[&'a str], captures: &Captures<'a>) -> bool {
        let Some((&wanted, rest)) = pattern.split_first() else { return true };
        let words = &self.0[line];
        match (wanted, words.get(word)) {
            ("&&", _) => (0..self.0.len()).any(|other| self.matches_at(other, rest, captures)),
            ("...", _) => (line + 1..self.0.len()).any(|later| self.matches_at(later, rest, captures)),
            ("*", _) => (word..=words.len()).any(|next| self.continues(line, next, rest, captures)),
            ("$", found) => found.is_none() && self.continues(line, word, rest, captures),
            (_, None) => false,
            (name, Some(&found)) if name.starts_with('$') => match captures.iter().find(|capture| capture.0 == name) {
                Some(capture) => capture.1 == found && self.continues(line, word + 1, rest, captures),
                None => self.continues(line, word + 1, rest, &[&captures[..], &[(name, found)]].concat()),
            },
            (_, Some(found)) => glob(wanted, found) && self.continues(line, word + 1, rest, captures),
        }
    }
}

fn glob(pattern: &str, word: &str) -> bool {
    let Some((prefix, rest)) = pattern.split_once('*') else { return pattern == word };
    word.strip_prefix(prefix)
        .is_some_and(|tail| (0..=tail.len()).filter_map(|i| tail.get(i..)).any(|end| glob(rest, end)))
}

#[cfg(test)]
mod tests {
    use super::Lines;

    #[test]
    fn counts_matching_lines() {
        let lines = Lines::new("OpDecorate %7 Binding 10\n%7 = OpLoad %float %a\n%8 = OpLoad %float %b\nOpStore %a %8");
        for (pattern, count) in [
            ("OpLoad", 2),
            ("Binding 1", 0),
            ("Binding 1*", 1),
            ("OpDecorate * 10 $", 1),
            ("OpDecorate %7 $", 0),
            ("$x = OpLoad && OpDecorate $x", 1),
            ("OpLoad ... OpStore", 2),
            ("OpStore ... OpLoad", 0),
            ("$x = OpLoad * $p ... OpStore $p $x", 0),
        ] {
            assert_eq!(lines.count(pattern), count, "{pattern}");
        }
    }
}
