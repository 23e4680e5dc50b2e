//! Only what changed is compiled and written, and nothing stale is kept.

use std::fs;
use std::time::{Duration, SystemTime};

use shader_tests::Scratch;

use crate::{build_in, compiled, compute, contents, errors, generated, holds, names};

const NONE: [&str; 0] = [];

fn folder() -> Scratch {
    let scratch = Scratch::new("incremental");
    scratch.write("shaders/a.comp", compute("", 1001));
    scratch.write("shaders/post/b.comp", compute("#include \"outer.h\"", "VALUE"));
    scratch.write("shaders/outer.h", "#include \"lib/inner.h\"");
    scratch.write("shaders/lib/inner.h", "#define VALUE 2001");
    assert_eq!(compiled(&build_in(&scratch)), ["a.comp", "post/b.comp"]);
    scratch
}

#[test]
fn an_edit_recompiles_the_shaders_that_read_the_file() {
    let scratch = folder();
    let build = build_in(&scratch);
    assert_eq!(build.try_compile().unwrap().unchanged, 2);

    scratch.write("shaders/lib/inner.h", "#define VALUE 2002");
    assert_eq!(compiled(&build), ["post/b.comp"]);
    assert!(holds(&scratch, "post/b.comp.spv", 2002));

    scratch.write("shaders/a.comp", compute("", 1002));
    assert_eq!(compiled(&build), ["a.comp"]);
    assert!(holds(&scratch, "a.comp.spv", 1002));
}

#[test]
fn contents_count_and_times_do_not() {
    let scratch = folder();
    let path = scratch.write("shaders/a.comp", compute("", 1001));
    assert_eq!(compiled(&build_in(&scratch)), NONE);

    let time = fs::metadata(&path).unwrap().modified().unwrap();
    scratch.write("shaders/a.comp", compute("", 1002));
    fs::File::options().write(true).open(&path).unwrap().set_modified(time).unwrap();
    assert_eq!(compiled(&build_in(&scratch)), ["a.comp"]);
}

#[test]
fn an_option_or_a_header_recompiles_the_shaders_that_it_reaches() {
    let scratch = folder();
    assert_eq!(compiled(&build_in(&scratch).files("post/**", |o| o.optimize("size"))), ["post/b.comp"]);

    let with_header = |text| build_in(&scratch).header("outer.h", text);
    compiled(&with_header("#define VALUE 3001"));
    assert_eq!(compiled(&with_header("#define VALUE 3002")), ["post/b.comp"]);
    assert!(holds(&scratch, "post/b.comp.spv", 3002));
}

#[test]
fn a_new_header_that_is_found_sooner_takes_over() {
    let scratch = folder();
    let nearer = scratch.write("shaders/post/outer.h", "#define VALUE 4001");
    assert_eq!(compiled(&build_in(&scratch)), ["post/b.comp"]);
    assert!(holds(&scratch, "post/b.comp.spv", 4001));

    fs::remove_file(nearer).unwrap();
    assert_eq!(compiled(&build_in(&scratch)), ["post/b.comp"]);
    assert!(holds(&scratch, "post/b.comp.spv", 2001));
}

#[test]
fn an_added_file_appears_and_a_deleted_one_leaves_no_trace() {
    let scratch = folder();
    let outputs = || (contents(&scratch.path().join("out")), contents(&scratch.path().join("spv")));
    let before = outputs();

    let added = scratch.write("shaders/c.comp", compute("", 5001));
    assert_eq!(compiled(&build_in(&scratch)), ["c.comp"]);
    assert!(generated(&scratch).contains("pub mod c_comp") && holds(&scratch, "c.comp.spv", 5001));

    fs::remove_file(added).unwrap();
    assert_eq!(compiled(&build_in(&scratch)), NONE);
    assert!(outputs() == before);
}

#[test]
fn unchanged_outputs_are_not_touched() {
    let scratch = folder();
    let long_ago = SystemTime::UNIX_EPOCH + Duration::from_secs(1_000_000_000);
    let outputs: Vec<_> = names(scratch.path()).into_iter().filter(|name| !name.starts_with("shaders/")).collect();
    for name in &outputs {
        fs::File::options().write(true).open(scratch.path().join(name)).unwrap().set_modified(long_ago).unwrap();
    }
    scratch.write("shaders/a.comp", compute("", 1001) + "// only a comment\n");
    assert_eq!(compiled(&build_in(&scratch)), ["a.comp"]);

    let is_touched = |name: &&String| fs::metadata(scratch.path().join(name)).unwrap().modified().unwrap() != long_ago;
    assert_eq!(outputs.iter().filter(is_touched).collect::<Vec<_>>(), ["out/shaders.rs.d/cache"]);
}

#[test]
fn a_shader_that_fails_loses_its_old_module_until_it_is_mended() {
    let scratch = folder();
    scratch.write("shaders/a.comp", compute("", "nothing"));
    for _ in 0..2 {
        assert_eq!(errors(&build_in(&scratch)), ["`nothing` is not declared"]);
        assert!(!generated(&scratch).contains("a_comp") && generated(&scratch).contains("b_comp"));
        assert_eq!(names(&scratch.path().join("spv")), ["post/b.comp.spv"]);
    }
    scratch.write("shaders/a.comp", compute("", 1001));
    assert_eq!(compiled(&build_in(&scratch)), ["a.comp"]);
}

#[test]
fn a_warning_outlasts_the_run_that_found_it() {
    let scratch = folder();
    scratch.write("shaders/a.comp", compute("#warning too slow", 1001));
    let [first, second] = [(); 2].map(|()| build_in(&scratch).try_compile().unwrap());
    assert_eq!((first.warnings.len(), second.unchanged), (1, 2));
    assert_eq!(first.warnings, second.warnings);
    assert!(generated(&scratch).contains("too slow"));
}

#[test]
fn any_damage_to_any_output_is_mended() {
    let scratch = folder();
    let intact = contents(scratch.path());
    for (name, bytes) in intact.iter().filter(|(name, bytes)| !name.starts_with("shaders") && !bytes.is_empty()) {
        let mut flipped = bytes.clone();
        flipped[bytes.len() / 2] ^= 1;
        for damaged in [Some(&flipped[..]), Some(&bytes[..bytes.len() / 2]), Some(&[][..]), None] {
            match damaged {
                Some(damaged) => drop(scratch.write(name, damaged)),
                None => fs::remove_file(scratch.path().join(name)).unwrap(),
            }
            compiled(&build_in(&scratch));
            assert!(contents(scratch.path()) == intact, "{}", name.display());
        }
    }
}
