//! Statements.

use spirv::{LoopControl, Op, SelectionControl};

use super::Checker;
use super::stages::Stages;
use crate::arena::{Id, List};
use crate::check::cases::Cases;
use crate::dialect::Feature;
use crate::source::Span;
use crate::syntax::glsl::{Declaration, Jump};
use crate::syntax::{self, Attribute, Stmt};
use crate::tree::{ExprId, LoopHint, StmtId, StmtKind};
use crate::types::{Scalar, TypeId};

impl Checker<'_> {
    pub(super) fn statements(&mut self, statements: List<syntax::StmtId>) {
        let mut rest = &self.ast.children[statements];
        while let [first, tail @ ..] = rest {
            self.statement(*first);
            rest = tail;
        }
    }

    fn statement(&mut self, id: syntax::StmtId) {
        use syntax::StmtKind as Written;
        let written = &self.ast.stmts[id];
        let span = written.span;
        match written.kind {
            Written::Empty => {}
            Written::Expr(expr) => {
                let expr = self.discarded(expr);
                self.b.statement(StmtKind::Expr(expr), span);
            }
            Written::Own(position) => match self.syntax.all[Id::<Declaration>::new(position)] {
                Declaration::Jump(jump) => self.jump(jump, span),
                _ => self.declaration(Id::new(position)),
            },
            Written::Block(statements) => {
                let mark = self.b.begin_statements();
                self.open_scope();
                self.statements(statements);
                self.close_scope();
                let block = StmtKind::Block(self.b.finish_statements(mark));
                self.b.statement(block, span);
            }
            Written::If { condition, then, otherwise } => self.if_statement(written, condition, then, otherwise),
            Written::For { start, condition, step, body } => self.for_statement(written, start, condition, step, body),
            Written::Do { body, condition } => self.do_statement(written, body, condition),
            Written::Switch { selector, body } => self.switch_statement(written, selector, body),
            Written::Return(value) => self.return_statement(value, span),
            Written::Discard => self.stop(Op::Kill, Stages::FRAG, "discard", span),
            Written::Break if self.current.loops + self.current.switches > 0 => self.b.statement(StmtKind::Break, span),
            Written::Continue if self.current.loops > 0 => self.b.statement(StmtKind::Continue, span),
            Written::Break => _ = self.error(span, "`break` must be in a loop or a `switch`"),
            Written::Continue => _ = self.error(span, "`continue` must be in a loop"),
            Written::Label(_) => _ = self.error(span, "a label must stand directly in a `switch`"),
        }
    }

    /// The statement that another controls, as a block whose names join the innermost scope.
    fn substatement(&mut self, id: syntax::StmtId) -> StmtId {
        let mark = self.b.begin_statements();
        match self.ast.stmts[id].kind {
            syntax::StmtKind::Block(statements) => self.statements(statements),
            _ => self.statement(id),
        }
        self.b.finish_block(mark, self.ast.stmts[id].span)
    }

    fn scoped_substatement(&mut self, id: syntax::StmtId) -> StmtId {
        self.open_scope();
        let block = self.substatement(id);
        self.close_scope();
        block
    }

    /// The expression in the head of an `if` or a `switch`.
    fn head(&mut self, id: syntax::StmtId) -> ExprId {
        match self.ast.stmts[id].kind {
            syntax::StmtKind::Expr(expr) => self.value(expr),
            _ => self.fail(self.ast.stmts[id].span, "only the condition of a loop can declare a variable"),
        }
    }

    fn if_statement(
        &mut self,
        written: &Stmt,
        condition: syntax::StmtId,
        then: syntax::StmtId,
        otherwise: Option<syntax::StmtId>,
    ) {
        let condition = self.head(condition);
        let condition = self.as_condition(condition);
        self.current.branches += 1;
        let then = self.scoped_substatement(then);
        let otherwise = otherwise.map(|otherwise| self.scoped_substatement(otherwise));
        self.current.branches -= 1;
        let control = self.selection_control(written.attributes);
        self.b.statement(StmtKind::If { condition, then, otherwise, control }, written.span);
    }

    fn for_statement(
        &mut self,
        written: &Stmt,
        start: Option<syntax::StmtId>,
        condition: Option<syntax::StmtId>,
        step: Option<syntax::ExprId>,
        body: syntax::StmtId,
    ) {
        let mark = self.b.begin_statements();
        self.open_scope();
        if let Some(start) = start {
            self.statement(start);
        }
        self.current.loops += 1;
        let condition = condition.map(|condition| self.loop_condition(condition));
        let step = step.map(|step| self.discarded(step));
        let body = self.substatement(body);
        self.current.loops -= 1;
        let hints = self.loop_hints(written.attributes);
        self.close_scope();
        self.b.statement(StmtKind::Loop { condition, test_first: true, body, step, hints }, written.span);
        let block = StmtKind::Block(self.b.finish_statements(mark));
        self.b.statement(block, written.span);
    }

    /// A condition that declares a variable sets it anew in each round.
    fn loop_condition(&mut self, id: syntax::StmtId) -> ExprId {
        let syntax::StmtKind::Own(position) = self.ast.stmts[id].kind else {
            let condition = self.head(id);
            return self.as_condition(condition);
        };
        let mark = self.b.begin_statements();
        self.declaration(Id::new(position));
        let declared = self.b.finish_statements(mark);
        let kinds: Vec<StmtKind> =
            self.b.body.children[declared].iter().map(|&id| self.b.body.stmts[id].kind).collect();
        let &[StmtKind::Declare(local, Some(value))] = &kinds[..] else {
            return self.fail(self.ast.stmts[id].span, "a condition can declare one variable, with its value");
        };
        let place = self.b.local(local);
        let value = self.b.assign(place, value);
        self.as_condition(value)
    }

    fn do_statement(&mut self, written: &Stmt, body: syntax::StmtId, condition: syntax::ExprId) {
        self.current.loops += 1;
        let body = self.scoped_substatement(body);
        let condition = self.value(condition);
        let condition = Some(self.as_condition(condition));
        self.current.loops -= 1;
        let hints = self.loop_hints(written.attributes);
        self.b.statement(StmtKind::Loop { condition, test_first: false, body, step: None, hints }, written.span);
    }

    fn switch_statement(&mut self, written: &Stmt, selector: syntax::StmtId, body: List<syntax::StmtId>) {
        let selector = self.head(selector);
        let selector = self.as_index(selector, "the selector of a `switch`");
        let (mut cases, mut has_label, mut trailing_label) = (Cases::begin(&self.b), false, None);
        self.open_scope();
        self.current.switches += 1;
        for &id in &self.ast.children[body] {
            let Stmt { kind, span, .. } = self.ast.stmts[id];
            if let syntax::StmtKind::Label(value) = kind {
                self.label(&mut cases, self.b.ty(selector), value, span);
                (has_label, trailing_label) = (true, Some(span));
                continue;
            }
            let before = self.b.begin_statements();
            self.statement(id);
            if !has_label && self.b.begin_statements() > before {
                self.error(span, "a `switch` cannot have statements before its first label");
            }
            trailing_label = None;
        }
        self.current.switches -= 1;
        self.close_scope();
        // These versions dropped the rule, and the next ones took it up again.
        if let Some(span) = trailing_label.filter(|_| !matches!(self.dialect.version.number, 310 | 440 | 450)) {
            self.error(span, "the last label of a `switch` needs a statement").help("add `break;`");
        }
        let (cases, control) = (cases.finish(&mut self.b), self.selection_control(written.attributes));
        self.b.statement(StmtKind::Switch { selector, cases, control }, written.span);
    }

    fn label(&mut self, cases: &mut Cases, selector: TypeId, written: Option<syntax::ExprId>, span: Span) {
        let (bits, mut value) = (selector.shape().map_or(Scalar::U64, |shape| shape.scalar).bits(), None);
        if let Some(written) = written {
            let Some(number) = self.constant_integer(written, "a `case` label") else { return };
            if number >> bits > 0 || number >> bits < -1 {
                self.error(span, format!("{number} does not fit the selector's `{}`", self.type_name(selector)));
            }
            value = Some(number);
        }
        cases.open(&mut self.b, &mut self.session.reports, value, bits, span);
    }

    fn return_statement(&mut self, value: Option<syntax::ExprId>, span: Span) {
        let result = self.current.function.map_or(TypeId::VOID, |function| self.b.module.functions[function].result);
        self.current.has_returned = true;
        let value = match (value.map(|value| self.value(value)), result) {
            (None, TypeId::VOID | TypeId::ERROR) => None,
            (None, _) => Some(self.fail(span, format!("this function must return a `{}`", self.type_name(result)))),
            (Some(value), TypeId::VOID) if !self.b.is_error(value) => {
                Some(self.fail(self.span_of(value), "a `void` function cannot return a value"))
            }
            (Some(value), _) => Some(self.coerce(value, result)),
        };
        self.b.statement(StmtKind::Return(value), span);
    }

    fn jump(&mut self, jump: Jump, span: Span) {
        let (op, stages, word) = match jump {
            Jump::Demote => (Op::DemoteToHelperInvocation, Stages::FRAG, "demote"),
            Jump::TerminateInvocation => (Op::TerminateInvocation, Stages::FRAG, "terminateInvocation"),
            Jump::IgnoreIntersection => (Op::IgnoreIntersectionKHR, Stages::RAHIT, "ignoreIntersectionEXT"),
            Jump::TerminateRay => (Op::TerminateRayKHR, Stages::RAHIT, "terminateRayEXT"),
        };
        self.stop(op, stages, word, span);
    }

    fn stop(&mut self, op: Op, stages: Stages, word: &str, span: Span) {
        self.require_stage(stages, span, word);
        self.b.span = span;
        let stop = self.b.effect(op, TypeId::VOID, &[]);
        self.b.statement(StmtKind::Expr(stop), span);
    }

    fn selection_control(&mut self, attributes: List<Attribute>) -> SelectionControl {
        let mut control = SelectionControl::NONE;
        for attribute in &self.ast.attributes[attributes] {
            self.require(Feature::StatementAttributes, attribute.name.span, "an attribute");
            match self.text(attribute.name.symbol) {
                "flatten" => control = SelectionControl::FLATTEN,
                "dont_flatten" | "branch" => control = SelectionControl::DONT_FLATTEN,
                _ => self.warn_of_attribute(attribute, "an `if` or a `switch`"),
            }
        }
        control
    }

    fn loop_hints(&mut self, attributes: List<Attribute>) -> List<LoopHint> {
        let mut hints: Vec<LoopHint> = Vec::new();
        for attribute in &self.ast.attributes[attributes] {
            self.require(Feature::StatementAttributes, attribute.name.span, "an attribute");
            let (unrolling, dependency) = (
                LoopControl::UNROLL | LoopControl::DONT_UNROLL,
                LoopControl::DEPENDENCY_INFINITE | LoopControl::DEPENDENCY_LENGTH,
            );
            // Each with the hints that it contradicts, and its least operand.
            let (control, rivals, least) = match self.text(attribute.name.symbol) {
                "unroll" => (LoopControl::UNROLL, unrolling, None),
                "dont_unroll" | "loop" => {
                    (LoopControl::DONT_UNROLL, unrolling | LoopControl::PEEL_COUNT | LoopControl::PARTIAL_COUNT, None)
                }
                "dependency_infinite" => (LoopControl::DEPENDENCY_INFINITE, dependency, None),
                "dependency_length" => (LoopControl::DEPENDENCY_LENGTH, dependency, Some(1)),
                "min_iterations" => (LoopControl::MIN_ITERATIONS, LoopControl::NONE, Some(0)),
                "max_iterations" => (LoopControl::MAX_ITERATIONS, LoopControl::NONE, Some(0)),
                "iteration_multiple" => (LoopControl::ITERATION_MULTIPLE, LoopControl::NONE, Some(1)),
                "peel_count" => (LoopControl::PEEL_COUNT, LoopControl::DONT_UNROLL, Some(0)),
                "partial_count" => (LoopControl::PARTIAL_COUNT, LoopControl::DONT_UNROLL, Some(0)),
                _ => {
                    self.warn_of_attribute(attribute, "a loop");
                    continue;
                }
            };
            let operand = match (least, &self.ast.arguments[attribute.arguments]) {
                (None, []) => None,
                (Some(least), &[operand]) => self.constant_in_range(operand, "this count", least, u32::MAX).or(Some(1)),
                _ => {
                    self.warn_of_attribute(attribute, "a loop, with these arguments");
                    continue;
                }
            };
            hints.retain(|hint| !hint.control.intersects(rivals | control));
            hints.push(LoopHint { control, operand });
        }
        hints.sort_by_key(|hint| hint.control.bits());
        self.b.body.loop_hints.push_list(&hints)
    }

    pub(super) fn warn_of_attribute(&mut self, attribute: &Attribute, place: &str) {
        let message = format!("the attribute `{}` means nothing on {place}", self.text(attribute.name.symbol));
        self.session.reports.warning(attribute.name.span, message);
    }
}
