//! The errors for names that mean nothing, with what may have been meant.

use super::names::{Entity, ROOT, ScopeId, VULKAN, Wanted};
use super::{Checker, intrinsics};
use crate::diagnostics::nearest;
use crate::syntax::Name;
use crate::syntax::hlsl::BuiltInType;

/// What HLSL calls the things of GLSL that it names otherwise.
fn from_glsl(name: &str) -> Option<String> {
    let renamed = match name {
        "mix" => "lerp",
        "fract" => "frac",
        "mod" => "fmod",
        "dFdx" => "ddx",
        "dFdy" => "ddy",
        "inversesqrt" => "rsqrt",
        "bitCount" => "countbits",
        "floatBitsToUint" => "asuint",
        "uintBitsToFloat" => "asfloat",
        "barrier" => "GroupMemoryBarrierWithGroupSync",
        _ => {
            let (stem, size) =
                name.split_at_checked(name.len().checked_sub(1)?).filter(|parts| matches!(parts.1, "2" | "3" | "4"))?;
            let scalars = [("vec", "float"), ("ivec", "int"), ("uvec", "uint"), ("bvec", "bool"), ("dvec", "double")];
            let vector = scalars.iter().find(|known| known.0 == stem).map(|known| format!("{}{size}", known.1));
            return vector.or_else(|| (stem == "mat").then(|| format!("float{size}x{size}")));
        }
    };
    Some(renamed.to_owned())
}

/// Why Vulkan lacks something that Direct3D builds in. A shader may declare these names itself.
fn left_out(name: &str) -> Option<&'static str> {
    let lookup = ["tex1D", "tex2D", "tex3D", "texCUBE"].iter().find_map(|stem| name.strip_prefix(stem));
    Some(match name {
        "abort" | "errorf" => "a shader cannot end its draw or dispatch",
        "noise" => "only Direct3D 9's texture shaders had it; write a function of that name",
        "GetRenderTargetSampleCount" => "pass the count as a specialization or push constant",
        "GetRenderTargetSamplePosition" => "`frac` of a `sample` position gives that of the current sample",
        "FeedbackTexture2D" | "FeedbackTexture2DArray" => "SPIR-V has no sampler feedback",
        _ if matches!(lookup, Some("" | "bias" | "grad" | "lod" | "proj")) => {
            "it is Direct3D 9's; use a texture's `Sample` methods"
        }
        _ => return None,
    })
}

impl Checker<'_> {
    #[cold]
    pub(super) fn unknown_name(&mut self, name: Name, wanted: Wanted) -> Entity {
        if self.ast.skipped_names.contains(&name.symbol) || self.has_given_up() {
            return Entity::Error;
        }
        let text = self.text(name.symbol).to_owned();
        if self.find(name.symbol, Wanted::Anything).is_some() {
            let what = if let Wanted::Type = wanted { "type" } else { "function" };
            self.error(name.span, format!("`{text}` is not a {what}"));
            return Entity::Error;
        }
        let later = self.declared_in(ROOT, name.symbol, wanted, u32::MAX);
        if let (None, Some(reason)) = (later, left_out(&text)) {
            self.error(name.span, format!("`{text}` has no equivalent in Vulkan")).note(reason);
            return Entity::Error;
        }
        let near = from_glsl(&text).or_else(|| self.near_name(&text, wanted));
        let report = self.error(name.span, format!("`{text}` is not declared"));
        match later {
            Some((_, span)) => report.label(span, "it is declared here, after its use"),
            None => report.suggest(near.as_deref()),
        };
        Entity::Error
    }

    fn near_name(&self, text: &str, wanted: Wanted) -> Option<String> {
        let scopes: Vec<ScopeId> =
            std::iter::successors(Some(self.context.scope), |&scope| self.namespaces.parent(scope)).collect();
        let declared = self.locals.visible().chain(self.namespaces.declared_among(&scopes));
        let declared = declared.take(self.session.reports.names_to_search());
        let declared = declared.filter(|known| self.suits(known.1, wanted)).map(|known| self.text(known.0));
        let shapes = ["2", "3", "4", "3x3", "4x4"];
        let vectors: Vec<String> = ["float", "int", "uint", "half"]
            .iter()
            .flat_map(|base| shapes.map(|shape| format!("{base}{shape}")))
            .collect();
        let mut candidates: Vec<&str> = declared.chain(vectors.iter().map(String::as_str)).collect();
        for name in BuiltInType::names() {
            candidates.push(name);
        }
        if !matches!(wanted, Wanted::Type) {
            candidates.extend(intrinsics::GLOBAL.rows.iter().map(|row| row.0));
        }
        nearest(text, candidates).map(str::to_owned)
    }

    /// Reports that `scope`, which is called `owner`, has no member `name`.
    #[cold]
    pub(super) fn unknown_member(&mut self, scope: ScopeId, owner: &str, name: Name) {
        if self.ast.skipped_names.contains(&name.symbol) {
            return;
        }
        let scopes = [vec![scope], self.imports_of(scope)].concat();
        let members = self.namespaces.declared_among(&scopes).take(self.session.reports.names_to_search());
        let mut candidates: Vec<&str> = members.map(|known| self.text(known.0)).collect();
        if scope == VULKAN {
            candidates.extend(intrinsics::VULKAN.rows.iter().map(|row| row.0));
        }
        let near = nearest(self.text(name.symbol), candidates).map(str::to_owned);
        self.error(name.span, format!("`{owner}` has no member `{}`", self.text(name.symbol))).suggest(near.as_deref());
    }
}
