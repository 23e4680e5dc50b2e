//! Sets of flags.

/// Declares a set of flags, without the cost that a derive or a trait has in an unoptimised build.
macro_rules! flags {
    ($(#[$meta:meta])* $name:ident: $bits:ty { $($(#[$flag_meta:meta])* $flag:ident = $bit:expr,)* }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        pub(crate) struct $name(pub(crate) $bits);

        impl $name {
            $($(#[$flag_meta])* pub(crate) const $flag: Self = Self(1 << $bit);)*
        }

        #[allow(dead_code, reason = "not every set needs every operation")]
        impl $name {
            pub(crate) const NONE: Self = Self(0);

            /// Whether any flag of `other` is set.
            #[inline(always)]
            pub(crate) const fn has(self, other: Self) -> bool {
                self.0 & other.0 != 0
            }
            #[inline(always)]
            pub(crate) const fn with(self, other: Self) -> Self {
                Self(self.0 | other.0)
            }
            #[inline(always)]
            pub(crate) const fn without(self, other: Self) -> Self {
                Self(self.0 & !other.0)
            }
            #[inline(always)]
            pub(crate) const fn only(self, other: Self) -> Self {
                Self(self.0 & other.0)
            }
            #[inline(always)]
            pub(crate) fn insert(&mut self, other: Self) {
                self.0 |= other.0;
            }
        }
    };
}
pub(crate) use flags;
