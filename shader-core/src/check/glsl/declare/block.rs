//! Interface blocks and buffer references.

use spirv::StorageClass;

use super::layout::Given;
use super::{OpenArray, Qualified, Sites, Storage};
use crate::BindingClass;
use crate::arena::List;
use crate::check::glsl::facts::Holds;
use crate::check::glsl::{Checker, Entity};
use crate::dialect::Feature;
use crate::source::Span;
use crate::symbol::Symbol;
use crate::syntax::Name;
use crate::syntax::glsl::{Block, Qualifier};
use crate::tree::{Decorated, Global};
use crate::types::{Layout, Member, Qualifiers, Struct, StructId, Traits, Type, TypeId};

/// What a block says to its members.
pub(crate) struct Head {
    qualified: Qualified,
    /// The class of its keyword, which a layout qualifier may refine.
    pub(crate) class: StorageClass,
    /// The block's own, with the defaults that it takes.
    pub(crate) qualifiers: Qualifiers,
}

impl Head {
    fn is_varying(&self) -> bool {
        matches!(self.class, StorageClass::Input | StorageClass::Output)
    }

    fn is_laid_out(&self) -> bool {
        matches!(self.class, StorageClass::Uniform | StorageClass::StorageBuffer | StorageClass::Workgroup)
    }
}

impl Checker<'_> {
    pub(crate) fn block(&mut self, block: &Block) {
        if !self.scopes.is_outermost() {
            self.error(block.name.span, "a block cannot be declared inside a function");
            return;
        }
        let (head, given) = self.block_head(block);
        if self.redeclare_built_in_block(block, &head) {
            return;
        }
        let class = given.class.unwrap_or(head.class);
        let id = if class == StorageClass::PhysicalStorageBuffer {
            self.reference_block(block.name)
        } else {
            self.declare_block_name(block.name, head.class);
            self.b.module.types.structs.push(Struct::new(block.name.symbol, block.span, Vec::new()))
        };
        let (members, decorated) = self.block_members(block, &head);
        self.check_member_names(&members);
        self.b.module.types.structs[id] = Struct {
            is_block: true,
            layout: self.packing(&head, &given, block.name.span),
            reference_align: (class == StorageClass::PhysicalStorageBuffer)
                .then(|| given.reference_align.unwrap_or(16)),
            ..Struct::new(block.name.symbol, block.span, members)
        };
        self.sum_up(id);
        for (position, qualifiers) in decorated {
            self.foreign_decorations(qualifiers, Decorated::Member(id, position));
        }
        self.note_open_members(id, head.class);
        if class != StorageClass::PhysicalStorageBuffer {
            self.block_variable(block, &head, class, id);
        } else if block.instance.is_some() {
            self.block_variable(block, &head, head.class, id);
        }
    }

    fn block_head(&mut self, block: &Block) -> (Head, Given) {
        let (qualified, span) = (self.qualified(block.qualifiers), block.name.span);
        let class = self.storage_class(&qualified, span);
        let (site, allowed) = match class {
            StorageClass::Input => (Sites::INPUT_BLOCK, None),
            StorageClass::Output => (Sites::OUTPUT_BLOCK, None),
            StorageClass::Uniform => (Sites::UNIFORM_BLOCK, Some(Traits::MEMORY)),
            StorageClass::StorageBuffer => (Sites::BUFFER_BLOCK, Some(Traits::MEMORY)),
            StorageClass::Workgroup => {
                self.require(Feature::SharedBlocks, span, "a `shared` block");
                (Sites::SHARED_BLOCK, Some(Traits::MEMORY))
            }
            StorageClass::Private if qualified.storage == Storage::None => {
                self.error(span, "a block needs a storage qualifier, such as `uniform` or `buffer`");
                (Sites::NONE, Some(Traits::NONE))
            }
            _ => (Sites::PAYLOAD, Some(Traits::NONE)),
        };
        if let Some(allowed) = allowed {
            self.check_traits(&qualified, allowed, "this block");
        } else if self.is_at_end_of_pipeline(class) {
            self.error(span, "vertex inputs and fragment outputs cannot be blocks");
        } else {
            self.require(Feature::IoBlocks, span, "a block of inputs or outputs");
            self.check_varying_traits(&qualified, class);
        }
        let given = self.layout(&qualified, site);
        let mut head = Head { qualified, class, qualifiers: given.qualifiers };
        if head.is_laid_out() && !head.qualifiers.traits.has(Traits::ORDER) {
            head.qualifiers.traits.insert(self.defaults.of_blocks(class).1);
        }
        head.qualifiers.traits.insert(qualified.traits);
        if class == StorageClass::Output && self.defaults.invariant_outputs {
            head.qualifiers.traits.insert(Traits::INVARIANT);
        }
        if given.class.is_some()
            && (given.qualifiers.binding.is_some() || given.qualifiers.set.is_some())
            && given.class != Some(StorageClass::PhysicalStorageBuffer)
        {
            self.error(span, "this block is no descriptor, so it cannot have a `set` or a `binding`");
        }
        (head, given)
    }

    fn packing(&mut self, head: &Head, given: &Given, span: Span) -> Option<Layout> {
        if !head.is_laid_out() {
            return None;
        } else if given.class == Some(StorageClass::PushConstant) {
            return given.packing.or(Some(Layout::Std430));
        }
        let is_uniform = head.class == StorageClass::Uniform;
        let packing = given.packing.or(self.defaults.of_blocks(head.class).0);
        if is_uniform && packing == Some(Layout::Std430) {
            self.require(Feature::ScalarLayout, span, "`std430` for a uniform block");
        }
        packing.or(Some(if is_uniform { Layout::Std140 } else { Layout::Std430 }))
    }

    /// Blocks of different interfaces may share a name, which nothing else may then have.
    fn declare_block_name(&mut self, name: Name, class: StorageClass) {
        let interface = 1 << (class as u32).min(15);
        match self.scopes.get(name.symbol) {
            Some((Entity::BlockName(taken), first)) if taken & interface == 0 => {
                self.scopes.bind(name.symbol, (Entity::BlockName(taken | interface), first));
            }
            _ => self.declare(name, Entity::BlockName(interface)),
        }
    }

    /// `layout(buffer_reference) buffer Name;`
    pub(super) fn forward_reference(&mut self, qualified: &Qualified, name: Name) {
        if self.layout(qualified, Sites::BUFFER_BLOCK).class != Some(StorageClass::PhysicalStorageBuffer) {
            self.error(name.span, "only a block with `layout(buffer_reference)` can be declared without its members");
        } else if !matches!(self.lookup(name.symbol), Some(Entity::Type(ty)) if self.holds(ty) == Holds::REFERENCE) {
            self.reference_block(name);
        }
    }

    /// The block behind the reference type `name`, which is declared now unless it was declared without members.
    fn reference_block(&mut self, name: Name) -> StructId {
        if let Some(Entity::Type(ty)) = self.lookup(name.symbol)
            && let Type::Reference(id) = self.b.module.types.get(ty)
            && self.b.module.types.structs[id].members.is_empty()
        {
            return id;
        }
        let id = self.b.module.types.structs.push(Struct {
            is_block: true,
            layout: Some(Layout::Std430),
            reference_align: Some(16),
            ..Struct::new(name.symbol, name.span, Vec::new())
        });
        let ty = self.b.module.types.intern(Type::Reference(id));
        self.declare(name, Entity::Type(ty));
        id
    }

    /// The members, and the positions and qualifiers of those that have `spirv_decorate`.
    pub(crate) fn block_members(&mut self, block: &Block, head: &Head) -> (Vec<Member>, Vec<(u32, List<Qualifier>)>) {
        let (mut members, mut decorated) = (Vec::with_capacity(block.members.len()), Vec::new());
        for variables in &self.syntax.members[block.members] {
            let qualified = self.qualified(variables.qualifiers);
            if qualified.is_constant
                || qualified.storage != Storage::None && qualified.storage != head.qualified.storage
            {
                self.error(variables.span, "a member's storage qualifier must be that of its block");
            }
            let base = self.member_base(variables);
            let mut qualifiers = self.member_qualifiers(&qualified, head, variables.span);
            for declarator in &self.syntax.declarators[variables.declarators] {
                let (name, span) = (declarator.name.symbol, declarator.name.span);
                let is_built_in = self.session.names.bytes(name).starts_with(b"gl_");
                if !is_built_in {
                    qualifiers.traits.insert(self.precision(&qualified, base, span));
                }
                let mut member = self.member(base, declarator, qualifiers);
                if self.holds(member.ty).has(Holds::OPAQUE.with(Holds::COOPERATIVE_MATRIX)) {
                    self.error(span, format!("a block cannot hold a `{}`", self.type_name(member.ty)));
                    member.ty = TypeId::ERROR;
                } else if !self.check_open_dimensions(member.ty, span) {
                    member.ty = TypeId::ERROR;
                } else if head.is_varying() && !is_built_in && !qualified.has_foreign {
                    self.flatten_discrete_member(&mut member, head.class);
                    self.check_varying_type(member.ty, &member.qualifiers, head.class, span);
                }
                if qualified.has_foreign {
                    decorated.push((members.len() as u32, qualified.list));
                }
                members.push(member);
            }
        }
        (members, decorated)
    }

    fn member_qualifiers(&mut self, qualified: &Qualified, head: &Head, span: Span) -> Qualifiers {
        let site = match head.class {
            StorageClass::Input => Sites::INPUT_MEMBER,
            StorageClass::Output => Sites::OUTPUT_MEMBER,
            _ if head.is_laid_out() => Sites::MEMORY_MEMBER,
            _ => Sites::NONE,
        };
        if head.is_varying() {
            self.check_varying_traits(qualified, head.class);
        } else {
            self.check_traits(qualified, Traits::MEMORY.with(Traits::PRECISE), "this member");
        }
        let mut own = self.layout(qualified, site).qualifiers;
        own.traits.insert(qualified.traits);
        let mut inherited = head.qualifiers.traits;
        for group in [Traits::ORDER, Traits::INTERPOLATION, Traits::SAMPLING, Traits::COHERENCE] {
            if own.traits.has(group) || qualified.is_smooth && group == Traits::INTERPOLATION {
                inherited = inherited.without(group);
            }
        }
        own.traits.insert(inherited);
        own.align = own.align.or(head.qualifiers.align);
        let stream = head.qualifiers.stream.or(self.defaults.stream).unwrap_or(0);
        let xfb_buffer = head.qualifiers.xfb_buffer.or(self.defaults.xfb_buffer).unwrap_or(0);
        if own.stream.take().is_some_and(|own| own != stream) || own.xfb_buffer.is_some_and(|own| own != xfb_buffer) {
            self.error(span, "a member's `stream` and `xfb_buffer` must be those of its block");
        }
        own
    }

    /// The last array of a buffer stays open; others get their sizes from the indices that are used.
    fn note_open_members(&mut self, id: StructId, class: StorageClass) {
        let count = self.b.module.types.structs[id].members.len();
        for position in 0..count {
            let Member { ty, span, .. } = self.b.module.types.structs[id].members[position];
            let is_tail = position + 1 == count
                && (class == StorageClass::StorageBuffer
                    || class == StorageClass::Uniform && self.has(Feature::UnsizedUniformArrays));
            if self.is_open_array(ty) && !is_tail {
                self.b.module.types.structs[id].members[position].qualifiers.traits.insert(Traits::SIZED_BY_USE);
                self.add_open_array(OpenArray::Member(id, position as u32), span);
            }
        }
    }

    fn block_variable(&mut self, block: &Block, head: &Head, class: StorageClass, id: StructId) {
        let name =
            block.instance.map_or(Name { symbol: Symbol::EMPTY, span: block.name.span }, |instance| instance.name);
        let mut ty = self.b.module.types.intern(Type::Struct(id));
        if let Some(instance) = block.instance {
            ty = self.with_dimensions(ty, instance.dimensions);
            let is_descriptor_or_varying = head.is_varying()
                || matches!(class, StorageClass::Uniform | StorageClass::StorageBuffer | StorageClass::Workgroup);
            if instance.initializer.is_some() {
                self.error(name.span, "a block cannot have an initial value");
            } else if !instance.dimensions.is_empty() && !is_descriptor_or_varying {
                self.error(name.span, "this kind of block cannot be an array");
            }
            if ty == TypeId::ERROR || !self.check_open_dimensions(ty, name.span) {
                return self.declare(name, Entity::Error);
            }
        }
        let mut global = Global::new(name.symbol, block.span, ty, class, head.qualifiers);
        global.qualifiers.align = None;
        global.qualifiers.binding_class = match class {
            StorageClass::Uniform => Some(BindingClass::UniformBuffer),
            StorageClass::StorageBuffer => Some(BindingClass::StorageBuffer),
            _ => None,
        };
        if head.is_varying() {
            self.complete_varying(&mut global, name.span);
            self.check_member_locations(&global, id, block.name.span);
        }
        // The members have the rest.
        let kept = Traits::ARRAYED.with(Traits::PATCH).with(Traits::PER_PRIMITIVE).with(Traits::PER_VERTEX);
        global.qualifiers.traits =
            global.qualifiers.traits.only(kept.with(Traits::MEMORY).with(Traits::DESCRIPTOR_HEAP));
        let global = self.add_declared_global(global, &head.qualified, name.span);
        if block.instance.is_some() {
            return self.declare(name, Entity::Global(global));
        }
        for position in 0..self.b.module.types.structs[id].members.len() {
            let member = self.b.module.types.structs[id].members[position];
            let entity =
                if member.ty == TypeId::ERROR { Entity::Error } else { Entity::Member(global, position as u32) };
            match self.lookup(member.name) {
                // Two members of one name have been reported.
                Some(Entity::Member(owner, _)) if owner == global => {}
                _ => self.declare(Name { symbol: member.name, span: member.span }, entity),
            }
        }
    }

    fn check_member_locations(&mut self, global: &Global, id: StructId, span: Span) {
        let types = &self.b.module.types;
        let members = &types.structs[id].members;
        let located = members.iter().filter(|member| member.qualifiers.location.is_some()).count();
        let one = if global.qualifiers.traits.has(Traits::ARRAYED) { types.part(global.ty, 0) } else { global.ty };
        if located > 0 && matches!(types.get(one), Type::Array { .. }) {
            self.error(span, "the members of an array of blocks cannot have locations of their own");
        } else if located > 0 && located < members.len() && global.qualifiers.location.is_none() {
            self.error(span, "either the block or each of its members needs a `location`");
        }
    }
}
