//! Returns freed memory to the system. Left alone, glibc keeps what each thread has freed: a copy
//! of the catalog for every thread that read it.

#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod glibc {
    use std::ffi::c_int;

    // SAFETY: the signature is glibc's, and takes no pointer.
    #[expect(unsafe_code)]
    unsafe extern "C" {
        pub safe fn malloc_trim(keep: usize) -> c_int;
    }
}

/// Returns the pages that small freed blocks leave empty.
pub fn give_back() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    glibc::malloc_trim(0);
}
