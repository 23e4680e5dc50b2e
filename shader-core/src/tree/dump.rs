//! The typed tree as text, for people who debug the compiler or a shader.

use super::{Body, ExprId, ExprKind, Module, StmtId, StmtKind};
use crate::fold;
use crate::symbol::Names;
use crate::types::{ConstId, ConstantKind, Length, Type, TypeId};

pub(crate) fn dump(module: &Module, names: &Names) -> String {
    let mut printer = Printer { module, names, text: String::new() };
    for declared in module.types.structs.items() {
        let members: Vec<String> = declared
            .members
            .iter()
            .map(|member| format!("{}: {}", names.text(member.name), printer.ty(member.ty)))
            .collect();
        printer.line(0, format!("struct {} {{ {} }}", names.text(declared.name), members.join(", ")));
    }
    for constant in &module.named_constants {
        printer.line(0, format!("const {} = {}", names.text(constant.name), printer.constant(constant.value, 0)));
    }
    for id in module.globals.ids() {
        let global = &module.globals[id];
        printer.line(0, format!("{:?} {}{id:?}: {}", global.storage, names.text(global.name), printer.ty(global.ty)));
    }
    for function in module.functions.items() {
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
    text: String,
}

impl Printer<'_> {
    fn line(&mut self, depth: usize, line: impl AsRef<str>) {
        self.text.extend(std::iter::repeat_n("  ", depth).chain([line.as_ref(), "\n"]));
    }

    fn ty(&self, ty: TypeId) -> String {
        match self.module.types.get(ty) {
            Type::Scalar(scalar) => format!("{scalar:?}").to_lowercase(),
            Type::Vector(scalar, size) => format!("{scalar:?}x{size}").to_lowercase(),
            Type::Matrix { scalar, columns, rows } => format!("{scalar:?}x{columns}x{rows}").to_lowercase(),
            Type::Array { element, length: Length::Fixed(length), .. } => format!("[{}; {length}]", self.ty(element)),
            Type::Array { element, .. } => format!("[{}]", self.ty(element)),
            Type::Struct(id) => self.names.text(self.module.types.structs[id].name).to_owned(),
            Type::Reference(id) => format!("&{}", self.names.text(self.module.types.structs[id].name)),
            Type::Image(image) => format!("image {:?}", image.dim),
            Type::SampledImage(image) => format!("sampled image {:?}", image.dim),
            other => format!("{other:?}"),
        }
    }

    fn constant(&self, id: ConstId, depth: u32) -> String {
        let constants = &self.module.constants;
        let list =
            |parts: &[ConstId]| parts.iter().map(|&part| self.constant(part, depth + 1)).collect::<Vec<_>>().join(", ");
        match (constants[id].kind, constants[id].ty.shape()) {
            (ConstantKind::Scalar(bits), Some(shape)) if shape.scalar.is_float() => {
                format!("{:?}", fold::float_value(shape.scalar, bits))
            }
            (ConstantKind::Scalar(_), _) => constants.integer(id).unwrap_or(0).to_string(),
            // Constants share their parts, so the whole may be far larger than the source.
            _ if depth > 3 => "…".to_owned(),
            (ConstantKind::Composite(parts), _) => format!("{{{}}}", list(&constants[parts])),
            (ConstantKind::SpecOp(op, operands), _) => format!("{op:?}({})", list(&constants[operands])),
            (other, _) => format!("{other:?}"),
        }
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
            ExprKind::Constant(constant) => self.constant(constant, 0),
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
