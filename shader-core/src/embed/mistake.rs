//! Errors in what a user asked for, which have no place in a shader.

use crate::diagnostics::nearest;

/// What is wrong with something that the user asked for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mistake {
    /// One line that says what is wrong.
    pub message: String,
    /// What to do about it.
    pub helps: Vec<String>,
}

impl Mistake {
    pub(super) fn new(message: String, help: impl Into<String>) -> Self {
        Self { message, helps: vec![help.into()] }
    }
}

impl std::fmt::Display for Mistake {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.message)?;
        self.helps.iter().try_for_each(|help| write!(f, "\nhelp: {help}"))
    }
}

/// That `found` is none of the `valid` names for `what`, with the nearest of them.
pub fn unknown_name(what: &str, found: &str, valid: &[&str]) -> Mistake {
    let near = nearest(found, valid.iter().copied()).map(|near| format!("did you mean `{near}`?"));
    let mut list = "expected one of".to_owned();
    let mut line_start = 0;
    for (index, name) in valid.iter().enumerate() {
        list += if index == 0 { "" } else { "," };
        if list.len() - line_start + name.len() > 90 {
            line_start = list.len();
            list += "\n     ";
        }
        list += &format!(" `{name}`");
    }
    Mistake { message: format!("unknown {what} `{found}`"), helps: near.into_iter().chain([list]).collect() }
}
