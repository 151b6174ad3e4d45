//! Returns freed memory to the system.

/// glibc keeps what each thread has freed: a copy of the catalog for every thread that read it.
pub fn give_back() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    {
        // SAFETY: the signature is glibc's, and any argument is valid on any thread.
        #[expect(unsafe_code)]
        unsafe extern "C" {
            safe fn malloc_trim(keep: usize) -> std::ffi::c_int;
        }
        malloc_trim(0);
    }
}
