//! Numbers that users store or compare, which must not change unnoticed.

use schlagwerk::{
    Position,
    search::{BENCH_DEPTH, Searcher, bench},
};

use crate::support::position;

#[test]
fn zobrist_keys_are_those_of_the_first_release() {
    assert_eq!(Position::default().key(), 0xd955_1a22_464c_8e1e);
    let kiwipete = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R b KQkq -";
    assert_eq!(position(kiwipete).key(), 0x18bd_6bd7_9785_385b);
    assert_eq!(position("4k3/8/8/3pP3/8/8/8/4K3 w - d6").key(), 0xe381_099c_4b3f_0b4a);
}

/// A change to the search or the evaluation changes this number, and comes with a match that justifies it.
#[test]
fn the_bench_searches_the_same_nodes() {
    assert_eq!(bench(&mut Searcher::new().unwrap(), BENCH_DEPTH).nodes, 2_363_519);
}
