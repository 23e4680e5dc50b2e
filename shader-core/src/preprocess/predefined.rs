//! The macros that no shader defines. Each is worked out when it is named, so none costs anything before that.

use super::macros::Meaning;
use super::preprocessor::Preprocessor;
use super::token::{SPECIAL, Token, TokenKind};
use crate::symbol::Symbol;
use crate::{Stage, dialect};

/// The lexer marks the names that may be one of these as [`SPECIAL`].
#[derive(Clone, Copy)]
pub(super) enum Predefined {
    Number(u32),
    Line,
    File,
    Counter,
    Pragma,
    HasInclude,
    HasFeature,
}

/// What `#line` has made of `__FILE__`.
#[derive(Clone, Copy)]
pub(super) enum FileName {
    Own,
    Numbered(u32),
    Named(Symbol),
}

const GLSL_STAGES: [(&str, Stage); 14] = [
    ("GL_VERTEX_SHADER", Stage::Vertex),
    ("GL_TESSELLATION_CONTROL_SHADER", Stage::TessControl),
    ("GL_TESSELLATION_EVALUATION_SHADER", Stage::TessEvaluation),
    ("GL_GEOMETRY_SHADER", Stage::Geometry),
    ("GL_TASK_SHADER_EXT", Stage::Task),
    ("GL_MESH_SHADER_EXT", Stage::Mesh),
    ("GL_FRAGMENT_SHADER", Stage::Fragment),
    ("GL_COMPUTE_SHADER", Stage::Compute),
    ("GL_RAY_GENERATION_SHADER_EXT", Stage::RayGeneration),
    ("GL_INTERSECTION_SHADER_EXT", Stage::Intersection),
    ("GL_ANY_HIT_SHADER_EXT", Stage::AnyHit),
    ("GL_CLOSEST_HIT_SHADER_EXT", Stage::ClosestHit),
    ("GL_MISS_SHADER_EXT", Stage::Miss),
    ("GL_CALLABLE_SHADER_EXT", Stage::Callable),
];

/// The values of `__SHADER_TARGET_STAGE`, but for that of a library.
const HLSL_STAGES: [(&str, Stage, u32); 8] = [
    ("__SHADER_STAGE_PIXEL", Stage::Fragment, 0),
    ("__SHADER_STAGE_VERTEX", Stage::Vertex, 1),
    ("__SHADER_STAGE_GEOMETRY", Stage::Geometry, 2),
    ("__SHADER_STAGE_HULL", Stage::TessControl, 3),
    ("__SHADER_STAGE_DOMAIN", Stage::TessEvaluation, 4),
    ("__SHADER_STAGE_COMPUTE", Stage::Compute, 5),
    ("__SHADER_STAGE_MESH", Stage::Mesh, 13),
    ("__SHADER_STAGE_AMPLIFICATION", Stage::Task, 14),
];
const HLSL_LIBRARY: u32 = 6;

impl Preprocessor<'_, '_> {
    pub(super) fn is_defined(&self, name: Token) -> bool {
        self.macros.find(name.text).is_some() || self.predefined(name).is_some()
    }

    pub(super) fn predefined(&self, name: Token) -> Option<Predefined> {
        if name.marks & SPECIAL == 0 || !matches!(self.macros.meaning(name.text), Meaning::Unset) {
            return None;
        }
        Some(match self.name_of(name) {
            b"__LINE__" => Predefined::Line,
            b"__FILE__" => Predefined::File,
            b"_Pragma" => Predefined::Pragma,
            b"__has_include" => Predefined::HasInclude,
            b"__COUNTER__" if self.is_hlsl => Predefined::Counter,
            b"__has_feature" | b"__has_extension" if self.is_hlsl => Predefined::HasFeature,
            text @ [b'_', b'_', ..] if self.is_hlsl => Predefined::Number(self.hlsl_number(text)?),
            text @ ([b'G' | b'V', ..] | b"__VERSION__") if !self.is_hlsl => {
                Predefined::Number(self.glsl_number(text, name.text)?)
            }
            _ => return None,
        })
    }

    fn glsl_number(&self, name: &[u8], symbol: Symbol) -> Option<u32> {
        let (version, is_vulkan) = (self.version.0, self.input.options.target.is_vulkan());
        let is_defined = match name {
            b"__VERSION__" => return Some(version.number.into()),
            b"VULKAN" => return is_vulkan.then_some(100),
            b"GL_SPIRV" => return (!is_vulkan).then_some(100),
            b"GL_ES" | b"GL_es_profile" => version.es,
            b"GL_core_profile" => !version.es && version.number >= 150,
            b"GL_FRAGMENT_PRECISION_HIGH" => true,
            _ => match GLSL_STAGES.iter().find(|row| row.0.as_bytes() == name) {
                Some(row) => self.stage == Some(row.1),
                None => dialect::is_extension(self.session.names.text(symbol), version),
            },
        };
        is_defined.then_some(1)
    }

    fn hlsl_number(&self, name: &[u8]) -> Option<u32> {
        let options = self.input.options;
        let (major, minor) = options.hlsl.shader_model.unwrap_or((6, 8));
        Some(match name {
            b"__HLSL_VERSION" => options.hlsl.version.unwrap_or(2021),
            b"__hlsl_dx_compiler" | b"__spirv__" | b"__SPIRV_MAJOR_VERSION__" => 1,
            // The release of DXC whose language this is. Headers fall back on FXC's ways without them.
            b"__DXC_VERSION_MAJOR" => 1,
            b"__DXC_VERSION_MINOR" => 8,
            b"__DXC_VERSION_RELEASE" => 2505,
            b"__DXC_VERSION_COMMITS" => 0,
            b"__SPIRV_MINOR_VERSION__" => options.spirv_version() as u32,
            b"__HLSL_ENABLE_16_BIT" if options.hlsl.enable_16bit => 1,
            b"__SHADER_TARGET_MAJOR" => major.into(),
            b"__SHADER_TARGET_MINOR" => minor.into(),
            b"__SHADER_TARGET_STAGE" => {
                HLSL_STAGES.iter().find(|row| Some(row.1) == self.stage).map_or(HLSL_LIBRARY, |row| row.2)
            }
            b"__SHADER_STAGE_LIBRARY" => HLSL_LIBRARY,
            _ => HLSL_STAGES.iter().find(|row| row.0.as_bytes() == name)?.2,
        })
    }

    pub(super) fn has_feature(&self, feature: Token) -> bool {
        self.name_of(feature) == b"hlsl_vk_buffer_pointer"
    }

    /// The token that `name` stands for, which for an operator is itself.
    pub(super) fn predefined_token(&mut self, predefined: Predefined, name: Token) -> Token {
        let mut depth = 0;
        let place = match predefined {
            Predefined::Line | Predefined::File => self.session.sources.trace(name.span, &mut |_, _| depth += 1),
            _ => None,
        };
        self.spend(depth, name.span);
        let file_and_offset = place.map(|place| (&self.session.sources.files()[place.file], place.start));
        let (kind, text) = match (predefined, self.open.last().map_or(FileName::Own, |file| file.name)) {
            (Predefined::Number(number), _) | (Predefined::File, FileName::Numbered(number)) => {
                (TokenKind::Number, number.to_string())
            }
            (Predefined::Line, _) => {
                let line = file_and_offset.map_or(0, |(file, offset)| file.presumed_line(offset).1);
                (TokenKind::Number, line.to_string())
            }
            (Predefined::File, FileName::Named(text)) => (TokenKind::String, self.session.names.text(text).into()),
            // Without its folder, which would make the module depend on where it was built.
            (Predefined::File, FileName::Own) if self.is_hlsl => {
                let name = file_and_offset.and_then(|(file, _)| file.path.file_name()).unwrap_or_default();
                (TokenKind::String, name.to_string_lossy().replace(['"', '\\', '\n'], "_"))
            }
            (Predefined::File, FileName::Own) => (TokenKind::Number, "0".into()),
            (Predefined::Counter, _) => {
                self.counter += 1;
                (TokenKind::Number, (self.counter - 1).to_string())
            }
            (Predefined::Pragma | Predefined::HasInclude | Predefined::HasFeature, _) => return name,
        };
        Token { kind, marks: name.marks & !SPECIAL, text: self.session.names.intern(&text), span: name.span }
    }
}
