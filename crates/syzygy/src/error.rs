//! Why a probe fails.

use std::{io, path::Path, sync::Arc};

use crate::material::{MAX_MEN, TableName};

/// Why there is no answer.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A side may still castle.
    #[error("tablebases hold no position with a castling right")]
    Castling,
    /// The position has this many men.
    #[error("the position has {0} men, and Syzygy tables hold at most {MAX_MEN}")]
    TooManyMen(usize),
    /// The position's table was not added, or that of an ending which a capture or promotion leads to.
    #[error("the table {0} is missing")]
    Missing(TableName),
    /// The system refuses a folder or a file.
    #[error("cannot read {}: {cause}", path.display())]
    Unreadable {
        /// The folder or file.
        path: Arc<Path>,
        /// What the system says.
        cause: Arc<io::Error>,
    },
    /// A file is not a whole table.
    #[error("the table {} is damaged: {damage}", path.display())]
    Damaged {
        /// The file.
        path: Arc<Path>,
        /// What is wrong with it.
        damage: Damage,
    },
}

impl Error {
    pub(crate) fn unreadable(path: &Path, cause: io::Error) -> Self {
        Self::Unreadable { path: path.into(), cause: cause.into() }
    }
}

/// What is wrong with a table's file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Damage {
    /// It does not begin as a Syzygy table of its kind does.
    #[error("it does not begin as such a Syzygy table does")]
    Signature,
    /// It is shorter than its header says.
    #[error("it is cut short")]
    CutShort,
    /// Its header describes another ending, or none.
    #[error("its header does not describe the ending that it is named for")]
    Men,
    /// The description of its compression is impossible.
    #[error("its compression code is impossible")]
    Code,
    /// A value cannot be read, or contradicts another.
    #[error("its data are inconsistent")]
    Data,
}
