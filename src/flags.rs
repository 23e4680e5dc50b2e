//! Sets of Vulkan flag bits.

/// Defines a set of bits. `Debug` prefers earlier constants, so those of several bits come first.
macro_rules! flags {
    ($(#[$attribute:meta])* $name:ident { $($(#[$doc:meta])* $flag:ident = $bits:literal,)* }) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
        pub struct $name(u32);

        impl $name {
            /// The empty set.
            pub const NONE: Self = Self(0);
            $($(#[$doc])* pub const $flag: Self = Self($bits);)*

            /// The set with these Vulkan bits.
            #[must_use]
            pub const fn from_raw(bits: u32) -> Self {
                Self(bits)
            }

            /// The Vulkan bits.
            #[must_use]
            pub const fn as_raw(self) -> u32 {
                self.0
            }

            /// Whether no bit is set.
            #[must_use]
            pub const fn is_empty(self) -> bool {
                self.0 == 0
            }

            /// Whether all of `other` is in the set.
            #[must_use]
            pub fn contains(self, other: impl Into<Self>) -> bool {
                self | other.into() == self
            }

            /// What `|` gives, in a constant.
            #[must_use]
            pub const fn union(self, other: Self) -> Self {
                Self(self.0 | other.0)
            }
        }

        impl core::ops::BitOr for $name {
            type Output = Self;

            fn bitor(self, other: Self) -> Self {
                self.union(other)
            }
        }

        impl core::ops::BitOrAssign for $name {
            fn bitor_assign(&mut self, other: Self) {
                *self = self.union(other);
            }
        }

        impl core::ops::BitAnd for $name {
            type Output = Self;

            fn bitand(self, other: Self) -> Self {
                Self(self.0 & other.0)
            }
        }

        impl core::fmt::Debug for $name {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                crate::flags::write_bits(f, self.0, &[$((stringify!($flag), $bits)),*])
            }
        }
    };
}

pub(crate) use flags;

pub(crate) fn write_bits(f: &mut core::fmt::Formatter<'_>, mut bits: u32, names: &[(&str, u32)]) -> core::fmt::Result {
    if bits == 0 {
        return f.write_str("NONE");
    }
    let mut separator = "";
    for &(name, flag) in names {
        if bits & flag == flag {
            write!(f, "{separator}{name}")?;
            (bits, separator) = (bits & !flag, " | ");
        }
    }
    if bits == 0 { Ok(()) } else { write!(f, "{separator}{bits:#x}") }
}
