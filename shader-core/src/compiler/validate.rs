//! Options that make no sense, alone or together.

use crate::preprocess::parse_version_option;
use crate::{Options, SpirvVersion, Target};

impl Options {
    /// Says in one line what is wrong with the options, whatever the shader. The compiler asks this itself, and
    /// reports the answer as an error in the shader; ask first to put the error where the options were written.
    #[doc(hidden)]
    pub fn validate(&self) -> Result<(), String> {
        self.validate_target()?;
        if let Some(version) = &self.glsl_version
            && parse_version_option(version).is_none()
        {
            return Err(format!("`{version}` is not a GLSL version: those are 140 to 460, `310es` and `320es`"));
        }
        if let Some(entry) = &self.entry
            && (entry.is_empty() || entry.contains(char::is_control))
        {
            return Err(format!("`{}` cannot be the name of an entry point", entry.escape_debug()));
        }
        if let Some(year) = self.hlsl.version
            && !matches!(year, 2016..=2018 | 2021 | 2029)
        {
            return Err(format!("there is no HLSL {year}: the versions are 2016, 2017, 2018 and 2021"));
        }
        match self.hlsl.shader_model {
            None | Some((4 | 5, 0..=1) | (6, 0..=10)) => Ok(()),
            Some((major, minor)) => Err(format!("there is no shader model {major}.{minor}")),
        }
    }

    fn validate_target(&self) -> Result<(), String> {
        match (self.target, self.spirv) {
            (Target::OpenGl4_5, _) if self.relaxed => {
                Err("`relaxed` takes OpenGL-style shaders to Vulkan, and the target is `opengl4.5`".into())
            }
            // What OpenGL takes is up to the driver, and VK_KHR_spirv_1_4 brings that version to Vulkan 1.1.
            (Target::OpenGl4_5, _) | (Target::Vulkan1_1, Some(SpirvVersion::V1_4)) => Ok(()),
            (target, Some(spirv)) if spirv > target.spirv() => Err(format!(
                "`{}` cannot load SPIR-V {}: that needs the target `{}`",
                target.name(),
                spirv.name(),
                Target::oldest_with(spirv).name()
            )),
            _ => Ok(()),
        }
    }
}
