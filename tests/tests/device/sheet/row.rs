//! A computation, and the values that it is tried on.

use shader_tests::Rng;

use super::number::{Number, Scalar, Type};
use super::operand::Operand;

/// The components of each operand of one invocation.
pub type Arguments = Vec<Vec<Number>>;

/// The result for one invocation, given the arguments of all. It is `None` where the language defines none.
pub type Reference = Box<dyn Fn(usize, &[Arguments]) -> Option<Vec<Number>>>;

pub struct Row {
    pub result: Type,
    /// Statements that compute `r` from `a`, `b`, ….
    pub statements: String,
    pub operands: Vec<Operand>,
    pub reference: Reference,
    pub is_exact: bool,
}

/// A row with arguments, and the results that they must give.
pub struct Trial<'a> {
    pub row: &'a Row,
    /// For each operand, whether the shader has it as a literal rather than in a buffer.
    pub literals: Vec<bool>,
    /// For each invocation.
    pub arguments: Vec<Arguments>,
    pub expected: Vec<Vec<Number>>,
}

impl Row {
    /// One for the device to compute, one for the compiler to fold, and one for the optimiser to simplify.
    pub fn trials(&self, rng: &mut Rng, invocations: usize) -> Vec<Trial<'_>> {
        let count = self.operands.len();
        let chosen = rng.below(count.max(1));
        let mut forms = vec![vec![false; count], vec![true; count], (0..count).map(|at| at == chosen).collect()];
        for form in &mut forms {
            form.iter_mut().zip(&self.operands).for_each(|(literal, operand)| *literal &= operand.can_be_literal());
        }
        forms.sort();
        forms.dedup();
        let trial = |literals: Vec<bool>| {
            let found = (0..1000).find_map(|_| self.try_trial(rng, invocations, &literals));
            found.unwrap_or_else(|| panic!("found no arguments for which `{}` is defined", self.statements))
        };
        forms.into_iter().map(trial).collect()
    }

    fn try_trial(&self, rng: &mut Rng, invocations: usize, literals: &[bool]) -> Option<Trial<'_>> {
        let is_mixed = literals.contains(&false);
        let shared = self.operands.iter().map(|it| if is_mixed { it.draw_simple(rng) } else { it.draw(rng, 0) });
        let shared: Arguments = shared.collect();
        let mut draw = |invocation| -> Arguments {
            let argument =
                |at: usize| if literals[at] { shared[at].clone() } else { self.operands[at].draw(rng, invocation) };
            (0..literals.len()).map(argument).collect()
        };
        let mut arguments: Vec<_> = (0..invocations).map(&mut draw).collect();
        for invocation in 0..invocations {
            let mut attempts = 0..if is_mixed { 500 } else { 0 };
            while (self.reference)(invocation, &arguments).is_none() {
                attempts.next()?;
                arguments[invocation] = draw(invocation);
            }
        }
        let expected = (0..invocations).map(|invocation| {
            let numbers = (self.reference)(invocation, &arguments)?;
            assert_eq!(numbers.len(), self.result.components(), "the components of `{}`", self.statements);
            Some(numbers.into_iter().map(|number| self.result.scalar.convert(number)).collect())
        });
        Some(Trial { row: self, literals: literals.to_vec(), expected: expected.collect::<Option<_>>()?, arguments })
    }

    pub fn accepts(&self, found: Number, expected: Number) -> bool {
        let tolerance = match self.result.scalar {
            _ if self.is_exact => return found == expected,
            Scalar::Float(16) => 2e-2,
            Scalar::Float(32) => 2e-4,
            _ => 1e-10,
        };
        (found.float() - expected.float()).abs() <= tolerance * (1.0 + expected.float().abs())
    }
}
