//! The loader, the instance, and the validation layer's messages.

use std::cell::RefCell;
use std::ffi::{CStr, c_void};
use std::path::Path;

use ash::ext::debug_utils;
use ash::vk;

use crate::{Error, Result};

const VALIDATION_LAYER: &CStr = c"VK_LAYER_KHRONOS_validation";

thread_local! {
    /// The layer speaks on the thread of the call at fault, so parallel tests each get their own messages.
    static MESSAGES: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) };
}

/// Fails with what the validation layer has said on this thread since the last call.
pub(crate) fn complaints() -> Result<()> {
    let messages = MESSAGES.take();
    if messages.is_empty() { Ok(()) } else { Err(Error::Validation(messages)) }
}

pub(crate) struct Instance {
    pub(crate) raw: ash::Instance,
    pub(crate) messenger: Option<(debug_utils::Instance, vk::DebugUtilsMessengerEXT)>,
    /// Keeps the loader in memory.
    _entry: ash::Entry,
}

impl Instance {
    pub(crate) fn new() -> Result<Self> {
        let entry = load()?;
        // SAFETY: a query with no arguments.
        let layers = unsafe { entry.enumerate_instance_layer_properties() }?;
        let validates = layers.iter().any(|layer| layer.layer_name_as_c_str() == Ok(VALIDATION_LAYER));

        let application = vk::ApplicationInfo::default().api_version(vk::API_VERSION_1_3);
        let (layers, extensions) = ([VALIDATION_LAYER.as_ptr()], [debug_utils::NAME.as_ptr()]);
        let mut info = vk::InstanceCreateInfo::default().application_info(&application);
        if validates {
            info = info.enabled_layer_names(&layers).enabled_extension_names(&extensions);
        }
        // SAFETY: the names are static, and the entry is stored beside the instance.
        let raw = unsafe { entry.create_instance(&info, None) }.map_err(|error| Error::NoDriver(error.to_string()))?;
        let messenger = validates.then(|| listen(&entry, &raw)).transpose()?;
        Ok(Self { raw, messenger, _entry: entry })
    }
}

impl Drop for Instance {
    fn drop(&mut self) {
        // SAFETY: `Gpu` has destroyed its device, the only other child.
        unsafe {
            if let Some((utils, messenger)) = &self.messenger {
                utils.destroy_debug_utils_messenger(*messenger, None);
            }
            self.raw.destroy_instance(None);
        }
    }
}

/// The loader that `scripts/oracles` installed, else the system's.
fn load() -> Result<ash::Entry> {
    let name = if cfg!(target_os = "macos") { "lib/libvulkan.1.dylib" } else { "lib/libvulkan.so.1" };
    let installed = std::env::var_os("SHADER_ORACLES").map(|folder| Path::new(&folder).join(name));
    // SAFETY: either library is the Khronos loader, whose initialisers are harmless.
    let entry = unsafe {
        installed.filter(|path| path.exists()).map_or_else(|| ash::Entry::load(), |path| ash::Entry::load_from(path))
    };
    entry.map_err(|error| Error::NoDriver(error.to_string()))
}

fn listen(entry: &ash::Entry, instance: &ash::Instance) -> Result<(debug_utils::Instance, vk::DebugUtilsMessengerEXT)> {
    use vk::DebugUtilsMessageSeverityFlagsEXT as Severity;
    let info = vk::DebugUtilsMessengerCreateInfoEXT::default()
        .message_severity(Severity::ERROR | Severity::WARNING)
        .message_type(vk::DebugUtilsMessageTypeFlagsEXT::VALIDATION)
        .pfn_user_callback(Some(record));
    let utils = debug_utils::Instance::new(entry, instance);
    // SAFETY: the instance was made with this extension.
    let messenger = unsafe { utils.create_debug_utils_messenger(&info, None) }?;
    Ok((utils, messenger))
}

unsafe extern "system" fn record(
    _: vk::DebugUtilsMessageSeverityFlagsEXT,
    _: vk::DebugUtilsMessageTypeFlagsEXT,
    data: *const vk::DebugUtilsMessengerCallbackDataEXT<'_>,
    _: *mut c_void,
) -> vk::Bool32 {
    // SAFETY: Vulkan passes data that is valid for the length of the call.
    let message = unsafe { (*data).message_as_c_str() }.unwrap_or_default();
    MESSAGES.with_borrow_mut(|messages| messages.push(message.to_string_lossy().into_owned()));
    // Stops the call before it reaches the driver, which it might crash.
    vk::TRUE
}
