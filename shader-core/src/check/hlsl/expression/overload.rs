//! Choosing the function that a call means.

use super::Call;
use crate::arena::Id;
use crate::check::hlsl::Checker;
use crate::check::hlsl::declare::{Callable, CallableId};
use crate::check::hlsl::deduce::Deduction;
use crate::check::hlsl::names::{Entity, ROOT};
use crate::check::hlsl::template::Argument;
use crate::check::hlsl::value::Value;
use crate::limits;
use crate::syntax::hlsl::{Numeric, TemplateParameter};

/// The most candidates that an error lists.
const MOST_LISTED: usize = 4;

/// A function that the arguments fit. The least is the best.
#[derive(Clone, Copy)]
struct Viable {
    id: CallableId,
    /// The cost of the conversions, and then how general a template it comes from.
    rank: (u64, u32),
}

impl<'a> Checker<'a> {
    pub(super) fn call_overloaded(
        &mut self,
        functions: Id<Vec<CallableId>>,
        object: Option<Value>,
        call: Call,
    ) -> Value {
        let given = match call.template_arguments.map(|written| self.template_arguments(&self.ast.arguments[written])) {
            Some(None) => return Value::error(call.span),
            given => given.flatten(),
        };
        if !self.b.admits_search(self.overloads[functions].len(), call.span) {
            return Value::error(call.span);
        }
        let mut best: Vec<Viable> = Vec::new();
        for position in 0..self.overloads[functions].len() {
            let Some(viable) = self.viable(self.overloads[functions][position], given.as_deref(), call) else {
                continue;
            };
            if !self.b.admits_search(best.len(), call.span) {
                return Value::error(call.span);
            }
            best.retain(|known| known.rank <= viable.rank);
            if best.iter().all(|known| known.rank == viable.rank && known.id != viable.id) {
                best.push(viable);
            }
        }
        // Global functions overload the intrinsics, and any others hide them unless none fits.
        let is_rivalled = best.first().is_none_or(|best| {
            best.rank.0 > 0
                && self.callable(best.id).context.scope == ROOT
                && !self.converts_only_literals(best.id, call)
        });
        if is_rivalled
            && object.is_none()
            && let Some(Entity::Intrinsic(intrinsic)) = self.built_in(call.name.symbol)
            && self.quietly(|checker| checker.aside(|checker| checker.call_intrinsic(intrinsic, call))).is_some()
        {
            return self.call_intrinsic(intrinsic, call);
        }
        match best[..] {
            [only] => self.call_callable(only.id, object, call.arguments),
            [] => self.none_fits(functions, given.as_deref(), call),
            _ => {
                let (name, arguments) = (self.text(call.name.symbol), self.describe_arguments(call.arguments));
                let message = format!("several overloads of `{name}` fit {arguments} equally well");
                self.report_candidates(call, message, best.iter().map(|viable| viable.id).collect())
            }
        }
    }

    /// Whether the arguments fit exactly but for literals, which take the scalar type of one that does.
    fn converts_only_literals(&self, id: CallableId, call: Call) -> bool {
        let pairs = || call.arguments.iter().zip(&self.callable(id).parameters).map(|(from, to)| (from.ty, to.ty));
        let exact = pairs().filter(|&(from, to)| from.is(to)).find_map(|(from, _)| from.numeric());
        let takes_literal = |from: Numeric, to: Numeric| {
            from.base.is_literal()
                && to.count() == 1
                && exact.is_some_and(|exact| exact.base.is(to.base))
                && (to.base.is_float() || !from.base.is_float())
        };
        pairs().all(|(from, to)| {
            from.is(to) || from.numeric().zip(to.numeric()).is_some_and(|(from, to)| takes_literal(from, to))
        })
    }

    fn viable(&mut self, mut id: CallableId, given: Option<&[Argument]>, call: Call) -> Option<Viable> {
        let Callable { template, syntax, first, .. } = *self.callable(id);
        let has_default =
            |at: usize| [syntax, first].iter().any(|one| one.parameters[at].declarator.initializer.is_some());
        if call.arguments.len() > syntax.parameters.len()
            || !(call.arguments.len()..syntax.parameters.len()).all(has_default)
        {
            return None;
        }
        let mut generality = 0;
        match template {
            Some(parameters) => {
                self.b.admits_search(limits::OPERATIONS_PER_TRIAL, call.span).then_some(())?;
                let deduction = self.deduce_call(id, parameters, given, call);
                if deduction.conflicts {
                    return None;
                }
                generality = u32::MAX - deduction.detail;
                id = self.quietly(|checker| checker.instantiate_function(id, deduction.found, call.span))??;
            }
            None if given.is_some() => return None,
            None => {}
        }
        let mut total = 0u64;
        for (position, &argument) in call.arguments.iter().enumerate() {
            let parameter = self.callable(id).parameters[position];
            if parameter.is_input() {
                total = total.saturating_add(self.conversion_cost(argument, parameter.ty)?);
            }
            if parameter.is_output() && self.distance_to_base(argument.ty, parameter.ty).is_none() {
                total = total.saturating_add(self.type_cost(parameter.ty, argument.ty)?);
            }
        }
        Some(Viable { id, rank: (total, generality) })
    }

    fn deduce_call(
        &self,
        id: CallableId,
        parameters: &'a [TemplateParameter],
        given: Option<&[Argument]>,
        call: Call,
    ) -> Deduction<'a> {
        let mut deduction = Deduction::new(parameters, given.unwrap_or(&[]));
        // A literal decides only what no other argument has.
        for wants_literals in [false, true] {
            let settled = deduction.found.clone();
            let had_conflicts = deduction.conflicts;
            for (parameter, argument) in self.callable(id).syntax.parameters.iter().zip(call.arguments) {
                if argument.ty.is(argument.concrete_type()) != wants_literals {
                    self.deduce(
                        &parameter.ty,
                        &parameter.declarator.dimensions,
                        argument.concrete_type(),
                        &mut deduction,
                    );
                }
            }
            if wants_literals && settled == deduction.found {
                deduction.conflicts = had_conflicts;
            }
        }
        deduction
    }

    #[cold]
    fn none_fits(&mut self, functions: Id<Vec<CallableId>>, given: Option<&[Argument]>, call: Call) -> Value {
        let (candidates, errors) = (self.overloads[functions].clone(), self.session.reports.error_count());
        // With one candidate, the argument that is at fault can be named.
        if let [mut only] = candidates[..] {
            if let Some(parameters) = self.callable(only).template {
                let deduction = self.deduce_call(only, parameters, given, call);
                if !deduction.conflicts {
                    only = self.instantiate_function(only, deduction.found, call.name.span).unwrap_or(only);
                }
            }
            let parameters = self.callable(only).parameters.clone();
            if parameters.len() == call.arguments.len() {
                for (parameter, &argument) in parameters.iter().zip(call.arguments) {
                    if self.conversion_cost(argument, parameter.ty).is_none() {
                        self.convert(argument, parameter.ty);
                    }
                }
            }
        }
        if self.session.reports.error_count() > errors || self.has_given_up() {
            return Value::error(call.span);
        }
        let message =
            format!("`{}` cannot take {}", self.text(call.name.symbol), self.describe_arguments(call.arguments));
        self.report_candidates(call, message, candidates)
    }

    fn report_candidates(&mut self, call: Call, message: String, candidates: Vec<CallableId>) -> Value {
        let listed: Vec<_> =
            candidates.iter().take(MOST_LISTED).map(|&id| self.callable(id).syntax.name.last.name.span).collect();
        let report = self.error(call.name.span, message);
        for span in listed {
            report.label(span, "a candidate");
        }
        Value::error(call.span)
    }
}
