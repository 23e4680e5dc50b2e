//! Variables outside functions, apart from blocks.

use spirv::{Dim, ImageFormat, StorageClass};

use super::variable::{Declared, own_traits};
use super::{OpenArray, Qualified, Sites, Storage};
use crate::BindingClass;
use crate::arena::List;
use crate::check::glsl::facts::Holds;
use crate::check::glsl::stages::Stages;
use crate::check::glsl::{Checker, Entity};
use crate::dialect::Feature;
use crate::source::Span;
use crate::syntax;
use crate::tree::{Decorated, ExprId, Global, GlobalId, StmtKind};
use crate::types::{Image, Qualifiers, Scalar, StructId, Traits, Type, TypeId};

#[derive(Clone, Copy, Default)]
pub(crate) struct GlobalFacts {
    /// Whether it is a `const` that is computed at the start.
    pub(crate) is_constant: bool,
    /// Whether an expression has named it.
    pub(crate) named: bool,
    /// Whether the first combined sampler that is made of this texture compares depths.
    pub(crate) first_compares: Option<bool>,
    /// Whether a function takes it by reference, and so its type must stay that of the parameter.
    pub(crate) is_passed: bool,
    /// Whether an expression has named each of the first 64 members of a block without an instance name.
    pub(crate) named_members: u64,
    /// The first redeclaration of a built-in whose layout must not change.
    pub(crate) redeclared: Option<(List<syntax::glsl::Qualifier>, Span)>,
}

impl Checker<'_> {
    pub(crate) fn add_global(&mut self, global: Global) -> GlobalId {
        self.global_facts.push(GlobalFacts::default());
        self.b.module.globals.push(global)
    }

    /// The block that a global is, or is an array of.
    pub(crate) fn block_of(&self, global: GlobalId) -> Option<StructId> {
        let types = &self.b.module.types;
        match types.get(types.innermost(self.b.module.globals[global].ty)) {
            Type::Struct(id) if types.structs[id].is_block => Some(id),
            _ => None,
        }
    }

    pub(super) fn global(&mut self, declared: &Declared) {
        let Declared { qualified, declarator, ty, traits, value } = *declared;
        let (name, holds) = (declarator.name, self.holds(ty));
        let class = self.storage_class(qualified, name.span);
        let mut global = Global::new(name.symbol, declarator.span, ty, class, Qualifiers::default());
        match class {
            StorageClass::Input | StorageClass::Output => self.varying(declared, &mut global),
            StorageClass::Uniform => self.uniform(declared, &mut global),
            StorageClass::StorageBuffer => _ = self.error(name.span, "a `buffer` must be a block"),
            _ => self.plain_global(declared, &mut global),
        }
        global.qualifiers.traits.insert(traits);
        if holds.has(Holds::RESOURCE)
            && !matches!(qualified.storage, Storage::Class(StorageClass::Uniform) | Storage::Foreign(_))
        {
            self.error(name.span, format!("`{}` can only be a uniform or a parameter", self.type_name(ty)));
        } else if holds.has(Holds::QUERY.with(Holds::COOPERATIVE_MATRIX)) && class != StorageClass::Private {
            self.error(name.span, format!("`{}` cannot have a storage qualifier", self.type_name(ty)));
        }
        let id = self.add_declared_global(global, qualified, name.span);
        self.global_facts[id.index()].is_constant = qualified.is_constant;
        if let Some(value) = value {
            self.initialize(id, value, declarator);
        }
        self.declare(name, Entity::Global(id));
    }

    /// Adds a variable or a block, with what its qualifiers spell out in SPIR-V's numbers.
    pub(super) fn add_declared_global(&mut self, global: Global, qualified: &Qualified, span: Span) -> GlobalId {
        self.check_singular(&global, span);
        let is_in_heap = global.qualifiers.traits.has(Traits::DESCRIPTOR_HEAP);
        if is_in_heap || global.qualifiers.descriptor_stride.is_some() {
            self.check_heap_declaration(&global, span);
        }
        let id = self.add_global(global);
        if global.qualifiers.traits.has(Traits::ARRAYED) {
            self.add_arrayed_varying(id, span);
        } else if self.is_open_array(global.ty) && !is_in_heap {
            self.add_open_array(OpenArray::Global(id), span);
        }
        if let Storage::Foreign(class) = qualified.storage {
            self.b.module.foreign.storage_classes.insert(id, class);
        }
        if qualified.has_foreign {
            self.foreign_decorations(qualified.list, Decorated::Global(id));
        }
        id
    }

    /// A shader has one variable of some classes, and one for each location of some others.
    fn check_singular(&mut self, global: &Global, span: Span) {
        use StorageClass::*;
        let (is_only, located) = match global.storage {
            IncomingRayPayloadKHR | RayPayloadKHR => {
                (global.storage == IncomingRayPayloadKHR, [RayPayloadKHR, IncomingRayPayloadKHR])
            }
            IncomingCallableDataKHR | CallableDataKHR => {
                (global.storage == IncomingCallableDataKHR, [CallableDataKHR, IncomingCallableDataKHR])
            }
            HitObjectAttributeEXT => (false, [global.storage; 2]),
            HitAttributeKHR | TaskPayloadWorkgroupEXT | ShaderRecordBufferKHR => (true, [global.storage; 2]),
            _ => return,
        };
        let location = global.qualifiers.location;
        for other in self.b.module.globals.items() {
            let message = match location {
                _ if is_only && other.storage == global.storage => {
                    "a shader can have only one variable with this storage qualifier".to_owned()
                }
                Some(number) if located.contains(&other.storage) && other.qualifiers.location == location => {
                    format!("location {number} is used twice")
                }
                _ => continue,
            };
            self.session.reports.error(span, message).label(other.span, "the first is here");
            return;
        }
    }

    /// A private or shared variable, or a payload.
    fn plain_global(&mut self, declared: &Declared, global: &mut Global) {
        let (qualified, holds) = (declared.qualified, self.holds(declared.ty));
        if global.storage == StorageClass::Private {
            self.note_reference_variable(holds, qualified.traits);
        }
        let (site, allowed) = match global.storage {
            StorageClass::Private if qualified.is_constant => (Sites::CONSTANT, Traits::PRECISE),
            StorageClass::Private if qualified.storage == Storage::None => (Sites::NONE, own_traits(holds)),
            StorageClass::Private => (Sites::PAYLOAD.with(Sites::UNIFORM), own_traits(holds)),
            StorageClass::Workgroup => (Sites::NONE, Traits::PRECISE.with(Traits::MEMORY)),
            StorageClass::TaskPayloadWorkgroupEXT | StorageClass::HitAttributeKHR => (Sites::NONE, Traits::PRECISE),
            _ => (Sites::PAYLOAD, Traits::PRECISE),
        };
        self.check_traits(qualified, allowed, "this variable");
        self.require_arithmetic(declared.ty, declared.declarator.name.span);
        global.qualifiers = self.layout(qualified, site).qualifiers;
    }

    fn uniform(&mut self, declared: &Declared, global: &mut Global) {
        let (qualified, span) = (declared.qualified, declared.declarator.name.span);
        let innermost = self.b.module.types.get(self.b.module.types.innermost(declared.ty));
        let (site, allowed, binding_class) = match innermost {
            Type::Image(Image { dim: Dim::DimSubpassData, .. }) => {
                self.require_stage(Stages::FRAG, span, "subpassInput");
                (Sites::SUBPASS_INPUT, Traits::NONE, Some(BindingClass::Texture))
            }
            Type::Image(Image { storage: true, .. }) => (Sites::IMAGE, Traits::MEMORY, Some(BindingClass::Image)),
            Type::Image(_) | Type::SampledImage(_) => (
                Sites::NONE,
                Traits::NON_TEMPORAL.with(Traits::NON_PRIVATE).with(Traits::VOLATILE),
                Some(BindingClass::Texture),
            ),
            Type::Sampler { .. } => (Sites::NONE, Traits::NONE, Some(BindingClass::Sampler)),
            Type::AtomicCounter => (Sites::COUNTER, Traits::NONE, None),
            _ => (Sites::NONE, Traits::NONE, None),
        };
        self.check_traits(qualified, allowed.with(Traits::PRECISE), "this uniform");
        let given = self.layout(qualified, site.with(Sites::UNIFORM));
        global.qualifiers = Qualifiers { binding_class, ..given.qualifiers };
        global.storage = StorageClass::UniformConstant;
        match innermost {
            Type::Image(_) if site == Sites::SUBPASS_INPUT && given.qualifiers.input_attachment.is_none() => {
                // An array always needs it, since its elements take the indices that follow.
                let is_array = matches!(self.b.module.types.get(declared.ty), Type::Array { .. });
                if is_array || !self.has(Feature::OptionalAttachmentIndex) {
                    self.error(span, "a subpass input needs `layout(input_attachment_index = …)`");
                }
            }
            Type::Image(image) if site == Sites::IMAGE => {
                let format = given.format.unwrap_or(ImageFormat::Unknown);
                self.check_format(Image { format, ..image }, qualified.traits, span);
                let formatted = self.b.module.types.intern(Type::Image(Image { format, ..image }));
                global.ty = self.b.module.types.with_innermost(global.ty, formatted);
            }
            Type::AtomicCounter => {
                let next = self.defaults.counter_offsets.remove(&given.qualifiers.binding.unwrap_or(0));
                global.qualifiers.offset = given.qualifiers.offset.or(next);
                global.storage = StorageClass::AtomicCounter;
            }
            _ => {}
        }
        let holds = self.holds(declared.ty);
        if !self.takes_opengl_style() && !holds.has(Holds::RESOURCE.with(Holds::FOREIGN)) {
            let message =
                format!("`{}` holds data outside a block, which Vulkan does not allow", self.text(global.name));
            self.error(span, message).help("move it into a block, or have that done with `relaxed` (`--relaxed`)");
        }
    }

    fn check_format(&mut self, image: Image, traits: Traits, span: Span) {
        use ImageFormat::*;
        let texel = match image.format {
            Unknown if traits.has(Traits::WRITE_ONLY) || self.has(Feature::ImageLoadFormatted) => return,
            Unknown => {
                let help = self.dialect.how_to_get(Feature::ImageLoadFormatted);
                self.error(span, "an image that is not `writeonly` needs a format, as in `layout(rgba8)`").help(help);
                return;
            }
            Rgba32i | Rgba16i | Rgba8i | R32i | Rg32i | Rg16i | Rg8i | R16i | R8i => Scalar::I32,
            Rgba32ui | Rgba16ui | Rgba8ui | R32ui | Rgb10a2ui | Rg32ui | Rg16ui | Rg8ui | R16ui | R8ui => Scalar::U32,
            R64i => Scalar::I64,
            R64ui => Scalar::U64,
            _ => Scalar::F32,
        };
        let is_one_way = traits.has(Traits::READ_ONLY.with(Traits::WRITE_ONLY));
        if texel != image.texel {
            let (holds, has) = (self.type_name(TypeId::scalar(texel)), self.type_name(TypeId::scalar(image.texel)));
            self.error(span, format!("this format holds `{holds}`, but the image's texels are `{has}`"));
        } else if self.is_es() && !is_one_way && !matches!(image.format, R32f | R32i | R32ui | R64i | R64ui) {
            self.error(span, "in GLSL ES, an image of this format must be `readonly` or `writeonly`");
        }
    }

    /// `layout(binding = 0, offset = 4) uniform atomic_uint;`
    pub(super) fn set_counter_offset(&mut self, qualified: &Qualified) {
        let given = self.layout(qualified, Sites::UNIFORM.with(Sites::COUNTER)).qualifiers;
        if let Some(offset) = given.offset {
            self.defaults.counter_offsets.insert(given.binding.unwrap_or(0), offset);
        }
    }

    fn initialize(&mut self, id: GlobalId, value: ExprId, declarator: &syntax::glsl::Declarator) {
        let is_empty_braces = declarator.initializer.is_some_and(
            |written| matches!(self.ast.exprs[written].kind, syntax::ExprKind::Braces(items) if items.is_empty()),
        );
        let (span, constant) = (self.span_of(value), self.b.as_constant(value));
        match self.b.module.globals[id].storage {
            _ if self.b.is_error(value) => {}
            StorageClass::Private if constant.is_none() => {
                if !self.is_made_of_constants(value) {
                    self.require(
                        Feature::ComputedGlobals,
                        span,
                        "a global whose initial value is no constant expression",
                    );
                }
                self.b.span = declarator.span;
                let place = self.b.global(id);
                let store = self.b.assign(place, value);
                self.b.statement(StmtKind::Expr(store), declarator.span);
            }
            StorageClass::Private => self.b.module.globals[id].initializer = constant,
            StorageClass::Workgroup if is_empty_braces => self.b.module.globals[id].initializer = constant,
            StorageClass::Workgroup => _ = self.error(span, "a `shared` variable can only be initialized with `{}`"),
            StorageClass::UniformConstant if constant.is_some() && !self.is_es() => {
                self.b.module.globals[id].initializer = constant;
            }
            _ => _ = self.error(span, "a variable with this storage qualifier cannot have this initial value"),
        }
    }
}
