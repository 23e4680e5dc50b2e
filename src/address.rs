//! Buffer references.

use core::fmt;
use core::hash::{Hash, Hasher};
use core::marker::PhantomData;

use bytemuck::{Pod, Zeroable};

/// A buffer reference: the `VkDeviceAddress` of a `T`.
///
/// ```
/// use shader_embed::DeviceAddress;
///
/// let values = DeviceAddress::<[f32; 4]>::new(0x1000);
/// assert_eq!(values.byte_add(16).get(), 0x1010);
/// ```
#[repr(transparent)]
pub struct DeviceAddress<T> {
    address: u64,
    pointee: PhantomData<fn() -> T>,
}

// SAFETY: it is a transparent `u64`.
unsafe impl<T> Zeroable for DeviceAddress<T> {}
// SAFETY: it is a transparent `u64`, and nothing on the host follows it.
unsafe impl<T: 'static> Pod for DeviceAddress<T> {}

impl<T> DeviceAddress<T> {
    /// The address 0, which is also the default.
    pub const NULL: Self = Self::new(0);

    /// The reference with an address from `vkGetBufferDeviceAddress`.
    #[must_use]
    pub const fn new(address: u64) -> Self {
        Self { address, pointee: PhantomData }
    }

    /// The address.
    #[must_use]
    pub const fn get(self) -> u64 {
        self.address
    }

    /// Whether the address is 0.
    #[must_use]
    pub const fn is_null(self) -> bool {
        self.address == 0
    }

    /// The address `bytes` further on.
    #[must_use]
    pub const fn byte_add(self, bytes: u64) -> Self {
        Self::new(self.address + bytes)
    }

    /// The same address, of another type.
    #[must_use]
    pub const fn cast<U>(self) -> DeviceAddress<U> {
        DeviceAddress::new(self.address)
    }
}

impl<T> From<u64> for DeviceAddress<T> {
    fn from(address: u64) -> Self {
        Self::new(address)
    }
}

impl<T> From<DeviceAddress<T>> for u64 {
    fn from(address: DeviceAddress<T>) -> Self {
        address.get()
    }
}

// Deriving these would ask the same of `T`.

impl<T> Clone for DeviceAddress<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for DeviceAddress<T> {}

impl<T> Default for DeviceAddress<T> {
    fn default() -> Self {
        Self::NULL
    }
}

impl<T> PartialEq for DeviceAddress<T> {
    fn eq(&self, other: &Self) -> bool {
        self.address == other.address
    }
}

impl<T> Eq for DeviceAddress<T> {}

impl<T> Hash for DeviceAddress<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.address.hash(state);
    }
}

impl<T> fmt::Debug for DeviceAddress<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "DeviceAddress({:#x})", self.address)
    }
}
