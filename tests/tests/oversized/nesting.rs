//! Each way to nest: at the depths that fill the caller's stack and the compiler's own, and far past the limit.

use crate::case::{Case, End, in_main, numbered};

/// Just under 40 levels, for a form that takes four, three, two or one of them each time.
const SHALLOW: [usize; 7] = [9, 12, 18, 19, 35, 36, 37];
/// The same under 2,000, and just under SPIR-V's 255 and 1,023.
const DEEP: [usize; 4] = [250, 660, 990, 1990];
const TOO_DEEP: usize = 100_000;

/// A name, and a shader that nests this many times.
type Form = (&'static str, fn(usize) -> String);

fn around(n: usize, open: &str, middle: &str, close: &str) -> String {
    format!("{}{middle}{}", numbered(n, open), close.repeat(n))
}

fn value(n: usize, open: &str, middle: &str, close: &str) -> String {
    in_main(&format!("float4 v = float4(x, 0, 0, x); bool b = x > 0; x = {};", around(n, open, middle, close)))
}

fn statement(n: usize, open: &str, close: &str) -> String {
    in_main(&around(n, open, "x += 1;", close))
}

fn structs(n: usize) -> String {
    format!("struct S0 {{ float m; }};\n{}", numbered(n, "struct S$ { S@ m; };\n"))
}

const FORMS: &[Form] = &[
    ("parentheses", |n| value(n, "(", "x", ")")),
    ("terms", |n| value(n, "", "x", " + x")),
    ("terms_to_the_right", |n| value(n, "x * (", "x", ")")),
    ("negations", |n| value(n, "- ", "x", "")),
    ("assignments", |n| value(n, "x += ", "x", "")),
    ("commas", |n| value(n, "", "x", ", x")),
    ("swizzles", |n| in_main(&format!("float4 v = x.xxxx; v{0}.x = 1; x = v{0}.y;", ".wzyx".repeat(n)))),
    ("conditionals", |n| value(n, "x > @ ? o[@] : ", "x", "")),
    ("conjunctions", |n| in_main(&format!("if (x > 0{}) x = 1;", numbered(n, " && o[@] > x")))),
    ("built_in_calls", |n| value(n, "max(x, ", "x", ")")),
    ("calls", |n| format!("float f(float a) {{ return a * a; }}\n{}", value(n, "f(", "x", ")"))),
    ("constructors", |n| value(n, "float4(x, x, x, ", "x", ").w")),
    ("indices", |n| value(n, "o[int(", "x", ")]")),
    ("blocks", |n| statement(n, "{", "}")),
    ("ifs", |n| statement(n, "if (o[@] > x) ", "")),
    ("else_ifs", |n| statement(n, "if (x == @) x = o[@]; else ", "")),
    ("fors", |n| statement(n, "for (int i = 0; i < x; i++) ", "")),
    ("dos", |n| statement(n, "do ", " while (x < 9);")),
    ("switches", |n| statement(n, "switch (int(x)) { case 1: ", " }")),
    ("returns", |n| statement(n, "if (x > @) { if (x > o[@]) return; ", " }")),
    ("dimensions", |n| in_main(&format!("float a{}; a{1} = x; x = a{1};", "[1]".repeat(n), "[0]".repeat(n.min(9999))))),
    ("braces", |n| in_main(&format!("float a{} = {};", "[1]".repeat(n), around(n, "{", "x", "}")))),
    ("structs", |n| structs(n) + &in_main(&format!("S{n} s; s{0} = x; S{n} t = s; x = t{0};", ".m".repeat(n + 1)))),
    ("glsl/structs_in_a_buffer", |n| {
        let body = format!("S{n} s = b.s; if (s == b.t) b.t = s;");
        format!("{}layout(binding = 1) buffer B {{ S{n} s, t; }} b;\n{}", structs(n), in_main(&body))
    }),
    ("hlsl/structs_in_a_buffer", |n| {
        let body = format!("S{n} s = b[0]; b[1] = s; b[2] = (S{n})x; b[3] = raw.Load<S{n}>(0);");
        format!("{}RWStructuredBuffer<S{n}> b; ByteAddressBuffer raw;\n{}", structs(n), in_main(&body))
    }),
    ("glsl/spirv_types", |n| {
        let types = numbered(n, "struct S$ { spirv_type(id = 29, S@) m; };\n");
        format!("#extension GL_EXT_spirv_intrinsics : require\nstruct S0 {{ float m; }};\n{types}{}", in_main(""))
    }),
    ("hlsl/spirv_types", |n| {
        let types = numbered(n, "typedef vk::SpirvOpaqueType<28, T@, vk::integral_constant<uint, 1> > T$;\n");
        format!("typedef float T0;\n{types}{}", in_main(&format!("T{n} t; T{n} u = t;")))
    }),
    ("hlsl/decltypes", |n| in_main(&(around(n, "decltype(", "x", ")") + " y = x;"))),
    ("hlsl/casts", |n| value(n, "(float)", "x", "")),
    ("hlsl/struct_bodies", |n| around(n, "struct S@ { ", "float m;", " } m;") + &in_main("")),
    ("hlsl/namespaces", |n| around(n, "namespace N { ", "", "}") + &in_main("")),
    ("hlsl/template_arguments", |n| {
        format!("template<typename T> struct Box {{ T m; }};\n{}", in_main(&(around(n, "Box<", "float", " >") + " b;")))
    }),
    ("hlsl/method_calls", |n| {
        let declaration = "struct S { float m; S next() { S s; s.m = m + 1; return s; } };";
        format!("{declaration}\n{}", in_main(&format!("S s; s.m = x; x = s{}.m;", ".next()".repeat(n))))
    }),
    ("hlsl/base_classes", |n| {
        let classes = numbered(n, "struct S$ : S@ { float m$; };\n");
        format!("struct S0 {{ float m; }};\n{classes}{}", in_main(&format!("S{n} s; s.m = x; x = s.m;")))
    }),
];

pub fn cases() -> Vec<Case> {
    let cases = FORMS.iter().flat_map(|&(name, form)| {
        [
            Case::of_several(&format!("{name}/shallow"), End::Module, move || SHALLOW.map(form).to_vec()),
            Case::of_several(&format!("{name}/deep"), End::ModuleOrLimit, move || DEEP.map(form).to_vec()),
            Case::of_several(&format!("{name}/too_deep"), End::Limit, move || vec![form(TOO_DEEP)]),
        ]
    });
    cases.collect()
}
