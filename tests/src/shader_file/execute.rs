//! Runs a case on the Vulkan device and checks what it computed.

use std::ffi::CString;
use std::path::Path;

use headless::{Binding, Buffer, Descriptor, Job, vk};

use super::data::{Data, Slot, slot};
use super::directive::Directive;
use super::judge::Compiled;
use super::options::number;
use super::{Result, read_text};

/// Where `check.h` has its buffer. For each line it has a word for "held" and one for "failed".
const CHECK_SLOT: Slot = (3, 0);

#[derive(Clone, Default)]
pub(super) struct Execution {
    groups: Option<[u32; 3]>,
    buffers: Vec<(Slot, bool, Data)>,
    push_constants: Data,
    spec_constants: Vec<(u32, Data)>,
    results: Vec<(u32, Slot, Data)>,
}

impl Execution {
    pub(super) fn add(&mut self, directive: &Directive<'_>) -> Result {
        let data = || Data::parse(directive.value);
        match (directive.name, &directive.arguments[..]) {
            ("dispatch", []) => {
                let mut groups = [1; 3];
                for (count, word) in groups.iter_mut().zip(directive.value.split_whitespace()) {
                    *count = number(word)?;
                }
                self.groups = Some(groups);
            }
            ("buffer" | "uniform", [place]) => self.buffers.push((slot(place)?, directive.name == "uniform", data()?)),
            ("push", []) => self.push_constants = data()?,
            ("spec", [id]) => self.spec_constants.push((number(id)?, data()?)),
            ("expect", [place]) => self.results.push((directive.line, slot(place)?, data()?)),
            (name, _) => return Err(format!("no directive `{name}` takes these arguments")),
        }
        Ok(())
    }

    pub(super) fn is_requested(&self) -> bool {
        self.groups.is_some() || !self.buffers.is_empty() || !self.results.is_empty()
    }

    pub(super) fn run(&self, modules: &[Compiled], path: &Path, preprocessed: &str) -> Result {
        let checks = checked_lines(preprocessed);
        if checks.is_empty() && self.results.is_empty() {
            return if self.is_requested() { Err("it runs, but checks nothing".into()) } else { Ok(()) };
        }
        let Some(gpu) = crate::gpu() else { return Ok(()) };
        let job = gpu.job();
        let source = read_text(path);
        let verdicts = job.buffer(&vec![0; 8 * (source.lines().count() + 1)]).map_err(|e| e.to_string())?;
        let buffers = self.launch(&job, modules, verdicts)?;

        let mut report = String::new();
        let verdicts = verdicts.read();
        for ((number, line), verdict) in (1..).zip(source.lines()).zip(verdicts.chunks(8).skip(1)) {
            let fault = match (verdict[0], verdict[4]) {
                (0, 0) if checks.contains(&number) => "never reached",
                (_, 0) => continue,
                _ => "failed",
            };
            report += &format!("{}:{number}: {fault}: {}\n", path.display(), line.trim());
        }
        for (line, slot, expected) in &self.results {
            let buffer = buffers.iter().find(|buffer| buffer.0 == *slot).ok_or("`expect` names no buffer")?;
            if let Err(differences) = expected.compare(&buffer.1.read()) {
                report += &format!("{}:{line}: {differences}\n", path.display());
            }
        }
        if report.is_empty() { Ok(()) } else { Err(report) }
    }

    fn launch<'job>(
        &self,
        job: &'job Job<'_>,
        modules: &[Compiled],
        verdicts: Buffer<'_>,
    ) -> Result<Vec<(Slot, Buffer<'job>)>> {
        let text = |error: headless::Error| error.to_string();
        let buffers =
            self.buffers.iter().map(|(slot, _, data)| Ok((*slot, job.buffer(&vec![0; data.size()]).map_err(text)?)));
        let buffers: Vec<_> = buffers.collect::<Result<_>>()?;
        let address_of =
            |slot| Ok(buffers.iter().find(|buffer| buffer.0 == slot).ok_or("`&` names no buffer")?.1.address());
        let mut bindings =
            vec![Binding { set: CHECK_SLOT.0, binding: CHECK_SLOT.1, descriptor: Descriptor::Storage(verdicts) }];
        for (&((set, binding), buffer), (_, uniform, data)) in buffers.iter().zip(&self.buffers) {
            buffer.write(0, &data.bytes(&address_of)?);
            let descriptor = if *uniform { Descriptor::Uniform(buffer) } else { Descriptor::Storage(buffer) };
            bindings.push(Binding { set, binding, descriptor });
        }
        let entry = CString::new(modules[0].entry.clone()).unwrap_or_default();
        let mut shader = headless::Shader::new(vk::ShaderStageFlags::COMPUTE, &modules[0].words).entry(entry);
        for (id, value) in &self.spec_constants {
            shader = shader.specialize(*id, &value.bytes(&address_of)?);
        }
        let resources = job.resources(&bindings, &self.push_constants.bytes(&address_of)?).map_err(text)?;
        job.dispatch(&shader, &resources, self.groups.unwrap_or([1; 3])).map_err(text)?;
        Ok(buffers)
    }
}

/// The lines on which a `CHECK` was expanded.
fn checked_lines(preprocessed: &str) -> Vec<u32> {
    let calls = preprocessed.split("check_line").skip(1);
    calls.filter_map(|call| call.split_once(',')?.0.trim().strip_prefix('(')?.trim().parse().ok()).collect()
}
