//! Work on a second core.

use std::sync::mpsc::sync_channel;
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

/// Gives `take` the reading of each item in order. With many, another thread reads a few ahead.
pub(crate) fn read_ahead<T: Sync, R: Send, O>(
    items: &[T],
    read: impl Fn(&T) -> R + Sync,
    take: impl FnOnce(&mut dyn Iterator<Item = R>) -> O,
) -> O {
    const AHEAD: usize = 32;
    let readings = || items.iter().map(&read);
    thread::scope(|threads| {
        let (sender, receiver) = sync_channel(AHEAD);
        let send_all = move || readings().try_for_each(|reading| sender.send(reading).ok());
        if items.len() > AHEAD && thread::Builder::new().spawn_scoped(threads, send_all).is_ok() {
            take(&mut receiver.into_iter())
        } else {
            take(&mut readings())
        }
    })
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering};

    use super::*;

    #[test]
    fn reading_ahead_keeps_the_order_and_ends_when_the_taker_does() {
        let (items, reads) = (Vec::from_iter(0..1000), AtomicUsize::new(0));
        let read = |item: &usize| {
            reads.fetch_add(1, Ordering::Relaxed);
            *item
        };
        let taken: Vec<_> = read_ahead(&items, read, |readings| readings.take(100).collect());
        assert_eq!(taken, items[..100]);
        assert!(reads.into_inner() < 200);
    }
}
