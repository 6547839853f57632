//! Signal handling. Before tilesh dies of a signal, it ends the programs that it started and restores the terminal.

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

#[cfg(unix)]
pub use unix::{die_if_interrupted_by_terminal, guard_terminal, is_ignored, restore_terminal};

/// Installs the process's signal handlers, and gives a flag that Ctrl-C sets. If a handler cannot be installed, its
/// signal ends the process at once, which is the next best thing.
pub fn install() -> Arc<AtomicBool> {
    let flag = Arc::new(AtomicBool::new(false));
    #[cfg(unix)]
    unix::install(Arc::clone(&flag));
    #[cfg(windows)]
    {
        let flag = Arc::clone(&flag);
        ctrlc::set_handler(move || flag.store(true, SeqCst)).ok();
    }
    flag
}

/// Does nothing, since Windows restores each program's console modes by itself.
#[cfg(not(unix))]
pub fn guard_terminal() {}

/// Does nothing, since shells on Windows do not check whether a program was ended by Ctrl-C.
#[cfg(not(unix))]
pub fn die_if_interrupted_by_terminal() {}

#[cfg(unix)]
mod unix {
    use std::io;
    use std::sync::OnceLock;

    use libc::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ, c_int};
    use rustix::termios::{OptionalActions, Termios, tcgetattr, tcsetattr};
    use signal_hook::iterator::Signals;

    use super::{Arc, AtomicBool, IS_FULL_SCREEN, SeqCst};
    use crate::host::process_groups;

    /// Whether a SIGINT has come from the keyboard, rather than from a program's call of `kill`.
    static IS_INTERRUPTED_BY_TERMINAL: AtomicBool = AtomicBool::new(false);
    /// The terminal's modes before tilesh first changed them.
    static ORIGINAL_MODES: OnceLock<Termios> = OnceLock::new();

    pub fn install(interrupt_flag: Arc<AtomicBool>) {
        if !is_ignored(SIGINT) {
            catch_interrupts(interrupt_flag).ok();
        }
        // A write past `ulimit -f` raises SIGXFSZ, which would kill tilesh. With any handler installed, the write just
        // fails, as on a full disk. Ignoring the signal would also work, but programs that tilesh starts would inherit
        // that.
        if !is_ignored(SIGXFSZ) {
            signal_hook::flag::register(SIGXFSZ, Arc::default()).ok();
        }
        clean_up_before_fatal_signals().ok();
    }

    /// Whether whoever started tilesh asked for a signal to be ignored, as `nohup` and a script's `&` do.
    pub fn is_ignored(signal: c_int) -> bool {
        // SAFETY: all zeros are a valid `sigaction`, and with no new action the call only fills it in.
        unsafe {
            let mut current: libc::sigaction = std::mem::zeroed();
            libc::sigaction(signal, std::ptr::null(), &mut current) == 0 && current.sa_sigaction == libc::SIG_IGN
        }
    }

    fn catch_interrupts(flag: Arc<AtomicBool>) -> io::Result<()> {
        let handler = move |details: &libc::siginfo_t| {
            IS_INTERRUPTED_BY_TERMINAL.fetch_or(is_from_terminal(details), SeqCst);
            flag.store(true, SeqCst);
        };
        // SAFETY: the handler only asks the system and writes to atomics, which is safe during a signal.
        unsafe { signal_hook_registry::register_sigaction(SIGINT, handler) }.map(drop)
    }

    #[cfg(target_os = "linux")]
    fn is_from_terminal(details: &libc::siginfo_t) -> bool {
        details.si_code == libc::SI_KERNEL
    }

    /// macOS names a sender for every signal. So there, any that comes while tilesh has the keyboard counts.
    #[cfg(not(target_os = "linux"))]
    fn is_from_terminal(_: &libc::siginfo_t) -> bool {
        let streams = [rustix::stdio::stdin(), rustix::stdio::stdout(), rustix::stdio::stderr()];
        streams.into_iter().any(|stream| rustix::termios::tcgetpgrp(stream) == Ok(rustix::process::getpgrp()))
    }

    /// A shell stops its own loop or script after Ctrl-C only if the command that it was waiting for died of SIGINT.
    pub fn die_if_interrupted_by_terminal() {
        if IS_INTERRUPTED_BY_TERMINAL.load(SeqCst) {
            die_of(SIGINT);
        }
    }

    fn clean_up_before_fatal_signals() -> io::Result<()> {
        let mut signals = Signals::new::<_, c_int>([])?;
        let handle = signals.handle();
        std::thread::Builder::new().stack_size(128 << 10).spawn(move || {
            if let Some(signal) = signals.forever().next() {
                process_groups::kill_all_before_exit();
                restore_terminal();
                die_of(signal);
            }
        })?;
        // Catch the signals only once the thread is running, since nothing else would act on them.
        let mut fatal = [SIGTERM, SIGHUP, SIGQUIT].into_iter().filter(|&signal| !is_ignored(signal));
        fatal.try_for_each(|signal| handle.add_signal(signal))
    }

    fn die_of(signal: c_int) -> ! {
        // SAFETY: going back to the default action installs no code.
        unsafe { libc::signal(signal, libc::SIG_DFL) };
        signal_hook::low_level::raise(signal).ok();
        // A container's first process survives its own signal, so exit with the status that a shell would show.
        signal_hook::low_level::exit(128 + signal)
    }

    /// From now on, puts the terminal back in its present state if the process is killed or panics.
    pub fn guard_terminal() {
        if tcgetattr(io::stdin()).is_ok_and(|modes| ORIGINAL_MODES.set(modes).is_ok()) {
            let report = std::panic::take_hook();
            std::panic::set_hook(Box::new(move |panic| {
                restore_terminal();
                report(panic);
            }));
        }
    }

    /// Undoes what the prompt or a full-screen command has done to the terminal. It takes no lock and allocates
    /// nothing, since another thread may be in the middle of writing.
    pub fn restore_terminal() {
        let Some(modes) = ORIGINAL_MODES.get() else { return };
        if IS_FULL_SCREEN.swap(false, SeqCst) {
            // Line wrap on, and back to the main screen.
            rustix::io::write(rustix::stdio::stdout(), b"\x1b[?7h\x1b[?1049l").ok();
        }
        // Bracketed paste off, cursor on.
        rustix::io::write(rustix::stdio::stdout(), b"\x1b[?2004l\x1b[?25h\r\n").ok();
        tcsetattr(rustix::stdio::stdin(), OptionalActions::Now, modes).ok();
    }
}
