//! Separate textures that a shadow sampler reads.
//!
//! GLSL has no type for them. Vulkan does not mind, but tools that reflect or translate a module look for a depth
//! image, which glslc gives to a texture whose first use is with a `samplerShadow`.

use super::Checker;
use crate::tree::{Body, ExprId, ExprKind, GlobalId};
use crate::types::{Image, Type};

impl Checker<'_> {
    pub(super) fn note_combination(&mut self, texture: ExprId, compares: bool) {
        if let Some(global) = loaded_global(&self.b.body, texture) {
            self.global_facts[global.index()].first_compares.get_or_insert(compares);
        }
    }

    /// Every function must be finished.
    pub(super) fn mark_depth_textures(&mut self) {
        let (module, mut has_any) = (&mut self.b.module, false);
        for (id, facts) in module.globals.ids().zip(&self.global_facts) {
            if let (Some(true), false) = (facts.first_compares, facts.is_passed)
                && let Type::Image(image) = module.types.get(module.globals[id].ty)
            {
                module.globals[id].ty = module.types.intern(Type::Image(Image { depth: true, ..image }));
                has_any = true;
            }
        }
        if !has_any {
            return;
        }
        for function in module.functions.ids() {
            let body = &mut module.functions[function].body;
            for expr in body.exprs.ids() {
                if let Some(ty) = loaded_global(body, expr).map(|global| module.globals[global].ty)
                    && matches!(module.types.get(ty), Type::Image(_))
                {
                    body.exprs[expr].ty = ty;
                }
            }
        }
    }
}

/// The global whose whole value `expr` is.
fn loaded_global(body: &Body, expr: ExprId) -> Option<GlobalId> {
    match body.exprs[expr].kind {
        ExprKind::Reuse(value) | ExprKind::NonUniform(value) => loaded_global(body, value),
        ExprKind::Sequence(steps) => loaded_global(body, *body.operands[steps].last()?),
        ExprKind::Load(place) => match body.exprs[place].kind {
            ExprKind::Global(global) => Some(global),
            _ => None,
        },
        _ => None,
    }
}
