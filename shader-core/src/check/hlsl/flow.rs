//! Finds the functions that can end without returning their value.

use spirv::Op;

use super::Checker;
use crate::arena::List;
use crate::syntax::Name;
use crate::tree::{ExprKind, StmtId, StmtKind};

/// The ways in which control can leave a statement, other than by returning.
#[derive(Clone, Copy, Default)]
struct Exits {
    at_end: bool,
    by_break: bool,
    by_continue: bool,
}

impl Exits {
    const AT_END: Self = Self { at_end: true, by_break: false, by_continue: false };

    fn or(self, other: Self) -> Self {
        Self {
            at_end: self.at_end || other.at_end,
            by_break: self.by_break || other.by_break,
            by_continue: self.by_continue || other.by_continue,
        }
    }
}

impl Checker<'_> {
    /// A warning and no error, because the shader may know that the path is never taken.
    pub(super) fn warn_of_missing_return(&mut self, function: Name, body: StmtId) {
        if self.exits(body).at_end {
            let (name, result) = (self.text(function.symbol), self.describe(self.frame.result));
            let message = format!("`{name}` can end without returning its `{result}`");
            self.warning(function.span, message).help("the result is then undefined, so add a `return`");
        }
    }

    fn exits(&self, statement: StmtId) -> Exits {
        let body = &self.b.body;
        match body.stmts[statement].kind {
            StmtKind::Expr(expr) => match body.exprs[expr].kind {
                ExprKind::Op(
                    Op::Kill | Op::DemoteToHelperInvocation | Op::IgnoreIntersectionKHR | Op::TerminateRayKHR,
                    _,
                ) => Exits::default(),
                _ => Exits::AT_END,
            },
            StmtKind::Declare(..) => Exits::AT_END,
            StmtKind::Block(statements) => self.exits_of_list(statements),
            StmtKind::If { then, otherwise, .. } => {
                self.exits(then).or(otherwise.map_or(Exits::AT_END, |otherwise| self.exits(otherwise)))
            }
            StmtKind::Loop { condition, test_first, body, .. } => {
                let inner = self.exits(body);
                let can_fail = condition.is_some_and(|test| self.b.as_integer(test).is_none_or(|truth| truth == 0));
                let is_tested = test_first || inner.at_end || inner.by_continue;
                Exits { at_end: inner.by_break || can_fail && is_tested, ..Exits::default() }
            }
            // Cases without a `default` are taken to be all there are, as they often are for an `enum`.
            StmtKind::Switch { cases, .. } => {
                let (mut all, mut last) = (Exits::default(), Exits::AT_END);
                for case in &body.cases[cases] {
                    last = self.exits_of_list(case.body);
                    all = all.or(last);
                }
                Exits { at_end: last.at_end || all.by_break, by_break: false, ..all }
            }
            StmtKind::Break => Exits { by_break: true, ..Exits::default() },
            StmtKind::Continue => Exits { by_continue: true, ..Exits::default() },
            StmtKind::Return(_) => Exits::default(),
        }
    }

    fn exits_of_list(&self, statements: List<StmtId>) -> Exits {
        let mut all = Exits::AT_END;
        for &statement in &self.b.body.children[statements] {
            all = Exits { at_end: false, ..all }.or(self.exits(statement));
            if !all.at_end {
                break;
            }
        }
        all
    }
}
