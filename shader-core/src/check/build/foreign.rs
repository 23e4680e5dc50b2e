//! What inline SPIR-V makes the whole module declare, each thing once.

use super::Builder;
use crate::source::Span;
use crate::symbol::Symbol;

impl Builder {
    pub(crate) fn require_capability(&mut self, number: u32, span: Span) {
        if self.admits_search(self.module.foreign.capabilities.len(), span)
            && !self.module.foreign.capabilities.contains(&number)
        {
            self.module.foreign.capabilities.push(number);
        }
    }

    pub(crate) fn require_extension(&mut self, name: Symbol, span: Span) {
        if self.admits_search(self.module.foreign.extensions.len(), span)
            && !self.module.foreign.extensions.contains(&name)
        {
            self.module.foreign.extensions.push(name);
        }
    }
}
