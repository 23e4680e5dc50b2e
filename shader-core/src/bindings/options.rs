//! What a caller can ask of the generated Rust, and what can be wrong with it.

/// How to generate one module.
///
/// Each list holds entries of a key and a value, written as in `shader!`; spaces between tokens do not matter. Of two
/// entries with one key the later wins, except in `derive`. A key that names something in the shader may be the
/// shader's name for it or the Rust one.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Options {
    /// Generate the shaders' constants and nothing else.
    pub words_only: bool,
    /// A struct, or an empty key for all of them, and the path of one derive macro: `("", "serde::Serialize")`.
    pub derive: Vec<(String, String)>,
    /// A shader type (`vec3`, `float4x4`), a struct (`Light`) or a field (`Light.color`), and the Rust type for it.
    /// `plain` undoes a mapping, and `opaque path::Light` checks a struct by its size alone.
    pub types: Vec<(String, String)>,
    /// A struct, field (`Light.color`), binding, input, output or constant, and its name in Rust.
    pub rename: Vec<(String, String)>,
    /// A vertex input, and a list of a format, `instance` and `buffer: Name`, each optional: `unorm8x4, instance`.
    pub vertex_formats: Vec<(String, String)>,
    /// A resource or a set (`set 0`), and a list of settings: `count: 1024, partially_bound, stages: [vert, frag]`.
    pub bindings: Vec<(String, String)>,
}

/// One of the lists of [`Options`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs, reason = "they are named after the lists")]
pub enum OptionName {
    Derive,
    Types,
    Rename,
    VertexFormats,
    Bindings,
}

/// Something that cannot be generated as asked.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Error {
    /// The list and the position in it of the entry at fault; `None` if the shaders are.
    pub entry: Option<(OptionName, usize)>,
    /// One line that says what is wrong.
    pub message: String,
    /// What to do about it.
    pub help: Option<String>,
}

impl std::fmt::Display for Error {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.message)?;
        self.help.iter().try_for_each(|help| write!(f, "\nhelp: {help}"))
    }
}

impl std::error::Error for Error {}
