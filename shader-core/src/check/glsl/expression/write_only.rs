//! Reading memory that is declared `writeonly`.

use crate::check::glsl::Checker;
use crate::tree::{ExprId, ExprKind};
use crate::types::{Traits, Type};

/// The specification forbids every such read. glslc overlooks some, so shaders in use have them.
#[derive(Clone, Copy)]
pub(super) enum WriteOnly {
    Refused,
    Tolerated,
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
        self.make_readable(place);
    }

    fn make_readable(&mut self, place: ExprId) {
        let (body, module) = (&self.b.body, &mut self.b.module);
        for step in std::iter::successors(Some(place), |&step| body.base_of(step)) {
            let traits = match body.exprs[step].kind {
                ExprKind::Global(global) => &mut module.globals[global].qualifiers.traits,
                ExprKind::Part(base, position) => match module.types.get(body.exprs[base].ty) {
                    Type::Struct(id) => &mut module.types.structs[id].members[position as usize].qualifiers.traits,
                    _ => continue,
                },
                _ => continue,
            };
            *traits = traits.without(Traits::WRITE_ONLY);
        }
    }
}
