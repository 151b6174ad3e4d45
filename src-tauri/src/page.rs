//! Where the page's files come from: embedded in a release build, read from `ui/dist` in a debug
//! build, so that a changed view shows without compiling any Rust.

/// The configuration, icon and page of the app.
#[cfg(not(debug_assertions))]
pub fn context() -> tauri::Context {
    tauri::generate_context!()
}

/// The configuration, icon and page of the app.
#[cfg(debug_assertions)]
pub fn context() -> tauri::Context {
    tauri::generate_context!(assets = on_disk::Dist)
}

#[cfg(debug_assertions)]
mod on_disk {
    use std::borrow::Cow;
    use std::path::{Component, Path};

    use tauri::utils::assets::{AssetKey, AssetsIter, CspHash, STYLE_NONCE_TOKEN};

    pub struct Dist;

    impl tauri::Assets<tauri::Wry> for Dist {
        fn get(&self, key: &AssetKey) -> Option<Cow<'_, [u8]>> {
            let file = Path::new(key.as_ref().trim_start_matches('/'));
            if !file.components().all(|part| matches!(part, Component::Normal(_))) {
                return None;
            }
            let dist = Path::new(env!("CARGO_MANIFEST_DIR")).join("../ui/dist");
            let bytes = std::fs::read(dist.join(file)).ok()?;
            if !file.ends_with("index.html") {
                return Some(bytes.into());
            }
            // Embedding marks style elements in the same way; the editor borrows their nonce.
            let marked = format!("<style nonce=\"{STYLE_NONCE_TOKEN}\"");
            Some(String::from_utf8_lossy(&bytes).replace("<style", &marked).into_bytes().into())
        }

        fn iter(&self) -> Box<AssetsIter<'_>> {
            Box::new(std::iter::empty())
        }

        fn csp_hashes(&self, _page: &AssetKey) -> Box<dyn Iterator<Item = CspHash<'_>> + '_> {
            Box::new(std::iter::empty())
        }
    }
}
