//! The comments that speak to the runner: `//@[variants] name arguments: value`, and the same after `//~`.

use super::Result;

pub(super) struct Directive<'a> {
    /// The line that it is about: its own, less one for each `^`.
    pub(super) line: u32,
    /// The variants that it holds for; all if empty.
    variants: Vec<&'a str>,
    pub(super) name: &'a str,
    pub(super) arguments: Vec<&'a str>,
    pub(super) value: &'a str,
}

impl Directive<'_> {
    pub(super) fn holds_for(&self, variant: &str) -> bool {
        self.variants.is_empty() || self.variants.contains(&variant)
    }
}

/// The directives that follow `marker`. A line may have several.
pub(super) fn parse<'a>(text: &'a str, marker: &str) -> Vec<Directive<'a>> {
    let lines = (1..).zip(text.lines());
    lines.flat_map(|(number, line)| line.split(marker).skip(1).map(move |rest| parse_one(number, rest))).collect()
}

fn parse_one(line: u32, text: &str) -> Directive<'_> {
    let rest = text.trim_start_matches('^');
    let line = line.saturating_sub((text.len() - rest.len()) as u32);
    let (variants, rest) = match rest.trim_start().strip_prefix('[').and_then(|rest| rest.split_once(']')) {
        Some((list, rest)) => (list.split(',').map(str::trim).collect(), rest),
        None => (Vec::new(), rest),
    };
    let (head, value) = rest.split_once(':').unwrap_or((rest, ""));
    let mut words = head.split_whitespace();
    Directive {
        line,
        variants,
        name: words.next().unwrap_or_default(),
        arguments: words.collect(),
        value: value.trim(),
    }
}

/// The names of the file's variants; one empty name if it declares none.
pub(super) fn variants<'a>(directives: &[Directive<'a>]) -> Result<Vec<&'a str>> {
    let declarations = directives.iter().filter(|directive| directive.name == "variant");
    let names: Vec<&str> = declarations.flat_map(|directive| directive.arguments.iter().copied()).collect();
    match directives.iter().flat_map(|directive| &directive.variants).find(|name| !names.contains(name)) {
        Some(unknown) => Err(format!("no variant is called `{unknown}`")),
        None if names.is_empty() => Ok(vec![""]),
        None => Ok(names),
    }
}
