//! Self-play, training and quick matches. See `docs/training.md`.

use std::{
    fs::{self, File},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use clap::{Args, Parser, value_parser};
use schlagwerk_eval::TERMS;
use schlagwerk_network::{BuiltInEvaluator, Evaluation, Network, Weights};
use schlagwerk_search::ChanceModel;
use schlagwerk_train::{
    chances::Results,
    data::{Data, Labels},
    duel::duel,
    player::Player,
    self_play,
    trainer::{self, Schedule, Start},
    tuner, weights_file,
};

/// Makes training data by self-play, and fits the evaluations to it
#[derive(Parser)]
enum Command {
    /// Add games of self-play to a file in viriformat, until it has enough positions
    Play {
        file: PathBuf,
        #[arg(long)]
        positions: u64,
        /// `network`, `pieces`, or a network's file
        #[arg(long, default_value = "network", value_parser = evaluator)]
        by: BuiltInEvaluator,
        #[command(flatten)]
        games: Games,
    },
    /// Train a network
    Network(Training),
    /// Play two evaluations against each other: `network`, `pieces`, or a network's file
    Duel {
        #[arg(value_parser = evaluator)]
        first: BuiltInEvaluator,
        #[arg(value_parser = evaluator)]
        second: BuiltInEvaluator,
        /// The openings, each of which is played with both colours
        #[arg(long, default_value_t = 500, value_parser = value_parser!(u32).range(1..))]
        openings: u32,
        /// NAME=VALUE, a parameter of the first player's search
        #[cfg(feature = "tuning")]
        #[arg(long)]
        set: Vec<String>,
        #[command(flatten)]
        games: Games,
    },
    /// Tune the per-piece evaluation, starting from the weights compiled in, and write the weights file
    Tune {
        #[command(flatten)]
        source: Source,
        #[arg(long, default_value = "crates/eval/src/weights.rs")]
        output: PathBuf,
        #[arg(long, default_value_t = 60)]
        epochs: usize,
    },
    /// Fit the model behind UCI_ShowWDL, and print it as `ChanceModel::FITTED` has it
    Chances {
        #[arg(required = true)]
        files: Vec<PathBuf>,
    },
}

#[derive(Args)]
struct Games {
    /// The nodes after which a move's search starts no further iteration
    #[arg(long, default_value_t = 3000, value_parser = value_parser!(u64).range(1..))]
    nodes: u64,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

#[derive(Args)]
struct Source {
    /// Files of games or samples
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// The share of the game's result in a label; the rest comes from the search's scores
    #[arg(long, default_value_t = 0.03, value_parser = share)]
    result_share: f32,
    /// How much each later score of the game counts in a label, relative to the one before it
    #[arg(long, default_value_t = 0.65, value_parser = share)]
    lookahead: f32,
}

#[derive(Args)]
struct Training {
    #[command(flatten)]
    source: Source,
    /// The network's file, which must be new
    #[arg(long)]
    output: PathBuf,
    /// The network to start from
    #[arg(long)]
    from: Option<PathBuf>,
    /// The hidden neurons of each side
    #[arg(long, default_value_t = 128, conflicts_with = "from")]
    width: usize,
    /// How many examples to learn from, going through the data as often as that takes
    #[arg(long, default_value_t = 150_000_000)]
    examples: u64,
    /// The learning rate at the start
    #[arg(long, default_value_t = 0.006, value_parser = share)]
    rate: f32,
    /// How fast weights shrink, relative to the rate
    #[arg(long, default_value_t = 0.1, value_parser = share)]
    decay: f32,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

fn share(text: &str) -> Result<f32> {
    text.parse().ok().filter(|share| (0.0..=1.0).contains(share)).context("it must be a number from 0 to 1")
}

fn evaluator(text: &str) -> Result<BuiltInEvaluator> {
    Ok(match text.parse::<Evaluation>() {
        Ok(evaluation) => evaluation.into(),
        Err(_) => Network::open(text)?.into(),
    })
}

impl Source {
    fn open(&self) -> Result<(Data, Labels)> {
        Ok((Data::open(&self.files)?, Labels { result_share: self.result_share, lookahead: self.lookahead }))
    }
}

fn train(Training { source, output, from, width, examples, rate, decay, seed }: Training) -> Result<()> {
    // Better to learn of a bad name now than after the work.
    let cannot_create = || format!("cannot create {}", output.display());
    File::create_new(&output).and_then(|_| fs::remove_file(&output)).with_context(cannot_create)?;
    let start = match from {
        Some(path) => {
            Start::Weights(read_weights(&path).with_context(|| format!("cannot read {}", path.display()))?)
        }
        None => Start::Width(width),
    };
    let (data, labels) = source.open()?;
    println!("{} positions", data.training.iter().map(|part| part.positions).sum::<u64>());
    let mut tenths = 0;
    let weights =
        trainer::train(&data, &start, Schedule { examples, rate, decay, labels, seed }, |done, error| {
            if std::mem::replace(&mut tenths, (10.0 * done) as u32) != tenths {
                println!("{:3.0}%  error {error:.6}", 100.0 * done);
            }
        })?;
    fs::write(&output, weights.to_bytes()).with_context(cannot_create)?;
    let error = |labels| trainer::mean_squared_error(&Network::new(&weights)?, &data.held_out, labels);
    let results = Labels { result_share: 1.0, ..labels };
    println!("held out: error {:.6}, and {:.6} against the games' results", error(labels)?, error(results)?);
    Ok(())
}

fn read_weights(path: &Path) -> Result<Weights> {
    Ok(Weights::read(File::open(path)?)?)
}

fn tune(source: &Source, output: &Path, epochs: usize) -> Result<()> {
    weights_file::check(output)?;
    let (data, labels) = source.open()?;
    let (training, held_out) = tuner::load(&data, labels)?;
    let current = TERMS.iter().flat_map(|term| term.weights);
    let mut weights = current.map(|&(middlegame, endgame)| [middlegame.into(), endgame.into()]).collect();
    let errors =
        |weights: &_| [&training, &held_out].map(|examples| tuner::mean_squared_error(examples, weights));
    println!("{} positions; error on training and held-out sets: {:.6?}", training.len(), errors(&weights));
    tuner::descend(&training, &mut weights, epochs);
    println!("after tuning: {:.6?}", errors(&weights));
    weights_file::write(output, &weights)
}

fn fit_chances(data: &Data) -> Result<()> {
    let (training, held_out) = (Results::load(&data.training)?, Results::load(&data.held_out)?);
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
        Command::Play { file, positions, by, games } => {
            self_play::generate(&file, positions, &Player::new(by, games.nodes), games.seed)
        }
        Command::Network(training) => train(training),
        Command::Duel {
            first,
            second,
            openings,
            #[cfg(feature = "tuning")]
            set,
            games,
        } => {
            let players = [first, second].map(|evaluator| Player::new(evaluator, games.nodes));
            #[cfg(feature = "tuning")]
            let players = set.iter().try_fold(players, |mut players, setting| {
                let (name, value) = setting.split_once('=').context("--set takes NAME=VALUE")?;
                players[0].parameters.set(name, value.parse()?)?;
                anyhow::Ok(players)
            })?;
            println!("{}", duel(&players[0], &players[1], openings as usize, games.seed)?);
            Ok(())
        }
        Command::Tune { source, output, epochs } => tune(&source, &output, epochs),
        Command::Chances { files } => fit_chances(&Data::open(&files)?),
    }
}
