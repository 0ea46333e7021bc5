//! The states before each move. Copies of a board share them, so that a copy costs the same at any ply.

use std::{iter, rc::Rc};

use super::{Action, State};

/// A move, and the state before it.
pub(crate) struct Entry {
    pub(crate) state: State,
    pub(crate) action: Action,
    /// Whether no earlier position can come back.
    zeroes: bool,
    previous: Option<Rc<Entry>>,
}

pub(crate) struct History {
    last: Option<Rc<Entry>>,
    /// Entries that were popped, kept so that a search does not allocate.
    spare: Option<Rc<Entry>>,
}

impl History {
    pub(crate) const EMPTY: Self = Self { last: None, spare: None };

    /// Plays a move on a settled state, and returns it as it is recorded; `None` if there is no piece to move.
    #[inline(always)]
    pub(crate) fn push(&mut self, state: &mut State, action: Action) -> Option<Action> {
        let mut link = self.spare.take().unwrap_or_else(|| blank(state));
        let entry = Rc::get_mut(&mut link).expect("spare entries are not shared");
        self.spare = entry.previous.take();
        entry.state.clone_from(state);
        let recorded = state.play(action)?;
        (entry.action, entry.zeroes) = (recorded, state.fields.halfmove_clock == 0);
        entry.previous = self.last.take();
        self.last = Some(link);
        Some(recorded)
    }

    /// Restores the state before the last move, but for its castling mode.
    #[inline(always)]
    pub(crate) fn pop(&mut self, state: &mut State) -> Option<Action> {
        let mut link = self.last.take()?;
        let (action, chess960) = (link.action, state.fields.chess960);
        state.clone_from(&link.state);
        if state.fields.chess960 != chess960 {
            state.edit(|_, fields| fields.chess960 = chess960);
        }
        if let Some(entry) = Rc::get_mut(&mut link) {
            self.last = std::mem::replace(&mut entry.previous, self.spare.take());
            self.spare = Some(link);
        } else {
            self.last = link.previous.clone();
        }
        Some(action)
    }

    /// Takes on another's moves.
    #[inline(always)]
    pub(crate) fn share(&mut self, other: &Self) {
        drop(Self { last: std::mem::replace(&mut self.last, other.last.clone()), spare: None });
    }

    /// Adds a move that was played elsewhere.
    pub(crate) fn append(&mut self, mut state: State, action: Action) {
        state.settle();
        let zeroes = state.is_zeroing(action);
        self.last = Some(Rc::new(Entry { state, action, zeroes, previous: self.last.take() }));
    }

    /// The entries from the last to the first.
    pub(crate) fn backwards(&self) -> impl Iterator<Item = &Entry> {
        iter::successors(self.last.as_deref(), |entry| entry.previous.as_deref())
    }

    /// At most this many of the last entries, in the order of play.
    pub(crate) fn latest(&self, count: usize) -> Vec<&Entry> {
        let mut entries: Vec<_> = self.backwards().take(count).collect();
        entries.reverse();
        entries
    }

    /// A history of at most this many of the last moves.
    pub(crate) fn truncated(&self, count: usize) -> Self {
        let mut history = Self::EMPTY;
        self.latest(count).into_iter().for_each(|entry| history.append(entry.state.clone(), entry.action));
        history
    }

    /// The earlier states that could come back, from the last.
    pub(super) fn reversible(&self) -> impl Iterator<Item = &State> {
        self.backwards().take_while(|entry| !entry.zeroes).map(|entry| &entry.state)
    }
}

#[cold]
fn blank(state: &State) -> Rc<Entry> {
    Rc::new(Entry { state: state.clone(), action: Action::NULL, zeroes: false, previous: None })
}

impl Clone for History {
    #[inline]
    fn clone(&self) -> Self {
        Self { last: self.last.clone(), spare: None }
    }
}

impl Drop for History {
    /// A loop, since a long game would overflow the stack.
    #[inline]
    fn drop(&mut self) {
        for mut link in [self.last.take(), self.spare.take()] {
            while let Some(entry) = link.as_mut().and_then(Rc::get_mut) {
                link = entry.previous.take();
            }
        }
    }
}
