//! Ctrl-C, and the signals that end a process.

use std::io::IsTerminal;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::eval::Interrupt;

static IS_TOLD_TO_END: AtomicBool = AtomicBool::new(false);

/// Whether a hang-up or SIGTERM has come, since `catch_endings`.
pub fn is_told_to_end() -> bool {
    IS_TOLD_TO_END.load(Ordering::Relaxed)
}

/// Makes Ctrl-C stop the running command instead of the process.
pub fn catch_interrupts(interrupt: &Interrupt) {
    let interrupt = interrupt.clone();
    let is_piped = !std::io::stdin().is_terminal();
    drop(ctrlc::set_handler(move || {
        // A second one before the first was noticed means that we are waiting for input, or stuck.
        if interrupt.is_raised() && is_piped {
            std::process::exit(130);
        }
        interrupt.raise();
    }));
}

/// Makes a hang-up or SIGTERM end the conversation instead of the process. It must come before any
/// thread is started.
#[cfg(unix)]
pub fn catch_endings() {
    use nix::sys::signal::{SigSet, Signal, kill};
    let endings = SigSet::from_iter([Signal::SIGHUP, Signal::SIGTERM]);
    if endings.thread_block().is_ok() {
        std::thread::spawn(move || {
            IS_TOLD_TO_END.store(endings.wait().is_ok(), Ordering::Relaxed);
            // Only Ctrl-C wakes the line editor, and one may come just before it starts to wait.
            while is_told_to_end() && kill(nix::unistd::getpid(), Signal::SIGINT).is_ok() {
                std::thread::sleep(std::time::Duration::from_millis(100));
            }
        });
    }
}

#[cfg(not(unix))]
pub fn catch_endings() {}
