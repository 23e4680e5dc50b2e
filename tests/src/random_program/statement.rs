//! Statements.

use super::ty::{Number, Ty};
use super::{Context, Generator, MAX_COST};

const MAX_DEPTH: usize = 5;
const EXPRESSION_DEPTH: usize = 3;

impl Generator {
    /// Adds statements, and then lets the result depend on some of the variables that they declare.
    pub(super) fn statements(&mut self, count: usize) {
        let outer = self.variables.len();
        (0..count).for_each(|_| self.statement());
        let declared = self.variables[outer..].to_vec();
        for variable in declared {
            if !self.current.is_pure && !self.rng.one_in(4) {
                self.emit(&variable.name, &variable.ty);
            }
        }
    }

    fn statement(&mut self) {
        let may_nest = self.context.depth < MAX_DEPTH && self.rng.below(MAX_DEPTH) + 1 >= self.context.depth;
        match self.rng.below(20) {
            0..=2 if may_nest => self.branch(),
            3..=5 if may_nest => self.repeat(),
            6 if may_nest => self.switch(),
            7 | 8 => {
                let condition = self.value(&Ty::BOOL);
                self.line(format!("if ({condition}) {{"));
                self.block(self.context, 1, true);
                self.line("}");
            }
            9..=11 if !self.current.is_pure => self.call(),
            12 | 13 if !self.current.is_pure => self.effect(),
            14..=16 => _ = self.any_declaration(),
            _ => self.assignment(),
        }
    }

    fn value(&mut self, ty: &Ty) -> String {
        let depth = self.rng.range(0..=EXPRESSION_DEPTH);
        self.expression(ty, depth)
    }

    /// Gives all of `place` a value, at once or part by part, without reading it unless it is in scope.
    pub(super) fn assign(&mut self, place: &str, ty: &Ty) {
        let parts = self.parts(ty);
        if parts.is_empty() || (self.has_value(ty) && !self.rng.one_in(5)) {
            let value = self.value(ty);
            return self.line(format!("{place} = {value};"));
        }
        parts.iter().for_each(|(step, part)| self.assign(&format!("{place}{step}"), part));
    }

    /// Lets the result depend on `place`, or on some parts of a large one.
    pub(super) fn emit(&mut self, place: &str, ty: &Ty) {
        match ty {
            Ty::Handle => self.line(format!("emit(WORD({place}, 5u));")),
            Ty::Vector(Number::Float, 1) => self.line(format!("emit(uint(int({place})));")),
            Ty::Vector(_, 1) => self.line(format!("emit(uint({place}));")),
            _ => {
                let parts = self.parts(ty);
                for (step, part) in &parts {
                    if self.rng.below(parts.len()) < 2 {
                        self.emit(&format!("{place}{step}"), part);
                    }
                }
            }
        }
    }

    fn any_declaration(&mut self) -> String {
        let ty = self.any_type(true);
        self.declaration(ty)
    }

    fn declaration(&mut self, ty: Ty) -> String {
        let name = self.fresh_name();
        self.line(format!("{};", ty.declare(&name)));
        self.assign(&name, &ty);
        self.add_local(&name, ty, true);
        name
    }

    fn assignment(&mut self) {
        let mut ty = self.rng.pick(&self.variables).ty.clone();
        while let parts @ [_, ..] = self.parts(&ty).as_slice()
            && self.rng.one_in(2)
        {
            ty = self.rng.pick(parts).1.clone();
        }
        let Some(place) = self.place(&ty, 1, true) else { return drop(self.any_declaration()) };
        let is_integer = matches!(ty, Ty::Vector(Number::Int | Number::Uint, _));
        let operator = if is_integer { *self.rng.pick(&["=", "=", "+=", "^=", "*="]) } else { "=" };
        let value = self.value(&ty);
        self.line(format!("{place} {operator} {value};"));
    }

    fn effect(&mut self) {
        let (word, value) = (self.word(1), self.value(&Ty::UINT));
        match self.rng.below(6) {
            0 => {
                let name = self.fresh_name();
                self.line(format!("uint {name}; ADD_ATOMICALLY({word}, {value}, {name});"));
                self.add_local(&name, Ty::UINT, true);
            }
            1 => self.line(format!("emit({value});")),
            2 => {
                // A variable that has a value on some paths only.
                let (name, condition) = (self.fresh_name(), self.value(&Ty::BOOL));
                self.line(format!("bool has_{name} = {condition}; uint {name}; if (has_{name}) {name} = {value};"));
                self.statement();
                self.line(format!("if (has_{name}) emit({name});"));
            }
            _ => self.line(format!("{word} = {value};")),
        }
    }

    /// A call that may have effects, with its result's type. Each variable that it writes is another.
    fn call_text(&mut self) -> Option<(String, Option<Ty>)> {
        let function = self.callee(|_| true)?;
        let mut arguments: Vec<String> = Vec::new();
        for (how, ty) in &function.parameters {
            let is_free = |it: &&super::Variable| {
                it.is_writable && !it.is_global && it.ty == *ty && !arguments.contains(&it.name)
            };
            arguments.push(match self.variables.iter().rfind(is_free) {
                _ if how.is_empty() => self.value(ty),
                Some(variable) => variable.name.clone(),
                None => self.declaration(ty.clone()),
            });
        }
        Some((format!("{}({})", function.name, arguments.join(", ")), function.result))
    }

    fn call(&mut self) {
        match self.call_text() {
            Some((call, Some(ty))) => {
                let name = self.fresh_name();
                self.line(format!("{} = {call};", ty.declare(&name)));
                self.add_local(&name, ty, true);
            }
            Some((call, None)) => self.line(format!("{call};")),
            None => self.effect(),
        }
    }

    /// The statements of a nested block, at most `most` of them.
    fn block(&mut self, inner: Context, most: usize, ends_in_jump: bool) {
        let (outer, in_scope) = (self.context, self.variables.len());
        self.context = Context { depth: outer.depth + 1, ..inner };
        let count = self.rng.range(0..=most);
        self.statements(count);
        match self.rng.below(5) {
            _ if !ends_in_jump => {}
            0 | 1 if inner.may_break => self.line("break;"),
            2 | 3 if inner.may_continue => self.line("continue;"),
            // An early return from the main code would leave most of it untested.
            _ if self.current.name == "run" && !self.rng.one_in(4) => {}
            _ => self.leave_function(),
        }
        self.variables.truncate(in_scope);
        self.context = outer;
    }

    pub(super) fn leave_function(&mut self) {
        let name = self
            .current
            .result
            .clone()
            .map(|ty| if self.has_value(&ty) { self.value(&ty) } else { self.declaration(ty) });
        self.line(format!("return {};", name.unwrap_or_default()));
    }

    fn any_block(&mut self, inner: Context) {
        let ends_in_jump = self.rng.one_in(6);
        self.block(inner, 4, ends_in_jump);
    }

    fn branch(&mut self) {
        let condition = self.value(&Ty::BOOL);
        self.line(format!("if ({condition}) {{"));
        self.any_block(self.context);
        if self.rng.one_in(2) {
            self.line("} else {");
            self.any_block(self.context);
        }
        self.line("}");
    }

    fn switch(&mut self) {
        let selector = self.value(&Ty::INT);
        self.line(format!("switch ({selector} & 3) {{"));
        let mut labels = vec!["case 0:", "case 1:", "case 2:", "case 3:", "default:"];
        for _ in 0..self.rng.range(1..=4) {
            let label = labels.remove(self.rng.below(labels.len()));
            self.line(format!("{label} {{"));
            self.any_block(Context { may_break: true, ..self.context });
            let falls_through = self.rng.one_in(3);
            self.line(if falls_through { "}" } else { "} break;" });
        }
        self.line("}");
    }

    fn repeat(&mut self) {
        let most = self.rng.range(0..=4);
        let (outer, weight) = (self.context, self.context.weight * (most + 1));
        if self.current.cost + weight > MAX_COST {
            return self.assignment();
        }
        (self.current.cost, self.context.weight) = (self.current.cost + weight, weight);
        let (i, hint) = (self.fresh_name(), if self.rng.one_in(2) { "UNROLL " } else { "" });
        let limit =
            if self.rng.one_in(3) { format!("min({}, {most})", self.value(&Ty::INT)) } else { most.to_string() };
        let extra = if self.rng.one_in(4) { format!(" && {}", self.value(&Ty::BOOL)) } else { String::new() };
        let step = (!self.current.is_pure && self.rng.one_in(4)).then(|| self.call_text()).flatten();
        let step = step.map_or(String::new(), |(call, _)| format!(", {call}"));
        let test = format!("< {limit}{extra}");
        let (head, tail) = match self.rng.below(8) {
            0 => (format!("int {i} = 0; {hint}while ({i}++ {test}) {{"), "}".to_owned()),
            1 => (format!("int {i} = 0; {hint}do {{"), format!("}} while (++{i} {test});")),
            2 => (format!("int {i} = 0; do {{"), "} while (false);".to_owned()),
            3 => (format!("int {i} = 0; {hint}for (;;) {{ if (!({i} {test})) break; {i} += 1;"), "}".to_owned()),
            _ => (format!("{hint}for (int {i} = 0; {i} {test}; {i}++{step}) {{"), "}".to_owned()),
        };
        self.line(head);
        self.add_local(&i, Ty::INT, false);
        self.any_block(Context { may_break: true, may_continue: true, ..self.context });
        self.variables.pop();
        self.line(tail);
        self.context = outer;
    }
}
