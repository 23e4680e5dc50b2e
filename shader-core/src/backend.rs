//! The steps after linking, for one stage: lower, transform, emit.

use crate::emit::{Emitted, emit};
use crate::lower::lower;
use crate::session::Session;
use crate::tree::Module;
use crate::{Options, passes};

/// The SPIR-V of a module that the interface step has resolved. It is valid only if no error was reported.
pub(crate) fn generate(session: &mut Session, module: Module, options: &Options) -> Emitted {
    let errors = session.reports.error_count();
    let mut module = lower(session, module, options);
    if session.reports.error_count() == errors {
        passes::run(session, &mut module, options);
    }
    if session.reports.error_count() == errors { emit(session, module, options) } else { Emitted::default() }
}
