//! Which men an ending has, and the names of its files.

use std::{fmt, iter};

use schlagwerk_position::{Board, Color, Piece, Role};

/// The most men, kings included, that a Syzygy table can hold.
pub const MAX_MEN: usize = 7;

/// How many there are of each piece, in four bits each. It holds up to [`MAX_MEN`] men.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Material(u64);

impl Material {
    #[inline(always)]
    pub(crate) fn of(board: &Board) -> Self {
        board.iter().map(|(piece, _)| piece).collect()
    }

    /// Reads a name such as `KRPvKR`, in either case.
    fn parse(name: &str) -> Option<Self> {
        let (white, black) = name.split_once(['v', 'V']).filter(|_| name.len() <= MAX_MEN + 1)?;
        let side = |color, letters: &str| -> Option<Vec<Piece>> {
            letters.chars().map(|letter| Some(Piece::new(color, Role::from_char(letter)?))).collect()
        };
        let material: Self =
            [side(Color::White, white)?, side(Color::Black, black)?].into_iter().flatten().collect();
        (material.count(Piece::WhiteKing) == 1 && material.count(Piece::BlackKing) == 1).then_some(material)
    }

    pub(crate) fn count(self, piece: Piece) -> usize {
        (self.0 >> (4 * piece.index()) & 15) as usize
    }

    pub(crate) fn men(self) -> usize {
        Piece::ALL.into_iter().map(|piece| self.count(piece)).sum()
    }

    /// The number of sides that have pawns.
    pub(crate) fn sides_with_pawns(self) -> usize {
        [Piece::WhitePawn, Piece::BlackPawn].into_iter().filter(|&pawn| self.count(pawn) > 0).count()
    }

    /// The same men with the colours exchanged.
    pub(crate) fn swapped(self) -> Self {
        const WHITE: u64 = 0x0f0f_0f0f_0f0f;
        Self((self.0 & WHITE) << 4 | self.0 >> 4 & WHITE)
    }

    /// One side's men, from the king down.
    fn roles(self, color: Color) -> Vec<Role> {
        let copies = |role| iter::repeat_n(role, self.count(Piece::new(color, role)));
        Role::ALL.into_iter().rev().flat_map(copies).collect()
    }
}

impl FromIterator<Piece> for Material {
    #[inline(always)]
    fn from_iter<I: IntoIterator<Item = Piece>>(men: I) -> Self {
        Self(men.into_iter().map(|piece| 1 << (4 * piece.index())).sum())
    }
}

/// What a table measures.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Metric {
    /// Win, draw or loss, in `.rtbw` files.
    Wdl,
    /// The distance to zeroing, in `.rtbz` files.
    Dtz,
}

impl Metric {
    fn extension(self) -> &'static str {
        match self {
            Self::Wdl => "rtbw",
            Self::Dtz => "rtbz",
        }
    }
}

/// A table's ending and metric. It displays as the file's name, such as `KRPvKR.rtbw`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TableName {
    pub(crate) material: Material,
    pub(crate) metric: Metric,
}

impl TableName {
    pub(crate) fn parse(file_name: &str) -> Option<Self> {
        let (ending, extension) = file_name.split_once('.')?;
        let is_named = |metric: &Metric| extension.eq_ignore_ascii_case(metric.extension());
        Some(Self {
            material: Material::parse(ending)?,
            metric: [Metric::Wdl, Metric::Dtz].into_iter().find(is_named)?,
        })
    }

    /// What the table measures.
    pub fn metric(self) -> Metric {
        self.metric
    }
}

impl fmt::Display for TableName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // The side with more men is named first, and then the side with the better ones.
        let mut sides = Color::ALL.map(|color| self.material.roles(color));
        sides.sort_by(|a, b| (b.len(), b).cmp(&(a.len(), a)));
        let [strong, weak] =
            sides.map(|roles| roles.into_iter().map(Role::char).collect::<String>().to_uppercase());
        write!(f, "{strong}v{weak}.{}", self.metric.extension())
    }
}
