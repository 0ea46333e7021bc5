//! A JavaScript function that is told of a job's progress.

use std::sync::OnceLock;

use js_sys::Function;
use schlagwerk_perft::Stop;
use wasm_bindgen::JsValue;

/// An exception must not unwind through Rust, whose borrows would never end. It stops the job, and is thrown later.
pub(super) struct Listener {
    function: Function,
    stop: Stop,
    exception: OnceLock<JsValue>,
}

impl Listener {
    pub(super) fn new(function: Function, stop: &Stop) -> Self {
        Self { function, stop: stop.clone(), exception: OnceLock::new() }
    }

    pub(super) fn tell(&self, news: impl Into<JsValue>) {
        if self.exception.get().is_none()
            && let Err(exception) = self.function.call1(&JsValue::UNDEFINED, &news.into())
        {
            self.exception.get_or_init(|| exception);
            self.stop.request();
        }
    }

    pub(super) fn rethrow(&self) -> Result<(), JsValue> {
        self.exception.get().cloned().map_or(Ok(()), Err)
    }
}
