//! The other compilers, set up once and given the same files and settings.

use std::path::Path;

use shader_core::{Files, Language, Optimize, Stage, Target};
use shaderc::{EnvVersion, IncludeType, OptimizationLevel, ResolvedInclude, ShaderKind, SourceLanguage, TargetEnv};

use crate::contender::Contender;
use crate::settings::Settings;
use crate::workload::{Input, Workload};

/// The peers that have this level of optimisation.
pub fn all<'a>(
    workload: &'a Workload,
    settings: &'a Settings,
    level: Optimize,
) -> shaderc::Result<Vec<Box<dyn Contender + 'a>>> {
    let mut peers: Vec<Box<dyn Contender>> = Vec::new();
    if !settings.alone {
        peers.push(Box::new(Shaderc::new(workload, settings, level)?));
        if level == Optimize::None {
            peers.push(Box::new(Naga::new(workload, settings)));
        }
    }
    Ok(peers)
}

fn read_text(workload: &Workload, path: &Path) -> Result<String, String> {
    let bytes = workload.read(path).map_err(|error| error.to_string())?;
    Ok(String::from_utf8(bytes).unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned()))
}

struct Shaderc<'a> {
    workload: &'a Workload,
    compiler: shaderc::Compiler,
    options: shaderc::CompileOptions<'a>,
}

impl<'a> Shaderc<'a> {
    fn new(workload: &'a Workload, settings: &'a Settings, level: Optimize) -> shaderc::Result<Self> {
        let mut options = shaderc::CompileOptions::new()?;
        let (api, version) = match settings.target {
            Target::Vulkan1_0 => (TargetEnv::Vulkan, EnvVersion::Vulkan1_0),
            Target::Vulkan1_1 => (TargetEnv::Vulkan, EnvVersion::Vulkan1_1),
            Target::Vulkan1_2 => (TargetEnv::Vulkan, EnvVersion::Vulkan1_2),
            Target::Vulkan1_3 => (TargetEnv::Vulkan, EnvVersion::Vulkan1_3),
            Target::OpenGl4_5 => (TargetEnv::OpenGL, EnvVersion::OpenGL4_5),
            _ => (TargetEnv::Vulkan, EnvVersion::Vulkan1_4),
        };
        options.set_target_env(api, version as u32);
        options.set_optimization_level(match level {
            Optimize::Performance => OptimizationLevel::Performance,
            Optimize::Size => OptimizationLevel::Size,
            _ => OptimizationLevel::Zero,
        });
        for (name, value) in &settings.defines {
            options.add_macro_definition(name, Some(value));
        }
        options.set_include_callback(|name, kind, includer, _| {
            let beside = Path::new(includer).parent().filter(|_| kind == IncludeType::Relative);
            let folders = beside.into_iter().chain(settings.include_dirs.iter().map(|folder| folder.as_path()));
            let found = folders.map(|folder| folder.join(name)).find_map(|path| {
                Some(ResolvedInclude {
                    content: read_text(workload, &path).ok()?,
                    resolved_name: path.to_str()?.into(),
                })
            });
            found.ok_or_else(|| format!("`{name}` is not found"))
        });
        Ok(Self { workload, compiler: shaderc::Compiler::new()?, options })
    }
}

impl Contender for Shaderc<'_> {
    fn name(&self) -> &'static str {
        "shaderc"
    }

    fn compile(&mut self, input: &Input) -> Result<Vec<u32>, String> {
        let kind = match input.stage {
            Stage::Vertex => ShaderKind::Vertex,
            Stage::TessControl => ShaderKind::TessControl,
            Stage::TessEvaluation => ShaderKind::TessEvaluation,
            Stage::Geometry => ShaderKind::Geometry,
            Stage::Task => ShaderKind::Task,
            Stage::Mesh => ShaderKind::Mesh,
            Stage::Fragment => ShaderKind::Fragment,
            Stage::Compute => ShaderKind::Compute,
            Stage::RayGeneration => ShaderKind::RayGeneration,
            Stage::Intersection => ShaderKind::Intersection,
            Stage::AnyHit => ShaderKind::AnyHit,
            Stage::ClosestHit => ShaderKind::ClosestHit,
            Stage::Miss => ShaderKind::Miss,
            Stage::Callable => ShaderKind::Callable,
            _ => ShaderKind::InferFromSource,
        };
        let is_hlsl = input.language == Language::Hlsl;
        self.options.set_source_language(if is_hlsl { SourceLanguage::HLSL } else { SourceLanguage::GLSL });
        let (text, name) = (read_text(self.workload, &input.path)?, input.path.to_string_lossy());
        let module = self.compiler.compile_into_spirv(&text, kind, &name, "main", Some(&self.options));
        module.map(|module| module.as_binary().to_vec()).map_err(|error| error.to_string())
    }
}

/// naga reads GLSL for three stages, with no `#include`.
struct Naga<'a> {
    workload: &'a Workload,
    frontend: naga::front::glsl::Frontend,
    input_options: naga::front::glsl::Options,
    validator: naga::valid::Validator,
    output_options: naga::back::spv::Options<'a>,
}

impl<'a> Naga<'a> {
    fn new(workload: &'a Workload, settings: &Settings) -> Self {
        use naga::back::spv::{Options, WriterFlags, ZeroInitializeWorkgroupMemoryMode};
        let defines = settings.defines.iter().cloned().collect();
        Self {
            workload,
            frontend: Default::default(),
            input_options: naga::front::glsl::Options { stage: naga::ShaderStage::Vertex, defines },
            validator: naga::valid::Validator::new(
                naga::valid::ValidationFlags::all(),
                naga::valid::Capabilities::all(),
            ),
            // Names like the others, and none of the guards that only WebGPU needs.
            output_options: Options {
                lang_version: (1, settings.target.spirv() as u8),
                flags: WriterFlags::DEBUG | WriterFlags::LABEL_VARYINGS,
                force_loop_bounding: false,
                zero_initialize_workgroup_memory: ZeroInitializeWorkgroupMemoryMode::None,
                ..Options::default()
            },
        }
    }
}

impl Contender for Naga<'_> {
    fn name(&self) -> &'static str {
        "naga"
    }

    fn compile(&mut self, input: &Input) -> Result<Vec<u32>, String> {
        self.input_options.stage = match (input.language, input.stage) {
            (Language::Glsl, Stage::Vertex) => naga::ShaderStage::Vertex,
            (Language::Glsl, Stage::Fragment) => naga::ShaderStage::Fragment,
            (Language::Glsl, Stage::Compute) => naga::ShaderStage::Compute,
            _ => return Err("it lacks this language or stage".into()),
        };
        let text = read_text(self.workload, &input.path)?;
        let module = self.frontend.parse(&self.input_options, &text).map_err(|error| error.to_string())?;
        let info = self.validator.validate(&module).map_err(|error| error.to_string())?;
        naga::back::spv::write_vec(&module, &info, &self.output_options, None).map_err(|error| error.to_string())
    }
}
