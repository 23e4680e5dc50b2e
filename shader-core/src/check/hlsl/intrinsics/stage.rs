//! The functions that talk to the pipeline, most of which only some stages have.

use spirv::{BuiltIn, ExecutionMode, GlslStd450Op as Math, MemorySemantics, Op, Scope, StorageClass};

use super::Built;
use crate::check::hlsl::Checker;
use crate::check::hlsl::expression::Call;
use crate::check::hlsl::ty::Ty;
use crate::check::hlsl::value::{Form, Proxy, Value};
use crate::syntax::BinaryOp;
use crate::syntax::hlsl::Base;
use crate::tree::{ExprFlags, ExprId, ExprKind};
use crate::types::{ConstantKind, TypeId};
use crate::{SpirvVersion, Stage};

// The flags of `Barrier`.
pub(super) const UAV_MEMORY: u32 = 0x1;
pub(super) const GROUP_SHARED_MEMORY: u32 = 0x2;
pub(super) const GROUP_SYNC: u32 = 0x1;
pub(super) const DEVICE_SCOPE: u32 = 0x4;

#[derive(Clone, Copy)]
pub(crate) enum Memory {
    Group,
    Device,
    All,
}

#[derive(Clone, Copy)]
pub(crate) enum StageFunction {
    Barrier { memory: Memory, waits: bool },
    BarrierWithFlags,
    Clip,
    IsHelper,
    IsMapped,
    NonUniform,
    AtVertex,
    Interpolate(Math),
    SetMeshOutputs,
    DispatchMesh,
    ReadClock,
    Printf,
    DebugBreak,
}

impl Checker<'_> {
    pub(super) fn stage_function(&mut self, function: StageFunction, call: Call) -> Built {
        use StageFunction::*;
        let (ty, result) = match (function, call.arguments) {
            (Barrier { memory, waits }, []) => (Ty::VOID, self.barrier(memory, waits, call)),
            (BarrierWithFlags, &[memory, semantics]) => (Ty::VOID, self.barrier_with_flags(memory, semantics, call)),
            (Clip, &[value]) => {
                self.arithmetic(value.ty)?;
                let below = self.binary(BinaryOp::Less, value, Value::int(0, call.span));
                let any = self.reduce(Op::Any, below)?;
                let kind = ExprKind::Conditional(self.read(any), self.discard("clip"), self.nothing());
                (Ty::VOID, self.b.push(kind, TypeId::VOID, ExprFlags::EFFECT))
            }
            (IsHelper, []) if self.entry.stage != Some(Stage::Fragment) => (Ty::BOOL, self.b.bool(false)),
            (IsHelper, []) => (Ty::BOOL, self.built_in_input(BuiltIn::HelperInvocation, Ty::BOOL)),
            (IsMapped, &[status]) => {
                let status = self.convert(status, Ty::UINT);
                (Ty::BOOL, self.b.effect(Op::ImageSparseTexelsResident, TypeId::BOOL, &[status]))
            }
            (NonUniform, &[index]) => {
                let index = self.concrete(Some(index).filter(|index| self.arithmetic(index.ty).is_some())?);
                let read = self.read(index);
                (index.ty, self.b.non_uniform(read))
            }
            (AtVertex | Interpolate(_), &[input, ref rest @ ..]) => {
                return self.evaluate_input(function, input, rest, call);
            }
            (SetMeshOutputs, counts @ [_, _]) => {
                self.expect_stage_of(call, &[Stage::Mesh]);
                let counts = self.convert_all(counts, Ty::UINT);
                (Ty::VOID, self.b.effect(Op::SetMeshOutputsEXT, TypeId::VOID, &counts))
            }
            (DispatchMesh, &[x, y, z, payload]) => (Ty::VOID, self.dispatch_mesh([x, y, z], payload, call)?),
            (ReadClock, &[scope]) => {
                let scope = self.expect_integer(scope, "the scope of a clock").unwrap_or(Scope::Device as i128);
                if scope != Scope::Device as i128 && scope != Scope::Subgroup as i128 {
                    return self.refuse(call, "takes `vk::DeviceScope` or `vk::SubgroupScope`");
                }
                let scope = self.b.u32(scope as u32);
                (Ty::UINT64, self.b.effect(Op::ReadClockKHR, TypeId::U64, &[scope]))
            }
            (Printf, [format @ Value { form: Form::Text(_), .. }, values @ ..]) => {
                let mut operands = vec![self.read(*format)];
                for &value in values {
                    self.arithmetic(value.ty).filter(|shape| !shape.is_grid())?;
                    operands.push(self.read(value));
                }
                (Ty::VOID, self.non_semantic("NonSemantic.DebugPrintf", &operands))
            }
            (DebugBreak, []) => (Ty::VOID, self.non_semantic("NonSemantic.DebugBreak", &[])),
            _ => return None,
        };
        self.built(ty, result)
    }

    /// The first and only instruction of a set.
    fn non_semantic(&mut self, set: &str, operands: &[ExprId]) -> ExprId {
        let set = self.intern(set);
        self.b.foreign(set, 1, TypeId::VOID, operands)
    }

    /// What `discard` does. `what` is the word that asks for it.
    pub(crate) fn discard(&mut self, what: &str) -> ExprId {
        self.expect_stage(what, &[Stage::Fragment]);
        let demotes = self.options.spirv_version() >= SpirvVersion::V1_6;
        self.b.effect(if demotes { Op::DemoteToHelperInvocation } else { Op::Kill }, TypeId::VOID, &[])
    }

    fn barrier(&mut self, memory: Memory, waits: bool, call: Call) -> ExprId {
        const DEVICE: MemorySemantics = MemorySemantics::UNIFORM_MEMORY.union(MemorySemantics::IMAGE_MEMORY);
        let (scope, classes) = match memory {
            Memory::Group => (Scope::Workgroup, MemorySemantics::WORKGROUP_MEMORY),
            Memory::All if self.entry.stage.is_some_and(Stage::has_workgroups) => {
                (Scope::Device, DEVICE | MemorySemantics::WORKGROUP_MEMORY)
            }
            Memory::All | Memory::Device => (Scope::Device, DEVICE),
        };
        if waits || scope == Scope::Workgroup {
            self.expect_stage_of(call, &[Stage::Compute, Stage::Task, Stage::Mesh]);
        }
        let operands = [Scope::Workgroup as u32, scope as u32, (classes | MemorySemantics::ACQUIRE_RELEASE).bits()]
            .map(|word| self.b.u32(word));
        match waits {
            true => self.b.effect(Op::ControlBarrier, TypeId::VOID, &operands),
            false => self.b.effect(Op::MemoryBarrier, TypeId::VOID, &operands[1..]),
        }
    }

    /// The weakest of the older barriers that does all that the flags ask for. A resource stands for all memory like it.
    fn barrier_with_flags(&mut self, memory: Value, semantics: Value, call: Call) -> ExprId {
        let kinds = match self.object(memory.ty) {
            Some(_) => UAV_MEMORY,
            None => self.expect_integer(memory, "the memory of a barrier").unwrap_or(0) as u32,
        };
        let flags = self.expect_integer(semantics, "the semantics of a barrier").unwrap_or(0) as u32;
        let memory = match (kinds & UAV_MEMORY != 0 || flags & DEVICE_SCOPE != 0, kinds & GROUP_SHARED_MEMORY != 0) {
            (true, true) => Memory::All,
            (true, false) => Memory::Device,
            (false, _) => Memory::Group,
        };
        self.barrier(memory, flags & GROUP_SYNC != 0, call)
    }

    fn dispatch_mesh(&mut self, counts: [Value; 3], payload: Value, call: Call) -> Option<ExprId> {
        let is_task = self.expect_stage_of(call, &[Stage::Task]);
        let Some(place) = self.as_place(payload).filter(|&place| self.is_shared_memory(place)) else {
            return Some(self.wrong_expr(payload.span, "the payload of `DispatchMesh` must be `groupshared`"));
        };
        // The group's writes to the payload and to the counts must be done.
        let barrier = self.barrier(Memory::Group, true, call);
        self.b.step(barrier);
        let mut operands = self.convert_all(&counts, Ty::UINT);
        let kind = self.b.body.exprs[place].kind;
        operands.push(match kind {
            ExprKind::Global(global) if is_task && self.adopt_payload(payload.ty, global) => place,
            _ => self.copy_to_interface(payload, StorageClass::TaskPayloadWorkgroupEXT)?,
        });
        Some(self.b.effect(Op::EmitMeshTasksEXT, TypeId::VOID, &operands))
    }

    /// `GetAttributeAtVertex` and the `EvaluateAttribute` functions, which go back to the input that a value came from.
    fn evaluate_input(&mut self, function: StageFunction, input: Value, rest: &[Value], call: Call) -> Built {
        let operand = match (function, rest) {
            (StageFunction::Interpolate(Math::InterpolateAtCentroid), []) => None,
            (StageFunction::Interpolate(Math::InterpolateAtOffset), &[offset]) => {
                let (offset, pixel) =
                    (self.cast(offset, Ty::vector(Base::Int, 2)), Value::float(1.0 / 16.0, call.span));
                let offset = self.binary(BinaryOp::Multiply, offset, pixel);
                Some(self.read(offset))
            }
            (StageFunction::Interpolate(Math::InterpolateAtSample) | StageFunction::AtVertex, &[index]) => {
                Some(self.convert(index, Ty::UINT))
            }
            _ => return None,
        };
        let operand = operand.map(|operand| self.b.share(operand));
        let result = match function {
            _ if !self.expect_stage_of(call, &[Stage::Fragment]) => Some(self.undefined(input.ty)),
            StageFunction::Interpolate(op) => self.interpolate_input(input, op, operand),
            _ => self.input_at_vertex(input, operand?),
        };
        match (result, function) {
            (Some(result), _) => self.built(input.ty, result),
            (None, StageFunction::AtVertex) => {
                self.refuse(call, "needs a `nointerpolation` input of the pixel shader, or a fixed part of one")
            }
            (None, _) => {
                self.refuse(call, "needs an input of the pixel shader that holds `float`s, or a fixed part of one")
            }
        }
    }

    /// Whether the stage has derivatives, which it is then set up for. Code that is not reached may count on them.
    pub(super) fn use_derivatives(&mut self) -> bool {
        match self.entry.stage {
            None | Some(Stage::Fragment) => return true,
            Some(stage)
                if stage.has_workgroups() && self.options.hlsl.shader_model.is_none_or(|model| model >= (6, 6)) => {}
            Some(_) => return false,
        }
        let constants = &self.b.module.constants;
        let Some(ConstantKind::Composite(sizes)) = self.entry.workgroup_size.map(|size| constants[size].kind) else {
            return false;
        };
        let mode = match [0, 1, 2].map(|axis| constants.integer(constants[sizes][axis])) {
            [Some(x), Some(1), Some(1)] if x % 4 == 0 => ExecutionMode::DerivativeGroupLinearKHR,
            [Some(x), Some(y), _] if x % 2 == 0 && y % 2 == 0 => ExecutionMode::DerivativeGroupQuadsKHR,
            _ => return false,
        };
        self.entry.add_mode(mode, None);
        true
    }

    pub(super) fn lacks_derivatives(&mut self, call: Call) -> Built {
        let (name, stage) = (self.text(call.name.symbol), self.entry.stage?);
        let report = self.error(call.span, format!("`{name}` needs derivatives, which this {stage} shader lacks"));
        if stage.has_workgroups() {
            report.note("it has them from shader model 6.6, if its threads form quads: an even x and y, or one row of a multiple of 4");
        }
        Some(Value::error(call.span))
    }

    pub(super) fn stream_method(&mut self, stream: Value, vertex: Ty, name: &str, call: Call) -> Built {
        let Some(Proxy::Stream(number)) = self.as_proxy(stream) else { return None };
        let [single, numbered] = match (name, call.arguments) {
            ("Append", &[value]) => {
                let value = self.operand(value, vertex);
                if let Some(&node) = self.entry.streams.get(number as usize).filter(|_| self.entry.stage.is_some()) {
                    self.write_varyings(node, None, value);
                }
                [Op::EmitVertex, Op::EmitStreamVertex]
            }
            ("RestartStrip", []) => [Op::EndPrimitive, Op::EndStreamPrimitive],
            _ => return None,
        };
        let number = (self.entry.streams.len() > 1).then(|| self.b.u32(number));
        let result = self.b.effect(if number.is_some() { numbered } else { single }, TypeId::VOID, number.as_slice());
        self.built(Ty::VOID, result)
    }
}
