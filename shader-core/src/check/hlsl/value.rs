//! What an expression gives, and how that is read and written.

use super::Checker;
use super::declare::{DescriptorId, VariableId};
use super::entry::NodeId;
use super::part::Step;
use super::ty::Ty;
use crate::arena::Id;
use crate::source::Span;
use crate::symbol::Symbol;
use crate::syntax::hlsl::Base;
use crate::tree::{ExprFlags, ExprId, ExprKind};
use crate::types::{Traits, TypeId};

#[derive(Clone, Copy, Debug)]
pub(super) struct Value {
    pub(super) ty: Ty,
    pub(super) form: Form,
    pub(super) span: Span,
    pub(super) is_writable: bool,
    /// The input of the pixel shader that it is a copy of, which `GetAttributeAtVertex` needs to know.
    pub(super) origin: Option<NodeId>,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Form {
    /// A value or a place.
    Tree(ExprId),
    /// A literal, or a constant expression of literals. It keeps 64 bits until it is given a type.
    Int(i64),
    Float(f64),
    Text(Symbol),
    Proxy(Id<Proxy>),
}

/// Something that the tree has no place for. Its operands are evaluated when it is read, written or pinned.
#[derive(Clone, Copy, Debug)]
pub(super) enum Proxy {
    /// An element of a texture, with its level or sample.
    Texel {
        image: Value,
        coordinate: ExprId,
        layer: Option<ExprId>,
    },
    /// `texture.mips` or `texture.sample`, and then with its first index.
    Layers {
        image: Value,
        layer: Option<ExprId>,
    },
    /// A part that is written by writing the whole.
    Within {
        whole: Value,
        step: Step,
    },
    /// A global buffer, or an array of global resources. Arrays of arrays are one array with one index.
    Descriptor {
        id: DescriptorId,
        index: Option<ExprId>,
    },
    /// The place of a block that has the members of a struct.
    Block(ExprId),
    /// A global struct or array with resources in it, whose parts are variables of their own.
    Parts(Id<Vec<VariableId>>),
    /// Outputs of a mesh shader, and then those of one vertex or primitive.
    Outputs {
        node: NodeId,
        index: Option<ExprId>,
    },
    /// A stream of a geometry shader.
    Stream(u32),
    Heap {
        of_samplers: bool,
        index: Option<ExprId>,
    },
    /// A `?:` between float literals, which keep 64 bits in case it meets a `double`.
    Choice(Choice),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Choice {
    pub(super) condition: ExprId,
    pub(super) then: Value,
    pub(super) otherwise: Value,
}

impl Value {
    #[inline(always)]
    pub(super) fn new(ty: Ty, form: Form, span: Span) -> Self {
        Self { ty, form, span, is_writable: false, origin: None }
    }

    #[inline(always)]
    pub(super) fn tree(ty: Ty, expr: ExprId, span: Span) -> Self {
        Self { ty, form: Form::Tree(expr), span, is_writable: false, origin: None }
    }

    pub(super) fn int(value: i64, span: Span) -> Self {
        Self::new(Ty::scalar(Base::LiteralInt), Form::Int(value), span)
    }

    pub(super) fn float(value: f64, span: Span) -> Self {
        Self::new(Ty::scalar(Base::LiteralFloat), Form::Float(value), span)
    }

    /// Something already reported as wrong.
    pub(super) fn error(span: Span) -> Self {
        Self { is_writable: true, ..Self::new(Ty::ERROR, Form::Text(Symbol::EMPTY), span) }
    }

    #[inline(always)]
    pub(super) fn writable(self, is_writable: bool) -> Self {
        Self { is_writable, ..self }
    }

    /// Its type, or for a literal the one that it takes when nothing else decides.
    #[inline]
    pub(super) fn concrete_type(&self) -> Ty {
        match self.form {
            Form::Int(value) if i32::try_from(value).is_ok() => Ty::INT,
            Form::Int(value) if u32::try_from(value).is_ok() => Ty::UINT,
            Form::Int(_) => Ty::scalar(Base::Int64),
            _ => self.ty.numeric().map_or(self.ty, |shape| shape.of(shape.base.concrete())),
        }
    }
}

impl Checker<'_> {
    /// A value of the tree, which is an error if `expr` is one.
    #[inline(always)]
    pub(super) fn computed(&mut self, ty: Ty, expr: ExprId) -> Value {
        // The type decides the precision, and not the operands that were converted to it.
        if self.b.flags(expr).has(ExprFlags::RELAXED) && self.precision(ty) == Traits::NONE {
            self.b.with_precision(expr, ExprFlags::FULL_PRECISION);
        }
        if self.b.is_error(expr) { Value::error(self.b.span) } else { Value::tree(ty, expr, self.b.span) }
    }

    #[cold]
    pub(super) fn wrong(&mut self, span: Span, message: impl Into<String>) -> Value {
        self.error(span, message);
        Value::error(span)
    }

    #[cold]
    pub(super) fn wrong_expr(&mut self, span: Span, message: impl Into<String>) -> ExprId {
        self.error(span, message);
        self.b.error()
    }

    pub(super) fn proxy(&mut self, ty: Ty, proxy: Proxy, span: Span) -> Value {
        Value::new(ty, Form::Proxy(self.proxies.push(proxy)), span)
    }

    #[inline(always)]
    pub(super) fn as_proxy(&self, value: Value) -> Option<Proxy> {
        if let Form::Proxy(id) = value.form { Some(self.proxies[id]) } else { None }
    }

    #[inline(always)]
    pub(super) fn as_place(&self, value: Value) -> Option<ExprId> {
        match value.form {
            Form::Tree(expr) if self.b.body.exprs[expr].is_place() => Some(expr),
            _ => None,
        }
    }

    /// A value of type `ty` about which nothing is known.
    pub(super) fn undefined(&mut self, ty: Ty) -> ExprId {
        let lowered = self.lower(ty);
        if lowered == TypeId::VOID {
            return self.nothing();
        }
        let place = self.b.temporary(lowered);
        self.b.value(place)
    }

    /// The value of what gives none.
    pub(super) fn nothing(&mut self) -> ExprId {
        self.b.bool(false)
    }

    /// The place of a new variable that the open sequence sets to `value`.
    pub(super) fn spill(&mut self, value: ExprId) -> ExprId {
        let place = self.b.temporary(self.b.ty(value));
        let store = self.b.assign(place, value);
        self.b.step(store);
        place
    }

    /// A literal with the type that it takes when nothing else decides, or any other value as it is.
    #[inline]
    pub(super) fn concrete(&mut self, value: Value) -> Value {
        match value.form {
            Form::Int(_) | Form::Float(_) => Value::tree(value.concrete_type(), self.read(value), value.span),
            _ => value,
        }
    }

    #[inline]
    pub(super) fn read(&mut self, value: Value) -> ExprId {
        match value.form {
            Form::Tree(expr) => self.b.value(expr),
            Form::Int(_) | Form::Float(_) => self.convert(value, value.concrete_type()),
            Form::Text(_) if value.ty.is_error() => self.b.error(),
            Form::Text(text) => {
                let ty = self.lower(Ty::STRING);
                self.b.push(ExprKind::String(text), ty, ExprFlags::NONE)
            }
            Form::Proxy(id) => self.read_proxy(value, self.proxies[id]),
        }
    }

    fn read_proxy(&mut self, value: Value, proxy: Proxy) -> ExprId {
        match proxy {
            Proxy::Texel { image, coordinate, layer } => self.read_texel(image, coordinate, layer, None),
            Proxy::Within { whole, step } => {
                let tree = if let Form::Tree(expr) = whole.form { expr } else { self.read(whole) };
                let part = self.take_step(tree, step);
                self.b.value(part)
            }
            Proxy::Descriptor { id, index } => self.read_descriptor(id, index, value),
            Proxy::Choice(choice) => {
                let chosen = self.choose(choice, value.ty);
                let chosen = self.computed(value.ty, chosen);
                self.read(chosen)
            }
            Proxy::Block(place) => {
                let (mark, ty) = (self.b.begin(), self.lower(value.ty));
                let block = self.b.share(place);
                let mut members = Vec::new();
                for position in 0..self.b.module.types.part_count(ty).unwrap_or(0) {
                    let member = self.b.part(block, position);
                    members.push(self.b.value(member));
                }
                let whole = self.b.construct(ty, &members);
                self.b.finish(mark, whole)
            }
            Proxy::Parts(parts) => {
                let mut members = Vec::new();
                for part in self.resources.parts[parts].clone() {
                    let part = self.variable_value(part, value.span);
                    members.push(self.read(part));
                }
                let ty = self.lower(value.ty);
                self.b.construct(ty, &members)
            }
            Proxy::Outputs { node, index: Some(index) } => {
                let mark = self.b.begin();
                let index = self.b.share(index);
                let whole = self.read_varyings(node, Some(index));
                self.b.finish(mark, whole)
            }
            Proxy::Heap { index: Some(_), .. } => {
                self.error(value.span, "an element of a descriptor heap has no type of its own")
                    .help("assign it to a variable of a resource type, or cast it to one");
                self.b.error()
            }
            Proxy::Stream(_) => self.wrong_expr(value.span, "a stream can only be passed on as an argument"),
            Proxy::Layers { .. } | Proxy::Outputs { .. } | Proxy::Heap { .. } => {
                self.wrong_expr(value.span, "this can only be indexed")
            }
        }
    }

    /// Evaluates the operands of `value` as steps of the open sequence. Until that is finished, the result may be read
    /// and written any number of times.
    pub(super) fn pin(&mut self, value: Value) -> Value {
        let form = match value.form {
            Form::Tree(expr) => Form::Tree(self.b.share(expr)),
            Form::Proxy(id) if matches!(self.proxies[id], Proxy::Choice(_)) => {
                let chosen = self.read(value);
                Form::Tree(self.b.share(chosen))
            }
            Form::Proxy(id) => {
                let pinned = self.pin_proxy(self.proxies[id]);
                Form::Proxy(self.proxies.push(pinned))
            }
            form => form,
        };
        Value { form, ..value }
    }

    fn pin_proxy(&mut self, mut proxy: Proxy) -> Proxy {
        if let Proxy::Texel { image: whole, .. } | Proxy::Layers { image: whole, .. } | Proxy::Within { whole, .. } =
            &mut proxy
        {
            *whole = self.pin(*whole);
        }
        let operands = match &mut proxy {
            Proxy::Texel { coordinate, layer, .. } => [layer.as_mut(), Some(coordinate)],
            Proxy::Within { step: Step::Index(operand), .. } | Proxy::Block(operand) => [Some(operand), None],
            Proxy::Layers { layer: index, .. }
            | Proxy::Descriptor { index, .. }
            | Proxy::Outputs { index, .. }
            | Proxy::Heap { index, .. } => [index.as_mut(), None],
            Proxy::Within { .. } | Proxy::Parts(_) | Proxy::Stream(_) | Proxy::Choice(_) => [None, None],
        };
        for operand in operands.into_iter().flatten() {
            *operand = self.b.share(*operand);
        }
        proxy
    }

    /// Reads `value` as the next step of the open sequence, so that nothing later can change it.
    pub(super) fn snapshot(&mut self, value: Value) -> Value {
        if matches!(value.form, Form::Int(_) | Form::Float(_) | Form::Text(_))
            || self.contents(value.ty).has_resources
            || value.ty.is(Ty::INCOMPLETE)
        {
            return self.pin(value);
        }
        let read = self.read(value);
        Value { form: Form::Tree(self.b.share(read)), is_writable: false, ..value }
    }

    /// Whether evaluating `value` may change anything.
    pub(super) fn has_effect(&self, value: Value) -> bool {
        let has = |expr: ExprId| self.b.flags(expr).has(ExprFlags::EFFECT);
        match value.form {
            Form::Tree(expr) => has(expr),
            Form::Proxy(id) => match self.proxies[id] {
                Proxy::Texel { image, coordinate, layer } => {
                    self.has_effect(image) || has(coordinate) || layer.is_some_and(has)
                }
                Proxy::Within { whole, step } => {
                    self.has_effect(whole) || matches!(step, Step::Index(index) if has(index))
                }
                Proxy::Block(place) => has(place),
                Proxy::Choice(choice) => {
                    has(choice.condition) || self.has_effect(choice.then) || self.has_effect(choice.otherwise)
                }
                Proxy::Descriptor { index, .. } | Proxy::Outputs { index, .. } | Proxy::Heap { index, .. } => {
                    index.is_some_and(has)
                }
                Proxy::Layers { .. } | Proxy::Parts(_) | Proxy::Stream(_) => false,
            },
            _ => false,
        }
    }

    /// An expression that evaluates `value` for its effects alone.
    pub(super) fn effects_of(&mut self, value: Value) -> ExprId {
        if let Form::Tree(expr) = value.form {
            return expr;
        }
        let mark = self.b.begin();
        self.pin(value);
        let nothing = self.nothing();
        self.b.finish(mark, nothing)
    }

    /// Stores `new`, of the target's type, in a pinned `target`, as steps of the open sequence.
    pub(super) fn write(&mut self, target: Value, new: ExprId) {
        match target.form {
            Form::Tree(place) => self.store(place, new),
            Form::Proxy(id) => match self.proxies[id] {
                Proxy::Texel { image, coordinate, layer } => self.write_texel(image, coordinate, layer, new),
                Proxy::Outputs { node, index: Some(index) } => {
                    let new = self.b.share(new);
                    self.write_varyings(node, Some(index), new);
                }
                Proxy::Within { whole, step } => {
                    let new = self.b.share(new);
                    if let Some(place) = self.as_place(whole) {
                        return self.write_step(place, step, new);
                    }
                    if self.write_output_part(target, new).is_some() {
                        return;
                    }
                    let old = self.read(whole);
                    let copy = self.spill(old);
                    self.write_step(copy, step, new);
                    let changed = self.b.value(copy);
                    self.write(whole, changed);
                }
                Proxy::Block(place) => {
                    let new = self.b.share(new);
                    for position in 0..self.b.module.types.part_count(self.b.ty(place)).unwrap_or(0) {
                        let (member, part) = (self.b.part(place, position), self.b.part(new, position));
                        self.store(member, part);
                    }
                }
                _ => _ = self.error(target.span, "this cannot be assigned as a whole"),
            },
            _ => {}
        }
    }

    pub(super) fn store(&mut self, place: ExprId, new: ExprId) {
        let store = self.b.assign(place, new);
        self.b.step(store);
    }

    /// Whether `value` can be written. If not, that is reported with `action`, such as "assign to".
    #[inline]
    pub(super) fn expect_writable(&mut self, value: Value, action: &str) -> bool {
        if !value.is_writable {
            self.not_writable(value, action);
        }
        value.is_writable && !value.ty.is_error()
    }

    #[cold]
    fn not_writable(&mut self, value: Value, action: &str) {
        let root = self.as_place(value).map(|place| self.b.body.exprs[self.b.body.root_of(place)].kind);
        let is_uniform = matches!(root, Some(ExprKind::Global(global))
            if self.b.module.globals[global].storage == spirv::StorageClass::Uniform);
        let text = self.session.sources.text(value.span);
        let message =
            format!("cannot {action} `{}`, which is not a writable variable", text.lines().next().unwrap_or(""));
        let report = self.error(value.span, message);
        if is_uniform {
            report.help("it is in a constant buffer, as is any global that is not declared `static` or `groupshared`");
        }
    }
}
