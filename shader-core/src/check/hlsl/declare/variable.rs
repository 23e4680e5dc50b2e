//! Variables of functions, and those that are `static` or `groupshared`.

use spirv::{BuiltIn, SelectionControl, StorageClass};

use super::DescriptorId;
use crate::Stage;
use crate::arena::Id;
use crate::check::hlsl::Checker;
use crate::check::hlsl::attribute::{Attr, Attributes, Sites};
use crate::check::hlsl::entry::NodeId;
use crate::check::hlsl::intrinsics::RAY_STAGES;
use crate::check::hlsl::names::{Context, Entity, ROOT, Wanted};
use crate::check::hlsl::part::Step;
use crate::check::hlsl::ty::{Kind, Object, Ty};
use crate::check::hlsl::value::{Form, Proxy, Value};
use crate::source::Span;
use crate::symbol::Symbol;
use crate::syntax::hlsl::{Declarator, Modifiers, TypeKind, Variables};
use crate::syntax::{self, Name};
use crate::tree::{ExprId, ExprKind, Global, GlobalId, LocalId, NamedConstant, StmtKind};
use crate::types::{ConstId, Length, Qualifiers, Traits, TypeId};

pub(crate) type VariableId = Id<Variable>;
pub(crate) type StaticId = Id<Static>;

#[derive(Clone, Copy)]
pub(crate) struct Variable {
    pub(crate) name: Name,
    pub(crate) ty: Ty,
    pub(crate) storage: Storage,
    pub(crate) is_const: bool,
    /// The input of the pixel shader that it starts as a copy of.
    pub(crate) origin: Option<NodeId>,
}

impl Variable {
    pub(crate) fn new(name: Name, ty: Ty, storage: Storage) -> Self {
        Self { name, ty, storage, is_const: true, origin: None }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Storage {
    Constant(ConstId),
    Text(Symbol),
    Local(LocalId),
    Global(GlobalId),
    /// A global that holds the bits of the variable's floats.
    Bits(GlobalId),
    /// A global whose initializer is not a constant.
    Static(StaticId),
    /// A member of a `cbuffer`, or of `$Globals`.
    Member(GlobalId, u32),
    /// A block that has the members of the variable's struct.
    Block(GlobalId),
    Descriptor(DescriptorId),
    /// One variable for each member or element.
    Parts(Id<Vec<VariableId>>),
    Outputs(NodeId),
    Stream(u32),
    /// With the attributes that say what it requires.
    BuiltIn(BuiltIn, StorageClass, Id<Attributes>),
}

/// A global that an entry point gives its value before it starts, if it needs to.
#[derive(Clone, Copy)]
pub(crate) struct Static {
    pub(crate) global: GlobalId,
    pub(crate) ty: Ty,
    pub(crate) initializer: syntax::ExprId,
    pub(crate) context: Context,
    pub(crate) has_effects: bool,
}

/// One variable as its declaration describes it.
#[derive(Clone, Copy)]
pub(crate) struct Declared<'a> {
    pub(crate) name: Name,
    pub(crate) ty: Ty,
    pub(crate) modifiers: Modifiers,
    pub(crate) attributes: Attributes,
    pub(crate) syntax: &'a Declarator,
}

impl Declared<'_> {
    pub(crate) fn variable(&self, ty: Ty, storage: Storage) -> Variable {
        Variable { is_const: self.modifiers.has(Modifiers::CONST), ..Variable::new(self.name, ty, storage) }
    }
}

impl<'a> Checker<'a> {
    pub(super) fn declare_variables(&mut self, variables: &'a Variables) {
        let is_auto = matches!(variables.ty.kind, TypeKind::Auto);
        let (ty, modifiers) =
            if is_auto { (Ty::ERROR, variables.ty.modifiers) } else { self.resolve_type(&variables.ty) };
        let is_local = self.context.declares_locals;
        let attributes = self.attributes(variables.attributes, if is_local { Sites::STATEMENT } else { Sites::GLOBAL });
        for syntax in &variables.declarators {
            let ty = match syntax.initializer {
                _ if !is_auto => ty,
                Some(initializer) => self.type_of(initializer),
                None => self.resolve_type(&variables.ty).0,
            };
            let ty = self.with_dimensions(ty, &syntax.dimensions, syntax.span);
            let (name, ty) = (syntax.name.last.name, self.with_format(ty, attributes));
            let declared = Declared { name, ty, modifiers, attributes, syntax };
            let variable = match () {
                _ if ty.is_error() => None,
                _ if syntax.name.is_qualified() => {
                    self.define_static_member(declared);
                    continue;
                }
                _ if ty.is(Ty::STRING) => self.string_variable(declared),
                _ if is_local && !modifiers.has(Modifiers::STATIC) => {
                    self.declare_local(declared);
                    continue;
                }
                _ if is_local => self.static_local(declared),
                _ => self.global_variable(declared),
            };
            self.declare(name, variable.map_or(Entity::Error, Entity::Variable));
        }
    }

    fn global_variable(&mut self, declared: Declared) -> Option<VariableId> {
        let variable = match self.inline_variable(declared) {
            Some(variable) => variable,
            None if declared.modifiers.has(Modifiers::STATIC.with(Modifiers::GROUP_SHARED)) => {
                self.static_variable(declared)
            }
            None => self.uniform_variable(declared),
        }?;
        self.decorate_variable(variable, declared.attributes);
        Some(variable)
    }

    fn type_of(&mut self, expr: syntax::ExprId) -> Ty {
        self.aside(|checker| checker.expression(expr).concrete_type())
    }

    /// The traits of a variable or a member.
    #[inline]
    pub(crate) fn traits(&self, ty: Ty, modifiers: Modifiers) -> Traits {
        self.precision(ty).with(if modifiers.has(Modifiers::PRECISE) { Traits::PRECISE } else { Traits::NONE })
    }

    /// Whether memory can hold a value of type `ty`. If not, that is reported.
    pub(crate) fn expect_storable(&mut self, ty: Ty, span: Span) -> bool {
        if self.object(self.innermost(ty)).is_some_and(Object::is_stream) {
            self.error(span, "a stream can only be a parameter");
            return false;
        }
        self.expect_sized(ty, span)
    }

    pub(super) fn add_local(&mut self, name: Name, ty: Ty, modifiers: Modifiers) -> LocalId {
        let lowered = self.lower(ty);
        self.b.add_local(name.symbol, name.span, lowered, self.traits(ty, modifiers))
    }

    fn string_variable(&mut self, declared: Declared) -> Option<VariableId> {
        match declared.syntax.initializer.map(|initializer| self.expression(initializer)) {
            Some(value) if value.ty.is_error() => None,
            Some(Value { form: Form::Text(text), .. }) => {
                Some(self.variables.push(Variable::new(declared.name, Ty::STRING, Storage::Text(text))))
            }
            _ => {
                self.error(declared.name.span, "a `string` needs a string as its initializer");
                None
            }
        }
    }

    /// The initial value if there is one, with the type that it completes.
    fn typed_initializer(&mut self, declared: Declared) -> Option<(Ty, Option<Value>)> {
        let value = declared.syntax.initializer.map(|initializer| self.initial_value(declared.ty, initializer));
        let is_open = matches!(self.kind(declared.ty), Kind::Array(_, Length::Open));
        let ty = value.filter(|_| is_open).map_or(declared.ty, |value| value.ty);
        self.expect_storable(ty, declared.name.span).then_some((ty, value))
    }

    /// The constant that `value` is, if a module can spell it out.
    pub(super) fn storable_constant(&self, value: Value) -> Option<ConstId> {
        let Form::Tree(expr) = value.form else { return None };
        self.b.as_constant(expr).filter(|_| self.contents(value.ty).is_plain())
    }

    fn declare_local(&mut self, declared: Declared) {
        let Declared { name, ty, modifiers, syntax, .. } = declared;
        if modifiers.has(Modifiers::GROUP_SHARED) {
            self.error(syntax.span, "only a global variable can be `groupshared`");
        }
        let needs_value_first = modifiers.has(Modifiers::CONST)
            || matches!(self.kind(ty), Kind::Array(_, Length::Open))
            || self.contents(ty).has_state;
        if needs_value_first {
            let variable = self.local_from_value(declared).map(|variable| self.variables.push(variable));
            return self.declare(name, variable.map_or(Entity::Error, Entity::Variable));
        }
        if !self.expect_storable(ty, name.span) {
            return self.declare(name, Entity::Error);
        }
        // As in C++, the name is in scope in its own initializer.
        let local = self.add_local(name, ty, modifiers);
        let variable = self.variables.push(declared.variable(ty, Storage::Local(local)));
        self.declare(name, Entity::Variable(variable));
        let value = syntax.initializer.map(|initializer| self.initial_value(ty, initializer));
        self.variables[variable].origin = value.and_then(|value| value.origin);
        let value = value.map(|value| self.read(value));
        self.b.statement(StmtKind::Declare(local, value), syntax.span);
    }

    fn local_from_value(&mut self, declared: Declared) -> Option<Variable> {
        if let Some(initializer) = declared.syntax.initializer.filter(|_| self.contents(declared.ty).has_state) {
            return self.alias_of_query(declared, initializer);
        }
        let (ty, value) = self.typed_initializer(declared)?;
        if declared.modifiers.has(Modifiers::CONST)
            && let Some(constant) = value.and_then(|value| self.storable_constant(value))
        {
            return Some(declared.variable(ty, Storage::Constant(constant)));
        }
        let (local, read) =
            (self.add_local(declared.name, ty, declared.modifiers), value.map(|value| self.read(value)));
        self.b.statement(StmtKind::Declare(local, read), declared.syntax.span);
        Some(Variable { origin: value.and_then(|value| value.origin), ..declared.variable(ty, Storage::Local(local)) })
    }

    /// A ray query is a handle, so a copy of one is another name for it.
    fn alias_of_query(&mut self, declared: Declared, initializer: syntax::ExprId) -> Option<Variable> {
        let value = self.expression(initializer);
        let storage =
            match self.as_place(value).filter(|_| value.ty == declared.ty).map(|place| self.b.body.exprs[place].kind) {
                Some(ExprKind::Local(local)) => Storage::Local(local),
                Some(ExprKind::Global(global)) => Storage::Global(global),
                _ => {
                    self.convert(value, declared.ty);
                    return None;
                }
            };
        Some(declared.variable(declared.ty, storage))
    }

    /// A `Private` global that starts as `value`, or else as zero where it can.
    fn add_private(&mut self, declared: Declared, ty: Ty, value: Option<ConstId>) -> GlobalId {
        let global = self.add_global(declared, ty, StorageClass::Private);
        let lowered = self.lower(ty);
        let zero = self.contents(ty).is_plain().then(|| self.b.module.constants.zero(lowered));
        self.b.module.globals[global].initializer = value.or(zero);
        global
    }

    fn add_global(&mut self, declared: Declared, ty: Ty, storage: StorageClass) -> GlobalId {
        let qualifiers = Qualifiers { traits: self.traits(ty, declared.modifiers), ..Qualifiers::default() };
        let global = Global::new(declared.name.symbol, declared.syntax.span, self.lower(ty), storage, qualifiers);
        self.b.module.globals.push(global)
    }

    fn static_variable(&mut self, declared: Declared) -> Option<VariableId> {
        let of_uniforms = [Attr::ConstantId, Attr::PushConstant, Attr::ShaderRecord, Attr::InputAttachment];
        if let Some(known) = of_uniforms.into_iter().find_map(|attr| self.attribute(declared.attributes, attr)) {
            self.error(declared.name.span, "the application cannot set a variable that is `static` or `groupshared`")
                .label(known.span, "this says that it does");
        }
        let variable = match declared.modifiers.has(Modifiers::GROUP_SHARED) {
            true => self.group_shared(declared)?,
            false => self.private_variable(declared)?,
        };
        Some(self.variables.push(variable))
    }

    fn group_shared(&mut self, declared: Declared) -> Option<Variable> {
        let (ty, value) = self.aside(|checker| checker.typed_initializer(declared))?;
        if let Some(value) = value {
            self.warning(value.span, "the initializer of a `groupshared` variable has no effect");
        }
        if !self.contents(ty).is_data() {
            self.error(declared.name.span, format!("`{}` cannot be `groupshared`", self.describe(ty)));
            return None;
        }
        let is_bits = self.is_stored_as_bits(declared.name.symbol, ty);
        let stored = if is_bits { self.bits_type(ty) } else { ty };
        let global = self.add_global(declared, stored, StorageClass::Workgroup);
        Some(declared.variable(ty, if is_bits { Storage::Bits(global) } else { Storage::Global(global) }))
    }

    fn private_variable(&mut self, declared: Declared) -> Option<Variable> {
        let (ty, value) = self.aside(|checker| checker.typed_initializer(declared))?;
        let constant = value.and_then(|value| self.storable_constant(value));
        let storage = match (constant, value.zip(declared.syntax.initializer)) {
            (_, Some((value, _))) if value.ty.is_error() => return None,
            (Some(value), _) if declared.modifiers.has(Modifiers::CONST) => {
                if self.context.scope == ROOT {
                    let (name, span) = (declared.name.symbol, declared.syntax.span);
                    self.b.module.named_constants.push(NamedConstant { name, span, value });
                }
                Storage::Constant(value)
            }
            (None, Some((value, initializer))) => {
                let (global, context) =
                    (self.add_private(declared, ty, None), Context::at(self.context.scope, self.namespaces.now()));
                let has_effects = self.has_effect(value);
                Storage::Static(self.statics.push(Static { global, ty, initializer, context, has_effects }))
            }
            _ => Storage::Global(self.add_private(declared, ty, constant)),
        };
        Some(declared.variable(ty, storage))
    }

    /// `int S::count = 1;`
    fn define_static_member(&mut self, declared: Declared) {
        let Some(scope) = self.resolve_qualifiers(&declared.syntax.name) else { return };
        let name = declared.name;
        let Some((Entity::Variable(id), _)) = self.declared_in(scope, name.symbol, Wanted::Anything, u32::MAX) else {
            self.error(name.span, format!("no static `{}` is declared there", self.text(name.symbol)));
            return;
        };
        // The current scope is inside the struct if it binds the parameters of a template.
        let inside = if self.namespaces.parent(self.context.scope) == Some(scope) { self.context.scope } else { scope };
        if declared.syntax.initializer.is_some()
            && let Some(variable) = self.within(inside, u32::MAX, |checker| checker.private_variable(declared))
        {
            self.variables[id] = variable;
        }
    }

    fn static_local(&mut self, declared: Declared) -> Option<VariableId> {
        let (ty, value) = self.typed_initializer(declared)?;
        let constant = value.and_then(|value| self.storable_constant(value));
        if let Some(constant) = constant.filter(|_| declared.modifiers.has(Modifiers::CONST)) {
            return Some(self.variables.push(declared.variable(ty, Storage::Constant(constant))));
        }
        // A resource that cannot change is the same in every call, and a local is easier to legalise.
        if declared.modifiers.has(Modifiers::CONST) && self.contents(ty).has_resources {
            let (local, read) =
                (self.add_local(declared.name, ty, declared.modifiers), value.map(|value| self.read(value)));
            self.b.statement(StmtKind::Declare(local, read), declared.syntax.span);
            return Some(self.variables.push(declared.variable(ty, Storage::Local(local))));
        }
        let key = (self.frame.callable, std::ptr::from_ref(declared.syntax).addr());
        let (global, is_set) = match self.static_locals.get(&key) {
            Some(&known) => known,
            None => (self.add_private(declared, ty, constant), self.add_flag(declared)),
        };
        self.static_locals.insert(key, (global, is_set));
        if let (None, Some(value)) = (constant, value) {
            let value = self.read(value);
            self.assign_once(global, is_set, value, declared.syntax.span);
        }
        Some(self.variables.push(declared.variable(ty, Storage::Global(global))))
    }

    fn add_flag(&mut self, declared: Declared) -> GlobalId {
        let name = self.intern(&format!("{}.is_set", self.text(declared.name.symbol)));
        let flag = Global::new(name, declared.syntax.span, TypeId::BOOL, StorageClass::Private, Qualifiers::default());
        let initializer = Some(self.b.module.constants.bool(false));
        self.b.module.globals.push(Global { initializer, ..flag })
    }

    fn assign_once(&mut self, global: GlobalId, is_set: GlobalId, value: ExprId, span: Span) {
        let (mark, yes) = (self.b.begin_statements(), self.b.bool(true));
        for (global, value) in [(global, value), (is_set, yes)] {
            let place = self.b.global(global);
            let store = self.b.assign(place, value);
            self.b.statement(StmtKind::Expr(store), span);
        }
        let (then, flag) = (self.b.finish_block(mark, span), self.b.global(is_set));
        let flag = self.b.value(flag);
        let condition = self.b.unary(syntax::UnaryOp::Not, flag);
        self.b.statement(StmtKind::If { condition, then, otherwise: None, control: SelectionControl::NONE }, span);
    }

    fn check_stage_has(&mut self, global: GlobalId, name: Symbol) {
        let stages: &[Stage] = match self.b.module.globals[global].storage {
            StorageClass::Workgroup => &[Stage::Compute, Stage::Task, Stage::Mesh],
            StorageClass::TaskPayloadWorkgroupEXT => &[Stage::Task, Stage::Mesh],
            StorageClass::ShaderRecordBufferKHR => RAY_STAGES,
            _ => return,
        };
        if self.entry.stage.is_some_and(|stage| !stages.contains(&stage)) {
            let name = self.text(name).to_owned();
            self.expect_stage(&name, stages);
        }
    }

    #[inline]
    pub(crate) fn variable_value(&mut self, id: VariableId, span: Span) -> Value {
        let Variable { name, ty, storage, is_const, origin } = self.variables[id];
        if let Storage::Global(global) | Storage::Member(global, _) | Storage::Block(global) = storage {
            self.check_stage_has(global, name.symbol);
        }
        let expr = match storage {
            _ if ty.is_error() => return Value::error(span),
            Storage::Local(local) => self.b.local(local),
            Storage::Constant(constant) => return Value::tree(ty, self.b.constant(constant), span),
            Storage::Global(global) => self.b.global(global),
            Storage::Bits(global) => {
                self.check_stage_has(global, name.symbol);
                let bits = self.b.global(global);
                return self.as_floats(bits, Value::tree(ty, bits, span).writable(!is_const));
            }
            Storage::Member(..) if self.needs_constant && self.resources.defaults.contains_key(&id) => {
                return Value::tree(ty, self.b.constant(self.resources.defaults[&id]), span);
            }
            Storage::Member(block, position) => {
                let block = self.b.global(block);
                let member = self.b.part(block, position);
                if self.b.ty(member) != self.lower(ty) {
                    let stored = Value::tree(self.spread(ty), member, span);
                    return self.project(stored, Step::Spread(ty), ty);
                }
                member
            }
            Storage::Static(id) => {
                self.need_static(id);
                self.b.global(self.statics[id].global)
            }
            Storage::BuiltIn(built_in, storage, attributes) => {
                self.require(self.requirements[attributes]);
                self.built_in_place(built_in, storage, ty, self.requirements[attributes])
            }
            Storage::Text(text) => return Value::new(ty, Form::Text(text), span),
            Storage::Block(global) => {
                let place = self.b.global(global);
                return self.proxy(ty, Proxy::Block(place), span);
            }
            Storage::Descriptor(id) => return self.descriptor_value(id, None, ty, span),
            Storage::Parts(parts) => return self.proxy(ty, Proxy::Parts(parts), span),
            Storage::Outputs(node) => return self.proxy(ty, Proxy::Outputs { node, index: None }, span).writable(true),
            Storage::Stream(stream) => return self.proxy(ty, Proxy::Stream(stream), span).writable(true),
        };
        Value { ty, form: Form::Tree(expr), span, is_writable: !is_const, origin }
    }
}
