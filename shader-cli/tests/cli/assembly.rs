use crate::Folder;

/// The lines of a compute shader's assembly, with `%` for each id.
fn listing(flags: &str, source: &str) -> Vec<String> {
    let folder = Folder::with(&[("a.comp", &format!("#version 460\n{source}"))]);
    let text = folder.print(&format!("-S --target-env=vulkan1.3 {flags} a.comp -o -"));
    let words = |line: &str| {
        line.split_whitespace().map(|word| if word.starts_with('%') { "%" } else { word }).collect::<Vec<_>>().join(" ")
    };
    text.lines().map(words).collect()
}

#[track_caller]
fn assert_has(lines: &[String], expected: &[&str]) {
    for expected in expected {
        assert!(lines.iter().any(|line| line == expected), "no `{expected}` in {lines:#?}");
    }
}

#[test]
fn the_header_names_no_other_tool() {
    assert_has(&listing("", "void main() {}"), &["; Version: 1.6", "; Generator: 0x0"]);
}

#[test]
fn numbers_are_written_by_their_types() {
    let source = "#extension GL_EXT_shader_explicit_arithmetic_types : require
        #extension GL_EXT_bfloat16 : require
        layout(constant_id = 0) const float SCALE = 0.25;
        layout(constant_id = 1) const int BIAS = -2;
        layout(binding = 0) buffer Data { float16_t h; bfloat16_t b; float f[3]; double d; int64_t l; int i; };
        void main() {
            h = -1.5hf; b = bfloat16_t(3.5); d = 0.1lf; l = -5000000000l;
            f[0] = SCALE; f[1] = uintBitsToFloat(0xff800000u); f[2] = uintBitsToFloat(0x7fc00000u);
            switch (i) { case -7: i = BIAS + 1; }
        }";
    let lines = listing("", source);
    for value in ["-1.5", "3.5", "0.1", "-5000000000", "-0x1p+128", "0x1.8p+128"] {
        assert_has(&lines, &[&format!("% = OpConstant % {value}")]);
    }
    assert_has(&lines, &["% = OpSpecConstant % 0.25", "% = OpSpecConstant % -2", "% = OpSpecConstantOp % IAdd % %"]);
    assert_has(&lines, &["OpSwitch % % -7 %"]);
}

#[test]
fn only_quotes_and_backslashes_are_escaped() {
    let lines = listing("-g", "// \"a\" \\ b\nvoid main() {}");
    assert_has(&lines, &[r#"// \"a\" \\ b"#]);
}

#[test]
fn untyped_variables_are_listed() {
    let source = "#extension GL_EXT_descriptor_heap : require
        layout(descriptor_heap) buffer Data { uint value; } data[];
        void main() { data[1].value = 2; }";
    assert_has(&listing("", source), &["% = OpUntypedVariableKHR % UniformConstant"]);
}

#[test]
fn an_instruction_that_is_newer_than_the_grammar_is_listed_by_its_words() {
    let source = "#extension GL_EXT_spirv_intrinsics : require
        spirv_instruction(id = 65000) void future(spirv_literal int count);
        void main() { future(3); }";
    assert_has(&listing("", source), &["OpUnknown(65000, 2) !3"]);
}
