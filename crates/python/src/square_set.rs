//! `SquareSet`.

use std::cell::Cell;

use arrayvec::ArrayVec;
use pyo3::{
    exceptions::PyKeyError,
    intern,
    prelude::*,
    types::{PyBytes, PyInt, PyIterator, PyTuple},
};
use schlagwerk_position::{Bitboard, Square};

use crate::{
    convert::{At, Mask, argument, comparison},
    gil::{Gil, Holder, Pool},
    rules::descending,
};

/// A set of squares. `int()` gives its mask, and wherever it takes another set, a mask or any squares will do.
#[pyclass(frozen, subclass, module = "schlagwerk")]
pub(crate) struct SquareSet(Gil<Cell<Bitboard>>);

impl Holder for SquareSet {
    type Value = Bitboard;

    fn holding(value: Bitboard) -> Self {
        Self(Gil::new(Cell::new(value)))
    }

    fn cell(&self) -> &Gil<Cell<Bitboard>> {
        &self.0
    }
}

argument!(
    /// A set, a mask or an iterable of squares. As a result it is a `SquareSet`.
    Set(Bitboard) = |object| match object.cast::<SquareSet>() {
        Ok(set) => Ok(set.get().value(object.py())),
        Err(_) => read_other(&object),
    }
);

fn read_other(object: &Bound<'_, PyAny>) -> PyResult<Bitboard> {
    if object.is_instance_of::<PyInt>() {
        return Ok(object.extract::<Mask>()?.0);
    }
    match object.try_iter() {
        Ok(squares) => squares.map(|square| Ok(square?.extract::<At>()?.0)).collect(),
        Err(error) => {
            Ok(object.call_method0(intern!(object.py(), "__int__")).map_err(|_| error)?.extract::<Mask>()?.0)
        }
    }
}

impl<'py> IntoPyObject<'py> for Set {
    type Target = SquareSet;
    type Output = Bound<'py, SquareSet>;
    type Error = PyErr;

    #[inline(always)]
    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        static POOL: Pool<SquareSet, 32> = Pool::new();
        POOL.object(py, self.0)
    }
}

/// An iterator over bytes gives small integers faster than one of ours could.
#[inline(always)]
pub(crate) fn iterator(
    py: Python<'_>,
    squares: impl Iterator<Item = Square>,
) -> PyResult<Bound<'_, PyIterator>> {
    let mut bytes = ArrayVec::<u8, 64>::new();
    squares.for_each(|square| bytes.push(square as u8));
    PyBytes::new(py, &bytes).try_iter()
}

#[pymethods]
impl SquareSet {
    #[new]
    #[pyo3(signature = (*_args, **_keywords), text_signature = "(squares=0)")]
    fn new(_args: &Bound<'_, PyTuple>, _keywords: Option<&Bound<'_, PyAny>>) -> Self {
        Self::holding(Bitboard::EMPTY)
    }

    #[pyo3(signature = (squares = Set(Bitboard::EMPTY)))]
    fn __init__(&self, py: Python<'_>, squares: Set) {
        self.store(py, squares.0);
    }

    #[getter]
    fn mask(&self, py: Python<'_>) -> u64 {
        self.value(py).0
    }

    #[setter]
    fn set_mask(&self, py: Python<'_>, mask: Mask) {
        self.store(py, mask.0);
    }

    fn __contains__(&self, square: &Bound<'_, PyAny>) -> bool {
        let index = square.extract().ok().and_then(Square::from_index);
        index.is_some_and(|index| self.value(square.py()).contains(index))
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        iterator(py, self.value(py).into_iter())
    }

    fn __reversed__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        iterator(py, descending(self.value(py)))
    }

    fn __len__(&self, py: Python<'_>) -> usize {
        self.value(py).len()
    }

    fn __bool__(&self, py: Python<'_>) -> bool {
        self.value(py).any()
    }

    fn __int__(&self, py: Python<'_>) -> u64 {
        self.mask(py)
    }

    fn __index__(&self, py: Python<'_>) -> u64 {
        self.mask(py)
    }

    fn __eq__(&self, other: &Bound<'_, PyAny>) -> Py<PyAny> {
        comparison(other.py(), other.extract::<Set>().ok().map(|set| set.0 == self.value(other.py())))
    }

    /// Adds a square.
    fn add(&self, py: Python<'_>, square: At) {
        self.store(py, self.value(py) | square.0);
    }

    /// Removes a square, if it is there.
    fn discard(&self, py: Python<'_>, square: At) {
        self.store(py, self.value(py) - square.0);
    }

    /// Removes a square, or raises `KeyError`.
    fn remove(&self, py: Python<'_>, square: At) -> PyResult<()> {
        let is_there = self.value(py).contains(square.0);
        self.discard(py, square);
        if is_there { Ok(()) } else { Err(PyKeyError::new_err(square.0.index())) }
    }

    /// Removes the lowest square and returns it, or raises `KeyError`.
    fn pop(&self, py: Python<'_>) -> PyResult<usize> {
        let square =
            self.value(py).first().ok_or_else(|| PyKeyError::new_err("pop from an empty SquareSet"))?;
        self.discard(py, At(square));
        Ok(square.index())
    }

    /// Whether the sets have no square in common.
    fn isdisjoint(&self, py: Python<'_>, other: Set) -> bool {
        (self.value(py) & other.0).is_empty()
    }

    /// Whether the other set has all squares of this one.
    fn issubset(&self, py: Python<'_>, other: Set) -> bool {
        (self.value(py) - other.0).is_empty()
    }

    /// Whether this set has all squares of the other.
    fn issuperset(&self, py: Python<'_>, other: Set) -> bool {
        (other.0 - self.value(py)).is_empty()
    }

    /// The set with the ranks reversed.
    fn mirror(&self, py: Python<'_>) -> Set {
        Set(self.value(py).flipped())
    }

    /// An independent set.
    fn copy(&self, py: Python<'_>) -> Set {
        Set(self.value(py))
    }

    /// For each of the 64 squares, whether it is in the set.
    fn tolist(&self, py: Python<'_>) -> [bool; 64] {
        Square::ALL.map(|square| self.value(py).contains(square))
    }

    fn __invert__(&self, py: Python<'_>) -> Set {
        Set(!self.value(py))
    }

    fn __lshift__(&self, py: Python<'_>, shift: u32) -> Set {
        Set(Bitboard(self.mask(py).unbounded_shl(shift)))
    }

    fn __rshift__(&self, py: Python<'_>, shift: u32) -> Set {
        Set(Bitboard(self.mask(py).unbounded_shr(shift)))
    }

    fn __ilshift__(&self, py: Python<'_>, shift: u32) {
        self.store(py, self.__lshift__(py, shift).0);
    }

    fn __irshift__(&self, py: Python<'_>, shift: u32) {
        self.store(py, self.__rshift__(py, shift).0);
    }
}

/// The operations of sets, as methods, as operators and in place.
#[pymethods]
impl SquareSet {
    /// The squares in either set.
    fn union(&self, py: Python<'_>, other: Set) -> Set {
        Set(self.value(py) | other.0)
    }

    fn __or__(&self, py: Python<'_>, other: Set) -> Set {
        self.union(py, other)
    }

    fn __ror__(&self, py: Python<'_>, other: Set) -> Set {
        Set(other.0 | self.value(py))
    }

    fn __ior__(&self, py: Python<'_>, other: Set) {
        self.store(py, self.union(py, other).0);
    }

    /// The squares in both sets.
    fn intersection(&self, py: Python<'_>, other: Set) -> Set {
        Set(self.value(py) & other.0)
    }

    fn __and__(&self, py: Python<'_>, other: Set) -> Set {
        self.intersection(py, other)
    }

    fn __rand__(&self, py: Python<'_>, other: Set) -> Set {
        Set(other.0 & self.value(py))
    }

    fn __iand__(&self, py: Python<'_>, other: Set) {
        self.store(py, self.intersection(py, other).0);
    }

    /// The squares that the other set lacks.
    fn difference(&self, py: Python<'_>, other: Set) -> Set {
        Set(self.value(py) - other.0)
    }

    fn __sub__(&self, py: Python<'_>, other: Set) -> Set {
        self.difference(py, other)
    }

    fn __rsub__(&self, py: Python<'_>, other: Set) -> Set {
        Set(other.0 - self.value(py))
    }

    fn __isub__(&self, py: Python<'_>, other: Set) {
        self.store(py, self.difference(py, other).0);
    }

    /// The squares in just one of the sets.
    fn symmetric_difference(&self, py: Python<'_>, other: Set) -> Set {
        Set(self.value(py) ^ other.0)
    }

    fn __xor__(&self, py: Python<'_>, other: Set) -> Set {
        self.symmetric_difference(py, other)
    }

    fn __rxor__(&self, py: Python<'_>, other: Set) -> Set {
        Set(other.0 ^ self.value(py))
    }

    fn __ixor__(&self, py: Python<'_>, other: Set) {
        self.store(py, self.symmetric_difference(py, other).0);
    }
}
