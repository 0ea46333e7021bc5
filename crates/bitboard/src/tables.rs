//! The tables that the build script writes. They are public only so that the C interface can hand them to
//! its header's inline look-ups.

/// For each square of a bishop and then of a rook, how its blockers choose a slot of [`BY_MAGIC`] or
/// [`BY_PEXT`].
#[repr(C)]
pub struct Sliders {
    /// The squares that can block.
    pub masks: [u64; 128],
    /// Where its slots begin. It has one for each subset of the mask.
    pub offsets: [u64; 128],
    /// The multiplier that hashes the blockers.
    pub magics: [u64; 128],
    /// The low bits of the product that are dropped: 64, less the squares of the mask.
    pub shifts: [u8; 128],
}

include!(concat!(env!("OUT_DIR"), "/tables.rs"));
