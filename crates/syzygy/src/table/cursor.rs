//! Reading a file's header from front to back.

use std::ops::Range;

use crate::error::Damage;

pub(super) struct Cursor<'a> {
    bytes: &'a [u8],
    at: usize,
}

impl<'a> Cursor<'a> {
    pub(super) fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, at: 0 }
    }

    /// Passes over `len` bytes, and says where they lie.
    pub(super) fn section(&mut self, len: u64) -> Result<Range<usize>, Damage> {
        let end = usize::try_from(len).ok().and_then(|len| self.at.checked_add(len));
        let section = self.at..end.filter(|&end| end <= self.bytes.len()).ok_or(Damage::CutShort)?;
        self.at = section.end;
        Ok(section)
    }

    pub(super) fn take(&mut self, len: usize) -> Result<&'a [u8], Damage> {
        Ok(&self.bytes[self.section(len as u64)?])
    }

    pub(super) fn array<const N: usize>(&mut self) -> Result<[u8; N], Damage> {
        self.take(N)?.try_into().map_err(|_| Damage::CutShort)
    }

    pub(super) fn peek(&self) -> Result<u8, Damage> {
        self.bytes.get(self.at).copied().ok_or(Damage::CutShort)
    }

    pub(super) fn byte(&mut self) -> Result<u8, Damage> {
        self.array().map(u8::from_le_bytes)
    }

    pub(super) fn word(&mut self) -> Result<u16, Damage> {
        self.array().map(u16::from_le_bytes)
    }

    pub(super) fn align(&mut self, multiple: usize) {
        self.at = self.at.next_multiple_of(multiple);
    }
}
