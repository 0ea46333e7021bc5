//! Many games, stepped by one call.

use std::{
    num::{NonZeroU32, NonZeroUsize},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};
use schlagwerk_position::{Move, Position, SimdLevel, Variant};

use crate::{
    Encoding, Error, History, Slot, Value, error::expect_length, room::collect, slot::Start, workers::Workers,
};

/// How [`Games`] are played and written.
#[derive(Clone, Copy, Debug)]
pub struct Options {
    /// The numbers of the moves, and the layout of the planes.
    pub encoding: Encoding,
    /// Cuts a game off this many plies after its start. By default only the rules end a game.
    pub max_plies: Option<NonZeroU32>,
    /// Whether a game that ends starts again in the same step, as it does by default. Tree search wants it to stay.
    pub restart: bool,
    /// The most threads; by default one for each core. Small jobs use only the caller's.
    pub threads: Option<NonZeroUsize>,
    /// The instruction set; by default the best.
    pub simd: SimdLevel,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            encoding: Encoding::default(),
            max_plies: None,
            restart: true,
            threads: None,
            simd: SimdLevel::detect(),
        }
    }
}

/// Many games, of which each call steps or encodes all.
///
/// ```
/// use schlagwerk_batch::{Ending, Games, History, Options};
/// use schlagwerk_position::Variant;
///
/// let start = History::new("6k1/5ppp/8/8/8/8/8/R3K3 w".parse()?, Variant::Standard);
/// let root = Games::from_starts(vec![start], Options { restart: false, ..Options::default() })?;
///
/// // One child for each move.
/// let mut actions = vec![0; root.most_moves()];
/// root.write_legal_actions(&mut actions)?;
/// let mut children = root.gather(&vec![0; actions.len()])?;
/// children.step(&actions)?;
/// assert_eq!(children.slots().iter().filter(|child| child.ending() == Some(Ending::Checkmate)).count(), 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Games {
    slots: Vec<Slot>,
    options: Options,
    workers: Workers,
}

impl Games {
    /// Games from the standard start position.
    ///
    /// # Errors
    /// If the memory cannot be had.
    pub fn standard(count: usize, options: Options) -> Result<Self, Error> {
        let list = Arc::new(vec![History::new(Position::default(), Variant::Standard)]);
        Self::new((0..count).map(|_| Start::Listed(list.clone(), 0)), options)
    }

    /// Games of Chess960, which draw a new start position each time that they start.
    ///
    /// # Errors
    /// If the memory cannot be had.
    pub fn chess960(count: usize, seed: u64, options: Options) -> Result<Self, Error> {
        let mut seeds = Xoshiro256PlusPlus::seed_from_u64(seed);
        Self::new((0..count).map(|_| Start::Chess960(Xoshiro256PlusPlus::from_rng(&mut seeds))), options)
    }

    /// One game from each position, to which it returns when it starts again.
    ///
    /// # Errors
    /// If the memory cannot be had.
    pub fn from_starts(starts: Vec<History>, options: Options) -> Result<Self, Error> {
        let list = Arc::new(starts);
        Self::new((0..list.len()).map(|index| Start::Listed(list.clone(), index)), options)
    }

    fn new(starts: impl ExactSizeIterator<Item = Start>, options: Options) -> Result<Self, Error> {
        let workers = Workers::new(options.threads, options.simd);
        Ok(Self { slots: collect(starts.map(Slot::new))?, options, workers })
    }

    /// The options that the games were made with.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// The games, with the rewards and endings of the last step.
    pub fn slots(&self) -> &[Slot] {
        &self.slots
    }

    /// The move that each action stands for; `None` for a game that [is over](Slot::is_over), whatever its action.
    ///
    /// # Errors
    /// Unless there is one action for each game, and it is legal.
    pub fn moves(&self, actions: &[i64]) -> Result<Vec<Option<Move>>, Error> {
        expect_length(self.slots.len(), actions.len())?;
        let numbering = self.options.encoding.numbering();
        let mut moves = collect(actions.iter().map(|_| None))?;
        for (game, (slot, &action)) in self.slots.iter().zip(actions).enumerate() {
            if !slot.is_over() {
                let (position, variant) = (slot.history().position(), slot.history().variant());
                let mv = action.try_into().ok().and_then(|it| numbering.legal_move(position, variant, it));
                moves[game] = Some(mv.ok_or_else(|| Error::IllegalAction {
                    game,
                    action,
                    fen: position.to_string(),
                })?);
            }
        }
        Ok(moves)
    }

    /// Plays one action in each game that is not over.
    ///
    /// # Errors
    /// As [`Self::moves`]. No game has changed then.
    pub fn step(&mut self, actions: &[i64]) -> Result<(), Error> {
        let Options { max_plies, restart, .. } = self.options;
        let max_plies = max_plies.map_or(u32::MAX, NonZeroU32::get);
        self.workers.fill(
            &self.moves(actions)?,
            &mut self.slots,
            1,
            #[inline(always)]
            |&mv, slot| slot[0].step(mv, max_plies, restart),
        )
    }

    /// Writes [`Encoding::plane_values`] values for each game.
    ///
    /// # Errors
    /// If `out` has another length.
    pub fn write_planes<T: Value>(&self, out: &mut [T]) -> Result<(), Error> {
        let encoding = self.options.encoding;
        self.workers.fill(
            &self.slots,
            out,
            encoding.plane_values(),
            #[inline(always)]
            |slot, row| encoding.write_planes(slot.history(), row),
        )
    }

    /// Writes [`Encoding::actions`] values for each game: one if the action is a legal move, and zero if not.
    ///
    /// # Errors
    /// If `out` has another length.
    pub fn write_masks<T: Value>(&self, out: &mut [T]) -> Result<(), Error> {
        let numbering = self.options.encoding.numbering();
        self.workers.fill(
            &self.slots,
            out,
            self.options.encoding.actions(),
            #[inline(always)]
            |slot, row| numbering.write_mask(slot.history().position(), slot.history().variant(), row),
        )
    }

    /// The most legal moves that any game has.
    pub fn most_moves(&self) -> usize {
        self.slots.iter().map(|slot| slot.history().position().count_moves()).max().unwrap_or(0)
    }

    /// Divides `out` into a row for each game, and writes its legal actions there, and then -1.
    ///
    /// # Errors
    /// If `out` cannot be so divided, or the rows are shorter than [`Self::most_moves`].
    pub fn write_legal_actions(&self, out: &mut [i64]) -> Result<(), Error> {
        let numbering = self.options.encoding.numbering();
        let width = out.len().checked_div(self.slots.len()).unwrap_or(0);
        let may_lack_room = AtomicBool::new(width == 0);
        self.workers.fill(&self.slots, out, width, |slot, row| {
            let (position, variant) = (slot.history().position(), slot.history().variant());
            let moves = position.legal_moves();
            row.fill(-1);
            for (place, &mv) in row.iter_mut().zip(moves.iter()) {
                *place = numbering.action(position.turn(), variant, mv) as i64;
            }
            if moves.len() > width {
                may_lack_room.store(true, Relaxed);
            }
        })?;
        let lacks_room = |slot: &Slot| slot.history().position().count_moves() > width;
        let game = may_lack_room.into_inner().then(|| self.slots.iter().position(lacks_room)).flatten();
        game.map_or(Ok(()), |game| Err(Error::TooManyMoves { game, width }))
    }

    /// Copies of some games, in any order and as often as they are named.
    ///
    /// # Errors
    /// If there is no such game, or the memory cannot be had.
    pub fn gather(&self, indices: &[usize]) -> Result<Self, Error> {
        self.check(indices)?;
        let slots = collect(indices.iter().map(|&index| self.slots[index].clone()))?;
        Ok(Self { slots, options: self.options, workers: self.workers.clone() })
    }

    /// Replaces some games with copies of those of `source`.
    ///
    /// # Errors
    /// If there is no such game, or `source` has not one game for each index.
    pub fn scatter(&mut self, indices: &[usize], source: &Self) -> Result<(), Error> {
        self.check(indices)?;
        expect_length(indices.len(), source.slots.len())?;
        indices.iter().zip(&source.slots).for_each(|(&index, slot)| self.slots[index].clone_from(slot));
        Ok(())
    }

    /// Starts some games again.
    ///
    /// # Errors
    /// If there is no such game.
    pub fn restart(&mut self, indices: &[usize]) -> Result<(), Error> {
        self.check(indices)?;
        indices.iter().for_each(|&index| self.slots[index].restart());
        Ok(())
    }

    fn check(&self, indices: &[usize]) -> Result<(), Error> {
        let games = self.slots.len();
        let stray = indices.iter().find(|&&index| index >= games);
        stray.map_or(Ok(()), |&index| Err(Error::NoSuchGame { index, games }))
    }
}
