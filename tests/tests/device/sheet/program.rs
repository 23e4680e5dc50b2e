//! The shader and the buffers that carry out some trials.

use std::collections::BTreeMap;
use std::fmt::Write;

use shader_core::Language;

use super::number::{Number, Scalar, Type};
use super::row::Trial;

/// What fills the places of results before the shader runs.
const UNWRITTEN: u64 = 0x5a5a_5a5a_5a5a_5a5a;

/// Each scalar type has a buffer of slots, and a slot has one value for each invocation.
pub struct Program<'a> {
    trials: &'a [Trial<'a>],
    language: Language,
    invocations: usize,
    /// The bits of the values, in the order of the bindings.
    buffers: BTreeMap<Scalar, Vec<u64>>,
    /// For each trial, where the first slot of its result starts.
    results: Vec<usize>,
    pub body: String,
}

/// Booleans cannot be in buffers.
fn stored(scalar: Scalar) -> Scalar {
    if scalar == Scalar::Bool { Scalar::Unsigned(32) } else { scalar }
}

impl<'a> Program<'a> {
    pub fn new(trials: &'a [Trial<'a>], language: Language, invocations: usize) -> Self {
        let (buffers, results, body) = Default::default();
        let mut program = Self { trials, language, invocations, buffers, results, body };
        trials.iter().for_each(|trial| program.add(trial));
        program
    }

    fn add(&mut self, trial: &Trial<'_>) {
        let (language, result) = (self.language, trial.row.result);
        let mut text = String::from("    {\n");
        for (at, (operand, name)) in trial.row.operands.iter().zip('a'..).enumerate() {
            let (ty, is_literal) = (operand.ty, trial.literals[at]);
            let component = |component: usize| match is_literal {
                true => ty.scalar.literal(trial.arguments[0][at][component], language),
                false => {
                    let values = trial.arguments.iter().map(|arguments| ty.scalar.encode(arguments[at][component]));
                    self.slot(ty.scalar, values) + if ty.scalar == Scalar::Bool { " != 0u" } else { "" }
                }
            };
            let components = Vec::from_iter((0..ty.components()).map(component)).join(", ");
            let value = if ty.components() == 1 { components } else { format!("{}({components})", ty.name(language)) };
            let qualifier = if is_literal { "const " } else { "" };
            writeln!(text, "        {qualifier}{} {name} = {value};", ty.name(language)).unwrap();
        }
        writeln!(text, "        {} r;\n        {}", result.name(language), trial.row.statements).unwrap();
        self.results.push(self.buffers.get(&stored(result.scalar)).map_or(0, Vec::len));
        for component in 0..result.components() {
            let slot = self.slot(result.scalar, std::iter::repeat_n(UNWRITTEN, self.invocations));
            let to_number = if result.scalar == Scalar::Bool { " ? 1u : 0u" } else { "" };
            writeln!(text, "        {slot} = r{}{to_number};", result.subscripts(component)).unwrap();
        }
        self.body.extend([&text, "    }\n"]);
    }

    /// Adds a slot, and gives the expression for an invocation's value in it.
    fn slot(&mut self, scalar: Scalar, values: impl Iterator<Item = u64>) -> String {
        let buffer = self.buffers.entry(stored(scalar)).or_default();
        let expression = format!("all_{}[id + {}u]", stored(scalar).name(), buffer.len());
        buffer.extend(values);
        expression
    }

    pub fn uses_16_bits(&self) -> bool {
        self.buffers.keys().any(|scalar| scalar.bits() == 16) || self.body.contains("16_t")
    }

    /// The declarations of the buffers, in set 0.
    pub fn declarations(&self) -> String {
        let declare = |(binding, scalar): (usize, &Scalar)| match (self.language, scalar.name()) {
            (Language::Glsl, name) => {
                format!("layout(binding = {binding}) buffer All_{name} {{ {name} all_{name}[]; }};\n")
            }
            (_, name) => format!("[[vk::binding({binding})]] RWStructuredBuffer<{name}> all_{name};\n"),
        };
        self.buffers.keys().enumerate().map(declare).collect()
    }

    /// What the buffers start with.
    pub fn contents(&self) -> impl Iterator<Item = Vec<u8>> {
        self.buffers.iter().map(|(scalar, values)| {
            values.iter().flat_map(|bits| bits.to_le_bytes().into_iter().take(scalar.bits() as usize / 8)).collect()
        })
    }

    /// A line for each trial that has a wrong result in `contents`.
    pub fn mistakes(&self, contents: &[Vec<u8>]) -> String {
        let mut report = String::new();
        for (trial, &start) in self.trials.iter().zip(&self.results) {
            let found = |invocation| self.read(contents, trial.row.result, start + invocation);
            let is_right = |invocation: &usize| {
                let mut pairs = found(*invocation).into_iter().zip(&trial.expected[*invocation]);
                pairs.all(|(found, &expected)| trial.row.accepts(found, expected))
            };
            let Some(invocation) = (0..self.invocations).find(|it| !is_right(it)) else { continue };
            let (ty, expected) = (trial.row.result.name(self.language), &trial.expected[invocation]);
            write!(
                report,
                "`{}` gives {ty} {:?}, not {expected:?}, in invocation {invocation}",
                trial.row.statements,
                found(invocation)
            )
            .unwrap();
            for (at, name) in (0..trial.literals.len()).zip('a'..) {
                let (ty, qualifier) = (trial.row.operands[at].ty, if trial.literals[at] { "const " } else { "" });
                write!(
                    report,
                    "; {qualifier}{} {name} = {:?}",
                    ty.name(self.language),
                    trial.arguments[invocation][at]
                )
                .unwrap();
            }
            report.push('\n');
        }
        report
    }

    fn read(&self, contents: &[Vec<u8>], ty: Type, start: usize) -> Vec<Number> {
        let bytes = &contents[self.buffers.range(..stored(ty.scalar)).count()];
        let values = bytes.chunks(ty.scalar.bits() as usize / 8).skip(start).step_by(self.invocations);
        let bits = |value: &[u8]| value.iter().rev().fold(0, |bits, &byte| bits << 8 | u64::from(byte));
        values.take(ty.components()).map(|value| ty.scalar.decode(bits(value))).collect()
    }
}
