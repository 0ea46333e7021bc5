//! The terms and their weights, as (middlegame, endgame) centipawns. The `training` example writes this file.

crate::term::terms! {
    /// Pawn, knight, bishop, rook, queen.
    WORTH: Base = [
        (  75,  122), ( 266,  337), ( 274,  353), ( 354,  640), ( 918, 1090),
    ];
    /// By rank from its own side, then by file from the wing that its king is not on.
    PAWN_SQUARE: Placement = [
        ( -10,   -2), (  -8,    1), (  -7,    2), (  -7,    4), (  -4,    7), (   1,    6), (   5,    1), (   0,    0),
        ( -14,   -6), (  -8,    3), (  -9,    1), ( -10,    4), (  -7,   12), (   2,   11), (  15,   -3), (  -5,   -2),
        ( -12,  -10), ( -12,  -10), (  -7,   -8), (  -6,   -8), (   1,   -3), (   4,   -1), (  11,  -13), (  -9,   -7),
        ( -10,   -3), ( -11,    1), (   4,  -11), (   7,  -14), (   9,   -5), (  16,    6), (  -1,    7), (  -6,   -2),
        (  -5,    7), (  -6,    7), (  -2,   -7), (  12,   -7), (   7,    1), (   7,   14), (   6,   12), (  -1,   13),
        (  10,   -2), (  -1,    5), (   7,    0), (  12,    5), (  27,   15), (  19,   25), (  10,   24), (  17,    8),
        (   7,   -3), (   3,   14), (   6,   11), (  13,    3), (  18,   18), (  13,   17), (   8,   22), (  14,    1),
        (   5,    2), (   4,    7), (   6,    8), (  10,    7), (  12,   12), (  11,   13), (   9,   13), (  11,    6),
    ];
    /// By rank from its own side, then by file from the wing that its king is not on.
    KNIGHT_SQUARE: Placement = [
        ( -21,  -32), (  -8,  -24), (  -3,   -6), (  -1,   -6), (  -1,    4), (  -1,    5), ( -12,   -5), ( -16,  -14),
        ( -12,  -19), (   1,  -11), (  -4,  -10), (   0,    4), (   1,    8), (   1,   -8), (   8,    1), (  -6,   -4),
        (  -7,   -8), (   2,   -7), (  -8,    0), (   4,    6), (   7,   10), (   2,    1), (   8,   -2), (  -4,   -6),
        (   3,    2), (   3,    0), (   7,    9), (   7,   15), (   6,   20), (  14,    8), (   7,    6), (  16,    3),
        (  16,    4), (   4,    6), (   9,   11), (  11,   19), (   8,   23), (  14,   20), (   9,    7), (  22,    0),
        (   1,   10), (  -5,    8), (  -3,   11), (   9,   14), (   4,   10), (   4,   12), (  -3,   17), (  -6,   -4),
        ( -20,   11), (  -4,    9), (   1,    8), (   9,    9), (   7,    8), (   3,    3), (  -8,    7), ( -12,   -4),
        ( -39,   -3), ( -17,    3), ( -10,    2), (  -1,    2), (   4,    7), (  -7,    5), ( -17,   -2), ( -29,  -12),
    ];
    /// By rank from its own side, then by file from the wing that its king is not on.
    BISHOP_SQUARE: Placement = [
        (  -1,  -12), (  -5,  -17), (  -5,   -2), (   5,   -1), (   1,    4), ( -13,    2), ( -14,  -11), ( -12,  -21),
        (   8,   -7), (   8,  -21), (   0,   -5), (   3,    2), (   7,    1), (  11,   -3), (  12,   -8), (  -3,  -12),
        (   7,   -4), (   8,    4), (   1,    5), (   0,    5), (   2,    9), (   8,    2), (  17,    2), (   6,    2),
        (   1,    1), (   5,    5), (  -1,    8), (   4,    9), (   7,    1), (   4,   13), (   6,   10), (  14,    2),
        (   3,    2), (  10,    8), (  -2,    4), (  14,   10), (  11,    3), (   6,    7), (  12,    5), (  12,    1),
        (  -3,    9), (  -4,    7), (  -6,    6), (   6,    5), (  13,   10), (   0,    7), (   1,    1), (  12,    3),
        ( -19,    6), ( -23,    4), ( -12,   11), (  -7,   14), (  -9,   10), ( -12,    6), ( -19,   -1), (  -9,   -3),
        ( -40,   -1), ( -31,    7), ( -21,   11), ( -16,   13), ( -14,   13), ( -18,    8), ( -21,   -5), ( -14,   -7),
    ];
    /// By rank from its own side, then by file from the wing that its king is not on.
    ROOK_SQUARE: Placement = [
        (  -3,  -12), (   0,  -10), (   2,  -12), (   6,  -15), (  16,  -20), (   4,  -12), ( -15,   -9), (  -7,  -24),
        ( -14,   -6), (  -7,   -9), (   4,  -12), (  -5,  -18), (   4,  -24), (   3,  -17), ( -23,   -8), ( -32,  -14),
        ( -18,   -1), ( -11,    2), (  -9,   -3), (  -6,   -4), (  -1,   -9), (  -7,   -8), ( -10,   -3), ( -19,  -12),
        ( -17,   11), ( -16,   10), (  -9,    0), (  -9,    3), (  -8,    1), ( -14,    1), ( -17,   10), ( -20,   -6),
        ( -12,   21), (  -3,   13), (   6,    3), (   9,    8), (  10,    0), (   3,    6), (  -4,   14), (  -4,    4),
        ( -11,   25), (   3,   12), (  10,    8), (   9,    5), (  14,    4), (  13,    9), (  10,   14), (   3,   13),
        (  -1,   30), (   5,   22), (   9,   10), (  16,    9), (  19,    7), (  20,   13), (  16,   13), (  21,   11),
        (   2,   25), (   4,   21), (   5,   14), (  13,   13), (  20,   18), (  18,   16), (  19,   19), (  27,   10),
    ];
    /// By rank from its own side, then by file from the wing that its king is not on.
    QUEEN_SQUARE: Placement = [
        (  25,  -20), (  24,  -26), (  31,  -24), (  31,  -21), (  27,  -19), (  10,  -20), (  -4,  -17), (   5,  -13),
        (  12,  -17), (  20,  -16), (  21,  -12), (  18,  -10), (  21,  -15), (  14,  -17), (  11,  -20), (   2,  -13),
        (  12,   -7), (  15,   -9), (   4,    5), (   8,  -10), (   9,   -5), (   8,   -2), (  11,   -5), (   7,   -9),
        (   5,    7), (  -7,    8), (  -4,    8), ( -10,   -1), (  -7,    0), (  -3,   -6), (   1,    3), (  -1,    0),
        (  -8,   15), (  -6,   15), ( -13,   10), ( -20,    5), ( -13,    6), ( -11,    3), ( -10,   11), (  -8,   10),
        ( -12,   20), ( -14,   19), ( -10,   15), ( -19,    9), ( -18,    4), ( -18,   10), (  -9,   16), ( -13,   17),
        ( -17,   19), ( -16,   21), ( -16,   15), ( -16,   11), ( -13,    7), (  -6,   10), (  -1,   14), (   1,   18),
        ( -13,   22), ( -10,   22), (  -7,   17), (  -5,   14), (  -1,   12), (   2,   13), (   3,   15), (  -1,   13),
    ];
    /// By rank from its own side, then by file from the edge.
    KING_SQUARE: Placement = [
        ( -12,  -22), (  -9,   -8), ( -17,  -21), ( -10,  -33),
        (  -8,  -17), (   1,   -5), (  -5,  -10), (  -7,  -14),
        (  -6,  -20), (  17,   -8), (   5,  -10), (   1,   -9),
        (  -6,  -14), (   2,   -2), (   5,   -4), (  -1,    2),
        (  -5,   -6), (   2,   11), (   2,    9), (   1,   13),
        (   4,    5), (   6,   25), (   5,   24), (   6,   23),
        (   6,    0), (   5,   18), (   7,   31), (   8,   28),
        (   2,  -17), (   6,   10), (   7,   23), (   7,   23),
    ];
    /// To the nearest own pawn, then to the nearest enemy pawn. By distance, 0 if none.
    KING_TO_PAWN: Placement = [
        (   4,   12), (   0,   26), (  -1,   19), (  -6,    2), ( -18,  -14), (  17,  -31), (   8,  -28), (   4,  -22),
        (  -4,  -12), ( -18,   14), ( -13,   23), (   1,   11), (   3,   -1), (   4,  -14), (   1,  -24), (  10,  -21),
    ];
    /// By the squares attacked that no enemy pawn guards, and that hold no own king or stuck pawn.
    KNIGHT_MOBILITY: Mobility = [
        (   0,    0), (   5,    0), (  16,   14), (  21,   36), (  30,   43), (  36,   56), (  41,   63), (  48,   67),
        (  54,   67),
    ];
    /// By the squares attacked that no enemy pawn guards, and that hold no own king or stuck pawn.
    BISHOP_MOBILITY: Mobility = [
        (   0,    0), (   2,    0), (  16,   23), (  23,   40), (  28,   53), (  31,   64), (  33,   70), (  36,   75),
        (  37,   78), (  41,   78), (  42,   78), (  54,   78), (  54,   78), (  58,   78),
    ];
    /// By the squares attacked that no enemy pawn guards, and that hold no own king or stuck pawn.
    ROOK_MOBILITY: Mobility = [
        (   0,    0), (   4,    0), (  15,    4), (  21,   22), (  25,   33), (  26,   45), (  26,   54), (  30,   56),
        (  32,   63), (  34,   67), (  35,   70), (  36,   75), (  40,   78), (  40,   78), (  45,   78),
    ];
    /// By the squares attacked that no enemy pawn guards, and that hold no own king or stuck pawn.
    QUEEN_MOBILITY: Mobility = [
        (   0,    0), (   0,    0), (   0,    0), (  13,    0), (  16,    0), (  21,    0), (  24,    4), (  25,   22),
        (  28,   33), (  30,   34), (  31,   52), (  34,   55), (  35,   55), (  38,   59), (  38,   60), (  38,   63),
        (  38,   63), (  42,   63), (  43,   66), (  43,   66), (  43,   66), (  43,   66), (  43,   66), (  43,   66),
        (  43,   66), (  43,   66), (  43,   66), (  43,   66),
    ];
    /// By role, then by victim: pawn guarded by a pawn, other pawn, minor piece, rook, queen or king.
    THREAT: Threats = [
        (  14,   15), (   1,    1), (  49,   46), (  51,   30), (  44,    1),
        (   1,    1), (   1,   10), (  31,   20), (  59,    1), (  35,    2),
        (   1,    1), (   4,   13), (  16,   43), (  40,   31), (  50,   38),
        (   1,    1), (   1,   14), (  11,   22), (   1,    1), (  59,    7),
        (   1,    2), (   1,    2), (   1,   15), (   1,    1), (   1,    1),
        (  12,   12), (   8,   28), (  30,    1), (   7,    5), (   1,    1),
    ];
    /// For each man hit beyond the first. By role.
    FORK: Forks = [
        (   2,    2), (   2,    2), (   2,    2), (   2,    2), (   2,    2), (   2,    2),
    ];
    /// On top of that, for each beyond the first that is not a pawn. By role.
    PIECE_FORK: Forks = [
        (  73,   36), (   2,   23), (   2,    2), (   2,    2), (   2,    2), (   2,    2),
    ];
    /// A pawn whose safe push would attack a piece.
    PUSH_THREAT: Threats = [
        (  14,   21),
    ];
    /// Attacked and not defended: a pawn, a piece.
    HANGING: Placement = [
        ( -16,  -32), ( -14,  -17),
    ];
    /// Attacked twice, and defended neither twice nor by a pawn: a pawn, a piece.
    OUTNUMBERED: Placement = [
        ( -19,  -19), ( -24,  -51),
    ];
    /// Advanced, guarded by a pawn, and safe from pawns: a knight, a bishop.
    OUTPOST: Placement = [
        (  20,    8), (  20,   20),
    ];
    /// A knight or bishop directly behind a pawn.
    BEHIND_PAWN: Placement = [
        (   3,   13),
    ];
    /// By distance.
    KNIGHT_TO_ENEMY_KING: Placement = [
        (   0,    0), (  30,    3), (   9,    9), (   0,   24), (  -6,   24), (  -7,   15), ( -10,    8), ( -13,    3),
    ];
    /// By distance.
    QUEEN_TO_ENEMY_KING: Placement = [
        (   0,    0), (   0,    0), (  31,   36), (  17,   39), (   9,   25), (   3,   16), (   1,   -2), ( -13,    1),
    ];
    /// For each of the four central squares attacked: by a knight, bishop, rook, queen, king.
    CENTRE: Placement = [
        (   0,   -2), (   4,    5), (   0,    1), (  -1,   10), (  -1,   -1),
    ];
    /// For each bishop that has a partner on the other shade.
    BISHOP_PAIR: Placement = [
        (  12,   28),
    ];
    /// For each own pawn on the bishop's shade.
    BISHOP_PAWNS: Placement = [
        (  -3,   -4),
    ];
    /// No own pawn on the rook's file; and on top of that, no enemy pawn.
    ROOK_FILE: Placement = [
        (  13,    9), (  18,  -12),
    ];
    /// Guarded by a pawn. By rank.
    SUPPORTED: Structure = [
        (   0,    0), (   0,    0), (  15,   12), (  11,   11), (  14,    6), (  28,   32), (  68,   32), (   0,    0),
    ];
    /// Beside a pawn. By rank.
    PHALANX: Structure = [
        (   0,    0), (   4,    1), (   5,    5), (   5,    7), (  16,    6), (  45,   27), ( -15,    7), (   0,    0),
    ];
    /// Behind an own pawn.
    DOUBLED: Structure = [
        (  -8,  -21),
    ];
    /// No own pawn on a neighbouring file: opposed, on an open file.
    ISOLATED: Structure = [
        (  -3,   -4), (  -8,  -12),
    ];
    /// Cannot be supported or safely pushed: opposed, on an open file.
    BACKWARD: Structure = [
        (  -2,   -3), ( -13,   -8),
    ];
    /// Not passed, but with an open file, a neighbour's help and sentries on one side only. By rank.
    CANDIDATE: Structure = [
        (   0,    0), (   1,   -8), (  -1,    0), (   1,   19), (   6,   32), (  40,   83), (   0,    0), (   0,    0),
    ];
    /// By rank.
    PASSED: Structure = [
        (   0,    0), (   4,   19), ( -18,   35), ( -41,   56), (  -7,   57), (  25,   55), (  70,  127), (   0,    0),
    ];
    /// Supported or beside a pawn. By rank.
    PASSED_CONNECTED: Structure = [
        (   0,    0), (   0,  -12), (  16,  -18), (  10,   -7), (  14,   22), (  24,   17), (  53,   38), (   0,    0),
    ];
    /// For each step from its own king to the square ahead. By rank.
    PASSED_OWN_KING: Structure = [
        (   0,    0), (   3,   -2), (   1,   -6), (  10,  -15), (   5,  -18), (  -2,  -17), (   1,  -15), (   0,    0),
    ];
    /// For each step from the enemy king to the square ahead. By rank.
    PASSED_ENEMY_KING: Structure = [
        (   0,    0), (  -3,    0), (  -1,    4), (  -4,   12), (  -3,   23), (  -3,   42), (   3,   47), (   0,    0),
    ];
    /// The square ahead is occupied. By rank.
    PASSED_BLOCKED: Structure = [
        (   0,    0), (   0,    0), (   0,    0), (  -9,    4), (  -7,   -2), (  -8,   -2), ( -41,  -53), (   0,    0),
    ];
    /// The square ahead is empty and not attacked. By rank.
    PASSED_SAFE_STEP: Structure = [
        (   0,    0), (   0,    0), (   0,    0), (  -7,    7), (  -8,   16), (   0,   35), (  34,   75), (   0,    0),
    ];
    /// The square ahead is guarded. By rank.
    PASSED_ESCORTED: Structure = [
        (   0,    0), (   0,    0), (   0,    0), (  13,    8), (   3,   17), (  39,   33), (  47,  100), (   0,    0),
    ];
    /// The enemy neither holds nor attacks a square ahead. By rank.
    PASSED_FREE_PATH: Structure = [
        (   0,    0), (   0,    0), (   0,    0), ( -57,   32), ( -56,   46), (   0,   46), (  40,   16), (   0,    0),
    ];
    /// It outruns a king that has no pieces.
    PASSED_UNSTOPPABLE: Structure = [
        (  -8,   98),
    ];
    /// For the king's three files: by file from the edge, then by the nearest own pawn's rank, 0 if none.
    SHELTER: Safety = [
        ( -10,   -7), (  16,  -30), (  18,  -23), (  12,  -19), (  -9,   -5), (  18,   13), (  -1,   44), (   0,    0),
        (  -8,    4), (  12,   -7), (   8,  -11), (   2,  -13), (  -4,    3), ( -15,   11), ( -18,   38), (   0,    0),
        ( -11,    7), (  14,   -1), (  -1,   -4), (  -8,  -15), (  -5,   -2), (  16,   -2), (  23,   26), (   0,    0),
        ( -14,   -1), (   1,    4), (  -1,    0), (  -1,    0), (  -4,    3), ( -14,    6), (  -7,    5), (   0,    0),
    ];
    /// For the king's three files: unblocked or blocked, then by the nearest enemy pawn's rank, 0 if none.
    STORM: Safety = [
        (  -8,    7), (  38,   12), ( -12,   13), (  -6,    8), (  -4,   10), (   2,    8), (  -3,    7), (   0,    0),
        (   0,    0), (   0,    0), (  14,  -30), (   9,  -14), (   0,   -1), (  12,  -14), (  15,  -35), (   0,    0),
    ];
    /// For each piece that attacks the zone: without, with an enemy queen.
    BESIEGERS: Safety = [
        ( -17,    0), ( -15,  -20),
    ];
    /// For each attacked square of the zone that only king or queen holds: without, with an enemy queen.
    WEAK_ZONE: Safety = [
        ( -10,   -4), ( -16,   10),
    ];
    /// For each empty square that a queen would reach from the king's square.
    EXPOSURE: Safety = [
        (  -1,    1),
    ];
    /// A check that can be given safely: by a knight, bishop, rook, queen.
    SAFE_CHECK: Safety = [
        ( -46,  -29), ( -22,  -46), ( -56,  -16), ( -25,  -71),
    ];
    /// For each other square that a check can come from.
    UNSAFE_CHECK: Safety = [
        (  -2,   -5),
    ];
    /// Without or with an enemy queen, then by besiegers, weak squares and safe checks, added up.
    PRESSURE: Safety = [
        ( -34,  -14), (  -9,   -7), (   6,    1), (  20,    8), (  25,   14), (  33,   15), (  22,   28), (   8,   47),
        ( -26,   -7), (  -5,   -6), (   9,   -9), (  19,  -11), (  22,  -13), (  18,  -20), (   3,  -17), ( -42,  -11),
    ];
}
