//! Scalar replacement, promotion, globals and dead code.

use expect_test::expect;

use super::{Case, PROMOTE};
use crate::passes::globals;
use crate::passes::runner::Pass;
use crate::passes::variables::Which;

#[test]
fn a_struct_is_split_into_its_members() {
    let case = Case::new("struct S { int a; float b; }; void main() { S s = S(i, f); s.a = 2; of = s.b; }");
    case.check(
        &[Pass::Split(Which::All)],
        expect![[r#"
        fn main: Void                          | fn main: Void
          %0: *Function S = Variable `s`       |   %0: *Function i32 = Variable
          %1: i32 = Load @i                    |   %1: *Function f32 = Variable
          %2: f32 = Load @f                    |   %2: i32 = Load @i
          %3: S = CompositeConstruct %1 %2     |   %3: f32 = Load @f
          Store %0 %3                          |   %4: S = CompositeConstruct %2 %3
          %4: *Function i32 = AccessChain %0 0 |   %5: i32 = CompositeExtract %4 #0
          Store %4 2                           |   Store %0 %5
          %5: *Function f32 = AccessChain %0 1 |   %6: f32 = CompositeExtract %4 #1
          %6: f32 = Load %5                    |   Store %1 %6
          Store @of %6                         |   Store %0 2
          Return                               |   %7: f32 = Load %1
                                               |   Store @of %7
                                               |   Return
    "#]],
    );
}

#[test]
fn an_array_with_a_dynamic_index_stays_whole() {
    let case = Case::new("void main() { float a[2]; a[0] = f; of = a[i]; }");
    case.check(
        &[Pass::Split(Which::All), PROMOTE],
        expect![[r#"
        fn main: Void                           | fn main: Void
          %0: *Function [f32; 2] = Variable `a` |   %0: *Function [f32; 2] = Variable `a`
          %1: f32 = Load @f                     |   %1: f32 = Load @f
          %2: *Function f32 = AccessChain %0 0  |   %2: *Function f32 = AccessChain %0 0
          Store %2 %1                           |   Store %2 %1
          %3: i32 = Load @i                     |   %3: i32 = Load @i
          %4: *Function f32 = AccessChain %0 %3 |   %4: *Function f32 = AccessChain %0 %3
          %5: f32 = Load %4                     |   %5: f32 = Load %4
          Store @of %5                          |   Store @of %5
          Return                                |   Return
    "#]],
    );
}

#[test]
fn promotion_gives_a_branch_an_argument() {
    let case = Case::new("void main() { int x = 1; if (i > 0) x = 2; oi = x; }");
    case.check(
        &[PROMOTE],
        expect![[r#"
        fn main: Void                      | fn main: Void
          %0: *Function i32 = Variable `x` |   %0: i32 = Load @i
          Store %0 1                       |   %1: bool = SGreaterThan %0 0
          %1: i32 = Load @i                |   If %1
          %2: bool = SGreaterThan %1 0     |     Join 2
          If %2                            |   Else
            Store %0 2                     |     Join 1
            Join                           |   End
          Else                             |   %2: i32 = Argument
            Join                           |   Store @oi %2
          End                              |   Return
          %3: i32 = Load %0                |
          Store @oi %3                     |
          Return                           |
    "#]],
    );
}

#[test]
fn promotion_carries_a_variable_round_a_loop() {
    let case = Case::new("void main() { int x = 1; while (x < i) x *= 2; oi = x; }");
    case.check(
        &[PROMOTE],
        expect![[r#"
        fn main: Void                      | fn main: Void
          %0: *Function i32 = Variable `x` |   Loop 1
          Store %0 1                       |     %0: i32 = Argument
          Loop                             |     %1: i32 = Load @i
            %1: i32 = Load %0              |     %2: bool = SLessThan %0 %1
            %2: i32 = Load @i              |     If %2
            %3: bool = SLessThan %1 %2     |       Join
            If %3                          |     Else
              Join                         |       BreakLoop %0
            Else                           |     End
              BreakLoop                    |     %3: i32 = IMul %0 2
            End                            |     Continue %3
            %4: i32 = Load %0              |   Continuing
            %5: i32 = IMul %4 2            |     %4: i32 = Argument
            Store %0 %5                    |     Repeat 1 %4
            Continue                       |   End
          Continuing                       |   %5: i32 = Argument
            Repeat 1                       |   Store @oi %5
          End                              |   Return
          %6: i32 = Load %0                |
          Store @oi %6                     |
          Return                           |
    "#]],
    );
}

#[test]
fn promotion_inserts_components() {
    let case = Case::new("void main() { vec4 x = v; x.y = f; x[i] = 1.0; ov = x; }");
    case.check(
        &[PROMOTE],
        expect![[r#"
        fn main: Void                           | fn main: Void
          %0: *Function f32x4 = Variable `x`    |   %0: f32x4 = Load @v
          %1: f32x4 = Load @v                   |   %1: f32 = Load @f
          Store %0 %1                           |   %2: f32x4 = CompositeInsert %1 %0 #1
          %2: f32 = Load @f                     |   %3: i32 = Load @i
          %3: *Function f32 = AccessChain %0 1  |   %4: f32x4 = VectorInsertDynamic %2 1.0 %3
          Store %3 %2                           |   Store @ov %4
          %4: i32 = Load @i                     |   Return
          %5: *Function f32 = AccessChain %0 %4 |
          Store %5 1.0                          |
          %6: f32x4 = Load %0                   |
          Store @ov %6                          |
          Return                                |
    "#]],
    );
}

#[test]
fn a_global_that_only_main_names_becomes_its_variable() {
    let case = Case::new("int mine[2], other; void g() { other = 1; } void main() { mine[i] = other; g(); }");
    case.check_change(
        |case| globals::localize(&mut case.module),
        expect![[r#"
        fn g: Void                                | fn g: Void
          Store @other 1                          |   Store @other 1
          Return                                  |   Return
        fn main: Void                             | fn main: Void
          %0: i32 = Load @i                       |   %0: *Function [i32; 2] = Variable
          %1: i32 = Load @other                   |   %1: i32 = Load @i
          %2: *Private i32 = AccessChain @mine %0 |   %2: i32 = Load @other
          Store %2 %1                             |   %3: *Function i32 = AccessChain %0 %1
          Call g                                  |   Store %3 %2
          Return                                  |   Call g
                                                  |   Return
    "#]],
    );
}

#[test]
fn dead_code_includes_loops_and_variables() {
    let case = Case::new("void main() { int x = 0, a[2]; while (x < i) a[x++] = 1; of = f; }");
    case.after(&[PROMOTE]).check(
        &[Pass::DeadCode],
        expect![[r#"
        fn main: Void                             | fn main: Void
          %0: *Function [i32; 2] = Variable `a`   |   %0: f32 = Load @f
          Loop 0                                  |   Store @of %0
            %1: i32 = Argument                    |   Return
            %2: i32 = Load @i                     |
            %3: bool = SLessThan %1 %2            |
            If %3                                 |
              Join                                |
            Else                                  |
              BreakLoop                           |
            End                                   |
            %4: i32 = IAdd %1 1                   |
            %5: *Function i32 = AccessChain %0 %1 |
            Store %5 1                            |
            Continue %4                           |
          Continuing                              |
            %6: i32 = Argument                    |
            Repeat 1 %6                           |
          End                                     |
          %7: f32 = Load @f                       |
          Store @of %7                            |
          Return                                  |
    "#]],
    );
}
