//! Which capabilities and extensions each thing that is emitted needs. Nothing else in the compiler asks for one.

mod instructions;
mod interface;
mod narrow;
mod types;

use spirv::Capability;

use super::Emitter;

impl Emitter<'_> {
    /// Adds what only the whole module shows to be needed, and what the source asks for by number or name.
    pub(super) fn require_remaining(&mut self) {
        self.require(Capability::Shader);
        if self.module.vulkan_memory_model {
            self.require(Capability::VulkanMemoryModel);
        }
        for &capability in &self.module.foreign.capabilities {
            self.requirements.add_capability(capability);
        }
        for &extension in &self.module.foreign.extensions {
            self.requirements.add_extension(self.session.names.text(extension));
        }
        self.require_for_unstored_narrow_types();
    }

    /// Any capability of subgroup operations, which all build on the basic one.
    fn require_subgroup(&mut self, capability: Capability) {
        self.require(Capability::GroupNonUniform);
        self.require(capability);
    }
}
