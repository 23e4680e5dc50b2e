//! The elements of arrays whose stride exceeds their size.

use core::fmt;
use core::hash::{Hash, Hasher};

use bytemuck::{Pod, Zeroable};

/// An array element or a matrix column with the `GAP` unused bytes that follow it.
///
/// The `new` of a generated struct takes plain arrays, so this type shows only when a field is read or set. It is
/// packed: `value` can be copied and assigned, but not borrowed. `Debug`, `==` and `Hash` see only the value.
///
/// ```
/// use shader_embed::Padded;
///
/// // `float weights[2]` in std140
/// let mut weights: [Padded<f32, 12>; 2] = Padded::array([0.25, 0.5]);
/// weights[1] = 0.75.into();
/// assert_eq!(weights.map(Padded::get), [0.25, 0.75]);
/// assert_eq!(size_of_val(&weights), 32);
/// ```
#[derive(Clone, Copy)]
#[repr(C, packed)]
pub struct Padded<T, const GAP: usize> {
    /// The element.
    pub value: T,
    gap: [u8; GAP],
}

// SAFETY: both fields may be all zeros.
unsafe impl<T: Zeroable, const GAP: usize> Zeroable for Padded<T, GAP> {}
// SAFETY: both fields are `Pod`, and a packed struct has no bytes but theirs.
unsafe impl<T: Pod, const GAP: usize> Pod for Padded<T, GAP> {}

impl<T: Copy, const GAP: usize> Padded<T, GAP> {
    /// `value` with zeros after it.
    pub const fn new(value: T) -> Self {
        Self { value, gap: [0; GAP] }
    }

    /// Pads each of `values`.
    pub const fn array<const N: usize>(values: [T; N]) -> [Self; N]
    where
        T: Zeroable,
    {
        let (mut padded, mut at) = ([Self::new(bytemuck::zeroed()); N], 0);
        while at < N {
            padded[at].value = values[at];
            at += 1;
        }
        padded
    }

    /// The value.
    pub const fn get(self) -> T {
        self.value
    }

    /// Replaces the value.
    pub const fn set(&mut self, value: T) {
        self.value = value;
    }
}

impl<T: Copy, const GAP: usize> From<T> for Padded<T, GAP> {
    fn from(value: T) -> Self {
        Self::new(value)
    }
}

impl<T: Zeroable, const GAP: usize> Default for Padded<T, GAP> {
    fn default() -> Self {
        Self::zeroed()
    }
}

impl<T: Copy + fmt::Debug, const GAP: usize> fmt::Debug for Padded<T, GAP> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.get().fmt(f)
    }
}

impl<T: Copy + PartialEq, const GAP: usize> PartialEq for Padded<T, GAP> {
    fn eq(&self, other: &Self) -> bool {
        self.get() == other.get()
    }
}

impl<T: Copy + Eq, const GAP: usize> Eq for Padded<T, GAP> {}

impl<T: Copy + Hash, const GAP: usize> Hash for Padded<T, GAP> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.get().hash(state);
    }
}

/// An array or a matrix whose last element lacks its padding, because the next member lies there.
///
/// Only scalar and DX packing do that. The `new` of a generated struct takes the plain array.
///
/// ```
/// shader_embed::shader! {
///     mod sum {
///         comp: glsl! {
///             #version 450
///             #extension GL_EXT_scalar_block_layout : require
///             struct Sample { double time; float value; };
///             layout(binding = 0, scalar) buffer Log { Sample samples[3]; float total; };
///             void main() {}
///         },
///     }
/// }
///
/// let log = sum::Log::new([1.0, 2.0, 3.0].map(|value| sum::Sample::new(0.0, value)), 6.0);
/// let shader_embed::TrimmedArray { head, last } = log.samples;
/// assert_eq!((head[1].value, last.value), (2.0, 3.0));
/// assert_eq!(std::mem::offset_of!(sum::Log, total), 44);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(C, packed)]
pub struct TrimmedArray<T: Copy, Last: Copy, const N: usize> {
    /// All elements but the last.
    pub head: [T; N],
    /// The last element.
    pub last: Last,
}

// SAFETY: both fields may be all zeros.
unsafe impl<T: Pod, Last: Pod, const N: usize> Zeroable for TrimmedArray<T, Last, N> {}
// SAFETY: both fields are `Pod`, and a packed struct has no bytes but theirs.
unsafe impl<T: Pod, Last: Pod, const N: usize> Pod for TrimmedArray<T, Last, N> {}

impl<T: Pod, Last: Pod, const N: usize> Default for TrimmedArray<T, Last, N> {
    fn default() -> Self {
        Self::zeroed()
    }
}
