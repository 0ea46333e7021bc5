//! The writer that both threads answer through.

use std::{
    io::{self, Write},
    sync::{Mutex, MutexGuard, PoisonError},
};

pub(crate) struct Output<W> {
    /// The writer, or the error that has ended writing.
    writer: Mutex<io::Result<W>>,
}

impl<W: Write> Output<W> {
    pub(crate) fn new(writer: W) -> Self {
        Self { writer: Mutex::new(Ok(writer)) }
    }

    /// Writes whole lines, and flushes them.
    pub(crate) fn say(&self, lines: &str) {
        self.say_if(lines, || true);
    }

    /// [`Self::say`] on a condition, with no other line between the test and the writing.
    pub(crate) fn say_if(&self, lines: &str, condition: impl FnOnce() -> bool) {
        let (text, mut state) = (format!("{lines}\n"), self.lock());
        if let Ok(writer) = &mut *state
            && condition()
            && let Err(error) = writer.write_all(text.as_bytes()).and_then(|()| writer.flush())
        {
            *state = Err(error);
        }
    }

    pub(crate) fn has_failed(&self) -> bool {
        self.lock().is_err()
    }

    pub(crate) fn finish(self) -> io::Result<()> {
        self.writer.into_inner().unwrap_or_else(PoisonError::into_inner).map(drop)
    }

    fn lock(&self) -> MutexGuard<'_, io::Result<W>> {
        self.writer.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
