//! The native stack: grows it for deeply nested scripts, and catches panics.

use std::cell::Cell;

use crate::eval::state::scoped_setting::ScopedSetting;
use crate::report::{Fault, Outcome};

/// Room for the deepest chain of messages that the default limits allow, in a debug build too.
pub const STACK_BYTES: usize = 256 << 20;
/// What one body may use before it reaches the next, at the deepest nesting that parses.
const RED_ZONE: usize = 4 << 20;

/// In a browser, how many bodies may nest on one stack.
const BODIES_PER_STACK: usize = 64;

/// Runs some work on a new stack, if it can make one.
pub type FreshStack = fn(&mut dyn FnMut());

thread_local! {
    static IS_IN_COMMAND: ScopedSetting<bool> = ScopedSetting::default();
    static BODIES: ScopedSetting<usize> = ScopedSetting::default();
    /// WebAssembly cannot make itself a stack, but the page around it may.
    pub static FRESH_STACK: Cell<FreshStack> = const { Cell::new(|work| work()) };
}

/// Runs `work` on a stack large enough for scripts. It costs nothing if the caller already has one.
pub fn with_deep_stack<T>(work: impl FnOnce() -> T) -> T {
    if cfg!(target_family = "wasm") {
        work()
    } else {
        stacker::maybe_grow(STACK_BYTES / 2, STACK_BYTES, work)
    }
}

#[inline]
pub(in crate::eval) fn with_room<T>(work: impl FnOnce() -> T) -> T {
    if !cfg!(target_family = "wasm") {
        return stacker::maybe_grow(RED_ZONE, 16 * RED_ZONE, work);
    }
    BODIES.with(|bodies| match bodies.get() {
        BODIES_PER_STACK => bodies.during(0, || on_fresh_stack(work)),
        count => bodies.during(count + 1, work),
    })
}

#[cold]
fn on_fresh_stack<T>(work: impl FnOnce() -> T) -> T {
    let mut work = Some(work);
    let mut answer = None;
    FRESH_STACK.get()(&mut || answer = work.take().map(|work| work()));
    answer.expect("a fresh stack runs its work once")
}

/// A panic inside a command becomes an ordinary error, so it needs no report of Rust's as well.
pub fn hush_panics_in_commands() {
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if !IS_IN_COMMAND.with(ScopedSetting::get) {
            report(panic);
        }
    }));
}

/// A bug in Rhai or in askworld must not cost the user their world.
pub(in crate::eval) fn guarded<T>(command: impl FnOnce() -> Outcome<T>) -> Outcome<T> {
    let caught =
        || with_deep_stack(|| std::panic::catch_unwind(std::panic::AssertUnwindSafe(command)));
    IS_IN_COMMAND
        .with(|mode| mode.during(true, caught))
        .unwrap_or_else(|panic| {
            let cause = panic
                .downcast_ref::<String>()
                .map(String::as_str)
                .or(panic.downcast_ref::<&str>().copied());
            Err(Fault::new(
                "askworld itself failed while running this command, which has been rolled back",
            )
            .note(cause.unwrap_or("no cause is known")))
        })
}
