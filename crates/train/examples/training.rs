//! Makes training data by self-play, and tunes the evaluation's weights on it. See `docs/engine.md`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Parser;
use schlagwerk_eval::TERMS;
use schlagwerk_search::ChanceModel;
use schlagwerk_train::{
    chances::Results,
    self_play,
    tuner::{self, Weights},
    weights_file,
};

/// Makes training data by self-play, and tunes the evaluation's weights on it
#[derive(Parser)]
enum Command {
    /// Add quiet positions from self-play to a file, until it has enough
    Play {
        file: PathBuf,
        #[arg(long)]
        samples: u64,
        /// The nodes searched for each move
        #[arg(long, default_value_t = 3000)]
        nodes: u64,
        #[arg(long, default_value_t = 1)]
        seed: u64,
    },
    /// Tune, starting from the weights compiled in, and write the weights file
    Tune {
        #[arg(required = true)]
        files: Vec<PathBuf>,
        #[arg(long, default_value = "crates/eval/src/weights.rs")]
        output: PathBuf,
        #[arg(long, default_value_t = 60)]
        epochs: usize,
        /// The share of the game's result in the label; the rest is the search's score
        #[arg(long, default_value_t = 0.5)]
        result_share: f32,
    },
    /// Fit the model behind UCI_ShowWDL, and print it as `ChanceModel::FITTED` has it
    Chances {
        #[arg(required = true)]
        files: Vec<PathBuf>,
    },
}

fn fit_chances(files: &[PathBuf]) -> Result<()> {
    let [training, held_out] = Results::load(files)?;
    let model = training.fit();
    println!("{model:?}\nfrom {} positions", training.samples());
    let [new, old] = [model, ChanceModel::FITTED].map(|model| held_out.log_loss(&model));
    println!("log loss on the held-out set: {new:.4}, against {old:.4} for the model compiled in");
    println!("lead  won and lost     by the model");
    for (score, seen, modelled) in held_out.calibration(&model) {
        println!("{score:4}  {seen:.3?}  {modelled:.3?}");
    }
    Ok(())
}

fn main() -> Result<()> {
    match Command::parse() {
        Command::Play { file, samples, nodes, seed } => self_play::generate(&file, samples, nodes, seed),
        Command::Chances { files } => fit_chances(&files),
        Command::Tune { files, output, epochs, result_share } => {
            weights_file::check(&output)?;
            let (training, held_out) = tuner::load(&files, result_share)?;
            let current = TERMS.iter().flat_map(|term| term.weights);
            let mut weights: Weights =
                current.map(|&(middlegame, endgame)| [middlegame.into(), endgame.into()]).collect();
            let errors = |weights: &Weights| {
                [&training, &held_out].map(|examples| tuner::mean_squared_error(examples, weights))
            };
            println!(
                "{} positions; error on training and held-out sets: {:.6?}",
                training.len(),
                errors(&weights)
            );
            tuner::descend(&training, &mut weights, epochs);
            println!("after tuning: {:.6?}", errors(&weights));
            weights_file::write(&output, &weights)
        }
    }
}
