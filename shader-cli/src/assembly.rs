//! A module as the text that spirv-as reads.
//!
//! rspirv names the operands of one instruction at a time. Its own listing of a module refuses newer instructions and
//! misprints strings and most floats, so whatever depends on a type or needs escapes is written here.

use std::collections::HashMap;

use rspirv::binary::{Consumer, Disassemble, ParseAction, parse_words};
use rspirv::dr::{Instruction, ModuleHeader, Operand};
use rspirv::grammar::{GLSL_STD_450_INSTRUCTION_TABLE, INSTRUCTION_TABLE};
use rspirv::spirv::{FPEncoding, MAGIC_NUMBER, Op};
use shader_core::reflect::Scalar;

use crate::float::Float;

pub(crate) fn disassemble(words: &[u32]) -> Result<String, String> {
    let cut_short = || "cannot disassemble: the module is cut short".to_owned();
    let (&[_, version, generator, bound, schema], mut rest) = words.split_first_chunk().ok_or_else(cut_short)?;
    let (major, minor) = (version >> 16, version >> 8 & 0xff);
    let mut text = format!(
        "; SPIR-V\n; Version: {major}.{minor}\n; Generator: {generator:#x}\n; Bound: {bound}\n; Schema: {schema}"
    );
    let mut listing = Listing::default();
    while let Some(&first) = rest.first() {
        let parts = rest.split_at_checked(first as usize >> 16).filter(|(instruction, _)| !instruction.is_empty());
        let (instruction, tail) = parts.ok_or_else(cut_short)?;
        text.push('\n');
        text += &listing.line(instruction).unwrap_or_else(|| unknown(instruction));
        rest = tail;
    }
    Ok(text)
}

/// What the instructions so far say about those that follow.
#[derive(Default)]
struct Listing {
    /// The scalar types, and the values that have one.
    scalars: HashMap<u32, Scalar>,
    glsl_set: Option<u32>,
}

impl Listing {
    /// `None` for what the grammar does not describe, which inline SPIR-V may spell out.
    fn line(&mut self, words: &[u32]) -> Option<String> {
        let op = Op::from_u32(words[0] & 0xffff)?;
        let (result, ty, operands) = match (op, &words[1..]) {
            (Op::Constant | Op::SpecConstant, &[ty, id, ref value @ ..]) => {
                (Some(id), Some(ty), vec![number(*self.scalars.get(&ty)?, value)?])
            }
            (Op::SpecConstantOp, &[ty, id, opcode, ref operands @ ..]) => {
                let inner = Op::from_u32(opcode).filter(|&inner| inner != op)?;
                let parsed = parse(&[&[(words.len() as u32 - 1) << 16 | opcode, ty, id], operands].concat())?;
                let name = INSTRUCTION_TABLE.get(inner).opname.to_owned();
                (Some(id), Some(ty), [name].into_iter().chain(parsed.operands.iter().map(operand)).collect())
            }
            (Op::ExtInst, &[ty, id, set, opcode, ref operands @ ..]) => {
                let known = GLSL_STD_450_INSTRUCTION_TABLE.lookup_opcode(opcode).filter(|_| self.glsl_set == Some(set));
                let name = known.map_or_else(|| format!("!{opcode}"), |known| known.opname.to_owned());
                (
                    Some(id),
                    Some(ty),
                    [id_name(set), name].into_iter().chain(operands.iter().copied().map(id_name)).collect(),
                )
            }
            (Op::Switch, &[selector, default, ref cases @ ..]) => (None, None, self.switch(selector, default, cases)?),
            (Op::Constant | Op::SpecConstant | Op::SpecConstantOp | Op::ExtInst | Op::Switch, _) => return None,
            _ => {
                let parsed = parse(words)?;
                self.note_declaration(&parsed);
                (parsed.result_id, parsed.result_type, parsed.operands.iter().map(operand).collect())
            }
        };
        if let (Some(id), Some(&scalar)) = (result, ty.and_then(|ty| self.scalars.get(&ty))) {
            self.scalars.insert(id, scalar);
        }
        let assignment = result.map(|id| format!("%{id} = ")).unwrap_or_default();
        let operands: String =
            ty.map(id_name).into_iter().chain(operands).map(|operand| format!(" {operand}")).collect();
        Some(format!("{assignment:>8}Op{}{operands}", INSTRUCTION_TABLE.get(op).opname))
    }

    fn switch(&self, selector: u32, default: u32, cases: &[u32]) -> Option<Vec<String>> {
        let scalar = *self.scalars.get(&selector)?;
        let mut operands = vec![id_name(selector), id_name(default)];
        for case in cases.chunks(scalar.size().div_ceil(4) as usize + 1) {
            let (&label, value) = case.split_last()?;
            operands.extend([number(scalar, value)?, id_name(label)]);
        }
        Some(operands)
    }

    fn note_declaration(&mut self, instruction: &Instruction) {
        use Operand::{FPEncoding as Encoding, LiteralBit32 as Word};
        let scalar = match (instruction.class.opcode, &instruction.operands[..]) {
            (Op::ExtInstImport, [Operand::LiteralString(name)]) if name == "GLSL.std.450" => {
                self.glsl_set = instruction.result_id;
                return;
            }
            // A narrower integer is extended to a whole word.
            (Op::TypeInt, [Word(..=32), Word(0)]) => Scalar::U32,
            (Op::TypeInt, [Word(..=32), _]) => Scalar::I32,
            (Op::TypeInt, [Word(64), Word(0)]) => Scalar::U64,
            (Op::TypeInt, [Word(64), _]) => Scalar::I64,
            (Op::TypeFloat, [Word(16)]) => Scalar::F16,
            (Op::TypeFloat, [Word(32)]) => Scalar::F32,
            (Op::TypeFloat, [Word(64)]) => Scalar::F64,
            (Op::TypeFloat, [_, Encoding(FPEncoding::BFloat16KHR)]) => Scalar::BF16,
            (Op::TypeFloat, [_, Encoding(FPEncoding::Float8E4M3EXT)]) => Scalar::F8E4M3,
            (Op::TypeFloat, [_, Encoding(FPEncoding::Float8E5M2EXT)]) => Scalar::F8E5M2,
            _ => return,
        };
        self.scalars.extend(instruction.result_id.map(|id| (id, scalar)));
    }
}

fn id_name(id: u32) -> String {
    format!("%{id}")
}

fn number(scalar: Scalar, words: &[u32]) -> Option<String> {
    let bits = match (scalar.size(), words) {
        (..=4, &[word]) => u64::from(word),
        (8, &[low, high]) => u64::from(high) << 32 | u64::from(low),
        _ => return None,
    };
    Some(match scalar {
        Scalar::I32 => (bits as i32).to_string(),
        Scalar::I64 => (bits as i64).to_string(),
        _ => Float::new(scalar, bits).map_or_else(|| bits.to_string(), Float::assembly),
    })
}

fn operand(operand: &Operand) -> String {
    match operand {
        Operand::LiteralString(text) => format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"")),
        Operand::RayFlags(flags) => flags.disassemble(),
        Operand::FragmentShadingRate(flags) => flags.disassemble(),
        Operand::RawAccessChainOperands(flags) => flags.disassemble(),
        Operand::CooperativeMatrixOperands(flags) => flags.disassemble(),
        Operand::CooperativeMatrixReduce(flags) => flags.disassemble(),
        Operand::TensorAddressingOperands(flags) => flags.disassemble(),
        Operand::MatrixMultiplyAccumulateOperands(flags) => flags.disassemble(),
        Operand::TensorOperands(flags) => flags.disassemble(),
        _ => operand.disassemble(),
    }
}

fn unknown(words: &[u32]) -> String {
    let operands: String = words[1..].iter().map(|word| format!(" !{word}")).collect();
    format!("{:8}OpUnknown({}, {}){operands}", "", words[0] & 0xffff, words.len())
}

fn parse(instruction: &[u32]) -> Option<Instruction> {
    // rspirv reads little-endian words whatever the machine.
    let module: Vec<u32> = [MAGIC_NUMBER, 0, 0, 0, 0].iter().chain(instruction).map(|word| word.to_le()).collect();
    let mut last = Last(None);
    parse_words(&module, &mut last).ok().and(last.0)
}

struct Last(Option<Instruction>);

impl Consumer for Last {
    fn initialize(&mut self) -> ParseAction {
        ParseAction::Continue
    }

    fn finalize(&mut self) -> ParseAction {
        ParseAction::Continue
    }

    fn consume_header(&mut self, _: ModuleHeader) -> ParseAction {
        ParseAction::Continue
    }

    fn consume_instruction(&mut self, instruction: Instruction) -> ParseAction {
        self.0 = Some(instruction);
        ParseAction::Continue
    }
}
