//! The command line.

use std::path::PathBuf;

use shader_core::{Optimize, Target};

pub const USAGE: &str = "\
Times shader-core, shaderc and naga on every shader under some folders.

usage: shader-bench [OPTIONS] FOLDER_OR_FILE...

  --levels LIST     any of none,performance,size [default: none]
  --rounds N        each shader's time is the best of N, after a first run that is not timed [default: 5]
  --target NAME     [default: vulkan1.2]
  -I FOLDER         where #include looks; the folders given are searched last
  -D NAME[=TEXT]    a macro
  --hlsl            every file is HLSL, not only those that end in .hlsl
  --enable-16bit    HLSL has 16-bit types, for shader-core; the shaderc crate has no such option
  --batch           shader-core keeps one compiler for a round, and so what it knows of shared headers
  --alone           leave out the peers
  --slowest N       list the N shaders that take shader-core longest
  --refused         list the shaders that each compiler refuses
";

pub struct Settings {
    pub roots: Vec<PathBuf>,
    pub levels: Vec<Optimize>,
    pub rounds: u32,
    pub target: Target,
    pub include_dirs: Vec<PathBuf>,
    pub defines: Vec<(String, String)>,
    pub hlsl: bool,
    pub enable_16bit: bool,
    pub batch: bool,
    #[cfg(feature = "peers")]
    pub alone: bool,
    pub slowest: usize,
    pub list_refused: bool,
}

impl Settings {
    /// `None` if help is wanted.
    pub fn from_command_line() -> Result<Option<Self>, Box<dyn std::error::Error>> {
        let mut args = pico_args::Arguments::from_env();
        if args.contains(["-h", "--help"]) {
            return Ok(None);
        }
        let target = |name: &str| Target::from_name(name).ok_or("no such target");
        let mut settings = Self {
            levels: args.opt_value_from_fn("--levels", levels)?.unwrap_or(vec![Optimize::None]),
            rounds: args.opt_value_from_str("--rounds")?.unwrap_or(5),
            target: args.opt_value_from_fn("--target", target)?.unwrap_or(Target::Vulkan1_2),
            include_dirs: args.values_from_str("-I")?,
            defines: args.values_from_str("-D")?.into_iter().map(define).collect(),
            hlsl: args.contains("--hlsl"),
            enable_16bit: args.contains("--enable-16bit"),
            batch: args.contains("--batch"),
            #[cfg(feature = "peers")]
            alone: args.contains("--alone"),
            slowest: args.opt_value_from_str("--slowest")?.unwrap_or(0),
            list_refused: args.contains("--refused"),
            roots: args.finish().into_iter().map(PathBuf::from).collect(),
        };
        if let Some(stray) = settings.roots.iter().find(|root| !root.exists()) {
            return Err(format!("`{}` is no option, folder or file; see --help", stray.display()).into());
        }
        settings.include_dirs.extend(settings.roots.iter().filter(|root| root.is_dir()).cloned());
        Ok((!settings.roots.is_empty()).then_some(settings))
    }
}

fn levels(list: &str) -> Result<Vec<Optimize>, &'static str> {
    let level = |name| match name {
        "none" => Ok(Optimize::None),
        "performance" => Ok(Optimize::Performance),
        "size" => Ok(Optimize::Size),
        _ => Err("expected none, performance or size"),
    };
    list.split(',').map(level).collect()
}

fn define(text: String) -> (String, String) {
    let (name, value) = text.split_once('=').unwrap_or((&text, "1"));
    (name.into(), value.into())
}
