//! Patterns for paths.

/// A pattern with `*`, `?`, `[a-z]`, `{a,b}` and `**`. It matches a path, or any folder above it.
#[derive(Clone, Debug)]
pub(crate) struct Glob {
    pub(crate) text: String,
    /// One list of segments for each choice among the braces.
    alternatives: Vec<Vec<Vec<Piece>>>,
}

#[derive(Clone, Debug, PartialEq)]
enum Piece {
    /// `*`
    Run,
    /// One character, within one of the ranges or within none.
    One { ranges: Vec<(char, char)>, is_within: bool },
}

const ANY_FOLDERS: [Piece; 2] = [Piece::Run, Piece::Run];

impl Glob {
    pub(crate) fn new(text: &str) -> Self {
        let segments = |pattern: String| {
            let named = pattern.split(['/', '\\']).filter(|segment| !matches!(*segment, "" | "."));
            named.map(pieces).chain([ANY_FOLDERS.to_vec()]).collect()
        };
        Self { text: text.to_owned(), alternatives: expand_braces(text).into_iter().map(segments).collect() }
    }

    /// Whether it matches `path`, whose segments have `/` between them.
    pub(crate) fn matches(&self, path: &str) -> bool {
        let path: Vec<Vec<char>> = path.split('/').map(|segment| segment.chars().collect()).collect();
        let name_matches =
            |pieces: &Vec<Piece>, name: &Vec<char>| wildcard(pieces, name, |piece| *piece == Piece::Run, Piece::takes);
        self.alternatives.iter().any(|segments| wildcard(segments, &path, |it| *it == ANY_FOLDERS, name_matches))
    }
}

impl Piece {
    fn takes(&self, character: &char) -> bool {
        matches!(self, Self::One { ranges, is_within }
            if ranges.iter().any(|(low, high)| (low..=high).contains(&character)) == *is_within)
    }
}

/// Matches a pattern in which some elements stand for any number of items. Only the latest of those ever needs
/// another try, so the time is at most the product of the lengths.
fn wildcard<P, T>(pattern: &[P], items: &[T], is_run: impl Fn(&P) -> bool, takes: impl Fn(&P, &T) -> bool) -> bool {
    let (mut element, mut item, mut retry) = (0, 0, None);
    while item < items.len() {
        match (pattern.get(element), retry) {
            (Some(run), _) if is_run(run) => (element, retry) = (element + 1, Some((element, item + 1))),
            (Some(one), _) if takes(one, &items[item]) => (element, item) = (element + 1, item + 1),
            (_, Some(position)) => (element, item) = position,
            (_, None) => return false,
        }
    }
    pattern[element..].iter().all(is_run)
}

fn expand_braces(pattern: &str) -> Vec<String> {
    let innermost = pattern.split_once('}').and_then(|(start, after)| Some((start.rsplit_once('{')?, after)));
    let Some(((before, choices), after)) = innermost else { return vec![pattern.to_owned()] };
    choices.split(',').flat_map(|choice| expand_braces(&format!("{before}{choice}{after}"))).collect()
}

fn pieces(segment: &str) -> Vec<Piece> {
    let (mut pieces, mut rest) = (Vec::new(), segment.chars());
    while let Some(character) = rest.next() {
        pieces.push(match (character, rest.as_str().split_once(']')) {
            ('*', _) => Piece::Run,
            ('?', _) => Piece::One { ranges: Vec::new(), is_within: false },
            ('[', Some((set, after))) => {
                rest = after.chars();
                let negated = set.strip_prefix(['!', '^']);
                Piece::One { ranges: ranges(negated.unwrap_or(set)), is_within: negated.is_none() }
            }
            _ => Piece::One { ranges: vec![(character, character)], is_within: true },
        });
    }
    pieces
}

fn ranges(set: &str) -> Vec<(char, char)> {
    let (characters, mut ranges) = (set.chars().collect::<Vec<_>>(), Vec::new());
    let mut rest = &characters[..];
    while let [low, '-', high, after @ ..] | [low @ high, after @ ..] = rest {
        ranges.push((*low, *high));
        rest = after;
    }
    ranges
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn patterns() {
        for (pattern, taken, refused) in [
            ("*.frag", "a.frag .frag é.frag", "a.vert x/a.frag a.frag.glsl"),
            ("rt/**", "rt/a rt/x/y/a", "rta x/rt/a"),
            ("rt", "rt rt/a rt/x/a", "rta"),
            ("./rt/", "rt/a", "a"),
            ("**/old/*.comp", "old/a.comp x/y/old/a.comp", "old/x/a.comp bold/a.comp"),
            ("a?c*d*e", "abcde abcxdxdxe", "acde abcdex"),
            ("*.{vert,{te,co}{sc,mp}}", "a.vert a.tesc a.comp", "a.frag"),
            ("[a-c_][!0-9]", "ax _-", "dx a1 a"),
            ("a[b{", "a[b{", "ab"),
        ] {
            let glob = Glob::new(pattern);
            taken.split(' ').for_each(|path| assert!(glob.matches(path), "{pattern} {path}"));
            refused.split(' ').for_each(|path| assert!(!glob.matches(path), "{pattern} {path}"));
        }
    }

    #[test]
    fn many_stars_take_no_time() {
        assert!(!Glob::new(&("*a".repeat(50) + "b")).matches(&"a".repeat(200)));
    }
}
