//! Cargo rebuilds a crate when its shaders change, and only then.

use crate::{Build, Workspace};

const SHADER: &str = "#version 450\n#include \"lib/outer.h\"\nlayout(local_size_x = SIZE) in;\nvoid main() {}\n";

#[test]
fn with_macros() {
    let workspace = Workspace::new("with_macros", 2021);
    workspace.write("my shaders/a.comp", SHADER);
    workspace.write("my shaders/lib/outer.h", "#include \"inner.h\"");
    workspace.write("my shaders/lib/inner.h", "#define SIZE 101");
    workspace.write("my shaders/b.comp", "#version 450\n#include \"b.h\"\nvoid main() {}");
    workspace.write("my shaders/b.h", "layout(local_size_x = 201) in;");
    workspace.write(
        "src/main.rs",
        r#"#![forbid(unsafe_code)]
        gpu::shader! { mod gen { comp: "my shaders/a.comp" } }
        static B: &[u32] = gpu::include_shader!("my shaders/b.comp");
        fn main() { println!("{} {}", gen::WORKGROUP_SIZE[0], B.contains(&201)); }"#,
    );
    assert_eq!(workspace.build().output(), "101 true");
    assert!(workspace.build().was_fresh());
    workspace.write("my shaders/lib/unread.h", "");
    assert!(workspace.build().was_fresh());

    workspace.write("my shaders/lib/inner.h", "#define SIZE 102");
    assert_eq!(workspace.build().output(), "102 true");
    workspace.write("my shaders/b.h", "layout(local_size_x = 202) in;");
    assert_eq!(workspace.build().output(), "102 false");

    workspace.write("my shaders/lib/inner.h", "#include \"new.h\"");
    workspace.build().assert_error("--> my crates/app/my shaders/lib/inner.h:1:10");
    workspace.write("my shaders/lib/new.h", "#define SIZE 103");
    assert_eq!(workspace.build().output(), "103 false");
    assert!(workspace.build().was_fresh());
}

#[test]
fn with_a_build_script() {
    let workspace = Workspace::new("with_script", 2024);
    workspace.write("my shaders/a.comp", SHADER);
    workspace.write("my shaders/lib/outer.h", "#include <inner.h>");
    workspace.write("far away/inner.h", "#define SIZE 101");
    workspace.write(
        "build.rs",
        r##"fn main() {
            let made = std::env::var("OUT_DIR").unwrap() + "/made.comp";
            std::fs::write(made, "#version 450\nlayout(local_size_x = 301) in;\nvoid main() {}").unwrap();
            shader_build::Build::new().dir("my shaders").include("far away").table(true).crate_path("gpu").compile();
        }"##,
    );
    workspace.write(
        "src/main.rs",
        r#"#![forbid(unsafe_code)]
        mod shaders { include!(concat!(env!("OUT_DIR"), "/shaders.rs")); }
        fn main() {
            assert!(gpu::include_shader!(concat!(env!("OUT_DIR"), "/made.comp")).contains(&301));
            assert_eq!(shaders::by_name("a.comp").unwrap().words(), shaders::a_comp::COMP.words());
            let names: Vec<_> = shaders::ALL.iter().map(|row| row.0).collect();
            println!("{} {}", shaders::a_comp::WORKGROUP_SIZE[0], names.join(" "));
        }"#,
    );
    assert_eq!(workspace.build().output(), "101 a.comp");
    assert!(workspace.build().was_fresh());
    workspace.write("far away/unread.h", "");
    assert!(workspace.build().was_fresh());

    workspace.write("far away/inner.h", "#define SIZE 102");
    assert_eq!(workspace.build().output(), "102 a.comp");
    workspace.write("my shaders/post/b.comp", "#version 450\nvoid main() {}");
    assert_eq!(workspace.build().output(), "102 a.comp post/b.comp");
    workspace.remove("my shaders/post/b.comp");
    assert_eq!(workspace.build().output(), "102 a.comp");

    workspace.write("far away/inner.h", "#include \"new.h\"");
    workspace.build().assert_error("--> my crates/app/far away/inner.h:1:10");
    workspace.write("far away/new.h", "#define SIZE 103");
    assert_eq!(workspace.build().output(), "103 a.comp");
    assert!(workspace.build().was_fresh());
}

#[test]
fn an_error_in_a_dependency_has_a_path_that_can_be_followed() {
    let (workspace, elsewhere) = (Workspace::new("with_dependency", 2024), Workspace::new("dependency", 2024));
    elsewhere.write("a.comp", "#version 450\nvoid main() { missing; }");
    elsewhere.write("src/lib.rs", "pub static A: &[u32] = gpu::include_shader!(\"a.comp\");");
    let folder = elsewhere.scratch.path().join("my crates/app");
    let manifest =
        format!("[package]\nname = 'with_dependency'\n[dependencies]\ndependency.path = '{}'", folder.display());
    workspace.write("Cargo.toml", &manifest);
    workspace.write("src/main.rs", "fn main() {}");
    let build = Build { package: "dependency", ..workspace.build() };
    build.assert_error(&format!("--> {}:2:15", folder.join("a.comp").display()));
}
