//! Positions in 32 bytes.

use std::mem::MaybeUninit;

use schlagwerk_position::Packed;

use crate::{
    position::SchlagwerkPosition,
    status::{SchlagwerkStatus, answer, required},
};

/// A position in 32 bytes, for data sets. The layout is that of the Rust library's `Packed`.
#[repr(C)]
pub struct SchlagwerkPacked {
    /// The same on every machine.
    pub bytes: [u8; 32],
}

/// Packs a position. More than 32 men, or a halfmove clock above 65,535, are a bad argument.
#[unsafe(no_mangle)]
pub extern "C" fn schlagwerk_pack(
    position: Option<&SchlagwerkPosition>,
    packed: Option<&mut MaybeUninit<SchlagwerkPacked>>,
) -> SchlagwerkStatus {
    answer(packed, || {
        let Packed(bytes) =
            required(position)?.0.pack().map_err(|error| SchlagwerkStatus::BadArgument.because(error))?;
        Ok(SchlagwerkPacked { bytes })
    })
}

/// Sets a position from packed bytes. Those that are no position's are a bad argument.
#[unsafe(no_mangle)]
pub extern "C" fn schlagwerk_unpack(
    packed: Option<&SchlagwerkPacked>,
    position: Option<&mut MaybeUninit<SchlagwerkPosition>>,
) -> SchlagwerkStatus {
    answer(position, || {
        let unpacked = Packed(required(packed)?.bytes).unpack();
        unpacked.map(SchlagwerkPosition).map_err(|error| SchlagwerkStatus::BadArgument.because(error))
    })
}
