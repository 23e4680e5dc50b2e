//! Expressions, none of which has an effect.

use super::ty::{Number, Ty};
use super::{Function, Generator, MAX_COST};

/// No float in a variable, argument or result is larger.
const STORED_FLOAT: u32 = 255;
/// No float on the way is larger, so each is exact.
const EXACT_FLOAT: u32 = 1 << 22;

impl Generator {
    /// An expression that can be stored. For an array, there has to be a variable that has one.
    pub(super) fn expression(&mut self, ty: &Ty, depth: usize) -> String {
        match *ty {
            Ty::Vector(Number::Float, size) if depth > 0 && self.rng.one_in(2) => {
                format!("clamp({}, -{STORED_FLOAT}.0, {STORED_FLOAT}.0)", self.float(size, depth, EXACT_FLOAT))
            }
            Ty::Vector(Number::Float, size) => self.float(size, depth, STORED_FLOAT),
            _ if depth == 0 || self.rng.one_in(3) => self.operand(ty, depth),
            Ty::Vector(Number::Bool, size) => self.boolean(size, depth - 1),
            Ty::Vector(number, size) => self.integer(number, size, depth - 1),
            Ty::Matrix(_) if self.rng.one_in(3) => format!("transpose({})", self.expression(ty, depth - 1)),
            _ => self.operand(ty, depth),
        }
    }

    /// What any type has: a variable or a part of one, a call, a choice, or a value built from its parts.
    fn operand(&mut self, ty: &Ty, depth: usize) -> String {
        let found = match self.rng.below(10) {
            _ if matches!(ty, Ty::Array(..)) => self.place(ty, depth, false),
            0 | 1 if depth > 0 => self.pure_call(ty, depth - 1),
            2 if depth > 0 && !matches!(ty, Ty::Struct(_)) => {
                let [condition, yes, no] = [&Ty::BOOL, ty, ty].map(|ty| self.expression(ty, depth - 1));
                Some(format!("({condition} ? {yes} : {no})"))
            }
            3 | 4 => None,
            _ => self.place(ty, depth, false),
        };
        found.or_else(|| self.built(ty, depth.saturating_sub(1))).or_else(|| self.place(ty, 0, false)).expect("a value")
    }

    /// Whether [`Self::expression`] can give a `ty`.
    pub(super) fn has_value(&self, ty: &Ty) -> bool {
        self.can_build(ty) || self.variables.iter().any(|variable| self.contains(&variable.ty, ty))
    }

    fn can_build(&self, ty: &Ty) -> bool {
        match *ty {
            Ty::Array(..) => false,
            Ty::Struct(number) => self.structs[number].iter().all(|member| self.has_value(member)),
            _ => true,
        }
    }

    fn built(&mut self, ty: &Ty, depth: usize) -> Option<String> {
        let name = ty.name();
        let parts: Vec<Ty> = match *ty {
            _ if !self.can_build(ty) => return None,
            Ty::Handle if self.rng.one_in(2) => return Some(format!("BUFFER({}u)", self.rng.below(2))),
            Ty::Handle => return Some(format!("BUFFER({} & 1u)", self.scalar_leaf(Number::Uint))),
            Ty::Vector(number, 1) => return Some(self.scalar_leaf(number)),
            Ty::Vector(number, _) if self.rng.one_in(4) => {
                return Some(format!("SPLAT({name}, {})", self.expression(&Ty::Vector(number, 1), depth)));
            }
            Ty::Vector(number, size) if self.rng.one_in(2) => {
                let first = self.rng.range(1..=size - 1);
                vec![Ty::Vector(number, first), Ty::Vector(number, size - first)]
            }
            _ => self.parts(ty).into_iter().map(|(_, part)| part).collect(),
        };
        let parts: Vec<String> = parts.iter().map(|part| self.expression(part, depth)).collect();
        Some(format!("{}{name}({})", if matches!(ty, Ty::Struct(_)) { "make_" } else { "" }, parts.join(", ")))
    }

    fn scalar_leaf(&mut self, number: Number) -> String {
        if self.rng.one_in(2) {
            return self.literal(number, STORED_FLOAT);
        }
        let word = format!("WORD(BUFFER({}u), {}u)", self.rng.below(2), self.rng.below(16));
        match number {
            Number::Bool => format!("(({word} & 4u) != 0u)"),
            Number::Int => format!("int({word})"),
            Number::Uint => word,
            Number::Float => format!("float({word} & 15u)"),
        }
    }

    /// A literal, which as a float is at most `bound`. Those that have identities are common.
    pub(super) fn literal(&mut self, number: Number, bound: u32) -> String {
        let any = self.rng.bits() as i32 >> self.rng.below(32);
        let value = *self.rng.pick(&[0, 0, 1, 1, -1, 2, 3, 7, any | 1]);
        match number {
            Number::Bool => (value == 0).to_string(),
            Number::Int => format!("int({value})"),
            Number::Uint => format!("{}u", value as u32),
            Number::Float => format!("({}.0)", value % (bound as i32 + 1)),
        }
    }

    /// A variable, or a part of one, if there is any of this type.
    pub(super) fn place(&mut self, ty: &Ty, depth: usize, is_written: bool) -> Option<String> {
        let may_write =
            |variable: &&super::Variable| variable.is_writable && !(variable.is_global && self.current.is_pure);
        let fitting = self.variables.iter().filter(|variable| self.contains(&variable.ty, ty));
        let fitting: Vec<_> = fitting.filter(|variable| !is_written || may_write(variable)).collect();
        // Recent variables are the likelier.
        let position = self.rng.below(fitting.len().max(1)).max(self.rng.below(fitting.len().max(1)));
        let variable = (*fitting.get(position)?).clone();
        Some(variable.name + &self.path(&variable.ty, ty, depth))
    }

    /// A function that `is_wanted`, if one can be afforded here and its arguments are to be had.
    pub(super) fn callee(&mut self, is_wanted: impl Fn(&Function) -> bool) -> Option<Function> {
        let is_callable = |function: &&Function| {
            is_wanted(function)
                && self.current.cost + self.context.weight * function.cost <= MAX_COST
                && function.parameters.iter().all(|(how, ty)| !how.is_empty() || self.has_value(ty))
        };
        let fitting: Vec<&Function> = self.functions.iter().filter(is_callable).collect();
        let function = (*fitting.get(self.rng.below(fitting.len().max(1)))?).clone();
        self.current.cost += self.context.weight * function.cost;
        Some(function)
    }

    fn pure_call(&mut self, ty: &Ty, depth: usize) -> Option<String> {
        let results: Vec<Ty> =
            self.functions.iter().flat_map(|it| it.result.clone()).filter(|it| self.contains(it, ty)).collect();
        let function = self
            .callee(|function| function.is_pure && function.result.as_ref().is_some_and(|it| results.contains(it)))?;
        let arguments: Vec<String> = function.parameters.iter().map(|(_, ty)| self.expression(ty, depth)).collect();
        Some(format!("{}({}){}", function.name, arguments.join(", "), self.path(&function.result?, ty, depth)))
    }

    fn boolean(&mut self, size: usize, depth: usize) -> String {
        let own = Ty::Vector(Number::Bool, size);
        let compared = Ty::Vector(*self.rng.pick(&[Number::Int, Number::Uint, Number::Float]), size);
        match (self.rng.below(8), size) {
            (0, 1) => format!("(!{})", self.expression(&own, depth)),
            (0, _) => format!("not({})", self.expression(&own, depth)),
            (1, 1) => {
                let vector = Ty::Vector(Number::Bool, self.rng.range(2..=4));
                format!("{}({})", *self.rng.pick(&["any", "all"]), self.expression(&vector, depth))
            }
            (2..=4, 1) => self.infix(&own, &["&&", "||", "&&", "||", "==", "!="], depth),
            (_, 1) => self.infix(&compared, &["<", "<=", ">", ">=", "==", "!="], depth),
            _ => self.prefix(&compared, &["lessThan", "equal"], depth),
        }
    }

    fn infix(&mut self, ty: &Ty, operators: &[&str], depth: usize) -> String {
        let left = self.expression(ty, depth);
        let right = if self.rng.one_in(12) { left.clone() } else { self.expression(ty, depth) };
        format!("({left} {} {right})", self.rng.pick(operators))
    }

    fn prefix(&mut self, ty: &Ty, functions: &[&str], depth: usize) -> String {
        format!("{}({}, {})", *self.rng.pick(functions), self.expression(ty, depth), self.expression(ty, depth))
    }

    fn integer(&mut self, number: Number, size: usize, depth: usize) -> String {
        let (ty, suffix) = (Ty::Vector(number, size), if number == Number::Uint { "u" } else { "" });
        match self.rng.below(14) {
            0 => format!("({}{})", *self.rng.pick(&["-", "~"]), self.expression(&ty, depth)),
            1 => {
                let [value, count] = [(); 2].map(|()| self.expression(&ty, depth));
                format!("({value} {} ({count} & 31{suffix}))", self.rng.pick(&["<<", ">>"]))
            }
            2 => {
                let [left, right] = [(); 2].map(|()| self.expression(&ty, depth));
                format!("(({left} & 65535{suffix}) {} (({right} & 7{suffix}) + 1{suffix}))", self.rng.pick(&["/", "%"]))
            }
            3 => self.prefix(&ty, &["min", "max"], depth),
            4 | 5 => {
                // A negative float has no defined `uint`.
                let from = Some(self.any_number()).filter(|&from| (from, number) != (Number::Float, Number::Uint));
                format!("{}({})", ty.name(), self.expression(&Ty::Vector(from.unwrap_or(Number::Int), size), depth))
            }
            6 => {
                let [condition, yes, no] =
                    [&Ty::Vector(Number::Bool, size), &ty, &ty].map(|ty| self.expression(ty, depth));
                format!("CHOOSE({condition}, {yes}, {no})")
            }
            7 | 8 if ty == Ty::UINT => self.word(depth),
            _ => self.infix(&ty, &["+", "-", "*", "&", "|", "^", "+"], depth),
        }
    }

    /// A word of either buffer.
    pub(super) fn word(&mut self, depth: usize) -> String {
        let index =
            if self.rng.one_in(2) { format!("{}u", self.rng.below(4)) } else { self.expression(&Ty::UINT, depth) };
        format!("WORD({}, {index} & 15u)", self.expression(&Ty::Handle, depth))
    }

    /// Whole numbers of at most `bound`.
    fn float(&mut self, size: usize, depth: usize, bound: u32) -> String {
        let (ty, inner, factor) = (Ty::Vector(Number::Float, size), depth.saturating_sub(1), (bound / 4).isqrt());
        match if depth == 0 { 0 } else { self.rng.below(12) } {
            3 | 4 => {
                let [left, right] = [(); 2].map(|()| self.float(size, inner, bound / 2));
                format!("({left} {} {right})", self.rng.pick(&["+", "-"]))
            }
            5 | 6 => {
                let other = *self.rng.pick(&[1, size]);
                format!("({} * {})", self.float(size, inner, factor), self.float(other, inner, factor))
            }
            7 => format!("({}({}))", *self.rng.pick(&["-", "-", "abs", "floor"]), self.float(size, inner, bound)),
            8 => {
                let [left, right] = [(); 2].map(|()| self.float(size, inner, bound));
                format!("{}({left}, {right})", self.rng.pick(&["min", "max"]))
            }
            9 if size == 1 => {
                let size = self.rng.range(2..=4);
                format!("dot({}, {})", self.float(size, inner, factor), self.float(size, inner, factor))
            }
            9 if size < 4 => {
                let matrix = self.expression(&Ty::Matrix(size), inner);
                format!("TRANSFORM({matrix}, {})", self.float(size, inner, bound / 4 / STORED_FLOAT))
            }
            10 => {
                format!("{}({} & {})", ty.name(), self.expression(&Ty::Vector(Number::Int, size), inner), bound.min(63))
            }
            2 if size == 1 => self.literal(Number::Float, bound),
            _ if bound >= STORED_FLOAT => self.operand(&ty, depth),
            _ => format!("clamp({}, -{bound}.0, {bound}.0)", self.operand(&ty, depth)),
        }
    }
}
