//! When a module exists, so that what is written outside it can come and go with it.

/// The predicate of `cfg` under which an item with this whole attribute exists, if the attribute can remove it.
#[doc(hidden)]
pub fn attribute_condition(attribute: &str) -> Option<String> {
    condition_of(attribute.split_once('[')?.1.trim_end().strip_suffix(']')?)
}

fn condition_of(meta: &str) -> Option<String> {
    let (name, rest) = meta.split_once('(')?;
    let inside = rest.trim_end().strip_suffix(')')?;
    match name.trim() {
        "cfg" => Some(arguments(inside).first()?.to_string()),
        "cfg_attr" => {
            let arguments = arguments(inside);
            let (applies, metas) = arguments.split_first()?;
            let inner: Vec<_> = metas.iter().filter_map(|meta| condition_of(meta)).collect();
            (!inner.is_empty()).then(|| format!("any(not({applies}), all({}))", inner.join(", ")))
        }
        _ => None,
    }
}

/// Splits at the commas that are in no brackets and no string.
fn arguments(text: &str) -> Vec<&str> {
    let (mut found, mut start, mut at, mut depth) = (Vec::new(), 0, 0, 0_usize);
    while let Some(byte) = text.as_bytes().get(at) {
        match byte {
            b'(' | b'[' | b'{' => depth += 1,
            b')' | b']' | b'}' => depth = depth.saturating_sub(1),
            b'"' => at = end_of_string(text, at),
            b',' if depth == 0 => {
                found.push(text[start..at].trim());
                start = at + 1;
            }
            _ => {}
        }
        at += 1;
    }
    found.push(text[start..].trim());
    found.retain(|argument| !argument.is_empty());
    found
}

/// The position of the quote that closes the one at `open`.
fn end_of_string(text: &str, open: usize) -> usize {
    let prefix = text[..open].trim_end_matches('#');
    if prefix.ends_with('r') {
        let close = format!("\"{}", &text[prefix.len()..open]);
        return text[open + 1..].find(&close).map_or(text.len(), |length| open + 1 + length);
    }
    let mut at = open + 1;
    while let Some(&byte) = text.as_bytes().get(at).filter(|&&byte| byte != b'"') {
        at += if byte == b'\\' { 2 } else { 1 };
    }
    at
}

/// A predicate of `cfg`.
#[derive(Clone, Default, PartialEq)]
pub(super) enum Condition {
    #[default]
    Never,
    When(String),
    Always,
}

impl Condition {
    /// That of an item with `attributes`, inside one that has this condition.
    pub(super) fn within(&self, attributes: &[String]) -> Self {
        let own = attributes.iter().filter_map(|attribute| attribute_condition(attribute));
        own.fold(self.clone(), |all, predicate| all.and(&Self::When(predicate)))
    }

    pub(super) fn unless(&self, other: &Self) -> Self {
        match other {
            Self::Never => self.clone(),
            Self::When(predicate) => self.and(&Self::When(format!("not({predicate})"))),
            Self::Always => Self::Never,
        }
    }

    /// Makes it hold where `other` does, too.
    pub(super) fn widen(&mut self, other: &Self) {
        match (&*self, other) {
            (Self::Never, _) | (_, Self::Always) => *self = other.clone(),
            (Self::When(a), Self::When(b)) if a != b => *self = Self::When(format!("any({a}, {b})")),
            _ => {}
        }
    }

    fn and(&self, other: &Self) -> Self {
        match (self, other) {
            (Self::Never, _) | (_, Self::Never) => Self::Never,
            (Self::Always, only) | (only, Self::Always) => only.clone(),
            (Self::When(a), Self::When(b)) => Self::When(format!("all({a}, {b})")),
        }
    }

    /// The attribute for an item that exists under it, or nothing if none is needed.
    pub(super) fn attribute(&self) -> String {
        match self {
            Self::Never => "#[cfg(any())]".to_owned(),
            Self::When(predicate) => format!("#[cfg({predicate})]"),
            Self::Always => String::new(),
        }
    }
}
