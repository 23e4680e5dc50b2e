use crate::{COMPUTE, Folder};

const RESOURCES: &str = "#version 450
uniform sampler2D tex;
uniform Block { vec4 tint; };
layout(binding = 7) uniform sampler2D unused;
out vec4 color;
void main() { color = texture(tex, vec2(0)) * tint; }";
const AUTO: &str = "-fauto-bind-uniforms -fauto-map-locations";

#[test]
fn a_bad_command_line_gives_2_and_says_why() {
    let folder = Folder::with(&[("a.comp", COMPUTE)]);
    let cases = [
        ("", "no input files"),
        ("a.comp --bogus", "unknown option `--bogus`"),
        ("a.comp -o", "`-o` needs a value"),
        ("a.comp --target-env=vulkan2", "vulkan1.4, opengl4.5; found `vulkan2`"),
        ("a.comp --target-env=vulkan1.0 --target-spv=spv1.5", "needs the target `vulkan1.2`"),
        ("a.comp -fshader-stage=pixel", "found `pixel`"),
        ("a.comp -std=123", "not a GLSL version"),
        ("a.comp -T ps6", "profile such as"),
        ("a.comp -fvk-b-shift 1", "needs a value"),
        ("a.comp -j0", "from 1"),
        ("a.comp -flimit=MaxLights", "not supported"),
        ("a.comp -fmax-id-bound=9", "not supported"),
        ("-c a.comp b.spvasm", "`b.spvasm` is SPIR-V assembly"),
        ("a.comp --rust --reflect", "different outputs"),
        ("a.comp -S -mfmt=c", "`-mfmt`"),
        ("a.comp -MF x", "need `-M` or `-MD`"),
        ("a.comp -MD -o -", "needs `-MF`"),
        ("a.comp a.comp", "need `-c`"),
        ("-c a.comp a.comp -o x", "must name a folder"),
    ];
    for (line, part) in cases {
        let ran = folder.run(line);
        assert!(ran.status == 2 && ran.stderr.contains(part), "{line}: {}", ran.stderr);
    }
    assert_eq!(folder.names(), "a.comp");
}

#[test]
fn help_and_version() {
    let folder = Folder::with(&[]);
    assert!(folder.print("--help").contains("--target-env"));
    assert_eq!(folder.print("--version"), format!("shadec {}\n", env!("CARGO_PKG_VERSION")));
}

#[test]
fn defines_and_include_folders() {
    let folder = Folder::with(&[("a.frag", "#include <h>\nA B [C]"), ("one/h", "1"), ("two/h", "2")]);
    assert!(folder.print("-E -Ione -I two -DA=x=y -D B=2 -DC a.frag").ends_with("1\n#line 2 \"a.frag\"\nx=y 2 []\n"));
    assert!(folder.print("-E -Itwo -DC -x hlsl a.frag").ends_with("A B [1]\n"));
}

#[test]
fn a_stage_is_for_the_files_after_it_or_else_for_those_before() {
    let text = "#ifdef GL_VERTEX_SHADER\nvertex\n#else\nother\n#endif";
    let folder = Folder::with(&[("a.frag", text), ("b.glsl", text)]);
    let words = |line| folder.print(line).split_whitespace().collect::<Vec<_>>().join(" ");
    assert_eq!(words("-E a.frag -fshader-stage=vertex b.glsl"), "other vertex");
    assert_eq!(words("-E b.glsl -fshader-stage=vert"), "vertex");
}

#[test]
fn dxc_flags_reach_the_shader() {
    let text =
        "__SHADER_TARGET_STAGE __SHADER_TARGET_MINOR __HLSL_VERSION __HLSL_ENABLE_16_BIT __SPIRV_MINOR_VERSION__";
    let folder = Folder::with(&[("a.fx", text)]);
    assert_eq!(folder.print("-spirv -T cs_6_5 -E Main -HV 2018 -enable-16bit-types a.fx -M"), "a.spv: a.fx\n");
    assert_eq!(
        folder.print("-E -xhlsl -HV 2018 -enable-16bit-types -fspv-target-env=vulkan1.2 a.fx"),
        "6 8 2018 1 5\n"
    );
    assert_eq!(folder.print("-T cs_6_5 -E Main -enable-16bit-types a.fx -P"), "5 5 2021 1 0\n");
}

#[test]
fn the_target_is_vulkan_1_0_or_what_the_spirv_version_needs() {
    let folder = Folder::with(&[("a.comp", COMPUTE)]);
    for (flags, minor) in [("", 0), ("--target-env=vulkan1.2", 5), ("--target-spv=spv1.4", 4)] {
        folder.print(&format!("a.comp {flags}"));
        assert_eq!(folder.read("a.spv")[4..8], [0, minor, 1, 0], "{flags}");
    }
}

#[test]
fn unused_resources_and_names_stay_unless_optimized() {
    let folder = Folder::with(&[("a.frag", RESOURCES)]);
    let has = |flags: &str| {
        let text = folder.print(&format!("{AUTO} {flags} -S a.frag -o -"));
        (text.contains("Binding 7"), text.contains("OpName"))
    };
    assert_eq!([has(""), has("-O"), has("-Os -fpreserve-bindings")], [(true, true), (false, false), (true, false)]);
}

#[test]
fn binding_bases_and_default_sets() {
    let folder = Folder::with(&[("a.frag", RESOURCES)]);
    let flags = "-ftexture-binding-base frag 10 -fubo-binding-base 20 -fubo-binding-base vert 30 --default-set=2";
    let resources = &folder.reflect(&format!("{AUTO} {flags} a.frag"))["shaders"][0]["resources"];
    let place = |position: usize| (resources[position]["set"].as_u64(), resources[position]["binding"].as_u64());
    assert_eq!([place(0), place(1)], [(Some(2), Some(10)), (Some(2), Some(20))]);
}

#[test]
fn linking_checks_the_stages_against_each_other() {
    let vertex = "#version 450\nlayout(location = 0) out vec2 uv;\nvoid main() { uv = vec2(0); }";
    let fragment =
        "#version 450\nlayout(location = N) in vec2 uv;\nlayout(location = 0) out vec2 c;\nvoid main() { c = uv; }";
    let folder = Folder::with(&[("a.vert", vertex), ("a.frag", fragment)]);
    let ran = folder.run("--link -DN=1 a.vert a.frag");
    assert!(ran.status == 1 && ran.stderr.contains("--> a.frag:2:"), "{}", ran.stderr);
    assert_eq!(folder.names(), "a.frag a.vert");
    folder.print("--link -DN=0 a.vert a.frag");
    assert_eq!(folder.names(), "a.frag a.frag.spv a.vert a.vert.spv");
    assert_eq!(folder.run("--link -DN=1 a.vert.spv a.frag --reflect").status, 1);
    assert_eq!(folder.reflect("--link -DN=0 a.vert.spv a.frag")["shaders"][0]["entry_points"][0]["stage"], "vert");
}

#[test]
fn relaxed_stages_are_numbered_together() {
    let vertex = "#version 460\nin vec2 corner;\nin vec2 uv;\nin vec4 paint;\nuniform mat4 view;\nout vec4 tint;\n\
        out vec2 place;\nvoid main() { tint = paint; place = uv; gl_Position = view * corner.xyxy; }";
    let fragment = "#version 460\nuniform sampler2D map;\nin vec2 place;\nin vec4 tint;\nout vec4 color;\n\
        void main() { color = tint * texture(map, place); }";
    let folder = Folder::with(&[("a.vert", vertex), ("a.frag", fragment)]);
    let shaders = &folder.reflect("--link --relaxed a.vert --default-set=1 a.frag")["shaders"];
    let numbers = |list: &serde_json::Value, key: &str| {
        let entries = list.as_array().unwrap().iter().map(|it| format!("{}={}", it["name"].as_str().unwrap(), it[key]));
        let mut entries: Vec<_> = entries.collect();
        entries.sort();
        entries.join(" ")
    };
    let locations = |stage: usize, side: &str| numbers(&shaders[stage]["entry_points"][0][side], "location");
    assert_eq!(locations(0, "inputs"), "corner=0 paint=2 uv=1");
    assert_eq!([locations(0, "outputs"), locations(1, "inputs")], ["place=1 tint=0"; 2]);
    assert_eq!([0, 1].map(|stage| numbers(&shaders[stage]["resources"], "set")), ["=0", "map=1"]);
}

#[test]
fn each_hlsl_flag_changes_the_module() {
    let text = "cbuffer C : register(b1) { float a[2]; float b; float2x3 m; };
        Texture2D t : register(t2); SamplerState s : register(s3); RWBuffer<float> u : register(u4); float loose;
        float4 main(float4 p : SV_Position) : SV_Target { u[0] = b + m._11 + loose; return t.Sample(s, p.xw); }
        float4 vertex(float4 p : P, uint v : SV_VertexID, uint i : SV_InstanceID) : SV_Position { return p + v + i; }
        float4 heaps() : SV_Target {
            AppendStructuredBuffer<uint> list = ResourceDescriptorHeap[0]; list.Append(1);
            return t.Sample((SamplerState)SamplerDescriptorHeap[0], 0);
        }";
    let folder = Folder::with(&[("a.hlsl", text)]);
    let cases = [
        ("-Zpr", "ColMajor"),
        ("-fvk-use-dx-layout", "Offset 20"),
        ("-fvk-use-scalar-layout", "Offset 8"),
        ("-fvk-b-shift 10 0", "Binding 11"),
        ("-fvk-t-shift 20 all", "Binding 22"),
        ("-fvk-s-shift 30 0", "Binding 33"),
        ("-fvk-u-shift 40 0", "Binding 44"),
        ("-fvk-bind-globals 9 5", "DescriptorSet 5"),
        ("-fresource-set-binding t2 6 7", "DescriptorSet 6"),
        ("-fvk-auto-shift-bindings -fvk-b-shift 50 0", "Binding 50"),
        ("-auto-binding-space 4", "DescriptorSet 4"),
        ("-E heaps -fvk-bind-resource-heap 61 1", "Binding 61"),
        ("-E heaps -fvk-bind-sampler-heap 62 1", "Binding 62"),
        ("-E heaps -fvk-bind-counter-heap 63 1", "Binding 63"),
        ("-fspv-use-unknown-image-format", "StorageImageWriteWithoutFormat"),
        ("-fspv-debug=vulkan-with-source", "OpString"),
        ("-fvk-use-dx-position-w", "OpFDiv"),
        ("-T vs_6_0 -E vertex -fvk-support-nonzero-base-vertex", "BaseVertex"),
        ("-T vs_6_0 -E vertex -fvk-support-nonzero-base-instance", "BaseInstance"),
        ("-T vs_6_0 -E vertex -fvk-invert-y", "OpFNegate"),
        ("-T vs_6_0 -E vertex -finvert-y", "OpFNegate"),
    ];
    let assembly = |flags: &str| folder.print(&format!("-T ps_6_0 -E main {flags} -S a.hlsl -o -"));
    let plain = assembly("");
    assert_eq!(assembly("-Zpc -Vd -Ges -Wall -Wno-conversion -Qembed_debug -all-resources-bound"), plain);
    for (flags, part) in cases {
        assert!(assembly(flags).contains(part) && !plain.contains(part), "{flags}");
    }
}

#[test]
fn nan_clamp_changes_min_max_and_clamp_of_floats() {
    let glsl = "#version 450
        layout(location = 0) in vec4 v;
        layout(location = 0) out vec4 o;
        void main() { o = clamp(v, 0.0, 1.0) + min(v, 2.0) + max(v, v.yzwx) + min(int(v.x), 3); }";
    let hlsl = "float4 main(float4 v : V) : SV_Target { return clamp(v, 0, 1); }";
    let folder = Folder::with(&[("a.frag", glsl), ("b.frag.hlsl", hlsl)]);
    let functions = |line: &str| {
        let text = folder.print(&format!("-S -o - {line}"));
        let calls = text.lines().filter(|line| line.contains("OpExtInst "));
        calls.map(|line| line.split_whitespace().nth(5).unwrap()).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(functions("a.frag"), "FClamp FMin FMax SMin");
    assert_eq!(functions("-fnan-clamp a.frag"), "NClamp NMin NMax SMin");
    assert_eq!(functions("-fnan-clamp -O a.frag"), "NClamp NMin NMax SMin");
    assert_eq!(functions("-fnan-clamp b.frag.hlsl"), "NClamp");
}
