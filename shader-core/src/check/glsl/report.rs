//! The messages that many rules share.

use super::stages::Stages;
use super::{Checker, Entity, builtin};
use crate::diagnostics::{Report, nearest};
use crate::dialect::Feature;
use crate::source::Span;
use crate::symbol::Symbol;
use crate::syntax::Name;
use crate::syntax::glsl::keyword_feature;
use crate::tree::ExprId;

/// What a name is used as.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Value,
    Type,
    Function,
}

impl Checker<'_> {
    pub(super) fn text(&self, symbol: Symbol) -> &str {
        self.session.names.text(symbol)
    }

    #[inline(always)]
    pub(super) fn span_of(&self, expr: ExprId) -> Span {
        self.b.body.exprs[expr].span
    }

    #[cold]
    pub(super) fn error(&mut self, span: Span, message: impl Into<String>) -> &mut Report {
        self.session.reports.error(span, message)
    }

    /// Reports an error, and gives the expression that stands for what is wrong.
    #[cold]
    pub(super) fn fail(&mut self, span: Span, message: impl Into<String>) -> ExprId {
        self.error(span, message);
        self.b.error()
    }

    /// Whether `feature` is on. If not, reports that `what` needs it.
    #[inline]
    pub(super) fn require(&mut self, feature: Feature, span: Span, what: &str) -> bool {
        let is_on = self.has(feature);
        if !is_on {
            self.report_not_enabled(feature, span, what);
        }
        is_on
    }

    #[cold]
    pub(super) fn report_not_enabled(&mut self, feature: Feature, span: Span, what: &str) {
        let help = self.dialect.how_to_get(feature);
        self.error(span, format!("{what} is not enabled")).help(help);
    }

    /// Whether this is one of `stages`. If not, reports that `word` does not belong here.
    #[inline]
    pub(super) fn require_stage(&mut self, stages: Stages, span: Span, word: &str) -> bool {
        let is_allowed = stages.contains(self.stage);
        if !is_allowed {
            let message = format!("`{word}` is not available in {} shaders", self.stage);
            self.error(span, message).note(format!("it is for {} shaders", stages.spelled()));
        }
        is_allowed
    }

    #[cold]
    pub(super) fn report_redefinition(&mut self, name: Name, first: Span) {
        let message = format!("`{}` is already declared in this scope", self.text(name.symbol));
        self.error(name.span, message).label(first, "first declared here");
    }

    #[cold]
    pub(super) fn report_unknown(&mut self, name: Name, role: Role) {
        // Searching the names in scope for each of many errors would take quadratic time.
        if self.session.reports.is_full() {
            return;
        }
        let text = self.text(name.symbol);
        if let Some(feature) = keyword_feature(&self.session.names, name.symbol) {
            return self.report_not_enabled(feature, name.span, &format!("`{text}`"));
        } else if self.ast.skipped_names.contains(&name.symbol) {
            return;
        }
        let message = match role {
            Role::Value => format!("`{text}` is not declared"),
            Role::Type => format!("there is no type called `{text}`"),
            Role::Function => format!("there is no function called `{text}`"),
        };
        let help = successor(text).map(str::to_owned).or_else(|| self.near_name(text, role));
        let report = self.error(name.span, message);
        if let Some(help) = help {
            report.help(help);
        }
    }

    fn near_name(&self, name: &str, role: Role) -> Option<String> {
        let mut candidates = Vec::new();
        for (symbol, (entity, _)) in self.scopes.visible().take(self.session.reports.names_to_search()) {
            let fits = match entity {
                Entity::Type(_) => role != Role::Value,
                Entity::Functions(_) => role == Role::Function,
                Entity::BlockName(_) | Entity::Error => false,
                _ => role == Role::Value,
            };
            if fits {
                candidates.push(self.text(symbol));
            }
        }
        match role {
            Role::Value => builtin::variable_names(&mut candidates),
            Role::Function => builtin::function_names(&mut candidates),
            Role::Type => {}
        }
        if role != Role::Value {
            candidates.extend(COMMON_TYPES.split(' '));
        }
        nearest(name, candidates).map(|near| format!("did you mean `{near}`?"))
    }
}

const COMMON_TYPES: &str = "float int uint bool void vec2 vec3 vec4 ivec2 ivec3 ivec4 uvec2 uvec3 uvec4 mat2 mat3 mat4 \
    sampler sampler2D sampler3D samplerCube sampler2DArray sampler2DShadow texture2D image2D subpassInput";

/// What to write for a name from older GLSL or from HLSL.
fn successor(name: &str) -> Option<&'static str> {
    Some(match name {
        "gl_FragColor" | "gl_FragData" => "declare an output, as in `layout(location = 0) out vec4 color;`",
        "texture2DLod" | "textureCubeLod" => "use `textureLod`",
        "texture2DProj" => "use `textureProj`",
        "shadow2D" => "use `texture`",
        "float2" | "float3" | "float4" => "GLSL's vectors are `vec2`, `vec3` and `vec4`",
        "lerp" => "GLSL calls it `mix`",
        "frac" => "GLSL calls it `fract`",
        "atan2" => "GLSL calls it `atan`",
        "saturate" => "use `clamp(x, 0.0, 1.0)`",
        _ => return None,
    })
}
