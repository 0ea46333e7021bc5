//! The hidden layer's arithmetic, on a run of neurons at a time.

use fearless_simd::{i16x32, i32x16, prelude::*};

use crate::Weights;

const LANES: usize = 32;
const VECTORS: usize = 4;

/// A number for each of 128 neurons. A layer is padded to whole blocks with neurons that do nothing.
///
/// Sums wrap, so they do not depend on the order of their terms.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub(crate) struct Block([[i16; LANES]; VECTORS]);

impl Block {
    pub(crate) const NEURONS: usize = LANES * VECTORS;
    pub(crate) const ZERO: Self = Self([[0; LANES]; VECTORS]);

    pub(crate) fn padded(numbers: &[i16]) -> Self {
        let mut block = Self::ZERO;
        block.0.as_flattened_mut()[..numbers.len()].copy_from_slice(numbers);
        block
    }

    #[inline(always)]
    fn vector<S: Simd>(&self, simd: S, at: usize) -> i16x32<S> {
        i16x32::load_array_ref(simd, &self.0[at])
    }

    #[inline(always)]
    pub(crate) fn add(&mut self, simd: impl Simd, other: &Self) {
        for at in 0..VECTORS {
            (self.vector(simd, at) + other.vector(simd, at)).store_array(&mut self.0[at]);
        }
    }

    /// Becomes `before + added - left - taken`.
    #[inline(always)]
    pub(crate) fn follow(&mut self, simd: impl Simd, before: &Self, [added, left, taken]: [&Self; 3]) {
        for (at, sums) in self.0.iter_mut().enumerate() {
            let moved = before.vector(simd, at) + added.vector(simd, at) - left.vector(simd, at);
            (moved - taken.vector(simd, at)).store_array(sums);
        }
    }

    /// Clips and squares each sum (SCReLU), and adds its product with a weight to some lane of `total`.
    #[inline(always)]
    pub(crate) fn activate<S: Simd>(&self, simd: S, weights: &Self, mut total: i32x16<S>) -> i32x16<S> {
        for at in 0..VECTORS {
            let clipped = self.vector(simd, at).max(0).min(Weights::HIDDEN_ONE);
            // The square would not fit 16 bits, but the product with an output weight does.
            total += (clipped * weights.vector(simd, at)).pairwise_dot_product(clipped);
        }
        total
    }
}
