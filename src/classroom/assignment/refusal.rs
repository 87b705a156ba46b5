//! Why nobody can be graded by an assignment.

use crate::source::Diagnostic;

pub(crate) struct Refusal {
    /// What is wrong with the solution or the tests. `None` for a file or a setting that cannot be used.
    pub fault: Option<String>,
    pub cause: Box<Diagnostic>,
}

pub(super) fn refusal(fault: &str, cause: Diagnostic) -> Refusal {
    Refusal { fault: Some(fault.into()), cause: Box::new(cause) }
}

impl From<Diagnostic> for Refusal {
    fn from(cause: Diagnostic) -> Self {
        Self { fault: None, cause: Box::new(cause) }
    }
}

impl From<Refusal> for Diagnostic {
    fn from(Refusal { fault, cause }: Refusal) -> Self {
        let Some(fault) = fault else { return *cause };
        let title = if cause.title == "error" { String::new() } else { format!("{}: ", cause.title) };
        let message = format!("{fault}, so nobody was graded\n{title}{}", cause.message);
        Self { labels: cause.labels, notes: cause.notes, help: cause.help, ..Self::input(message) }
    }
}
