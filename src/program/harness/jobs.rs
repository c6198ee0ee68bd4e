//! Lends the jobs that have no batch of their own to those that have work to share.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Mutex, PoisonError};
use std::thread;

/// A *job* is the right to have one process running.
pub(super) struct Jobs {
    pub(super) total: usize,
    idle: AtomicUsize,
}

impl Jobs {
    /// One of the jobs is the calling thread's.
    pub(super) fn new(total: usize) -> Self {
        Self { total, idle: AtomicUsize::new(total - 1) }
    }

    /// Gives a job to each of `threads`, and leaves the others idle.
    pub(super) fn assign(&self, threads: usize) {
        self.idle.store(self.total - threads, SeqCst);
    }

    /// A thread calls this when it has no more work.
    pub(super) fn release(&self) {
        self.idle.fetch_add(1, SeqCst);
    }

    fn try_take(&self) -> bool {
        self.idle.fetch_update(SeqCst, SeqCst, |idle| idle.checked_sub(1)).is_ok()
    }

    /// Maps `items` on this thread and on any jobs that are idle. The result is that of a plain loop:
    /// the values in order, or the error of the first item that has one.
    pub(super) fn share<Item: Sync, Value: Send, Error: Send>(
        &self,
        items: &[Item],
        work: impl Fn(&Item) -> Result<Value, Error> + Sync,
    ) -> Result<Vec<Value>, Error> {
        let next = AtomicUsize::new(0);
        let results = Mutex::new(BTreeMap::new());
        // Gives whether there was an item left to do.
        let do_next = || {
            let index = next.fetch_add(1, SeqCst);
            let Some(item) = items.get(index) else { return false };
            let result = work(item);
            if result.is_err() {
                next.fetch_max(items.len(), SeqCst);
            }
            results.lock().unwrap_or_else(PoisonError::into_inner).insert(index, result);
            true
        };
        // The last thread to leave keeps its job for the caller, which goes on afterwards.
        let threads = AtomicUsize::new(1);
        let leave = || {
            if threads.fetch_sub(1, SeqCst) > 1 {
                self.release();
            }
        };
        let help = || {
            while do_next() {}
            leave();
        };

        thread::scope(|scope| {
            loop {
                while next.load(SeqCst) + threads.load(SeqCst) < items.len() && self.try_take() {
                    threads.fetch_add(1, SeqCst);
                    if thread::Builder::new().spawn_scoped(scope, help).is_err() {
                        leave();
                        break;
                    }
                }
                if !do_next() {
                    return leave();
                }
            }
        });
        results.into_inner().unwrap_or_else(PoisonError::into_inner).into_values().collect()
    }
}

#[test]
fn shared_work_has_the_result_of_a_plain_loop_and_keeps_to_its_jobs() {
    let jobs = Jobs::new(3);
    let running = AtomicUsize::new(0);
    let double = |&number: &u32| {
        assert!(running.fetch_add(1, SeqCst) < 3);
        thread::yield_now();
        running.fetch_sub(1, SeqCst);
        if number % 100 == 99 { Err(number) } else { Ok(2 * number) }
    };
    let numbers = Vec::from_iter(0..400);
    let rows = Vec::from_iter(numbers.chunks(10));
    for len in [0, 1, 9, 40] {
        let shared = jobs.share(&rows[..len], |row| jobs.share(row, double));
        assert_eq!(
            shared,
            rows[..len].iter().map(|row| row.iter().map(double).collect()).collect()
        );
        assert_eq!(jobs.idle.load(SeqCst), 2);
    }
}
