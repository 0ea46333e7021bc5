//! Looking up a slider's attacks: by magic multiplication, or by PEXT in a build for a CPU where that is fast.
//! WebAssembly computes them, since the table would be most of a download.
#![expect(unsafe_code, reason = "a look-up is a handful of cycles, which a bounds check adds to")]

#[cfg(any(target_family = "wasm", test))]
use crate::tables::AXES;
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

    /// By obstruction difference: subtracting the nearest blocker below from those above sets the bits between.
    #[cfg(any(target_family = "wasm", test))]
    #[inline(always)]
    fn computed(self, square: Square, occupied: Bitboard) -> Bitboard {
        let below = (1 << square.index()) - 1;
        let along = |line: u64| {
            let (lower, upper) = (line & occupied.0 & below, line & occupied.0 & !below);
            line & (upper ^ upper.wrapping_sub(1 << (lower | 1).ilog2()))
        };
        let [first, second] = AXES[self as usize + square.index()];
        Bitboard(along(first) | along(second))
    }

    #[cfg(target_family = "wasm")]
    #[inline(always)]
    pub(crate) fn attacks(self, square: Square, occupied: Bitboard) -> Bitboard {
        self.computed(square, occupied)
    }

    #[cfg(not(any(fast_pext, target_family = "wasm")))]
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

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng, rngs::Xoshiro256PlusPlus};

    use super::*;

    #[test]
    fn computed_attacks_are_those_of_the_table() {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        for sparseness in (1..5).cycle().take(2000) {
            let occupied = Bitboard((0..sparseness).fold(u64::MAX, |bits, _| bits & rng.next_u64()));
            for square in Square::ALL {
                for slider in [Slider::Bishop, Slider::Rook] {
                    assert_eq!(slider.computed(square, occupied), slider.by_magic(square, occupied));
                }
            }
        }
    }
}
