//! The step that sees a whole pipeline: it lays out blocks, numbers bindings and locations, and links the stages.

use crate::Options;
use crate::reflect::Interface;
use crate::session::Session;
use crate::tree::Module;

/// One checked shader of a pipeline.
pub(crate) struct Unit<'a> {
    pub(crate) module: Module,
    pub(crate) options: &'a Options,
}

/// Makes the units ready for lowering, or reports why they cannot be.
///
/// Afterwards every block in memory has its laid-out twin as its type, every resource has its final set and
/// binding, and every input and output that is not built in has a location, on itself or on each of its members.
pub(crate) fn resolve(_session: &mut Session, _units: &mut [Unit]) {
    todo!()
}

/// The interface of a resolved module, but for its capabilities and extensions, which the emitter knows.
pub(crate) fn describe(_session: &Session, _module: &mut Module) -> Interface {
    todo!()
}
