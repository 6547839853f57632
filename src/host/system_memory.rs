//! Finding out how much memory is free, and allocating large blocks of it.

use std::ops::{Deref, DerefMut};

const DEFAULT_LIMIT: u64 = 4 << 30;

/// The bytes that this process could still get.
pub struct FreeMemory {
    /// The machine's unused memory. With swap space, a process can get more than this.
    machine: u64,
    /// What is left under the limit of a container or `ulimit`. A process cannot get more than this.
    cap: u64,
}

impl FreeMemory {
    pub fn now() -> Self {
        let (machine, container) = machine_and_container();
        Self {
            machine: machine.filter(|&bytes| bytes > 0).unwrap_or(u64::MAX),
            cap: container.into_iter().chain(address_space_left()).min().unwrap_or(u64::MAX),
        }
    }

    /// What a search may use, given what the user asked for.
    pub fn limit(&self, asked: Option<u64>) -> u64 {
        match asked {
            Some(bytes) => bytes.min(self.cap / 4 * 3),
            None => DEFAULT_LIMIT.min(self.machine.min(self.cap) / 2),
        }
    }
}

/// The machine's unused memory, and what a container, or a job under systemd or Slurm, may still use.
#[cfg(not(target_vendor = "apple"))]
fn machine_and_container() -> (Option<u64>, Option<u64>) {
    use sysinfo::{MemoryRefreshKind, ProcessRefreshKind, ProcessesToUpdate, RefreshKind, System};
    let ram = RefreshKind::nothing().with_memory(MemoryRefreshKind::nothing().with_ram());
    let Ok(mut system) = System::new_with_specifics(ram) else { return (None, None) };
    let limits = sysinfo::get_current_pid().ok().and_then(|own| {
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&[own]), false, ProcessRefreshKind::nothing());
        system.process(own).and_then(|process| process.cgroup_limits()).or_else(|| system.cgroup_limits())
    });
    // Cached files count as used memory, but the system frees them on demand. So subtract only resident memory.
    (Some(system.available_memory()), limits.map(|limits| limits.total_memory.saturating_sub(limits.rss)))
}

/// macOS keeps little memory unused, and compresses the rest on demand. So half of all that it has counts as free.
#[cfg(target_vendor = "apple")]
fn machine_and_container() -> (Option<u64>, Option<u64>) {
    // SAFETY: it only reads a figure, and gives -1 for one that it lacks.
    let figure = |name| u64::try_from(unsafe { libc::sysconf(name) }).ok();
    (figure(libc::_SC_PHYS_PAGES).zip(figure(libc::_SC_PAGESIZE)).map(|(pages, bytes)| pages * bytes / 2), None)
}

#[cfg(unix)]
fn address_space_left() -> Option<u64> {
    let limit = rustix::process::getrlimit(rustix::process::Resource::As).current?;
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let kib = status.lines().find_map(|line| line.strip_prefix("VmSize:")?.trim_end_matches("kB").trim().parse().ok());
    Some(limit.saturating_sub(kib.unwrap_or(0_u64) << 10))
}

/// A 32-bit WebAssembly module has 4 GiB of addresses, but browsers often refuse more than half of that.
#[cfg(not(unix))]
fn address_space_left() -> Option<u64> {
    super::IS_BROWSER.then_some(2 << 30)
}

/// Whether another thread's stack would leave enough address space for the work itself. Only `ulimit -v` makes it
/// scarce.
pub fn has_room_for_thread() -> bool {
    const KEPT_FREE: u64 = 48 << 20;
    address_space_left().is_none_or(|left| left >= KEPT_FREE)
}

/// A large array of 64-bit words, all zero at first. It uses huge pages where the system has them. Table look-ups jump
/// all over memory, so with small pages most would miss the TLB, the processor's cache of page addresses.
#[derive(Debug)]
pub struct Block {
    #[cfg(not(target_family = "wasm"))]
    pages: memmap2::MmapMut,
    #[cfg(target_family = "wasm")]
    pages: Vec<u64>,
    len: usize,
}

#[cfg(not(target_family = "wasm"))]
impl Block {
    const HUGE_PAGE: usize = 2 << 20;

    /// `None` if the system refuses.
    pub fn zeroed(len: usize) -> Option<Self> {
        let bytes = len * size_of::<u64>();
        // Linux aligns a mapping for huge pages only if its length is a whole number of them.
        let room = if bytes > Self::HUGE_PAGE / 4 { bytes.next_multiple_of(Self::HUGE_PAGE) } else { bytes.max(8) };
        let pages = memmap2::MmapMut::map_anon(room).ok()?;
        #[cfg(target_os = "linux")]
        pages.advise(memmap2::Advice::HugePage).ok();
        Some(Self { pages, len })
    }
}

#[cfg(target_family = "wasm")]
impl Block {
    /// `None` if the system refuses.
    pub fn zeroed(len: usize) -> Option<Self> {
        Some(Self { pages: bytemuck::try_zeroed_vec(len).ok()?, len })
    }
}

impl Deref for Block {
    type Target = [u64];

    fn deref(&self) -> &[u64] {
        &bytemuck::cast_slice(&self.pages)[..self.len]
    }
}

impl DerefMut for Block {
    fn deref_mut(&mut self) -> &mut [u64] {
        &mut bytemuck::cast_slice_mut(&mut self.pages)[..self.len]
    }
}
