//! SPIR-V's universal limits. A module beyond one of them is refused.

use super::Emitter;

pub(super) struct Limit {
    pub(super) most: usize,
    what: &'static str,
}

pub(super) const IDS: Limit = Limit { most: 0x3f_ffff, what: "ids in a module" };
pub(super) const INSTRUCTION_WORDS: Limit = Limit { most: 0xffff, what: "words in one instruction" };
pub(super) const COMPOSITE_PARTS: Limit = Limit { most: 0xffff - 3, what: "parts in a value that is written out" };
pub(super) const STRING_BYTES: Limit = Limit { most: 0xffff, what: "bytes in a string" };
pub(super) const NESTING: Limit = Limit { most: 1023, what: "branches and loops inside one another" };
pub(super) const GLOBALS: Limit = Limit { most: 0xffff, what: "global variables" };
pub(super) const LOCALS: Limit = Limit { most: 0x7_ffff, what: "variables in one function" };
pub(super) const PARAMETERS: Limit = Limit { most: 255, what: "parameters" };
pub(super) const INDICES: Limit = Limit { most: 255, what: "indices and members in one access" };
pub(super) const CASES: Limit = Limit { most: 0x3fff, what: "labels in one `switch`" };
pub(super) const MEMBERS: Limit = Limit { most: 0x3fff, what: "members in one struct" };
pub(super) const STRUCT_DEPTH: Limit = Limit { most: 255, what: "structs inside one another" };

impl Emitter<'_> {
    /// Whether `count` is within `limit`. If not, that is reported.
    #[inline(always)]
    pub(super) fn check(&mut self, count: usize, limit: &Limit) -> bool {
        if count > limit.most {
            self.exceed(limit);
        }
        count <= limit.most
    }

    #[cold]
    fn exceed(&mut self, &Limit { most, what }: &Limit) {
        if !self.exceeded.contains(&what) {
            self.exceeded.push(what);
            self.session.reports.error(self.span, format!("SPIR-V allows at most {most} {what}"));
        }
    }
}
