//! Defining plain-data structs in crates that forbid `unsafe`.

use core::fmt;
use core::marker::PhantomData;

use bytemuck::Pod;

/// Defines a struct with its gaps and implements `Pod`, `Copy`, `Default`, `Debug` and `PartialEq` for it.
///
/// `$read` is for `__debug_and_eq!`. The checks come first so that a mistake in `types` is reported by its cause and
/// only once.
#[doc(hidden)]
#[macro_export]
macro_rules! __struct {
    (
        $(#[$attribute:meta])*
        pub struct $name:ident {
            $([$first_gap:ident; $first_gap_size:literal],)?
            $($(#[doc = $doc:literal])* $field:ident: $ty:ty = $offset:literal, $([$gap:ident; $gap_size:literal],)?)*
        }
        size: $size:literal, $(packed: $packed:literal,)? read: $read:tt, default: $default:expr,
        $(check: $check:expr,)*
    ) => {
        $(#[$attribute])*
        #[repr(C $(, packed($packed))?)]
        pub struct $name {
            $(#[doc(hidden)] pub $first_gap: [u8; $first_gap_size],)?
            $($(#[doc = $doc])* pub $field: $ty, $(#[doc(hidden)] pub $gap: [u8; $gap_size],)?)*
        }

        const _: () = {
            // SAFETY: see `Pod`.
            unsafe impl $crate::bytemuck::Zeroable for $name {}
            // SAFETY: the struct is `repr(C)`, `pod_size` takes only `Pod` fields, and `check_struct` fails the build
            // unless their sizes and those of the gaps add up to the struct's.
            unsafe impl $crate::bytemuck::Pod for $name {}

            impl ::core::marker::Copy for $name {}

            impl ::core::clone::Clone for $name {
                #[inline]
                fn clone(&self) -> Self {
                    *self
                }
            }

            impl ::core::default::Default for $name {
                #[inline]
                fn default() -> Self {
                    $default
                }
            }

            $crate::__debug_and_eq!($name, $read, $($field: $ty,)*);

            const NAMES: &str = ::core::stringify!($name $($field)*);
            $($check;)*
            $crate::__private::check_struct(
                NAMES,
                &[$((::core::mem::offset_of!($name, $field), $offset, $crate::__private::pod_size::<$ty>())),*],
                &[$($first_gap_size,)? $($($gap_size,)?)*],
                (::core::mem::size_of::<$name>(), $size),
            );
        };
    };
}

/// Implements `Debug` and `PartialEq` within `__struct!`, whose `NAMES` it uses.
///
/// `direct` costs rustc the least, and needs fields that have both traits and can be borrowed. The others take any
/// `Pod`: `&` borrows it, and `copy` is for a packed struct.
#[doc(hidden)]
#[macro_export]
macro_rules! __debug_and_eq {
    ($name:ident, direct, $($field:ident: $ty:ty,)*) => {
        $crate::__debug_and_eq!($name, self, __other, [$(&self.$field),*], $(self.$field == __other.$field &&)* true);
    };
    ($name:ident, $read:tt, $($field:ident: $ty:ty,)*) => {
        use ::core::convert::identity as copy;
        use $crate::__private::{Field as __Field, FieldFallback as _};

        $crate::__debug_and_eq!(
            $name, self, __other,
            [$(<__Field<$ty>>::show(& $read(self.$field))),*],
            $(<__Field<$ty>>::equal(& $read(self.$field), & $read(__other.$field)) &&)* true
        );
    };
    ($name:ident, $self:ident, $other:ident, $values:expr, $is_equal:expr) => {
        impl ::core::fmt::Debug for $name {
            #[inline]
            fn fmt(&$self, __formatter: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                $crate::__private::debug_struct(__formatter, NAMES, &$values)
            }
        }

        impl ::core::cmp::PartialEq for $name {
            #[inline]
            fn eq(&$self, $other: &Self) -> bool {
                $is_equal
            }
        }
    };
}

/// The size of a type that must be `Pod`.
#[must_use]
pub const fn pod_size<T: Pod>() -> usize {
    size_of::<T>()
}

/// The first bytes of `value`, as another type.
///
/// # Panics
///
/// If that type is longer.
pub const fn truncate<Long: Pod, Short: Pod>(value: &Long) -> Short {
    assert!(size_of::<Short>() <= size_of::<Long>());
    // SAFETY: the bytes lie within `value`, all of them are initialised, and any bytes are a valid `Short`.
    unsafe { core::ptr::from_ref(value).cast::<Short>().read_unaligned() }
}

/// Shows and compares a field. A user's type need only be `Pod`: where it lacks a trait, the inherent function does
/// not apply and the same path leads to [`FieldFallback`].
pub struct Field<T>(PhantomData<T>);

impl<T: fmt::Debug> Field<T> {
    pub fn show(value: &T) -> &dyn fmt::Debug {
        value
    }
}

impl<T: PartialEq> Field<T> {
    pub fn equal(left: &T, right: &T) -> bool {
        left == right
    }
}

pub trait FieldFallback<T: Pod> {
    fn show(_: &T) -> &dyn fmt::Debug {
        &(..)
    }

    fn equal(left: &T, right: &T) -> bool {
        bytemuck::bytes_of(left) == bytemuck::bytes_of(right)
    }
}

impl<T: Pod> FieldFallback<T> for Field<T> {}

/// `names` has that of the struct and then those of the fields, with white space between.
///
/// # Errors
///
/// Those of the formatter.
pub fn debug_struct(f: &mut fmt::Formatter<'_>, names: &str, values: &[&dyn fmt::Debug]) -> fmt::Result {
    let mut names = names.split_whitespace().map(|name| name.trim_start_matches("r#"));
    let mut builder = f.debug_struct(names.next().unwrap_or_default());
    for (name, value) in names.zip(values) {
        builder.field(name, value);
    }
    builder.finish()
}

/// `T`, spelled so that a packed struct may hold it even if it is `repr(align)`, as glam's types are on some targets.
pub type Packable<T> = <T as Identity>::Same;

pub trait Identity {
    type Same;
}

impl<T> Identity for T {
    type Same = T;
}
