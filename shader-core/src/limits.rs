//! The limits that keep any input cheap. `docs/limits.md` states them for users.

/// Bytes of text in one shader, counting a file each time that it is included.
pub(crate) const SOURCE_BYTES: usize = 32 << 20;
/// Tokens in that text, apart from those that conditions leave out.
pub(crate) const SOURCE_TOKENS: usize = 8_000_000;
/// Files that are open inside one another.
pub(crate) const INCLUDE_DEPTH: usize = 200;
/// `#include` directives that one shader carries out.
pub(crate) const INCLUDES: usize = 100_000;
/// Parameters of one macro.
pub(crate) const MACRO_PARAMETERS: usize = 256;
/// Macro calls inside the arguments of one another.
pub(crate) const MACRO_ARGUMENT_DEPTH: usize = 1000;
/// Definitions that `#pragma push_macro` holds at one time.
pub(crate) const SAVED_MACROS: usize = 1000;
/// Tokens that the macros of one shader take and give. Each byte that `#` or `##` makes counts as one.
pub(crate) const EXPANSION_TOKENS: usize = 8_000_000;

/// Tokens that are left to parse once the preprocessor has run.
pub(crate) const PARSED_TOKENS: usize = 4_000_000;
/// Operations in the typed tree of one shader, where one on constants counts for each number in its first operand.
/// So does each step of a search whose length the shader decides, such as that among overloads.
pub(crate) const OPERATIONS: usize = 5_000_000;

/// The operations that trying one template, or one specialization of it, counts for.
#[cfg(feature = "hlsl")]
pub(crate) const OPERATIONS_PER_TRIAL: usize = 4;
/// The same for declaring an HLSL name outside functions, which each instance of a template does again.
#[cfg(feature = "hlsl")]
pub(crate) const OPERATIONS_PER_DECLARATION: usize = 8;

/// Expressions, statements and types inside one another.
pub(crate) const NESTING: u32 = 2000;
/// The nesting that is compiled on the caller's own stack, of which it may take 512 KiB unoptimised.
pub(crate) const NESTING_ON_CALLERS_STACK: u32 = 40;
/// The stack of the thread that compiles anything deeper. Only the pages that it touches take memory.
pub(crate) const DEEP_STACK_BYTES: usize = 128 << 20;

/// Instances of HLSL's templates, each of which may ask for several more.
#[cfg(feature = "hlsl")]
pub(crate) const TEMPLATE_INSTANCES: u32 = 20_000;
/// What an HLSL shader may spell out beyond its text: the parts of the values that it takes apart or fills, and the
/// expressions and statements of each further instance of a function.
#[cfg(feature = "hlsl")]
pub(crate) const SPELLED_OUT_PARTS: u64 = 2_000_000;
/// Overloads of one HLSL function.
#[cfg(feature = "hlsl")]
pub(crate) const OVERLOADS: usize = 1000;
/// Scalars in one input or output of an HLSL entry point.
#[cfg(feature = "hlsl")]
pub(crate) const VARYING_COMPONENTS: u64 = 4096;

/// Instructions of one shader before any pass has run.
pub(crate) const INSTRUCTIONS: usize = 1_500_000;
/// Instructions that may be copied into a shader to find out which resources it uses.
pub(crate) const LEGALIZING_GROWTH: usize = 500_000;
/// Instructions that the optimiser may copy, beyond a few times those that the shader has. Then it stops copying.
pub(crate) const OPTIMIZING_GROWTH: usize = 100_000;
/// Instructions that the optimiser goes over again, for what an earlier round has opened up. Then each gets one round.
pub(crate) const REVISITED_INSTRUCTIONS: usize = 2_000_000;
/// Operations on floats that the optimiser computes. It leaves any more to the device.
pub(crate) const FOLDED_FLOAT_OPERATIONS: usize = 200_000;
/// Iterations of a loop that is unrolled.
pub(crate) const UNROLLED_ITERATIONS: usize = 1024;

/// The numbers that one shader's comparisons of whole arrays and structs reach, times their depth.
pub(crate) const COMPARED_SCALARS: u64 = 1_000_000;

/// Bytes of source that an interface quotes as declarations and comments, which many items may share. Any further
/// items go without.
pub(crate) const QUOTED_BYTES: usize = 16 << 20;

/// Errors shown for one shader, and likewise warnings.
pub(crate) const DIAGNOSTICS: usize = 100;
/// The shader's own names that are searched for the one that a mistyped name was meant to be.
pub(crate) const SEARCHED_NAMES: usize = 2000;

/// Bytes that a `Compiler` spends on headers that it has seen.
pub(crate) const HEADER_CACHE_BYTES: usize = 64 << 20;
