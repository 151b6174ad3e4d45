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

/// Maps the items in order, half of them on another thread once there are `worth_a_thread`.
pub(crate) fn map_halves<T: Sync, R: Send>(
    items: &[T],
    worth_a_thread: usize,
    map: impl Fn(&[T]) -> Vec<R> + Sync,
) -> Vec<R> {
    if items.len() < worth_a_thread {
        return map(items);
    }
    let (first, second) = items.split_at(items.len() / 2);
    let (mut results, rest) = both(|| map(first), || map(second));
    results.extend(rest);
    results
}
