//! Finds the multipliers in `build/magics.rs`, and prints that file.
//!
//! `cargo run --release -p schlagwerk-bitboard --example find_magics`

#[path = "../build/geometry.rs"]
mod geometry;

use geometry::{BISHOP, ROOK, Step, blocker_mask, slide, slot, subsets};
use rand::{Rng, SeedableRng, rngs::Xoshiro256PlusPlus};

fn find(square: usize, steps: &[Step], rng: &mut impl Rng) -> u64 {
    let mask = blocker_mask(square, steps);
    let cases: Vec<_> = subsets(mask).map(|blockers| (blockers, slide(square, steps, blockers))).collect();
    loop {
        // Multipliers with few bits set succeed far more often.
        let magic = rng.next_u64() & rng.next_u64() & rng.next_u64();
        let mut table = vec![None; cases.len()];
        let fits =
            |&(blockers, attacks)| *table[slot(blockers, mask, magic)].get_or_insert(attacks) == attacks;
        if cases.iter().all(fits) {
            return magic;
        }
    }
}

fn main() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(u64::from_be_bytes(*b"Schlagwk"));
    println!("//! Written by the `find_magics` example.");
    for (name, steps) in [("BISHOP", BISHOP), ("ROOK", ROOK)] {
        println!("\n#[rustfmt::skip]\npub(crate) const {name}: [u64; 64] = [");
        for first in (0..64).step_by(4) {
            let row = (first..first + 4).map(|square| format!("{:#018x},", find(square, &steps, &mut rng)));
            println!("    {}", row.collect::<Vec<_>>().join(" "));
        }
        println!("];");
    }
}
