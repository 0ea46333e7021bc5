//! The tables that the header's inline look-ups read. Each has a pointer of its own, so that the linker can
//! drop those that a program does not use.

use schlagwerk_position::tables;

/// cbindgen:ignore
#[unsafe(no_mangle)]
static schlagwerk_table_sliders: &tables::Sliders = &tables::SLIDERS;

/// cbindgen:ignore
#[unsafe(no_mangle)]
static schlagwerk_table_by_magic: &[u64; tables::SLOTS] = &tables::BY_MAGIC;

/// cbindgen:ignore
#[unsafe(no_mangle)]
static schlagwerk_table_by_pext: &[u64; tables::SLOTS] = &tables::BY_PEXT;

/// cbindgen:ignore
#[unsafe(no_mangle)]
static schlagwerk_table_unblocked: &[[u64; 64]; 12] = &tables::UNBLOCKED;

/// cbindgen:ignore
#[unsafe(no_mangle)]
static schlagwerk_table_between: &[[u64; 64]; 64] = &tables::BETWEEN;

/// cbindgen:ignore
#[unsafe(no_mangle)]
static schlagwerk_table_line: &[[u64; 64]; 64] = &tables::LINE;
