//! Works on many items at once, and gives their results in order.

use std::collections::BTreeMap;
use std::ops::ControlFlow::{self, Continue};
use std::sync::RwLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};

use super::{Harness, Observer};

/// How often the observer is asked whether to halt, while nothing else happens.
const HEARTBEAT: Duration = Duration::from_millis(250);

/// An item's index, and the result of the work on it.
type Message<Value> = (usize, Result<Value>);

impl Harness<'_> {
    /// Does `work` for each item, on a thread for each job. This thread gives each value to `take`,
    /// in the order of the items, until that breaks. Any processes that still run are then ended.
    pub(super) fn in_parallel<Item: Sync, Value: Send, Break>(
        &self,
        items: &[Item],
        observer: &dyn Observer,
        work: impl Fn(&Item) -> Result<Value> + Sync,
        mut take: impl FnMut(&Item, Value) -> ControlFlow<Break>,
    ) -> Result<ControlFlow<Break>> {
        let threads = self.jobs.total.min(items.len());
        let next = AtomicUsize::new(0);
        // Threads can use up the memory that we may have, so no solver runs until all are there.
        let gate = RwLock::new(());
        let worker = |sender: SyncSender<Message<Value>>| {
            drop(gate.read());
            loop {
                let index = next.fetch_add(1, Relaxed);
                let Some(item) = items.get(index) else { break };
                let is_wanted = sender.send((index, work(item))).is_ok();
                if !is_wanted {
                    break;
                }
            }
            self.jobs.release();
        };

        self.jobs.assign(threads);
        let flow = thread::scope(|scope| {
            let (sender, messages) = mpsc::sync_channel(threads);
            let closed_gate = gate.write();
            let spawned = vec![sender; threads].into_iter().try_for_each(|sender| {
                thread::Builder::new().spawn_scoped(scope, || worker(sender)).map(drop)
            });
            self.stop.store(spawned.is_err(), Relaxed);
            drop(closed_gate);
            spawned.with_context(|| format!("cannot start {threads} jobs; lower --jobs"))?;

            let flow = self.receive(messages, observer, |index, value| take(&items[index], value));
            self.stop.store(true, Relaxed);
            flow
        });
        self.stop.store(false, Relaxed);
        self.jobs.assign(1);
        flow
    }

    /// Puts the messages back in order. An error does not wait for its turn.
    fn receive<Value, Break>(
        &self,
        messages: Receiver<Message<Value>>,
        observer: &dyn Observer,
        mut take: impl FnMut(usize, Value) -> ControlFlow<Break>,
    ) -> Result<ControlFlow<Break>> {
        let mut due = 0;
        let mut early = BTreeMap::new();
        loop {
            match messages.recv_timeout(HEARTBEAT) {
                Ok((index, result)) => _ = early.insert(index, result?),
                Err(RecvTimeoutError::Timeout) => self.heed(observer),
                Err(RecvTimeoutError::Disconnected) => return Ok(Continue(())),
            }
            while let Some(value) = early.remove(&due) {
                let flow = take(due, value);
                if flow.is_break() {
                    return Ok(flow);
                }
                due += 1;
            }
        }
    }
}
