//! Perft as a WebAssembly module with no imports. `wasm.mjs` runs suites on it under Node.

use std::cell::RefCell;

use schlagwerk_perft::perft;

thread_local! {
    static FEN: RefCell<String> = const { RefCell::new(String::new()) };
}

/// Appends a character to the FEN of the next count.
#[expect(unsafe_code, reason = "an export needs its plain name")]
#[unsafe(no_mangle)]
pub extern "C" fn push_char(code: u32) {
    FEN.with_borrow_mut(|fen| fen.extend(char::from_u32(code)));
}

/// Counts the leaves below the FEN, which it clears. Gives -1 for any error.
#[expect(unsafe_code, reason = "an export needs its plain name")]
#[unsafe(no_mangle)]
pub extern "C" fn count_leaves(depth: u32) -> i64 {
    let count = || perft(&FEN.take().parse().ok()?, depth).ok()?.try_into().ok();
    count().unwrap_or(-1)
}
