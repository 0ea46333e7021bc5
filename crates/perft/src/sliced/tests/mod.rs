//! Holds each step to a slow twin, which for the most part is the scalar move generator.

mod lanes;
mod parts;

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};
use schlagwerk_position::{Color, Position};

/// Within a few moves of these lie all kinds of castling, en passant, promotion, pin and check.
const STARTS: [&str; 12] = [
    "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -",
    "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq -",
    "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w",
    "6b1/pp1p1pp1/8/K1P1P2r/R1p1p2k/8/1P1P1PP1/1B6 w",
    "n1n5/PPPk4/8/8/8/8/4Kppp/5N1N b",
    "1q1qk1q1/q2q3q/8/8/8/8/Q2Q3Q/1Q1QK1Q1 w",
    "r3k2r/2P3P1/8/2b2N2/2n2B2/8/2p3p1/R3K2R w KQkq -",
    "rk5r/pp4P1/8/3Q4/3q4/8/PP4p1/RK5R w HAha -",
    "1r4kr/1P4pp/8/4r3/4R3/8/1p4PP/1R4KR w HBhb -",
    "1rk2r2/P1p5/8/3b4/3B4/8/p1P5/1RK2R2 w FBfb -",
    "3rkr2/4p3/8/1n4R1/1N4r1/8/4P3/3RKR2 w FDfd -",
    "rn2k1nr/8/B6B/8/8/b6b/8/RN2K1NR w KQkq -",
];

fn random() -> Xoshiro256PlusPlus {
    Xoshiro256PlusPlus::seed_from_u64(2027)
}

/// Runs of grandparents, with Black to move, that differ by White's last move, or also by the two before.
fn families(count: usize) -> Vec<Vec<Position>> {
    let mut random = random();
    let walk = |mut position: Position, plies, random: &mut Xoshiro256PlusPlus| {
        for _ in 0..plies {
            position =
                position.legal_moves().choose(random).map_or(position.clone(), |&mv| position.after(mv));
        }
        position
    };
    let family = |start: &&str| {
        let root = walk(start.parse().unwrap(), random.random_range(0..8), &mut random);
        let root = if root.turn() == Color::White { root } else { root.mirrored() };
        let plies = [1, 1, 3][random.random_range(0..3)];
        let members = (0..8).map(|_| walk(root.clone(), plies, &mut random));
        members.filter(|member| member.turn() == Color::Black).collect()
    };
    STARTS.iter().cycle().take(count).map(family).collect()
}
