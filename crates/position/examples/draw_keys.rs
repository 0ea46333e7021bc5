//! Draws the Zobrist keys in `src/keys/drawn.rs` from a seed, and prints that file.
//!
//! `cargo run -p schlagwerk-position --example draw_keys`

use rand::{Rng, SeedableRng, rngs::Xoshiro256PlusPlus};

fn main() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(u64::from_be_bytes(*b"Stellung"));
    println!("//! Written by the `draw_keys` example.");
    for (name, count) in [("PIECES", 12 * 64), ("RIGHTS", 64), ("MATERIAL", 12), ("TURN", 1)] {
        println!("\n#[rustfmt::skip]\npub(super) static {name}: [u64; {count}] = [");
        let keys: Vec<String> = (0..count).map(|_| format!("{:#018x},", rng.next_u64())).collect();
        keys.chunks(5).for_each(|row| println!("    {}", row.join(" ")));
        println!("];");
    }
}
