//! How pieces move, one step at a time: slow, plain, and the source of every table.

/// A step in files and ranks.
pub(crate) type Step = (i32, i32);

pub(crate) const BISHOP: [Step; 4] = [(1, 1), (1, -1), (-1, 1), (-1, -1)];
pub(crate) const ROOK: [Step; 4] = [(1, 0), (-1, 0), (0, 1), (0, -1)];

/// The squares met by repeating `step` from `square` to the edge, each as a bit.
fn ray(square: usize, (files, ranks): Step) -> impl Iterator<Item = u64> {
    let (file, rank) = (square as i32 % 8, square as i32 / 8);
    (1..8)
        .map(move |distance| (file + files * distance, rank + ranks * distance))
        .take_while(|(file, rank)| (0..8).contains(file) && (0..8).contains(rank))
        .map(|(file, rank)| 1 << (rank * 8 + file))
}

/// The squares reached by repeating each step up to and including the first occupied square.
pub(crate) fn slide(square: usize, steps: &[Step], occupied: u64) -> u64 {
    let mut reached = 0;
    for &step in steps {
        for bit in ray(square, step) {
            reached |= bit;
            if occupied & bit != 0 {
                break;
            }
        }
    }
    reached
}

/// The squares whose occupancy changes a slider's attacks: each ray without its last square.
pub(crate) fn blocker_mask(square: usize, steps: &[Step]) -> u64 {
    steps.iter().flat_map(|&step| ray(square, step).zip(ray(square, step).skip(1))).map(|(bit, _)| bit).sum()
}

/// Every subset of `mask`.
pub(crate) fn subsets(mask: u64) -> impl Iterator<Item = u64> {
    std::iter::successors(Some(mask), move |&subset| (subset != 0).then(|| (subset - 1) & mask))
}

/// The table slot of `blockers`, among the `2^n` slots of a mask with `n` squares.
pub(crate) fn slot(blockers: u64, mask: u64, magic: u64) -> usize {
    (blockers.wrapping_mul(magic) >> mask.count_zeros()) as usize
}
