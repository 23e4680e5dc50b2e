//! The types of random programs, and the parts of their variables.

use super::Generator;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Number {
    Bool,
    Int,
    Uint,
    Float,
}

#[derive(Clone, PartialEq)]
pub(super) enum Ty {
    /// A scalar if it has one component.
    Vector(Number, usize),
    Matrix(usize),
    Array(Box<Ty>, usize),
    Struct(usize),
    /// One of the two buffers.
    Handle,
}

impl Ty {
    pub(super) const BOOL: Self = Self::Vector(Number::Bool, 1);
    pub(super) const INT: Self = Self::Vector(Number::Int, 1);
    pub(super) const UINT: Self = Self::Vector(Number::Uint, 1);

    /// For an array, the name of its elements.
    pub(super) fn name(&self) -> String {
        match *self {
            Self::Vector(number, 1) => ["bool", "int", "uint", "float"][number as usize].to_owned(),
            Self::Vector(number, size) => format!("{}vec{size}", ["b", "i", "u", ""][number as usize]),
            Self::Matrix(size) => format!("mat{size}"),
            Self::Array(ref element, _) => element.name(),
            Self::Struct(number) => format!("S{number}"),
            Self::Handle => "Handle".to_owned(),
        }
    }

    pub(super) fn declare(&self, name: &str) -> String {
        match self {
            Self::Array(element, length) => element.declare(&format!("{name}[{length}]")),
            _ => format!("{} {name}", self.name()),
        }
    }
}

impl Generator {
    pub(super) fn any_number(&mut self) -> Number {
        *self.rng.pick(&[
            Number::Bool,
            Number::Int,
            Number::Int,
            Number::Uint,
            Number::Uint,
            Number::Float,
            Number::Float,
        ])
    }

    pub(super) fn any_type(&mut self, may_hold_handles: bool) -> Ty {
        let element = self.value_type(may_hold_handles);
        match self.rng.below(12) {
            0 | 1 => Ty::Array(Box::new(element), self.rng.range(1..=4)),
            2 if !matches!(element, Ty::Struct(_) | Ty::Handle) => {
                Ty::Array(Box::new(Ty::Array(Box::new(element), 2)), 2)
            }
            _ => element,
        }
    }

    /// A type that an expression can have without a variable, which is any but an array.
    pub(super) fn value_type(&mut self, may_hold_handles: bool) -> Ty {
        match self.rng.below(12) {
            0 => Ty::Matrix(self.rng.range(2..=3)),
            1 if may_hold_handles => Ty::Handle,
            2 | 3 if !self.structs.is_empty() => {
                Ty::Struct(if may_hold_handles { self.rng.below(self.structs.len()) } else { 0 })
            }
            4..=6 => Ty::Vector(self.any_number(), self.rng.range(2..=4)),
            _ => Ty::Vector(self.any_number(), 1),
        }
    }

    /// The members, elements, columns or components of a type, each with the text that selects it.
    pub(super) fn parts(&self, ty: &Ty) -> Vec<(String, Ty)> {
        let indexed = |part: Ty, count: usize| (0..count).map(|at| (format!("[{at}]"), part.clone())).collect();
        match *ty {
            Ty::Vector(_, 1) | Ty::Handle => Vec::new(),
            Ty::Vector(number, size) => {
                "xyzw".chars().take(size).map(|it| (format!(".{it}"), Ty::Vector(number, 1))).collect()
            }
            Ty::Matrix(size) => indexed(Ty::Vector(Number::Float, size), size),
            Ty::Array(ref element, length) => indexed((**element).clone(), length),
            Ty::Struct(number) => {
                (0..).zip(&self.structs[number]).map(|(at, ty)| (format!(".m{at}"), ty.clone())).collect()
            }
        }
    }

    /// Whether a `wanted` is to be had from a `ty` by selecting parts.
    pub(super) fn contains(&self, ty: &Ty, wanted: &Ty) -> bool {
        match (ty, wanted) {
            (&Ty::Vector(number, size), &Ty::Vector(other, fewer)) => number == other && fewer <= size,
            _ => ty == wanted || self.parts(ty).iter().any(|(_, part)| self.contains(part, wanted)),
        }
    }

    /// The text that selects some `wanted` from a `ty` that contains one. No swizzle in it repeats a component.
    pub(super) fn path(&mut self, ty: &Ty, wanted: &Ty, depth: usize) -> String {
        let parts = self.parts(ty);
        match (ty, wanted) {
            (&Ty::Vector(_, size), &Ty::Vector(_, fewer))
                if size > 1 && (fewer > 1 || self.rng.one_in(2)) && (ty != wanted || self.rng.one_in(3)) =>
            {
                let mut components: Vec<char> = "xyzw".chars().take(size).collect();
                std::iter::once('.')
                    .chain((0..fewer).map(|taken| components.remove(self.rng.below(size - taken))))
                    .collect()
            }
            _ if ty == wanted => String::new(),
            _ => {
                let fitting: Vec<_> = parts.iter().filter(|(_, part)| self.contains(part, wanted)).collect();
                let (mut step, part) = (*self.rng.pick(&fitting)).clone();
                if depth > 0 && !matches!(ty, Ty::Struct(_)) && self.rng.one_in(3) {
                    step = format!("[{} % {}u]", self.expression(&Ty::UINT, depth - 1), parts.len());
                }
                step + &self.path(&part, wanted, depth)
            }
        }
    }
}
