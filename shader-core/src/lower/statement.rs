//! Statements.

use spirv::SelectionControl;

use super::Lowerer;
use super::place::Access;
use crate::arena::List;
use crate::ir::{InstFlags, Kind, Operand, Scope, ScopeId};
use crate::source::Span;
use crate::tree::{Case, ExprId, LoopHint, StmtId, StmtKind};
use crate::types::TypeId;

/// Where `break` and `continue` lead from the statement being lowered, and whether any has gone there.
#[derive(Clone, Copy, Default)]
pub(super) struct Jumps {
    breaks_switch: bool,
    broke: bool,
    /// `None` outside loops.
    continued: Option<bool>,
    pub(super) in_loop_step: bool,
}

impl Jumps {
    pub(super) fn in_loop(&self) -> bool {
        self.continued.is_some()
    }
}

impl Lowerer<'_> {
    pub(super) fn statement(&mut self, id: StmtId) {
        let statement = &self.body.stmts[id];
        self.span = statement.span;
        match statement.kind {
            StmtKind::Expr(expr) => self.discard(expr),
            StmtKind::Declare(local, value) => {
                if let (Access::Place(place), Some(value)) = (self.local(local), value) {
                    let value = self.value(value);
                    self.span = statement.span;
                    self.store(&place, value);
                }
            }
            StmtKind::Block(children) => self.block(children, statement.span),
            StmtKind::If { condition, then, otherwise, control } => self.branch(condition, then, otherwise, control),
            StmtKind::Loop { condition, test_first: true, body, step, hints } => {
                self.repeat(condition, body, step, None, hints)
            }
            StmtKind::Loop { condition, body, step, hints, .. } => self.repeat(None, body, step, condition, hints),
            StmtKind::Switch { selector, cases, control } => self.switch(selector, cases, control),
            StmtKind::Break => {
                let jump = if self.jumps.breaks_switch { Kind::BreakSwitch } else { Kind::BreakLoop };
                self.jumps.broke |= self.terminate(jump, &[]);
            }
            StmtKind::Continue => {
                self.terminate(Kind::Continue, &[]);
                self.jumps.continued = Some(true);
            }
            StmtKind::Return(value) => {
                let value = value.map(|value| self.value(value)).filter(|_| self.function.result != TypeId::VOID);
                self.span = statement.span;
                self.leave_function(value);
            }
        }
    }

    pub(super) fn leave_function(&mut self, value: Option<Operand>) {
        let result = self.function.result;
        let operands = [value.unwrap_or(Operand::Undefined(result))];
        self.terminate(Kind::Return, &operands[..(result != TypeId::VOID) as usize]);
    }

    fn block(&mut self, children: List<StmtId>, span: Span) {
        let parent = self.scope;
        if parent != ScopeId::NONE {
            self.scope = ScopeId::new(self.module.scopes.push(Scope::Block { parent, span }));
        }
        self.statements(children);
        self.scope = parent;
    }

    pub(super) fn statements(&mut self, children: List<StmtId>) {
        let mut rest = &self.body.children[children];
        while let ([first, tail @ ..], true) = (rest, self.live && self.budget > 0) {
            self.statement(*first);
            self.sequence_items.clear();
            rest = tail;
        }
    }

    fn branch(&mut self, condition: ExprId, then: StmtId, otherwise: Option<StmtId>, control: SelectionControl) {
        let condition = self.value(condition);
        if !self.live {
            return;
        }
        self.add(Kind::If(control), TypeId::VOID, InstFlags::NONE, &[condition]);
        self.statement(then);
        let reached = self.terminate(Kind::Join, &[]);
        self.begin(Kind::Else);
        if let Some(otherwise) = otherwise {
            self.statement(otherwise);
        }
        let reached = reached | self.terminate(Kind::Join, &[]);
        self.end(reached);
    }

    pub(super) fn break_unless(&mut self, condition: Operand, control: SelectionControl) {
        self.add(Kind::If(control), TypeId::VOID, InstFlags::NONE, &[condition]);
        self.terminate(Kind::Join, &[]);
        self.begin(Kind::Else);
        self.terminate(Kind::BreakLoop, &[]);
        self.end(true);
    }

    fn repeat(
        &mut self,
        first_test: Option<ExprId>,
        body: StmtId,
        step: Option<ExprId>,
        last_test: Option<ExprId>,
        hints: List<LoopHint>,
    ) {
        let span = self.span;
        let outer = std::mem::replace(&mut self.jumps, Jumps { continued: Some(false), ..Jumps::default() });
        let hints = self.function.loop_hints.push_list(&self.body.loop_hints[hints]);
        let always = Operand::Constant(self.module.constants.bool(true));
        self.mark(Kind::Loop(hints));
        if let Some(condition) = first_test.map(|test| self.value(test)).filter(|&test| self.live && test != always) {
            self.break_unless(condition, SelectionControl::NONE);
            self.jumps.broke = true;
        }
        if self.live {
            self.statement(body);
        }
        let continued = self.terminate(Kind::Continue, &[]) || self.jumps.continued == Some(true);

        self.span = span;
        self.begin(Kind::Continuing);
        self.jumps.in_loop_step = true;
        if let Some(step) = step.filter(|_| continued) {
            self.discard(step);
        }
        let condition = last_test.filter(|_| continued).map_or(always, |test| self.value(test));
        self.terminate(Kind::Repeat, &[condition]);
        let left = std::mem::replace(&mut self.jumps, outer).broke || condition != always;
        self.end(left);
    }

    fn switch(&mut self, selector: ExprId, cases: List<Case>, control: SelectionControl) {
        let selector = self.value(selector);
        if !self.live {
            return;
        }
        self.add(Kind::Switch(control), TypeId::VOID, InstFlags::NONE, &[selector]);
        let outer = self.jumps;
        self.jumps = Jumps { breaks_switch: true, broke: false, ..outer };
        let cases = &self.body.cases[cases];
        let mut labels = Vec::new();
        let mut groups = cases.split_inclusive(|case| !case.body.is_empty()).peekable();
        while let Some(group) = groups.next() {
            labels.clear();
            // Labels beside `default` say nothing more.
            if group.iter().all(|case| case.value.is_some()) {
                labels.extend(group.iter().filter_map(|case| case.value));
            }
            let labels = self.function.case_labels.push_list(&labels);
            self.begin(Kind::Case(labels));
            self.statements(group.last().map_or(List::EMPTY, |case| case.body));
            if groups.peek().is_some() {
                self.terminate(Kind::FallThrough, &[]);
            } else {
                self.jumps.broke |= self.terminate(Kind::BreakSwitch, &[]);
            }
        }
        if cases.iter().all(|case| case.value.is_some()) {
            self.begin(Kind::Case(List::EMPTY));
            self.jumps.broke |= self.terminate(Kind::BreakSwitch, &[]);
        }
        let inner = self.jumps;
        self.jumps = Jumps { continued: inner.continued, ..outer };
        self.end(inner.broke);
    }
}
