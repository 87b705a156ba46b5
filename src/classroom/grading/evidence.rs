//! How much is kept beside scores and messages. A class keeps only what its reports will show.

use super::class::{Marks, Student};

#[derive(Clone, Copy)]
pub(crate) struct Evidence {
    pub detail: Detail,
    /// Whether a test's message is also kept in `unittest`'s own words.
    pub has_full_messages: bool,
}

/// Each level includes the ones before it.
#[derive(Clone, Copy, Eq, Ord, PartialEq, PartialOrd)]
pub(crate) enum Detail {
    None,
    Diffs,
    /// Errors in full, and the pictures of failed checks.
    OfFailures,
    /// Every picture, and the code.
    All,
}

impl Evidence {
    pub(super) fn trim(self, student: &mut Student, marks: &mut Marks, mut code_bytes: usize) {
        for check in &mut marks.checks {
            check.in_full.take_if(|_| !self.has_full_messages);
            if self.detail == Detail::None {
                check.detail = String::new();
            }
            if self.detail < if check.passes() { Detail::All } else { Detail::OfFailures } {
                check.pictures = None;
            }
        }
        // In a huge class, long diagnostics give way like long code. The message still names the error.
        for words in [&mut student.words].into_iter().chain(student.words_for_student.as_deref_mut()) {
            if self.detail < Detail::OfFailures || words.diagnostics.len() > 2 * code_bytes {
                words.diagnostics = String::new();
            }
        }
        if self.detail < Detail::All {
            student.code = Vec::new();
        }
        for listing in &mut student.code {
            listing.is_cut |= listing.text.len() > code_bytes;
            listing.text.truncate(listing.text.floor_char_boundary(code_bytes));
            listing.text.shrink_to_fit();
            code_bytes -= listing.text.len();
        }
    }
}
