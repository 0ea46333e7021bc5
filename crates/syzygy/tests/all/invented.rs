//! Tables of up to seven men, in the real format but with invented values.
//!
//! Real ones take terabytes to generate. Here a value depends on its number modulo a prime, so two probers agree
//! only if they number positions alike. The blocks are all zeros, and take no room on disk.

use std::{
    fs::{self, OpenOptions},
    path::{Path, PathBuf},
};

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::SliceRandom};
use schlagwerk_position::{Piece, Role, Stage};
use schlagwerk_syzygy::{Error, Metric};
use tempfile::TempDir;

use crate::support::{men_of, open, random_position, to_shakmaty};

const RUN: u64 = 251;
const BLOCK_BYTES: u64 = 32;
const BLOCK_VALUES: u64 = 8 * BLOCK_BYTES * RUN;
const SPAN: u64 = 1 << 20;

fn choose(n: u64, k: usize) -> u64 {
    (0..k as u64).fold(1, |ways, i| ways * n.saturating_sub(i) / (i + 1))
}

/// A random order of the digits and the men, as the header's nibbles, and how many positions the part has.
fn random_layout(men: &[Piece], file: u64, rng: &mut Xoshiro256PlusPlus) -> (Vec<u8>, u64) {
    let mut kinds: Vec<_> = men.chunk_by(Piece::eq).collect();
    kinds.shuffle(rng);
    let pawn_kinds = kinds.iter().filter(|kind| kind[0].role() == Role::Pawn).count();
    let singles = kinds.iter().filter(|kind| kind.len() == 1).count().min(3);
    let (leading_kinds, mut size) = if pawn_kinds > 0 {
        kinds.sort_by_key(|kind| kind[0].min(Piece::WhiteKnight));
        (1, (0..6).map(|rank| choose(47 - 12 * file - 2 * rank, kinds[0].len() - 1)).sum())
    } else {
        kinds.sort_by_key(|kind| kind.len() > 1);
        (singles, if singles == 3 { 31_332 } else { 462 })
    };
    let mut placed = kinds[..leading_kinds].concat().len() as u64;
    for kind in &kinds[leading_kinds..] {
        size *= choose(if kind[0].role() == Role::Pawn { 48 } else { 64 } - placed, kind.len());
        placed += kind.len() as u64;
    }
    let mut nibbles: Vec<u8> = (0..=(kinds.len() - leading_kinds) as u8).collect();
    nibbles.shuffle(rng);
    nibbles.truncate(pawn_kinds.max(1));
    nibbles.extend(kinds.concat().iter().map(|piece| piece.role() as u8 + 1 + 8 * piece.color() as u8));
    (nibbles, size)
}

/// The description of a code in which the bit 0 stands for a run of random values from 0 to 4.
fn random_code(rng: &mut Xoshiro256PlusPlus) -> Vec<u8> {
    let mut pairs: Vec<[u32; 2]> = (0..5).map(|value| [value, 0xfff]).collect();
    (1..RUN).for_each(|_| pairs.push([pairs.len() as u32 - 1, rng.random_range(0..5)]));
    let mut bytes =
        [[1, 1], (pairs.len() as u16 - 1).to_le_bytes(), (pairs.len() as u16).to_le_bytes()].concat();
    pairs.iter().for_each(|[first, second]| bytes.extend(&(first | second << 12).to_le_bytes()[..3]));
    bytes
}

/// Writes a table. A DTZ table has White to move, and lists of 16-bit distances.
pub(crate) fn write_table(
    folder: &Path,
    ending: &str,
    metric: Metric,
    rng: &mut Xoshiro256PlusPlus,
) -> PathBuf {
    let (men, has_pawns, is_wdl) = (men_of(ending), ending.contains('P'), metric == Metric::Wdl);
    let lopsided = ending.split_once('v').is_some_and(|(white, black)| white != black);
    let mut bytes = if is_wdl { vec![0x71, 0xe8, 0x23, 0x5d] } else { vec![0xd7, 0x66, 0x0c, 0xa5] };
    bytes.push((men.len() as u8) << 4 | u8::from(has_pawns) << 1 | u8::from(lopsided));
    let mut sizes = Vec::new();
    for file in 0..if has_pawns { 4 } else { 1 } {
        let [(white, size), (black, _)] = [(); 2].map(|()| random_layout(&men, file, rng));
        bytes.extend(white.iter().zip(black).map(|(white, black)| white | black << 4));
        sizes.extend(vec![size; if lopsided && is_wdl { 2 } else { 1 }]);
    }
    let align = |bytes: &mut Vec<u8>, multiple| bytes.resize(bytes.len().next_multiple_of(multiple), 0);
    let blocks = |size: &u64| (size.next_multiple_of(SPAN).div_ceil(BLOCK_VALUES) as u32).next_multiple_of(2);
    align(&mut bytes, 2);
    for size in &sizes {
        bytes.extend([if is_wdl { 0 } else { 2 | 4 | 16 }, BLOCK_BYTES.ilog2() as u8, SPAN.ilog2() as u8, 0]);
        bytes.extend(blocks(size).to_le_bytes());
        bytes.extend(random_code(rng));
        align(&mut bytes, 2);
    }
    for _ in 0..if is_wdl { 0 } else { 4 * sizes.len() } {
        bytes.extend(
            [5].into_iter().chain((0..5).map(|_| rng.random_range(0..600))).flat_map(u16::to_le_bytes),
        );
    }
    for middle in sizes.iter().flat_map(|size| (0..size.div_ceil(SPAN)).map(|span| span * SPAN + SPAN / 2)) {
        bytes.extend(&((middle / BLOCK_VALUES) | (middle % BLOCK_VALUES) << 32).to_le_bytes()[..6]);
    }
    let all_blocks: u32 = sizes.iter().map(blocks).sum();
    bytes.extend((BLOCK_VALUES as u16 - 1).to_le_bytes().repeat(all_blocks as usize));
    align(&mut bytes, 64);

    let path = folder.join(ending).with_extension(if is_wdl { "rtbw" } else { "rtbz" });
    fs::write(&path, &bytes).unwrap();
    let length = bytes.len() as u64 + u64::from(all_blocks) * BLOCK_BYTES + 16;
    OpenOptions::new().write(true).open(&path).unwrap().set_len(length).unwrap();
    path
}

#[test]
fn positions_of_every_shape_of_ending_are_numbered_as_shakmaty_numbers_them() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let endings = "KRvK KPvK KNNvK KQvKQ KPvKP KRBvKN KPPvKP KPPPvK KRPvKR KQRvKRB KNNvKNN KPPvKPP KRPvKRP \
                   KQRBvKRN KNNNvKBB KRRRRRvK KPPPPPvK KPPPvKPP KQPPPPvK KRRPvKPP";
    for ending in endings.split_whitespace() {
        let folder = TempDir::new().unwrap();
        write_table(folder.path(), ending, Metric::Wdl, &mut rng);
        write_table(folder.path(), ending, Metric::Dtz, &mut rng);
        let (ours, oracle) = open(&[folder.path().into()]);
        let (mut results, mut distances) = ([0; 5], 0);
        for _ in 0..3000 {
            let position = random_position(ending, &mut rng);
            if !position.moves(Stage::Noisy).is_empty() {
                continue;
            }
            let (wdl, theirs) = (ours.wdl(&position).unwrap(), to_shakmaty(&position));
            assert_eq!(wdl as i32, oracle.probe_wdl_after_zeroing(&theirs).unwrap() as i32, "{position}");
            results[(wdl as i32 + 2) as usize] += 1;
            // With pawns, or for the turn that is not stored, the values would have to make sense as chess.
            let roles = Role::ALL.into_iter().rev();
            let letters = |role: Role| {
                role.char().to_string().repeat(position.board().pieces(position.turn(), role).len())
            };
            if !ending.contains('P')
                && ending.to_lowercase().starts_with(&(roles.map(letters).collect::<String>() + "v"))
            {
                assert_eq!(
                    ours.dtz(&position).unwrap(),
                    oracle.probe_dtz(&theirs).unwrap().ignore_rounding().0
                );
                distances += 1;
            }
        }
        assert!(results.iter().all(|&count| count > 50), "{ending}: {results:?}");
        assert!(distances > 100 || ending.contains('P'), "{ending}");
    }
}

#[test]
fn errors_name_their_cause() {
    let folder = TempDir::new().unwrap();
    let path = write_table(folder.path(), "KRvKN", Metric::Wdl, &mut Xoshiro256PlusPlus::seed_from_u64(2));
    fs::copy(path, folder.path().join("KRvKB.rtbw")).unwrap();
    fs::write(folder.path().join("kqvk.RTBW"), "<html>Not found</html>").unwrap();
    fs::write(folder.path().join("KQvK.txt"), "").unwrap();
    fs::create_dir(folder.path().join("KPvK.rtbw")).unwrap();
    let mut tablebase = schlagwerk_syzygy::Tablebase::new();
    assert_eq!((tablebase.add_directory(folder.path()).unwrap(), tablebase.max_men()), (4, 4));
    assert!(matches!(tablebase.add_directory(folder.path().join("none")), Err(Error::Unreadable { .. })));

    for (fen, cause) in [
        ("4k3/8/8/8/8/8/8/R3K1n1 w Q", "castling right"),
        ("4k3/pppppp2/8/8/8/8/8/4K3 w", "has 8 men"),
        ("4k3/pq6/8/8/8/8/8/4K1RR w", "KQPvKRR.rtbw is missing"),
        ("n3k3/8/8/8/8/8/8/R3K3 w", "KRvK.rtbw is missing"),
        ("1b2k3/8/8/8/8/8/8/R3K3 w", "KRvKB.rtbw is damaged: its header"),
        ("4k3/8/8/8/8/8/8/Q3K3 w", "kqvk.RTBW is damaged: it does not begin"),
        ("4k3/8/8/8/8/8/P7/4K3 w", "KPvK.rtbw: it is not a plain file"),
    ] {
        let error = tablebase.wdl(&fen.parse().unwrap()).unwrap_err().to_string();
        assert!(error.contains(cause), "{fen}: {error}");
    }
    assert_eq!(tablebase.failures().count(), 3);
}
