//! The exit codes.

use crate::run::Ending;

#[derive(Clone, Copy, Eq, PartialEq)]
pub(super) enum Status {
    Success = 0,
    Failed = 1,
    BadInput = 2,
    Limit = 3,
    Unsupported = 4,
}

impl Status {
    /// For a command that goes on after bad input.
    pub fn of_many(has_bad_input: bool, passes: bool) -> Self {
        match (has_bad_input, passes) {
            (true, _) => Self::BadInput,
            (false, true) => Self::Success,
            (false, false) => Self::Failed,
        }
    }
}

impl From<&Ending> for Status {
    fn from(ending: &Ending) -> Self {
        match ending {
            Ending::Finished => Self::Success,
            Ending::Exception(_) => Self::Failed,
            Ending::BadInput(_) => Self::BadInput,
            Ending::Limit(_) => Self::Limit,
            Ending::Unsupported(_) => Self::Unsupported,
        }
    }
}
