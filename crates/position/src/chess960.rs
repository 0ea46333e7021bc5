//! Start positions.

use crate::{Color, File, Piece, Position, Rank, Role, Setup, Square};

const STANDARD_NUMBER: usize = 518;
const COUNT: usize = 960;

/// The back rank with this Scharnagl number, whose mixed-radix digits place one kind of piece after another.
fn back_rank(number: usize) -> [Role; 8] {
    let mut rank = [None; 8];
    rank[number % 4 * 2 + 1] = Some(Role::Bishop);
    rank[number / 4 % 4 * 2] = Some(Role::Bishop);
    let knight_pairs = (0..4).flat_map(|first| (first..4).map(move |second| [first, second]));
    let knights = knight_pairs.into_iter().nth(number / 96).expect("the number is below 960");
    let places = [number / 16 % 6, knights[0], knights[1], 0, 0, 0];
    let roles = [Role::Queen, Role::Knight, Role::Knight, Role::Rook, Role::King, Role::Rook];
    for (place, role) in places.into_iter().zip(roles) {
        *rank.iter_mut().filter(|file| file.is_none()).nth(place).expect("enough files are free") =
            Some(role);
    }
    rank.map(|role| role.expect("eight pieces were placed"))
}

impl Setup {
    /// The start position of standard chess.
    pub fn standard() -> Self {
        Self::start([STANDARD_NUMBER; 2])
    }

    fn start(numbers: [usize; 2]) -> Self {
        let mut setup = Self::default();
        for color in Color::ALL {
            for (file, role) in File::ALL.into_iter().zip(back_rank(numbers[color])) {
                let on = |rank| Square::new(file, rank).relative_to(color);
                setup.board.add(Piece::new(color, role), on(Rank::First));
                setup.board.add(Piece::new(color, Role::Pawn), on(Rank::Second));
            }
        }
        setup.castling_rooks = setup.board.by_role(Role::Rook);
        setup
    }
}

impl Position {
    /// The Chess960 start position with this number, from 0 to 959.
    ///
    /// ```
    /// use schlagwerk_position::Position;
    ///
    /// assert_eq!(Position::chess960(518), Some(Position::default()));
    /// assert!(Position::chess960(0).unwrap().to_string().starts_with("bbqnnrkr/"));
    /// ```
    pub fn chess960(number: usize) -> Option<Self> {
        Self::double_chess960(number, number)
    }

    /// The start position in which each side has its own Chess960 back rank.
    pub fn double_chess960(white: usize, black: usize) -> Option<Self> {
        (white < COUNT && black < COUNT).then(|| Self::from_valid(Setup::start([white, black])))
    }
}
