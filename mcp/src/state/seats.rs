//! A limit on the calls that read snapshots at one time. Each reader has its own copy of what it
//! loads.

use std::sync::{Condvar, Mutex, PoisonError};

use super::threads::lock;

pub struct Seats {
    free: Mutex<usize>,
    freed: Condvar,
}

/// Given back when dropped, also by a call that panics.
pub struct Seat<'a>(&'a Seats);

impl Seats {
    pub fn new(count: usize) -> Seats {
        Seats {
            free: Mutex::new(count),
            freed: Condvar::new(),
        }
    }

    /// Waits for one. Its holder must not ask for a second.
    pub fn take(&self) -> Seat<'_> {
        let mut free = self
            .freed
            .wait_while(lock(&self.free), |free| *free == 0)
            .unwrap_or_else(PoisonError::into_inner);
        *free -= 1;
        Seat(self)
    }
}

impl Drop for Seat<'_> {
    fn drop(&mut self) {
        *lock(&self.0.free) += 1;
        self.0.freed.notify_one();
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering};

    use super::Seats;

    #[test]
    fn all_get_their_turn_and_never_more_at_once_than_there_are_seats() {
        let seats = Seats::new(2);
        let seated = AtomicUsize::new(0);
        std::thread::scope(|scope| {
            for _ in 0..8 {
                scope.spawn(|| {
                    for _ in 0..200 {
                        let _seat = seats.take();
                        assert!(seated.fetch_add(1, Ordering::SeqCst) < 2);
                        std::thread::yield_now();
                        seated.fetch_sub(1, Ordering::SeqCst);
                    }
                });
            }
        });
    }
}
