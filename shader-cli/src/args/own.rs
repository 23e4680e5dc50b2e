//! The flags that neither glslc nor DXC has.

use super::cursor::Cursor;
use super::settings::Settings;
use super::{Parsed, Product, choose, number};
use crate::messages::{Color, MessageFormat};

/// Applies `flag`, and says whether it is one of these.
pub(super) fn apply(flag: &str, cursor: &mut Cursor, settings: &mut Settings) -> Parsed<bool> {
    match flag {
        "--link" => settings.link = true,
        "--relaxed" => settings.options.relaxed = true,
        "--reflect" => settings.set_product(flag, Product::Reflection)?,
        "--rust" => settings.set_product(flag, Product::Rust)?,
        "--dump-tree" => settings.set_product(flag, Product::Tree)?,
        _ => return apply_with_value(flag, cursor, settings),
    }
    Ok(true)
}

fn apply_with_value(flag: &str, cursor: &mut Cursor, settings: &mut Settings) -> Parsed<bool> {
    if let Some(set) = cursor.value(flag, "--default-set")? {
        settings.following.default_set = Some(number("--default-set", &set)?);
    } else if let Some(count) = cursor.value(flag, "-j")? {
        match number("-j", &count)? {
            0 => return Err("`-j` takes a number from 1".into()),
            count => settings.threads = Some(count as usize),
        }
    } else if let Some(name) = cursor.value(flag, "--message-format")? {
        let formats = [("human", MessageFormat::Human), ("short", MessageFormat::Short), ("json", MessageFormat::Json)];
        settings.message_format = choose("--message-format", &name, &formats)?;
    } else if let Some(name) = cursor.value(flag, "--color")? {
        let choices = [("auto", Color::Auto), ("always", Color::Always), ("never", Color::Never)];
        settings.color = choose("--color", &name, &choices)?;
    } else {
        return Ok(false);
    }
    Ok(true)
}
