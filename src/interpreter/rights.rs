//! What running code may do while a student's code is graded beside a teacher's.

use super::prelude::*;

/// Whose a stretch of code is.
#[derive(Clone, Copy, Eq, PartialEq)]
pub(super) enum Rights {
    /// Nothing in the run is guarded, so the tree needs no node for this.
    Unguarded,
    Teacher,
    Student,
    /// Our own Python. Anyone may have set up what it does, so it is never trusted itself, but it takes no trust from
    /// a teacher's function that it calls.
    Library,
}

impl Vm {
    #[inline(always)]
    pub(super) fn with_rights<T>(&mut self, rights: Rights, run: impl FnOnce(&mut Self) -> T) -> T {
        let is_students = u32::from(rights == Rights::Student);
        self.untrusted_calls += is_students;
        let result = self.called_back(rights == Rights::Library, run);
        self.untrusted_calls -= is_students;
        result
    }

    /// Acts with the trust that someone had earlier, unless untrusted code has come between.
    pub fn on_behalf<T>(&mut self, was_trusted: bool, act: impl FnOnce(&mut Self) -> T) -> T {
        self.called_back(!was_trusted, act)
    }

    /// Whether no untrusted code, such as a student's under grading, is on the call stack or could be behind the call.
    pub fn is_trusted(&self) -> bool {
        self.untrusted_calls == 0 && !(self.is_called_back && self.host.is_guarding())
    }

    /// Raises `PermissionError` in untrusted code. `action` completes "may not ...".
    pub fn require_trust(&self, action: impl FnOnce() -> String) -> Result<()> {
        if self.is_trusted() {
            return Ok(());
        }
        Err(Error::new(&exception::PERMISSION_ERROR, format!("a program that is being graded may not {}", action())))
    }
}
