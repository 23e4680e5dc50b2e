//! Each pass on a small shader, with the IR before and after it. `UPDATE_EXPECT=1` rewrites the expectations.

mod calls;
mod simplify;
mod variables;
mod verifier;

use std::path::Path;

use expect_test::Expect;

use super::calls::bottom_up;
use super::edit::with_function;
use super::runner::{Outlook, Pass, Runner, verify_all};
use super::text;
use super::variables::Which;
use crate::interface::{self, Unit};
use crate::ir::{Function, Module};
use crate::preprocess::{self, HeaderCache, Input, Loader};
use crate::session::Session;
use crate::{Language, Options, check, limits, lower};

const PRELUDE: &str = "#version 450
#extension GL_EXT_control_flow_attributes : require
layout(location = 0) flat in int i; layout(location = 1) in float f; layout(location = 2) in vec4 v;
layout(location = 0) out int oi; layout(location = 1) out float of; layout(location = 2) out vec4 ov;
";

const PROMOTE: Pass = Pass::Promote(Which::All);
const SIMPLIFY: Pass = Pass::Simplify(Which::All, Outlook::Final);

/// A fragment shader in the IR.
struct Case {
    session: Session,
    module: Module,
}

impl Case {
    /// `source` has the inputs `i`, `f` and `v`, and the outputs `oi`, `of` and `ov`.
    fn new(source: &str) -> Self {
        let (mut session, mut headers, options) = (Session::default(), HeaderCache::default(), Options::default());
        let (text, language) = (format!("{PRELUDE}{source}"), Language::Glsl);
        let no_files = |_: &Path| Err(std::io::ErrorKind::NotFound.into());
        let input = Input { shader: 0, path: Path::new("case.frag"), text: Some(&text), language, options: &options };
        let tokens = preprocess::preprocess(&mut session, &mut Loader::new(&no_files, &mut headers), input).unwrap();
        let module = check::check(&mut session, &tokens, language, &options, limits::NESTING).unwrap();
        assert_eq!(session.reports.error_count(), 0, "{:?}", session.reports);
        let mut units = [Unit { module, options: &options }];
        interface::resolve(&mut session, &mut units);
        let [Unit { module, .. }] = units;
        let module = lower::lower(&mut session, module, &options);
        Self { session, module }
    }

    fn in_main<T>(&mut self, change: impl FnOnce(&mut Runner, &mut Module, &mut Function) -> T) -> T {
        let (mut runner, main) = (Runner::new(&mut self.session, &self.module), self.module.entry_points[0].function);
        runner.growth = limits::OPTIMIZING_GROWTH;
        with_function(&mut self.module, main, |module, function| change(&mut runner, module, function))
    }

    fn after(mut self, passes: &[Pass]) -> Self {
        for &pass in passes {
            self.in_main(|runner, module, function| runner.apply(pass, module, function));
        }
        self
    }

    fn text(&self) -> String {
        let print = |id| text::function(&self.session.names, &self.module, &self.module.functions[id], None);
        bottom_up(&self.module).into_iter().map(print).collect()
    }

    /// Compares the IR before `change`, on the left, and after it.
    fn check_change(mut self, change: impl FnOnce(&mut Self), expected: Expect) {
        let before = self.text();
        change(&mut self);
        verify_all(&self.session, "the test", &mut self.module);
        let after = self.text();
        let width = before.lines().map(str::len).max().unwrap_or(0);
        let (mut left, mut right) = (before.lines(), after.lines());
        let rows = 0..before.lines().count().max(after.lines().count());
        let row = |_| {
            format!("{:width$} | {}", left.next().unwrap_or(""), right.next().unwrap_or("")).trim_end().to_owned()
                + "\n"
        };
        expected.assert_eq(&rows.map(row).collect::<String>());
    }

    fn check(self, passes: &[Pass], expected: Expect) {
        let apply = |case: &mut Self| {
            case.in_main(|runner, module, function| {
                passes.iter().for_each(|&pass| _ = runner.apply(pass, module, function))
            });
        };
        self.check_change(apply, expected);
    }
}
