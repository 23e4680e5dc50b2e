//! HLSL's declarations, and the expressions that only it has.

use crate::BindingClass;
use crate::arena::List;
use crate::flags::flags;
use crate::source::Span;
use crate::symbol::Symbol;
use crate::syntax::{Attribute, BinaryOp, ExprId, Name, StmtId, UnaryOp};

flags! {
    /// The words that may stand before a type.
    Modifiers: u32 {
        CONST = 0,
        STATIC = 1,
        UNIFORM = 2,
        GROUP_SHARED = 3,
        PRECISE = 4,
        ROW_MAJOR = 5,
        COLUMN_MAJOR = 6,
        IN = 7,
        OUT = 8,
        LINEAR = 9,
        CENTROID = 10,
        NO_INTERPOLATION = 11,
        NO_PERSPECTIVE = 12,
        SAMPLE = 13,
        GLOBALLY_COHERENT = 14,
        POINT = 15,
        LINE = 16,
        TRIANGLE = 17,
        LINE_ADJACENCY = 18,
        TRIANGLE_ADJACENCY = 19,
        VERTICES = 20,
        INDICES = 21,
        PRIMITIVES = 22,
        PAYLOAD = 23,
        UNSIGNED = 24,
        /// `#pragma pack_matrix(row_major)` is in force.
        PACK_ROWS = 25,
        /// `#pragma pack_matrix(column_major)` is in force.
        PACK_COLUMNS = 26,
    }
}

/// A name with its template arguments. Whether an argument is a type is for the checker to find.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Segment {
    pub(crate) name: Name,
    pub(crate) arguments: Option<List<ExprId>>,
}

/// `a`, `::a` or `a<1>::b`.
#[derive(Clone, Debug)]
pub(crate) struct Path {
    pub(crate) from_root: bool,
    pub(crate) qualifiers: Vec<Segment>,
    pub(crate) last: Segment,
}

impl Path {
    pub(crate) fn plain(name: Name) -> Self {
        Self { from_root: false, qualifiers: Vec::new(), last: Segment { name, arguments: None } }
    }

    pub(crate) fn is_qualified(&self) -> bool {
        self.from_root || !self.qualifiers.is_empty()
    }
}

#[derive(Debug)]
pub(crate) struct TypeSpec {
    pub(crate) modifiers: Modifiers,
    pub(crate) kind: TypeKind,
    /// With the modifiers.
    pub(crate) span: Span,
}

#[derive(Debug)]
pub(crate) enum TypeKind {
    Named(Path),
    Record(Box<Record>),
    Enum(Box<Enum>),
    Auto,
    /// `decltype(…)`.
    Of(ExprId),
}

/// The sizes in brackets, outermost first.
pub(crate) type Dimensions = Vec<Option<ExprId>>;

#[derive(Debug)]
pub(crate) struct Record {
    /// Its last arguments are those of a specialization. The name is empty if there is none.
    pub(crate) name: Path,
    pub(crate) bases: Vec<Path>,
    pub(crate) members: Option<Vec<Item>>,
    pub(crate) span: Span,
}

#[derive(Debug)]
pub(crate) struct Enum {
    pub(crate) name: Name,
    pub(crate) scoped: bool,
    pub(crate) underlying: Option<TypeSpec>,
    pub(crate) values: Vec<(Name, Option<ExprId>)>,
}

/// `register(t3, space1)`.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Register {
    pub(crate) slot: Option<(BindingClass, u32)>,
    pub(crate) space: Option<u32>,
}

/// What follows the colons after a name.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Annotations {
    pub(crate) semantic: Option<Name>,
    pub(crate) register: Register,
    /// The bytes that `packoffset(c1.y)` or `register(c1)` gives.
    pub(crate) offset: Option<u32>,
    pub(crate) bit_width: Option<ExprId>,
}

#[derive(Debug)]
pub(crate) struct Declarator {
    pub(crate) name: Path,
    pub(crate) dimensions: Dimensions,
    pub(crate) annotations: Annotations,
    pub(crate) initializer: Option<ExprId>,
    /// From the start of the whole declaration.
    pub(crate) span: Span,
}

#[derive(Debug)]
pub(crate) struct Variables {
    pub(crate) attributes: List<Attribute>,
    pub(crate) ty: TypeSpec,
    pub(crate) declarators: Vec<Declarator>,
}

#[derive(Debug)]
pub(crate) struct Parameter {
    pub(crate) attributes: List<Attribute>,
    pub(crate) ty: TypeSpec,
    pub(crate) declarator: Declarator,
}

#[derive(Debug)]
pub(crate) struct Function {
    pub(crate) attributes: List<Attribute>,
    pub(crate) result: TypeSpec,
    /// The dimensions of an array result, which follow the parameters.
    pub(crate) dimensions: Dimensions,
    /// An operator is called as it is written, without spaces: `operator+`. A conversion is called `operator`.
    pub(crate) name: Path,
    pub(crate) parameters: Vec<Parameter>,
    pub(crate) semantic: Option<Name>,
    pub(crate) body: Option<List<StmtId>>,
    /// How many expressions and statements the body has.
    pub(crate) size: usize,
}

/// A `cbuffer` or a `tbuffer`.
#[derive(Debug)]
pub(crate) struct Buffer {
    pub(crate) attributes: List<Attribute>,
    pub(crate) is_texture: bool,
    pub(crate) name: Name,
    pub(crate) register: Register,
    pub(crate) members: Vec<Item>,
    pub(crate) span: Span,
}

#[derive(Debug)]
pub(crate) struct TemplateParameter {
    pub(crate) name: Name,
    /// The type of a parameter that is a value.
    pub(crate) ty: Option<TypeSpec>,
    pub(crate) default: Option<ExprId>,
}

#[derive(Debug)]
pub(crate) struct Template {
    pub(crate) parameters: Vec<TemplateParameter>,
    pub(crate) item: Item,
}

/// A declaration, in a namespace, a struct, a buffer or a function.
#[derive(Debug)]
pub(crate) enum Item {
    /// Also a struct or an enum by itself, which has no declarators.
    Variables(Variables),
    /// `typedef`, or `using a = b`.
    Aliases(Variables),
    Function(Box<Function>),
    Buffer(Box<Buffer>),
    Namespace(Name, Vec<Item>),
    NamespaceAlias(Name, Path),
    Interface(Box<Record>),
    UsingNamespace(Path),
    Using(Path),
    Template(Box<Template>),
    /// `template float f<float>(float);`.
    Instantiation(Box<Function>),
    StaticAssert(ExprId, Option<ExprId>),
}

#[derive(Debug)]
pub(crate) enum OwnExpr {
    /// A name that is qualified or has template arguments.
    Path(Path),
    /// A type that could not be mistaken for an expression.
    Type(TypeSpec, Dimensions),
    Cast(TypeSpec, Dimensions, ExprId),
    SizeOf(ExprId),
    /// A member that is qualified or has template arguments.
    Member(ExprId, Path),
    Character(Symbol),
    This,
}

/// An operator that a struct may define.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Operator {
    Unary(UnaryOp),
    Binary(BinaryOp),
    Index,
    Call,
    Conversion,
}

impl Operator {
    /// The name of the function that defines it.
    pub(crate) fn function_name(self) -> String {
        let spelling = match self {
            Self::Unary(op) => op.spelling(),
            Self::Binary(op) => op.spelling(),
            Self::Index => "[]",
            Self::Call => "()",
            Self::Conversion => "",
        };
        format!("operator{spelling}")
    }
}
