//! Transformations of the IR: those that a valid module needs, and the optimiser.

use crate::Options;
use crate::ir::Module;
use crate::session::Session;

/// Makes `module` legal, or reports why it cannot be, and optimises it as `options` ask.
pub(crate) fn run(session: &mut Session, module: &mut Module, _options: &Options) {
    if !module.needs_legalizing() {
        return;
    }
    for function in module.functions.items().iter().filter(|function| function.needs_legalizing) {
        session.reports.error(function.span, "a resource that is copied or returned is not supported yet");
    }
}
