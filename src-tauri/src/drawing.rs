//! Spares a Linux machine without a graphics card from emulating one, which makes WebKit start
//! later, take more memory and drop most frames.

use std::path::Path;

const SWITCH: &str = "WEBKIT_DISABLE_COMPOSITING_MODE";
/// Where the kernel offers a card: most drivers, NVIDIA's own, and WSL's.
const CARDS: [&str; 3] = ["/dev/dri", "/dev/nvidiactl", "/dev/dxg"];

/// Leaves a choice that the person has made alone.
///
/// # Safety
///
/// It changes the environment, so no other thread may be running.
#[expect(unsafe_code)]
pub unsafe fn suit_the_machine() {
    if cfg!(target_os = "linux")
        && std::env::var_os(SWITCH).is_none()
        && !CARDS.iter().any(|device| Path::new(device).exists())
    {
        // SAFETY: the caller's promise.
        unsafe { std::env::set_var(SWITCH, "1") };
    }
}
