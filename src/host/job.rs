//! Windows' *job objects*, which do what process groups do elsewhere. A job holds a program and all that it starts.
//! Windows ends them all when the job's handle is closed, as it is however tilesh ends.

use std::io;
use std::os::windows::io::{AsRawHandle, HandleOrNull, OwnedHandle};
use std::process::Child;
use std::ptr;

use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION,
    JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE, JOB_OBJECT_LIMIT_PROCESS_MEMORY, JOBOBJECT_EXTENDED_LIMIT_INFORMATION,
    JobObjectExtendedLimitInformation, SetInformationJobObject,
};

pub struct Job(OwnedHandle);

impl Job {
    pub fn holding(child: &Child) -> io::Result<Self> {
        // SAFETY: both arguments may be null, and the result is a new handle or null.
        let handle = unsafe { HandleOrNull::from_raw_handle(CreateJobObjectW(ptr::null(), ptr::null())) };
        let job = Self(handle.try_into().map_err(|_| io::Error::last_os_error())?);
        job.limit(None)?;
        // SAFETY: both handles are open.
        checked(unsafe { AssignProcessToJobObject(job.0.as_raw_handle(), child.as_raw_handle()) })?;
        Ok(job)
    }

    /// Sets the most memory that each process may take.
    pub fn limit(&self, bytes: Option<u64>) -> io::Result<()> {
        let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        // Without the second flag, a crash would open a dialog and look like a hang.
        let always = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
        limits.BasicLimitInformation.LimitFlags = always | bytes.map_or(0, |_| JOB_OBJECT_LIMIT_PROCESS_MEMORY);
        limits.ProcessMemoryLimit = bytes.map_or(0, |bytes| bytes.try_into().unwrap_or(usize::MAX));
        let (job, size) = (self.0.as_raw_handle(), size_of_val(&limits) as u32);
        // SAFETY: the handle is open, and the pointer and the size are those of the structure that this class names.
        checked(unsafe {
            SetInformationJobObject(job, JobObjectExtendedLimitInformation, (&raw const limits).cast(), size)
        })
    }
}

fn checked(result: i32) -> io::Result<()> {
    if result == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}
