//! Many positions or games in, NumPy arrays out.

mod arrays;
mod errors;
mod games;
mod loader;
mod tables;

pub(crate) use tables::{bitboards, legal_move_masks, move_counts, scores};

/// What `schlagwerk.batch` is built on. That package makes the arrays and checks their shapes.
#[pyo3::pymodule(name = "_batch")]
pub(crate) mod native {
    #[pymodule_export]
    use super::{arrays::shapes, games::Games, loader::Loader};
}
