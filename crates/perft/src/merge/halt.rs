//! The early end of an attempt.

use crate::Error;

/// Why an attempt has ended early.
pub(crate) enum Halt {
    /// A smaller one may fit in memory.
    Full,
    Failed(Error),
}

impl Halt {
    pub(crate) fn into_option<T>(result: Result<T, Self>) -> Result<Option<T>, Error> {
        match result {
            Ok(value) => Ok(Some(value)),
            Err(Self::Full) => Ok(None),
            Err(Self::Failed(error)) => Err(error),
        }
    }
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}
