//! The calls that evaluation and search loops make most, entered straight from the interpreter.
//!
//! PyO3's entry parses keywords, checks the class again and counts the attachment in thread-local storage, which
//! is as much as these calls themselves cost. A shortcut takes only positional arguments and only succeeds;
//! anything else goes to the ordinary method, so the two cannot differ.
#![expect(unsafe_code, reason = "this is the C boundary")]

use std::{ffi::CString, num::NonZeroUsize, panic, ptr};

use pyo3::{
    IntoPyObjectExt, ffi,
    prelude::*,
    sync::PyOnceLock,
    types::{PyDict, PyTuple, PyType},
};

use super::{Access, BaseBoard, Board, is_subclassed};
use crate::gil::Pool;

type Object = *mut ffi::PyObject;

trait Shortcut {
    const NAME: &str;

    fn ordinary() -> &'static PyOnceLock<Py<PyAny>>;

    /// `None` leaves the board as it was.
    fn answer<'py>(
        board: &Bound<'py, Board>,
        arguments: &[Borrowed<'_, 'py, PyAny>],
    ) -> Option<Bound<'py, PyAny>>;
}

/// # Safety
/// It must be called as a method of `Board` with the flags `METH_FASTCALL | METH_KEYWORDS` is.
unsafe extern "C" fn enter<S: Shortcut>(
    board: Object,
    values: *const Object,
    count: isize,
    names: Object,
) -> Object {
    // SAFETY: The interpreter is attached, has checked the class of `board`, and lends `count` arguments and then
    // one for each of `names`. `Borrowed` is a transparent pointer.
    let (board, names, values) = unsafe {
        let py = Python::assume_attached();
        let names = Borrowed::from_ptr_or_opt(py, names).map(|names| names.cast_unchecked::<PyTuple>());
        let length = count as usize + names.map_or(0, |names| names.len());
        let values: &[Borrowed<'_, '_, PyAny>] =
            if length == 0 { &[] } else { std::slice::from_raw_parts(values.cast(), length) };
        (Borrowed::from_ptr(py, board).cast_unchecked::<Board>(), names, values)
    };
    if names.is_none()
        && let Ok(Some(answer)) = panic::catch_unwind(panic::AssertUnwindSafe(|| S::answer(&board, values)))
    {
        return answer.into_ptr();
    }
    call_ordinary(S::ordinary(), &board, values, names.as_deref()).map_or_else(
        |error| {
            error.restore(board.py());
            ptr::null_mut()
        },
        Bound::into_ptr,
    )
}

#[inline(never)]
fn call_ordinary<'py>(
    method: &PyOnceLock<Py<PyAny>>,
    board: &Bound<'py, Board>,
    values: &[Borrowed<'_, 'py, PyAny>],
    names: Option<&Bound<'py, PyTuple>>,
) -> PyResult<Bound<'py, PyAny>> {
    let (py, keywords) = (board.py(), PyDict::new(board.py()));
    let (positional, named) = values.split_at(values.len() - names.map_or(0, |names| names.len()));
    names.into_iter().flatten().zip(named).try_for_each(|(name, value)| keywords.set_item(name, value))?;
    let arguments = [&[board.as_any().as_borrowed()], positional].concat();
    let method = method.get(py).expect("it was kept before the shortcut was installed");
    method.bind(py).call(PyTuple::new(py, arguments)?, Some(&keywords))
}

fn install_one<S: Shortcut>(class: &Bound<'_, PyType>) -> PyResult<()> {
    let (py, ordinary) = (class.py(), class.getattr(S::NAME)?);
    let doc = format!(
        "{}{}\n--\n\n{}",
        S::NAME,
        ordinary.getattr("__text_signature__")?,
        ordinary.getattr("__doc__")?
    );
    S::ordinary().get_or_init(py, || ordinary.unbind());
    let definition = Box::leak(Box::new(ffi::PyMethodDef {
        ml_name: CString::new(S::NAME)?.into_raw(),
        ml_meth: ffi::PyMethodDefPointer { PyCFunctionFastWithKeywords: enter::<S> },
        ml_flags: ffi::METH_FASTCALL | ffi::METH_KEYWORDS,
        ml_doc: CString::new(doc)?.into_raw(),
    }));
    // SAFETY: The definition is never freed, and its flags are those that `enter` needs.
    let method =
        unsafe { Bound::from_owned_ptr_or_err(py, ffi::PyDescr_NewMethod(class.as_type_ptr(), definition)) };
    class.setattr(S::NAME, method?)
}

macro_rules! shortcuts {
    ($($name:ident($board:ident $(, $argument:ident)*) => $answer:expr;)+) => {
        /// Puts the shortcuts in place of `Board`'s methods.
        pub(crate) fn install(py: Python<'_>) -> PyResult<()> {
            let offset = |name| py.get_type::<Board>().getattr(name).and_then(|at| at.extract::<NonZeroUsize>());
            if let (Ok(attributes), Ok(references)) = (offset("__dictoffset__"), offset("__weakrefoffset__")) {
                OFFSETS.get_or_init(py, || [attributes.get(), references.get()]);
            }
            $({
                struct Method;

                impl Shortcut for Method {
                    const NAME: &str = stringify!($name);

                    fn ordinary() -> &'static PyOnceLock<Py<PyAny>> {
                        static ORDINARY: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
                        &ORDINARY
                    }

                    #[inline(always)]
                    fn answer<'py>(
                        $board: &Bound<'py, Board>,
                        arguments: &[Borrowed<'_, 'py, PyAny>],
                    ) -> Option<Bound<'py, PyAny>> {
                        let [$($argument),*] = arguments else { return None };
                        $(let $argument = $argument.extract().ok()?;)*
                        $answer.into_bound_py_any($board.py()).ok()
                    }
                }

                install_one::<Method>(&py.get_type::<Board>())?;
            })+
            Ok(())
        }
    };
}

/// A copy in the place of an earlier one that has been dropped, if there is one.
#[inline(always)]
fn recycled_copy<'py>(board: &Bound<'py, Board>) -> Option<Bound<'py, Board>> {
    static COPIES: Pool<Board, 16> = Pool::new();
    let Some(copy) = COPIES.spare(board.py()).filter(is_like_new) else {
        return Board::duplicate(board, None).ok().inspect(|copy| COPIES.keep(copy));
    };
    let (source, mut target) = (board.contents(), copy.contents());
    target.state.clone_from(&source.state);
    target.history.share(&source.history);
    drop(target);
    Some(copy)
}

/// Where a `Board` has its attributes and its weak references.
static OFFSETS: PyOnceLock<[usize; 2]> = PyOnceLock::new();

/// Whether nothing tells a board from a new one, but for its state and history.
#[inline(always)]
fn is_like_new(board: &Bound<'_, Board>) -> bool {
    let is_bare = |offsets: &[usize; 2]| {
        // SAFETY: The class keeps a pointer at each offset, which is null or owned; the first is to a dictionary.
        unsafe {
            let [attributes, references] =
                offsets.map(|at| board.as_ptr().byte_add(at).cast::<Object>().read());
            references.is_null()
                && (attributes.is_null()
                    || ffi::Py_REFCNT(attributes) == 1 && ffi::PyDict_Size(attributes) == 0)
        }
    };
    !is_subclassed(board) && plain(board).is_some() && OFFSETS.get(board.py()).is_some_and(is_bare)
}

/// The board, unless it has a list of moves, with which a call could fail half-way.
#[inline(always)]
fn plain<'a, 'py>(board: &'a Bound<'py, Board>) -> Option<&'a Bound<'py, Board>> {
    board.contents().list.is_none().then_some(board)
}

shortcuts! {
    piece_at(board, square) => BaseBoard::piece_at(board.base(), square);
    piece_type_at(board, square) => BaseBoard::piece_type_at(board.base(), square);
    color_at(board, square) => BaseBoard::color_at(board.base(), square);
    pieces(board, role, color) => BaseBoard::pieces(board.base(), role, color);
    pieces_mask(board, role, color) => BaseBoard::pieces_mask(board.base(), role, color);
    push(board, mv) => Board::push(plain(board)?, mv).map(|()| board.py().None()).ok()?;
    pop(board) => Board::pop(plain(board)?).ok()?;
    copy(board) => recycled_copy(plain(board).filter(|board| !is_subclassed(board))?)?;
}
