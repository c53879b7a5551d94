//! Work that is done on a thread of its own or, in a browser, which has none, at once.

#[cfg(not(target_family = "wasm"))]
pub struct Task<T>(std::thread::JoinHandle<T>);

#[cfg(not(target_family = "wasm"))]
impl<T: Send + 'static> Task<T> {
    pub fn spawn(work: impl FnOnce() -> T + Send + 'static) -> Self {
        Self(std::thread::spawn(work))
    }

    pub fn is_finished(&self) -> bool {
        self.0.is_finished()
    }

    /// Waits for the result. Work that has panicked has none.
    pub fn join(self) -> Option<T> {
        self.0.join().ok()
    }
}

#[cfg(target_family = "wasm")]
pub struct Task<T>(T);

#[cfg(target_family = "wasm")]
impl<T> Task<T> {
    pub fn spawn(work: impl FnOnce() -> T) -> Self {
        Self(work())
    }

    pub fn is_finished(&self) -> bool {
        true
    }

    pub fn join(self) -> Option<T> {
        Some(self.0)
    }
}
