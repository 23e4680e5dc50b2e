//! Writing JSON.

use std::fmt::Write;

pub(crate) enum Json {
    Null,
    /// A number, `true` or `false`, as it is written.
    Literal(String),
    Text(String),
    List(Vec<Json>),
    Object(Vec<(&'static str, Json)>),
}

/// Makes a [`Json::Object`] of values that convert into [`Json`].
macro_rules! object {
    ($($key:literal: $value:expr),* $(,)?) => {
        $crate::json::Json::Object(vec![$(($key, $crate::json::Json::from($value))),*])
    };
}
pub(crate) use object;

macro_rules! literals {
    ($($ty:ty)*) => {$(
        impl From<$ty> for Json {
            fn from(value: $ty) -> Self {
                Self::Literal(value.to_string())
            }
        }
    )*};
}
literals!(bool u32 u64 i64 usize);

impl From<&str> for Json {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl From<&String> for Json {
    fn from(text: &String) -> Self {
        Self::Text(text.clone())
    }
}

impl<T: Into<Json>> From<Option<T>> for Json {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Null, Into::into)
    }
}

impl Json {
    pub(crate) fn list<'a, T>(items: &'a [T], convert: impl Fn(&'a T) -> Self) -> Self {
        Self::List(items.iter().map(convert).collect())
    }

    pub(crate) fn to_line(&self) -> String {
        let mut out = String::new();
        self.write(&mut out, None);
        out
    }

    /// With each part on a line of its own, where the whole is too long for one.
    pub(crate) fn to_document(&self) -> String {
        let mut out = String::new();
        self.write(&mut out, Some(0));
        out + "\n"
    }

    fn write(&self, out: &mut String, depth: Option<usize>) {
        const WIDTH: usize = 100;
        let (open, close, parts): (_, _, Vec<(Option<&str>, &Json)>) = match self {
            Self::Null => return out.push_str("null"),
            Self::Literal(text) => return out.push_str(text),
            Self::Text(text) => return write_text(out, text),
            Self::List(items) => ('[', ']', items.iter().map(|item| (None, item)).collect()),
            Self::Object(members) => ('{', '}', members.iter().map(|(key, value)| (Some(*key), value)).collect()),
        };
        let depth = depth.filter(|_| self.to_line().len() > WIDTH);
        let new_line = |depth: usize| format!("\n{}", "  ".repeat(depth));
        out.push(open);
        for (position, (key, value)) in parts.into_iter().enumerate() {
            out.push_str(if position == 0 {
                ""
            } else if depth.is_some() {
                ","
            } else {
                ", "
            });
            out.extend(depth.map(|depth| new_line(depth + 1)));
            out.extend(key.map(|key| format!("\"{key}\": ")));
            value.write(out, depth.map(|depth| depth + 1));
        }
        out.extend(depth.map(new_line));
        out.push(close);
    }
}

fn write_text(out: &mut String, text: &str) {
    out.push('"');
    for character in text.chars() {
        match character {
            '"' | '\\' => out.extend(['\\', character]),
            '\n' => out.push_str("\\n"),
            // The last two end a line in JavaScript and for some readers of lines.
            '\0'..' ' | '\u{7f}'..='\u{9f}' | '\u{2028}' | '\u{2029}' => {
                _ = write!(out, "\\u{:04x}", u32::from(character))
            }
            _ => out.push(character),
        }
    }
    out.push('"');
}
