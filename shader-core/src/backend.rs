//! The steps after linking, for one stage: lower, transform, emit.

use crate::Options;
use crate::session::Session;
use crate::tree::Module;

/// A module's words, with the names of the capabilities and extensions that they declare.
pub(crate) struct Emitted {
    pub(crate) words: Vec<u32>,
    pub(crate) capabilities: Vec<spirv::Capability>,
    pub(crate) extensions: Vec<&'static str>,
}

/// The SPIR-V of a module that the interface step has resolved. It is valid only if no error was reported.
pub(crate) fn generate(_session: &mut Session, _module: Module, _options: &Options) -> Emitted {
    todo!()
}
