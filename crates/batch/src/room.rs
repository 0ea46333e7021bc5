//! Growing a vector without aborting.

use schlagwerk_memory::can_back;

use crate::Error;

/// Makes room for `rows` rows of `width` values in all.
///
/// # Errors
/// If the memory cannot be had, where a growing vector would abort.
pub fn make_room<T>(values: &mut Vec<T>, rows: usize, width: usize) -> Result<(), Error> {
    let more = rows.saturating_mul(width).saturating_sub(values.len());
    let fits = more <= values.capacity() - values.len()
        || can_back(more.saturating_mul(size_of::<T>())) && values.try_reserve(more).is_ok();
    if fits { Ok(()) } else { Err(Error::OutOfMemory(rows)) }
}

pub(crate) fn collect<T>(items: impl ExactSizeIterator<Item = T>) -> Result<Vec<T>, Error> {
    let mut values = Vec::new();
    make_room(&mut values, items.len(), 1)?;
    values.extend(items);
    Ok(values)
}
