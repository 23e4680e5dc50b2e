//! Calls, and how arguments are passed.

use spirv::{Op, StorageClass};

use crate::arena::List;
use crate::check::hlsl::Checker;
use crate::check::hlsl::attribute::Attr;
use crate::check::hlsl::declare::{Bound, Callable, CallableId, Parameter, Storage};
use crate::check::hlsl::names::{Entity, Wanted};
use crate::check::hlsl::resolve::TypeOrValue;
use crate::check::hlsl::ty::{Kind, Ty};
use crate::check::hlsl::value::{Proxy, Value};
use crate::source::Span;
use crate::syntax::hlsl::{Class, Modifiers, Operator, OwnExpr, Segment};
use crate::syntax::{self, Name};
use crate::tree::{ExprId, ExprKind};

/// A call whose arguments are checked, and none of them wrong.
#[derive(Clone, Copy)]
pub(crate) struct Call<'c> {
    pub(crate) name: Name,
    pub(crate) template_arguments: Option<List<syntax::ExprId>>,
    pub(crate) arguments: &'c [Value],
    pub(crate) span: Span,
}

/// The arguments of a call so far.
#[derive(Default)]
struct Passed {
    bounds: Vec<Bound>,
    operands: Vec<ExprId>,
    /// The variables that are passed by reference.
    roots: Vec<ExprKind>,
    /// Each argument that gets the value of a temporary after the call.
    copies: Vec<(Value, Value)>,
}

impl<'a> Checker<'a> {
    pub(super) fn plain_call<'c>(&self, name: Name, arguments: &'c [Value]) -> Call<'c> {
        Call { name, template_arguments: None, arguments, span: self.b.span }
    }

    pub(super) fn call(&mut self, callee: syntax::ExprId, arguments: List<syntax::ExprId>) -> Value {
        let syntax::Expr { kind, span, .. } = self.ast.exprs[callee];
        let own = if let syntax::ExprKind::Own(own) = kind { Some(&self.shader.expressions[own]) } else { None };
        let object = match (kind, own) {
            (syntax::ExprKind::Member(base, _), _) | (_, Some(&OwnExpr::Member(base, _))) => {
                Some(self.expression(base))
            }
            _ => None,
        };
        let arguments: Vec<Value> =
            self.ast.arguments[arguments].iter().map(|&argument| self.expression(argument)).collect();
        let plain = |name| Segment { name, arguments: None };
        let (segment, entity) = match (kind, own, object.map(|object| self.contents_of(object))) {
            (syntax::ExprKind::Name(symbol), ..) => {
                (plain(Name { symbol, span }), self.callee_named(Name { symbol, span }, &arguments))
            }
            (_, Some(OwnExpr::Path(path)), _) => (path.last, self.resolve_path(path, Wanted::Callee)),
            (syntax::ExprKind::Member(_, name), _, Some(object)) if self.record(object.ty).is_none() => {
                return self.call_built_in_method(object, plain(name), &arguments);
            }
            (_, Some(OwnExpr::Member(_, path)), Some(object)) if self.record(object.ty).is_none() => {
                return self.call_built_in_method(object, path.last, &arguments);
            }
            (syntax::ExprKind::Member(_, name), _, Some(object)) => {
                (plain(name), self.find_member(object, name, Wanted::Anything))
            }
            (_, Some(OwnExpr::Member(_, path)), Some(object)) => (path.last, self.qualified_member(object, path)),
            _ => {
                return match self.type_or_value(callee) {
                    TypeOrValue::Type(ty, _) => self.construct(ty, arguments),
                    TypeOrValue::Value(value) => self.call_value(value, arguments),
                };
            }
        };
        self.call_entity(entity, object, segment, arguments)
    }

    /// A call also finds the functions that are declared beside the types of its arguments.
    fn callee_named(&mut self, name: Name, arguments: &[Value]) -> Entity {
        let mut found = self.find(name.symbol, Wanted::Callee);
        for argument in arguments {
            found = match (found, self.functions_beside(argument.ty, name.symbol)) {
                (Some(Entity::Functions(first)), Some(more)) if first != more => {
                    Some(self.joined_overloads(first, more))
                }
                (None | Some(Entity::Intrinsic(_)), Some(more)) => Some(Entity::Functions(more)),
                _ => found,
            };
        }
        found.unwrap_or_else(|| self.unknown_name(name, Wanted::Callee))
    }

    fn call_entity(&mut self, entity: Entity, object: Option<Value>, segment: Segment, arguments: Vec<Value>) -> Value {
        let call = Call { template_arguments: segment.arguments, ..self.plain_call(segment.name, &arguments) };
        match entity {
            _ if arguments.iter().any(|argument| argument.ty.is_error()) => Value::error(call.span),
            Entity::Functions(functions) => self.call_overloaded(functions, object, call),
            Entity::Intrinsic(intrinsic) => self.call_intrinsic(intrinsic, call),
            _ => match (self.as_type(entity, segment.name), object) {
                (Some((ty, _)), _) => self.construct(ty, arguments),
                (None, Some(object)) => {
                    let value = self.member_entity_value(object, entity, segment.name);
                    self.call_value(value, arguments)
                }
                (None, None) => {
                    let value = self.entity_value(entity, segment.name);
                    self.call_value(value, arguments)
                }
            },
        }
    }

    fn call_built_in_method(&mut self, object: Value, segment: Segment, arguments: &[Value]) -> Value {
        if object.ty.is_error() || arguments.iter().any(|argument| argument.ty.is_error()) {
            return Value::error(self.b.span);
        }
        self.call_method(
            object,
            Call { template_arguments: segment.arguments, ..self.plain_call(segment.name, arguments) },
        )
    }

    fn call_value(&mut self, callee: Value, mut arguments: Vec<Value>) -> Value {
        arguments.insert(0, callee);
        if arguments.iter().any(|argument| argument.ty.is_error()) {
            return Value::error(self.b.span);
        }
        self.overloaded(Operator::Call, &arguments)
            .unwrap_or_else(|| self.wrong(callee.span, format!("a `{}` cannot be called", self.describe(callee.ty))))
    }

    /// Calls a function whose parameters the arguments fit. A method without an object is called on `this`.
    pub(crate) fn call_callable(&mut self, id: CallableId, object: Option<Value>, given: &[Value]) -> Value {
        let (&Callable { owner, result, attributes, .. }, span) = (self.callable(id), self.b.span);
        let Some(arguments) = self.with_defaults(id, given) else { return Value::error(span) };
        if !result.is(Ty::VOID) && !self.expect_storable(result, span) {
            return Value::error(span);
        }
        if let Some(known) = self.attribute(attributes, Attr::Instruction) {
            return self.call_instruction(id, known, &arguments);
        }
        self.require(attributes);
        let is_ordered = object.iter().chain(&arguments).any(|&argument| self.has_effect(argument));
        let (mark, mut passed) = (self.b.begin(), Passed::default());
        match (owner, object) {
            (Some(owner), _) => self.pass_object(object, owner, &mut passed),
            (None, Some(unused)) => _ = self.pin(unused),
            (None, None) => {}
        }
        for (position, &argument) in arguments.iter().enumerate() {
            self.pass(argument, self.callable(id).parameters[position], is_ordered, &mut passed);
        }
        let lowered = self.lower(result);
        let mut value = if self.entry.stage.is_none() || passed.operands.iter().any(|&operand| self.b.is_error(operand))
        {
            self.b.effect(Op::FunctionCall, lowered, &passed.operands)
        } else {
            let function = self.instance(id, passed.bounds);
            self.b.call(function, &passed.operands)
        };
        if !passed.copies.is_empty() {
            value = self.b.share(value);
        }
        for (target, temporary) in passed.copies {
            let new = self.convert(temporary, target.ty);
            self.write(target, new);
        }
        let value = self.b.finish(mark, value);
        self.computed(result, value)
    }

    fn with_defaults(&mut self, id: CallableId, given: &[Value]) -> Option<Vec<Value>> {
        let (&Callable { syntax, first, context, .. }, span) = (self.callable(id), self.b.span);
        let mut arguments = given.to_vec();
        for position in given.len()..syntax.parameters.len() {
            let default = [first, syntax].iter().find_map(|one| one.parameters[position].declarator.initializer)?;
            let ty = self.callable(id).parameters[position].ty;
            self.spend(self.ast.exprs[default].height.into(), span).then_some(())?;
            arguments.push(self.in_context(context, |checker| checker.initial_value(ty, default)));
        }
        self.b.span = span;
        Some(arguments)
    }

    fn pass_object(&mut self, object: Option<Value>, owner: Ty, passed: &mut Passed) {
        let span = self.b.span;
        let object = object.or_else(|| self.this(span)).map(|object| self.contents_of(object));
        let object = match object.filter(|object| self.distance_to_base(object.ty, owner).is_some()) {
            Some(object) => self.as_ancestor(object, owner),
            None => self.wrong(span, format!("this method needs a `{}` to be called on", self.describe(owner))),
        };
        match self.as_place(object) {
            Some(place) if object.is_writable || self.contents(owner).has_state => self.pass_place(place, passed),
            _ if object.is_writable => self.pass_copy(object, owner, true, passed),
            _ => {
                passed.operands.push(self.operand(object, owner));
                passed.bounds.push(Bound::Value(object.origin));
            }
        }
    }

    fn pass(&mut self, argument: Value, parameter: Parameter, is_ordered: bool, passed: &mut Passed) {
        if let Some(storage) = self.known_argument(argument, parameter) {
            return passed.bounds.push(Bound::Known(storage));
        }
        let has_state = self.contents(parameter.ty).has_state;
        // Shaders write `inout` before a resource to say that its contents change.
        let is_fixed_resource =
            !argument.is_writable && parameter.is_input() && self.contents(parameter.ty).has_resources;
        if (!parameter.is_output() || is_fixed_resource) && !has_state {
            let value = self.convert(argument, parameter.ty);
            passed.operands.push(if is_ordered { self.b.share(value) } else { value });
            let is_exact = argument.ty.is(parameter.ty);
            let is_formatted =
                !is_exact && self.object(argument.ty).is_some_and(|object| matches!(object.class, Class::Texture(_)));
            let bound = if is_formatted {
                Bound::Formatted(argument.ty)
            } else {
                Bound::Value(argument.origin.filter(|_| is_exact))
            };
            return passed.bounds.push(bound);
        }
        if !has_state && !self.expect_writable(argument, "write an `out` parameter to") {
            return passed.operands.push(self.b.error());
        }
        let is_derived = self.distance_to_base(argument.ty, parameter.ty).is_some();
        let argument = if is_derived { self.as_ancestor(argument, parameter.ty) } else { argument };
        match self.as_place(argument).filter(|_| argument.ty.is(parameter.ty)) {
            Some(place) if has_state || self.needs_no_copy(place, argument.ty, passed) => {
                self.pass_place(place, passed)
            }
            _ => self.pass_copy(argument, parameter.ty, parameter.is_input(), passed),
        }
    }

    /// What an argument is if the function can name it by itself, since it cannot be copied or would be large.
    fn known_argument(&self, argument: Value, parameter: Parameter) -> Option<Storage> {
        match (self.as_proxy(argument), self.as_place(argument).map(|place| self.b.body.exprs[place].kind)) {
            (Some(Proxy::Stream(stream)), _) => Some(Storage::Stream(stream)),
            (Some(Proxy::Outputs { node, index: None }), _) if argument.ty.is(parameter.ty) => {
                Some(Storage::Outputs(node))
            }
            (Some(Proxy::Descriptor { id, index: None }), _) if matches!(self.kind(argument.ty), Kind::Array(..)) => {
                Some(Storage::Descriptor(id))
            }
            (_, Some(ExprKind::Global(global)))
                if parameter.modifiers.has(Modifiers::PAYLOAD) && argument.ty.is(parameter.ty) =>
            {
                Some(Storage::Global(global))
            }
            _ => None,
        }
    }

    /// Whether passing a place itself does what copying it in and out does, or what shaders expect of shared memory.
    fn needs_no_copy(&self, place: ExprId, ty: Ty, passed: &Passed) -> bool {
        let root = self.b.body.root_of(place);
        match self.b.body.exprs[root].kind {
            _ if matches!(self.b.body.exprs[place].kind, ExprKind::Swizzle(..)) => false,
            _ if self.is_shared_memory(place) => true,
            ExprKind::Local(local) => {
                (root == place || ty.numeric().is_none())
                    && !passed.roots.iter().any(|other| matches!(other, ExprKind::Local(other) if *other == local))
            }
            // A payload must be up to date when an any-hit shader ends early.
            ExprKind::Global(global) => self.b.module.globals[global].storage == StorageClass::IncomingRayPayloadKHR,
            _ => false,
        }
    }

    /// Whether other invocations can write a place.
    pub(crate) fn is_shared_memory(&self, place: ExprId) -> bool {
        use StorageClass::*;
        match self.b.body.exprs[self.b.body.root_of(place)].kind {
            ExprKind::Local(local) => self.frame.shared.contains(&local),
            ExprKind::Global(global) => {
                matches!(self.b.module.globals[global].storage, Workgroup | StorageBuffer | TaskPayloadWorkgroupEXT)
            }
            kind => matches!(kind, ExprKind::Deref(_)),
        }
    }

    fn pass_place(&mut self, place: ExprId, passed: &mut Passed) {
        self.b.mark_written(place);
        passed.roots.push(self.b.body.exprs[self.b.body.root_of(place)].kind);
        passed.bounds.push(if self.is_shared_memory(place) { Bound::Shared } else { Bound::Reference });
        passed.operands.push(self.b.share(place));
    }

    fn pass_copy(&mut self, argument: Value, ty: Ty, copies_in: bool, passed: &mut Passed) {
        let (argument, lowered) = (self.pin(argument), self.lower(ty));
        let temporary = self.b.temporary(lowered);
        if copies_in {
            let value = self.convert(argument, ty);
            self.store(temporary, value);
        }
        passed.copies.push((argument, Value::tree(ty, temporary, argument.span)));
        passed.bounds.push(Bound::Reference);
        passed.operands.push(temporary);
    }
}
