//! A watcher takes up the edits that fit the compiled-in Rust, and refuses the others. It follows a copy of the files.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{fs, thread};

use shader_core::Target;
use shader_embed::Shader;
use shader_embed::reload::Watcher;
use shader_tests::{Scratch, validate};

shader_embed::shader! {
    reload: true,

    mod plain {
        vert: "tests/applications/shaders/reloaded.vert",
        frag: "tests/applications/shaders/reloaded.frag",
        define: { SCALE: 2.0 },
        optimize: performance,
    }

    mod scaled {
        vert: "tests/applications/shaders/reloaded.vert",
        variants: { SCALE: [1, 2] },
    }
}

const FOLDER: &str = "tests/applications/shaders";
const FILES: [&str; 3] = ["reloaded.vert", "reloaded.frag", "tint.h"];
/// Far longer than a watcher waits for a save to end.
const PATIENCE: Duration = Duration::from_millis(150);

struct Session<const N: usize> {
    copy: Scratch,
    watcher: Watcher<N>,
}

impl<const N: usize> Session<N> {
    /// Starts with the files as they were built, which must give the words that were built.
    fn new(watcher: Watcher<N>) -> Self {
        let copy = Scratch::new("reload");
        let mut session = Self { watcher: watcher.in_folder(copy.path().to_str().unwrap()), copy };
        FILES.iter().for_each(|file| session.edit(file, "", ""));
        session.expect_no_news();
        session
    }

    fn path(&self, file: &str) -> PathBuf {
        self.copy.path().join(FOLDER).join(file)
    }

    /// Saves the original of a file with one replacement.
    fn edit(&self, file: &str, old: &str, new: &str) {
        let text = fs::read_to_string(Path::new(FOLDER).join(file)).unwrap();
        assert!(text.contains(old), "{file} lacks `{old}`");
        self.copy.write(self.path(file), text.replacen(old, new, 1));
    }

    #[track_caller]
    fn news(&mut self) -> Result<[Shader; N], String> {
        let started = Instant::now();
        while started.elapsed() < Duration::from_secs(20) {
            match self.watcher.poll() {
                Some(news) => return news.map_err(|refusal| refusal.to_string()),
                None => thread::sleep(Duration::from_millis(2)),
            }
        }
        panic!("the watcher noticed nothing");
    }

    #[track_caller]
    fn expect_no_news(&mut self) {
        assert_eq!(self.watcher.poll(), None);
        thread::sleep(PATIENCE);
        assert_eq!(self.watcher.poll(), None);
    }

    /// The refusal comes once, and leaves the words as they were.
    #[track_caller]
    fn expect_refusal(&mut self, part: &str) {
        let (before, message) = (self.watcher.shaders(), self.news().expect_err("a refusal"));
        assert!(message.contains(part), "expected `{part}` in:\n{message}");
        assert_eq!((self.watcher.poll(), self.watcher.shaders()), (None, before));
    }
}

fn has_float(shader: Shader, value: f32) -> bool {
    shader.words().contains(&value.to_bits())
}

#[test]
fn an_edit_to_a_header_gives_new_words_for_the_stages_that_include_it() {
    let mut session = Session::new(plain::watch());
    session.edit("tint.h", "0.25", "0.75");
    let [vert, frag] = session.news().unwrap();
    validate(frag.words(), Target::default());
    assert!(vert == plain::VERT && has_float(frag, 0.75) && !has_float(frag, 0.25));
    session.expect_no_news();

    session.edit("tint.h", "", "");
    assert_eq!(session.news(), Ok([plain::VERT, plain::FRAG]));
}

#[test]
fn an_edit_that_changes_no_word_is_no_news() {
    let mut session = Session::new(plain::watch());
    session.edit("reloaded.frag", "void main", "// A comment.\nvoid main");
    session.expect_no_news();
}

#[test]
fn a_change_to_the_interface_is_refused_by_name() {
    let edits = [
        (
            "reloaded.frag",
            "vec3 color; float opacity;",
            "float opacity; vec3 color;",
            "`Look.color` was `[f32; 3]` at offset 0",
        ),
        ("reloaded.frag", "float opacity;", "float opacity; float more;", "`Look.more` is new"),
        ("reloaded.frag", "binding = 2", "binding = 3", "at set 0, binding 2 and is now"),
        ("reloaded.frag", "uniform Look", "buffer Look", "is now `StorageBuffer`"),
        ("reloaded.frag", "0) out", "1) out", "the output `pixel` was `[f32; 4]` at location 0"),
        ("reloaded.frag", "uv.x", "gl_SampleID", "the capability `SampleRateShading` is new"),
        ("reloaded.frag", "uv.x", "idle.x", "binding 5 was `CombinedImageSampler` and is now `UniformBuffer`"),
        ("reloaded.vert", "0) in", "4) in", "the input `position` was"),
    ];
    for (file, old, new, difference) in edits {
        let mut session = Session::new(plain::watch());
        session.edit(file, old, new);
        session.expect_refusal(difference);
    }
}

#[test]
fn stages_may_change_what_passes_between_them_but_only_together() {
    let mut session = Session::new(plain::watch());
    session.edit("reloaded.frag", "0) in", "3) in");
    session.expect_refusal("uv");
    session.edit("reloaded.vert", "0) out", "3) out");
    let [vert, frag] = session.news().unwrap();
    assert!(vert != plain::VERT && frag != plain::FRAG);
}

#[test]
fn an_error_is_shown_at_its_line_and_its_cure_is_news() {
    let mut session = Session::new(plain::watch());
    session.edit("reloaded.frag", "look.opacity", "look.opaque");
    session.expect_refusal("reloaded.frag:10:");
    session.edit("reloaded.frag", "", "");
    assert_eq!(session.news(), Ok([plain::VERT, plain::FRAG]));
}

#[test]
fn half_saved_files_are_refused() {
    let mut session = Session::new(plain::watch());
    // The shader would compile without what the header defines.
    fs::write(session.path("tint.h"), "").unwrap();
    session.expect_refusal("half saved");
    fs::remove_file(session.path("tint.h")).unwrap();
    session.expect_refusal("tint.h");
    session.edit("tint.h", "", "");
    session.edit("reloaded.frag", "#endif\n}", "");
    session.expect_refusal("error");
}

#[test]
fn a_save_by_renaming_is_seen_and_so_is_a_new_header() {
    let mut session = Session::new(plain::watch());
    session.edit("tint.h", "#define TINT 0.25", "#include \"later.h\"");
    session.expect_refusal("later.h");
    for tint in [0.5, 0.7] {
        fs::write(session.path("later.tmp"), format!("#define TINT {tint}")).unwrap();
        fs::rename(session.path("later.tmp"), session.path("later.h")).unwrap();
        assert!(has_float(session.news().unwrap()[1], tint));
    }
}

#[test]
fn a_constant_that_rust_has_a_copy_of_gives_a_warning() {
    let mut session = Session::new(plain::watch());
    assert_eq!((plain::constants::ROUNDS, session.watcher.warnings()), (3, ""));
    session.edit("tint.h", "0.25\nconst uint ROUNDS = 3", "0.5\nconst uint ROUNDS = 4");
    session.news().unwrap();
    assert!(session.watcher.warnings().contains("`ROUNDS` changed"), "{}", session.watcher.warnings());
}

#[test]
fn each_variant_is_recompiled_with_its_own_defines() {
    for (variant, scale) in scaled::Variant::ALL.iter().zip([1.0, 2.0]) {
        let mut session = Session::new(scaled::watch(*variant));
        session.edit("reloaded.vert", "SCALE", "SCALE + 40.0");
        assert!(has_float(session.news().unwrap()[0], scale + 40.0));
    }
}

#[test]
fn a_watcher_can_work_on_another_thread() {
    let mut session = Session::new(plain::watch());
    session.edit("tint.h", "0.25", "0.75");
    assert!(has_float(thread::spawn(move || session.news()).join().unwrap().unwrap()[1], 0.75));
}
