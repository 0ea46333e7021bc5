//! Typed squares, pieces and bitboards, and the attack tables of chess.
//!
//! ```
//! use schlagwerk_bitboard::{Bitboard, Square, attacks};
//!
//! let blocker = Bitboard::from(Square::A3);
//! let seen = attacks::rook(Square::A1, blocker);
//! assert!(seen.contains(Square::A3) && !seen.contains(Square::A4));
//! ```
#![no_std]

pub mod attacks;
mod bitboard;
mod piece;
mod sliders;
mod square;
#[doc(hidden)]
pub mod tables;

pub use bitboard::{Bitboard, Squares};
pub use piece::{Color, Piece, Role};
pub use square::{File, ParseSquareError, Rank, Square};

/// Defines an enum whose values are the indices `0..N`, so that they index arrays without a bounds check.
macro_rules! indexed_enum {
    ($(#[$meta:meta])* $name:ident[$count:literal]: $($variant:ident)+) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[repr(u8)]
        pub enum $name {
            $(#[doc = concat!(stringify!($variant), ".")] $variant),+
        }

        impl $name {
            /// The number of values.
            pub const NUM: usize = $count;

            /// Every value, in the order of their indices.
            pub const ALL: [Self; $count] = [$(Self::$variant),+];

            /// The value with this index, if there is one.
            #[inline]
            pub const fn from_index(index: usize) -> Option<Self> {
                // Unlike a look-up in `ALL`, this compiles to no instruction at all.
                #[allow(non_upper_case_globals, reason = "named after the variants")]
                mod indices {
                    $(pub(super) const $variant: usize = super::$name::$variant as usize;)+
                }
                match index {
                    $(indices::$variant => Some(Self::$variant),)+
                    _ => None,
                }
            }

            /// The value's place in [`Self::ALL`].
            #[inline]
            pub const fn index(self) -> usize {
                self as usize
            }

            /// The value with this index, modulo the number of values.
            #[inline]
            pub const fn wrapping(index: usize) -> Self {
                Self::from_index(index % $count).expect("a remainder is in range")
            }
        }

        impl<T> core::ops::Index<$name> for [T; $count] {
            type Output = T;

            #[inline]
            fn index(&self, at: $name) -> &T {
                &self[at.index()]
            }
        }

        impl<T> core::ops::IndexMut<$name> for [T; $count] {
            #[inline]
            fn index_mut(&mut self, at: $name) -> &mut T {
                &mut self[at.index()]
            }
        }
    };
}
use indexed_enum;
