//! Training learns, on any number of cores alike, and a duel tells the stronger player.

use schlagwerk_network::{Evaluation, Network};
use schlagwerk_train::{
    data::{Data, Labels},
    duel::duel,
    player::Player,
    self_play::generate,
    trainer::{Schedule, Start, mean_squared_error, train},
};

#[test]
fn a_trained_network_predicts_games_that_it_has_not_seen() {
    let file = tempfile::NamedTempFile::new().unwrap();
    generate(file.path(), 100_000, &Player::new(Evaluation::Network, 1), 1).unwrap();
    let (data, labels) = (Data::open(&[file.path().into()]).unwrap(), Labels::default());
    let trained = |start: &Start, examples, threads| {
        let schedule = Schedule { examples, rate: 0.02, decay: 0.02, labels, seed: 1 };
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| train(&data, start, schedule, |_, _| {})).unwrap()
    };
    let [untrained, weights] = [0, 1_500_000].map(|examples| trained(&Start::Width(64), examples, 2));
    let [before, after] = [&untrained, &weights]
        .map(|weights| mean_squared_error(&Network::new(weights).unwrap(), &data.held_out, labels).unwrap());
    assert!(after < before / 3.0, "{before} to {after}");

    let start = Start::Weights(weights.clone());
    assert!(trained(&start, 0, 1) == weights);
    assert!(trained(&start, 50_000, 1) == trained(&start, 50_000, 3));
}

#[test]
fn a_duel_is_level_between_equals_and_won_by_the_deeper_search() {
    let [shallow, deep] = [50, 1000].map(|nodes| Player::new(Evaluation::Network, nodes));
    assert_eq!(duel(&shallow, &shallow, 5, 1).unwrap().score, 0.5);
    assert!(duel(&deep, &shallow, 10, 1).unwrap().score > 0.7);
}
