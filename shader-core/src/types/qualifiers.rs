//! What a declaration says about a variable or a member besides its type.

use spirv::BuiltIn;

use crate::BindingClass;
use crate::flags::flags;
use crate::symbol::Symbol;

flags! {
    /// The qualifiers that take no value.
    Traits: u32 {
        FLAT = 0,
        NO_PERSPECTIVE = 1,
        CENTROID = 2,
        SAMPLE = 3,
        PATCH = 4,
        PER_PRIMITIVE = 5,
        /// A fragment input that holds one value for each vertex.
        PER_VERTEX = 6,
        INVARIANT = 7,
        PRECISE = 8,
        RELAXED_PRECISION = 9,
        READ_ONLY = 10,
        WRITE_ONLY = 11,
        RESTRICT = 12,
        VOLATILE = 13,
        /// Plain `coherent`.
        COHERENT = 14,
        DEVICE_COHERENT = 15,
        QUEUE_FAMILY_COHERENT = 16,
        WORKGROUP_COHERENT = 17,
        SUBGROUP_COHERENT = 18,
        SHADER_CALL_COHERENT = 19,
        NON_PRIVATE = 20,
        NON_TEMPORAL = 21,
        /// Matrices in the member, at any depth, lie row by row, in SPIR-V's terms.
        ROW_MAJOR = 22,
        /// The opposite. A member with neither takes after the member that holds it, else is column-major.
        COLUMN_MAJOR = 23,
        NON_UNIFORM = 24,
        /// An input or output whose outermost array counts vertices or primitives, and takes no locations.
        ARRAYED = 25,
        /// A resource that is found in a descriptor heap and has no binding.
        DESCRIPTOR_HEAP = 26,
        /// One view of an array of mutable descriptors. All views of one `binding_class` get one binding, after the rest.
        SHARED_BINDING = 27,
        /// A member that is declared as `[]`, and takes its length from the indices that are used.
        SIZED_BY_USE = 28,
        /// A varying that is not interpolated, but read at one vertex at a time with an instruction.
        EXPLICIT_INTERPOLATION = 29,
        /// The output `Layer`, to which the index of the viewport is added.
        VIEWPORT_RELATIVE = 30,
        /// The output `SampleMask`, which may set samples that the primitive does not cover.
        OVERRIDE_COVERAGE = 31,
    }
}

/// On the members of a block, the front end has already spelled out what they inherit from it, except `location`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Qualifiers {
    pub(crate) traits: Traits,
    pub(crate) built_in: Option<BuiltIn>,
    pub(crate) location: Option<u32>,
    pub(crate) component: Option<u8>,
    /// The blend source of a fragment output.
    pub(crate) index: Option<u8>,
    pub(crate) set: Option<u32>,
    pub(crate) binding: Option<u32>,
    /// The class whose shift applies to `binding`. `None` makes the number final.
    pub(crate) binding_class: Option<BindingClass>,
    pub(crate) input_attachment: Option<u32>,
    /// A member's or an atomic counter's offset in bytes. Every member of a laid-out struct has one.
    pub(crate) offset: Option<u32>,
    pub(crate) align: Option<u32>,
    /// Set in a laid-out struct, on a matrix or an array of matrices.
    pub(crate) matrix_stride: Option<u32>,
    /// The bytes from one descriptor to the next in a heap, if not their size.
    pub(crate) descriptor_stride: Option<u32>,
    pub(crate) stream: Option<u8>,
    pub(crate) xfb_buffer: Option<u8>,
    pub(crate) xfb_stride: Option<u32>,
    pub(crate) xfb_offset: Option<u32>,
    /// HLSL's semantic in upper case with its index, by which varyings without a location connect.
    pub(crate) semantic: Option<Symbol>,
}
