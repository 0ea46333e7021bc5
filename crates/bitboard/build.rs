//! Writes the attack tables as statics, so that no program has a start-up step.

#[path = "build/geometry.rs"]
mod geometry;
#[path = "build/magics.rs"]
mod magics;

use std::{array, env, fs, path::Path};

use geometry::{BISHOP, ROOK, Step, blocker_mask, slide, slot, subsets};

const KNIGHT: [Step; 8] = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];
const PAWNS: [[Step; 2]; 2] = [[(-1, 1), (1, 1)], [(-1, -1), (1, -1)]];
const FULL_BOARD: u64 = !0;

fn per_square(steps: &[Step], occupied: u64) -> [u64; 64] {
    array::from_fn(|square| slide(square, steps, occupied))
}

/// Applies `join` to each pair of squares on a common line and to the two steps along that line.
fn per_aligned_pair(join: impl Fn(usize, usize, &[Step]) -> u64) -> [[u64; 64]; 64] {
    let axes = [(1, 0), (0, 1), (1, 1), (1, -1)].map(|(files, ranks)| [(files, ranks), (-files, -ranks)]);
    array::from_fn(|a| {
        array::from_fn(|b| {
            axes.iter().find(|axis| slide(a, *axis, 0) >> b & 1 == 1).map_or(0, |axis| join(a, b, axis))
        })
    })
}

/// Appends a slider's attack sets to `table`, and returns the source of its 64 `Magic` entries.
/// Fails the build if two sets of blockers with different attacks share a slot.
fn slider(steps: &[Step], magics: &[u64; 64], table: &mut Vec<u64>) -> String {
    let mut entries = String::new();
    for (square, &magic) in magics.iter().enumerate() {
        let (mask, offset) = (blocker_mask(square, steps), table.len());
        table.resize(offset + (1 << mask.count_ones()), 0);
        for blockers in subsets(mask) {
            let attacks = slide(square, steps, blockers);
            let stored = &mut table[offset + slot(blockers, mask, magic)];
            assert!(*stored == 0 || *stored == attacks, "the magic of square {square} collides");
            *stored = attacks;
        }
        let shift = mask.count_zeros();
        entries += &format!("Magic {{ mask: {mask}, magic: {magic}, offset: {offset}, shift: {shift} }},");
    }
    format!("[{entries}]")
}

fn main() {
    let mut sliding = Vec::new();
    let bishop_magics = slider(&BISHOP, &magics::BISHOP, &mut sliding);
    let rook_magics = slider(&ROOK, &magics::ROOK, &mut sliding);
    sliding.resize(sliding.len().next_power_of_two(), 0);
    let slots = sliding.len();

    let knight = per_square(&KNIGHT, FULL_BOARD);
    let king = per_square(&[BISHOP, ROOK].concat(), FULL_BOARD);
    let pawn = PAWNS.map(|steps| per_square(&steps, FULL_BOARD));
    let (bishop_rays, rook_rays) = (per_square(&BISHOP, 0), per_square(&ROOK, 0));
    let between = per_aligned_pair(|a, b, axis| slide(a, axis, 1 << b) & slide(b, axis, 1 << a));
    let line = per_aligned_pair(|a, _, axis| slide(a, axis, 0) | 1 << a);

    let source = format!(
        "static BISHOP_MAGICS: [Magic; 64] = {bishop_magics};
         static ROOK_MAGICS: [Magic; 64] = {rook_magics};
         static SLIDING: [u64; {slots}] = {sliding:?};
         static KNIGHT: [u64; 64] = {knight:?};
         static KING: [u64; 64] = {king:?};
         static PAWN: [[u64; 64]; 2] = {pawn:?};
         static BISHOP_RAYS: [u64; 64] = {bishop_rays:?};
         static ROOK_RAYS: [u64; 64] = {rook_rays:?};
         static BETWEEN: [[u64; 64]; 64] = {between:?};
         static LINE: [[u64; 64]; 64] = {line:?};"
    );
    let folder = env::var_os("OUT_DIR").expect("cargo sets OUT_DIR");
    fs::write(Path::new(&folder).join("tables.rs"), source).expect("OUT_DIR is writable");
    println!("cargo::rerun-if-changed=build");
}
