//! The terms and their weights, as (middlegame, endgame) centipawns. The `training` example writes this file.

crate::term::terms! {
    /// Pawn, knight, bishop, rook, queen.
    WORTH: Base = [
        (  75,  123), ( 271,  328), ( 278,  355), ( 361,  629), ( 924, 1073),
    ];
    /// By rank from its own side, then by file from the wing that its king is not on.
    PAWN_SQUARE: Placement = [
        (  -8,   -1), (  -6,    1), (  -6,    4), (  -7,    6), (  -4,    9), (   2,    8), (   5,    3), (   1,    3),
        ( -12,   -2), (  -4,   -1), (  -6,    4), ( -12,    8), (  -7,   14), (   5,   13), (  14,   -2), (  -4,    3),
        ( -10,   -8), (  -7,  -13), (  -3,   -3), (  -3,   -5), (   2,   -1), (   2,    9), (  13,  -13), (  -6,   -9),
        ( -11,   -1), (  -9,   -1), (   5,  -13), (   3,  -10), (   5,    2), (  10,    8), (   0,    2), (  -3,   -3),
        (  -6,    3), (  -5,    5), (   2,  -13), (   9,   -1), (   5,    0), (   3,   13), (   3,   13), (   0,    5),
        (   8,    5), (   3,   10), (   2,    4), (  -3,   17), (  16,   17), (   0,   33), (   5,   29), (  26,    4),
        (  12,   -1), (   2,    0), (   8,   11), (   5,   23), (  10,   22), (   3,   25), (   4,   18), (  10,    3),
        (   8,    1), (   5,    3), (   6,    9), (   5,   16), (   6,   17), (   4,   18), (   5,   14), (   7,    8),
    ];
    /// By rank from its own side, then by file from the wing that its king is not on.
    KNIGHT_SQUARE: Placement = [
        ( -18,  -14), (  -9,  -14), (  -6,   -2), (  -7,   -5), (  -8,    1), (   1,    1), ( -10,  -14), ( -11,   -2),
        (  -8,   -4), (   8,  -13), (   0,   -7), (   2,    9), (   3,    8), (   1,    0), (  13,   -1), (   2,    3),
        (  -8,    0), (  -5,   -8), ( -14,   -2), (   3,   11), (   1,   18), (  -2,    1), (  10,   -7), (   2,   -5),
        (   4,   -3), (   0,    7), (   0,   12), (   1,   22), (   4,   23), (   6,   13), (   4,    2), (   6,  -10),
        (  19,   -1), (   3,    5), (   1,   11), (   9,   27), (  10,   30), (   9,   11), (  10,    7), (  24,   -3),
        (   0,    5), (   3,   -5), (   3,   11), (   4,   19), (   5,   20), (  13,   13), (   6,    1), (  -1,   -8),
        ( -17,   -7), ( -10,    1), (   0,   -2), (  11,    7), (  13,   16), (   6,   -2), (  -5,    1), ( -12,  -12),
        ( -43,  -15), ( -21,   -3), ( -11,   -1), (  -1,    2), (   1,    8), (  -8,    3), ( -14,    1), ( -29,  -15),
    ];
    /// By rank from its own side, then by file from the wing that its king is not on.
    BISHOP_SQUARE: Placement = [
        (  -3,  -17), ( -12,  -26), (  -9,    1), (  -9,    2), (  -9,   12), ( -15,    7), ( -22,   -8), ( -11,  -15),
        (   6,  -16), (   6,  -17), (   2,    1), (   2,    6), (   7,    3), (   3,    2), (  10,   -6), (   3,  -20),
        (   8,   -1), (  17,    1), (   3,    2), (  -3,   12), (  -2,   15), (   4,    6), (  12,    7), (   7,   -9),
        (   6,    4), (   8,    8), (   1,   12), (  -5,   19), (   3,    9), (  -2,   11), (  10,   13), (   9,  -10),
        (   5,   -1), (  10,    7), (  -1,    6), (   6,   12), (   9,    8), (  -2,    6), (   9,    1), (   1,   -6),
        (  -1,    4), ( -13,    4), (  -5,   12), ( -11,    8), (   5,   14), (  10,   14), (   0,    2), (  13,    2),
        ( -26,   -2), ( -28,    1), ( -20,   15), ( -18,   19), ( -11,   15), ( -12,   10), ( -14,   -4), ( -12,   -2),
        ( -34,   -4), ( -31,    2), ( -26,   13), ( -19,   19), ( -17,   16), ( -18,    8), ( -17,   -1), ( -16,  -13),
    ];
    /// By rank from its own side, then by file from the wing that its king is not on.
    ROOK_SQUARE: Placement = [
        (  -1,  -16), (   0,  -12), (  -1,   -9), (   8,  -17), (  11,  -15), (   0,   -7), ( -17,   -5), (  -7,  -28),
        ( -10,  -18), (  -5,  -14), (   4,  -13), ( -15,  -10), (  -5,  -10), (  -1,  -12), ( -22,  -10), ( -35,  -14),
        ( -13,    0), ( -18,    1), (  -8,    1), (  -2,   -5), (  -3,   -9), ( -14,    0), ( -11,   -1), ( -28,   -4),
        ( -22,   10), ( -14,   13), ( -22,   11), ( -15,    1), ( -12,    6), ( -11,    8), ( -17,    9), ( -16,    4),
        ( -10,   16), (  -7,   18), (   2,    8), (   4,    8), (   6,    3), (   3,    8), (  -7,   15), (  -3,    9),
        (  -5,   22), (   9,   18), (   6,   14), (   8,    6), (  19,    4), (   9,   10), (   0,   12), (  -5,   17),
        (   9,   20), (  12,   18), (  21,   17), (  19,   14), (  20,    3), (  22,   12), (  11,   16), (  14,   12),
        (  12,   19), (  20,   20), (  18,   18), (  17,   14), (  21,   20), (  22,   23), (  21,   21), (  28,   17),
    ];
    /// By rank from its own side, then by file from the wing that its king is not on.
    QUEEN_SQUARE: Placement = [
        (  26,  -12), (  17,  -11), (  23,  -21), (  27,  -26), (  19,  -22), (  10,  -25), (   1,  -24), (  18,  -21),
        (  19,   -3), (  14,   -9), (  21,   -8), (  19,  -12), (  23,  -12), (  16,  -11), (  13,  -21), (  16,  -10),
        (   3,   10), (  14,    3), (   4,   10), (   6,   -9), (   5,    6), (   9,   -2), (   6,   -2), (  12,   -4),
        (   0,   11), (   0,    7), (  -6,    9), ( -14,   -2), (  -9,    2), ( -10,    2), (   1,    1), (  -2,   -1),
        ( -13,    9), (  -9,   11), ( -15,   11), ( -16,    4), ( -13,    3), ( -17,   -3), (  -3,    5), (  -2,    7),
        ( -14,   13), (  -4,   15), ( -14,   16), ( -17,    6), ( -15,    6), ( -10,    7), ( -20,    8), ( -15,    9),
        ( -13,   18), ( -21,   11), ( -22,   10), ( -10,   10), (  -6,   10), ( -11,   10), ( -13,    9), (  -8,   14),
        ( -13,   21), ( -13,   15), (  -4,   16), (  -5,   13), (  -7,   12), (  -6,   12), (  -6,   12), (  -4,   10),
    ];
    /// By rank from its own side, then by file from the edge.
    KING_SQUARE: Placement = [
        (  -5,  -29), (  -4,  -11), ( -13,  -22), (  -8,  -28),
        ( -11,  -11), (   3,   -5), (  -9,   -7), (  -8,  -11),
        ( -23,   -9), (   9,   -9), (   3,   -8), (  -4,   -8),
        ( -12,   -7), (   5,   -7), (   0,   -3), (  -5,    2),
        (  -8,    2), (   2,    8), (   6,    9), (   2,   10),
        (   3,   14), (   6,   25), (   6,   23), (   8,   23),
        (   4,   -1), (   8,   27), (   7,   28), (   6,   29),
        (   2,  -13), (   4,    6), (   6,   18), (   4,   16),
    ];
    /// To the nearest own pawn, then to the nearest enemy pawn. By distance, 0 if none.
    KING_TO_PAWN: Placement = [
        ( -14,   13), (  -1,   25), (   0,   18), (  -2,    2), (   0,  -17), (  32,  -39), ( -10,  -31), (   2,  -31),
        (  14,  -13), ( -17,    9), ( -12,   24), (   0,   10), (   2,   -2), (   3,  -15), (   2,  -13), (  19,  -37),
    ];
    /// By the squares attacked that no enemy pawn guards, and that hold no own king or stuck pawn.
    KNIGHT_MOBILITY: Mobility = [
        (   0,    0), (   9,    0), (  16,   29), (  23,   47), (  30,   51), (  37,   61), (  44,   62), (  51,   63),
        (  56,   63),
    ];
    /// By the squares attacked that no enemy pawn guards, and that hold no own king or stuck pawn.
    BISHOP_MOBILITY: Mobility = [
        (   0,    0), (   4,    0), (  16,   17), (  23,   32), (  27,   45), (  30,   55), (  33,   61), (  35,   64),
        (  36,   69), (  38,   69), (  42,   69), (  46,   69), (  56,   69), (  75,   69),
    ];
    /// By the squares attacked that no enemy pawn guards, and that hold no own king or stuck pawn.
    ROOK_MOBILITY: Mobility = [
        (   0,    0), (   1,    0), (  18,   12), (  24,   27), (  27,   40), (  30,   47), (  30,   55), (  35,   58),
        (  35,   61), (  40,   65), (  41,   69), (  41,   75), (  43,   79), (  43,   79), (  43,   79),
    ];
    /// By the squares attacked that no enemy pawn guards, and that hold no own king or stuck pawn.
    QUEEN_MOBILITY: Mobility = [
        (   0,    0), (   0,    0), (   0,    0), (  10,    0), (  17,    0), (  23,    3), (  26,   10), (  26,   28),
        (  28,   43), (  31,   43), (  34,   44), (  34,   63), (  36,   64), (  38,   65), (  38,   69), (  38,   78),
        (  38,   78), (  38,   78), (  38,   78), (  39,   78), (  41,   78), (  46,   78), (  46,   78), (  46,   78),
        (  46,   78), (  46,   78), (  46,   78), (  46,   78),
    ];
    /// By role, then by victim: pawn guarded by a pawn, other pawn, minor piece, rook, queen or king.
    THREAT: Threats = [
        (  16,   23), (   1,    7), (  50,   47), (  61,   33), (  44,    1),
        (   1,    1), (   1,   13), (  36,   23), (  57,    4), (  35,    1),
        (   1,    1), (   6,   10), (  16,   35), (  44,   42), (  53,   39),
        (   1,    1), (   1,   12), (  10,   22), (   1,    1), (  57,   28),
        (   1,    9), (   1,    1), (   1,   11), (   1,    4), (   1,    1),
        (  20,   24), (  28,   29), (  25,   16), (  32,    1), (   1,    1),
    ];
    /// For each man hit beyond the first. By role.
    FORK: Forks = [
        (   2,    2), (   2,    2), (   2,    2), (   2,    2), (   2,    2), (   2,    2),
    ];
    /// On top of that, for each beyond the first that is not a pawn. By role.
    PIECE_FORK: Forks = [
        (  74,   21), (   2,   24), (   2,    2), (   2,    2), (   2,    2), (   2,    2),
    ];
    /// A pawn whose safe push would attack a piece.
    PUSH_THREAT: Threats = [
        (  13,   21),
    ];
    /// Attacked and not defended: a pawn, a piece.
    HANGING: Placement = [
        ( -17,  -33), ( -14,  -14),
    ];
    /// Attacked twice, and defended neither twice nor by a pawn: a pawn, a piece.
    OUTNUMBERED: Placement = [
        ( -15,  -28), ( -20,  -47),
    ];
    /// Advanced, guarded by a pawn, and safe from pawns: a knight, a bishop.
    OUTPOST: Placement = [
        (  17,    9), (  21,   18),
    ];
    /// A knight or bishop directly behind a pawn.
    BEHIND_PAWN: Placement = [
        (   3,   11),
    ];
    /// By distance.
    KNIGHT_TO_ENEMY_KING: Placement = [
        (   0,    0), (  13,   15), (  12,    2), (   0,   16), (  -4,   14), (  -8,   14), ( -13,    6), ( -14,   -2),
    ];
    /// By distance.
    QUEEN_TO_ENEMY_KING: Placement = [
        (   0,    0), (   0,    0), (  29,   33), (  13,   40), (   8,   22), (   2,   12), (  -4,    2), ( -12,   -2),
    ];
    /// For each of the four central squares attacked: by a knight, bishop, rook, queen, king.
    CENTRE: Placement = [
        (   2,    2), (   4,    4), (   0,    2), (   0,    6), (  -2,    0),
    ];
    /// For each bishop that has a partner on the other shade.
    BISHOP_PAIR: Placement = [
        (  14,   27),
    ];
    /// For each own pawn on the bishop's shade.
    BISHOP_PAWNS: Placement = [
        (  -3,   -4),
    ];
    /// No own pawn on the rook's file; and on top of that, no enemy pawn.
    ROOK_FILE: Placement = [
        (  14,    7), (  18,   -9),
    ];
    /// Guarded by a pawn. By rank.
    SUPPORTED: Structure = [
        (   0,    0), (   0,    0), (  14,   13), (  12,   16), (  16,    6), (  34,   -1), (  51,   46), (   0,    0),
    ];
    /// Beside a pawn. By rank.
    PHALANX: Structure = [
        (   0,    0), (   4,    0), (   4,    5), (   5,    9), (  12,   10), (   4,   11), ( -10,  -19), (   0,    0),
    ];
    /// Behind an own pawn.
    DOUBLED: Structure = [
        (  -8,  -27),
    ];
    /// No own pawn on a neighbouring file: opposed, on an open file.
    ISOLATED: Structure = [
        (  -4,   -3), (  -8,  -11),
    ];
    /// Cannot be supported or safely pushed: opposed, on an open file.
    BACKWARD: Structure = [
        (  -2,   -4), ( -13,  -10),
    ];
    /// Not passed, but with an open file, a neighbour's help and sentries on one side only. By rank.
    CANDIDATE: Structure = [
        (   0,    0), (  -1,   -9), (  -2,   -2), (   0,    8), (   5,   24), (   3,   66), (   0,    0), (   0,    0),
    ];
    /// By rank.
    PASSED: Structure = [
        (   0,    0), (  -1,    3), (   1,   29), ( -37,   54), ( -18,   60), (  15,   57), (  78,   89), (   0,    0),
    ];
    /// Supported or beside a pawn. By rank.
    PASSED_CONNECTED: Structure = [
        (   0,    0), (  -8,   -9), (  12,  -21), (  11,  -13), (  13,   22), (  29,   36), (  40,   30), (   0,    0),
    ];
    /// For each step from its own king to the square ahead. By rank.
    PASSED_OWN_KING: Structure = [
        (   0,    0), (   2,   -3), (  -6,   -6), (   6,  -13), (   6,  -17), (   3,  -19), (   0,  -14), (   0,    0),
    ];
    /// For each step from the enemy king to the square ahead. By rank.
    PASSED_ENEMY_KING: Structure = [
        (   0,    0), (  -1,    2), (   1,    2), (  -2,   10), (  -3,   21), (  -6,   41), (  -3,   49), (   0,    0),
    ];
    /// The square ahead is occupied. By rank.
    PASSED_BLOCKED: Structure = [
        (   0,    0), (   0,    0), (   0,    0), (  -4,    6), (  -7,    3), (  -9,    8), ( -32,  -42), (   0,    0),
    ];
    /// The square ahead is empty and not attacked. By rank.
    PASSED_SAFE_STEP: Structure = [
        (   0,    0), (   0,    0), (   0,    0), (  -7,    8), (   4,   15), (   8,   36), (  -3,   47), (   0,    0),
    ];
    /// The square ahead is guarded. By rank.
    PASSED_ESCORTED: Structure = [
        (   0,    0), (   0,    0), (   0,    0), (   9,   12), (   8,   10), (  16,   39), (  70,   94), (   0,    0),
    ];
    /// The enemy neither holds nor attacks a square ahead. By rank.
    PASSED_FREE_PATH: Structure = [
        (   0,    0), (   0,    0), (   0,    0), ( -55,   26), ( -31,   36), (  13,   31), (  23,   59), (   0,    0),
    ];
    /// It outruns the king in a pawn ending.
    PASSED_UNSTOPPABLE: Structure = [
        (  -9,   77),
    ];
    /// For the king's three files: by file from the edge, then by the nearest own pawn's rank, 0 if none.
    SHELTER: Safety = [
        ( -11,  -11), (  17,  -29), (  14,  -23), (   8,  -13), (  -6,    1), (   6,   17), (  34,   50), (   0,    0),
        ( -10,    3), (  10,   -8), (   8,  -12), (  -1,   -6), (  -7,    9), (  14,    5), (  31,   47), (   0,    0),
        ( -13,    4), (  11,    1), (   3,   -5), (  -5,  -10), (  -2,   -3), (  16,    7), (  28,   19), (   0,    0),
        ( -14,   -1), (   3,   -3), (   0,    3), (  -1,   -3), (   0,    1), ( -25,   10), ( -14,    7), (   0,    0),
    ];
    /// For the king's three files: unblocked or blocked, then by the nearest enemy pawn's rank, 0 if none.
    STORM: Safety = [
        (  -6,    6), (  17,    7), ( -24,   13), (  -3,    6), (  -3,   13), (   5,    7), (   0,    4), (   0,    0),
        (   0,    0), (   0,    0), (   6,  -37), (   8,  -12), (  -1,   -4), (  11,  -17), (  15,  -41), (   0,    0),
    ];
    /// For each piece that attacks the zone: without, with an enemy queen.
    BESIEGERS: Safety = [
        (  -2,   -6), ( -11,  -19),
    ];
    /// For each attacked square of the zone that only king or queen holds: without, with an enemy queen.
    WEAK_ZONE: Safety = [
        ( -20,    6), ( -11,    6),
    ];
    /// For each empty square that a queen would reach from the king's square.
    EXPOSURE: Safety = [
        (  -1,    1),
    ];
    /// A check that can be given safely: by a knight, bishop, rook, queen.
    SAFE_CHECK: Safety = [
        ( -36,  -34), ( -20,  -46), ( -59,   -8), ( -24,  -71),
    ];
    /// For each other square that a check can come from.
    UNSAFE_CHECK: Safety = [
        (  -1,   -7),
    ];
    /// Without or with an enemy queen, then by besiegers, weak squares and safe checks, added up.
    PRESSURE: Safety = [
        ( -18,  -14), (  -5,   -3), (   4,    1), (  21,    2), (  23,    8), (  22,   13), (  18,   23), (  -3,   35),
        ( -17,   -7), (   1,    1), (  12,   -6), (  19,   -6), (  20,  -12), (  11,  -12), ( -13,   -1), ( -44,   -4),
    ];
}
