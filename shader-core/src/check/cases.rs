//! Collecting the cases of a `switch`.

use rustc_hash::FxHashMap;

use super::build::Builder;
use crate::arena::List;
use crate::diagnostics::Reports;
use crate::source::Span;
use crate::tree::Case;

/// The cases so far. The builder's open statements are those since the last label.
pub(crate) struct Cases {
    list: Vec<Case>,
    labels: FxHashMap<Option<u64>, Span>,
    mark: usize,
}

impl Cases {
    pub(crate) fn begin(b: &Builder) -> Self {
        Self { list: Vec::new(), labels: FxHashMap::default(), mark: b.begin_statements() }
    }

    /// Starts the case for `value`, cut to the selector's `bits`, or the default one.
    pub(crate) fn open(&mut self, b: &mut Builder, reports: &mut Reports, value: Option<i128>, bits: u32, span: Span) {
        self.close(b);
        let value = value.map(|value| value as u64 & u64::MAX >> (64 - bits));
        if let Some(first) = self.labels.insert(value, span) {
            reports.error(span, "this `switch` already has this label").label(first, "the first");
        }
        self.list.push(Case { value, body: List::EMPTY });
    }

    pub(crate) fn finish(mut self, b: &mut Builder) -> List<Case> {
        self.close(b);
        b.body.cases.push_list(&self.list)
    }

    /// Gives the last case the statements since its label. Those before the first label are never run.
    fn close(&mut self, b: &mut Builder) {
        let body = b.finish_statements(self.mark);
        if let Some(case) = self.list.last_mut() {
            case.body = body;
        }
    }
}
