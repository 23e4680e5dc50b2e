//! The data that the application sets: constant buffers, `$Globals`, push constants and specialization constants.

use spirv::StorageClass;

use super::resource::Descriptor;
use super::{Declared, Storage, Variable, VariableId};
use crate::BindingClass;
use crate::check::hlsl::Checker;
use crate::check::hlsl::attribute::{Attr, Attributes, Known, Sites};
use crate::check::hlsl::ty::{Object, Ty};
use crate::source::Span;
use crate::symbol::Symbol;
use crate::syntax::hlsl::{Buffer, Class, Modifiers, Rank, Register};
use crate::tree::{Decorated, Global, GlobalId, NamedConstant};
use crate::types::{ConstantKind, Layout, Qualifiers, Struct, StructId, Traits, Type, TypeId};

/// A block that takes members as their declarations come.
#[derive(Clone, Copy)]
pub(crate) struct OpenBlock {
    global: GlobalId,
    members: StructId,
}

impl<'a> Checker<'a> {
    /// A global that is not `static`, or a `uniform` parameter of an entry point.
    pub(crate) fn uniform_variable(&mut self, declared: Declared) -> Option<VariableId> {
        let Declared { name, ty, attributes, syntax, .. } = declared;
        if let Some(known) = self.attribute(attributes, Attr::GlobalsBinding) {
            self.resources.globals_binding = Some((known.second, known.number));
        }
        if let Some(id) = self.attribute_number(attributes, Attr::ConstantId) {
            return self.specialization_constant(declared, id);
        }
        if let Some(storage) = self.special_storage(attributes) {
            return self.special_block(declared, storage);
        }
        let contents = self.contents(ty);
        if contents.has_state {
            self.error(name.span, format!("a global `{}` must be `static`", self.describe(ty)));
            return None;
        }
        if let Some(initializer) = syntax.initializer {
            let message =
                format!("the application sets `{}`, so its initializer has no effect", self.text(name.symbol));
            self.warning(self.ast.exprs[initializer].span, message).help("write `static const` for a constant");
        }
        if contents.has_resources {
            return self.resource_variable(declared);
        }
        if let Some(known) = self.attribute(attributes, Attr::Binding) {
            let message = format!("`{}` is a member of a constant buffer, and has no binding", self.text(name.symbol));
            self.error(known.span, message).help("put it in a `cbuffer`, and give that the binding");
        }
        let value = syntax.initializer.map(|initializer| self.aside(|checker| checker.initial_value(ty, initializer)));
        let (ty, offset) = (value.map_or(ty, |value| value.ty), self.attribute_number(attributes, Attr::Offset));
        self.expect_sized(ty, name.span).then_some(())?;
        if let (None, Some(packed)) = (offset, syntax.annotations.offset) {
            self.check_pack_offset(ty, packed, syntax.span);
        }
        let variable = self.block_member(Declared { ty, ..declared }, offset.or(syntax.annotations.offset));
        let constant =
            value.filter(|_| declared.modifiers.has(Modifiers::CONST)).and_then(|value| self.storable_constant(value));
        self.resources.defaults.extend(constant.map(|constant| (variable, constant)));
        Some(variable)
    }

    /// Adds a variable to the `cbuffer` that is being declared, or else to `$Globals`.
    pub(super) fn block_member(&mut self, declared: Declared, offset: Option<u32>) -> VariableId {
        let Declared { name, ty, modifiers, syntax, .. } = declared;
        let block = self.resources.open_buffer.unwrap_or_else(|| self.globals_block(syntax.span));
        let stored = self.stored_member_type(ty, modifiers);
        let mut member = self.member(name.symbol, syntax.span, stored, modifiers, offset);
        if self.b.module.globals[block.global].storage == StorageClass::StorageBuffer {
            member.qualifiers.traits.insert(Traits::READ_ONLY);
        }
        let members = &mut self.b.module.types.structs[block.members].members;
        members.push(member);
        self.variables.push(Variable::new(name, ty, Storage::Member(block.global, members.len() as u32 - 1)))
    }

    fn globals_block(&mut self, span: Span) -> OpenBlock {
        if let Some(block) = self.resources.globals_block {
            return block;
        }
        let qualifiers = Qualifiers { binding_class: Some(BindingClass::UniformBuffer), ..Qualifiers::default() };
        let name = self.intern("$Globals");
        let block = self.open_block(name, span, StorageClass::Uniform, self.constant_layout(), qualifiers);
        *self.resources.globals_block.insert(block)
    }

    fn open_block(
        &mut self,
        name: Symbol,
        span: Span,
        storage: StorageClass,
        layout: Layout,
        qualifiers: Qualifiers,
    ) -> OpenBlock {
        let block = Struct { is_block: true, layout: Some(layout), ..Struct::new(name, span, Vec::new()) };
        let members = self.b.module.types.structs.push(block);
        let ty = self.b.module.types.intern(Type::Struct(members));
        OpenBlock {
            global: self.b.module.globals.push(Global::new(Symbol::EMPTY, span, ty, storage, qualifiers)),
            members,
        }
    }

    /// Moves the members of `$Globals` that name no register behind those that do. No code has named them yet.
    pub(crate) fn order_globals_block(&mut self) {
        let Some(block) = self.resources.globals_block else { return };
        let members = &mut self.b.module.types.structs[block.members].members;
        if members.iter().all(|member| member.qualifiers.offset.is_none()) {
            return;
        }
        let mut order: Vec<usize> = (0..members.len()).collect();
        order.sort_by_key(|&position| members[position].qualifiers.offset.unwrap_or(u32::MAX));
        *members = order.iter().map(|&position| members[position]).collect();
        let mut moved = vec![0; order.len()];
        for (new, &old) in order.iter().enumerate() {
            moved[old] = new as u32;
        }
        for variable in self.variables.items_mut() {
            if let Storage::Member(global, position) = &mut variable.storage
                && *global == block.global
            {
                *position = moved[*position as usize];
            }
        }
    }

    pub(crate) fn bind_globals_block(&mut self) {
        let by_option = self.options.hlsl.globals_binding.map(|(set, binding)| (Some(set), binding));
        if let (Some(block), Some((set, binding))) =
            (self.resources.globals_block, by_option.or(self.resources.globals_binding))
        {
            self.b.module.globals[block.global].qualifiers =
                Qualifiers { set, binding: Some(binding), ..Qualifiers::default() };
        }
    }

    pub(super) fn declare_buffer(&mut self, buffer: &'a Buffer) {
        let attributes = self.attributes(buffer.attributes, Sites::GLOBAL);
        let (storage, layout, qualifiers) = match self.special_storage(attributes) {
            Some(storage) => (storage, self.storage_layout(), Qualifiers::default()),
            None => {
                let class = if buffer.is_texture { Class::TextureBuffer } else { Class::ConstantBuffer };
                let object = Object::new(class, Ty::VOID);
                self.check_register(buffer.register, object, buffer.name.span);
                (object.storage(), self.layout_of(object), self.binding(attributes, buffer.register, object))
            }
        };
        let block = self.open_block(buffer.name.symbol, buffer.span, storage, layout, qualifiers);
        let (outer, variables, descriptors) =
            (self.resources.open_buffer.replace(block), self.variables.len(), self.resources.descriptors.len());
        self.declare_items(&buffer.members);
        self.resources.open_buffer = outer;
        let global = match self.resources.descriptors.items().get(descriptors) {
            Some(&first) if qualifiers.binding_class.is_some() || qualifiers.binding.is_some() => {
                self.number_after_resources(block, first, variables)
            }
            _ => block.global,
        };
        self.refuse_interface_decorations(attributes);
        self.decorate(Decorated::Global(global), attributes);
    }

    /// As in DXC, the resources in a `cbuffer` are numbered before it, and it takes no binding if it has nothing else:
    /// the first of them then takes its register. Bindings follow the order of the globals, so this gives a new one.
    fn number_after_resources(&mut self, block: OpenBlock, first: Descriptor, first_variable: usize) -> GlobalId {
        let globals = &mut self.b.module.globals;
        let Global { name, span, ty, storage, qualifiers, .. } = globals[block.global];
        globals[block.global] = Global::new(name, span, TypeId::U32, StorageClass::Private, Qualifiers::default());
        if self.b.module.types.structs[block.members].members.is_empty() {
            let own = &mut globals[first.global].qualifiers;
            if own.binding.is_none() && qualifiers.binding.is_some() {
                (own.set, own.binding, own.binding_class) =
                    (own.set.or(qualifiers.set), qualifiers.binding, qualifiers.binding_class);
                // A counter that is made later follows its buffer anyway.
                if let Some(counter) = first.counter {
                    globals[counter].qualifiers.set = own.set;
                }
            }
            return block.global;
        }
        let moved = globals.push(Global::new(name, span, ty, storage, qualifiers));
        for variable in &mut self.variables.items_mut()[first_variable..] {
            if let Storage::Member(global, _) = &mut variable.storage
                && *global == block.global
            {
                *global = moved;
            }
        }
        moved
    }

    /// Only a scalar or a vector that ends in its register may start inside it.
    fn check_pack_offset(&mut self, ty: Ty, offset: u32, span: Span) {
        let size = self
            .arithmetic(ty)
            .filter(|shape| !shape.is_grid())
            .map(|it| it.base.scalar().size() * u32::from(it.count()));
        if !offset.is_multiple_of(16) && size.is_none_or(|size| offset % 16 + size > 16) {
            let message = format!("a `{}` cannot start at this `packoffset`, inside a register", self.describe(ty));
            self.error(span, message).help(format!("start it at `c{}`", offset.div_ceil(16)));
        }
    }

    /// The storage of a block that takes no descriptor, if an attribute asks for one.
    fn special_storage(&mut self, attributes: Attributes) -> Option<StorageClass> {
        let (Known { span, .. }, storage) = match self.attribute(attributes, Attr::PushConstant) {
            Some(known) => (known, StorageClass::PushConstant),
            None => (self.attribute(attributes, Attr::ShaderRecord)?, StorageClass::ShaderRecordBufferKHR),
        };
        if let Some(binding) = self.attribute(attributes, Attr::Binding) {
            self.error(span, "this block takes no descriptor, so it cannot have a binding").label(binding.span, "");
        }
        if storage == StorageClass::PushConstant
            && let Some(first) = self.resources.push_constants.replace(span)
        {
            self.error(span, "a shader can have only one block of push constants").label(first, "the first");
        }
        Some(storage)
    }

    fn special_block(&mut self, declared: Declared, storage: StorageClass) -> Option<VariableId> {
        let Declared { name, ty, syntax, .. } = declared;
        let buffer = self.object(ty).filter(|object| object.class == Class::ConstantBuffer);
        let contents = buffer.map_or(ty, |object| object.element);
        if self.record(contents).is_none() || !self.contents(contents).is_data() {
            self.error(name.span, format!("expected a struct without resources, found `{}`", self.describe(ty)));
            return None;
        }
        self.expect_sized(contents, name.span).then_some(())?;
        let block = self.block_like(contents, self.storage_layout(), Traits::NONE);
        let block = self.b.module.types.intern(Type::Struct(block));
        let global =
            self.b.module.globals.push(Global::new(name.symbol, syntax.span, block, storage, Qualifiers::default()));
        Some(self.variables.push(Variable::new(name, ty, Storage::Block(global))))
    }

    fn specialization_constant(&mut self, declared: Declared, id: u32) -> Option<VariableId> {
        let Declared { name, ty, syntax, .. } = declared;
        let Some(numeric) = self.arithmetic(ty).filter(|numeric| numeric.rank == Rank::Scalar) else {
            self.error(name.span, format!("a specialization constant is a scalar, found `{}`", self.describe(ty)));
            return None;
        };
        let default = syntax.initializer.map(|initializer| {
            let value = self.initial_value(ty, initializer);
            self.read(value)
        });
        let constant = default.and_then(|default| self.b.as_constant(default));
        let Some(ConstantKind::Scalar(bits)) = constant.map(|constant| self.b.module.constants[constant].kind) else {
            if !default.is_some_and(|default| self.b.is_error(default)) {
                self.error(name.span, "a specialization constant needs a constant as its default value");
            }
            return None;
        };
        if let Some(first) = self.resources.constant_ids.insert(id, name.span) {
            self.error(name.span, format!("two specialization constants have the id {id}")).label(first, "the first");
        }
        let value = self.b.module.constants.spec(numeric.base.scalar(), id, bits);
        self.b.module.named_constants.push(NamedConstant { name: name.symbol, span: syntax.span, value });
        Some(self.variables.push(Variable::new(name, ty, Storage::Constant(value))))
    }

    pub(super) fn check_register(&mut self, register: Register, object: Object, span: Span) {
        let expected = register_letter(object.register_class());
        if let Some(found) = register.slot.map(|slot| register_letter(slot.0)).filter(|&found| found != expected) {
            self.warning(span, format!("this resource belongs in a `{expected}` register, found `{found}`"))
                .note(format!("it moves with the shift of `{found}`"));
        }
    }

    /// The set and the binding that a declaration gives a resource. An attribute overrides a register.
    pub(super) fn binding(&self, attributes: Attributes, register: Register, object: Object) -> Qualifiers {
        let set = self.attribute_number(attributes, Attr::Set);
        if let Some(known) = self.attribute(attributes, Attr::Binding) {
            return Qualifiers { set: known.second.or(set), binding: Some(known.number), ..Qualifiers::default() };
        }
        let assigned = register.slot.and_then(|(class, number)| {
            let name = format!("{}{number}", register_letter(class));
            self.options.hlsl.register_bindings.iter().rfind(|given| given.0.eq_ignore_ascii_case(&name))
        });
        // Such a sampler must stay on the binding of its texture, whatever the shifts.
        let combined = self.attribute(attributes, Attr::CombinedImageSampler).map(|_| BindingClass::Texture);
        match assigned {
            Some(&(_, set, binding)) => Qualifiers { set: Some(set), binding: Some(binding), ..Qualifiers::default() },
            None => Qualifiers {
                set: set.or(register.space),
                binding: register.slot.map(|slot| slot.1),
                binding_class: combined.or(Some(register.slot.map_or(object.register_class(), |slot| slot.0))),
                ..Qualifiers::default()
            },
        }
    }
}

fn register_letter(class: BindingClass) -> char {
    match class {
        BindingClass::UniformBuffer => 'b',
        BindingClass::Texture => 't',
        BindingClass::Sampler => 's',
        _ => 'u',
    }
}
