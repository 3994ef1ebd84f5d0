use std::sync::{Mutex, OnceLock, PoisonError};

/// Scratch that is built when it is first read, by whichever thread comes first, and keeps its memory when it is dropped.
#[derive(Debug, Default)]
pub(crate) struct Lazy<T> {
    built: OnceLock<T>,
    spare: Mutex<T>,
}

impl<T: Default> Lazy<T> {
    /// `rebuild` is handed whatever was built last.
    #[inline]
    pub fn get_or_rebuild(&self, rebuild: impl FnOnce(&mut T)) -> &T {
        self.built.get_or_init(|| {
            let mut value = std::mem::take(&mut *self.spare.lock().unwrap_or_else(PoisonError::into_inner));
            rebuild(&mut value);
            value
        })
    }

    pub fn is_built(&self) -> bool {
        self.built.get().is_some()
    }

    pub fn get_mut(&mut self) -> Option<&mut T> {
        self.built.get_mut()
    }

    /// What the next rebuild will be handed.
    pub fn spare(&mut self) -> &mut T {
        self.forget();
        self.spare.get_mut().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn forget(&mut self) {
        if let Some(value) = self.built.take() {
            self.spare = Mutex::new(value);
        }
    }
}
