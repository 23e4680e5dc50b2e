//! Statements.

use spirv::{LoopControl, SelectionControl};

use super::Checker;
use super::attribute::{Attr, Attributes, Sites};
use super::names::{Entity, Wanted};
use super::ty::Ty;
use super::value::Value;
use crate::arena::List;
use crate::check::cases::Cases;
use crate::source::Span;
use crate::symbol::Symbol;
use crate::syntax::hlsl::{Base, Item};
use crate::syntax::{self, Stmt, StmtId};
use crate::tree::{self, ExprId, LoopHint, StmtKind};

impl Checker<'_> {
    /// Adds statements, whose names end with them, to the open list.
    pub(super) fn scoped_statements(&mut self, statements: List<StmtId>) {
        self.scoped(|checker| {
            for &statement in &checker.ast.children[statements] {
                checker.statement(statement);
            }
        });
    }

    fn scoped<T>(&mut self, step: impl FnOnce(&mut Self) -> T) -> T {
        self.locals.open();
        // `using namespace` changes the context until the end of its block.
        let result = self.in_context(self.context, step);
        self.locals.close();
        result
    }

    fn statement(&mut self, id: StmtId) {
        use syntax::StmtKind::*;
        let Stmt { kind, span, attributes } = self.ast.stmts[id];
        let attributes = self.attributes(attributes, Sites::STATEMENT);
        self.b.span = span;
        let kind = match kind {
            Empty => return,
            Own(item) => return self.declare_item(&self.shader.statements[item]),
            Expr(expr) => StmtKind::Expr(self.for_effects(expr)),
            Block(statements) => {
                let mark = self.b.begin_statements();
                self.scoped_statements(statements);
                StmtKind::Block(self.b.finish_statements(mark))
            }
            If { condition, then, otherwise } => {
                return self.scoped(|checker| checker.if_statement(condition, then, otherwise, attributes, span));
            }
            For { start, condition, step, body } => {
                let counters = self.scoped(|checker| {
                    checker.for_loop(start, condition, step, body, attributes, span);
                    checker.lasting_counters(start)
                });
                return counters.into_iter().for_each(|(name, counter)| self.keep_counter(name, counter));
            }
            Do { body, condition } => {
                let (body, condition) = (self.loop_body(body), self.expression(condition));
                let (condition, hints) = (Some(self.condition(condition)), self.loop_hints(attributes));
                StmtKind::Loop { condition, test_first: false, body, step: None, hints }
            }
            Switch { selector, body } => {
                return self.scoped(|checker| checker.switch(selector, body, attributes, span));
            }
            Break if self.frame.in_loop || self.frame.in_switch => StmtKind::Break,
            Continue if self.frame.in_loop => StmtKind::Continue,
            Break => return self.misplaced(span, "`break` is outside any loop or `switch`"),
            Continue => return self.misplaced(span, "`continue` is outside any loop"),
            Label(_) => return self.misplaced(span, "a label must stand in a `switch`, outside any other statement"),
            Discard => StmtKind::Expr(self.discard("discard")),
            Return(value) => self.return_statement(value, span),
        };
        self.b.statement(kind, span);
    }

    fn misplaced(&mut self, span: Span, message: &str) {
        self.error(span, message);
    }

    fn for_effects(&mut self, expr: syntax::ExprId) -> ExprId {
        let value = self.expression(expr);
        self.effects_of(value)
    }

    /// A statement that is a scope of its own.
    fn branch(&mut self, id: StmtId) -> tree::StmtId {
        let mark = self.b.begin_statements();
        match self.ast.stmts[id].kind {
            syntax::StmtKind::Block(statements) => self.scoped_statements(statements),
            _ => self.scoped(|checker| checker.statement(id)),
        }
        self.b.finish_block(mark, self.ast.stmts[id].span)
    }

    /// The expression that a statement tests, or the variable that it declares in the open list.
    fn tested_value(&mut self, id: StmtId) -> Value {
        let Stmt { kind, span, .. } = self.ast.stmts[id];
        match kind {
            syntax::StmtKind::Expr(expr) => self.expression(expr),
            syntax::StmtKind::Own(item) => {
                self.statement(id);
                let Item::Variables(variables) = &self.shader.statements[item] else { return Value::error(span) };
                let name = variables.declarators[0].name.last.name;
                let entity = self.resolve_name(name, Wanted::Anything);
                self.entity_value(entity, name)
            }
            _ => Value::error(span),
        }
    }

    fn condition(&mut self, value: Value) -> ExprId {
        if self.arithmetic(value.ty).is_some_and(|numeric| numeric.count() > 1) {
            self.error(value.span, format!("a condition must be a scalar, found `{}`", self.describe(value.ty)))
                .help("reduce it with `any` or `all`");
            return self.b.error();
        }
        self.convert(value, Ty::BOOL)
    }

    fn selection_control(&self, attributes: Attributes) -> SelectionControl {
        match (self.attribute(attributes, Attr::Branch), self.attribute(attributes, Attr::Flatten)) {
            (Some(_), _) => SelectionControl::DONT_FLATTEN,
            (None, Some(_)) => SelectionControl::FLATTEN,
            (None, None) => SelectionControl::NONE,
        }
    }

    fn if_statement(
        &mut self,
        condition: StmtId,
        then: StmtId,
        otherwise: Option<StmtId>,
        attributes: Attributes,
        span: Span,
    ) {
        let condition = self.tested_value(condition);
        let condition = self.condition(condition);
        // Shaders count on a branch that a constant rules out being dropped: it may hold what their stage lacks.
        if let Some(truth) = self.b.as_integer(condition) {
            for (branch, is_taken) in [(Some(then), truth != 0), (otherwise, truth == 0)] {
                match branch {
                    Some(branch) if is_taken => {
                        let block = self.branch(branch);
                        self.b.statement(self.b.body.stmts[block].kind, span);
                    }
                    Some(branch) => _ = self.aside(|checker| checker.branch(branch)),
                    None => {}
                }
            }
            return;
        }
        let (then, otherwise) = (self.branch(then), otherwise.map(|otherwise| self.branch(otherwise)));
        self.b
            .statement(StmtKind::If { condition, then, otherwise, control: self.selection_control(attributes) }, span);
    }

    fn loop_body(&mut self, body: StmtId) -> tree::StmtId {
        let was_in_loop = std::mem::replace(&mut self.frame.in_loop, true);
        let body = self.branch(body);
        self.frame.in_loop = was_in_loop;
        body
    }

    fn loop_hints(&mut self, attributes: Attributes) -> List<LoopHint> {
        let control = match (self.attribute(attributes, Attr::Unroll), self.attribute(attributes, Attr::Loop)) {
            (Some(_), _) => LoopControl::UNROLL,
            (None, Some(_)) => LoopControl::DONT_UNROLL,
            (None, None) => return List::EMPTY,
        };
        self.b.body.loop_hints.push_list(&[LoopHint { control, operand: None }])
    }

    fn for_loop(
        &mut self,
        start: Option<StmtId>,
        condition: Option<StmtId>,
        step: Option<syntax::ExprId>,
        body: StmtId,
        attributes: Attributes,
        span: Span,
    ) {
        let outer = self.b.begin_statements();
        if let Some(start) = start {
            self.statement(start);
        }
        let inner = self.b.begin_statements();
        let mut condition = condition.map(|condition| {
            let value = self.tested_value(condition);
            self.condition(value)
        });
        // A condition that declares a variable is tested at the top of the body.
        let declares = self.b.begin_statements() != inner;
        if let Some(holds) = condition.take_if(|_| declares) {
            let (condition, mark) = (self.b.unary(syntax::UnaryOp::Not, holds), self.b.begin_statements());
            self.b.statement(StmtKind::Break, span);
            let then = self.b.finish_block(mark, span);
            self.b.statement(StmtKind::If { condition, then, otherwise: None, control: SelectionControl::NONE }, span);
        }
        let (step, mut body) = (step.map(|step| self.for_effects(step)), self.loop_body(body));
        if declares {
            self.b.statement(self.b.body.stmts[body].kind, span);
            body = self.b.finish_block(inner, span);
        }
        let hints = self.loop_hints(attributes);
        self.b.statement(StmtKind::Loop { condition, test_first: true, body, step, hints }, span);
        let block = self.b.finish_statements(outer);
        self.b.statement(StmtKind::Block(block), span);
    }

    /// Before HLSL 2021, the variables that a `for` declares outlive it.
    fn lasting_counters(&self, start: Option<StmtId>) -> Vec<(Symbol, Entity)> {
        let Some(syntax::StmtKind::Own(item)) =
            start.filter(|_| self.version < 2021).map(|start| self.ast.stmts[start].kind)
        else {
            return Vec::new();
        };
        let Item::Variables(variables) = &self.shader.statements[item] else { return Vec::new() };
        let names = variables.declarators.iter().map(|declarator| declarator.name.last.name.symbol);
        names.filter_map(|name| Some((name, self.locals.get_here(name)?))).collect()
    }

    /// Such a variable hides no other, and another may take its name.
    fn keep_counter(&mut self, name: Symbol, counter: Entity) {
        if self.find(name, Wanted::Anything).is_none_or(|known| self.frame.is_lasting_counter(known))
            && let Entity::Variable(id) = counter
        {
            self.frame.lasting_counters.insert(id);
            self.locals.bind(name, counter);
        }
    }

    fn switch(&mut self, selector: StmtId, body: List<StmtId>, attributes: Attributes, span: Span) {
        let selector = self.tested_value(selector);
        let ty = match self.arithmetic(selector.concrete_type()).filter(|numeric| numeric.count() == 1) {
            Some(numeric) if numeric.base.is_integer() && numeric.base.scalar().size() >= 4 => Ty::scalar(numeric.base),
            Some(_) => Ty::scalar(Base::Int),
            None if selector.ty.is_error() => Ty::ERROR,
            None => self.wrong_type(
                selector.span,
                format!("`switch` needs an integer, found `{}`", self.describe(selector.ty)),
            ),
        };
        let selector = self.convert(selector, ty);
        let was_in_switch = std::mem::replace(&mut self.frame.in_switch, true);
        let mut cases = Cases::begin(&self.b);
        self.case_statements(body, ty, &mut cases);
        self.frame.in_switch = was_in_switch;
        let (cases, control) = (cases.finish(&mut self.b), self.selection_control(attributes));
        self.b.statement(StmtKind::Switch { selector, cases, control }, span);
    }

    fn case_statements(&mut self, statements: List<StmtId>, selector: Ty, cases: &mut Cases) {
        for &statement in &self.ast.children[statements] {
            match self.ast.stmts[statement] {
                Stmt { kind: syntax::StmtKind::Label(label), span, .. } => self.open_case(label, selector, span, cases),
                // A block only scopes names, so labels may stand in it.
                Stmt { kind: syntax::StmtKind::Block(inner), .. } => {
                    self.scoped(|checker| checker.case_statements(inner, selector, cases))
                }
                _ => self.statement(statement),
            }
        }
    }

    fn open_case(&mut self, label: Option<syntax::ExprId>, selector: Ty, span: Span, cases: &mut Cases) {
        let value = match label.map(|label| self.constant_integer(label, "the value of a `case`")) {
            Some(None) => return,
            value => value.flatten(),
        };
        let bits = selector.numeric().map_or(64, |numeric| numeric.base.scalar().bits());
        cases.open(&mut self.b, &mut self.session.reports, value, bits, span);
    }

    fn return_statement(&mut self, value: Option<syntax::ExprId>, span: Span) -> StmtKind {
        let result = self.frame.result;
        match value.map(|value| self.expression(value)) {
            Some(value) if !result.is(Ty::VOID) => return StmtKind::Return(Some(self.convert(value, result))),
            Some(value) if value.ty.is(Ty::VOID) || value.ty.is_error() => {
                let effects = self.effects_of(value);
                self.b.statement(StmtKind::Expr(effects), span);
            }
            Some(value) => _ = self.error(value.span, "a function that returns `void` cannot return a value"),
            None if result.is(Ty::VOID) || result.is_error() => {}
            None => _ = self.error(span, format!("this function must return a `{}`", self.describe(result))),
        }
        StmtKind::Return(None)
    }
}
