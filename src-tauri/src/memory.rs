//! Returns freed memory to the system. Left alone, glibc keeps what each thread has freed: a copy
//! of the catalog for every thread that read it.

#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod glibc {
    use std::ffi::c_int;

    pub const M_MMAP_THRESHOLD: c_int = -3;

    // SAFETY: the signatures are glibc's, and neither takes a pointer.
    #[expect(unsafe_code)]
    unsafe extern "C" {
        pub safe fn mallopt(option: c_int, value: c_int) -> c_int;
        pub safe fn malloc_trim(keep: usize) -> c_int;
    }
}

/// Setting the threshold to its default stops glibc from raising it. Call before any thread starts.
pub fn keep_no_large_blocks() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    glibc::mallopt(glibc::M_MMAP_THRESHOLD, 128 * 1024);
}

/// Returns the pages that small freed blocks leave empty.
pub fn give_back() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    glibc::malloc_trim(0);
}
