//! The state that every step of one compilation shares.

use crate::diagnostics::Reports;
use crate::source::Sources;
use crate::symbol::Names;

/// One for a whole pipeline, so that its stages' symbols and spans can be compared.
#[derive(Default)]
pub(crate) struct Session {
    pub(crate) names: Names,
    pub(crate) sources: Sources,
    pub(crate) reports: Reports,
}
