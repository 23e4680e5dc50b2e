//! `constants`: the shaders' global constants and exported macros.

use super::contents::Contents;
use super::embedded::Embedded;
use super::entries::Entries;
use super::listing::Listing;
use super::numbers::{dimensions, literal, scalar_name};
use super::text::docs;
use crate::reflect::{Constant, Scalar};

pub(super) fn write(out: &mut Contents, shaders: &[Embedded<'_>], entries: &mut Entries<'_>) {
    let mut listing = Listing::default();
    for shader in shaders {
        for constant in &shader.interface.constants {
            if let Some(definition) = definition(constant) {
                let docs = docs(&constant.declaration, "A constant of the shader.");
                listing.add(&constant.name, shader, (docs, definition), entries);
            }
        }
    }
    listing.write(out, "constants", "The constants of the shaders.");
}

/// `Type = value`. Outside a buffer, a `bool` can be Rust's.
fn definition(constant: &Constant) -> Option<String> {
    let (scalar, lengths) = dimensions(&constant.ty)?;
    let (mut ty, mut values): (_, Vec<_>) = match scalar {
        Scalar::Bool => ("bool".to_owned(), constant.scalars.iter().map(|&bits| (bits != 0).to_string()).collect()),
        _ => (scalar_name(scalar).to_owned(), constant.scalars.iter().map(|&bits| literal(scalar, bits)).collect()),
    };
    for &length in lengths.iter().rev() {
        ty = format!("[{ty}; {length}]");
        values = values.chunks_exact(length.max(1) as usize).map(|row| format!("[{}]", row.join(", "))).collect();
    }
    Some(format!("{ty} = {}", values.first()?))
}
