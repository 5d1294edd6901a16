//! Shares numbered jobs among threads.
//!
//! A job's result depends only on its number, and results are taken in order. So more threads make
//! a search quicker, and change nothing else.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// How often a thread that waits for a result looks at its own limits.
const PATIENCE: Duration = Duration::from_millis(20);

pub struct JobBoard<T> {
    jobs: Mutex<Jobs<T>>,
    has_news: Condvar,
    /// No job from this number on is wanted.
    end: AtomicUsize,
}

struct Jobs<T> {
    next: usize,
    /// Nothing for a job that a thread began and could not finish.
    results: BTreeMap<usize, Option<T>>,
}

/// Posts a job's result, even if the job panics, so that nobody waits for it for ever.
struct Claim<'a, T> {
    board: &'a JobBoard<T>,
    number: usize,
    result: Option<T>,
}

impl<T> Drop for Claim<'_, T> {
    fn drop(&mut self) {
        let result = self.result.take();
        self.board.jobs().results.insert(self.number, result);
        self.board.has_news.notify_all();
    }
}

impl<T> JobBoard<T> {
    pub fn new(count: usize) -> Self {
        Self {
            jobs: Mutex::new(Jobs {
                next: 0,
                results: BTreeMap::new(),
            }),
            has_news: Condvar::new(),
            end: AtomicUsize::new(count),
        }
    }

    fn jobs(&self) -> MutexGuard<'_, Jobs<T>> {
        self.jobs.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn is_wanted(&self, number: usize) -> bool {
        number < self.end.load(Ordering::Relaxed)
    }

    /// Makes every later job needless.
    pub fn end_after(&self, number: usize) {
        self.end.fetch_min(number + 1, Ordering::Relaxed);
    }

    pub fn close(&self) {
        self.end.store(0, Ordering::Relaxed);
    }

    /// Does the next job that nobody has begun. Answers whether there was one.
    pub fn do_next(&self, job: &mut dyn FnMut(usize) -> Option<T>) -> bool {
        let mut jobs = self.jobs();
        let number = jobs.next;
        if !self.is_wanted(number) {
            return false;
        }
        jobs.next += 1;
        drop(jobs);
        let mut claim = Claim {
            board: self,
            number,
            result: None,
        };
        claim.result = job(number);
        true
    }

    /// Does jobs until that one's result is there. Nothing if it may not go on.
    pub fn take(
        &self,
        number: usize,
        job: &mut dyn FnMut(usize) -> Option<T>,
        may_go_on: &mut dyn FnMut() -> bool,
    ) -> Option<T> {
        loop {
            let posted = self.jobs().results.remove(&number);
            if let Some(result) = posted {
                return result.or_else(|| job(number));
            }
            if !self.is_wanted(number) || !may_go_on() {
                return None;
            }
            if !self.do_next(job) {
                let is_pending = |jobs: &mut Jobs<T>| !jobs.results.contains_key(&number);
                drop(
                    self.has_news
                        .wait_timeout_while(self.jobs(), PATIENCE, is_pending),
                );
            }
        }
    }
}
