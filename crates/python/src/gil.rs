//! Data that the interpreter lock guards, and objects that are used again.

use std::cell::Cell;

use pyo3::{PyClass, prelude::*, pyclass::boolean_struct::True};

/// A value that only the holder of the interpreter lock reaches. PyO3's own borrow flag is atomic, which costs a
/// short call a third of its time.
pub(crate) struct Gil<T>(T);

// SAFETY: `get` asks for proof that the thread is attached, the package refuses to load where that does not
// exclude other threads, and nothing that is borrowed from a `Gil` is passed to a detached closure.
#[expect(unsafe_code, reason = "the interpreter lock orders all access")]
unsafe impl<T> Sync for Gil<T> {}
// SAFETY: As above; a `Gil` lives in a static or in a Python object, which is dropped under the lock.
#[expect(unsafe_code, reason = "the interpreter lock orders all access")]
unsafe impl<T> Send for Gil<T> {}

impl<T> Gil<T> {
    pub(crate) const fn new(value: T) -> Self {
        Self(value)
    }

    #[inline(always)]
    pub(crate) fn get(&self, _: Python<'_>) -> &T {
        &self.0
    }
}

/// A class whose objects hold one plain value, which can be changed.
pub(crate) trait Holder: PyClass<Frozen = True> + Sync + Into<PyClassInitializer<Self>> {
    type Value: Copy;

    fn holding(value: Self::Value) -> Self;

    fn cell(&self) -> &Gil<Cell<Self::Value>>;

    #[inline(always)]
    fn value(&self, py: Python<'_>) -> Self::Value {
        self.cell().get(py).get()
    }

    #[inline(always)]
    fn store(&self, py: Python<'_>, value: Self::Value) {
        self.cell().get(py).set(value);
    }
}

/// The last `N` objects that were handed out. One that nobody holds any longer is given a new value and handed
/// out again, since making an object takes far longer than finding a move. No two users ever share one.
pub(crate) struct Pool<T, const N: usize> {
    objects: Gil<[Cell<Option<Py<T>>>; N]>,
    next: Gil<Cell<usize>>,
}

impl<T, const N: usize> Pool<T, N> {
    pub(crate) const fn new() -> Self {
        Self { objects: Gil::new([const { Cell::new(None) }; N]), next: Gil::new(Cell::new(0)) }
    }

    fn slot(&self, py: Python<'_>) -> &Cell<Option<Py<T>>> {
        &self.objects.get(py)[self.next.get(py).get() % N]
    }

    /// The oldest object, if nobody else holds it.
    #[inline(always)]
    pub(crate) fn spare<'py>(&self, py: Python<'py>) -> Option<Bound<'py, T>> {
        self.next.get(py).update(|next| next.wrapping_add(1));
        let object = self.slot(py).take()?;
        let spare = is_unshared(object.bind(py).as_any()).then(|| object.bind(py).clone());
        std::mem::forget(self.slot(py).replace(Some(object)));
        spare
    }

    /// Puts a new object in place of the one that [`Self::spare`] has just looked at.
    pub(crate) fn keep(&self, object: &Bound<'_, T>) {
        let replaced = self.slot(object.py()).replace(Some(object.clone().unbind()));
        drop(replaced.map(|replaced| replaced.into_bound(object.py())));
    }
}

impl<T: Holder, const N: usize> Pool<T, N> {
    #[inline(always)]
    pub(crate) fn object<'py>(&self, py: Python<'py>, value: T::Value) -> PyResult<Bound<'py, T>> {
        let spare = self.spare(py).inspect(|object| object.get().store(py, value));
        spare.map_or_else(|| self.create(py, value), Ok)
    }

    #[inline(never)]
    fn create<'py>(&self, py: Python<'py>, value: T::Value) -> PyResult<Bound<'py, T>> {
        Bound::new(py, T::holding(value)).inspect(|object| self.keep(object))
    }
}

#[inline(always)]
#[expect(unsafe_code, reason = "PyO3 has no safe way to read a reference count")]
fn is_unshared(object: &Bound<'_, PyAny>) -> bool {
    // SAFETY: The object is alive, and the thread is attached.
    unsafe { pyo3::ffi::Py_REFCNT(object.as_ptr()) == 1 }
}
