//! The macros whose values join the interface's constants.

use crate::preprocess::ExportedDefine;
use crate::session::Session;
use crate::tree::{Module, NamedConstant};
use crate::types::ConstId;

/// Adds `export` with its value. One that has none is an error, unless a pattern picked it.
pub(crate) fn add_export(session: &mut Session, module: &mut Module, export: &ExportedDefine, value: Option<ConstId>) {
    if let Some(value) = value {
        module.named_constants.push(NamedConstant { name: export.name, span: export.span, value });
    } else if !export.by_pattern {
        let message = format!("cannot export `{}`: it is not a constant expression", session.names.text(export.name));
        session.reports.error(export.span, message);
    }
}
