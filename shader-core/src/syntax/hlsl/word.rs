//! What a name is to the parser.

use super::{BuiltInType, Modifiers};
use crate::symbol::{NameTable, Names, Symbol};
use crate::syntax::Keyword;

#[derive(Clone, Copy, Debug)]
pub(super) enum Word {
    /// The parser needs only a guess at what it names, since two names in a row always begin a declaration.
    Identifier {
        is_type: bool,
        is_template: bool,
    },
    Keyword(Keyword),
    Modifier(Modifiers),
    /// A modifier before a type and its declarator, and an identifier anywhere else.
    SoftModifier(Modifiers),
    Bool(bool),
    Struct,
    Enum,
    Typedef,
    Using,
    Namespace,
    Template,
    Typename,
    Buffer {
        is_texture: bool,
    },
    Operator,
    This,
    SizeOf,
    StaticAssert,
    Auto,
    TypeOf,
}

impl Word {
    pub(super) const PLAIN: Self = Self::Identifier { is_type: false, is_template: false };
}

pub(super) fn classify(names: &Names, symbol: Symbol, has_templates: bool) -> Word {
    match WORDS.get(names, symbol) {
        Some(Word::Template | Word::Typename | Word::Operator | Word::TypeOf) if !has_templates => Word::PLAIN,
        Some(&word) => word,
        None => match BuiltInType::from_name(names.text(symbol)) {
            // Only `vk::` makes these types, and a shader may well have a variable called `Literal`.
            Some(BuiltInType::Inline(_)) => Word::Identifier { is_type: false, is_template: true },
            Some(ty) => Word::Identifier { is_type: true, is_template: ty.is_template() },
            None => Word::PLAIN,
        },
    }
}

static WORDS: NameTable<Word, 256> = {
    use Word::{Modifier, SoftModifier};
    const FUNCTION_TEMPLATE: Word = Word::Identifier { is_type: false, is_template: true };
    NameTable::new(&[
        ("if", Word::Keyword(Keyword::If)),
        ("else", Word::Keyword(Keyword::Else)),
        ("for", Word::Keyword(Keyword::For)),
        ("while", Word::Keyword(Keyword::While)),
        ("do", Word::Keyword(Keyword::Do)),
        ("switch", Word::Keyword(Keyword::Switch)),
        ("case", Word::Keyword(Keyword::Case)),
        ("default", Word::Keyword(Keyword::Default)),
        ("break", Word::Keyword(Keyword::Break)),
        ("continue", Word::Keyword(Keyword::Continue)),
        ("discard", Word::Keyword(Keyword::Discard)),
        ("return", Word::Keyword(Keyword::Return)),
        ("true", Word::Bool(true)),
        ("false", Word::Bool(false)),
        ("struct", Word::Struct),
        ("class", Word::Struct),
        ("enum", Word::Enum),
        ("typedef", Word::Typedef),
        ("using", Word::Using),
        ("namespace", Word::Namespace),
        ("template", Word::Template),
        ("typename", Word::Typename),
        ("cbuffer", Word::Buffer { is_texture: false }),
        ("tbuffer", Word::Buffer { is_texture: true }),
        ("operator", Word::Operator),
        ("this", Word::This),
        ("sizeof", Word::SizeOf),
        ("_Static_assert", Word::StaticAssert),
        ("static_assert", Word::StaticAssert),
        ("auto", Word::Auto),
        ("decltype", Word::TypeOf),
        ("__decltype", Word::TypeOf),
        ("const", Modifier(Modifiers::CONST)),
        ("static", Modifier(Modifiers::STATIC)),
        ("uniform", Modifier(Modifiers::UNIFORM)),
        ("groupshared", Modifier(Modifiers::GROUP_SHARED)),
        ("row_major", Modifier(Modifiers::ROW_MAJOR)),
        ("column_major", Modifier(Modifiers::COLUMN_MAJOR)),
        ("in", Modifier(Modifiers::IN)),
        ("out", Modifier(Modifiers::OUT)),
        ("inout", Modifier(Modifiers::IN.with(Modifiers::OUT))),
        ("nointerpolation", Modifier(Modifiers::NO_INTERPOLATION)),
        ("noperspective", Modifier(Modifiers::NO_PERSPECTIVE)),
        ("globallycoherent", Modifier(Modifiers::GLOBALLY_COHERENT)),
        ("unsigned", Modifier(Modifiers::UNSIGNED)),
        // These change nothing in SPIR-V.
        ("extern", Modifier(Modifiers::NONE)),
        ("inline", Modifier(Modifiers::NONE)),
        ("volatile", Modifier(Modifiers::NONE)),
        ("snorm", Modifier(Modifiers::NONE)),
        ("unorm", Modifier(Modifiers::NONE)),
        ("export", SoftModifier(Modifiers::NONE)),
        ("shared", SoftModifier(Modifiers::NONE)),
        ("center", SoftModifier(Modifiers::NONE)),
        ("precise", SoftModifier(Modifiers::PRECISE)),
        ("linear", SoftModifier(Modifiers::LINEAR)),
        ("centroid", SoftModifier(Modifiers::CENTROID)),
        ("sample", SoftModifier(Modifiers::SAMPLE)),
        ("point", SoftModifier(Modifiers::POINT)),
        ("line", SoftModifier(Modifiers::LINE)),
        ("triangle", SoftModifier(Modifiers::TRIANGLE)),
        ("lineadj", SoftModifier(Modifiers::LINE_ADJACENCY)),
        ("triangleadj", SoftModifier(Modifiers::TRIANGLE_ADJACENCY)),
        ("vertices", SoftModifier(Modifiers::VERTICES)),
        ("indices", SoftModifier(Modifiers::INDICES)),
        ("primitives", SoftModifier(Modifiers::PRIMITIVES)),
        ("payload", SoftModifier(Modifiers::PAYLOAD)),
        // Only so that they parse, and the checker can say why they are missing.
        ("FeedbackTexture2D", Word::Identifier { is_type: true, is_template: true }),
        ("FeedbackTexture2DArray", Word::Identifier { is_type: true, is_template: true }),
        ("Load", FUNCTION_TEMPLATE),
        ("Store", FUNCTION_TEMPLATE),
        ("RawBufferLoad", FUNCTION_TEMPLATE),
        ("RawBufferStore", FUNCTION_TEMPLATE),
        ("static_pointer_cast", FUNCTION_TEMPLATE),
        ("reinterpret_pointer_cast", FUNCTION_TEMPLATE),
    ])
};
