//! What later declarations inherit: default layouts and precisions.

use rustc_hash::FxHashMap;
use spirv::{Dim, StorageClass};

use super::{Qualified, Sites, Storage};
use crate::Stage;
use crate::arena::List;
use crate::check::glsl::Checker;
use crate::source::Span;
use crate::syntax::glsl::{Qualifier, QualifierWord, TypeSpec};
use crate::types::{Image, Layout, Scalar, Traits, Type, TypeId};

#[derive(Default)]
pub(crate) struct Defaults {
    pub(crate) invariant_outputs: bool,
    /// Whether `precise` is written anywhere.
    pub(crate) has_precise: bool,
    /// The packing and the matrix order of uniform, buffer and shared blocks.
    blocks: [(Option<Layout>, Traits); 3],
    pub(super) stream: Option<u8>,
    pub(super) xfb_buffer: Option<u8>,
    /// Each buffer's stride.
    xfb_strides: Vec<(u8, u32, Span)>,
    /// The specialization constants by their ids.
    pub(super) constant_ids: FxHashMap<u32, Span>,
    /// The offset that the next atomic counter of a binding gets, where a declaration without a name sets it.
    pub(super) counter_offsets: FxHashMap<u32, u32>,
    precisions: Vec<Precision>,
    scope_depth: u32,
}

struct Precision {
    ty: TypeId,
    is_relaxed: bool,
    scope_depth: u32,
}

impl Defaults {
    #[inline]
    pub(crate) fn open_scope(&mut self) {
        self.scope_depth += 1;
    }

    #[inline]
    pub(crate) fn close_scope(&mut self) {
        while let [.., last] = self.precisions.as_slice()
            && last.scope_depth == self.scope_depth
        {
            self.precisions.pop();
        }
        self.scope_depth -= 1;
    }

    /// The packing and the matrix order that a block with the keyword for `class` inherits.
    pub(super) fn of_blocks(&mut self, class: StorageClass) -> &mut (Option<Layout>, Traits) {
        match class {
            StorageClass::Uniform => &mut self.blocks[0],
            StorageClass::StorageBuffer => &mut self.blocks[1],
            _ => &mut self.blocks[2],
        }
    }
}

impl Checker<'_> {
    /// Qualifiers that stand alone.
    pub(crate) fn set_defaults(&mut self, list: List<Qualifier>) {
        let Some(first) = self.syntax.qualifiers[list].first() else { return };
        let (qualified, span) = (self.qualified(list), first.span);
        if !self.scopes.is_outermost() {
            self.error(span, "qualifiers cannot stand alone inside a function");
            return;
        }
        self.check_traits(&qualified, Traits::NONE, "all later declarations");
        match qualified.storage {
            Storage::In => _ = self.layout(&qualified, Sites::ALL_INPUTS),
            Storage::Out => self.set_output_defaults(&qualified, span),
            Storage::Class(class @ (StorageClass::Uniform | StorageClass::StorageBuffer | StorageClass::Workgroup)) => {
                let given = self.layout(&qualified, Sites::ALL_BLOCKS);
                let (packing, order) = self.defaults.of_blocks(class);
                *packing = given.packing.or(*packing);
                if given.qualifiers.traits.has(Traits::ORDER) {
                    *order = given.qualifiers.traits;
                }
            }
            Storage::None if qualified.has_foreign => self.foreign_modes(list),
            Storage::None if self.layout(&qualified, Sites::ALL_BLOCKS).packing.is_none() && qualified.has_layout => {}
            _ => _ = self.error(span, "qualifiers that stand alone need `in`, `out`, `uniform`, `buffer` or `shared`"),
        }
    }

    fn set_output_defaults(&mut self, qualified: &Qualified, span: Span) {
        let given = self.layout(qualified, Sites::ALL_OUTPUTS).qualifiers;
        self.defaults.stream = given.stream.or(self.defaults.stream);
        self.defaults.xfb_buffer = given.xfb_buffer.or(self.defaults.xfb_buffer);
        let (Some(stride), buffer) = (given.xfb_stride, self.defaults.xfb_buffer.unwrap_or(0)) else { return };
        match self.defaults.xfb_strides.iter().find(|known| known.0 == buffer) {
            Some(&(_, known, earlier)) if known != stride => self.report_contradiction(span, earlier),
            Some(_) => {}
            None => self.defaults.xfb_strides.push((buffer, stride, span)),
        }
    }

    /// Gives each captured output the stride that was declared for its buffer alone.
    pub(crate) fn spread_feedback_strides(&mut self) {
        for (buffer, stride, span) in std::mem::take(&mut self.defaults.xfb_strides) {
            for id in self.b.module.globals.ids() {
                let global = &mut self.b.module.globals[id];
                if global.storage == StorageClass::Output
                    && global.qualifiers.xfb_buffer.unwrap_or(0) == buffer
                    && *global.qualifiers.xfb_stride.get_or_insert(stride) != stride
                {
                    let declared = global.span;
                    self.report_contradiction(declared, span);
                }
            }
        }
    }

    pub(crate) fn set_default_precision(&mut self, word: QualifierWord, written: &TypeSpec) {
        let ty = self.resolve_type(written);
        if self.precision_key(ty) != Some(ty) {
            if ty != TypeId::ERROR {
                self.error(written.span, "only `float`, `int` and opaque types can have a default precision");
            }
            return;
        }
        let scope_depth = self.defaults.scope_depth;
        self.defaults.precisions.retain(|known| (known.ty, known.scope_depth) != (ty, scope_depth));
        self.defaults.precisions.push(Precision { ty, is_relaxed: word != QualifierWord::High, scope_depth });
    }

    /// The trait for the precision of something that is declared at `span`.
    #[inline]
    pub(crate) fn precision(&mut self, qualified: &Qualified, ty: TypeId, span: Span) -> Traits {
        if qualified.is_relaxed.is_none() && !self.is_es() && self.defaults.precisions.is_empty() {
            return Traits::NONE;
        }
        if self.is_relaxed(qualified, ty, span) { Traits::RELAXED_PRECISION } else { Traits::NONE }
    }

    fn is_relaxed(&mut self, qualified: &Qualified, ty: TypeId, span: Span) -> bool {
        let Some(key) = self.precision_key(ty) else {
            let innermost = self.b.module.types.innermost(ty);
            let is_number = innermost.shape().is_some_and(|shape| !shape.scalar.is_bool());
            if qualified.is_relaxed.is_some() && !is_number && innermost != TypeId::ERROR {
                self.error(span, format!("`{}` cannot have a precision", self.type_name(ty)));
            }
            return false;
        };
        let declared =
            self.defaults.precisions.iter().rev().find(|known| known.ty == key).map(|known| known.is_relaxed);
        let is_relaxed = qualified.is_relaxed.or(declared).or_else(|| self.predeclared_precision(key));
        is_relaxed.unwrap_or_else(|| {
            let name = self.type_name(key);
            self.error(span, format!("`{name}` has no default precision here"))
                .help(format!("add `precision highp {name};`"));
            // One such error is enough.
            self.defaults.precisions.insert(0, Precision { ty: key, is_relaxed: false, scope_depth: 0 });
            false
        })
    }

    fn predeclared_precision(&self, key: TypeId) -> Option<bool> {
        let in_fragment = self.stage == Stage::Fragment;
        match self.b.module.types.get(key) {
            _ if !self.is_es() => Some(false),
            Type::Scalar(Scalar::F32) => (!in_fragment).then_some(false),
            Type::Scalar(_) => Some(in_fragment),
            Type::SampledImage(image) | Type::Image(image) => {
                let Image { texel, dim, depth, arrayed, multisampled, storage, .. } = image;
                let is_plain = texel == Scalar::F32 && !(depth || arrayed || multisampled || storage);
                (is_plain && matches!(dim, Dim::Dim2D | Dim::DimCube)).then_some(true)
            }
            _ => Some(false),
        }
    }

    /// The type whose default precision `ty` has, if it has a precision.
    fn precision_key(&self, ty: TypeId) -> Option<TypeId> {
        let innermost = self.b.module.types.innermost(ty);
        match (innermost.shape().map(|shape| shape.scalar), self.b.module.types.get(innermost)) {
            (Some(Scalar::F32), _) => Some(TypeId::F32),
            (Some(Scalar::I32 | Scalar::U32), _) => Some(TypeId::I32),
            (_, Type::Image(_) | Type::SampledImage(_) | Type::Sampler { .. } | Type::AtomicCounter) => Some(innermost),
            _ => None,
        }
    }
}
