//! The words before a declaration, gathered and checked against each other.

use spirv::StorageClass;

use crate::Stage;
use crate::arena::List;
use crate::check::glsl::Checker;
use crate::check::glsl::stages::Stages;
use crate::source::Span;
use crate::syntax::glsl::{Qualifier, QualifierKind, QualifierWord, SpirvWord};
use crate::types::Traits;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Storage {
    None,
    In,
    Out,
    InOut,
    Class(StorageClass),
    /// A storage class by its number.
    Foreign(u32),
}

#[derive(Clone, Copy)]
pub(crate) struct Qualified {
    pub(crate) list: List<Qualifier>,
    pub(crate) storage: Storage,
    pub(crate) is_constant: bool,
    pub(crate) traits: Traits,
    pub(crate) by_reference: bool,
    pub(crate) is_literal: bool,
    /// Whether a precision is given, and whether that is below `highp`.
    pub(super) is_relaxed: Option<bool>,
    pub(super) is_smooth: bool,
    pub(super) has_layout: bool,
    pub(crate) has_foreign: bool,
}

impl Traits {
    pub(super) const COHERENCE: Self = Self::COHERENT
        .with(Self::DEVICE_COHERENT)
        .with(Self::QUEUE_FAMILY_COHERENT)
        .with(Self::WORKGROUP_COHERENT)
        .with(Self::SUBGROUP_COHERENT)
        .with(Self::SHADER_CALL_COHERENT);
    pub(crate) const MEMORY: Self = Self::COHERENCE
        .with(Self::READ_ONLY)
        .with(Self::WRITE_ONLY)
        .with(Self::RESTRICT)
        .with(Self::VOLATILE)
        .with(Self::NON_PRIVATE)
        .with(Self::NON_TEMPORAL);
    pub(super) const INTERPOLATION: Self = Self::FLAT.with(Self::NO_PERSPECTIVE).with(Self::EXPLICIT_INTERPOLATION);
    pub(super) const SAMPLING: Self = Self::CENTROID.with(Self::SAMPLE);
    pub(super) const ORDER: Self = Self::ROW_MAJOR.with(Self::COLUMN_MAJOR);
}

impl Checker<'_> {
    pub(crate) fn qualified(&mut self, list: List<Qualifier>) -> Qualified {
        let mut qualified = Qualified {
            list,
            storage: Storage::None,
            is_constant: false,
            traits: Traits::NONE,
            by_reference: false,
            is_literal: false,
            is_relaxed: None,
            is_smooth: false,
            has_layout: false,
            has_foreign: false,
        };
        let mut rest = &self.syntax.qualifiers[list];
        while let [Qualifier { kind, span }, tail @ ..] = rest {
            match *kind {
                QualifierKind::Layout(..) => qualified.has_layout = true,
                QualifierKind::Word(word) => self.add_word(&mut qualified, word, *span),
                QualifierKind::Spirv(SpirvWord::StorageClass, arguments) => {
                    let class = self.foreign_storage_class(arguments, *span);
                    self.set_storage(&mut qualified, Storage::Foreign(class), *span);
                }
                QualifierKind::Spirv(..) => qualified.has_foreign = true,
            }
            rest = tail;
        }
        qualified
    }

    fn add_word(&mut self, qualified: &mut Qualified, word: QualifierWord, span: Span) {
        let is_repeat = match word {
            QualifierWord::In if qualified.storage == Storage::Out => return qualified.storage = Storage::InOut,
            QualifierWord::Out if qualified.storage == Storage::In => return qualified.storage = Storage::InOut,
            QualifierWord::In => return self.set_storage(qualified, Storage::In, span),
            QualifierWord::Out => return self.set_storage(qualified, Storage::Out, span),
            QualifierWord::InOut => return self.set_storage(qualified, Storage::InOut, span),
            QualifierWord::Storage(class) => return self.set_storage(qualified, Storage::Class(class), span),
            QualifierWord::Attribute | QualifierWord::Varying => return self.add_old_word(qualified, word, span),
            QualifierWord::Const => std::mem::replace(&mut qualified.is_constant, true),
            QualifierWord::ByReference => std::mem::replace(&mut qualified.by_reference, true),
            QualifierWord::Literal => std::mem::replace(&mut qualified.is_literal, true),
            QualifierWord::Low | QualifierWord::Medium | QualifierWord::High => {
                qualified.is_relaxed.replace(word != QualifierWord::High).is_some()
            }
            QualifierWord::Smooth => {
                std::mem::replace(&mut qualified.is_smooth, true) || qualified.traits.has(Traits::INTERPOLATION)
            }
            QualifierWord::Trait(added) => {
                let groups = [Traits::INTERPOLATION, Traits::SAMPLING.with(Traits::PATCH), Traits::COHERENCE];
                let rivals = groups.into_iter().find(|group| group.has(added)).unwrap_or(added);
                let is_repeat = qualified.traits.has(rivals) || qualified.is_smooth && added.has(Traits::INTERPOLATION);
                qualified.traits.insert(added);
                self.defaults.has_precise |= added == Traits::PRECISE;
                is_repeat
            }
        };
        if is_repeat {
            self.report_repeat(span);
        }
    }

    fn add_old_word(&mut self, qualified: &mut Qualified, word: QualifierWord, span: Span) {
        let is_input = word == QualifierWord::Attribute || self.stage == Stage::Fragment;
        if self.is_es() || self.dialect.version.number >= 420 {
            let message = format!("`{}` is gone from this version of GLSL", self.session.sources.text(span));
            self.error(span, message).help(if is_input { "write `in`" } else { "write `out`" });
        } else if word == QualifierWord::Attribute {
            self.require_stage(Stages::VERT, span, "attribute");
        }
        self.set_storage(qualified, if is_input { Storage::In } else { Storage::Out }, span);
    }

    fn set_storage(&mut self, qualified: &mut Qualified, storage: Storage, span: Span) {
        if std::mem::replace(&mut qualified.storage, storage) != Storage::None {
            self.report_repeat(span);
        }
    }

    fn report_repeat(&mut self, span: Span) {
        let message = format!("`{}` repeats or contradicts an earlier qualifier", self.session.sources.text(span));
        self.error(span, message);
    }

    /// Reports each word that gives a trait beyond `allowed`. `what` is being declared.
    #[inline]
    pub(crate) fn check_traits(&mut self, qualified: &Qualified, allowed: Traits, what: &str) {
        if qualified.traits.without(allowed).0 != 0 || qualified.is_smooth && !allowed.has(Traits::FLAT) {
            self.report_traits(qualified, allowed, what);
        }
    }

    #[cold]
    fn report_traits(&mut self, qualified: &Qualified, allowed: Traits, what: &str) {
        for qualifier in &self.syntax.qualifiers[qualified.list] {
            let given = match qualifier.kind {
                QualifierKind::Word(QualifierWord::Trait(given)) => given,
                QualifierKind::Word(QualifierWord::Smooth) => Traits::FLAT,
                _ => continue,
            };
            if !allowed.has(given) {
                let message = format!("`{}` cannot qualify {what}", self.session.sources.text(qualifier.span));
                self.error(qualifier.span, message);
            }
        }
    }

    /// The class of a global, if this stage has it.
    pub(super) fn storage_class(&mut self, qualified: &Qualified, span: Span) -> StorageClass {
        use StorageClass::*;
        let class = match qualified.storage {
            Storage::None | Storage::Foreign(_) => return Private,
            Storage::In => Input,
            Storage::Out => Output,
            Storage::Class(class) => class,
            Storage::InOut => {
                self.error(span, "only a parameter can be `inout`");
                return Private;
            }
        };
        let (word, stages) = match class {
            Input => ("in", Stages::GRAPHICS.without(Stages::MESH)),
            Output => ("out", Stages::GRAPHICS),
            Workgroup => ("shared", Stages::WORKGROUP),
            TaskPayloadWorkgroupEXT => ("taskPayloadSharedEXT", Stages::TASK.with(Stages::MESH)),
            RayPayloadKHR => ("rayPayloadEXT", Stages::TRACING),
            IncomingRayPayloadKHR => ("rayPayloadInEXT", Stages::RAY.without(Stages::RINT)),
            HitAttributeKHR => ("hitAttributeEXT", Stages::HIT),
            CallableDataKHR => ("callableDataEXT", Stages::TRACING.with(Stages::RCALL)),
            IncomingCallableDataKHR => ("callableDataInEXT", Stages::RCALL),
            HitObjectAttributeEXT => ("hitObjectAttributeEXT", Stages::TRACING),
            _ => ("", Stages::ALL),
        };
        // A built-in that is declared by its number may be an input of any stage.
        if !qualified.has_foreign {
            self.require_stage(stages, span, word);
        }
        if qualified.is_constant {
            self.error(span, "`const` cannot go with another storage qualifier");
        }
        class
    }
}
