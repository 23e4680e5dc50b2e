//! Calls: choosing among the shader's functions and the built-in ones, and passing arguments.

use spirv::{Op, StorageClass};

use crate::arena::{Id, List};
use crate::check::glsl::builtin::{self, Fit};
use crate::check::glsl::function::{Direction, Overload, Parameter};
use crate::check::glsl::intrinsics::Instruction;
use crate::check::glsl::report::Role;
use crate::check::glsl::{Checker, Entity};
use crate::check::overload::{Choice, Viable, choose};
use crate::source::Span;
use crate::syntax::{self, Name};
use crate::tree::{ExprFlags, ExprId, ExprKind};
use crate::types::{Traits, Type, TypeId};

type Overloads = Id<Vec<Overload>>;

impl Checker<'_> {
    pub(super) fn call(&mut self, callee: syntax::ExprId, written: List<syntax::ExprId>, span: Span) -> ExprId {
        let callee = self.ast.exprs[callee];
        let name = match callee.kind {
            syntax::ExprKind::Name(symbol) => Name { symbol, span: callee.span },
            syntax::ExprKind::Member(base, name) if self.text(name.symbol) == "length" && written.is_empty() => {
                return self.length(base, span);
            }
            syntax::ExprKind::Member(_, name) => return self.fail(name.span, "`length()` is the only method in GLSL"),
            syntax::ExprKind::Error => return self.b.error(),
            _ => return self.fail(callee.span, "only a function or a type can be called"),
        };
        self.call_named(name, written, span)
    }

    pub(super) fn call_named(&mut self, name: Name, written: List<syntax::ExprId>, span: Span) -> ExprId {
        let own = match self.scopes.get(name.symbol) {
            None => None,
            Some((Entity::Functions(set), _)) => Some(set),
            Some((Entity::Type(ty), _)) => return self.construct(ty, written, span),
            Some((Entity::Error, _)) => return self.b.error(),
            Some((_, declared)) => {
                let message = format!("`{}` is not a function here", self.text(name.symbol));
                self.error(name.span, message).label(declared, "it is declared as something else");
                return self.b.error();
            }
        };
        let mut arguments = self.spare_lists.pop().unwrap_or_default();
        let (mut rest, mut is_wrong) = (&self.ast.arguments[written], false);
        while let [first, tail @ ..] = rest {
            let argument = self.expression(*first);
            is_wrong |= self.b.is_error(argument);
            arguments.push(argument);
            rest = tail;
        }
        self.b.span = span;
        let mark = self.b.begin();
        let result = if is_wrong { self.b.error() } else { self.resolve_call(name, own, &mut arguments, span) };
        arguments.clear();
        self.spare_lists.push(arguments);
        self.b.finish(mark, result)
    }

    /// An exact match comes before one with conversions, and of two alike the shader's own comes first.
    fn resolve_call(&mut self, name: Name, own: Option<Overloads>, arguments: &mut Vec<ExprId>, span: Span) -> ExprId {
        let Some(set) = own else {
            if let Some(rows) = builtin::function(&self.session.names, name.symbol) {
                return self.call_built_in(rows, arguments, span);
            }
            if self.takes_opengl_style()
                && let Some(rows) = builtin::successor(&mut self.session.names, name.symbol)
            {
                return self.call_built_in(rows, arguments, span);
            }
            self.report_unknown(name, Role::Function);
            return self.b.error();
        };
        if !self.b.admits_search(self.overloads[set].len(), span) {
            return self.b.error();
        }
        let mut viable = Vec::new();
        for (position, overload) in self.overloads[set].iter().enumerate() {
            match self.costs(&self.parameters[overload.parameters], arguments) {
                Some(costs) if costs.is_empty() => return self.call_overload(set, position, arguments),
                Some(costs) => viable.push(Viable { candidate: position, costs }),
                None => {}
            }
        }
        if let Some(rows) = builtin::function(&self.session.names, name.symbol) {
            match self.built_in_fit(rows, arguments) {
                Fit::Exact => return self.call_built_in(rows, arguments, span),
                Fit::Converted if viable.is_empty() => return self.call_built_in(rows, arguments, span),
                _ => {}
            }
        }
        match choose(&viable) {
            Choice::Best(position) => self.call_overload(set, position, arguments),
            Choice::Ambiguous(rivals) => self.report_overloads("is ambiguous", name, set, &rivals, arguments),
            Choice::NoneFits => {
                let all: Vec<usize> = (0..self.overloads[set].len()).collect();
                self.report_overloads("matches no declaration", name, set, &all, arguments)
            }
        }
    }

    /// What converting each argument costs, or nothing at all for an exact match.
    fn costs(&self, parameters: &[Parameter], arguments: &[ExprId]) -> Option<Vec<u32>> {
        if parameters.len() != arguments.len() {
            return None;
        }
        let (mut costs, mut position) = (Vec::new(), 0);
        while position < arguments.len() {
            let (parameter, given) = (&parameters[position], self.b.ty(arguments[position]));
            let cost = match parameter.direction {
                _ if matches!(parameter.ty, TypeId::ERROR) => 0,
                Direction::In | Direction::Literal => self.conversion_cost(given, parameter.ty)?,
                Direction::Out => self.conversion_cost(parameter.ty, given)?,
                Direction::Reference if self.is_open_array(parameter.ty) => {
                    let types = &self.b.module.types;
                    (types.part(given, 0) == types.part(parameter.ty, 0)).then_some(0)?
                }
                Direction::InOut | Direction::Reference => {
                    self.conversion_cost(given, parameter.ty).filter(|&cost| cost == 0)?
                }
            };
            if cost != 0 {
                costs.resize(arguments.len(), 0);
                costs[position] = cost;
            }
            position += 1;
        }
        Some(costs)
    }

    #[cold]
    fn report_overloads(
        &mut self,
        problem: &str,
        name: Name,
        set: Overloads,
        shown: &[usize],
        arguments: &[ExprId],
    ) -> ExprId {
        const MOST_SHOWN: usize = 6;
        let text = self.text(name.symbol);
        let mut labels = Vec::new();
        for overload in shown.iter().take(MOST_SHOWN).map(|&position| &self.overloads[set][position]) {
            let spelled = |parameter: &Parameter| match parameter.direction {
                Direction::Out => format!("out {}", self.type_name(parameter.ty)),
                Direction::InOut => format!("inout {}", self.type_name(parameter.ty)),
                _ => self.type_name(parameter.ty),
            };
            let parameters: Vec<String> = self.parameters[overload.parameters].iter().map(spelled).collect();
            labels.push((
                self.b.module.functions[overload.function].span,
                format!("candidate: `{text}({})`", parameters.join(", ")),
            ));
        }
        // The declaration that fits may be the one that a syntax error swallowed.
        if !self.ast.skipped_names.contains(&name.symbol) {
            let message = format!("the call `{}` {problem}", self.call_text(text, arguments));
            let report = self.error(self.b.span, message);
            for (span, label) in labels {
                report.label(span, label);
            }
        }
        self.b.error()
    }

    fn call_overload(&mut self, set: Overloads, position: usize, arguments: &mut [ExprId]) -> ExprId {
        let Overload { function, parameters, instruction } = self.overloads[set][position];
        let is_output = |parameter: &Parameter| matches!(parameter.direction, Direction::Out | Direction::InOut);
        let has_outputs = self.parameters[parameters].iter().any(is_output);
        let has_effects =
            has_outputs && arguments.iter().any(|&argument| self.b.flags(argument).has(ExprFlags::EFFECT));
        // Each place with the temporary that stands in for it during the call.
        let mut copies: Vec<(ExprId, ExprId)> = Vec::new();
        for position in 0..arguments.len() {
            let (parameter, argument) = (self.parameters[parameters][position], arguments[position]);
            let passed = match parameter.direction {
                Direction::In => {
                    let value = self.read_tolerantly(argument);
                    self.coerce(value, parameter.ty)
                }
                Direction::Literal => {
                    let value = self.coerce(argument, parameter.ty);
                    let word = self.literal_word(value).unwrap_or(0);
                    self.b.literal(word)
                }
                Direction::Reference => self.pass_reference(argument, &parameter, instruction.is_some()),
                _ if !self.check_writable(argument) => self.b.error(),
                _ if !has_effects && self.can_pass_directly(argument, &parameter, &arguments[..position]) => {
                    self.b.mark_written(argument);
                    argument
                }
                _ => {
                    copies.push(self.pass_copy(argument, &parameter));
                    copies[copies.len() - 1].1
                }
            };
            arguments[position] = if has_effects { self.b.share(passed) } else { passed };
        }
        let call = match instruction {
            Some(Instruction { set, opcode }) => {
                self.b.foreign(set, opcode, self.b.module.functions[function].result, arguments)
            }
            None => {
                self.calls_ahead |= self.b.module.functions[function].body.root.is_none();
                self.b.call(function, arguments)
            }
        };
        if copies.is_empty() {
            return call;
        }
        let result = self.b.share(call);
        for (place, temporary) in copies {
            let value = self.b.value(temporary);
            self.store_output(place, value);
        }
        result
    }

    /// A whole local needs no copy, since the callee has no other way to see it.
    fn can_pass_directly(&self, argument: ExprId, parameter: &Parameter, earlier: &[ExprId]) -> bool {
        let body = &self.b.body;
        let ExprKind::Local(local) = body.exprs[argument].kind else { return false };
        let is_same = |other: ExprId| matches!(body.exprs[other].kind, ExprKind::Local(known) if known == local);
        let precision = |traits: Traits| traits.only(Traits::RELAXED_PRECISION.with(Traits::PRECISE));
        body.locals[local].ty == parameter.ty
            && precision(body.locals[local].traits) == precision(parameter.traits)
            && !earlier.iter().any(|&other| is_same(other))
    }

    fn pass_copy(&mut self, argument: ExprId, parameter: &Parameter) -> (ExprId, ExprId) {
        self.b.mark_written(argument);
        let (place, temporary) = (self.b.share(argument), self.b.temporary(parameter.ty));
        if parameter.direction == Direction::InOut {
            let value = self.read_tolerantly(place);
            let copy = self.b.assign(temporary, value);
            self.b.step(copy);
        }
        (place, temporary)
    }

    /// Stores what a function gave through an `out` parameter, as the next step of the open sequence.
    pub(crate) fn store_output(&mut self, place: ExprId, value: ExprId) {
        let value = self.b.shape(place).map_or(value, |shape| self.b.convert(value, shape.scalar));
        let store = self.b.assign(place, value);
        self.b.step(store);
    }

    fn pass_reference(&mut self, argument: ExprId, parameter: &Parameter, to_instruction: bool) -> ExprId {
        let node = self.b.body.exprs[argument];
        if matches!(node.kind, ExprKind::Op(Op::SampledImage, _)) {
            return self.fail(node.span, "a sampler can only be combined with its texture where it is used to sample");
        } else if !node.is_place() || matches!(node.kind, ExprKind::Swizzle(..)) {
            return self.fail(node.span, "this argument must be a variable");
        }
        let lost = self.b.traits_along(argument).without(parameter.traits);
        let is_image = matches!(self.b.module.types.get(self.b.module.types.innermost(node.ty)), Type::Image(_));
        if is_image
            && !to_instruction
            && lost.has(Traits::MEMORY.without(Traits::RESTRICT).without(Traits::NON_TEMPORAL))
        {
            self.error(node.span, "the parameter lacks a memory qualifier that this image has");
        }
        if let ExprKind::Global(global) = node.kind {
            self.global_facts[global.index()].is_passed = true;
        }
        self.b.mark_written(argument);
        argument
    }

    /// The class of the memory that `place` lies in.
    pub(crate) fn storage_of(&self, place: ExprId) -> Option<StorageClass> {
        let body = &self.b.body;
        match body.exprs[body.root_of(place)].kind {
            _ if !body.exprs[place].is_place() => None,
            ExprKind::Global(global) => Some(self.b.module.globals[global].storage),
            ExprKind::Deref(_) => Some(StorageClass::PhysicalStorageBuffer),
            _ => Some(StorageClass::Function),
        }
    }
}
