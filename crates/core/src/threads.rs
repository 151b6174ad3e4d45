//! Work on a second core.

use std::thread;

/// Does the two jobs at once: `here` on this thread, and `aside` on another if there can be one.
pub(crate) fn both<A, B: Send>(here: impl FnOnce() -> A, aside: impl Fn() -> B + Sync) -> (A, B) {
    thread::scope(|threads| {
        let helper = thread::Builder::new().spawn_scoped(threads, &aside);
        let first = here();
        (first, helper.ok().and_then(|helper| helper.join().ok()).unwrap_or_else(&aside))
    })
}
