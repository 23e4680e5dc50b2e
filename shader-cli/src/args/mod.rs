//! From the command line to what is to be done.
//!
//! It is read by hand because glslc's grammar fits no library: values are joined, follow `=` or come in lists, and
//! some flags apply only to the files after them.

mod cursor;
mod dxc;
mod glslc;
mod own;
mod settings;

use std::ffi::OsString;
use std::path::PathBuf;

use shader_core::Shader;

use crate::messages::{Color, MessageFormat};
use crate::output::WordFormat;
use cursor::Cursor;
use settings::Settings;

/// What is wrong with a command line, in one line.
type Parsed<T> = Result<T, String>;

pub(crate) enum Request {
    Help,
    Version,
    Run(Command),
}

/// What to make of the shaders.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Product {
    Module(WordFormat),
    Preprocessed,
    Dependencies,
    Tree,
    Reflection,
    Rust,
}

/// How to write rules for make.
#[derive(Default)]
pub(crate) struct Rules {
    /// Write one beside what is compiled.
    pub(crate) with_output: bool,
    pub(crate) file: Option<PathBuf>,
    pub(crate) target: Option<String>,
    pub(crate) phony_headers: bool,
}

pub(crate) struct Command {
    pub(crate) shaders: Vec<Shader>,
    pub(crate) product: Product,
    pub(crate) link: bool,
    /// Whether a module is named after its source, and not `a.spv`.
    pub(crate) names_outputs: bool,
    pub(crate) output: Option<PathBuf>,
    /// Whether `output` is a folder to put modules in.
    pub(crate) is_output_folder: bool,
    pub(crate) rules: Rules,
    pub(crate) threads: Option<usize>,
    pub(crate) message_format: MessageFormat,
    pub(crate) color: Color,
}

pub(crate) fn parse(words: Vec<OsString>) -> Parsed<Request> {
    let mut settings = Settings::default();
    let is_dxc_style = words.iter().any(|word| word.as_encoded_bytes().starts_with(b"-T"));
    let mut cursor = Cursor::new(words);
    while let Some(word) = cursor.next() {
        if word == "-" || !word.as_encoded_bytes().starts_with(b"-") {
            settings.add_input(word);
            continue;
        }
        let flag = word.to_str().ok_or_else(|| format!("`{}` is not UTF-8", word.display()))?;
        match flag {
            "-h" | "-help" | "--help" => return Ok(Request::Help),
            "--version" => return Ok(Request::Version),
            "--" => cursor.by_ref().for_each(|word| settings.add_input(word)),
            _ if dxc::apply(flag, &mut cursor, &mut settings, is_dxc_style)? => {}
            _ if own::apply(flag, &mut cursor, &mut settings)? => {}
            _ if glslc::apply(flag, &mut cursor, &mut settings)? => {}
            _ => return Err(format!("unknown option `{flag}`")),
        }
    }
    settings.into_command().map(Request::Run)
}

/// The value that `name` has among `choices`.
fn choose<T: Copy>(flag: &str, name: &str, choices: &[(&str, T)]) -> Parsed<T> {
    let choice = choices.iter().find(|choice| choice.0 == name);
    choice.map(|choice| choice.1).ok_or_else(|| not_among(flag, name, choices.iter().map(|choice| choice.0)))
}

fn not_among<'a>(flag: &str, found: &str, names: impl Iterator<Item = &'a str>) -> String {
    format!("`{flag}` takes one of {}; found `{found}`", names.collect::<Vec<_>>().join(", "))
}

fn number(flag: &str, text: &str) -> Parsed<u32> {
    text.parse().map_err(|_| format!("`{flag}` takes a number, found `{text}`"))
}
