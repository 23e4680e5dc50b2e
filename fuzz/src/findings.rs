//! Keeping findings that libFuzzer would lose, and fuzzing on past one, so that a run shows many faults.

use std::fs::File;
use std::io::{Seek, Write};
use std::panic::{self, RefUnwindSafe};
use std::path::Path;
use std::sync::{LazyLock, Mutex, Once};

use libfuzzer_sys::Corpus;

/// The first panic of the current input, which may be on the compiler's own thread.
static PANIC: Mutex<Option<String>> = Mutex::new(None);

/// Runs `test`. With `SHADER_FUZZ_FINDINGS` set, a panic does not end the process: that folder gets the shortest
/// input of each kind of message, with the message beside it.
pub fn collecting<T: Into<Corpus>>(input: &[u8], test: impl Fn() -> T + RefUnwindSafe) -> Corpus {
    keep_as_last(input);
    let Some(folder) = std::env::var_os("SHADER_FUZZ_FINDINGS") else { return test().into() };
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        panic::set_hook(Box::new(|panic| {
            PANIC.lock().expect("no panic in the hook").get_or_insert_with(|| panic.to_string());
        }));
    });
    let verdict = panic::catch_unwind(&test).map_or(Corpus::Reject, Into::into);
    let message = PANIC.lock().expect("no panic in the hook").take();
    if let Some(message) = message {
        let file = Path::new(&folder).join(kind_of(&message));
        if file.metadata().ok().is_none_or(|kept| kept.len() > input.len() as u64) {
            std::fs::write(&file, input).expect("a folder to write");
            std::fs::write(file.with_extension("txt"), message).expect("a folder to write");
        }
    }
    verdict
}

/// A stack overflow kills the process before libFuzzer can save its input.
fn keep_as_last(input: &[u8]) {
    static LAST: LazyLock<Option<File>> =
        LazyLock::new(|| Some(File::create(std::env::var_os("SHADER_FUZZ_LAST_INPUT")?).expect("a file to write")));
    if let Some(mut file) = LAST.as_ref() {
        let written = file.rewind().and_then(|()| file.write_all(input));
        written.and_then(|()| file.set_len(input.len() as u64)).expect("a file to write");
    }
}

/// The first words of a panic's message, without the numbers that vary from input to input.
fn kind_of(message: &str) -> String {
    let text = message.split_once('\n').map_or(message, |(_place, text)| text);
    let words = text.split(|c: char| !c.is_ascii_alphabetic()).filter(|word| !word.is_empty());
    words.take(16).map(|word| &word[..word.len().min(14)]).collect::<Vec<_>>().join("-")
}
