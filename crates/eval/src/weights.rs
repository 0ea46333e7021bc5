//! The terms and their weights, as (middlegame, endgame) centipawns. The `training` example writes this file.

crate::term::terms! {
    /// Pawn, knight, bishop, rook, queen.
    WORTH: Base = [
        (  71,  115), ( 272,  312), ( 279,  347), ( 374,  582), ( 898, 1014),
    ];
    /// By rank from its own side, then by file from the edge.
    PAWN_SQUARE: Placement = [
        (   0,    0), (   0,    0), (   0,    0), (   0,    0),
        (  -6,    5), (   4,    3), (  -2,   14), (  -5,   15),
        (  -4,    1), (   8,   -8), (   5,    8), (   8,    6),
        (  -4,    4), (   0,    5), (  12,   -3), (  10,    3),
        (   1,    3), (   4,    2), (  13,  -12), (  16,   -6),
        (  16,    0), (   4,   14), (   3,   19), (   7,    9),
        (  26,  -10), (   8,   21), (  32,   12), (   8,   44),
        (   0,    0), (   0,    0), (   0,    0), (   0,    0),
    ];
    /// By rank from its own side, then by file from the edge.
    KNIGHT_SQUARE: Placement = [
        (  -4,  -17), ( -11,  -19), (   0,  -10), ( -10,  -10),
        (  -9,   18), (   8,   -9), (   0,   -6), (   6,    6),
        (  -3,   -6), (   7,   -5), (  -7,    3), (   5,   16),
        (   2,  -13), (   2,    8), (   3,   21), (  -1,   24),
        (  28,    4), (  11,    5), (   9,   15), (   8,   34),
        (  -5,    6), (  10,    0), (  13,   27), (  -2,   38),
        ( -12,  -18), (  -4,   21), (  28,  -10), (  32,   15),
        ( -45,  -20), (  -6,   -6), ( -61,   36), (  24,   12),
    ];
    /// By rank from its own side, then by file from the edge.
    BISHOP_SQUARE: Placement = [
        (  -9,   -9), ( -15,  -25), ( -11,    5), (  -8,    8),
        (   5,  -27), (  11,   -4), (   2,    7), (   6,   -2),
        (   3,   -6), (  17,    3), (   6,   10), (  -1,   16),
        (  -1,    3), (   6,    9), (  -4,   17), (  -4,   18),
        (  -6,    2), (   5,   -2), ( -15,   16), (   9,    8),
        (  -2,    4), ( -24,   18), (   1,   23), (   3,    7),
        ( -29,   -1), ( -26,    6), ( -23,   18), ( -31,   40),
        ( -29,    1), ( -65,  -16), ( -74,   36), ( -42,   25),
    ];
    /// By rank from its own side, then by file from the edge.
    ROOK_SQUARE: Placement = [
        (  -2,  -18), (  -6,   -3), (  -1,   -4), (  10,  -15),
        ( -21,  -12), ( -16,   -9), (   7,  -12), ( -13,   -9),
        ( -19,    0), ( -11,    8), ( -13,    1), (   3,   -6),
        ( -19,   10), ( -16,   16), ( -15,   22), ( -24,   11),
        (   5,    9), (  -9,   27), (   8,    9), (   8,    5),
        ( -18,   24), (   9,   13), (  -1,   15), (  24,   -3),
        (  18,   15), (  22,   18), (  45,   14), (  36,    5),
        (  29,   15), (  44,   17), (  31,   23), (   3,   24),
    ];
    /// By rank from its own side, then by file from the edge.
    QUEEN_SQUARE: Placement = [
        (  39,  -50), (  25,  -52), (  22,  -44), (  29,  -53),
        (   8,   19), (  16,  -61), (  18,   -8), (  20,  -15),
        (  -5,   18), (   7,   14), (  -4,   30), (   2,    1),
        (  -7,   10), ( -15,   29), ( -15,   28), ( -19,   15),
        ( -11,   10), ( -10,   29), ( -17,   13), ( -20,    9),
        ( -28,   21), ( -24,   10), ( -25,   39), ( -31,   31),
        ( -15,   18), ( -27,    4), ( -41,   26), (  -7,   -2),
        ( -17,   21), ( -34,   40), (  33,  -12), (   9,   -3),
    ];
    /// By rank from its own side, then by file from the edge.
    KING_SQUARE: Placement = [
        (   8,  -38), (   4,  -20), ( -14,  -25), ( -20,  -26),
        (   3,  -18), (   6,   -9), ( -16,   -2), ( -20,   -6),
        ( -26,    2), (  24,   -5), (  -4,   -1), ( -29,    8),
        ( -49,   17), (  26,   -4), ( -25,   15), ( -31,   14),
        ( -29,   14), ( -14,   14), (   8,   22), ( -17,   19),
        (  20,   26), (  -6,   32), (  -9,   40), (  36,   30),
        (  10,  -52), (   3,   55), ( -25,   43), ( -24,   47),
        ( -11, -127), (   7,   -6), (  27,    9), (  -3,   10),
    ];
    /// By the squares attacked that no enemy pawn guards, and that hold no own king or stuck pawn.
    KNIGHT_MOBILITY: Mobility = [
        (   0,    0), (   8,    0), (  10,   29), (  18,   43), (  27,   45), (  33,   48), (  39,   51), (  45,   51),
        (  51,   51),
    ];
    /// By the squares attacked that no enemy pawn guards, and that hold no own king or stuck pawn.
    BISHOP_MOBILITY: Mobility = [
        (   0,    0), (   2,    0), (  16,   12), (  22,   30), (  28,   39), (  32,   49), (  34,   50), (  37,   51),
        (  38,   57), (  39,   60), (  42,   60), (  44,   60), (  52,   60), (  65,   70),
    ];
    /// By the squares attacked that no enemy pawn guards, and that hold no own king or stuck pawn.
    ROOK_MOBILITY: Mobility = [
        (   0,    0), (   0,    0), (  19,   11), (  24,   30), (  29,   36), (  31,   42), (  33,   49), (  40,   49),
        (  40,   54), (  43,   59), (  44,   63), (  44,   66), (  44,   71), (  44,   71), (  45,   71),
    ];
    /// By the squares attacked that no enemy pawn guards, and that hold no own king or stuck pawn.
    QUEEN_MOBILITY: Mobility = [
        (   0,    0), (   0,    0), (   0,    0), (   6,    0), (  14,    0), (  17,    3), (  20,    7), (  20,   31),
        (  22,   39), (  25,   42), (  29,   44), (  30,   57), (  32,   66), (  34,   66), (  34,   67), (  34,   77),
        (  34,   77), (  34,   77), (  34,   77), (  39,   77), (  43,   77), (  44,   77), (  44,   77), (  44,   77),
        (  44,   77), (  44,   77), (  44,   77), (  44,   77),
    ];
    /// By role, then by victim: pawn guarded by a pawn, other pawn, minor piece, rook, queen or king.
    THREAT: Threats = [
        (  15,   17), (   2,    1), (  49,   43), (  62,   34), (  48,    1),
        (   1,    1), (   1,   11), (  35,   22), (  65,    1), (  37,    1),
        (   1,    1), (   5,    8), (  16,   33), (  47,   41), (  54,   21),
        (   1,    1), (   1,   14), (   8,   23), (   1,    1), (  55,   31),
        (   1,   13), (   1,    1), (   1,    4), (   5,    1), (   1,    1),
        (  22,   14), (  29,   17), (  29,    9), (  25,    2), (   1,    1),
    ];
    /// Hitting two or more men. By role.
    FORK: Forks = [
        (   2,    2), (   2,    2), (   2,    2), (   2,    2), (   2,    2), (   3,    7),
    ];
    /// On top of that, if two or more are not pawns. By role.
    PIECE_FORK: Forks = [
        (  50,   15), (   2,   28), (   2,    2), (   2,    2), (   2,    2), (   2,    4),
    ];
    /// A pawn whose safe push would attack a piece.
    PUSH_THREAT: Threats = [
        (  15,   17),
    ];
    /// Attacked and not defended: a pawn, a piece.
    HANGING: Placement = [
        ( -18,  -34), ( -14,  -13),
    ];
    /// Attacked twice, and defended neither twice nor by a pawn: a pawn, a piece.
    OUTNUMBERED: Placement = [
        ( -18,  -29), ( -21,  -47),
    ];
    /// Advanced, guarded by a pawn, and safe from pawns: a knight, a bishop.
    OUTPOST: Placement = [
        (  17,    4), (  23,   24),
    ];
    /// Directly behind a pawn: a knight, a bishop.
    BEHIND_PAWN: Placement = [
        (   2,   13), (   2,    6),
    ];
    /// By distance.
    KNIGHT_TO_OWN_KING: Placement = [
        (   0,    0), (  -1,   17), (   2,   16), (   1,    9), (  -7,   12), (  -4,    2), (  -9,   -2), ( -29,   -9),
    ];
    /// By distance.
    KNIGHT_TO_ENEMY_KING: Placement = [
        (   0,    0), (  28,    0), (  12,   -1), (   6,   14), (   0,   12), (  -6,   12), ( -11,   11), ( -10,   10),
    ];
    /// By distance.
    QUEEN_TO_ENEMY_KING: Placement = [
        (   0,    0), (   0,    0), (  45,   35), (  21,   24), (  11,    3), (   4,   -6), (  -7,    2), ( -20,   13),
    ];
    /// For each bishop that has a partner on the other shade.
    BISHOP_PAIR: Placement = [
        (  14,   22),
    ];
    /// For each own pawn on the bishop's shade, and again if it is stuck.
    BISHOP_PAWNS: Placement = [
        (  -3,   -4), (  -1,   -1),
    ];
    /// By the pawns on the rook's file: none, the enemy's, its own, both.
    ROOK_FILE: Placement = [
        (  21,   18), (   7,   23), (  -2,   20), ( -11,   18),
    ];
    /// Guarded by a pawn. By rank.
    SUPPORTED: Structure = [
        (   0,    0), (   0,    0), (  14,   12), (  10,   16), (  15,   16), (  40,  -13), (  61,   46), (   0,    0),
    ];
    /// Beside a pawn. By rank.
    PHALANX: Structure = [
        (   0,    0), (   7,   -1), (   4,    4), (   5,   11), (   7,   14), (  10,    5), (  -6,   -4), (   0,    0),
    ];
    /// Behind an own pawn.
    DOUBLED: Structure = [
        (  -7,  -24),
    ];
    /// No own pawn on a neighbouring file: opposed, on an open file.
    ISOLATED: Structure = [
        (  -3,   -1), (  -8,   -9),
    ];
    /// Cannot be supported or safely pushed: opposed, on an open file.
    BACKWARD: Structure = [
        (  -2,   -5), ( -15,   -9),
    ];
    /// By rank.
    PASSED: Structure = [
        (   0,    0), (   6,    6), (   3,   11), ( -28,   47), (  -5,   55), (  22,   62), (  63,   73), (   0,    0),
    ];
    /// Supported or beside a pawn. By rank.
    PASSED_CONNECTED: Structure = [
        (   0,    0), ( -11,  -13), (  15,  -21), (  18,  -20), (   4,   20), (  22,   50), (  54,   40), (   0,    0),
    ];
    /// For each step from its own king to the square ahead. By rank.
    PASSED_OWN_KING: Structure = [
        (   0,    0), (  -1,   -2), (  -6,   -3), (   4,  -11), (   4,  -16), (   3,  -21), (   3,  -17), (   0,    0),
    ];
    /// For each step from the enemy king to the square ahead. By rank.
    PASSED_ENEMY_KING: Structure = [
        (   0,    0), (  -2,    0), (   0,    1), (  -3,    8), (  -3,   21), (  -9,   41), ( -10,   51), (   0,    0),
    ];
    /// The square ahead is occupied. By rank.
    PASSED_BLOCKED: Structure = [
        (   0,    0), (   8,  -14), (   3,   11), (  -3,    9), (  -7,    4), (  -3,    5), ( -14,  -46), (   0,    0),
    ];
    /// The square ahead is empty and not attacked. By rank.
    PASSED_SAFE_STEP: Structure = [
        (   0,    0), (  11,  -10), (  -5,   11), (   1,    6), (  -1,   17), (   6,   35), (  22,   52), (   0,    0),
    ];
    /// The square ahead is guarded. By rank.
    PASSED_ESCORTED: Structure = [
        (   0,    0), (   1,    4), (   1,   10), (  11,   10), (   4,   10), (  23,   31), (  79,   98), (   0,    0),
    ];
    /// The enemy neither holds nor attacks a square ahead. By rank.
    PASSED_FREE_PATH: Structure = [
        (   0,    0), ( -34,   29), ( -25,   14), ( -50,   23), ( -20,   28), (  -4,   30), (  43,   43), (   0,    0),
    ];
    /// It outruns the king in a pawn ending.
    PASSED_UNSTOPPABLE: Structure = [
        (  -7,   71),
    ];
    /// For the king's three files: by file from the edge, then by the nearest own pawn's rank, 0 if none.
    SHELTER: Safety = [
        ( -14,  -10), (  17,  -15), (   7,  -19), (  14,  -22), (  -8,    7), (  16,   22), (  36,   76), (   0,    0),
        ( -15,    0), (  15,   -1), (  10,   -4), (  -4,    0), (  -7,    9), (   5,    6), (  27,   21), (   0,    0),
        ( -14,   -7), (  19,   -3), (   3,   -2), (  -4,    1), (  -6,   11), (   4,    6), (  33,   13), (   0,    0),
        ( -10,   -3), (   5,   -3), (   2,   -1), (   2,   -1), (   2,    2), (  -8,    9), (   4,  -17), (   0,    0),
    ];
    /// For the king's three files: unblocked or blocked, then by the nearest enemy pawn's rank, 0 if none.
    STORM: Safety = [
        (  -5,    2), (  28,  -10), ( -30,   14), (  -2,    2), (  -3,   13), (   7,    3), (   0,    1), (   0,    0),
        (   0,    0), (   0,    0), ( -16,  -18), (  12,  -16), (  -2,    0), (  12,  -18), (   3,  -24), (   0,    0),
    ];
    /// For each attack on the king's zone: by a knight, bishop, rook, queen.
    ZONE_ATTACK: Safety = [
        (  -1,    0), (  -5,    1), (   4,   -1), (   0,    1),
    ];
    /// Without or with an enemy queen, then by the pieces that attack the zone.
    BESIEGERS: Safety = [
        (  10,    6), (  15,   12), (  12,   16), (  19,    2), (  -6,    5), ( -18,   -9), (   0,    0), (   0,    0),
        ( -14,   14), (  -4,    1), (  -5,  -31), ( -16,  -51), ( -46,  -34), ( -60,   -3), (  23,    0), (   0,    0),
    ];
    /// Without or with an enemy queen, then by the zone's attacked squares that only king or queen holds.
    WEAK_ZONE: Safety = [
        (  39,   -5), (  28,    6), (  18,    7), (  17,    4), (   2,    7), ( -34,   16), ( -28,    6), ( -53,   15),
        (   7,  -17), (   4,  -16), (  -4,  -23), ( -32,   -4), ( -72,   19), ( -88,   -1), ( -94,  -13), ( -45,  -22),
    ];
    /// By the squares that a queen would reach from the king's square.
    EXPOSURE: Safety = [
        (   5,  -27), (   1,   -2), (   2,    7), (   2,   -4), (   0,    2), (   2,    0), (   5,   -6), (   5,   -4),
        (   5,   -3), (   2,    1), (   0,   -2), (  -2,    1), (  -2,   -2), ( -15,    7), (  -6,    6), ( -19,    6),
    ];
    /// Without or with an enemy queen, then by the checker: knight, bishop, rook, queen.
    SAFE_CHECK: Safety = [
        ( -58,   -1), (  -9,  -21), ( -45,   -9), (   0,    0), ( -36,  -53), (  -6, -122), ( -50,  -26), ( -14,  -79),
    ];
    /// By the checker: knight, bishop, rook, queen.
    UNSAFE_CHECK: Safety = [
        (  -2,   -1), (  -3,  -15), ( -10,    3), (  -3,  -17),
    ];
}
