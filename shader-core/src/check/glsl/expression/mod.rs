//! Expressions. Each gives a place where it names memory, and [`Checker::read`] makes that a value.

mod access;
mod assignment;
mod call;
mod constructor;
mod conversion;
mod cooperative;
mod literal;
mod operator;
mod reference;
mod write_only;

use spirv::{BuiltIn, StorageClass};

use super::facts::Holds;
use super::report::Role;
use super::{Checker, Entity};
use crate::arena::Id;
use crate::source::Span;
use crate::syntax::{self, Name};
use crate::tree::{ExprFlags, ExprId, ExprKind, LocalId};
use crate::types::{Scalar, Traits, Type, TypeId};
pub(super) use write_only::ReadAnyway;
use write_only::WriteOnly;

impl Checker<'_> {
    pub(super) fn expression(&mut self, id: syntax::ExprId) -> ExprId {
        use syntax::ExprKind as Written;
        let syntax::Expr { kind, span, .. } = self.ast.exprs[id];
        self.b.span = span;
        if !self.b.admits(span) {
            return self.b.error();
        }
        match kind {
            Written::Name(symbol) => self.name(Name { symbol, span }),
            Written::Number(text) => self.number(text, span),
            Written::Member(base, name) => self.member_access(base, name, span),
            Written::Binary(op, left, right) => {
                let (left, right) = (self.value(left), self.value(right));
                self.b.span = span;
                self.binary(op, left, right, span)
            }
            Written::Call(callee, arguments) => self.call(callee, arguments, span),
            Written::Own(position) => self.constructor(&self.syntax.constructors[Id::new(position)], span),
            Written::Assign(op, target, value) => self.assignment(op, target, value, span),
            Written::Index(base, index) => self.index(base, index, span),
            Written::Unary(op, operand) => self.unary(op, operand, span),
            Written::Step { op, prefix, operand } => self.step(op, prefix, operand, span),
            Written::Conditional(condition, then, otherwise) => self.conditional(condition, then, otherwise, span),
            Written::Comma(first, second) => self.comma(first, second, span),
            Written::Bool(value) => self.b.bool(value),
            Written::String(text) => self.string(text, span),
            Written::Braces(_) => self.fail(span, "braces can only give a declaration its initial value"),
            Written::Error => self.b.error(),
        }
    }

    #[inline]
    pub(super) fn value(&mut self, id: syntax::ExprId) -> ExprId {
        let expr = self.expression(id);
        self.read(expr)
    }

    /// An expression that is evaluated only for its effects.
    pub(super) fn discarded(&mut self, id: syntax::ExprId) -> ExprId {
        match self.ast.exprs[id].kind {
            // The old value is not needed.
            syntax::ExprKind::Step { op, operand, .. } => self.step(op, true, operand, self.ast.exprs[id].span),
            _ => {
                let expr = self.expression(id);
                if self.b.flags(expr).has(ExprFlags::PLACE) { self.effects_of(expr) } else { expr }
            }
        }
    }

    /// A value that has the effects of finding `place`, and reads nothing of it.
    fn effects_of(&mut self, place: ExprId) -> ExprId {
        let mark = self.b.begin();
        if self.b.flags(place).has(ExprFlags::EFFECT) {
            self.b.share(place);
        }
        let nothing = self.b.bool(false);
        self.b.finish(mark, nothing)
    }

    fn comma(&mut self, first: syntax::ExprId, second: syntax::ExprId, span: Span) -> ExprId {
        let (first, second) = (self.discarded(first), self.value(second));
        if self.b.is_error(second) {
            return second;
        }
        self.b.span = span;
        let mark = self.b.begin();
        self.b.step(first);
        self.b.finish(mark, second)
    }

    fn name(&mut self, name: Name) -> ExprId {
        let entity = match self.lookup(name.symbol) {
            Some(entity) => entity,
            None => match self.built_in_variable(name) {
                Some(entity) => return self.built_in_use(name, entity),
                None => {
                    self.report_unknown(name, Role::Value);
                    Entity::Error
                }
            },
        };
        self.entity(entity, name)
    }

    pub(super) fn entity(&mut self, entity: Entity, name: Name) -> ExprId {
        let what = match entity {
            Entity::Local(local) => return self.b.local(local),
            Entity::Global(global) => {
                self.global_facts[global.index()].named = true;
                return self.b.global(global);
            }
            Entity::Member(global, position) => {
                let facts = &mut self.global_facts[global.index()];
                facts.named = true;
                facts.named_members |= 1u64.unbounded_shl(position);
                let block = self.b.global(global);
                return self.b.part(block, position);
            }
            Entity::Constant(constant, precision) => {
                let value = self.b.constant(constant);
                return self.b.with_precision(value, precision);
            }
            Entity::Error => return self.b.error(),
            Entity::Type(_) => "a type",
            Entity::Functions(_) => "a function",
            Entity::BlockName(_) => "the name of a block, which only its instance name or its members stand for",
        };
        self.fail(name.span, format!("expected a value, but `{}` is {what}", self.text(name.symbol)))
    }

    /// What is in `expr` if it is a place, and otherwise `expr`.
    #[inline]
    pub(super) fn read(&mut self, expr: ExprId) -> ExprId {
        if self.b.flags(expr).has(ExprFlags::PLACE) { self.load(expr, WriteOnly::Refused) } else { expr }
    }

    /// Like [`Self::read`], for an argument or the target of `+=` and its like.
    #[inline]
    pub(super) fn read_tolerantly(&mut self, expr: ExprId) -> ExprId {
        if self.b.flags(expr).has(ExprFlags::PLACE) { self.load(expr, WriteOnly::Tolerated) } else { expr }
    }

    fn load(&mut self, place: ExprId, write_only: WriteOnly) -> ExprId {
        const UNREADABLE: Traits = Traits::WRITE_ONLY.with(Traits::EXPLICIT_INTERPOLATION);
        let node = self.b.body.exprs[place];
        let traits = self.b.traits_along(place);
        if node.ty.shape().is_none() && !self.check_whole(node.ty, node.span) {
            return self.b.error();
        } else if traits.has(UNREADABLE) && !self.is_own_variable(place) && !self.holds(node.ty).has(Holds::OPAQUE) {
            if traits.has(Traits::WRITE_ONLY) {
                self.report_write_only(place, write_only);
            } else if self.storage_of(place) == Some(spirv::StorageClass::Input) {
                self.error(node.span, "this input has no interpolated value").help("use `interpolateAtVertexAMD`");
            }
        } else if let ExprKind::Local(local) = self.b.body.exprs[self.b.body.root_of(place)].kind
            && !self.b.body.locals[local].written
        {
            self.check_is_set(local, node.span);
        }
        let value = self.b.value(place);
        if traits.has(Traits::NON_UNIFORM) { self.b.non_uniform(value) } else { value }
    }

    /// Memory qualifiers on such a variable are about what it refers to.
    fn is_own_variable(&self, place: ExprId) -> bool {
        match self.b.body.exprs[self.b.body.root_of(place)].kind {
            ExprKind::Global(global) => self.b.module.globals[global].storage == StorageClass::Private,
            kind => matches!(kind, ExprKind::Local(_)),
        }
    }

    /// Whether something of this type can be read or written as a whole.
    fn check_whole(&mut self, ty: TypeId, span: Span) -> bool {
        let types = &self.b.module.types;
        let message = match types.get(types.innermost(ty)) {
            Type::Struct(id) if types.structs[id].is_block => "a block cannot be used as a whole, only its members",
            _ if self.is_open_array(ty) => "an array without a size cannot be used as a whole",
            _ if self.holds(ty).has(Holds::QUERY) => "a ray query or a hit object can only be passed to a function",
            Type::Error => return false,
            _ => return true,
        };
        self.error(span, message);
        false
    }

    /// In a loop that the variable is declared outside of, a later statement may have set it.
    fn check_is_set(&mut self, local: LocalId, span: Span) {
        let mut facts = self.current.local(local);
        if facts.unset_in_loops.take() == Some(self.current.loops) {
            self.current.set_local(local, facts);
            let declared = self.b.body.locals[local];
            let message = format!("`{}` is read before it is given a value", self.text(declared.name));
            self.session.reports.warning(span, message).label(declared.span, "declared here without one");
        }
    }

    pub(super) fn as_condition(&mut self, value: ExprId) -> ExprId {
        match self.b.ty(value) {
            TypeId::BOOL | TypeId::ERROR => value,
            ty => {
                let (span, message) =
                    (self.span_of(value), format!("expected a `bool`, found `{}`", self.type_name(ty)));
                let report = self.error(span, message);
                match ty.shape() {
                    Some(shape) if shape.scalar.is_bool() => _ = report.help("use `any(…)` or `all(…)`"),
                    Some(shape) if shape.is_scalar() => _ = report.help("compare it with zero"),
                    _ => {}
                }
                self.b.error()
            }
        }
    }

    /// An integer of at least 32 bits.
    pub(super) fn as_index(&mut self, value: ExprId, what: &str) -> ExprId {
        match self.b.shape(value) {
            Some(shape) if shape.is_scalar() && shape.scalar.is_integer() && shape.scalar.bits() >= 32 => value,
            Some(shape) if shape.is_scalar() && shape.scalar.is_integer() => {
                self.b.convert(value, Scalar::integer(32, shape.scalar.is_signed()))
            }
            _ if self.b.is_error(value) => value,
            _ => {
                self.fail(self.span_of(value), format!("{what} must be an integer, not `{}`", self.type_name_of(value)))
            }
        }
    }

    pub(super) fn constant_integer(&mut self, written: syntax::ExprId, what: &str) -> Option<i128> {
        let value = self.value(written);
        self.known_integer(value, what)
    }

    /// The value of an integer that no specialization can change.
    pub(super) fn known_integer(&mut self, value: ExprId, what: &str) -> Option<i128> {
        let value = self.as_index(value, what);
        let number = self.b.as_integer(value);
        if number.is_none() && !self.b.is_error(value) {
            let problem = match self.b.as_constant(value) {
                Some(_) => "cannot depend on a specialization constant",
                None => "must be a constant expression",
            };
            self.error(self.span_of(value), format!("{what} {problem}"));
        }
        number
    }

    pub(super) fn constant_in_range(
        &mut self,
        written: syntax::ExprId,
        what: &str,
        least: u32,
        most: u32,
    ) -> Option<u32> {
        let value = self.value(written);
        self.value_in_range(value, what, least, most)
    }

    pub(super) fn value_in_range(&mut self, value: ExprId, what: &str, least: u32, most: u32) -> Option<u32> {
        let bound = match self.known_integer(value, what)? {
            number if number < least.into() => format!("at least {least}, but is {number}"),
            number if number > most.into() => format!("at most {most}, but is {number}"),
            number => return Some(number as u32),
        };
        self.error(self.span_of(value), format!("{what} must be {bound}"));
        None
    }

    /// Evaluates all of `values` now, in order, if their order matters. A sequence must be open.
    pub(super) fn fix_order(&mut self, values: &mut [ExprId]) {
        let (mut flags, mut rest) = (ExprFlags::NONE, &*values);
        while let [first, tail @ ..] = rest {
            flags.insert(self.b.flags(*first));
            rest = tail;
        }
        if values.len() > 1 && flags.has(ExprFlags::EFFECT) {
            for value in values {
                *value = self.b.share(*value);
            }
        }
    }

    /// Whether `expr` is this built-in variable, or its value.
    fn is_built_in(&self, expr: ExprId, built_in: BuiltIn) -> bool {
        match self.b.body.exprs[expr].kind {
            ExprKind::Load(place) => self.is_built_in(place, built_in),
            ExprKind::Global(global) => self.b.module.globals[global].qualifiers.built_in == Some(built_in),
            _ => false,
        }
    }
}
