//! Transformations of the IR: those that a valid module needs, and the optimiser. `docs/optimiser.md` has the tour.

// What passes are built from.
mod calls;
mod dominators;
mod edit;
mod effect;
mod operand_map;
mod structure;
mod variables;

// The passes.
mod compact;
mod dead_code;
mod globals;
mod inline;
mod out_of_range;
mod promote;
mod returns;
mod retype;
mod simplify;
mod split;
mod unroll;

// Their order.
mod legalize;
mod optimize;
mod runner;

#[cfg(any(test, feature = "verify-ir"))]
mod text;
#[cfg(any(test, feature = "verify-ir"))]
mod verify;

#[cfg(all(test, feature = "glsl"))]
mod tests;

use crate::ir::Module;
use crate::session::Session;
use crate::{Optimize, Options, Stage};
use runner::Runner;

/// Makes `module` legal, or reports why it cannot be, and optimises it as `options` ask.
pub(crate) fn run(session: &mut Session, module: &mut Module, options: &Options) {
    runner::verify_all(session, "lowering", module);
    let (legalizes, optimizes) = (module.needs_legalizing(), options.optimize != Optimize::None);
    if legalizes && !legalize::run(&mut Runner::new(session, module), module) {
        return;
    }
    if optimizes {
        optimize::run(&mut Runner::new(session, module), module, options.optimize);
    }
    if module.entry_points.iter().any(|entry| entry.stage == Stage::Mesh) {
        for id in calls::bottom_up(module) {
            edit::with_function(module, id, out_of_range::run);
        }
        runner::verify_all(session, "disguising constants", module);
    }
}
