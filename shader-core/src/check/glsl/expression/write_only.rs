//! Reading memory that is declared `writeonly`.

use crate::check::glsl::Checker;
use crate::tree::{ExprId, ExprKind, GlobalId};
use crate::types::{StructId, Traits, Type};

/// The specification forbids every such read. glslc overlooks some, so shaders in use have them.
#[derive(Clone, Copy)]
pub(super) enum WriteOnly {
    Refused,
    Tolerated,
}

/// What carries the qualifier on the way to a place that is read.
#[derive(Clone, Copy)]
pub(crate) enum ReadAnyway {
    Global(GlobalId),
    Member(StructId, u32),
}

impl Checker<'_> {
    #[cold]
    pub(super) fn report_write_only(&mut self, place: ExprId, treatment: WriteOnly) {
        let span = self.span_of(place);
        if let WriteOnly::Refused = treatment {
            self.error(span, "this is `writeonly`, so it cannot be read");
            return;
        }
        let report = self.session.reports.warning(span, "this is declared `writeonly`, but is read");
        report.note("the module leaves the qualifier out, since the value would otherwise be undefined");
        let (body, types) = (&self.b.body, &self.b.module.types);
        let steps = std::iter::successors(Some(place), |&step| body.base_of(step));
        self.read_anyway.extend(steps.filter_map(|step| match body.exprs[step].kind {
            ExprKind::Global(global) => Some(ReadAnyway::Global(global)),
            ExprKind::Part(base, position) => match types.get(body.exprs[base].ty) {
                Type::Struct(id) => Some(ReadAnyway::Member(id, position)),
                _ => None,
            },
            _ => None,
        }));
    }

    /// Done last, so that a tolerated read does not excuse those after it.
    pub(crate) fn drop_ignored_write_only(&mut self) {
        let module = &mut self.b.module;
        for &holder in &self.read_anyway {
            let qualifiers = match holder {
                ReadAnyway::Global(global) => &mut module.globals[global].qualifiers,
                ReadAnyway::Member(id, position) => &mut module.types.structs[id].members[position as usize].qualifiers,
            };
            qualifiers.traits = qualifiers.traits.without(Traits::WRITE_ONLY);
        }
    }
}
