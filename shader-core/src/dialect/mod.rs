//! GLSL's versions and extensions, and the features that each brings.
//!
//! The front end never asks for a version or an extension, only for a [`Feature`]. So a new extension is a row here
//! and the rows of built-ins that name its feature.

mod extension;
mod feature;

pub(crate) use feature::{Feature, Features};

use extension::{EXTENSIONS, Profiles};

/// A version of GLSL or GLSL ES.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Version {
    pub(crate) number: u16,
    pub(crate) es: bool,
}

impl Version {
    /// What a shader without `#version` is taken for.
    pub(crate) const DEFAULT: Self = Self { number: 460, es: false };

    fn admits(self, profiles: Profiles) -> bool {
        profiles != if self.es { Profiles::Desktop } else { Profiles::Es }
    }
}

/// Whether `name` is an extension that `version` can enable, and so a macro defined as 1.
pub(crate) fn is_extension(name: &str, version: Version) -> bool {
    name.strip_prefix("GL_").and_then(|name| EXTENSIONS.get_str(name)).is_some_and(|row| version.admits(row.profiles))
}

/// The names of all extensions, without `GL_`.
pub(crate) fn extension_names() -> impl Iterator<Item = &'static str> {
    EXTENSIONS.rows.iter().map(|row| row.0)
}

/// The language in force at some line of a shader.
#[derive(Clone, Debug)]
pub(crate) struct Dialect {
    pub(crate) version: Version,
    pub(crate) features: Features,
    enabled: Vec<(&'static str, Features)>,
}

impl Dialect {
    pub(crate) fn new(version: Version) -> Self {
        Self { version, features: Features::of_version(version), enabled: Vec::new() }
    }

    #[inline(always)]
    pub(crate) fn has(&self, feature: Feature) -> bool {
        self.features.has(feature)
    }

    /// Turns an extension on or off, and says whether there is one of that name.
    pub(crate) fn switch(&mut self, name: &str, on: bool) -> bool {
        let short = name.strip_prefix("GL_").unwrap_or("");
        if let Some((known, row)) = EXTENSIONS.row_str(short) {
            self.enabled.retain(|extension| extension.0 != *known);
            self.enabled.extend(on.then_some((*known, row.features)));
        } else if name != "all" {
            return false;
        } else if on {
            self.enabled = EXTENSIONS.rows.iter().map(|(name, row)| (*name, row.features)).collect();
        } else {
            self.enabled.clear();
        }
        self.features = self.enabled.iter().fold(Features::of_version(self.version), |all, one| all.with(one.1));
        true
    }

    /// The line that gives a shader of this version `feature`, as help for a message.
    pub(crate) fn how_to_get(&self, feature: Feature) -> String {
        let offers =
            |row: &&(&str, extension::Extension)| row.1.features.has(feature) && self.version.admits(row.1.profiles);
        let extension =
            EXTENSIONS.rows.iter().find(offers).map(|row| format!("add `#extension GL_{} : require`", row.0));
        let profile = if self.version.es { " es" } else { "" };
        let version =
            feature.core_since(self.version.es).map(|number| format!("use `#version {number}{profile}` or later"));
        match (version, extension) {
            (Some(version), Some(extension)) => format!("{version}, or {extension}"),
            (Some(way), None) | (None, Some(way)) => way,
            (None, None) if self.version.es => "GLSL ES does not have it; use `#version 450`".to_owned(),
            (None, None) => "only GLSL ES has it".to_owned(),
        }
    }
}
