//! Control flow, the order of evaluation, and parameters that are copied in and out.

use headless::Descriptor;

use crate::run::{Result, Run, numbered};
use crate::sheet::*;

type Twin = fn(i128, i128) -> i128;

/// A row on two digits.
fn row(sheet: &mut Sheet<'_>, text: impl Text, twin: Twin) {
    sheet.ints(I32, text, [I32.within(0, 9); 2], move |[a, b]| twin(a, b));
}

fn digits(x: i128, y: i128, z: i128) -> i128 {
    100 * x + 10 * y + z
}

pub fn branches_and_loops(run: &Run) -> Result {
    let mut sheet = Sheet::new(run);
    sheet.declarations = "#include \"flow.h\"".into();
    let functions: [(&str, Twin); 11] = [
        ("skip_and_stop", |a, b| (0..a).filter(|i| i % 3 != 1).take_while(|&i| i != b).map(|i| i * i).sum()),
        ("at_least_once", |a, b| 100 * (1..=a).filter(|&i| i != b).sum::<i128>() - i128::from(a == 0)),
        ("first_factor", first_factor),
        ("factors_in_a_loop", factors_in_a_loop),
        ("fall_through", fall_through),
        ("switch_in_a_loop", switch_in_a_loop),
        ("rotate", rotate),
        ("collatz", collatz),
        ("fresh_variables", fresh_variables),
        ("sorted_copy", sorted_copy),
        ("every_path_returns", every_path_returns),
    ];
    for (name, twin) in functions {
        sheet.ints(I32, format!("{name}(a, b)"), [I32.within(0, 12); 2], move |[a, b]| twin(a, b));
    }
    let hinted = |[unroll, flatten]: [&str; 2]| {
        format!("r = a; {unroll} for (int i = 0; i < 4; i++) {{ {flatten} if (i < b) r *= 2; else r += i; }}")
    };
    for text in [
        (["[[unroll]]", "[[flatten]]"], ["[unroll]", "[flatten]"]),
        (["[[loop]]", "[[branch]]"], ["[loop]", "[branch]"]),
    ] {
        row(&mut sheet, (hinted(text.0), hinted(text.1)), |a, b| {
            (0..4).fold(a, |r, i| if i < b { 2 * r } else { r + i })
        });
    }
    row(&mut sheet, ("int n = a; r = 0; while (bool more = n > b) { r += int(more); n--; }", ""), |a, b| {
        (a - b).max(0)
    });
    sheet.check()
}

fn first_factor(a: i128, b: i128) -> i128 {
    let mut pairs = (2..6).flat_map(|i| (i..=i.max(b + 1)).map(move |j| (i, j)));
    pairs.find(|(i, j)| i * j == a + b).map_or(-1, |(i, j)| 100 * i + j)
}

fn factors_in_a_loop(a: i128, b: i128) -> i128 {
    let steps = std::iter::successors(Some(0), |&i| Some(i + if first_factor(a, i) < 0 { 1 } else { 2 }));
    steps.take_while(|&i| i < 3 && first_factor(a + i, b) != 206).map(|i| first_factor(a, b + i)).sum()
}

fn fall_through(a: i128, b: i128) -> i128 {
    let tail = if b > 6 { 0 } else { 1100 };
    match a - 4 {
        -3 => 11 + tail,
        0 | 5 => 10 + tail,
        2 => 1000,
        7 => b,
        3 => 7,
        _ => 1100,
    }
}

fn switch_in_a_loop(a: i128, b: i128) -> i128 {
    let mut sum = 0;
    for i in 0..a {
        match ((i + b) % 4, i) {
            (0, _) | (2, 3) => {}
            (1, _) => sum = 2 * (sum + i.min(9)),
            (2, 8) => return -sum,
            _ => sum = 2 * (sum + 20),
        }
    }
    sum
}

fn rotate(a: i128, b: i128) -> i128 {
    let (x, y, z, before) = (0..a).fold((1, 2, 3, 0), |(x, y, z, _), _| (y, z, x + b, z));
    digits(z, y, x) + 1000 * before
}

fn collatz(a: i128, b: i128) -> i128 {
    let next = |&n: &i128| (n != 1).then_some(if n % 2 == 0 { n / 2 } else { 3 * n + 1 });
    std::iter::successors(Some(a + b + 1), next).count() as i128 - 1
}

fn fresh_variables(a: i128, b: i128) -> i128 {
    let round = |i: i128| {
        let mut seen = [0, 1, 2];
        seen[(i + b) as usize % 3] += i;
        seen[0] * seen[1] + seen[2] + 50
    };
    (1..=a).map(round).sum::<i128>() + a + 1
}

fn sorted_copy(a: i128, b: i128) -> i128 {
    let original = [0, 1, 2, 3, 4, 5].map(|i| (a * i + b) % 7);
    let mut sorted = original;
    sorted.sort_unstable();
    digits(sorted[a as usize % 6], original[a as usize % 6], sorted[5])
}

fn every_path_returns(mut a: i128, b: i128) -> i128 {
    while a < b {
        a += if a == 3 { 2 } else { 3 };
    }
    if a == b { 3 } else { 2 - i128::from(a > 9) }
}

pub fn evaluation_order(run: &Run) -> Result {
    let mut sheet = Sheet::new(run);
    sheet.declarations = "#include \"effects.h\"".into();
    let noted: [(&str, Twin); 9] = [
        ("digits(note(a), note(5), note(b));", |a, b| digits(a, 5, b)),
        ("ivec3 v = ivec3(note(a), ivec2(note(5), note(b)));", |a, b| digits(a, 5, b)),
        ("int v[3] = { note(a), note(5), note(b) };", |a, b| digits(a, 5, b)),
        ("int x = note(a), y = (note(5), note(b));", |a, b| digits(a, 5, b)),
        ("bool x = note_if(1, a > 4) && note_if(2, b > 4);", |a, _| if a > 4 { 12 } else { 1 }),
        ("if (note_if(1, a > 4) || note_if(2, b > 4) && note_if(3, true)) note(4);", |a, b| match (a > 4, b > 4) {
            (true, _) => 14,
            (false, true) => 1234,
            (false, false) => 12,
        }),
        ("int x = a > b ? note(1) : a == b ? note(2) : note(3);", |a, b| 2 - (a - b).signum()),
        ("for (int i = note(1); note(2) + i < 4; i += note(3)) note(a);", |a, _| 12032 + 100 * a),
        ("ivec2 v = ivec2(note(a), 0).xx; v = clamp(v, note(1), note(b) + 1);", |a, b| digits(a, 1, b)),
    ];
    for (text, twin) in noted {
        row(&mut sheet, format!("notes = 0; {text} r = notes;"), twin);
    }
    let changing: [(&str, Twin); 7] = [
        ("r = digits(x, x++, x);", |a, _| digits(a, a, a + 1)),
        ("r = digits(x, bump(x), x--) + 1000 * x;", |a, _| digits(a, a + 1, a + 1) + 1000 * a),
        ("ivec3 v = ivec3(x, x = b, x); r = digits(v.x, v.y, v.z);", |a, b| digits(a, b, b)),
        ("int v[2] = { a, b }; x = 0; v[x++] += 5; r = digits(x, v[0], v[1]);", |a, b| digits(1, a + 5, b)),
        ("ivec2 v[2] = { ivec2(a, b), ivec2(0, 0) }; x = 0; v[x++].yx++; r = digits(x, v[0].x, v[0].y);", |a, b| {
            digits(1, a + 1, b + 1)
        }),
        ("int y; r = y = x += b; r += 100 * y;", |a, b| 101 * (a + b)),
        ("r = x > 4 && bump(x) > 7 ? x : -x;", |a, _| [-a, -a - 1, a + 1][usize::from(a > 4) + usize::from(a > 6)]),
    ];
    for (text, twin) in changing {
        row(&mut sheet, format!("int x = a; {text}"), twin);
    }
    // Only GLSL says that the left of an assignment comes first.
    row(&mut sheet, ("int v[10]; notes = 0; v[note(a)] = note(b); r = notes;", ""), |a, b| 10 * a + b);
    row(&mut sheet, ("int v[2] = { a, b }, x = 0; v[x] = ++x; r = 10 * v[0] + v[1];", ""), |_, b| 10 + b);
    sheet.check()
}

pub fn aliasing(run: &Run) -> Result {
    let mut sheet = Sheet::new(run);
    let cells = run.pick(
        "layout(set = 1, binding = 0) buffer Cells { ivec4 cells[]; };\nshared int near[INVOCATIONS];",
        "[[vk::binding(0, 1)]] RWStructuredBuffer<int4> cells;\ngroupshared int near[INVOCATIONS];",
    );
    sheet.declarations = format!("#include \"effects.h\"\n{cells}");
    sheet.bindings = numbered(1, [Descriptor::Storage(run.job.buffer_of(&vec![[0; 4]; sheet.invocations])?)]);
    let rows: [(&str, Twin); 16] = [
        ("r = a; double_then_add(r, r);", |a, _| 3 * a),
        ("int x = a; r = write_then_read_other(x, x);", |a, _| a),
        ("int x = a; r = spoil_copy(x) + x;", |a, _| 99 + a),
        ("shared_value = a; r = write_then_read_global(shared_value); r += 100 * shared_value;", |a, _| 101 * a + 500),
        ("shared_value = a; write_global_too(shared_value); r = shared_value;", |a, _| a + 1),
        ("shared_value = a; r = write_global_then_read(shared_value);", |a, _| a),
        ("r = a; stop_early(r, b);", |a, b| a + ((b - a).max(0) + 2) / 3 * 3),
        ("int v[3] = { a, b, 0 }, i = 1; set_both(v[i], i); r = digits(v[0], v[1], v[2]) + 1000 * i;", |a, _| {
            100 * a + 2070
        }),
        ("int v[3] = { a, b, 0 }, i = 0; set_both(i, v[i]); r = digits(v[0], v[1], v[2]) + 1000 * i;", |_, b| {
            10 * b + 7200
        }),
        ("int v[2] = { a, b }, i = 0; exchange(v[i++], v[i++]); r = digits(i, v[0], v[1]);", |a, b| digits(2, b, a)),
        ("ivec3 v = ivec3(a, 5, b); turn(v.zx); r = digits(v.x, v.y, v.z);", |a, b| digits(-b, 5, a)),
        ("ivec3 v = ivec3(a, 5, b); exchange(v[b % 2], v.z); r = digits(v.x, v.y, v.z);", |a, b| {
            if b % 2 == 0 { digits(b, 5, a) } else { digits(a, b, 5) }
        }),
        ("Pair p = { a, { 5, b } }; rotate_from(p, p); r = digits(p.first, p.rest[0], p.rest[1]);", |a, b| {
            digits(b, a, 5)
        }),
        ("int v[3] = { a, 5, b }; reverse_from(v, v); r = digits(v[0], v[1], v[2]);", |a, b| digits(b, 5, a)),
        (
            "cells[id] = ivec4(a, 5, b, 0); turn(cells[id].zx); bump(cells[id].y); r = digits(cells[id].x, cells[id].y, cells[id].z);",
            |a, b| digits(-b, 6, a),
        ),
        ("near[id] = a; r = b; exchange(near[id], r); r += 10 * near[id];", |a, b| a + 10 * b),
    ];
    for (text, twin) in rows {
        row(&mut sheet, text, twin);
    }
    // What comes out is converted to the argument's type.
    sheet.ints(F32, "produce(r, a);", [I32.within(-9, 9)], |[a]| a);
    sheet.floats(F64, "halve(r, a);", [I32.within(-9, 9)], |[a]| a / 2.0);
    sheet.floats(F32, ("", "r = a; bump(r);"), [F32.any()], |[a]| a.trunc() + 1.0);
    sheet.check()
}
