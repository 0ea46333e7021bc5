//! Writes the attack tables as statics, so that no program has a start-up step.

#[path = "build/geometry.rs"]
mod geometry;
#[path = "build/magics.rs"]
mod magics;

use std::{array, env, fs, path::Path};

use geometry::{BISHOP, ROOK, Step, blocker_mask, slide, slot, subsets};

const KNIGHT: [Step; 8] = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];
const PAWNS: [[Step; 2]; 2] = [[(-1, 1), (1, 1)], [(-1, -1), (1, -1)]];
/// The two steps along each of a bishop's lines, and then a rook's.
const AXES: [[Step; 2]; 4] = [[(1, 1), (-1, -1)], [(1, -1), (-1, 1)], [(1, 0), (-1, 0)], [(0, 1), (0, -1)]];
const FULL_BOARD: u64 = !0;

fn per_square(steps: &[Step], occupied: u64) -> [u64; 64] {
    array::from_fn(|square| slide(square, steps, occupied))
}

/// Applies `join` to each pair of squares on a common line and to the two steps along that line.
fn per_aligned_pair(join: impl Fn(usize, usize, &[Step]) -> u64) -> [[u64; 64]; 64] {
    array::from_fn(|a| {
        array::from_fn(|b| {
            AXES.iter().find(|axis| slide(a, *axis, 0) >> b & 1 == 1).map_or(0, |axis| join(a, b, axis))
        })
    })
}

/// The attacks of bishops and then rooks, for each square and each set of blockers, in two orders.
#[derive(Default)]
struct Sliding {
    masks: Vec<u64>,
    offsets: Vec<usize>,
    by_magic: Vec<u64>,
    by_pext: Vec<u64>,
}

impl Sliding {
    /// Fails the build if two sets of blockers with different attacks share a slot.
    fn add(&mut self, steps: &[Step], magics: &[u64; 64]) {
        for (square, &magic) in magics.iter().enumerate() {
            let (mask, offset) = (blocker_mask(square, steps), self.by_pext.len());
            self.masks.push(mask);
            self.offsets.push(offset);
            // Subsets come largest first, and extracting their bits keeps that order.
            self.by_pext.extend(subsets(mask).map(|blockers| slide(square, steps, blockers)));
            self.by_pext[offset..].reverse();
            self.by_magic.resize(self.by_pext.len(), 0);
            for blockers in subsets(mask) {
                let (stored, attacks) = (
                    &mut self.by_magic[offset + slot(blockers, mask, magic)],
                    slide(square, steps, blockers),
                );
                assert!(*stored == 0 || *stored == attacks, "the magic of square {square} collides");
                *stored = attacks;
            }
        }
    }
}

/// Whether the target has a PEXT that is known to be fast. AMD's was microcoded until Zen 3, which brought
/// VAES, and a build for a generic level, which has no ADX, may be run on those.
fn has_fast_pext() -> bool {
    let features = env::var("CARGO_CFG_TARGET_FEATURE").unwrap_or_default();
    let has = |feature| features.split(',').any(|other| other == feature);
    let is_x86_64 = env::var("CARGO_CFG_TARGET_ARCH").as_deref() == Ok("x86_64");
    is_x86_64 && has("bmi2") && has("adx") && (has("vaes") || !has("sse4a"))
}

fn main() {
    let mut sliding = Sliding::default();
    sliding.add(&BISHOP, &magics::BISHOP);
    sliding.add(&ROOK, &magics::ROOK);
    let Sliding { masks, offsets, by_magic, by_pext } = sliding;
    let (magics, slots) = ([magics::BISHOP, magics::ROOK].concat(), by_pext.len());
    let shifts: Vec<u32> = masks.iter().map(|mask| mask.count_zeros()).collect();

    let knight = per_square(&KNIGHT, FULL_BOARD);
    let king = per_square(&[BISHOP, ROOK].concat(), FULL_BOARD);
    let pawn = PAWNS.map(|steps| per_square(&steps, FULL_BOARD));
    let [bishop, rook, queen] =
        [&BISHOP[..], &ROOK, &[BISHOP, ROOK].concat()].map(|steps| per_square(steps, 0));
    let unblocked = [pawn, [knight; 2], [bishop; 2], [rook; 2], [queen; 2], [king; 2]].concat();
    let between = per_aligned_pair(|a, b, axis| slide(a, axis, 1 << b) & slide(b, axis, 1 << a));
    let line = per_aligned_pair(|a, _, axis| slide(a, axis, 0) | 1 << a);
    let axes: [[u64; 2]; 128] =
        array::from_fn(|row| array::from_fn(|axis| slide(row % 64, &AXES[row / 64 * 2 + axis], 0)));

    let source = format!(
        "pub const SLOTS: usize = {slots};
         pub static SLIDERS: Sliders = Sliders {{ masks: {masks:?}, offsets: {offsets:?}, magics: {magics:?}, shifts: {shifts:?} }};
         pub static BY_MAGIC: [u64; SLOTS] = {by_magic:?};
         pub static BY_PEXT: [u64; SLOTS] = {by_pext:?};
         pub static UNBLOCKED: [[u64; 64]; 12] = {unblocked:?};
         pub static AXES: [[u64; 2]; 128] = {axes:?};
         pub static BETWEEN: [[u64; 64]; 64] = {between:?};
         pub static LINE: [[u64; 64]; 64] = {line:?};"
    );
    let folder = env::var_os("OUT_DIR").expect("cargo sets OUT_DIR");
    fs::write(Path::new(&folder).join("tables.rs"), source).expect("OUT_DIR is writable");
    println!("cargo::rerun-if-changed=build");
    println!("cargo::rustc-check-cfg=cfg(fast_pext)");
    if has_fast_pext() {
        println!("cargo::rustc-cfg=fast_pext");
    }
}
