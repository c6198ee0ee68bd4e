//! When a batch's answers came, and what that proves about the time of each query.
//!
//! An answer is *whole* once the next one has begun, or the process has ended. A query can work both
//! before and after it prints, and only the answer before its own can become whole meanwhile. So no
//! query took longer than two waits in a row. With a timeout of 2 s:
//!
//! | Whole answers at | Longest two waits | So |
//! |---|---|---|
//! | 0.5, 1.0, 2.2, 2.7 s | 1.7 s | Every query was in time |
//! | 0.5, 1.0, 2.7, 4.4 s | 3.4 s | Only the first query is known to be |

use std::time::Duration;

/// The time between two looks at a process, counted from its launch.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Window {
    pub(super) after: Duration,
    pub(super) by: Duration,
}

/// Further answers became whole in this window.
#[derive(Clone, Copy, Default)]
struct Arrival {
    window: Window,
    /// How many there were by then.
    answers: usize,
}

pub(super) struct Timeline {
    /// The first is the launch.
    arrivals: Vec<Arrival>,
}

impl Timeline {
    pub(super) fn new() -> Self {
        Self { arrivals: vec![Arrival::default()] }
    }

    /// Notes that so many `answers` in all were whole by the end of `window`.
    pub(super) fn note(&mut self, window: Window, answers: usize) {
        match &mut self.arrivals[1..] {
            [.., last] if last.window == window => last.answers = answers,
            _ => self.arrivals.push(Arrival { window, answers }),
        }
    }

    pub(super) fn last_arrival(&self) -> Duration {
        self.arrivals.last().map_or(Duration::ZERO, |arrival| arrival.window.by)
    }

    pub(super) fn longest_wait(&self) -> Duration {
        let waits = self.arrivals.windows(2).map(|pair| pair[1].window.by - pair[0].window.by);
        waits.max().unwrap_or_default()
    }

    /// How many queries are known to have taken no longer than `timeout`. A solver can hold answers
    /// back, so any query that is answered after a long wait may have caused it.
    pub(super) fn count_in_time(&self, timeout: Duration) -> usize {
        let last = self.arrivals.len() - 1;
        for (index, earlier) in self.arrivals.iter().enumerate() {
            let two_later = self.arrivals[last.min(index + 2)];
            if two_later.window.by - earlier.window.after > timeout {
                return earlier.answers;
            }
        }
        self.arrivals[last].answers
    }
}

#[test]
fn the_example_above() {
    for (times, in_time) in [([500, 1000, 2200, 2700], 4), ([500, 1000, 2700, 4400], 1)] {
        let mut timeline = Timeline::new();
        for (time, answers) in times.map(Duration::from_millis).into_iter().zip(1..) {
            timeline.note(Window { after: time, by: time }, answers);
        }
        assert_eq!(timeline.count_in_time(Duration::from_secs(2)), in_time);
    }
}
