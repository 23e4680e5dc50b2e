//! Finding the arguments of a template from types.

use super::Checker;
use super::template::Argument;
use super::ty::{Kind, Ty};
use crate::symbol::Symbol;
use crate::syntax::hlsl::{BuiltInType, OwnExpr, Path, Rank, TemplateParameter, TypeKind, TypeSpec};
use crate::syntax::{ExprId, ExprKind};
use crate::types::Length;

/// The arguments found so far for the parameters of a template.
pub(super) struct Deduction<'a> {
    parameters: &'a [TemplateParameter],
    pub(super) found: Vec<Option<Argument>>,
    /// How many of them were given, and are not to be deduced.
    given: usize,
    /// How many parts of the patterns were more than a parameter: the greater, the more specialized.
    pub(super) detail: u32,
    pub(super) conflicts: bool,
}

impl<'a> Deduction<'a> {
    pub(super) fn new(parameters: &'a [TemplateParameter], given: &[Argument]) -> Self {
        let mut found: Vec<Option<Argument>> = given.iter().copied().map(Some).collect();
        found.resize(parameters.len().max(given.len()), None);
        Self { parameters, found, given: given.len(), detail: 0, conflicts: false }
    }

    /// Notes that `name` stands for `argument`, if it is a parameter.
    fn note(&mut self, name: Symbol, argument: Argument) {
        match self.parameters.iter().position(|parameter| parameter.name.symbol == name) {
            Some(position) if position < self.given => {}
            Some(position) => {
                self.detail += u32::from(self.found[position].is_some());
                self.conflicts |= *self.found[position].get_or_insert(argument) != argument;
            }
            None => self.detail += 2,
        }
    }
}

impl Checker<'_> {
    /// Finds the parameters in a declaration's type from the type `actual`.
    pub(super) fn deduce(&self, spec: &TypeSpec, dimensions: &[Option<ExprId>], mut actual: Ty, found: &mut Deduction) {
        for size in dimensions {
            let Kind::Array(element, length) = self.kind(actual) else { return };
            if let (Some(size), Length::Fixed(count)) = (size, length) {
                self.deduce_argument(*size, Argument::Value(count.into()), found);
            }
            (actual, found.detail) = (element, found.detail + 1);
        }
        if let TypeKind::Named(path) = &spec.kind {
            self.deduce_path(path, Argument::Type(actual), found);
        }
    }

    pub(super) fn deduce_argument(&self, pattern: ExprId, actual: Argument, found: &mut Deduction) {
        match (self.ast.exprs[pattern].kind, actual) {
            (ExprKind::Name(name), _) => found.note(name, actual),
            (ExprKind::Index(base, size), Argument::Type(ty)) => {
                if let Kind::Array(element, Length::Fixed(count)) = self.kind(ty) {
                    found.detail += 1;
                    self.deduce_argument(base, Argument::Type(element), found);
                    self.deduce_argument(size, Argument::Value(count.into()), found);
                }
            }
            (ExprKind::Own(own), _) => match (&self.shader.expressions[own], actual) {
                (OwnExpr::Path(path), _) => self.deduce_path(path, actual, found),
                (OwnExpr::Type(spec, dimensions), Argument::Type(ty)) => self.deduce(spec, dimensions, ty, found),
                _ => found.detail += 2,
            },
            _ => found.detail += 2,
        }
    }

    fn deduce_path(&self, path: &Path, actual: Argument, found: &mut Deduction) {
        let (Some(patterns), Argument::Type(mut ty)) = (path.last.arguments, actual) else {
            return if path.is_qualified() { found.detail += 1 } else { found.note(path.last.name.symbol, actual) };
        };
        match (BuiltInType::from_name(self.text(path.last.name.symbol)), ty.numeric()) {
            (Some(BuiltInType::Vector), Some(numeric)) if numeric.rank == Rank::Matrix => return,
            (Some(BuiltInType::Matrix), Some(numeric)) if numeric.rank != Rank::Matrix => return,
            _ => {}
        }
        while let (None, Some(base)) = (self.generic_of(ty), self.base_of(ty)) {
            ty = base;
        }
        found.detail += 1;
        for (&pattern, argument) in self.ast.arguments[patterns].iter().zip(self.template_arguments_of(ty)) {
            self.deduce_argument(pattern, argument, found);
        }
    }
}
