//! Ctrl-C, and other requests to end.

/// Has such a request call `handler` on a thread of its own. A signal that is ignored, as under `nohup` or in
/// a shell's background job, stays ignored.
pub(crate) fn on_interrupt(handler: impl FnMut() + Send + 'static) {
    // This fails only if a handler is set already.
    keeping_ignored_signals(|| _ = ctrlc::set_handler(handler));
}

#[cfg(unix)]
#[expect(unsafe_code, reason = "no safe library says whether a signal is ignored")]
fn keeping_ignored_signals(set_handler: impl FnOnce()) {
    let is_ignored = |&signal: &libc::c_int| {
        // SAFETY: all zeros is a valid action, and with no new one the call only writes the old one there.
        unsafe {
            let mut action: libc::sigaction = std::mem::zeroed();
            libc::sigaction(signal, std::ptr::null(), &raw mut action) == 0
                && action.sa_sigaction == libc::SIG_IGN
        }
    };
    let ignored: Vec<_> =
        [libc::SIGINT, libc::SIGTERM, libc::SIGHUP].into_iter().filter(is_ignored).collect();
    set_handler();
    for signal in ignored {
        // SAFETY: ignoring a signal runs no code.
        unsafe { libc::signal(signal, libc::SIG_IGN) };
    }
}

#[cfg(not(unix))]
fn keeping_ignored_signals(set_handler: impl FnOnce()) {
    set_handler();
}
