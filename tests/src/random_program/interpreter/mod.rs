//! Runs the SPIR-V of a random program. A driver takes a hundred times as long to compile it, and cannot tell when a
//! result depends on an undefined value.

mod arithmetic;
mod value;

use std::collections::HashMap;

use rspirv::spirv::{BuiltIn, Decoration, Op, StorageClass};

use super::{BUFFER_WORDS, GROUPS};
use value::Value;

/// Far more than any program takes.
const MAX_STEPS: usize = 50_000_000;

/// Runs every workgroup of a valid module on the words of the two buffers, and gives what those hold afterwards.
///
/// Panics on an instruction that random programs do not lead to, and on undefined behaviour.
pub fn interpret(words: &[u32], input: &[u32], specialized: u32) -> Vec<u32> {
    let mut machine = Machine::load(words, specialized);
    let buffers = machine.decorated[&(Decoration::Binding as u32, 0)];
    let group_id = machine.decorated[&(Decoration::BuiltIn as u32, BuiltIn::WorkgroupId as u32)];
    let block = |words: &[u32]| Value::List(vec![Value::List(words.iter().copied().map(Value::Word).collect())]);
    machine.memory[buffers] = Value::List(input.chunks(BUFFER_WORDS).map(block).collect());
    for group in 0..GROUPS as u32 {
        for (variable, initial) in machine.private.clone() {
            machine.memory[variable] = initial;
        }
        machine.memory[group_id] = Value::List([group, 0, 0].map(Value::Word).to_vec());
        machine.call(machine.entry_point, Vec::new());
    }
    let blocks = machine.memory[buffers].parts().iter();
    blocks.flat_map(|block| block.parts()[0].parts()).map(Value::word).collect()
}

#[derive(Default)]
struct Machine<'a> {
    code: Vec<(Op, &'a [u32])>,
    /// By id: the position of a label or function in `code`, a result or the undefined value of a type, and what a
    /// variable holds. Without recursion each needs only one slot.
    positions: Vec<usize>,
    values: Vec<Value>,
    memory: Vec<Value>,
    /// The variables that each workgroup has for itself, with their first values.
    private: Vec<(usize, Value)>,
    /// The id that has a decoration with an operand.
    decorated: HashMap<(u32, u32), usize>,
    entry_point: u32,
    steps: usize,
}

impl<'a> Machine<'a> {
    fn load(words: &'a [u32], specialized: u32) -> Self {
        let (bound, mut rest) = (words[3] as usize, &words[5..]);
        let values = vec![Value::Undefined; bound];
        let mut machine = Self { positions: vec![0; bound], memory: values.clone(), values, ..Self::default() };
        while let Some(&first) = rest.first() {
            let (op, operands) = (Op::from_u32(first & 0xffff).expect("an opcode"), &rest[1..first as usize >> 16]);
            machine.declare(op, operands, specialized);
            machine.code.push((op, operands));
            rest = &rest[1 + operands.len()..];
        }
        machine
    }

    fn declare(&mut self, op: Op, operands: &[u32], specialized: u32) {
        let list = |ids: &[u32]| Value::List(ids.iter().map(|&id| self.value(id).clone()).collect());
        let repeated = |part: u32, count: usize| Value::List(vec![self.value(part).clone(); count]);
        let (id, value) = match (op, operands) {
            (Op::EntryPoint, &[_, function, ..]) => return self.entry_point = function,
            (Op::Decorate, &[id, decoration, operand]) => {
                self.decorated.insert((decoration, operand), id as usize);
                return;
            }
            (Op::Label, &[id]) | (Op::Function, &[_, id, ..]) => return self.positions[id as usize] = self.code.len(),
            (Op::TypeVector | Op::TypeMatrix, &[id, part, count]) => (id, repeated(part, count as usize)),
            (Op::TypeArray, &[id, part, count]) => (id, repeated(part, self.value(count).word() as usize)),
            (Op::TypeRuntimeArray, &[id, part]) => (id, repeated(part, GROUPS)),
            (Op::TypeStruct, &[id, ref members @ ..]) => (id, list(members)),
            (Op::TypePointer, &[id, _, ty]) | (Op::Undef, &[ty, id]) => (id, self.value(ty).clone()),
            (Op::Constant, &[_, id, word]) => (id, Value::Word(word)),
            (Op::SpecConstant, &[_, id, _]) => (id, Value::Word(specialized)),
            (Op::ConstantTrue | Op::ConstantFalse, &[_, id]) => (id, Value::Word((op == Op::ConstantTrue).into())),
            (Op::ConstantNull, &[ty, id]) => (id, self.value(ty).zeroed()),
            (Op::ConstantComposite | Op::SpecConstantComposite, &[_, id, ref parts @ ..]) => (id, list(parts)),
            (Op::Variable, &[ty, id, storage, ref initializer @ ..]) => {
                self.memory[id as usize] = self.value(*initializer.first().unwrap_or(&ty)).clone();
                if storage == StorageClass::Private as u32 || storage == StorageClass::Workgroup as u32 {
                    self.private.push((id as usize, self.memory[id as usize].clone()));
                }
                (id, Value::Pointer(id as usize, Vec::new()))
            }
            _ => return,
        };
        self.values[id as usize] = value;
    }

    fn value(&self, id: u32) -> &Value {
        &self.values[id as usize]
    }

    fn target(&mut self, pointer: u32) -> &mut Value {
        let Value::Pointer(variable, path) = &self.values[pointer as usize] else { panic!("%{pointer} is no pointer") };
        self.memory[*variable].part_mut(path)
    }

    fn call(&mut self, function: u32, arguments: Vec<Value>) -> Value {
        let mut position = self.positions[function as usize] + 1;
        for argument in arguments {
            self.values[self.code[position].1[1] as usize] = argument;
            position += 1;
        }
        let mut block = 0;
        loop {
            let (op, operands) = self.code[position];
            (position, self.steps) = (position + 1, self.steps + 1);
            assert!(self.steps < MAX_STEPS, "it does not end");
            let next = match (op, operands) {
                (Op::Label, &[label]) => {
                    self.enter(position, std::mem::replace(&mut block, label));
                    continue;
                }
                (Op::Return, _) => return Value::Undefined,
                (Op::ReturnValue, &[value]) => return self.value(value).clone(),
                (Op::Branch, &[label]) => label,
                (Op::BranchConditional, &[condition, yes, no, ..]) => [no, yes][self.value(condition).word() as usize],
                (Op::Switch, &[selector, default, ref cases @ ..]) => {
                    cases.chunks(2).find(|case| case[0] == self.value(selector).word()).map_or(default, |case| case[1])
                }
                _ => {
                    self.execute(op, operands);
                    continue;
                }
            };
            position = self.positions[next as usize];
        }
    }

    /// Gives the phis at `position` their values, all at once.
    fn enter(&mut self, position: usize, from: u32) {
        let head = self.code[position..].iter().take_while(|(op, _)| matches!(op, Op::Phi | Op::Line | Op::NoLine));
        let chosen =
            |edges: &[u32]| self.value(edges.chunks(2).find(|edge| edge[1] == from).expect("an edge")[0]).clone();
        let phis: Vec<_> = head.filter(|(op, _)| *op == Op::Phi).map(|(_, phi)| (phi[1], chosen(&phi[2..]))).collect();
        for (id, value) in phis {
            self.values[id as usize] = value;
        }
    }

    fn execute(&mut self, op: Op, operands: &[u32]) {
        let result = match (op, operands) {
            (Op::Phi | Op::Undef | Op::SelectionMerge | Op::LoopMerge | Op::Line | Op::NoLine, _) => return,
            (Op::ExtInst, &[_, _, set, ..]) if !self.is_math(set) => return,
            (Op::Variable, &[ty, id, _, ref initializer @ ..]) => {
                return self.memory[id as usize] = self.value(*initializer.first().unwrap_or(&ty)).clone();
            }
            (Op::Store, &[pointer, value, ..]) => return *self.target(pointer) = self.value(value).clone(),
            (Op::Load, &[_, _, pointer, ..]) => self.target(pointer).clone(),
            (Op::AtomicIAdd, &[_, _, pointer, _, _, value]) => {
                let sum = self.target(pointer).word().wrapping_add(self.value(value).word());
                std::mem::replace(self.target(pointer), Value::Word(sum))
            }
            (Op::FunctionCall, &[_, _, function, ref arguments @ ..]) => {
                self.call(function, arguments.iter().map(|&id| self.value(id).clone()).collect())
            }
            (_, &[ty, _, ref rest @ ..]) => self.compute(op, ty, rest),
            _ => panic!("it reaches {op:?}"),
        };
        self.values[operands[1] as usize] = result;
    }

    fn is_math(&self, set: u32) -> bool {
        let mut imports = self.code.iter().filter(|(op, _)| *op == Op::ExtInstImport);
        imports.find(|(_, import)| import[0] == set).is_some_and(|(_, import)| import[1].to_le_bytes() == *b"GLSL")
    }

    fn compute(&self, op: Op, ty: u32, operands: &[u32]) -> Value {
        let values = |ids: &[u32]| ids.iter().map(|&id| self.value(id)).collect::<Vec<_>>();
        let inserted = |whole: u32, path: &[u32], part: u32| {
            let mut whole = self.value(whole).clone();
            *whole.part_mut(path) = self.value(part).clone();
            whole
        };
        match (op, operands) {
            (Op::AccessChain, &[base, ref indices @ ..]) => {
                let Value::Pointer(variable, path) = self.value(base) else { panic!("%{base} is no pointer") };
                Value::Pointer(
                    *variable,
                    path.iter().copied().chain(values(indices).into_iter().map(Value::word)).collect(),
                )
            }
            (Op::CopyObject | Op::CopyLogical | Op::Bitcast, &[value]) => self.value(value).clone(),
            (Op::CompositeExtract, &[whole, ref path @ ..]) => self.value(whole).part(path).clone(),
            (Op::VectorExtractDynamic, &[whole, index]) => self.value(whole).part(&[self.value(index).word()]).clone(),
            (Op::CompositeInsert, &[part, whole, ref path @ ..]) => inserted(whole, path, part),
            (Op::VectorInsertDynamic, &[whole, part, index]) => inserted(whole, &[self.value(index).word()], part),
            (Op::CompositeConstruct, _) if self.value(ty).parts().len() == operands.len() => {
                Value::List(values(operands).into_iter().cloned().collect())
            }
            (Op::CompositeConstruct, _) => {
                Value::List(values(operands).into_iter().flat_map(Value::parts).cloned().collect())
            }
            (Op::VectorShuffle, &[one, other, ref lanes @ ..]) => {
                let both = [self.value(one).parts(), self.value(other).parts()].concat();
                Value::List(lanes.iter().map(|&lane| both.get(lane as usize).cloned().unwrap_or_default()).collect())
            }
            (Op::ExtInst, &[_, number, ref rest @ ..]) => arithmetic::math(number, &values(rest)),
            _ => arithmetic::core(op, &values(operands)),
        }
    }
}
