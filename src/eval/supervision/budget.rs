//! The limits on a command. Steps are counted here because Rhai's counter forgets work under a
//! native call.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crate::host::Host;
use crate::host::bytes_held;
use crate::report::{Fault, FaultKind, Outcome};

/// Steps between looks at the time, the memory and Ctrl-C.
const GLANCE_INTERVAL: u64 = 256;
/// Copying this much takes about as long as a step. A smaller copy is free.
const BYTES_PER_STEP: usize = 1024;
/// A guest pays as for the slowest kind of copy.
const BYTES_PER_GUESTS_STEP: usize = 256;
/// What a command may allocate even when the world already fills the limit, so that it can free
/// some.
const MEMORY_GRACE: usize = 1 << 20;
/// A guest's steps are meant to run out long before its time does. The time is for native work that
/// is charged too little, and is a hundred times the usual, so that a busy machine changes nothing.
const MICROSECONDS_PER_GUESTS_STEP: u64 = 5;
const LEAST_GUESTS_TIME: Duration = Duration::from_millis(500);
/// A method often reaches the next through a helper or a closure, which the user does not think of
/// as depth.
const CALLS_PER_MESSAGE: usize = 3;

/// How much one command may do before it is stopped and rolled back.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Limits {
    /// Script operations in one command, one object's tick or one `attempt`.
    pub steps: u64,
    /// Messages in progress, one inside another.
    pub depth: usize,
    /// Bytes of memory. See [`MeteredAllocator`](crate::MeteredAllocator).
    pub memory: usize,
    /// Time for one command.
    pub time: Option<Duration>,
    /// Script operations for all of one guest's turns in a tick.
    pub guest_steps: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            steps: 50_000_000,
            depth: 1000,
            memory: 1 << 30,
            time: None,
            guest_steps: 100_000,
        }
    }
}

/// Stops a running command from a signal handler.
#[derive(Clone, Default)]
pub struct Interrupt(Arc<AtomicBool>);

impl Interrupt {
    pub fn raise(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    pub fn is_raised(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }

    pub fn clear(&self) {
        self.0.store(false, Ordering::Relaxed);
    }
}

#[derive(Clone, Copy)]
pub enum Nesting {
    Message,
    Call,
}

pub struct DepthGuard<'a>(&'a Cell<usize>);

impl Drop for DepthGuard<'_> {
    #[inline]
    fn drop(&mut self) {
        self.0.set(self.0.get() - 1);
    }
}

/// The bounds on the running code, which are tighter inside a guest's.
#[derive(Clone, Copy)]
struct Ceilings {
    depths: [usize; 2],
    memory: usize,
    /// The steps that a guest's code was given.
    guests_steps: Option<u64>,
    guests_deadline: Option<Duration>,
}

impl Ceilings {
    fn of(limits: &Limits, memory: usize) -> Self {
        Self {
            depths: [limits.depth, limits.depth.saturating_mul(CALLS_PER_MESSAGE)],
            memory,
            guests_steps: None,
            guests_deadline: None,
        }
    }
}

/// The evidence of a fault that is the step limit.
pub struct OutOfSteps;

pub struct Budget {
    pub limits: Limits,
    pub interrupt: Interrupt,
    clock: Rc<dyn Host>,
    steps_left: Cell<u64>,
    /// How many ticks and attempts enclose the running code.
    isolation: Cell<usize>,
    depths: [Cell<usize>; 2],
    ceilings: Cell<Ceilings>,
    /// For the whole command.
    memory_ceiling: Cell<usize>,
    /// Counts the commands and the ticks, for each of which the guests get fresh shares.
    period: Cell<u64>,
    /// What other worlds on this thread hold, for which this one is not to blame.
    pub others_bytes: Cell<usize>,
    deadline: Cell<Option<Duration>>,
}

impl Budget {
    pub fn new(limits: Limits, interrupt: Interrupt, clock: Rc<dyn Host>) -> Self {
        Self {
            limits,
            interrupt,
            clock,
            steps_left: Cell::new(limits.steps),
            isolation: Cell::new(0),
            depths: Default::default(),
            ceilings: Cell::new(Ceilings::of(&limits, usize::MAX)),
            memory_ceiling: Cell::new(usize::MAX),
            period: Cell::new(0),
            others_bytes: Cell::new(0),
            deadline: Cell::new(None),
        }
    }

    pub fn start_command(&self) {
        self.memory_ceiling.set(
            self.limits
                .memory
                .saturating_add(self.others_bytes.get())
                .max(bytes_held() + MEMORY_GRACE),
        );
        self.ceilings
            .set(Ceilings::of(&self.limits, self.memory_ceiling.get()));
        self.isolation.set(0);
        self.renew();
    }

    pub fn period(&self) -> u64 {
        self.period.get()
    }

    pub fn begin_period(&self) {
        self.period.set(self.period.get() + 1);
    }

    pub fn now(&self) -> Duration {
        self.clock.elapsed()
    }

    pub fn renew(&self) {
        self.begin_period();
        self.steps_left.set(self.limits.steps);
        self.deadline.set(
            self.limits
                .time
                .and_then(|time| self.now().checked_add(time)),
        );
    }

    #[inline]
    pub fn step(&self) -> Outcome<()> {
        let left = self.steps_left.get();
        if left.is_multiple_of(GLANCE_INTERVAL) {
            self.check_limits()?;
        }
        self.steps_left.set(left - 1);
        Ok(())
    }

    /// Charges for work done in a native loop.
    pub fn spend(&self, steps: u64) -> Outcome<()> {
        self.charge(steps);
        self.check_limits()
    }

    /// As `spend`, for work that is over.
    pub fn charge(&self, steps: u64) {
        self.steps_left
            .set(self.steps_left.get().saturating_sub(steps));
    }

    /// Refuses a copy that would pass the memory limit before it is made, and charges for the time
    /// that it takes.
    #[inline]
    pub fn pay_for(&self, bytes: usize) -> Outcome<()> {
        if bytes < BYTES_PER_STEP {
            return Ok(());
        }
        self.afford(bytes).and_then(|()| self.spend_on_copy(bytes))
    }

    fn spend_on_copy(&self, bytes: usize) -> Outcome<()> {
        let bytes_per_step = match self.ceilings.get().guests_steps {
            Some(_) => BYTES_PER_GUESTS_STEP,
            None => BYTES_PER_STEP,
        };
        self.spend((bytes / bytes_per_step) as u64)
    }

    /// As `pay_for`, for what is already allocated.
    #[inline]
    pub fn paid_for(&self, bytes: usize) -> Outcome<()> {
        if bytes < BYTES_PER_STEP {
            self.afford(0)
        } else {
            self.spend_on_copy(bytes)
        }
    }

    /// Whether memory is so nearly full that running out cannot be blamed on the running code.
    pub fn is_memory_full(&self) -> bool {
        let ceiling = self.memory_ceiling.get();
        self.ceilings.get().guests_steps.is_none() && bytes_held() > ceiling - ceiling / 16
    }

    #[cold]
    pub fn check_limits(&self) -> Outcome<()> {
        if self.interrupt.is_raised() {
            return Err(Fault::of(FaultKind::Abort, "interrupted"));
        }
        if self
            .deadline
            .get()
            .is_some_and(|deadline| self.now() > deadline)
        {
            let seconds = self.limits.time.unwrap_or_default().as_secs_f64();
            return Err(Fault::of(
                FaultKind::Abort,
                format!(
                    "out of time: the limit is {seconds} seconds for one command (--max-seconds)"
                ),
            ));
        }
        if self
            .ceilings
            .get()
            .guests_deadline
            .is_some_and(|deadline| self.now() > deadline)
        {
            self.steps_left.set(0);
        }
        if self.steps_left.get() == 0 {
            let message = match self.ceilings.get().guests_steps {
                Some(steps) => format!(
                    "too many steps: a guest's share for this is {steps} operations (--guest-steps)"
                ),
                None => format!(
                    "too many steps: the limit is {} operations (--max-steps)",
                    self.limits.steps
                ),
            };
            return Err(Fault::of(FaultKind::Limit, message)
                .help("look for a loop that never ends")
                .with_evidence(OutOfSteps));
        }
        self.afford(0)
    }

    /// Refuses an allocation before it is made.
    #[inline]
    pub fn afford(&self, bytes: usize) -> Outcome<()> {
        if bytes_held().saturating_add(bytes) <= self.ceilings.get().memory {
            Ok(())
        } else {
            Err(self.out_of_memory())
        }
    }

    #[cold]
    fn out_of_memory(&self) -> Fault {
        let message = if self.ceilings.get().memory < self.memory_ceiling.get() {
            "out of memory: this is more than a guest's share".into()
        } else {
            format!(
                "out of memory: the limit is {} MiB (--max-memory)",
                self.limits.memory >> 20
            )
        };
        Fault::of(FaultKind::Memory, message)
            .help("look for a string or a list that keeps growing, or for things that multiply")
    }

    #[inline]
    fn most(&self, nesting: Nesting) -> usize {
        match nesting {
            Nesting::Message => self.ceilings.get().depths[0],
            Nesting::Call => self.ceilings.get().depths[1],
        }
    }

    /// Counts one more level of message or call depth, until the returned guard is dropped.
    #[inline]
    pub fn enter(&self, nesting: Nesting) -> Outcome<DepthGuard<'_>> {
        let depth = &self.depths[nesting as usize];
        if depth.get() >= self.most(nesting) {
            return Err(self.too_deep(nesting));
        }
        self.step()?;
        depth.set(depth.get() + 1);
        Ok(DepthGuard(depth))
    }

    #[cold]
    fn too_deep(&self, nesting: Nesting) -> Fault {
        let what = if matches!(nesting, Nesting::Call) {
            "function calls"
        } else {
            "messages"
        };
        Fault::of(
            FaultKind::Limit,
            format!(
                "too deep: the limit is {} {what} in progress (--max-depth)",
                self.most(nesting)
            ),
        )
        .help("look for a recursion with no way out, such as `this.` where `super.` was meant")
    }

    pub fn is_isolated(&self) -> bool {
        self.isolation.get() > 0
    }

    /// Runs a tick or an attempt on a fresh step budget. A nested one gets half of the steps
    /// that the enclosing one has left.
    pub fn isolated<T>(&self, work: impl FnOnce() -> T) -> T {
        let left = self.steps_left.get();
        let level = self.isolation.get();
        let granted = if level == 0 {
            self.limits.steps
        } else {
            left / 2
        };
        self.steps_left.set(granted);
        self.isolation.set(level + 1);
        let _level = DepthGuard(&self.isolation);
        let outcome = work();
        let used = if level == 0 {
            0
        } else {
            granted.saturating_sub(self.steps_left.get())
        };
        self.steps_left.set(left - used);
        outcome
    }

    pub fn steps_left(&self) -> u64 {
        self.steps_left.get()
    }

    /// Runs work on at most `steps` of those that are left. Its ticks and attempts get no more.
    pub fn capped<T>(&self, steps: u64, work: impl FnOnce() -> T) -> T {
        let held_back = self.steps_left.get().saturating_sub(steps);
        self.steps_left.set(self.steps_left.get() - held_back);
        self.isolation.set(self.isolation.get() + 1);
        let _level = DepthGuard(&self.isolation);
        let outcome = work();
        self.steps_left.set(self.steps_left.get() + held_back);
        outcome
    }

    /// Runs a guest's code on `steps` of its own, which cost the enclosing code nothing. It may
    /// allocate `bytes`, and go half as deep as there is room to. Also answers the steps it took.
    pub fn shared<T>(&self, steps: u64, bytes: usize, work: impl FnOnce() -> T) -> (T, u64) {
        let halfway = |nesting: Nesting| {
            let most = self.limits.depth.saturating_mul(match nesting {
                Nesting::Message => 1,
                Nesting::Call => CALLS_PER_MESSAGE,
            });
            self.depths[nesting as usize].get().midpoint(most)
        };
        let outer = self.ceilings.replace(Ceilings {
            depths: [Nesting::Message, Nesting::Call].map(halfway),
            memory: bytes_held()
                .saturating_add(bytes)
                .min(self.memory_ceiling.get()),
            guests_steps: Some(steps),
            guests_deadline: self.now().checked_add(
                Duration::from_micros(steps.saturating_mul(MICROSECONDS_PER_GUESTS_STEP))
                    .max(LEAST_GUESTS_TIME),
            ),
        });
        let left = self.steps_left.replace(steps);
        self.isolation.set(self.isolation.get() + 1);
        let _level = DepthGuard(&self.isolation);
        let outcome = work();
        self.ceilings.set(outer);
        (outcome, steps - self.steps_left.replace(left))
    }

    /// Runs the clock's own work in a tick without charging its steps to the command, just as
    /// the objects' turns are not charged. Inside a tick or an attempt the steps are charged.
    pub fn refunded<T>(&self, work: impl FnOnce() -> T) -> T {
        let left = self.steps_left.get();
        let outcome = work();
        if self.isolation.get() == 0 {
            self.steps_left.set(left);
        }
        outcome
    }

    /// Gives the work that many steps, and takes none from its caller.
    pub fn unbilled<T>(&self, steps: u64, work: impl FnOnce() -> T) -> T {
        let left = self.steps_left.replace(steps);
        let outcome = work();
        self.steps_left.set(left);
        outcome
    }
}
