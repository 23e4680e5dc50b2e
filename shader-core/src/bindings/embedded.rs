//! A shader of a pipeline, and the constant that holds its words.

use super::names::{Scope, camel_case, screaming_case};
use super::text::{emit, quoted, quoted_slice};
use crate::Stage;
use crate::reflect::Interface;

/// A compiled shader, with how to embed it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Shader<'a> {
    /// Its words and interface. If the interface is empty, the stage and the entry point are read from the words.
    pub module: &'a crate::Module,
    /// The name of its constant, if not that of its stage.
    pub name: Option<String>,
    /// A file that holds the words as little-endian bytes, for `include_bytes!`: absolute, or relative to the
    /// generated file. Without one, the words are written as a byte string.
    pub words_file: Option<String>,
}

impl<'a> Shader<'a> {
    /// A shader that is named after its stage and embedded as a byte string.
    pub fn new(module: &'a crate::Module) -> Self {
        Self { module, name: None, words_file: None }
    }

    /// An expression of the type `&'static [u32]`.
    pub(super) fn words_expression(&self) -> String {
        let bytes = match &self.words_file {
            Some(path) => format!("::core::include_bytes!({})", quoted(path)),
            None => byte_string(&self.module.words),
        };
        format!("__embed::__words!({}, {bytes})", self.module.words.len())
    }
}

/// A shader with what all parts of the generator need to know of it.
pub(super) struct Embedded<'a> {
    /// Among the shaders that the caller gave.
    pub(super) position: usize,
    pub(super) interface: &'a Interface,
    /// The name of its constant, which also tells its items from those of other shaders.
    pub(super) label: String,
    /// At least one.
    entry_points: Vec<(Stage, String)>,
}

impl<'a> Embedded<'a> {
    /// `None` if the module has no entry point.
    pub(super) fn new(position: usize, shader: &Shader<'a>, constants: &mut Scope) -> Option<Self> {
        let interface = &shader.module.interface;
        let entry_points = match interface.entry_points.as_slice() {
            [] => read_entry_points(&shader.module.words),
            described => described.iter().map(|entry| (entry.stage, entry.name.clone())).collect(),
        };
        let key = entry_points.first()?.0.key();
        let label = constants.claim(&match shader.name.as_deref().map(|name| name.trim_start_matches("r#")) {
            Some(name) if super::entries::is_identifier(name) => name.to_owned(),
            name => screaming_case(name.unwrap_or(key)),
        });
        Some(Self { position, interface, label, entry_points })
    }

    pub(super) fn stage(&self) -> Stage {
        self.entry_points[0].0
    }

    /// As `VkShaderStageFlags`.
    pub(super) fn stage_flags(&self) -> u32 {
        self.entry_points.iter().fold(0, |flags, &(stage, _)| flags | stage_flag(stage))
    }

    pub(super) fn type_suffix(&self) -> String {
        camel_case(self.label.trim_start_matches("r#"))
    }

    pub(super) fn constant_suffix(&self) -> String {
        screaming_case(self.label.trim_start_matches("r#"))
    }

    /// Writes its constant, and for a library one more for each entry point.
    pub(super) fn write(&self, out: &mut String, words: &str, spec_entries: &str, constants: &mut Scope) {
        let (capabilities, extensions) = (&self.interface.capabilities, &self.interface.extensions);
        let needs = format!("{},\n    {}", quoted_slice(capabilities), quoted_slice(extensions));
        let mut write_constant = |name: &str, (stage, entry): &(Stage, String), words: &str| {
            emit!(*out, "\n/// The {stage} shader.\npub const {name}: __embed::Shader = __embed::Shader::new(");
            emit!(*out, "    __embed::Stage::{stage:?},\n    c{},", quoted(&entry.replace('\0', "")));
            emit!(*out, "    {words},\n    {needs},\n    {spec_entries},\n);");
        };
        write_constant(&self.label, &self.entry_points[0], words);
        if self.entry_points.len() > 1 {
            for entry in &self.entry_points {
                let name = constants.claim(&screaming_case(&entry.1));
                write_constant(&name, entry, &format!("{}.words()", self.label));
            }
        }
    }
}

/// The `VkShaderStageFlagBits` of a stage.
pub(super) fn stage_flag(stage: Stage) -> u32 {
    match stage {
        Stage::Vertex => 0x1,
        Stage::TessControl => 0x2,
        Stage::TessEvaluation => 0x4,
        Stage::Geometry => 0x8,
        Stage::Fragment => 0x10,
        Stage::Compute => 0x20,
        Stage::Task => 0x40,
        Stage::Mesh => 0x80,
        Stage::RayGeneration => 0x100,
        Stage::AnyHit => 0x200,
        Stage::ClosestHit => 0x400,
        Stage::Miss => 0x800,
        Stage::Intersection => 0x1000,
        Stage::Callable => 0x2000,
    }
}

fn read_entry_points(words: &[u32]) -> Vec<(Stage, String)> {
    const HEADER: usize = 5;
    let (mut rest, mut found) = (words.get(HEADER..).unwrap_or_default(), Vec::new());
    while let Some((instruction, after)) = rest.first().and_then(|word| rest.split_at_checked((word >> 16) as usize)) {
        match *instruction {
            [first, model, _, ref name @ ..] if first & 0xffff == spirv::Op::EntryPoint as u32 => {
                let name: Vec<u8> = name.iter().flat_map(|word| word.to_le_bytes()).take_while(|&b| b != 0).collect();
                found.extend(stage_of_model(model).map(|stage| (stage, String::from_utf8_lossy(&name).into_owned())));
            }
            [first, ..] if first & 0xffff != spirv::Op::Function as u32 => {}
            _ => break,
        }
        rest = after;
    }
    found
}

fn stage_of_model(model: u32) -> Option<Stage> {
    use spirv::ExecutionModel as Model;
    Some(match Model::from_u32(model)? {
        Model::Vertex => Stage::Vertex,
        Model::TessellationControl => Stage::TessControl,
        Model::TessellationEvaluation => Stage::TessEvaluation,
        Model::Geometry => Stage::Geometry,
        Model::Fragment => Stage::Fragment,
        Model::GLCompute => Stage::Compute,
        Model::TaskEXT | Model::TaskNV => Stage::Task,
        Model::MeshEXT | Model::MeshNV => Stage::Mesh,
        Model::RayGenerationKHR => Stage::RayGeneration,
        Model::IntersectionKHR => Stage::Intersection,
        Model::AnyHitKHR => Stage::AnyHit,
        Model::ClosestHitKHR => Stage::ClosestHit,
        Model::MissKHR => Stage::Miss,
        Model::CallableKHR => Stage::Callable,
        Model::Kernel => return None,
    })
}

/// The hottest loop of the generator, hence plain indexing.
fn byte_string(words: &[u32]) -> String {
    const DIGITS: &[u8; 16] = b"0123456789abcdef";
    let mut buffer = vec![0; words.len() * 16];
    let (text, mut length, mut at) = (buffer.as_mut_slice(), 0, 0);
    while at < words.len() * 4 {
        let byte = (words[at / 4] >> (at % 4 * 8)) as u8;
        if matches!(byte, b' '..=b'~') && byte != b'"' && byte != b'\\' {
            text[length] = byte;
            length += 1;
        } else if byte == 0 {
            (text[length], text[length + 1]) = (b'\\', b'0');
            length += 2;
        } else {
            (text[length], text[length + 1]) = (b'\\', b'x');
            (text[length + 2], text[length + 3]) = (DIGITS[byte as usize >> 4], DIGITS[byte as usize & 15]);
            length += 4;
        }
        at += 1;
    }
    ["b\"", str::from_utf8(&text[..length]).unwrap_or_default(), "\""].concat()
}
