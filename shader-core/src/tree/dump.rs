//! The typed tree as text, for people who debug the compiler or a shader.

use super::{Body, ExprId, ExprKind, Module, Spelling, StmtId, StmtKind};
use crate::symbol::Names;
use crate::types::TypeId;

pub(crate) fn dump(module: &Module, names: &Names) -> String {
    let spelling = Spelling { types: &module.types, constants: &module.constants, names };
    let mut printer = Printer { module, names, spelling, text: String::new() };
    for declared in module.types.structs.items() {
        let members: Vec<String> = declared
            .members
            .iter()
            .map(|member| format!("{}: {}", names.text(member.name), printer.ty(member.ty)))
            .collect();
        printer.line(0, format!("struct {} {{ {} }}", names.text(declared.name), members.join(", ")));
    }
    for constant in &module.named_constants {
        printer.line(0, format!("const {} = {}", names.text(constant.name), printer.spelling.constant(constant.value)));
    }
    for id in module.globals.ids() {
        let global = &module.globals[id];
        printer.line(0, format!("{:?} {}{id:?}: {}", global.storage, names.text(global.name), printer.ty(global.ty)));
    }
    for function in module.functions.items().iter().filter(|function| function.body.root.is_some()) {
        let body = &function.body;
        let parameter = |(passing, local): (_, &super::Local)| {
            format!("{passing:?} {}: {}", names.text(local.name), printer.ty(local.ty))
        };
        let parameters: Vec<String> = function.parameters.iter().zip(body.locals.items()).map(parameter).collect();
        printer.line(
            0,
            format!("fn {}({}): {}", names.text(function.name), parameters.join(", "), printer.ty(function.result)),
        );
        body.root.into_iter().for_each(|root| printer.statement(body, root, 1));
    }
    for entry in &module.entry_points {
        printer.line(0, format!("entry {} {} {:?}", entry.stage.key(), names.text(entry.name), entry.modes));
    }
    printer.text
}

struct Printer<'a> {
    module: &'a Module,
    names: &'a Names,
    spelling: Spelling<'a>,
    text: String,
}

impl Printer<'_> {
    fn line(&mut self, depth: usize, line: impl AsRef<str>) {
        self.text.extend(std::iter::repeat_n("  ", depth).chain([line.as_ref(), "\n"]));
    }

    fn ty(&self, ty: TypeId) -> String {
        self.spelling.ty(ty)
    }

    fn statement(&mut self, body: &Body, id: StmtId, depth: usize) {
        let (title, exprs, children): (String, Vec<ExprId>, Vec<StmtId>) = match body.stmts[id].kind {
            StmtKind::Expr(expr) => return self.expr(body, expr, depth),
            StmtKind::Declare(local, value) => {
                let title = format!(
                    "let {}{local:?}: {}",
                    self.names.text(body.locals[local].name),
                    self.ty(body.locals[local].ty)
                );
                (title, value.into_iter().collect(), vec![])
            }
            StmtKind::Block(children) => ("block".into(), vec![], body.children[children].to_vec()),
            StmtKind::If { condition, then, otherwise, .. } => {
                ("if".into(), vec![condition], [then].into_iter().chain(otherwise).collect())
            }
            StmtKind::Loop { condition, test_first, body, step, .. } => {
                (if test_first { "loop" } else { "do" }.into(), condition.into_iter().chain(step).collect(), vec![body])
            }
            StmtKind::Switch { selector, cases, .. } => {
                self.line(depth, "switch");
                self.expr(body, selector, depth + 1);
                for case in &body.cases[cases] {
                    self.line(depth + 1, case.value.map_or("default".to_owned(), |value| format!("case {value}")));
                    body.children[case.body].iter().for_each(|&child| self.statement(body, child, depth + 2));
                }
                return;
            }
            StmtKind::Break => ("break".into(), vec![], vec![]),
            StmtKind::Continue => ("continue".into(), vec![], vec![]),
            StmtKind::Return(value) => ("return".into(), value.into_iter().collect(), vec![]),
        };
        self.line(depth, title);
        exprs.into_iter().for_each(|expr| self.expr(body, expr, depth + 1));
        children.into_iter().for_each(|child| self.statement(body, child, depth + 1));
    }

    fn expr(&mut self, body: &Body, id: ExprId, depth: usize) {
        let title = match body.exprs[id].kind {
            ExprKind::Constant(constant) => self.spelling.constant(constant),
            ExprKind::Local(local) => format!("{}{local:?}", self.names.text(body.locals[local].name)),
            ExprKind::Global(global) => format!("::{}{global:?}", self.names.text(self.module.globals[global].name)),
            ExprKind::Part(_, position) => format!("Part {position}"),
            ExprKind::Swizzle(_, swizzle) => format!("Swizzle {:?}", swizzle.as_slice()),
            ExprKind::Op(op, _) => format!("Op{op:?}"),
            ExprKind::Math(op, _) => format!("{op:?}"),
            ExprKind::Call(function, _) => format!("Call {}", self.names.text(self.module.functions[function].name)),
            ExprKind::String(text) => format!("{:?}", self.names.text(text)),
            kind @ (ExprKind::Literal(_) | ExprKind::Reuse(_) | ExprKind::Foreign { .. }) => format!("{kind:?}"),
            kind => format!("{kind:?}").chars().take_while(char::is_ascii_alphabetic).collect(),
        };
        self.line(depth, format!("{title}: {}  {id:?}", self.ty(body.exprs[id].ty)));
        body.for_each_operand(id, |operand| self.expr(body, operand, depth + 1));
    }
}
