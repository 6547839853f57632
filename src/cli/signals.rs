//! Signals, and leaving the terminal as it was found.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;

/// Whether the alternate screen is up. Leaving it when it is not would make the cursor jump.
static IS_FULL_SCREEN: AtomicBool = AtomicBool::new(false);

pub fn set_full_screen(is_up: bool) {
    IS_FULL_SCREEN.store(is_up, SeqCst);
}

pub fn is_full_screen() -> bool {
    IS_FULL_SCREEN.load(SeqCst)
}

/// A flag that Ctrl-C sets.
pub fn interrupt_flag() -> Arc<AtomicBool> {
    let flag = Arc::new(AtomicBool::new(false));
    // If no handler can be installed, Ctrl-C ends the process, which is the next best thing.
    signal_hook::flag::register(signal_hook::consts::SIGINT, Arc::clone(&flag)).ok();
    flag
}

/// From now on, puts the terminal back in its present state if the process is killed or panics.
#[cfg(unix)]
pub fn guard_terminal() {
    static GUARD: std::sync::Once = std::sync::Once::new();
    GUARD.call_once(|| drop(install_guard()));
}

#[cfg(unix)]
fn install_guard() -> std::io::Result<()> {
    use rustix::termios::{OptionalActions, tcgetattr, tcsetattr};
    use signal_hook::consts::{SIGHUP, SIGQUIT, SIGTERM};

    let original = tcgetattr(std::io::stdin())?;
    let restore = Arc::new(move || {
        if IS_FULL_SCREEN.swap(false, SeqCst) {
            // Line wrap on, and back to the main screen.
            rustix::io::write(std::io::stdout(), b"\x1b[?7h\x1b[?1049l").ok();
        }
        // Bracketed paste off, cursor on. It bypasses the lock on standard output, which the main thread may hold.
        rustix::io::write(std::io::stdout(), b"\x1b[?2004l\x1b[?25h\r\n").ok();
        tcsetattr(std::io::stdin(), OptionalActions::Now, &original).ok();
    });
    let (on_panic, report) = (Arc::clone(&restore), std::panic::take_hook());
    std::panic::set_hook(Box::new(move |panic| {
        on_panic();
        report(panic);
    }));
    let mut signals = signal_hook::iterator::Signals::new([SIGTERM, SIGHUP, SIGQUIT])?;
    std::thread::Builder::new().spawn(move || {
        for signal in signals.forever() {
            restore();
            signal_hook::low_level::emulate_default_handler(signal).ok();
        }
    })?;
    Ok(())
}

/// Windows gives each program's console modes back by itself.
#[cfg(not(unix))]
pub fn guard_terminal() {}
