//! Declarations and definitions of functions.

use spirv::{ExecutionMode, FunctionControl};

use super::declare::{Sites, Storage};
use super::facts::Holds;
use super::intrinsics::Instruction;
use super::{Checker, Entity, builtin};
use crate::arena::{Id, List};
use crate::dialect::Feature;
use crate::source::Span;
use crate::symbol::Symbol;
use crate::syntax::{self, Attribute, Name, glsl};
use crate::tree::{Body, ExprId, Function, FunctionId, LocalId, Passing};
use crate::types::{Traits, Type, TypeId};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Direction {
    In,
    Out,
    InOut,
    /// The argument is a variable, which is not copied.
    Reference,
    /// The argument is a constant, which stands in an instruction as it is.
    Literal,
}

#[derive(Clone, Copy)]
pub(super) struct Parameter {
    pub(super) ty: TypeId,
    pub(super) direction: Direction,
    pub(super) traits: Traits,
    is_constant: bool,
}

pub(super) struct Overload {
    pub(super) function: FunctionId,
    pub(super) parameters: List<Parameter>,
    /// What a call stands for, if the source says so in place of a body.
    pub(super) instruction: Option<Instruction>,
}

/// The function that is being checked.
#[derive(Default)]
pub(super) struct Current {
    pub(super) function: Option<FunctionId>,
    pub(super) is_main: bool,
    pub(super) has_returned: bool,
    pub(super) loops: u32,
    pub(super) switches: u32,
    /// The `if`s that are open.
    pub(super) branches: u32,
    /// The float literals of this body that lost digits, in order, with the values that were written.
    pub(super) rounded_literals: Vec<(ExprId, f64)>,
    /// By the local's index.
    locals: Vec<LocalFacts>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct LocalFacts {
    pub(super) is_constant: bool,
    /// For one that is declared without a value, the number of loops around it.
    pub(super) unset_in_loops: Option<u32>,
}

impl Current {
    /// Starts afresh, and keeps the room that the lists have.
    fn reset(&mut self, function: Option<FunctionId>, is_main: bool) {
        let Self { mut rounded_literals, mut locals, .. } = std::mem::take(self);
        rounded_literals.clear();
        locals.clear();
        *self = Self { function, is_main, rounded_literals, locals, ..Self::default() };
    }

    #[inline]
    pub(super) fn local(&self, local: LocalId) -> LocalFacts {
        let locals = self.locals.as_slice();
        if local.index() < locals.len() { locals[local.index()] } else { LocalFacts::default() }
    }

    pub(super) fn set_local(&mut self, local: LocalId, facts: LocalFacts) {
        if self.locals.len() <= local.index() {
            self.locals.resize(local.index() + 1, LocalFacts::default());
        }
        self.locals[local.index()] = facts;
    }
}

/// Headers define hundreds of functions that a shader never names. Those are checked like any other, but all in the
/// same memory, and the module gets no body for them.
#[derive(Default)]
pub(super) struct Definitions {
    /// By function.
    is_defined: Vec<bool>,
    scratch: Body,
}

impl Definitions {
    /// Notes a definition, and says whether there was one before.
    fn note(&mut self, function: FunctionId) -> bool {
        if self.is_defined.len() <= function.index() {
            self.is_defined.resize(2 * function.index() + 8, false);
        }
        std::mem::replace(&mut self.is_defined[function.index()], true)
    }
}

impl Checker<'_> {
    pub(super) fn function(&mut self, declared: &glsl::Function) {
        let name = declared.name;
        if !self.scopes.is_outermost() && (declared.body.is_some() || self.is_es()) {
            self.error(name.span, "a function cannot be declared inside another");
            return;
        }
        let (result, result_traits) = self.result_type(declared);
        let (instruction, mark) = (self.instruction_of(declared.qualifiers), self.parameters.begin());
        for parameter in &self.syntax.parameters[declared.parameters] {
            let parameter = self.parameter(parameter, instruction.is_some());
            self.parameters.push(parameter);
        }
        let parameters = self.parameters.end(mark);
        let is_main = self.session.names.bytes(name.symbol) == b"main";
        if is_main && (!parameters.is_empty() || !matches!(result, TypeId::VOID | TypeId::ERROR)) {
            self.error(name.span, "`main` takes nothing and returns nothing").help("write `void main()`");
        }
        let control = self.function_attributes(declared.attributes);
        let function = Function {
            name: name.symbol,
            span: name.span,
            result,
            result_traits,
            parameters: self.parameters[parameters].iter().map(passing).collect(),
            control,
            body: Body::default(),
            used: false,
        };
        let id = self.add_overload(name, function, parameters, instruction);
        if let Some((statements, span)) = declared.body {
            let function = &mut self.b.module.functions[id];
            let first = std::mem::replace(&mut function.span, name.span);
            function.control |= control;
            if self.definitions.note(id) || instruction.is_some() {
                let message = format!("`{}` is already defined with these parameters", self.text(name.symbol));
                self.error(name.span, message).label(first, "first defined here");
            }
            self.current.reset(Some(id), is_main);
            self.define(id, declared, parameters, statements, span);
            self.current.reset(None, false);
        }
    }

    fn result_type(&mut self, declared: &glsl::Function) -> (TypeId, Traits) {
        const OF_RESULTS: Traits = Traits::PRECISE.with(Traits::NON_UNIFORM);
        let qualified = self.qualified(declared.qualifiers);
        let span = declared.result.span;
        let ty = self.resolve_type(&declared.result);
        self.check_traits(&qualified, OF_RESULTS, "a function");
        self.layout(&qualified, Sites::NONE);
        if qualified.storage != Storage::None {
            self.error(span, "the result of a function cannot have a storage qualifier");
        }
        let holds = self.holds(ty);
        if holds.has(Holds::OPEN_ARRAY) {
            self.error(span, "an array that is returned needs a size");
        } else if holds.has(Holds::OPAQUE) {
            self.error(span, format!("a function cannot return `{}`", self.type_name(ty)));
        }
        self.require_arithmetic(ty, span);
        (ty, qualified.traits.only(OF_RESULTS).with(self.precision(&qualified, ty, span)))
    }

    fn parameter(&mut self, declared: &glsl::Parameter, of_instruction: bool) -> Parameter {
        let (qualified, span) = (self.qualified(declared.qualifiers), declared.declarator.span);
        let base = self.resolve_type(&declared.ty);
        let mut ty = self.with_dimensions(base, declared.declarator.dimensions);
        let holds = self.holds(ty);
        let innermost = self.b.module.types.get(self.b.module.types.innermost(ty));
        self.check_traits(&qualified, Traits::PRECISE.with(Traits::NON_UNIFORM).with(Traits::MEMORY), "a parameter");
        self.note_reference_variable(holds, qualified.traits);
        self.layout(&qualified, if matches!(innermost, Type::Image(_)) { Sites::PARAMETER } else { Sites::NONE });
        let mut direction = match qualified.storage {
            Storage::None | Storage::In => Direction::In,
            Storage::Out => Direction::Out,
            Storage::InOut => Direction::InOut,
            _ => {
                self.error(span, "a parameter can only be `in`, `out` or `inout`");
                Direction::In
            }
        };
        if direction != Direction::In && qualified.is_constant {
            self.error(span, "a `const` parameter cannot be `out` or `inout`");
        } else if direction != Direction::In && holds.has(Holds::RESOURCE) {
            self.error(span, format!("`{}` cannot be `out` or `inout`", self.type_name(ty)));
        }
        let is_handle = holds.has(Holds::OPAQUE.with(Holds::FOREIGN)) && !holds.has(Holds::STRUCT);
        if qualified.by_reference || is_handle && !of_instruction {
            direction = Direction::Reference;
        } else if qualified.is_literal && of_instruction {
            direction = Direction::Literal;
        } else if qualified.is_literal {
            self.error(span, "`spirv_literal` is only for the parameters of a `spirv_instruction`");
        }
        if ty == TypeId::VOID {
            self.error(span, "a parameter cannot be `void`");
            ty = TypeId::ERROR;
        } else if holds.has(Holds::OPEN_ARRAY) && !(of_instruction && qualified.by_reference) {
            self.error(span, "an array parameter needs a size");
            ty = TypeId::ERROR;
        }
        if let Some(default) = declared.declarator.initializer {
            self.error(self.ast.exprs[default].span, "a parameter cannot have a default value in GLSL");
        }
        self.require_arithmetic(ty, span);
        let traits = qualified.traits.with(self.precision(&qualified, ty, span));
        Parameter { ty, direction, traits, is_constant: qualified.is_constant }
    }

    fn function_attributes(&mut self, lists: [List<Attribute>; 2]) -> FunctionControl {
        let mut control = FunctionControl::NONE;
        for list in lists {
            for attribute in &self.ast.attributes[list] {
                let span = attribute.name.span;
                self.require(Feature::StatementAttributes, span, "an attribute");
                match self.text(attribute.name.symbol) {
                    "inline" => control = FunctionControl::INLINE,
                    "noinline" => control = FunctionControl::DONT_INLINE,
                    "maximally_reconverges" => self.modes.imply(ExecutionMode::MaximallyReconvergesKHR, None),
                    "subgroup_uniform_control_flow" => {
                        self.modes.imply(ExecutionMode::SubgroupUniformControlFlowKHR, None);
                    }
                    _ => self.warn_of_attribute(attribute, "a function"),
                }
            }
        }
        control
    }

    /// The function of this name and these parameter types, which is new unless it was declared before.
    fn add_overload(
        &mut self,
        name: Name,
        function: Function,
        parameters: List<Parameter>,
        instruction: Option<Instruction>,
    ) -> FunctionId {
        let set = self.overload_set(name);
        if !self.b.admits_search(self.overloads[set].len(), name.span) {
            return self.b.module.functions.push(function);
        }
        let pairs = |known: &Overload| self.parameters[known.parameters].iter().zip(&self.parameters[parameters]);
        let same_types = |known: &&Overload| {
            known.parameters.len() == parameters.len()
                && pairs(known).all(|(a, b)| a.ty == b.ty && a.ty != TypeId::ERROR)
        };
        if let Some(known) = self.overloads[set].iter().find(same_types) {
            let (id, first) = (known.function, &self.b.module.functions[known.function]);
            let same_directions = pairs(known).all(|(a, b)| a.direction == b.direction);
            if first.result == function.result && same_directions {
                return id;
            }
            let (first, what) = (first.span, if same_directions { "result type" } else { "`in` and `out`" });
            let message =
                format!("`{}` differs from an earlier declaration only in its {what}", self.text(name.symbol));
            self.error(name.span, message).label(first, "declared here");
            return self.b.module.functions.push(function);
        }
        let function = self.b.module.functions.push(function);
        self.overloads[set].push(Overload { function, parameters, instruction });
        function
    }

    fn overload_set(&mut self, name: Name) -> Id<Vec<Overload>> {
        if let Some(Entity::Functions(set)) = self.lookup(name.symbol) {
            return set;
        }
        if self.is_es() && builtin::is_core_function(&self.session.names, name.symbol, self.dialect.version) {
            let message = format!("GLSL ES does not allow overloads of the built-in `{}`", self.text(name.symbol));
            self.error(name.span, message);
        }
        let earlier = self.local_prototypes.get(&name.symbol).copied();
        let set = earlier.unwrap_or_else(|| self.overloads.push(Vec::with_capacity(1)));
        if earlier.is_none() && !self.scopes.is_outermost() {
            self.local_prototypes.insert(name.symbol, set);
        }
        self.declare(name, Entity::Functions(set));
        set
    }

    fn define(
        &mut self,
        id: FunctionId,
        declared: &glsl::Function,
        parameters: List<Parameter>,
        statements: List<syntax::StmtId>,
        span: Span,
    ) {
        // An entry point has no parameters, and any other function is reached only by its name.
        let may_run = parameters.is_empty() || self.syntax.is_mentioned[declared.name.symbol.index()];
        let outer = match may_run {
            true => self.b.start_body(declared.body_tokens as usize),
            false => std::mem::replace(&mut self.b.body, std::mem::take(&mut self.definitions.scratch)),
        };
        self.open_scope();
        for (position, written) in self.syntax.parameters[declared.parameters].iter().enumerate() {
            let (name, parameter) = (written.declarator.name, self.parameters[parameters][position]);
            let local = self.b.add_local(name.symbol, name.span, parameter.ty, parameter.traits);
            if parameter.is_constant {
                self.current.set_local(local, LocalFacts { is_constant: true, unset_in_loops: None });
            }
            if name.symbol != Symbol::EMPTY {
                self.declare(name, if parameter.ty == TypeId::ERROR { Entity::Error } else { Entity::Local(local) });
            }
        }
        let mark = self.b.begin_statements();
        self.statements(statements);
        self.b.body.root = Some(self.b.finish_block(mark, span));
        self.close_scope();
        self.size_open_locals();
        let function = &mut self.b.module.functions[id];
        let body = std::mem::replace(&mut self.b.body, outer);
        if may_run {
            function.body = body;
        } else {
            self.definitions.scratch = body;
            self.definitions.scratch.clear();
        }
        let result = function.result;
        if !self.current.has_returned
            && !matches!(result, TypeId::VOID | TypeId::ERROR)
            && self.ast.skipped_names.is_empty()
        {
            let message =
                format!("`{}` never returns its `{}`", self.text(declared.name.symbol), self.type_name(result));
            self.error(declared.name.span, message);
        }
    }
}

fn passing(parameter: &Parameter) -> Passing {
    if parameter.direction == Direction::In { Passing::Value } else { Passing::Reference }
}
