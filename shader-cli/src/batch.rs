//! Running the jobs of a command on several threads, with messages and outputs in the order of the command line.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;

use shader_core::{Compiler, Severity, Shader, bindings};

use crate::args::{Command, Product};
use crate::disk::Disk;
use crate::job::{self, Finished, Made, with_added_extension};
use crate::json::Json;
use crate::messages::Messages;
use crate::output::Destination;
use crate::{depfile, reflect};

/// Carries out `command`, and says whether all went well.
pub(crate) fn run(command: &Command) -> bool {
    let links = command.link && matches!(command.product, Product::Module(_) | Product::Reflection | Product::Rust);
    let jobs: Vec<&[Shader]> = command.shaders.chunks(if links { command.shaders.len() } else { 1 }).collect();
    let mut collector = Collector::new(command);
    for_each_finished(command, &jobs, &mut |position, finished| {
        collector.collect(jobs[position], finished);
        collector.messages.progress(position + 1, jobs.len());
    });
    collector.finish()
}

/// This thread takes jobs like the others, and between them hands on what is finished, in order.
fn for_each_finished(command: &Command, jobs: &[&[Shader]], consume: &mut dyn FnMut(usize, Finished)) {
    let cores = || std::thread::available_parallelism().map_or(1, usize::from);
    let threads = if jobs.len() == 1 { 1 } else { command.threads.unwrap_or_else(cores).min(jobs.len()) };
    let (disk, next) = (Disk::default(), AtomicUsize::new(0));
    let work = |deliver: &mut dyn FnMut(usize, Finished)| {
        let mut compiler = Compiler::new();
        loop {
            let position = next.fetch_add(1, Ordering::Relaxed);
            let Some(shaders) = jobs.get(position) else { return };
            deliver(position, job::run(command, shaders, &mut compiler, &disk));
        }
    };
    if threads == 1 {
        return work(consume);
    }
    let (mut early, mut consumed) = (BTreeMap::new(), 0);
    let mut accept = |position, finished| {
        early.insert(position, finished);
        while let Some(finished) = early.remove(&consumed) {
            consume(consumed, finished);
            consumed += 1;
        }
    };
    let (sender, receiver) = mpsc::channel();
    std::thread::scope(|scope| {
        for sender in vec![sender; threads - 1] {
            let helper = move || work(&mut |position, finished| _ = sender.send((position, finished)));
            // A thread that cannot start leaves its share to the others.
            _ = std::thread::Builder::new().spawn_scoped(scope, helper);
        }
        work(&mut |position, finished| {
            accept(position, finished);
            receiver.try_iter().for_each(|(position, finished)| accept(position, finished));
        });
        receiver.iter().for_each(|(position, finished)| accept(position, finished));
    });
}

/// Prints each job's messages, writes its modules, and gathers the rest into the command's one output.
struct Collector<'a> {
    command: &'a Command,
    messages: Messages,
    written: BTreeSet<PathBuf>,
    text: String,
    reflections: Vec<Json>,
    rust_modules: Vec<bindings::Module>,
    files_read: Vec<PathBuf>,
}

impl<'a> Collector<'a> {
    fn new(command: &'a Command) -> Self {
        Self {
            command,
            messages: Messages::new(command.message_format, command.color),
            written: BTreeSet::new(),
            text: String::new(),
            reflections: Vec::new(),
            rust_modules: Vec::new(),
            files_read: Vec::new(),
        }
    }

    fn collect(&mut self, shaders: &[Shader], finished: Finished) {
        for diagnostic in &finished.diagnostics {
            self.messages.diagnostic(diagnostic, &shaders[diagnostic.shader]);
        }
        if !finished.problems.is_empty() {
            return finished.problems.iter().for_each(|problem| self.messages.problem(Severity::Error, problem));
        }
        for made in finished.made {
            match made {
                Made::Module(path, bytes) => self.write_module(&path, &bytes, &finished.files_read),
                Made::Text(text) => self.text += &text,
                Made::Reflection(json) => self.reflections.push(json),
                Made::Rust(module) => self.add_rust_module(*module),
            }
        }
        if self.command.rules.with_output && !matches!(self.command.product, Product::Module(_)) {
            self.files_read.extend(finished.files_read.into_iter().filter(|file| self.written.insert(file.clone())));
        }
    }

    fn add_rust_module(&mut self, module: bindings::Module) {
        if self.rust_modules.iter().any(|other| other.name == module.name) {
            self.messages.problem(Severity::Error, &format!("two files give a module called `{}`", module.name));
        }
        self.rust_modules.push(module);
    }

    fn write_module(&mut self, path: &Path, bytes: &[u8], files_read: &[PathBuf]) {
        if !self.written.insert(path.to_owned()) {
            self.messages
                .problem(Severity::Warning, &format!("`{}` is written again, from another file", path.display()));
        }
        if let Some(folder) = path.parent().filter(|_| self.command.is_output_folder && self.written.len() == 1) {
            // If this fails, so does the write, which says why.
            _ = std::fs::create_dir_all(folder);
        }
        self.write(path, bytes, files_read);
    }

    fn write(&mut self, path: &Path, bytes: &[u8], files_read: &[PathBuf]) {
        let rules = &self.command.rules;
        // The rule comes first, so that no output is ever newer than what its rule knows of.
        let write_rule = || {
            let file = rules.file.clone().unwrap_or_else(|| with_added_extension(path, "d"));
            Destination::new(&file).write(depfile::rule(rules, path, files_read)?.as_bytes())
        };
        let has_rule = rules.with_output && self.command.product != Product::Dependencies;
        let result = if has_rule { write_rule() } else { Ok(()) };
        if let Err(problem) = result.and_then(|()| Destination::new(path).write(bytes)) {
            self.messages.problem(Severity::Error, &problem);
        }
    }

    fn finish(mut self) -> bool {
        let command = self.command;
        let text = match command.product {
            _ if self.messages.has_errors() => None,
            Product::Module(_) => None,
            Product::Reflection => Some(reflect::document(std::mem::take(&mut self.reflections))),
            Product::Rust => Some(bindings::Rust::new(&self.rust_modules).to_text("::shader_embed")),
            Product::Preprocessed | Product::Dependencies | Product::Tree => Some(std::mem::take(&mut self.text)),
        };
        if let Some(text) = text {
            let rule_file = command.rules.file.as_deref().filter(|_| command.product == Product::Dependencies);
            let path = rule_file.or(command.output.as_deref()).unwrap_or(Path::new("-"));
            self.messages.erase_progress();
            let files_read = std::mem::take(&mut self.files_read);
            self.write(path, text.as_bytes(), &files_read);
        }
        self.messages.summary();
        !self.messages.has_errors()
    }
}
