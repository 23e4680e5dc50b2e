//! The values that an operand may take.

use shader_tests::Rng;

use super::number::{Number, Scalar, Type};

#[derive(Clone, Copy)]
pub struct Operand {
    pub ty: Type,
    domain: Domain,
}

#[derive(Clone, Copy)]
enum Domain {
    Bits,
    Steps(i128, i128),
    Between(f64, f64),
    Invocation,
}

/// The number of the invocation.
pub const INVOCATION: Operand = Operand { ty: Type::of(Scalar::Signed(32)), domain: Domain::Invocation };

impl Type {
    /// Any integer, often one at an edge; or a float so short that a few sums and products of such are exact.
    pub fn any(self) -> Operand {
        if self.is_float() { self.within(-4, 4) } else { Operand { ty: self, domain: Domain::Bits } }
    }

    /// Integers, or multiples of a quarter, between two bounds that are included.
    pub fn within(self, low: i128, high: i128) -> Operand {
        let (least, greatest) = self.scalar.limits();
        Operand { ty: self, domain: Domain::Steps(low.max(least), high.min(greatest)) }
    }

    /// Floats with all their digits.
    pub fn between(self, low: f64, high: f64) -> Operand {
        Operand { ty: self, domain: Domain::Between(low, high) }
    }
}

impl Operand {
    /// Whether all invocations may be given the same value.
    pub fn can_be_literal(self) -> bool {
        !matches!(self.domain, Domain::Invocation)
    }

    pub fn draw(self, rng: &mut Rng, invocation: usize) -> Vec<Number> {
        (0..self.ty.components()).map(|_| self.ty.scalar.convert(self.draw_component(rng, invocation))).collect()
    }

    /// A value that invites an optimiser to simplify, if the domain has one.
    pub fn draw_simple(self, rng: &mut Rng) -> Vec<Number> {
        let value = *rng.pick(&[0, 1, 1, -1, 2, 4]);
        let fits = match self.domain {
            Domain::Steps(low, high) => (low..=high).contains(&value),
            Domain::Between(low, high) => (low..=high).contains(&(value as f64)),
            _ => true,
        };
        if fits { vec![self.ty.scalar.convert(Number::Int(value)); self.ty.components()] } else { self.draw(rng, 0) }
    }

    fn draw_component(self, rng: &mut Rng, invocation: usize) -> Number {
        let mut step = |low: i128, high: i128| low + i128::from(rng.bits()) % (high - low + 1);
        match self.domain {
            Domain::Steps(low, high) if self.ty.is_float() => Number::Float(step(4 * low, 4 * high) as f64 / 4.0),
            Domain::Steps(low, high) => Number::Int(step(low, high)),
            Domain::Between(low, high) => Number::Float(rng.float(low, high)),
            Domain::Invocation => Number::Int(invocation as i128),
            Domain::Bits => {
                let (least, greatest) = self.ty.scalar.limits();
                Number::Int(match step(0, 3) {
                    0 => [least, least + 1, greatest, greatest / 2, greatest / 2 + 1, 0][step(0, 5) as usize],
                    1 if self.ty.scalar != Scalar::Bool => step(-4, 4),
                    _ => step(least, greatest),
                })
            }
        }
    }
}
