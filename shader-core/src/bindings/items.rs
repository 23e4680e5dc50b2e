//! The generated text of one module, in a form that can be kept between builds.

/// The contents of one generated module. They do not depend on its name, its place or its neighbours.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Items {
    /// The module's own items, which reach `shader-embed` as `__embed` and the definitions through `__types`.
    pub(super) text: String,
    pub(super) shader_names: Vec<String>,
    pub(super) definitions: Vec<Definition>,
    /// The user's types, as text. Each gets an alias in a scope that sees the user's names and none of ours.
    pub(super) user_types: Vec<String>,
    /// Likewise, the paths of the modules whose descriptor sets it shares.
    pub(super) user_modules: Vec<String>,
}

/// A struct that any number of modules may show.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Definition {
    /// The name of the module that holds it, which is equal for equal name, members and layout.
    pub(super) key: String,
    /// The identifier of the struct.
    pub(super) name: String,
    /// The text before and after the place for derives.
    pub(super) head: String,
    pub(super) tail: String,
    /// Its `impl` block.
    pub(super) functions: String,
    /// Derives and items that are no part of its identity. It gets those of all the modules that show it.
    pub(super) derives: Vec<String>,
    pub(super) additions: Vec<String>,
}

impl Items {
    /// The names of the constants of type `shader_embed::Shader`, in the order of the shaders.
    pub fn shader_names(&self) -> &[String] {
        &self.shader_names
    }

    /// The items as text for [`decode`](Self::decode), of this same version of the crate.
    pub fn encode(&self) -> String {
        let mut out = String::new();
        put(&mut out, &self.text);
        put_list(&mut out, &self.shader_names);
        put_list(&mut out, &self.user_types);
        put_list(&mut out, &self.user_modules);
        put(&mut out, &self.definitions.len().to_string());
        for Definition { key, name, head, tail, functions, derives, additions } in &self.definitions {
            [key, name, head, tail, functions].into_iter().for_each(|text| put(&mut out, text));
            put_list(&mut out, derives);
            put_list(&mut out, additions);
        }
        out
    }

    /// The items that gave `text`, unless it is cut short or is something else.
    pub fn decode(mut text: &str) -> Option<Self> {
        let rest = &mut text;
        let (text, shader_names) = (take(rest)?, take_list(rest)?);
        let (user_types, user_modules) = (take_list(rest)?, take_list(rest)?);
        let definitions = take_each(rest, |rest| {
            let (key, name) = (take(rest)?, take(rest)?);
            let (head, tail, functions) = (take(rest)?, take(rest)?, take(rest)?);
            Some(Definition {
                key,
                name,
                head,
                tail,
                functions,
                derives: take_list(rest)?,
                additions: take_list(rest)?,
            })
        })?;
        rest.is_empty().then_some(Self { text, shader_names, definitions, user_types, user_modules })
    }
}

fn put(out: &mut String, text: &str) {
    out.push_str(&text.len().to_string());
    out.push(':');
    out.push_str(text);
}

fn put_list(out: &mut String, list: &[String]) {
    put(out, &list.len().to_string());
    list.iter().for_each(|text| put(out, text));
}

fn take(rest: &mut &str) -> Option<String> {
    let (length, after) = rest.split_once(':')?;
    let (text, after) = after.split_at_checked(length.parse().ok()?)?;
    *rest = after;
    Some(text.to_owned())
}

fn take_list(rest: &mut &str) -> Option<Vec<String>> {
    take_each(rest, take)
}

fn take_each<T>(rest: &mut &str, take_one: fn(&mut &str) -> Option<T>) -> Option<Vec<T>> {
    let count: usize = take(rest)?.parse().ok()?;
    (0..count).map(|_| take_one(rest)).collect()
}
