//! Hints to the CPU and the system about the tables' memory. Neither changes any result.

#![allow(unsafe_code)]

/// Starts fetching a value into the cache.
#[inline]
pub fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch has no effect but on the cache, and SSE is part of x86-64.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = value;
}

/// Likewise for a run of small values.
#[inline(always)]
pub fn prefetch_all<T>(values: &[T]) {
    const CACHE_LINE: usize = 64;
    values.iter().step_by(CACHE_LINE / size_of::<T>()).for_each(prefetch);
}

/// Asks for huge pages behind memory that has not been touched yet: with small ones, nearly every
/// probe of a large table also misses the TLB.
pub fn prefer_huge_pages<T>(memory: &mut [T]) {
    #[cfg(target_os = "linux")]
    {
        const HUGE_PAGE: usize = 2 << 20;
        let start = memory.as_mut_ptr().cast::<u8>();
        let skipped = start.align_offset(HUGE_PAGE);
        let len = size_of_val(memory).saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
        // SAFETY: the range is empty or lies within `memory`, and the advice leaves its contents alone.
        unsafe { libc::madvise(start.wrapping_add(skipped).cast(), len, libc::MADV_HUGEPAGE) };
    }
    #[cfg(not(target_os = "linux"))]
    let _ = memory;
}
