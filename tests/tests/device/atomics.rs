//! Atomic operations on buffers, shared variables and images.

use headless::{Descriptor, Shape, vk};

use crate::run::{Result, Run, numbered};
use crate::sheet::*;

type Operation = fn(Number, Number) -> Number;

/// The names in GLSL and in HLSL, and what the cell holds afterwards.
const OPERATIONS: [(&str, &str, Operation); 7] = [
    ("Add", "Add", |old, new| match old {
        Number::Int(old) => Number::Int(old + new.int()),
        Number::Float(old) => Number::Float(old + new.float()),
    }),
    ("Min", "Min", |old, new| if new < old { new } else { old }),
    ("Max", "Max", |old, new| if new > old { new } else { old }),
    ("And", "And", |old, new| Number::Int(old.int() & new.int())),
    ("Or", "Or", |old, new| Number::Int(old.int() | new.int())),
    ("Xor", "Xor", |old, new| Number::Int(old.int() ^ new.int())),
    ("Exchange", "Exchange", |_, new| new),
];

/// A sheet with a cell for each invocation in `far_T`, `near_T` and `image_T`, for each scalar type `T` that can be.
fn with_cells(run: &Run) -> Result<Sheet<'_>> {
    let (mut sheet, mut descriptors) = (Sheet::new(run), Vec::new());
    for name in [I32, U32, I64, U64, F32].map(|ty| ty.scalar.name()) {
        let at = descriptors.len();
        sheet.declarations += &run.pick(
            format!("layout(set = 1, binding = {at}) coherent buffer Far{at} {{ {name} far_{name}[]; }};\nshared "),
            format!("globallycoherent RWStructuredBuffer<{name}> far_{name} : register(u{at}, space1);\ngroupshared "),
        );
        sheet.declarations += &format!("{name} near_{name}[INVOCATIONS];\n");
        descriptors.push(Descriptor::Storage(run.job.buffer_of(&vec![0_u64; sheet.invocations])?));
    }
    for (name, glsl, format) in [
        ("int", "r32i) coherent uniform i", vk::Format::R32_SINT),
        ("uint", "r32ui) coherent uniform u", vk::Format::R32_UINT),
    ] {
        let at = descriptors.len();
        sheet.declarations += &run.pick(
            format!("layout(set = 1, binding = {at}, {glsl}image2D image_{name};\n"),
            format!("globallycoherent RWTexture2D<{name}> image_{name} : register(u{at}, space1);\n"),
        );
        let shape = Shape::flat(format, sheet.invocations as u32, 2);
        descriptors.push(Descriptor::StorageImage(run.job.cleared_image(shape, [0.0; 4])?));
    }
    sheet.declarations += run.pick("", "globallycoherent RWByteAddressBuffer bytes : register(u7, space1);");
    descriptors.push(Descriptor::Storage(run.job.buffer_of(&vec![0_u32; sheet.invocations])?));
    sheet.bindings = numbered(1, descriptors);
    Ok(sheet)
}

/// Texts that put `a` in a cell, apply an operation with `arguments`, and give the old and the new value.
fn applications(ty: Type, [glsl, hlsl]: [&str; 2], arguments: &str) -> Vec<(String, String)> {
    let name = ty.scalar.name();
    let on = |cell: &str| format!("{cell} = a; Interlocked{hlsl}({cell}, {arguments}, r.x); r.y = {cell};");
    let plain =
        |cell: String| (format!("{cell} = a; r.x = atomic{glsl}({cell}, {arguments}); r.y = {cell};"), on(&cell));
    let mut texts = vec![plain(format!("far_{name}[id]"))];
    if ty.scalar.bits() == 32 {
        texts.push(plain(format!("near_{name}[id]")));
    }
    if ty == I32 || ty == U32 {
        let (texel, fill) = (format!("image_{name}, ivec2(id, 1)"), ty.vector(4).name(shader_core::Language::Glsl));
        let apply = format!("r.x = imageAtomic{glsl}({texel}, {arguments});");
        let glsl = format!("imageStore({texel}, {fill}(a)); {apply} r.y = imageLoad({texel}).x;");
        texts.push((glsl, on(&format!("image_{name}[uint2(id, 1)]"))));
    }
    if ty == U32 {
        let apply = format!("bytes.Interlocked{hlsl}(4 * id, {arguments}, r.x);");
        texts.push((String::new(), format!("bytes.Store(4 * id, a); {apply} r.y = bytes.Load(4 * id);")));
    }
    texts
}

pub fn returned_values(run: &Run) -> Result {
    let mut sheet = with_cells(run)?;
    for ty in [I32, U32, I64, U64, F32] {
        for (glsl, hlsl, operation) in OPERATIONS {
            if ty == F32 && !run.pick(&["Add", "Min", "Max", "Exchange"][..], &["Exchange"]).contains(&glsl) {
                continue;
            }
            for text in applications(ty, [glsl, hlsl], "b") {
                sheet.whole_numbers(ty.vector(2), text, [ty.any(); 2], move |[a, b]| [a[0], operation(a[0], b[0])]);
            }
        }
        for text in applications(ty, ["CompSwap", "CompareExchange"], "b, c").into_iter().filter(|_| ty != F32) {
            let operands = [ty.within(0, 1), ty.within(0, 1), ty.any()];
            sheet.whole_numbers(ty.vector(2), text, operands, |[a, b, c]| [a[0], if a == b { c[0] } else { a[0] }]);
        }
    }
    let scope = "gl_ScopeDevice, gl_StorageSemanticsBuffer";
    let text = format!(
        "atomicStore(far_int[id], a, {scope}, gl_SemanticsRelease); r = atomicLoad(far_int[id], {scope}, gl_SemanticsAcquire);"
    );
    sheet.ints(
        I32,
        (text, "far_int[id] = 7; InterlockedCompareStore(far_int[id], 7, a); r = far_int[id];"),
        [I32.any()],
        |[a]| a,
    );
    sheet.check()
}

/// All invocations work on one cell, and drop what is returned.
pub fn contention(run: &Run) -> Result {
    let mut sheet = with_cells(run)?;
    let wait = run.pick("memoryBarrier(); barrier();", "AllMemoryBarrierWithGroupSync();");
    for (ty, cell) in [(I32, "near_int[3]"), (U32, "far_uint[3]"), (I64, "far_int64_t[3]")] {
        for &(glsl, hlsl, operation) in &OPERATIONS[..6] {
            let function = run.pick(format!("atomic{glsl}"), format!("Interlocked{hlsl}"));
            let text = format!("if (id == 5u) {cell} = a; {wait} {function}({cell}, b); {wait} r = {cell}; {wait}");
            sheet.across(ty, text, [ty.any(); 2], move |_, [a, b]| b.into_iter().fold(a[5], operation));
        }
    }
    sheet.check()
}
