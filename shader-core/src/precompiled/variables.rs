//! The entry points of a module, and the variables of their interface.

use rspirv::dr::Instruction;
use rspirv::dr::Operand::{self, IdRef, LiteralBit32, LiteralString};
use rustc_hash::{FxHashMap, FxHashSet};
use spirv::{ExecutionMode, ExecutionModel, Op, StorageClass};

use super::Fault;
use super::declarations::Declarations;
use super::layout::Inference;
use crate::source::Span;
use crate::symbol::{Names, Symbol};
use crate::tree::{Body, EntryPoint, Function, Global, Module};
use crate::types::{ConstId, ConstantKind, Scalar, Traits, Type, TypeId};
use crate::{Options, Stage};

struct Entry<'a> {
    stage: Stage,
    function: u32,
    name: &'a str,
    interface: &'a [Operand],
}

pub(super) fn read(
    declarations: &mut Declarations,
    instructions: &[Instruction],
    names: &mut Names,
    options: &Options,
) -> Result<(), Fault> {
    let entries = chosen_entries(instructions, options)?;
    let (used, sizes) = (reached_ids(instructions, &entries), workgroup_sizes(declarations, instructions));
    let mut owners: FxHashMap<u32, Vec<(u32, Stage)>> = FxHashMap::default();
    for (position, entry) in (0..).zip(&entries) {
        for id in entry.interface.iter().filter_map(Operand::id_ref_any).collect::<FxHashSet<u32>>() {
            owners.entry(id).or_default().push((position, entry.stage));
        }
        let size = declarations.workgroup_size.or(sizes.get(&entry.function).copied());
        add_entry_point(&mut declarations.module, names.intern(entry.name), entry.stage, size);
    }

    let mut inference = Inference::default();
    for instruction in instructions.iter().filter(|instruction| instruction.class.opcode == Op::Variable) {
        let (Some(id), Some(&Operand::StorageClass(storage))) = (instruction.result_id, instruction.operands.first())
        else {
            continue;
        };
        let said = declarations.annotations.of(id);
        let ty = instruction.result_type.and_then(|pointer| declarations.pointees.get(&pointer).copied());
        let mut global = Global::new(said.name(), Span::NONE, ty.unwrap_or(TypeId::ERROR), storage, said.qualifiers);
        global.used = used.contains(&id) || instruction.operands.len() > 1;
        let added = match storage {
            _ if said.qualifiers.built_in.is_some() => Ok(()),
            StorageClass::Input | StorageClass::Output => {
                let mut owners = owners.get(&id).into_iter().flatten();
                owners.try_for_each(|&(entry, stage)| add_varying(&mut declarations.module, global, entry, stage))
            }
            _ => add_resource(declarations, &mut inference, global),
        };
        added.map_err(|fault| match names.text(global.name) {
            "" => format!("its variable %{id} {fault}"),
            name => format!("its variable `{name}` {fault}"),
        })?;
    }
    Ok(())
}

fn stage_of(model: ExecutionModel) -> Option<Stage> {
    use ExecutionModel::*;
    Some(match model {
        Vertex => Stage::Vertex,
        TessellationControl => Stage::TessControl,
        TessellationEvaluation => Stage::TessEvaluation,
        Geometry => Stage::Geometry,
        TaskEXT | TaskNV => Stage::Task,
        MeshEXT | MeshNV => Stage::Mesh,
        Fragment => Stage::Fragment,
        GLCompute => Stage::Compute,
        RayGenerationKHR => Stage::RayGeneration,
        IntersectionKHR => Stage::Intersection,
        AnyHitKHR => Stage::AnyHit,
        ClosestHitKHR => Stage::ClosestHit,
        MissKHR => Stage::Miss,
        CallableKHR => Stage::Callable,
        Kernel => return None,
    })
}

fn chosen_entries<'a>(instructions: &'a [Instruction], options: &Options) -> Result<Vec<Entry<'a>>, Fault> {
    let all = instructions.iter().filter_map(|instruction| match instruction.operands.as_slice() {
        [Operand::ExecutionModel(model), IdRef(function), LiteralString(name), interface @ ..] => {
            Some(Entry { stage: stage_of(*model)?, function: *function, name, interface })
        }
        _ => None,
    });
    let (chosen, others): (Vec<Entry>, Vec<Entry>) = all.partition(|entry| {
        options.stage.is_none_or(|stage| stage == entry.stage)
            && options.entry.as_ref().is_none_or(|name| name == entry.name)
    });
    if !chosen.is_empty() {
        return Ok(chosen);
    } else if others.is_empty() {
        return Err("it has no entry point of a shader".into());
    }
    let stage = options.stage.map(|stage| format!("{stage} ")).unwrap_or_default();
    let name = options.entry.as_ref().map(|name| format!(" called `{name}`")).unwrap_or_default();
    let found: Vec<String> = others.iter().take(8).map(|entry| format!("`{}` ({})", entry.name, entry.stage)).collect();
    Err(format!("it has no {stage}entry point{name}, only {}", found.join(", ")))
}

/// The ids that the entry points' functions name, and the functions that those call.
fn reached_ids(instructions: &[Instruction], entries: &[Entry]) -> FxHashSet<u32> {
    let mut bodies: FxHashMap<u32, &[Instruction]> = FxHashMap::default();
    for body in instructions.chunk_by(|_, next| next.class.opcode != Op::Function) {
        bodies.extend(body[0].result_id.map(|function| (function, body)));
    }
    let mut reached = FxHashSet::default();
    let mut pending: Vec<u32> = entries.iter().map(|entry| entry.function).collect();
    while let Some(id) = pending.pop() {
        if let Some(body) = bodies.get(&id).filter(|_| !reached.contains(&id)) {
            pending.extend(body.iter().flat_map(|instruction| &instruction.operands).filter_map(Operand::id_ref_any));
        }
        reached.insert(id);
    }
    reached
}

/// By the function that the execution mode is for.
fn workgroup_sizes(declarations: &mut Declarations, instructions: &[Instruction]) -> FxHashMap<u32, ConstId> {
    let mut sizes = FxHashMap::default();
    for instruction in instructions {
        let [IdRef(function), Operand::ExecutionMode(ExecutionMode::LocalSize | ExecutionMode::LocalSizeId), x, y, z] =
            instruction.operands.as_slice()
        else {
            continue;
        };
        let axes = [x, y, z].map(|axis| match *axis {
            LiteralBit32(size) => Some(declarations.module.constants.u32(size)),
            _ => declarations.constants.get(&axis.id_ref_any()?).copied(),
        });
        if let [Some(x), Some(y), Some(z)] = axes {
            sizes
                .insert(*function, declarations.module.constants.composite(TypeId::vector(Scalar::U32, 3), &[x, y, z]));
        }
    }
    sizes
}

fn add_entry_point(module: &mut Module, name: Symbol, stage: Stage, size: Option<ConstId>) {
    let workgroup_size = size.filter(|_| stage.has_workgroups());
    // Where the module gives the constants of the axes no name, the interface calls them after their axes.
    if let Some(ConstantKind::Composite(axes)) = workgroup_size.map(|size| module.constants[size].kind) {
        let axes = &module.constants[axes];
        module.named_constants.retain(|constant| constant.name != Symbol::EMPTY || !axes.contains(&constant.value));
    }
    let function = module.functions.push(Function {
        name,
        span: Span::NONE,
        result: TypeId::VOID,
        result_traits: Traits::NONE,
        parameters: Vec::new(),
        control: spirv::FunctionControl::NONE,
        body: Body::default(),
        used: true,
    });
    module.entry_points.push(EntryPoint {
        name,
        stage,
        function,
        initializer: None,
        modes: Vec::new(),
        workgroup_size,
    });
}

const UNKNOWN_TYPE: &str = "has a type that is malformed or not supported";

fn add_varying(module: &mut Module, mut global: Global, entry: u32, stage: Stage) -> Result<(), &'static str> {
    let members = match module.types.get(module.types.innermost(global.ty)) {
        Type::Error => return Err(UNKNOWN_TYPE),
        Type::Struct(id) => module.types.structs[id].members.as_slice(),
        _ => &[],
    };
    if members.iter().any(|member| member.qualifiers.built_in.is_some()) {
        return Ok(());
    }
    let members_have_locations = members.first().is_some_and(|member| member.qualifiers.location.is_some());
    if global.qualifiers.location.is_none() && !members_have_locations {
        return Err("has no location");
    }
    let traits = members.iter().fold(global.qualifiers.traits, |all, member| all.with(member.qualifiers.traits));
    let is_arrayed = match (stage, global.storage) {
        (Stage::TessControl, _) | (Stage::TessEvaluation, StorageClass::Input) => !traits.has(Traits::PATCH),
        (Stage::Geometry, StorageClass::Input) | (Stage::Mesh, StorageClass::Output) => true,
        _ => traits.has(Traits::PER_VERTEX),
    };
    if is_arrayed {
        global.qualifiers.traits.insert(Traits::ARRAYED);
    }
    module.globals.push(Global { entry_point: Some(entry), ..global });
    Ok(())
}

fn add_resource(
    declarations: &mut Declarations,
    inference: &mut Inference,
    mut global: Global,
) -> Result<(), &'static str> {
    use StorageClass::*;
    let module = &mut declarations.module;
    let innermost = module.types.innermost(global.ty);
    if global.storage == Uniform && declarations.buffer_blocks.contains(&innermost) {
        global.storage = StorageBuffer;
    }
    match (global.storage, module.types.get(innermost)) {
        (Uniform | StorageBuffer | PushConstant | ShaderRecordBufferKHR, Type::Struct(block)) => {
            let settled = inference.settle(module, block, global.storage);
            settled.ok_or("has offsets or strides that are missing, misaligned or overlapping")?;
        }
        (
            UniformConstant,
            Type::Image(_) | Type::SampledImage(_) | Type::Sampler { .. } | Type::AccelerationStructure,
        ) => {}
        (Uniform | StorageBuffer | PushConstant | ShaderRecordBufferKHR, _) | (UniformConstant, Type::Error) => {
            return Err(UNKNOWN_TYPE);
        }
        _ => return Ok(()),
    }
    if matches!(global.storage, Uniform | StorageBuffer | UniformConstant) {
        global.qualifiers.binding.ok_or("has no binding")?;
        global.qualifiers.set.get_or_insert(0);
    }
    module.globals.push(global);
    Ok(())
}
