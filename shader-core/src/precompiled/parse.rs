//! From bytes to instructions.

use rspirv::binary::{Consumer, ParseAction, parse_words};
use rspirv::dr::{Instruction, ModuleHeader, Operand};
use spirv::{FPEncoding, MAGIC_NUMBER, Op};

use super::Fault;

const HEADER_WORDS: usize = 5;

pub(super) fn words(bytes: &[u8]) -> Result<Vec<u32>, Fault> {
    let (chunks, rest) = bytes.as_chunks::<4>();
    let from_bytes = match chunks.first() {
        Some(&first) if u32::from_le_bytes(first) == MAGIC_NUMBER => u32::from_le_bytes,
        Some(&first) if u32::from_be_bytes(first) == MAGIC_NUMBER => u32::from_be_bytes,
        _ => return Err("it does not start with SPIR-V's magic number".into()),
    };
    if !rest.is_empty() || chunks.len() < HEADER_WORDS {
        return Err("it is cut short".into());
    }
    Ok(chunks.iter().map(|&chunk| from_bytes(chunk)).collect())
}

/// The instructions, without those that are newer than the grammar. An `OpSpecConstantOp` has its words as
/// `LiteralBit32` operands.
///
/// rspirv panics on a string that runs past the end and on some `OpSpecConstantOp`s, and misreads others of those,
/// so it is shown neither. Nor is it shown 8-bit float types, whose constants it would refuse.
pub(super) fn instructions(words: &[u32]) -> Result<Vec<Instruction>, Fault> {
    let (header, mut rest) = words.split_at(HEADER_WORDS);
    let (mut known, mut hidden, mut count) = (header.to_vec(), Vec::new(), 0);
    while let Some(&first) = rest.first() {
        let Some((instruction, tail)) = rest.split_at_checked(first as usize >> 16).filter(|_| first >> 16 != 0) else {
            return Err(format!("the instruction at byte {} is cut short", (words.len() - rest.len()) * 4));
        };
        rest = tail;
        match (Op::from_u32(first & 0xffff), instruction) {
            (Some(Op::SpecConstantOp), &[_, ty, id, ref operands @ ..]) => {
                let operands = operands.iter().map(|&word| Operand::LiteralBit32(word)).collect();
                hidden.push((count, Instruction::new(Op::SpecConstantOp, Some(ty), Some(id), operands)));
                known.push(1 << 16 | Op::Nop as u32);
            }
            (Some(Op::TypeFloat), &[_, id, 8, encoding]) => {
                let encoding = FPEncoding::from_u32(encoding).ok_or("it has a float type of an unknown encoding")?;
                let operands = vec![Operand::LiteralBit32(8), Operand::FPEncoding(encoding)];
                hidden.push((count, Instruction::new(Op::TypeFloat, None, Some(id), operands)));
                known.push(1 << 16 | Op::Nop as u32);
            }
            // Source text need not be UTF-8, and says nothing about the interface.
            (None | Some(Op::SpecConstantOp | Op::String | Op::SourceContinued), _) => continue,
            (Some(Op::Source), &[_, language, version, ..]) => {
                known.extend([3 << 16 | Op::Source as u32, language, version])
            }
            _ => known.extend_from_slice(instruction),
        }
        count += 1;
    }
    // rspirv reads little-endian words whatever the machine.
    let known: Vec<u32> = known.into_iter().map(u32::to_le).collect();
    let mut collected = Collected(Vec::with_capacity(count));
    parse_words(&known, &mut collected).map_err(|error| format!("it is not well-formed SPIR-V ({error})"))?;
    for (position, instruction) in hidden {
        collected.0[position] = instruction;
    }
    Ok(collected.0)
}

struct Collected(Vec<Instruction>);

impl Consumer for Collected {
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
        self.0.push(instruction);
        ParseAction::Continue
    }
}
