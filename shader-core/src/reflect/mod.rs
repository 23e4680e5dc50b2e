//! What a compiled shader shows to the application, as plain data.
//!
//! It describes what is declared, used or not. Names are the shader's own, and empty where it gives none.
//!
//! ```
//! # #[cfg(feature = "glsl")] {
//! # use shader_core::{Compiler, Options, Shader};
//! use shader_core::reflect::{DescriptorKind, Scalar, Type};
//!
//! let text = "#version 450\nlayout(binding = 1) uniform Sun { float power; vec3 direction; } sun;\nvoid main() {}";
//! let shader = Shader::from_text("sky.frag", text, Options::default());
//! let modules = Compiler::new().compile(&[shader], &|path: &std::path::Path| std::fs::read(path)).value.unwrap();
//! let interface = &modules[0].interface;
//! let sun = &interface.resources[0];
//! assert_eq!((sun.binding, sun.kind, sun.used), (1, DescriptorKind::UniformBuffer, false));
//! let direction = &interface.structs[sun.block.unwrap()].members[1];
//! assert_eq!((direction.offset, &direction.ty), (16, &Type::Vector(Scalar::F32, 3)));
//! # }
//! ```

pub(crate) mod sharing;

pub use crate::types::{Layout, Scalar};

use crate::Stage;

/// The interface of one module.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Interface {
    /// One, except in an HLSL library.
    pub entry_points: Vec<EntryPoint>,
    /// The descriptors, in the order of their declarations. Several may share a binding.
    pub resources: Vec<Resource>,
    /// The push-constant blocks.
    pub push_constants: Vec<Block>,
    /// The shader-record blocks of ray tracing.
    pub shader_records: Vec<Block>,
    /// The specialization constants, those behind the workgroup size included.
    pub spec_constants: Vec<SpecConstant>,
    /// Global constants of scalars, vectors, matrices and arrays of them, then the exported macros.
    pub constants: Vec<Constant>,
    /// The structs that [`Type::Struct`] and the blocks refer to. One struct under two layouts is here twice.
    pub structs: Vec<Struct>,
    /// The SPIR-V capabilities that the module declares, such as `Int64`.
    pub capabilities: Vec<String>,
    /// The SPIR-V extensions that the module declares.
    pub extensions: Vec<String>,
}

/// An entry point of a module.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct EntryPoint {
    /// Its name in the module.
    pub name: String,
    /// Its stage.
    pub stage: Stage,
    /// The size along x, y and z, in a stage with workgroups.
    pub workgroup_size: Option<[WorkgroupAxis; 3]>,
    /// The inputs that have a location. The members of a block or struct are listed one by one.
    pub inputs: Vec<Varying>,
    /// The outputs, likewise.
    pub outputs: Vec<Varying>,
}

/// The size of a workgroup along one axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct WorkgroupAxis {
    /// The size unless it is specialized.
    pub size: u32,
    /// The specialization constant that sets it.
    pub spec_id: Option<u32>,
}

/// How the shader declares something. Both texts are empty for a module built elsewhere.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Declaration {
    /// The declaration as written.
    pub text: String,
    /// The comment that documents it, without its markers.
    pub comment: String,
}

/// A descriptor, or an array of them.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Resource {
    /// The variable's name.
    pub name: String,
    /// The descriptor set.
    pub set: u32,
    /// The binding in that set.
    pub binding: u32,
    /// The type of descriptor.
    pub kind: DescriptorKind,
    /// How many descriptors, over all dimensions.
    pub count: Length,
    /// A buffer's contents, as a position in [`Interface::structs`].
    pub block: Option<usize>,
    /// Whether code that an entry point reaches names it.
    pub used: bool,
    /// Its declaration.
    pub declaration: Declaration,
}

/// A type of descriptor, named as in `VkDescriptorType`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs, reason = "Vulkan defines them")]
pub enum DescriptorKind {
    Sampler,
    CombinedImageSampler,
    SampledImage,
    StorageImage,
    UniformTexelBuffer,
    StorageTexelBuffer,
    UniformBuffer,
    StorageBuffer,
    InputAttachment,
    AccelerationStructure,
}

/// A block that takes no descriptor.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Block {
    /// The variable's name.
    pub name: String,
    /// Its contents, as a position in [`Interface::structs`].
    pub block: usize,
    /// Whether code that an entry point reaches names it.
    pub used: bool,
}

/// An input or an output of a stage.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Varying {
    /// Its name; for a member, the path to it from its variable, with dots between.
    pub name: String,
    /// Its first location.
    pub location: u32,
    /// Its first component there.
    pub component: u32,
    /// Which of a fragment output's two blend sources it is.
    pub index: u32,
    /// A scalar, vector, matrix or array of those, tightly packed, without the dimension that counts vertices.
    pub ty: Type,
    /// Whether code that the entry point reaches names it.
    pub used: bool,
    /// Its declaration.
    pub declaration: Declaration,
}

/// A specialization constant.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SpecConstant {
    /// Its name. One that only `local_size_x_id` declares is called `local_size_x`.
    pub name: String,
    /// Its constant id.
    pub id: u32,
    /// Its type.
    pub scalar: Scalar,
    /// The bits of its default value, zero-extended.
    pub default: u64,
    /// Its declaration.
    pub declaration: Declaration,
}

/// A named value that is known at compile time.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Constant {
    /// Its name.
    pub name: String,
    /// Its type, tightly packed.
    pub ty: Type,
    /// The bits of each of its scalars, zero-extended, column by column.
    pub scalars: Vec<u64>,
    /// Its declaration.
    pub declaration: Declaration,
}

/// A struct or block as it lies in memory.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Struct {
    /// The name of the struct or block.
    pub name: String,
    /// The rules that placed its members.
    pub layout: Layout,
    /// Its members, in the order of their declarations, which need not be that of their offsets.
    pub members: Vec<Member>,
    /// The end of its last byte of data, rounded up to its alignment. A runtime array counts as empty.
    pub size: u32,
    /// Its declaration.
    pub declaration: Declaration,
}

/// A member of a [`Struct`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Member {
    /// Its name.
    pub name: String,
    /// Its distance in bytes from the start of the struct.
    pub offset: u32,
    /// Its type.
    pub ty: Type,
    /// Whether it is declared as `[]`, and has its length from the highest index in the shader.
    pub sized_by_use: bool,
    /// Its declaration.
    pub declaration: Declaration,
}

/// A type as it lies in memory. A `bool` takes four bytes.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Type {
    /// One number.
    Scalar(Scalar),
    /// Two to four numbers.
    Vector(Scalar, u32),
    /// A matrix, in SPIR-V's terms: HLSL's `float2x3` has 2 columns of 3 rows.
    #[non_exhaustive]
    Matrix {
        /// The type of its elements.
        scalar: Scalar,
        /// How many columns it has.
        columns: u32,
        /// How many rows it has.
        rows: u32,
        /// The bytes from one column to the next, or from one row to the next if `row_major`.
        stride: u32,
        /// Whether memory holds it row by row.
        row_major: bool,
    },
    /// An array.
    #[non_exhaustive]
    Array {
        /// The type of its elements.
        element: Box<Type>,
        /// How many it has.
        length: Length,
        /// The bytes from one element to the next.
        stride: u32,
    },
    /// A struct, as a position in [`Interface::structs`].
    Struct(usize),
    /// The 64-bit device address of the struct at this position in [`Interface::structs`].
    Reference(usize),
}

/// The length of an array.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Length {
    /// Known at compile time.
    Fixed(u32),
    /// Set by specialization constants; this is what their defaults give.
    Specialized(u32),
    /// Set by the buffer or the descriptor set that is bound.
    Runtime,
}
