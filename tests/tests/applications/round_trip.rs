//! Under each layout, Rust fills a generated struct and a shader copies it field by field. The shader also lists the
//! numbers that it sees, so that a mistake in reading cannot hide behind the same one in writing.

use headless::{Descriptor, Result};
use shader_embed::DescriptorKind;
use shader_tests::f16_from_f64;

/// The numbers in `filled!`, in order.
fn numbers() -> Vec<f32> {
    let counting = |range: std::ops::RangeInclusive<u8>| range.map(f32::from);
    counting(1..=5).chain([1.0]).chain(counting(6..=45)).chain([0.0, 1.0]).collect()
}

/// A struct of the shaders' fields, with `$inner` as its `Inner`.
macro_rules! filled {
    ($outer:ty, $inner:ty) => {
        <$outer>::new(
            1,
            [2.0, 3.0, 4.0],
            5.0,
            true.into(),
            f16_from_f64(6.0),
            [7.0, 8.0],
            [9.0, 10.0, 11.0],
            [[12.0, 13.0, 14.0], [15.0, 16.0, 17.0], [18.0, 19.0, 20.0]],
            [[21.0, 22.0, 23.0], [24.0, 25.0, 26.0]],
            [<$inner>::new(27.0, [28.0, 29.0, 30.0], 31), <$inner>::new(32.0, [33.0, 34.0, 35.0], 36)],
            [[[37, 38], [39, 40]], [[41, 42], [43, 44]]],
            45,
            [0, 1],
        )
    };
}

macro_rules! round_trips {
    ($($name:ident: $path:literal, $source_inner:ident, $copy_inner:ident, { $($options:tt)* };)*) => {$(
        mod $name {
            round_trips!(@level unoptimised, none, $path, $source_inner, $copy_inner, $($options)*);
            round_trips!(@level for_performance, performance, $path, $source_inner, $copy_inner, $($options)*);
            round_trips!(@level for_size, size, $path, $source_inner, $copy_inner, $($options)*);
        }
    )*};
    (@level $test:ident, $level:ident, $path:literal, $source_inner:ident, $copy_inner:ident, $($options:tt)*) => {
        shader_embed::shader! {
            mod $test { comp: $path, target: "vulkan1.2", optimize: $level, $($options)* }
        }

        #[test]
        fn $test() -> super::Result<()> {
            use $test::*;
            use super::*;
            let Some(job) = shader_tests::gpu().map(|gpu| gpu.job()) else { return Ok(()) };
            let source = job.buffer_of(&[filled!(Source, $source_inner)])?;
            let (copy, listed) = (job.buffer_of(&[Copy::default()])?, job.buffer_of(&vec![0.0_f32; numbers().len()])?);
            let mut resources = job.resources_for(LAYOUT)?;
            let is_uniform = bindings::SOURCE.kind == DescriptorKind::UniformBuffer;
            resources.set(bindings::SOURCE, if is_uniform { Descriptor::Uniform(source) } else { Descriptor::Storage(source) });
            resources.set(bindings::COPY, Descriptor::Storage(copy));
            resources.set(bindings::NUMBERS, Descriptor::Storage(listed));
            job.dispatch(&COMP.into(), &resources, [1; 3])?;
            assert_eq!(listed.values::<f32>(), numbers());
            assert_eq!(copy.values::<Copy>(), [filled!(Copy, $copy_inner)]);
            Ok(())
        }
    };
}

round_trips! {
    std140: "tests/applications/shaders/round_trip.comp", Inner, Inner, { define: { LAYOUT: std140, STORAGE: uniform } };
    std430: "tests/applications/shaders/round_trip.comp", Inner, Inner, { define: { LAYOUT: std430, STORAGE: buffer } };
    scalar: "tests/applications/shaders/round_trip.comp", Inner, Inner, { define: { LAYOUT: scalar, STORAGE: uniform } };
    dxc_default: "tests/applications/shaders/round_trip.hlsl", Inner, Inner, { enable_16bit, define: { UNIFORM } };
    dx_packing: "tests/applications/shaders/round_trip.hlsl", InnerConstant, InnerStructured, { enable_16bit, define: { UNIFORM }, layout: dx };
    hlsl_gl: "tests/applications/shaders/round_trip.hlsl", Inner, Inner, { enable_16bit, define: { UNIFORM }, layout: gl };
    hlsl_scalar: "tests/applications/shaders/round_trip.hlsl", Inner, Inner, { enable_16bit, define: { UNIFORM }, layout: scalar };
}
