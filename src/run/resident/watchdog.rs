//! Decides when a request that a stub has not finished is out of time.

use std::time::Duration;

/// How often a stub that has not replied is sampled. Most slices end before the first sample.
pub(super) const TICK: Duration = Duration::from_millis(30);

/// A stub starts no request once its slice is over, so more progress than this is forged.
const MAX_RESTARTS: u32 = 8;

/// The state of a stub at one tick.
#[derive(Clone, Copy)]
pub(super) struct Sample {
    pub recorded_bytes: u64,
    pub cpu_time: Duration,
    pub runnable: bool,
}

/// Counts from the first sample that finds a request running, so it never counts too much time.
pub(super) struct Watchdog {
    limit: Duration,
    start: Option<Sample>,
    asleep: Duration,
    restarts: u32,
}

impl Watchdog {
    pub(super) fn new(limit: Duration) -> Self {
        Self {
            limit,
            start: None,
            asleep: Duration::ZERO,
            restarts: 0,
        }
    }

    /// Call once per [`TICK`].
    pub(super) fn has_expired(&mut self, now: Sample) -> bool {
        let forged = self.restarts > MAX_RESTARTS;
        let same_request = |start: &Sample| forged || start.recorded_bytes == now.recorded_bytes;
        let Some(start) = self.start.filter(same_request) else {
            self.start = Some(now);
            self.asleep = Duration::ZERO;
            self.restarts += 1;
            return false;
        };
        if !now.runnable {
            self.asleep += TICK;
        }
        now.cpu_time.saturating_sub(start.cpu_time).max(self.asleep) > self.limit
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The tick at which a limit of ten ticks runs out.
    fn expiry(sample: impl Fn(u32) -> (u32, Duration, bool)) -> Option<u32> {
        let mut watchdog = Watchdog::new(TICK * 10);
        (0..1000).find(|&tick| {
            let (recorded, cpu_time, runnable) = sample(tick);
            watchdog.has_expired(Sample {
                recorded_bytes: recorded.into(),
                cpu_time,
                runnable,
            })
        })
    }

    #[test]
    fn computing_and_sleeping_count_but_waiting_for_a_core_does_not() {
        assert_eq!(expiry(|tick| (0, TICK * (500 + tick), true)), Some(11));
        assert_eq!(expiry(|_| (0, TICK, false)), Some(11));
        assert_eq!(expiry(|_| (0, TICK, true)), None);
    }

    #[test]
    fn progress_restarts_the_clock_but_not_forever() {
        assert_eq!(expiry(|tick| (tick.min(3), TICK * tick, true)), Some(14));
        assert_eq!(expiry(|tick| (tick, TICK * tick, true)), Some(19));
    }
}
