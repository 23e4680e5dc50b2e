//! Inlining and unrolling.

use expect_test::expect;

use super::{Case, PROMOTE, SIMPLIFY};
use crate::passes::inline::Inliner;
use crate::passes::runner::{Outlook, Pass};
use crate::passes::variables::Which;

const SEALING: Pass = Pass::Simplify(Which::All, Outlook::MayBeCopied);

fn inline_all(case: &mut Case) {
    case.in_main(|_, module, function| Inliner::default().expand(module, function, &mut |_, _| true));
}

#[test]
fn a_function_with_one_return_is_inlined_as_it_is() {
    let case = Case::new("int twice(int x) { return x + x; } void main() { oi = twice(twice(i)); }");
    case.check_change(
        inline_all,
        expect![[r#"
        fn twice: i32             | fn main: Void
          %0: i32 = Parameter `x` |   %0: i32 = Load @i
          %1: i32 = IAdd %0 %0    |   %1: i32 = IAdd %0 %0
          Return %1               |   %2: i32 = IAdd %1 %1
        fn main: Void             |   Store @oi %2
          %0: i32 = Load @i       |   Return
          %1: i32 = Call twice %0 |
          %2: i32 = Call twice %1 |
          Store @oi %2            |
          Return                  |
    "#]],
    );
}

#[test]
fn an_early_return_breaks_out_of_a_switch() {
    let case = Case::new("int g(int x) { if (x > 0) return 1; return 2; } void main() { oi = g(i); }");
    case.check_change(
        inline_all,
        expect![[r#"
        fn g: i32                      | fn main: Void
          %0: i32 = Parameter `x`      |   %0: i32 = Load @i
          %1: bool = SGreaterThan %0 0 |   %1: *Function i32 = Variable
          If %1                        |   Switch 0
            Return 1                   |   Default
          Else                         |     %2: bool = SGreaterThan %0 0
            Join                       |     If %2
          End                          |       Store %1 1
          Return 2                     |       BreakSwitch
        fn main: Void                  |     Else
          %0: i32 = Load @i            |       Join
          %1: i32 = Call g %0          |     End
          Store @oi %1                 |     Store %1 2
          Return                       |     BreakSwitch
                                       |   End
                                       |   %3: i32 = Load %1
                                       |   Store @oi %3
                                       |   Return
    "#]],
    );
}

#[test]
fn a_return_in_a_loop_sets_a_flag() {
    let case = Case::new("void g() { for (;;) { if (i > 0) return; oi = 1; } } void main() { g(); }");
    case.check_change(
        inline_all,
        expect![[r#"
        fn g: Void                       | fn main: Void
          Loop                           |   Switch 0
            %0: i32 = Load @i            |   Default
            %1: bool = SGreaterThan %0 0 |     %0: *Function bool = Variable
            If %1                        |     Store %0 0
              Return                     |     Loop
            Else                         |       %1: i32 = Load @i
              Join                       |       %2: bool = SGreaterThan %1 0
            End                          |       If %2
            Store @oi 1                  |         Store %0 1
            Continue                     |         BreakLoop
          Continuing                     |       Else
            Repeat 1                     |         Join
          End                            |       End
          Unreachable                    |       Store @oi 1
        fn main: Void                    |       Continue
          Call g                         |     Continuing
          Return                         |       Repeat 1
                                         |     End
                                         |     %3: bool = Load %0
                                         |     If %3
                                         |       BreakSwitch
                                         |     Else
                                         |       Join
                                         |     End
                                         |     Unreachable
                                         |   End
                                         |   Return
    "#]],
    );
}

#[test]
fn a_loop_that_asks_for_it_is_unrolled() {
    let case = Case::new("void main() { [[unroll]] for (int n = 0; n < 2; n++) ov[n] = f; }");
    case.after(&[PROMOTE, SEALING, Pass::DeadCode]).check(
        &[Pass::Unroll, SIMPLIFY, Pass::DeadCode],
        expect![[r#"
        fn main: Void                            | fn main: Void
          Loop [unroll] 0                        |   %0: f32 = Load @f
            %0: i32 = Argument                   |   %1: *Output f32 = AccessChain @ov 0
            %1: bool = SLessThan %0 2            |   Store %1 %0
            If %1                                |   %2: *Output f32 = AccessChain @ov 1
              Join                               |   Store %2 %0
            Else                                 |   Return
              BreakLoop                          |
            End                                  |
            %2: f32 = Load @f                    |
            %3: *Output f32 = AccessChain @ov %0 |
            Store %3 %2                          |
            Continue                             |
          Continuing                             |
            %4: i32 = IAdd %0 1                  |
            Repeat 1 %4                          |
          End                                    |
          Return                                 |
    "#]],
    );
}

#[test]
fn a_loop_whose_end_is_unknown_keeps_its_hint() {
    let case = Case::new("void main() { [[unroll]] for (int n = 0; n < i; n++) oi = n; }");
    case.after(&[PROMOTE, SEALING, Pass::DeadCode]).check(
        &[Pass::Unroll],
        expect![[r#"
        fn main: Void                  | fn main: Void
          Loop [unroll] 0              |   Loop [unroll] 0
            %0: i32 = Argument         |     %0: i32 = Argument
            %1: i32 = Load @i          |     %1: i32 = Load @i
            %2: bool = SLessThan %0 %1 |     %2: bool = SLessThan %0 %1
            If %2                      |     If %2
              Join                     |       Join
            Else                       |     Else
              BreakLoop                |       BreakLoop
            End                        |     End
            Store @oi %0               |     Store @oi %0
            Continue                   |     Continue
          Continuing                   |   Continuing
            %3: i32 = IAdd %0 1        |     %3: i32 = IAdd %0 1
            Repeat 1 %3                |     Repeat 1 %3
          End                          |   End
          Return                       |   Return
    "#]],
    );
}
