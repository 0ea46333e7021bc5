//! What a table's header says about the bare numbers below it.

use super::grammar::{SEPARATORS, is_padding};

/// The meaning of the columns after the FEN.
#[derive(Clone, Debug)]
pub(super) enum Header {
    /// A count for each of these depths, as in `fen,d2,d3`.
    Depths(Vec<u128>),
    /// A depth and a count in these places, as in `fen,nodes,depth,captures`.
    Pair { depth: usize, nodes: usize, columns: usize },
}

impl Header {
    pub(super) fn parse(line: &str) -> Option<Self> {
        let line = line.to_ascii_lowercase();
        let mut cells = line.split(SEPARATORS).map(|cell| cell.trim_matches(is_padding));
        cells.next().filter(|first| ["fen", "epd", "position"].contains(first))?;
        let cells: Vec<&str> = cells.filter(|cell| !cell.is_empty()).collect();
        let place = |names: &[&str]| cells.iter().position(|cell| names.contains(cell));
        if let (Some(depth), Some(nodes)) =
            (place(&["depth"]), place(&["nodes", "count", "leaves", "expected", "perft"]))
        {
            return Some(Self::Pair { depth, nodes, columns: cells.len() });
        }
        let depth = |cell: &&str| {
            let number = ["perft", "depth", "d"].iter().find_map(|name| cell.strip_prefix(name));
            number.unwrap_or(cell).trim_matches([' ', '_', '(', ')']).parse().ok()
        };
        cells.iter().map(depth).collect::<Option<_>>().map(Self::Depths)
    }

    /// The depths and counts in a row, unless it does not fit the header.
    pub(super) fn read(&self, row: &[u128]) -> Option<Vec<(u128, u128)>> {
        match *self {
            Self::Depths(ref depths) => {
                (row.len() <= depths.len()).then(|| depths.iter().copied().zip(row.iter().copied()).collect())
            }
            Self::Pair { depth, nodes, columns } => {
                (row.len() == columns).then(|| vec![(row[depth], row[nodes])])
            }
        }
    }
}
