//! Writes the attack tables as statics, so that no program has a start-up step.

#[path = "build/geometry.rs"]
mod geometry;
#[path = "build/magics.rs"]
mod magics;

use std::{array, collections::HashMap, env, fs, path::Path};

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

/// The sliders' tables. Few attack sets are distinct, so a slot holds only a set's number, which makes the
/// tables small enough to stay in the second-level cache. Set 0 marks a slot as unused.
struct Sliding {
    slots: Vec<u16>,
    sets: Vec<u64>,
}

impl Sliding {
    /// Adds a slider, and returns the source of its `Magic` entries, one a square.
    /// Fails the build if two sets of blockers with different attacks share a slot.
    fn add(&mut self, steps: &[Step], magics: &[u64; 64]) -> String {
        let mut entries = String::new();
        for (square, &magic) in magics.iter().enumerate() {
            let (mask, offset) = (blocker_mask(square, steps), self.slots.len());
            self.slots.resize(offset + (1 << mask.count_ones()), 0);
            let mut numbers = HashMap::new();
            for blockers in subsets(mask) {
                let number = *numbers.entry(slide(square, steps, blockers)).or_insert_with_key(|&attacks| {
                    self.sets.push(attacks);
                    (self.sets.len() - 1) as u16
                });
                let stored = &mut self.slots[offset + slot(blockers, mask, magic)];
                assert!(*stored == 0 || *stored == number, "the magic of square {square} collides");
                *stored = number;
            }
            let shift = mask.count_zeros();
            entries +=
                &format!("Magic {{ mask: {mask}, magic: {magic}, offset: {offset}, shift: {shift} }},");
        }
        format!("[{entries}]")
    }
}

fn main() {
    let mut sliding = Sliding { slots: Vec::new(), sets: vec![0] };
    let bishop_magics = sliding.add(&BISHOP, &magics::BISHOP);
    let rook_magics = sliding.add(&ROOK, &magics::ROOK);
    let Sliding { mut slots, mut sets } = sliding;
    let (slot_count, set_count) = (slots.len().next_power_of_two(), sets.len().next_power_of_two());
    slots.resize(slot_count, 0);
    sets.resize(set_count, 0);

    let knight = per_square(&KNIGHT, FULL_BOARD);
    let king = per_square(&[BISHOP, ROOK].concat(), FULL_BOARD);
    let pawn = PAWNS.map(|steps| per_square(&steps, FULL_BOARD));
    let [bishop, rook, queen] =
        [&BISHOP[..], &ROOK, &[BISHOP, ROOK].concat()].map(|steps| per_square(steps, 0));
    let unblocked = [pawn, [knight; 2], [bishop; 2], [rook; 2], [queen; 2], [king; 2]].concat();
    let between = per_aligned_pair(|a, b, axis| slide(a, axis, 1 << b) & slide(b, axis, 1 << a));
    let line = per_aligned_pair(|a, _, axis| slide(a, axis, 0) | 1 << a);

    let source = format!(
        "static BISHOP_MAGICS: [Magic; 64] = {bishop_magics};
         static ROOK_MAGICS: [Magic; 64] = {rook_magics};
         static SLOTS: [u16; {slot_count}] = {slots:?};
         static SETS: [u64; {set_count}] = {sets:?};
         static UNBLOCKED: [[u64; 64]; 12] = {unblocked:?};
         static BETWEEN: [[u64; 64]; 64] = {between:?};
         static LINE: [[u64; 64]; 64] = {line:?};"
    );
    let folder = env::var_os("OUT_DIR").expect("cargo sets OUT_DIR");
    fs::write(Path::new(&folder).join("tables.rs"), source).expect("OUT_DIR is writable");
    println!("cargo::rerun-if-changed=build");
}
