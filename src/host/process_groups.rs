//! The process groups of the users' programs that are running, so that none is left behind when tilesh ends.
//!
//! Each program leads a group of its own, so that it can be stopped along with its children. The price is that a
//! signal to tilesh's own group does not reach it.

use std::io;
use std::process::{Child, Command};
use std::sync::Mutex;

use crate::host::lock;

/// The process ids of the groups' leaders.
static RUNNING: Mutex<Vec<u32>> = Mutex::new(Vec::new());

/// A child and the process group that it leads, or on Windows its job. Dropping it stops them all.
pub struct Group {
    pub child: Child,
    #[cfg(windows)]
    job: Option<super::job::Job>,
    is_stopped: bool,
}

impl Group {
    pub fn spawn(command: &mut Command) -> io::Result<Self> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        #[cfg(target_os = "linux")]
        die_with_this_thread(command);
        // In a group of its own, the program is not sent the user's Ctrl-C, which would look like a crash.
        #[cfg(windows)]
        std::os::windows::process::CommandExt::creation_flags(
            command,
            windows_sys::Win32::System::Threading::CREATE_NEW_PROCESS_GROUP,
        );
        // The lock is held from before the start, so there is no moment at which a program runs but is not listed.
        let mut running = lock(&RUNNING);
        let child = command.spawn()?;
        running.push(child.id());
        Ok(Self {
            // It fails if the program has ended already.
            #[cfg(windows)]
            job: super::job::Job::holding(&child).ok(),
            child,
            is_stopped: false,
        })
    }

    /// Limits the program's memory. A search that never ends could otherwise fill the machine's before its time is up.
    #[cfg(target_os = "linux")]
    pub fn limit_memory(&self, bytes: u64) {
        use rustix::process::{Pid, Resource, Rlimit, prlimit};
        prlimit(
            Some(Pid::from_child(&self.child)),
            Resource::Data,
            Rlimit { current: Some(bytes), maximum: Some(bytes) },
        )
        .ok();
    }

    #[cfg(windows)]
    pub fn limit_memory(&self, bytes: u64) {
        self.job.iter().for_each(|job| drop(job.limit(Some(bytes))));
    }

    #[cfg(not(any(target_os = "linux", windows)))]
    pub fn limit_memory(&self, _: u64) {}

    /// Kills the group. Later calls do nothing, since the system may by then have given its id to another group.
    pub fn stop(&mut self) {
        if std::mem::replace(&mut self.is_stopped, true) {
            return;
        }
        let leader = self.child.id();
        #[cfg(unix)]
        kill_group(leader);
        #[cfg(windows)]
        drop(self.job.take());
        lock(&RUNNING).retain(|&other| other != leader);
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        self.stop();
    }
}

/// Kills every group. The process must exit next: from now on a thread that starts or stops a program waits for ever,
/// so that none starts another, or reports this kill as a crash of the program.
#[cfg(unix)]
pub fn kill_all_before_exit() {
    kill_all(lock(&RUNNING));
    super::workspace::remove_all_before_exit();
}

/// As [`kill_all_before_exit`], for a signal handler, which must not wait. It does nothing if the list is in use.
#[cfg(unix)]
pub fn try_kill_all_before_exit() {
    if let Ok(running) = RUNNING.try_lock() {
        kill_all(running);
    }
}

#[cfg(unix)]
fn kill_all(running: std::sync::MutexGuard<Vec<u32>>) {
    running.iter().copied().for_each(kill_group);
    std::mem::forget(running);
}

#[cfg(unix)]
fn kill_group(leader: u32) {
    use rustix::process::{Pid, Signal, kill_process_group};
    if let Some(leader) = Pid::from_raw(leader.cast_signed()) {
        kill_process_group(leader, Signal::KILL).ok();
    }
}

/// Asks Linux to kill the program when the thread that started it ends. This works even if tilesh gets SIGKILL, and so
/// has no chance to stop the program itself.
#[cfg(target_os = "linux")]
fn die_with_this_thread(command: &mut Command) {
    use rustix::process::{Signal, set_parent_process_death_signal};
    let ask = || set_parent_process_death_signal(Some(Signal::KILL)).or(Ok(()));
    // SAFETY: between fork and exec this makes one system call, and neither allocates nor locks.
    unsafe { std::os::unix::process::CommandExt::pre_exec(command, ask) };
}
