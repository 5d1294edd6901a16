//! Ctrl-C, and the signals that end a process.

use std::io::IsTerminal;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crate::eval::Interrupt;

static IS_TOLD_TO_END: AtomicBool = AtomicBool::new(false);

/// The line editor may be woken just before it starts to wait, so it is woken again and again.
const WAKING_INTERVAL: Duration = Duration::from_millis(100);

/// Whether the terminal has closed or SIGTERM has come, since `catch_endings`.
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
pub fn catch_endings(_: &Interrupt) {
    use nix::sys::signal::{SigSet, Signal, kill};
    let endings = SigSet::from_iter([Signal::SIGHUP, Signal::SIGTERM]);
    if endings.thread_block().is_ok() {
        std::thread::spawn(move || {
            IS_TOLD_TO_END.store(endings.wait().is_ok(), Ordering::Relaxed);
            // Only Ctrl-C wakes the line editor.
            while is_told_to_end() && kill(nix::unistd::getpid(), Signal::SIGINT).is_ok() {
                std::thread::sleep(WAKING_INTERVAL);
            }
        });
    }
}

/// Makes the closing of the console end the conversation. Windows ends the process when the handler
/// returns, or after five seconds, so the handler never does.
#[cfg(windows)]
pub fn catch_endings(interrupt: &Interrupt) {
    use std::os::windows::io::AsRawHandle;
    use std::sync::OnceLock;

    use windows_sys::Win32::System::Console::{CTRL_CLOSE_EVENT, SetConsoleCtrlHandler};
    use windows_sys::Win32::System::IO::CancelIoEx;
    use windows_sys::core::BOOL;

    static INTERRUPT: OnceLock<Interrupt> = OnceLock::new();

    extern "system" fn on_event(event: u32) -> BOOL {
        if event != CTRL_CLOSE_EVENT {
            return false.into();
        }
        IS_TOLD_TO_END.store(true, Ordering::Relaxed);
        loop {
            INTERRUPT.get().inspect(|it| it.raise());
            // SAFETY: standard input's handle stays open, and null means every read of it.
            unsafe { CancelIoEx(std::io::stdin().as_raw_handle(), std::ptr::null()) };
            std::thread::sleep(WAKING_INTERVAL);
        }
    }

    INTERRUPT.get_or_init(|| interrupt.clone());
    // SAFETY: the handler is a plain function, which uses only statics.
    unsafe { SetConsoleCtrlHandler(Some(on_event), true.into()) };
}
