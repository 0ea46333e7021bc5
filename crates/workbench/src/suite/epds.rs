//! Reading a suite of best moves, or any other EPD, from a stream.

use std::io::BufRead;

use schlagwerk_position::{Epd, Operation, Variant};

use super::{
    cells::{Cell, Column},
    entry::{Entry, LineError},
    records::{Record, Records, Rest, Row},
};

/// An iterator over the positions of a suite with their EPD operations, each with the number of its line. It
/// takes the files that [`Reader`](super::Reader) does; a table's columns, such as `bm`, become operations.
///
/// ```
/// use schlagwerk_workbench::suite::EpdReader;
///
/// let suite = "Back rank mates\n6k1/5ppp/8/8/8/8/8/R3K3 w - - bm Ra8#;";
/// let epd = EpdReader::new(suite.as_bytes(), None).find_map(|(_, entry)| entry.into_case()).unwrap();
/// assert_eq!(epd.operands("bm"), ["Ra8#"]);
/// ```
#[derive(Debug)]
pub struct EpdReader<R>(Records<R>);

impl<R: BufRead> EpdReader<R> {
    /// A reader at the start of `input`. With no declared castling mode, `KQkq` are X-FEN.
    pub fn new(input: R, declared: Option<Variant>) -> Self {
        let mut records = Records::new(input);
        records.declare(declared);
        Self(records)
    }
}

impl<R: BufRead> Iterator for EpdReader<R> {
    type Item = (usize, Entry<Epd>);

    fn next(&mut self) -> Option<Self::Item> {
        self.0.next().map(|(line, entry)| (line, entry.and_then(to_epd)))
    }
}

fn to_epd(record: Record) -> Result<Epd, LineError> {
    let Record::Position(row) = record else { return Err(LineError::FenNotFirst) };
    let Row { root, rest, id, .. } = *row;
    let mut epd = match rest {
        Rest::Text(text) => Epd::from_setup(root.to_setup(), text.trim_start_matches([',', '|']))?,
        Rest::Cells(cells) => {
            Epd { position: root.position, operations: cells.into_iter().filter_map(operation).collect() }
        }
    };
    epd.operations.extend(id.map(|text| Cell { column: Column::Id, text }).and_then(operation));
    Ok(epd)
}

fn operation(Cell { column, text }: Cell) -> Option<Operation> {
    let (opcode, operands) = match column {
        _ if text.is_empty() => return None,
        Column::Id => ("id".into(), vec![text]),
        Column::Other(name) => (name.to_string(), text.split_whitespace().map(String::from).collect()),
        _ => return None,
    };
    Some(Operation { opcode, operands })
}
