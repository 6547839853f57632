//! Processor-specific speed-ups for the inner loops. Newer instructions are detected at run time, so that a plain
//! `cargo install` can use them with no compiler flags.

/// Starts to bring `item` into the cache.
#[inline(always)]
pub fn prefetch<T>(item: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: SSE is part of x86-64, and a prefetch reads and changes nothing that the program can see.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T1, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T1>(std::ptr::from_ref(item).cast());
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: every 64-bit ARM has this instruction, which reads and changes nothing that the program can see.
    unsafe {
        std::arch::asm!("prfm pldl2keep, [{}]", in(reg) std::ptr::from_ref(item), options(nostack, readonly, preserves_flags));
    }
    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
    let _ = item;
}

/// Runs `work`, using a copy compiled for newer instructions if the processor has them. Only code that is inlined into
/// `work` is compiled that way. 64-bit ARM needs no such copy: vectors and bit counts are in its base set.
#[inline(always)]
pub fn with_best_instructions<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        fn modern<T>(work: impl FnOnce() -> T) -> T {
            work()
        }

        use std::arch::is_x86_feature_detected as has;
        if has!("avx2") && has!("bmi1") && has!("bmi2") && has!("popcnt") {
            // SAFETY: the processor has each feature that `modern` is compiled with.
            return unsafe { modern(work) };
        }
    }
    work()
}
