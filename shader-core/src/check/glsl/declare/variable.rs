//! Declarations of variables and constants, and the qualifying of those that exist.

use spirv::StorageClass;

use super::{OpenArray, Qualified, Sites, Storage};
use crate::arena::List;
use crate::check::build::precision_of;
use crate::check::glsl::facts::Holds;
use crate::check::glsl::function::LocalFacts;
use crate::check::glsl::report::Role;
use crate::check::glsl::{Checker, Entity};
use crate::dialect::Feature;
use crate::syntax::Name;
use crate::syntax::glsl::{Declarator, Qualifier, Variables};
use crate::tree::{ExprId, ExprKind, Global, NamedConstant, StmtKind};
use crate::types::{ConstId, ConstantKind, Qualifiers, Traits, Type, TypeId};

/// One variable, with its type and its initial value resolved.
pub(super) struct Declared<'d> {
    pub(super) qualified: &'d Qualified,
    pub(super) declarator: &'d Declarator,
    pub(super) ty: TypeId,
    pub(super) traits: Traits,
    pub(super) value: Option<ExprId>,
}

impl Checker<'_> {
    pub(crate) fn variables(&mut self, variables: &Variables) {
        let qualified = self.qualified(variables.qualifiers);
        let base = self.resolve_type(&variables.ty);
        let mut rest = &self.syntax.declarators[variables.declarators];
        if rest.is_empty() && base == self.b.module.types.intern(Type::AtomicCounter) {
            return self.set_counter_offset(&qualified);
        }
        while let [declarator, tail @ ..] = rest {
            self.variable(&qualified, base, declarator);
            rest = tail;
        }
    }

    fn variable(&mut self, qualified: &Qualified, base: TypeId, declarator: &Declarator) {
        let name = declarator.name;
        let mut ty = self.with_dimensions(base, declarator.dimensions);
        if ty == TypeId::VOID {
            self.error(name.span, "a variable cannot be `void`");
            ty = TypeId::ERROR;
        }
        let value = declarator.initializer.map(|initializer| self.initial_value(initializer, &mut ty));
        if ty.shape().is_none() && !self.check_open_dimensions(ty, name.span) || ty == TypeId::ERROR {
            return self.declare(name, Entity::Error);
        }
        if value.is_none() && (self.redeclare_built_in(qualified, ty, declarator) || self.redeclare_with_size(name, ty))
        {
            return;
        }
        let traits = qualified.traits.with(self.precision(qualified, ty, name.span));
        let declared = Declared { qualified, declarator, ty, traits, value };
        if qualified.is_constant && qualified.storage == Storage::None {
            self.constant(&declared);
        } else if self.scopes.is_outermost() {
            self.global(&declared);
        } else {
            self.layout(qualified, Sites::NONE);
            self.local(&declared);
        }
    }

    fn local(&mut self, declared: &Declared) {
        let Declared { qualified, declarator, ty, traits, value } = *declared;
        let (name, holds) = (declarator.name, self.holds(ty));
        self.check_traits(qualified, own_traits(holds), "a local variable");
        self.note_reference_variable(holds, qualified.traits);
        self.require_arithmetic(ty, name.span);
        if qualified.storage != Storage::None {
            self.error(name.span, "a variable inside a function cannot have a storage qualifier other than `const`");
        } else if holds.has(Holds::RESOURCE) {
            self.error(name.span, format!("`{}` can only be a uniform or a parameter", self.type_name(ty)));
        } else if holds.has(Holds::QUERY) {
            // SPIR-V cannot pass a function's own query to another.
            let global = Global::new(name.symbol, declarator.span, ty, StorageClass::Private, Qualifiers::default());
            let id = self.add_global(global);
            return self.declare(name, Entity::Global(id));
        }
        let local = self.b.add_local(name.symbol, name.span, ty, traits);
        if qualified.is_constant || value.is_none() {
            let unset_in_loops = value.is_none().then_some(self.current.loops);
            self.current.set_local(local, LocalFacts { is_constant: qualified.is_constant, unset_in_loops });
        }
        if holds.has(Holds::OPEN_ARRAY) {
            self.add_open_array(OpenArray::Local(local), name.span);
        }
        self.b.statement(StmtKind::Declare(local, value), declarator.span);
        self.declare(name, Entity::Local(local));
    }

    fn constant(&mut self, declared: &Declared) {
        let Declared { qualified, declarator, ty, traits, value } = *declared;
        let (name, is_global) = (declarator.name, self.scopes.is_outermost());
        let constant_id = self.layout(qualified, if is_global { Sites::CONSTANT } else { Sites::NONE }).constant_id;
        let Some(value) = value.filter(|&value| !self.b.is_error(value)) else {
            if value.is_none() {
                self.error(name.span, format!("the constant `{}` needs a value", self.text(name.symbol)));
            }
            return self.declare(name, Entity::Error);
        };
        if self.holds(ty).has(Holds::REFERENCE) {
            self.error(name.span, "a buffer reference cannot be `const`");
        }
        let Some(mut constant) = self.b.as_constant(value) else {
            return self.computed_constant(declared, value, constant_id.is_some());
        };
        self.check_traits(qualified, Traits::PRECISE, "a constant");
        self.require_arithmetic(ty, name.span);
        if let Some(id) = constant_id {
            constant = self.specialization_constant(id, constant, name);
        }
        if is_global {
            self.b.module.named_constants.push(NamedConstant {
                name: name.symbol,
                span: declarator.span,
                value: constant,
            });
        }
        self.declare(name, Entity::Constant(constant, precision_of(traits)));
    }

    /// A `const` whose value is computed when the shader runs.
    fn computed_constant(&mut self, declared: &Declared, value: ExprId, has_id: bool) {
        let (span, is_global) = (self.span_of(value), self.scopes.is_outermost());
        if has_id || is_global && !self.is_made_of_constants(value) {
            self.error(span, "the value of a global constant must be a constant expression");
            return self.declare(declared.declarator.name, Entity::Error);
        } else if is_global {
            return self.global(declared);
        } else if !self.has(Feature::Pack420) && !self.is_made_of_constants(value) {
            self.report_not_enabled(Feature::Pack420, span, "a `const` whose value is no constant expression");
        }
        self.local(declared);
    }

    /// Whether only specialization keeps `expr` from being folded.
    pub(super) fn is_made_of_constants(&self, expr: ExprId) -> bool {
        let mut all = match self.b.body.exprs[expr].kind {
            ExprKind::Global(global) => self.global_facts[global.index()].is_constant,
            ExprKind::Local(local) => self.current.local(local).is_constant,
            ExprKind::Call(..) | ExprKind::Assign(..) | ExprKind::Deref(_) => false,
            _ => true,
        };
        self.b.body.for_each_operand(expr, |operand| all = all && self.is_made_of_constants(operand));
        all
    }

    fn specialization_constant(&mut self, id: u32, default: ConstId, name: Name) -> ConstId {
        let constant = self.b.module.constants[default];
        let (ConstantKind::Scalar(bits), Some(shape)) = (constant.kind, constant.ty.shape()) else {
            self.error(name.span, "a specialization constant must be a scalar, with a default that is not specialized");
            return default;
        };
        if let Some(first) = self.defaults.constant_ids.insert(id, name.span) {
            self.error(name.span, format!("`constant_id = {id}` is used twice")).label(first, "first used here");
        }
        self.b.module.constants.spec(shape.scalar, id, bits)
    }

    /// Qualifiers for names that are declared already, or the forward declaration of a buffer reference.
    pub(crate) fn requalify(&mut self, list: List<Qualifier>, names: List<Declarator>) {
        let qualified = self.qualified(list);
        for declarator in &self.syntax.declarators[names] {
            let name = declarator.name;
            if qualified.storage == Storage::Class(StorageClass::StorageBuffer) {
                self.forward_reference(&qualified, name);
            } else if qualified.storage != Storage::None || qualified.is_constant || qualified.is_relaxed.is_some() {
                self.error(name.span, format!("expected a name after `{}`", self.text(name.symbol)));
            } else if let Some(entity) = self.lookup(name.symbol).or_else(|| self.built_in_variable(name)) {
                self.check_traits(&qualified, Traits::INVARIANT.with(Traits::PRECISE), "a variable that exists");
                self.add_traits(&qualified, entity, name);
            } else {
                self.report_unknown(name, Role::Value);
            }
        }
    }

    fn add_traits(&mut self, qualified: &Qualified, entity: Entity, name: Name) {
        if let Entity::Constant(default, precision) = entity
            && let Some(id) = self.layout(qualified, Sites::CONSTANT).constant_id
        {
            let value = self.specialization_constant(id, default, name);
            self.b.module.named_constants.retain(|named| named.name != name.symbol);
            self.b.module.named_constants.push(NamedConstant { name: name.symbol, span: name.span, value });
            return self.scopes.bind(name.symbol, (Entity::Constant(value, precision), name.span));
        }
        self.layout(qualified, Sites::NONE);
        let (traits, class) = match entity {
            Entity::Local(local) => (&mut self.b.body.locals[local].traits, StorageClass::Function),
            Entity::Global(global) => {
                let global = &mut self.b.module.globals[global];
                (&mut global.qualifiers.traits, global.storage)
            }
            Entity::Member(global, position) => {
                let (block, class) = (self.block_of(global), self.b.module.globals[global].storage);
                let Some(block) = block else { return };
                (&mut self.b.module.types.structs[block].members[position as usize].qualifiers.traits, class)
            }
            Entity::Constant(..) | Entity::Error => return,
            _ => {
                self.error(name.span, format!("`{}` is not a variable", self.text(name.symbol)));
                return;
            }
        };
        traits.insert(qualified.traits);
        if qualified.traits.has(Traits::INVARIANT) && !(self.may_be_invariant(class) && self.scopes.is_outermost()) {
            self.error(name.span, "only an output can be made `invariant`, outside any function");
        } else if qualified.traits.has(Traits::INVARIANT) && self.is_named(entity) {
            self.error(name.span, format!("`{}` must be made `invariant` before it is used", self.text(name.symbol)));
        }
    }

    fn is_named(&self, entity: Entity) -> bool {
        match entity {
            Entity::Global(global) => self.global_facts[global.index()].named,
            Entity::Member(global, position) => {
                self.global_facts[global.index()].named_members.unbounded_shr(position) & 1 != 0
            }
            _ => false,
        }
    }
}

/// The traits that a variable of the invocation's own may have.
pub(super) fn own_traits(holds: Holds) -> Traits {
    let memory = if holds.has(Holds::REFERENCE) { Traits::MEMORY } else { Traits::NONE };
    Traits::PRECISE.with(Traits::NON_UNIFORM).with(memory)
}
