//! Options, which are written alike at every level.

use proc_macro::{Delimiter, Ident, Spacing, Span, TokenTree};
use shader_core::embed::{Form, OPTIONS, OptionKind, Setting, Variants, define_value, slashed, unknown_name};

use super::other_tools::counterpart;
use super::string::integer_value;
use super::{Cursor, Parser};
use crate::inline::line_of;
use crate::report::{Place, Report, Result, group};

/// The options of one level: the whole call, a module or a shader.
#[derive(Default)]
pub(crate) struct Level {
    pub(crate) settings: Vec<Setting>,
    /// Where each setting was written.
    pub(crate) places: Vec<Place>,
    pub(crate) variants: Variants,
    /// The options that were given, with their names as written.
    pub(crate) given: Vec<(&'static OptionKind, Ident)>,
}

impl Level {
    pub(super) fn add(&mut self, setting: Setting, place: Place) -> Result<()> {
        setting.check().map_err(|mistake| Report::new(place, mistake.to_string()))?;
        self.settings.push(setting);
        self.places.push(place);
        Ok(())
    }

    /// The name of `option` as written, if it was given.
    pub(crate) fn find(&self, option: &str) -> Option<&Ident> {
        self.given.iter().find(|(kind, _)| kind.name == option).map(|(_, name)| name)
    }
}

impl Parser<'_> {
    /// Parses the option called `name` from its colon on. `other_keys` could have stood in its place.
    pub(super) fn option(
        &mut self,
        name: Ident,
        cursor: &mut Cursor,
        level: &mut Level,
        other_keys: &[&str],
    ) -> Result<()> {
        let text = name.to_string();
        let Some(kind) = OPTIONS.iter().find(|kind| kind.name == text) else {
            if let Some(help) = counterpart(&text) {
                return Err(Report::new(name.span(), format!("unknown option `{text}`")).help(help));
            }
            let valid: Vec<_> = other_keys.iter().copied().chain(OPTIONS.iter().map(|kind| kind.name)).collect();
            let what = if other_keys.contains(&"vert") { "stage or option" } else { "option" };
            return Err(Report::new(name.span(), unknown_name(what, &text, &valid).to_string()));
        };
        if matches!(kind.form, Form::Single | Form::Flag) && level.find(kind.name).is_some() {
            return Err(Report::new(name.span(), format!("`{text}` is given twice")).help("remove one"));
        }
        level.given.push((kind, name.clone()));
        if kind.form == Form::Flag && cursor.at_separator() {
            return level.add(Setting::new(kind.name, "", "true"), name.span().into());
        }
        cursor.punct(':').and_then(|()| self.value(kind, cursor, level)).map_err(|error| {
            if error.has_help() { error } else { error.help(format!("write it like `{text}: {}`", kind.example)) }
        })
    }

    fn value(&mut self, kind: &OptionKind, cursor: &mut Cursor, level: &mut Level) -> Result<()> {
        let entry: fn(&mut Self, &mut Cursor) -> Result<(String, String)> = match kind.form {
            Form::Single | Form::Flag | Form::Names => |this, cursor| Ok((String::new(), this.single(cursor)?)),
            Form::Paths => |this, cursor| Ok((String::new(), slashed(&this.path(cursor)?))),
            Form::Defines => Self::define,
            Form::Table => Self::table_entry,
            Form::Derives => return self.derives(cursor, level),
            Form::Variants => return self.variants(cursor, &mut level.variants),
        };
        let mut add = |cursor: &mut Cursor| {
            let start = cursor.span();
            let (key, value) = entry(self, cursor)?;
            level.add(Setting::new(kind.name, key, value), cursor.since(start))
        };
        match kind.form {
            Form::Paths | Form::Names => bracketed(cursor)?.list(add).map(drop),
            Form::Defines | Form::Table => braced(cursor)?.list(add).map(drop),
            _ => add(cursor),
        }
    }

    pub(super) fn path(&mut self, cursor: &mut Cursor) -> Result<std::path::PathBuf> {
        Ok(self.project.name(self.strings.parse(cursor, "a path in quotes")?.as_ref()))
    }

    /// A word, a number or a string.
    fn single(&mut self, cursor: &mut Cursor) -> Result<String> {
        if let Some(text) = self.strings.eat(cursor)? {
            return Ok(text);
        }
        let mut text = match cursor.peek(0) {
            Some(token @ (TokenTree::Ident(_) | TokenTree::Literal(_))) => plain(token),
            _ => return Err(cursor.expected("a word, a number or a string")),
        };
        cursor.bump();
        // The rest of `vulkan1.3` or `TILE_*`, written without quotes.
        while cursor.at_punct(0, '.') || cursor.at_punct(0, '*') || text.ends_with('.') && !cursor.at_separator() {
            text.extend(cursor.bump().map(|token| token.to_string()));
        }
        Ok(text)
    }

    /// `NAME`, which is 1, or `NAME: value`.
    fn define(&mut self, cursor: &mut Cursor) -> Result<(String, String)> {
        let name = self.macro_name(cursor)?;
        if cursor.at_separator() {
            return Ok((name, "1".into()));
        }
        cursor.punct(':')?;
        if let Some(text) = self.strings.eat(cursor)? {
            return Ok((name, text));
        }
        Ok((name, define_value(&self.replacement(cursor)?).to_owned()))
    }

    fn macro_name(&mut self, cursor: &mut Cursor) -> Result<String> {
        match self.strings.eat(cursor)? {
            Some(name) => Ok(name),
            None => Ok(plain(&cursor.ident("the name of a macro")?.into())),
        }
    }

    /// The value of a define: a string, or shader text up to the next comma.
    fn replacement(&mut self, cursor: &mut Cursor) -> Result<String> {
        if let Some(text) = self.strings.eat(cursor)? {
            return Ok(text);
        }
        if cursor.at_separator() {
            return Err(cursor.expected("a value"));
        }
        let mut tokens = Vec::new();
        while !cursor.at_separator() {
            let follows_operand = matches!(tokens.last(), Some(last) if !matches!(last, TokenTree::Punct(_)));
            // After a forgotten comma comes the next define, but in `a ? b + c : d` an operator comes before `c`.
            if follows_operand && cursor.at_key() {
                break;
            }
            tokens.extend(cursor.bump());
        }
        Ok(line_of(tokens))
    }

    /// `key: value`, where both are text for the generator to judge.
    fn table_entry(&mut self, cursor: &mut Cursor) -> Result<(String, String)> {
        let key = self.key(cursor)?;
        let value = match self.strings.eat(cursor)? {
            Some(text) => text,
            None => self.rust_text(cursor, "a value")?,
        };
        Ok((key, integer_value(&value).map_or(value, |number| number.to_string())))
    }

    /// What comes before a colon, which is taken too: `vec3`, `Light.color`, `set 0`.
    fn key(&mut self, cursor: &mut Cursor) -> Result<String> {
        let mut key = self.strings.eat(cursor)?.unwrap_or_default();
        while let Some(token) = cursor
            .peek(0)
            .filter(|it| cursor.at_punct(0, '.') || matches!(it, TokenTree::Ident(_) | TokenTree::Literal(_)))
        {
            let is_new_word = !key.is_empty() && !key.ends_with('.') && !cursor.at_punct(0, '.');
            key.extend([if is_new_word { " " } else { "" }, &plain(token)]);
            cursor.bump();
        }
        if key.is_empty() {
            return Err(cursor.expected("a name"));
        }
        cursor.punct(':').map(|()| key)
    }

    /// The tokens up to the next comma that is not between `<` and `>`.
    fn rust_text(&mut self, cursor: &mut Cursor, what: &str) -> Result<String> {
        let (mut text, mut depth) = (String::new(), 0usize);
        let mut follows_word = false;
        while !cursor.is_done() && (depth > 0 || !cursor.at_separator()) {
            if follows_word && cursor.at_key() {
                break;
            }
            let Some(token) = cursor.bump() else { break };
            let is_word = matches!(token, TokenTree::Ident(_) | TokenTree::Literal(_));
            if is_word && follows_word || text == "opaque" {
                text.push(' ');
            }
            follows_word = is_word;
            match &token {
                TokenTree::Punct(punct) => {
                    text.push(punct.as_char());
                    depth = (depth + usize::from(punct.as_char() == '<'))
                        .saturating_sub(usize::from(punct.as_char() == '>'));
                    if punct.spacing() == Spacing::Alone && punct.as_char() == ',' {
                        text.push(' ');
                    }
                }
                _ => text += &self.with_crates_named(token).to_string(),
            }
        }
        if text.is_empty() { Err(cursor.expected(what)) } else { Ok(text) }
    }

    /// `token` with a name that text can hold in place of each `$crate`.
    fn with_crates_named(&mut self, token: TokenTree) -> TokenTree {
        match token {
            TokenTree::Ident(ref ident) if ident.to_string() == "$crate" => {
                let name = Ident::new(&format!("__crate_{}", self.crates.len()), Span::call_site());
                self.crates.push(token);
                name.into()
            }
            TokenTree::Group(inner) => {
                group(inner.delimiter(), inner.stream().into_iter().map(|it| self.with_crates_named(it)).collect())
            }
            token => token,
        }
    }

    /// `[Hash, Eq]` for every struct, or `{ Light: [Hash, Eq] }`.
    fn derives(&mut self, cursor: &mut Cursor, level: &mut Level) -> Result<()> {
        let mut list = |this: &mut Self, cursor: &mut Cursor, key: &str, start: Option<_>| {
            bracketed(cursor)?.list(|cursor| {
                let start = start.unwrap_or(cursor.span());
                let path = this.rust_text(cursor, "the path of a derive macro")?;
                level.add(Setting::new("derive", key, path), cursor.since(start))
            })
        };
        if !cursor.at_group(Delimiter::Brace) {
            return list(self, cursor, "", None).map(drop);
        }
        let entry = |cursor: &mut Cursor| {
            let (start, key) = (cursor.span(), self.key(cursor)?);
            list(self, cursor, &key, Some(start))
        };
        braced(cursor)?.list(entry).map(drop)
    }

    /// `{ NAME: [value, …], exclude: [{ NAME: value, … }, …] }`
    fn variants(&mut self, cursor: &mut Cursor, variants: &mut Variants) -> Result<()> {
        let entry = |cursor: &mut Cursor| {
            let is_exclusion = cursor.at_word("exclude");
            let name = self.macro_name(cursor)?;
            cursor.punct(':')?;
            if is_exclusion {
                variants.exclusions.extend(bracketed(cursor)?.list(|cursor| self.exclusion(cursor))?);
            } else {
                variants.axes.push((name, bracketed(cursor)?.list(|cursor| self.replacement(cursor))?));
            }
            Ok(())
        };
        braced(cursor)?.list(entry).map(drop)
    }

    fn exclusion(&mut self, cursor: &mut Cursor) -> Result<Vec<(String, String)>> {
        braced(cursor)?.list(|cursor| {
            let name = self.macro_name(cursor)?;
            cursor.punct(':')?;
            Ok((name, self.replacement(cursor)?))
        })
    }
}

/// A word without the `r#` of a raw identifier, or a number in decimal.
fn plain(token: &TokenTree) -> String {
    let text = token.to_string();
    match token {
        TokenTree::Literal(_) => integer_value(&text).map_or(text, |number| number.to_string()),
        _ => text.trim_start_matches("r#").to_owned(),
    }
}

fn bracketed(cursor: &mut Cursor) -> Result<Cursor> {
    cursor.group(Delimiter::Bracket, "a list in `[ ]`").map(|group| Cursor::inside(&group))
}

fn braced(cursor: &mut Cursor) -> Result<Cursor> {
    cursor.group(Delimiter::Brace, "a table in `{ }`").map(|group| Cursor::inside(&group))
}
