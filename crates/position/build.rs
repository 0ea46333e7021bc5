//! Draws the Zobrist keys from a seeded generator, so that every build has the same ones.

use std::{array, env, fs, path::Path};

use rand::{Rng, SeedableRng, rngs::Xoshiro256PlusPlus};

fn main() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(u64::from_be_bytes(*b"Stellung"));
    // Each key with its share in the pawn key: itself for the first two pieces, the pawns, and otherwise none.
    let mut draw = |piece| {
        let key = rng.next_u64();
        [key, if piece < 2 { key } else { 0 }]
    };
    let pieces: [[_; 64]; 12] = array::from_fn(|piece| array::from_fn(|_| draw(piece)));
    let rights: [u64; 64] = array::from_fn(|_| rng.next_u64());
    let material: [u64; 12] = array::from_fn(|_| rng.next_u64());
    let source = format!(
        "static PIECES: [[[u64; 2]; 64]; 12] = {pieces:?};
         static RIGHTS: [u64; 64] = {rights:?};
         static MATERIAL: [u64; 12] = {material:?};
         const BLACK_TO_MOVE: u64 = {};",
        rng.next_u64()
    );
    let folder = env::var_os("OUT_DIR").expect("cargo sets OUT_DIR");
    fs::write(Path::new(&folder).join("keys.rs"), source).expect("OUT_DIR is writable");
    println!("cargo::rerun-if-changed=build.rs");
}
