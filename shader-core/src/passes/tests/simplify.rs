//! The rules of `simplify`. What they leave unused is removed, so that it does not hide them.

use expect_test::{Expect, expect};

use super::{Case, PROMOTE, SIMPLIFY};
use crate::passes::runner::Pass;

fn check(body: &str, expected: Expect) {
    let buffer = "layout(binding = 0) buffer B { int p, q; coherent int c; };";
    Case::new(&format!("{buffer} void main() {{ {body} }}"))
        .after(&[PROMOTE])
        .check(&[SIMPLIFY, Pass::DeadCode], expected);
}

#[test]
fn constants_fold_and_decide_branches() {
    check(
        "int x = 2; if (x * 3 > 5) oi = x; else of = f;",
        expect![[r#"
        fn main: Void                  | fn main: Void
          %0: i32 = IMul 2 3           |   Store @oi 2
          %1: bool = SGreaterThan %0 5 |   Return
          If %1                        |
            Store @oi 2                |
            Join                       |
          Else                         |
            %2: f32 = Load @f          |
            Store @of %2               |
            Join                       |
          End                          |
          Return                       |
    "#]],
    );
}

#[test]
fn a_constant_selects_its_case() {
    check(
        "int x = 1; switch (x) { case 0: oi = 5; case 1: oi = 6; case 2: of = f; break; default: oi = 7; }",
        expect![[r#"
            fn main: Void         | fn main: Void
              Switch 1            |   Store @oi 6
              Case [0]            |   %0: f32 = Load @f
                Store @oi 5       |   Store @of %0
                FallThrough       |   Return
              Case [1]            |
                Store @oi 6       |
                FallThrough       |
              Case [2]            |
                %0: f32 = Load @f |
                Store @of %0      |
                BreakSwitch       |
              Default             |
                Store @oi 7       |
                BreakSwitch       |
              End                 |
              Return              |
        "#]],
    );
}

#[test]
fn a_tested_condition_is_known() {
    check(
        "bool b = i > 0; if (b) { if (b) oi = 1; else oi = 2; }",
        expect![[r#"
        fn main: Void                  | fn main: Void
          %0: i32 = Load @i            |   %0: i32 = Load @i
          %1: bool = SGreaterThan %0 0 |   %1: bool = SGreaterThan %0 0
          If %1                        |   If %1
            If %1                      |     Store @oi 1
              Store @oi 1              |     Join
              Join                     |   Else
            Else                       |     Join
              Store @oi 2              |   End
              Join                     |   Return
            End                        |
            Join                       |
          Else                         |
            Join                       |
          End                          |
          Return                       |
    "#]],
    );
}

#[test]
fn a_loop_that_never_repeats_dissolves() {
    check(
        "do { oi = i; } while (false);",
        expect![[r#"
        fn main: Void         | fn main: Void
          Loop                |   %0: i32 = Load @i
            %0: i32 = Load @i |   Store @oi %0
            Store @oi %0      |   Return
            Continue          |
          Continuing          |
            Repeat 0          |
          End                 |
          Return              |
    "#]],
    );
}

#[test]
fn a_cheap_choice_becomes_a_select() {
    check(
        "int x = i; oi = x > 0 ? x + 1 : 3;",
        expect![[r#"
        fn main: Void                  | fn main: Void
          %0: i32 = Load @i            |   %0: i32 = Load @i
          %1: bool = SGreaterThan %0 0 |   %1: bool = SGreaterThan %0 0
          If %1                        |   %2: i32 = IAdd %0 1
            %2: i32 = IAdd %0 1        |   %3: i32 = Select %1 %2 3
            Join %2                    |   Store @oi %3
          Else                         |   Return
            Join 3                     |
          End                          |
          %3: i32 = Argument           |
          Store @oi %3                 |
          Return                       |
    "#]],
    );
}

#[test]
fn a_division_is_not_speculated() {
    check(
        "int x = i; oi = x > 0 ? 6 / x : 3;",
        expect![[r#"
        fn main: Void                  | fn main: Void
          %0: i32 = Load @i            |   %0: i32 = Load @i
          %1: bool = SGreaterThan %0 0 |   %1: bool = SGreaterThan %0 0
          If %1                        |   If %1
            %2: i32 = SDiv 6 %0        |     %2: i32 = SDiv 6 %0
            Join %2                    |     Join %2
          Else                         |   Else
            Join 3                     |     Join 3
          End                          |   End
          %3: i32 = Argument           |   %3: i32 = Argument
          Store @oi %3                 |   Store @oi %3
          Return                       |   Return
    "#]],
    );
}

#[test]
fn integer_identities_apply() {
    check(
        "int x = i, one = 1; oi = (x * one + 2) + 3;",
        expect![[r#"
        fn main: Void         | fn main: Void
          %0: i32 = Load @i   |   %0: i32 = Load @i
          %1: i32 = IMul %0 1 |   %1: i32 = IAdd %0 5
          %2: i32 = IAdd %1 2 |   Store @oi %1
          %3: i32 = IAdd %2 3 |   Return
          Store @oi %3        |
          Return              |
    "#]],
    );
}

#[test]
fn float_identities_keep_signed_zeros_and_nans() {
    check(
        "float x = f; ov = vec4(x * 1.0, x + 0.0, x * 0.0, x - x);",
        expect![[r#"
        fn main: Void                                | fn main: Void
          %0: f32 = Load @f                          |   %0: f32 = Load @f
          %1: f32 = FMul %0 1.0                      |   %1: f32 = FAdd %0 0.0
          %2: f32 = FAdd %0 0.0                      |   %2: f32 = FMul %0 0.0
          %3: f32 = FMul %0 0.0                      |   %3: f32 = FSub %0 %0
          %4: f32 = FSub %0 %0                       |   %4: f32x4 = CompositeConstruct %0 %1 %2 %3
          %5: f32x4 = CompositeConstruct %1 %2 %3 %4 |   Store @ov %4
          Store @ov %5                               |   Return
          Return                                     |
    "#]],
    );
}

#[test]
fn equal_expressions_are_computed_once() {
    check(
        "float x = f; of = (x + 1.0) * (1.0 + x);",
        expect![[r#"
        fn main: Void           | fn main: Void
          %0: f32 = Load @f     |   %0: f32 = Load @f
          %1: f32 = FAdd %0 1.0 |   %1: f32 = FAdd %0 1.0
          %2: f32 = FAdd 1.0 %0 |   %2: f32 = FMul %1 %1
          %3: f32 = FMul %1 %2  |   Store @of %2
          Store @of %3          |   Return
          Return                |
    "#]],
    );
}

#[test]
fn a_derivative_is_not_reused_in_another_block() {
    check(
        "float x = f; of = dFdx(x); if (i > 0) ov.x = dFdx(x);",
        expect![[r#"
        fn main: Void                           | fn main: Void
          %0: f32 = Load @f                     |   %0: f32 = Load @f
          %1: f32 = DPdx %0                     |   %1: f32 = DPdx %0
          Store @of %1                          |   Store @of %1
          %2: i32 = Load @i                     |   %2: i32 = Load @i
          %3: bool = SGreaterThan %2 0          |   %3: bool = SGreaterThan %2 0
          If %3                                 |   If %3
            %4: f32 = DPdx %0                   |     %4: f32 = DPdx %0
            %5: *Output f32 = AccessChain @ov 0 |     %5: *Output f32 = AccessChain @ov 0
            Store %5 %4                         |     Store %5 %4
            Join                                |     Join
          Else                                  |   Else
            Join                                |     Join
          End                                   |   End
          Return                                |   Return
    "#]],
    );
}

#[test]
fn shuffles_and_extractions_combine() {
    check(
        "vec4 x = v; vec2 y = x.wz; ov = vec4(y.y, y.x, x.xy).wzyx;",
        expect![[r#"
        fn main: Void                                 | fn main: Void
          %0: f32x4 = Load @v                         |   %0: f32x4 = Load @v
          %1: f32x2 = VectorShuffle %0 %0 #3 #2       |   %1: f32x4 = VectorShuffle %0 %0 #1 #0 #3 #2
          %2: f32 = CompositeExtract %1 #1            |   Store @ov %1
          %3: f32 = CompositeExtract %1 #0            |   Return
          %4: f32x2 = VectorShuffle %0 %0 #0 #1       |
          %5: f32x4 = CompositeConstruct %2 %3 %4     |
          %6: f32x4 = VectorShuffle %5 %5 #3 #2 #1 #0 |
          Store @ov %6                                |
          Return                                      |
    "#]],
    );
}

#[test]
fn known_loads_and_overwritten_stores_go() {
    check(
        "p = 1; p = i; oi = p;",
        expect![[r#"
        fn main: Void                               | fn main: Void
          %0: *StorageBuffer i32 = AccessChain @B 0 |   %0: *StorageBuffer i32 = AccessChain @B 0
          Store %0 1                                |   %1: i32 = Load @i
          %1: i32 = Load @i                         |   Store %0 %1
          %2: *StorageBuffer i32 = AccessChain @B 0 |   Store @oi %1
          Store %2 %1                               |   Return
          %3: *StorageBuffer i32 = AccessChain @B 0 |
          %4: i32 = Load %3                         |
          Store @oi %4                              |
          Return                                    |
    "#]],
    );
}

#[test]
fn a_store_to_a_buffer_may_change_any_other() {
    check(
        "int x = p; q = 1; oi = x + p;",
        expect![[r#"
        fn main: Void                               | fn main: Void
          %0: *StorageBuffer i32 = AccessChain @B 0 |   %0: *StorageBuffer i32 = AccessChain @B 0
          %1: i32 = Load %0                         |   %1: i32 = Load %0
          %2: *StorageBuffer i32 = AccessChain @B 1 |   %2: *StorageBuffer i32 = AccessChain @B 1
          Store %2 1                                |   Store %2 1
          %3: *StorageBuffer i32 = AccessChain @B 0 |   %3: i32 = Load %0
          %4: i32 = Load %3                         |   %4: i32 = IAdd %1 %3
          %5: i32 = IAdd %1 %4                      |   Store @oi %4
          Store @oi %5                              |   Return
          Return                                    |
    "#]],
    );
}

#[test]
fn coherent_accesses_all_stay() {
    check(
        "c = 1; c = 2; oi = c;",
        expect![[r#"
        fn main: Void                               | fn main: Void
          %0: *StorageBuffer i32 = AccessChain @B 2 |   %0: *StorageBuffer i32 = AccessChain @B 2
          Store %0 1 [volatile]                     |   Store %0 1 [volatile]
          %1: *StorageBuffer i32 = AccessChain @B 2 |   Store %0 2 [volatile]
          Store %1 2 [volatile]                     |   %1: i32 = Load %0 [volatile]
          %2: *StorageBuffer i32 = AccessChain @B 2 |   Store @oi %1
          %3: i32 = Load %2 [volatile]              |   Return
          Store @oi %3                              |
          Return                                    |
    "#]],
    );
}
