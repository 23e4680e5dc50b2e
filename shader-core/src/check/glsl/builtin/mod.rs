//! Built-in functions, variables and constants. They are rows of static tables, looked up when a shader names them.

mod atomic;
mod barrier;
mod bits;
mod constants;
mod cooperative;
mod functions;
mod image;
mod interpolation;
mod matching;
mod numeric;
mod per_vertex;
mod ray;
mod signature;
mod subgroup;
mod texture;
mod variable;
mod variables;

pub(super) use matching::Fit;

use crate::dialect::{Dialect, Version};
use crate::symbol::{Names, Symbol};
use functions::FUNCTIONS;
use signature::Signature;

/// The signatures of one function, each with its name.
pub(super) type Rows = &'static [(&'static str, Signature)];

pub(super) fn function(names: &Names, name: Symbol) -> Option<Rows> {
    let rows = &FUNCTIONS.rows[FUNCTIONS.position(names, name)?..];
    let mut count = 1;
    while count < rows.len() && rows[count].0 == rows[0].0 {
        count += 1;
    }
    Some(&rows[..count])
}

/// The function that replaced one of GLSL 1.20, as `textureLod` did `texture2DLod`.
pub(super) fn successor(names: &mut Names, old: Symbol) -> Option<Rows> {
    let rest = names.text(old).strip_prefix("texture")?;
    let words = ["1D", "2D", "3D", "Cube"].iter().find_map(|dimensions| rest.strip_prefix(dimensions))?;
    let new = matches!(words, "Proj" | "Lod" | "ProjLod").then(|| format!("texture{words}"))?;
    let new = names.intern(&new);
    function(names, new)
}

/// Whether `version` has a function of this name without any extension.
pub(super) fn is_core_function(names: &Names, name: Symbol, version: Version) -> bool {
    function(names, name).is_some_and(|rows| Dialect::new(version).has(rows[0].1.feature))
}

pub(super) fn function_names(names: &mut Vec<&str>) {
    names.extend(FUNCTIONS.rows.iter().map(|row| row.0));
}

pub(super) fn variable_names(names: &mut Vec<&str>) {
    names.extend(variables::VARIABLES.rows.iter().map(|row| row.0));
    names.extend(["gl_Position", "gl_PointSize", "gl_WorkGroupSize"]);
}
