use serde_json::json;

use crate::{COMPUTE, Folder, MAGIC};

#[test]
fn outputs_are_named_as_by_glslc() {
    let staged = "#version 450\n#pragma shader_stage(compute)\nvoid main() {}";
    let folder = Folder::with(&[("src/a.comp", COMPUTE), ("src/b.glsl", staged), ("src/c.comp.glsl", COMPUTE)]);
    folder.print("src/a.comp");
    folder.print("-c src/a.comp src/b.glsl src/c.comp.glsl");
    folder.print("-S src/a.comp");
    folder.print("src/a.comp src/b.glsl -o out/");
    assert_eq!(folder.names(), "a.comp.spv a.comp.spvasm a.spv b.spv c.comp.spv out src");
    assert_eq!(folder.read("a.spv")[..4], MAGIC);
    assert_eq!(folder.read("out/a.comp.spv"), folder.read("a.spv"));
    assert!(folder.text("a.comp.spvasm").contains("OpEntryPoint GLCompute"));
}

#[test]
fn standard_input_and_output() {
    let ran = Folder::with(&[]).run_words(&["-fshader-stage=comp", "-", "-o", "-"], COMPUTE);
    assert_eq!((ran.status, &ran.stdout[..4]), (0, &MAGIC[..]));
}

#[test]
fn words_as_text() {
    let folder = Folder::with(&[("a.comp", COMPUTE)]);
    let numbers = folder.print("a.comp -mfmt=num -o -");
    assert_eq!(folder.print("a.comp -mfmt=c -o -"), format!("{{{}}}\n", numbers.trim_end()));
    let words = numbers.split(',').map(|word| u32::from_str_radix(&word.trim()[2..], 16).unwrap());
    assert_eq!(words.flat_map(u32::to_le_bytes).collect::<Vec<u8>>(), folder.run("a.comp -o -").stdout);
}

#[test]
fn a_failure_writes_nothing_and_the_other_files_go_on() {
    let folder = Folder::with(&[("bad.comp", "#version 450\nvoid main() { x; }"), ("good.comp", COMPUTE)]);
    assert_eq!(folder.run("-c -MD bad.comp missing.comp good.comp").status, 1);
    assert_eq!(folder.run("--reflect good.comp bad.comp -o all.json").status, 1);
    assert_eq!(folder.names(), "bad.comp good.comp good.comp.spv good.comp.spv.d");
    let ran = folder.run("good.comp -o none/a.spv");
    assert!(ran.status == 1 && ran.stderr.contains("cannot write `none/a.spv`"), "{}", ran.stderr);
}

#[cfg(unix)]
#[test]
fn a_link_is_written_through() {
    let folder = Folder::with(&[("a.frag", "text"), ("real", "")]);
    std::os::unix::fs::symlink("real", folder.0.path().join("link")).unwrap();
    folder.print("-E a.frag -o link");
    assert_eq!(folder.text("real"), "text\n");
}

/// A limit on the size of files makes a write fail half way, as a full disk does.
#[cfg(unix)]
#[test]
fn a_full_disk_leaves_the_old_output_whole() {
    let folder = Folder::with(&[("a.frag", &"int a;\n".repeat(1000)), ("real", "old")]);
    std::os::unix::fs::symlink("real", folder.0.path().join("link")).unwrap();
    for output in ["real", "link", "new"] {
        let limited = "trap '' XFSZ; ulimit -f 1; exec \"$0\" -E a.frag -o \"$1\"";
        let mut shell = std::process::Command::new("sh");
        let ran = shell.args(["-c", limited, env!("CARGO_BIN_EXE_shadec"), output]).current_dir(&folder.0).output();
        assert!(ran.as_ref().unwrap().stderr.starts_with(b"shadec: error: cannot write"), "{ran:?}");
        assert_eq!((&*folder.text("real"), &*folder.names()), ("old", "a.frag link real"), "{output}");
    }
}

#[test]
fn the_number_of_threads_changes_nothing() {
    let files: Vec<(String, String)> =
        (0..60).map(|n| (format!("{n}.frag"), format!("#warning {n}\n#define N {n}\n#include \"h\""))).collect();
    let mut all: Vec<(&str, &str)> = files.iter().map(|(name, text)| (&**name, &**text)).collect();
    let names = all.iter().map(|file| file.0).collect::<Vec<_>>().join(" ");
    all.push(("h", "int a = N;"));
    let folder = Folder::with(&all);
    let (one, many) = (folder.run(&format!("-E -j1 {names}")), folder.run(&format!("-E -j 5 {names}")));
    assert!(one.stdout.ends_with(b"int a = 59;\n") && one.stderr.ends_with("shadec: 60 warnings\n"));
    assert_eq!((one.stdout, one.stderr), (many.stdout, many.stderr));
}

const DESCRIBED: &str = "#version 450
layout(local_size_x_id = 4, local_size_y = 2) in;
layout(constant_id = 3) const int BIAS = -2;
const vec2 HALF = vec2(0.5, -1);
layout(set = 1, binding = 2) buffer Data { mat3 m; float rest[]; } data;
void main() { data.rest[BIAS + 2] = HALF.x; }";

#[test]
fn reflection() {
    let document = Folder::with(&[("a.comp", DESCRIBED)]).reflect("a.comp");
    let shader = &document["shaders"][0];
    assert_eq!((&document["version"], &shader["path"]), (&json!(1), &json!("a.comp")));
    assert_eq!(shader["entry_points"][0]["workgroup_size"], json!([1, 2, 1]));
    assert_eq!(shader["entry_points"][0]["workgroup_size_ids"], json!([4, null, null]));
    let resource = json!({"name": "data", "set": 1, "binding": 2, "kind": "storage_buffer", "count": 1,
        "specialized": false, "struct": 0, "used": true});
    assert_eq!(shader["resources"], json!([resource]));
    let bias = json!({"name": "BIAS", "id": 3, "scalar": "i32", "default": -2});
    assert!(shader["spec_constants"].as_array().unwrap().contains(&bias));
    assert_eq!(shader["constants"][0]["values"], json!([0.5, -1.0]));
    let rest = json!({"name": "rest", "offset": 48, "type": {"kind": "array",
        "element": {"kind": "scalar", "scalar": "f32"}, "length": null, "specialized": false, "stride": 4}});
    assert_eq!((&shader["structs"][0]["layout"], &shader["structs"][0]["members"][1]), (&json!("std430"), &rest));
    assert_eq!(shader["capabilities"], json!(["Shader"]));
}

#[test]
fn rust_and_the_typed_tree() {
    let folder = Folder::with(&[("my-blur.comp", DESCRIBED)]);
    let rust = folder.print("--rust my-blur.comp");
    assert!(rust.contains("pub mod my_blur_comp") && rust.contains("struct Data"), "{rust}");
    assert!(folder.print("--dump-tree my-blur.comp").contains("main"));
}
