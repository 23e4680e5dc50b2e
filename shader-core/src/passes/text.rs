//! A function of the IR as text, for tests and for people who debug a pass.

use crate::ir::{Function, Inst, InstFlags, Kind, Module, Operand, SourceVariableId};
use crate::symbol::Names;
use crate::tree::Spelling;
use crate::types::TypeId;

const FLAGS: [(InstFlags, &str); 5] = [
    (InstFlags::RELAXED, "relaxed"),
    (InstFlags::PRECISE, "precise"),
    (InstFlags::NON_UNIFORM, "nonuniform"),
    (InstFlags::VOLATILE, "volatile"),
    (InstFlags::RESTRICT, "restrict"),
];

/// Results are numbered in their order. The instruction at `marked` gets an arrow.
pub(super) fn function(names: &Names, module: &Module, function: &Function, marked: Option<usize>) -> String {
    let spelling = Spelling { types: &module.types, constants: &module.constants, names };
    let mut numbers = vec![None; function.insts.len()];
    let results = function.body.iter().filter(|&&id| function.insts[id].ty != TypeId::VOID);
    results.enumerate().for_each(|(number, id)| numbers[id.index()] = Some(number));
    let mut text = format!("fn {}: {}\n", names.text(function.name), spelling.ty(function.result));
    let printer = Printer { spelling, module, function, numbers };
    let mut depth = 1_usize;
    for (position, &id) in function.body.iter().enumerate() {
        let inst = &function.insts[id];
        depth =
            depth.saturating_sub(matches!(inst.kind, Kind::Else | Kind::Continuing | Kind::Case(_) | Kind::End).into());
        let result =
            printer.numbers[id.index()].map(|number| format!("%{number}: {} = ", printer.spelling.ty(inst.ty)));
        let arrow = if marked == Some(position) { "    <-----" } else { "" };
        text += &format!("{}{}{}{arrow}\n", "  ".repeat(depth), result.unwrap_or_default(), printer.instruction(inst));
        let opens = matches!(inst.kind, Kind::If(_) | Kind::Else | Kind::Loop(_) | Kind::Continuing);
        depth += usize::from(opens || matches!(inst.kind, Kind::Switch(_) | Kind::Case(_)));
    }
    text
}

struct Printer<'a> {
    spelling: Spelling<'a>,
    module: &'a Module,
    function: &'a Function,
    /// By instruction.
    numbers: Vec<Option<usize>>,
}

impl Printer<'_> {
    fn instruction(&self, inst: &Inst) -> String {
        let mut words = vec![self.kind(inst.kind)];
        words.extend(self.function.operands[inst.operands].iter().map(|&operand| self.operand(operand)));
        words.extend(FLAGS.iter().filter(|flag| inst.flags.has(flag.0)).map(|flag| format!("[{}]", flag.1)));
        words.join(" ")
    }

    fn kind(&self, kind: Kind) -> String {
        let (names, function) = (self.spelling.names, self.function);
        let variable = |id: SourceVariableId| names.text(self.module.source_variables[id].name);
        match kind {
            Kind::Op(op) | Kind::Stop(op) => format!("{op:?}"),
            Kind::Math(op) => format!("{op:?}"),
            Kind::Foreign { set, opcode } => format!("Foreign {:?} {opcode}", names.text(set)),
            Kind::Call(callee) => format!("Call {}", names.text(self.module.functions[callee].name)),
            Kind::Variable(Some(id)) => format!("Variable `{}`", variable(id)),
            Kind::Parameter(Some(id)) => format!("Parameter `{}`", variable(id)),
            Kind::DebugValue(id) => format!("DebugValue `{}`", variable(id)),
            Kind::Case(labels) if labels.is_empty() => "Default".to_owned(),
            Kind::Case(labels) => format!("Case {:?}", &function.case_labels[labels]),
            Kind::Loop(hints) => {
                let hints = function.loop_hints[hints].iter().flat_map(|hint| hint.control.iter_names());
                hints.fold("Loop".to_owned(), |text, (name, _)| format!("{text} [{}]", name.to_lowercase()))
            }
            _ => format!("{kind:?}").chars().take_while(char::is_ascii_alphabetic).collect(),
        }
    }

    fn operand(&self, operand: Operand) -> String {
        let names = self.spelling.names;
        match operand {
            Operand::Value(id) => match self.numbers.get(id.index()) {
                Some(Some(number)) => format!("%{number}"),
                _ => "%gone".to_owned(),
            },
            Operand::Constant(constant) => self.spelling.constant(constant),
            Operand::Global(global) => match names.text(self.module.globals[global].name) {
                "" => format!("@{}", self.spelling.ty(self.module.globals[global].ty)),
                name => format!("@{name}"),
            },
            Operand::Undefined(_) => "undefined".to_owned(),
            Operand::Literal(word) => format!("#{word}"),
            Operand::Type(ty) => self.spelling.ty(ty),
            Operand::String(text) => format!("{:?}", names.text(text)),
        }
    }
}
