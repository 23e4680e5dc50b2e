//! Reads the declarations of a module built elsewhere into a typed tree without code.
//!
//! The interface step then links and describes that tree like any other, and finds nothing left to number.

mod annotations;
mod declarations;
mod layout;
mod parse;
mod variables;

use rspirv::dr::Operand;
use spirv::Op;

use crate::Options;
use crate::session::Session;
use crate::source::Span;
use crate::tree::Module;
use annotations::Annotations;
use declarations::Declarations;

/// What a `.spv` file holds besides its declarations.
pub(crate) struct Precompiled {
    /// In the byte order of this machine, whichever the file has.
    pub(crate) words: Vec<u32>,
    pub(crate) capabilities: Vec<String>,
    pub(crate) extensions: Vec<String>,
}

/// Why a module cannot be used, in words that can follow its name and a colon.
type Fault = String;

/// Reads the file that messages call `name`. Only the entry points that `options` choose are described.
pub(crate) fn read(
    session: &mut Session,
    name: &str,
    bytes: &[u8],
    options: &Options,
) -> Option<(Module, Precompiled)> {
    read_or_fault(session, bytes, options)
        .map_err(|fault| _ = session.reports.error(Span::NONE, format!("cannot use `{name}`: {fault}")))
        .ok()
}

fn read_or_fault(session: &mut Session, bytes: &[u8], options: &Options) -> Result<(Module, Precompiled), Fault> {
    let words = parse::words(bytes)?;
    let instructions = parse::instructions(&words)?;
    let annotations = Annotations::read(&instructions, &mut session.names);
    let mut declarations = Declarations::read(&instructions, &annotations);
    variables::read(&mut declarations, &instructions, &mut session.names, options)?;

    let (mut capabilities, mut extensions) = (Vec::new(), Vec::new());
    for instruction in &instructions {
        match (instruction.class.opcode, instruction.operands.as_slice()) {
            (Op::Capability, [Operand::Capability(capability)]) => capabilities.push(format!("{capability:?}")),
            (Op::Extension, [Operand::LiteralString(extension)]) => extensions.push(extension.clone()),
            _ => {}
        }
    }
    Ok((declarations.module, Precompiled { words, capabilities, extensions }))
}
