//! Many things of one kind, and as many uses that could each go through them all.

use crate::case::{Case, End, in_main, numbered};

const OPERATIONS: End = End::Error("more than 5000000 operations");
const MANY: usize = 50_000;
const INTRINSICS: &str = "#extension GL_EXT_spirv_intrinsics : require\n";

/// `declaration` and then `statement` for each number below `count`.
fn each_used(count: usize, declaration: &str, statement: &str) -> String {
    numbered(count, declaration) + &in_main(&numbered(count, statement))
}

fn template_overloads() -> String {
    numbered(900, "struct S@ { float m; }; template<typename T> float f(T a, S@ s) { return 1; }\n")
}

fn names() -> Vec<Case> {
    vec![
        Case::new("search/overloads", OPERATIONS, || {
            numbered(900, "struct S@ { float m; }; float f(S@ s) { return s.m; }\n")
                + &in_main(&format!("S899 s; s.m = x; {}", "x = f(s);".repeat(300_000)))
        }),
        Case::new("glsl/search/declared_overloads", OPERATIONS, || {
            numbered(MANY, "struct S@ { float m; }; float f(S@ s) { return s.m; }\n") + &in_main("")
        }),
        Case::new("glsl/search/members", OPERATIONS, || {
            let body = format!("S s; {}", "s.m15999 = x;".repeat(500_000));
            format!("struct S {{ {} }};\n{}", numbered(16_000, "float m@;"), in_main(&body))
        }),
        Case::new("glsl/search/local_prototypes", End::Module, || in_main(&numbered(2 * MANY, "void f@();"))),
        Case::new("hlsl/search/used_namespaces", OPERATIONS, || {
            each_used(MANY, "namespace N@ { static const int v@ = 1; } using namespace N@;\n", "x += v@;")
        }),
        Case::new("hlsl/search/outer_namespaces", OPERATIONS, || {
            let function = format!("void f() {{ {} }}", "o[0] = o[1];".repeat(200_000));
            format!("{}{function}{}{}", "namespace N {".repeat(1900), "}".repeat(1900), in_main(""))
        }),
        Case::new("hlsl/search/repeated_typedefs", End::Module, || {
            let function = format!("float f(float x) {{ {} return x; }}", "x += (T)1;".repeat(MANY));
            format!("typedef float T;\n{function}{}{}", "typedef float T;".repeat(MANY), in_main("x = f(x);"))
        }),
    ]
}

fn templates() -> Vec<Case> {
    vec![
        Case::new("hlsl/search/template_overloads", OPERATIONS, || {
            template_overloads() + &in_main(&format!("S1 s; s.m = x; {}", "x = f(x, s);".repeat(MANY)))
        }),
        Case::new("hlsl/search/explicit_instantiations", OPERATIONS, || {
            template_overloads() + &"template float f(int, S1);".repeat(MANY) + &in_main("")
        }),
        Case::new("hlsl/search/function_specializations", End::Module, || {
            let rest = each_used(19_000, "template<> float f<@>() { return 1; }\n", "x += f<@>();");
            format!("template<int N> float f() {{ return N; }}\n{rest}")
        }),
        Case::new("hlsl/search/struct_specializations", OPERATIONS, || {
            let rest = each_used(15_000, "template<typename T> struct S<@, T> { T m; };\n", "{ S<@, int> s; }");
            format!("template<int N, typename T> struct S {{}};\n{rest}")
        }),
        Case::new("hlsl/search/instances_with_many_members", OPERATIONS, || {
            let members = numbered(5000, "float m@;");
            format!("template<int N> struct S {{ {members} }};\n{}", in_main(&numbered(15_000, "{ S<@> s; }")))
        }),
        Case::of_several("hlsl/search/instances_without_expressions", End::Limit, || {
            let structs =
                [format!("{{ {} }}", "typedef float T;".repeat(MANY)), format!(": I{} {{}}", ", I".repeat(MANY))].map(
                    |rest| format!("interface I {{}};\ntemplate<int N> struct S {rest};\n#define USE(N) {{ S<N> s; }}"),
                );
            let functions = ["{}".repeat(MANY), format!("float a{};", numbered(MANY, ", a@"))]
                .map(|body| format!("template<int N> void f() {{ {body} }}\n#define USE(N) f<N>();"));
            let uses = in_main(&numbered(15_000, "USE(@)"));
            structs.iter().chain(&functions).map(|template| format!("{template}\n{uses}")).collect()
        }),
        Case::new("hlsl/search/instances_with_many_parameters", OPERATIONS, || {
            let parameters = numbered(15_000, ", int A@ = 1");
            format!("template<int N{parameters}> struct S {{}};\n{}", in_main(&numbered(15_000, "{ S<@> s; }")))
        }),
    ]
}

fn inline_spirv() -> Vec<Case> {
    vec![
        Case::new("glsl/search/spirv_types", End::Module, || {
            INTRINSICS.to_owned() + &in_main(&numbered(MANY, "spirv_type(id = 9999, @) t@;"))
        }),
        Case::new("glsl/search/decorations", End::Module, || {
            INTRINSICS.to_owned() + &each_used(MANY, "spirv_decorate(0) float g@;\n", "x += g@;")
        }),
        Case::new("glsl/search/extensions", OPERATIONS, || {
            let function = "spirv_instruction(extensions = [\"e@\"], capabilities = [@], id = 1) void f@();\n";
            INTRINSICS.to_owned() + &each_used(MANY, function, "f@();")
        }),
        Case::new("hlsl/search/extensions", OPERATIONS, || {
            each_used(MANY, "[[vk::ext_capability(@), vk::ext_extension(\"e@\")]] void f@() {}\n", "f@();")
        }),
        Case::new("hlsl/search/execution_modes", OPERATIONS, || {
            in_main(&numbered(MANY, "vk::ext_execution_mode(9999, @);"))
        }),
        Case::new("hlsl/search/capabilities_of_types", End::Module, || {
            let alias = "struct S@ { float m; }; using T@ [[vk::ext_capability(1)]] = S@;\n";
            each_used(30_000, alias, "{ T@ t; t.m = x; }")
        }),
    ]
}

fn resources() -> Vec<Case> {
    vec![
        Case::new("hlsl/search/views", End::Module, || {
            each_used(25_000, "RWByteAddressBuffer b@;\n", "{ uint64_t r; b@.InterlockedAdd64(0, 1, r); }")
        }),
        Case::new("hlsl/search/spaced_out_bindings", End::Module, || {
            format!("struct S {{ Texture2D t[1000]; }};\n{}", each_used(20_000, "S s@;\n", "x += s@.t[1][(uint2)0].x;"))
        }),
        Case::new("hlsl/search/buffers_in_the_heap", End::Module, || {
            let statement = "{ StructuredBuffer<S@> b = ResourceDescriptorHeap[1]; x += b[0].m; }";
            each_used(15_000, "struct S@ { float m; };\n", statement)
        }),
        Case::new("glsl/search/names_in_one_declaration", End::Module, || {
            format!("layout(binding = 1) buffer B {{ float m{}; }};\n{}", numbered(16_000, ", m@"), in_main("x = m;"))
        }),
        Case::new("glsl/search/names_under_one_comment", End::Module, || {
            let (comment, names) = ("//\n".repeat(100_000), numbered(10_000, ", s@"));
            format!("{comment}layout(binding = 1) uniform sampler2D s{names};\n{}", in_main(""))
        }),
        Case::new("glsl/search/buffers_on_one_binding", End::Module, || {
            let pair =
                "layout(binding = 1) buffer B@ { float m; } b@; layout(binding = 1) uniform sampler2D unused@;\n";
            each_used(15_000, pair, "x += b@.m;")
        }),
    ]
}

pub fn cases() -> Vec<Case> {
    [names(), templates(), inline_spirv(), resources()].concat()
}
