//! Looking up a slider's attacks: by magic multiplication, or by PEXT in a build for a CPU where that is fast.
#![expect(unsafe_code, reason = "a look-up is a handful of cycles, which a bounds check adds to")]

use crate::{
    Bitboard, Square,
    tables::{BY_MAGIC, SLIDERS},
};

/// Where a slider's rows of [`SLIDERS`] begin.
#[derive(Clone, Copy)]
pub(crate) enum Slider {
    Bishop = 0,
    Rook = 64,
}

impl Slider {
    #[inline(always)]
    pub(crate) const fn by_magic(self, square: Square, occupied: Bitboard) -> Bitboard {
        let row = self as usize + square.index();
        let slot = (occupied.0 & SLIDERS.masks[row]).wrapping_mul(SLIDERS.magics[row]) >> SLIDERS.shifts[row];
        // SAFETY: the shift leaves one bit for each square of the mask, and the row has that many slots.
        Bitboard(unsafe { *BY_MAGIC.as_ptr().add(SLIDERS.offsets[row] as usize).add(slot as usize) })
    }

    #[cfg(not(fast_pext))]
    #[inline(always)]
    pub(crate) fn attacks(self, square: Square, occupied: Bitboard) -> Bitboard {
        self.by_magic(square, occupied)
    }

    #[cfg(fast_pext)]
    #[inline(always)]
    pub(crate) fn attacks(self, square: Square, occupied: Bitboard) -> Bitboard {
        let row = self as usize + square.index();
        // SAFETY: the target has BMI2. PEXT gives one bit for each square of the mask, and the row has that
        // many slots.
        Bitboard(unsafe {
            let slot = core::arch::x86_64::_pext_u64(occupied.0, SLIDERS.masks[row]);
            *crate::tables::BY_PEXT.as_ptr().add(SLIDERS.offsets[row] as usize).add(slot as usize)
        })
    }
}
