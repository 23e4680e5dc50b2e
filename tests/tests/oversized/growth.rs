//! Short texts that ask for much, long chains without nesting, and what SPIR-V itself cannot hold.

use crate::case::{CYCLE, Case, End, in_main, numbered};

const SPIRV_LIMIT: End = End::Error("SPIR-V allows at most");
/// Long enough to overflow 512 KiB wherever each link takes a frame.
const CHAIN: usize = 10_000;

/// `S40` holds `leaf` two to the 40 times.
fn doubling_structs(leaf: &str, body: &str) -> String {
    format!("struct S0 {{ {leaf} a; }};\n{}{body}", numbered(40, "struct S$ { S@ a; S@ b; };\n"))
}

fn doubling() -> Vec<Case> {
    vec![
        Case::new("macros_that_double", End::Limit, || numbered(40, "#define M$ M@ M@\n") + &in_main("M40")),
        Case::new("calls_that_double", End::Module, || {
            let functions = numbered(40, "float f$(float a) { return f@(a) + f@(a + 1); }\n");
            format!("float f0(float a) {{ return o[int(a)]; }}\n{functions}{}", in_main("x = f40(x);"))
        }),
        Case::new("hlsl/calls_that_double_with_a_resource", End::Error("copies more than"), || {
            let first = "typedef RWStructuredBuffer<float> B;\nB other;\nB f0(B a) { a[0] += 1; return a; }\n";
            format!("{first}{}{}", numbered(40, "B f$(B a) { return f@(f@(a)); }\n"), in_main("x = f40(other)[0];"))
        }),
        Case::new("structs_that_double", End::ModuleOrLimit, || {
            doubling_structs("float", &in_main(&format!("S40 s; s{0} = x; S40 t = s; x = t{0};", ".a".repeat(41))))
        }),
        Case::new("glsl/structs_that_double_compared", End::Limit, || {
            doubling_structs("float", &in_main("S40 s, t; if (s == t) x = 1;"))
        }),
        Case::new("glsl/structs_that_double_in_a_buffer", End::Error("4 GiB"), || {
            doubling_structs("float", &format!("layout(binding = 1) buffer B {{ S40 s; }};\n{}", in_main("")))
        }),
        Case::new("glsl/structs_that_double_loaded", End::ModuleOrLimit, || {
            let body = in_main("S26 copy = s; t = copy;");
            doubling_structs("bool", &format!("layout(binding = 1) buffer B {{ S26 s, t; }};\n{body}"))
        }),
        Case::new("glsl/constants_that_double", End::ModuleOrLimit, || {
            let constants = numbered(40, "const S$ c$ = S$(c@, c@);\n");
            let body = in_main(&format!("S40 s = c40; x = s{};", ".a".repeat(41)));
            doubling_structs("float", &format!("const S0 c0 = S0(1.0);\n{constants}{body}"))
        }),
        Case::new("hlsl/structs_that_double_in_a_buffer", End::Error("4 GiB"), || {
            doubling_structs("float", &format!("RWStructuredBuffer<S40> b;\n{}", in_main("b[0] = b[1];")))
        }),
        Case::new("hlsl/structs_that_double_cast", End::ModuleOrLimit, || {
            doubling_structs("float", &in_main("S40 zero = (S40)0; S40 s = (S40)x;"))
        }),
        Case::new("hlsl/structs_that_double_flattened", End::Limit, || {
            doubling_structs("float", &in_main("S40 s; float flat[65536][65536][256] = { s };"))
        }),
        Case::new("hlsl/structs_that_double_from_bytes", End::Limit, || {
            doubling_structs("float", &format!("RWByteAddressBuffer b;\n{}", in_main("b.Store(0, b.Load<S26>(4));")))
        }),
        Case::new("hlsl/structs_that_double_as_an_input", End::Error("too large"), || {
            doubling_structs("uint", "[numthreads(1, 1, 1)] void main(S40 s : SV_GroupIndex) {}")
        }),
        Case::new("hlsl/resources_that_double", End::ModuleOrLimit, || {
            doubling_structs("Texture2D", &format!("S40 s;\n{}", in_main(&format!("x = s{}[0].x;", ".a".repeat(41)))))
                .replace("[0].x", "[uint2(0, 0)].x")
        }),
        Case::new("hlsl/templates_that_double", End::ModuleOrLimit, || {
            let types = numbered(40, "typedef Pair<T@, T@> T$;\n");
            let pair = "template<typename A, typename B> struct Pair { A a; B b; };\ntypedef float T0;\n";
            format!("{pair}{types}{}", in_main(&format!("T40 t; t{0} = x; x = t{0};", ".a".repeat(40))))
        }),
        Case::new("hlsl/instantiations_that_double", End::Limit, || {
            let functions = numbered(30, "template<typename T> void f$(T a) { A<T> p; B<T> q; f@(p); f@(q); }\n");
            let boxes = "template<typename T> struct A { T m; };\ntemplate<typename T> struct B { T m; };\n";
            format!("{boxes}template<typename T> void f0(T a) {{}}\n{functions}{}", in_main("f30(x);"))
        }),
        Case::new("hlsl/default_arguments_that_double", End::ModuleOrLimit, || {
            let functions = numbered(40, "float f$(float a = f@() + f@()) { return a; }\n");
            format!("float f0(float a = 1) {{ return a; }}\n{functions}{}", in_main("x = f40();"))
        }),
        Case::new("loops_that_multiply", End::Module, || {
            in_main(&format!("{}x += o[2];", "for (int i = 0; i < 4; i++) ".repeat(30)))
        }),
        Case::new("hlsl/unrolled_loops_that_multiply", End::Module, || {
            in_main(&format!("{}o[2] += x;", "[unroll] for (int i = 0; i < 1000; i++) ".repeat(5)))
        }),
    ]
}

fn endless() -> Vec<Case> {
    vec![
        Case::new("include_cycle", End::Limit, || CYCLE.into()),
        Case::new("binary_file", End::Error("not a text file"), || {
            (0..=255u8).map(char::from).cycle().take(1 << 20).collect()
        }),
        Case::new("large_source", End::Error("32 MiB"), || " ".repeat(33 << 20)),
        Case::new("recursion", End::Error("recursive"), || {
            format!("float f(float a) {{ return f(a); }}\n{}", in_main("x = f(x);"))
        }),
        Case::new("hlsl/endless_function_template", End::Limit, || {
            format!("template<int N> float f() {{ return f<N + 1>(); }}\n{}", in_main("x = f<0>();"))
        }),
        Case::new("hlsl/endless_struct_template", End::Limit, || {
            format!("template<int N> struct S {{ S<N + 1> a; S<N + 2> b; }};\n{}", in_main("S<0> s;"))
        }),
        Case::new("hlsl/endless_static_member", End::Limit, || {
            let template = "template<int N> struct S { static const int V = S<N + 1>::V; };";
            format!("{template}\n{}", in_main("x = S<0>::V;"))
        }),
        Case::new("unclosed_blocks", End::Error("never closed"), || {
            format!("MAIN {}{}", "{".repeat(1900), "o[0] = 1;".repeat(50_000))
        }),
        Case::new("many_syntax_errors", End::Error("expected"), || in_main(&"x = ;\n".repeat(100_000))),
        Case::new("many_unknown_names", End::Error("missing0"), || {
            in_main(&(numbered(20_000, "float present@;\n") + &numbered(20_000, "x = missing@;\n")))
        }),
        Case::new("many_names_after_a_syntax_error", End::Error("expected"), || {
            in_main(&format!("float = {};\n{}", numbered(50_000, "v@ "), numbered(50_000, "x = v@;\n")))
        }),
        Case::new("many_errors_on_one_line", End::Error("missing0"), || in_main(&numbered(50_000, "x = missing@;"))),
        Case::new("long_unknown_name", End::Error("aaa"), || {
            in_main(&format!("float {0}b; x = {0};", "a".repeat(1 << 20)))
        }),
        Case::new("long_name", End::Module, || in_main(&format!("float {0} = x; x = {0};", "a".repeat(1 << 20)))),
        Case::new("long_number", End::Module, || in_main(&format!("x = 0.{};", "3".repeat(1 << 20)))),
    ]
}

fn arrays() -> Vec<Case> {
    vec![
        Case::new("huge_array", End::ModuleOrLimit, || {
            in_main("float a[2000000000]; a[1] = x; float b[2000000000] = a; x = b[1];")
        }),
        Case::new("huge_array_of_arrays", End::ModuleOrLimit, || {
            in_main("float a[2000000000][2000000000][2000000000]; a[0][1][2] = x; x = a[0][1][2];")
        }),
        Case::new("glsl/huge_array_compared", End::Limit, || in_main("float a[2000000000]; if (a == a) x = 1;")),
        Case::new("glsl/huge_array_in_a_buffer", End::Error("4 GiB"), || {
            format!("layout(binding = 1) buffer B {{ float a[2000000000]; }};\n{}", in_main("x = a[1];"))
        }),
        Case::new("glsl/large_array_loaded", End::ModuleOrLimit, || {
            let buffer = "layout(binding = 1) buffer B { bool a[100000000]; bool b[60000][6000]; };";
            format!("{buffer}\n{}", in_main("bool c[100000000] = a; a = c; bool d[60000][6000] = b; b = d;"))
        }),
        Case::new("glsl/huge_array_of_samplers", End::ModuleOrLimit, || {
            let body = in_main("x = textureLod(t[int(x)], x.xx, 0).x;");
            format!("layout(binding = 1) uniform sampler2D t[2000000000];\n{body}")
        }),
        Case::new("hlsl/huge_array_in_a_buffer", End::Error("4 GiB"), || {
            format!("cbuffer B {{ float a[2000000000]; }};\n{}", in_main("x = a[1];"))
        }),
        Case::new("hlsl/huge_array_cast", End::ModuleOrLimit, || {
            let declarations = "struct S { float a[2000000000]; };\nstatic float zeroed[2000000000];";
            format!("{declarations}\n{}", in_main("S s = (S)0; S t = (S)x; x = s.a[1] + t.a[1] + zeroed[1];"))
        }),
        Case::new("hlsl/huge_array_converted", End::Limit, || {
            in_main("float a[2000000000]; int b[2000000000] = (int[2000000000])a;")
        }),
        Case::of_several("hlsl/large_arrays_of_resources_passed", End::ModuleOrLimit, || {
            let declarations =
                "struct S { Texture2D t[30000]; };\nS s[2];\nfloat f(S a) { return a.t[1][uint2(0, 0)].x; }";
            [1, 30].map(|calls| format!("{declarations}\n{}", in_main(&"x += f(s[0]) + f(s[1]);".repeat(calls)))).into()
        }),
        Case::new("hlsl/huge_array_of_local_resources", End::ModuleOrLimit, || {
            let body = in_main("Texture2D local[2000000000] = t; x = local[1][uint2(0, 0)].x;");
            format!("Texture2D t[2000000000];\n{body}")
        }),
    ]
}

fn chains() -> Vec<Case> {
    vec![
        Case::new("chain_of_calls", End::Module, || {
            let functions = numbered(CHAIN, "float f$(float a) { return f@(a) * a; }\n");
            format!("float f0(float a) {{ return a; }}\n{functions}{}", in_main(&format!("x = f{CHAIN}(x);")))
        }),
        Case::new("chain_of_values", End::Module, || in_main(&"x = x * o[2] + 1;\n".repeat(CHAIN))),
        Case::new("chain_of_components", End::Module, || {
            in_main(&format!("float4 v = x.xxxx;{} x = v.z;", "v.x = v.y + 1; v = v.yxzw;\n".repeat(CHAIN)))
        }),
        Case::new("chain_of_branches", End::Module, || in_main(&numbered(CHAIN, "if (x > @) o[@] = x;\n"))),
        Case::new("chain_of_returns", End::Module, || {
            let function = format!("float f(float a) {{ {} return a; }}", numbered(3000, "if (a == @) return o[@];\n"));
            format!("{function}\n{}", in_main("x = f(x);"))
        }),
        Case::new("chain_of_globals", End::Module, || {
            let globals = numbered(CHAIN, "STATIC float g$ = g@ * o[2];\n");
            format!("STATIC float g0 = 1;\n{globals}{}", in_main(&format!("x = g{CHAIN};")))
        }),
        Case::new("chain_of_specialization_constants", End::Module, || {
            let constants = numbered(CHAIN, "STATIC const int c$ = c@ + 1;\n");
            format!("SPEC int c0 = 1;\n{constants}{}", in_main(&format!("x = c{CHAIN};")))
        }),
        Case::new("glsl/chain_of_specialized_sizes", End::Module, || {
            let constants = numbered(CHAIN, "const int c$ = c@ + c@ - c0;\n");
            let buffer = format!("layout(binding = 1) buffer B {{ float a[c{CHAIN}]; }};");
            format!("SPEC int c0 = 1;\n{constants}{buffer}\n{}", in_main("x = a[0];"))
        }),
        Case::new("glsl/chain_of_references", End::ModuleOrLimit, || {
            let blocks = numbered(CHAIN, "layout(buffer_reference) buffer R$ { R@ next; float m; };\n");
            let push = format!("layout(push_constant) uniform P {{ R{CHAIN} r; }};");
            format!("layout(buffer_reference) buffer R0 {{ float m; }};\n{blocks}{push}\n{}", in_main("x = r.m;"))
        }),
        Case::new("glsl/ring_of_references", End::ModuleOrLimit, || {
            let blocks = numbered(CHAIN, "layout(buffer_reference) buffer R$ { R@ next; float m; };\n");
            let last = format!("layout(buffer_reference) buffer R0 {{ R{CHAIN} next; float m; }};");
            let push = "layout(push_constant) uniform P { R0 r; };";
            format!("layout(buffer_reference) buffer R0;\n{blocks}{last}\n{push}\n{}", in_main("x = r.m;"))
        }),
        Case::new("hlsl/chain_of_instantiations", End::Module, || {
            let chain = numbered(5000, "template<typename T> T f$(T a) { return f@(a); }\n");
            format!("template<typename T> T f0(T a) {{ return a; }}\n{chain}{}", in_main("x = f5000(x);"))
        }),
        Case::new("hlsl/chain_of_typedefs", End::Module, || {
            format!("typedef float T0;\n{}{}", numbered(CHAIN, "typedef T@ T$;\n"), in_main(&format!("T{CHAIN} t;")))
        }),
        Case::new("hlsl/chain_of_resources", End::Module, || {
            let locals = numbered(CHAIN, "Texture2D t$ = t@;\n");
            format!("Texture2D t0;\n{}", in_main(&format!("{locals} x = t{CHAIN}[uint2(0, 0)].x;")))
        }),
        Case::new("hlsl/many_scopes_with_one_name", End::Module, || {
            numbered(50_000, "namespace N@ { static const int v = @; }\n") + &in_main(&"x += N0::v;".repeat(50_000))
        }),
        Case::new("many_overloads", End::ModuleOrLimit, || {
            numbered(3000, "struct S@ { float m; }; float f(S@ s) { return s.m; }\n")
                + &in_main("S7 s; s.m = x; x = f(s);")
        }),
    ]
}

fn spirv_limits() -> Vec<Case> {
    vec![
        Case::new("long_table", SPIRV_LIMIT, || {
            format!("STATIC const float t[] = {{ {} }};\n{}", numbered(70_000, "@.0,"), in_main("x = t[int(x)];"))
        }),
        Case::new("many_cases", SPIRV_LIMIT, || {
            in_main(&format!("switch (int(x)) {{ {} }}", numbered(17_000, "case @: x = @; break;\n")))
        }),
        Case::new("many_members", SPIRV_LIMIT, || {
            format!("struct S {{ {} }};\n{}", numbered(17_000, "float m@;"), in_main("S s; s.m1 = x; x = s.m1;"))
        }),
        Case::new("many_parameters", SPIRV_LIMIT, || {
            let call = format!("x = f({}x);", "x, ".repeat(300));
            format!("float f({}float a) {{ return a; }}\n{}", numbered(300, "float p@, "), in_main(&call))
        }),
        Case::new("many_globals", SPIRV_LIMIT, || {
            numbered(66_000, "STATIC float g@;\n") + &in_main(&numbered(66_000, "g@ = x;\n"))
        }),
        // They are few enough as globals, but the entry point lists them all.
        Case::new("long_entry_point", End::Error("65535 words in one instruction"), || {
            numbered(65_532, "STATIC float g@;\n") + &in_main(&numbered(65_532, "g@ = x;\n"))
        }),
        Case::new("glsl/many_locals", End::Error("524287 variables"), || in_main(&"{float a=1.;}".repeat(525_000))),
        Case::new("glsl/long_string", End::Error("65535 bytes in a string"), || {
            let body = format!("debugPrintfEXT(\"{}\");", "a".repeat(70_000));
            format!("#extension GL_EXT_debug_printf : require\n{}", in_main(&body))
        }),
        // Each product is a constant of its own, as are its four columns and its 16 numbers.
        Case::new("glsl/many_ids", End::Error("SPIR-V allows at most 4194303 ids"), || {
            let factors: Vec<String> = (-4..4).map(|power| format!("1e{0}, -1e{0}", 6 * power)).collect();
            let body = format!("mat4 a; {} x = a[0][0];", numbered(200_000, "a=m*$.;\n"));
            format!("const mat4 m = mat4({});\n{}", factors.join(", "), in_main(&body))
        }),
        Case::new("deep_branches", SPIRV_LIMIT, || in_main(&numbered(1024, "if (o[@] > x) "))),
    ]
}

pub fn cases() -> Vec<Case> {
    // spirv-val's own time doubles with each level of a struct.
    let doubling = doubling().into_iter().map(Case::unvalidated).collect();
    [doubling, endless(), arrays(), chains(), spirv_limits()].concat()
}
