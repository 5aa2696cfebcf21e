//! Large pages for large matrices. With small ones, a tenth of a rank's time goes into page faults.

/// Asks Linux to back the whole 2 MB pages within an allocation by huge pages. It may decline.
#[cfg(target_os = "linux")]
pub(super) fn prefer_huge_pages(words: &mut Vec<u64>) {
    const PAGE: usize = 2 << 20;
    let start = words.as_mut_ptr().cast::<libc::c_void>();
    let skipped = start.addr().wrapping_neg() % PAGE;
    let len = (words.capacity() * size_of::<u64>()).saturating_sub(skipped) / PAGE * PAGE;
    if len > 0 {
        // SAFETY: the range lies within the allocation, and this advice changes no contents.
        unsafe { libc::madvise(start.byte_add(skipped), len, libc::MADV_HUGEPAGE) };
    }
}

#[cfg(not(target_os = "linux"))]
pub(super) fn prefer_huge_pages(_: &mut Vec<u64>) {}
