//! The device, with all the features that shaders can use.

use std::ffi::{CStr, CString};
use std::sync::Mutex;

use ash::{ext, khr, vk};

use crate::instance::{Instance, complaints};
use crate::{Error, Job, Result};

/// A Vulkan device. Threads may share it.
pub struct Gpu {
    pub(crate) device: ash::Device,
    pub(crate) physical: vk::PhysicalDevice,
    pub(crate) queue: Mutex<vk::Queue>,
    pub(crate) queue_family: u32,
    extensions: Vec<&'static CStr>,
    pub(crate) instance: Instance,
}

impl Gpu {
    /// Opens a device, by choice one that runs on the CPU, since that gives the same results everywhere.
    pub fn new() -> Result<Self> {
        let instance = Instance::new()?;
        let (physical, queue_family) = choose(&instance.raw)?;
        let (device, extensions) = open(&instance.raw, physical, queue_family)?;
        // SAFETY: the device was made with one queue of this family.
        let queue = Mutex::new(unsafe { device.get_device_queue(queue_family, 0) });
        let gpu = Self { device, physical, queue, queue_family, extensions, instance };
        complaints().map(|()| gpu)
    }

    /// Whether the validation layer is installed, and so watches every call.
    pub fn validates(&self) -> bool {
        self.instance.messenger.is_some()
    }

    /// Fails unless the device has this extension turned on.
    pub fn require(&self, extension: &CStr) -> Result<()> {
        let missing = || Error::Unsupported(extension.to_string_lossy().into_owned());
        self.extensions.contains(&extension).then_some(()).ok_or_else(missing)
    }

    /// How many invocations make a subgroup.
    pub fn subgroup_size(&self) -> u32 {
        let mut subgroups = vk::PhysicalDeviceSubgroupProperties::default();
        let mut properties = vk::PhysicalDeviceProperties2::default().push_next(&mut subgroups);
        // SAFETY: the physical device is the instance's, and has Vulkan 1.1.
        unsafe { self.instance.raw.get_physical_device_properties2(self.physical, &mut properties) };
        subgroups.subgroup_size
    }

    /// Starts a piece of work.
    pub fn job(&self) -> Job<'_> {
        Job::new(self)
    }
}

impl Drop for Gpu {
    fn drop(&mut self) {
        // SAFETY: jobs borrow the device, so all have ended and destroyed their objects.
        unsafe { self.device.destroy_device(None) };
    }
}

/// A device, and its queue family that both draws and computes.
fn choose(instance: &ash::Instance) -> Result<(vk::PhysicalDevice, u32)> {
    // SAFETY: a query with no arguments.
    let devices =
        unsafe { instance.enumerate_physical_devices() }.map_err(|error| Error::NoDriver(error.to_string()))?;
    let candidates = devices.into_iter().filter_map(|device| {
        // SAFETY: the instance has just listed the device.
        let (properties, families) = unsafe {
            (
                instance.get_physical_device_properties(device),
                instance.get_physical_device_queue_family_properties(device),
            )
        };
        let wanted = vk::QueueFlags::GRAPHICS | vk::QueueFlags::COMPUTE;
        let family = families.iter().position(|family| family.queue_flags.contains(wanted))?;
        (properties.api_version >= vk::API_VERSION_1_3).then_some((properties.device_type, device, family as u32))
    });
    let best = candidates.min_by_key(|&(kind, ..)| kind != vk::PhysicalDeviceType::CPU);
    best.map(|(_, device, family)| (device, family)).ok_or_else(|| Error::NoDriver("no device is that new".into()))
}

fn open(
    instance: &ash::Instance,
    physical: vk::PhysicalDevice,
    queue_family: u32,
) -> Result<(ash::Device, Vec<&'static CStr>)> {
    // SAFETY: the device is the instance's.
    let offered = unsafe { instance.enumerate_device_extension_properties(physical) }?;
    let offered: Vec<CString> = offered.iter().filter_map(|e| Some(e.extension_name_as_c_str().ok()?.into())).collect();
    let offers = |name: &CStr| offered.iter().any(|offered| **offered == *name);

    let mut extensions = vec![
        khr::deferred_host_operations::NAME,
        khr::push_descriptor::NAME,
        ext::shader_stencil_export::NAME,
        ext::shader_subgroup_ballot::NAME,
        ext::shader_subgroup_vote::NAME,
        ext::post_depth_coverage::NAME,
    ];
    extensions.retain(|name| offers(name));

    let mut core_1_1 = vk::PhysicalDeviceVulkan11Features::default();
    let mut core_1_2 = vk::PhysicalDeviceVulkan12Features::default();
    let mut core_1_3 = vk::PhysicalDeviceVulkan13Features::default();
    let mut features = vk::PhysicalDeviceFeatures2::default()
        .push_next(&mut core_1_1)
        .push_next(&mut core_1_2)
        .push_next(&mut core_1_3);
    macro_rules! add_if_offered {
        ($($name:expr => $features:ident,)*) => {$(
            let mut more = vk::$features::default();
            if offers($name) {
                extensions.push($name);
                features = features.push_next(&mut more);
            }
        )*};
    }
    add_if_offered! {
        ext::fragment_shader_interlock::NAME => PhysicalDeviceFragmentShaderInterlockFeaturesEXT,
        ext::mesh_shader::NAME => PhysicalDeviceMeshShaderFeaturesEXT,
        ext::shader_atomic_float::NAME => PhysicalDeviceShaderAtomicFloatFeaturesEXT,
        ext::shader_atomic_float2::NAME => PhysicalDeviceShaderAtomicFloat2FeaturesEXT,
        ext::shader_image_atomic_int64::NAME => PhysicalDeviceShaderImageAtomicInt64FeaturesEXT,
        khr::acceleration_structure::NAME => PhysicalDeviceAccelerationStructureFeaturesKHR,
        khr::ray_query::NAME => PhysicalDeviceRayQueryFeaturesKHR,
        khr::ray_tracing_maintenance1::NAME => PhysicalDeviceRayTracingMaintenance1FeaturesKHR,
        khr::ray_tracing_pipeline::NAME => PhysicalDeviceRayTracingPipelineFeaturesKHR,
        khr::ray_tracing_position_fetch::NAME => PhysicalDeviceRayTracingPositionFetchFeaturesKHR,
        khr::shader_clock::NAME => PhysicalDeviceShaderClockFeaturesKHR,
        khr::shader_expect_assume::NAME => PhysicalDeviceShaderExpectAssumeFeaturesKHR,
        khr::shader_float_controls2::NAME => PhysicalDeviceShaderFloatControls2FeaturesKHR,
        khr::shader_maximal_reconvergence::NAME => PhysicalDeviceShaderMaximalReconvergenceFeaturesKHR,
        khr::shader_quad_control::NAME => PhysicalDeviceShaderQuadControlFeaturesKHR,
        khr::shader_subgroup_rotate::NAME => PhysicalDeviceShaderSubgroupRotateFeaturesKHR,
        khr::workgroup_memory_explicit_layout::NAME => PhysicalDeviceWorkgroupMemoryExplicitLayoutFeaturesKHR,
        // ash knows the struct by the name that it had first.
        c"VK_KHR_compute_shader_derivatives" => PhysicalDeviceComputeShaderDerivativesFeaturesNV,
    }
    // SAFETY: the chain holds only structs that the device knows. It sets every feature that it has.
    unsafe { instance.get_physical_device_features2(physical, &mut features) };

    let queues = [vk::DeviceQueueCreateInfo::default().queue_family_index(queue_family).queue_priorities(&[1.0])];
    let names: Vec<_> = extensions.iter().map(|name| name.as_ptr()).collect();
    let info = vk::DeviceCreateInfo::default()
        .queue_create_infos(&queues)
        .enabled_extension_names(&names)
        .push_next(&mut features);
    // SAFETY: it asks only for what the device has just offered.
    let device = unsafe { instance.create_device(physical, &info, None) }?;
    Ok((device, extensions))
}
