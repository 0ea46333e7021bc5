//! Running long calls so that Ctrl-C ends them.

use std::{sync::mpsc, thread, time::Duration};

use pyo3::prelude::*;
use schlagwerk_search::Stop;

use crate::convert::value_error;

/// Runs `work` on another thread with the interpreter lock released. On Ctrl-C it requests `stop`, waits for
/// the work to end, and raises.
pub(crate) fn interruptibly<T: Send>(
    py: Python<'_>,
    stop: &Stop,
    work: impl FnOnce() -> T + Send,
) -> PyResult<T> {
    thread::scope(|scope| {
        let (sender, mut receiver) = mpsc::channel();
        thread::Builder::new().stack_size(8 << 20).spawn_scoped(scope, move || sender.send(work()).ok())?;
        loop {
            let result;
            (result, receiver) =
                py.detach(move || (receiver.recv_timeout(Duration::from_millis(20)), receiver));
            match result {
                Ok(value) => return Ok(value),
                Err(mpsc::RecvTimeoutError::Timeout) => py.check_signals().inspect_err(|_| stop.request())?,
                Err(mpsc::RecvTimeoutError::Disconnected) => return Err(value_error("the work panicked")),
            }
        }
    })
}
