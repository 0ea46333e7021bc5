//! Errors, and the guard that keeps panics on this side of the boundary.

use std::{
    cell::RefCell,
    ffi::{CStr, c_char},
    fmt::Display,
    io::Write,
    mem::MaybeUninit,
    panic::{AssertUnwindSafe, catch_unwind},
};

/// How a call ended. After a failure `schlagwerk_last_error` has the cause.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SchlagwerkStatus {
    /// The call succeeded.
    Ok = 0,
    /// A pointer is null.
    NullPointer,
    /// A buffer is too short for the result.
    ShortBuffer,
    /// A text is not a valid position.
    BadFen,
    /// A move is malformed, illegal or ambiguous.
    IllegalMove,
    /// A number is out of range, or an undo record is not that of the last move.
    BadArgument,
    /// The memory or the threads cannot be had.
    NoResources,
    /// The library is at fault, or an unchecked call was misused.
    InternalError,
    /// The job was stopped before it had a result.
    Stopped,
    /// A file or folder cannot be read or written, or is damaged.
    BadFile,
    /// The tablebase does not hold the position.
    NotFound,
}

pub(crate) type Fallible<T = ()> = Result<T, SchlagwerkStatus>;

/// Where a call writes a result; C may leave it uninitialised.
pub(crate) type Out<'a, T> = Option<&'a mut MaybeUninit<T>>;

const MESSAGE_BYTES: usize = 512;

thread_local! {
    static LAST_ERROR: RefCell<[u8; MESSAGE_BYTES]> = const { RefCell::new([0; MESSAGE_BYTES]) };
}

impl SchlagwerkStatus {
    /// Records the cause of this failure.
    #[cold]
    pub(crate) fn because(self, cause: impl Display) -> Self {
        LAST_ERROR.with_borrow_mut(|message| {
            message.fill(0);
            _ = write!(&mut message[..MESSAGE_BYTES - 1], "{cause}");
        });
        self
    }
}

#[inline(always)]
pub(crate) fn guard(call: impl FnOnce() -> Fallible) -> SchlagwerkStatus {
    match catch_unwind(AssertUnwindSafe(call)) {
        Ok(result) => result.err().unwrap_or(SchlagwerkStatus::Ok),
        Err(_) => SchlagwerkStatus::InternalError.because("the library panicked"),
    }
}

/// A call that returns no status. It panics only if it was misused, and then gives a meaningless value.
#[inline(always)]
pub(crate) fn unchecked<T: Default>(call: impl FnOnce() -> T) -> T {
    catch_unwind(AssertUnwindSafe(call)).unwrap_or_default()
}

#[inline(always)]
pub(crate) fn required<T>(pointer: Option<T>) -> Fallible<T> {
    pointer.ok_or_else(|| SchlagwerkStatus::NullPointer.because("a pointer is null"))
}

/// A call with one result.
#[inline(always)]
pub(crate) fn answer<T>(out: Out<'_, T>, call: impl FnOnce() -> Fallible<T>) -> SchlagwerkStatus {
    guard(|| required(out).and_then(|out| call().map(|value| _ = out.write(value))))
}

/// The value with an index, or else an error that names what it was to be.
pub(crate) fn in_range<T>(value: Option<T>, what: &str) -> Fallible<T> {
    value.ok_or_else(|| SchlagwerkStatus::BadArgument.because(format_args!("the {what} is out of range")))
}

/// `text` must be null or end in a zero byte.
pub(crate) unsafe fn read_text<'a>(text: *const c_char) -> Fallible<std::borrow::Cow<'a, str>> {
    // SAFETY: it is not null, and the caller vouches for the rest.
    required((!text.is_null()).then(|| unsafe { CStr::from_ptr(text) }.to_string_lossy()))
}

/// `buffer` must be null or have room for `capacity` values.
#[inline(always)]
pub(crate) unsafe fn write_all<T: Copy>(values: &[T], buffer: *mut T, capacity: usize) -> Fallible {
    required((!buffer.is_null()).then_some(()))?;
    if values.len() > capacity {
        let cause = format_args!("the buffer has room for {capacity}, and {} are needed", values.len());
        return Err(SchlagwerkStatus::ShortBuffer.because(cause));
    }
    // SAFETY: the room was checked, and the values are our own.
    unsafe { buffer.copy_from_nonoverlapping(values.as_ptr(), values.len()) };
    Ok(())
}

/// The library's version, such as "0.1.0".
#[unsafe(no_mangle)]
pub extern "C" fn schlagwerk_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// The cause of this thread's last failure. The text is the library's, and lasts until the thread's next
/// failure or its end.
#[unsafe(no_mangle)]
pub extern "C" fn schlagwerk_last_error() -> *const c_char {
    LAST_ERROR.with(|message| message.as_ptr().cast())
}
