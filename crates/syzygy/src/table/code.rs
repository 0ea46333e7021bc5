//! The compression within a block: a canonical Huffman code, whose symbols each stand for a run of values.
//!
//! A symbol is either one value or a pair of other symbols. To find a value, the symbols before it have to be
//! skipped one after another, which is most of a probe's time. So the next few bits are looked up in a table
//! of hops, each of which skips all the short codes in those bits, or one long code, without a branch.

use std::hint::select_unpredictable;

use super::cursor::Cursor;
use crate::error::Damage;

/// How many bits choose a hop.
const HOP_BITS: u32 = 9;
const HOPS: usize = 1 << HOP_BITS;
const LONGEST_CODE: usize = 32;
const LONGEST_RUN: u16 = 256;
/// In place of a pair's second symbol: there is no pair, and the first is a value.
const NO_SYMBOL: u16 = 0xfff;

pub(super) struct Code {
    hops: Box<Hops>,
    /// The place of the last value in each symbol's run, and after those in each run that a hop makes of several.
    run_ends: Vec<u16>,
    symbols: Vec<Symbol>,
    shortest: u32,
    /// For each length from the shortest, the least code of that length, in the high bits. Longer codes are less.
    floors: [u32; LONGEST_CODE],
    /// For each length, what is added to a code, wrapping, to give its symbol.
    offsets: [u16; LONGEST_CODE],
}

/// A hop takes some bits, and those plus its offset give its place in `run_ends`.
struct Hops {
    bits: [u8; HOPS],
    offsets: [u16; HOPS],
}

/// The first `split` values of the run are those of `halves[0]`, and the rest those of `halves[1]`. If `split`
/// is 0, all its values are the same, and the halves are that value.
#[derive(Clone, Copy)]
struct Symbol {
    halves: [u16; 2],
    split: u16,
}

impl Code {
    pub(super) fn parse(cursor: &mut Cursor<'_>) -> Result<Self, Damage> {
        let [longest, shortest] = cursor.array()?.map(u32::from);
        if shortest == 0 || shortest > longest || longest > LONGEST_CODE as u32 {
            return Err(Damage::Code);
        }
        let first_symbols = (shortest..=longest).map(|_| cursor.word()).collect::<Result<Vec<_>, _>>()?;
        let (mut floors, mut offsets) = ([0; LONGEST_CODE], [0; LONGEST_CODE]);
        // From the longest codes, which start at zero and have the first symbols.
        let (mut least_code, mut longer_first) = (0_u64, first_symbols[first_symbols.len() - 1]);
        for (index, &first) in first_symbols.iter().enumerate().rev() {
            least_code = (least_code + u64::from(first.checked_sub(longer_first).ok_or(Damage::Code)?)) / 2;
            floors[index] =
                u32::try_from(least_code << (32 - shortest - index as u32)).map_err(|_| Damage::Code)?;
            offsets[index] = first.wrapping_sub(least_code as u16);
            longer_first = first;
        }

        let count = usize::from(cursor.word()?);
        let (symbols, run_ends) = read_symbols(cursor.take(3 * count)?.as_chunks().0).ok_or(Damage::Code)?;
        let hops = Box::new(Hops { bits: [0; HOPS], offsets: [0; HOPS] });
        let mut code = Self { hops, run_ends, symbols, shortest, floors, offsets };
        (0..HOPS).for_each(|prefix| code.plan_hop(prefix));
        Ok(code)
    }

    fn plan_hop(&mut self, prefix: usize) {
        let window = (prefix as u64) << (64 - HOP_BITS);
        let (first_bits, _) = self.first_symbol(window);
        let (bits, offset) =
            if first_bits > HOP_BITS && first_bits == self.first_symbol(window | !0 >> HOP_BITS).0 {
                (first_bits, self.offsets[(first_bits - self.shortest) as usize])
            } else {
                let (mut bits, mut values) = (0, 0_u16);
                while let (length, symbol) = self.first_symbol(window << bits)
                    && bits + length <= HOP_BITS
                    && symbol < self.symbols.len()
                {
                    (bits, values) = (bits + length, values + self.run_ends[symbol] + 1);
                }
                // If not even the first code's length is known, the run ends beyond any place, and the hop is not taken.
                self.run_ends.push(values.wrapping_sub(1));
                let bits = bits.max(1);
                (bits, (self.run_ends.len() as u16 - 1).wrapping_sub((window >> (64 - bits)) as u16))
            };
        (self.hops.bits[prefix], self.hops.offsets[prefix]) = (bits as u8, offset);
    }

    /// The length of the code in the high bits, and its symbol.
    #[inline(always)]
    fn first_symbol(&self, window: u64) -> (u32, usize) {
        let longer_by: u32 = self.floors.iter().map(|&floor| u32::from(floor > (window >> 32) as u32)).sum();
        let bits = self.shortest + longer_by;
        (
            bits,
            self.offsets[longer_by as usize % LONGEST_CODE]
                .wrapping_add((window >> (64 - bits)) as u16)
                .into(),
        )
    }

    /// The value at a place in a block, which has eight more bytes after it; `None` if the block is damaged.
    #[inline(always)]
    pub(super) fn decode(&self, block: &[u8], mut place: u32) -> Option<u16> {
        // At least 57 bits, from this one on.
        let window_at =
            |bit: usize| Some(u64::from_be_bytes(*block.get(bit / 8..)?.first_chunk()?) << (bit % 8));
        let (mut bit, mut window) = (0, window_at(0)?);
        loop {
            let mut prefix = (window >> (64 - HOP_BITS)) as usize;
            loop {
                let bits = u32::from(self.hops.bits[prefix]);
                let run =
                    self.hops.offsets[prefix].wrapping_add(window.wrapping_shr(bits.wrapping_neg()) as u16);
                let run_end = u32::from(*self.run_ends.get(usize::from(run))?);
                if place <= run_end {
                    break;
                }
                // The old window still holds the next prefix, so the next hop need not wait for the new one.
                prefix = (window << bits >> (64 - HOP_BITS)) as usize;
                (place, bit) = (place - run_end - 1, bit + bits as usize);
                window = window_at(bit)?;
            }
            let (bits, symbol) = self.first_symbol(window);
            let run_end = u32::from(*self.run_ends.get(symbol)?);
            if place <= run_end {
                return self.value_in_run(symbol, place as u16);
            }
            (place, bit) = (place - run_end - 1, bit + bits as usize);
            window = window_at(bit)?;
        }
    }

    #[inline(always)]
    fn value_in_run(&self, mut symbol: usize, mut place: u16) -> Option<u16> {
        loop {
            let Symbol { halves: [first, second], split } = *self.symbols.get(symbol)?;
            if split == 0 {
                return Some(first);
            }
            symbol = select_unpredictable(place < split, first, second).into();
            place -= select_unpredictable(place < split, 0, split);
        }
    }
}

/// The symbols, and where their runs end, from pairs of 12-bit numbers.
fn read_symbols(pairs: &[[u8; 3]]) -> Option<(Vec<Symbol>, Vec<u16>)> {
    /// A symbol that contains itself runs out of depth.
    fn resolve(
        pairs: &[[u8; 3]],
        known: &mut [Option<(Symbol, u16)>],
        at: u16,
        depth: u16,
    ) -> Option<(Symbol, u16)> {
        if let Some(resolved) = *known.get(usize::from(at))? {
            return Some(resolved);
        }
        let [low, middle, high] = pairs[usize::from(at)].map(u16::from);
        let halves @ [first, second] = [low | (middle & 15) << 8, middle >> 4 | high << 4];
        let resolved = if second == NO_SYMBOL {
            (Symbol { halves: [first; 2], split: 0 }, 1)
        } else {
            let (front, split) = resolve(pairs, known, first, depth.checked_sub(1)?)?;
            let (back, rest) = resolve(pairs, known, second, depth - 1)?;
            let all_same = front.split == 0 && back.split == 0 && front.halves == back.halves;
            (if all_same { front } else { Symbol { halves, split } }, split + rest)
        };
        known[usize::from(at)] = Some(resolved).filter(|&(_, values)| values <= LONGEST_RUN);
        known[usize::from(at)]
    }

    let count = u16::try_from(pairs.len()).ok().filter(|&count| count <= NO_SYMBOL + 1)?;
    let mut known = vec![None; pairs.len()];
    let resolved = (0..count).map(|at| resolve(pairs, &mut known, at, LONGEST_RUN));
    resolved.map(|symbol| symbol.map(|(symbol, values)| (symbol, values - 1))).collect()
}
