//! One window for each library: a second start asks the first to come forward.

use std::fs::{self, File, TryLockError};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;
use std::path::{Path, PathBuf};

use etcetera::base_strategy::{BaseStrategy, choose_native_strategy};
use notify::{Config, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};

/// The right to show a library. The system gives it back when the process ends, however it ends.
pub struct Instance {
    _lock: File,
    bell: PathBuf,
    listener: Option<RecommendedWatcher>,
}

impl Instance {
    /// Gives `None`, after ringing it, when another window shows this library.
    ///
    /// The files lie outside the library, which may be read-only, or be replaced while it is shown.
    pub fn claim(library: &Path) -> io::Result<Option<Self>> {
        let system = choose_native_strategy().map_err(io::Error::other)?;
        let folder =
            system.runtime_dir().unwrap_or_else(|| system.cache_dir()).join("mori-skills-windows");
        fs::create_dir_all(&folder)?;
        let name = folder.join(format!("{:016x}", identity(library)));
        let (lock, bell) =
            (File::create(name.with_extension("lock"))?, name.with_extension("bell"));
        let outcome = lock.try_lock();
        fs::write(&bell, "ring")?;
        match outcome {
            Ok(()) => Ok(Some(Self { _lock: lock, bell, listener: None })),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(cause)) => Err(cause),
        }
    }

    /// Calls `answer` at each later start.
    pub fn on_ring(&mut self, answer: impl Fn() + Send + 'static) -> notify::Result<()> {
        let config = Config::default().with_event_kinds(EventKindMask::MODIFY_DATA);
        let listener = RecommendedWatcher::new(move |_| answer(), config)?;
        self.listener.insert(listener).watch(&self.bell, RecursiveMode::NonRecursive)
    }
}

/// The same for every spelling of the path, before and after the library is first made.
fn identity(library: &Path) -> u64 {
    let resolved = library.ancestors().find_map(|existing| {
        Some(existing.canonicalize().ok()?.join(library.strip_prefix(existing).ok()?))
    });
    let mut hasher = DefaultHasher::new();
    resolved.as_deref().unwrap_or(library).hash(&mut hasher);
    hasher.finish()
}
