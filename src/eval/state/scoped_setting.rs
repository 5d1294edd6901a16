//! A setting that holds for one stretch of work, and then goes back by itself, even after a panic.

use std::cell::{Ref, RefCell, RefMut};

#[derive(Default)]
pub struct ScopedSetting<T>(RefCell<T>);

struct Restore<'a, T> {
    mode: &'a ScopedSetting<T>,
    outer: T,
}

impl<T> Drop for Restore<'_, T> {
    fn drop(&mut self) {
        std::mem::swap(&mut *self.mode.0.borrow_mut(), &mut self.outer);
    }
}

impl<T> ScopedSetting<T> {
    #[inline]
    pub fn during<R>(&self, setting: T, work: impl FnOnce() -> R) -> R {
        let _restore = Restore {
            mode: self,
            outer: self.0.replace(setting),
        };
        work()
    }

    pub fn borrow(&self) -> Ref<'_, T> {
        self.0.borrow()
    }

    pub fn borrow_mut(&self) -> RefMut<'_, T> {
        self.0.borrow_mut()
    }
}

impl<T: Clone> ScopedSetting<T> {
    #[inline]
    pub fn get(&self) -> T {
        self.0.borrow().clone()
    }
}

#[cfg(test)]
mod tests {
    use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

    use super::*;

    #[test]
    fn a_mode_nests_and_outlives_a_panic() {
        let mode = ScopedSetting::default();
        mode.during(1, || {
            assert!(
                catch_unwind(AssertUnwindSafe(
                    || mode.during(2, || resume_unwind(Box::new(())))
                ))
                .is_err()
            );
            assert_eq!((mode.during(3, || mode.get()), mode.get()), (3, 1));
        });
        assert_eq!(mode.get(), 0);
    }
}
